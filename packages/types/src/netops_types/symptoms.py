"""When a record counts as unwell. Servers sort by these, so that a cut list keeps what checks look for."""

from datetime import timedelta

from netops_types.facts import Event, Link, Radio

# Controllers notice a loss some minutes late, and not for every device at once.
TOGETHER = timedelta(minutes=10)
# A device that has been away for longer is probably retired, and no part of today's incident.
STALE = timedelta(hours=48)
FLAPS = 3
BUSY_AIRTIME_PCT = 70
HIGH_RETRY_PCT = 30
# An idle radio retries most of its few packets, and that harms nobody.
MIN_PACKETS = 1000
WEAK_SIGNAL_DBM = -75
# One far-off phone is normal. A coverage hole shows in most of a radio's clients.
MIN_WEAK_CLIENTS = 3
# Error counters run from boot, so only a share of all packets means anything.
MIN_PORT_ERRORS = 1000
HIGH_ERROR_PCT = 0.5
# Common transceivers lose the link at about -25 dBm, and report -40 for darkness.
WEAK_LIGHT_DBM, NO_LIGHT_DBM = -25, -39


def is_flapping(event: Event) -> bool:
    return event.kind == "lost_contact" and (bool(event.flapping) or (event.repeats or 1) >= FLAPS)


def is_crowded(radio: Radio) -> bool:
    return (radio.airtime_pct or 0) >= BUSY_AIRTIME_PCT


def retries_often(radio: Radio) -> bool:
    return (radio.retry_pct or 0) >= HIGH_RETRY_PCT


def has_weak_clients(radio: Radio) -> bool:
    weak = radio.weak_clients or 0
    return weak >= MIN_WEAK_CLIENTS and weak * 2 >= (radio.clients or 0)


def is_slow(link: Link) -> bool:
    """Fast Ethernet on gigabit ports. Gigabit on faster ports is common, and seldom a fault."""
    speed = link.speed_mbps or 0
    return 0 < speed <= 100 and speed < (link.capable_mbps or 1000)


def is_half_duplex(link: Link) -> bool:
    return bool(link.up) and False in (link.full_duplex, link.upstream_full_duplex)


def has_errors(link: Link) -> bool:
    return (link.errors or 0) >= MIN_PORT_ERRORS


def errs_often(link: Link) -> bool:
    return has_errors(link) and (link.error_pct or 0) >= HIGH_ERROR_PCT


def is_unwell_radio(radio: Radio) -> bool:
    return is_crowded(radio) or retries_often(radio) or has_weak_clients(radio)


def is_unwell_link(link: Link) -> bool:
    return link.up is False or is_slow(link) or is_half_duplex(link) or errs_often(link)


def worst_radio_first(radio: Radio) -> tuple[bool, int, int]:
    unwell = is_unwell_radio(radio)
    return not unwell, -(radio.clients or 0) if unwell else 0, -(radio.airtime_pct or 0)


def worst_link_first(link: Link) -> tuple[bool, bool, int]:
    return not is_unwell_link(link), not has_errors(link), -(link.clients or 0)
