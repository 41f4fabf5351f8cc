"""dnsmasq, whose options are the same on its command line and in its files."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

from netops_fleet.kit import FleetError
from netops_fleet.kit.rows import mac
from netops_fleet.kit.targets import is_address
from netops_fleet.linux import dhcp, names
from netops_fleet.linux.daemons import Daemon
from netops_fleet.linux.links import Addresses
from netops_types.host_facts import NameRecord
from netops_types.router_facts import Lease, Pool

_SHORT = {
    "C": "conf-file", "7": "conf-dir", "F": "dhcp-range", "O": "dhcp-option", "l": "dhcp-leasefile", "S": "server",
    "A": "address", "H": "addn-hosts", "r": "resolv-file", "p": "port", "s": "domain", "R": "no-resolv",
    "h": "no-hosts", "E": "expand-hosts",
}  # fmt: skip
_SHORT_WITHOUT_VALUE = "bdDEefhkKLnNoqRvwyzZ59"
_LONG_WITH_VALUE = {
    *(name for letter, name in _SHORT.items() if letter not in _SHORT_WITHOUT_VALUE),
    *("host-record", "cname", "dhcp-option-force"),
}
_LEASE_FILES = ("/var/lib/misc/dnsmasq.leases", "/var/lib/dnsmasq/dnsmasq.leases")
_ROUTER, _DNS, _NETMASK = ("3", "option:router"), ("6", "option:dns-server"), ("1", "option:netmask")


class Option(NamedTuple):
    name: str
    value: str
    file: str | None = None

    @property
    def fields(self) -> list[str]:
        return [field.strip().strip('"') for field in self.value.split(",")]


_USUAL_FILE = Option("conf-file", "/etc/dnsmasq.conf")


class DnsmasqOptions(list[Option]):
    def named(self, *names: str) -> list[Option]:
        return [option for option in self if option.name in names]

    def values(self, *names: str) -> list[str]:
        return [option.value for option in self.named(*names)]

    @property
    def serves_names(self) -> bool:
        return "0" not in self.values("port")


def _given(arguments: list[str]) -> Iterator[Option]:
    words = iter(arguments)
    for word in words:
        if word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            takes_next = (
                not equals and name in _LONG_WITH_VALUE and name not in ("conf-file", "dhcp-leasefile")
            )
            yield Option(name, next(words, "") if takes_next else value)
        elif word.startswith("-"):
            for at, letter in enumerate(word[1:], 2):
                if letter not in _SHORT_WITHOUT_VALUE:
                    yield Option(_SHORT.get(letter, letter), word[at:] or next(words, ""))
                    break
                yield Option(_SHORT.get(letter, letter), "")


def _written(file: str, text: str) -> Iterator[Option]:
    for line in text.splitlines():
        name, _, value = re.sub(r"(^|\s)#.*", "", line).partition("=")
        if name.strip():
            yield Option(name.strip(), value.strip(), file)


async def _options(daemon: Daemon) -> DnsmasqOptions:
    options = DnsmasqOptions(_given(daemon.arguments))
    newest = options if options.named("conf-file") else DnsmasqOptions([*options, _USUAL_FILE])
    seen = set[str]()
    while newest.named("conf-file", "conf-dir"):
        named = [each for each in newest.named("conf-file") if each.value not in ("", "/dev/null")]
        files = await daemon.read(*(each.value for each in named))
        if lost := [each.value for each in named if each.value not in files and each is not _USUAL_FILE]:
            raise FleetError(f"{lost[0]} was not found.")
        for folder, *endings in (option.fields for option in newest.named("conf-dir")):
            found = await daemon.read(f"{folder.rstrip('/')}/*")
            files |= {file: text for file, text in found.items() if _is_loaded(file, endings)}
        newest = DnsmasqOptions(each for file in files.keys() - seen for each in _written(file, files[file]))
        newest.sort(key=lambda option: option.file or "")
        seen |= files.keys()
        options += newest
    return options


def _is_loaded(file: str, endings: list[str]) -> bool:
    """`*.conf` takes only those, and `.bak` leaves those out."""
    wanted = [ending for ending in endings if ending.startswith("*")]
    is_left_out = file.endswith(("~", "#", *(ending for ending in endings if ending not in wanted)))
    return not is_left_out and (not wanted or any(fnmatch(file, ending) for ending in wanted))


async def forwarders(daemon: Daemon) -> list[str] | None:
    options = await _options(daemon)
    if not options.serves_names:
        return None
    # One that begins with a slash is for some domains alone.
    servers = [re.split("[#@]", value)[0] for value in options.values("server") if not value.startswith("/")]
    if not options.named("no-resolv"):
        for text in (await daemon.read(*options.values("resolv-file") or ["/etc/resolv.conf"])).values():
            servers += [server for server in names.nameservers(text) if server != "127.0.0.1"]
    return servers


async def records(daemon: Daemon) -> list[NameRecord]:
    options = await _options(daemon)
    if not options.serves_names:
        return []
    found: list[tuple[str, str, str | None]] = []
    for option in options.named("host-record"):
        hosts = [field for field in option.fields if field and not is_address(field) and not field.isdigit()]
        found += [(host, ip, option.file) for host in hosts for ip in filter(is_address, option.fields)]
    for option in options.named("cname"):
        *aliases, target = (field for field in option.fields if not field.isdigit())
        found += [(alias, target, option.file) for alias in aliases]
    for option in options.named("address"):
        *domains, ip = option.value.strip('"').split("/")
        found += [(name.replace("#", "*"), ip, option.file) for name in domains if name and is_address(ip)]
    paths = options.values("addn-hosts", "hostsdir") + ([] if options.named("no-hosts") else ["/etc/hosts"])
    domain = next((each.fields[0] for each in options.named("domain") if options.named("expand-hosts")), None)
    for file, text in (await daemon.read(*paths, *(f"{path}/*" for path in paths))).items():
        for name, ip in names.hosts_entries(text):
            found += [
                (name, ip, file),
                *([(f"{name}.{domain}", ip, file)] if domain and "." not in name else []),
            ]
    return [names.record(daemon.device, name, value, daemon.program, file) for name, value, file in found]


async def service(daemon: Daemon, own: Addresses) -> dhcp.Service:
    options = await _options(daemon)
    if not options.named("dhcp-range"):
        return []
    files = await daemon.read(*options.values("dhcp-leasefile")[-1:] or _LEASE_FILES)
    leases = [each for text in files.values() for each in _leases(daemon, text)]
    found: list[Pool] = []
    for fields in (option.fields for option in options.named("dhcp-range")):
        at = next((at for at, field in enumerate(fields) if _is_ipv4(field)), None)
        # IPv6, `static` and `proxy` ranges have no addresses to run out of.
        if at is None or len(addresses := list(filter(_is_ipv4, fields))) < 2 or not _is_ipv4(fields[at + 1]):
            continue
        first, last = sorted(map(IPv4Address, addresses[:2]))
        local, port = next(((ip, port) for ip, port in own.items() if first in ip.network), (None, ""))
        tags = {port, *(field.rpartition(":")[2] for field in fields[:at])}
        # Unless it is told otherwise, it gives out its own address as both.
        itself = [str(local.ip)] if local else []
        mask = _handed_out(
            options, _NETMASK, tags, addresses[2:3] or ([str(local.netmask)] if local else []), []
        )
        gateways = _handed_out(options, _ROUTER, tags, itself, itself)
        resolvers = _handed_out(options, _DNS, tags, itself if options.serves_names else [], itself)
        subnet = IPv4Network(f"{first}/{mask[0]}", strict=False) if mask else None
        gateway = next(iter(gateways), None)
        found.append(
            dhcp.pool(
                daemon, subnet, [(first, last)], leases, own, gateway=gateway, resolvers=resolvers or None
            )
        )
    return [*leases, *found] if files else dhcp.without_leases(daemon, found)


def _is_ipv4(text: str) -> bool:
    return is_address(text) and ":" not in text


def _handed_out(
    options: DnsmasqOptions, spellings: tuple[str, str], tags: set[str], default: list[str], itself: list[str]
) -> list[str]:
    """An option with tags beats one without. 0.0.0.0 stands for the server itself."""
    best: tuple[bool, list[str]] = False, default
    for fields in (option.fields for option in options.named("dhcp-option", "dhcp-option-force")):
        at = next(
            (at for at, field in enumerate(fields) if field.isdigit() or field.startswith("option")), None
        )
        if at is not None and fields[at].lower() in spellings:
            needed = [field.removeprefix("tag:").removeprefix("net:") for field in fields[:at]]
            applies = all(tag[1:] not in tags if tag.startswith("!") else tag in tags for tag in needed)
            if applies and (needed or not best[0]):
                given = filter(_is_ipv4, fields[at + 1 :])
                best = (
                    bool(needed),
                    [ip for each in given for ip in (itself if each == "0.0.0.0" else [each])],
                )
    return best[1]


def _leases(daemon: Daemon, text: str) -> Iterator[Lease]:
    for ends, hardware, ip, name in re.findall(r"^(\d+) (\S+) ([\d.]+) (\S+)", text, re.MULTILINE):
        yield dhcp.lease(
            daemon, ip, int(ends) or None, mac=mac(hardware), hostname=None if name == "*" else name
        )
