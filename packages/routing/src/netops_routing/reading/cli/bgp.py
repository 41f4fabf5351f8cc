"""The statements under `router bgp`, but for those of a neighbour."""

from collections.abc import Sequence
from functools import partial

from netops_routing.addresses import Prefix, classful, parse_address, take_prefix
from netops_routing.model.dialects import EOS, IOS_XR
from netops_routing.model.protocols import Aggregate, Bgp
from netops_routing.model.router import RouterConfig, Vrf
from netops_routing.model.settings import Rejected
from netops_routing.reading.cli import harmless
from netops_routing.reading.cli.neighbors import BgpScope, is_a_vpn, note_vpn, read_neighbor
from netops_routing.reading.cli.statement import (
    PROTOCOLS,
    Mode,
    Statement,
    read_redistribute,
    redistribution,
)
from netops_routing.reading.cli.vrfs import read_leak
from netops_routing.reading.values import NotModelledError, as_number, dotted_number, number

# As written after an optional "bgp", and as the engine knows them.
_SWITCHES = {
    "advertise-inactive": "advertise-inactive",
    "always-compare-med": "always-compare-med",
    "bestpath always-compare-med": "always-compare-med",
    "bestpath as-path ignore": "ignore",
    "bestpath as-path multipath-relax": "multipath-relax",
    "bestpath compare-routerid": "compare-routerid",
    "bestpath med always": "always-compare-med",
    "bestpath med missing-as-worst": "missing-as-worst",
    "bestpath tie-break router-id": "compare-routerid",
    "client-to-client reflection": "reflection",
    "default ipv4-unicast": "ipv4-unicast",
    "default ipv6-unicast": "ipv6-unicast",
    "deterministic-med": "deterministic-med",
    "disable-ebgp-connected-route-check": "disable-ebgp-connected-route-check",
    "ebgp-requires-policy": "ebgp-requires-policy",
    "ibgp policy out enforce-modifications": "allow-outbound-policy",
    "network import-check": "import-check",
    "redistribute-internal": "redistribute-internal",
    "route-reflector allow-outbound-policy": "allow-outbound-policy",
    "shutdown": "shutdown",
}


def open_bgp(config: RouterConfig, line: Statement, words: Sequence[str]) -> Mode | bool:
    is_in_vrf = words[1:2] == ["vrf"] and config.dialect.is_frr
    vrf = config.vrf(words[2] if words[2] != "default" else "") if is_in_vrf else config.main
    rest = words[3:] if is_in_vrf else words[1:]
    if line.is_negated and not rest:
        line.found_nothing = not vrf.bgp or any(as_number(word) != vrf.bgp.asn for word in words[:1])
        for each in () if line.found_nothing else [vrf] if config.dialect.is_frr else config.vrfs.values():
            each.bgp = None
        config.unmodelled = [
            each for each in config.unmodelled if vrf.bgp or not each.text.startswith("router bgp")
        ]
        return True
    asn = vrf.bgp.asn if vrf.bgp and not words else as_number(words[0])
    bgp = vrf.bgp = vrf.bgp or Bgp(asn, line.source)
    if bgp.asn != asn:
        why = f"BGP already runs here as AS {bgp.asn}, so this block is refused"
        config.rejected.append(Rejected("second AS", why, line.source))
        return Mode(
            lambda inner: inner.words[0] in ("neighbor", "network", "address-family", "bgp") and Mode(None),
            "",
            "",
        )
    return _block(BgpScope(vrf, bgp), "", rest)


def _block(scope: BgpScope, title: str, rest: Sequence[str] = ()) -> Mode:
    return Mode(partial(_read, scope), f"router bgp {title}".strip(), "bgp", scope.vrf.table, rest)


def _in_vrf(scope: BgpScope, table: str, line: Statement) -> BgpScope:
    vrf: Vrf = scope.vrf.config.vrf("" if table == "default" else table)
    vrf.bgp = vrf.bgp or Bgp(scope.bgp.asn, line.source)
    return BgpScope(vrf, vrf.bgp)


def _read(scope: BgpScope, line: Statement) -> Mode | bool:
    match line.words:
        case ["neighbor" | "template" | "neighbor-group" | "session-group" | "af-group", *_] | [
            "bgp",
            "listen",
            "range",
            *_,
        ]:
            return read_neighbor(scope, line)
        case ["address-family", *words] if scope.family is None:
            return _open_family(scope, line, words)
        case ["vrf", table, *rest] if scope.family is None and not (
            scope.vrf.table or scope.vrf.config.dialect.is_frr
        ):
            return _block(_in_vrf(scope, table, line), f"vrf {table}", rest)
        case ["vlan" | "vlan-aware-bundle" | "vpws" | "rpki" | "bmp", *_]:
            return Mode(None)
    return (
        _read_routes(scope, line)
        or _read_settings(scope, line)
        or read_leak(scope.vrf, [scope.family or 4], line)
    )


def _open_family(scope: BgpScope, line: Statement, words: Sequence[str]) -> Mode | bool:
    if line.is_negated:
        return False
    title = " ".join(["address-family", *words])
    if words[0] in ("ipv4", "ipv6") and words[1:2] in ([], ["unicast"], ["vrf"]):
        rest = words[1:][words[1:2] == ["unicast"] :]
        scope, rest = (_in_vrf(scope, rest[1], line), rest[2:]) if rest[:1] == ["vrf"] else (scope, rest)
        return _block(scope._replace(family=int(words[0][-1])), title, rest)

    def read_in_other_family(inner: Statement) -> Mode | bool:
        if inner.words[0] == "neighbor" and inner.words[-1] == "activate" and not inner.is_negated:
            if is_a_vpn(words):
                note_vpn(scope.vrf.config, line, words)
            elif "labeled-unicast" in words:
                raise NotModelledError
        is_its_own = inner.words[0] in ("network", "redistribute", "bgp", "maximum-paths")
        has_no_blocks = scope.vrf.config.dialect.activates != "nothing"
        return (is_its_own or (inner.words[0] == "neighbor" and has_no_blocks)) and Mode(None)

    return Mode(read_in_other_family, f"router bgp {title}", "bgp" if "labeled-unicast" in words else "")


def _read_routes(scope: BgpScope, line: Statement) -> bool:
    bgp, config = scope.bgp, scope.vrf.config
    is_eos = config.dialect.name == EOS.name
    match line.words:
        case ["network", *words] if words != ["import-check"]:
            prefix, others = _network(words)
            line.put(bgp.networks, prefix, lambda: redistribution(others))
        case ["aggregate-address", *words]:
            prefix, flags = take_prefix(words)
            _aggregate(config, bgp, line, prefix, flags)
        case ["redistribute", protocol, *words] if protocol in PROTOCOLS:
            for family in scope.families(both=is_eos):
                read_redistribute(config, line, bgp.redistributes, (family, PROTOCOLS[protocol]), words)
        case ["default-information", "originate"]:
            line.put(bgp.settings, (scope.family or 4, "default-information"))
        case ["maximum-paths", *words]:
            kinds = {"ibgp": ["ibgp"], "eibgp": ["ebgp", "ibgp"]}.get(
                words[0] if words else "", ["ebgp", "ibgp"] if is_eos else ["ebgp"]
            )
            for key in (
                (family, f"{kind} paths") for family in scope.families(both=is_eos) for kind in kinds
            ):
                line.put(bgp.settings, key, lambda: number(words[words[0].isalpha()]))
        case ["distance", "bgp", *words] | ["distance", *words] if len(words) in (0, 1, 3) and all(
            map(str.isdecimal, words)
        ):
            for family in scope.families(both=is_eos):
                for kind, value in zip(("ebgp", "ibgp", "aggregate"), (words or ["0"]) * 3, strict=False):
                    line.put(bgp.settings, (family, f"{kind} distance"), partial(number, value))
        case _:
            return False
    return True


def _aggregate(config: RouterConfig, bgp: Bgp, line: Statement, prefix: Prefix, flags: Sequence[str]) -> None:
    word = "route-map" if config.dialect.is_frr else "attribute-map"
    policy = flags[flags.index(word) + 1] if word in flags else None
    options = Aggregate("as-set" in flags, "summary-only" in flags, policy, "advertise-only" not in flags)
    line.put(bgp.aggregates, prefix, lambda: options)
    if {*flags} - {"as-set", "summary-only", "advertise-only", word, policy}:
        raise NotModelledError


def _read_settings(scope: BgpScope, line: Statement) -> bool:
    settings, words = scope.bgp.settings, line.words[line.words[0] == "bgp" :]
    match words:
        case ["router-id" | "cluster-id" as word, *rest]:
            line.put(settings, word, lambda: dotted_number(rest[0]))
        case ["default", "local-preference", *rest]:
            line.put(settings, "local-preference", lambda: number(rest[0]))
        case ["confederation", "identifier", *rest]:
            line.put(settings, "confederation", lambda: as_number(rest[0]))
        case ["confederation", "peers", *members]:
            _members(scope, line, members)
        case [member] if (
            member[0].isdigit() and scope.vrf.config.dialect is IOS_XR
        ):  # they are listed below that line
            _members(scope, line, [member])
        case ["additional-paths", *ways] if {"send", "receive"} & {*ways}:
            line.put(settings, "add-path")
            for key in (
                (family, f"add-path {way}")
                for family in scope.families(both=True)
                for way in {"send", "receive"} & {*ways}
            ):
                line.switch(settings, key)
        case ["as-path-loopcheck", "out", "disable"]:
            line.switch(settings, (scope.family or 4, "peer-as check"))
        case ["unsafe-ebgp-policy"]:
            settings["ebgp-requires-policy"] = (line.is_negated, line.source)
        case ["missing-policy", *_, "deny"]:
            raise NotModelledError
        case ["auto-summary"] if line.is_negated:
            pass
        case _ if switch := _SWITCHES.get(
            " ".join(each for each in words if each not in ("no-as-set", "disable")), ""
        ):
            line.switch(settings, switch)
        case _:
            return harmless.IN_BGP.begin(line.words)
    return True


def _members(scope: BgpScope, line: Statement, words: Sequence[str]) -> None:
    for word in words:
        line.put(scope.bgp.settings, ("member", as_number(word)))


def _network(words: Sequence[str]) -> tuple[Prefix, Sequence[str]]:
    if words[1:] and "mask".startswith(words[1]):
        return take_prefix([words[0], *words[2:]])
    if "/" in words[0] or (words[1:] and words[1].startswith("255.")):
        return take_prefix(words)
    return classful(parse_address(words[0])), words[1:]
