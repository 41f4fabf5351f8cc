"""A preset under other ids: `preset =` in a [[mcp.server]] block."""

import json
from dataclasses import replace

import pytest

from netops_agent_build.confinement import never_writing
from netops_config.load import load_settings
from netops_config.presets import load_presets
from netops_config.servers import plan_fleet, write_declarations
from netops_lab.isp.running import RunningIsp
from netops_lab.unifi.server import UnifiController
from netops_types import UsageError
from support import cli
from support.agents import everything_on_disk
from support.isp import staged
from support.sites import SmallSite

NORTH = {
    "id": "north",
    "preset": "unifi",
    "env": {"UNIFI_URL": "https://192.0.2.9", "UNIFI_API_KEY": "${NORTH}"},
}
SHELL = {
    "NORTH": "north-key",
    "UNIFI_URL": "https://192.0.2.1",
    "UNIFI_USERNAME": "first",
    "UNIFI_PASSWORD": "first-password",
    "UNIFI_VERIFY_TLS": "false",
    "SSL_CERT_FILE": "ca.pem",
}


def settings_of(*blocks, enable=()):
    settings = load_settings(overrides={"mcp": {"enable": list(enable), "server": list(blocks)}})
    return settings.with_sources(SHELL, settings.file)


def config_of(home, preset, **servers):
    def block(id, env):
        pairs = ", ".join(f"{name} = {json.dumps(value)}" for name, value in env.items())
        return f'[[mcp.server]]\nid = "{preset}-{id}"\npreset = "{preset}"\nenv = {{ {pairs} }}\n'

    (home / "two.toml").write_text("".join(block(*each) for each in servers.items()))
    return "--config", str(home / "two.toml"), "--json"


def test_it_is_the_preset_but_has_none_of_the_first_ones_variables():
    first, north = plan_fleet(settings_of(NORTH, enable=["unifi"])).servers
    assert north.env == {
        "UNIFI_URL": "https://192.0.2.9",
        "UNIFI_API_KEY": "north-key",
        "UNIFI_READONLY": "true",
        "SSL_CERT_FILE": "ca.pem",
    }
    assert (north.command, north.capabilities) == (first.command, load_presets()["unifi"].capabilities)
    assert "north-key" not in first.env.values()


def test_the_preset_is_not_called_disabled_while_it_runs_under_another_id():
    off = {gap.server for gap in plan_fleet(settings_of(NORTH)).off}
    assert off == set(load_presets()) - {"unifi"}


@pytest.mark.readonly_contract
def test_it_writes_only_as_the_preset_would():
    opened = NORTH | {"env": NORTH["env"] | {"UNIFI_READONLY": "false"}}
    assert plan_fleet(never_writing(settings_of(opened))).servers[0].env["UNIFI_READONLY"] == "true"
    reading, writing = (plan_fleet(settings_of(NORTH), allow_writes=writes) for writes in (False, True))
    assert [plan.servers[0].command[-1] for plan in (reading, writing)] == [
        "netops_fleet.unifi.server",
        "netops_fleet.unifi.admin",
    ]
    assert [server.id for server in write_declarations(reading)] == ["north"]


def test_a_third_partys_server_keeps_its_pin_and_allowlist_and_an_alias_works():
    cml = {
        "id": "lab2",
        "preset": "cml",
        "env": {"CML_URL": "https://192.0.2.3", "CML_USERNAME": "a", "CML_PASSWORD": "b"},
    }
    crm = {"id": "crm2", "preset": "uisp", "env": {"UISP_URL": "https://192.0.2.4", "UISP_TOKEN": "t"}}
    lab, billing = plan_fleet(settings_of(cml, crm)).servers
    preset = load_presets()["cml"]
    assert (lab.command[-1], list(lab.allow_tools)) == (f"cml-mcp@{preset.lock.version}", preset.allow_tools)
    assert (billing.preset, billing.env["ANDRENA_TOKEN"]) == ("andrena", "t")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"preset": "unify"}, "server 'north': there is no preset 'unify'. Did you mean"),
        ({"id": "zabbix"}, "server 'zabbix' has the id of another preset"),
        ({"env": {"UNIFI_URL": "https://192.0.2.9"}}, "north: set UNIFI_API_KEY; or .* in its block's env"),
        ({"env": {"UNIFI_URL": "192.0.2.9", "UNIFI_API_KEY": "k"}}, "north: UNIFI_URL is not a URL"),
    ],
)
def test_a_mistake_names_the_server(change, expected):
    with pytest.raises(UsageError, match=expected):
        plan_fleet(settings_of(NORTH | change))


@pytest.mark.slow
def test_two_controllers_are_both_tried_and_both_read(home):
    broken = SmallSite("Elm House")
    broken.kill("sw-2", minutes=10)
    with UnifiController([SmallSite("Oak Court").data()]) as north, UnifiController([broken.data()]) as south:
        key = south.variables["UNIFI_PASSWORD"]
        flags = config_of(
            home, "unifi", north=north.variables, south=south.variables | {"UNIFI_PASSWORD": "${SOUTH}"}
        )

        def run(*arguments, key=key):
            return json.loads(cli.run(*arguments, *flags, env={"SOUTH": key}).stdout)

        tried = [(each["server"], each["ok"], each["drift"]) for each in run("doctor", key="wrong-key")]
        elm, oak = (run("diagnose", f"No Wi-Fi at {site}") for site in ("Elm House", "Oak Court"))
    assert tried == [("unifi-north", True, []), ("unifi-south", False, [])]
    assert (elm["root_cause"]["entities"], oak["status"]) == (["sw-2"], "no_fault_found")
    assert key not in everything_on_disk()


@pytest.mark.slow
def test_the_second_of_two_monitors_holds_the_answer(home):
    incident = staged("flapping-alert")
    with RunningIsp(replace(incident.isp, places=[])) as empty, RunningIsp(incident.isp) as real:
        monitors = {"a": empty.apis["zabbix"].variables, "b": real.apis["zabbix"].variables}
        done = cli.run(
            "diagnose",
            incident.ticket,
            "--enable",
            "unifi,openwifi",
            *config_of(home, "zabbix", **monitors),
            env=real.variables,
        )
    found = json.loads(done.stdout)
    assert found["root_cause"]["kind"] == incident.cause.kind
    assert {"zabbix-a__list_events", "zabbix-b__list_events"} <= {item["tool"] for item in found["evidence"]}
    assert not [gap for gap in found["not_checked"] if gap["server"] in ("zabbix", "zabbix-a", "zabbix-b")]
