"""A real rsyslog takes datagrams, and writes them in each of its stock forms. One copy is read through a real sshd."""

import socket
from datetime import UTC, datetime, timedelta

import pytest

from support.agents import fields, in_process, served
from support.real.machine import daemon, free_port, need_packages, run, scratch, wait_until

pytestmark = [pytest.mark.real, pytest.mark.anyio]
CONFIGURATION = """
module(load="imudp") input(type="imudp" address="127.0.0.1" port="{port}")
template(name="by_host" type="string" string="{folder}/hosts/%hostname:::secpath-replace%/syslog.log")
action(type="omfile" dynaFile="by_host")
action(type="omfile" file="{folder}/default")
action(type="omfile" file="{folder}/traditional" template="RSYSLOG_TraditionalFileFormat")
action(type="omfile" file="{folder}/rfc5424" template="RSYSLOG_SyslogProtocol23Format")
action(type="omfile" file="{folder}/packed.gz" zipLevel="6" veryRobustZip="on")
"""
ERR_DISABLE = "%PM-4-ERR_DISABLE: bpduguard error detected on Gi0/1, putting Gi0/1 in err-disable state"
LINK_DOWN = "SNMP_TRAP_LINK_DOWN: ifIndex 5, ifAdminStatus up(1), ifOperStatus down(2), ifName ge-0/0/1"


def stamp(time):
    return f"{time:%b} {time.day:2} {time:%T}"


@pytest.fixture(scope="module")
def collected():
    need_packages("rsyslog", "openssh-server")
    port, now = free_port(), datetime.now(UTC)
    datagrams = [
        f"<30>{stamp(now)} gw interface,info ether1 link down",
        f"<30>{stamp(now + timedelta(hours=2))} east hostapd: radar detected",
        f"<188>45: sw1: *Mar  1 00:04:05.123: {ERR_DISABLE}",
        f"<28>{stamp(now)} mx1 mib2d[123]: {LINK_DOWN}",
        f'<27>1 {now.isoformat()} host1 app 12 - [meta@1 note="a\\]b"] login with password=Zq7plantedKey failed',
    ] * 3
    with scratch() as folder, socket.socket(type=socket.SOCK_DGRAM) as sender:
        (folder / "rs.conf").write_text(CONFIGURATION.format(port=port, folder=folder))
        with daemon("rsyslogd", "-n", "-f", folder / "rs.conf", "-i", folder / "pid", env={"TZ": "UTC"}):

            def has_written(text, count=1):
                return (folder / "default").exists() and (folder / "default").read_text().count(text) >= count

            wait_until(
                lambda: sender.sendto(b"<30>probe: ready", ("127.0.0.1", port)) and has_written("ready"),
                "rsyslog",
            )
            for datagram in datagrams:
                sender.sendto(datagram.encode(), ("127.0.0.1", port))
            wait_until(lambda: has_written("host1", 3), "the lines")
        yield folder


async def assert_reads_it_all(call):
    now = datetime.now(UTC)
    found = await call("read_log", devices=["gw", "east", "sw1", "mx1", "host1"])
    rows = {row["device"]: row for row in found["items"]}
    assert (fields(found, "repeats"), found.get("gaps")) == ([3] * 5, None)
    assert all(abs(datetime.fromisoformat(row["time"]) - now) < timedelta(minutes=3) for row in rows.values())
    assert "east: its clock is about 120 min ahead" in found["note"]
    assert (rows["sw1"]["message"], rows["sw1"]["severity"]) == (ERR_DISABLE, "warning")
    assert [(rows[name]["kind"], rows[name]["port"]) for name in ("gw", "mx1")] == [
        ("lost_contact", "ether1"),
        ("lost_contact", "ge-0/0/1"),
    ]
    assert rows["host1"]["message"].startswith("app")
    assert "Zq7plantedKey" not in str(found)


@pytest.mark.parametrize("name", ["default", "traditional", "rfc5424", "packed.gz", "hosts"])
async def test_each_form_reads_alike(collected, name):
    async with in_process("syslog", {"SYSLOG_PATH": str(collected / name), "SYSLOG_TIMEZONE": "UTC"}) as call:
        await assert_reads_it_all(call)


async def test_a_collector_is_read_over_ssh(collected, home):
    port = free_port()
    for key in ("host", "key"):
        run("ssh-keygen", "-qt", "ed25519", "-N", "", "-f", home / key)
    (home / "known_hosts").write_text(f"[127.0.0.1]:{port} {(home / 'host.pub').read_text()}")
    device = f'name = "logs"\nplatform = "linux"\nhost = "127.0.0.1"\nport = {port}\nusername = "root"\nkey_file = "key"'
    (home / "inventory.toml").write_text(f'known_hosts = "known_hosts"\n[[device]]\n{device}\n')
    odd = collected / "it's $(odd)"
    run("cp", "-a", collected / "hosts", odd)
    run("gzip", odd / "gw/syslog.log")
    run("mkdir", "-p", "/run/sshd")
    options = f"ListenAddress=127.0.0.1:{port} AuthorizedKeysFile={home}/key.pub StrictModes=no PidFile=none PasswordAuthentication=no"
    with daemon(
        "/usr/sbin/sshd",
        "-De",
        "-f/dev/null",
        "-h",
        home / "host",
        *(f"-o{each}" for each in options.split()),
        port=port,
    ):
        variables = {"NETOPS_INVENTORY": str(home / "inventory.toml")}
        async with served("syslog", variables | {"SYSLOG_PATH": f"logs:{odd}"}) as call:
            await assert_reads_it_all(call)
        async with in_process("syslog", variables | {"SYSLOG_PATH": f"logs:{collected}/none"}) as call:
            assert "No such file" in await call("read_log")
