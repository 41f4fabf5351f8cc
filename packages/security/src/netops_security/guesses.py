"""What only its shape or its place in a ticket shows to be personal, or a password.

Any of it may turn out to be a login, a serial number or a site, so it gets a pseudonym and not a mask.
"""

import re
from collections.abc import Iterator

from netops_security.cues import Span
from netops_security.looks import is_harmless, may_be_a_password
from netops_security.names import names_in
from netops_security.people import Personal
from netops_security.sentences import WORDS

# What the ticket itself gives as a site or a device.
_DECLARED = re.compile(
    r"(?im)(?:\b(?:site|host|device)(?:[_ ]?name)?[\"']? ?[:=] *[\"']?([^\n\"',;.()]{1,80})|^alerting devices: (.+))"
)
_PIECE = re.compile(r"""[^\s"'`()\[\]{}<>,;:=/|\\\u2018-\u201e\u00ab\u00bb]++""")
_PHONE = re.compile(
    r"(?<![\w.:/#=+-])(?<!\d )(0\d{1,4}(?:[ -]\d{2,8}){1,4}|0\d(?:\.\d\d){4}|\(\d{2,5}\) ?\d{3,5}[ -]?\d{3,4}"
    r"|[2-9]\d\d \d{3} \d{3,4}|[02-9]\d{9,10})(?![\w:/]|[.-]\d)"
)
_NUMBERS_SOMETHING_ELSE = re.compile(
    r"(?i)\b(?:ticket|case|ref\w*|id|order|invoice|acc\w*|cust\w*|sub\w*|serial|sn|asn?|vlans?|ports?|circuit|\w*errors"
    r"|\w*octets|\w*bytes|packets|count\w*)\W{0,3}(?:(?:number|no|is)\W{1,3}){0,2}\Z"
)
_UNIT = re.compile(r"(?i) ?(?:\w+ ){0,2}(?:bytes|octets|packets|errors|drops|discards|frames|[kmg]?bps|bits)")
_STREET = re.compile(
    r"\b(\d{1,4},? (?i:rue|avenue|boulevard|chemin|allée|impasse) (?:d[eu]s? |la |[dl]')*"
    r"[A-ZÉ][\w-]+(?: [A-ZÉ][\w-]+)?"
    r"|[A-ZÄÖÜÅØ]\w{2,30}(?:allee|platz|damm|ufer|laan|plein|gracht|gatan|vägen|veien|vej|katu) \d{1,4}[a-z]?"
    r"|(?:[Cc]alle|[Aa]venida|Av\.|[Rr]ua|Via|Viale|Piazza|ul\.) "
    r"(?:(?:d[aeo][ls]?|la|[A-ZÁÉÍÓÚ][\w-]+),? ){1,4}\d{1,5})\b"
)


def declared_names(ticket: str) -> Iterator[str]:
    for found in _DECLARED.finditer(ticket):
        if found[2]:
            yield from found[2].split(", ")
        elif words := found[1].split():
            # Without quotes, nothing says where it ends, and a person may be named next.
            yield found[1] if ticket[found.start(1) - 1] in "\"'" else " ".join(words[:2])


def guess(ticket: str) -> list[tuple[Span, Personal]]:
    found: list[tuple[Span, Personal]] = [(span, "person") for span in names_in(ticket)]
    found += [(street.span(1), "address") for street in _STREET.finditer(ticket)]
    found += [(number.span(), "phone") for number in _PHONE.finditer(ticket) if _is_a_phone(number)]
    return found + [(span, "word") for span in _odd_words(ticket)]


def _is_a_phone(number: re.Match[str]) -> bool:
    text, (start, end) = number.string, number.span()
    return (
        9 <= sum(map(str.isdigit, number[0])) <= 12
        and not re.match(r"\d\d-\d\d-\d{4} ", number[0])  # a date and its hour
        and not _NUMBERS_SOMETHING_ELSE.search(text, max(0, start - 40), start)
        and not _UNIT.match(text, end)
    )


def _odd_words(ticket: str) -> Iterator[Span]:
    for whole in WORDS.finditer(ticket):
        if whole[0].isalpha() or is_harmless(whole[0].strip("\"'()<>.,;")):
            continue
        for piece in _PIECE.finditer(ticket, *whole.span()):
            word = piece[0].lstrip("*_@#")
            start, word = piece.end() - len(word), word.rstrip(".!?*_")
            if may_be_a_password(word) and word.isascii():
                yield start, start + len(word)
