"""Which ports reach each other: by their subnets, and by the topology file if there is one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from netops_routing.addresses import prefix_of
from netops_routing.cables import end_of
from netops_routing.loaded import Snapshot
from netops_routing.model.router import PortAddress, PortConfig, RouterConfig, Vrf
from netops_routing.routes import Caveat


class Attachment(NamedTuple):
    vrf: Vrf
    port: PortConfig

    def __str__(self) -> str:
        return f"{self.vrf.config.name} {self.port.name}"


def _carriers(config: RouterConfig, port: PortConfig) -> Sequence[PortConfig]:
    """The physical ports that its frames cross."""
    parent = config.parent_of(port)
    return config.members_of(parent) or [parent]


def _has_a_cable(config: RouterConfig, port: PortConfig) -> bool:
    return port.is_physical or any(each.is_physical for each in _carriers(config, port))


class Links:
    def __init__(self, snapshot: Snapshot, on_guess: Callable[[Caveat], None] = lambda _: None) -> None:
        """`on_guess` is told where the addresses do not prove how two ports are cabled."""
        self._snapshot, self._on_guess = snapshot, on_guess
        self._attached: dict[PortConfig, list[Attachment]] = {}
        self._miscabled: dict[PortConfig, Caveat] = {}

    def attached(self, vrf: Vrf, port: PortConfig) -> list[Attachment]:
        """The other routers' ports on its link, shut or not."""
        if port not in self._attached:
            near = Attachment(vrf, port)
            found = dict.fromkeys(
                each for address in port.addresses for each in self._on_subnet(near, address)
            )
            self._attached[port] = list(found) or (self._by_cable(near) if port.is_unnumbered else [])
        if port in self._miscabled:
            self._on_guess(self._miscabled[port])
        return self._attached[port]

    def reachable(self, vrf: Vrf, port: PortConfig) -> list[Attachment]:
        return [far for far in self.attached(vrf, port) if not far.port.is_shut and not port.is_shut]

    def uncabled(self, vrf: Vrf, port: PortConfig, protocol: str) -> Caveat | None:
        """If only a topology file could tell who is at the far end, and none does."""
        if not port.is_unnumbered or port.is_shut or self.attached(vrf, port):
            return None
        text = f"{port.name} runs {protocol} with no subnet, and no topology file says what it is cabled to"
        return Caveat(vrf.config.name, text, port.source)

    def holder(self, vrf: Vrf, port: PortConfig, ip: int) -> Attachment | None:
        """Of routers that share a virtual address, the one that would win the election."""
        found = self.reachable(vrf, port)
        for far in found:
            if any(address.ip == ip for address in far.port.addresses):
                return far
            if far.port.is_unnumbered and far.vrf.port_with(ip):
                return far
        sharing = [far for far in found if ("virtual", ip) in far.port.settings]
        ranked = sorted(
            sharing, key=lambda far: (far.port.settings.value("priority", 100), far.port.addresses)
        )
        if len(ranked) > 1 and len({far.port.settings.value("priority", 100) for far in ranked[-2:]}) == 1:
            text = f"{ranked[-1]} is taken to hold the virtual address, though {ranked[-2]} has the same priority"
            self._on_guess(
                Caveat(ranked[-1].vrf.config.name, text, ranked[-1].port.settings.source(("virtual", ip)))
            )
        return ranked[-1] if ranked else None

    def shut_end(self, vrf: Vrf, port: PortConfig) -> Attachment | None:
        """Why a port is down, if it is. A cable is dead when either end is shut; a switch hides that."""
        if port.is_shut:
            return Attachment(vrf, port)
        found = self.attached(vrf, port) if _has_a_cable(vrf.config, port) else []
        if len(found) != 1 or not (far := found[0]).port.is_shut:
            return None
        if not (far.vrf.config.parent_of(far.port).is_shut and _has_a_cable(far.vrf.config, far.port)):
            return None  # only a subinterface or a VLAN interface is down, and not its cable
        is_physical = port.is_physical
        if is_physical and (cabled := self._by_cable(Attachment(vrf, port))):
            return far if cabled == found else None
        if is_physical and self._far_end(vrf.config, port):
            return None
        if port.addresses and all(address.subnet.free_bits > 2 for address in port.addresses):
            is_anycast = any(far.vrf.port_with(address.ip) for address in port.addresses)
            if is_anycast or any(key[0] == "virtual" for key in port.settings):
                return None
            text = (
                f"{Attachment(vrf, port)} is taken to be down, as if cabled to {far}, which is shut. "
                "With a switch between them it stays up; a topology file would tell."
            )
            self._on_guess(Caveat(vrf.config.name, text, is_warning=True))
        return far

    def is_up(self, vrf: Vrf, port: PortConfig) -> bool:
        return self.shut_end(vrf, port) is None

    def neighbours(self, name: str) -> list[tuple[str, str, str]]:
        """Each as: the own port, the router, and its port."""
        config = self._snapshot.router(name)
        carriers = {
            each for port in config.ports.values() for each in _carriers(config, port) if each is not port
        }
        return [
            (port.name, far.vrf.config.name, far.port.name)
            for port in config.ports.values()
            if port.addresses or port not in carriers
            for far in self.attached(config.vrf(port.table), port)
        ]

    def _on_subnet(self, near: Attachment, address: PortAddress) -> list[Attachment]:
        snapshot, subnet = self._snapshot, address.subnet
        if near.port.is_loopback or subnet == prefix_of(address.ip):
            return []
        # A point-to-point address names the far end, which names this one.
        wanted = subnet if subnet.free_bits else prefix_of(address.ip)
        others = (snapshot.vrf(name) for name in snapshot.origins(wanted) if name != near.vrf.name)
        found = [
            Attachment(other, port)
            for other in others
            for port, its in other.subnets.get(wanted, ())
            if not port.is_loopback and (other.config is not near.vrf.config or its.ip != address.ip)
        ]
        if len(found) > 1 and (near.vrf.table or any(far.vrf.table for far in found)):
            found = _likeliest(near, address, found)
        return [far for far in found if self._is_cabled(near, far) and self._agree(near, far)]

    def _agree(self, near: Attachment, far: Attachment) -> bool:
        """Saved files may differ since a switch stands between them. A change at one end cannot count on that."""
        tags = [end.port.settings.get("tag", (None, end.port.source)) for end in (near, far)]
        name, names = near.vrf.config.name, " and ".join(sorted(map(str, (near, far))))
        if tags[0][0] and tags[1][0] and tags[0][0] != tags[1][0]:
            is_typed = any(source.is_typed for _, source in tags)
            text = f"{names} have different VLAN tags, and are taken {'not ' * is_typed}to be linked"
            self._miscabled[near.port] = Caveat(name, text, tags[0][1])
            return not is_typed
        for one, other in ((near, far), (far, near)):
            least = one.vrf.config.parent_of(one.port).settings.get("minimum links")
            members = other.vrf.config.members_of(other.vrf.config.parent_of(other.port)) if least else ()
            if least and 0 < sum(not each.is_shut for each in members) < least[0] and not other.port.is_shut:
                text = (
                    f"{one} needs {least[0]} links, and {other} has fewer. It is taken to be up all the same"
                )
                self._miscabled[near.port] = Caveat(name, text, least[1])
        return True

    def _is_cabled(self, near: Attachment, far: Attachment) -> bool:
        """Topology files often leave cables out, so only a cable to another routed port parts two ports."""
        cables, both = self._snapshot.cables, (near, far)
        if cables is None or not all(end.port.is_physical for end in both):
            return True
        here, there = (end_of(end.vrf.config.name, end.port.name) for end in both)
        if (found := cables.far_end(here, there[0])) == there:
            return True
        elsewhere = (self._routed_port(*end) for end in (found, cables.far_end(there)) if end)
        if not any(each and each not in both and each.port.addresses for each in elsewhere):
            return True
        names = " and ".join(sorted(map(str, both)))
        text = f"{names} share a subnet, but {cables.file.name} has no cable between them."
        self._miscabled[near.port] = Caveat(near.vrf.config.name, text, is_warning=True)
        return False

    def _far_end(self, config: RouterConfig, port: PortConfig) -> tuple[str, str] | None:
        cables = self._snapshot.cables
        return cables.far_end(end_of(config.name, port.name)) if cables else None

    def _by_cable(self, near: Attachment) -> list[Attachment]:
        config, tag = near.vrf.config, near.port.settings.value("tag")
        ends = (self._far_end(config, each) for each in (near.port, *_carriers(config, near.port)))
        return list(dict.fromkeys(far for end in ends if end and (far := self._routed_port(*end, tag))))

    def _routed_port(self, device: str, name: str, tag: int | None = None) -> Attachment | None:
        """The port that takes a cable's frames: itself, or its bundle, or a subinterface of either."""
        if (known := self._snapshot.named(device)) is None:
            return None
        config = self._snapshot.router(known)
        found = [
            port
            for port in config.ports.values()
            if port.settings.value("tag") == tag
            and any(end_of(known, each.name)[1] == name for each in (port, *_carriers(config, port)))
        ]
        best = max(
            found,
            key=lambda port: (bool(port.addresses), "bundle" not in port.settings, port.name),
            default=None,
        )
        return Attachment(config.vrf(best.table), best) if best else None


def _likeliest(near: Attachment, address: PortAddress, found: list[Attachment]) -> list[Attachment]:
    """VRFs may use one subnet several times over. Then the VLAN tells the links apart, or else the VRF's name."""
    ips = [
        address.ip,
        *(each.ip for far in found for each in far.port.addresses if each.subnet == address.subnet),
    ]
    if len(set(ips)) == len(ips):
        return found
    tag = near.port.settings.value("tag")
    tagged = [far for far in found if tag and far.port.settings.value("tag") == tag]
    alike = [far for far in tagged or found if far.vrf.table == near.vrf.table]
    return alike or tagged or found
