import re
from unittest.mock import Mock

import pytest

from netops_config import inventory as reading
from netops_config.load import load_settings
from netops_config.servers import plan_fleet
from netops_types import UsageError

R1 = '[[device]]\nname = "r1"\nplatform = "frr"\nhost = "192.0.2.1"\nusername = "netops"\npassword_env = "R1_PASSWORD"\n'


@pytest.fixture
def plan(home, monkeypatch):
    def plan(inventory, **mcp):
        (home / "inventory.toml").write_text(inventory)
        monkeypatch.setenv("NETOPS_INVENTORY", str(home / "inventory.toml"))
        return plan_fleet(load_settings(overrides={"mcp": mcp or {"enable": ["frr"]}}))

    return plan


@pytest.mark.parametrize(
    ("inventory", "expected"),
    [
        (R1.replace('"frr"', '"fr"'), "device 1 ('r1'): platform: 'fr' is not allowed. Did you mean 'frr'?"),
        (R1.replace("host =", "hots ="), "('r1'): hots: no such key. Did you mean 'host'?"),
        (R1.replace("192.0.2.1", "192.0.2.1:22"), "('r1'): host: must be a name or an address alone"),
        (R1 + 'timezone = "Berlin"', "('r1'): timezone: 'Berlin' is no time zone"),
        (R1 + 'known_hosts = "x"', "It belongs above the first table"),
        (R1.replace("= ", "=\u00a0"), "non-breaking space"),
        (R1.replace('"frr"', '"junos"'), 'has no device with platform = "frr"'),
    ],
)
def test_a_mistake_names_its_entry(plan, inventory, expected):
    with pytest.raises(UsageError, match=re.escape(expected)):
        plan(inventory)


def test_a_server_gets_the_passwords_of_its_own_devices_only(plan, monkeypatch):
    for name in ("R1_PASSWORD", "R2_PASSWORD", "UISP_TOKEN", "ZABBIX_TOKEN"):
        monkeypatch.setenv(name, "secret")
    for name in ("UISP_URL", "ZABBIX_URL"):
        monkeypatch.setenv(name, "https://system.example")
    made = plan(R1 + R1.replace("1", "2").replace("frr", "junos"), enable_all_readonly=True)
    secrets = {
        server.id: [name for name, value in server.env.items() if value == "secret"]
        for server in made.servers
    }
    assert secrets == {
        "andrena": ["ANDRENA_TOKEN"],
        "frr": ["R1_PASSWORD"],
        "junos": ["R2_PASSWORD"],
        "zabbix": ["ZABBIX_TOKEN"],
    }
    assert [note.split()[0] for note in made.skipped if "only when it is named" in note] == [
        "zabbix-community"
    ]


@pytest.mark.parametrize(("block", "preset"), [({}, None), ({"preset": "netbox"}, "netbox")])
def test_a_users_own_server_may_have_the_name_of_a_common_system(plan, monkeypatch, block, preset):
    monkeypatch.setenv("NETBOX_TOKEN", "secret")
    (server,) = plan("", server=[{"id": "netbox", "command": "their-server", **block}]).servers
    assert (server.preset, "NETBOX_TOKEN" in server.env) == (preset, bool(preset))


def test_a_plan_reads_its_inventory_once(plan, monkeypatch):
    monkeypatch.setattr(reading, "read_inventory", reader := Mock(wraps=reading.read_inventory))
    both = R1 + R1.replace("r1", "r2").replace("frr", "linux")
    assert [server.id for server in plan(both, enable_all_readonly=True).servers] == ["frr", "linux"]
    assert reader.call_count == 1
