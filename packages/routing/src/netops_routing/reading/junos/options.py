"""`routing-options`: static and aggregate routes, and what tables share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from netops_routing.addresses import Prefix, address_text, looks_like_address, parse_address
from netops_routing.model.protocols import NOT_EXPORTED, Generated, Leak, Static
from netops_routing.model.router import RouterConfig, Vrf
from netops_routing.model.rules import Criterion, RuleSet, RuleTerm, all_of, verdict
from netops_routing.model.settings import Source, Statements
from netops_routing.reading.junos.lines import SetLine, prefix_in, read_each, table_of, unit_name
from netops_routing.reading.junos.policy import JunosPolicies
from netops_routing.reading.junos.words import Words
from netops_routing.reading.phrases import Phrases
from netops_routing.reading.values import NotModelledError, as_number, community, number

_HARMLESS = Phrases("""
    bmp, fate-sharing, flow, forwarding-table, graceful-restart, maximum-paths, maximum-prefixes, multicast,
    multipath, nonstop-routing, nsr-phantom-holdtime, options, ppm, protect, route-distinguisher-id,
    route-record, srlg, traceoptions, validation, warm-standby
""")
_IDLE = (
    "retain",
    "no-retain",
    "readvertise",
    "install",
    "active",
    "brief",
    "full",
    "bfd-liveness-detection",
    "as-path",
    "description",
)


@dataclass
class _Stated:
    """One static, aggregate or generated route."""

    source: Source
    settings: Statements = field(default_factory=Statements)
    hops: dict[str, Statements] = field(default_factory=dict)
    policies: list[SetLine] = field(default_factory=list)


class RoutingOptions:
    def __init__(self, config: RouterConfig, policies: JunosPolicies) -> None:
        self._config, self._policies = config, policies
        self._routes: dict[tuple[Vrf, str, Prefix | int], _Stated] = {}
        """By VRF, kind and prefix. The defaults of a family stand under its number."""
        self._chains: dict[tuple[Vrf | str, object], list[SetLine]] = {}
        self._groups: dict[str, list[str]] = {}
        self._shared: list[tuple[str, SetLine]] = []

    def read(self, vrf: Vrf, lines: Sequence[SetLine], skip: int) -> None:
        read_each(self._config, lines, partial(self._read, vrf, 4), "routes", vrf.table, skip)

    def share(self, protocol: str, line: SetLine) -> None:
        """The line ends with the RIB group that a protocol's routes go into."""
        self._shared.append((protocol, line))

    def _read(self, vrf: Vrf, family: int, line: SetLine, words: Words) -> bool:
        match words:
            case ["rib", name, *rest]:
                found = table_of(name)
                return not (found and rest) or self._read(vrf, found[1] if found else 4, line, tuple(rest))
            case ["static" | "interface-routes" as kind, "rib-group", *_, _]:
                self.share("static" if kind == "static" else "connected", line)
            case ["static" | "aggregate" | "generate" as kind, "route", text, *rest]:
                prefix = prefix_in(text)
                if not _read_route(
                    self._routes.setdefault((vrf, kind, prefix), _Stated(line.source)), line, rest
                ):
                    raise NotModelledError(prefix)
            case ["static" | "aggregate" | "generate" as kind, "defaults", *rest]:
                return _read_route(
                    self._routes.setdefault((vrf, kind, family), _Stated(line.source)), line, rest
                )
            case ["router-id", address]:
                line.put(vrf.settings, "router-id", parse_address(address))
            case ["autonomous-system", *rest]:
                if rest[0][0].isdigit():
                    line.put(vrf.settings, "asn", as_number(rest[0]))
                if "loops" in rest:
                    line.put(vrf.settings, "loops", number(rest[-1]))
            case ["confederation", *rest]:
                if rest[0] != "members":
                    line.put(vrf.settings, "confederation", as_number(rest[0]))
                if "members" in rest:
                    line.put(vrf.settings, ("member", as_number(rest[-1])))
            case ["auto-export", *rest]:
                line.put(vrf.settings, "auto-export")
                return "disable" not in rest
            case ["instance-import", *rest]:
                self._chains.setdefault((vrf, "import"), []).append(line._replace(words=tuple(rest)))
            case ["resolution", "rib", name, "import", *rest] if found := table_of(name):
                self._chains.setdefault((vrf, found[1]), []).append(line._replace(words=tuple(rest)))
            case ["forwarding-table", "export", *rest]:
                self._chains.setdefault((vrf, "forwarding"), []).append(line._replace(words=tuple(rest)))
            case ["rib-groups", name, "import-rib", table]:
                self._groups.setdefault(name, []).append(table)
            case ["rib-groups", name, "import-policy", *rest]:
                self._chains.setdefault((name, "group"), []).append(line._replace(words=tuple(rest)))
            case ["rib-groups", *_] | ["static" | "aggregate" | "generate"] | ["martians", *_, "allow"]:
                pass
            case ["martians", text, *_]:
                raise NotModelledError(("inside", prefix_in(text)))
            case _:
                return _HARMLESS.begin(words)
        return True

    def finish(self) -> None:
        for (vrf, kind, prefix), route in self._routes.items():
            if isinstance(prefix, Prefix):
                usual = self._routes.get((vrf, kind, prefix.family), _Stated(route.source))
                settings = Statements(usual.settings | route.settings)
                if kind != "static":
                    vrf.generated[prefix] = (self._generated(kind, route, settings), route.source)
                elif found := _statics(self._config, route, settings):
                    vrf.statics[prefix] = found
        for (owner, use), chain in self._chains.items():
            if isinstance(owner, Vrf) and isinstance(use, int):
                chain[0].put(
                    owner.settings, (use, "resolution policy"), self._policies.chain(chain, permits=True)
                )
            elif isinstance(owner, Vrf) and use == "forwarding":
                chain[0].put(owner.settings, "forwarding policy", self._policies.chain(chain, permits=True))
            elif isinstance(owner, Vrf):
                leak = Leak(self._policies.chain(chain, permits=False))
                for key in (
                    (family, table) for family in (4, 6) for table in self._policies.instances_in(chain)
                ):
                    chain[0].put(owner.leaks, key, leak)
        for protocol, line in self._shared:
            self._leak_by_group(protocol, line)

    def _generated(self, kind: str, route: _Stated, settings: Statements) -> Generated:
        return Generated(
            settings.value("preference", self._config.dialect.distances["aggregate"]),
            self._policies.chain(route.policies, permits=True) if route.policies else None,
            kind == "aggregate" or "discard" in settings,
            settings.value("tag", 0),
            _communities(settings),
        )

    def _leak_by_group(self, protocol: str, line: SetLine) -> None:
        """The group's first table is the routes' own."""
        config, name = self._config, line.words[-1]
        own, *others = [*map(table_of, self._groups.get(name, ()))] or [None]
        chain = self._chains.get((name, "group"))
        tests = [
            Criterion("protocol", {protocol}),
            *([Criterion("policy", self._policies.chain(chain, permits=True))] if chain else []),
        ]
        for table, family in filter(None, others) if own else ():
            giver = own[0] if own else ""
            title = f"RIB groups from {giver or 'master'} to {table or 'master'}"
            earlier = config.policies[title].steps if title in config.policies else ()
            config.policies[title] = RuleSet(
                title, (*earlier, RuleTerm(all_of(tests), (verdict(True, line.source),))), line.source
            )
            if table != giver:
                config.vrf(table).leaks[family, giver] = (Leak(title), line.source)


def _read_route(route: _Stated, line: SetLine, words: Sequence[str]) -> bool:
    settings = route.settings
    while words:
        if line.source.is_typed and words[0] in ("discard", "reject", "receive", "next-table"):
            route.hops.clear()  # it takes their place
            settings.pop("next-table", None)
        match words:
            case ["next-hop", hop, *words]:
                route.hops.setdefault(_checked(hop), Statements())
            case ["qualified-next-hop", hop, *words]:
                settings = route.hops.setdefault(_checked(hop), Statements())
            case ["preference" | "metric" | "tag" as key, value, *words]:
                line.put(settings, key, number(value))
            case ["next-table" | "interface" as key, value, *words]:
                line.put(settings, key, value)
            case ["community", value, *words]:
                line.put(settings, ("community", community(value)))
            case ["policy", *names]:
                route.policies.append(line._replace(words=tuple(names)))
                return True
            case ["discard" | "reject" | "receive", *words]:
                line.put(settings, "discard")
            case ["resolve" | "no-resolve" as word, *words]:
                line.put(settings, "resolve", word == "resolve")
            case ["no-readvertise", *words]:
                line.put(settings, ("community", NOT_EXPORTED))
            case _:
                return words[0] in _IDLE and tuple(words[:2]) != ("as-path", "path")
    return True


def _communities(settings: Statements) -> frozenset[str]:
    return frozenset(key[1] for key in settings if key[0] == "community")


def _statics(config: RouterConfig, route: _Stated, shared: Statements) -> list[Static]:
    def static(hop: str | None, settings: Statements) -> Static:
        is_address = hop and looks_like_address(hop)
        port = settings.value("interface") if is_address else hop
        table = table_of(settings.value("next-table", "")) if hop is None else None
        return Static(
            parse_address(hop) if hop and is_address else None,
            port and unit_name(port),
            settings.value("preference", config.dialect.distances["static"]),
            settings.value("tag", 0),
            route.source,
            table[0] if table else None,
            settings.value("resolve", False),
            settings.value("metric", 0),
            _communities(settings),
        )

    if not route.hops and ("discard" in shared or "next-table" in shared):
        return [static(None, shared)]
    return [static(hop, Statements(shared | own)) for hop, own in route.hops.items()]


def _checked(hop: str) -> str:
    """An impossible address is refused at its own line."""
    return address_text(parse_address(hop)) if looks_like_address(hop) else hop
