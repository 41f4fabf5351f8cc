"""EIGRP, RIP and the rest, which are not modelled. Only where they run is read."""

from collections.abc import Sequence
from functools import partial

from netops_routing.addresses import classful, parse_address, span_of
from netops_routing.model.router import RouterConfig, Vrf
from netops_routing.reading.cli.statement import Mode, Statement

_ITS_OWN = (
    "redistribute",
    "passive-interface",
    "distribute-list",
    "af-interface",
    "topology",
    "eigrp",
    "version",
    "neighbor",
)


def open_other_protocol(config: RouterConfig, line: Statement, kind: str, words: Sequence[str]) -> Mode:
    title = " ".join(line.words)
    if line.is_negated:
        for vrf in config.vrfs.values():
            for key in [key for key in vrf.settings if key[:2] == ("runs on", kind)]:
                del vrf.settings[key]
        line.found_nothing = True  # unless it undoes the note of its own block
        return Mode(None)
    is_named = kind == "eigrp" and words and not words[0].isdecimal() and config.dialect.name == "Cisco IOS"
    # A named EIGRP runs nowhere until it has an address family.
    return (
        Mode(partial(_read, config.main, kind), title, "") if is_named else _running(config.main, kind, title)
    )


def _running(vrf: Vrf, kind: str, title: str) -> Mode:
    return Mode(partial(_read, vrf, kind), title, "routes", vrf.table, is_unmodelled=True)


def _read(vrf: Vrf, kind: str, line: Statement) -> Mode | bool:
    match line.words:
        case (
            ["address-family", *_, "vrf", table] | ["address-family", *_, "vrf", table, _, _] | ["vrf", table]
        ):
            return _running(vrf.config.vrf(table), kind, f"router {kind} vrf {table}")
        case ["address-family", *_]:
            return _running(vrf, kind, f"router {kind} address-family")
        case ["network", address, *wildcard] if address[0].isdigit() and "/" not in address:
            ip = parse_address(address)
            span = (
                (ip & ~parse_address(wildcard[0]), parse_address(wildcard[0]))
                if wildcard
                else span_of(classful(ip))
            )
            line.put(vrf.settings, ("runs on", kind, span))
            return True
    return line.words[0] in _ITS_OWN and Mode(None)
