"""Vendor-neutral records of subscribers, their bills and their logins. The rules of `facts` hold.

Personal details go in fields whose names tell the redactor what they are.
"""

from datetime import datetime
from typing import Literal

from netops_types.facts import Fact


class Subscriber(Fact):
    id: str
    account: str | None = None
    match: Literal["exact", "partial"] | None = None
    """In a search, how surely the text names this subscriber."""
    suspended: bool | None = None
    overdue: bool | None = None
    owes: float | None = None
    """Negative when in credit."""
    currency: str | None = None
    has_outage: bool | None = None
    usernames: list[str] | None = None
    subscriber_name: str | None = None
    email: str | None = None
    phone: str | None = None
    street_address: str | None = None


class Service(Fact):
    id: str
    subscriber: str | None = None
    status: str | None = None
    suspension_reason: str | None = None
    suspended_since: datetime | None = None
    plan: str | None = None
    down_mbps: float | None = None
    up_mbps: float | None = None
    has_outage: bool | None = None
    usernames: list[str] | None = None
    macs: list[str] | None = None
    secret: str | None = None
    """The Wi-Fi key that the subscriber was given. Only its mask leaves the server."""


class Plan(Fact):
    name: str
    down_mbps: float | None = None
    up_mbps: float | None = None


class Invoice(Fact):
    number: str
    status: str | None = None
    unpaid: float | None = None
    due: datetime | None = None
    overdue: bool | None = None
    total: float | None = None
    currency: str | None = None
    subscriber: str | None = None


class Payment(Fact):
    time: datetime | None = None
    amount: float | None = None
    currency: str | None = None
    unapplied: float | None = None
    subscriber: str | None = None


class SupportCase(Fact):
    """A support ticket or a technician's visit. Its title may have been written by a customer."""

    id: str
    status: str | None = None
    time: datetime | None = None
    title: str | None = None
    subscriber: str | None = None


class AuthEvent(Fact):
    username: str
    result: Literal["accept", "reject"]
    reason: str | None = None
    repeats: int | None = None
    time: datetime | None = None
    mac: str | None = None
    nas: str | None = None


class Session(Fact):
    username: str
    state: Literal["online", "stale", "ended"]
    """`stale` never ended, but its NAS has long stopped reporting it."""
    end_cause: str | None = None
    ended: datetime | None = None
    started: datetime | None = None
    nas: str | None = None
    ip: str | None = None
    mac: str | None = None
    called_station: str | None = None
    up_bytes: int | None = None
    down_bytes: int | None = None


class Disconnects(Fact):
    """Sessions of one NAS that ended together, for one cause."""

    nas: str
    sessions: int
    end_cause: str | None = None
    first: datetime | None = None
    last: datetime | None = None


class RadiusAttribute(Fact):
    owner_id: str
    """A username or a group."""
    attribute: str
    op: str | None = None
    setting: str | None = None
    secret: str | None = None
    """In place of `setting`. Only its mask leaves the server."""
    role: Literal["check", "reply", "group"]


class Nas(Fact):
    name: str
    address: str
    online_sessions: int | None = None
    last_accounting: datetime | None = None
    secret: str | None = None
    """Only its mask leaves the server."""
