"""The reply that a tool would have given to a narrower query, worked out from a recorded wider one.

Whatever cannot be worked out raises UnknownError. A guess would pass for something that the network said.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, get_args

from netops_fleet.kit.logs import holds
from netops_fleet.kit.queries import SiteQuery
from netops_fleet.kit.sites import site_listing
from netops_network import symptoms
from netops_types.facts import DeviceState, Link, Radio, Site

Row = dict[str, Any]
Query = Mapping[str, Any]
"""A call's arguments as its tool reads them, with their defaults."""
Matches = Callable[[Row, Any], bool]


class UnsettledError(Exception):
    """The recorded reply does not settle what the query asks."""


def _equals(field: str) -> Matches:
    return lambda row, wanted: row.get(field) == wanted


def _among(field: str) -> Matches:
    return lambda row, wanted: str(row.get(field)) in map(str, wanted)


def _has_state(row: Row, wanted: str) -> bool:
    return bool(row["state"] != "online" if wanted == "not_online" else row["state"] == wanted)


def _section_holds(row: Row, wanted: str) -> bool:
    if row.get("lines_omitted"):
        raise UnsettledError
    return any(holds(line, wanted) for line in (row["section"], *row["lines"]))


def _at_either_end(row: Row, wanted: list[str]) -> bool:
    return not {row["device"], *row.get("upstream", [])[:1]}.isdisjoint(wanted)


def _at_or_below(row: Row, wanted: list[str]) -> bool:
    return not {row["device"], *row.get("upstream", [])}.isdisjoint(wanted)


_BY_DEVICE = {"devices": _among("device")}
_BY_NAME = {"devices": _among("name")}
_BY_MESSAGE: dict[str, Matches] = {"containing": lambda row, wanted: holds(row.get("message", ""), wanted)}
# For each capability, the arguments that only choose among its rows, and how each does it.
_FILTERS: dict[str, dict[str, Matches]] = {
    **dict.fromkeys(
        (
            *("alarms", "clients", "firewall", "kernel_routes", "neighbors", "sensors"),
            *("ospf_interfaces", "pools", "queues", "resolvers", "routes", "self_tests"),
        ),
        _BY_DEVICE,
    ),
    "commands": {"devices": _among("target")},
    "commits": {"devices": _among("target")},
    "configuration": _BY_DEVICE | {"containing": _section_holds},
    "device_log": _BY_DEVICE | _BY_MESSAGE,
    "devices": _BY_NAME | {"state": _has_state, "kind": _equals("kind")},
    "events": _BY_DEVICE | {"kinds": _among("kind")},
    "hosts": _BY_DEVICE | {"mac": _equals("mac")},
    "leases": _BY_DEVICE | {"ip": _equals("ip"), "mac": _equals("mac")},
    "links": {"devices": _at_either_end},
    "logins": {"result": _equals("result")},
    "peers": _BY_DEVICE | {"protocol": _equals("protocol"), "peer": _equals("peer")},
    "ports": {"ports": _among("port")},
    "radios": {"devices": _at_or_below},
    "radius_log": _BY_MESSAGE,
    "router_log": _BY_DEVICE | _BY_MESSAGE,
    "router_ports": _BY_DEVICE | {"ports": _among("port")},
    "routers": _BY_NAME,
}
# The capabilities whose window chooses rows by their `time`, and how long it is by default.
_WINDOWS = {
    **dict.fromkeys(("device_log", "events", "logins", "radius_log", "router_log"), timedelta(hours=1)),
    **dict.fromkeys(("commands", "commits", "record_changes"), timedelta(days=1)),
    "account_changes": timedelta(days=30),
    "payments": timedelta(days=60),
}
_UP = {True: "up", False: "down", None: "unknown"}
# What one row adds to its listing's `counts`.
_COUNTS: dict[str, Callable[[Row], dict[str, int]]] = {
    "clients": lambda row: {{True: "wired", False: "wireless", None: "other"}[row.get("wired")]: 1},
    "commands": lambda row: {"failed" if row.get("failed") else "other": 1},
    "events": lambda row: {row["kind"]: row.get("repeats", 1)},
    "firewall": lambda row: {} if row.get("enabled") is False else {row.get("action", "other"): 1},
    "leases": lambda row: {row.get("status", "unknown"): 1},
    "links": lambda row: {"unwell": symptoms.is_unwell_link(Link.model_validate(row))},
    "logins": lambda row: {f"{row['result']}s": row.get("repeats", 1), f"{row['result']}ed_users": 1},
    "peers": lambda row: {f"{row['protocol']}_{_UP[row.get('up')]}": 1},
    "radios": lambda row: {"unwell": symptoms.is_unwell_radio(Radio.model_validate(row))},
    "router_ports": lambda row: {"disabled" if row.get("enabled") is False else _UP[row.get("up")]: 1},
    "self_tests": lambda row: {row.get("status", "unknown"): 1},
}


def narrowed(
    capability: str, asked: Query, recorded: Query, reply: Row, *, now: datetime, devices: Collection[str]
) -> Row:
    """`devices` are the names that the server is known to have at the site. Any other might have been an error."""
    changed = {name for name in asked if name != "limit" and _given(asked[name]) != _given(recorded[name])}
    if asked.get("site") and asked["site"] == reply.get("site"):
        changed.discard("site")
    if capability in ("sites", "planned_sites") and "text" in changed and not reply["omitted"]:
        return _reordered(reply, asked)
    is_whole_site = capability == "devices" and not any(map(asked.get, ("devices", "kind", "state")))
    if is_whole_site and changed == {"state"} and recorded["state"] == "not_online":
        return _with_the_online_omitted(reply, asked["limit"])
    rows = reply["items"]
    if changed and reply["omitted"]:  # nobody knows which of the omitted rows would match
        raise UnsettledError
    for name in changed - {"since", "until"}:
        matches = _FILTERS.get(capability, {}).get(name)
        if not matches or not _is_narrower(name, asked[name], recorded[name]):
            raise UnsettledError
        rows = [row for row in rows if matches(row, asked[name])]
    if changed & {"since", "until"}:
        rows = _in_window(capability, rows, asked, recorded, now)

    header = {key: value for key, value in reply.items() if key != "items"}
    if "devices" in changed:
        header = _for_devices(header, asked, devices)
    if "ports" in changed and not {str(row["port"]) for row in reply["items"]} >= set(
        map(str, asked["ports"])
    ):
        raise UnsettledError  # a router lists some ports only by name
    if len(rows) < len(reply["items"]):
        header["total"] = len(rows)
        if "counts" in header and capability != "devices":  # those count the whole site, whatever is asked
            header["counts"] = _recounted(capability, rows, reply)
    rows = rows[: asked.get("limit")]
    return header | {"omitted": header["total"] - len(rows), "items": rows}


def _given(value: Any) -> Any:
    return None if value == [] else value


def _with_the_online_omitted(reply: Row, limit: int) -> Row:
    """Lost devices come first and `counts` covers the site, so this is the whole list as a limit would cut it."""
    total, rows = (
        sum(reply["counts"].get(state, 0) for state in get_args(DeviceState)),
        reply["items"][:limit],
    )
    return reply | {"total": total, "omitted": total - len(rows), "items": rows}


def _reordered(reply: Row, asked: Query) -> Row:
    """A list of sites is the same for any text, which only says which come first."""
    stored = {row["id"]: row for row in reply["items"]}
    found = site_listing([Site.model_validate(row) for row in stored.values()], SiteQuery(**asked))
    return reply | {"omitted": found.omitted, "items": [stored[site.id] for site in found.items]}


def _is_narrower(name: str, asked: Any, recorded: Any) -> bool:
    if not (asked and recorded):
        return bool(asked)
    if isinstance(asked, list):
        return set(map(str, asked)) <= set(map(str, recorded))
    if name == "containing":
        return recorded.casefold() in asked.casefold()
    return name == "state" and recorded == "not_online" and asked != "online"


def _for_devices(header: Row, asked: Query, known: Collection[str]) -> Row:
    names = set(asked["devices"])
    unread = {
        key: [name for name in header.get(key, ()) if name in names] for key in ("no_answer", "not_asked")
    }
    is_search = asked.get("text") is not None  # what a text names depends on where it is looked up
    if is_search or not names <= set(known) or names <= {*unread["no_answer"], *unread["not_asked"]}:
        raise UnsettledError
    return {key: value for key, value in (header | unread).items() if value or key not in unread}


def _recounted(capability: str, rows: list[Row], reply: Row) -> dict[str, int]:
    """Checks read `counts`, and take a missing one for none. So it is neither kept nor dropped."""

    def counted(rows: list[Row]) -> dict[str, int]:
        counts = Counter[str]({"unwell": 0} if "unwell" in reply["counts"] else {})
        for row in rows:
            counts.update(_COUNTS[capability](row))
        return dict(counts)

    if capability not in _COUNTS or counted(reply["items"]) != reply["counts"]:
        raise UnsettledError
    return counted(rows)


def _in_window(capability: str, rows: list[Row], asked: Query, recorded: Query, now: datetime) -> list[Row]:
    if capability not in _WINDOWS:
        raise UnsettledError
    (since, until), (first, last) = (_window(each, _WINDOWS[capability], now) for each in (asked, recorded))
    if not first <= since < until or min(until, now) > last:
        raise UnsettledError
    kept = []
    for row in rows:
        time = datetime.fromisoformat(row["time"]) if "time" in row else None
        if time and time < since:
            continue
        is_later = bool(time and asked["until"] and time > until)
        # A row that repeats has only the time of its last, so its others may lie on either side.
        if row.get("repeats") and (since > first or is_later):
            raise UnsettledError
        if not is_later:
            kept.append(row)
    return kept


def _window(query: Query, length: timedelta, now: datetime) -> tuple[datetime, datetime]:
    since, until = (
        time and time.replace(tzinfo=time.tzinfo or UTC) for time in (query["since"], query["until"])
    )
    return since or (until or now) - length, until or now
