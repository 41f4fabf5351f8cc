"""Telling from its token count that a server read only part of a prompt, as Ollama does without a word."""

import re
from collections.abc import Iterable

from netops_types.messages import AssistantMessage, Message, ModelRequest
from netops_types.tools import ToolDeclaration

# Tokenizers split text into such pieces first, and then each piece into one token or more.
_PIECE = re.compile(r"[\W_]?[^\W\d_]+|\d{1,3}| ?(?:[^\w\s]|_)+")
# For a tokenizer that joins a few of them, and a gateway whose providers count a little differently.
_MARGIN = 0.9
# A cut prompt still fills a context, and none is smaller. A count below this means something else.
_SMALLEST_CONTEXT = 2000
# Ollama cuts to its context, or to half of that and two.
_CUT_LENGTHS = {2**power + extra for power in range(10, 21) for extra in (0, 2)}


def was_cut(request: ModelRequest, counted: int, first_counted: int | None, *, estimate: int) -> bool:
    """`first_counted` is of the conversation's first request, unless this is it. `estimate` guesses high."""
    if counted in _CUT_LENGTHS and counted < estimate:
        return True
    system = _pieces([request.system])
    if first_counted is None:
        fewest = system + _pieces(_declared(request.tools)) + _pieces(_told(request.messages))
        return _SMALLEST_CONTEXT <= counted < _MARGIN * fewest
    # Whole messages are dropped, but never the system prompt. A server that counts less leaves its cache out.
    fewest = first_counted + _pieces(_told(request.messages[1:]))
    return first_counted >= _SMALLEST_CONTEXT and _MARGIN * system <= counted < _MARGIN * fewest


def _pieces(texts: Iterable[str]) -> int:
    return sum(len(_PIECE.findall(text)) for text in texts)


def _declared(tools: Iterable[ToolDeclaration]) -> Iterable[str]:
    """What every server keeps of a tool. Each writes the rest of a schema in its own way, or not at all."""
    for tool in tools:
        yield from (tool.name, tool.description)
        for name, schema in (tool.input_schema.get("properties") or {}).items():
            yield from (name, str(schema.get("description", "")) if isinstance(schema, dict) else "")


def _told(messages: Iterable[Message]) -> Iterable[str]:
    """Not the model's own turns, whose thinking a server may rightly leave out."""
    for message in messages:
        if not isinstance(message, AssistantMessage):
            yield from (message.text, *(answer.text for answer in message.answers))
