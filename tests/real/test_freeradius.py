"""A real FreeRADIUS, writing to each of its three databases."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.agents import fields, in_process, served
from support.real.databases import mariadb, postgres
from support.real.machine import MACHINE_ENV, daemon, free_port, need_packages, run, scratch, wait_until

pytestmark = [pytest.mark.real, pytest.mark.anyio]

SQL = Path("/etc/freeradius/3.0/mods-config/sql/main")
ROWS = """
insert into radcheck (username, attribute, op, value) values ('alice', 'Cleartext-Password', ':=', 'planted one');
insert into radcheck (username, attribute, op, value) values ('carol', 'Cleartext-Password', ':=', 'planted one');
insert into radusergroup (username, groupname, priority) values ('alice', 'fast', 1);
insert into radgroupreply (groupname, attribute, op, value) values ('fast', 'Mikrotik-Rate-Limit', '=', '20M/100M');
insert into nas (nasname, shortname, secret) values ('192.0.2.1', 'bng1', 'plantedtwo');
"""
TABLES = {
    **dict.fromkeys(["acct_table1", "acct_table2"], "radacct"),
    **{
        f"{name}_table": f"rad{name.removeprefix('auth')}"
        for name in ("authcheck", "authreply", "groupcheck", "groupreply", "usergroup", "postauth")
    },
    "client_table": "nas",
}
CONFIGURATION = """prefix = /usr;localstatedir = {folder};logdir = {folder};run_dir = {folder};libdir = /usr/lib/freeradius
pidfile = {folder}/pid
log {{;destination = files;file = {folder}/radius.log;auth = yes;auth_badpass = yes;auth_goodpass = yes;}}
client local {{;ipaddr = 127.0.0.1;secret = testing123;}}
modules {{;pap {{;}};expr {{;}};sql {{;dialect = {dialect};driver = rlm_sql_{dialect};{connection};{tables}
group_attribute = SQL-Group;$INCLUDE {queries};}};}}
server default {{
listen {{;type = auth;ipaddr = 127.0.0.1;port = {auth};}};listen {{;type = acct;ipaddr = 127.0.0.1;port = {acct};}}
authorize {{;sql;pap;}};authenticate {{;Auth-Type PAP {{;pap;}};}}
preacct {{;update request {{;&Acct-Unique-Session-Id := "%{{md5:%{{User-Name}},%{{Acct-Session-Id}}}}";}};}}
accounting {{;sql;}};post-auth {{;sql;Post-Auth-Type REJECT {{;sql;}};}};}}
"""


@contextmanager
def database(dialect, folder):
    """Gives FreeRADIUS's settings for it, and its URL."""
    script = (SQL / dialect / "schema.sql").read_text() + ROWS
    if dialect == "sqlite":
        run("sqlite3", folder / "radius.db", input=script)
        yield f"sqlite {{;filename = {folder}/radius.db;}}", f"sqlite:///{folder}/radius.db"
    elif dialect == "postgresql":
        with postgres("radius") as env:
            run("psql", "-q", input=f"{script} create role nobody login;", env=env)
            port = env["PGPORT"]
            yield (
                f"server = 127.0.0.1;port = {port};login = postgres;radius_db = radius",
                f"postgresql://postgres@127.0.0.1:{port}/radius",
            )
    else:
        with mariadb("radius") as port:
            run("mariadb", "-h127.0.0.1", f"-P{port}", "radius", input=script)
            yield (
                f"server = 127.0.0.1;port = {port};login = root;radius_db = radius",
                f"mysql://root@127.0.0.1:{port}/radius",
            )


@pytest.fixture(params=["sqlite", "postgresql", "mysql"])
def radius(request):
    need_packages("freeradius", "freeradius-utils", "freeradius-postgresql", "freeradius-mysql", "sqlite3")
    dialect, ports = request.param, {"auth": free_port(), "acct": free_port()}
    with scratch() as folder, database(dialect, folder) as (connection, url):
        tables = ";".join(f"{key} = {name}" for key, name in TABLES.items())
        text = CONFIGURATION.format(
            folder=folder,
            dialect=dialect,
            connection=connection,
            tables=tables,
            queries=SQL / dialect / "queries.conf",
            **ports,
        )
        (folder / "radiusd.conf").write_text(text.replace(";", "\n"))
        log = folder / "radius.log"

        def send(kind, *packets):
            command = ["radclient", "-q", "-p9", f"127.0.0.1:{ports[kind]}", kind, "testing123"]
            subprocess.run(command, input="\n\n".join(packets), text=True, env=MACHINE_ENV)

        with daemon("freeradius", "-f", "-d", folder):
            wait_until(lambda: log.exists() and "Ready to process" in log.read_text(), "FreeRADIUS", 30)
            yield send, {"AAA_DATABASE_URL": url, "AAA_LOG_FILE": str(log)}


async def test_rejects_and_a_mass_disconnect_are_read_back(radius):
    send, variables = radius
    station = "Calling-Station-Id=02-00-5E-00-53-01"
    send(
        "auth",
        'User-Name=carol,User-Password="planted one"',
        *[f'User-Name=alice,User-Password="planted] typo",{station}'] * 2,
    )
    for status, count in (("Start", 8), ("Stop,Acct-Terminate-Cause=NAS-Reboot,Acct-Session-Time=1", 6)):
        send(
            "acct",
            *(
                f"User-Name=u{n},Acct-Session-Id=s{n},NAS-IP-Address=192.0.2.1,Framed-IP-Address=100.64.0.{n},Acct-Status-Type={status}"
                for n in range(count)
            ),
        )

    async with served("aaa", variables) as call:
        answers = [
            await call(name)
            for name in (
                "list_logins",
                "list_sessions",
                "find_mass_disconnects",
                "list_nas",
                "list_groups",
                "read_server_log",
            )
        ]
        logins, sessions, bursts, nas, groups, log = answers
        account = await call("get_account", username="alice")
        assert fields(logins, "username", "result", "repeats") == [
            ("alice", "reject", 2),
            ("carol", "accept", None),
        ]
        assert "does not match" in logins["items"][0]["reason"]
        assert fields(await call("list_logins", mac="0200.5e00.5301"), "username") == ["alice"]
        assert (await call("list_logins", until="2026-01-01T00:00"))["total"] == 0
        assert sessions["counts"] == {"ended": 6, "online": 2}
        assert fields(await call("list_sessions", ip="100.64.0.7"), "username", "nas") == [
            ("u7", "192.0.2.1")
        ]
        assert fields(bursts, "nas", "sessions", "end_cause") == [("192.0.2.1", 6, "NAS-Reboot")]
        assert fields(nas, "name", "online_sessions") == [("bng1", 2)]
        assert groups["counts"] == {"fast": 1}
        assert fields(account, "setting") == [None, "fast", "20M/100M"]
        assert "Ready to process requests" in fields(log, "message")
        alice = {"of": "user", "name": "alice"}
        assert (await call("compare_keys", first=alice, second={"of": "user", "name": "carol"}))["equal"]
        assert not (await call("compare_keys", first=alice, second={"of": "nas", "name": "bng1"}))["equal"]
    assert "planted" not in str([answers, account])

    url = variables["AAA_DATABASE_URL"]
    wrong = (
        {"nobody@": "lacks the permission", "stranger@": "refused the login"}
        if url.startswith("postgres")
        else {}
    )
    for user, expected in wrong.items():
        async with in_process("aaa", {"AAA_DATABASE_URL": url.replace("postgres@", user)}) as call:
            assert expected in await call("list_nas")
