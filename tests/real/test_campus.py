"""The campus lab itself: it is well until a fault is put in, and each fault causes what its ticket says."""

import tomllib
from pathlib import Path

import pytest

from netops_lab.campus import probes
from netops_lab.campus.cases import SEEDS_A_PLAN, Campuses
from netops_lab.campus.faults import FAULTS
from netops_lab.campus.nodes import PACKAGES
from netops_lab.campus.plan import draw_plan
from support.real.machine import need_packages, run

pytestmark = pytest.mark.real

# Between them they have each IGP, DHCP server and resolver.
PLANS = (0, 1)
MACHINE_FILES = {file: file.read_text() for file in (Path("/etc/resolv.conf"), Path("/etc/hosts"))}


@pytest.fixture(scope="module")
def campuses():
    need_packages(*PACKAGES.values())
    with Campuses() as campuses:
        yield campuses


def symptom_is_seen(case, kind, seed):
    plan = case.campus.plan
    scene = FAULTS[kind].draw_scene(plan, seed)
    return scene.symptom.is_seen(probes.CampusUser(case.campus.lab, scene.pc), scene.site, plan)


def test_the_plans_have_all_the_software():
    used = {
        each for p in map(draw_plan, PLANS) for each in (p.igp, f"{p.dhcp_software} dhcp", p.dns_software)
    }
    assert used == {"ospf", "isis", "kea dhcp", "dnsmasq dhcp", "dnsmasq", "unbound"}


@pytest.mark.parametrize("plan", PLANS)
def test_a_healthy_campus_shows_no_symptom(campuses, plan):
    seed = plan * SEEDS_A_PLAN
    with campuses.case(seed, "web-server-down", healthy=True) as case:
        assert (case.culprits, probes.failures(case.campus.plan, case.campus.lab)) == ((), [])
        kinds = {FAULTS[kind].draw_scene(case.campus.plan, seed).symptom: kind for kind in FAULTS}
        assert [kind for kind in kinds.values() if symptom_is_seen(case, kind, seed)] == []


def test_a_login_sees_its_own_node_and_the_machine_keeps_its_files(campuses):
    with campuses.case(SEEDS_A_PLAN, "pc-stale-hosts-entry") as case:
        inventory, (pc,) = Path(case.variables["NETOPS_INVENTORY"]), case.culprits
        device = next(each for each in tomllib.loads(inventory.read_text())["device"] if each["name"] == pc)
        known = f"-oUserKnownHostsFile={inventory.parent}/known_hosts"
        ssh = [
            "ssh",
            "-F/dev/null",
            known,
            f"-i{inventory.parent}/key",
            f"-p{device['port']}",
            "netops@127.0.0.1",
        ]
        seen = run(*ssh, "hostname; cat /etc/resolv.conf /etc/hosts; ps -eo comm")
        assert (device["platform"], seen.split()[:3]) == (
            "linux",
            [pc, "nameserver", case.campus.plan.resolver],
        )
        assert (".test" in seen, "dhclient" in seen, "nginx" in seen) == (True, True, False)
        assert {file: file.read_text() for file in MACHINE_FILES} == MACHINE_FILES


def test_an_inventory_of_routers_has_no_host(campuses):
    with campuses.case(SEEDS_A_PLAN, "web-server-down", healthy=True, routers_only=True) as case:
        devices = tomllib.loads(Path(case.variables["NETOPS_INVENTORY"]).read_text())["device"]
        assert [each["name"] for each in devices] == case.campus.plan.routers


@pytest.mark.parametrize("plan", PLANS)
def test_each_kind_hurts_a_user_until_it_is_undone(campuses, plan):
    for n, kind in enumerate(FAULTS):
        # It raises unless a probe from the PC shows the ticket's symptom.
        with campuses.case(plan * SEEDS_A_PLAN + n % SEEDS_A_PLAN, kind) as case:
            nodes = {port.node for cable in case.campus.plan.cables for port in cable}
            assert set() < set(case.culprits) <= nodes, kind
        assert not case.campus.is_reusable or case.campus.repair(), kind
