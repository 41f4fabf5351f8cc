"""Who plays a run: a model, or a case's reference script."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

from netops_bench_cases.case import ScriptedTurn
from netops_bench_cases.environment import model_of, provider_of, reasoning_mode
from netops_config.settings import Settings
from netops_llm.scripted import ScriptedModel
from netops_types import ToolCallId
from netops_types.messages import AssistantMessage, ModelReply
from netops_types.ports import Model
from netops_types.tools import ToolCall

SCRIPTED, REFERENCE = "scripted", "case-reference"


@dataclass(frozen=True)
class Player:
    model: Model
    provider: str
    reasoning_mode: str = "DISABLED"


def model_player(settings: Settings, backend: str | None, name: str | None) -> Player:
    """Raises UsageError."""
    provider = provider_of(settings, backend)
    return Player(model_of(settings, provider, name), provider, reasoning_mode(settings))


def scripted_player(script: Sequence[ScriptedTurn]) -> Player:
    messages = [
        AssistantMessage(
            text=turn.content,
            tool_calls=tuple(
                ToolCall(id=ToolCallId(f"call_{step}_{at}"), name=call.name, arguments=call.arguments)
                for at, call in enumerate(turn.tool_calls)
            ),
        )
        for step, turn in enumerate(script)
    ]
    endless = chain(messages, repeat(AssistantMessage(text="[The script has no more turns.]")))
    return Player(ScriptedModel((ModelReply(message, None) for message in endless), REFERENCE), SCRIPTED)
