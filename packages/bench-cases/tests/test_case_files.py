import json

import pytest

from netops_bench_cases import validate_cases
from netops_bench_cases.case import RecordedTools
from netops_bench_cases.library import find_case
from netops_bench_cases.replay import response_to
from netops_types import UsageError
from support.cases import CASES, OSPF, case_fields, live_case, save_case

REPAIR = "repair/ospf-timers-v1"
RUN = "show_running_config"


def changed(fields, path, value):
    *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
    place = fields
    for part in parents:
        place = place[part]
    place[last] = value
    return fields


def test_the_shipped_cases_are_valid():
    assert validate_cases(CASES) == len(list(CASES.glob("*/*"))) >= 11


@pytest.mark.parametrize(
    ("id", "path", "value", "said"),
    [
        (OSPF, "schema_version", "2.0", "schema_version: must be '1.0'"),
        (OSPF, "case_id", "../up", "case_id: must be lower-case"),
        (OSPF, "case_id", "replay/other", f"case_id: must be '{OSPF}'"),
        (OSPF, "title", " \n", "title: must not be blank"),
        (OSPF, "task", "x" * 2001, "task: .* at most 2000"),
        (OSPF, "tsak", "x", "tsak: there is no such field"),
        (OSPF, "allowed_tools", [], "allowed_tools: "),
        (OSPF, "allowed_tools.1", "show_ip_ospf_neighbor", r"allowed_tools\[2\]: repeats entry 1"),
        (OSPF, "allowed_tools.1", "show_runing_config", f"Did you mean '{RUN}'"),
        (OSPF, "replay", None, "exactly one of"),
        (OSPF, "replay.tools.1.name", RUN, r"replay.tools\[4\]: repeats"),
        (OSPF, "replay.tools.0.input_schema.type", "array", "input_schema: must have"),
        (OSPF, "replay.tools.0.input_schema.required", "device", "input_schema.required: is not JSON Schema"),
        (OSPF, "replay.responses.0.tool", "other", r"responses\[1\].tool: 'other' is not"),
        (OSPF, "replay.responses.1.arguments.device", " r1", r"responses\[2\]: repeats entry 1"),
        (OSPF, "expected_evidence", {}, "at least one check"),
        (OSPF, "expected_evidence.tool_calls.0.tool", "configure_device", "is not in allowed_tools"),
        (OSPF, "expected_evidence.tool_calls.0.arguments", {"device": "R9"}, "can answer it"),
        (OSPF, "expected_evidence.answer_mentions.0", ["hello", "ADJACENCY"], "stands in the task"),
        (OSPF, "expected_evidence.answer_mentions.0", [], r"answer_mentions\[1\]"),
        (OSPF, "scoring.pass_threshold", 0, "scoring.pass_threshold"),
        (OSPF, "scoring.evaluator", "traffic", "must be 'evidence'"),
        (OSPF, "reference_script.0.tool_calls", [], "only the last"),
        (OSPF, "reference_script.4.content", "It is hello.", "1.0, but fails answer_mentions:dead"),
        (OSPF, "reference_script.3.tool_calls", [{"name": RUN}], f"fails tool_call:{RUN}"),
        (REPAIR, "write_tools", ["set_ospf_timers"], "write_tools: delete_static_route changes something"),
        (REPAIR, "allowed_tools.0", "bounce_port", "not a tool of the lab"),
        (REPAIR, "lab.fault.r3.0", "log file /tmp/x", "routing configuration"),
        (REPAIR, "lab.fault.r3.0", "interface lo\nend", "one line"),
        (REPAIR, "lab.links.0.0", "r1:eth1; true", "ROUTER:INTERFACE"),
        (REPAIR, "lab.keep.0.router", "r9", r"lab.keep\[1\].router"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_case_names_its_file_and_field(home, id, path, value, said):
    file = save_case(home, changed(case_fields(id), path, value), id)
    with pytest.raises(UsageError, match=said) as caught:
        validate_cases(home)
    assert str(caught.value).startswith(f"{file}: ")


@pytest.mark.parametrize(
    "text", ["", "[]", '{"task": 1, "task": 2}', '{"task": NaN}', "[" * 100_000], ids=len
)
def test_what_is_no_case_is_refused(home, text):
    (home / "case.json").write_text(text)
    with pytest.raises(UsageError, match=r"case\.json: "):
        validate_cases(home)


def test_an_empty_folder_is_refused(home):
    with pytest.raises(UsageError, match="holds no"):
        validate_cases(home)


def test_a_live_case_must_list_its_writes(home):
    save_case(home, live_case(["wipe_cml_lab"]))
    with pytest.raises(UsageError, match="write_tools: wipe_cml_lab"):
        validate_cases(home)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_case_reads_the_same_however_it_was_saved(home, encoding):
    text = json.dumps(case_fields() | {"title": "Köln"}, indent=1, ensure_ascii=False)
    (home / "mine.json").write_text(text, encoding=encoding, newline="\r\n")
    expected = find_case(OSPF, CASES).model_copy(update={"title": "Köln"})
    assert find_case(str(home / "mine.json"), CASES) == expected


def test_a_misspelt_id_gets_the_nearest():
    with pytest.raises(UsageError, match=f"Did you mean '{OSPF}'"):
        find_case("replay/ospf-adjacency-down", CASES)


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        ({"device": " r1 ", "extra": 1}, "1"),
        ({"device": "R1", "port": "E0"}, "3"),
        ({"device": "R1", "brief": True}, "1"),
        ({"brief": True}, "2"),
        ({"brief": 1}, "0"),
    ],
)
def test_the_fullest_match_wins_and_then_the_first(arguments, result):
    recorded = [{}, {"device": "R1"}, {"brief": True}, {"device": "R1", "port": "e0"}]
    responses = [{"tool": "show", "arguments": each, "result": str(at)} for at, each in enumerate(recorded)]
    assert response_to(RecordedTools(tools=[], responses=responses), "show", arguments).result == result
