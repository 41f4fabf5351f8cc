"""A site's switches: their ports, their spanning tree and their MAC tables."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from netops_network.tables import Seen, items
from netops_playbooks.access import ask_all, name_of_port, unless_named, with_ports
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.ports import at_ports, disabled_port, down_claim, port_name
from netops_playbooks.confidence import CORROBORATED, OBSERVED, corroborated_if, guessed, inferred
from netops_playbooks.findings import Finding, Survey, blame, site_wide, unseen
from netops_playbooks.fit import LARGE_OUTAGE
from netops_text.names import name_key
from netops_types import CauseKind
from netops_types.access_facts import SpanningTree
from netops_types.capabilities import HOSTS, NEIGHBORS, ROUTER_PORTS, SPANNING_TREE
from netops_types.facts import Port
from netops_types.router_facts import Host

# Agents refresh their counters about this often.
BETWEEN_READINGS_S = 3
_BAD_SHARE, _MIN_NEW_ERRORS, _MOVES_OF_A_FLAP = 0.001, 3, 2
# People report a fault some time after it began.
_LATELY = timedelta(hours=12)
# The bits below it hold the VLAN.
_PRIORITY_STEP = 4096
Place = tuple[str, str]


@check("switches", needs=[SPANNING_TREE], stage="access")
async def check_switches(case: Case) -> Survey | None:
    """Ports and MAC tables are read again after three seconds.

    - `port-errors` if one in 1,000 new packets had one, and `mac-flapping` if a MAC moves and moves back.
    - `port-blocked` if a port is err-disabled, or spanning tree blocks one on which no other switch is heard.
    - `port-disabled` or `link-down` if a port with a description went down lately.
    - `new-root-bridge` if the topology changed lately, and the root is behind a port on which no switch is heard,
      or has priority 0.
    """
    switches = [*await with_ports(case), *(each for each in case.routers if each.system.has(SPANNING_TREE))]
    if not switches:
        return Survey()
    ports, trees, neighbours, hosts = await asyncio.gather(
        ask_all(switches, ROUTER_PORTS()),
        ask_all(switches, SPANNING_TREE()),
        ask_all(switches, NEIGHBORS()),
        ask_all(switches, HOSTS()),
    )
    # A neighbour that we do not know may be a switch.
    others = {name_key(each.name) for each in case.equipment if each not in switches}
    heard = {
        (seen.record.device, str(seen.record.port))
        for seen in items(*neighbours)
        if name_key(seen.record.peer or "") not in others
    }
    trunks = {(seen.record.device, str(seen.record.port)) for seen in items(*neighbours)}
    since = case.ticket.window.since - _LATELY
    survey = Survey(findings=list(_new_root(case, items(*trees), heard)))
    for seen in items(*ports):
        is_lately = bool(seen.record.changed and seen.record.changed >= since)
        if found := _out_of_service(seen, heard, is_lately=is_lately):
            survey.findings.append(unless_named(case, found))
    if any(seen.record.errors for seen in items(*ports)) or _learnt(items(*hosts)):
        await asyncio.sleep(BETWEEN_READINGS_S)
        again = items(*await ask_all(switches, ROUTER_PORTS(), afresh=True))
        survey.findings += [
            *_rising_errors(items(*ports), again, trunks),
            *await _flapping(switches, items(*hosts)),
        ]
    return (
        survey
        if all(each and each.is_whole for each in ports)
        else survey + unseen("every port of the switches")
    )


def _place(port: Seen[Port]) -> Place:
    return port.record.device, str(port.record.port)


def _called(port: Seen[Port]) -> str:
    return port_name(port) + (f" ({port.record.label})" if port.record.label else "")


def _at(found: Finding, port: Seen[Port]) -> Finding:
    """It may feed anything that its switch does."""
    return replace(at_ports(found, [port]), affects=found.affects | {name_of_port(*_place(port))})


def _out_of_service(seen: Seen[Port], heard: Collection[Place], *, is_lately: bool) -> Finding | None:
    port = seen.record
    is_by_a_guard = port.blocked in ("err-disabled", "broken")
    if is_by_a_guard or (port.blocked and _place(seen) not in heard):
        found = blame(CauseKind.PORT_BLOCKED, [port.device]).because(
            f"{_called(seen)} does not forward: it is {port.blocked}.",
            [seen.shows(f"{port_name(seen)} is {port.blocked}.", "blocked")],
            f"Read why in the log of {port.device}, and remove the cause before you bring the port back.",
            basis=OBSERVED if is_by_a_guard else inferred("It may be the spare side of a ring."),
        )
        if is_by_a_guard and port.changed and not is_lately:
            return replace(_at(found, seen), harmless=True)
        return replace(_at(found, seen), impact=LARGE_OUTAGE + 1)  # before the device that it has cut off
    if not (port.up is False and port.label and is_lately):
        return None
    found = disabled_port(seen) or blame(CauseKind.LINK_DOWN, [port.device]).because(
        f"{_called(seen)} has lost its link.",
        [down_claim(seen)],
        "Check its cable, and the power of what is at its other end.",
        basis=inferred("What is at its other end may only be switched off."),
    )
    return replace(_at(found, seen), since=port.changed, impact=0.5)


def _rising_errors(
    before: Sequence[Seen[Port]], after: Sequence[Seen[Port]], trunks: Collection[Place]
) -> Iterator[Finding]:
    """Only a port on which other equipment is heard is on many people's path."""
    earlier = {_place(seen): seen for seen in before}
    for seen in (each for each in after if _place(each) in earlier):
        first, port = earlier[_place(seen)], seen.record
        errors = (port.errors or 0) - (first.record.errors or port.errors or 0)
        packets = (port.packets or 0) - (first.record.packets or 0)
        if errors > 0 and errors >= (packets * _BAD_SHARE if packets > 0 else _MIN_NEW_ERRORS):
            is_a_trunk = _place(seen) in trunks
            found = blame(CauseKind.PORT_ERRORS, [port.device]).because(
                f"The errors on {_called(seen)} are rising: {errors} more in a few seconds.",
                [
                    each.shows(f"{port_name(each)} has {each.record.errors} errors.", "errors")
                    for each in (first, seen)
                ],
                "Replace its cable or transceiver, and compare the duplex of both ends.",
                basis=corroborated_if(is_a_trunk, "That port may serve only somebody else."),
            )
            yield site_wide(_at(found, seen)) if is_a_trunk else _at(found, seen)


def _new_root(case: Case, trees: Sequence[Seen[SpanningTree]], heard: Collection[Place]) -> Iterator[Finding]:
    own, ticket = {seen.record.mac for seen in trees}, case.ticket
    window_s = (ticket.received_at - ticket.window.since).total_seconds()
    for seen in trees:
        tree = seen.record
        changed_s = tree.last_change_s or 0
        is_new = tree.last_change_s is not None and changed_s <= window_s + _LATELY.total_seconds()
        if is_new and tree.root_port and tree.root not in own and (tree.device, tree.root_port) not in heard:
            found = blame(CauseKind.NEW_ROOT_BRIDGE, [tree.device]).because(
                f"The root of the spanning tree is {tree.root}, an unknown bridge behind {tree.root_port} of "
                f"{tree.device}. The topology changed {changed_s // 60} minutes ago.",
                [seen.shows(f"{tree.device} has the root {tree.root}.", "last_change_s")],
                f"Find out what was plugged into {tree.root_port}, and put root guard on that port.",
                basis=inferred("That bridge may always have been the root."),
            )
            yield site_wide(found)
        elif (
            is_new
            and tree.is_root
            and (tree.root_priority or 0) < _PRIORITY_STEP
            and trees[1:]
            and changed_s <= window_s
        ):
            found = blame(CauseKind.NEW_ROOT_BRIDGE, [tree.device]).because(
                f"{tree.device} is the root of the spanning tree with priority 0, and the topology changed "
                f"{changed_s // 60} minutes ago.",
                [seen.shows(f"{tree.device} has the root {tree.root}.", "last_change_s")],
                f"If {tree.device} is not meant to be the root, give it its old priority.",
                basis=guessed("It may always have been the root."),
            )
            yield site_wide(found)


def _learnt(hosts: Sequence[Seen[Host]]) -> dict[object, Seen[Host]]:
    return {(s.record.device, s.record.vlan, s.record.mac): s for s in hosts if s.record.source == "bridge"}


async def _flapping(switches: Sequence[Router], first: Sequence[Seen[Host]]) -> list[Finding]:
    """A phone that roams moves once."""
    seen_at = {key: [seen] for key, seen in _learnt(first).items()}
    for reading in range(_MOVES_OF_A_FLAP + 2 if seen_at else 0):
        for key, seen in _learnt(items(*await ask_all(switches, HOSTS(), afresh=True))).items():
            if key in seen_at and seen.record.port != seen_at[key][-1].record.port:
                seen_at[key].append(seen)
        moved = max(seen_at.values(), key=len)
        if len(moved) > _MOVES_OF_A_FLAP:
            one, other = (seen.record for seen in moved[:2])
            found = blame(CauseKind.MAC_FLAPPING, [one.device]).because(
                f"{one.mac} flaps between {one.port} and {other.port} of {one.device}.",
                [
                    seen.shows(f"{one.device} has {one.mac} on {seen.record.port}.", "port")
                    for seen in moved[:3]
                ],
                "Look for a loop between what is on those two ports, or for two devices with one MAC.",
                basis=CORROBORATED,
            )
            return [site_wide(found)]
        if reading and len(moved) < 2:
            break
        await asyncio.sleep(BETWEEN_READINGS_S / 3)
    return []
