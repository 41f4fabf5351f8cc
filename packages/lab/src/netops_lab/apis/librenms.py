"""LibreNMS's REST API, written from its docs and source, with the traps that those show."""

import secrets
from datetime import UTC, datetime

from netops_lab.apis.samples import PLANTED
from netops_lab.loopback import Loopback, Request, Response, Row

_TIME_COLUMNS = {"eventlog": "datetime", "syslog": "timestamp", "alertlog": "time_logged"}


def _ok(key: str, rows: list[Row], **more: object) -> Response:
    return Response(200, {"status": "ok", key: rows, "count": len(rows), **more})


def _error(status: int, message: str) -> Response:
    return Response(status, {"status": "error", "message": message})


def _unless_empty(key: str, rows: list[Row]) -> Response:
    return _ok(key, rows) if rows else _error(404, f"{key.title()} do not exist")


class LibreNmsApi(Loopback):
    def __init__(self, tables: dict[str, list[Row]]) -> None:
        """`tables` has devices, ports, links, sensors, rules, alerts, eventlog, syslog and alertlog."""
        super().__init__()
        self.tables, self._token = tables, secrets.token_hex(16)

    @property
    def variables(self) -> dict[str, str]:
        return {"LIBRENMS_URL": self.url, "LIBRENMS_TOKEN": self._token, "LIBRENMS_TIMEZONE": "UTC"}

    def only_reads(self, request: Request) -> bool:
        return request.method == "GET" and not request.path.endswith("/discover")

    def respond(self, request: Request) -> Response:
        if request.headers.get("x-auth-token") != self._token:
            return Response(401, {"message": "Unauthenticated."})
        query = request.query
        match request.path.removeprefix("/api/v0/").split("/"):
            case ["devices" | "rules" as name]:
                return _ok(name, self._rows(name))
            case ["ports"]:
                return self._ports([], query)
            case ["devices", host, "ports"]:
                return self._ports([host], query)
            case ["devices", host, "links"]:
                return _unless_empty("links", self._rows("links", [host], "local_device_id"))
            case ["resources", "links" | "sensors" as name]:
                return _unless_empty(name, self._rows(name))
            case ["alerts"]:
                states = query.get("state", "1").split(",")
                found = [row for row in self._rows("alerts") if str(row["state"]) in states]
                return _ok("alerts", sorted(found, key=lambda row: row["timestamp"], reverse=True))
            case ["logs", name, *hosts] if name in _TIME_COLUMNS:
                return self._log(name, hosts, query)
        return _error(404, "This API route doesn't exist.")

    def _rows(self, table: str, hosts: list[str] | None = None, column: str = "device_id") -> list[Row]:
        """Those of one host, by id or by name. A name that it does not know filters nothing."""
        ids = {row["hostname"]: str(row["device_id"]) for row in self.tables["devices"]}
        id = hosts and (hosts[0] if hosts[0].isdigit() else ids.get(hosts[0]))
        return [row for row in self.tables.get(table, []) if not id or str(row[column]) == id]

    def _ports(self, hosts: list[str], query: dict[str, str]) -> Response:
        columns = query.get("columns", "ifName").split(",")
        return _ok("ports", [{key: row.get(key) for key in columns} for row in self._rows("ports", hosts)])

    def _log(self, name: str, hosts: list[str], query: dict[str, str]) -> Response:
        time, start = _TIME_COLUMNS[name], int(query.get("start", 0))
        found = [
            row
            for row in self._rows(name, hosts)
            if query.get("from", "") <= row[time] <= query.get("to", "9")
        ]
        found.sort(key=lambda row: row[time], reverse=query.get("sortorder") == "DESC")
        return _ok("logs", found[start : start + int(query.get("limit", 50))], total=len(found))


def librenms_time(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S}"


def librenms_device(id: int, hostname: str, location: str, polled: datetime, **fields: object) -> Row:
    return {
        "device_id": id,
        "hostname": hostname,
        "sysName": hostname,
        "display": None,
        "ip": f"10.{id // 256}.{id % 256}.1",
        "os": "routeros",
        "type": "network",
        "location": location,
        "status": 1,
        "status_reason": "",
        "disabled": 0,
        "last_polled": librenms_time(polled),
        "community": PLANTED,
        "authpass": f"{PLANTED}2",
        "cryptopass": f"{PLANTED}3",
        "notes": PLANTED,
        **fields,
    }


def librenms_tables(count: int, then: datetime) -> dict[str, list[Row]]:
    """Ten access points to a site, all just polled, with a secret planted wherever LibreNMS may keep one."""
    time, now, own = librenms_time(then), datetime.now(UTC), {"device_id": 2}
    port = {"port_id": 1, "ifName": "eth0", "ifAlias": "eth0", "ifOperStatus": "up", "ifAdminStatus": "up"}
    sensor = {
        "sensor_class": "temperature",
        "sensor_descr": "Board",
        "sensor_current": 41,
        "sensor_limit": 60,
    }
    alert = {"id": 1, "rule_id": 1, "state": 1, **own}
    return {
        "devices": [librenms_device(n + 1, f"ap-{n}", f"Site {n // 10}", now) for n in range(count)],
        "ports": [own | port],
        "links": [
            {
                "local_device_id": 2,
                "local_port_id": 1,
                "active": 1,
                "remote_device_id": 1,
                "remote_port": "eth1",
            }
        ],
        "sensors": [own | sensor],
        "rules": [{"id": 1, "name": "Port errors", "severity": "warning", "disabled": 0}],
        "alerts": [alert | {"timestamp": time, "note": PLANTED}],
        # Its details are the rows that the rule matched, with all of their device's columns.
        "alertlog": [alert | {"time_logged": time, "details": {"rule": [{"community": PLANTED}]}}],
        "eventlog": [
            {"datetime": time, "type": "system", "severity": 3, "message": f"Tried {PLANTED}", **own}
        ],
        "syslog": [
            {"timestamp": time, "level": "warning", "program": "SNMPD", "msg": f"refused {PLANTED}2", **own}
        ],
    }
