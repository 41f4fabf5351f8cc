"""Every limit in docs/limits.md, under a cap on memory and on processor time."""

import gzip
import json
import resource
import signal
import subprocess
import time
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import psutil
import pytest
from structlog.testing import capture_logs

from netops_bench_cases.library import MAX_CASE_BYTES, load_case
from netops_bench_netheal import snapshots
from netops_bench_netheal.scenario import read_scenario
from netops_bench_routing.fabric import Fabric
from netops_bench_routing.pairs import MAX_PAIRS_BYTES, read_pairs
from netops_bench_routing.registry import read_registry
from netops_config.load import load_settings, read_secrets
from netops_context.ticket import MAX_TICKET_CHARACTERS, parse_ticket
from netops_context.trim import trim
from netops_eval.scores import MAX_SCORES_BYTES, read_scores
from netops_eval.suite import MAX_INCIDENT_BYTES, load_anchors, load_incident
from netops_formats.files import MIB, read_bytes
from netops_formats.toml import MAX_TOML_BYTES, read_toml
from netops_inventory.files import MAX_SOURCE_BYTES, read_ansible, read_csv
from netops_inventory.reading import MAX_INVENTORY_BYTES, read_inventory
from netops_lab.loopback import Loopback, Response
from netops_llm.scripted import ScriptedModel
from netops_mcp_client.fleet import Fleet
from netops_rag import corpus
from netops_rag.runbook import MAX_FRONT_MATTER_CHARACTERS, parse_runbook
from netops_routing.cables import MAX_TOPOLOGY_BYTES
from netops_routing.changes import MAX_CHANGE_BYTES, read_changes
from netops_routing.external import MAX_EXTERNAL_BYTES, read_external
from netops_routing.outline import Outline
from netops_routing.snapshot import MAX_FILE_BYTES, MAX_SNAPSHOT_BYTES, load_snapshot
from netops_security.redactor import RunRedactor
from netops_security.untrusted import as_data
from netops_text.names import name_key
from netops_text.nesting import MAX_DEPTH
from netops_types import UsageError
from netops_types.tools import ServerSpec
from support import cli
from support.agents import GIVE_UP, diagnose, in_process
from support.histories import commit, new_repository
from support.servers import block, tool
from support.service import ALERTMANAGER, ASK, ZABBIX, in_process_service
from support.shared import ROOT
from support.ssh import parts
from support.systems import system_behind

NOW = datetime(2026, 3, 10, tzinfo=UTC)
JSON, GZIP = {"Content-Type": "application/json"}, {"Content-Encoding": "gzip"}
SPARE_MEMORY, SPARE_SECONDS = 1024 * MIB, 20


@pytest.fixture(autouse=True)
def caps():
    """Many times what any of these needs, and far less than it would need with no limit."""

    def out_of_time(*_):
        pytest.fail(f"it took more than {SPARE_SECONDS} s of processor time")

    wanted = {
        resource.RLIMIT_AS: psutil.Process().memory_info().vms + SPARE_MEMORY,
        resource.RLIMIT_CPU: int(time.process_time()) + SPARE_SECONDS,
    }
    before, handler = (
        {kind: resource.getrlimit(kind) for kind in wanted},
        signal.signal(signal.SIGXCPU, out_of_time),
    )
    for kind, cap in wanted.items():
        resource.setrlimit(kind, (cap, before[kind][1]))
    yield
    for kind, limits in before.items():
        resource.setrlimit(kind, limits)
    signal.signal(signal.SIGXCPU, handler)


def sparse(file, size):
    with file.open("wb") as stream:
        stream.truncate(size)
    return file


def beside_a_router(file):
    (file.parent / "r.cfg").write_text("hostname r\n")
    return load_snapshot(file.parent)


# By its row in docs/limits.md: a name for the file, its reader and its limit.
FILES = {
    "`config.toml`": ("config.toml", load_settings, MAX_TOML_BYTES),
    "`secrets.toml`": ("secrets.toml", read_secrets, MAX_TOML_BYTES),
    "inventory": ("inventory.toml", read_inventory, MAX_INVENTORY_BYTES),
    "a source that is a file": ("devices.csv", read_csv, MAX_SOURCE_BYTES),
    "anchors": ("anchors.toml", partial(load_anchors, suite=[]), MAX_TOML_BYTES),
    "incident": ("INC-a.yaml", load_incident, MAX_INCIDENT_BYTES),
    "`scores.csv`": ("scores.csv", read_scores, MAX_SCORES_BYTES),
    "`case.json`": ("case.json", partial(load_case, root=ROOT), MAX_CASE_BYTES),
    "pairs": ("pairs.json", partial(read_pairs, fabric=Fabric("fattree", 4)), MAX_PAIRS_BYTES),
    "model registry": ("models.yaml", read_registry, MIB),
    "routing change": ("change.json", read_changes, MAX_CHANGE_BYTES),
    "routes from outside, for `--external`": (
        "routes.txt",
        lambda file: read_external(str(file)),
        MAX_EXTERNAL_BYTES,
    ),
    "router configuration": ("a.cfg", beside_a_router, MAX_FILE_BYTES),
    "topology": ("topology.json", beside_a_router, MAX_TOPOLOGY_BYTES),
    "NetHeal scenario": ("scenario.toml", read_scenario, MAX_TOML_BYTES),
    "NetHeal snapshots": ("episodes.jsonl", snapshots.read_snapshots, snapshots.MAX_FILE_BYTES),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_past_its_documented_limit_is_refused(kind, home):
    name, read, limit = FILES[kind]
    stated = f"{limit // MIB:,} MiB"
    assert f"| {kind} | {stated}" in (ROOT / "docs" / "limits.md").read_text()
    for size in (limit + 1, limit + 2 * SPARE_MEMORY):
        with pytest.raises(UsageError, match=f"{name}: is larger than {stated}"):
            read(sparse(home / name, size))


def test_a_file_at_its_limit_is_read_whole_and_an_endless_one_is_refused(home):
    assert read_bytes(sparse(home / "full", MIB), MIB) == bytes(MIB)
    with pytest.raises(UsageError, match="/dev/zero: is larger than 1 MiB"):
        load_settings("/dev/zero")


def test_a_snapshot_is_refused_by_its_whole_size_before_any_file_is_read(home):
    for number in range(MAX_SNAPSHOT_BYTES // MAX_FILE_BYTES + 1):
        sparse(home / f"{number}.cfg", MAX_FILE_BYTES)
    with pytest.raises(UsageError, match="holds more than 16,384 MiB"):
        load_snapshot(home)


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 200_000])
@pytest.mark.parametrize(
    "kind",
    [
        "`config.toml`",
        "`secrets.toml`",
        "inventory",
        "anchors",
        "incident",
        "`case.json`",
        "pairs",
        "routing change",
        "NetHeal scenario",
    ],
)
def test_a_file_that_is_nested_too_deeply_is_refused(kind, depth, home):
    name, read, _ = FILES[kind]
    nested = "- " * depth if name.endswith(".yaml") else "[" * depth + "]" * depth
    (home / name).write_text("a = " * name.endswith(".toml") + nested)
    with pytest.raises(UsageError, match=f"{name}: is nested deeper than 100 levels"):
        read(home / name)


@pytest.mark.parametrize("kind", ["topology", "NetHeal snapshots", "model registry"])
def test_a_file_of_a_fixed_shape_is_refused_however_deep_it_is(kind, home):
    name, read, _ = FILES[kind]
    (home / name).write_text("- " * 200_000 if name.endswith(".yaml") else "[" * 200_000)
    with pytest.raises(UsageError, match=name):
        read(home / name)


@pytest.mark.parametrize("part", ["a.", '"=" . ', "'#'."])
def test_a_dotted_key_is_nesting_too(part, home):
    (home / "config.toml").write_text(part * 150_000 + "a = 1")
    with pytest.raises(UsageError, match="nested deeper"):
        read_toml(home / "config.toml")


@pytest.mark.parametrize(
    "text",
    [
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
        "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(60)),
        "a: &a [*a]",
        "- 1\n" * 2_000_000,
    ],
    ids=["aliases", "merges", "a loop", "plain"],
)
def test_an_incident_with_too_many_values_is_refused(text, home):
    (home / "INC-a.yaml").write_text(text)
    with pytest.raises(UsageError, match="more than 200,000 values"):
        load_incident(home / "INC-a.yaml")


def numbered(lines, count):
    return "".join(lines.format(n=number, next=number + 1) for number in range(count))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("hosts", "r[0:100000]"),
        ("hosts", "r[0:999999999][5:1]"),
        ("hosts", numbered("[g{n}]\nr[1:90000]\n", 2000)),
        ("hosts", "r a=" + "x" * 8 * MIB),
        ("hosts", "[a:children]\nb\n[b:children]\na"),
        ("hosts.yml", "[" * 200_000),
        ("hosts.yml", "g0: &g0 {hosts: {r: }}\n" + numbered("g{next}: &g{next} [*g{n}, *g{n}]\n", 60)),
    ],
    ids=["one too many", "backwards", "repeats", "a line", "a loop", "deep", "aliases"],
)
def test_an_ansible_inventory_past_a_limit_is_refused(name, text, home):
    (home / name).write_text(text)
    with pytest.raises(UsageError, match=f"{name}: (.* 100,000 hosts|is nested deeper|has more than)"):
        read_ansible(home / name)


@pytest.mark.slow
def test_ansibles_groups_and_variables_take_no_square_time(home):
    groups, variables = numbered("[g{n}:children]\ng{next}\n", 20_000), numbered("k{n}=1\n", 20_000)
    (home / "hosts").write_text(f"{groups}[g20000]\nr[1:50000]\n[g0:vars]\nsite=Elm\n{variables}")
    assert [host["site"] for host in read_ansible(home / "hosts")] == ["Elm"] * 50_000


async def said_of_too_much(id, home):
    """Gives a system more than its limit."""
    async with system_behind(id, home) as (system, variables):
        name = "list_ports"
        if id == "cli":
            system.banner = "x" * 17 * MIB
        elif id == "linux":
            system.replies["part speeds"] = parts({"addresses": " " * 33 * MIB})
        elif id == "netbox":
            name, system.intercept = (
                "list_sites",
                lambda _: Response(200, gzip.compress(bytes(201 * MIB), 1), GZIP),
            )
        elif id == "syslog":
            (home / "remote.log.1.gz").write_bytes(gzip.compress(bytes(MIB)) * 1025)
            name, variables = "read_log", {"SYSLOG_PATH": str(home / "remote.log.1.gz")}
        else:
            commit(repository := new_repository(home / "big"), {"r1": bytes(65 * MIB)}, NOW)
            name, variables = "get_configuration", {"OXIDIZED_REPO": str(repository)}
        async with in_process(id, variables) as call:
            return str(await call(name, **{"device": "r1"} if id == "oxidized" else {}))


@pytest.mark.slow
@pytest.mark.anyio
@pytest.mark.parametrize(
    ("id", "row", "limit"),
    [
        ("cli", "an answer of a Cisco or Arista device", 16),
        ("linux", "of any other over SSH", 32),
        ("netbox", "a reply over HTTP, unpacked", 200),
        ("syslog", "a gzipped log, unpacked", 1024),
        ("oxidized", "router configuration", 64),
    ],
)
async def test_a_system_that_sends_too_much_is_named_with_the_limit(id, row, limit, home):
    assert f"| {row} | {limit:,} MiB" in (ROOT / "docs" / "limits.md").read_text()
    assert f" {limit} MiB" in await said_of_too_much(id, home)


def test_runbooks_past_a_limit_are_skipped_by_name(home):
    deep = home.joinpath(*"a" * (MAX_DEPTH + 1))
    deep.mkdir(parents=True)
    for folder in (deep, home):
        (folder / "fine.md").write_text("# Fine")
    sparse(home / "huge.md", 2 * SPARE_MEMORY)
    with capture_logs() as logs:
        assert [runbook.path for runbook in corpus.read_all(home)] == ["fine.md"]
    assert {Path(log["path"]).name: log["reason"] for log in logs} == {
        "huge.md": "it is larger than 1 MiB",
        "a": "it is nested deeper than 100 folders",
    }


def test_front_matter_past_its_limit_gives_no_fields_and_stays_private():
    block = f"title: Big\nnote: {'x' * MAX_FRONT_MATTER_CHARACTERS}\nvisibility: internal"
    runbook = parse_runbook("a.md", f"---\n{block}\n---\n# Heading\n")
    assert (runbook.fields, runbook.title, runbook.is_public) == ({}, "Heading", False)


def test_a_ticket_past_its_limit_is_refused():
    with pytest.raises(UsageError, match="longer than 100,000 characters"):
        parse_ticket("x" * (MAX_TICKET_CHARACTERS + 1), NOW)


@pytest.mark.slow
def test_an_endless_ticket_is_refused():
    with Path("/dev/urandom").open("rb") as endless:
        done = subprocess.run(
            [*cli.COMMAND, "diagnose", "-"], stdin=endless, capture_output=True, timeout=120
        )
    assert done.returncode == 2
    assert b"longer than 100,000 characters" in done.stderr


@pytest.mark.anyio
async def test_a_tool_result_past_its_limit_fails_that_call_and_deep_data_ends_no_run():
    nested = json.loads("[" * 400 + "]" * 400)
    calls = [("fake__deep", {}), ("fake__deep", {"a": nested})]
    model = ScriptedModel([calls, [("fake__huge", {"bytes": 9 * MIB})], [GIVE_UP]])
    deep = tool("deep", '{"a":' * 5000 + '{"psk":"Zq7secret"}' + "}" * 5000)
    diagnosis = await diagnose(servers=[block(deep, tool("huge", do="huge"))], model=model)
    result, refusal, huge = diagnosis.evidence
    assert not result.is_error and '"psk":"[masked-' in result.output
    assert refusal.is_error and refusal.output.startswith("Refused: the arguments")
    assert huge.is_error and "the size limit is 8 MiB" in huge.output


class Remote(Loopback):
    """An MCP server whose one tool answers with 9 MiB of spaces, which would be no JSON if it were read whole."""

    def respond(self, request):
        method = (request.body or {}).get("method")
        results = {
            "initialize": {
                "protocolVersion": "2025-06-18",
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "a", "version": "1"},
            },
            "tools/list": {"tools": [tool("huge")]},
        }
        if method == "tools/call":
            return Response(200, b" " * 9 * MIB, JSON)
        if "id" not in (request.body or {}):
            return Response(202, b"")
        answer = (
            {"result": results[method]} if method in results else {"error": {"code": -32601, "message": "no"}}
        )
        return Response(200, {"jsonrpc": "2.0", "id": request.body["id"], **answer})


@pytest.mark.anyio
async def test_a_remote_server_is_held_to_the_same_limit():
    with Remote() as remote:
        async with Fleet([ServerSpec(id="web", url=f"{remote.url}/mcp")]) as fleet:
            result = await fleet.call((await fleet.catalogue()).tools[0], {})
    assert result.is_error and "the size limit is 8 MiB" in result.text


@pytest.mark.anyio
async def test_a_request_past_its_limit_is_refused():
    async def endless():
        while True:
            yield b" " * MIB

    async with in_process_service(leads=False) as api:
        for path in (ASK, ALERTMANAGER, ZABBIX):
            assert (await api.post(path, content=endless(), headers=JSON)).status_code == 413
            assert (await api.post(path, content="[" * 200_000, headers=JSON)).status_code in (400, 422)
        assert (await api.post(ASK, json={"question": "x" * (MAX_TICKET_CHARACTERS + 1)})).status_code == 422
        many = {"alerts": [{"labels": {}}] * 10_001}
        assert "10000" in (await api.post(ALERTMANAGER, json=many)).text
        assert (await api.get(ASK)).json() == {"items": []}


def names(count):
    return ["".join(chr(97 + int(digit)) for digit in f"{number:05}") for number in range(count)]


# Within the limits, and built so that a scan which starts over would take minutes.
AWKWARD = {
    "a community": lambda: "community=1" + ":111" * 45 + "!",
    "spaces in a line": lambda: "Authorization: a" + " " * 200_000 + "b",
    "spaces in a tag": lambda: "<" + " " * 200_000,
    "tabs in a table": lambda: "a-Password" + "\t" * 200_000,
    "dashes after a MAC": lambda: "00:11:22:33:44:55 " + "-" * 200_000 + "!",
    "keys that run on": lambda: "a key:/" + "key:/" * 100_000,
    "open quotes": lambda: "snmp community \u201ca " * 25_000,
    "roaming keys": lambda: "r0kh=" + "a," * 50_000 + " ",
    "apostrophes": lambda: "@ " + "A\u2019" * 100_000,
    "namesakes": lambda: "".join(f"Customer: Sam X{name}\n" for name in names(15_000)),
    "keywords": lambda: "password key auth md5 radius " * 7_000,
    "keywords that run on": lambda: "psk(" * 50_000,
    "links": lambda: "the password is " * 12_000,
    "open quotes in a sentence": lambda: "psk is \u201ca " * 20_000,
    "digits": lambda: "card " + "1234 " * 40_000,
    "capitals": lambda: "Hi " + "Aa Bb " * 30_000,
    "URLs": lambda: "a://b/" * 30_000,
    "fields": lambda: json.dumps({f"name{number}": "a" for number in range(10_000)}),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", AWKWARD)
def test_redaction_takes_no_square_time(kind):
    clean = as_data(RunRedactor(b"k").redact(f"psk=Zq7secret\n{AWKWARD[kind]()}\n\npsk=Zq7other"))
    assert "Zq7" not in clean


@pytest.mark.slow
@pytest.mark.parametrize("kind", AWKWARD)
def test_nor_does_it_in_a_ticket(kind):
    assert "Zq7" not in RunRedactor(b"k").redact_ticket(f"psk=Zq7secret\n{AWKWARD[kind]()}\n\npsk=Zq7other")


def test_json_in_strings_of_json_counts_as_nesting():
    text = '{"psk":"Zq7secret"}'
    for _ in range(8):
        text = '{"a":' * 90 + json.dumps(text) + "}" * 90
    assert "Zq7secret" not in RunRedactor(b"k").redact(text)


@pytest.mark.slow
def test_no_other_parser_takes_square_time(home):
    assert parse_ticket("Site: Elm\nO" + "a" * 99_000 + "1", NOW).site == "Elm"
    assert parse_runbook("a.md", "# T" + "\n" * 500_000).title == "T"
    assert name_key("a" + ".a" * 100_000) == "a" * 100_001
    assert (
        len(trim(json.dumps({"k" * 2 * MIB: [{f"{a}": [[0]] for a in range(50)}]}), 1000, tool="t")) <= 1000
    )

    (home / "a.cfg").write_text("hostname a\n" + "!\n" * 200_000)
    assert list(load_snapshot(home).names) == ["a"]
    ports = "".join(f"interface Gi0/1.{n}\n oddity\n no other\n" for n in range(25_000))
    assert len(Outline("a.cfg", ports).router.unmodelled) == 25_000
