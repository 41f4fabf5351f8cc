"""FRR routers' running configurations, against the snapshot's."""

import asyncio
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from netops_network.tables import Seen, System, cite, claim, items, quote
from netops_playbooks.case import Case, Router
from netops_playbooks.confidence import guessed, inferred
from netops_playbooks.findings import Finding, Survey, finding, on_record, survey_of, unseen
from netops_types import CauseKind, Claim
from netops_types.capabilities import CONFIGURATION, KERNEL_ROUTES, ROUTERS, SAVED_CONFIGURATION
from netops_types.router_facts import ConfigSection
from netops_types.snapshot_facts import SavedConfiguration
from netops_types.text import some_of

# Each costs two or three calls.
_MAX_ROUTERS = 10
_MAX_SHOWN = 4
_BLOCKS = ("interface ", "router ", "route-map ", "vrf ")
_LONE_LINES = ("ip ", "ipv6 ", "bgp ", "access-list ")
_NOT_COMPARED = re.compile(r"[!#]|(?:exit\S*|end)$|description |.*\b(?:password|key|secret)\b")
# The blocks around a line, and the line.
Statement = tuple[str, ...]


async def compare_saved(case: Case) -> Survey | None:
    """None if there is no snapshot, or no router that it can be compared with."""
    snapshots = case.providers(SAVED_CONFIGURATION)
    routers = [router for router in await _routers(case) if _is_frr(router.system)] if snapshots else []
    if not routers:
        return None
    surveys = await asyncio.gather(*(_of_router(router, snapshots[0]) for router in routers[:_MAX_ROUTERS]))
    left_out = [router.name for router in routers[_MAX_ROUTERS:]]
    beyond = (
        unseen(f"{some_of(left_out, 3)}, for only {_MAX_ROUTERS} routers are compared")
        if left_out
        else Survey()
    )
    return sum(surveys, beyond)


def _is_frr(system: System) -> bool:
    return system.has(KERNEL_ROUTES) and system.has(CONFIGURATION)


async def _routers(case: Case) -> list[Router]:
    """A question that names no place is about every router."""
    if case.routers or case.site or case.scopes or case.account or case.ticket.site or case.ticket.devices:
        return case.routers
    return [
        Router(system, seen.record)
        for system in filter(_is_frr, case.systems)
        for seen in items(await system.ask(ROUTERS(limit=500)))
    ]


async def _of_router(router: Router, snapshot: System) -> Survey:
    saved, answer = await asyncio.gather(
        snapshot.ask_whole(SAVED_CONFIGURATION(router=router.name)),
        router.ask(CONFIGURATION(limit=500)),
    )
    if not (saved and answer and answer.items):
        return unseen(f"both the saved and the running configuration of {router.name}")
    then = dict(_saved_statements(saved.record.lines))
    now = dict(_running_statements(answer.items))
    added = [statement for statement in now if statement not in then]
    # What was not read is not missing.
    cut = [seen.record.section for seen in answer.items if seen.record.lines_omitted]
    is_whole = not (answer.listing.omitted or answer.listing.gaps)
    gone = [each for each in then if is_whole and each not in now and not each[0].startswith(tuple(cut))]
    gone = await _without_kernel_addresses(router, gone)
    survey = (
        Survey() if is_whole and not cut else unseen(f"all of the running configuration of {router.name}")
    )

    header = cite(saved, "file")
    claims = [
        claim(
            f"{router.name} runs `{' > '.join(each)}`, which is not in the snapshot.",
            quote(now[each], each[-1]),
            header,
        )
        for each in added
    ]
    claims += [
        claim(
            f"The snapshot has `{' > '.join(each)}`, which {router.name} does not run.",
            quote(saved, then[each]),
        )
        for each in gone
    ]
    if claims:
        shown = claims[: min(len(added), _MAX_SHOWN // 2)] if gone else []
        shown += claims[len(added) if gone else 0 :]
        return survey + survey_of(_drift(router, saved.record, shown[:_MAX_SHOWN], len(claims)))
    same = claim(
        f"The routing lines of {router.name} match the snapshot.", header, cite(answer.items[0], "section")
    )
    return survey if survey.blind_spots else survey_of(clear=[same])


def _drift(router: Router, saved: SavedConfiguration, claims: Sequence[Claim], count: int) -> Finding:
    is_as_frr_writes = any(line.startswith("frr version") for line in saved.lines)
    cause = finding(
        CauseKind.CONFIG_DRIFT,
        [router.name],
        f"{router.name} differs from the snapshot in {count} line{'s' * (count > 1)}.",
        claims,
        f"If the snapshot is out of date, save a new one. If not, undo the change on {router.name}.",
        explanation="Nothing shows which of the two is right."
        if is_as_frr_writes
        else "The snapshot was not saved from FRR, which rewords lines and hides defaults, so these may mean the same.",
        basis=inferred("The snapshot may be out of date.")
        if is_as_frr_writes
        else guessed("The lines may only be worded differently."),
        harmless=True,
    )
    return on_record(replace(cause, devices=frozenset()))


async def _without_kernel_addresses(router: Router, gone: list[Statement]) -> list[Statement]:
    """A snapshot needs every address. FRR does not show those that the kernel was given by something else."""
    if not any(" address " in each[-1] for each in gone):
        return gone
    held = {
        (f"interface {name}", f"{'ipv6' if ':' in address else 'ip'} address {address}")
        for name, seen in (await router.ports()).items()
        for address in seen.record.addresses or ()
    }
    return [each for each in gone if each not in held]


def _saved_statements(lines: Iterable[str]) -> Iterator[tuple[Statement, str]]:
    """Each with its line as it was saved."""
    blocks: list[tuple[str, list[str]]] = []
    for line in filter(str.strip, lines):
        if line[0].isspace() and blocks:
            blocks[-1][1].append(line)
        elif not line.startswith(("!", "#")):
            blocks.append((line, []))
    for head, inner in blocks:
        yield from _statements(head, inner)


def _running_statements(
    sections: Iterable[Seen[ConfigSection]],
) -> Iterator[tuple[Statement, Seen[ConfigSection]]]:
    for seen in sections:
        title, lines = seen.record.section, seen.record.lines
        # Any other title is only a heading for lines that stand alone.
        blocks = [(title, lines)] if title.startswith(_BLOCKS) else [(line, []) for line in lines]
        yield from ((statement, seen) for block in blocks for statement, _ in _statements(*block))


def _statements(head: str, inner: Iterable[str]) -> Iterator[tuple[Statement, str]]:
    title = " ".join(head.split())
    if not title.startswith(_BLOCKS + _LONE_LINES) or _NOT_COMPARED.match(title):
        return
    if not title.startswith("interface "):  # FRR shows no port that has no settings
        yield (title,), head
    around: Statement = (title,)
    for line in inner:
        words = " ".join(line.split())
        if words.startswith("address-family "):
            around = (title, words)
        elif not _NOT_COMPARED.match(words):
            yield (*around, words), line
