"""Each capability that a bundled server declares takes its whole query, and answers with its record."""

from contextlib import aclosing
from datetime import timedelta
from typing import get_args, get_type_hints

import pytest

from netops_config.presets import load_presets
from netops_fleet.kit import Environment
from netops_fleet.kit.toolbox import Toolbox
from netops_types.capabilities import BY_NAME
from netops_types.facts import Listing
from support import toy
from support.agents import NOW, toolbox_of
from support.ssh import FakeRouter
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
    "names": ["r1"],
    "status": "active",
    "protocol": "bgp",
    "direction": "accepted",
    "size": 1500,
    "count": 2,
    "dscp": 46,
    "port": 443,
    "name": "web.example",
    "resolver": "192.0.2.53",
    "type": "A",
    "tls": True,
    "dont_fragment": True,
    "namespace": "wifi",
    "pod": "owgw-1",
    "container": "owgw",
    "previous": True,
}
# By server, by capability, or by both.
OWN_VALUES = {
    "unifi": {"device": "sw-1", "devices": ["ap-gym"], "text": "ap-gym", "ports": [1]},
    "andrena": {"text": "A1"},
    "routing": {"source": "r1"},
    "zabbix": {"site": "ap"},
    **{id: {"devices": ["r1"]} for id in ("syslog", "oxidized")},
    "traceroute": {"protocol": "tcp"},
    "prefixes": {"containing": "192.0.2.2"},
    ("mikrotik", "traceroute"): {"protocol": "udp"},
    ("cli", "traceroute"): {"protocol": "udp", "dscp": None, "size": None, "port": None},
    ("junos", "traceroute"): {"protocol": "udp", "size": None, "port": None},
}


def queries_of(preset, capability):
    """One that is wide enough to find records, and one with every argument."""
    values = VALUES | ({"devices": ["r1"]} if preset.driver else {})
    values |= OWN_VALUES.get(preset.id, {}) | OWN_VALUES.get(capability.name, {})
    values |= OWN_VALUES.get((preset.id, capability.name), {})
    every = {key: values[key] for key in capability.query.__annotations__}
    wide = {"site", "text", "since", "until", *capability.query.__required_keys__}
    return {key: value for key, value in every.items() if key in wide}, every


async def assert_conforms(preset, toolbox):
    rows = []
    for name, tool in preset.capabilities.items():
        capability = BY_NAME[name]
        if capability.is_listing:  # A stand-in has no rows for some lists, and mypy holds a tool to its type.
            assert declared_record(toolbox.tools[tool]) is capability.record, name
        for query in queries_of(preset, capability):
            result = await toolbox.call(tool, query)
            assert not result.is_error, (name, result.text)
            if capability.is_listing:
                rows += Listing[capability.record].model_validate_json(result.text, extra="forbid").items
            else:
                rows.append(capability.record.model_validate_json(result.text))
    assert rows


def declared_record(tool):
    """From Listing[Record], or a getter's Iterable[Record] or Iterable[Record | NotRunning]."""
    returned = get_type_hints(tool.run)["return"]
    (held,) = get_args(returned) or returned.__pydantic_generic_metadata__["args"]
    return (get_args(held) or [held])[0]


@pytest.mark.parametrize("id", BUNDLED)
async def test_each_capability_takes_its_query_and_gives_its_records(id, home):
    async with system_behind(id, home) as (_, variables), aclosing(toolbox_of(id, variables)) as toolbox:
        await assert_conforms(BUNDLED[id], toolbox)


async def test_a_new_platform_needs_only_its_getters_and_its_preset(home):
    async with (
        FakeRouter(dict(toy.REPLIES)).running(home, "toyos") as variables,
        aclosing(Toolbox(toy.Toy.tools(), toy.Toy, Environment("toy", variables))) as toolbox,
    ):
        await assert_conforms(toy.PRESET, toolbox)


def test_every_capability_has_a_provider():
    assert {name for preset in BUNDLED.values() for name in preset.capabilities} == set(BY_NAME)
