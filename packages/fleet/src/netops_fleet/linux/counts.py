"""How many packets each port has passed, and how many the kernel has thrown away, by its own reasons."""

from collections.abc import Iterator

from netops_fleet.linux.shell import lines_by_file
from netops_types.host_facts import PacketCount

# The names are those that nstat gives.
_REASONS = {
    "a damaged header, or a time to live that ran out": "IpInHdrErrors Ip6InHdrErrors",
    "an address that is not its own, with forwarding off": "IpInAddrErrors Ip6InAddrErrors",
    "no route": "IpExtInNoRoutes IpOutNoRoutes Ip6InNoRoutes Ip6OutNoRoutes",
    "too large for the next link": "IpFragFails Ip6InTooBigErrors",
    "fragments that never all came": "IpReasmFails Ip6ReasmFails",
    "a wrong checksum": "TcpInCsumErrors UdpInCsumErrors Udp6InCsumErrors IcmpInCsumErrors Icmp6InCsumErrors",
    "the reverse path filter": "TcpExtIPReversePathFilter",
    "table full of connections that its program has not accepted": "TcpExtListenOverflows TcpExtTCPReqQFullDrop",
    "a program that does not read its socket": "UdpRcvbufErrors Udp6RcvbufErrors",
    "a time to live under the socket's minimum": "TcpExtTCPMinTTLDrop",
    "a TCP key that is missing or wrong": "TcpExtTCPMD5NotFound TcpExtTCPMD5Unexpected TcpExtTCPMD5Failure",
    "TCP was out of memory": "TcpExtTCPAbortOnMemory TcpExtTCPRcvQDrop",
    "an IPsec policy": "XfrmInNoPols XfrmInPolBlock XfrmInTmplMismatch XfrmOutPolBlock",
    "an IPsec tunnel that is not up": "XfrmInNoStates XfrmOutNoStates XfrmOutStateExpired",
    "connection table full, or no free port to translate to": "ConntrackDrop ConntrackInsertFailed",
}
_REASON_OF = {name: reason for reason, names in _REASONS.items() for name in names.split()}
# For some, the count of those that were taken.
_TAKEN = {
    **dict.fromkeys(["TcpExtListenOverflows", "TcpExtTCPReqQFullDrop"], "TcpPassiveOpens"),
    **dict.fromkeys(["TcpInCsumErrors", "TcpExtTCPRcvQDrop"], "TcpInSegs"),
    **dict.fromkeys(["UdpInCsumErrors", "UdpRcvbufErrors"], "UdpInDatagrams"),
    **dict.fromkeys(["ConntrackDrop", "ConntrackInsertFailed"], "IpInReceives"),
}
# Columns of /proc/net/dev, after the port's name.
_RECEIVED, _SENT = 1, 9


def packet_counts(device: str, output: str) -> Iterator[PacketCount]:
    files = lines_by_file(output)
    for port, _, numbers in (line.strip().rpartition(":") for line in files.get("dev", [])[2:]):
        for name, column in (("received", _RECEIVED), ("sent", _SENT)) if port != "lo" else ():
            yield PacketCount(device=device, port=port, name=name, packets=int(numbers.split()[column]))
    kernel = dict(_of_the_kernel(files))
    for name, reason in _REASON_OF.items():
        if packets := kernel.get(name):
            out_of = kernel.get(_TAKEN[name], 0) + packets if name in _TAKEN else None
            yield PacketCount(device=device, name=name, packets=packets, reason=reason, out_of=out_of)


def _of_the_kernel(files: dict[str, list[str]]) -> Iterator[tuple[str, int]]:
    tables = [line.split() for line in (*files.get("snmp", ()), *files.get("netstat", ()))]
    for (group, *names), (_, *values) in zip(tables[::2], tables[1::2], strict=True):
        yield from zip((group.rstrip(":") + name for name in names), map(int, values), strict=True)
    for name, value in map(str.split, (*files.get("snmp6", ()), *files.get("xfrm_stat", ()))):
        yield name, int(value)
    # A line of names, and a line in hexadecimal for each processor.
    for name, *values in zip(*map(str.split, files.get("stat/nf_conntrack", ())), strict=False):
        yield f"Conntrack{name.title().replace('_', '')}", sum(int(value, 16) for value in values)
