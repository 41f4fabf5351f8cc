"""Switches that take no login: each has a real snmpd with lldpd, which a relay on loopback reaches."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from socketserver import ThreadingUDPServer
from threading import Thread
from typing import Any

from netops_lab.campus.nodes import NodeLab
from netops_lab.campus.plan import CampusPlan
from netops_lab.campus.services import CampusDaemon
from netops_types import UsageError

PACKAGES = {"snmpd": "snmpd", "lldpd": "lldpd"}
_COMMUNITY_ENV, _COMMUNITY = "CAMPUS_COMMUNITY", "campus-read-only"
# Sockets in the node's own /var, so that no port of its shows that it is managed out of band.
_SNMP_SOCKET, _AGENTX_SOCKET = "/var/snmp.socket", "/var/agentx.socket"
_SNMPD = f"""com2secunix reader default {_COMMUNITY}
group readers v2c reader
view everything included .1
access readers "" any noauth exact everything none none
master agentx
agentXSocket {_AGENTX_SOCKET}
"""


def services(plan: CampusPlan) -> list[CampusDaemon]:
    """The routers and servers send LLDP too, for the switches to hear. The PCs send none."""
    snmpd = f"env MIBS= snmpd -f -C -c /etc/snmpd.conf -I -smux unix:{_SNMP_SOCKET}"
    lldpd = "lldpd -d -O /etc/lldp.conf -u /var/lldpd.socket -I 'eth*'"
    with_snmp = f"until [ -S {_AGENTX_SOCKET} ]; do sleep 0.1; done; exec {lldpd} -x -X {_AGENTX_SOCKET}"
    heard = [
        far.node for cable in plan.cables for near, far in (cable, cable[::-1]) if near.node in plan.switches
    ]
    return [
        *(CampusDaemon(switch, "snmpd", snmpd, {"/etc/snmpd.conf": _SNMPD}) for switch in plan.switches),
        *(
            CampusDaemon(
                node,
                "lldpd",
                f'sh -c "{with_snmp}"' if node in plan.switches else lldpd,
                {"/etc/lldp.conf": f"configure system hostname {node}\nconfigure lldp tx-interval 2\n"},
            )
            for node in dict.fromkeys([*plan.switches, *heard])
            if node not in plan.pcs
        ),
    ]


@contextmanager
def _relay(lab: NodeLab, switch: str) -> Iterator[int]:
    """Gives a UDP port of loopback. As with a login, a switch that is powered off does not answer."""

    def forward(request: Any, sender: Any, _: object) -> Any:
        packet, listener = request
        if lab.path(f"/run/lab/{switch}/off").exists():
            return
        with suppress(OSError), socket.socket(socket.AF_UNIX) as snmpd:
            snmpd.settimeout(10)
            snmpd.connect(str(lab.file(switch, _SNMP_SOCKET)))
            snmpd.sendall(packet)
            # It stays open both ways: at an end of file, snmpd drops what it has passed to lldpd.
            if reply := snmpd.recv(65_535):
                listener.sendto(reply, sender)

    with ThreadingUDPServer(("127.0.0.1", 0), forward) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def reached_by_snmp(plan: CampusPlan, lab: NodeLab) -> Iterator[dict[str, str]]:
    """Gives the variables of an inventory in which the switches have SNMP, and no login."""
    if missing := [package for program, package in PACKAGES.items() if lab.attempt(f"type {program}")[0]]:
        raise UsageError(f"SNMP-only switches need these packages: {' '.join(missing)}.")
    usual = Path(lab.variables["NETOPS_INVENTORY"])
    entries = [
        entry
        for entry in usual.read_text().split("[[device]]")
        if not any(f'\nname = "{switch}"\n' in entry for switch in plan.switches)
    ]
    with ExitStack() as relays:
        for switch in plan.switches:
            port = relays.enter_context(_relay(lab, switch))
            entries.append(
                f'\nname = "{switch}"\nplatform = "snmp"\nhost = "127.0.0.1"\n'
                f'snmp = {{ port = {port}, version = "2c", community_env = "{_COMMUNITY_ENV}" }}\n'
            )
        inventory = usual.with_name("snmp-switches.toml")
        inventory.write_text("[[device]]".join(entries))
        yield {"NETOPS_INVENTORY": str(inventory), _COMMUNITY_ENV: _COMMUNITY}
