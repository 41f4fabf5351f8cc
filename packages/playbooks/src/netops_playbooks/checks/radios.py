"""Slow Wi-Fi that comes from the air: airtime, interference, weak signal and retries."""

from dataclasses import replace

from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, inferred
from netops_playbooks.findings import Finding, Survey
from netops_playbooks.scope import Scope
from netops_playbooks.subjects import site_and_subjects
from netops_types import CauseKind, symptoms
from netops_types.capabilities import RADIOS
from netops_types.facts import Client, Radio
from netops_types.text import plural

# Second witnesses: that clients suffer from busy air, or that there are enough of them to explain it.
_STRAINED_RETRY_PCT = 15
_MANY_CLIENTS = 25


async def check_radios(scope: Scope) -> Survey:
    answer, radios = await site_and_subjects(scope, RADIOS)
    findings = [finding for seen in radios if (finding := _judge(seen))]
    findings += [finding for seen in scope.clients if (finding := _far_client(seen))]
    measured = [seen for seen in radios if seen.record.airtime_pct is not None]
    if answer is None or not measured:
        return Survey(findings=findings, blind_spots=["the radios' airtime"])
    survey = Survey(findings=findings, blind_spots=["the clients' signal"] if answer.listing.gaps else [])
    if not findings:
        busiest = max(measured, key=lambda seen: seen.record.airtime_pct or 0)
        radio = busiest.record
        text = f"The busiest radio, on {radio.device}, uses {radio.airtime_pct}% of its airtime."
        survey.all_clear.append(busiest.shows(text, "airtime_pct"))
    return survey


def _judge(seen: Seen[Radio]) -> Finding | None:
    radio = seen.record
    if not symptoms.is_unwell_radio(radio):
        return None
    which = f"{radio.band} radio of {radio.device}" if radio.band else f"radio of {radio.device}"
    serving = f", serving {plural(radio.clients, 'client')}" if radio.clients is not None else ""
    retries = seen.shows(
        f"The {which} retries {radio.retry_pct}% of its frames{serving}.", "retry_pct", "clients"
    )
    is_strained = (radio.retry_pct or 0) >= _STRAINED_RETRY_PCT
    base = Finding(
        kind=CauseKind.HIGH_RETRIES,
        entities=(radio.device,),
        headline=f"The {which} has to resend much of what it sends.",
        explanation="The air is not busy and the signal is fair: suspect hidden neighbours, or noise.",
        basis=inferred("Nothing shows why the frames are lost."),
        claims=(retries,),
        next_steps=(f"Scan the spectrum from {radio.device}, and try another channel.",),
        devices=frozenset([radio.device]),
        upstream=tuple(radio.upstream or ()),
        # Retries alone are the vaguest symptom, so they rank below the others.
        impact=(radio.clients or 1) / 2,
        harmless=radio.clients == 0,
    )
    if symptoms.is_crowded(radio):
        return _busy_air(seen, replace(base, claims=base.claims * is_strained), which)
    if symptoms.has_weak_clients(radio):
        text = f"On the {which}, {radio.weak_clients} of {radio.clients or 'its'} clients have a weak signal"
        text += f" (median {radio.median_signal_dbm} dBm)" if radio.median_signal_dbm else ""
        weak = seen.shows(f"{text}.", "median_signal_dbm")
        return replace(
            base,
            kind=CauseKind.WEAK_SIGNAL,
            headline=f"Most clients on the {which} have a weak signal.",
            explanation="They are too far from it, or it transmits too softly.",
            basis=CORROBORATED
            if is_strained and radio.clients
            else inferred("The radio shows no strain from it."),
            claims=(weak, *base.claims * is_strained),
            next_steps=(
                f"Check the power and placement of {radio.device}, and whether a neighbour is missing.",
            ),
            impact=radio.weak_clients or 1,
        )
    return base


def _busy_air(seen: Seen[Radio], base: Finding, which: str) -> Finding:
    radio = seen.record
    own = "" if radio.own_airtime_pct is None else f"; {radio.own_airtime_pct}% is its own traffic"
    busy = seen.shows(
        f"The channel of the {which} is busy {radio.airtime_pct}% of the time{own}.",
        "airtime_pct",
        "own_airtime_pct",
    )
    is_many = (radio.clients or 0) >= _MANY_CLIENTS
    witnesses = base.claims or (seen.shows(f"It serves {radio.clients} clients.", "clients"),) * is_many
    base = replace(base, claims=(busy, *witnesses), impact=radio.clients or 1)
    if (
        radio.own_airtime_pct is not None
        and radio.own_airtime_pct * 2 < (radio.airtime_pct or 0)
        and not is_many
    ):
        return replace(
            base,
            kind=CauseKind.INTERFERENCE,
            headline=f"Something else is filling the channel of the {which}.",
            explanation="Most of the busy time is not its own traffic: a neighbouring network, or noise.",
            basis=CORROBORATED
            if witnesses
            else inferred("Neither retries nor a crowd of clients confirms it."),
        )
    return replace(
        base,
        kind=CauseKind.AIRTIME_CONGESTION,
        headline=f"The {which} has run out of airtime.",
        explanation="Its clients wait for their turn to send.",
        # Without its own share, or a crowd, it may as well be interference.
        basis=CORROBORATED
        if is_many or (witnesses and radio.own_airtime_pct is not None)
        else inferred("Without the radio's own share, or a crowd, it may as well be interference."),
        next_steps=(
            f"Look for one heavy user on {radio.device}.",
            "Steer clients to its other band or to a neighbour. If the crowd stays, add an access point.",
        ),
    )


def _far_client(seen: Seen[Client]) -> Finding | None:
    """A client that the ticket names."""
    client = seen.record
    if not client.device or (client.signal_dbm or 0) >= symptoms.WEAK_SIGNAL_DBM:
        return None
    return Finding(
        kind=CauseKind.WEAK_SIGNAL,
        entities=(client.device,),
        headline=f"{client.name} has a weak signal from {client.device}.",
        explanation="It is too far away, or clings to the wrong access point.",
        basis=inferred("It is one reading of one client."),
        claims=(seen.shows(f"{client.name} is heard at {client.signal_dbm} dBm.", "device"),),
        next_steps=("Have the user move closer, or reconnect, and test again.",),
        devices=frozenset([client.device]),
    )
