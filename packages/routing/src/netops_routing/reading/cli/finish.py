"""What can be told only once every line has been read."""

from collections.abc import Iterator

from netops_routing.addresses import family_of
from netops_routing.model.dialects import EOS, IOS, IOS_XR, NX_OS
from netops_routing.model.protocols import Bgp
from netops_routing.model.router import Hook, PortConfig, RouterConfig, Stage, Vrf
from netops_routing.model.rules import RuleSet, RuleTerm, verdict
from netops_routing.model.settings import Rejected, Source, Unmodelled
from netops_routing.reading.cli.access_lists import rules_of
from netops_routing.reading.cli.nat import nat_hooks
from netops_routing.reading.cli.policy_routing import PBR_MAP, steering_rules
from netops_routing.reading.cli.rpl import compile_policies
from netops_routing.reading.vlans import shut_vlans_with_no_member
from netops_text.plain import suggest

_PLAIN = {"description", "speed", "said shutdown", "shutdown"}


def settle_vrfs(config: RouterConfig) -> None:
    """This much is needed even of a router that is only skimmed."""
    for vrf in config.vrfs.values():
        if (shared := config.main.bgp) and vrf.bgp is None and vrf.takes_leaks and config.dialect is IOS:
            vrf.bgp = Bgp(shared.asn, shared.source)  # it imports even with no address family of its own
        _inherit_settings(vrf)


def finish_cli(config: RouterConfig) -> None:
    _refuse_what_was_aimed_at_nothing(config)
    if config.dialect is NX_OS:
        _shut_by_default(config)
    _shut_with_their_vlans(config)
    shut_vlans_with_no_member(config, lambda port: _vlans_carried(config, port), _vlan_interfaces(config))
    if config.dialect.name == EOS.name:
        _leave_switchports_unrouted(config)
    if config.dialect is IOS_XR:
        compile_policies(config)
    if special := [port for port in config.ports.values() if not port.settings.keys() <= _PLAIN]:
        config.hooks += _hooks(config, special)
    _note_if_it_does_not_forward(config)


def _shut_by_default(config: RouterConfig) -> None:
    """On NX-OS, a routed port is shut until it is told not to be."""
    for port in config.ports.values():
        is_routed = port.addresses or port.settings.value("switchport") is False
        is_shut = is_routed or config.settings.value("switchports are shut")
        is_a_kind = port.name.startswith(("Ethernet", "Vlan")) or "." in port.name
        if is_shut and is_a_kind and "said shutdown" not in port.settings:
            port.settings["shutdown"] = (True, port.source)
            port.settings["no carrier"] = ("shut, since it lacks 'no shutdown'", port.source)


def _shut_with_their_vlans(config: RouterConfig) -> None:
    for name, port in config.ports.items():
        for word in ("removed", "shutdown") if name[:4] == "Vlan" and name[4:].isdecimal() else ():
            is_so, source = config.settings.get((word, int(name[4:])), (False, port.source))
            if is_so:
                port.settings["shutdown"] = (True, source)
                port.settings["no carrier"] = ("down, since its VLAN is removed or shut", source)


def _leave_switchports_unrouted(config: RouterConfig) -> None:
    """EOS keeps the address of a switchport in its configuration, and does not use it."""
    by_default = not config.settings.value("routed ports")
    for port in config.ports.values():
        is_a_kind = port.name.startswith(("Ethernet", "Port-channel")) and "." not in port.name
        if is_a_kind and port.addresses and port.settings.value("switchport", by_default):
            config.rejected.append(
                Rejected(
                    "address",
                    f"{port.name} is a switchport, so its address is not in use",
                    port.addresses[0].source,
                )
            )
            port.addresses = []


def _vlan_interfaces(config: RouterConfig) -> Iterator[tuple[PortConfig, int]]:
    """Those that follow their members. An IOS file that shows no switchport may be only a part of the whole."""
    dialect, found = (
        config.dialect,
        [port for name, port in config.ports.items() if name[:4] == "Vlan" and name[4:].isdecimal()],
    )
    shows_members = found and (
        dialect is not IOS or any(_is_switched(port) for port in config.ports.values())
    )
    for port in found if shows_members and not dialect.is_frr else ():
        number = int(port.name[4:])
        if port.settings.value("autostate", True) and ("vn-segment", number) not in config.settings:
            yield port, number


def _is_switched(port: PortConfig) -> bool:
    return bool(
        port.settings.value(
            "switchport", any(key in port.settings for key in ("mode", "access vlan", "trunk vlans"))
        )
    )


def _vlans_carried(config: RouterConfig, port: PortConfig) -> set[int] | range:
    settings = port.settings
    is_a_kind = (port.is_physical or port.name.startswith("Port-channel")) and "." not in port.name
    is_routed = settings.value("switchport") is False or (port.addresses and config.dialect.name != EOS.name)
    if not is_a_kind or is_routed or "bundle" in settings or port.name.lower().startswith(("ma", "mgmt")):
        return set()
    if settings.value("mode", "trunk" if "trunk vlans" in settings and config.dialect is IOS else "") in (
        "trunk",
        "dynamic",
        "fabricpath",
    ):
        carried: set[int] | range = settings.value("trunk vlans", range(1, 4095))
        return carried
    return {settings.value("access vlan", 1), settings.value("voice vlan", 0)}


def _inherit_settings(vrf: Vrf) -> None:
    shared = vrf.config.main.bgp
    if vrf.bgp and shared and vrf.table and not vrf.config.dialect.is_frr:
        is_eos = vrf.config.dialect.name == EOS.name
        for key, found in shared.settings.items():
            if is_eos or isinstance(key, str) or key[0] == "member":  # the others are of one address family
                vrf.bgp.settings.setdefault(key, found)
    for key, (leak, source) in vrf.leaks.items():
        vrf.leaks[key] = (
            leak._replace(policy=leak.policy or vrf.settings.value((key[0], "leak policy"))),
            source,
        )
    for family, ospf in vrf.ospf.items() if vrf.config.dialect is IOS_XR else ():
        for port in vrf.config.ports.values():
            is_in_it = port.table == vrf.table and (family, "area") in port.settings
            for outer in (("ports", port.settings.value((family, "area"))), "ports") if is_in_it else ():
                port.settings.update(ospf.settings.value(outer, {}) | port.settings)


def _hooks(config: RouterConfig, ports: list[PortConfig]) -> list[Hook]:
    def access_lists(way: str, stage: Stage) -> Iterator[Hook]:
        for port, family in ((port, family) for port in ports for family in (4, 6)):
            name = port.settings.value((family, "filter", way))
            if rules := name and rules_of(config, family, name):  # one that does not exist permits everything
                terms = (
                    RuleTerm(rule.when, (*rule.then, verdict(rule.permits, at)))
                    for _, (rule, at) in sorted(rules.items())
                )
                applied = port.settings.source((family, "filter", way))
                yield Hook(stage, RuleSet(f"access list {name}", tuple(terms), applied), port.name, family)

    steering = [
        Hook("arrive", steering_rules(config, lead + port.settings.value(key)), port.name, family)
        for port in ports
        for key, lead, family in (((4, "policy"), "", 4), ((6, "policy"), "", 6), ("pbr-map", PBR_MAP, None))
        if key in port.settings
    ]
    return [*access_lists("in", "arrive"), *nat_hooks(config), *steering, *access_lists("out", "forward")]


def _note_if_it_does_not_forward(config: RouterConfig) -> None:
    is_eos = config.dialect.name == EOS.name
    needed = {
        4: "ip routing" if is_eos else None,
        6: "ipv6 unicast-routing" if is_eos or config.dialect is IOS else None,
    }
    start = next((port.source for port in config.ports.values()), Source("", 0))
    for family, statement in needed.items():
        is_on, source = config.settings.get(("forwarding", family), (statement is None, start))
        is_modelled = ("no forwarding", family, "") in config.settings
        addresses = (each.ip for port in config.ports.values() for each in port.addresses)
        if not (is_on or is_modelled) and (family == 4 or 6 in map(family_of, addresses)):
            state = (
                f"IPv{family} routing is turned off"
                if ("forwarding", family) in config.settings
                else f"{statement} is not set"
            )
            text = f"{state}, so it may forward nothing. It is taken to forward all the same"
            config.unmodelled.append(Unmodelled(text, source, ("forwarding", family)))
    for table in filter(None, config.vrfs) if is_eos else ():
        if ("forwarding", 4, table) not in config.settings:
            text = f"ip routing vrf {table} is not set, so it may forward nothing. It is taken to forward all the same"
            config.unmodelled.append(Unmodelled(text, start, ("forwarding", 4), table))


def _refuse_what_was_aimed_at_nothing(config: RouterConfig) -> None:
    """A mistyped name in a change would pass for a change that does no harm."""
    named = [
        (name, port.source) for name, port in config.ports.items() if port.source.is_typed and port.settings
    ]
    for ospf in (each for vrf in config.vrfs.values() for each in vrf.ospf.values()):
        named += [(key[1], source) for key, (_, source) in ospf.settings.items() if key[0] == "passive"]
    known = (
        [
            name
            for name, port in config.ports.items()
            if not port.source.is_typed or port.addresses or not port.is_physical
        ]
        if named
        else []
    )
    for name, place in named:
        if place.is_typed and name not in known:
            why = f"{config.name} has no port {name}. {suggest(name, known)}".rstrip(".")
            config.rejected.append(Rejected("change", why, place))
    for bgp in filter(None, (vrf.bgp for vrf in config.vrfs.values())):
        for key, own in list(bgp.neighbors.items()):
            is_bare = "remote-as" not in own and "peer-group" not in own and "inherits" not in own
            if is_bare and isinstance(key, int) and own and (source := next(iter(own.values()))[1]).is_typed:
                del bgp.neighbors[key]
                config.rejected.append(Rejected("change", f"{config.name} has no such neighbour", source))
