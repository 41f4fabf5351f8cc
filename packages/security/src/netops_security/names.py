"""People's names in a ticket: where a letter has them, and wherever words are shaped like one."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from netops_security.cues import Span
from netops_security.vocabulary import is_given_name, is_grammar, is_ordinary, listed, word_set

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])++"
_PART = rf"{_LETTERS}(?:[-'\u2019]{_LETTERS}){{0,3}}+"
# Not a part of an address, a path or a device's name.
_WORD = re.compile(
    rf"(?<![\w@./\[\u0300-\u036f-]){_LETTERS}(?:[-'\u2019](?!s\b){_LETTERS})*+(?![\w@=]|[-./]\w)"
)
_PARTICLES = word_set("van von de der den da das do dos di del della la le bin bint ibn al el ter ten du")
_HEADERS = (
    "from|to|cc|bcc|reply-to|sender|attn|name|author|assignee|owner|agent|tech|technician|engineer|user"
    "|de|para|von|an|van|aan|da|od|à|nombre|nome|nom|naam|namn|от|кому|имя|фио"
)
_GREETINGS = (
    "hi|hello|hey|dear|(?:good )?(?:morning|afternoon|evening)|hola|estimad[oa]|olá|oi|prezad[oa]|bonjour|salut|cher"
    "|chère|hallo|liebe[r]?|beste|hoi|ciao|gentile|hej|hei|cześć|merhaba|здравствуйте|привет"
)
_SIGN_OFFS = (
    "regards|rgds|thanks|thank you|thx|cheers|sincerely|faithfully|best|wishes|yours|saludos?|gracias|atentamente"
    "|atenciosamente|obrigad[oa]|abraços?|cumprimentos|cordialement|merci|gr(?:üß|üss|uß|uss)(?:en?)?|mfg|danke"
    "|groet(?:en)?|saluti|grazie|hälsningar|hilsen|mvh|terveisin|pozdrawiam|уважением|спасибо"
)
_INTRODUCTIONS = (
    "(?:spoke|spoken|speak|talked|talk) (?:to|with)|ask for|behalf of|(?:forwarded|raised|opened|sent|logged) by"
    "|assigned to|this is|i am|i'm|name is|me llamo|soy|nombre es|nome é|me chamo|m'appelle|name ist|heiße|naam is"
    "|mi chiamo|зовут|herrn?|frau|sra?|señora?|senhora?|mme|madame|monsieur|signora?|sig|dhr|mevr(?:ouw)?|meneer|pani?"
    "|mrs?|ms|mx|miss|prof|customer|cust|cx|subscriber|resident|tenant|caller|neighbou?r|cliente?|kund(?:e|in)|klant"
    "|klient|abonné|клиент|абонент"
)
# A name is due at the end of each.
_LEAD = re.compile(
    rf"(?im)(?P<header>^[ \t>*]{{0,8}}(?:{_HEADERS})\** ?:[* \t]{{0,20}}\"?)"
    rf"|\b(?:{_GREETINGS}),? |\b(?:{_INTRODUCTIONS})[.:]? "
    rf"|(?P<signature>\b(?:{_SIGN_OFFS})(?:,|[.!]?(?=\s*\n)| -)[\s>-]{{0,12}}|^[> ]{{0,4}}(?:--? ?|\u2014 ?)\s{{0,4}})"
)
_NEXT_IN_A_HEADER = re.compile(r"\"?(?: ?<[^<>\n]{1,100}>)?[,;] ?\"?")
_ACTED = re.compile(r"(?i) (?:wrote|called|rang|phoned|emailed|escribió|escreveu|schrieb|schreef|a écrit)\b")
_UNSPACED = re.compile(
    r"(?:客户|客戶|用户|姓名|联系人|名前|氏名|고객|이름)[:\uff1a] ?([^\W\x00-\u0dff]{2,5})"
    r"|([^\W\x00-\u0dff]{1,4})(?<!客)(?:様|さん|先生|女士)"
)
# An alert has its labels in the middle of a line: "(customer=Hope Long, room=4)".
_LABELLED = re.compile(
    r"(?im)\b(?:customer|cust|subscriber|resident|caller|contact|owner|(?:tenant|first|last|full)(?=[_ ]name))"
    rf"(?:[_ ]?name)?(?:=|: )\"?((?>{_PART}(?:\.?,? {_PART}(?![\w=:])){{0,3}}))(?=[,;.)\"]|\r?$| \()"
)
_MOST_WORDS = 5

_Words = list[re.Match[str]]


def names_in(ticket: str) -> list[Span]:
    words = list(_WORD.finditer(ticket))
    leads = {lead.end(): lead.lastgroup or "" for lead in _LEAD.finditer(ticket)}
    named: list[_Words] = []
    at = 0
    while at < len(words):
        lead = leads.get(words[at].start())
        name = _name(_run(words[at : at + _MOST_WORDS + 1]), lead)
        if name and lead == "header" and (gap := _NEXT_IN_A_HEADER.match(ticket, name[-1].end())):
            leads[gap.end()] = lead
        named += [name] if name else []
        at += len(name) or 1
    # Whoever was named in full may be named by a part.
    parts = {word[0] for name in named for word in name if _is_unknown(word[0])} - _PARTICLES
    taken = {word.start() for name in named for word in name}
    named += [[word] for word in words if word[0] in parts and word.start() not in taken]
    spans = [(name[0].start(), name[-1].end()) for name in named]
    spans += [found.span(1) for found in _LABELLED.finditer(ticket) if _is_no_remark(found[1].split())]
    return spans + [found.span(found.lastindex or 0) for found in _UNSPACED.finditer(ticket)]


def _is_no_remark(words: list[str]) -> bool:
    """As "no internet" is. One word in small letters is a team's or a firm's, which VRFs and hosts share."""
    if len(words) == 1 and words[0].islower():
        return is_given_name(words[0])
    is_in_capitals = len(words) > 1 and all(word[0].isupper() for word in words)
    return not any(map(is_grammar, words)) and (is_in_capitals or _is_unknown(words[-1]))


def name_at(text: str, span: Span) -> Span | None:
    """The name that these words begin with, after a word such as "customer". "Portal Down" is none."""
    name = _name(_run(list(_WORD.finditer(text, *span))), "")
    return (name[0].start(), name[-1].end()) if name else None


def _run(words: _Words) -> _Words:
    """Those that follow each other with only a space between, or an initial's full stop."""
    return list(_neighbours(words))


def _neighbours(words: _Words) -> Iterator[re.Match[str]]:
    for last, word in zip([None, *words], words, strict=False):
        gap = word.string[last.end() : word.start()] if last else " "
        if gap not in (" ", "\u00a0") and not (gap == ". " and last and len(last[0]) == 1):
            return
        yield word


def _is_unknown(word: str) -> bool:
    return len(word) > 1 and not is_ordinary(word)


def _name(run: _Words, lead: str | None) -> _Words:
    """The words at the start of the run that are a name. `lead` is None where nothing announces one."""
    if not run:
        return []
    first = run[0][0]
    if lead and first in _PARTICLES and (rest := _name(run[1:], lead)):  # "From: van den Berg"
        return run[:1] + rest
    if first.islower():
        return _in_small_letters(run, lead)
    is_given = is_given_name(first)
    if not first[0].isupper() or (first.isupper() and len(first) > 1 and not is_given and lead is None):
        return []
    capitals = list(takewhile(lambda word: word[0][0].isupper() or word[0] in _PARTICLES, run))
    name = list(takewhile(lambda word: _may_be_in_a_name(word[0], first), capitals))
    while name and (name[-1][0].lower() in _PARTICLES or (len(name[-1][0]) == 1 and not is_given)):
        name.pop()
    following = capitals[len(name)][0].lower() if len(capitals) > len(name) else ""
    is_a_place = following in listed("places")
    if not name:  # "Regards, Summer Brown", "Cc: Per Lindqvist"
        second = capitals[1][0] if lead and capitals[1:] else ""
        return capitals[:2] if second.lower() in listed("surnames") or _is_unknown(second) else []
    if following in listed("surnames") and (is_given or lead is not None or not is_a_place) and len(name) < 3:
        return capitals[: len(name) + 1]
    if len(name) == 2 and not is_given and lead is None and name[1][0].lower() in _misspelt_places():
        return []
    if is_a_place and not (len(name) > 1 and (is_given or lead is not None)):
        return []
    if len(name) > 1:
        return name if any(_is_unknown(word[0]) for word in name) or lead is not None else []
    if is_ordinary(first):  # "Hi Mark," but not "Customer Will Call Back"
        return name if is_given and lead is not None and not following else []
    is_announced = lead is not None or _ACTED.match(run[0].string, run[0].end())
    return name if is_given or (is_announced and not (first.isupper() and len(first) < 5)) else []


@cache
def _misspelt_places() -> set[str]:
    """With a letter left out: "Mapel Cort"."""
    places = (place for place in listed("places") if len(place) > 4)
    return {place[:at] + place[at + 1 :] for place in places for at in range(1, len(place) - 1)}


def _may_be_in_a_name(word: str, first: str) -> bool:
    if len(word) == 1:
        return word not in "AI" or word == first
    is_an_acronym = word.isupper() and not first.isupper() and len(word) < 5
    is_a_particle = word != first and word.lower() in _PARTICLES
    return is_a_particle or is_given_name(word) or (_is_unknown(word) and not is_an_acronym)


def _in_small_letters(run: _Words, lead: str | None) -> _Words:
    """Any foreign word is unknown, so it takes a given name, or a line of its own in a header or a signature."""
    name = list(takewhile(lambda word: word[0].islower() and _is_unknown(word[0]), run[:2]))
    if not name or is_grammar(name[0][0]):
        return []
    if is_given_name(name[0][0]):
        return name if lead is not None or len(name) > 1 else []
    return name if lead and len(name) == len(run) == 2 else []
