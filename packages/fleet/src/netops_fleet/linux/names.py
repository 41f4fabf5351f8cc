"""How a device looks names up for itself: resolv.conf and its hosts file."""

import re
from collections.abc import Iterator
from ipaddress import ip_address

from netops_fleet.kit.targets import is_address
from netops_fleet.linux.shell import Parts
from netops_types.host_facts import NameRecord

_STUBS = {"127.0.0.53", "127.0.0.54"}
_BOILERPLATE = re.compile(r"localhost[46]?(\.localdomain[46]?)?|ip6-\w+")


def nameservers(text: str) -> list[str]:
    """The C library passes over one that is no address."""
    given = re.findall(r"^nameserver[ \t]+([^\s#;]+)", text, re.MULTILINE)
    return [each for each in given if is_address(each.partition("%")[0])]


def configured_resolvers(parts: Parts) -> list[str]:
    file = parts.get("file /etc/resolv.conf")
    return nameservers(file.checked("a read of /etc/resolv.conf")) if file else []


def own_resolvers(parts: Parts) -> list[str]:
    """systemd-resolved's stub stands for the servers behind it."""
    servers, behind = configured_resolvers(parts), parts.get("file /run/systemd/resolve/resolv.conf")
    return nameservers(behind.text) if behind and servers and set(servers) <= _STUBS else servers


def record(device: str, name: str, value: str, program: str | None, file: str | None) -> NameRecord:
    kind = "CNAME" if not is_address(value) else "AAAA" if ":" in value else "A"
    name, value = (
        name.rstrip(".").lower(),
        str(ip_address(value)) if is_address(value) else value.rstrip(".").lower(),
    )
    return NameRecord(device=device, name=name, type=kind, value=value, program=program, file=file)


def hosts_entries(text: str) -> Iterator[tuple[str, str]]:
    """Each name with its address. Debian gives the machine's own name 127.0.1.1."""
    for address, *names in filter(None, (line.partition("#")[0].split() for line in text.splitlines())):
        if is_address(address) and address != "127.0.1.1":
            yield from ((name, address) for name in names if not _BOILERPLATE.fullmatch(name))
