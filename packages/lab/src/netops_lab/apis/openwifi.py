"""OpenWiFi's four services, on one port."""

import secrets
from dataclasses import dataclass, field

from netops_lab.apis.indexes import Indexes
from netops_lab.loopback import Loopback, Request, Response, Row


@dataclass(kw_only=True)
class OpenWifiData:
    venues: list[Row] = field(default_factory=list)
    inventory: list[Row] = field(default_factory=list)
    devices: list[Row] = field(default_factory=list)
    commands: list[Row] = field(default_factory=list)
    history: dict[tuple[str, str], list[Row]] = field(default_factory=dict)
    """By serial and by "statistics", "healthchecks" or "logs"."""
    firmware_ages: dict[str, Row] = field(default_factory=dict)
    """By revision."""


def _refusal(code: int, name: str) -> Response:
    return Response(403, {"ErrorCode": code, "ErrorDescription": name})


class OpenWifiApi(Loopback):
    reads_by_post = ("/oauth2",)

    def __init__(self, data: OpenWifiData) -> None:
        super().__init__()
        self.data, self._password = data, secrets.token_hex(12)
        self._indexes = Indexes()
        self.expire_logins()

    @property
    def variables(self) -> dict[str, str]:
        return {"OPENWIFI_URL": self.url, "OPENWIFI_USERNAME": "netops", "OPENWIFI_PASSWORD": self._password}

    def expire_logins(self) -> None:
        self._token = secrets.token_hex(16)

    def only_reads(self, request: Request) -> bool:
        return super().only_reads(request) and "applyConfiguration" not in request.query

    def respond(self, request: Request) -> Response:
        path, query, data = request.path.removeprefix("/api/v1/").split("/"), request.query, self.data
        if path == ["oauth2"]:
            is_right = request.body.get("password") == self._password
            return (
                Response(200, {"access_token": self._token})
                if is_right
                else _refusal(2, "INVALID_CREDENTIALS")
            )
        if request.headers.get("authorization") != f"Bearer {self._token}":
            return _refusal(9, "EXPIRED_TOKEN")
        match path:
            case ["systemEndpoints"]:
                return Response(
                    200,
                    {"endpoints": [{"type": name, "uri": self.url} for name in ("owgw", "owprov", "owfms")]},
                )
            case ["firmwareAge"]:
                age = data.firmware_ages.get(query["revision"])
                return Response(200, age) if age else Response(404, {"ErrorCode": 404})
            case ["device", _, "reboot"]:
                return Response(200, {"command": "reboot", "status": "completed", "errorCode": 0})
            case ["device", serial, "logs"]:
                key, kept = "values", data.history.get((serial, "logs"), [])
                rows = [row for row in kept if row.get("logType", 0) == int(query.get("logType", 0))]
            case ["device", serial, kind]:
                key, rows = "data" if kind == "statistics" else "values", data.history.get((serial, kind), [])
            case ["venue" | "inventory" | "devices" | "commands" as kind]:
                key = {"venue": "venues", "inventory": "taglist", "devices": "devicesWithStatus"}.get(
                    kind, kind
                )
                rows = getattr(data, "venues" if kind == "venue" else kind)
            case _:
                return Response(404, {"ErrorCode": 404})
        if "venue" in query:
            rows = self._indexes.narrowed(rows, "venue", lambda row: [row.get("venue")], [query["venue"]])
        elif serials := query.get("select") or query.get("serialNumber"):
            rows = self._indexes.narrowed(
                rows, "serial", lambda row: [row["serialNumber"]], serials.split(",")
            )
        return Response(200, {key: request.page(_chosen(rows, query), 100)})


def _chosen(rows: list[Row], query: dict[str, str]) -> list[Row]:
    if serials := query.get("select") or query.get("serialNumber"):
        wanted = set(serials.split(","))
        rows = [row for row in rows if row["serialNumber"] in wanted]
    if "venue" in query:
        rows = [row for row in rows if row.get("venue") == query["venue"]]
    if "startDate" in query:
        start, end = int(query["startDate"]), int(query["endDate"])
        rows = [row for row in rows if start <= (row.get("recorded") or row["submitted"]) <= end]
    return rows
