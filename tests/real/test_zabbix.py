"""A real Zabbix server and API, as Debian packages them."""

import gzip
import json
import socket
import struct
import time
from pathlib import Path

import httpx2
import pytest

from support.agents import fields, in_process, served
from support.real.databases import postgres
from support.real.machine import daemon, eventually, free_port, need_packages, run, scratch, wait_until

pytestmark = [pytest.mark.real, pytest.mark.anyio]


@pytest.fixture
def zabbix():
    need_packages("zabbix-server-pgsql", "zabbix-frontend-php", "php-cli", "php-pgsql")
    trapper, web = free_port(), free_port()
    with scratch() as folder, postgres("zabbix") as env:
        dumps = (
            Path(f"/usr/share/zabbix-server-pgsql/{name}.sql.gz").read_bytes()
            for name in ("schema", "images", "data")
        )
        run(
            "psql",
            "-q",
            input=b"".join(map(gzip.decompress, dumps)).decode()
            + "update hosts set status = 1 where status = 0;",
            env=env,
        )
        database = {
            "TYPE": "POSTGRESQL",
            "SERVER": "127.0.0.1",
            "PORT": env["PGPORT"],
            "DATABASE": "zabbix",
            "USER": "postgres",
            "PASSWORD": "",
            "SCHEMA": "",
        }
        (folder / "zabbix.conf.php").write_text(
            f"<?php $DB = json_decode('{json.dumps(database)}', true); $DB['DOUBLE_IEEE754'] = true;"
        )
        settings = f"DBHost=127.0.0.1 DBPort={env['PGPORT']} DBName=zabbix DBUser=postgres ListenIP=127.0.0.1 ListenPort={trapper} AllowRoot=1 "
        settings += f"LogType=console PidFile={folder}/pid SocketDir={folder} CacheUpdateFrequency=1"
        (folder / "server.conf").write_text(settings.replace(" ", "\n"))
        # Debian fixes the path of the front end's settings.
        php = f"mount --bind {folder} /etc/zabbix && exec php -d date.timezone=UTC -S 127.0.0.1:{web} -t /usr/share/zabbix"
        with (
            daemon("zabbix_server", "-f", "-c", folder / "server.conf", port=trapper),
            daemon("unshare", "-m", "sh", "-c", php, port=web),
        ):
            yield f"http://127.0.0.1:{web}", trapper


def report(port, value):
    data = json.dumps(
        {"request": "sender data", "data": [{"host": "r1", "key": "bgp.up", "value": value}]}
    ).encode()
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(b"ZBXD\x01" + struct.pack("<Q", len(data)) + data)
        return b"processed: 1" in connection.makefile("rb").read()


async def test_a_flapping_problem_is_read_back_and_acknowledged(zabbix):
    url, trapper = zabbix

    def api(method, token=None, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params, "auth": token}
        return httpx2.post(f"{url}/api_jsonrpc.php", json=request, timeout=60).json()["result"]

    token, now = (
        api("user.login", username="Admin", password="zabbix"),
        int(time.time()),
    )  # a new database's own login
    (group,) = api("hostgroup.create", token, name="routers")["groupids"]
    snmp = {
        "type": 2,
        "main": 1,
        "useip": 1,
        "ip": "127.0.0.1",
        "dns": "",
        "port": "1",
        "details": {"version": 2, "community": "planted"},
    }
    (host,) = api("host.create", token, host="r1", groups=[{"groupid": group}], interfaces=[snmp])["hostids"]
    api("item.create", token, hostid=host, name="BGP up", key_="bgp.up", type=2, value_type=3)
    api("trigger.create", token, description="BGP is down", expression="last(/r1/bgp.up)=0", priority=4)
    period = {"timeperiod_type": 0, "start_date": now + 7200, "period": 600}
    api(
        "maintenance.create",
        token,
        name="Later",
        active_since=now - 600,
        active_till=now + 9000,
        groups=[{"groupid": group}],
        timeperiods=[period],
    )
    for value in "010":
        wait_until(lambda value=value: report(trapper, value), "the item")

    variables = {"ZABBIX_URL": url, "ZABBIX_TOKEN": token}
    async with served("zabbix", variables, writes=True) as call:
        await eventually(lambda: call("list_events"), lambda answer: fields(answer, "repeats") == [2])
        problems = await call("list_problems", devices=["r1"])
        assert fields(problems, "name", "device", "severity", "acknowledged") == [
            ("BGP is down", "r1", "high", False)
        ]
        assert fields(await call("get_history", devices=["r1"]), "low", "high", "samples") == [(0, 1, 3)]
        assert fields(await call("list_metrics", devices=["r1"]), "name", "last") == [("BGP up", 0)]
        assert fields(await call("list_triggers", devices=["r1"]), "state", "expression") == [
            ("problem", "last($)=0")
        ]
        hosts = await call("list_hosts", devices=["r1"])
        assert (fields(hosts, "state"), "planted" in str(hosts)) == (["unknown"], False)
        assert (await call("list_maintenance"))["total"] == 0
        assert fields(await call("list_maintenance", since=now, until=now + 9000), "name", "groups") == [
            ("Later", ["routers"])
        ]
        assert "no host r9" in await call("list_problems", devices=["r9"])
        for where in ({"devices": ["R_01"]}, {"site": "Routers"}, {"site": "R 1"}):
            assert fields(await call("list_problems", **where), "device") == ["r1"]
        assert "no host group" in await call("list_problems", site="Routers 2")
        await call("acknowledge_problem", problem=fields(problems, "id")[0], message="On it")
        assert fields(await call("list_problems"), "active", "acknowledged") == [(True, True)]
    async with in_process("zabbix", variables | {"ZABBIX_TOKEN": "0" * 32}) as call:
        assert "refused the login" in await call("list_problems")
