"""An incident as it was reported."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum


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


@dataclass(frozen=True)
class OutOfSight:
    """Something that a ticket complains of, and that no capability shows."""

    what: str
    test: str
    """What would show it."""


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
    is_about_a_name: bool = False
    """One of `names` is what it complains of."""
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
    site_in_hand: str | None = None
    """From the question that this one follows, as are the next two. They count where this one is silent."""
    subscriber_in_hand: str | None = None
    complaint_in_hand: str | None = None
    asks_for_list: bool = False
    """It asks which devices are in some state, however long they have been so."""
