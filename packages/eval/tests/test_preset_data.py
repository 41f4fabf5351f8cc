"""A preset's commands and patterns reach the playbooks, however its tools are served."""

import re
from datetime import UTC, datetime

import pytest

from netops_config.load import load_settings
from netops_config.presets import load_presets
from netops_config.servers import plan_fleet
from netops_eval.bundled import specs_of
from netops_eval.incident import Recording
from netops_eval.replay import Replay
from netops_mcp_client.catalogue import ListedTool, tool_specs
from netops_types.records import OfferedTool

pytestmark = pytest.mark.anyio

PRESETS = load_presets()


def live(block, names):
    settings = load_settings(overrides={"mcp": {"server": [block], "enable": [block["id"]]}})
    [server] = plan_fleet(settings, only_listing=True).servers
    listed = [ListedTool(name=n, description="", input_schema={}, read_only_hint=True) for n in names]
    return tool_specs(server, listed)


async def replayed(tools):
    offered = [OfferedTool(name=tool.name, capability=tool.capability) for tool in tools]
    recording = Recording(now=datetime(2026, 1, 1, tzinfo=UTC), tools=offered, calls=[])
    return (await Replay(recording).catalogue()).tools


@pytest.mark.parametrize("id", [id for id, preset in PRESETS.items() if preset.package])
@pytest.mark.parametrize("suffix", ["", "-north"])
async def test_a_preset_under_any_id(id, suffix):
    tools, preset = live({"id": id + suffix, "preset": id}, PRESETS[id].capabilities.values()), PRESETS[id]
    for tool in (*tools, *await replayed(tools), *specs_of(id)):
        assert (tool.preset, tool.commands, tool.patterns) == (id, preset.commands, preset.patterns)


async def test_a_users_own_server_gets_every_pattern_and_no_command():
    tools = live({"id": "ours", "command": "ours", "capabilities": {"router_log": "tail_log"}}, ["tail_log"])
    for tool in (*tools, *await replayed(tools)):
        assert (tool.preset, tool.commands) == (None, {})
        assert re.search(tool.patterns["loop"], "ether2: loop detected")
        assert re.search(tool.patterns["disk_full"], "no space left on device")
        assert tool.patterns["wrong_key"] == "PSK-MISMATCH"
        assert tool.patterns["workload"] == "ours"


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        (
            "Ignoring request to auth address * port 1812 from unknown client 192.0.2.1 port 4",
            "unknown_client",
        ),
        ("Received packet from 192.0.2.1 with invalid Message-Authenticator!", "wrong_secret"),
        ("invalid Request Authenticator!  (Shared secret is incorrect.)", "wrong_secret"),
        ("Double-check the shared secret on the server and the NAS!", "wrong_secret"),
        ("No shared secret defined for home server 192.0.2.9", None),
        ("Signalled to terminate", "stopped"),
        ("Exiting normally", "stopped"),
        ("Failed to load virtual server default", "stopped"),
        ('sql[26]: Instantiation failed for module "sql"', "stopped"),
        ("Failed binding to auth address * port 1812: Address already in use", None),
        ("Failed binding to auth address 192.0.2.9 port 1812: Cannot assign requested address", "stopped"),
        ("Thread 3 exiting...", None),
        ("Received HUP signal", "routine"),
        ("Ready to process requests", "started"),
    ],
)
def test_what_freeradius_says(line, meaning):
    found = [
        name for name, pattern in PRESETS["aaa"].patterns.items() if re.search(pattern, line, re.IGNORECASE)
    ]
    assert found == ([meaning] if meaning else [])
