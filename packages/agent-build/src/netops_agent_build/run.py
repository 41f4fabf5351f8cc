"""One diagnosis, from the ticket to the stored run."""

import time
from functools import partial

import structlog

from netops_agent_build import briefing
from netops_agent_build.journal import Journal
from netops_agent_build.verdict import choose_answer, with_gaps
from netops_agent_core.citations import Checked, check_draft
from netops_agent_core.investigation import Investigation, milliseconds_since
from netops_agent_core.loop import Task, run_loop
from netops_agent_core.submission import Submission
from netops_agent_core.toolbelt import Toolbelt
from netops_config.settings import Settings
from netops_playbooks.investigate import can_investigate, investigate
from netops_security.answers import safe_answer
from netops_types import Diagnosis, Evidence, NotChecked, TerminatedBy
from netops_types.diagnosis import Draft
from netops_types.errors import ModelError
from netops_types.messages import Message
from netops_types.ports import Model
from netops_types.records import SessionEnd, SessionStart, StoredRun
from netops_types.text import one_line, printable
from netops_types.ticket import Ticket

log = structlog.get_logger()


class Run:
    def __init__(
        self,
        ticket: Ticket,
        investigation: Investigation,
        journal: Journal,
        model: Model | None,
        settings: Settings,
    ) -> None:
        self._ticket = ticket
        self._investigation = investigation
        self._journal = journal
        self._redactor = journal.redactor
        self._model = model
        self._settings = settings
        self._identity = SessionStart(
            backend=model.backend if model else "playbook", model=model and model.name
        )
        self._submission = Submission(self._check)
        self._playbook: Draft | None = None
        self._started = time.monotonic()
        journal.record(self._identity)

    async def work(self) -> TerminatedBy:
        """Raises ModelError."""
        investigation = self._investigation
        await investigation.load_tools()
        if self._model is None:
            self._playbook = await investigate(self._ticket, investigation)
            if investigation.out_of_calls:
                return TerminatedBy.MAX_TOOL_CALLS_EXCEEDED
            return TerminatedBy.ERROR if self._nothing_answered() else TerminatedBy.NATURAL_STOP

        unavailable = list(investigation.gaps)
        if self._settings.context.prefetch:
            await self._run_playbooks()
        try:
            return await run_loop(self._model, self._task(unavailable), investigation)
        except ModelError:
            if self._playbook is None and self._submission.answer is None:
                await self._run_playbooks()
            raise

    def finish(self, ending: TerminatedBy, error: str | None, off: list[NotChecked]) -> Diagnosis:
        """Answer with whatever has been found, and store the run."""
        investigation, meter = self._investigation, self._investigation.meter
        if ending == TerminatedBy.ERROR and error is None:
            error = investigation.gaps[0].reason
        playbook = self._playbook and self._check(self._playbook).draft
        results = sum(not item.is_error for item in investigation.evidence)
        answer, answered_by = choose_answer(self._submission.answer, playbook, results)
        answer = with_gaps(
            answer,
            investigation.gaps,
            silent=investigation.silent_servers,
            cut_short=investigation.out_of_calls,
            by=answered_by,
        )
        answer.not_checked += off
        diagnosis = Diagnosis(
            **dict(safe_answer(answer, self._redactor)),
            run_id=self._journal.run_id,
            question=self._question(),
            backend=self._identity.backend,
            model=self._identity.model,
            answered_by=answered_by,
            incident_class=self._ticket.incident_class,
            terminated_by=ending,
            error=error and one_line(printable(self._redactor.redact(error)), 500),
            iterations=meter.iterations,
            usage=meter.usage,
            cost_usd=meter.cost_usd,
            evidence=self._evidence(),
        )
        self._journal.close(self._stored(diagnosis), self._end_record(diagnosis))
        return diagnosis

    def _question(self) -> str:
        # Redacted anew each time: evidence can show that "12 Mill Road" is a site, and not someone's home.
        return self._redactor.redact(self._ticket.text)

    def _evidence(self) -> list[Evidence]:
        # A search may quote a name from the ticket before billing shows that it is a person's.
        return [
            item.model_copy(update={"arguments": self._redactor.redact_value(item.arguments)})
            for item in self._investigation.evidence
        ]

    def _check(self, draft: Draft) -> Checked:
        # A playbook's summary may repeat a name from the ticket, which the question has as a pseudonym.
        draft = draft.model_copy(update={"summary": self._redactor.redact(draft.summary)})
        return check_draft(draft, self._investigation.evidence, self._question())

    def _nothing_answered(self) -> bool:
        investigation = self._investigation
        return bool(investigation.silent_servers) and all(item.is_error for item in investigation.evidence)

    async def _run_playbooks(self) -> None:
        if can_investigate(self._investigation):
            self._playbook = await investigate(self._ticket, self._investigation)

    def _task(self, unavailable: list[NotChecked]) -> Task:
        limit = self._settings.context.max_tool_output_bytes
        hint = self._playbook and safe_answer(self._check(self._playbook).draft, self._redactor)
        evidence = self._evidence()
        tools = self._investigation.tools
        toolbelt = Toolbelt(tools, self._settings.context.max_tools)
        if toolbelt.is_indirect:
            log.info(
                "context.too_many_tools",
                tools=len(tools),
                effect="the model reaches them through find_tools",
                remedy="allow_tools or deny_tools",
            )
        return Task(
            toolbelt=toolbelt,
            system=briefing.system_prompt(),
            opening=briefing.opening(self._ticket, self._question(), unavailable, evidence, hint, limit),
            finish=self._submission,
            present=partial(briefing.present, limit=limit),
            max_output_tokens=self._settings.llm.max_tokens,
        )

    def _stored(self, diagnosis: Diagnosis) -> StoredRun:
        return StoredRun(
            started_at=self._ticket.received_at,
            since=self._ticket.window.since,
            until=self._ticket.window.until,
            prompt_version=briefing.PROMPT_VERSION if self._model else None,
            diagnosis=diagnosis,
            transcript=[self._storable(message) for message in self._investigation.transcript],
        )

    def _storable(self, message: Message) -> Message:
        """A model can write anything, and a refusal of its answer repeats some of it."""
        return message.model_validate(self._redactor.redact_value(message.model_dump(mode="json")))

    def _end_record(self, diagnosis: Diagnosis) -> SessionEnd:
        return SessionEnd(
            backend=diagnosis.backend,
            model=diagnosis.model,
            terminated_by=diagnosis.terminated_by,
            error=diagnosis.error,
            status=diagnosis.status,
            inferred_class=None if self._journal.incident_class else diagnosis.incident_class,
            iterations=diagnosis.iterations,
            tool_calls=self._investigation.tool_calls,
            cost_usd=diagnosis.cost_usd,
            latency_ms=milliseconds_since(self._started),
            **diagnosis.usage.model_dump(),
        )
