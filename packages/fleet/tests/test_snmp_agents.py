"""The `snmp` server with agents that are silent, broken or large, and the messages between them."""

import json
import socket
import subprocess
import sys

import pytest

from netops_fleet.snmp import session
from netops_formats import snmp_wire as wire
from netops_lab.snmp.agent import SET
from support import snmp
from support.agents import fields, in_process
from support.snmp import MIB_2, snmp_devices

pytestmark = pytest.mark.anyio
PORTS = ["Gi0/1", "Gi0/2", "Gi0/3", "Gi0/4"]


def test_the_labs_agent_records_a_set_and_refuses_it(home):
    with (
        snmp_devices(home, community="public", r1=snmp.system()) as (agent, _),
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.settimeout(30)
        uptime = (wire.pack_oid(f"{MIB_2}.1.3.0"), wire.NULL, b"")
        udp.sendto(
            wire.encode(wire.SnmpMessage(wire.V2C, b"public", SET, 7, 0, 0, [uptime])),
            ("127.0.0.1", agent.port),
        )
        assert wire.decode(udp.recv(1500)).error
    assert agent.writes == [f"{MIB_2}.1.3.0"]


async def test_a_wrong_community_and_a_timeout_are_said_together(home):
    with snmp_devices(home, r1=snmp.switch()) as (_, variables):
        async with in_process("snmp", variables | {"r1_RO": "mistyped", "SNMP_TIMEOUT_S": "1"}) as call:
            said = await call("list_ports")
    assert "It is down or filtered, or the community or the version (2c) is wrong" in said
    assert "mistyped" not in said


async def test_an_unset_community_is_named(home):
    with snmp_devices(home, r1=snmp.switch(), r2=snmp.switch()) as (_, variables):
        async with in_process("snmp", variables | {"r2_RO": ""}) as call:
            answer = await call("list_devices")
    assert fields(answer, "name") == ["r1"]
    assert answer["gaps"] == ["r2: r2_RO, which should hold its community, is not set."]


@pytest.mark.parametrize("label", ["ro=Tr0ub4dor, please", "login_Tr0ub4dor_ro", "Tr0ub4dor"])
async def test_a_community_in_a_description_is_masked(home, label):
    with snmp_devices(home, community="Tr0ub4dor", r1=snmp.switch(label=label)) as (_, variables):
        async with in_process("snmp", variables) as call:
            answer = await call("list_ports")
    assert answer["total"] == 4
    assert "Tr0ub4dor" not in json.dumps(answer)


def loops(request, reply):
    names = wire.pack_oid(f"{MIB_2}.31.1.1.1.18")
    return reply._replace(
        bindings=[(names + b"\x65" if oid.startswith(names) else oid, *rest) for oid, *rest in reply.bindings]
    )


def too_big(request, reply):
    return reply._replace(error=wire.TOO_BIG, bindings=[]) if len(reply.bindings) > 5 else reply


def cuts_short(request, reply):
    return reply._replace(bindings=reply.bindings[:5]) if request.kind == wire.GET_BULK else reply


def fails_one_column(request, reply):
    places = [
        place
        for place, (oid, _, _) in enumerate(request.bindings, 1)
        if oid == wire.pack_oid(f"{MIB_2}.2.2.1.4")
    ]
    return reply._replace(error=5, error_index=places[0]) if places else reply


@pytest.mark.parametrize(
    ("fault", "gap"),
    [
        (loops, "loops in table 1.3.6.1.2.1.31.1.1.1.18"),
        (too_big, None),
        (cuts_short, None),
        (fails_one_column, "error 5 for 1.3.6.1.2.1.2.2.1.4"),
    ],
)
async def test_a_broken_agent_still_gives_its_ports(home, fault, gap):
    with snmp_devices(home, r1=snmp.switch()) as (agent, variables):
        agent.intercept = fault
        async with in_process("snmp", variables) as call:
            answer = await call("list_ports")
    assert fields(answer, "port", "errors") == [(name, 7) for name in PORTS]
    assert gap in answer["gaps"][0] if gap else "gaps" not in answer


async def test_a_table_with_no_end_is_cut_and_that_is_said(home, monkeypatch):
    monkeypatch.setattr(session, "MAX_ROWS", 30)
    with snmp_devices(home, r1=snmp.switch(macs=200)) as (_, variables):
        async with in_process("snmp", variables) as call:
            answer = await call("list_hosts")
    assert answer["total"] == 31
    assert "only the first 30 rows" in answer["gaps"][0]


@pytest.mark.slow
async def test_a_lost_reply_is_asked_for_again_and_what_came_before_a_silence_is_kept(home):
    with snmp_devices(home, r1=snmp.switch()) as (agent, variables):
        agent.intercept = lambda _, reply: reply if 1 < len(agent.asked) < 7 else None
        async with in_process("snmp", variables | {"SNMP_TIMEOUT_S": "5"}) as call:
            answer = await call("list_ports")
    assert fields(answer, "port") == PORTS
    assert "it was read only as far as" in answer["gaps"][0]
    assert "no_answer" not in answer


@pytest.mark.slow
async def test_a_path_that_drops_large_replies(home):
    with snmp_devices(home, r1=snmp.switch()) as (agent, variables):
        agent.intercept = lambda _, reply: reply if len(wire.encode(reply)) < 500 else None
        async with in_process("snmp", variables | {"SNMP_TIMEOUT_S": "8"}) as call:
            answer = await call("list_ports")
    assert (fields(answer, "port"), answer.get("gaps")) == (PORTS, None)


@pytest.mark.slow
def test_pysnmp_is_imported_only_for_v3():
    script = "import sys, netops_fleet.snmp.driver; sys.exit('pysnmp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
