"""Cabling a topology, and writing its routers' configurations."""

from netops_lab.frr.lab import FrrLab
from netops_lab.frr.topology import LabRouter, Topology


def build(topology: Topology, lab: FrrLab) -> None:
    routers = topology.routers
    script = [f"ip -n {router.name} addr add {router.loopback}/32 dev lo" for router in routers]
    ports = [port for router in routers for port in router.ports]
    script += [
        f"ip link add {p.name} netns {p.router.name} type veth peer {p.far.name} netns {p.far.router.name}"
        for p in ports
        if p.router.name < p.far.router.name
    ]
    script += [
        f"ip -n {p.router.name} addr add {p.address}/{topology.mask} dev {p.name}" for p in ports if p.address
    ]
    script += [f"ip -n {p.router.name} link set {p.name} up" for p in ports]
    lab.shell("\n".join(script))
    parts = (_static,) if topology.design == "static" else (_ospf, _bgp)
    lab.start(
        {router.name: [line for part in parts for line in part(topology, router)] for router in routers}
    )


def _static(topology: Topology, router: LabRouter) -> list[str]:
    """A default route at either end, and a route to each loopback in between."""
    if len(router.ports) == 1:
        return [f"ip route 0.0.0.0/0 {router.ports[0].peer}"]
    return [
        f"ip route {goal.loopback}/32 {port.peer}"
        for port in router.ports
        for goal in topology.routers
        if topology.leads_to(port, goal)
    ]


def _ospf(topology: Topology, router: LabRouter) -> list[str]:
    inside = [port for port in router.ports if not port.is_external]
    if not inside:
        return []
    lines = ["interface lo", f" ip ospf area {min(port.area for port in inside)}"]
    for port in inside:
        lines += [f"interface {port.name}", f" ip ospf area {port.area}", " ip ospf network point-to-point"]
        lines += [" ip ospf hello-interval 1", " ip ospf dead-interval 3"]
    lines += ["router ospf", f" ospf router-id {router.loopback}", " timers throttle spf 0 50 200"]
    lines += [" timers throttle lsa all 0", " timers lsa min-arrival 0"]
    return lines + [" redistribute bgp"] * (topology.design == "redistribution" and router.is_border)


def _bgp(topology: Topology, router: LabRouter) -> list[str]:
    outside = [port for port in router.ports if port.is_external]
    inside = [other.loopback for other in topology.ibgp_peers(router)]
    if not (outside or inside):
        return []
    lines = [f"router bgp {router.asn}", f" bgp router-id {router.loopback}", " no bgp ebgp-requires-policy"]
    lines += [" timers bgp 1 3", " coalesce-time 0", " bgp log-neighbor-changes"]
    for port in outside:
        lines += [
            f" neighbor {port.peer}{'' if port.address else ' interface'} remote-as {port.far.router.asn}"
        ]
    for address in inside:
        lines += [f" neighbor {address} remote-as {router.asn}", f" neighbor {address} update-source lo"]
    lines += [f" neighbor {peer} timers connect 1" for peer in (*inside, *(port.peer for port in outside))]
    lines += [" address-family ipv4 unicast", *(f"  neighbor {address} next-hop-self" for address in inside)]
    if topology.reflector_of(router) is router:
        lines += [f"  neighbor {address} route-reflector-client" for address in inside]
    # Only border routers announce: a loopback that is its own next hop never settles.
    return lines + [f"  network {other.loopback}/32" for other in topology.system_of(router) if outside]
