"""What tests against real systems do not reach: UISP, newer Zabbix, and RADIUS's corners."""

import time

import pytest
from sqlalchemy import text

from netops_fleet.aaa.database import SELECT, Radius
from netops_fleet.kit import Environment, FleetError
from netops_fleet.kubectl.records import pod_of
from netops_lab.apis import samples
from netops_lab.apis.radius import write_radius
from netops_lab.apis.uisp import UispApi
from netops_lab.apis.zabbix import ZabbixApi
from support.agents import fields, in_process
from support.ssh import FakeRouter
from support.systems import THEN, system_behind

pytestmark = pytest.mark.anyio


async def test_a_suspended_subscriber():
    with UispApi(samples.uisp_tables(2500, THEN)) as api:
        async with in_process("andrena", api.variables | {"ANDRENA_URL": f"{api.url}/crm/api/v1.0/"}) as call:
            assert fields(await call("find_subscribers", text="A1"), "id", "owes") == [("1", 40)]
            services = await call("list_services", subscriber=1)
            assert fields(services, "status", "suspension_reason", "usernames") == [
                ("suspended", "Payments overdue", ["unit1"])
            ]
            assert (await call("list_services"))["counts"] == {"suspended": 50, "active": 2450}
            invoices = await call("list_invoices", subscriber=1)
            assert fields(invoices, "status", "unpaid", "overdue") == [
                ("partly paid", 40, True),
                ("paid", None, False),
            ]
            assert fields(await call("list_payments", subscriber=1), "amount") == [10]
            assert [
                (await call(f"list_{what}", subscriber=1))["total"] for what in ("tickets", "visits")
            ] == [1, 0]


async def test_a_subscriber_by_login_or_by_part_of_a_name():
    def service(client, status):
        login = [{"key": "pppoeLogin", "value": "Flat4"}]
        return {"id": client, "clientId": client, "status": status, "attributes": login}

    tables = {
        "custom-attributes": [{"key": "pppoeLogin", "attributeType": "service"}],
        "clients": [
            {"id": id, "firstName": name, "lastName": "Lee"} for id, name in ((1, "Ann"), (2, "Joanna"))
        ],
        "clients/services": [service(1, 2), service(2, 1)],  # ended, and active
    }
    with UispApi(tables) as api:
        async with in_process("andrena", api.variables) as call:
            assert fields(await call("find_subscribers", text="flat4"), "id", "match") == [("2", "exact")]
            assert fields(await call("find_subscribers", text="Ann"), "match") == ["partial", None]


@pytest.mark.parametrize("version", [(6, 0), (6, 4), (7, 0), (7, 2)])
async def test_each_zabbix_gets_its_token_where_it_wants_it(version):
    with ZabbixApi(samples.zabbix_tables(5, THEN), version) as api:
        async with in_process("zabbix", api.variables) as call:
            assert fields(await call("list_problems", devices=["ap-1"]), "device", "severity") == [
                ("ap-1", "high")
            ]
            assert fields(await call("list_maintenance"), "recurring") == [True]
            assert fields(await call("list_metrics", devices=["ap-1"]), "last") == [
                None
            ]  # "0" with no time is no value


async def test_a_slow_system_times_out():
    with ZabbixApi({}) as api:
        api.intercept = lambda _: time.sleep(1)
        async with in_process("zabbix", api.variables | {"ZABBIX_TIMEOUT_S": "0.1"}) as call:
            assert f"{api.url} timed out" in await call("list_hosts")


async def test_radius_says_what_is_stale_and_what_is_unknown(home):
    async with system_behind("aaa", home) as (_, variables):
        async with in_process("aaa", variables) as call:
            assert fields(await call("list_logins", username="unit1"), "reason") == ["pap: no match"]
            assert fields(await call("list_sessions", username="unit1"), "state") == ["stale"]
            assert (await call("get_account", username="x' or '1'='1"))["total"] == 0
        async with in_process("aaa", variables | {"AAA_LOG_FILE": "/no/radius.log"}) as call:
            assert "/no/radius.log" in (await call("list_logins"))["gaps"][0]


async def test_the_radius_log_is_read_over_ssh(home):
    async with system_behind("aaa", home) as (_, variables):
        server = FakeRouter({"tail": (home / "radius.log").read_text()})
        async with (
            server.running(home, "frr") as inventory,
            in_process("aaa", variables | inventory | {"AAA_LOG_FILE": "r1:/var/log/my radius.log"}) as call,
        ):
            assert fields(await call("list_logins", username="unit1"), "reason") == ["pap: no match"]
    assert server.heard[0].endswith("-- '/var/log/my radius.log'")


@pytest.mark.readonly_contract
async def test_the_radius_connection_cannot_write_or_create_a_database(home):
    async with system_behind("aaa", home) as (_, variables):
        radius = Radius(Environment("aaa", variables)).only([SELECT])
        with pytest.raises(FleetError, match="readonly"):
            await radius.rows(text("delete from nas"))
        await radius.aclose()
    async with in_process("aaa", {"AAA_DATABASE_URL": f"sqlite:///{home}/typo.db"}) as call:
        assert "typo.db" in await call("list_nas")
    assert not (home / "typo.db").exists()


async def test_logins_that_only_the_log_has_and_a_password_with_an_at_sign(home):
    tables, log = samples.radius_tables(2, THEN)
    variables = write_radius(
        home, tables | {"radpostauth": []}, [line.replace("bng1", "Oak Court") for line in log]
    )
    async with in_process("aaa", variables) as call:
        assert fields(await call("list_logins", username="unit1"), "result", "nas") == [
            ("reject", "Oak Court")
        ]
    async with in_process(
        "aaa", {"AAA_DATABASE_URL": "postgresql://radius:win@ter26@127.0.0.1/radius"}
    ) as call:
        said = await call("list_nas")
    assert ("%40" in said, "ter26" in said) == (True, False)


def test_a_pod_on_a_lost_node_is_not_healthy():
    status = {
        "phase": "Running",
        "containerStatuses": [{"ready": True}],
        "conditions": [{"type": "Ready", "status": "False"}],
    }
    assert pod_of({"metadata": {"name": "owgw-1"}, "status": status}).healthy is False
