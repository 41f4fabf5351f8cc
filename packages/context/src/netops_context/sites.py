"""Which of the network's sites a ticket's words mean. A guess carries a doubt."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from netops_context.places import spelt_out
from netops_text.names import (
    COMMON_WORDS,
    ROOMS,
    hinted_in,
    is_generic,
    misspelt_in,
    name_key,
    named_in,
    words,
)
from netops_text.plain import some_of, suggest
from netops_types import IncidentClass
from netops_types.facts import Site
from netops_types.ticket import Ticket

_MAX_LISTED = 4
# After a site's name, these make it the name of another: "Oak Court 2", "Oak Court North".
_SUFFIX = r" (?:\d+(?![\w:.]| \w{2,}s\b)|[IVX]+|Phase|North|South|East|West|Annexe?)\b"


class Meant(NamedTuple):
    sites: list[str]
    doubt: str | None = None
    is_assumed: bool = False
    """It is the only site, and the ticket names none."""


class AmbiguousError(Exception):
    """The ticket's words fit several sites."""


def names_of(sites: Iterable[Site]) -> list[str]:
    """Each site once, however its systems spell it."""
    names: dict[str, str] = {}
    for site in sites:
        names.setdefault(name_key(site.name), site.name)
    return list(names.values())


def named(ticket: Ticket, sites: Sequence[Site]) -> Meant | None:
    found = _standing_in(ticket.site or "", sites) or _surely_in(spelt_out(ticket.complaint), sites)
    if not (found or ticket.site or nearly_in(ticket.complaint, names_of(sites))):
        found = _surely_in(ticket.body, sites)  # "Oak Court is up, but nothing loads"
    for name in found:
        if longer := re.search(f"(?i:{re.escape(name)}){_SUFFIX}", ticket.body):
            return Meant(found, f"There is no site '{longer[0]}'; {name} was examined as the nearest.")
    return Meant(found) if found else None


def the_only_one(ticket: Ticket, sites: Sequence[Site]) -> Meant | None:
    if len(names := names_of(sites)) != 1 or ticket.site:
        return None
    return nearest(ticket, sites) if nearly_in(ticket.complaint, names) else Meant(names, is_assumed=True)


def nearest(ticket: Ticket, sites: Sequence[Site]) -> Meant | None:
    """Raises AmbiguousError."""
    names, said = names_of(sites), set(words(ticket.site or ticket.complaint))
    found = nearly_in(ticket.site or ticket.complaint, names)
    if not found and ticket.site and not is_generic(ticket.site):
        found = [name for name in names if said <= set(words(name))]
    elif not found and not ticket.site:
        # Another number or letter is another site, not a slip of the finger.
        hints = hinted_in(ticket.complaint, names)
        found = [name for name in hints if {w for w in words(name) if len(w) < 3 or w.isdigit()} <= said]
    if len(found) > 1:
        raise AmbiguousError(f"The ticket could mean any of these sites: {some_of(sorted(found), 12)}.")
    return (
        Meant(found, f"The ticket names no site exactly; {found[0]} was examined as the nearest.")
        if found
        else None
    )


def as_a_last_resort(ticket: Ticket, sites: Sequence[Site]) -> Meant | None:
    """The one that a signature names, or every site of a few, if the ticket asks for a list."""
    found, names = _surely_in(ticket.text, sites), names_of(sites)
    if len(found) == 1 and not (ticket.site or IncidentClass.CONTROLLER_FAILURE in ticket.topics):
        return Meant(found, f"Only a signature or an earlier mail names {found[0]}.")
    names_a_place = ticket.site or re.search(r"(?i)\b(?:at|in) (?!the |all |any |this |our )\w", ticket.text)
    return (
        Meant(names) if ticket.asks_for_list and 0 < len(names) <= _MAX_LISTED and not names_a_place else None
    )


def names_any(text: str, sites: Sequence[Site]) -> bool:
    return bool(_surely_in(text, sites) or nearly_in(text, names_of(sites)))


def nearly_in(text: str, names: Iterable[str]) -> list[str]:
    said = words(text)
    return [name for name in names if misspelt_in(said, words(name))]


def may_mean(place: str, site: str) -> bool:
    return set(words(place)) <= set(words(site)) or bool(nearly_in(place, [site]) or named_in(place, [site]))


def unknown_place(ticket: Ticket, sites: Sequence[Site], others: Sequence[str]) -> str | None:
    """The first place of the complaint, if it has none that is, or nearly is, a site or one of the `others`."""
    names = [name for name in (*names_of(sites), *others) if not is_generic(name) or len(words(name)) > 1]
    # A site that is still called "Default" may be anywhere.
    if not names or named_in(ticket.complaint, names) or _surely_in(ticket.complaint, sites):
        return None
    telling = {word for name in names for word in words(name)} - COMMON_WORDS - ROOMS
    pairs = [pair for pair in ticket.names if " " in pair and not set(words(pair)) & (ROOMS | COMMON_WORDS)]
    places = [*ticket.places, *(pair for pair in pairs if len(telling & set(words(pair))) == 1)]
    is_part = any(set(words(place)) <= set(words(name)) for place in places for name in names)
    return places[0] if places and not (is_part or nearly_in(ticket.complaint, names)) else None


def unknown_beside(ticket: Ticket, known: Sequence[str]) -> list[str]:
    """The places that are no site, in a list with one that is: "Elm Wharf and Riverside Tower"."""
    unknown = [place for place in ticket.places if not any(may_mean(place, name) for name in known)]
    lists = (f"{a} and {b}" for place in unknown for name in known for a, b in ((place, name), (name, place)))
    said = " ; ".join(each for each in lists if each.lower() in ticket.complaint.lower())
    return [place for place in unknown if place in said]


def no_such_site(place: str | None, names: Sequence[str]) -> str:
    """With the nearest name, if there is one."""
    if place is None:
        return "The ticket names no known site."
    if (close := suggest(place, names)).startswith("Did"):
        return f"There is no site '{place}'. {close}"
    alike = hinted_in(place, names) or (names if len(set(names)) == 1 else [])
    return f"There is no site '{place}'." + (f" Did you mean '{alike[0]}'?" if alike else "")


def could_be_at_any_site(device: str) -> bool:
    return all(word.isdigit() or word in COMMON_WORDS or word in ROOMS for word in words(device))


def _standing_in(text: str, sites: Sequence[Site]) -> list[str]:
    labels = set(named_in(text, [label for site in sites for label in (site.name, site.id)]))
    return names_of(site for site in sites if labels & {site.name, site.id})


def _surely_in(text: str, sites: Sequence[Site]) -> list[str]:
    found = [name for name in _standing_in(text, sites) if _is_a_name_here(name, text)]
    return [name for name in found if name in text] or found  # "Mill", not "run of the mill"


def _is_a_name_here(name: str, text: str) -> bool:
    """A site may be called "Default", and a ticket may speak of the default gateway."""
    if not is_generic(name) or len(words(name)) > 1:
        return True
    word = re.escape(name)
    return bool(re.search(rf"\b(?:at|in) {word}\b(?! [A-Z])|(?i:\b{word}(?::| site\b))", text))
