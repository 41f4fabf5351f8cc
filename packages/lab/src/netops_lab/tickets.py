"""Tickets as people write them: they report what they notice, and seldom name the culprit."""

from datetime import datetime
from random import Random

from netops_lab.world import WorldDevice, WorldSite

WORDINGS: dict[str, tuple[str, ...]] = {
    "area_down": (
        "Several APs at {site} went offline {when}",
        "{site}: no wifi in part of the building {when}, lots of calls",
        "which APs at site {site} are disconnected",
        "Front desk at {site} says a whole floor has had no internet {when}. Can someone look?",
        "[FIRING] AccessPointDown\nsite: {site}\ndevice: {device}",
        "{device} and a bunch of others are showing red at {site}",
        "hi, residents of {site} can't get online {when}, it's not everyone though",
    ),
    "device_down": (
        "{device} at {site} is down",
        "No wifi {where} at {site} {when}",
        "An access point at {site} dropped off {when}",
        "Resident at {site} says the network has vanished from her phone {where}.",
        "{device} unreachable ({site})",
        "Can't ping {ip} any more, I think it's one of the APs at {site}",
        "Are any access points offline at {site}?",
    ),
    "device_alert": (
        "Monitoring says {device} at {site} is offline, but nobody has complained",
        "[FIRING] DeviceDisconnected site={site}, mac={mac}",
        "{site} has one AP showing disconnected {when}. Do we need to send someone?",
        "{device} missed its heartbeats {when} - {site}",
    ),
    "site_down": (
        "{site} is completely down {when}",
        "Total outage at {site}, phones are ringing",
        "Nobody at {site} has internet {when}!!",
        "Everything at site {site} is offline",
    ),
    "slow": (
        "Wifi is really slow at {site} {when}",
        "{site}: video calls keep freezing {where}",
        "Speed test gives 3 Mbps {where} at {site}, we pay for 200",
        "Users on {device} ({site}) complain about lag",
        "Netflix buffering all the time. Site: {site}",
        "internet at {site} is rubbish {where}, pages take ages to load",
    ),
    "drops": (
        "Wifi at {site} keeps dropping {where} and coming back",
        "{device} at {site} goes up and down",
        "Intermittent connection at {site}",
    ),
}
_GREETINGS = ("", "", "Hi team, ", "URGENT: ", "Fwd: ", "Ticket #48213 - ")
_ENDINGS = ("", "", " Thanks.", " Please advise.", "\n\nSent from my phone")


def write_ticket(
    rng: Random, complaint: str, site: WorldSite, victim: WorldDevice, start: datetime, now: datetime
) -> str:
    return fill_in(rng, rng.choice(WORDINGS[complaint]), site, victim, start, now)


def fill_in(
    rng: Random,
    wording: str,
    site: WorldSite,
    victim: WorldDevice,
    start: datetime,
    now: datetime,
    **more: object,
) -> str:
    minutes = int((now - start).total_seconds() // 60) + 1
    text = wording.format(
        **more,
        site=rng.choice([site.name, site.name, site.name.lower(), site.name.upper()]),
        device=rng.choice([victim.name, victim.name, victim.name.lower()]),
        ip=victim.ip,
        mac=victim.mac,
        where=f"{rng.choice(['in', 'near', 'by'])} the {victim.place}" if victim.place else "upstairs",
        when=rng.choice(["", "", "today", f"since {start:%H:%M} UTC", f"for the last {minutes} minutes"]),
    )
    return rng.choice(_GREETINGS) + text.replace(" ,", ",").replace(" .", ".").strip() + rng.choice(_ENDINGS)


def false_alarm(rng: Random, site: WorldSite) -> tuple[str, WorldDevice]:
    """A complaint about a site at which nothing is wrong, and its supposed victim."""
    victim = rng.choice([device for device in site.having("access_point") if not device.lost_since])
    return rng.choice(list(WORDINGS)), victim
