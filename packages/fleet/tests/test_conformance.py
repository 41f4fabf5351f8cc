"""Each capability that a bundled server declares takes its whole query, and answers with its record."""

from datetime import timedelta
from typing import get_type_hints

import pytest

from netops_config.presets import load_presets
from netops_types.capabilities import BY_NAME
from netops_types.facts import Listing
from support.agents import NOW, in_process, toolbox_of
from support.systems import system_behind

pytestmark = pytest.mark.anyio
BUNDLED = {id: preset for id, preset in load_presets().items() if preset.package}

VALUES = {
    **dict.fromkeys(["target", "peer", "destination", "source", "ip", "address", "nas"], "192.0.2.2"),
    **dict.fromkeys(["device", "router"], "r1"),
    "limit": 5,
    "since": (NOW - timedelta(days=1)).isoformat(),
    "until": (NOW + timedelta(seconds=1)).isoformat(),
    "site": "Site 0",
    "devices": ["ap-1"],
    "text": "ap-1",
    "containing": "e",
    "state": "not_online",
    "kind": "access_point",
    "kinds": ["lost_contact"],
    "ports": ["eth0"],
    "within": "192.0.2.0/24",
    "vlan": 10,
    "subscriber": "1",
    "username": "unit1",
    "mac": "02:00:5e:00:00:01",
    "group": "basic",
    "addresses": ["192.0.2.2"],
    "protocol": "bgp",
    "direction": "accepted",
    "size": 1500,
    "count": 2,
    "dont_fragment": True,
    "namespace": "wifi",
    "pod": "owgw-1",
    "container": "owgw",
    "previous": True,
}
# By server, or by capability.
OWN_VALUES = {
    **{id: {"devices": ["r1"]} for id in ("mikrotik", "junos", "frr")},
    "unifi": {"device": "sw-1", "devices": ["ap-gym"], "text": "ap-gym", "ports": [1]},
    "andrena": {"text": "A1"},
    "routing": {"source": "r1"},
    "zabbix": {"site": "ap"},
    "prefixes": {"containing": "192.0.2.2"},
}


def queries_of(id, capability):
    """One that is wide enough to find records, and one with every argument."""
    values = VALUES | OWN_VALUES.get(id, {}) | OWN_VALUES.get(capability.name, {})
    every = {key: values[key] for key in capability.query.__annotations__}
    wide = {"site", "text", "since", "until", *capability.query.__required_keys__}
    return {key: value for key, value in every.items() if key in wide}, every


@pytest.mark.parametrize("id", BUNDLED)
async def test_each_capability_takes_its_query_and_gives_its_records(id, home):
    rows = []
    async with system_behind(id, home) as (_, variables), in_process(id, variables) as call:
        for name, tool in BUNDLED[id].capabilities.items():
            capability = BY_NAME[name]
            for query in queries_of(id, capability):
                reply = await call(tool, **query)
                assert isinstance(reply, dict), (name, reply)
                if capability.is_listing:
                    rows += Listing[capability.record].model_validate(reply, extra="forbid").items
                else:
                    rows.append(capability.record.model_validate(reply))
    assert rows


@pytest.mark.parametrize("id", BUNDLED)
def test_each_list_is_declared_to_hold_its_record(id):
    """A stand-in has no rows for some lists. mypy holds a tool to what it declares."""
    tools = toolbox_of(id, {}).tools
    for name, tool in BUNDLED[id].capabilities.items():
        if BY_NAME[name].is_listing:
            assert get_type_hints(tools[tool].run)["return"] is Listing[BY_NAME[name].record], name


def test_every_capability_has_a_provider():
    assert {name for preset in BUNDLED.values() for name in preset.capabilities} == set(BY_NAME)
