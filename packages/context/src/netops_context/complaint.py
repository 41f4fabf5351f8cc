"""The part of a ticket that says what is wrong. The rest names devices and sites that are not at fault."""

import re

_ASIDE = re.compile(
    r"\((?:not|unlike|except)\b[^)]{0,200}\)|\b\d+ ?(?:sec|min|hour|hr|day|week)[a-z]*\b", re.I
)
_SENTENCE_END = re.compile(r"(?<!\bSt)[.;!?](?=\s|$)|\n|\b(?:but|although|while|whereas|however)\b", re.I)
_CLAUSE_END = re.compile(r",|: |\band\b| - ")
_WELL = re.compile(
    r"\b(?:fine|ok|okay|good|normal|unaffected|(?:is|are|still) (?:up|online|working)|works"
    r"|already (?:rebooted|restarted|checked|replaced))\b",
    re.IGNORECASE,
)
_TROUBLE = re.compile(
    r"n't\b|\b(?:not|no(?! change)|never|nothing|down|out|off\w*|dead|slow|disconnect\w*|unreachable|was|were|until)\b",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"\s*(?:is|are|why|how|check|can|could|please)\b", re.IGNORECASE)


def complaint_in(text: str) -> str:
    body = _ASIDE.sub(" ", text)
    kept = []
    for sentence in _SENTENCE_END.split(body):
        is_mixed = _WELL.search(sentence) and _TROUBLE.search(sentence)
        clauses = _CLAUSE_END.split(sentence) if is_mixed else [sentence]
        kept += [clause.strip() for clause in clauses if clause.strip() and not _says_all_is_well(clause)]
    return " . ".join(kept) or text


def _says_all_is_well(clause: str) -> bool:
    return bool(_WELL.search(clause)) and not _TROUBLE.search(clause) and not _QUESTION.match(clause)
