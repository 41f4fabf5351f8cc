"""Numbers, communities and regular expressions, as every dialect writes them."""

import re
from collections.abc import Iterable

from netops_routing.addresses import ImpossibleError, parse_address
from netops_routing.model.rules import Criterion
from netops_routing.model.wellknown import COMMUNITIES, PORTS, PROTOCOLS

LARGEST = 2**32 - 1
_NAMED = {value: name for name, value in COMMUNITIES.items()}
_NAMED |= {"no-export-subconfed": "local-as", "gshut": "65535:0", "graceful-shutdown": "65535:0"}
_NAMED |= {"blackhole": "65535:666"}
# Python's matcher can take for ever on a repeat of a repeat, where a router's cannot.
_NESTED_REPEAT = re.compile(r"(?<!\[0-9\])[*+}]\)[*+{]|\(\[0-9\][*+]\)[*+{]")
_AS_TOKEN = re.compile(r"\[\^?[^]]*\]|\{[\d,]*\}|\d+(?:\.\d+(?![*+?{]))?(?:-\d+)?|\S")


class NotModelledError(Exception):
    """A statement that is known, with an option that is not. It may say what it is about, as Unmodelled does."""


def number(text: str, kind: str = "number", largest: int = LARGEST) -> int:
    if not (text.isdecimal() and len(text) < 12 and int(text) <= largest):
        raise ImpossibleError(kind, text)
    return int(text)


def as_number(text: str) -> int:
    high, dot, low = text.rpartition(".")
    if dot:
        return number(high, "AS number", 65535) * 65536 + number(low, "AS number", 65535)
    return number(text, "AS number")


def dotted_number(text: str) -> int:
    """An area, or a router's or a cluster's id."""
    return parse_address(text) if "." in text else number(text, "area")


def isis_area(net: str) -> str:
    """A NET is its area, six bytes of system id, and a zero."""
    digits = net.replace(".", "").lower()
    if not re.fullmatch(r"[0-9a-f]{16,40}", digits):
        raise ImpossibleError("NET", net)
    return digits[:-14]


def community(text: str) -> str:
    if text[0].isalpha():
        return _NAMED.get(text.lower(), text.lower())
    if text.count(":") == 2:
        return f"large:{text}"
    halves = text.split(":") if ":" in text else [*map(str, divmod(number(text, "community"), 65536))]
    if len(halves) != 2 or not all(
        half.isdecimal() and len(half) < 9 and int(half) < 65536 for half in halves
    ):
        raise ImpossibleError("community", text)
    plain = f"{int(halves[0])}:{int(halves[1])}"
    return _NAMED.get(plain, plain)


def has_community(name: str) -> Criterion:
    return Criterion("community", f"^{re.escape(name)}$")


def protocol_number(text: str) -> int:
    if text not in PROTOCOLS and not text.isdecimal():
        raise NotModelledError
    return PROTOCOLS.get(text) or number(text, "protocol", 255)


def port_number(text: str) -> int:
    if text not in PORTS and not text.isdecimal():
        raise NotModelledError
    return PORTS.get(text) or number(text, "port", 65535)


def port_ranges(texts: Iterable[str]) -> tuple[tuple[int, int], ...]:
    """Each is a name, a number, or "LOW-HIGH"."""
    ends = ([text] if text in PORTS else text.split("-") for text in texts)
    return tuple((port_number(each[0]), port_number(each[-1])) for each in ends)


def checked(pattern: str) -> str:
    if _NESTED_REPEAT.search(pattern) or "[:" in pattern:
        raise NotModelledError
    try:
        return re.compile(pattern).pattern
    except (re.error, OverflowError, RecursionError):
        raise ImpossibleError("regular expression", pattern) from None


def cisco_expression(text: str) -> str:
    """It is matched against characters, and "_" is any boundary."""
    return checked(text.strip("\"'")).replace("_", "(?:^|[ ,{}()]|$)")


def numbers_from(low: int, high: int) -> str:
    """A regular expression for the numbers of a range."""
    parts = []
    while low <= high:
        digits = 0
        while low and low % 10 ** (digits + 1) == 0 and low + 10 ** (digits + 1) - 1 <= high:
            digits += 1
        parts.append(str(low // 10**digits) + r"\d" * digits)
        low += 10**digits
    return f"(?:{'|'.join(parts) or '(?!)'})"


def whole_as_expression(text: str) -> str:
    """Junos and RouterOS 7 match whole AS numbers, so that "." is any one AS."""

    def numbers(token: str) -> str:
        low, _, high = token.partition("-")
        return numbers_from(as_number(low), as_number(high or low))

    def translated(token: str) -> str:
        if token[0].isdigit():
            return rf"(?:{numbers(token)}\b ?+)"
        if token[0] == "[":
            among = rf"(?:{'|'.join(map(numbers, token.strip('[^]').split()))})\b"
            return rf"(?:(?!{among})[^ ]++ ?+)" if token[1] == "^" else f"(?:{among} ?+)"
        return {".": "(?:[^ ]++ ?+)", "_": ""}.get(token, token)

    if _NESTED_REPEAT.search(text.replace(" ", "")):
        raise NotModelledError
    pattern = "".join(map(translated, _AS_TOKEN.findall(text)))
    try:
        return re.compile(f"(?:{pattern})").pattern
    except (re.error, OverflowError, RecursionError):
        raise ImpossibleError("regular expression", text) from None
