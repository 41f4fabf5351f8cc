"""Both of Junos's forms as one list of `set` lines, after the commands that edit it."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import pairwise
from typing import NamedTuple

from netops_routing.addresses import ImpossibleError, Prefix, parse_destination
from netops_routing.model.router import RouterConfig
from netops_routing.model.settings import Rejected, Source, Statements
from netops_routing.reading.junos.compare import SAME_LINE, as_commands
from netops_routing.reading.junos.words import Words, completed, level_above, spelt_out, with_units
from netops_routing.reading.values import NotModelledError

_TOKEN = re.compile(
    r'"(?:[^"\\]|\\.)*+"|/\*.*?\*/|#[^\n]*|<secret \w+>|<[^>\s]*>|[{};\[\]\n\v]|[^\s{};\[\]"]+', re.DOTALL
)
_BANNER = re.compile(r"^[ \t]*(?:\{[\w:-]+\}|\[edit[^]\n]*\])+[ \t]*$", re.MULTILINE)
# RANCID turns the line of a key that it removes into a comment.
_REMOVED_KEY = re.compile(r"^[ \t]*+#(?=[ \t]*+(?:hello-)?authentication-key <removed>;)", re.MULTILINE)
_IDLE = {"commit", "configure", "show", "run", "annotate", "protect", "unprotect"}
_COMMANDS = {
    "set",
    "delete",
    "deactivate",
    "activate",
    "edit",
    "top",
    "up",
    "exit",
    "insert",
    "rename",
    "replace",
    "copy",
}
_COMMANDS |= {*_IDLE, "rollback", "wildcard", "quit", "load"}
_MARKS = ("inactive:", "replace:", "protect:", "delete:")
_DEEPEST = 64


class SetLine(NamedTuple):
    words: Words
    source: Source
    is_inherited: bool = False
    is_stub: bool = False
    """It only keeps a container whose last statement was deleted, or is inactive."""

    def put(self, settings: Statements, key: object, value: object = True) -> None:
        """What a group gives yields to what is there."""
        if not (self.is_inherited and key in settings):
            settings[key] = (value, self.source)

    def pass_over(self, config: RouterConfig, about: Hashable = "traffic") -> None:
        if not self.is_stub:
            config.pass_over(" ".join(self.words), self.source, about)


def prefix_in(text: str) -> Prefix:
    """Junos takes "10/8" for "10.0.0.0/8"."""
    address, slash, length = text.partition("/")
    return parse_destination(
        text if ":" in text or not slash else f"{address}{'.0' * (3 - address.count('.'))}/{length}"
    )


def unit_name(text: str) -> str:
    return text if "." in text else f"{text}.0"


def table_of(rib: str) -> tuple[str, int] | None:
    """The VRF and family of a unicast table, such as "RED.inet6.0"."""
    found = re.fullmatch(r"(?:(.+)\.)?inet(6?)\.0", rib)
    return (found[1] or "", 6 if found[2] else 4) if found else None


def read_each(
    config: RouterConfig,
    lines: Iterable[SetLine],
    read: Callable[[SetLine, Words], bool],
    about: Hashable,
    table: str | None = None,
    skip: int = 0,
) -> None:
    """`read` is given the words after the first `skip`, and gives False for a statement that it does not know."""
    for line in lines:
        try:
            if line.words[skip:] and not read(line, line.words[skip:]):
                raise NotModelledError
        except NotModelledError as error:
            if not line.is_stub:
                config.note(" ".join(line.words), line.source, error.args[0] if error.args else about, table)
        except (LookupError, ValueError) as error:
            why = (
                str(error)
                if isinstance(error, ImpossibleError)
                else "this statement is incomplete or malformed"
            )
            config.rejected += (
                [] if line.is_stub else [Rejected(getattr(error, "kind", "statement"), why, line.source)]
            )


class JunosText:
    """The configuration that is being edited."""

    def __init__(self, config: RouterConfig) -> None:
        self._config = config
        self._lines: dict[Words, SetLine] = {}
        self._inactive: set[Words] = set()
        self._levels: list[Words] = [()]
        """Where each `edit` led, for `exit` to go back through."""

    def load(self, file: str, text: str) -> None:
        self._levels = [()]
        text = as_commands(text) if Source(file, 0).is_typed else text
        for command, words, source in _statements(file, _REMOVED_KEY.sub("", _BANNER.sub("", text))):
            self._run(command, words, source, self._levels[-1])

    def _run(self, command: str, words: Words, source: Source, level: Words) -> None:
        if command in ("top", "up"):
            count, words = (int(words[0]), words[1:]) if words and words[0].isdecimal() else (1, words)
            for _ in range(min(count, _DEEPEST)):
                level = level_above(level) if command == "up" else ()
            if words:  # a command that is run there, while the level stays
                self._run(completed(words[0], _COMMANDS), words[1:], source, level)
            else:
                self._levels = [*(each for each in self._levels if len(each) < len(level)), level]
        elif command in ("exit", "quit"):
            self._levels = [()] if words else self._levels[:-1] or [()]
        elif command == "wildcard" and words[:1] == ("delete",) and words[1:]:
            *head, pattern = self._path(level + words[1:], source)
            names = (each[len(head)] for each in self._under(tuple(head)) if each[len(head) :])
            for name in {each for each in names if fnmatchcase(each, pattern)} or {pattern}:
                self._do("delete", (*head, name), source)
        elif command not in _IDLE:
            self._do(command, self._path(level + words, source), source)

    def _path(self, words: Words, source: Source) -> Words:
        return with_units(spelt_out(words, self._lines) if source.is_typed else words)

    def active(self) -> list[SetLine]:
        sizes = {len(each) for each in self._inactive}
        found = [
            line
            for words, line in self._lines.items()
            if not any(words[:size] in self._inactive for size in sizes)
        ]
        # An empty container can mean more than a full one, as `overload` does without its `timeout`.
        sizes = {len(line.words) for line in found if line.is_stub}
        filled = {line.words[:size] for line in found for size in sizes if size < len(line.words)}
        return [line for line in found if not (line.is_stub and line.words in filled)]

    def _under(self, path: Words) -> list[Words]:
        return [words for words in self._lines if words[: len(path)] == path]

    def _do(self, command: str, words: Words, source: Source) -> None:
        is_found = True
        match command:
            case "set" if (
                words in self._lines and source.is_typed
            ):  # it counts as the latest value, in its old place
                self._lines[words] = SetLine(words, source)
                self._drop_rivals(words)
            case "set":
                self._lines.setdefault(words, SetLine(words, source))
            case "delete":
                is_found = self._delete(words, source)
            case "deactivate":
                if is_found := not source.is_typed or bool(self._under(words)):
                    self._do("keep", words[:-1], source)
                self._inactive.add(words)
            case "keep":
                self._lines.setdefault(words, SetLine(words, source, is_stub=True))
            case "inactive":
                self._inactive.add(words)
            case "activate":
                # In braces, "inactive:" stands before a statement together with its value.
                marked = self._inactive & {words} or {
                    each for each in self._inactive if each[: len(words)] == words
                }
                is_found, self._inactive = bool(marked), self._inactive - marked
            case "edit":
                self._levels.append(words)
            case "rename" | "copy" if "to" in words[1:-1]:
                is_found = self._rename(words, source, keeps=command == "copy")
            case "insert" if {"before", "after"} & {*words}:
                is_found = self._insert(words)
            case "load" if "terminal" in words and "override" not in words:
                pass  # what it loads follows
            case _ if source.is_typed:
                self._config.note(" ".join([command, *words]).strip(), source)
        if not is_found and source.is_typed:
            self._config.rejected.append(
                Rejected("change", f"there is nothing of the kind to {command}", source)
            )

    def _drop_rivals(self, words: Words) -> None:
        """A number that is set again takes the place of those that an earlier change set."""
        for other in self._under(words[:-1]) if words[-1].isdecimal() else ():
            if other != words and len(other) == len(words) and self._lines[other].source.is_typed:
                del self._lines[other]

    def _delete(self, path: Words, source: Source) -> bool:
        gone = self._under(path)
        stub = SetLine(path[:-1], source, is_stub=True)
        kept = (
            (stub.words, stub) if gone[:1] == [words] else (words, line)
            for words, line in self._lines.items()
            if words[: len(path)] != path or gone[:1] == [words]
        )
        self._lines = dict(kept)
        self._inactive = {each for each in self._inactive if each[: len(path)] != path}
        return bool(gone)

    def _rename(self, words: Words, source: Source, *, keeps: bool) -> bool:
        at = len(words) - 1 - words[::-1].index("to")
        old, tail = words[:at], words[at + 1 :]
        new, lines = with_units(old[: -len(tail)] + tail), dict[Words, SetLine]()
        if not self._under(old) or self._under(new):
            return False
        copies = {each: SetLine(new + each[len(old) :], source) for each in self._under(old)}
        for each, line in self._lines.items():  # a renamed term keeps its place, and a copy comes last
            placed = line if keeps else copies.get(each, line)
            lines[placed.words] = placed
        self._lines = lines | {line.words: line for line in copies.values()}
        self._inactive |= {new + each[len(old) :] for each in self._inactive if each[: len(old)] == old}
        return True

    def _insert(self, words: Words) -> bool:
        at = next(at for at, word in enumerate(words) if word in ("before", "after"))
        path, other = words[:at], words[at + 1 :]
        moved, anchors = self._under(path), self._under(path[: -len(other)] + other)
        if not (moved and anchors) or moved == anchors:
            return False
        order = [each for each in self._lines if each[: len(path)] != path]
        place = order.index(anchors[0]) if words[at] == "before" else order.index(anchors[-1]) + 1
        self._lines = {each: self._lines[each] for each in (*order[:place], *moved, *order[place:])}
        return True


def _statements(file: str, text: str) -> Iterator[tuple[str, Words, Source]]:
    """Each is a command and its words. What stands in braces comes as `set`."""
    place: list[Words] = [()]
    words: list[str | list[str]] = []
    members: list[str] | None = None
    line = start = 1
    is_empty = is_new_line = False
    for token, following in pairwise([*_TOKEN.findall(text + "\n"), ""]):
        is_word = token[0] not in "#\n\v{};[]" and not token.startswith("/*")
        # What strips a secret may take its semicolon too, and the next statement is not part of that one.
        begins_anew = token == "}" or (is_new_line and is_word and token[0] != '"')
        if words and begins_anew and members is None and len(place) > 1 and words[-1] not in _MARKS:
            yield from _in_braces(place, words, Source(file, start), opens=False)
            words, is_empty = [], False
        start, is_new_line = start if words else line, token == "\n"
        ends_a_line = token in ("\n", SAME_LINE) and following != "{" and members is None
        if ends_a_line and words and len(place) == 1 and words[-1] not in _MARKS:
            command = str(words[0]) if words[0] in ("set", "delete") else completed(str(words[0]), _COMMANDS)
            command, words = (command, words[1:]) if command in _COMMANDS else ("", words)
            yield from ((command, each, Source(file, start)) for each in _expanded((), words))
            words = []
        elif token in ("{", ";"):
            yield from _in_braces(place, words, Source(file, start), opens=token == "{")
            words, members, is_empty = [], None, token == "{"
        elif token == "}" and len(place) > 1:
            yield from [("set", place[-1], Source(file, line))] if is_empty else []
            words, members, is_empty = [], None, False
            place.pop()
        elif token in "[]":
            members = [] if token == "[" else None
            words += [] if members is None else [members]
        elif is_word:
            (words if members is None else members).append(token.strip('"') or '""')
        line += token.count("\n")


def _in_braces(
    place: list[Words], words: list[str | list[str]], source: Source, *, opens: bool
) -> Iterator[tuple[str, Words, Source]]:
    marks = []
    while words and words[0] in _MARKS:
        marks.append(words.pop(0))
    paths = list(_expanded(place[-1], words))
    if "inactive:" in marks:
        yield "keep", place[-1], source
    for mark, command in (("inactive:", "inactive"), ("replace:", "delete"), ("delete:", "delete")):
        quiet = source if mark != "replace:" else Source("", source.line)  # there may be nothing to replace
        yield from ((command, each, quiet) for each in paths if mark in marks)
    if opens:
        place.append(paths[0] if paths and len(place) < _DEEPEST else place[-1])
    elif words and "delete:" not in marks:
        yield from (("set", each, source) for each in paths)


def _expanded(head: Words, words: Sequence[str | list[str]]) -> Iterator[Words]:
    """One line for each member of the first list in square brackets."""
    at = next((at for at, each in enumerate(words) if isinstance(each, list)), None)
    plain = [[each] if isinstance(each, str) else each for each in words]
    if at is None:
        yield head + tuple(each[0] for each in plain)
        return
    before, after = (tuple(word for each in part for word in each) for part in (plain[:at], plain[at + 1 :]))
    members = [" ".join(plain[at])] if any(each[0] in "(!" for each in plain[at]) else plain[at]
    yield from (head + before + (member,) + after for member in members)
