"""A claim or a line of free text, read into clauses of names, figures and words."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from netops_agent_core.claims import vocabulary
from netops_agent_core.claims.figures import MOMENT, NUMBER, Number, WrittenTime
from netops_agent_core.identifiers import identifiers, whole

_EVIDENCE_IDS = re.compile(r"\((?:[ER]\d+(?:, | and )?)+\)|\b[ER]\d+(?= (?:shows|says|lists|reports))")
_CODE = re.compile(r"`[^`]+`")
_FRONT_PAGE = re.compile(r"\bhttps?://([\w-]+(?:\.[\w-]+)*+)/?+(?![\w/]|[:?]\w)", re.IGNORECASE)
_VERSION = re.compile(r"(?<![\w.])(?:v\d+|\d+\.\d+)(?:\.\d+)+[a-z]*(?!\w)")
_PHRASES = [(re.compile(rf"\b(?:{old})\b", re.IGNORECASE), new) for old, new in vocabulary.PHRASES.items()]
_WORD = re.compile(r"[^\W_]+|[,;:()!?<>=\u2013\u2014]|\.(?!\w)|[^\w\s'\u2019\"\u201c\u201d./*\[\]{}-]")
_BREAKS = {*",;:()!?.\u2013\u2014", *vocabulary.CONJUNCTIONS}
_NEGATIONS = vocabulary.NOT | vocabulary.NONE
_LONGEST_CLAUSE = 60
_PLACES = {"on", "at", "in", "for"}
_VERBS = {"is", "are", "was", "were", "has", "have", "had", "runs", "shows", "reports", "lists", "says"}
_PREDICATES = {*_VERBS, *vocabulary.STATES}
_BEFORE_AN_OBJECT = vocabulary.PREPOSITIONS | vocabulary.ABOVE | vocabulary.BELOW


@dataclass(frozen=True, eq=False)
class Token:
    text: str
    figure: Number | WrittenTime | None = None
    is_name: bool = False

    @property
    def word(self) -> str:
        return "" if self.figure or self.is_name else self.text

    @property
    def stem(self) -> str:
        return vocabulary.stem(self.word)


@dataclass(frozen=True, eq=False)
class SentenceClause:
    tokens: list[Token]
    subjects: list[str]
    """The names that it is about: its own, or those of the clause that it goes on from."""

    @cached_property
    def words(self) -> set[str]:
        return {token.word for token in self.tokens if token.word}

    @cached_property
    def stems(self) -> set[str]:
        return set(map(vocabulary.stem, self.words))

    @property
    def names(self) -> list[str]:
        return [token.text for token in self.tokens if token.is_name]

    @cached_property
    def topics(self) -> list[str]:
        """With the names of where it happened: eth3, in "sw-5 link down on eth3"."""
        places = (
            each for each in self.tokens if each.is_name and _PLACES & {t.word for t in self.before(each)[:2]}
        )
        return self.subjects + [each.text for each in places]

    @cached_property
    def negations(self) -> list[Token]:
        return [token for token in self.tokens if token.word in _NEGATIONS]

    def before(self, token: Token) -> list[Token]:
        """Nearest first."""
        return self.tokens[: self.tokens.index(token)][::-1]

    def after(self, token: Token) -> list[Token]:
        return self.tokens[self.tokens.index(token) + 1 :]

    def is_negated(self, token: Token) -> bool:
        at = self.tokens.index(token) if self.negations else 0
        return sum(self.tokens.index(each) < at for each in self.negations) % 2 == 1

    def denied_by(self, negation: Token) -> list[Token]:
        """The answers, in "no answers to 5 pings"; the PoE, in "PoE is off"."""
        side = (
            self.before(negation) if negation.word in ("off", "missing", "absent") else self.after(negation)
        )
        return list(
            takewhile(lambda each: not each.figure and each.word not in vocabulary.PREPOSITIONS, side)
        )

    def word_before(self, token: Token) -> str:
        return "".join(each.word for each in self.before(token)[:1])

    def near(self, token: Token) -> dict[str, float]:
        """The words around a figure, as far as the next one, each with how close it stands."""
        before, after = self.before(token), self.after(token)
        # In "10 of 12 clients are weak", 10 counts the weak clients, and 12 the clients.
        if [each.word for each in after[:1]] == ["of"] and after[1:2] and after[1].figure:
            after = after[2:]
        elif self.word_before(token) == "of" and before[1:2] and before[1].figure:
            before, after = [], [*after[:1], Token("total")]
        unit = token.figure.unit if isinstance(token.figure, Number) else None
        weights = {vocabulary.stem(unit): 1.5} if unit else {}
        # In "airtime on channel 36", the word before names the figure; in "3 devices", the one after.
        for side, nearest in ((before, 0.9), (after, 1.0)):
            # "1500-byte" describes the pings that are counted, and ends nothing.
            others = (each for each in side if not (each.figure and re.search(r"\d-[a-z]", each.text)))
            for steps, other in enumerate(takewhile(lambda each: not each.figure, others), 1):
                weights[other.stem] = max(weights.get(other.stem, 0), nearest / steps**2)
        return {word: weight for word, weight in weights.items() if word}


def clauses(text: str, known_names: Iterable[str] = ()) -> list[SentenceClause]:
    """`known_names` are kept whole, so that a device called "down-2" is no state and no number."""
    found: list[list[Token]] = [[]]
    tokens = _tokens(text, known_names)
    for at, token in enumerate(tokens):
        if len(found[-1]) == _LONGEST_CLAUSE:
            found.append([])
        if token.word not in _BREAKS:
            found[-1].append(token)
        elif not _joins(found[-1], token, tokens[at + 1 : at + 2]):
            found.append([])
    read: list[SentenceClause] = []
    subjects: list[str] = []
    has_predicate = False
    for each in filter(None, found):
        if named := _subjects(each):
            # In "sw-1 and sw-2 are down", nothing has yet been said of sw-1.
            subjects, has_predicate = named if has_predicate else subjects + named, False
        has_predicate |= any(token.word in _PREDICATES for token in each)
        read.append(SentenceClause(each, subjects))
    return read


def _joins(so_far: list[Token], mark: Token, then: list[Token]) -> bool:
    """As in "ports 1, 2 and 3", and "between sw-1 and sw-2"."""
    if not (so_far and then) or mark.word not in (",", "and") or any(t.word in _PREDICATES for t in so_far):
        return False
    return bool(so_far[-1].figure and then[0].figure) or (
        mark.word == "and" and so_far[-1].is_name and then[0].is_name
    )


def _subjects(tokens: list[Token]) -> list[str]:
    names: list[str] = []
    is_object = False
    for at, token in enumerate(tokens):
        if token.word in _VERBS and names:
            break
        if token.is_name and not is_object:
            names.append(token.text)
        # "The link from sw-1" and "port 2 on sw-1" are sw-1's.
        is_of_a_part = not names and any(
            each.stem in vocabulary.PARTS for each in tokens[max(0, at - 2) : at]
        )
        is_object = token.word in _BEFORE_AN_OBJECT or (is_object and token.word not in _VERBS)
        is_object &= not (is_of_a_part and token.word in ("from", "on"))
    return names


def _tokens(text: str, known_names: Iterable[str]) -> list[Token]:
    pieces: list[str | Token] = [_EVIDENCE_IDS.sub(" ", text)]

    def take(pattern: re.Pattern[str], token: Callable[[re.Match[str]], Token]) -> None:
        split: list[str | Token] = []
        for piece in pieces:
            start = 0
            for found in pattern.finditer(piece) if isinstance(piece, str) else ():
                split += [found.string[start : found.start()], token(found)]
                start = found.end()
            split.append(piece[start:] if isinstance(piece, str) else piece)
        pieces[:] = split

    def name(found: re.Match[str]) -> Token:
        return Token(found[0].strip("`"), is_name=True)

    def take_names(names: Iterable[str]) -> None:
        for each in sorted(names, key=lambda each: (-len(each), each)):
            take(whole(each), name)

    take(_CODE, name)
    in_text = [each for each in known_names if each.casefold() in text.casefold()]
    take_names(each for each in in_text if "://" in each)
    take(_FRONT_PAGE, lambda found: Token(found[1], is_name=True))  # a probe's record has only the host
    take_names(in_text)
    take(MOMENT, lambda found: Token(found[0], WrittenTime.read(found)))
    take_names(identifiers(" ; ".join(piece for piece in pieces if isinstance(piece, str))))
    take(_VERSION, name)
    take(NUMBER, lambda found: Token(found[0], Number.read(found)))
    return [token for piece in pieces for token in (_words(piece) if isinstance(piece, str) else [piece])]


def _words(text: str) -> list[Token]:
    for phrase, plain in _PHRASES:
        text = phrase.sub(plain, text)
    return [
        Token(word, Number(vocabulary.NUMBERS[word]) if word in vocabulary.NUMBERS else None)
        for word in _WORD.findall(text.lower())
    ]
