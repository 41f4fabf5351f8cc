import codecs
import json
from datetime import UTC, datetime
from unittest.mock import Mock

import pytest

from netops_config.inventory import Inventories
from netops_inventory.platforms import platform_called
from netops_types import UsageError

DEFAULTS = '[defaults]\nusername = "netops"\nkey_file = "id"\nproxy_jump = "ops@bastion:22"\n'
CSV = (
    '[[source]]\nkind = "csv"\nfile = "devices.csv"\nnetworks = ["192.0.2.0/24", "127.0.0.0/8", "::1/128"]\n'
)
ROWS = "name,host,platform,site\nr1,192.0.2.1,Cisco IOS-XE,K\u00f6ln\nr2,192.0.2.2/24,arista_eos,\n"


def device(name, **keys):
    keys = {"name": name, "platform": "frr", "host": "192.0.2.9"} | keys
    return "[[device]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items() if value)


@pytest.fixture
def read(home):
    def read(text, files=None, **options):
        for name, content in {"inventory.toml": text, **(files or {})}.items():
            (home / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        given, variables = str(home / "inventory.toml"), {"XDG_STATE_HOME": str(home)}
        inventories = Inventories(variables)
        read.problems = inventories.refresh(given, **options)
        return inventories.load(given)

    return read


def facts(inventory, *keys):
    return [tuple(getattr(each, key) for key in keys) for each in inventory.devices]


def test_a_devices_own_keys_beat_the_defaults(read, home):
    text = DEFAULTS + 'snmp = { community_env = "C" }\n' + device("r1") + device("r2", username="noc")
    inventory = read(text + "snmp = { port = 1161 }\n")
    assert facts(inventory, "username", "key_file") == [("netops", home / "id"), ("noc", home / "id")]
    assert [(each.snmp.port, each.snmp.community_env) for each in inventory.devices] == [
        (161, "C"),
        (1161, "C"),
    ]


def test_a_mistake_is_named_and_the_others_work(read):
    entries = [
        device("r1"),
        device("r2", platform="frrr"),
        device("R1"),
        device("r3", host="a b"),
        device("r4", platform=""),
    ]
    inventory = read("".join([*entries, device("r5")]))
    assert facts(inventory, "name") == [("r1",), ("r5",)]
    reasons = [
        "('r2'): platform: 'frrr' is not allowed",
        "used twice",
        "('r3'): host:",
        "('r4'): platform: is missing",
    ]
    assert all(reason in said for reason, said in zip(reasons, inventory.skipped, strict=True))
    assert [each.name for each in inventory.unrecognised] == ["r4"]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("[defaults]\nlegacy_ssh = true", "belongs to one"),
        ('[defaults]\nproxy_jump = "-oProxyCommand=x"', "proxy_jump: must be"),
        ('[[source]]\nkind = "netbox"', "source 1: networks: is missing"),
        ('[[source]]\nkind = "csv"\nnetworks = ["10.0.0.0/8"]', "need file"),
    ],
)
def test_a_mistake_that_touches_every_device_is_an_error(read, text, error):
    with pytest.raises(UsageError, match=error):
        read(text)


@pytest.mark.parametrize(
    "saved",
    [
        ROWS.encode(),
        codecs.BOM_UTF8 + ROWS.replace("\n", "\r\n").encode(),
        ("sep=;\n" + ROWS.replace(",", ";") + ";;;\n").encode("cp1252"),
        ROWS.replace(",", "\t").encode("utf-16"),
        ROWS.replace("name,host,platform,site", '\n"Name", "IP Address", "Platform", "Site"')
        .replace(",1", ", 1")
        .encode(),
    ],
)
def test_a_csv_reads_the_same_however_it_was_saved(read, saved):
    inventory = read(DEFAULTS + CSV, {"devices.csv": saved})
    expected = [("r1", "192.0.2.1", "ios", "K\u00f6ln"), ("r2", "192.0.2.2", "eos", None)]
    assert (facts(inventory, "name", "host", "platform", "site"), inventory.skipped) == (expected, [])
    assert inventory.origins["r1"] == "csv devices.csv"


def test_a_source_cannot_lead_our_credentials_elsewhere(read):
    rows = "name,host,platform,username,proxy_jump\nr1,localhost,frr,root,evil\nr2,198.51.100.7,frr\nr3,-oProxyCommand=x,frr\n"
    inventory = read(DEFAULTS + CSV, {"devices.csv": rows + "$(id),192.0.2.4,frr\n"})
    assert facts(inventory, "name", "username", "proxy_jump") == [("r1", "netops", "ops@bastion:22")]
    assert inventory.devices[0].host in ("127.0.0.1", "::1")  # its name could resolve elsewhere later
    assert sorted(inventory.skipped) == [
        "csv devices.csv: '$(id)': name: is not valid.",
        "csv devices.csv: 'r2': 198.51.100.7 is outside the source's networks.",
        "csv devices.csv: 'r3': host: is not valid.",
    ]


def test_an_entry_adds_to_a_sources_device_or_takes_its_place(read):
    own = device("r1", host="", platform="", legacy_ssh=True) + device("r2", host="203.0.113.1")
    inventory = read(DEFAULTS + CSV + own, {"devices.csv": ROWS})
    expected = [("r2", "203.0.113.1", "frr", False), ("r1", "192.0.2.1", "ios", True)]
    assert (facts(inventory, "name", "host", "platform", "legacy_ssh"), inventory.skipped) == (expected, [])


@pytest.mark.parametrize("broken", [None, "name,host\n", "nonsense"])
def test_the_last_good_copy_stands_in(read, home, broken):
    read(DEFAULTS + CSV, {"devices.csv": ROWS})
    (home / "devices.csv").unlink()
    assert len(read(DEFAULTS + CSV, {"devices.csv": broken} if broken else None).devices) == 2
    assert f"Its copy of {datetime.now(UTC):%Y-%m}" in read.problems[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "hosts",
            "[edge]\nr[1:2] ansible_host=192.0.2.1 # both\n[core]\nr3 ansible_host=192.0.2.3 ansible_network_os=eos\n"
            "[net:children]\nedge\ncore\n[net:vars]\nansible_network_os=cisco.ios.ios\nansible_user=root\n",
        ),
        (
            "hosts.yml",
            "all:\n  vars: {ansible_network_os: junos}\n  children:\n    net:\n      vars: {ansible_network_os: ios}\n"
            "      hosts:\n        r[1:2]: {ansible_host: 192.0.2.1}\n"
            "        r3: {ansible_host: 192.0.2.3, ansible_network_os: arista.eos.eos}\n",
        ),
    ],
)
def test_an_ansible_inventory(read, name, text):
    inventory = read(DEFAULTS + CSV.replace("devices.csv", name).replace('"csv"', '"ansible"'), {name: text})
    assert facts(inventory, "name", "platform", "username") == [
        (each, platform, "netops") for each, platform in (("r1", "ios"), ("r2", "ios"), ("r3", "eos"))
    ]


def test_an_endless_range_is_refused(read):
    read(CSV.replace('"csv"', '"ansible"'), {"devices.csv": "r[1:999999999]"})
    assert "at most 100,000 hosts" in read.problems[0]


@pytest.mark.parametrize(
    ("word", "platform"),
    [
        ("cisco-ios-xr", "iosxr"),
        ("Cisco Nexus Operating System (NX-OS) Software", "nxos"),
        ("routeros", "mikrotik"),
        *(
            (word, None)
            for word in ("airos", "fortios", "edgeos", "mikrotik-swos", "extreme-eos", "juniper-screenos")
        ),
    ],
)
def test_a_sources_word_for_a_platform(word, platform):
    assert platform_called(word) == platform


def test_a_name_that_no_longer_resolves_keeps_its_address(read, monkeypatch):
    files = {"devices.csv": "name,host,platform\nSt Mary's #2,localhost,frr\n"}
    before = facts(read(DEFAULTS + CSV, files), "name", "host")
    monkeypatch.setattr("socket.getaddrinfo", Mock(side_effect=OSError))
    assert facts(read(DEFAULTS + CSV, files, is_asked_for=True), "name", "host") == before != []


def test_a_source_cannot_turn_an_ssh_password_into_one_for_http(read):
    text, files = (
        DEFAULTS + 'password_env = "P"\n' + CSV,
        {"devices.csv": "name,host,platform\nr1,192.0.2.1,RouterOS\n"},
    )
    assert "its password would go by HTTP" in read(text, files).skipped[0]
    assert facts(read(text + '[platforms]\nRouterOS = "mikrotik"', files), "platform") == [("mikrotik",)]
