"""A long investigation in a bounded number of bytes. No model writes it, so it invents nothing."""

from collections.abc import Callable, Collection, Sequence

from netops_text.plain import compact_json, one_line
from netops_types import Evidence
from netops_types.messages import AssistantMessage, Message

_LINE_CHARACTERS = 220


def size(text: str) -> int:
    return len(text.encode())


def digest(
    evidence: Sequence[Evidence], room: int, present: Callable[[Evidence], str], first: Collection[str] = ()
) -> tuple[list[str], list[str]]:
    """The results that fit whole, `first` ones and then the newest; and a line for others, while room is left."""
    whole = {item.id: present(item) for item in evidence}
    if sum(map(size, whole.values())) <= room:
        return list(whole.values()), []
    by_worth = sorted(evidence, key=lambda item: item.id in first)[::-1]
    shown = _fitting({item.id: whole[item.id] for item in by_worth}, room // 2)
    rest = [item for item in by_worth if item.id not in shown]
    width = max(60, min(_LINE_CHARACTERS, room // 2 // len(rest)))
    lines = _fitting(
        {
            i.id: one_line(f"{i.id} {i.tool} {compact_json(i.arguments)} {i.output[:width]}", width)
            for i in rest
        },
        room - sum(map(size, shown.values())),
    )
    return [shown[i.id] for i in evidence if i.id in shown], [
        lines[i.id] for i in evidence if i.id in lines
    ] or [""]


def _fitting(texts: dict[str, str], room: int) -> dict[str, str]:
    kept = {}
    for id, text in texts.items():
        if size(text) + 2 <= room:
            kept[id], room = text, room - size(text) - 2
    return kept


def own_notes(history: Sequence[Message], room: int) -> str:
    """What the model itself has said, as much of the latest as fits."""
    said = [
        one_line(each.text, 600)
        for each in history
        if isinstance(each, AssistantMessage) and each.text.strip()
    ]
    kept = _fitting({str(at): text for at, text in reversed(list(enumerate(said)))}, room)
    return "\n".join(reversed(kept.values()))
