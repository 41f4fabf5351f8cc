"""The firewall's tables, and the rules that choose a routing table."""

from netops_routing.addresses import parse_destination, parse_range, parse_spans
from netops_routing.model.router import Hook, RouterConfig, Stage
from netops_routing.model.rules import (
    ALWAYS,
    NEVER,
    Criterion,
    Effect,
    RuleSet,
    RuleTerm,
    Steering,
    all_of,
    any_of,
    negated,
    unknown_condition,
    unknown_effect,
    verdict,
)
from netops_routing.reading.routeros.filters import address_list
from netops_routing.reading.routeros.ports import PortLists
from netops_routing.reading.routeros.routes import table_named
from netops_routing.reading.routeros.script import MenuItem, Menus
from netops_routing.reading.values import NotModelledError, port_ranges, protocol_number

# In the order in which a packet meets them.
_HOOKS: tuple[tuple[str, str, Stage], ...] = (
    ("raw", "prerouting", "arrive"),
    ("mangle", "prerouting", "arrive"),
    ("nat", "dstnat", "arrive"),
    ("filter", "input", "local"),
    ("mangle", "forward", "forward"),
    ("filter", "forward", "forward"),
    ("filter", "output", "own"),
    ("nat", "srcnat", "leave"),
)
_NOT_TESTS = {
    "chain",
    "action",
    "comment",
    "disabled",
    "log",
    "log-prefix",
    "jump-target",
    "passthrough",
    "reject-with",
    "hw-offload",
    "table",
}
_NOT_TESTS |= {"to-addresses", "to-address", "to-ports", "address-list", "address-list-timeout"}
_IDLE = (
    "log",
    "passthrough",
    "fasttrack-connection",
    "add-src-to-address-list",
    "add-dst-to-address-list",
    "notrack",
    "set-priority",
    "clear-df",
)
_ENDS = {"src": "source", "dst": "destination"}
_REPLY = Criterion("reply")
_STATES = {"new": negated(_REPLY), "established": _REPLY}
_UNREADABLE = (NotModelledError, LookupError, ValueError)


def read_firewall(config: RouterConfig, menus: Menus, lists: PortLists) -> None:
    reader = _Reader(config, menus, lists)
    for stem, family in (("ip", 4), ("ipv6", 6)):
        for table in ("raw", "mangle", "nat", "filter"):
            chains: dict[str, list[MenuItem]] = {}
            for item in menus.enabled(f"{stem} firewall {table}"):
                chains.setdefault(f"{item.menu} {item.get('chain')}", []).append(item)
            for name, items in chains.items():
                config.chains[name] = RuleSet(
                    f"{table} chain {items[0].get('chain')}",
                    tuple(map(reader.term, items)),
                    items[0].source,
                    permits=True,
                )
        named = (
            (stage, config.chains.get(f"{stem} firewall {table} {chain}")) for table, chain, stage in _HOOKS
        )
        config.hooks += (Hook(stage, rules, family=family) for stage, rules in named if rules)
    if rules := menus.enabled("ip route rule", "routing rule"):
        config.hooks.append(
            Hook(
                "arrive",
                RuleSet("routing rules", tuple(map(reader.term, rules)), rules[0].source, permits=True),
            )
        )


class _Reader:
    def __init__(self, config: RouterConfig, menus: Menus, lists: PortLists) -> None:
        self._config, self._menus, self._lists = config, menus, lists
        self._addresses: dict[str, list[tuple[int, int]]] = {}

    def term(self, item: MenuItem) -> RuleTerm:
        tests = []
        for key, value in item.items():
            if key not in _NOT_TESTS and not key.startswith(("new-", "!")) and value:
                try:
                    found = self._test(key, value.removeprefix("!"))
                    tests.append(negated(found) if value[0] == "!" else found)
                except _UNREADABLE:
                    tests.append(unknown_condition(f"{key}={value}", item.source))
        try:
            return RuleTerm(all_of(tests), tuple(self._effects(item)))
        except _UNREADABLE:
            return RuleTerm(all_of(tests), (unknown_effect(str(item), item.source),))

    def _test(self, key: str, value: str) -> Criterion:
        end, values = _ENDS.get(key[:3], ""), value.split(",")
        match key.removeprefix("src-").removeprefix("dst-"):
            case "address":
                return Criterion(end, parse_spans(value))
            case "address-list":
                if value not in self._addresses:
                    self._addresses[value] = [
                        span for each in address_list(self._menus, value) for span in parse_spans(each)
                    ]
                return Criterion(end, self._addresses[value])
            case "port":
                return any_of(
                    Criterion(f"{each} port", port_ranges(values))
                    for each in ([end] if end else _ENDS.values())
                )
            case "protocol":
                return Criterion("ip protocol", {protocol_number(value)})
            case "in-interface" | "out-interface" | "interface" if not value.startswith("all-"):
                return Criterion("out port" if key[0] == "o" else "in port", {value})
            case "in-interface-list" | "out-interface-list":
                return Criterion("out port" if key[0] == "o" else "in port", self._lists.get(value, set()))
            case "connection-state":
                return any_of(_STATES.get(each, NEVER) for each in values)
            case "connection-nat-state":
                return any_of(Criterion("mark", ("nat", each)) for each in values)
            case "connection-mark" | "packet-mark" | "routing-mark" as kind:
                marks = {
                    item.get(f"new-{kind}")
                    for item in self._menus.enabled("ip firewall mangle", "ipv6 firewall mangle")
                }
                found = any_of(
                    Criterion("mark", (kind, each)) for each in (marks if value == "no-mark" else values)
                )
                return negated(found) if value == "no-mark" else found
            case "address-type" if (end, value) == ("destination", "local"):
                return Criterion("to itself")
            case "ipsec-policy":  # policies are named on their own, if there are any
                return ALWAYS if values[-1] == "none" else NEVER
            case "icmp-options":
                return {"8": negated(_REPLY), "128": negated(_REPLY), "0": _REPLY}.get(
                    value.partition(":")[0], NEVER
                )
            case "tcp-flags" if value == "syn":
                return ALWAYS
        raise NotModelledError

    def _effects(self, item: MenuItem) -> list[Effect]:
        source, is_a_rule = item.source, item.menu.endswith("rule")
        action, done = item.get("action", "lookup" if is_a_rule else "accept"), verdict(True, item.source)
        match action:
            case "accept" | "drop" | "reject" | "tarpit" | "unreachable":
                return [verdict(action == "accept", source)]
            case "jump" | "return":
                return [
                    Effect(
                        "call" if action == "jump" else "return",
                        f"{item.menu} {item.get('jump-target')}",
                        source,
                    )
                ]
            case "lookup" | "lookup-only-in-table":
                return [self._steer(item, item.get("table", "main"), falls_back=action == "lookup"), done]
            case "mark-connection" | "mark-packet" | "mark-routing":
                kind = f"{action[5:]}-mark"
                steer = (
                    [self._steer(item, item[f"new-{kind}"], falls_back=True)]
                    if action == "mark-routing"
                    else []
                )
                return [
                    Effect("mark", (kind, item[f"new-{kind}"]), source),
                    *steer,
                    *([] if item.says("passthrough", "yes") else [done]),
                ]
            case "masquerade" | "redirect" | "src-nat" | "dst-nat" | "netmap" | "same":
                return [self._translation(item, action), done]
        if action in _IDLE or action.startswith("change-"):
            return []
        raise NotModelledError

    def _steer(self, item: MenuItem, table: str, *, falls_back: bool) -> Effect:
        return Effect(
            "steer",
            Steering(item.source, table_named(self._config, table).table, falls_back=falls_back),
            item.source,
        )

    def _translation(self, item: MenuItem, action: str) -> Effect:
        text = item.get("to-addresses") or item.get("to-address")
        is_inward = action in ("redirect", "dst-nat") or (
            action in ("netmap", "same") and item.get("chain") == "dstnat"
        )
        target: object = "" if action in ("masquerade", "redirect") else None
        if text and target is None:
            target = parse_destination(text) if action == "netmap" and "/" in text else parse_range(text)[0]
        port = port_ranges([item["to-ports"]])[0][0] if is_inward and "to-ports" in item else None
        return Effect("dnat" if is_inward else "snat", (target, port), item.source)
