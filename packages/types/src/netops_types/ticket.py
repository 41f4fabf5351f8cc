"""An incident as it was reported."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from netops_types.diagnosis import Draft


class IncidentClass(StrEnum):
    SLOW_WIFI = "slow-wifi"
    AP_UNREACHABLE = "ap-unreachable"
    WHOLE_SITE_OUTAGE = "whole-site-outage"
    BILLING_DISCONNECT = "billing-disconnect"
    AP_FIRMWARE_STALE = "ap-firmware-stale"
    MPSK_ROTATION = "mpsk-rotation"
    CONTROLLER_FAILURE = "controller-failure"
    IPAM_VLAN_CONFLICT = "ipam-vlan-conflict"
    SITE_PROVISIONING = "site-provisioning"
    AP_SWAP = "ap-swap"
    BANDWIDTH_VALIDATION = "bandwidth-validation"
    TECH_DISPATCH = "tech-dispatch"
    CERT_ROTATION = "cert-rotation"
    ALERT_TUNING = "alert-tuning"
    CONFIG_DRIFT = "config-drift"
    OTHER = "other"


OUTAGES = (IncidentClass.AP_UNREACHABLE, IncidentClass.WHOLE_SITE_OUTAGE)


@dataclass(frozen=True)
class Window:
    since: datetime
    until: datetime
    stated: bool
    """False when nobody gave a time, and the last hour was assumed."""


class OutOfSight(NamedTuple):
    """Something that a ticket complains of, and that no capability shows."""

    what: str
    test: str
    """What would show it."""


class NamedService(NamedTuple):
    """What somebody tried to reach."""

    host: str
    """A name or an address."""
    port: int | None = None
    scheme: str | None = None
    """`http` or `https`, if it is a page."""
    has_path: bool = False
    """It is another page than the front one."""


@dataclass(frozen=True)
class PathWords:
    """What a complaint says of a path."""

    is_about_routing: bool = False
    is_about_a_session: bool = False
    """Or about a link, an adjacency or a peer."""
    is_about_traffic: bool = False
    is_about_pings: bool = False
    is_about_a_page: bool = False
    is_about_the_internet: bool = False
    is_intermittent: bool = False
    makes_an_exception: bool = False
    """What it names may be the one thing that works."""
    protocols: frozenset[str] = frozenset()
    ip_version: int | None = None
    ports: frozenset[int] = frozenset()
    """Of TCP and UDP."""
    services: tuple[NamedService, ...] = ()
    """Its URLs and host names."""
    complainer: str | None = None
    """What looks like the name of the host on which it fails."""
    sources: frozenset[int] = frozenset()
    """The positions in the complaint at which a name is the path's source. Likewise the next four."""
    users: frozenset[int] = frozenset()
    """It fails "for" them, or does not "open on" them."""
    destinations: frozenset[int] = frozenset()
    on_the_way: frozenset[int] = frozenset()
    behind: frozenset[int] = frozenset()
    """The hosts behind a router are meant, and not the router."""


@dataclass(frozen=True, kw_only=True)
class Ticket:
    text: str
    body: str = ""
    """The text without mail headers, signatures, and what it quotes of earlier matters."""
    complaint: str
    """The body without what it says is working."""
    received_at: datetime
    window: Window
    incident_class: IncidentClass = IncidentClass.OTHER
    symptom: IncidentClass = IncidentClass.OTHER
    """What people suffer: slow Wi-Fi, one of OUTAGES, or OTHER."""
    topics: frozenset[IncidentClass] = frozenset()
    """The other classes that it speaks of. A ticket is often wrong about the cause. OTHER asks for every audit."""
    complains: bool = True
    """False when it only asks for an audit."""
    reports_a_loss: bool = False
    """Something is gone, and not merely slow."""
    reports_lost_devices: bool = False
    """It says that access points are down. "No Wi-Fi" is what people call any fault."""
    is_about_a_name: bool = False
    """One of `names` is what it complains of."""
    is_about_a_client: bool = False
    """Such as a laptop or a printer."""
    is_about_logins: bool = False
    path: PathWords = PathWords()
    rooms: frozenset[str] = frozenset()
    """The words that say where in a site the trouble is: "gym", of "in the gym"."""
    out_of_sight: tuple[OutOfSight, ...] = ()
    subscribers: tuple[str, ...] = ()
    """Account numbers, usernames and personal details that it gives as a subscriber's."""
    authors: tuple[str, ...] = ()
    """The same, from its From line and signature. Whoever wrote it need not be a subscriber."""
    names: tuple[str, ...] = ()
    """Capitalised words and bare ids that may be a subscriber's, or anything else."""
    aliases: dict[str, str] = field(default_factory=dict)
    """The pseudonyms that evidence has for its words, such as a login that is shaped like a password."""
    places: tuple[str, ...] = ()
    """Words that look like the names of sites. If the network has no such place, the first becomes `site`."""
    may_be_places: tuple[str, ...] = ()
    """Words that stand where a place would, and may as well be anything else: "in Springfield"."""
    site: str | None = None
    """The site that the ticket says it is about. It may not exist."""
    devices: tuple[str, ...] = ()
    """Words that look like the names of devices."""
    alerting: tuple[str, ...] = ()
    """The devices that alerts are about, from a line "alerting devices: a, b"."""
    addresses: tuple[str, ...] = ()
    """IP and MAC addresses."""
    is_about_many: bool = False
    """It says that more people suffer than whoever it names."""
    shorter_readings: tuple["Ticket", ...] = ()
    """Of a mail thread, with fewer of its earlier messages. The first that names something we know is the ticket."""
    flags: dict[str, str] = field(default_factory=dict)
    """What its caller gave beside the text."""
    earlier_site: str | None = None
    """From the question that this one follows, as are the next two. They count where this one is silent."""
    earlier_subscriber: str | None = None
    earlier_complaint: str | None = None
    follows: "tuple[Ticket, Draft] | None" = None
    """The last question of its thread that said anything, and the answer that it got."""
    asks_for_list: bool = False
    """It asks which devices are in some state, however long they have been so."""

    @property
    def may_be_slowness(self) -> bool:
        """It says so, or complains in words that do not rule it out."""
        is_open = self.symptom == IncidentClass.OTHER and not (self.reports_a_loss or self.is_about_logins)
        return self.symptom == IncidentClass.SLOW_WIFI or (is_open and self.complains)

    @property
    def is_understood(self) -> bool:
        """Its words show a class, or that somebody suffers."""
        return IncidentClass.OTHER not in self.topics
