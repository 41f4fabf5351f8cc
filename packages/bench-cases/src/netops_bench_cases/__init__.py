"""netagent-benchmark: replayable cases, repair cases and the Workbench worker."""

from netops_bench_cases.library import validate_cases

__all__ = ["validate_cases"]
