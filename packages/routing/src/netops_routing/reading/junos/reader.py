"""Giving each part of a Junos configuration to its own reader."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from netops_routing.addresses import ImpossibleError, looks_like_address, parse_address
from netops_routing.model.router import AddressPool, RouterConfig, Vrf
from netops_routing.reading.junos.bgp import read_bgp
from netops_routing.reading.junos.firewall import read_firewall
from netops_routing.reading.junos.groups import with_groups
from netops_routing.reading.junos.isis import read_isis
from netops_routing.reading.junos.lines import JunosText, SetLine, prefix_in, read_each, unit_name
from netops_routing.reading.junos.options import RoutingOptions
from netops_routing.reading.junos.ospf import read_ospf
from netops_routing.reading.junos.policy import JunosPolicies
from netops_routing.reading.junos.ports import read_ports
from netops_routing.reading.junos.words import Words
from netops_routing.reading.values import NotModelledError

Sections = dict[str, list[SetLine]]

_LAYER_2 = ("virtual-switch", "vpls", "evpn", "l2vpn", "mac-vrf", "evpn-vpws", "layer2-control")
_CONSTRAINTS = {"primary", "secondary", "admin-group", "bandwidth", "auto-bandwidth", "metric", "install"}
_MANAGEMENT = ("fxp0.", "em0.", "me0.", "re0:mgmt", "vme.")
_IDLE_PROTOCOLS = "igmp igmp-snooping lldp lldp-med mld msdp pim router-advertisement sflow"
_READ_OR_IDLE = """
    access accounting-options bridge-domains class-of-service event-options firewall interfaces poe policy-options
    protocols routing-instances routing-options snmp system version vlans
"""


def read_junos(config: RouterConfig, parts: Sequence[tuple[str, str]]) -> None:
    text = JunosText(config)
    for file, part in parts:
        text.load(file, part)
    lines = with_groups(text.active())
    top = _sections(lines, 0)
    read_ports(config, top.get("interfaces", []), _bridges(top))
    policies = JunosPolicies(config, top.get("policy-options", []), lines)
    instances = {
        name: found
        for name, found in _sections(top.get("routing-instances", []), 1).items()
        if not any(line.words[-1] in _LAYER_2 and line.words[-2] == "instance-type" for line in found)
    }
    _pass_over(
        config, (line for line in top.get("routing-instances", ()) if {*line.words[1:2]} - {*instances})
    )
    read_each(config, top.get("system", []), partial(_read_system, config), "traffic", skip=1)
    for name, found in instances.items():
        _read_instance(config.vrf(name), found, policies)
    options = RoutingOptions(config, policies)
    for vrf, sections, skip in (
        (config.main, top, 1),
        *((config.vrf(name), _sections(found, 2), 3) for name, found in instances.items()),
    ):
        options.read(vrf, sections.get("routing-options", []), skip)
        _read_protocols(vrf, _sections(sections.get("protocols", []), skip), skip + 1, policies, options)
        _read_pools(vrf, sections.get("access", []), skip)
    options.finish()
    read_firewall(config, top.get("firewall", []), policies.prefix_lists)
    _note_the_rest(config, top)


def _sections(lines: Sequence[SetLine], at: int) -> Sections:
    found: Sections = {}
    for line in lines:
        if line.words[at:]:
            found.setdefault(line.words[at], []).append(line)
    return found


def _bridges(top: Sections) -> list[SetLine]:
    """The lines of its VLANs and bridge domains, but for those that a VPN may keep up."""
    found = [*top.get("vlans", []), *top.get("bridge-domains", [])]
    for name, lines in _sections(top.get("routing-instances", []), 1).items():
        if "protocols" not in (own := _sections(lines, 2)):
            found += (
                line._replace(words=(line.words[2], f"{name} {line.words[3]}", *line.words[4:]))
                for line in own.get("bridge-domains", ())
                if line.words[3:]
            )
    return found


def _read_system(config: RouterConfig, line: SetLine, words: Words) -> bool:
    if words[0] == "host-name":
        line.put(config.settings, "hostname", words[1])
    elif words[0] == "default-address-selection":
        line.put(config.settings, "source", "lo0.0")
    elif words[0] == "management-instance":
        for port in (each for name, each in config.ports.items() if name.startswith(_MANAGEMENT)):
            line.put(port.settings, "vrf", config.vrf("mgmt_junos").table)
    return True


def _read_instance(vrf: Vrf, lines: Sequence[SetLine], policies: JunosPolicies) -> None:
    config, chains, targets = vrf.config, dict[str, list[SetLine]](), list[tuple[str, SetLine]]()

    def read(line: SetLine, words: Words) -> bool:
        match words:
            case ["interface", name, *_]:
                line.put(config.port(unit_name(name), line.source).settings, "vrf", vrf.table)
            case ["vrf-import" | "vrf-export" as word, _, *_]:
                chains.setdefault(word[4:], []).append(line._replace(words=words[1:]))
            case ["vrf-target", *way, _]:
                targets.extend((each, line) for each in way or ("import", "export"))
            case ["forwarding-options", "family", _, "filter", *_]:
                raise NotModelledError("traffic")
            case ["instance-type", "vrf" | "virtual-router" | "forwarding"]:
                pass
            case ["route-distinguisher" | "vrf-table-label", *_] if line.source.is_typed:
                pass  # only their loss can do harm
            case [word, *_] if word not in ("routing-options", "protocols", "access", "description"):
                line.pass_over(config)
        return True

    read_each(config, lines, read, "routes", vrf.table, 2)
    for family in (4, 6):
        for way, chain in chains.items():
            chain[0].put(vrf.settings, (family, f"{way} policy"), policies.chain(chain, permits=False))
        for way, line in targets:
            if way not in chains:  # a policy takes the place of the target
                line.put(vrf.settings, (family, f"{way} target", line.words[-1].replace("L:", ":")))


def _read_protocols(
    vrf: Vrf, protocols: Sections, skip: int, policies: JunosPolicies, options: RoutingOptions
) -> None:
    config = vrf.config
    for name, lines in protocols.items():
        first = lines[0]
        for line in lines:
            if "rib-group" in line.words[:-1] and name in ("bgp", "ospf", "ospf3", "isis"):
                options.share(name.rstrip("3"), line)
        if name == "bgp":
            read_bgp(vrf, lines, skip, policies)
        elif name in ("ospf", "ospf3"):
            read_ospf(vrf, 4 if name == "ospf" else 6, lines, skip, policies)
        elif name == "isis":
            read_isis(vrf, lines, skip, policies)
        elif name in ("ldp", "rsvp", "mpls"):
            _read_lsps(
                vrf, [line for line in lines if line.words[skip : skip + 1] == ("label-switched-path",)], skip
            )
            if not any(line.words[skip:] == ("disable",) for line in lines):
                read_each(config, lines, partial(_read_mpls, config, name), "lsp", vrf.table, skip)
            else:
                _pass_over(config, lines)
        elif name == "evpn" and vrf.table:
            config.note_vpn("EVPN", first.source, vrf.table)
        elif name in ("rip", "ripng"):
            config.note(f"protocols {name}", first.source, "routes", vrf.table)
        elif name not in _IDLE_PROTOCOLS.split():
            _pass_over(config, lines)


def _pass_over(config: RouterConfig, lines: Iterable[SetLine]) -> None:
    for line in lines:
        line.pass_over(config)


def _read_lsps(vrf: Vrf, lines: Sequence[SetLine], skip: int) -> None:
    """One with no constraints goes where the IGP does."""
    for name, own in _sections(lines, skip + 1).items():
        stated = {line.words[skip + 2]: line for line in own if line.words[skip + 2 :]}
        end = stated["to"].words[-1] if "to" in stated else ""
        if "disable" in stated or not looks_like_address(end):
            continue
        leads_further = "install" in stated or "ldp-tunneling" in stated
        with suppress(ImpossibleError):  # a router refuses that LSP
            stated["to"].put(vrf.settings, ("lsp", "any" if leads_further else parse_address(end)))
        if _CONSTRAINTS & stated.keys():
            text = f"its LSP {name} to {end} is steered, and is taken to follow the IGP"
            vrf.config.note(text, stated["to"].source, ("lsp", end), vrf.table)


def _read_mpls(config: RouterConfig, protocol: str, line: SetLine, words: Words) -> bool:
    key = "rsvp" if protocol == "rsvp" else "mpls"
    match words:
        case ["interface", "all", *rest] if protocol != "mpls" and rest != ["disable"]:
            line.put(config.settings, key)
        case ["interface", name, *rest] if protocol != "mpls" and (
            name in config.ports or not line.source.is_typed
        ):
            if port := config.ports.get(name):
                port.settings[key] = (port.settings.value(key, True) and rest != ["disable"], line.source)
        case ["traffic-engineering", "bgp-igp" | "bgp-igp-both-ribs"]:
            return False
        case [word, *_] if word not in ("traceoptions", "statistics", "log-updown"):
            # These may break a label's path in ways that are not modelled.
            if protocol != "mpls" or word != "interface" or words[2:] or not line.source.is_typed:
                line.pass_over(config)
    return True


def _read_pools(vrf: Vrf, lines: Sequence[SetLine], skip: int) -> None:
    def read(line: SetLine, words: Words) -> bool:
        match words:
            case ["address-assignment", "pool", name, "family", _, "network" | "prefix", text] | [
                "address-pool",
                name,
                "address",
                text,
            ]:
                wide = prefix_in(text)
                line.put(
                    vrf.pools, name, AddressPool(name, wide.start, wide.end - 1, line.source, is_ppp=True)
                )
            case ["address-pool", name, "address-range", *ends]:
                old = vrf.pools.value(name) or AddressPool(name, 0, 0, line.source, is_ppp=True)
                for word, text in zip(ends[::2], ends[1::2], strict=True):
                    old = (
                        old._replace(first=parse_address(text))
                        if word == "low"
                        else old._replace(last=parse_address(text))
                    )
                vrf.pools[name] = (old, line.source)
        return True

    read_each(vrf.config, lines, read, "traffic", vrf.table, skip)


def _note_the_rest(config: RouterConfig, top: Sections) -> None:
    noted = set[Words]()
    for line in (*top.get("security", ()), *top.get("services", ()), *top.get("forwarding-options", ())):
        head = line.words[:2]
        acts = head in (
            ("security", "policies"),
            ("security", "nat"),
            ("services", "nat"),
            ("services", "stateful-firewall"),
        )
        if (acts or (head == ("forwarding-options", "family") and "filter" in line.words)) and (
            head not in noted or line.source.is_typed
        ):
            noted.add(head)
            config.note(" ".join(head), line.source)
    for name, lines in top.items():
        if name == "logical-systems":
            config.note(name, lines[0].source, "outside")
        _pass_over(config, lines if name not in _READ_OR_IDLE.split() else ())
