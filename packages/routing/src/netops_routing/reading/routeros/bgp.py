"""BGP: the instances and peers of RouterOS 6, and the templates and connections of RouterOS 7."""

from netops_routing.addresses import DEFAULT, looks_like_address, parse_address, parse_destination
from netops_routing.model.protocols import ANY_KEY, Aggregate, Bgp, LocalAs, Redistribution
from netops_routing.model.router import RouterConfig
from netops_routing.model.rules import (
    Criterion,
    Effect,
    PrefixRule,
    RuleSet,
    RuleTerm,
    Steps,
    any_of,
    verdict,
)
from netops_routing.model.settings import Statements
from netops_routing.reading.routeros.filters import address_list
from netops_routing.reading.routeros.ospf import router_id
from netops_routing.reading.routeros.routes import table_named
from netops_routing.reading.routeros.script import MenuItem, Menus
from netops_routing.reading.values import NotModelledError, as_number, number

_USUAL_AS, _INCOMPLETE, _DEEPEST_TEMPLATE = "65530", 2, 8
# The words of RouterOS 6, and those of 7 for the same.
_RENAMED = {
    "remote-address": "remote.address",
    "remote-as": "remote.as",
    "update-source": "local.address",
    "in-filter": "input.filter",
}
_RENAMED |= {
    "out-filter": "output.filter-chain",
    "default-originate": "output.default-originate",
    "allow-as-in": "input.allow-as",
}
_RENAMED |= {
    "remove-private-as": "output.remove-private-as",
    "as-override": "output.as-override",
    "afi": "address-families",
    "template": "templates",
}
_NOT_MODELLED = (
    "input.accept-nlri",
    "input.accept-communities",
    "output.filter-select",
    "output.default-prepend",
    "add-path-out",
)


def read_bgp(config: RouterConfig, menus: Menus) -> None:
    instances = {item.get("name", "default"): item for item in menus.items.get("routing bgp instance", ())}
    instances.update([("default", item) for item in instances.values() if item.says("default")])
    templates = {item.get("name", "default"): item for item in menus.items.get("routing bgp template", ())}
    menus.asked |= {"routing bgp instance", "routing bgp template"}

    def merged(item: MenuItem, depth: int = 0) -> MenuItem:
        found, own = (
            MenuItem(item.menu, item.source),
            {_RENAMED.get(key, key): value for key, value in item.items()},
        )
        for name in own.get("templates", "").split(",") if depth < _DEEPEST_TEMPLATE else ():
            found.update(
                merged(templates[name], depth + 1)
                if name in templates and templates[name] is not item
                else {}
            )
        found.update(own)
        return found

    def read(item: MenuItem) -> None:
        whole = merged(item)
        instance = instances.get(whole.get("instance", "default"), MenuItem("", item.source))
        if not instance.says("disabled"):
            _read_peer(config, menus, whole, instance)

    menus.read_each(menus.enabled("routing bgp peer", "routing bgp connection"), read, "bgp")
    if bgp := config.main.bgp:
        menus.read_each(
            menus.enabled("routing bgp network", "routing bgp aggregate"),
            lambda item: _read_origin(bgp, item),
            "bgp",
        )


def _read_origin(bgp: Bgp, item: MenuItem) -> None:
    if "network" in item:
        words = frozenset(() if item.says("synchronize", "yes") else {"always"})
        bgp.networks[parse_destination(item["network"])] = (Redistribution(words=words), item.source)
        return
    options = Aggregate(
        item.says("inherit-attributes", "yes"), item.says("summary-only", "yes"), item.get("attribute-filter")
    )
    bgp.aggregates[parse_destination(item["prefix"])] = (options, item.source)
    if {"suppress-filter", "advertise-filter", "include-igp"} & item.keys():
        raise NotModelledError


def _process(config: RouterConfig, menus: Menus, item: MenuItem, instance: MenuItem) -> tuple[Bgp, int]:
    """Its BGP, and the AS that this session has."""
    stated, source = {**instance, **item}, instance.source
    vrf = table_named(config, stated.get("vrf") or stated.get("routing-table") or "main")
    *outer, own = map(as_number, stated.get("as", _USUAL_AS).split("/"))
    bgp = vrf.bgp = vrf.bgp or Bgp(own, source)
    for key in ("router-id", "cluster-id"):
        if found := router_id(menus, stated.get(key, "")):
            bgp.settings.setdefault(key, (found, source))
    for confederation in outer or [*map(as_number, instance.list_of("confederation"))]:
        bgp.settings["confederation"] = (confederation, source)
    bgp.settings.update(
        {("member", as_number(each)): (True, source) for each in instance.list_of("confederation-peers")}
    )
    if not instance.says("client-to-client-reflection", "yes") or item.says(
        "output.no-client-to-client-reflection"
    ):
        bgp.settings["reflection"] = (False, source)
    if instance.says("ignore-as-path-len") or item.says("input.ignore-as-path-len"):
        bgp.settings["ignore"] = (True, source)
    bgp.settings["compare-routerid"] = (True, source)
    for protocol in ("connected", "static", "ospf"):
        if instance.says(f"redistribute-{protocol}"):
            bgp.redistributes.update({(family, protocol): (Redistribution(), source) for family in (4, 6)})
    return bgp, own


def _read_peer(config: RouterConfig, menus: Menus, item: MenuItem, instance: MenuItem) -> None:
    (bgp, asn), source, role = (
        _process(config, menus, item, instance),
        item.source,
        item.get("local.role", ""),
    )
    wide = parse_destination(item["remote.address"].partition("%")[0])
    key = wide if wide.free_bits else wide.start
    *outer, remote = item.get("remote.as", "").split("/")
    stated: dict[object, object] = {
        "remote-as": as_number(remote) if remote else "internal" if role.startswith("ibgp") else "external"
    }
    stated["password"] = item.get("tcp-md5-key") or ANY_KEY  # an export hides it unless asked not to
    if outer:
        bgp.settings["member", as_number(remote)] = (True, source)
    if asn != bgp.asn:
        stated["local-as"] = LocalAs(asn, no_prepend=True, replace_as=True)
    if local := item.get("local.address"):
        stated["update-source"] = parse_address(local) if looks_like_address(local) else local
    stated |= {"hops": 255} if item.says("multihop") else {}
    stated |= {"passive": True} if item.says("passive") or not item.says("connect", "yes") else {}
    stated |= {"description": item["name"]} if "name" in item else {}
    is_old = not config.dialect.exports_its_table
    families, choice = (
        item.list_of("address-families", "ip" if is_old or wide.family == 4 else "ipv6"),
        item.get("nexthop-choice"),
    )
    of_both = {
        "route-reflector-client": item.says("route-reflect") or role == "ibgp-rr",
        "next-hop-self": choice == "force-self" and "external",
        "next-hop-unchanged": choice == "propagate",
        "as-override": item.says("output.as-override"),
        "remove-private": item.says("output.remove-private-as") and "only",
        "allowas-in": number(item.get("input.allow-as", "0")),
        "default-originate": _default(config, item),
        "policy in": item.get("input.filter"),
        "policy out": _old_export(config, item, instance) if is_old else _export(config, menus, item),
    }
    for family, word in ((4, "ip"), (6, "ipv6")):
        stated[family, "activate"] = word in families
        stated |= {(family, name): value for name, value in of_both.items() if value and word in families}
    bgp.neighbors[key] = Statements({name: (value, source) for name, value in stated.items()})
    if {"vpnv4", "vpnv6"} & {*families}:
        config.note_vpn("an MPLS VPN", source)
    if any(each in item for each in _NOT_MODELLED):
        raise NotModelledError(("neighbor", key))


def _default(config: RouterConfig, item: MenuItem) -> Redistribution | None:
    if (when := item.get("output.default-originate", "never")) != "if-installed":
        return None if when == "never" else Redistribution()
    is_default = Criterion("prefix", tuple(PrefixRule(True, each, 0, 0) for each in DEFAULT.values()))
    config.policies[when] = RuleSet(when, (RuleTerm(is_default, (verdict(True, item.source),)),), item.source)
    return Redistribution(when)


def _old_export(config: RouterConfig, item: MenuItem, instance: MenuItem) -> str | None:
    """The instance's filter, and then the peer's."""
    chains = [
        each
        for each in (instance.get("out-filter"), item.get("output.filter-chain"))
        if each in config.policies
    ]
    if len(chains) < 2:
        return next(iter(chains), None)
    name = " and ".join(filter(None, chains))
    steps = tuple(RuleTerm(Criterion("policy", each), (), (verdict(False, item.source),)) for each in chains)
    config.policies[name] = RuleSet(f"filter chains {name}", steps, item.source, permits=True)
    return name


def _export(config: RouterConfig, menus: Menus, item: MenuItem) -> str:
    """BGP's own routes, those of the network list, and those that are redistributed; and then the filter."""
    source, chain = item.source, item.get("output.filter-chain")
    networks = map(parse_destination, address_list(menus, item.get("output.network", "")))
    is_listed = Criterion(
        "prefix", tuple(PrefixRule(True, each, each.length, each.length) for each in networks)
    )
    refusal = verdict(False, source, "output.network and output.redistribute, which do not name it")
    redistributed = RuleTerm(
        Criterion("protocol", {*item.list_of("output.redistribute")}),
        (Effect("origin", _INCOMPLETE, source),),
        (refusal,),
    )
    steps: Steps = (
        RuleTerm(any_of([Criterion("protocol", {"bgp"}), is_listed]), (), (redistributed,)),
        *([Effect("call", chain, source)] if chain else []),
    )
    name = f"{chain or 'no filter'} ({source})"
    config.policies[name] = RuleSet(
        f"filter chain {chain}" if chain else f"connection {item.get('name', '')}".strip(),
        steps,
        source,
        permits=not chain,
    )
    return name
