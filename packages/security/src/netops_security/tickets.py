"""Secrets as people paste them into tickets and runbooks: in tables, in commands, beside a user's name."""

import re
from collections.abc import Iterator

from netops_security.shapes import Span

_NAME = r"(?:pass(?:word|phrase|wort|code)|pwd?|psk|secret|kennwort|mot de passe|contrase\u00f1a|wachtwoord)"
# Not a plain word: it has a digit or a symbol in it.
_ODD_WORD = r"[`\"']?(?=[^\s|]{0,60}[\d!@#$%^&+=])([^\s|`\"'*]{6,}?)[`\"']?(?=[.,;)]?(?:[\s|*]|$))"
_ARGUMENT = r"""['"]?((?<=')[^'\n]+|(?<=")[^"\n]+|[^\s'"]+)"""

_RULES = [
    re.compile(pattern)
    for pattern in (
        rf"(?i)\b{_NAME}(?: (?:for|on|of)(?: [^\s:]{{1,40}}){{1,4}}?)?"
        rf"[*_]{{0,2}}(?: ?:| -| ?\|)[*_]{{0,2}}\s{{1,8}}{_ODD_WORD}",
        rf"(?i)\b(?:creds|credentials|login|user ?/ ?pass\w*)(?::| is| are)? [\w.@-]{{1,60}}(?: ?/ ?|:){_ODD_WORD}",
        r"\bWIFI:[^\n]{0,200}?(?<=[;:])P:((?:\\.|[^;\n])+)",
        rf"\bsshpass -p ?{_ARGUMENT}",
        rf"\b(?:mysql|mysqldump|mariadb) (?:[^\n]{{0,200}}? )?-p{_ARGUMENT}",
        rf"\bsnmp\w+ [^\n]{{0,200}}?-A ?{_ARGUMENT}",
        rf"\bsnmp\w+ [^\n]{{0,200}}?-X ?{_ARGUMENT}",
        rf"\bradtest (?:-\S+ (?:pap |chap |mschap )?){{0,3}}\S+ {_ARGUMENT} \S+ \d+ ",
        rf"\bradtest [^\n]{{0,200}}? \S+ \d+ {_ARGUMENT}",
        rf"\bradclient [^\n]{{0,200}}? (?:auth|acct|status|coa|disconnect) {_ARGUMENT}",
        rf"--from-literal[= ][\w.-]+={_ARGUMENT}",
    )
]
_CUE = re.compile(
    rf"(?i){_NAME}|cred|login|user|wifi:|sshpass|mysql|mariadb|snmp|rad(?:test|client)|from-literal"
)


def find_as_pasted(text: str) -> Iterator[Span]:
    if _CUE.search(text):
        for rule in _RULES:
            yield from (found.span(1) for found in rule.finditer(text))
