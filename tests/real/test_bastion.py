"""Getting in as the operator does, through real OpenSSH."""

import json
import os
import re
import subprocess

import asyncssh
import pytest

from support.agents import fields, in_process
from support.cli import Terminal, run
from support.real.bastion import OLD, behind_a_bastion, new_key
from support.real.machine import need_packages
from support.ssh import FakeRouter
from support.systems import JUNOS

pytestmark = [pytest.mark.real, pytest.mark.anyio]


@pytest.fixture(autouse=True)
def operator(home, monkeypatch):
    need_packages("openssh-server", "openssh-client")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    (home / ".ssh").mkdir()


def trust(home, *servers):
    (home / ".ssh/known_hosts").write_text("".join(f"[127.0.0.1]:{each.port} {each.key}" for each in servers))


async def ask(home, lab, *lines, **variables):
    entry = f'[[device]]\nname = "web1"\nplatform = "linux"\nhost = "127.0.0.1"\nport = {lab.devices.port}\n'
    (home / "inventory.toml").write_text(entry + "\n".join(lines))
    async with in_process("linux", {"NETOPS_INVENTORY": str(home / "inventory.toml"), **variables}) as call:
        answer = await call("list_devices")
    return answer if isinstance(answer, str) else answer["items"][0]["state"]


async def test_both_host_keys_are_checked_and_a_key_may_have_a_passphrase(home):
    with behind_a_bastion(home, passphrase="open sesame") as lab:
        lines = f'proxy_jump = "{lab.jump}"', 'key_file = "id"', 'key_passphrase_env = "PHRASE"'
        trust(home, lab.devices)
        assert "jump host 127.0.0.1 failed. The host key of" in await ask(
            home, lab, *lines, PHRASE="open sesame"
        )
        trust(home, lab.bastion)
        assert f"host key of 127.0.0.1 port {lab.devices.port}" in await ask(
            home, lab, *lines, PHRASE="open sesame"
        )
        trust(home, lab.bastion, lab.devices)
        assert "key_passphrase_env" in await ask(home, lab, *lines, PHRASE="wrong")
        assert await ask(home, lab, *lines, PHRASE="open sesame") == "online"
        assert "Accepted publickey" in lab.bastion.log.read_text()


async def test_the_ssh_config_and_the_agent_are_used_but_the_agent_is_never_forwarded(home):
    seen, socket = home / "seen", home / "agent"
    force = f'ForceCommand echo "agent=$SSH_AUTH_SOCK" >>{seen}; eval "$SSH_ORIGINAL_COMMAND"'
    with (
        behind_a_bastion(home, force) as lab,
        subprocess.Popen(["ssh-agent", "-Da", socket], stdout=subprocess.PIPE) as agent,
    ):
        try:
            agent.stdout.readline()
            subprocess.run(
                ["ssh-add", "-q", lab.key], env=os.environ | {"SSH_AUTH_SOCK": str(socket)}, check=True
            )
            (home / ".ssh/config").write_text(
                f"Host hop\n HostName 127.0.0.1\n Port {lab.bastion.port}\n ProxyJump none\n"
                "Host *\n ProxyJump hop\n ForwardAgent yes\n StrictHostKeyChecking no\n UserKnownHostsFile /dev/null\n"
            )
            assert "The host key of" in await ask(home, lab, SSH_AUTH_SOCK=str(socket))
            trust(home, lab.bastion, lab.devices)
            assert "refused every key" in await ask(home, lab)
            assert await ask(home, lab, SSH_AUTH_SOCK=str(socket)) == "online"
        finally:
            agent.terminate()
    assert set(seen.read_text().split()) == {"agent="}


async def test_an_old_device_says_what_it_offers_and_which_setting_allows_it(home):
    with behind_a_bastion(home, OLD, kind="rsa") as lab:
        trust(home, lab.devices)
        refusal = await ask(home, lab, 'key_file = "id"')
        assert "It offers: diffie-hellman-group1-sha1" in refusal
        assert "legacy_ssh = true" in refusal
        assert await ask(home, lab, 'key_file = "id"', "legacy_ssh = true") == "online"


def test_init_learns_platforms_and_doctor_records_only_keys_that_are_new(home):
    with behind_a_bastion(home, addresses=["127.0.1.1", "127.0.1.2"]) as lab:
        (home / "devices.csv").write_text("name,host,platform\nweb1,127.0.1.1,ubuntu\nweb2,127.0.1.2,\n")
        keys = f"proxy_jump={lab.jump}", f"key_file={lab.key}", f"port={lab.devices.port}"
        source = "--source", f"csv={home}/devices.csv", "--networks", "127.0.1.0/24"
        made = run("init", *source, *(word for each in keys for word in ("--default", each)))
        assert "has 1 device, and skips 1" in made.stdout
        assert "mcp.enable has linux." in made.stdout

        refused = run("doctor")
        assert (refused.returncode, "new key" in refused.stderr) == (1, True)
        assert not (home / ".ssh/known_hosts").exists()
        terminal = Terminal("doctor")
        for question in ("Record 1 host key", "Record 2 host keys"):
            terminal.read_until(question)
            terminal.type("y")
        assert re.search(r"ok +.*linux", terminal.read_until())

        assert "web2 is " in run("init", "--force", "--learn-platforms").stdout
        listed = json.loads(run("inventory", "--json").stdout)
        assert [(each["name"], each["source"]) for each in listed["devices"]] == [
            (name, "csv devices.csv") for name in ("web1", "web2")
        ]

        file, other = home / ".ssh/known_hosts", new_key(home / "other").with_suffix(".pub").read_text()
        file.write_text(changed := file.read_text().replace(lab.devices.key.split()[1], other.split()[1]))
        assert run("doctor", "--accept-new-keys").returncode == 1
        assert file.read_text() == changed


async def test_netconf_passes_a_jump_host(home):
    router = FakeRouter(JUNOS)
    with behind_a_bastion(home) as lab:
        (folder := home / "router").mkdir()
        async with router.running(folder, "junos", f'proxy_jump = "{lab.jump}"') as variables:
            key = asyncssh.read_private_key(folder / "key").export_public_key().decode()
            (home / "authorized_keys").write_text(key)
            with (folder / "known_hosts").open("a") as file:
                file.write(f"[127.0.0.1]:{lab.bastion.port} {lab.bastion.key}")
            async with in_process("junos", variables) as call:
                assert fields(await call("list_peers"), "peer") == ["192.0.2.2"]
        assert "Accepted publickey" in lab.bastion.log.read_text()
