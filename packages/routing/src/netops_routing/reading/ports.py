"""The statements under `interface`."""

from collections.abc import Sequence

from netops_routing.addresses import ImpossibleError, family_of, parse_address, prefix_of, take_address
from netops_routing.model import Address, Port, Router
from netops_routing.reading import harmless
from netops_routing.reading.statement import NotModelledError, Statement, area_number, number

FAMILIES = {"ip": 4, "ipv6": 6}


def read_in_port(router: Router, port: Port, line: Statement) -> bool:
    match line.words:
        case ["ip" | "ipv6" as kind, "address", *rest]:
            _address(router, port, line, FAMILIES[kind], rest)
        case ["description", *rest]:
            line.put(port.settings, "description", lambda: " ".join(rest))
        case ["shutdown"]:
            line.put(port.settings, "shutdown")
            line.found_nothing = False  # people type "no shutdown" to be sure
        case ["bandwidth", *rest]:
            line.put(port.settings, "bandwidth", lambda: number(rest[0]))
        case ["mtu", *rest] | ["ip", "mtu", *rest]:
            line.put(port.settings, "mtu", lambda: number(rest[0]))
        case ["vrf", "forwarding" | "member", *_] | ["ip", "vrf", "forwarding", *_]:
            line.put(port.settings, "vrf")
            raise NotModelledError
        case ["channel-group" | "speed" as key, *rest]:
            line.put(port.settings, key, lambda: rest[0])
        case ["ip", "unnumbered", *_]:
            raise NotModelledError
        case ["standby" | "vrrp" | "glbp", *_, "ip", address, "secondary"] | [
            "standby" | "vrrp" | "glbp",
            *_,
            "ip",
            address,
        ]:
            line.put(port.settings, ("virtual", parse_address(address)))
            return False
        case ["standby" | "vrrp" | "glbp", *_, "priority", value]:
            line.put(port.settings, "priority", lambda: number(value))
        case _ if harmless.IN_A_PORT.begin(line.words):
            pass
        case ["ip" | "ipv6" as kind, "ospf" | "ospf6", *rest]:
            _ospf(port, line, FAMILIES[kind], rest)
        case _:
            return False
    return True


def _address(router: Router, port: Port, line: Statement, family: int, words: Sequence[str]) -> None:
    if line.is_negated and not words:
        port.addresses = [old for old in port.addresses if family_of(old.ip) != family]
        return
    if words[-1] == "link-local" or words[0].lower().startswith("fe80:"):
        return
    if words[0] in ("dhcp", "negotiated", "autoconfig") or words[-1] == "eui-64" or "peer" in words:
        raise NotModelledError
    ip, length, rest = take_address(words)
    if family_of(ip) != family:
        raise ImpossibleError("address", words[0])
    port.addresses = [old for old in port.addresses if old.ip != ip]
    if line.is_negated:
        return
    is_secondary = any("secondary".startswith(word.lower()) for word in rest[:1])
    new = Address(ip, prefix_of(ip, length), line.source, is_secondary)
    if router.is_frr or family == 6 or is_secondary:
        port.addresses.append(new)
    else:  # on IOS it takes the place of the primary one, which may be printed after the secondaries
        port.addresses = [new, *(old for old in port.addresses if old.is_secondary or family_of(old.ip) == 6)]


def _ospf(port: Port, line: Statement, family: int, words: Sequence[str]) -> None:
    match words:
        case ["area", *rest] | [_, "area", *rest]:
            line.put(port.settings, (family, "area"), lambda: area_number(rest[0]))
        case ["cost" | "hello-interval" | "dead-interval" as key, *rest] if "minimal" not in rest:
            line.put(port.settings, (family, key), lambda: number(rest[0], key, 65535))
        case ["network"] | ["network", "point-to-point" | "broadcast"]:
            line.put(port.settings, (family, "network"), lambda: words[1])
        case ["passive"]:
            line.switch(port.settings, (family, "passive"))
        case ["mtu-ignore"]:
            line.put(port.settings, (family, "mtu-ignore"))
        case ["authentication-key", *rest]:
            line.put(port.settings, ("text", "0"), lambda: " ".join(rest))
        case ["message-digest-key", id, *rest]:
            line.put(port.settings, ("message-digest", id), lambda: " ".join(rest[1:]))
        case ["authentication"] | ["authentication", "message-digest" | "null"]:
            line.put(port.settings, (family, "authentication"), lambda: "".join(words[1:]) or "text")
        case _:
            raise NotModelledError
