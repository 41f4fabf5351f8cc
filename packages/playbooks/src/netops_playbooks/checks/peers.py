"""A device against its peers: what it alone does differently."""

from statistics import median

from netops_network.tables import Seen, items
from netops_playbooks.case import Case, check
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, Survey, Unsettled, blame, retold
from netops_playbooks.scope import Scope
from netops_types import CauseKind
from netops_types.capabilities import DEVICES
from netops_types.facts import Device

_MAX_PEERS, _BUSY = 30, 5


async def _online(scope: Scope) -> list[Seen[Device]]:
    question = DEVICES(site=scope.site.id, state="online", limit=_MAX_PEERS)
    return items(await scope.system.ask(question, has_fallback=True))


async def calls_elsewhere(scope: Scope, found: Finding, lost: Seen[Device]) -> Finding:
    """The finding of a silent device, retold if no device that is online calls the controller where it does."""
    device = lost.record
    peers = [seen for seen in await _online(scope) if seen.record.reports_to] if device.reports_to else []
    if not peers or device.reports_to in (seen.record.reports_to for seen in peers):
        return found
    peer = peers[0].record
    better = blame(CauseKind.CONTROLLER_ADDRESS, [device.name]).because(
        f"{device.name} has stopped reporting, and its inform address, {device.reports_to}, is not that of any "
        "device that reaches the controller.",
        [
            lost.shows(f"{device.name} calls its controller at {device.reports_to}.", "reports_to"),
            peers[0].shows(f"{peer.name} is online, and calls it at {peer.reports_to}.", "reports_to"),
        ],
        f"Do not send anyone. Log in to {device.ip or device.name}, and point it at {peer.reports_to}.",
        "Have the controller give out that address, or it will give the other again.",
        explanation="It is probably alive and forwarding, as are any devices behind it.",
        basis=inferred("The address was not tested from the device."),
    )
    return retold(found, better)


@check("access points against their peers", needs=[DEVICES], stage="equipment")
async def check_peers(case: Case) -> Survey | None:
    """Of the access point that the ticket is about. `wireless-uplink`: it is meshed, and most are wired.

    One with no client, while the median of the others has five, bars an all-clear.
    """
    survey = Survey()
    for scope in case.scopes:
        subjects = [each for each in scope.named or scope.located if each.kind == "access_point"]
        odd = {
            each.name for each in subjects if each.state == "online" and (each.meshed or each.clients == 0)
        }
        listed = [s for s in await _online(scope) if s.record.kind == "access_point"] if odd else []
        peers = [seen for seen in listed if seen.record.name not in odd]
        own = [seen for seen in listed if seen.record.name in odd]
        if peers and not own:
            own = items(await scope.system.ask(DEVICES(site=scope.site.id, devices=sorted(odd))))
        for seen in own if peers else ():
            survey += _against(seen, peers)
    return survey


def _against(seen: Seen[Device], peers: list[Seen[Device]]) -> Survey:
    name = seen.record.name
    if seen.record.meshed and 2 * sum(not peer.record.meshed for peer in peers) > len(peers):
        lead = blame(CauseKind.WIRELESS_UPLINK, [name]).because(
            f"{name} runs on a wireless (mesh) uplink, while its peers are wired.",
            [seen.shows(f"The uplink of {name} is wireless.", "meshed")],
            f"If {name} has a cable, test it and its switch port. If it has none, give it one.",
            explanation="An access point falls back to the mesh when its cable gives power and no link.",
            basis=inferred("It may be meant to be meshed."),
        )
        return Survey(leads=[lead])
    usual = median(peer.record.clients or 0 for peer in peers)
    if seen.record.clients == 0 and usual >= _BUSY:
        summary = (
            f"No cause was found, but {name} has no client, while its peers have about {usual:.0f} each."
        )
        step = f"Try to join {name}, and compare its SSIDs, radios and its port's VLANs with a neighbour's."
        return Survey(unsettled=[Unsettled(summary, step, [seen.shows(f"{name} has no client.", "clients")])])
    return Survey()
