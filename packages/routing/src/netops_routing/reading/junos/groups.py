"""Configuration groups, and the lines that `apply-groups` inherits from them."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from netops_routing.reading.junos.lines import SetLine
from netops_routing.reading.junos.words import Words

# Of the two routing engines or nodes, the first is taken to be the one in charge.
_STANDBY = ("re1", "node1")
_Tree = dict[str, "_Tree"]


def matches(pattern: str, word: str) -> bool:
    return fnmatchcase(word, pattern[1:-1]) if pattern[0] == "<" else pattern == word


def with_groups(lines: Sequence[SetLine]) -> list[SetLine]:
    """Its own lines, and then the inherited ones: those applied deepest first, and then in the order given."""
    groups: dict[str, list[SetLine]] = {}
    own, applied, excepted = list[SetLine](), list[tuple[Words, str]](), list[tuple[Words, str]]()
    for line in lines:
        words = line.words
        if words[:1] == ("groups",):
            groups.setdefault("".join(words[1:2]), []).append(
                line._replace(words=words[2:], is_inherited=True)
            )
        elif words[-2:-1] in (("apply-groups",), ("apply-groups-except",)):
            (applied if words[-2] == "apply-groups" else excepted).append(
                (words[:-2], words[-1].replace("${node}", "node0"))
            )
            own.append(line._replace(words=words[:-2], is_stub=True))
        elif "apply-macro" not in words and "apply-flags" not in words:
            own.append(line)
    tree: _Tree = {}
    for line in own if applied else ():
        _add(tree, line.words)
    applied.sort(key=lambda each: -len(each[0]))
    done = set[tuple[Words, str]]()
    for path, name in applied:
        if name in _STANDBY or (path, name) in done:
            continue
        done.add((path, name))
        barred = [each for each, other in excepted if other == name]
        for line in groups.get(name, ()):
            for words in list(_instances(tree, line.words, path)):
                if words[-2:-1] == ("apply-groups",):
                    applied.append((words[:-2], words[-1]))
                elif not any(words[: len(each)] == each for each in barred):
                    own.append(line._replace(words=words))
                    _add(tree, words)
    return [line for line in own if line.words]


def _add(tree: _Tree, words: Words) -> None:
    for word in words:
        tree = tree.setdefault(word, {})


def _instances(tree: _Tree, pattern: Words, path: Words) -> Iterator[Words]:
    """A group's line at a place. A wildcard stands for whatever is already there."""
    if len(pattern) < len(path) or not all(map(matches, pattern, path)):
        return
    for word in path:
        tree = tree.get(word, {})
    waiting = [(path, tree)]
    for word in pattern[len(path) :]:
        if word[0] == "<" and word[-1] == ">":
            waiting = [
                ((*head, each), inner[each])
                for head, inner in waiting
                for each in inner
                if matches(word, each)
            ]
        else:
            waiting = [((*head, word), inner.get(word, {})) for head, inner in waiting]
    yield from (head for head, _ in waiting)
