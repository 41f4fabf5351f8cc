"""The kernel's routes and policy rules."""

from collections.abc import Iterator

from netops_fleet.kit.rows import Row, dig, rows, text, whole
from netops_types.facts import PolicyRule
from netops_types.router_facts import NextHop, RouteEntry

_RULE_WORDS = {"src": "from", "dst": "to", "table": "lookup"}
_PLAIN_RULE_KEYS = {"priority", "src", "dst", "iif", "table", "action", "protocol"}
# From these values up, a route's own settings hamper nothing.
_AMPLE = {"hoplimit": 32, "mtu": 1280, "advmss": 1200, "window": 16_384, "cwnd": 10, "ssthresh": 10}


def kernel_route(device: str, row: Row, *, is_v6: bool) -> RouteEntry:
    prefix, kind = row["dst"], row.get("type", "unicast")
    if prefix == "default":
        prefix = "::/0" if is_v6 else "0.0.0.0/0"
    hops = [hop for hop in rows(row.get("nexthops")) or [row] if hop.get("dev") and kind == "unicast"]
    live = [hop for hop in hops if not {"dead", "linkdown"} & set(hop.get("flags") or [])]
    return RouteEntry(
        device=device,
        prefix=prefix if "/" in prefix else f"{prefix}/{128 if is_v6 else 32}",
        # The kernel takes the credit for a network that a router has advertised.
        protocol="ra"
        if is_v6 and "expires" in row and row.get("protocol") == "kernel"
        else text(row.get("protocol")) or "manual",
        action="local"
        if kind in ("local", "broadcast")
        else "forward"
        if live
        else "unresolved"
        if hops
        else "drop",
        next_hops=[
            NextHop(via=hop.get("gateway") or dig(hop, "via", "host"), interface=hop["dev"])
            for hop in live or hops
        ]
        or None,
        metric=whole(row.get("metric")),
        table=text(row.get("table")) or "main",
        limits=dict(_low_settings(row)) or None,
    )


def redirects(found: list[Row]) -> list[Row]:
    """From `ip route get`. What an ICMP redirect has taught the kernel stands in no table."""
    return [row | {"protocol": "redirect"} for row in found if "redirected" in (row.get("cache") or ())]


def _low_settings(route: Row) -> Iterator[tuple[str, int]]:
    for settings in rows(route.get("metrics")):
        for name, ample in _AMPLE.items():
            if 0 < (value := whole(settings.get(name)) or 0) < ample:
                yield name, value


def policy_rules(device: str, found: list[Row]) -> Iterator[PolicyRule]:
    """Those that can send a packet past the main table. A VRF's own is left out."""
    for row in found:
        if row.get("priority") in (0, 32766, 32767) or "l3mdev" in row:
            continue
        said = dict(row)
        for key in ("src", "dst"):
            if length := said.pop(f"{key}len", None):
                said[key] = f"{said[key]}/{length}"
        words = (
            _RULE_WORDS.get(key, key) + ("" if value is None else f" {value}") for key, value in said.items()
        )
        is_plain = said.keys() <= _PLAIN_RULE_KEYS and ("table" in said or "action" in said)
        yield PolicyRule(
            device=device,
            rule=" ".join(words),
            priority=row["priority"],
            source=None if said.get("src") == "all" else said.get("src"),
            destination=said.get("dst"),
            arrives_on=said.get("iif"),
            table=text(said.get("table")),
            has_other_terms=not is_plain or None,
        )
