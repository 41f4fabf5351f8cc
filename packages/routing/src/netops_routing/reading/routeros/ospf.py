"""OSPF: the networks and interfaces of RouterOS 6, and the templates of RouterOS 7."""

import re

from netops_routing.addresses import Prefix, looks_like_address, parse_address, parse_destination, span_of
from netops_routing.model.protocols import ANY_KEY, AreaKind, Ospf, Redistribution, Summary
from netops_routing.model.router import PortConfig, RouterConfig, Vrf
from netops_routing.model.rules import Criterion, RuleSet, RuleTerm
from netops_routing.reading.routeros.ports import PortLists
from netops_routing.reading.routeros.routes import table_named
from netops_routing.reading.routeros.script import MenuItem, Menus
from netops_routing.reading.values import NotModelledError, dotted_number, number

_NETWORKS = {"ptp": "point-to-point", "point-to-point": "point-to-point", "ptp-unnumbered": "point-to-point"}
_NETWORKS |= dict.fromkeys(("broadcast", "default"), "broadcast")
_SECONDS = {"h": 3600, "m": 60, "s": 1, "": 1}


def read_ospf(config: RouterConfig, menus: Menus, lists: PortLists) -> None:
    for stem, family in (("routing ospf", 4), ("routing ospf-v3", 6)):
        reader = _Reader(config, menus, lists, family)
        members = menus.enabled(f"{stem} network", f"{stem} interface", f"{stem} interface-template")
        instances = menus.enabled(f"{stem} instance")
        is_old = not config.dialect.exports_its_table
        if (
            is_old
            and members
            and not any(
                each.get("name") == "default" or each.says("default")
                for each in menus.items.get(f"{stem} instance", ())
            )
        ):
            instances.insert(0, built_in := MenuItem(f"{stem} instance", members[0].source))
            built_in.update(name="default", default="yes")
        menus.read_each(instances if members else [], reader.read_instance)
        menus.read_each(menus.enabled(f"{stem} area") if members else [], reader.read_area, "ospf")
        menus.read_each(menus.enabled(f"{stem} area range") if members else [], reader.read_range, "ospf")
        menus.read_each(
            sorted(members, key=lambda item: item.get("interface") == "all"), reader.read_member, "ospf"
        )
        for item in menus.enabled(f"{stem} virtual-link", f"{stem} static-neighbor", f"{stem} nbma-neighbor"):
            config.note(str(item), item.source, "ospf")


def router_id(menus: Menus, text: str) -> int | None:
    """It may be the name of an item of /routing id."""
    text = next(
        (item.get("id", "") for item in menus.enabled("routing id") if item.get("name") == text), text
    )
    return parse_address(text) or None if text and looks_like_address(text) else None


class _Reader:
    def __init__(self, config: RouterConfig, menus: Menus, lists: PortLists, family: int) -> None:
        self._config, self._menus, self._lists, self._family = config, menus, lists, family
        self._instances: dict[str, tuple[Vrf, int, Ospf]] = {}
        self._areas: dict[str, tuple[Vrf, int, Ospf, int]] = {}
        self._done: set[tuple[PortConfig, int]] = set()

    def read_instance(self, item: MenuItem) -> None:
        vrf = table_named(self._config, item.get("vrf") or item.get("routing-table") or "main")
        family = 6 if item.get("version") == "3" else self._family
        if family in vrf.ospf:
            raise NotModelledError
        ospf = vrf.ospf[family] = Ospf("", item.source)
        self._instances[item["name"]] = (vrf, family, ospf)
        if item.says("default") or item["name"] == "default":
            self._instances["default"], self._areas["backbone"] = (vrf, family, ospf), (vrf, family, ospf, 0)
        if found := router_id(self._menus, item.get("router-id", "")):
            ospf.settings["router-id"] = (found, item.source)
        is_old = not self._config.dialect.exports_its_table
        inward = item.get("in-filter", "ospf-in") if is_old else item.get("in-filter-chain")
        if inward in self._config.policies:
            ospf.settings["import"] = ("policy", inward), item.source
        (self._redistribute_old if is_old else self._redistribute)(ospf, item)

    def _redistribute_old(self, ospf: Ospf, item: MenuItem) -> None:
        keys = {protocol: f"redistribute-{protocol}" for protocol in ("connected", "static", "bgp")} | {
            "default": "distribute-default"
        }
        for protocol, key in keys.items():
            if (how := item.get(key, "no")) not in ("no", "never"):
                metric = item.get(f"metric-{protocol}", "")
                words = frozenset({"always"} if how.startswith("always") else ())
                policy = None if protocol == "default" else item.get("out-filter", "ospf-out")
                options = Redistribution(
                    policy, int(metric) if metric.isdecimal() else None, number(how[-1]), words=words
                )
                ospf.redistributes[protocol] = (options, item.source)

    def _redistribute(self, ospf: Ospf, item: MenuItem) -> None:
        chain = item.get("out-filter-chain") or None
        for protocol in item.list_of("redistribute"):
            ospf.redistributes[protocol] = (Redistribution(chain), item.source)
        if (how := item.get("originate-default", "never")) != "never":
            name = f"{chain} for a default route"  # the chain may change it, and cannot refuse it
            self._config.policies[name] = RuleSet(
                name, (RuleTerm(Criterion("policy", chain or ""), ()),), item.source, permits=True
            )
            ospf.redistributes["default"] = (Redistribution(name, words=frozenset({how})), item.source)

    def read_area(self, item: MenuItem) -> None:
        if (instance := self._instances.get(item.get("instance", "default"))) is None:
            return
        area, ospf, kind = (
            dotted_number(item.get("area-id", "0.0.0.0")),
            instance[2],
            item.get("type", "default"),
        )
        self._areas[item.get("name", "backbone")] = (*instance, area)
        if kind != "default":
            no_summary = item.says("no-summaries") or not item.says("inject-summary-lsas", "yes")
            ospf.areas[area] = (
                AreaKind(kind, no_summary, "summary" if kind == "stub" or no_summary else None),
                item.source,
            )
            ospf.settings["default-cost", area] = (number(item.get("default-cost", "1")), item.source)

    def read_range(self, item: MenuItem) -> None:
        if found := self._areas.get(item.get("area", "backbone")):
            cost = item.get("cost", "")
            summary = Summary(not item.says("advertise", "yes"), int(cost) if cost.isdecimal() else None)
            found[2].summaries[found[3], parse_destination(item.get("prefix") or item["range"])] = (
                summary,
                item.source,
            )

    def read_member(self, item: MenuItem) -> None:
        kind, area = item.menu.rpartition(" ")[2], self._areas.get(item.get("area", ""))
        if kind == "network":
            if area:
                area[2].networks[span_of(parse_destination(item["network"]))] = (area[3], item.source)
            return
        if area is None and "area" in item:
            return
        family, names = (
            area[1] if area else self._family,
            item.list_of("interfaces") or item.list_of("interface") or ["all"],
        )
        wanted, networks = (
            {each for name in names for each in self._lists.get(name, [name])},
            [*map(parse_destination, item.list_of("networks"))],
        )
        for port in self._config.ports.values():
            is_inside = any(
                wide.holds(each.ip) or wide.covers(each.subnet)
                for wide in networks
                for each in port.addresses
            )
            is_routed = port.addresses or names != ["all"]
            if (
                port.name in wanted
                and is_routed
                and (is_inside or not networks)
                and (port, family) not in self._done
            ):
                self._done.add((port, family))  # the first template that matches is the one
                if area and port.table == area[0].table:
                    _place(port, family, item, area[2], area[3], networks)
                _set_up(port, family, item)


def _place(
    port: PortConfig, family: int, item: MenuItem, ospf: Ospf, area: int, networks: list[Prefix]
) -> None:
    if not networks or family == 6:
        port.settings[family, "area"] = (area, item.source)
    for address in port.addresses if family == 4 else ():
        if any(wide.holds(address.ip) or wide.covers(address.subnet) for wide in networks):
            ospf.networks[address.ip, 0] = (area, item.source)


def _set_up(port: PortConfig, family: int, item: MenuItem) -> None:
    settings, source = port.settings, item.source
    settings[family, "passive"] = (item.says("passive"), source)
    if "cost" in item:
        settings[family, "cost"] = (number(item["cost"], "cost", 65535), source)
    for key in {"hello-interval", "dead-interval"} & item.keys():
        settings[family, key] = (
            sum(int(count) * _SECONDS[unit] for count, unit in re.findall(r"(\d{1,6})([hms]?)", item[key])),
            source,
        )
    if (mode := item.get("auth") or item.get("authentication", "none")) != "none":
        kind = "text" if mode == "simple" else "message-digest"
        identifier = (
            "0" if mode == "simple" else item.get("auth-id") or item.get("authentication-key-id", "1")
        )
        settings[family, "authentication"] = (kind, source)
        settings[kind, identifier] = (
            item.get("auth-key") or item.get("authentication-key") or ANY_KEY,
            source,
        )
    if (network := item.get("type") or item.get("network-type", "default")) not in _NETWORKS:
        raise NotModelledError
    if not port.is_loopback:
        settings[family, "network"] = (_NETWORKS[network], source)
