"""A second system of a kind is read, and never makes an answer worse. A bad row earns no all-clear."""

from datetime import UTC, datetime

import pytest

from netops_eval.properties.sources import Beside, Spoilt, emptied, tools_of
from netops_lab.isp.incidents import seeded_incident
from support.agents import diagnose
from support.isp import outcome, staged

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("fault", "second"),
    [
        ("paid-but-suspended", "andrena"),
        ("duplicate-alerts", "zabbix"),
        ("full-backhaul", "zabbix"),
        *(
            pytest.param(*pair, marks=pytest.mark.slow)
            for pair in [
                ("mtu-by-hand", "nautobot"),
                ("still-barred", "aaa"),
                ("full-volume", "kubectl"),
            ]
        ),
    ],
)
@pytest.mark.slow
async def test_an_empty_or_duplicate_system_changes_nothing(fault, second):
    incident = staged(fault)
    async with tools_of(incident.isp) as tools:
        alone = await diagnose(incident.ticket, tools=tools)
        assert alone.root_cause.kind == incident.cause.kind
        for isp in (emptied(incident.isp), incident.isp):
            async with tools_of(isp, [second]) as more:
                both = await diagnose(incident.ticket, tools=Beside(tools, more))
            assert outcome(both) == outcome(alone), both.doubts
            assert [item for item in both.evidence if item.tool.startswith("a-")]


async def test_a_second_controller_leaves_the_cause_as_it_was():
    incident = staged("dead-switch")
    async with tools_of(incident.isp) as tools, tools_of(emptied(incident.isp), ["unifi"]) as empty:
        sources = tools, Beside(tools, empty), Beside(tools, tools)
        alone, with_empty, twice = [outcome(await diagnose(incident.ticket, tools=each)) for each in sources]
    assert (with_empty, twice) == (alone, alone)


async def test_an_account_number_is_never_looked_up_in_another_billing_system():
    incident = staged("paid-but-suspended")
    async with tools_of(incident.isp) as tools, tools_of(emptied(incident.isp), ["andrena"]) as more:
        both = await diagnose(incident.ticket, tools=Beside(tools, more))
    assert {item.tool for item in both.evidence if item.tool.startswith("a-")} == {
        "a-andrena__find_subscribers"
    }


def with_a_bad_row(rows):
    return [*rows, {"name": "odd", "state": "melting"}]


async def test_a_bad_row_leaves_the_fault_in_the_others_to_be_found():
    incident = staged("dead-switch")
    async with tools_of(incident.isp) as tools:
        found = await diagnose(incident.ticket, tools=Spoilt(tools, "unifi__list_devices", with_a_bad_row))
    assert found.root_cause.kind == incident.cause.kind
    assert [gap for gap in found.not_checked if "not valid" in gap.reason and "(its state)" in gap.reason]


@pytest.mark.slow
async def test_a_list_with_a_bad_row_earns_no_all_clear():
    incident = seeded_incident(300040, datetime.now(UTC))
    async with tools_of(incident.isp) as tools:
        clear = await diagnose(incident.ticket, tools=tools)
        name = next(
            item.tool
            for item in clear.evidence
            if item.tool.endswith("__list_devices") and "mikrotik" not in item.tool
        )
        spoilt = await diagnose(incident.ticket, tools=Spoilt(tools, name, with_a_bad_row))
    assert (clear.status, spoilt.status) == ("no_fault_found", "inconclusive")


async def test_a_port_on_record_is_found_under_its_long_name():
    def renamed(spelling):
        return lambda rows: [
            row | {"port": row["port"].replace("sfp-sfpplus", spelling[0]).replace("ether", spelling[1])}
            for row in rows
        ]

    incident = staged("mtu-by-hand")
    async with tools_of(incident.isp) as tools:
        on_record = Spoilt(
            tools, "nautobot__list_interfaces", renamed(["TenGigabitEthernet1/0/", "GigabitEthernet1/0/"])
        )
        found = await diagnose(
            incident.ticket, tools=Spoilt(on_record, "mikrotik__list_ports", renamed(["Te1/0/", "Gi1/0/"]))
        )
    assert found.root_cause.kind == incident.cause.kind
    assert "1/0/" in found.summary
