"""Methods across scales, on the shared runner. A run is a sweep of one scale."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from netops_bench_routing.attempt import Scale
from netops_bench_routing.cases import PathCase, read_cases
from netops_bench_routing.fabric import Fabric
from netops_bench_routing.jobs import Examiner
from netops_bench_routing.players import RoutingPlayer
from netops_bench_routing.records import Cell, Heading, Method, read_cells
from netops_eval.results import finished, read_results, result_file
from netops_eval.runner import Limits, output_folder, run_jobs, spent_usd
from netops_eval.scores import write_scores
from netops_formats.files import write_whole
from netops_types import UsageError


@dataclass(frozen=True, kw_only=True)
class Sweep:
    data: Path
    out: Path
    fabrics: Sequence[Fabric]
    methods: Sequence[Method]
    player: RoutingPlayer | None
    change_type: str | None = None
    per_type: int | None = None
    limit: int | None = None
    descriptions: bool = True
    workers: int = 1
    retries: int = 2
    retry_wait_s: float = 5
    max_cost_usd: float = 20
    resume: bool = False

    async def run(self, tell: Callable[[Cell | str], None]) -> list[Cell]:
        """It ends early after a cell that ran out of money, or in which every case failed."""
        chosen = {fabric: self._cases(fabric) for fabric in self.fabrics}
        manifest = {
            "topology": self.fabrics[0].family,
            "model": self.player and self.player.name,
            "choice of descriptions": self.descriptions,
            "choice of cases": [self.change_type, self.per_type, self.limit],
        }
        cells, methods = list[Cell](), list(self.methods)
        with output_folder(self.out, manifest, resume=self.resume):
            for manifest_file in self.out.glob("k*/*/manifest.json"):
                _forget_damaged(manifest_file.parent, tell)
            for fabric, cases in chosen.items():
                scale = Scale(fabric, self.data / fabric.folder / "before")
                for method in list(methods):
                    cells.append(cell := await self._run_cell(scale, method, cases, tell))
                    summaries = [each.summary() for each in read_cells([self.out])]
                    write_whole(self.out / "summary.json", json.dumps(summaries, indent=1))
                    tell(cell)
                    if cell.undone or cell.count("error") == len(cases):
                        return cells
                    if cell.stops_scaling and fabric != self.fabrics[-1]:
                        tell(
                            f"{method} skips the larger scales: over a quarter of one change type overflowed."
                        )
                        methods.remove(method)
        return cells

    def _cases(self, fabric: Fabric) -> list[PathCase]:
        cases, seen = [], Counter[str]()
        for case in read_cases(self.data, fabric):
            seen[case.change_type] += 1
            is_early = self.per_type is None or seen[case.change_type] <= self.per_type
            if is_early and self.change_type in (None, case.change_type):
                cases.append(case)
        if not cases:
            raise UsageError(f"--data: {self.data / fabric.folder} has no such cases.")
        return cases[: self.limit]

    async def _run_cell(
        self, scale: Scale, method: Method, cases: list[PathCase], tell: Callable[[str], None]
    ) -> Cell:
        folder = self.out / f"k{scale.fabric.k:03}" / method
        player = None if method == "engine" else self.player
        questions = [(case.id, case.prefix, case.before_path, case.after_path) for case in cases]
        heading = Heading(
            topology=scale.fabric.family,
            k=scale.fabric.k,
            method=method,
            model=player and player.name,
            descriptions=self.descriptions,
            cases=len(cases),
            data=hashlib.sha256(json.dumps(questions).encode()).hexdigest(),
        )
        examiner = Examiner(
            scale=scale,
            method=method,
            player=player,
            folder=folder,
            descriptions=self.descriptions,
            retries=self.retries,
            retry_wait_s=self.retry_wait_s,
        )
        jobs = [examiner.job(case) for case in cases]
        with output_folder(folder, heading.model_dump(), resume=self.resume):
            _forget_errors(folder)
            # The agent's server loads its own. For the others, loading is no part of any one case's time.
            if method != "agent" and len(finished(folder)) < len(jobs):
                _ = scale.snapshot
            outcomes = await run_jobs(jobs, folder, self._limits(player, folder), lambda _: None)
            write_scores(outcomes, folder)
        if failed := [each for each in outcomes if each.columns["status"] == "error"]:
            tell(f"{failed[0].id}: {failed[0].error}")
        return Cell.of(heading, outcomes)

    def _limits(self, player: RoutingPlayer | None, folder: Path) -> Limits:
        if player is None:
            return Limits(at_once=1, case_usd=0)  # the engine waits for nothing, so nothing would overlap
        left = self.max_cost_usd - spent_usd(self.out) + spent_usd(folder)
        case_usd = player.settings.budget.max_cost_usd
        return Limits(at_once=self.workers, case_usd=case_usd, total_usd=left)


def _forget_errors(folder: Path) -> None:
    """An API that was down says nothing about a model, so a resumed run asks again."""
    for outcome in finished(folder):
        if outcome.columns.get("status") == "error":
            result_file(folder, outcome.id, outcome.repeat).unlink()


def _forget_damaged(folder: Path, tell: Callable[[str], None]) -> None:
    """No figure is taken from a cell with a damaged result, so a resumed sweep counts the case as undone."""
    for lost in (outcome for outcome in read_results(folder) if outcome.is_lost):
        tell(f"{lost.error} It is set aside.")
        file = result_file(folder, lost.id, lost.repeat)
        file.replace(file.with_suffix(".damaged"))
