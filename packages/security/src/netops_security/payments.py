"""Card and bank numbers. They are looked for only in tickets, as a counter can pass for one."""

import re
from collections.abc import Iterator

from netops_security.cues import CuedSearch, Finder, Rule, Span

_CARD = re.compile(
    r"(?<![\w.:/-])(?:\d{4}([ .-])\d{4}\1\d{4}\1\d{4}|3\d{3}([ -])\d{6}\2\d{4,5}|[2-6]\d{12,18})(?![\w:]|[.-]\d)"
)
_IBAN = re.compile(
    r"(?i)(?<![\w-])[a-z]{2}\d\d(?:[a-z\d]{11,30}|(?:[ -][a-z\d]{4}){2,7}(?:[ -][a-z\d]{1,3})?)\b"
)
_LABELS = (
    r"card(?<!sim card)(?<!line card)|visa|mastercard|amex|tarjeta|cart[aã]o|carte|carta|kreditkarte"
    r"|iban|bank|banc\w+|sort ?code|routing (?:number|no)|aba|bsb|checking|savings|direct debit|kontonummer|clabe|rib"
    r"|ssn|social security"
)
_DIGITS = r"((?-i:[A-Z]{2})?\d(?:[ -]?\d){5,30})(?![\w:]|\.\d)"


def _cards(text: str, _: list[int]) -> Iterator[Span]:
    for found in _CARD.finditer(text):
        digits = [int(digit) for digit in reversed(found[0]) if digit.isdigit()]
        passes_luhn = sum(digits[::2] + [sum(divmod(2 * digit, 10)) for digit in digits[1::2]]) % 10 == 0
        # Four VLANs in a row are no card, and a mistyped card is nearly one.
        if passes_luhn or (found[0][0] in "456" and not found[0].isdigit()):
            yield found.span()


def _ibans(text: str, _: list[int]) -> Iterator[Span]:
    for found in _IBAN.finditer(text):
        number = found[0]
        while len(letters := re.sub("[ -]", "", number)) >= 15:
            if int("".join(str(int(each, 36)) for each in letters[4:] + letters[:4])) % 97 == 1:
                yield found.start(), found.start() + len(number)
                break
            number = re.sub(r"(?:^|[ -])\w+$", "", number)  # a short word after it looks like its end


PAYMENTS: list[Finder] = [
    CuedSearch(["0000"], _cards),
    CuedSearch(["00"], _ibans),
    Rule(rf"(?i)\b(?:{_LABELS})\b(?:[ .:#=]+[^\W\d]{{1,12}}){{0,3}}?[ .:#=]+{_DIGITS}"),
    Rule(r"\b(?i:iban)\b\D{0,12}?([A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?)", "iban"),
    Rule(r"(?i)\brouting\W{1,3}(\d{9})\b", "routing"),
    # Alone, an account's number is the subscriber's.
    Rule(
        rf"(?i)\b(?:sort ?code|routing|aba|bsb|bank)\b[^.]{{0,40}}?\b(?:account|acct?|a/c)\b\D{{0,12}}{_DIGITS}"
    ),
    Rule(
        rf"(?i)\b(?:account|acct?|a/c)\b\D{{0,12}}{_DIGITS}(?=\W{{1,3}}(?:and )?(?:sort ?code|routing n|bsb))"
    ),
    Rule(r"(?i)\b(?:cv[vc]2?|csc)\b\D{0,6}(\d{3,4})\b", "cv", "csc"),
]
