"""NetBox's REST API, as 4.7 answers. It ignores a filter that it does not know, and one that is blank."""

import secrets
from collections.abc import Callable
from datetime import datetime
from ipaddress import ip_interface, ip_network

from netops_lab.apis.samples import PLANTED
from netops_lab.loopback import Loopback, Request, Response, Row

_Filter = Callable[[Row, str], bool]


def _related(row: Row, key: str) -> list[Row]:
    """A row's own, and those of its interface, its cable's ends or its circuit's."""
    ends = [end["object"] for side in "ab" for end in row.get(f"{side}_terminations", [])]
    return [holder[key] for holder in (row, row.get("assigned_object") or {}, *ends) if holder.get(key)]


def _is_at(row: Row, id: str) -> bool:
    places = [row.get("scope"), *((row.get(f"termination_{side}") or {}).get("termination") for side in "az")]
    holders = [row, *_related(row, "device"), *filter(None, places)]
    sites = [holder.get("site") for holder in holders] + [
        place for place in places if place and "site" not in place
    ]
    return any(site and str(site["id"]) == id for site in sites)


def _has(key: str) -> _Filter:
    return lambda row, id: any(str(each["id"]) == id for each in _related(row, key))


def _equals(key: str) -> _Filter:
    return lambda row, value: str(row.get(key)) == value


def _holds(*keys: str) -> _Filter:
    return lambda row, value: any(value.lower() in (row.get(key) or "").lower() for key in keys)


_FILTERS: dict[str, _Filter] = {
    **{key: _equals(key) for key in ("id", "name", "slug", "vid")},
    "name__ie": lambda row, value: (row["name"] or "").lower() == value.lower(),
    "name__ic": _holds("name"),
    "serial__ic": _holds("serial"),
    "q": _holds("name", "serial", "comments", "object_repr", "user_name"),
    "status": lambda row, value: row["status"]["value"] == value,
    "site_id": _is_at,
    "device_id": _has("device"),
    "group_id": _has("group"),
    "interface_id": _has("assigned_object"),
    "assigned_to_interface": lambda row, value: bool(row.get("assigned_object")) == (value == "true"),
    "address": lambda row, value: str(ip_interface(row["address"]).ip) == value,
    "parent": lambda row, value: ip_interface(row["address"]).ip in ip_network(value),
    "contains": lambda row, value: ip_network(value).network_address in ip_network(row["prefix"]),
    "time_after": lambda row, value: datetime.fromisoformat(row["time"]) >= datetime.fromisoformat(value),
    "time_before": lambda row, value: datetime.fromisoformat(row["time"]) <= datetime.fromisoformat(value),
}


class NetBoxApi(Loopback):
    def __init__(self, tables: dict[str, list[Row]]) -> None:
        """`tables` is by path, such as "dcim/devices", with related objects given whole."""
        super().__init__()
        self.tables, self._token = tables, f"nbt_{secrets.token_hex(6)}.{secrets.token_hex(20)}"
        self.version, self.max_page_size = "4.7", 1000

    @property
    def variables(self) -> dict[str, str]:
        return {"NETBOX_URL": self.url, "NETBOX_TOKEN": self._token}

    def respond(self, request: Request) -> Response:
        if request.headers.get("authorization") != f"Bearer {self._token}":
            return Response(403, {"detail": "Invalid v2 token"})
        rows = self.tables.get(request.path.removeprefix("/api/").rstrip("/"), [])
        for key, values in request.lists.items():
            if key in _FILTERS:
                rows = [row for row in rows if any(_FILTERS[key](row, value) for value in values)]
        wanted = request.query["fields"].split(",") if "fields" in request.query else None
        shown = [
            {key: value for key, value in row.items() if wanted is None or key in wanted}
            for row in request.page(rows, 50)[: self.max_page_size]
        ]
        body = {"count": len(rows), "next": "https://elsewhere.invalid/", "results": shown}
        return Response(200, body, {"API-Version": self.version})


def netbox_tables(count: int, now: datetime) -> dict[str, list[Row]]:
    """Ten access points to a site, with a secret planted wherever NetBox may keep one."""
    private = {"comments": PLANTED, "custom_fields": {"note": PLANTED}, "config_context": {"x": PLANTED}}
    common = {"status": {"value": "active", "label": "Active"}, **private}
    sites = [{"id": n + 1, "name": f"Site {n}", "slug": f"site-{n}", **common} for n in range(count // 10)]
    devices = [
        {
            "id": n + 1,
            "name": f"ap-{n}",
            "site": sites[n // 10],
            "role": {"id": 1, "name": "AP"},
            "platform": {"id": 1, "name": "OpenWrt", "slug": "openwrt"},
            "primary_ip4": {"id": n + 1, "address": f"10.{n // 256}.{n % 256}.1/24"},
            **common,
        }
        for n in range(count)
    ]
    change = {
        "id": 1,
        "time": now.isoformat(),
        "action": {"value": "update", "label": "Updated"},
        "object_repr": "ap-1",
        "prechange_data": {"status": "planned", "local_context_data": None},
        "postchange_data": {"status": "active", "local_context_data": {"x": PLANTED}},
    }
    return {
        "dcim/sites": sites,
        "dcim/devices": devices,
        "dcim/interfaces": [{"id": 1, "name": "eth0", "device": devices[1], **private}],
        "ipam/prefixes": [
            {"id": 1, "prefix": "10.0.0.0/24", "scope_type": "dcim.site", "scope": sites[0], **common}
        ],
        "core/object-changes": [change],
    }
