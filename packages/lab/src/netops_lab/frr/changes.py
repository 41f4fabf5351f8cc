"""Ways to change a router. Their lines may hold the fields of `_filled`."""

from collections.abc import Callable

from netops_lab.frr.lab import FrrLab
from netops_lab.frr.places import FaultPlace

Inject = Callable[[FrrLab, FaultPlace], object]


def _filled(line: str, at: FaultPlace) -> list[str]:
    """A line with {ibgp} is given once for each iBGP peer."""
    port = at.port
    peers = [other.loopback for other in at.topology.ibgp_peers(port.router)] if "{ibgp}" in line else [""]
    fields = {
        "port": port.name,
        "peer": port.peer,
        "neighbour": port.far.router.loopback,
        "far_asn": port.far.router.asn,
        "target": at.target.loopback,
    }
    return [
        line.replace("ROUTER", f"router bgp {port.router.asn}").format(ibgp=peer, **fields) for peer in peers
    ]


def configured(*lines: str) -> Inject:
    return lambda lab, at: lab.configure(
        at.port.router.name, *(each for line in lines for each in _filled(line, at))
    )


def bgp(*lines: str) -> Inject:
    """The session is then reset, so that the change takes effect."""

    def inject(lab: FrrLab, at: FaultPlace) -> None:
        configured(*lines)(lab, at)
        lab.attempt(f"vtysh -N {at.port.router.name} -c 'clear bgp {at.port.peer}'")

    return inject


def interface(*lines: str) -> Inject:
    return configured("interface {port}", *lines)


def shell(script: str) -> Inject:
    return lambda lab, at: lab.shell(f'ip netns exec {at.port.router.name} sh -ec "{_filled(script, at)[0]}"')


def rule(hook: str, words: str) -> Inject:
    chain = f"add chain inet edge {hook} {{{{ type filter hook {hook} priority 0; }}}}"
    return shell(f"nft 'add table inet edge; {chain}; add rule inet edge {hook} {words}'")


def killed(daemon: str) -> Inject:
    return lambda lab, at: lab.shell(f"kill -9 $(cat /run/frr/{at.port.router.name}/{daemon}.pid)")
