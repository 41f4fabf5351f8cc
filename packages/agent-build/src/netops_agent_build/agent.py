"""The Agent: the parts, plugged together."""

import asyncio
import json
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self

from netops_agent_build.arguments import typed_arguments
from netops_agent_build.backends import ModelChoice, choose_model
from netops_agent_build.checkup import catalogue_cache
from netops_agent_build.dry_run import WithDeclaredWrites
from netops_agent_build.follow_up import thread_of
from netops_agent_build.journal import Journal
from netops_agent_build.memory import Memory
from netops_agent_build.optional import optional
from netops_agent_build.pricing import price_notices, tariff_of
from netops_agent_build.query_tool import WithQuery
from netops_agent_build.question import class_named, read_ticket
from netops_agent_build.run import Run
from netops_agent_build.runbooks import Runbooks, WithRunbookSearch
from netops_agent_build.secrets import configured_secrets, mask_key
from netops_agent_build.tracing import open_sink
from netops_agent_core.investigation import Investigation
from netops_config.load import load_settings
from netops_config.paths import state_dir
from netops_config.presets import presets_by_capability
from netops_config.servers import plan_fleet, write_declarations
from netops_config.settings import Settings
from netops_guardrails.gate import Approver, Gate, WriteMode
from netops_mcp_client.fleet import Fleet
from netops_observability.jsonl import RecordStream
from netops_observability.store import RunStore, new_run_id
from netops_observability.sweeps import SweepStore
from netops_playbooks.investigate import Job, investigate, triage
from netops_security.redactor import RunRedactor
from netops_security.tokens import MASK_TOKEN
from netops_text.plain import suggest
from netops_types import Diagnosis, Evidence, IterationBudget, TerminatedBy, UsageError
from netops_types.diagnosis import Draft
from netops_types.errors import ModelError
from netops_types.ports import Model, ToolSource
from netops_types.query import MAX_SUBJECTS, Query
from netops_types.records import WHOLE_SWEEP, LedgerRecord, StoredRun, is_demo
from netops_types.tools import PREVIEW_TOOL, ToolResult, ToolSpec, WriteRequest

INTERRUPTED = "interrupted"
_MAX_SKIPPED = 3


def build_agent(
    settings: Settings | None = None,
    *,
    dry_run: bool = False,
    approve: Approver | None = None,
    model: Model | None = None,
    tools: ToolSource | None = None,
    state: Path | None = None,
) -> "Agent":
    """Raises UsageError. Nothing is started until the agent is first asked.

    The agent is read-only unless `approve` is given, which is then awaited before each write.
    `dry_run` beats it. `model` and `tools` stand in for those that the settings name. Runs and the ledger go
    to the folder `state`, if one is given.
    """
    settings = settings or load_settings()
    choice = ModelChoice(model, f"{model.backend}, {model.name}") if model else choose_model(settings)
    return Agent(
        settings,
        choice,
        tools,
        "dry_run" if dry_run else "ask" if approve else "never",
        approve,
        state or state_dir(),
    )


class Agent:
    """Use it with `async with`. It can serve many diagnoses, also at once, and keeps its servers warm."""

    def __init__(
        self,
        settings: Settings,
        choice: ModelChoice,
        tools: ToolSource | None,
        writes: WriteMode,
        approve: Approver | None,
        state: Path,
    ) -> None:
        self._settings = settings
        self._model = choice.model
        self._writes = writes
        self._approve = approve
        self._secrets = configured_secrets(settings)
        self._tariff = tariff_of(choice.model, settings)
        self._store, self._sweeps = RunStore(state), SweepStore(state)
        self._ledger = RecordStream(settings.observability.ledger or state / "runs.jsonl")
        self._audit = RecordStream(state / "audit.jsonl")
        try:
            self._ledger.check_writable()
            self._key = mask_key(settings)
        except OSError as error:
            raise UsageError(
                f"{error.filename or state}: cannot be written: {error.strerror}. Set --ledger or XDG_STATE_HOME."
            ) from None
        self._runbooks = Runbooks(settings)
        self._is_demo = is_demo(settings.observability.label)
        self._memory = Memory(settings.context, self._ledger, self._store, state, is_demo=self._is_demo)
        self._plan = plan_fleet(settings, allow_writes=writes == "ask", mask_key=self._key)
        self._exits = AsyncExitStack()
        self._source = tools or self._fleet()
        self._sink = open_sink(settings)
        if self._sink:
            self._exits.push_async_callback(asyncio.to_thread, self._sink.close)
        self.notices = [
            f"Back end: {choice.reason}.",
            *self._plan.skipped,
            *self._plan.of_the_inventory[:_MAX_SKIPPED],
        ]
        if more := self._plan.of_the_inventory[_MAX_SKIPPED:]:
            self.notices.append(f"`netops-agent inventory` names {len(more)} more that are skipped.")
        """What the operator should know before the first run."""
        if choice.model:
            self.notices += price_notices(choice.model.name, self._tariff)

    async def __aenter__(self) -> Self:
        if self._model:
            self._exits.push_async_callback(self._model.aclose)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._exits.aclose()

    async def diagnose(
        self,
        question: str,
        *,
        since: str | None = None,
        until: str | None = None,
        incident_class: str | None = None,
        follows: str | None = None,
        now: datetime | None = None,
        progress: Callable[[LedgerRecord], None] | None = None,
        stop: asyncio.Event | None = None,
    ) -> Diagnosis:
        """Raises UsageError. Any other end, even setting `stop`, gives a Diagnosis, and stores it.

        `follows` names a stored run, whose evidence, site and subscriber this one goes on with.
        `now` freezes the clock, for a replay.
        """
        stored = await self._run(
            question,
            since=since,
            until=until,
            incident_class=incident_class,
            follows=follows,
            now=now,
            progress=progress,
            stop=stop,
        )
        return stored.diagnosis

    async def sweep(
        self,
        site: str | None = None,
        *,
        progress: Callable[[LedgerRecord], None] | None = None,
        stop: asyncio.Event | None = None,
    ) -> Diagnosis:
        """Every check on everything, or on one site. It uses no model, and is the baseline for later diagnoses."""
        return (await self._sweep(site, progress=progress, stop=stop)).diagnosis

    async def impact(
        self,
        *targets: str,
        progress: Callable[[LedgerRecord], None] | None = None,
        stop: asyncio.Event | None = None,
    ) -> Diagnosis:
        """What would lose service if these went down: devices, DEVICE:PORT or circuits. It uses no model."""
        from netops_playbooks.questions.answering import answer_query

        if not 0 < len(targets) <= MAX_SUBJECTS:
            raise UsageError(f"DEVICE: give 1 to {MAX_SUBJECTS} devices.")
        job = partial(answer_query, query=Query(kind="what_if", about=list(targets)))
        question = f"What if {' and '.join(targets)} went down?"
        return (await self._run(question, job=job, dollars=0, progress=progress, stop=stop)).diagnosis

    async def _sweep(self, site: str | None = None, *, is_scheduled: bool = False, **asked: Any) -> StoredRun:
        from netops_playbooks.sweep import sweep

        question = f"Sweep {site}" if site else WHOLE_SWEEP
        job = partial(sweep, site=site)
        return await self._run(
            question, job=job, dollars=0, sweep="scheduled" if is_scheduled else "asked", **asked
        )

    async def _run(
        self,
        question: str,
        *,
        since: str | None = None,
        until: str | None = None,
        incident_class: str | None = None,
        follows: str | None = None,
        now: datetime | None = None,
        progress: Callable[[LedgerRecord], None] | None = None,
        stop: asyncio.Event | None = None,
        run_id: str | None = None,
        dollars: float | None = None,
        on_playbook_answer: Callable[[StoredRun], None] | None = None,
        job: Job = triage,
        sweep: Literal["asked", "scheduled"] | None = None,
    ) -> StoredRun:
        """`dollars` takes the place of the budget's. With none to spend, the playbooks answer."""
        model, settings = None if dollars == 0 else self._model, _within(self._settings, dollars)
        given_class = class_named(incident_class)
        thread = thread_of(self._store, follows, is_demo=self._is_demo) if follows else None
        redactor = RunRedactor(
            self._key,
            self._secrets,
            thread.pseudonyms if thread else None,
            # A queued ticket was masked when it came, and its secrets may stand bare in the evidence.
            masks={*MASK_TOKEN.findall(question), *(thread.masks if thread else ())},
        )
        began = datetime.now().astimezone()
        ticket = read_ticket(question, redactor, thread, now or began, since, until, given_class)
        run_id = run_id or new_run_id(began)
        stamped_class = given_class or self._settings.observability.incident_class
        journal = Journal(
            run_id=run_id,
            incident_class=stamped_class,
            is_demo=self._is_demo,
            is_unpriced=model is not None and self._tariff.is_assumed,
            ledger=self._ledger,
            audit_stream=self._audit,
            store=self._store,
            redactor=redactor,
            trace=self._sink.trace(run_id, stamped_class, is_demo=self._is_demo) if self._sink else None,
            progress=progress,
            sweeps=self._sweeps if sweep else None,
            is_scheduled=sweep == "scheduled",
        )
        earlier_evidence = thread.last.diagnosis.evidence if thread else []
        asked = "\n".join([ticket.text, *(each.question for each in (thread.diagnoses if thread else ()))])
        has_past = settings.context.memory and not (self._is_demo or sweep)
        playbooks = partial(
            investigate,
            ticket,
            sweeps=self._sweeps.newest_first() if has_past else (),
            presets=presets_by_capability(),
        )

        async def answer(query: Query) -> Draft:
            from netops_playbooks.questions.answering import answer_query

            return await playbooks(investigation, partial(answer_query, query=query))

        # A plain complaint is spared that tool's tokens.
        may_be_a_question = thread or "?" in ticket.body or not ticket.is_understood or ticket.asks_for_list
        is_offered = model and may_be_a_question and not settings.llm.has_small_context
        queries = WithQuery(self._source, answer) if is_offered else None
        investigation = self._investigation(
            journal, queries or self._source, asked, earlier_evidence, settings.budget, model is not None
        )
        run = Run(
            ticket,
            investigation,
            journal,
            model,
            settings,
            playbooks=partial(playbooks, investigation, job),
            queries=queries,
            memory=self._memory,
            runbooks=self._runbooks,
            thread=thread,
            off=self._plan.off,
            on_playbook_answer=on_playbook_answer,
        )
        ending, error = TerminatedBy.ERROR, None
        try:
            ending = await _unless_stopped(run, stop or asyncio.Event())
        except (ModelError, InterruptedError) as failure:
            error = str(failure)
        except BaseException as failure:
            cancelled = isinstance(failure, asyncio.CancelledError)
            run.finish(ending, INTERRUPTED if cancelled else f"{type(failure).__name__}: {failure}")
            raise
        return run.finish(ending, error)

    def _fleet(self) -> ToolSource:
        cache = catalogue_cache()
        live = self._exits.push_async_exit(Fleet(self._plan.servers, cache, self._secrets))
        if self._writes != "dry_run":
            return live
        return WithDeclaredWrites(
            live, self._exits.push_async_exit(Fleet(write_declarations(self._plan), cache, self._secrets))
        )

    def _investigation(
        self,
        journal: Journal,
        source: ToolSource,
        asked: str,
        earlier: list[Evidence],
        budget: IterationBudget,
        has_model: bool,
    ) -> Investigation:
        restore = journal.redactor.restore  # the operator approves what will be sent, not its pseudonyms

        async def approve(request: WriteRequest) -> bool:
            return bool(
                self._approve and await self._approve(replace(request, arguments=restore(request.arguments)))
            )

        async def preview(tool: ToolSpec, arguments: dict[str, Any]) -> ToolResult | None:
            for other in (await self._source.catalogue()).tools:
                if (other.server, other.capability, other.read_only) == (tool.server, PREVIEW_TOOL, True):
                    result = await self._source.call(
                        other, {"tool": tool.real_name, "arguments": restore(arguments)}
                    )
                    return result if result.is_error else ToolResult(json.loads(result.text)["would"])
            return None

        is_searched = False
        with optional("the runbooks"):
            is_searched = has_model and not self._runbooks.fit_the_prompt()
        return Investigation(
            source=WithRunbookSearch(source, self._runbooks) if is_searched else source,
            earlier=filter(self._runbooks.may_carry_on, earlier),
            policy=Gate(writes=self._writes, approve=approve, preview=preview, audit=journal.audit),
            redactor=journal.redactor,
            budget=budget,
            tariff=self._tariff,
            record=journal.record,
            ticket=asked,
            may_probe=self._settings.probes.enabled and not journal.is_scheduled,
        )


# The service's way in. It is no method, since every public method of Agent is kept for ever.
run_whole = Agent._run
sweep_whole = Agent._sweep


async def call_one(agent: Agent, name: str, given: Mapping[str, str]) -> Evidence:
    """One read-only tool, by the corridor that a run's calls take. It is not stored. Raises UsageError."""
    redactor = RunRedactor(agent._key, agent._secrets)
    journal = Journal(
        run_id=new_run_id(datetime.now().astimezone()),
        incident_class=None,
        is_demo=agent._is_demo,
        is_unpriced=False,
        ledger=agent._ledger,
        audit_stream=agent._audit,
        store=agent._store,
        redactor=redactor,
        trace=None,
        progress=None,
    )
    investigation = agent._investigation(journal, agent._source, "", [], IterationBudget(), has_model=False)
    await investigation.load_tools()
    tools = {tool.name: tool for tool in investigation.tools if tool.read_only}
    if name not in tools:
        gaps = "".join(f" {gap.server}: {gap.reason}" for gap in investigation.gaps)
        raise UsageError(f"TOOL: no enabled system offers '{name}' for reading. {suggest(name, tools)}{gaps}")
    return await investigation.ask(tools[name], typed_arguments(tools[name], given))


def model_of(agent: Agent) -> Model | None:
    return agent._model


def _within(settings: Settings, dollars: float | None) -> Settings:
    if dollars is None or dollars >= settings.budget.max_cost_usd:
        return settings
    budget = settings.budget.model_copy(update={"max_cost_usd": dollars})
    # The dollars may not buy an answer, so the playbooks' must be there.
    context = settings.context.model_copy(update={"prefetch": True})
    return settings.model_copy(update={"budget": budget, "context": context})


async def _unless_stopped(run: Run, stop: asyncio.Event) -> TerminatedBy:
    work, stopping = asyncio.create_task(run.work()), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([work, stopping], return_when=asyncio.FIRST_COMPLETED)
        if work.done():
            return work.result()
        raise InterruptedError(INTERRUPTED)
    finally:
        work.cancel()
        stopping.cancel()
        await asyncio.wait([work])
