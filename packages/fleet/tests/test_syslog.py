"""syslog-mcp on files. The vendors' lines are model-written, in the forms that their manuals give."""

import gzip
import os
from datetime import UTC, datetime, timedelta

import pytest

from netops_config.presets import load_presets
from netops_fleet.syslog import collector, tools
from netops_network.tables import Seen
from netops_playbooks.hearing import named_cause
from netops_types.facts import Event
from support.agents import fields, in_process

pytestmark = pytest.mark.anyio
END = datetime(2026, 1, 1, 0, 30, tzinfo=UTC)


def ago(minutes):
    return END - timedelta(minutes=minutes)


def window(since, until=0):
    return {"since": ago(since).isoformat(), "until": ago(until).isoformat()}


def times(*minutes):
    return [f"{ago(each):%FT%TZ}" for each in minutes]


def write(file, lines, written=END):
    """A line is its text, or (minutes ago, sender, message)."""
    texts = (
        each if isinstance(each, str) else f"{ago(each[0]).isoformat()} {each[1]} {each[2]}" for each in lines
    )
    data = "".join(f"{text}\n" for text in texts).encode()
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(gzip.compress(data) if file.suffix == ".gz" else data)
    os.utime(file, (written.timestamp(),) * 2)
    return file


def syslog(path, **more):
    return in_process("syslog", {"SYSLOG_PATH": str(path), "SYSLOG_TIMEZONE": "UTC", **more})


async def test_a_time_with_no_zone_or_year_is_placed_across_new_year(home):
    lines = [
        "\ufeffDec 31 23:50:00 r1 a: old year\r",
        "\0\0Jan  1 01:20:00 r1 a: new year\r",
        "no line at all",
    ]
    async with syslog(write(home / "messages", lines), SYSLOG_TIMEZONE="Europe/Berlin") as call:
        assert fields(await call("read_log", **window(120)), "time") == times(10, 100)


async def test_rotated_files_are_read_once_each_and_only_the_devices_own(home):
    write(home / "log/r1.log.2.gz", [(3000, "r1", "a: too old")], ago(2900))
    write(home / "log/r1.log.1.gz", [(200, "localhost", "a[1]: again")], ago(190))
    for name in ("r1.log", "r1/daemon.log"):
        write(home / "log" / name, [(5, "r1", "a[2]: again")])
    (home / "log/r2.log.gz").write_text("broken")
    async with syslog(home / "log") as call:
        own, every = (
            await call("read_log", devices=["r1"], **window(300)),
            await call("read_log", **window(300)),
        )
        assert "may not log here" in (await call("read_log", devices=["r9"], **window(300)))["note"]
    assert fields(own, "device", "message", "repeats") == [("r1", "a: again", 2)]
    assert "gaps" not in own
    assert "r2.log.gz was not read" in every["gaps"][0]


@pytest.mark.parametrize("wrong_by", [-300, 60, 47, -60 * 24 * 400])
async def test_a_wrong_clock_is_set_right_by_the_lines_around_it(home, wrong_by):
    lines = []
    for minute in range(20, 0, -1):
        lines += [
            (minute, "r1", "a: x"),
            *[(minute - wrong_by, "sw1", f"a: {minute}")] * 3,
            (minute, "r2", "a: x"),
        ]
    async with syslog(write(home / "all.log", lines)) as call:
        found = await call("read_log", devices=["sw1"], **window(30))
        assert "note" not in await call("read_log", devices=["r1", "r2"], **window(30))
    assert fields(found, "time") == times(*range(1, 21))
    assert ("ahead" if wrong_by > 0 else "behind") in found["note"]


async def test_lines_that_came_late_and_files_that_were_copied_keep_their_times(home):
    lines = [(100, "sw1", "a: before")]
    for minute in range(10, 5, -1):
        lines += [(minute, "r1", "a: x"), (minute + 60, "sw1", f"a: queued {minute}")]
    lines += [(5, "sw1", "a: after"), (5, "r1", "a: x")]
    async with syslog(write(home / "all.log", lines, END + timedelta(hours=5))) as call:
        found = await call("read_log", devices=["sw1"], **window(120))
    assert fields(found, "time") == times(5, 66, 67, 68, 69, 70, 100)


async def test_a_device_alone_in_its_file_is_set_right_by_the_file_or_the_inventory(home):
    write(home / "log/fast.log", [(-80, "fast", "a: first"), (-90, "fast", "a: last")])
    write(home / "log/west.log", [(300, "192.0.2.1", "a: local time")])
    write(
        home / "log/boot.log",
        [(50, "boot", "a: up"), "1970-01-01T00:01:00Z boot a: cold", (20, "boot", "a: set")],
    )
    write(home / "log/unset.log", ["1970-01-01T00:01:00Z unset a: lost"])
    device = (
        '[[device]]\nname = "west"\nplatform = "frr"\nhost = "192.0.2.1"\ntimezone = "America/New_York"\n'
    )
    (home / "inventory.toml").write_text(device)
    async with syslog(home / "log", NETOPS_INVENTORY=str(home / "inventory.toml")) as call:
        found = await call("read_log", **window(30))
    expected = zip(
        ["a: last", "a: local time", "a: first", "a: set", "a: cold"], times(0, 0, 10, 20, 20), strict=True
    )
    assert dict(fields(found, "message", "time")) == dict(expected)
    assert "unset.log was written" in found["gaps"][0]


@pytest.mark.parametrize("name", ["big.log", "big.log.gz"])
async def test_a_big_file_is_searched_by_time_and_what_is_not_read_is_a_gap(home, name, monkeypatch):
    monkeypatch.setattr(collector, "MAX_BYTES", 200_000)
    lines = [(minute, "r1", f"a: minute {minute} {'.' * 200}") for minute in range(5000, 0, -1)]
    async with syslog(write(home / name, lines)) as call:
        found = await call("read_log", **window(4002, 4000))
        assert (fields(found, "time"), found.get("gaps")) == (times(4000, 4001, 4002), None)
        assert "read only back to" in (await call("read_log", **window(4000)))["gaps"][0]
        monkeypatch.setattr(tools, "MAX_LINES", 2)
        found = await call("read_log", **window(4002, 4000))
        assert (fields(found, "time"), found["gaps"][0][:17]) == (times(4000, 4001), "Only the newest 2")


async def test_link_losses_and_counts(home):
    link = "7: *Mar  1 00:04:05: %{}-UPDOWN: {}Interface Gi0/1, changed state to {}"
    lines = [
        (minute - later, "sw1", link.format(*words, state))
        for minute in (50, 15)
        for later, state in ((0, "down"), (1, "up"))
        for words in (("LINK-3", ""), ("LINEPROTO-5", "Line protocol on "))
    ]
    lines += [(5, "gw", "interface,info ether2 link down"), (4, "gw", "a: message repeated 6 times: [ b]")]
    async with syslog(write(home / "all.log", lines)) as call:
        losses = fields(await call("list_link_losses", **window(60)), "port", "losses", "up")
        assert losses == [("Gi0/1", 2, True), ("ether2", 1, False)]
        assert fields(await call("count_lines", limit=3, **window(60)), "lines") == [4, 0, 11]
        assert fields(await call("list_senders", **window(60)), "device", "lines") == [("sw1", 8), ("gw", 7)]


MEANINGS = {
    "4: *Mar  1 00:04:05.123: %PM-4-ERR_DISABLE: bpduguard error detected on Gi0/1, putting Gi0/1 in err-disable state": "port-blocked",
    "Ebra: %ETH-4-ERRDISABLE: link-flap error detected on Ethernet3.": "port-blocked",
    "%PM-4-ERR_RECOVER: Attempting to recover from bpduguard err-disable state on Gi0/1": None,
    "%SW_MATM-4-MACFLAP_NOTIF: Host 0011.2233.4455 in vlan 1 is flapping between port Gi0/1 and port Gi0/2": "mac-flapping",
    "%SPANTREE-5-ROOTCHANGE: Root Changed for vlan 10: New Root Port is Gi0/2.": "new-root-bridge",
    "%BGP-5-ADJCHANGE: neighbor 192.0.2.2 Down BGP Notification sent": "bgp-session-down",
    "%BGP-5-ADJCHANGE: neighbor 192.0.2.2 Up": None,
    "rpd[1]: RPD_OSPF_NBRDOWN: OSPF neighbor 192.0.2.2 state changed from Full to Down": "ospf-adjacency-down",
    "%SEC_LOGIN-4-LOGIN_FAILED: Login failed [user: guest] [Source: 192.0.2.9]": "routine",
    "sshd[3]: error: maximum authentication attempts exceeded": "routine",
    "system,error,critical login failure for user guest from 192.0.2.9 via ssh": "routine",
    "dhcp,info lan assigned 10.20.0.9 for 02:00:00:00:00:09": "routine",
    "dnsmasq-dhcp[3]: DHCPDISCOVER(eth1) 02:00:00:00:00:09 no address available": "dhcp-pool-exhausted",
}


async def test_the_vendors_lines_have_their_meanings_and_typed_commands_stay_behind(home):
    typed = (1, "r1", "%PARSER-5-CFGLOG_LOGGEDCMD: User:noc logged command:key 7 opensesame")
    lines = [typed, *((at + 1, "r1", text) for at, text in enumerate(MEANINGS))]
    async with syslog(write(home / "all.log", lines[::-1])) as call:
        found = await call("read_log", **window(60))
    patterns = load_presets()["syslog"].patterns
    seen = [Seen(Event(**row), "e1", row, patterns=patterns) for row in found["items"]]
    assert ["routine" if each.says("routine") else named_cause(each) for each in seen] == [*MEANINGS.values()]


async def test_a_wrong_setting_is_named(home):
    async with syslog(home / "none") as missing, syslog(home, SYSLOG_TIMEZONE="CEST") as zone:
        assert "SYSLOG_PATH: cannot read" in await missing("read_log")
        assert "SYSLOG_TIMEZONE is no time zone" in await zone("read_log")
    async with syslog(write(home / "odd.log", ['{"json": 1}'])) as call:
        assert "no line begins with a time" in (await call("read_log", **window(60)))["gaps"][0]
