"""A router at a glance.

Nearly all of a large configuration is plain ports, BGP neighbours and policies. Loading cuts those out by
pattern, and parses only the rest. A router is parsed whole when an answer needs it.
"""

import re
import socket
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import filterfalse
from pathlib import PurePath
from typing import Any, NamedTuple

from netops_routing.addresses import DEFAULT, ImpossibleError, Prefix, parse_address, prefix_of
from netops_routing.glance import Glance, glance_at
from netops_routing.model.dialects import IOS, Dialect
from netops_routing.model.router import RouterConfig, Vrf
from netops_routing.reading.cli.parser import is_idle
from netops_routing.reading.cli.plain import IPV4
from netops_routing.reading.detect import dialect_of
from netops_routing.reading.read import ConfigText, read_config
from netops_routing.reading.spelling import cleaned

NARROWEST_INDEXED = 29
"""Of IPv4 subnets. Those of plain ports are narrower, and are found by their addresses."""
_PLAIN_PORT = re.compile(
    r"interface (?<![^\n]interface )[A-KM-Z]\S++\n(?: description .*+\n)?+"
    r"(?: ip address ([\d.]++) 255\.255\.255\.25[24]\n| switchport mode access\n switchport access vlan \d++\n)"
    r"(?: (?:speed|duplex|negotiation|spanning-tree|no shutdown).*+\n)*+!\n"
    r"(?=[!\n]*+(?:interface|router|route-map|ip route|ip prefix-list) )"  # any other line may still be its own
)
_PLAIN_NEIGHBORS = re.compile(
    rf"\n(?:( +neighbor {IPV4} )remote-as \d{{1,9}}\n"
    r"(?:\1(?:activate|route-map \S++ (?:in|out))\n)*+)+"
)
_PLAIN_POLICY = re.compile(
    r"(?:ip prefix-list .*+\n?|route-map \S++ permit \d++(?:\n|$)"
    r"(?: (?:match ip address prefix-list |set (?:community|local-preference|metric) \d).*+\n?)*+)++"
)
_BETWEEN_BLOCKS = re.compile(r"\n!(?<!\n!\n!)(?:\n!)*+\n(?=[a-z])")
_NEIGHBOR = re.compile(r"neighbor (\d[\d.]++) ")
_SHORTEN = {"local-as", (4, "remove-private"), (6, "remove-private")}
_packed = partial(socket.inet_pton, socket.AF_INET)


class Speaker(NamedTuple):
    """What its neighbours need to know of a VRF's BGP, to tell whether it is worth asking."""

    asn: int = 0
    router_id: int | None = None
    """If it is stated."""
    aggregates: tuple[Prefix, ...] = ()
    summaries: tuple[Prefix, ...] = ()
    """Its aggregates that hide what they cover."""
    has_unnamed_peers: bool = False
    may_shorten_paths: bool = False

    def hides(self, prefix: Prefix) -> bool:
        """A route under a summary brings that summary to life, so it is never announced."""
        for summary in self.summaries:
            if summary.covers(prefix):
                return prefix not in self.aggregates
        return False


class Outline:
    def __init__(self, file: str, text: str, beside: Sequence[ConfigText] = ()) -> None:
        """`beside` are the router's other files."""
        self.file, self.text, self.beside = file, cleaned(text), tuple(beside)
        self.dialect: Dialect | str = dialect_of(self.text)
        """Only its name, if it cannot be read."""
        self.typed: tuple[ConfigText, ...] = ()
        self.name = self.stated_name = ""
        self.speakers: dict[str, Speaker] = {}
        """By VRF."""
        self.sessions: dict[tuple[str, int, str], Any] = {}
        """Kept between questions, by the VRF and the neighbour's address and name, if neither router was changed."""
        self.peer_names: frozenset[str] | None = None
        """Kept between questions: the VRFs that had its neighbours' addresses when the snapshot was loaded."""
        self._odd_peers: list[int] = []

    def with_change(self, change: ConfigText) -> "Outline":
        changed = Outline(self.file, "", self.beside)
        changed.text, changed.dialect, changed.name = self.text, self.dialect, self.name
        changed.typed = (*self.typed, change)
        return changed

    def _parsed(self, text: str, *, is_whole: bool = True) -> RouterConfig:
        assert isinstance(self.dialect, Dialect)
        return read_config(
            self.name, self.dialect, ConfigText(self.file, text), self.beside, self.typed, is_whole=is_whole
        )

    @cached_property
    def router(self) -> RouterConfig:
        return self._parsed(self.text)

    @property
    def is_parsed(self) -> bool:
        return "router" in vars(self)

    def skim(self, name: str = "") -> tuple[RouterConfig | Glance, list[int]]:
        """Fills in this outline. Gives the router without its plain parts, and the addresses of those parts.

        `name` is for a router that states none.
        """
        cut = self._without_plain_parts() if self.dialect is IOS and not self.typed else None
        rest, addresses = cut or ("", [])
        if glance := glance_at(rest):
            self.name = self.stated_name = glance.name
            summaries = tuple([each for each, hides in glance.aggregates.items() if hides])
            self.speakers[""] = Speaker(glance.asn, glance.router_id, tuple(glance.aggregates), summaries)
            return glance, addresses
        config = self._parsed(rest, is_whole=False) if cut else self.router
        self.stated_name = config.settings.value("hostname", "")
        self.name = self.name or self.stated_name or name or PurePath(self.file).stem
        config.rename(self.name)
        for table, vrf in config.vrfs.items():
            if vrf.bgp:
                self.speakers[table] = _speaker(vrf)
                self._odd_peers += (key for key in vrf.bgp.neighbors if isinstance(key, int))
        return config, addresses

    def peers_as(self, other: "Outline") -> bool:
        """Whether its neighbours can tell no difference without asking it."""
        return self.speakers == other.speakers and self.peer_addresses == other.peer_addresses

    def _without_plain_parts(self) -> tuple[str, list[int]] | None:
        parts = _PLAIN_PORT.split(self.text)
        try:
            addresses = list(map(int.from_bytes, map(_packed, filter(None, parts[1::2]))))
        except OSError:  # an impossible address, which the parser will name
            return None
        blocks = _BETWEEN_BLOCKS.split(_PLAIN_NEIGHBORS.sub("\n", "".join(parts[::2])))
        rest = "\n".join(filterfalse(is_idle, filterfalse(_PLAIN_POLICY.fullmatch, blocks)))
        return rest, addresses

    @cached_property
    def peer_addresses(self) -> set[int]:
        """Every address that it may have a BGP session with."""
        if self.is_parsed:
            processes = (vrf.bgp for vrf in self.router.vrfs.values() if vrf.bgp)
            return {key for bgp in processes for key in bgp.neighbors if isinstance(key, int)}
        found = set(self._odd_peers)
        for text in set(_NEIGHBOR.findall(self.text)):
            try:
                found.add(parse_address(text))
            except ImpossibleError:
                continue  # a router refuses that line
        return found


def _speaker(vrf: Vrf) -> Speaker:
    assert vrf.bgp
    bgp, aggregates = vrf.bgp, vrf.bgp.aggregates
    words = {word for own in bgp.neighbors.values() for word in own}
    return Speaker(
        bgp.asn,
        bgp.settings.value("router-id"),
        tuple(aggregates),
        tuple(each for each in aggregates if aggregates.value(each).summary_only),
        "interface" in words or any(isinstance(key, Prefix) for key in bgp.neighbors),
        "confederation" in bgp.settings or not words.isdisjoint(_SHORTEN) or bool(vrf.table),
    )


def prefixes_of(vrf: Vrf) -> tuple[set[Prefix], set[Prefix]]:
    """Those that may begin in a VRF, and those of them that it may put into BGP."""
    ports = [port for port in vrf.config.ports.values() if port.table == vrf.table]
    connected = {each.subnet for port in ports for each in port.addresses}
    own, announced = connected | vrf.statics.keys() | vrf.generated.keys(), set[Prefix]()
    own.update([each.about for each in vrf.config.unmodelled if isinstance(each.about, Prefix)])
    for family, ospf in vrf.ospf.items():  # OSPF announces a loopback as one address
        own |= {prefix_of(each.ip) for port in ports if port.is_loopback for each in port.addresses}
        own |= {wide for _, wide in ospf.summaries}
        own |= {DEFAULT[family]} if "default" in ospf.redistributes or ospf.areas else set()
    if isis := vrf.isis:
        own |= isis.summaries.keys()
        own.update(DEFAULT.values() if len(isis.levels) == 2 else ())
        own |= {DEFAULT[family] for family, protocol, _ in isis.redistributes if protocol == "default"}
    if bgp := vrf.bgp:
        protocols = {protocol for _, protocol in bgp.redistributes}
        announced = bgp.networks.keys() | bgp.aggregates.keys()
        announced |= connected if "connected" in protocols else set()
        announced |= vrf.statics.keys() if "static" in protocols else set()
        groups = vrf.config.main.bgp.neighbors if vrf.config.main.bgp and vrf.table else {}
        for settings in (*bgp.neighbors.values(), *groups.values()):
            announced |= {
                prefix for family, prefix in DEFAULT.items() if (family, "default-originate") in settings
            }
    return own | announced, announced


def may_announce_anything(vrf: Vrf) -> bool:
    """Into BGP, since it takes routes that begin elsewhere."""
    if vrf.bgp is None:
        return False
    takes_an_igp = any(protocol not in ("connected", "static") for _, protocol in vrf.bgp.redistributes)
    return takes_an_igp or vrf.config.dialect.exports_its_table or vrf.takes_leaks or bool(vrf.notes("bgp"))
