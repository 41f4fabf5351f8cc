"""Routers that hang do not keep the others from being asked, and one that was not asked is not called silent."""

import logging
import socket
from contextlib import ExitStack

import pytest

from netops_lab.apis.routeros import RouterOsApi
from support.agents import InProcess, diagnose, in_process, served, toolbox_of
from support.ssh import FakeRouter
from support.systems import routeros_variables

pytestmark = pytest.mark.anyio

ENDS = {"ams_rtr_1": "10.0.0.1/30", "fra_rtr_1": "10.0.0.2/30"}


def healthy(name, address):
    menus = {
        "system/resource": [{}],
        "interface": [{"name": "e1", "running": "true", "disabled": "false"}],
        "ip/address": [{"interface": "e1", "address": address}],
        "ip/route": [{"dst-address": "10.0.0.0/30", "gateway": "e1", "active": "true", "connect": "true"}],
    }
    return RouterOsApi(name, menus, lambda body: [{"sent": body["count"], "received": body["count"]}])


@pytest.fixture
def behind(home):
    """Gives the variables for two healthy routers, behind so many that take a connection and say nothing."""
    with ExitStack() as stack:
        port = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=4096)).getsockname()[1]
        variables = routeros_variables(home, *(stack.enter_context(healthy(*end)) for end in ENDS.items()))
        inventory = home / "inventory.toml"

        def behind(count, **more):
            entry = (
                f'platform = "mikrotik"\nhost = "127.0.0.1"\nport = {port}\ntls = false\n'
                'username = "netops"\npassword_env = "HUNG_PASSWORD"\n'
            )
            hung = "".join(f'[[device]]\nname = "r{n}"\n{entry}' for n in range(1, count + 1))
            inventory.write_text(hung + inventory.read_text())
            return variables | {"HUNG_PASSWORD": "Zq7hungKey", "MIKROTIK_TIMEOUT_S": "2"} | more

        yield behind


async def answer_to(ticket, variables):
    toolbox = toolbox_of("mikrotik", variables)
    try:
        return await diagnose(ticket, tools=InProcess(toolbox, "mikrotik"))
    finally:
        await toolbox.aclose()


@pytest.mark.slow
async def test_those_behind_32_that_hang_are_asked(behind):
    async with in_process("mikrotik", behind(32)) as call:
        found = await call("list_devices")
    assert [device["name"] for device in found["items"]] == list(ENDS)
    assert (found["no_answer"], "not_asked" in found) == ([f"r{n}" for n in range(1, 33)], False)


@pytest.mark.slow
async def test_the_last_of_many_silent_routers_is_still_known(behind):
    found = await answer_to("ams_rtr_1 cannot reach r32", behind(32))
    assert found.summary.startswith("r32 could not be read")
    assert [claim.verified for claim in found.claims] == [True]


@pytest.mark.slow
async def test_every_silent_router_is_named_though_they_fail_alike(behind):
    found = await answer_to("ams_rtr_1 cannot reach fra_rtr_1", behind(3))
    reasons = [gap.reason for gap in found.not_checked if "timed out" in gap.reason]
    assert reasons == [f"r{n}: timed out after 2 s." for n in (1, 2, 3)]


@pytest.mark.slow
async def test_the_named_routers_are_asked_though_time_runs_out(behind):
    found = await answer_to("ams_rtr_1 cannot reach fra_rtr_1", behind(1000, NETOPS_CALL_TIMEOUT_S="6"))
    assert found.summary.startswith("Traffic gets through")
    assert any("were not asked" in gap.reason for gap in found.not_checked)


@pytest.mark.slow
async def test_a_router_that_was_not_asked_is_not_called_silent(behind):
    variables = behind(1000, NETOPS_CALL_TIMEOUT_S="6")
    found = await answer_to("ams_rtr_1 cannot reach fra", variables)
    assert (found.status, found.summary) == ("inconclusive", "There was no time to ask fra_rtr_1.")


@pytest.mark.slow
async def test_a_server_answers_before_the_agent_stops_waiting(behind):
    variables = behind(1, MIKROTIK_TIMEOUT_S="600")
    async with served("mikrotik", variables, timeout_s=5) as call:
        found = await call("list_devices")
    assert (found["total"], found["gaps"]) == (2, ["r1: timed out after 4 s."])


@pytest.mark.slow
async def test_junos_routers_that_hang_take_no_thread_from_the_others(home):
    logging.getLogger("paramiko").setLevel(logging.CRITICAL)  # its threads complain after the test has ended
    router = FakeRouter({"get-arp-table-information": "<arp-table-entry/>"})
    with socket.create_server(("127.0.0.1", 0), backlog=64) as mute:
        entry = f'platform = "junos"\nhost = "127.0.0.1"\nport = {mute.getsockname()[1]}\nusername = "x"\n'
        hung = [f"hung{n}" for n in range(32)]
        more = "".join(f'[[device]]\nname = "{name}"\nkey_file = "key"\n{entry}' for name in hung)
        async with (
            router.running(home, "junos", more) as variables,
            in_process("junos", variables | {"JUNOS_TIMEOUT_S": "3"}) as call,
        ):
            found = await call("list_hosts", devices=[*hung, "r1"])
    assert (found["total"], found["no_answer"]) == (1, hung)
