"""/etc/network/interfaces, as Cumulus and Debian write it. It may be saved in one file with FRR's configuration."""

import re
from collections.abc import Sequence

from netops_routing.addresses import (
    DEFAULT,
    ImpossibleError,
    Prefix,
    family_of,
    is_link_local,
    parse_address,
    parse_destination,
    prefix_of,
    take_address,
)
from netops_routing.model.protocols import Static
from netops_routing.model.router import PortAddress, PortConfig, RouterConfig
from netops_routing.model.settings import Rejected, Source, Unmodelled, quoted

_FIRST_WORDS = ("iface", "auto", "source", "source-directory", "allow-hotplug")
_OPTION = re.compile(
    r"(?:address|netmask|gateway|pointopoint|mtu|vrf|alias|bond|bridge|vlan|vxlan|link|clag|mstpctl|hwaddress|(?:pre-|post-)?(?:up|down))\b"
)
_ADDS_A_ROUTE = re.compile(r"\b(?:route|rule|addr|address) (?:add|replace)\b")


def read_interfaces(config: RouterConfig, file: str, text: str) -> str:
    """Gives the text without what it has read. Every line keeps its number."""
    if "iface " not in text:
        return text
    lines, stanza = text.split("\n"), list[tuple[list[str], Source]]()
    for at, line in enumerate([*lines, "end"]):
        if not (words := line.split()) or words[0][0] == "#":
            continue
        is_option = (
            stanza
            and words[0] not in _FIRST_WORDS
            and (line[0].isspace() or (_OPTION.match(line) and len(words) > 1 and words[0] != "vrf"))
        )
        if stanza and not is_option:
            _read_stanza(config, stanza)
            stanza = []
        if is_option or words[0] in _FIRST_WORDS:
            stanza += (
                [(words, Source(file, at + 1))] if is_option or (words[0] == "iface" and words[1:]) else []
            )
            lines[at] = ""
    return "\n".join(lines)


def _read_stanza(config: RouterConfig, stanza: Sequence[tuple[list[str], Source]]) -> None:
    (header, start), *lines = stanza
    port, options = config.port(header[1], start), {words[0]: words[1:] for words, _ in lines}
    if options.get("vrf"):
        port.settings["vrf"] = (config.vrf(options["vrf"][0]).table, start)
    if "vrf-table" in options:  # the VRF's own device, which is its loopback
        port.settings["vrf"] = port.settings["loopback"] = (config.vrf(port.name).table, start)
    if header[-1] == "dhcp":
        config.unmodelled.append(Unmodelled(" ".join(header), start, "outside", port.table))
    if port.name.rpartition(".")[2].isdecimal() and "." in port.name:
        port.settings["tag"] = (int(port.name.rpartition(".")[2]), start)
    for words, source in lines:
        try:
            _read_option(config, port, words, source, options)
        except ImpossibleError as error:
            config.rejected.append(Rejected(error.kind, str(error), source))
        except (LookupError, ValueError):
            config.rejected.append(
                Rejected("statement", f"this {quoted(words[0])} statement is incomplete or malformed", source)
            )


def _read_option(
    config: RouterConfig, port: PortConfig, words: list[str], source: Source, options: dict[str, list[str]]
) -> None:
    match words:
        case ["address", *given]:
            for text in given:
                ip, subnet = _address(text, options)
                if not (is_link_local(ip) or text.startswith(("127.", "::1/"))):
                    port.addresses.append(PortAddress(ip, subnet, source))
        case ["address-virtual" | "vrrp", _, *given]:
            port.settings.update(
                {("virtual", parse_address(each.partition("/")[0])): (True, source) for each in given}
            )
        case ["gateway", text]:
            gateway = parse_address(text)
            config.vrf(port.table).statics.setdefault(DEFAULT[family_of(gateway)], []).append(
                Static(gateway, port.name, 0, 0, source)
            )
        case ["bond-slaves" | "slaves", *members]:
            port.settings["logical"] = (True, source)
            for name in members:
                config.port(name, source).settings["bundle"] = (port.name, source)
        case ["vlan-raw-device", name]:
            port.settings["parent"] = port.settings["logical"] = (name, source)
        case ["bridge-ports" | "bridge_ports", *_]:
            port.settings["logical"] = (True, source)
        case ["mtu" | "link-speed" as key, value]:
            port.settings[key.removeprefix("link-")] = (int(value), source)
        case ["link-down", "yes"]:
            port.settings["shutdown"] = (True, source)
        case ["alias", *text]:
            port.settings["description"] = (" ".join(text), source)
        case _ if _ADDS_A_ROUTE.search(" ".join(words)) and "down" not in words[0]:
            config.unmodelled.append(
                Unmodelled(f"iface {port.name}: {quoted(' '.join(words))}", source, "routes", port.table)
            )


def _address(text: str, options: dict[str, list[str]]) -> tuple[int, Prefix]:
    mask = options.get("netmask", [str(prefix_of(parse_address(text.partition("/")[0])).length)])[0]
    ip, length, _ = take_address(
        [text] if "/" in text else [text, mask] if "." in mask else [f"{text}/{mask}"]
    )
    return ip, parse_destination(options["pointopoint"][0]) if "pointopoint" in options else prefix_of(
        ip, length
    )
