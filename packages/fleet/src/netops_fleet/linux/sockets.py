"""The sockets that listen."""

import re
from collections.abc import Iterator
from ipaddress import ip_address

from netops_fleet.linux.shell import Parts, lines_by_file
from netops_types.host_facts import Socket

_SS_LINE = re.compile(
    r'^(tcp|udp) +\S+ +(\d+) +(\d+) +(\S+):(\d+) +\S+(?: +users:\(\("([^"]*))?', re.MULTILINE
)
_LISTENING = {"tcp": "0A", "udp": "07"}


def listening(device: str, parts: Parts) -> list[Socket]:
    """A program with a socket for each of its threads is listed once."""
    found = (
        _from_ss(device, parts.text("ss", "ss")) if "ss" in parts else _from_proc(device, parts.said("proc"))
    )
    fullest_last = sorted(found, key=lambda each: (each.port, each.waiting or 0))
    return list({(each.protocol, each.address, each.port): each for each in fullest_last}.values())


def _from_ss(device: str, output: str) -> Iterator[Socket]:
    for protocol, waiting, backlog, address, port, program in _SS_LINE.findall(output):
        yield Socket(
            device=device,
            protocol=protocol,
            port=port,
            address=address.partition("%")[0].strip("[]"),
            program=program or None,
            waiting=waiting if protocol == "tcp" else None,
            backlog=backlog if protocol == "tcp" else None,
        )


def _from_proc(device: str, output: str) -> Iterator[Socket]:
    for file, lines in lines_by_file(output).items():
        protocol = file.rpartition("/")[2].rstrip("6")
        for _, local, _, state, *_ in map(str.split, lines):
            if state == _LISTENING[protocol]:
                address, port = local.split(":")
                # In words of four bytes, which every common processor keeps lowest first.
                packed = b"".join(bytes.fromhex(word)[::-1] for word in re.findall(".{8}", address))
                yield Socket(
                    device=device, protocol=protocol, port=int(port, 16), address=str(ip_address(packed))
                )
