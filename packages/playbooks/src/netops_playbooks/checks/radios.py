"""Slow Wi-Fi that comes from the air: airtime, interference, weak signal and retries."""

from netops_network import symptoms
from netops_network.tables import Seen
from netops_playbooks.confidence import corroborated_if, inferred
from netops_playbooks.findings import Blame, Finding, Survey, blame
from netops_playbooks.scope import Scope, worst_and_subjects
from netops_text.plain import plural
from netops_types import CauseKind, Claim
from netops_types.capabilities import RADIOS
from netops_types.facts import Client, Radio

# Second witnesses: that clients suffer from busy air, or that there are enough of them to explain it.
_STRAINED_RETRY_PCT = 15
_MANY_CLIENTS = 25


async def check_radios(scope: Scope) -> Survey:
    answer, radios = await worst_and_subjects(scope, RADIOS)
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


def _at(radio: Radio, kind: CauseKind, clients: float | None) -> Blame:
    name, above = radio.device, tuple(radio.upstream or ())
    return Blame(kind, (name,), frozenset([name]), radio.clients == 0, above, impact=clients or 1)


def _judge(seen: Seen[Radio]) -> Finding | None:
    radio = seen.record
    if not symptoms.is_unwell_radio(radio):
        return None
    which = f"{radio.band} radio of {radio.device}" if radio.band else f"radio of {radio.device}"
    serving = f", serving {plural(radio.clients, 'client')}" if radio.clients is not None else ""
    text = f"The {which} retries {radio.retry_pct}% of its frames{serving}."
    retries = seen.shows(text, "retry_pct", "clients")
    strain = retries if (radio.retry_pct or 0) >= _STRAINED_RETRY_PCT else None
    if symptoms.is_crowded(radio):
        return _busy_air(seen, strain, which)
    if symptoms.has_weak_clients(radio):
        text = f"On the {which}, {radio.weak_clients} of {radio.clients or 'its'} clients have a weak signal"
        text += f" (median {radio.median_signal_dbm} dBm)" if radio.median_signal_dbm else ""
        return _at(radio, CauseKind.WEAK_SIGNAL, radio.weak_clients).because(
            f"Most clients on the {which} have a weak signal.",
            [seen.shows(f"{text}.", "median_signal_dbm"), strain],
            f"Check the power and placement of {radio.device}, and whether a neighbour is missing.",
            explanation="They are too far from it, or it transmits too softly.",
            basis=corroborated_if(strain and radio.clients, "The radio shows no strain from it."),
        )
    # Retries alone are the vaguest symptom, so they rank below the others.
    return _at(radio, CauseKind.HIGH_RETRIES, (radio.clients or 1) / 2).because(
        f"The {which} has to resend much of what it sends.",
        [retries],
        f"Scan the spectrum from {radio.device}, and try another channel.",
        explanation="The air is not busy and the signal is fair: suspect hidden neighbours, or noise.",
        basis=inferred("Nothing shows why the frames are lost."),
    )


def _busy_air(seen: Seen[Radio], strain: Claim | None, which: str) -> Finding:
    radio, own = seen.record, seen.record.own_airtime_pct
    text = f"The channel of the {which} is busy {radio.airtime_pct}% of the time"
    text += "." if own is None else f"; {own}% is its own traffic."
    busy, is_many = seen.shows(text, "airtime_pct", "own_airtime_pct"), (radio.clients or 0) >= _MANY_CLIENTS
    crowd = seen.shows(f"It serves {radio.clients} clients.", "clients") if is_many else None
    if own is not None and own * 2 < (radio.airtime_pct or 0) and not crowd:
        return _at(radio, CauseKind.INTERFERENCE, radio.clients).because(
            f"Something else is filling the channel of the {which}.",
            [busy, strain],
            f"Scan the spectrum from {radio.device}, and try another channel.",
            explanation="Most of the busy time is not its own traffic: a neighbouring network, or noise.",
            basis=corroborated_if(strain, "Neither retries nor a crowd of clients confirms it."),
        )
    return _at(radio, CauseKind.AIRTIME_CONGESTION, radio.clients).because(
        f"The {which} has run out of airtime.",
        [busy, strain or crowd],
        f"Look for one heavy user on {radio.device}.",
        "Steer clients to its other band or to a neighbour. If the crowd stays, add an access point.",
        explanation="Its clients wait for their turn to send.",
        basis=corroborated_if(crowd or (strain and own is not None), "It may as well be interference."),
    )


def _far_client(seen: Seen[Client]) -> Finding | None:
    """A client that the ticket names."""
    client = seen.record
    if not client.device or (client.signal_dbm or 0) >= symptoms.WEAK_SIGNAL_DBM:
        return None
    return blame(CauseKind.WEAK_SIGNAL, [client.device]).because(
        f"{client.name} has a weak signal from {client.device}.",
        [seen.shows(f"{client.name} is heard at {client.signal_dbm} dBm.", "device")],
        "Have the user move closer, or reconnect, and test again.",
        explanation="It is too far away, or clings to the wrong access point.",
        basis=inferred("It is one reading of one client."),
    )
