import csv
import sys

import pytest

from netops_bench_routing.analyze import analyze
from netops_bench_routing.answers import json_in
from netops_bench_routing.records import Cell, Heading, ResultRow, read_cells
from netops_bench_routing.tables import series_of, tables
from netops_eval_runner.cli import main
from netops_types import UsageError
from support.command import command_fixture

command = command_fixture("netops-eval", main)
RIGHT = {
    "status": "ok",
    "before_correct": True,
    "after_correct": True,
    "token_consumption": 1000,
    "runtime_s": 2,
}
WRONG, SLOW = RIGHT | {"after_correct": False, "token_consumption": 4000}, RIGHT | {"runtime_s": 3600}
OVERFLOW, IMPOSSIBLE = {"status": "context_overflow"}, WRONG | {"possible": False}


def cell(k, *cases, model="a", method="agent_skills", descriptions=True):
    records = [
        ResultRow(**{"change_type": "med", "pair_id": 0, "change_id": 0, "possible": True} | each)
        for each in cases
    ]
    about = {"model": model, "method": method, "descriptions": descriptions}
    return Cell(records, Heading(topology="fattree", k=k, cases=len(cases), data="", **about))


CELLS = [
    cell(4, RIGHT, RIGHT, WRONG, OVERFLOW),
    cell(8, RIGHT, RIGHT, OVERFLOW, OVERFLOW),
    cell(12, RIGHT),
    cell(4, RIGHT, IMPOSSIBLE, model="b"),
    cell(8, RIGHT, WRONG, model="b"),
    cell(12, RIGHT, SLOW, model="b"),
    cell(4, RIGHT | {"token_consumption": 0}, model=None, method="engine"),
]


def test_a_method_ends_at_its_first_flag_and_models_rank_by_their_largest_scale():
    of_a, of_b, ranking, _, by_type, _ = tables(series_of(CELLS))
    assert [[row[at] for at in (0, 2, 3, 4, -1)] for row in of_a.rows] == [
        ["4", "agent_skills", "50.0 (2/4)", "2000", "1 overflowed"],
        ["4", "engine", "100.0 (1/1)", "0", ""],
        ["8", "agent_skills", "OVF", "", "2 overflowed"],
    ]
    assert (of_b.rows[0][3], of_b.rows[0][-1], of_b.rows[-1][3]) == ("100.0 (1/1)", "1 impossible", "TLE")
    assert [row[1:4] for row in ranking.rows[:2]] == [["b", "8", "66.7 (2/3)"], ["a", "4", "50.0 (2/4)"]]
    assert by_type.rows[1] == ["med", "100.0 (1/1)", "50.0 (1/2)", "TLE"]


def test_runs_without_descriptions_stand_apart():
    series = series_of([cell(4, RIGHT), cell(4, WRONG, descriptions=False)])
    assert [each.player for each in series] == ["a", "a (no descriptions)"]


def test_a_models_name_stays_text(tmp_path):
    analyze([cell(4, RIGHT, model=r"=a|b & $\input{x}_")], tmp_path, with_plots=False)
    assert r"| agent_skills | \=a\|b &amp; \$\\input{x}\_ | 4 |" in (tmp_path / "tables.md").read_text()
    assert r"& =a\textbar{}b \& \$\textbackslash{}input\{x\}\_ & 4 &" in (tmp_path / "tables.tex").read_text()
    for name in ("by_scale.csv", "by_change_type.csv"):
        (row,) = csv.DictReader((tmp_path / name).read_text().splitlines())
        assert (row["model"], row["accuracy"]) == (r"'=a|b & $\input{x}_", "100")


@pytest.mark.slow
def test_the_plots_show_the_unflagged_scales(tmp_path):
    from netops_bench_routing.plots import figure_of

    figure = figure_of(series_of([*CELLS, cell(4, RIGHT, model=r"c $\nothing$")]))
    figure.savefig(tmp_path / "plot.png")
    accuracy, tokens, _ = ([line.get_xydata().tolist() for line in axes.lines] for axes in figure.axes)
    assert accuracy[:2] == [[[20, 50]], [[20, 100], [80, 50]]]
    assert (tokens[0], tokens[-1]) == ([[20, 2000]], [])
    assert figure.legends[0].get_texts()[0].get_text() == "agent_skills, a (OVF at 80 routers)"


def test_without_its_extra_it_prints_the_install_line(command, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, _, errors = command("routing", "analyze", tmp_path, "--out", tmp_path)
    assert (status, "pip install '.[bench]'" in errors) == (2, True)


@pytest.mark.slow
def test_a_damaged_result_is_refused_until_the_sweep_is_resumed(command, tmp_path):
    data, out = tmp_path / "data", tmp_path / "out"
    assert command("routing", "generate", "--k", 4, "--out", data)[0] == 0
    sweep = ("routing", "sweep", "--k", 4, "--method", "engine", "--limit", 2, "--data", data, "--out", out)
    assert command(*sweep)[0] == 0
    file = next(out.glob("k*/*/results/*.json"))
    file.write_text("{")
    with pytest.raises(UsageError, match=f"{file.name} is damaged"):
        read_cells([out])
    assert command(*sweep, "--resume")[0] == 0
    assert len(read_cells([out])[0].records) == 2


def test_a_folder_with_no_results_is_refused(tmp_path):
    with pytest.raises(UsageError, match="holds no results"):
        read_cells([tmp_path])


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        ('{"a": "```"}', {"a": "```"}),
        ('Not {"a": 1}, but:\n```JSON\n{"a": 2}\n```', {"a": 2}),
        ('The set {x} gives {"a": {"b": "}"}} and {"a": 2}', {"a": {"b": "}"}}),
        ('See [1]. I call [ {"tool": "x"} ].', [{"tool": "x"}]),
        ('{"a": ', None),
    ],
)
def test_json_is_recovered_from_a_reply(reply, found):
    assert json_in(reply) == found
