"""`protocols bgp`. A neighbour takes what it does not set from its group, and that from the protocol."""

from collections.abc import Sequence

from netops_routing.addresses import parse_address
from netops_routing.model.dialects import ALL_PATHS
from netops_routing.model.protocols import ANY_KEY, Bgp, LocalAs, NeighborKey
from netops_routing.model.router import Vrf
from netops_routing.model.settings import Statements
from netops_routing.reading.junos.lines import SetLine, prefix_in, read_each
from netops_routing.reading.junos.policy import JunosPolicies
from netops_routing.reading.junos.words import Words, hides_a_key
from netops_routing.reading.phrases import Phrases
from netops_routing.reading.values import NotModelledError, as_number, dotted_number, number

_PROTOCOL = "protocols bgp"
_HARMLESS = Phrases("""
    accept-remote-nexthop, authentication-algorithm, bfd-liveness-detection, bgp-error-tolerance, bmp,
    damping, enforce-first-as, graceful-restart, hold-time, idle-after-switch-over, include-mp-next-hop, keep,
    local-interface, log-updown, mtu-discovery, no-aggregator-id, out-delay, output-queue-priority,
    precision-timers, tcp-aggressive-transmission, tcp-mss, traceoptions, ttl, type external,
    unconfigured-peer-graceful-restart, vpn-apply-export
""")
_HARMLESS_IN_A_FAMILY = Phrases("""
    accepted-prefix-limit, damping, extended-nexthop, graceful-restart, output-queue-priority, prefix-limit,
    protection, rib-group
""")
_SELECTION = {
    "always-compare-med": "always-compare-med",
    "external-router-id": "compare-routerid",
    "as-path-ignore": "ignore",
}
_FAMILIES = {"inet": 4, "inet6": 6}


def read_bgp(vrf: Vrf, lines: Sequence[SetLine], skip: int, policies: JunosPolicies) -> None:
    shared = Statements(vrf.config.main.settings | vrf.settings)
    bgp = vrf.bgp = Bgp(shared.value("asn", 0), lines[0].source)
    bgp.settings.update(
        {key: found for key, found in shared.items() if key == "confederation" or key[0] == "member"}
    )
    if "loops" in shared:
        bgp.settings["allowas-in"] = (shared.value("loops") - 1, shared.source("loops"))
    bgp.neighbors[_PROTOCOL] = Statements()
    if "source" in vrf.config.settings and not vrf.table:
        bgp.neighbors[_PROTOCOL]["usual source"] = vrf.config.settings["source"]
    reader = _Reader(vrf, bgp)
    read_each(vrf.config, lines, reader.read, "bgp", vrf.table, skip)
    for (key, way), chain in reader.chains.items():
        name = policies.chain(chain, permits=way == "in", also={"bgp"})
        reader.for_both(bgp.neighbors[key], chain[0], f"policy {way}", name)
    for own in bgp.neighbors.values():
        if "families" in own:  # the narrowest level that names any family names them all
            own.update(
                {
                    (family, "activate"): (("family", family) in own, own.source("families"))
                    for family in (4, 6)
                }
            )
        bgp.asn = bgp.asn or (own.value("local-as").asn if "local-as" in own else 0)
    reader.finish()


class _Reader:
    def __init__(self, vrf: Vrf, bgp: Bgp) -> None:
        self._vrf, self._bgp = vrf, bgp
        self.chains: dict[tuple[NeighborKey, str], list[SetLine]] = {}
        self._multipath: list[tuple[NeighborKey, SetLine]] = []

    def _level(self, key: NeighborKey, parent: str, line: SetLine) -> Statements:
        own = self._bgp.neighbors.setdefault(key, Statements())
        own.setdefault("peer-group", (parent, line.source))
        return own

    def read(self, line: SetLine, words: Words) -> bool:
        key: NeighborKey = _PROTOCOL
        if words[0] == "group":
            key, words = words[1], words[2:]
            self._level(key, _PROTOCOL, line)
            if words[:1] in (("neighbor",), ("allow",)):
                group, key = (
                    key,
                    parse_address(words[1].partition("%")[0])
                    if words[0] == "neighbor"
                    else prefix_in(words[1].replace("all", "0/0")),
                )
                words = words[2:]
                self._level(key, group, line)
        while words:  # several settings may be typed on one line
            if (used := self._read_setting(key, self._bgp.neighbors[key], line, words)) == 0:
                raise NotModelledError(("neighbor", key))
            words = words[used:]
        return True

    def for_both(self, own: Statements, line: SetLine, word: str, value: object = True) -> None:
        for family in (4, 6):
            line.put(own, (family, word), value)

    def _read_setting(self, key: NeighborKey, own: Statements, line: SetLine, words: Words) -> int:
        """Gives the number of words that it took."""
        match words:
            case _ if hides_a_key(words) and not line.is_stub:
                line.put(own, "password", ANY_KEY)
                return len(words)
            case ["peer-as", asn, *_]:
                line.put(own, "remote-as", as_number(asn))
            case ["type", "internal", *_]:
                own.setdefault("remote-as", ("internal", line.source))
            case ["type", "external", *_]:
                pass
            case ["local-address", address, *_]:
                line.put(own, "update-source", parse_address(address))
            case ["description" | "authentication-key" | "authentication-key-chain" as word, text, *_]:
                line.put(
                    own,
                    "description" if word == "description" else "password",
                    text if "chain" not in word else f"chain {text}",
                )
            case ["preference", value, *_]:
                line.put(own, "distance", number(value))
            case ["cluster", identifier, *_]:
                line.put(self._bgp.settings, "cluster-id", dotted_number(identifier))
                self.for_both(own, line, "route-reflector-client")
            case _:
                return len(words) if self._read_whole(key, own, line, words) else 0
        return 2

    def _read_whole(self, key: NeighborKey, own: Statements, line: SetLine, words: Words) -> bool:
        settings = self._bgp.settings
        match words:
            case ["import" | "export" as word, *names] if names:
                self.chains.setdefault((key, "in" if word == "import" else "out"), []).append(
                    line._replace(words=tuple(names))
                )
            case ["family", name, *rest]:
                return self._read_family(own, line, name, rest)
            case ["local-as", *rest] if "alias" not in rest:
                old = own.value("local-as", LocalAs(self._bgp.asn))
                asn = as_number(rest[0]) if rest[0][0].isdigit() else old.asn
                line.put(
                    own,
                    "local-as",
                    LocalAs(
                        asn,
                        old.no_prepend or "private" in rest,
                        old.replace_as or "no-prepend-global-as" in rest,
                    ),
                )
                if "loops" in rest:
                    self.for_both(own, line, "allowas-in", number(rest[rest.index("loops") + 1]) - 1)
            case ["multihop", *rest]:
                own["hops"] = (number(rest[1]) if rest[:1] == ["ttl"] else own.value("hops", 64), line.source)
                line.put(own, "disable-connected-check")
                if "no-nexthop-change" in rest:
                    self.for_both(own, line, "next-hop-unchanged")
            case ["multipath", *rest] if "disable" not in rest:
                self._multipath.append((key, line))
                if "multiple-as" in rest:
                    line.put(settings, "multipath-relax")
            case ["passive"] | ["shutdown" | "disable", *_]:
                line.put(own, "passive" if words[0] == "passive" else "shutdown")
            case ["as-override"]:
                self.for_both(own, line, "as-override")
            case ["advertise-peer-as" | "no-advertise-peer-as" as word]:
                self.for_both(own, line, "peer-as check", word.startswith("no-"))
            case ["remove-private", *rest]:
                self.for_both(own, line, "remove-private", "replace" if "replace" in rest else "all")
            case ["advertise-inactive"]:
                line.put(settings, "advertise-inactive")
            case ["no-client-reflect"]:
                line.put(settings, "reflection", False)
            case ["path-selection", word] if word in _SELECTION:
                line.put(settings, _SELECTION[word])
            case _:
                return _HARMLESS.begin(words)
        return True

    def _read_family(self, own: Statements, line: SetLine, name: str, words: Sequence[str]) -> bool:
        line.put(own, "families")
        if name in ("inet-vpn", "inet6-vpn", "evpn"):
            self._vrf.config.note_vpn("EVPN" if name == "evpn" else "an MPLS VPN", line.source)
        if name in _FAMILIES and words[:1] == ["labeled-unicast"]:
            if "inet.3" not in words:  # its routes are taken for plain ones, and their labels are named
                line.put(own, ("family", _FAMILIES[name]))
            return False
        if name not in _FAMILIES or words[:1] not in ([], ["unicast"], ["any"]):
            line.pass_over(self._vrf.config, "bgp")
            return True
        family = _FAMILIES[name]
        line.put(own, ("family", family))
        match words[1:]:
            case ["loops", count]:
                line.put(own, (family, "allowas-in"), number(count) - 1)
            case ["add-path", way, *_]:
                line.put(self._bgp.settings, "add-path")
                line.put(own, (family, f"add-path {way}"))
            case ["prefix-limit" | "accepted-prefix-limit", "maximum", limit, *_]:
                line.put(own, "maximum-prefix", number(limit))
            case [_, *_]:
                return _HARMLESS_IN_A_FAMILY.begin(words[1:])
        return True

    def finish(self) -> None:
        bgp = self._bgp
        for key, line in self._multipath:
            group = bgp.neighbors[key if isinstance(key, str) else bgp.neighbors[key].value("peer-group")]
            is_internal = group.value("remote-as") in ("internal", bgp.asn)
            for kind in ("ebgp", "ibgp") if key == _PROTOCOL else ("ibgp" if is_internal else "ebgp",):
                self.for_both(bgp.settings, line, f"{kind} paths", ALL_PATHS)
        for own in bgp.neighbors.values() if "usual source" in bgp.neighbors[_PROTOCOL] else ():
            if own.value("remote-as") == "internal":
                own.setdefault("update-source", bgp.neighbors[_PROTOCOL]["usual source"])
