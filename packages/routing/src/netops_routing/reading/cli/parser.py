"""Reading lines in turn, as a router's command line does: later ones add to earlier ones, or undo them."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from netops_routing.addresses import ImpossibleError
from netops_routing.model.dialects import IOS, IOS_XR
from netops_routing.model.router import RouterConfig
from netops_routing.model.settings import Rejected, Source, Unmodelled, quoted
from netops_routing.reading.cli import harmless, plain
from netops_routing.reading.cli.statement import Mode, Statement
from netops_routing.reading.cli.top import read_on_its_own
from netops_routing.reading.phrases import Phrases
from netops_routing.reading.spelling import spelt_out
from netops_routing.reading.values import NotModelledError

# Even indented below another, these begin anew. IOS-XR has them inside blocks too.
_STAND_ALONE = Phrases("""
    access-list, bgp as-path, bgp community-list, hostname, interface, ip access-list, ip as-path, ip community-list,
    ip prefix-list, ip route, ipv6 prefix-list, ipv6 route, route-map, router
""")
_OF_ROUTING = Phrases("""
    bgp, default, hostname, interface, ip dhcp pool, ip local, ip route, ip vrf, ipv6 route, ipv6 router, router, vrf
""")
_LEAVES = {"exit", "exit-address-family", "exit-vrf", "exit-peer-policy", "exit-peer-session", "quit"}
# A pasted file may be indented from its second line on.
_HEADERS = ("version", "Building", "Current", "frr")
_PARTLY_READ = ("switchport", "standby", "vrrp", "glbp", "hsrp", "bundle", "lacp", "port-channel")
_COMMENT = "!"
PLAIN_FROM_CHARACTERS = 1000


class _Parts(NamedTuple):
    indent: int
    is_negated: bool
    words: Sequence[str]
    text: str = ""
    is_harmless: bool = False
    is_harmless_in_a_port: bool = False
    is_an_isis_key: bool = False


def read_into(config: RouterConfig, file: str, text: str) -> None:
    """`text` has been cleaned."""
    reader, number = _Reader(config, file), 1
    by_pattern = config.dialect is IOS and len(text) > PLAIN_FROM_CHARACTERS and not Source(file, 0).is_typed
    for before, found in plain.pieces(text) if by_pattern else [(text, None)]:
        number = reader.read_lines(before, number) if before else number
        if found:
            is_read = reader.read_plain(found, number)
            number = number + found[0].count("\n") if is_read else reader.read_lines(found[0], number)


def read_numbered(config: RouterConfig, file: str, lines: Iterable[tuple[str, int]]) -> None:
    reader = _Reader(config, file)
    for text, number in lines:
        reader.read_lines(text, number)


@lru_cache(8192)  # the same few blocks stand in every router
def is_idle(block: str) -> bool:
    """Whether some lines of IOS, of which the first is not indented, say nothing of where a route begins."""
    found = (each for each in map(_parts, block.split("\n")) if each and each.words[0] != _COMMENT)
    return all(
        each.is_harmless or each.words == ["end"] or (each.indent and not _OF_ROUTING.begin(each.words))
        for each in found
    )


@lru_cache(16384)
def _parts(line: str) -> _Parts | None:
    bare = line.lstrip()
    indent = len(line) - len(bare)
    if not bare or bare[0] in "!#%":
        return _Parts(indent, False, (_COMMENT,)) if indent and bare.rstrip() == "!" else None
    is_negated, words = spelt_out(bare)
    if words[0] == "neighbor":
        return _Parts(indent, is_negated, words, bare)
    is_idle_here = harmless.IN_A_PORT.begin(words) and words[0] not in _PARTLY_READ
    is_harmless, is_a_key = harmless.ON_THEIR_OWN.begin(words), harmless.ISIS_KEYS.begin(words)
    return _Parts(indent, is_negated, words, bare, is_harmless, is_idle_here, is_a_key)


class _Reader:
    def __init__(self, config: RouterConfig, file: str) -> None:
        self._config, self._file, self._is_typed = config, file, Source(file, 0).is_typed
        self._open: list[Mode] = []
        """The modes that it is in, the innermost last."""
        self._passed_over = Mode(None)
        self._noted: dict[str, list[Unmodelled]] = {}
        """By block, so that a "no" need not look through those of every other port."""
        for note in config.unmodelled:
            self._noted.setdefault(note.text.partition(": ")[0] if ": " in note.text else "", []).append(note)

    def read_lines(self, text: str, first: int) -> int:
        """Gives the number of the last line."""
        number = first
        for number, parts in enumerate(map(_parts, text.split("\n")), first):
            if parts:
                self._read(parts, number)
        return number

    def read_plain(self, found: re.Match[str], number: int) -> bool:
        blocks, bgp = self._open, self._config.main.bgp
        if found["port"]:
            if is_read := plain.add_port(self._config, found, self._file, number):
                blocks.clear()
            return is_read
        last = blocks[-1] if blocks else None
        if not (bgp and last and last.title == "router bgp address-family ipv4" and last.indent < 2):
            return False
        last.is_flat = False
        return plain.add_neighbor(bgp, found, self._file, number)

    def _read(self, parts: _Parts, number: int) -> None:
        indent, is_negated, words, text, is_harmless, is_harmless_in_a_port, is_an_isis_key = parts
        blocks = self._open
        if self._is_typed and harmless.UNLESS_CHANGED.begin(words):
            is_harmless = False
        elif is_an_isis_key and not self._is_typed:
            self._config.pass_over(self._in_its_block(text), Source(self._file, number))
        if blocks and blocks[-1].ends_at:
            self._keep(blocks[-1], Statement(text.split() or words, False, Source(self._file, number)))
            return
        if words[0] == _COMMENT:
            if blocks and blocks[-1].indent == indent and len(blocks) > 1 and not self._is_typed:
                blocks.pop()
            return
        if words[0] in _LEAVES:
            self._leave(words[0], indent)
            return
        while (
            blocks
            and indent <= (last := blocks[-1]).indent
            and (last.read is None or not last.is_flat or (indent < last.indent and not self._is_typed))
        ):
            blocks.pop()
        if blocks and indent > (last := blocks[-1]).indent:
            last.is_flat = False
            if last.read is None or (is_harmless_in_a_port and last.title.startswith("interface ")):
                return
        elif is_harmless and not blocks:
            blocks += (
                [] if words[0] in _HEADERS else [Mode(None, indent=indent) if indent else self._passed_over]
            )
            return
        self._offer(Statement(words, is_negated, Source(self._file, number)), indent, is_harmless)

    def _in_its_block(self, text: str) -> str:
        return ": ".join([*filter(None, (each.title for each in self._open[-1:])), text.strip()])

    def _keep(self, block: Mode, line: Statement) -> None:
        if line.words[0] == block.ends_at:
            self._open.pop()
        elif block.read and line.words[0] != _COMMENT:
            block.read(line)

    def _leave(self, word: str, indent: int) -> None:
        blocks = self._open
        while (
            blocks
            and (
                blocks[-1].indent > indent
                or (blocks[-1].read is None and blocks[-1].indent == indent and not blocks[-1].title)
            )
            and not self._is_typed
        ):
            blocks.pop()
        if self._is_typed and blocks and blocks[-1].read is None:
            blocks.pop()
        if blocks and (word != "exit-address-family" or "address-family" in blocks[-1].title):
            is_inside_a_skipped_one = blocks[-1].read is None and indent > blocks[-1].indent
            del blocks[len(blocks) - (not is_inside_a_skipped_one) :]

    def _offer(self, line: Statement, indent: int, is_harmless: bool) -> None:
        """To each mode from the innermost outwards, as a router does."""
        blocks = self._open
        for depth in range(len(blocks), 0, -1):
            block = blocks[depth - 1]
            if block.read and self._taken(block, line, depth, indent):
                block.has_flat_lines |= indent <= block.indent
                return
            stands_alone = self._config.dialect is not IOS_XR and _STAND_ALONE.begin(line.words)
            if indent > block.indent and not (stands_alone or self._is_typed):
                self._unknown(line, block, indent)
                return
        if is_harmless:
            blocks[len(blocks) * self._is_typed :] = [Mode(None, indent=indent)]
        elif not self._taken(None, line, 0, indent):
            inner = next((each for each in reversed(blocks) if each.read), None)
            is_its_own = inner and (
                inner.has_flat_lines or (self._is_typed and (inner.is_flat or indent > inner.indent))
            )
            self._unknown(line, inner if is_its_own else None, indent)

    def _taken(self, block: Mode | None, line: Statement, depth: int, indent: int) -> bool:
        config, opened = self._config, None
        try:
            if not (found := block.read(line) if block and block.read else read_on_its_own(config, line)):
                return False
            opened = None if found is True else found
            if not line.is_negated:
                pass
            elif line.found_nothing and self._is_typed and not self._undo(line, block):
                config.rejected.append(
                    Rejected("change", "there is nothing of the kind to remove", line.source)
                )
            elif self._noted:
                self._undo(line, block)
        except NotModelledError as error:
            self._note(line, block, error.args[0] if error.args else block.about if block else "traffic")
        except ImpossibleError as error:
            config.rejected.append(Rejected(error.kind, str(error), line.source))
        except (LookupError, ValueError):
            why = f"this {quoted(line.words[0])} statement is incomplete or malformed"
            config.rejected.append(Rejected("statement", why, line.source))
        else:
            del self._open[depth:]
            if opened:
                self._enter(opened, line, block, indent)
            return True
        self._open[depth:] = [Mode(None, indent=indent)]
        return True

    def _enter(self, opened: Mode, line: Statement, outer: Mode | None, indent: int) -> None:
        opened.indent = indent
        if opened.is_unmodelled:
            self._note(line, outer, opened.about, opened.table)
        self._open.append(opened)
        if opened.rest:
            inner, depth = Statement(opened.rest, line.is_negated, line.source), len(self._open)
            if not self._taken(opened, inner, depth, indent):
                self._note(inner, opened, opened.about)

    def _unknown(self, line: Statement, block: Mode | None, indent: int) -> None:
        about = (
            block.about
            if block
            else next(
                (key for key, each in harmless.MATTER_ON_THEIR_OWN.items() if each.begin(line.words)), None
            )
        )
        is_named_whole = block and block.is_unmodelled
        if (about and not is_named_whole) or self._is_typed:
            self._note(line, block, about or "traffic")
        else:
            self._config.pass_over("no " * line.is_negated + " ".join(line.words), line.source)
        self._open.append(Mode(None, indent=indent))

    def _note(self, line: Statement, block: Mode | None, about: Hashable, table: str | None = None) -> None:
        """Turning off what was never on is harmless, unless it is a slip in a change."""
        if line.is_negated and (self._undo(line, block) or not self._is_typed):
            return
        title, text = block.title if block else "", "no " * line.is_negated + quoted(" ".join(line.words))
        note = Unmodelled(
            f"{title}: {text}" if title else text,
            line.source,
            about,
            block.table if block and table is None else table,
        )
        self._config.unmodelled.append(note)
        self._noted.setdefault(title, []).append(note)

    def _undo(self, line: Statement, block: Mode | None) -> bool:
        """Drops the notes of what a "no" line removes: the same statement, or a whole block."""
        title, text = block.title if block else "", quoted(" ".join(line.words))
        start = f"{title}: {text} " if title else f"{text} "
        undone = {each for each in self._noted.get(title, ()) if f"{each.text} ".startswith(start)}
        undone.update(() if block else self._noted.pop(text, ()))
        if undone:
            self._config.unmodelled = [each for each in self._config.unmodelled if each not in undone]
            self._noted[title] = [each for each in self._noted.get(title, ()) if each not in undone]
        return bool(undone)
