"""What a model is told: the prompts, each conversation's opening, and each piece of evidence."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.resources import files

from netops_agent_core.meter import BYTES_PER_TOKEN
from netops_config.settings import Settings
from netops_context.excerpts import excerpts
from netops_context.summary import digest, own_notes, size
from netops_context.trim import CEILING_BYTES, trim
from netops_security.untrusted import as_data
from netops_text.plain import compact_json, one_line
from netops_types import Citation, Diagnosis, Evidence, IncidentClass, NotChecked
from netops_types.diagnosis import Draft
from netops_types.messages import Message
from netops_types.ticket import Ticket

PROMPT_VERSION = "v3"
_NO_DATA = re.compile(r'\s*(?:\[\s*\]|\{\s*\}|null|\{\s*"\w+"\s*:\s*(?:\[\s*\]|""|null)\s*\})?\s*')
_MIN_ROOM_BYTES = 1500
# A model misses the two rows that decide among hundreds that do not.
_OPENING_BYTES = 11_500
_MIN_EXCERPT_BYTES = 5000
_EXCERPTS = (
    "Here is a line for each, and under it the rows that are cited, abnormal or on the path. A rule chose them, "
    "so the others may hold the cause: recall_evidence reads any of E1 to {last} whole."
)
_MAX_ARGUMENT_CHARACTERS = 200


def prompt(name: str) -> str:
    return files(__package__).joinpath("prompts", f"{name}.{PROMPT_VERSION}.md").read_text(encoding="utf-8")


@dataclass(frozen=True, kw_only=True)
class Briefing:
    settings: Settings
    ticket: Ticket
    question: str
    evidence: Callable[[], list[Evidence]]
    """All that there is so far."""
    tools_bytes: int
    probes: Collection[str] = ()
    """The names of the tools that send packets."""
    runbooks: Sequence[Evidence] = ()
    gaps: Sequence[NotChecked] = ()
    guidance: Sequence[str] = ()
    hint: Draft | None = None
    earlier: Sequence[Diagnosis] = ()
    """The questions that this one follows, oldest first."""

    @cached_property
    def system(self) -> str:
        """It holds nothing of one run, so that it stays cached."""
        parts = (
            [prompt("short")]
            if self.settings.llm.has_small_context
            else [prompt("system"), prompt("examples")]
        )
        if self.runbooks:
            parts += [
                prompt("runbooks"),
                *(f"{r.id} {compact_json(r.arguments)}\n{as_data(r.output)}" for r in self.runbooks),
            ]
        return "\n".join(parts)

    @cached_property
    def _room(self) -> int:
        """The bytes that the context leaves for the conversation."""
        llm = self.settings.llm
        total = int((llm.context_tokens - llm.output_tokens) * BYTES_PER_TOKEN)
        return max(_MIN_ROOM_BYTES, total - size(self.system) - self.tools_bytes)

    def present(self, evidence: Evidence, *, with_arguments: bool = False) -> str:
        """A model needs the arguments of a call that it did not make, or an empty result would mean nothing."""
        remark, limit = "", self.settings.context.max_tool_output_bytes
        if evidence.is_error:
            remark, limit = " FAILED. This says nothing about the network, and cannot be cited.", None
        elif len(evidence.output) < 100 and _NO_DATA.fullmatch(evidence.output):
            remark = " returned no data, which does not show that anything is healthy."
        limit = min(limit or CEILING_BYTES, CEILING_BYTES, self._room // 4)
        shown = trim(evidence.output, limit, tool=evidence.tool)
        asked = {name: value for name, value in evidence.arguments.items() if name != "limit"}
        if with_arguments and asked:
            shown = f"asked: {one_line(compact_json(asked), _MAX_ARGUMENT_CHARACTERS)}\n{shown}"
        return f"{evidence.id} {evidence.tool}{remark}\n{as_data(shown)}"

    def recall(self, id: str) -> str:
        found = next((item for item in self.evidence() if item.id == id.strip().upper()), None)
        if found is None:
            return "There is no such evidence. Give an id such as E3."
        return self.present(found, with_arguments=True)

    def opening(self) -> tuple[str, bool]:
        """The first message, and whether it leaves any evidence out."""
        lead = "Playbooks have made these calls. Cite them like your own."
        if self.earlier:
            lead = 'These calls were made for the earlier questions. Cite them with "was", and call again for now.'
        before, after, evidence = [*self._situation(), *self.guidance], self._draft(), self.evidence()
        if not evidence:
            return "\n\n".join(before + after), False
        how_to_read = _EXCERPTS.format(last=evidence[-1].id)
        taken = size("\n\n".join([*before, lead, how_to_read, *after]))
        # Half of a small context is left for the conversation. A long ticket does not crowd out the evidence.
        room = min(self._room // 2 - taken, max(_OPENING_BYTES - taken, _MIN_EXCERPT_BYTES))
        whole = "\n\n".join(self.present(item, with_arguments=True) for item in evidence)
        if size(whole) <= room:
            return "\n\n".join([*before, lead, whole, *after]), False
        about = f"{self.question} {self._answer.model_dump_json() if self._answer else ''}"
        shown = excerpts(evidence, room, cited=self._citations, about=about, probes=self.probes)
        return "\n\n".join([*before, f"{lead} {how_to_read}", as_data(shown), *after]), True

    def summary(self, history: Sequence[Message], pending: str) -> str:
        """The first message of a new conversation. `pending` is what the last one was about to be told."""
        notes = own_notes(history, self._room // 10)
        after = [*self._draft(), *([f"Your notes so far:\n{as_data(notes)}"] if notes else [])]
        after += [self._cut(pending, 4)] if pending else []
        lead = "Your conversation grew too long, and goes on from here. These calls were made; their ids stay valid."
        return self._with_evidence(self._situation(), lead, after)

    @property
    def _answer(self) -> Draft | None:
        return self.earlier[-1] if self.earlier else self.hint

    @property
    def _citations(self) -> list[Citation]:
        return [each for claim in (self._answer.claims if self._answer else ()) for each in claim.citations]

    def _cut(self, text: str, share: int) -> str:
        return trim(text, self._room // share, tool="briefing")

    def _situation(self) -> list[str]:
        ticket, window = self.ticket, self.ticket.window
        parts = [f"The ticket:\n{as_data(self._cut(self.question, 5))}"]
        if self.earlier:
            fields = {"question", "status", "summary", "root_cause", "confidence"}
            kept = [*self.earlier[:1], *self.earlier[1:][-5:]]
            before = compact_json([each.model_dump(mode="json", include=fields) for each in kept])
            parts = [
                f"The earlier questions, and your answers:\n{as_data(self._cut(before, 6))}",
                f"The engineer now asks this. Answer it in the summary:\n{as_data(self._cut(self.question, 6))}",
            ]
        parts.append(
            f"It is now {ticket.received_at:%Y-%m-%dT%H:%M:%S%z}. The incident's window is "
            f"{window.since:%Y-%m-%dT%H:%M:%S%z} to {window.until:%Y-%m-%dT%H:%M:%S%z}"
            + ("." if window.stated else " (assumed: the ticket gives no time).")
        )
        if ticket.incident_class != IncidentClass.OTHER:
            parts.append(f"It looks like a case of {ticket.incident_class}.")
        if not self.settings.probes.enabled:
            parts.append(
                "Probes are off, so nothing shows whether traffic passes. Say what you could not test."
            )
        if self.gaps:
            listed = "\n".join(f"{gap.server}: {gap.reason}" for gap in self.gaps)
            parts.append(f"Not available:\n{as_data(self._cut(listed, 10))}")
        return parts

    def _draft(self) -> list[str]:
        if self.hint is None or not self.evidence():
            return []
        fields = {
            "status",
            "summary",
            "root_cause",
            "confidence",
            "doubts",
            "other_causes",
            "claims",
            "notes",
        }
        plain = {"verified", "problems"}
        hidden = {"claims": {"__all__": dict.fromkeys(plain, True) | {"citations": {"__all__": plain}}}}
        draft = compact_json(
            self.hint.model_dump(mode="json", include=fields, exclude=hidden, exclude_defaults=True)
        )
        advice = "Try to disprove it." if self.hint.root_cause else "It means only that no rule matched."
        return [f"Their draft is a hint, from fixed rules. {advice}", as_data(self._cut(draft, 3))]

    def _with_evidence(self, before: list[str], lead: str, after: list[str]) -> str:
        """It fills half of the room at most, so that the conversation can go on."""
        evidence, cited = self.evidence(), {citation.evidence for citation in self._citations}
        if not evidence:
            return "\n\n".join(before + after)
        room = max(0, self._room // 2 - sum(map(size, before + after)))
        whole, lines = digest(evidence, room, partial(self.present, with_arguments=True), cited)
        if lines:
            listed = as_data("\n".join(lines)) if any(lines) else ""
            whole.append(
                f"Read any other of E1 to {evidence[-1].id} with recall_evidence before you quote it.\n{listed}"
            )
        return "\n\n".join([*before, lead, *whole, *after])
