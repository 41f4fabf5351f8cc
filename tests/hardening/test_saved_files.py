"""Every file that users write reads like a clean one however it was saved, or the message names the cause."""

import codecs
import io
import json
import sys
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from unittest.mock import patch

import pytest

from netops_agent import triage_commands
from netops_bench_cases.library import load_case
from netops_bench_netheal.scenario import read_scenario
from netops_bench_netheal.snapshots import read_snapshots
from netops_bench_routing.fabric import Fabric
from netops_bench_routing.pairs import read_pairs
from netops_config.load import load_settings, read_secrets
from netops_context.ticket import parse_ticket
from netops_eval.suite import load_anchors, load_incident
from netops_inventory.files import read_ansible, read_csv
from netops_inventory.reading import read_inventory
from netops_rag import corpus
from netops_routing.changes import read_changes
from netops_routing.external import read_external
from netops_types import UsageError
from support.shared import ROOT

INCIDENT = ROOT / "eval" / "incidents" / "INC-dead-ap.yaml"
CASE = ROOT / "eval" / "cases" / "repair" / "ospf-timers-v1" / "case.json"


def read_ticket(file):
    with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(file.read_bytes()))):
        return replace(
            parse_ticket(triage_commands._read_ticket(), datetime(2026, 3, 10, 4, tzinfo=UTC)), text=""
        )


def read_runbook(file):
    runbook = corpus.read(file.parent, file.name)
    return runbook.title, runbook.fields, runbook.is_public, [each.split() for each in runbook.sections]


def read_routes(file):
    read = read_external(str(file))
    return [path.as_path for each in read.prefixes for path in read.paths("a", "10.0.1.2", 1, each, "ebgp")]


def read_pasted_lines(file):
    return [line.strip() for line in read_changes(file, "a")[0].add_lines if line.strip()]


def snapshot():
    nodes = [{"id": name, "type": "router", "ip_address": "192.0.2.1", "status": "down"} for name in "ab"]
    edges = [{"source": "a", "target": "b", "bandwidth": 1, "latency": 1, "status": "down"}]
    fault = {"type": "device_failure", "location": "a"}
    return json.dumps(
        {"snapshot_id": "s\u00fcd", "network": {"nodes": nodes, "edges": edges}, "fault": fault}, indent=1
    )


# By the file's name: its reader, a clean text, and something that the result must show.
KINDS = {
    "config.toml": (
        load_settings,
        '[observability]\nlabel = "K\u00f6ln"\n[mcp]\nenable = [\n"unifi",\n]\n',
        "K\u00f6ln",
    ),
    "secrets.toml": (read_secrets, 'UNIFI_PASSWORD = "gr\u00fcn 7"\nPIN = 1234\n', "'gr\u00fcn 7'"),
    "inventory.toml": (
        read_inventory,
        '[[device]]\nname = "k\u00f6ln-1"\nplatform = "frr"\nhost = "192.0.2.1"\nusername = "noc"\npassword_env = "P"\n',
        "'k\u00f6ln-1'",
    ),
    "devices.csv": (
        read_csv,
        'name;host;site\nr1;192.0.2.1;"K\u00f6ln; S\u00fcd"\n',
        "'K\u00f6ln; S\u00fcd'",
    ),
    "hosts": (
        read_ansible,
        "[core]\nr1 ansible_host=192.0.2.1\n[core:vars]\nsite=K\u00f6ln #2  # moved\n",
        "'site': 'K\u00f6ln #2'",
    ),
    "HOSTS.YML": (
        read_ansible,
        "all:\n  hosts:\n    r1:\n      site:\u00a0K\u00f6ln\n",
        "'site': 'K\u00f6ln'",
    ),
    "routes.txt": (read_routes, "# K\u00f6ln\n9.9.9.0/24 10.0.1.2 64500\n", "(64500,)"),
    "change.txt": (read_pasted_lines, "interface e1\n description K\u00f6ln\n", "'description K\u00f6ln'"),
    "INC-a.yaml": (load_incident, INCIDENT.read_text().replace("Juniper", "K\u00f6ln"), "K\u00f6ln Commons"),
    "anchors.toml": (
        partial(load_anchors, suite=[load_incident(INCIDENT)]),
        '[[anchor]]\nid = "INC-dead-ap"\nexpected_score_floor = 0.85\n',
        "0.85",
    ),
    "case.json": (
        partial(load_case, root=ROOT / "eval" / "cases"),
        CASE.read_text(),
        "repair/ospf-timers-v1",
    ),
    "pairs.json": (
        partial(read_pairs, fabric=Fabric("fattree", 4)),
        '{"pairs": [\n["edge-p0-e1", "edge-p3-e0"]\n]}\n',
        "EdgeRouter(pod=3, number=0)",
    ),
    "change.json": (read_changes, '{\n"device": "k\u00f6ln",\n"add_lines": ["end"]\n}\n', "'k\u00f6ln'"),
    "scenario.toml": (
        read_scenario,
        (ROOT / "eval" / "netheal" / "scenario.toml").read_text(),
        "num_episodes=50",
    ),
    "snapshot.json": (read_snapshots, snapshot(), "'device_failure'"),
    "ticket.txt": (
        read_ticket,
        "Site: K\u00f6ln S\u00fcd\nalerting devices: ap-gym-2\nap-gym-2 is down since 03:10\nRegards,\nsw-9's keeper\n",
        "site='K\u00f6ln S\u00fcd', devices=('ap-gym-2',), alerting=('ap-gym-2',)",
    ),
    "runbook.md": (
        read_runbook,
        "---\ntags: [poe]\nvisibility: internal\n---\n# St\u00f6rung\n\n**Severity**: high\n\n## Check\n\nthe port\n",
        "('St\u00f6rung', {'tags': 'poe', 'visibility': 'internal', 'severity': 'high'}, False,",
    ),
}
FORMS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "two BOMs": lambda text: codecs.BOM_UTF8 + text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16, CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16, no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "trailing tabs": lambda text: text.replace("\n", "\t\n").encode(),
    "leading spaces": lambda text: "".join(f"  {line}" for line in text.splitlines(True)).encode(),
    "blank lines": lambda text: f"\n \n{text}\n \n".encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
}


def read_as(name, data, folder):
    (folder / name).write_bytes(data)
    return KINDS[name][0](folder / name)


@pytest.mark.parametrize("name", KINDS)
def test_every_form_reads_like_the_clean_file(name, home):
    _, text, shown = KINDS[name]
    clean = read_as(name, text.encode(), home)
    assert shown in repr(clean)
    assert [form for form, saved in FORMS.items() if read_as(name, saved(text), home) != clean] == []


@pytest.mark.parametrize(
    ("plain", "odd", "cause"),
    [
        ("\n  ", "\n\t", "not tabs"),
        ("version: ", "version:\u00a0", "non-breaking"),
        ("schema", "```\nschema", "Markdown"),
    ],
)
def test_what_spoils_an_incident_is_named(plain, odd, cause, home):
    with pytest.raises(UsageError, match=f"INC-a.yaml.*line.*{cause}"):
        read_as("INC-a.yaml", KINDS["INC-a.yaml"][1].replace(plain, odd).encode(), home)


def test_a_tab_in_an_ansible_inventory_is_named(home):
    with pytest.raises(UsageError, match=r"line 2.*not tabs"):
        read_as("HOSTS.YML", b"all:\n\thosts:\n", home)


# Programs write snapshots, and their errors give only the line and column.
@pytest.mark.parametrize(
    "name", [n for n in KINDS if n.endswith((".toml", ".json")) and n != "snapshot.json"]
)
@pytest.mark.parametrize(
    ("plain", "odd", "cause"), [('"', "\u201c", "curly quotes"), ("\n", "\n\u00a0", "non-breaking space")]
)
def test_what_a_word_processor_leaves_is_named(name, plain, odd, cause, home):
    with pytest.raises(UsageError, match=f"{name}.*{cause}"):
        read_as(name, KINDS[name][1].replace(plain, odd).encode(), home)
