"""The statements of a BGP neighbour, group or template: on its line, or in its block."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from netops_routing.addresses import looks_like_address, parse_address, take_prefix
from netops_routing.model.dialects import EOS, IOS_XR
from netops_routing.model.protocols import Bgp, LocalAs, NeighborKey, Redistribution
from netops_routing.model.router import RouterConfig, Vrf
from netops_routing.model.settings import Statements
from netops_routing.reading.cli import harmless
from netops_routing.reading.cli.ports import port_range
from netops_routing.reading.cli.statement import Mode, Statement, port_named
from netops_routing.reading.values import NotModelledError, as_number, number

_KINDS_OF_COMMUNITY = ("standard", "extended", "large")
_FLAGS = {"route-reflector-client", "as-override", "next-hop-unchanged"}
_LISTS = {"route-map": "policy", "route-policy": "policy"} | {
    each: each for each in ("prefix-list", "filter-list", "distribute-list")
}


class BgpScope(NamedTuple):
    vrf: Vrf
    bgp: Bgp
    family: int | None = None
    """None outside any address family."""

    def families(self, *, both: bool) -> Sequence[int]:
        """Outside any address family, a statement is either for both or for IPv4."""
        return [self.family] if self.family else (4, 6) if both else (4,)


def is_a_vpn(family: Sequence[str]) -> bool:
    return family[0] in ("vpnv4", "vpnv6", "vpn-ipv4", "vpn-ipv6", "evpn") or family[-1] in ("evpn", "vpn")


def note_vpn(config: RouterConfig, line: Statement, family: Sequence[str]) -> None:
    config.note_vpn("EVPN" if "evpn" in family else "an MPLS VPN", line.source)


def read_neighbor(scope: BgpScope, line: Statement) -> Mode | bool:
    config, neighbors = scope.vrf.config, scope.bgp.neighbors
    has_blocks = config.dialect.activates == "nothing"
    key: NeighborKey
    match line.words:
        case ["neighbor", "interface", ports, *words] if config.dialect.name == EOS.name:
            for name in port_range(config, line, [ports]):
                _read_on_one_line(scope, line, name, ["interface", *words])
            return True
        case ["neighbor", who, *words] if not has_blocks:
            _read_on_one_line(scope, line, parse_address(who) if looks_like_address(who) else who, words)
            return True
        case ["bgp", "listen", "range", wide, *words]:
            key = take_prefix([wide])[0]
            by_filter = ["remote-as", "any"] if "peer-filter" in words else []
            _read_on_one_line(scope, line, key, [*words[:2], *(by_filter or words[2:])])
            return True
        case _ if scope.family and has_blocks:
            return False
        case ["neighbor", who, *words]:
            key = (
                (take_prefix([who])[0] if "/" in who else parse_address(who))
                if looks_like_address(who)
                else port_named(config, [who], line.source)
            )
        case ["template", _, key, *words] | [_, key, *words]:
            pass
        case _:
            return False
    if line.is_negated and not words:
        line.found_nothing = neighbors.pop(key, None) is None
        return True
    own = neighbors.setdefault(key, Statements())
    if line.words[0] == "neighbor" and isinstance(key, str):
        own["interface"] = (True, line.source)
    title = f"router bgp {' '.join(line.words[: len(line.words) - len(words)])}"
    return Mode(
        partial(_read_in_block, scope._replace(family=None), key, title),
        title,
        ("neighbor", key),
        None,
        words,
    )


def _read_in_block(scope: BgpScope, key: NeighborKey, title: str, line: Statement) -> Mode | bool:
    own = scope.bgp.neighbors.setdefault(key, Statements())
    match line.words:
        case ["address-family", *_] if scope.family:
            return False
        case ["address-family", "ipv4" | "ipv6" as name, "unicast", *rest]:
            if not (line.is_negated and rest):
                line.switch(own, (int(name[-1]), "activate"))
            inner = partial(_read_in_block, scope._replace(family=int(name[-1])), key, title)
            return Mode(inner, f"{title} address-family", ("neighbor", key), None, rest)
        case ["address-family", *family]:
            if is_a_vpn(family) and not line.is_negated:
                note_vpn(scope.vrf.config, line, family)
            return Mode(None, "address-family", ("neighbor", key), is_unmodelled="labeled-unicast" in family)
    if scope.family and line.words[0] not in ("inherit", "use"):
        return _read_of_a_family(
            scope, own, line, line.words, [scope.family]
        ) or harmless.OF_A_NEIGHBOR.begin(line.words)
    return _read_setting(scope, own, line, line.words, scope.families(both=True))


def _read_on_one_line(scope: BgpScope, line: Statement, key: NeighborKey, words: Sequence[str]) -> None:
    neighbors = scope.bgp.neighbors
    if line.is_negated and (
        not words
        or words[0] in ("interface", "peer-group", "peer")
        or (words[0] == "remote-as" and isinstance(key, int))
    ):
        line.found_nothing = neighbors.pop(key, None) is None
        for member in [name for name, own in neighbors.items() if own.value("peer-group") == key]:
            del neighbors[member]
        return
    if (own := neighbors.get(key)) is None:
        own = (
            Statements()
            if line.is_negated and words[0] != "activate"
            else neighbors.setdefault(key, Statements())
        )
    if words[0] == "interface" and isinstance(key, str):
        line.put(own, "interface")
        scope.vrf.config.port(key, scope.bgp.source)  # FRR does not print a port that has no settings
        words = [word for word in words[1:] if word != "v6only"]
    if len(words) == 4 and words[0] == "peer-group" and words[2] == "remote-as":
        _read_setting(scope, own, line, words[2:], ())
        words = words[:2]
    families = scope.families(both=scope.vrf.config.dialect.name == EOS.name)
    if not _read_setting(scope, own, line, words, families):
        raise NotModelledError(("neighbor", key))


def _read_setting(
    scope: BgpScope, own: Statements, line: Statement, words: Sequence[str], families: Sequence[int]
) -> bool:
    match words:
        case ["remote-as", *rest]:
            line.put(own, "remote-as", lambda: _remote_as(rest[0]))
        case ["activate"]:
            line.switch(own, (scope.family or 4, "activate"))
        case _ if _read_of_a_family(scope, own, line, words, families):
            pass
        case [] | ["peer-group"] | ["peer", "group"]:
            pass
        case ["peer-group", name] | ["peer", "group", name]:
            line.put(own, "peer-group", lambda: name)
        case ["inherit" | "use", kind, name, *_]:
            parent = (scope.family if kind in ("peer-policy", "af-group") else None, name)
            others = tuple(each for each in own.value("inherits", ()) if each != parent)
            own["inherits"] = (others if line.is_negated else (*others, parent), line.source)
        case ["description" | "password" as kind, *rest]:
            line.put(own, kind, lambda: " ".join(rest))
        case ["update-source", *rest]:
            is_address = rest and looks_like_address(rest[0])
            line.put(
                own,
                "update-source",
                lambda: (
                    parse_address(rest[0]) if is_address else port_named(scope.vrf.config, rest, line.source)
                ),
            )
        case ["ebgp-multihop", *rest] | ["ttl-security", "hops", *rest] | ["ttl", "maximum-hops", *rest]:
            line.put(own, "hops", lambda: number(rest[0]) if rest else 255)
        case ["shutdown", *_]:
            line.switch(own, "shutdown")
        case ["disable-connected-check" | "ignore-connected-check" | "ttl-security"]:
            line.put(own, "disable-connected-check")
        case ["passive"] | ["transport", "connection-mode", "passive"]:
            line.put(own, "passive")
        case ["local-as", *rest] if "dual-as" not in rest and "fallback" not in rest:
            line.put(
                own,
                "local-as",
                lambda: LocalAs(as_number(rest[0]), "no-prepend" in rest, "replace-as" in rest),
            )
        case _:
            return harmless.OF_A_NEIGHBOR.begin(words)
    return True


def _remote_as(word: str) -> int | str:
    return {"auto": "any", "route-map": "any"}.get(word, word) if word[0].isalpha() else as_number(word)


def _read_of_a_family(
    scope: BgpScope, own: Statements, line: Statement, words: Sequence[str], families: Sequence[int]
) -> bool:
    dialect = scope.vrf.config.dialect

    def put(word: str, value: object = True) -> None:
        for family in families:
            line.put(own, (family, word), lambda: value)

    def switch(*keys: str) -> None:
        for key in ((family, word) for family in families for word in keys):
            line.switch(own, key)

    match words:
        case [kind, *name, "in" | "out" as way] if kind in _LISTS:
            put(f"{_LISTS[kind]} {way}", "".join(name))
        case [flag, *_] if flag in _FLAGS:
            switch(flag)
        case ["next-hop-self", *rest]:
            put("next-hop-self", None if "inheritance-disable" in rest else "all" if rest else "external")
        case ["default-originate", *rest]:
            named = [each for each in rest if each != "always"]
            put("default-originate", Redistribution("".join(named[1:]) or None, words=frozenset(rest)))
        case ["send-community", *rest]:
            is_all = rest[:1] in (["both"], ["all"]) or (not rest and dialect.name in (EOS.name, "FRR"))
            switch(*(f"send {kind}" for kind in (_KINDS_OF_COMMUNITY if is_all else rest or ["standard"])))
        case ["send-community-ebgp" | "send-extended-community-ebgp" as word, *_] if dialect is IOS_XR:
            switch(*(["send extended"] if "extended" in word else ["send standard", "send large"]))
        case ["weight", *rest]:
            put("weight", number(rest[0]) if rest else 0)
        case ["allowas-in", *rest] if rest != ["origin"]:
            put("allowas-in", number(rest[0]) if rest else 3)
        case ["remove-private-as" | "remove-private-AS", *rest]:
            put(
                "remove-private",
                "replace" if any("replace" in each for each in rest) else "all" if rest else "only",
            )
        case ["disable-peer-as-check"]:
            put("peer-as check", False)
        case ["maximum-prefix" | "maximum-routes" | "maximum-accepted-routes", *rest]:
            line.put(own, "maximum-prefix", lambda: 0 if "warning-only" in rest else number(rest[0]))
        case (
            ["advertise", "additional-paths", "all"]
            | ["addpath-tx-all-paths"]
            | ["additional-paths", "send", "any"]
        ):
            line.put(scope.bgp.settings, "add-path")
            switch("add-path send")
        case ["additional-paths", *ways] if {*ways} <= {"send", "receive"}:
            switch(*(f"add-path {way}" for way in ways if way == "receive"))
        case _:
            return False
    return True
