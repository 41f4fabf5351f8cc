"""oxidized-mcp, and the routing snapshot, on real git repositories."""

from datetime import timedelta

import pytest

from netops_routing.snapshot import load_snapshot
from netops_routing.trace import trace
from support.agents import NOW, fields, in_process
from support.histories import commit, git, new_repository

pytestmark = pytest.mark.anyio
DAY = {"since": (NOW - timedelta(days=1)).isoformat()}
IOS = """! Last configuration change at {clock} UTC Mon Mar 2 2026 by {who}
hostname r1
snmp-server community {community} RO
!
interface GigabitEthernet0/1
 ip address 10.0.0.1 255.255.255.0
{more}!
end
"""
R2 = "interface GigabitEthernet0/1\n ip address 10.0.0.2 255.255.255.0\ninterface Loopback0\n ip address 10.9.9.2 255.255.255.255\n"


def ios(clock="10:00:00", who="noc", community="k7Hq2old", more=""):
    return IOS.format(clock=clock, who=who, community=community, more=more)


def ago(hours):
    return NOW - timedelta(hours=hours)


@pytest.fixture
def clone(home):
    repository = new_repository(home / "clone")
    commit(repository, {"core/r1": ios(), "edge/r2.isp.example": R2, "README.md": "Backups"}, ago(72))
    commit(repository, {"core/r1": ios("21:58:00", "nightshift", "z9Wm4new", " shutdown\n")}, ago(5))
    return repository


def bare(clone, *options):
    git(clone.parent, "clone", "-q", "--bare", *options, f"file://{clone}", "bare.git")
    return clone.parent / "bare.git"


def oxidized(repository, **more):
    return in_process("oxidized", {"OXIDIZED_REPO": str(repository), **more})


@pytest.mark.parametrize("form", [lambda clone: clone, bare])
async def test_it_says_who_changed_which_lines_and_shows_no_secret(clone, form):
    async with oxidized(form(clone)) as call:
        assert fields(await call("list_devices"), "device", "group") == [
            ("r1", "core"),
            ("r2.isp.example", "edge"),
        ]
        changes, diff = await call("list_changes", **DAY), await call("get_diff", device="R1")
        assert fields(changes, "target", "by", "time") == [("r1", "nightshift", f"{ago(5):%FT%TZ}")]
        assert "interface GigabitEthernet0/1: added 'shutdown'" in changes["items"][0]["summary"]
        removed, added = [line for line in fields(diff, "line") if "community" in line]
        assert removed != added
        assert (await call("list_changes", devices=["r2"], **DAY))["total"] == 0
        assert "no configuration of r7" in await call("list_changes", devices=["r7"])
        found = await call("find_line_changes", device="r1", containing="shutdown")
        assert fields(found, "action", "by") == [("added", "nightshift")]
        then = await call("get_configuration", device="r1", at=ago(6).isoformat())
        assert "hostname r1" in fields(then, "line")
        assert "shutdown" not in fields(then, "line")
        for tool in ("get_configuration", "find_line_changes"):
            assert (await call(tool, device="r1", containing="z9W"))["total"] == 0
    assert not [secret for secret in ("k7Hq2old", "z9Wm4new") if secret in str([changes, diff, then])]


async def test_a_secret_that_only_its_neighbours_give_away_is_masked_in_a_diff(home):
    repository = new_repository(home / "r")
    text = (
        "-----BEGIN RSA PRIVATE KEY-----\n"
        + "A" * 64
        + "\n{}\n"
        + "B" * 64
        + "\n-----END RSA PRIVATE KEY-----\n"
    )
    for hours, line in ((3, "plainoldwords"), (2, "plainnewwords")):
        commit(repository, {"mx1": text.format(line)}, ago(hours))
    async with oxidized(repository) as call:
        diff = await call("get_diff", device="mx1")
    assert fields(diff, "action") == ["removed", "added"]
    assert "words" not in str(diff)


async def test_rancids_layout_addresses_for_names_and_windows_line_ends(home):
    repository = new_repository(home / "rancid")
    files = {"isp/configs/192.0.2.1": ios(), "isp/configs/old": "x", "isp/router.db": "192.0.2.1;cisco;up"}
    commit(repository, files, ago(72))
    saved = ios(clock="11:00:00").replace("\n", "\r\n").encode()
    commit(repository, {"isp/configs/192.0.2.1": saved, "isp/configs/old": None, "isp/router.db": ""}, ago(2))
    (home / "inventory.toml").write_text('[[device]]\nname = "r1"\nplatform = "frr"\nhost = "192.0.2.1"\n')
    async with oxidized(repository, NETOPS_INVENTORY=str(home / "inventory.toml")) as call:
        assert fields(await call("list_devices"), "device", "group") == [("r1", "isp")]
        changes = await call("list_changes", **DAY)
    assert fields(changes, "target", "action") == [("r1", "changed"), ("old", "stopped saving")]
    assert changes["items"][0]["summary"].startswith("only comments changed")


async def test_no_program_that_the_repository_names_is_run(clone, home):
    program, mark = home / "program", home / "ran"
    program.write_text(f"#!/bin/sh\ntouch {mark}\n")
    program.chmod(0o755)
    git(clone, "config", "uploadpack.allowFilter", "true")
    partial = bare(clone, "--filter=blob:none")
    git(partial, "config", "remote.origin.uploadpack", str(program))
    git(partial, "config", "protocol.file.allow", "always")
    commit(clone, {".gitattributes": "* diff=x filter=x"}, ago(1))
    for key in ("core.fsmonitor", "core.pager", "diff.external", "diff.x.textconv", "filter.x.smudge"):
        git(clone, "config", key, str(program))
    async with oxidized(clone) as call, oxidized(partial) as lacking:
        assert (await call("list_changes", **DAY))["total"] == 1
        for tool in ("get_diff", "get_configuration", "find_line_changes"):
            assert (await call(tool, device="r1"))["total"]
            assert "OXIDIZED_REPO" in await lacking(tool, device="r1")
    assert set(load_snapshot(clone).names) == {"r1", "r2.isp.example"}
    assert not mark.exists()
    git(clone, "log", "-p")
    assert mark.exists()


async def test_what_is_no_repository_or_is_empty_is_named(clone, home):
    async with oxidized(clone / "core") as inside, oxidized(new_repository(home / "new")) as empty:
        assert "not a git repository" in await inside("list_devices")
        assert "has no commit" in await empty("list_changes")


async def test_a_repository_is_a_routing_snapshot_that_follows_its_commits(clone):
    async with in_process("routing", {"ROUTING_SNAPSHOT": str(clone / ".git")}) as call:
        assert (await call("trace_path", source="r1", destination="10.9.9.2"))["outcome"] != "delivered"
        commit(clone, {"core/r1": ios(more="ip route 10.9.9.2 255.255.255.255 10.0.0.2\n")}, ago(1))
        assert (await call("trace_path", source="r1", destination="10.9.9.2"))["outcome"] == "delivered"
    assert trace(load_snapshot(bare(clone)), "r1", "10.9.9.2").paths == [["r1", "r2.isp.example"]]
