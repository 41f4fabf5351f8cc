"""Incidents that operators have published, rebuilt as their systems' replies. All are model-labelled."""

import json
from pathlib import Path

import pytest

from support.incidents import diagnose_incident, what_is_wrong_with

pytestmark = [pytest.mark.anyio, pytest.mark.slow]
FILES = {file.stem: file for file in sorted((Path(__file__).parent / "incidents").glob("*.json"))}
DEVICES, EVENTS, HEALTH = (f"GET /api/s/default/stat/{name}" for name in ("device", "event", "health"))


def incident(name):
    return json.loads(FILES[name].read_text())


def idle_processor(case):
    case["routes"]["GET /rest/system/resource"]["cpu-load"] = "6"


def clamped_or_wide(case):
    case["ping"].pop("mtu", None)
    for profile in case["routes"].get("GET /rest/ppp/profile", ()):
        profile["change-tcp-mss"] = "yes"


def within_budget(case):
    case["routes"] = incident("poe-budget-while-up")["routes"] | {EVENTS: []}
    case["routes"][DEVICES][1]["total_max_power"] = 120


def informing(case):
    gateway, *others = case["routes"][DEVICES]
    for device in others:
        device |= {"state": 1, "last_seen": "{-8:s}", "inform_url": gateway["inform_url"]}
        device["uplink"] |= gateway["uplink"]
    case["routes"] |= {EVENTS: case["routes"][EVENTS][3:], HEALTH: case["routes"][HEALTH][2:]}
    case["routes"]["GET /api/s/default/stat/sysinfo"][0]["ip_addrs"] = ["10.30.0.5"]


def logged_in(case):
    tables, log = case["radius"]["tables"], case["radius"]["log"]
    case["routes"]["GET /rest/log"][1:] = []
    for session in tables["radacct"]:
        session |= {"acctupdatetime": "{-60:%F %T}", "acctstoptime": None, "acctterminatecause": ""}
    tables["radpostauth"] = [{"username": "oak1041", "reply": "Access-Accept", "authdate": "{-60:%F %T}"}]
    log[:] = [line for line in log if "Multiple logins" not in line]
    log.append("{-60:%a %b %e %T %Y} : Auth: (9) Login OK: [oak1041] (from client oak-bng port 1)")


REPAIRS = {
    "cpu": idle_processor,
    "mss": clamped_or_wide,
    "poe": within_budget,
    "inform": informing,
    "stale": logged_in,
    "message": logged_in,
}


def repaired(name):
    case = incident(name)
    REPAIRS[name.partition("-")[0]](case)
    return case


@pytest.mark.parametrize("name", FILES)
async def test_the_cause_is_found(name, tmp_path):
    case = incident(name)
    diagnosis = await diagnose_incident(case, tmp_path)
    assert what_is_wrong_with(diagnosis, case["expect"]) is None, diagnosis.summary


@pytest.mark.parametrize("name", FILES)
async def test_with_the_fault_taken_out_nothing_is_blamed(name, tmp_path):
    diagnosis = await diagnose_incident(repaired(name), tmp_path)
    assert diagnosis.root_cause is None, diagnosis.summary
