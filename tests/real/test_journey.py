"""The playbooks on the campus, with a fault at each step of a user's way. `netops-eval campus` runs every kind."""

import pytest

from netops_agent_build import load_settings
from netops_eval.campus import run_campus
from netops_lab.campus.nodes import PACKAGES
from support.real.machine import need_packages

pytestmark = pytest.mark.real

KINDS = [
    "dhcp-wrong-gateway",
    "pc-stale-hosts-entry",
    "pc-wrong-static-arp",
    "router-drops-http",
    "nat-leaves-out-lan",
    "lan-left-out-of-igp",
    "web-server-down",
]


def results(kinds, **options):
    need_packages(*PACKAGES.values())
    settings = load_settings(overrides={"llm": {"backend": "playbook"}})
    found = list(run_campus(settings, range(len(kinds)), kinds, **options))
    assert [each.fault for each in found] == kinds
    assert [claim for each in found for claim in each.diagnosis.claims if not claim.verified] == []
    return found


def test_each_fault_is_laid_to_whoever_caused_it():
    misses = [each for each in results(KINDS) if not (each.score.right and each.score.kind_is_right)]
    assert [(each.fault, each.diagnosis.summary) for each in misses] == []


def test_a_healthy_campus_is_cleared():
    assert [each.diagnosis.status for each in results(KINDS[:2], healthy=True)] == ["no_fault_found"] * 2


def test_routers_alone_do_not_clear_a_host():
    (found,) = results(["pc-wrong-gateway"], routers_only=True)
    assert found.diagnosis.status == "inconclusive"
