"""Nautobot's REST API."""

import secrets
from collections.abc import Callable
from datetime import datetime
from ipaddress import ip_address, ip_network
from typing import Any

from netops_lab.apis.indexes import Indexes
from netops_lab.loopback import Loopback, Request, Response, Row

_INDEXED = ("id", "device", "name", "name__ie", "location_id", "location", "locations", "subtree")
_PAGING = ("limit", "offset", "sort", "depth", "exclude_m2m")


def _owners(row: Row) -> list[Row]:
    """The devices to which an interface, a cable or an address belongs."""
    ports = [
        row,
        *row.get("interfaces", []),
        *(row[end] for end in ("termination_a", "termination_b") if end in row),
    ]
    return [port["device"] for port in ports if "device" in port]


def _places(row: Row) -> list[Row]:
    return [
        place
        for holder in (row, *_owners(row))
        for place in holder.get("locations", [holder.get("location")])
        if place
    ]


def _names(row: Row) -> set[str]:
    """Of itself, its devices, and the places that hold it."""
    named = [row, *_owners(row), *_places(row)]
    for each in named:
        named += [each["parent"]] if isinstance(each.get("parent"), dict) else []
    return {str(each[key]).lower() for each in named for key in ("id", "name") if key in each}


def _is_within(place: Row | None, id: str) -> bool:
    return place is not None and (place["id"] == id or _is_within(place.get("parent"), id))


def _is_at(row: Row, id: str) -> bool:
    return any(place["id"] == id for place in _places(row))


def _is_under(row: Row, id: str) -> bool:
    return any(_is_within(place, id) for place in _places(row))


_FILTERS: dict[str, Callable[[Row, str], bool]] = {
    **{
        key: (lambda row, value, key=key: str(row.get(key)) == value)
        for key in ("id", "name", "vid", "serial", "changed_object_id")
    },
    "name__ie": lambda row, value: row["name"].lower() == value.lower(),
    "q": lambda row, value: any(
        value.lower() in row.get(key, "").lower() for key in ("name", "serial", "object_repr")
    ),
    "status": lambda row, value: row["status"]["name"] == value,
    "location": _is_under,
    "locations": _is_under,
    "subtree": _is_within,
    "device": lambda row, value: any(device["name"] == value for device in _owners(row)),
    "address": lambda row, value: row["host"] == value,
    "prefix": lambda row, value: ip_address(row["host"]) in ip_network(value),
    "contains": lambda row, value: ip_network(value).network_address in ip_network(row["prefix"]),
    "within": lambda row, value: ip_network(row["prefix"]).network_address in ip_network(value),
    "time__gte": lambda row, value: datetime.fromisoformat(row["time"]) >= datetime.fromisoformat(value),
    "time__lte": lambda row, value: datetime.fromisoformat(row["time"]) <= datetime.fromisoformat(value),
    "time__lt": lambda row, value: datetime.fromisoformat(row["time"]) < datetime.fromisoformat(value),
}
# Where a table's filter differs from its namesakes.
_OWN_FILTERS: dict[str, dict[str, Callable[[Row, str], bool]]] = {
    "dcim/interfaces": {"location": _is_at},
    "dcim/cables": {
        "location": lambda row, value: any(place["name"] == value for place in _places(row)),
        "location_id": _is_at,
    },
}


class NautobotApi(Loopback):
    def __init__(self, tables: dict[str, list[Row]]) -> None:
        """`tables` is by path, such as "dcim/devices", with related objects given whole."""
        super().__init__()
        self.tables, self._token, self._indexes = tables, secrets.token_hex(20), Indexes()

    @property
    def variables(self) -> dict[str, str]:
        return {"NAUTOBOT_URL": self.url, "NAUTOBOT_TOKEN": self._token}

    def respond(self, request: Request) -> Response:
        if request.headers.get("authorization") != f"Token {self._token}":
            return Response(403, {"detail": "Invalid token"})
        if request.method != "GET":
            return Response(200, {"id": "new"})
        table = request.path.removeprefix("/api/").rstrip("/")
        rows, filters = self.tables.get(table, []), _FILTERS | _OWN_FILTERS.get(table, {})
        for key in [each for each in _INDEXED if each in request.lists][:1]:
            wanted = (value.lower() for value in request.lists[key])
            rows = self._indexes.narrowed(rows, "names", _names, wanted)
        for key, values in request.lists.items():
            if key not in (*filters, *_PAGING):
                return Response(400, {key: ["Unknown filter field"]})
            rows = (
                rows
                if key in _PAGING
                else [row for row in rows if any(filters[key](row, value) for value in values)]
            )
        depth = int(request.query.get("depth", 0))
        shown = [
            {key: _at_depth(value, depth) for key, value in row.items()} for row in request.page(rows, 50)
        ]
        return Response(200, {"count": len(rows), "next": "https://elsewhere.invalid/", "results": shown})


def _at_depth(value: Any, depth: int) -> Any:
    if isinstance(value, list):
        return [_at_depth(item, depth) for item in value]
    if isinstance(value, dict) and "id" in value:
        return (
            {key: _at_depth(inner, depth - 1) for key, inner in value.items()}
            if depth
            else {"id": value["id"]}
        )
    return value
