import json
from concurrent.futures import ThreadPoolExecutor

from structlog.testing import capture_logs

from netops_observability.jsonl import RecordStream
from netops_observability.sli import warn_if_exhaustion_rises
from netops_types import TerminatedBy


def append(path, **fields):
    return RecordStream(path).append(fields, run_id="r", incident_class=None)


def test_many_writers_never_mix_their_lines(home):
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda n: append(home / "ledger", n=n, text="x" * 70_000), range(100)))
    assert sorted(json.loads(line)["n"] for line in (home / "ledger").read_text().splitlines()) == list(
        range(100)
    )


def test_a_torn_line_spoils_only_itself(home):
    (home / "ledger").write_text('{"n":1}\n{"n":')
    append(home / "ledger", n=3)
    assert [record["n"] for record in RecordStream(home / "ledger").newest_first(10_000)] == [3, 1]


def test_the_warning_comes_once_as_the_rate_crosses_a_tenth(home):
    def warnings(ending):
        with capture_logs() as logs:
            warn_if_exhaustion_rises(RecordStream(home / "ledger"), ending)
        append(home / "ledger", terminated_by=ending)
        return len(logs)

    assert (
        sum(warnings(ending) for ending in [TerminatedBy.NATURAL_STOP] * 60 + [TerminatedBy.CAP_EXCEEDED] * 9)
        == 0
    )
    assert [warnings(TerminatedBy.BUDGET_EXHAUSTED) for _ in range(8)] == [0, 0, 0, 0, 0, 1, 0, 0]
