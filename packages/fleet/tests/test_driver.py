"""What the kit makes of a platform's getters."""

import json
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from pkgutil import resolve_name

import pytest

from netops_config import inventory, presets, servers
from netops_fleet.kit import Environment
from netops_fleet.kit.getters import getter
from netops_fleet.kit.queries import OfDevices
from netops_fleet.kit.toolbox import Toolbox
from netops_types.facts import Health
from netops_types.tools import PREVIEW_TOOL
from support import toy
from support.agents import DRIVERS, fields, in_process, served
from support.ssh import FakeRouter, parts
from support.systems import system_behind

pytestmark = pytest.mark.anyio

DARK = '[[device]]\nname = "r2"\nplatform = "{}"\nhost = "127.0.0.1"\nport = 1\nusername = "u"\nkey_file = "key"\n'


@asynccontextmanager
async def toys(home, driver=toy.Toy, more=""):
    router = FakeRouter(dict(toy.REPLIES))
    async with router.running(home, "toyos", more) as env:
        environment = Environment("toy", env | {"TOY_READONLY": "false"})
        async with aclosing(Toolbox(driver.tools(writes=True), driver, environment)) as toolbox:

            async def call(name, /, **arguments):
                result = await toolbox.call(name, arguments)
                return result.text if result.is_error else json.loads(result.text)

            yield router, call


async def test_the_kit_filters_sorts_counts_and_names_what_is_missing(home):
    async with toys(home, more=DARK.format("toyos-xl")) as (router, call):
        ports = await call("list_ports", limit=2)
        assert fields(ports, "port") == ["eth1", "eth0"]
        assert (ports["counts"], ports["omitted"], ports["no_answer"]) == ({"down": 1, "up": 2}, 1, ["r2"])
        assert fields(await call("list_ports", devices=["r1"], ports=["eth2"]), "port") == ["eth2"]
        router.replies["peers"] = ""
        peers = await call("list_peers", devices=["r1"])
        assert (peers["total"], peers["note"]) == (0, "Not running, or not configured: BGP on r1.")
        router.heard.clear()
        assert fields(await call("list_devices", text="r2 is down"), "name") == ["r2"]
        assert router.heard == []


async def test_a_device_of_another_platform_is_not_reached_and_the_answer_says_why(home):
    async with toys(home, more=DARK.format("toys")) as (_, call):
        assert 'It has platform = "toys".' in await call("list_ports", devices=["r2"])


@pytest.mark.readonly_contract
async def test_an_action_runs_only_when_it_is_applied(home):
    assert "bounce_port" not in [tool.name for tool in toy.Toy.tools()]
    target = {"device": "r1", "port": "eth1"}
    async with toys(home) as (router, call):
        assert "eth1 of r1 (down" in (await call(PREVIEW_TOOL, tool="bounce_port", arguments=target))["would"]
        assert "no port eth9" in await call("bounce_port", device="r1", port="eth9")
        assert not any("bounce" in said for said in router.heard)
        await call("bounce_port", **target)
        assert router.heard[-1].endswith("bounce eth1")


async def test_a_platform_inherits_tools_and_adds_its_own(home):
    class Bigger(toy.Toy):
        @getter(order=lambda fan: fan.status == "ok", count=lambda fan: fan.status)
        async def list_fans(self, device, _: OfDevices):
            """The fans."""
            return [Health(part=name, status=status) for name, status in (("a", "ok"), ("b", "error"))]

    async with toys(home, Bigger) as (_, call):
        fans = await call("list_fans")
        assert (fields(fans, "part"), fans["counts"]) == (["b", "a"], {"error": 1, "ok": 1})
        assert (await call("list_ports"))["total"] == 3


def test_a_misspelt_getter_is_refused():
    async def list_prots(self, device, _: OfDevices): ...

    with pytest.raises(TypeError, match="list_prots is no standard tool"):
        getter()(list_prots)


async def test_its_preset_is_all_that_the_agent_needs_to_start_a_new_platform(home, monkeypatch):
    monkeypatch.setattr(presets, "load_presets", lambda: {"toy": toy.PRESET})
    monkeypatch.setattr(servers, "load_presets", presets.load_presets)
    monkeypatch.setattr(inventory, "known_platforms", presets.known_platforms.__wrapped__)
    path = {"PYTHONPATH": str(Path(toy.__file__).parent.parent)}
    async with FakeRouter(toy.REPLIES).running(home, "toyos") as env, served("toy", env, env=path) as call:
        assert {tool.capability for tool in call.tools.values()} == set(toy.PRESET.capabilities)
        assert fields(await call("list_devices"), "name", "kind", "firmware") == [("r1", "switch", "1.0")]


@pytest.mark.parametrize("id", DRIVERS)
def test_a_driver_and_its_preset_agree(id):
    driver = resolve_name(DRIVERS[id])
    assert (driver.id, list(driver.platforms)) == (id, presets.load_presets()[id].platforms)


@pytest.mark.parametrize(
    "reply",
    [
        {},
        {
            "lldp": (
                1,
                "[WARN/control] unable to connect to socket /run/lldpd.socket: No such file or directory",
            )
        },
    ],
)
async def test_a_host_without_lldpd_has_no_neighbours_and_no_gap(reply, home):
    async with system_behind("frr", home) as (router, env), in_process("frr", env) as call:
        router.replies["eval"] = parts(reply)
        answer = await call("list_neighbors")
        assert (answer["total"], answer.get("gaps")) == (0, None)
        assert "LLDP on r1" in answer["note"]
        router.replies["eval"] = parts({"lldp": (126, "sh: 1: lldpctl: Permission denied")})
        assert "lacks the permission to run lldpctl" in await call("list_neighbors")
