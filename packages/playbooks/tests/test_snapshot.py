"""The live network against a snapshot, with the real routing server. Real FRR's turn is in tests/real."""

import json
from contextlib import ExitStack

import pytest

from netops_eval.bundled import BundledTools
from netops_lab.apis.routeros import RouterOsApi
from netops_types.tools import ToolResult
from support.agents import diagnose
from support.ssh import FakeRouter, parts
from support.systems import FRR, routeros_variables

pytestmark = pytest.mark.anyio

# A triangle. By the snapshot, r1 and r3 use the cable between them.
ADDRESSES = {
    "r1": {"lo": "10.255.0.1/32", "e2": "10.0.12.1/30", "e3": "10.0.13.1/30"},
    "r2": {"lo": "10.255.0.2/32", "e1": "10.0.12.2/30", "e3": "10.0.23.1/30"},
    "r3": {"lo": "10.255.0.3/32", "e1": "10.0.13.2/30", "e2": "10.0.23.2/30"},
}
ROUTES = {("r1", 3): "10.0.13.2", ("r2", 1): "10.0.12.1", ("r2", 3): "10.0.23.2", ("r3", 1): "10.0.13.1"}
DETOUR = {("r1", 3): "10.0.12.2"}


class Tools(BundledTools):
    """`reply` may rewrite what the routing server says."""

    reply = None

    async def call(self, tool, arguments):
        result = await super().call(tool, arguments)
        return self.reply(json.loads(result.text)) if self.reply and tool.server == "routing" else result


async def answer(ticket, presets, variables, reply=None):
    async with Tools(presets, variables) as tools:
        tools.reply = reply
        diagnosis = await diagnose(ticket, tools=tools)
    assert all(claim.verified for claim in diagnosis.claims), diagnosis.claims
    assert not any(doubt.startswith("Unverified") for doubt in diagnosis.doubts)
    return diagnosis


def routes_of(router, changes):
    return {f"10.255.0.{to}/32": via for (at, to), via in (ROUTES | changes).items() if at == router and via}


@pytest.fixture
def snapshot(home):
    (home / "snapshot").mkdir()
    return home / "snapshot"


@pytest.fixture
def ask(home, snapshot):
    async def ask(live=None, saved=None, *, answers=True, more="", reply=None, ticket="r1 cannot reach r3"):
        def ping(body):
            return [{"sent": body["count"], "received": body["count"] if answers else "0"}]

        with ExitStack() as stack:
            routers = []
            for name, ports in ADDRESSES.items():
                (snapshot / f"{name}.conf").write_text(
                    f"hostname {name}\n"
                    + "".join(f"interface {port}\n ip address {address}\n" for port, address in ports.items())
                    + more * (name == "r1")
                    + "".join(f"ip route {to} {via}\n" for to, via in routes_of(name, saved or {}).items())
                )
                menus = {
                    "system/resource": [{}],
                    "interface": [{"name": port, "running": "true", "disabled": "false"} for port in ports],
                    "ip/address": [{"interface": port, "address": each} for port, each in ports.items()],
                    "ip/route": [
                        {"dst-address": to, "active": "true", "static": "true"}
                        | ({"blackhole": ""} if via == "Null0" else {"gateway": via})
                        for to, via in routes_of(name, live or {}).items()
                    ],
                }
                routers.append(stack.enter_context(RouterOsApi(name, menus, ping)))
            variables = routeros_variables(home, *routers) | {"ROUTING_SNAPSHOT": str(snapshot)}
            return await answer(ticket, ["mikrotik", "routing"], variables, reply)

    return ask


def said(diagnosis):
    return "\n".join(claim.text for claim in diagnosis.claims)


@pytest.mark.slow
async def test_a_path_that_is_as_saved(ask):
    diagnosis = await ask()
    assert diagnosis.status == "no_fault_found"
    assert "The snapshot also gives the path r1 > r3." in said(diagnosis)


@pytest.mark.parametrize(("live", "router"), [(DETOUR, "r1"), ({("r3", 1): "10.0.23.1"}, "r3")])
@pytest.mark.slow
async def test_traffic_that_arrives_by_another_path_there_or_back(ask, live, router):
    diagnosis = await ask(live)
    assert (diagnosis.status, diagnosis.root_cause) == ("inconclusive", None)
    assert f"first departs from the computed path at {router}, which sends it to r2;" in diagnosis.summary
    assert f"{router}.conf:8" in said(diagnosis)


async def test_the_live_cause_stands_and_the_departure_before_it_is_told(ask):
    ticket = "r1 cannot reach r3. What changed?"
    diagnosis = await ask(DETOUR | {("r2", 3): "Null0"}, answers=False, ticket=ticket)
    cause = diagnosis.root_cause
    assert (cause.kind, cause.entities, diagnosis.confidence) == ("blackhole-route", ["r2"], "high")
    assert "first departs from the computed path at r1" in cause.description


@pytest.mark.slow
async def test_the_saved_configurations_give_no_route_either(ask):
    diagnosis = await ask({("r1", 3): None}, {("r1", 3): None}, answers=False)
    assert "saved configurations themselves" in diagnosis.root_cause.description
    assert "stops at r1, which has no route" in said(diagnosis)
    assert diagnosis.confidence == "medium"


@pytest.mark.slow
async def test_a_stale_snapshot_with_no_route_blames_nobody(ask):
    diagnosis = await ask(saved={("r1", 3): None})
    assert (diagnosis.root_cause, diagnosis.confidence) == (None, "low")
    assert diagnosis.summary.startswith("Traffic gets through along r1 > r3")
    assert any("out of date" in note for note in diagnosis.notes)


@pytest.mark.slow
async def test_a_statement_that_is_not_modelled_makes_a_departure_uncertain(ask):
    diagnosis = await ask(DETOUR, more=" ip wccp 61 redirect in\n")
    assert diagnosis.status == "no_fault_found"
    assert "not certain" in diagnosis.summary
    assert any("ip wccp 61 redirect in" in note for note in diagnosis.notes)


@pytest.mark.parametrize(
    ("caveat", "note"),
    [
        ({"ties": ["r1: by router id."]}, "tie"),
        ({"converged": False}, "not converge"),
        ({"outcome": "unknown", "summary": "It cannot read Junos."}, "cannot read Junos"),
    ],
)
@pytest.mark.slow
async def test_a_tie_or_routing_that_never_settles_changes_no_status(ask, caveat, note):
    diagnosis = await ask(DETOUR, reply=lambda trace: ToolResult(json.dumps(trace | caveat)))
    assert diagnosis.status == "no_fault_found"
    assert note in " ".join(diagnosis.notes)


@pytest.mark.parametrize("failure", [ToolResult("No snapshot.", is_error=True), ToolResult("{}")])
@pytest.mark.slow
async def test_a_failing_routing_server_spoils_nothing(ask, failure):
    diagnosis = await ask({("r1", 3): "Null0"}, answers=False, reply=lambda _: failure)
    assert (diagnosis.root_cause.kind, diagnosis.confidence) == ("blackhole-route", "high")
    assert "routing" in [gap.server for gap in diagnosis.not_checked]


RUNNING = """frr version 8.4.4
hostname r1
!
ip route 192.0.2.0/24 10.0.12.2
!
interface e2
 ip ospf cost 10
exit
!
router bgp 65001
 neighbor 10.0.12.2 remote-as 65002
 neighbor 10.0.12.2 password hunter2hunter2
 !
 address-family ipv4 unicast
  network 192.0.2.0/24
 exit-address-family
exit
!
end
"""


@pytest.fixture
def drift(home, snapshot):
    async def drift(saved, ticket="Has the BGP config of r1 drifted?", **options):
        (snapshot / "r1.conf").write_text(saved)
        ports = [
            {
                "ifname": "e2",
                "addr_info": [{"family": "inet", "scope": "global", "local": "10.0.12.1", "prefixlen": 30}],
            }
        ]
        running = parts({"frr": f"Current configuration:\n{RUNNING}"})
        router = FakeRouter(
            FRR | {"part speeds": parts({"addresses": json.dumps(ports)}), "running-config": running}
        )
        async with router.running(home, "frr") as variables:
            variables["ROUTING_SNAPSHOT"] = str(snapshot)
            return await answer(ticket, ["frr", "routing"], variables, **options)

    return drift


async def test_lines_that_were_added_or_removed_since_the_snapshot(drift):
    diagnosis = await drift(RUNNING.replace("network 192.0.2.0/24", "network 198.51.100.0/24"))
    cause = diagnosis.root_cause
    assert (cause.kind, cause.entities, diagnosis.confidence) == ("config-drift", ["r1"], "medium")
    assert said(diagnosis).splitlines() == [
        "r1 runs `router bgp 65001 > address-family ipv4 unicast > network 192.0.2.0/24`, which is not in the snapshot.",
        "The snapshot has `router bgp 65001 > address-family ipv4 unicast > network 198.51.100.0/24`, which r1 does not run.",
    ]


@pytest.mark.slow
async def test_a_kernels_address_a_description_and_a_secret_are_no_drift(drift):
    saved = RUNNING.replace("interface e2\n", "interface e2\n description up\n ip address 10.0.12.1/30\n")
    diagnosis = await drift(saved.replace("hunter2", "swordfish"), "Has any config drifted?")
    assert diagnosis.status == "no_fault_found"
    assert "swordfish" not in diagnosis.model_dump_json()


@pytest.mark.slow
async def test_a_file_that_frr_did_not_write_may_differ_only_in_wording(drift):
    diagnosis = await drift(
        RUNNING.replace("frr version 8.4.4\n", "").replace(".0/24 10", ".0 255.255.255.0 10")
    )
    assert (diagnosis.root_cause.kind, diagnosis.confidence) == ("config-drift", "low")


@pytest.mark.slow
async def test_a_router_that_the_snapshot_lacks_gets_no_all_clear(drift):
    assert (await drift("hostname r2\n")).status == "inconclusive"
