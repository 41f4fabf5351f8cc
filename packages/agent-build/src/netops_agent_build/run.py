"""One diagnosis, from the ticket to the stored run."""

import time
from collections.abc import Awaitable, Callable

import structlog

from netops_agent_build.briefing import PROMPT_VERSION, Briefing
from netops_agent_build.follow_up import Thread
from netops_agent_build.journal import Journal
from netops_agent_build.late_model import LateModel
from netops_agent_build.memory import Memory
from netops_agent_build.optional import optional
from netops_agent_build.query_tool import QUESTIONS, WithQuery
from netops_agent_build.runbooks import Runbooks, is_how_to
from netops_agent_build.verdict import choose_answer, held_to_the_alerts, with_gaps, worth_enabling
from netops_agent_core.drafts import Checked, check_draft, check_playbooks_draft
from netops_agent_core.investigation import Investigation, milliseconds_since
from netops_agent_core.loop import RECALL, Task, run_loop
from netops_agent_core.meter import BYTES_PER_TOKEN, size_of_tools
from netops_agent_core.submission import Submission
from netops_agent_core.toolbelt import Toolbelt
from netops_config.settings import Settings
from netops_context.question import read_question
from netops_playbooks.investigate import can_investigate
from netops_security.answers import safe_answer
from netops_text.plain import one_line, printable
from netops_types import Diagnosis, Evidence, NotChecked, TerminatedBy
from netops_types.capabilities import PROBES
from netops_types.diagnosis import RUNBOOKS, Draft, RunbookLink
from netops_types.errors import ModelError
from netops_types.messages import Message, UserMessage
from netops_types.ports import Model
from netops_types.records import (
    OfferedTool,
    SessionEnd,
    SessionStart,
    StoredRun,
    answer_fingerprints,
    fingerprints,
    is_demo,
)
from netops_types.ticket import Ticket

log = structlog.get_logger()


def _cited(draft: Draft) -> set[str]:
    return {citation.evidence for claim in draft.claims for citation in claim.citations}


class Run:
    def __init__(
        self,
        ticket: Ticket,
        investigation: Investigation,
        journal: Journal,
        model: Model | None,
        settings: Settings,
        *,
        playbooks: Callable[[], Awaitable[Draft]],
        queries: WithQuery | None,
        memory: Memory,
        runbooks: Runbooks,
        thread: Thread | None,
        off: list[NotChecked],
        on_playbook_answer: Callable[[StoredRun], None] | None = None,
    ) -> None:
        """`on_playbook_answer` gets the playbooks' checked answer before a model is asked. It is not stored."""
        self._off, self._on_playbook_answer = off, on_playbook_answer
        self._memory, self._runbooks, self._thread = memory, runbooks, thread
        self._playbooks, self._queries = playbooks, queries
        self._in_prompt: list[Evidence] = []
        self._unavailable: list[NotChecked] = []
        self._ticket = ticket
        self._investigation = investigation
        self._journal = journal
        self._redactor = journal.redactor
        self._model = model
        self._settings = settings
        self._identity = SessionStart(
            backend=model.backend if model else "playbook", model=model and model.name
        )
        self._submission = Submission(
            self._check_the_models, self._hint, is_brief=settings.llm.has_small_context
        )
        self._playbook: Draft | None = None
        self._started = time.monotonic()
        journal.record(self._identity)

    async def work(self) -> TerminatedBy:
        """Raises ModelError."""
        investigation = self._investigation
        await investigation.load_tools()
        self._unavailable = list(investigation.gaps)
        if self._model is None:
            self._playbook = await self._playbooks()
            if investigation.out_of_calls:
                return TerminatedBy.MAX_TOOL_CALLS_EXCEEDED
            return TerminatedBy.ERROR if investigation.nothing_answered else TerminatedBy.NATURAL_STOP

        model = self._model
        is_new = not self._thread or read_question(self._ticket)
        if self._settings.context.prefetch and is_new and can_investigate(investigation):
            if isinstance(model, LateModel):
                model.load_meanwhile()
            await self._run_playbooks()
            if self._on_playbook_answer:
                self._on_playbook_answer(self._stored(self._diagnosis(TerminatedBy.NATURAL_STOP, None)))
        try:
            if isinstance(model, LateModel):
                model = await model.loaded()  # or the first request's latency would include it
            ending = await run_loop(model, self._task(), investigation)
        except ModelError:
            if self._playbook is None and (self._submission.answer is None or self._needs_a_second_opinion):
                await self._run_playbooks()
            raise
        if self._playbook is None and self._needs_a_second_opinion:
            await self._run_playbooks()
        return ending

    @property
    def _needs_a_second_opinion(self) -> bool:
        """An all-clear always does. So does a follow-up's cause, unless the playbooks' calls are to be saved."""
        answer = self._submission.answer
        return self._submission.is_all_clear or bool(
            answer and answer.root_cause and self._settings.context.prefetch
        )

    def finish(self, ending: TerminatedBy, error: str | None) -> StoredRun:
        """Answer with whatever has been found, and store the run."""
        diagnosis = self._diagnosis(ending, error)
        if self._thread:
            diagnosis.notes[:0] = filter(
                None, [self._thread.staleness(_cited(diagnosis), self._ticket.received_at)]
            )
        elif not self._journal.sweeps:  # a follow-up would repeat itself, and so would each sweep
            with optional("earlier incidents"):
                diagnosis.notes += filter(None, [self._memory.remember(diagnosis, self._ticket.received_at)])
        stored = self._stored(diagnosis)
        self._journal.close(stored, self._end_record(diagnosis))
        return stored

    def _diagnosis(self, ending: TerminatedBy, error: str | None) -> Diagnosis:
        investigation, meter = self._investigation, self._investigation.meter
        if ending == TerminatedBy.ERROR and error is None:
            error = investigation.gaps[0].reason
        playbook = self._checked_playbook()
        results = sum(not item.is_error for item in investigation.evidence)
        answer, answered_by = choose_answer(self._submission, playbook, results)
        if answered_by == "model" and self._queries and self._queries.tables:
            answer = answer.model_copy(update={"tables": self._queries.tables})
        answer = with_gaps(
            answer,
            investigation.gaps,
            silent=investigation.silent_servers,
            missed=investigation.missed,
            cut_short=investigation.out_of_calls,
            probes_refused=investigation.probes_refused,
        )
        answer = held_to_the_alerts(answer, self._ticket.alerting, investigation.evidence)
        answer.not_checked += worth_enabling(self._off, answer, self._ticket, investigation.tools)
        if about := playbook or (self._thread.last.diagnosis if self._thread else None):
            answer.site, answer.subscriber = about.site, about.subscriber
        diagnosis = Diagnosis(
            **dict(safe_answer(self._with_masked_quotes(answer), self._redactor)),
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
            unpriced=self._journal.is_unpriced,
            demo=is_demo(self._settings.observability.label),
            inherited_calls=self._inherited_calls(),
            evidence=self._evidence() + self._runbooks_cited(answer),
        )
        if not self._journal.sweeps:
            with optional("corrections of earlier answers"):
                diagnosis.notes += self._memory.corrections_of(diagnosis)
        with optional("the matching runbook"):
            diagnosis.runbooks = self._links(answer)
        if diagnosis.runbooks and is_how_to(answer) and answered_by == "playbook":
            diagnosis.summary = f"See the runbook: {diagnosis.runbooks[0].title}."
            steps = self._runbooks.steps(diagnosis.runbooks[0])
            diagnosis.next_steps = [one_line(printable(self._redactor.redact(step)), 500) for step in steps]
        return diagnosis

    def _inherited_calls(self) -> int:
        # A result that was not carried on may leave its id to a new one.
        earlier = self._thread.last.diagnosis.evidence if self._thread else []
        return sum(item in earlier for item in self._investigation.evidence)

    def _links(self, answer: Draft) -> list[RunbookLink]:
        links = self._runbooks.matching(self._ticket, answer)
        return [RunbookLink(path=link.path, title=self._redactor.redact(link.title)) for link in links]

    def _question(self) -> str:
        # Redacted anew each time: evidence can show that "12 Mill Road" is a site, and not someone's home.
        return str(self._redactor.redact_ticket(self._ticket.text))

    def _evidence(self) -> list[Evidence]:
        """With what has been learned since: that a name in a search is a person's, or a bare word a secret."""
        redactor, results = self._redactor, [item.output for item in self._investigation.evidence]
        return [
            item.model_copy(
                update={
                    "arguments": redactor.redact_arguments(item.arguments, results),
                    "output": redactor.mask_learned(item.output),
                }
            )
            for item in self._investigation.evidence
        ]

    def _with_masked_quotes(self, draft: Draft) -> Draft:
        """So that they still stand in the evidence."""
        draft = draft.model_copy(deep=True)
        for citation in (citation for claim in draft.claims for citation in claim.citations):
            citation.quote = self._redactor.mask_learned(citation.quote)
        return draft

    def _checked_playbook(self) -> Draft | None:
        return self._playbook and check_playbooks_draft(*self._as_stored(self._playbook)).draft

    def _hint(self) -> Draft | None:
        playbook = self._checked_playbook()
        return playbook and safe_answer(playbook, self._redactor)

    def _check_the_models(self, draft: Draft) -> Checked:
        earlier = [item.id for item in self._thread.last.diagnosis.evidence] if self._thread else []
        return check_draft(*self._as_stored(draft), playbook=self._hint(), earlier=earlier)

    def _as_stored(self, draft: Draft) -> tuple[Draft, list[Evidence], str]:
        """The answer, its evidence and the question, so that the check can be made again."""
        # A playbook's summary may repeat a name from the ticket, which the question has as a pseudonym.
        draft = self._with_masked_quotes(draft)
        draft.summary = self._redactor.redact(draft.summary)
        return draft, self._evidence() + self._runbooks_cited(draft), self._question()

    def _runbooks_cited(self, draft: Draft) -> list[Evidence]:
        """Only these are stored, so a check that leaned on any other could not be made again."""
        return [item for item in self._in_prompt if item.id in _cited(draft)]

    async def _run_playbooks(self) -> None:
        if can_investigate(self._investigation):
            self._playbook = await self._playbooks()

    def _task(self) -> Task:
        settings, tools = self._settings, self._investigation.tools
        toolbelt = Toolbelt(
            tools, settings.context.max_tools, int(settings.llm.context_tokens * BYTES_PER_TOKEN / 4)
        )
        if toolbelt.is_indirect:
            log.info(
                "context.too_many_tools",
                tools=len(tools),
                effect="the model reaches them through find_tools",
                remedy="allow_tools or deny_tools",
            )
        if not any(tool.server == RUNBOOKS for tool in tools):
            with optional("the runbooks"):
                self._in_prompt = self._runbooks.whole(self._redactor)
        guidance = []
        if not settings.llm.has_small_context:
            with optional("hints from earlier runs"):
                guidance = self._memory.hints(self._ticket, tools)
        briefing = Briefing(
            settings=settings,
            ticket=self._ticket,
            question=self._question(),
            evidence=self._evidence,
            tools_bytes=size_of_tools([*toolbelt.declarations, self._submission.tool, RECALL]),
            probes={tool.name for tool in tools if tool.capability in PROBES},
            runbooks=self._in_prompt,
            gaps=self._unavailable,
            guidance=guidance,
            hint=self._hint(),
            earlier=self._thread.diagnoses if self._thread else (),
        )
        opening, is_abridged = briefing.opening()
        return Task(
            toolbelt=toolbelt,
            system=briefing.system,
            opening=opening,
            finish=self._submission,
            present=briefing.present,
            max_output_tokens=settings.llm.output_tokens,
            context_tokens=settings.llm.context_tokens,
            summariser=briefing,
            is_abridged=is_abridged,
        )

    def _stored(self, diagnosis: Diagnosis) -> StoredRun:
        return StoredRun(
            started_at=self._ticket.received_at,
            since=self._ticket.window.since,
            until=self._ticket.window.until,
            prompt_version=PROMPT_VERSION if self._model else None,
            flags=self._ticket.flags,
            tools=[
                OfferedTool(name=t.name, capability=t.capability)
                for t in self._investigation.tools
                if t.read_only and t.server not in (RUNBOOKS, QUESTIONS)
            ],
            unavailable=self._unavailable,
            label=self._settings.observability.label,
            follows=self._thread.last.diagnosis.run_id if self._thread else None,
            fingerprints=fingerprints(diagnosis.evidence),
            answer_fingerprints=answer_fingerprints(diagnosis),
            diagnosis=diagnosis,
            transcript=[self._storable(message) for message in self._investigation.transcript],
        )

    def _storable(self, message: Message) -> Message:
        """A model can write anything, and a refusal of its answer repeats some of it. Evidence has been redacted."""
        if not isinstance(message, UserMessage):
            return message.model_validate(self._redactor.redact_value(message.model_dump(mode="json")))
        redact, mask = self._redactor.redact, self._redactor.mask_learned
        evidence = tuple(f"{item.id} {item.tool}" for item in self._investigation.evidence)
        answers = tuple(
            each.model_copy(update={"text": (mask if each.text.startswith(evidence) else redact)(each.text)})
            for each in message.answers
        )
        return message.model_copy(update={"answers": answers, "text": redact(message.text)})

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
            cost_usd=self._investigation.meter.cost_usd,
            latency_ms=milliseconds_since(self._started),
            **diagnosis.usage.model_dump(),
        )
