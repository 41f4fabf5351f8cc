"""The Junos server's transport, against Yuma's netconfd behind OpenSSH. It is no Junos, and knows none of its RPCs."""

from pathlib import Path

import pytest
from ncclient import manager

from support.agents import fields, in_process, served
from support.real.machine import daemon, free_port, need_packages, run, scratch, wait_until

pytestmark = [pytest.mark.real, pytest.mark.anyio]

DISABLED = """<config xmlns="urn:ietf:params:xml:ns:netconf:base:1.0">
<interfaces xmlns="urn:ietf:params:xml:ns:yang:ietf-interfaces"><interface><name>xe-0/0/3</name>
<type xmlns:t="urn:ietf:params:xml:ns:yang:iana-if-type">t:ethernetCsmacd</type><enabled>false</enabled>
</interface></interfaces></config>"""


@pytest.fixture
def router():
    need_packages("netconfd", "openssh-server")
    Path("/run/sshd").mkdir(exist_ok=True)
    port = free_port()
    with scratch() as folder:
        for key in ("host", "key", "other"):
            run("ssh-keygen", "-qN", "", "-t", "ed25519", "-f", folder / key)
        (folder / "known_hosts").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
        (folder / "inventory.toml").write_text(
            f'known_hosts = "known_hosts"\n[[device]]\nname = "j1"\nplatform = "junos"\nhost = "127.0.0.1"\n'
            f'port = {port}\nusername = "root"\nkey_file = "key"\n'
        )
        netconfd = f"netconfd --no-startup --superuser=root --port={port} --ncxserver-sockname={folder}/socket --module=ietf-interfaces --module=iana-if-type"
        options = [
            f"ListenAddress=127.0.0.1:{port}",
            f"AuthorizedKeysFile={folder}/key.pub",
            "StrictModes=no",
            "UsePAM=no",
            "PasswordAuthentication=no",
            "PidFile=none",
        ]
        options.append(
            f"Subsystem=netconf /usr/sbin/netconf-subsystem --ncxserver-sockname={port}@{folder}/socket"
        )
        sshd = [
            "/usr/sbin/sshd",
            "-D",
            "-f",
            "/dev/null",
            "-h",
            folder / "host",
            *(f"-o{option}" for option in options),
        ]
        with daemon(*netconfd.split(), cwd=folder, env={"HOME": str(folder)}), daemon(*sshd, port=port):
            wait_until((folder / "socket").exists, "netconfd")
            yield folder, port


async def test_a_disabled_interface_is_read_back_and_keys_are_checked(router):
    folder, port = router
    host_key = (folder / "host.pub").read_text().split()[1]
    with manager.connect(
        host="127.0.0.1",
        port=port,
        username="root",
        key_filename=str(folder / "key"),
        hostkey_b64=host_key,
        allow_agent=False,
        look_for_keys=False,
    ) as session:
        session.edit_config(DISABLED, target="candidate")
        session.commit()

    variables = {"NETOPS_INVENTORY": str(folder / "inventory.toml")}
    async with served("junos", variables) as call:
        assert "j1: It refused <get-lldp-neighbors-information>" in await call("list_neighbors")
        (lines,) = fields(await call("get_configuration", containing="xe-0/0/3"), "lines")
        assert "set interfaces interface xe-0/0/3 enabled false" in lines

    for file, replacement, expected in (
        ("key", "other", "refused the login"),
        ("known_hosts", "other.pub", "is not in"),
    ):
        (folder / file).write_text(
            f"[127.0.0.1]:{port} " * (file != "key") + (folder / replacement).read_text()
        )
        async with in_process("junos", variables) as call:
            assert expected in await call("get_configuration")
