"""What devices say of themselves. What is severe, or new, or comes just before each loss is quoted.

The words are each preset's: `routine`, `severe`, and a pattern for any kind of cause that it can name.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from netops_network.symptoms import FLAPS, shape_of
from netops_network.tables import Seen
from netops_playbooks.confidence import corroborated_if, guessed, inferred
from netops_playbooks.findings import Finding, Survey, Unsettled, age_order, blame, clock, retold
from netops_playbooks.remedies import remedy
from netops_text.plain import one_line
from netops_types import CauseKind, Claim
from netops_types.causes import CAUSES
from netops_types.facts import Event
from netops_types.ticket import Window

# A controller notices a loss some minutes late, and two clocks differ a little.
_JUST_BEFORE, _SKEW = timedelta(minutes=5), timedelta(minutes=1)
_AT_ONCE = timedelta(seconds=5)
_MAX_QUOTED, _MAX_TOLD = 200, 3


def named_cause(seen: Seen[Any]) -> CauseKind | None:
    """The first that its preset has a pattern for."""
    return next((CauseKind(name) for name in seen.patterns if name in CAUSES and seen.says(name)), None)


@dataclass(frozen=True)
class HeardLine:
    """A message and its repeats, which may differ in their numbers and addresses."""

    seen: Seen[Event]
    """The last of them."""
    device: str
    first: datetime | None
    count: int

    @property
    def last(self) -> datetime | None:
        return self.seen.record.time

    @property
    def is_repeated(self) -> bool:
        return self.count >= FLAPS

    @property
    def kind(self) -> CauseKind | None:
        is_flapping = self.seen.record.kind == "lost_contact" and self.is_repeated
        return named_cause(self.seen) or (CauseKind.FLAPPING if is_flapping else None)

    @property
    def is_severe(self) -> bool:
        return self.seen.record.severity in ("critical", "error")

    @property
    def is_warning(self) -> bool:
        return self.seen.record.severity == "warning" or self.seen.says("severe")

    def is_new(self, window: Window) -> bool:
        return not self.seen.record.earlier and bool(self.first and self.first >= window.since)

    @property
    def words(self) -> str:
        return f'"{one_line(self.seen.record.message, _MAX_QUOTED)}"'

    @property
    def claim(self) -> Claim:
        when = f" at {clock(self.last)}" if self.last else ""
        return self.seen.shows(f"{self.device} reported {self.words}{when}.", "message", "name")

    @property
    def told(self) -> str:
        since = f" since {clock(self.first)}" if self.first else ""
        often = f", {self.count} times{since}" if self.count > 1 else ""
        return f"{self.device} reports {self.words}{often}"


def fold(events: Iterable[Seen[Event]], speaker: str = "") -> list[HeardLine]:
    """All but routine lines, newest first. `speaker` is whose they are, where they name no device."""
    groups: dict[tuple[str, str], list[Seen[Event]]] = {}
    for seen in sorted(events, key=lambda seen: -age_order(seen.record.time)):
        if seen.record.kind not in ("client", "connected", "change") and not seen.says("routine"):
            groups.setdefault((seen.record.device or speaker, shape_of(seen.record.message)), []).append(seen)
    return [
        HeardLine(
            group[0],
            device,
            first=min(filter(None, (seen.record.first or seen.record.time for seen in group)), default=None),
            count=sum(seen.record.repeats or 1 for seen in group),
        )
        for (device, _), group in groups.items()
    ]


def hear(events: Iterable[Seen[Event]], window: Window, speaker: str = "") -> Survey:
    """Leads, most telling first. A lone warning blames nothing, but stands in the way of an all-clear.

    A line with no time is taken to hold now, as an alarm does.
    """
    survey = Survey()
    lines = [line for line in fold(events, speaker) if not line.last or line.last >= window.since]
    lines.sort(
        key=lambda line: (not line.kind, not line.is_severe, not line.is_warning, not line.is_new(window))
    )
    for line in lines:
        # Only a preset that says what is routine can tell a burst from the day's work.
        is_burst = line.is_repeated and line.is_new(window) and "routine" in line.seen.patterns
        # A program that starts says the same of each of its threads, all at once.
        is_burst = is_burst and bool(line.first and line.last and line.last - line.first > _AT_ONCE)
        if line.kind or line.is_severe or (line.is_warning and line.is_repeated) or is_burst:
            survey.leads.append(_lead(line, window))
        elif line.is_warning and line.is_new(window):
            step = remedy(CauseKind.LOGGED_FAULT, line.device)
            survey.unsettled.append(Unsettled(f"No cause was found, but {line.told}.", step, [line.claim]))
        elif line.is_warning and len(survey.notes) < _MAX_TOLD:
            survey.notes.append(f"{line.told}. That is not new.")
    return survey


def _lead(line: HeardLine, window: Window) -> Finding:
    basis = inferred("Only the device's own words show it, and nothing ties them to the complaint.")
    if not (line.kind or line.is_severe or line.is_warning):
        basis = guessed("The line is new and repeats, but the device does not call it a fault.")
    elif not (line.kind or line.is_new(window) or line.last is None):
        basis = guessed("It was logged before the trouble too.")
    kind = line.kind or CauseKind.LOGGED_FAULT
    return blame(kind, [line.device]).because(
        f"{line.told}.", [line.claim], remedy(kind, line.device), basis=basis
    )


def before_each_loss(
    found: Finding, lines: Sequence[HeardLine], loss: Event | None, port: int | str | None = None
) -> Finding:
    """The finding of a lost device, retold by what it or a device above it said just before.

    `loss` is the controller's record of its losses, and `port` the one that it hangs on.
    """
    times = [time for time in (found.since, loss and loss.time) if time]
    losses, victim = (loss and loss.repeats) or 1, found.entities[0]

    def precedes(line: HeardLine) -> bool:
        is_parent = line.device in found.upstream[:1]
        is_other_port = is_parent and port and line.seen.record.port not in (None, port)
        is_on_path = line.device in (*found.entities, *found.affects, *found.upstream) and not is_other_port
        is_then = bool(line.last and times and min(times) - _JUST_BEFORE <= line.last <= max(times) + _SKEW)
        # The window may open between the first line and its loss. What is said all the time precedes anything.
        is_each_time = losses - 1 <= line.count and (line.kind is not None or line.count <= FLAPS * losses)
        return is_on_path and is_then and is_each_time

    line = min(filter(precedes, lines), key=lambda line: not line.kind, default=None)
    if line is None:
        return found
    is_pattern = min(losses, line.count) >= FLAPS
    when = f"just before {'each loss' if is_pattern else 'the loss'} of {victim}"
    has_no_cause = CAUSES[found.kind].is_vague or found.kind in (CauseKind.FLAPPING, CauseKind.NOT_REPORTING)
    is_telling = line.is_severe or line.is_warning
    # What only slows a device down, or troubles its radio, does not take its link away.
    can_cut = line.kind and CAUSES[line.kind].effect != "slowness" and CAUSES[line.kind].layer != "radio"
    if not (can_cut or is_pattern or (has_no_cause and (line.kind or is_telling))):
        explanation = f"{found.explanation} {line.told}, {when}.".strip()
        return replace(found, explanation=explanation, claims=(*found.claims, line.claim))
    kind = line.kind or CauseKind.LOGGED_FAULT
    better = blame(kind, [line.device, victim]).because(
        f"{line.told}, {when}.",
        [line.claim],
        remedy(kind, line.device),
        explanation=found.headline,
        basis=corroborated_if(line.kind and is_pattern, "Only its time ties that line to the loss."),
    )
    return replace(retold(found, better), until=found.until)
