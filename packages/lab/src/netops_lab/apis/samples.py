"""Rows for each simulated API, of any size, with a secret planted wherever the real system may keep one."""

from datetime import datetime

from netops_lab.apis.openwifi import OpenWifiData
from netops_lab.loopback import Row

PLANTED = "pl4nted-in-the-system"


def nautobot_tables(count: int, now: datetime) -> dict[str, list[Row]]:
    private = {"comments": PLANTED, "custom_fields": {"note": PLANTED}, "config_context": {"x": PLANTED}}
    active = {"id": "s", "name": "Active"}
    sites = [{"id": f"l{n}", "name": f"Site {n}", "status": active, **private} for n in range(count // 10)]
    devices = [
        {
            "id": f"d{n}",
            "name": f"ap-{n}",
            "status": active,
            "location": sites[n // 10],
            "role": {"id": "r", "name": "AP"},
            **private,
        }
        for n in range(count)
    ]
    prefixes = [
        {
            "id": f"p{n}",
            "prefix": f"10.{n // 256}.{n % 256}.0/24",
            "type": {"value": "network"},
            "locations": [sites[n // 10]],
        }
        for n in range(count)
    ]
    change = {
        "changed_object_id": "d1",
        "object_repr": "ap-1",
        "action": {"value": "update"},
        "time": now.isoformat(),
    }
    earlier = change | {"time": "2020-01-01T00:00:00Z", "object_data_v2": {"comments": ""}}
    return {
        "dcim/locations": sites,
        "dcim/devices": devices,
        "dcim/interfaces": [{"id": "i", "name": "eth0", "device": devices[1], **private}],
        "ipam/prefixes": prefixes,
        "extras/object-changes": [change | {"object_data_v2": private}, earlier],
    }


def openwifi_data(count: int, now: datetime) -> OpenWifiData:
    serials, time = [f"02005e{n:06x}" for n in range(count)], int(now.timestamp())
    ssid = {
        "name": "Guests",
        "encryption": {"proto": "psk2", "key": PLANTED},
        "multi-psk": [{"key": PLANTED}],
    }
    ssid["radius"] = {"authentication": {"host": "192.0.2.9", "secret": PLANTED}}
    configuration = {"interfaces": [{"ssids": [ssid]}]}
    device = {
        "firmware": "v4.0",
        "lastContact": time,
        "devicePassword": PLANTED,
        "configuration": configuration,
    }
    history: dict[str, Row] = {
        "statistics": {"data": {"radios": [{"channel": 36}]}},
        "healthchecks": {"sanity": 60, "values": {"interfaces": {"up0v0": {"dhcp": False, "dns": True}}}},
        "logs": {"log": f"uci set wireless.guest.key='{PLANTED}'"},
    }
    return OpenWifiData(
        venues=[{"id": f"v{n}", "name": f"Site {n}"} for n in range(count // 10)],
        inventory=[
            {"serialNumber": serial, "name": f"ap-{n}", "venue": f"v{n // 10}"}
            for n, serial in enumerate(serials)
        ],
        devices=[
            device | {"serialNumber": serial, "connected": n % 50 != 7} for n, serial in enumerate(serials)
        ],
        commands=[
            {
                "serialNumber": serials[1],
                "command": "configure",
                "submitted": time,
                "errorCode": 2,
                "details": configuration,
            }
        ],
        history={
            (serial, kind): [row | {"recorded": time}]
            for serial in serials[:10]
            for kind, row in history.items()
        },
        firmware_ages={"v4.0": {"revision": "v4.1", "age": 90 * 86_400, "latest": False}},
    )


def uisp_tables(count: int, now: datetime) -> dict[str, list[Row]]:
    time = f"{now:%Y-%m-%dT%H:%M:%S%z}"
    private = {"bankAccounts": [{"accountNumber": PLANTED}], "note": PLANTED}
    clients = [
        {
            "id": n,
            "userIdent": f"A{n}",
            "companyName": f"Unit {n}",
            "accountBalance": -40,
            "currencyCode": "EUR",
            "contacts": [],
            **private,
        }
        for n in range(1, count + 1)
    ]
    services = [
        {
            "id": n,
            "clientId": n,
            "status": 3 if n % 50 == 1 else 1,
            "servicePlanName": "Fibre 100",
            "suspensionReasonId": 1,
            "suspensionPeriods": [{"startDate": time}],
            "attributes": [
                {"key": "pppoeUsername", "value": f"unit{n}"},
                {"key": "pppoePin", "value": PLANTED},
            ],
        }
        for n in range(1, count + 1)
    ]
    invoice = {"clientId": 1, "total": 50, "amountPaid": 10, "dueDate": "2020-01-01T00:00:00+0000"}
    return {
        "clients": clients,
        "clients/services": services,
        "service-suspension-reasons": [{"id": 1, "name": "Payments overdue"}],
        "invoices": [invoice | {"id": 1, "status": 3}, invoice | {"id": 2, "status": 2}],
        "payments": [{"clientId": 1, "amount": 10, "createdDate": time}],
        "ticketing/tickets": [{"id": 1, "clientId": 1, "status": 1, "subject": f"My password is {PLANTED}"}],
        "scheduling/jobs": [{"id": 1, "clientId": 1, "status": 2, "date": "2020-01-01T00:00:00+0000"}],
    }


def radius_tables(count: int, now: datetime) -> tuple[dict[str, list[Row]], list[str]]:
    """The tables, and the log."""
    users, time = [f"unit{n}" for n in range(count)], int(now.timestamp())
    reject = {"pass": PLANTED, "reply": "Access-Reject", "authdate": f"{now:%Y-%m-%d %H:%M:%S}"}
    session = {"nasipaddress": "192.0.2.1", "acctstarttime": time - 9000, "acctupdatetime": time - 8000}
    tables: dict[str, list[Row]] = {
        "radpostauth": [reject | {"username": user} for user in users],
        "radacct": [session | {"username": user} for user in users],
        "radcheck": [
            {"username": user, "attribute": "Cleartext-Password", "value": PLANTED} for user in users
        ],
        "radreply": [{"username": "unit1", "attribute": "Cisco-AVPair", "value": f"psk={PLANTED}"}],
        "radgroupreply": [{"groupname": "guests", "attribute": "Ruckus-DPSK", "value": PLANTED}],
        "nas": [{"nasname": "192.0.2.1", "shortname": "bng1", "secret": PLANTED, "community": PLANTED}],
    }
    line = "{:%a %b %d %H:%M:%S %Y} : Auth: (1) Login incorrect (pap: no match): [{}/{}] (from client bng1 port 0)"
    return tables, [line.format(now, user, PLANTED) for user in users]


def kubernetes_objects(count: int, now: datetime) -> tuple[dict[str, list[Row]], dict[str, str]]:
    """The objects, and the logs."""
    spec = {"containers": [{"name": "owgw", "env": [{"name": "X", "value": PLANTED}]}]}

    def named(name: str) -> Row:
        return {"metadata": {"name": name, "namespace": "wifi", "annotations": {"last-applied": PLANTED}}}

    objects = {
        "pods": [
            named(f"owgw-{n}") | {"spec": spec, "status": {"containerStatuses": [{"ready": n % 50 != 7}]}}
            for n in range(count)
        ],
        "deployments": [named("owgw") | {"spec": {"replicas": 1, "template": {"spec": spec}}}],
        "certificates": [named("owgw") | {"status": {"notAfter": "2020-01-01T00:00:00Z"}}],
        "secrets": [named("owgw") | {"data": {"x": PLANTED}}],
    }
    return objects, {
        "owgw-1": f"{now:%Y-%m-%dT%H:%M:%S}.123456789Z cannot open postgres://owgw:{PLANTED}@db/owgw\n"
    }


def zabbix_tables(count: int, now: datetime) -> dict[str, list[Row]]:
    interfaces = [{"ip": "192.0.2.1", "available": "2", "details": {"securityname": PLANTED}}]
    hosts = [
        {
            "hostid": str(n),
            "host": f"ap-{n}",
            "name": f"ap-{n}",
            "interfaces": interfaces,
            "ipmi_username": PLANTED,
        }
        for n in range(count)
    ]
    clock = str(int(now.timestamp()))
    problems = [
        {
            "eventid": host["hostid"],
            "objectid": host["hostid"],
            "hostid": host["hostid"],
            "hosts": [host],
            "name": "Unreachable",
            "severity": "4",
            "clock": clock,
            "r_eventid": "0",
        }
        for host in hosts
    ]
    window = {"active_since": "0", "active_till": "4000000000", "timeperiods": [{"timeperiod_type": "2"}]}
    return {
        "host": hosts,
        "problem": problems,
        "event": problems,
        "trigger": [
            row | {"triggerid": row["objectid"], "description": "Unreachable", "value": "1"}
            for row in problems
        ],
        "item": [
            {
                "itemid": "1",
                "hostid": "1",
                "name": "Load",
                "value_type": "0",
                "lastvalue": "0",
                "lastclock": "0",
                "headers": PLANTED,
            }
        ],
        "maintenance": [window | {"name": "Nightly", "hostgroups": [{"name": "routers"}]}],
    }
