"""The lines in which two versions of a configuration differ."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

# These change when nobody has configured anything.
_COMMENT = re.compile(r"\s*(?:[!#;]|ntp clock-period |Current configuration ?:|Building configuration)")
# IOS, IOS-XR and Junos name the last to change them.
_AUTHOR = re.compile(r"Last (?:configuration change at|commit:) .* by (\S+)")


class LineEdit(NamedTuple):
    action: Literal["added", "removed"]
    line: str
    under: str | None

    @property
    def is_comment(self) -> bool:
        return bool(_COMMENT.match(self.line))


def edits(before: Sequence[str], after: Sequence[str]) -> list[LineEdit]:
    # difflib is slow on long files, of which most is the same at both ends.
    head = _in_common(before, after)
    tail = _in_common(before[head:][::-1], after[head:][::-1])
    matcher = SequenceMatcher(None, before[head : len(before) - tail], after[head : len(after) - tail])
    old, new, found = list(sections(before)), list(sections(after)), []
    for tag, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if tag != "equal":
            found += [
                LineEdit("removed", before[at].strip(), old[at])
                for at in range(head + old_from, head + old_to)
            ]
            found += [
                LineEdit("added", after[at].strip(), new[at]) for at in range(head + new_from, head + new_to)
            ]
    return found


def sections(lines: Sequence[str]) -> Iterator[str | None]:
    """For each line, those that it is indented under. RouterOS has a menu's path in their place."""
    above: list[tuple[int, str]] = []
    for line in lines:
        depth = -1 if re.match(r"/\w", line) else len(line) - len(line.lstrip())
        while above and above[-1][0] >= depth:
            above.pop()
        yield " > ".join(text for _, text in above) or None
        if not _COMMENT.match(line):
            above.append((depth, line.strip().removesuffix(" {")))


def stated_author(found: Sequence[LineEdit]) -> str | None:
    named = (_AUTHOR.search(edit.line) for edit in found if edit.action == "added" and edit.is_comment)
    return next((match[1] for match in named if match), None)


def summary(found: Sequence[LineEdit], limit: int) -> str:
    real, parts, under = [edit for edit in found if not edit.is_comment], [], None
    for edit in real[:limit]:
        place = f"{edit.under}: " if edit.under and edit.under != under else ""
        parts.append(f"{place}{edit.action} '{edit.line}'")
        under = edit.under
    more = [f"and {len(real) - limit} more"] if len(real) > limit else []
    return "; ".join(parts + more) or "only comments changed"


def _in_common(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (mine, theirs) in pairs if mine != theirs), min(len(one), len(other)))
