"""What a method works with: one scale's network, one question, and the meter of one try at it."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from netops_bench_routing.cases import PathCase
from netops_bench_routing.fabric import Fabric
from netops_bench_routing.players import RoutingPlayer
from netops_routing.changes import Edit
from netops_routing.links import Links
from netops_routing.snapshot import Snapshot, load_snapshot
from netops_types import CanonicalUsage
from netops_types.errors import ModelError
from netops_types.messages import AssistantMessage, Message, ModelReply, ModelRequest, UserMessage
from netops_types.ports import Model

# About four million tokens. At k = 200 the whole prompt would take gigabytes to build, only to be refused.
_LONGEST_PROMPT = 16_000_000


def within_any_context(parts: Iterable[str]) -> str:
    kept, size = [], 0
    for part in parts:
        kept.append(part)
        if (size := size + len(part)) > _LONGEST_PROMPT:
            raise ModelError("the prompt is too long for any model's context, and was not sent")
    return "\n".join(kept)


@dataclass
class Scale:
    fabric: Fabric
    folder: Path
    """The network before any change."""

    @cached_property
    def snapshot(self) -> Snapshot:
        return load_snapshot(self.folder)

    @cached_property
    def wiring(self) -> str:
        return within_any_context(self._links())

    def _links(self) -> Iterator[str]:
        links = Links(self.snapshot)
        for name in sorted(self.snapshot.names):
            for port, peer, far_port in links.neighbours(name):
                if name < peer:
                    yield f"{name} {port} -- {peer} {far_port}"


@dataclass
class Attempt:
    """It is a Model, so that our loop is metered just as the reference methods are."""

    scale: Scale
    case: PathCase
    edits: list[Edit]
    """With no descriptions, if they are withheld."""
    player: RoutingPlayer | None
    usages: list[CanonicalUsage | None] = field(default_factory=list)
    llm_time_s: float = 0
    skill_calls: int = 0
    tool_calls: int = 0
    inspected: set[str] = field(default_factory=set)
    history: list[Message] = field(default_factory=list)
    backend = name = "metered"

    @cached_property
    def after(self) -> Snapshot:
        return self.scale.snapshot.changed(self.edits)

    @property
    def playing(self) -> RoutingPlayer:
        assert self.player, "only the engine runs with no model"
        return self.player

    async def say(self, system: str, text: str) -> str:
        """The next turn of a conversation in plain text. The history is never trimmed."""
        self.history.append(UserMessage(text=text))
        request = ModelRequest(system, (), tuple(self.history), self.playing.settings.llm.output_tokens)
        reply = await self._metered(self.playing.in_text, request)
        if reply.stop_reason == "context_full":
            raise ModelError("the conversation no longer fits the model's context")
        said = reply.message
        self.history.append(said if said.text.strip() else AssistantMessage(text="(nothing)"))
        return said.text

    async def complete(self, request: ModelRequest) -> ModelReply:
        return await self._metered(self.playing.with_tools, request)

    async def aclose(self) -> None:
        """The player's models outlive it."""

    async def _metered(self, model: Model, request: ModelRequest) -> ModelReply:
        started = time.monotonic()
        try:
            reply = await model.complete(request)
        finally:
            self.llm_time_s += time.monotonic() - started
        self.usages.append(reply.usage)
        return reply
