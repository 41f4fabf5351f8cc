"""A random FRR network, cut down to what RouterOS can say, and written as an export of RouterOS 6 or 7."""

from collections import defaultdict
from collections.abc import Iterator
from ipaddress import ip_address, ip_interface, ip_network
from itertools import count, pairwise

from netops_lab.frr.random_networks.draft import Statement

_LEFT_OUT = ("aggregate-address", "maximum-paths", "set origin", "redistribute ospf", "redistribute bgp")


def statements_of(lines: list[str]) -> list[Statement]:
    """Each line, after those that open the blocks around it."""
    found, place = [], ()
    for line in lines:
        if line.strip() not in ("!", "exit", "exit-address-family"):
            place = (*place[: len(line) - len(line.lstrip())], line.strip())
            found.append(place)
    return found


def as_routeros_would(statements: list[Statement]) -> list[Statement]:
    """RouterOS uses one BGP path, needs no policy, and passes on only the routes that it uses."""
    own = {
        str(ip_interface(each[1].split()[-1]).network)
        for each in statements
        if " address " in each[-1] and each[0].startswith("interface")
    }
    own |= {each[0].split()[2] for each in statements if each[0].endswith("Null0")}

    def is_kept(statement: Statement) -> bool:
        line = statement[-1]
        is_borrowed = (
            statement[0].startswith("router bgp")
            and line.startswith("network")
            and line.split()[1] not in own
        )
        is_conditional = line.startswith("default-information") and "always" not in line
        # With suppress-fib-pending, FRR 8.4 may never announce an address of its own that it also learns.
        is_anycast = (
            line.startswith("network") and line.endswith(("53/32", "::53/128")) and "area" not in line
        )
        return not (line.startswith(_LEFT_OUT) or is_anycast or is_borrowed or is_conditional)

    bgp = next(each[0] for each in statements if each[0].startswith("router bgp"))
    added = [(bgp, "no bgp ebgp-requires-policy"), (bgp, "bgp suppress-fib-pending")]
    added += [
        (bgp, f"address-family ipv{family} unicast", f"maximum-paths {kind}1")
        for family in (4, 6)
        for kind in ("", "ibgp ")
    ]
    return [*filter(is_kept, statements), *added]


class Export:
    def __init__(self, statements: list[Statement], version: int, as_of: dict[str, int]) -> None:
        """`as_of` has the AS of each address in the network, since RouterOS 6 has no `remote-as external`."""
        self._is_new, self._numbers, self._as_of = version == 7, count(1), as_of
        self._menus: dict[str, list[str]] = defaultdict(list)
        self._blocks: dict[str, list[list[str]]] = defaultdict(list)
        """The words of the lines under each first line. In BGP, those of a family begin with its number."""
        for head, *inner in statements:
            family = [inner[0][18]] if len(inner) == 2 else []
            self._blocks[head] += [[*family, *inner[-1].split()]] if inner else []
        self._ports = {
            head.split()[1]: lines for head, lines in self._blocks.items() if head.startswith("interface")
        }

    def text(self) -> str:
        self._write_ports()
        self._write_statics()
        self._write_ospf()
        self._write_bgp()
        self._menus["system identity"].append(f"set name={self._heads('hostname')[0][1]}")
        lines = [f"# 2026-01-01 00:00:00 by RouterOS {'7.16' if self._is_new else '6.49.10'}"]
        for menu, items in self._menus.items():
            lines += [f"/{menu}", *(part for item in items for part in _wrapped(item))]
        return "\n".join(lines) + "\n"

    def _add(self, menu: str, words: str) -> None:
        self._menus[menu].append(f"add {words}")

    def _heads(self, *starts: str) -> list[list[str]]:
        return [head.split() for head in self._blocks if head.startswith(starts)]

    def _write_ports(self) -> None:
        self._add("interface bridge", "name=lo")
        for name, lines in self._ports.items():
            if name != "lo":
                is_shut = " disabled=yes" * (["shutdown"] in lines)
                number = len(self._menus["interface ethernet"]) + 1
                self._menus["interface ethernet"].append(
                    f"set [ find default-name=ether{number} ]{is_shut} name={name}"
                )
            for kind, _, address in (each for each in lines if each[1:2] == ["address"]):
                network = f" network={ip_interface(address).network.network_address}" * (kind == "ip")
                self._add(
                    f"{kind} address",
                    f"address={address.removesuffix('/32') if kind == 'ip' else address} interface={name}{network}",
                )

    def _write_statics(self) -> None:
        for kind, _, prefix, target, *distance in self._heads("ip route", "ipv6 route"):
            discards = (
                "blackhole" if self._is_new else "type=blackhole" if kind == "ip" else "type=unreachable"
            )
            way = discards if target == "Null0" else f"gateway={target} target-scope=40"
            self._add(f"{kind} route", f"distance={''.join(distance) or 1} dst-address={prefix} {way}")

    def _write_ospf(self) -> None:
        for head, kind, word in (("router ospf", "ip", "ospf"), ("router ospf6", "ipv6", "ospf6")):
            if lines := self._blocks.get(head):
                menu = "routing ospf" if self._is_new or kind == "ip" else "routing ospf-v3"
                self._ospf_instance(menu, word, lines)
                areas = {"0": f"{word}-0" if self._is_new else "backbone", "1": f"{word}-1"}
                for area in areas if self._is_new else ["1"]:
                    instance = f" instance={word}" * self._is_new
                    self._add(f"{menu} area", f"area-id=0.0.0.{area}{instance} name={areas[area]}")
                for name in self._ports:
                    self._ospf_port(menu, kind, word, name, lines, areas)

    def _ospf_instance(self, menu: str, name: str, lines: list[list[str]]) -> None:
        options, protocols, chain = (
            [f"router-id={next(each[2] for each in lines if each[1] == 'router-id')}"],
            [],
            f"{name}-out",
        )
        for words in (each for each in lines if each[0] in ("redistribute", "default-information")):
            is_default, stated = words[0] != "redistribute", dict(pairwise(words))
            protocol, kind = "default" if is_default else words[1], stated.get("metric-type", "2")
            metric = stated.get("metric", "1" if is_default else "20")
            protocols += [] if is_default else [protocol]
            if self._is_new:
                test = {"prefix": ("0.0.0.0/0", 0, 0)} if is_default else {"protocol": protocol}
                options += ["originate-default=always"] * is_default
                self._rule(chain, test, f"set ospf-ext-metric {metric}; set ospf-ext-type type{kind}", "")
            else:
                options += [
                    f"distribute-default=always-as-type-{kind}"
                    if is_default
                    else f"redistribute-{protocol}=as-type-{kind}"
                ]
                options += [f"metric-{protocol}={metric}"]
            if not is_default:
                self._jump(chain, {"protocol": protocol}, self._route_map(stated["route-map"], "accept"))
        self._rule(chain, {}, "reject", "action=discard")
        if self._is_new:
            options += [f"redistribute={','.join(protocols)}"] * bool(protocols) + ["version=3"] * (
                name == "ospf6"
            )
            self._add(f"{menu} instance", f"name={name} out-filter-chain={chain} {' '.join(options)}")
        else:
            self._menus[f"{menu} instance"].append(f"set [ find default=yes ] {' '.join(options)}")

    def _ospf_port(
        self, menu: str, kind: str, word: str, name: str, process: list[list[str]], areas: dict[str, str]
    ) -> None:
        own = {each[2]: each[-1] for each in self._ports[name] if each[:2] == [kind, word]}
        by_network = {each[1]: each[3] for each in process if each[0] == "network"}
        subnets = [
            str(ip_interface(each[2]).network) for each in self._ports[name] if each[:2] == [kind, "address"]
        ]
        placed = {each: area for each in subnets if (area := own.get("area") or by_network.get(each))}
        if not placed:
            return
        area, is_passive = (
            areas[next(iter(placed.values()))],
            "passive" in own or ["passive-interface", name] in process,
        )
        options = [f"cost={own.get('cost', 0)}"]  # FRR gives a loopback no cost
        options += [f"{key}={own[key]}s" for key in ("hello-interval", "dead-interval") if key in own]
        if self._is_new:
            options += ["passive"] * is_passive + ["type=ptp"] * ("network" in own)
            self._add(
                f"{menu} interface-template",
                f"area={area} interfaces={name} networks={','.join(placed)} {' '.join(options)}",
            )
            return
        options += ["passive=yes"] * is_passive + ["network-type=point-to-point"] * ("network" in own)
        self._add(
            f"{menu} interface", f"{f'area={area} ' * (kind == 'ipv6')}interface={name} {' '.join(options)}"
        )
        for subnet in placed if kind == "ip" else ():
            self._add(f"{menu} network", f"area={area} network={subnet}")

    def _write_bgp(self) -> None:
        asn = self._heads("router bgp")[0][2]
        lines = self._blocks[f"router bgp {asn}"]
        networks = [each[2] for each in lines if each[1] == "network"]
        redistributed = [each for each in lines if each[1] == "redistribute"]
        for prefix in networks:
            menu = (
                f"{'ipv6' if ':' in prefix else 'ip'} firewall address-list"
                if self._is_new
                else "routing bgp network"
            )
            self._add(menu, f"address={prefix} list=announced" if self._is_new else f"network={prefix}")
            length = ip_network(prefix).prefixlen
            self._rule("own", {"prefix": (prefix, length, length)}, "return", "action=return")
        for family, _, protocol, _, name in redistributed:
            self._jump(
                "own",
                {"protocol": protocol, "family": family},
                self._route_map(name, "return"),
                then_returns=True,
            )
        protocols = sorted({each[2] for each in redistributed})
        for protocol in protocols:  # it was meant for the other family
            self._rule("own", {"protocol": protocol}, "reject", "action=discard")
        identity = f"as={asn} router-id={next(each[2] for each in lines if each[1] == 'router-id')}"
        if self._is_new:
            sources = f" .redistribute={','.join(protocols)}" * bool(protocols)
            self._menus["routing bgp template"].append(
                f"set default {identity} output.network=announced{sources}"
            )
        else:
            self._menus["routing bgp instance"].append(
                f"set default {identity}" + "".join(f" redistribute-{each}=yes" for each in protocols)
            )
        settings: dict[str, dict[str, str]] = defaultdict(dict)
        for _, who, word, *rest in (each[each[0].isdecimal() :] for each in lines if "neighbor" in each[:2]):
            settings[who][f"{word} {rest[1]}" if word in ("route-map", "prefix-list") else word] = (
                rest[0] if rest else ""
            )
        for who, own in settings.items():
            if not who[0].isupper():
                self._peer(asn, who, settings.get(own.get("peer-group", ""), {}) | own)

    def _peer(self, asn: str, address: str, own: dict[str, str]) -> None:
        is_ipv6, is_internal = ip_address(address).version == 6, own["remote-as"] in (asn, "internal")
        chains = {way: f"{way}-{next(self._numbers)}" for way in ("in", "out")}
        self._jump(chains["out"], {}, "own")
        for way, chain in chains.items():
            if name := own.get(f"prefix-list {way}"):
                allowed = f"allowed-{next(self._numbers)}"
                for permits, test in self._entries("prefix-list", name):
                    self._rule(
                        allowed,
                        test,
                        "return" if permits else "reject",
                        "action=return" if permits else "action=discard",
                    )
                self._jump(chain, {}, allowed)
            if name := own.get(f"route-map {way}"):
                self._jump(chain, {}, self._route_map(name, "accept"))
            self._rule(chain, {}, "accept", "action=accept")
        remote = asn if is_internal else self._as_of[address]
        options = [f"address-families={'ipv6' if is_ipv6 else 'ip'} name=to-{address}"] + [
            "nexthop-choice=force-self"
        ] * ("next-hop-self" in own)
        loopback = next(
            each[2] for each in self._ports["lo"] if each[:2] == ["ipv6" if is_ipv6 else "ip", "address"]
        ).partition("/")[0]
        if self._is_new:
            role = "ebgp" if not is_internal else "ibgp-rr" if "route-reflector-client" in own else "ibgp"
            local = f"local.address={loopback} .role={role}" if is_internal else f"local.role={role}"
            filters = f"input.filter={chains['in']} output.filter-chain={chains['out']}"
            self._add(
                "routing bgp connection",
                f"{' '.join(options)} {filters} {local} remote.address={address} .as={remote} templates=default",
            )
        else:
            options += ["route-reflect=yes"] * ("route-reflector-client" in own) + [
                "update-source=lo"
            ] * is_internal
            filters = f"in-filter={chains['in']} out-filter={chains['out']}"
            self._add(
                "routing bgp peer",
                f"{' '.join(options)} {filters} remote-address={address} remote-as={remote}",
            )

    def _route_map(self, name: str, on_permit: str) -> str:
        """A chain of its own for each list that a clause tests. With "return", the map has one clause."""
        chain = f"{name}-{next(self._numbers)}"
        for head in sorted(self._heads(f"route-map {name} "), key=lambda words: int(words[3])):
            lines, here = self._blocks[" ".join(head)], f"{chain}-{head[3]}"
            matches = [each for each in lines if each[0] == "match"]
            self._jump(chain, {}, here, then_returns=on_permit == "return")
            for match in matches:
                inner = f"{here}x"
                for permits, test in self._entries(match[-2], match[-1]):
                    if permits:
                        self._jump(here, test, inner)
                    self._rule(here, test, "return", "action=return")
                if on_permit == "return":
                    self._rule(here, {}, "reject", "action=discard")
                here = inner
            for new, old in (_setting(each[1:]) for each in lines if each[0] == "set"):
                self._rule(here, {}, new, old)
            end = on_permit if head[2] == "permit" else "reject"
            self._rule(here, {}, end, f"action={end.replace('reject', 'discard')}")
        self._rule(chain, {}, "reject", "action=discard")
        return chain

    def _entries(self, kind: str, name: str) -> Iterator[tuple[bool, dict[str, object]]]:
        starts = {
            "prefix-list": ("ip prefix-list", "ipv6 prefix-list"),
            "as-path": ("bgp as-path",),
            "community": ("bgp community-list",),
        }
        found = (words[words.index("seq") + 1 :] for words in self._heads(*starts[kind]) if name in words)
        for _, action, value, *bounds in sorted(found, key=lambda words: int(words[0])):
            if kind != "prefix-list":
                yield action == "permit", {kind: value}
                continue
            network, stated = ip_network(value), dict(zip(bounds[::2], map(int, bounds[1::2]), strict=True))
            longest = stated.get("le", network.max_prefixlen if stated else network.prefixlen)
            yield action == "permit", {"prefix": (value, stated.get("ge", network.prefixlen), longest)}

    def _jump(self, chain: str, test: dict[str, object], target: str, *, then_returns: bool = False) -> None:
        self._rule(chain, test, f"jump {target}", f"action=jump jump-target={target}")
        if then_returns:
            self._rule(chain, test, "return", "action=return")

    def _rule(self, chain: str, test: dict[str, object], new: str, old: str) -> None:
        """`new` and `old` are its action, as each version says it."""
        tests = [_test(kind, value)[not self._is_new] for kind, value in test.items()]
        if self._is_new:
            rule = f"if ({' && '.join(tests)}) {{ {new} }}" if tests else new
            self._add("routing filter rule", f'chain={chain} rule="{rule}"'.replace("$", "\\$"))
        else:
            self._add("routing filter", " ".join([f"chain={chain}", *tests, old]).replace("$", "\\$"))


def _test(kind: str, value: object) -> tuple[str, str]:
    match kind, value:
        case "prefix", (prefix, shortest, longest):
            return (
                f"dst in {prefix} && dst-len in {shortest}-{longest}",
                f"prefix={prefix} prefix-length={shortest}-{longest}",
            )
        case "protocol", str(name):
            return f"protocol {name}", f"protocol={name.replace('connected', 'connect')}"
        case "family", _:
            return f"afi ipv{value}", f"address-family={'ip' if value == '4' else 'ipv6'}"
        case "as-path", str(pattern):
            return f"bgp-as-path {pattern.replace('[0-9]+', '.')}", f'bgp-as-path="{pattern}"'
    return f"bgp-communities includes {value}", f"bgp-communities={value}"


def _setting(words: list[str]) -> tuple[str, str]:
    match words:
        case ["community", "none"]:
            return "delete bgp-communities all", 'set-bgp-communities=""'
        case ["community", value, *additive]:
            verb = "append" if additive else "set"
            return f"{verb} bgp-communities {value}", f"{verb}-bgp-communities={value}"
        case ["as-path", "prepend", *numbers]:
            return f"set bgp-path-prepend {len(numbers) + 1}", f"set-bgp-prepend={len(numbers) + 1}"
    name = {"local-preference": "bgp-local-pref", "weight": "bgp-weight", "metric": "bgp-med"}[words[0]]
    return f"set {name} {words[1]}", f"set-{name}={words[1]}"


def _wrapped(line: str) -> Iterator[str]:
    """As an export breaks a long line, after a space."""
    while (cut := line.rfind(" ", 8, 76) + 1) and len(line) > 78:
        yield line[:cut] + "\\"
        line = "    " + line[cut:]
    yield line
