"""Secrets that are known by their shape, wherever they stand."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# Each pattern's first group is the secret. Repeats are bounded or anchored, to keep time linear.
_SHAPES = [
    re.compile(pattern)
    for pattern in (
        r"(?s)(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----.*?(?:-----END [A-Z ]{1,50}-----|\Z))",
        # crypt(3) hashes, IOS types 5, 8 and 9, and Junos's reversible $9$
        r"""(\$(?:\d{1,2}[aby]?|y|sha1|apr1|argon2\w{1,2})\$[^\s"'\\;<]{6,})""",
        r"(?<![\w-])(eyJ[\w-]{5,}+\.[\w-]{5,}+\.[\w-]*)",
        r"(?<![\w-])((?:sk-(?:ant|proj)-|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|hvs\.)[\w-]{10,})",
        r"(?<![\w-])([sr]k[-_](?:live_|test_)?[A-Za-z0-9]{20,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b)",
        r"telegram\.org/bot([\w:-]+)",
        r"hooks\.slack\.com/services/([\w/]+)",
        r"""://[^\s:/@"']{0,100}:([^\s/"']{1,300})@""",
        r"\b(?:Bearer|Basic|Token) +(?=[\w.~+/=-]{0,200}[\d=_-]|[a-zA-Z]{20})([\w.~+/=-]{12,})",
        r"\bcurl [^\n]{0,200}?(?:-u|--user) ['\"]?[^\s:]{1,100}:([^\s'\"]+)",
    )
]
_ANY_SHAPE = re.compile(
    r"-----B|\$|eyJ|k[-_]|gh._|_pat_|glpat|xox|AIza|hvs\.|A[KS]IA|hooks\.|://|Bearer|Basic|Token|curl"
)


def find_by_shape(text: str) -> Iterator[Span]:
    if _ANY_SHAPE.search(text):
        for shape in _SHAPES:
            yield from (found.span(1) for found in shape.finditer(text))
