"""Backhauls, sectors and subscribers' radios."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from netops_network.symptoms import WEAK_SIGNAL_DBM
from netops_network.tables import Seen, items, omitted_from
from netops_playbooks.access import ask_all, unless_named, with_radios
from netops_playbooks.case import Case, check
from netops_playbooks.confidence import CORROBORATED, OBSERVED, corroborated_if, inferred
from netops_playbooks.findings import (
    Finding,
    Survey,
    Unsettled,
    blame,
    cut_short,
    site_wide,
    survey_of,
    unseen,
)
from netops_text.plain import some_of
from netops_types import CauseKind, Claim
from netops_types.access_facts import RadioLink
from netops_types.capabilities import RADIO_LINKS

# Below these a link steps down to its slowest modulations.
_POOR_SNR_DB, _LOUD_NOISE_DBM = 15, -78
# Weather moves a link by a few dB, and its polarisations differ by as much.
_BELOW_EXPECTED_DB, _BETWEEN_CHAINS_DB = 8, 8
Links = Sequence[Seen[RadioLink]]


@check("radio links", needs=[RADIO_LINKS], stage="access")
async def check_radio_links(case: Case) -> Survey | None:
    """Each link is held to the signal that its radio expects, or else to -75 dBm, and to 15 dB over the noise.

    - A backhaul: `link-down`, `radio-fade`, `interference`; `radio-misaligned` if its polarisations differ by 8 dB.
    - A sector, by the median of its stations: `sector-down`, `interference`, `radio-fade`.
    - One station, which answers only a ticket that names it: `weak-signal`, `device-unreachable`.
    """
    answers = await ask_all(await with_radios(case), RADIO_LINKS())
    by_radio = defaultdict(list)
    for seen in items(*answers):
        by_radio[seen.record.device, seen.record.port].append(seen)
    own = {each.name for each in case.equipment}
    findings: list[Finding | None] = []
    for links in by_radio.values():
        first = links[0].record
        # Two ends of a point-to-point link may call themselves a sector and its station.
        is_a_link = len(links) == 1 and first.up and (first.expected_dbm or first.peer in own)
        findings += map(_backhaul, links) if first.role != "sector" or is_a_link else _sector(links)
    survey = survey_of(*(unless_named(case, each) for each in findings if each))
    survey.all_clear = [_level(links[0]) for links in by_radio.values() if links[0].record.signal_dbm][:1]
    sectors = {key[0]: links for key, links in by_radio.items() if links[0].record.role == "sector"}
    if sectors and not any(found and not found.harmless for found in survey.findings):
        counts = (
            f"{name} {sum(seen.record.up is not False for seen in links)}" for name, links in sectors.items()
        )
        survey.notes.append(f"Stations now, with no record of how many are usual: {some_of(counts, 12)}.")
    for name in (
        [] if case.subject.named or not sectors else [*case.ticket.devices, *case.ticket.subscribers][:1]
    ):
        step = "Check that name. If it is right, ask the subscriber whether their radio has power."
        survey.unsettled.append(Unsettled(f"No sector at {case.site} has a station called {name} now.", step))
    survey += Survey() if all(answers) else unseen("the radio links")
    return cut_short(survey, omitted_from(*answers), "{} of the strongest radio links")


def _level(seen: Seen[RadioLink]) -> Claim:
    link = seen.record
    expected = f", and expects {link.expected_dbm:g} dBm" if link.expected_dbm else ""
    return seen.shows(
        f"{link.device} hears a signal of {link.signal_dbm:g} dBm{expected}.", "signal_dbm", "expected_dbm"
    )


def _noise(seen: Seen[RadioLink]) -> Claim:
    link = seen.record
    if link.noise_dbm:
        return seen.shows(f"{link.device} hears noise of {link.noise_dbm:g} dBm.", "noise_dbm")
    return seen.shows(f"{link.device} has an SNR of {link.snr_db:g} dB.", "snr_db")


def _is_weak(link: RadioLink) -> bool:
    least = link.expected_dbm - _BELOW_EXPECTED_DB if link.expected_dbm else WEAK_SIGNAL_DBM
    return link.signal_dbm is not None and link.signal_dbm <= least


def _is_noisy(link: RadioLink) -> bool:
    """A weak signal has a poor SNR in any quiet."""
    is_poor = link.snr_db is not None and link.snr_db < _POOR_SNR_DB and not _is_weak(link)
    return link.noise_dbm >= _LOUD_NOISE_DBM if link.noise_dbm else is_poor


def _backhaul(seen: Seen[RadioLink]) -> Finding | None:
    link, chains = seen.record, seen.record.chains_dbm or [0]
    which = f"The radio link of {link.device}" + (f" to {link.peer}" if link.peer else "")
    if link.up is False:
        found = blame(CauseKind.LINK_DOWN, [link.device]).because(
            f"{which} is down.",
            [seen.shows(f"The link of {link.device} is down.", "up")],
            "Check the power of the radio at its far end, then the weather and both dishes.",
            basis=inferred("The site may have another backhaul, and the far end was not read."),
        )
    elif (apart := max(chains) - min(chains)) >= _BETWEEN_CHAINS_DB:
        found = blame(CauseKind.RADIO_MISALIGNED, [link.device]).because(
            f"{which} looks misaligned: its polarisations are {apart:g} dB apart.",
            [seen.shows(f"These are the levels of the chains of {link.device}.", "chains_dbm"), _level(seen)],
            "Have both dishes aligned, and their feeds and pigtails checked.",
            explanation="Rain weakens both polarisations about alike.",
            basis=corroborated_if(
                _is_weak(link), "A wet connector does the same, and the stronger chain is well."
            ),
        )
    elif _is_weak(link):
        found = blame(CauseKind.RADIO_FADE, [link.device]).because(
            f"{which} has faded to {link.signal_dbm:g} dBm.",
            [_level(seen)],
            "Look at the weather on its path. If it is dry, look for an obstruction or a dish that has moved.",
            basis=corroborated_if(link.expected_dbm, "The radio does not say what signal it should have."),
        )
    elif _is_noisy(link):
        found = _interference([seen])
    else:
        return None
    return site_wide(found)


def _interference(noisy: Links) -> Finding:
    link = noisy[0].record
    level = (
        f"noise of {link.noise_dbm:g} dBm"
        if link.noise_dbm
        else f"an SNR of {link.snr_db:g} dB with a good signal"
    )
    return blame(CauseKind.INTERFERENCE, [link.device]).because(
        f"{link.device} suffers interference: it has {level}.",
        map(_noise, noisy[:2]),
        f"Run a spectrum scan on {link.device}, and move it to a quiet channel.",
        basis=OBSERVED if link.noise_dbm else corroborated_if(noisy[1:], "It does not report its noise."),
    )


def _sector(links: Links) -> Iterator[Finding]:
    sector = links[0].record.device
    heard = [seen for seen in links if seen.record.up is not False]
    levels = [seen.record.signal_dbm for seen in heard if seen.record.signal_dbm]
    if not heard:
        found = blame(CauseKind.SECTOR_DOWN, [sector]).because(
            f"{sector} answers, and has no station.",
            [seen.shows(f"A link of {sector} is down.", "up") for seen in links[:1]],
            f"Check whether {sector} transmits: its channel, radar events, GPS timing and antenna cable.",
            basis=corroborated_if(links[1:], "It may never have had a subscriber."),
        )
        yield replace(found, impact=max(len(links), 3))
        return
    if len(noisy := [seen for seen in heard if _is_noisy(seen.record)]) * 2 > len(heard):
        yield replace(_interference(noisy), impact=len(heard))
    elif levels[1:] and median(levels) <= WEAK_SIGNAL_DBM:
        found = blame(CauseKind.RADIO_FADE, [sector]).because(
            f"Most stations of {sector} are weak, with a median of {median(levels):g} dBm.",
            map(_level, heard[:2]),
            f"Check the antenna, its tilt and its cables on {sector}.",
            basis=inferred("They may always have been so far away."),
        )
        yield replace(found, impact=len(heard))
    yield from filter(None, (_station(seen, levels) for seen in links))


def _station(seen: Seen[RadioLink], levels: Sequence[float]) -> Finding | None:
    link = seen.record
    if link.peer and link.up is False:
        found = blame(CauseKind.DEVICE_UNREACHABLE, [link.peer], harmless=True).because(
            f"{link.peer} is not registered at {link.device}, while other stations are.",
            [seen.shows(f"The link from {link.device} to {link.peer} is down.", "up")],
            "Ask the subscriber to check their radio's power supply.",
            basis=inferred("A sector cannot see why a station is gone."),
        )
    elif link.peer and _is_weak(link):
        usual = median(levels)
        found = blame(CauseKind.WEAK_SIGNAL, [link.peer], harmless=True).because(
            f"{link.peer} has a weak signal at {link.device}: {link.signal_dbm:g} dBm, where the median is {usual:g}.",
            [seen.shows(f"{link.device} hears {link.peer} at {link.signal_dbm:g} dBm.", "signal_dbm")],
            "Have the subscriber's dish aligned, and look for trees or a new building in its way.",
            basis=CORROBORATED,
        )
    else:
        return None
    return replace(found, upstream=(link.device,))
