"""Stored runs made of given records, for what no simulated network holds: rings, long chains and odd results."""

from datetime import UTC, datetime, timedelta

from netops_text.plain import compact_json
from netops_types import Diagnosis
from netops_types.budget import CanonicalUsage
from netops_types.records import StoredRun, answer_fingerprints, fingerprints

BEGAN = datetime(2026, 12, 25, 3, 10, tzinfo=UTC)


def run_of(
    results,
    kind=None,
    entities=(),
    *,
    cites=(),
    question="It is down",
    id="20261225-031000-00000001",
    **fields,
):
    """Each result is (tool, its rows or its whole output). Each of `cites` is (evidence, a quote or a row's start)."""
    evidence = [
        {
            "id": f"E{number}",
            "tool_call_id": f"call_{number}",
            "tool": tool,
            "arguments": {},
            "output": output
            if isinstance(output, str)
            else compact_json({"total": len(output), "items": output}),
            "is_error": False,
        }
        for number, (tool, output) in enumerate(results, 1)
    ]
    quotes = [(at, quote if isinstance(quote, str) else compact_json(quote)[1:-1]) for at, quote in cites]
    own = {
        "status": "diagnosed" if kind else "inconclusive",
        "summary": f"{' and '.join(entities) or 'Nothing'} is at fault.",
        "root_cause": kind and {"kind": kind, "entities": entities},
        "confidence": "high",
        "claims": [
            {
                "text": "It says so.",
                "verified": True,
                "citations": [{"evidence": at, "quote": quote, "verified": True}],
            }
            for at, quote in quotes
        ],
    }
    diagnosis = Diagnosis(
        **own | fields,
        run_id=id,
        question=question,
        backend="playbook",
        model=None,
        answered_by="playbook",
        incident_class="other",
        terminated_by="natural_stop",
        iterations=0,
        usage=CanonicalUsage(),
        cost_usd=0,
        evidence=evidence,
    )
    return StoredRun(
        started_at=BEGAN,
        since=BEGAN - timedelta(hours=1),
        until=BEGAN,
        prompt_version=None,
        fingerprints=fingerprints(diagnosis.evidence),
        answer_fingerprints=answer_fingerprints(diagnosis),
        diagnosis=diagnosis,
        transcript=[],
    )


def cable(one, other):
    return {"device": one, "port": f"to-{other}", "peer": other, "peer_port": f"to-{one}"}


def ring(size, kind, entities):
    """Routers r1 to rN. Only r1 has a way out."""
    cables = [cable(f"r{n}", f"r{n % size + 1}") for n in range(1, size + 1)]
    way_out = {"device": "r1", "prefix": "0.0.0.0/0", "next_hops": [{"via": "192.0.2.1"}]}
    return run_of([("frr__list_neighbors", cables), ("frr__list_routes", [way_out])], kind, entities)


def large_site(kind, entities, dead=""):
    """A gateway, a core switch, and 18 switches of 10 access points: 200 devices. Those at or below `dead` are out."""
    above = {"gw": [], "sw-core": ["gw"]}
    for switch in range(1, 19):
        above[f"sw-{switch}"] = ["sw-core", "gw"]
        above |= {f"ap-{switch}-north-wing-{n}": [f"sw-{switch}", "sw-core", "gw"] for n in range(10)}
    devices = [
        {
            "name": name,
            "state": "disconnected" if dead in (name, *upstream) else "online",
            "kind": {"gw": "gateway", "sw": "switch", "ap": "access_point"}[name[:2]],
            "upstream": upstream,
            "site": "Oak Court",
        }
        for name, upstream in above.items()
    ]
    return run_of([("unifi__list_devices", devices)], kind, entities, site="Oak Court")


def with_a_past(name="gw-1"):
    """A history of each kind, and a configuration's changes in each form. Every one is cited."""

    def at(minutes):
        return (BEGAN - timedelta(minutes=minutes)).isoformat()

    metric = {
        "device": name,
        "name": "Bits in",
        "last": 9e8,
        "units": "bps",
        "low": 2e8,
        "mean": 6e8,
        "high": 1e9,
    }
    peak = {
        "device": name,
        "kind": "loss",
        "value": 40,
        "unit": "%",
        "since": at(30),
        "until": at(15),
        "usual": 0,
    }
    log = [
        {"time": at(minutes), "device": name, "message": "link flapped"} for minutes in (48, 30, 29, 29, 0)
    ]
    edits = [
        {"device": name, "under": "interface eth1", "line": line, "action": action}
        for action, line in (("removed", "mtu 1500"), ("added", f"description {name}"))
    ]
    now, then = (
        {"device": name, "section": "router bgp 1", "lines": ["neighbor a remote-as 2", *lines]}
        for lines in (["neighbor a shutdown"], ["network 10.0.0.0/8"])
    )
    results = [
        ("zabbix__get_history", [metric]),
        ("prometheus__list_peaks", [peak]),
        ("syslog__read_log", log),
        ("oxidized__get_diff", edits),
        ("frr__get_configuration", [now]),
        ("sweep__frr__get_configuration", [then]),
    ]
    cites = [(f"E{number}", rows[0]) for number, (_, rows) in enumerate(results, 1)]
    return run_of(results, "recent-change", [name], cites=cites)
