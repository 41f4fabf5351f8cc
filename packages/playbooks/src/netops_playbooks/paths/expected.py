"""The live path, against the one that the saved configurations give.

The snapshot may be older than the network, so it never names the cause, and never raises the confidence.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from netops_network.tables import Provider, Seen, claim, quote
from netops_playbooks.findings import Survey, Unsettled
from netops_playbooks.paths.trial import ENDINGS, Trial
from netops_playbooks.paths.walk import MAX_PATHS, Walk, route_claim
from netops_text.names import name_key
from netops_text.plain import some_of
from netops_types import Claim
from netops_types.capabilities import EXPECTED_PATH
from netops_types.snapshot_facts import ExpectedPath

_MAX_COMPARED = 5
_MAX_REASONS = 2
_LIVE_ENDINGS = ENDINGS | {"delivered": "delivers it"}


@dataclass
class _Comparison:
    sentence: str = ""
    """Empty when the two agree, and the traffic should arrive."""
    claims: list[Claim] = field(default_factory=list)
    step: str = ""
    doubts: list[str] = field(default_factory=list)
    """Why a difference may mean nothing."""


async def with_snapshot(survey: Survey, trials: Sequence[Trial], snapshot: Provider) -> Survey:
    broken = [trial.broken[0] for trial in trials if trial.broken]
    walks = broken or [each for trial in trials for each in trial.walks]
    found = await asyncio.gather(*(_compare(each, snapshot) for each in walks[:_MAX_COMPARED]))
    found.sort(key=lambda each: (each is None, not (each and each.sentence), bool(each and each.doubts)))
    shown = next(filter(None, found), _Comparison())
    said = f" {shown.sentence}" if shown.sentence else ""
    said += " The computed path is not certain: see the notes." if said and shown.doubts else ""
    steps = (shown.step,) if said and not shown.doubts else ()
    notes = ["The snapshot may be out of date."] if said else []
    if steps and survey.checked:  # a detour may be the very thing that was reported
        survey = Survey(unsettled=[Unsettled(survey.checked[0], shown.step, survey.all_clear)])
    for at, each in enumerate(survey.findings):
        why, claims = f"{each.explanation}{said}".strip(), (*each.claims, *shown.claims)
        survey.findings[at] = replace(each, explanation=why, claims=claims, steps=each.steps + steps)
    survey.unsettled = [
        Unsettled(u.summary + said, u.step, [*u.claims, *shown.claims]) for u in survey.unsettled
    ]
    survey.checked = [sentence + said for sentence in survey.checked]
    return survey + Survey(all_clear=shown.claims if survey.checked else [], notes=shown.doubts + notes)


async def _compare(walk: Walk, snapshot: Provider) -> _Comparison | None:
    seen = await snapshot.ask_whole(EXPECTED_PATH(source=walk.start or "", destination=walk.target.address))
    if seen is None:
        return None
    expected = seen.record
    if expected.outcome == "unknown":
        return _Comparison(doubts=[f"No path was compared with the snapshot. {expected.summary}"])
    if not expected.converged:
        return _Comparison(doubts=["The snapshot's routing does not converge, so no path was compared."])
    found = _departure(walk, seen)
    if expected.outcome not in ("delivered", "exits") and (found or walk.broken):
        found = _with_dead_end(found or _Comparison(), seen)
    if found is None:
        return _agreement(walk, seen)
    found.doubts += [f"Real routers may settle a tie otherwise: {tie}" for tie in expected.ties[:1]]
    if expected.not_modelled:
        found.doubts.append(f"The computed path leaves out: {some_of(expected.not_modelled, _MAX_REASONS)}")
    found.doubts += [f"The snapshot has a warning: {warning}" for warning in expected.warnings[:1]]
    return found


def _departure(walk: Walk, seen: Seen[ExpectedPath]) -> _Comparison | None:
    """At the router nearest the source. Both paths reach it, since they agree at every router before it."""
    known = {name_key(name) for name in walk.network.routers}
    stated = zip(seen.record.reasons, seen.fields.get("reasons", []), strict=True)
    reasons = {name_key(reason.router): (reason, stored) for reason, stored in stated}
    last = {name_key(path[-1]) for path in seen.record.paths if path}
    in_order = sorted((at, router) for path in walk.paths for at, router in enumerate(path.routers))
    for router in dict.fromkeys(router for _, router in in_order):
        onward, endings = _live_at(walk, router)
        reason, stored = reasons.get(name_key(router), (None, None))
        meant = {name_key(name) for name in (reason.next_hops if reason else ())}
        if "unread" in endings or not meant <= known:
            return None
        if reason and meant:
            live = set(map(name_key, onward))
            # A walk that was cut short has not seen every next hop.
            is_same = live <= meant if len(walk.paths) >= MAX_PATHS else live == meant
            if is_same and not endings:
                continue
            saved = f"sends it to {' and '.join(reason.next_hops)}"
            where = f" ({some_of(reason.sources, _MAX_REASONS)})" if reason.sources else ""
            proof = [claim(f"By the snapshot, {router} {saved}{where}.", quote(seen, stored))]
        elif onward and name_key(router) in last and seen.record.outcome in ("no_route", "blackhole"):
            saved, proof = "does not pass it on", []
        else:
            continue
        actions = [f"sends it to {' and '.join(onward)}"] if onward else []
        actions += [_LIVE_ENDINGS[e] for e in endings]
        return _Comparison(
            f"Traffic to {walk.target} first departs from the computed path at {router}, "
            f"which {' or '.join(actions)}; by the snapshot it {saved}.",
            proof + ([route_claim(walk.best[router])] if router in walk.best else []),
            f"Ask what changed at {router} or beyond it. If the change was meant, save a new snapshot.",
        )
    return None


def _live_at(walk: Walk, router: str) -> tuple[list[str], list[str]]:
    """The routers that it passes the traffic to, and the ways in which a path ends at it."""
    onward = {
        following for path in walk.paths for here, following in pairwise(path.routers) if here == router
    }
    endings = {path.outcome for path in walk.paths if path.routers[-1] == router and path.outcome != "loop"}
    return sorted(onward), sorted(endings)


def _with_dead_end(found: _Comparison, seen: Seen[ExpectedPath]) -> _Comparison:
    told = [seen.record.summary, *seen.record.missing[:_MAX_REASONS]]
    found.claims += [claim(f"By the snapshot: {text}", quote(seen, text)) for text in told]
    sentences = " ".join(text.rstrip(".") + "." for text in told[:2])
    found.sentence = f"{found.sentence} By the saved configurations themselves: {sentences}".strip()
    found.step = found.step or "Restoring the saved configurations would not fix it."
    return found


def _agreement(walk: Walk, seen: Seen[ExpectedPath]) -> _Comparison | None:
    """Finding no departure is not enough: a router may have been left out."""
    live = {tuple(map(name_key, path.routers)) for path in walk.paths if path.outcome == "delivered"}
    saved = {tuple(map(name_key, path)) for path in seen.record.paths}
    if seen.record.outcome != "delivered" or not live or live != saved:
        return None
    route = " > ".join(seen.record.paths[0])
    return _Comparison(claims=[seen.shows(f"The snapshot also gives the path {route}.", "paths")])
