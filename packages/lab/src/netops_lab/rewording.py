"""The same complaint in other words, in other languages, and inside a mail thread."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random

from netops_lab.world import WorldDevice, WorldSite

STYLES = ("chat", "call", "mail")
LANGUAGES = ("es", "de", "fr", "pt", "ja")
_OPTIONAL = re.compile(r"\[[^]]*\{(\w+)\}[^]]*\]")


@dataclass(frozen=True)
class Complaint:
    """What a ticket says, apart from its words."""

    kind: str
    names: Mapping[str, str]

    def worded(self, style: str) -> str:
        """In one of the STYLES or LANGUAGES."""
        wording = _OPTIONAL.sub(
            lambda part: part[0][1:-1] if part[1] in self.names else "", wordings()[self.kind][style]
        )
        return wording.format(**self.names)


@cache
def wordings() -> dict[str, dict[str, str]]:
    return tomllib.loads(files("netops_lab").joinpath("wordings.toml").read_text(encoding="utf-8"))


def named(ticket: str, field: str, *spellings: str) -> dict[str, str]:
    """The field with the first of its spellings that the ticket holds, or nothing."""
    held = (each for each in spellings if re.search(rf"\b{re.escape(each)}\b", ticket, re.IGNORECASE))
    return {field: spelling} if (spelling := next(held, None)) else {}


def names_at_site(ticket: str, site: WorldSite, victim: WorldDevice) -> dict[str, str]:
    """A ticket that names the spot that a device serves has pointed at that device."""
    by_spot = {"device": victim.name} if victim.place and named(ticket, "spot", victim.place) else {}
    return {"site": site.name} | by_spot | named(ticket, "device", victim.name, victim.ip, victim.mac)


def in_a_thread(rng: Random, ticket: str, other: WorldSite) -> str:
    """As a reply to an old matter at the `other` site, and perhaps passed on by someone who works there."""

    def quoted(text: str) -> str:
        return "\n".join(f"> {line}" for line in text.split("\n"))

    device = rng.choice(other.devices)
    old = rng.choice(
        [
            f"The slow wifi at {other.name} was resolved by restarting {device.name}. Closing this ticket.",
            f"{device.name} ({device.ip}) at {other.name} has been offline since Monday.",
            f"Your invoice for {other.name} is overdue, and the firmware upgrade is planned for 2026-03-01.",
        ]
    )
    signature = rng.choice(
        [
            f"Kind regards,\nDana Whitlock\n{other.name} Leasing\nOffice hours Monday to Friday",
            f"Dana Whitlock | Property Manager\n{other.name} | 555-201-3344",
            f"-- \nDana, {other.name}. Customer since 2024-03-01",
        ]
    )
    headers = (
        "From: Dana Whitlock <dana@pm.example>\nDate: Thu, 3 Dec 2026 09:15:00 +0100\nTo: noc@isp.example"
    )
    wrote = "On Thu, 3 Dec 2026 at 09:15, Support <noc@isp.example> wrote:"
    mail = rng.choice(
        [
            f"{ticket}\n\n{signature}\n\n{wrote}\n{quoted(old)}",
            f"{wrote}\n{quoted(old)}\n\n{ticket}\n\n{signature}",
            f"{ticket}\n\n{signature}\n\n-----Original Message-----\n{headers}\nSubject: Update\n\n{old}",
        ]
    )
    return rng.choice(
        [
            mail,
            f"{headers}\nSubject: RE: slow wifi at {other.name}\n\n{mail}",
            f"FYI, see below.\n\n---------- Forwarded message ---------\n{headers}\nSubject: Help\n\n{mail}",
            f"Can someone look?\n\n{signature}\n\n{wrote}\n{quoted(mail)}",
        ]
    )
