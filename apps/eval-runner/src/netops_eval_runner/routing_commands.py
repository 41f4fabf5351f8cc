"""netops-eval routing: RoutingBench. Each command imports what it needs, so that --help stays quick."""

import asyncio
import json
from contextlib import aclosing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from netops_agent_build.pricing import price_notices
from netops_config.extras import need_extra
from netops_eval_runner.options import (
    AsJson,
    Backend,
    Config,
    Model,
    UnusedBackend,
    UnusedModel,
    check_among,
    say_aside,
    settings_for,
)
from netops_eval_runner.suite_commands import MaxCost, Resume
from netops_text.plain import plural, printable
from netops_types import UsageError

if TYPE_CHECKING:
    from netops_bench_routing.fabric import Fabric
    from netops_bench_routing.sweep import Sweep

routing = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="RoutingBench: predict a change's path."
)

_DATA = Path("data")
Topology = Annotated[str, typer.Option(metavar="NAME", help="fattree, crossdc or compound.")]
Scales = Annotated[
    list[str], typer.Option("--k", "--k-values", metavar="K,K", help="Even numbers from 4 to 200.")
]

Methods = Annotated[
    list[str],
    typer.Option(
        "--method",
        "--methods",
        metavar="NAME,NAME",
        help="in_context_learning, iterative_reasoning, agent_skills, engine, agent, or all.",
    ),
]
Data = Annotated[Path, typer.Option(metavar="DIR", help="What generate was given as --out.")]
Out = Annotated[
    Path, typer.Option("--out", "--output", "--output-dir", metavar="DIR", help="A new or empty folder.")
]
Registry = Annotated[Path | None, typer.Option(metavar="FILE", help="YAML. --model is one of its aliases.")]
Descriptions = Annotated[bool, typer.Option(help="Show the changes' descriptions, which leak the answer.")]
Workers = Annotated[int, typer.Option("--workers", "--jobs", min=1, metavar="N", help="Cases at once.")]
Retries = Annotated[int, typer.Option(min=0, max=100, metavar="N", help="More tries when the API fails.")]
RetryWait = Annotated[float, typer.Option(min=0, max=3600, metavar="SECONDS", help="Between those tries.")]


def _listed(values: list[str]) -> list[str]:
    return list(dict.fromkeys(word for value in values for word in value.replace(",", " ").split()))


def _fabrics(topology: str, scales: list[str], *, ipv6: bool = False) -> list["Fabric"]:
    from netops_bench_routing.fabric import FAMILIES, Fabric

    check_among("--topology", "topology", [topology], FAMILIES)
    family = next(each for each in FAMILIES if each == topology)
    try:
        sizes = sorted({int(word) for word in _listed(scales) or [""]})
    except ValueError:
        raise UsageError(f"--k: '{','.join(scales)}' is not a list of whole numbers.") from None
    return [Fabric(family, k, ipv6) for k in sizes]


@routing.command()
def generate(
    scales: Scales,
    topology: Topology = "fattree",
    out: Annotated[Path, typer.Option("--out", "--output", metavar="DIR", help="The data's root.")] = _DATA,
    pairs: Annotated[int, typer.Option(min=1, metavar="N", help="Pairs of edges.")] = 20,
    changes: Annotated[
        int, typer.Option(min=1, metavar="N", help="Changes of each type, for each pair.")
    ] = 5,
    pairs_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take the pairs from this JSON file.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="It chooses the pairs.")] = 42,
    ipv6: Annotated[bool, typer.Option("--ipv6", help="The IPv6 fat tree, which has no cases.")] = False,
    lean: Annotated[bool, typer.Option("--lean", help="Leave out hosts/ and the unpinned copy.")] = False,
    _backend: UnusedBackend = None,
    _model: UnusedModel = None,
) -> None:
    """Write networks, changes and their labels."""
    from netops_bench_routing import generate as generator
    from netops_bench_routing.cases import read_cases
    from netops_bench_routing.pairs import draw_pairs, read_pairs

    chosen = {}
    for fabric in _fabrics(topology, scales, ipv6=ipv6):  # every mistake is found before the long part
        generator.refuse_to_overwrite(out, fabric)
        chosen[fabric] = read_pairs(pairs_file, fabric) if pairs_file else draw_pairs(fabric, pairs, seed)
    for fabric, its_pairs in chosen.items():
        folder = generator.generate(out, fabric, its_pairs, changes, lean=lean)
        cases = [] if ipv6 else read_cases(out, fabric)
        print(printable(f"{folder}: {plural(fabric.router_count, 'router')}, {plural(len(cases), 'case')}"))
        if impossible := sum(not case.is_possible for case in cases):
            say_aside(f"  {impossible} have a labelled path that cannot exist.")


@routing.command(
    "sweep",
    help="As run, with the defaults for many scales.",
    context_settings={"default_map": {"per_type": 20, "workers": 8}},
)
@routing.command()
def run(
    scales: Scales,
    methods: Methods,
    out: Out,
    topology: Topology = "fattree",
    data: Data = _DATA,
    change_type: Annotated[str | None, typer.Option(metavar="NAME", help="Only this type.")] = None,
    per_type: Annotated[
        int | None,
        typer.Option("--per-type", "--ch-num", min=1, metavar="N", help="The first cases of each type."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The first cases of each scale.")
    ] = None,
    descriptions: Descriptions = True,
    workers: Workers = 1,
    retries: Retries = 2,
    retry_wait: RetryWait = 5,
    max_cost: MaxCost = 20,
    resume: Resume = False,
    registry: Registry = None,
    backend: Backend = None,
    model: Model = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Put the cases to some methods, until each overflows. Exits 1 if a case failed, and 3 if the money ran out."""
    from netops_bench_routing.players import choose_player
    from netops_bench_routing.records import METHODS
    from netops_bench_routing.scenarios import change_types
    from netops_bench_routing.sweep import Sweep

    fabrics, names = _fabrics(topology, scales), _listed(methods) or [""]
    check_among("--change-type", "type", filter(None, [change_type]), change_types(fabrics[0].family))
    check_among("--method", "method", names, [*METHODS, "all"])
    chosen = [method for method in METHODS if {method, "all"} & {*names}]
    settings = settings_for(backend, model, config)
    player = None if chosen == ["engine"] else choose_player(settings, registry)
    for notice in price_notices(player.in_text.name, player.tariff) if player else ():
        say_aside(notice)
    present = [fabric for fabric in fabrics if (data / fabric.folder).exists()] or fabrics
    for fabric in (each for each in fabrics if each not in present):
        say_aside(f"k={fabric.k} is skipped: there is no {data / fabric.folder}.")
    sweep = Sweep(
        data=data,
        out=out,
        fabrics=present,
        methods=chosen,
        player=player,
        change_type=change_type,
        per_type=per_type,
        limit=limit,
        descriptions=descriptions,
        workers=workers,
        retries=retries,
        retry_wait_s=retry_wait,
        max_cost_usd=max_cost,
        resume=resume,
    )
    _measure(sweep, as_json=as_json)


def _measure(sweep: "Sweep", *, as_json: bool) -> None:
    from netops_bench_routing.records import Cell
    from netops_bench_routing.tables import accuracy, remarks

    def tell(news: Cell | str) -> None:
        if isinstance(news, str):
            say_aside(news)
        elif not as_json:
            parts = [f"accuracy {accuracy(news)}", news.flag, remarks(news)]
            print(f"k={news.heading.k} {news.heading.method}: {', '.join(filter(None, parts))}", flush=True)

    async def measure() -> list[Cell]:
        async with aclosing(sweep.player) if sweep.player else nullcontext():
            return await sweep.run(tell)

    cells = asyncio.run(measure())
    if as_json:
        print(json.dumps([cell.summary() for cell in cells], indent=2))
    if cells[-1].undone:
        tell("--max-cost-usd stopped it. Raise that, and --resume.")
        raise typer.Exit(3)
    if failed := sum(cell.count("error") for cell in cells):
        tell(f"{plural(failed, 'case')} failed. --resume tries again, and goes on.")
        raise typer.Exit(1)


@routing.command()
def analyze(
    results: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Folders of runs and sweeps.")],
    out: Annotated[Path, typer.Option("--out", "--output", metavar="DIR", help="For the tables and plots.")],
    plots: Annotated[bool, typer.Option(help="Draw plots, which needs the bench extra.")] = True,
    _backend: UnusedBackend = None,
    _model: UnusedModel = None,
) -> None:
    """Write tables as Markdown, CSV and LaTeX, and plots against the network's size."""
    if plots:
        need_extra("bench", otherwise="--no-plots does without.")
    from netops_bench_routing.analyze import analyze as write_analysis
    from netops_bench_routing.records import read_cells

    for file in write_analysis(read_cells(results), out, with_plots=plots):
        print(printable(str(file)))
