"""From an empty configuration to a passing doctor: 300 devices in a real NetBox, behind a real jump host."""

import json

import pytest

from support.cli import run
from support.real.bastion import behind_a_bastion, many_devices
from support.real.machine import need_packages
from support.real.netbox import READER_TOKEN, add_devices, netbox

pytestmark = pytest.mark.real
ADDRESSES = [f"127.0.{1 + at // 200}.{1 + at % 200}" for at in range(300)]


def test_two_commands_and_no_entry(home, monkeypatch):
    need_packages("openssh-server", "openssh-client")
    with behind_a_bastion(home) as lab, many_devices(home, ADDRESSES) as port:
        with netbox() as url:
            add_devices(
                url, [(f"host-{at}", f"Site {at % 10}", "Debian", each) for at, each in enumerate(ADDRESSES)]
            )
            monkeypatch.setenv("HOME", str(home))
            source = ["--source", "netbox", "--networks", "127.0.0.0/22"]
            source += ["--set", f"NETBOX_URL={url}", "--set", f"NETBOX_TOKEN={READER_TOKEN}"]
            keys = f"proxy_jump={lab.jump}", f"key_file={lab.key}", f"port={port}"
            made = run("init", *source, *(word for each in keys for word in ("--default", each)))
            assert "The inventory has 300 devices." in made.stdout

            checked = run("doctor", "--accept-new-keys", "--json", timeout=1800)
            assert [(each["server"], each["problems"]) for each in json.loads(checked.stdout)] == [
                ("netbox", []),
                ("linux", []),
            ]
        assert len((home / ".ssh/known_hosts").read_text().splitlines()) == 301
        listed = json.loads(run("inventory", "--json").stdout)
        assert (len(listed["devices"]), "is used" in listed["problems"][0]) == (300, True)
