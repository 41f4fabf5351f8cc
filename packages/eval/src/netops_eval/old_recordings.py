"""Migrates the calls of a case that release 0.1.0 captured. It gave in words what is now a field."""

import json
import re
from typing import Any

from netops_text.names import named_in
from netops_text.plain import compact_json
from netops_types.diagnosis import Failure
from netops_types.facts import PolicyRule

_NO_ANSWER = re.compile(r"Cannot reach |timed out|no answer")
_RULE = re.compile(
    r"(?P<device>\S+) has the rule: (?P<rule>priority (?P<priority>\d+) from (?:all|(?P<source>\S+))"
    r"(?: to (?P<destination>\S+))?(?: iif (?P<arrives_on>\S+))? (?:lookup (?P<table>\w+)|action \w+)"
    r"(?: protocol \w+)?)\."
)


def failure_in(output: str, arguments: dict[str, Any]) -> Failure | None:
    asked = arguments.get("devices")
    is_silence = isinstance(asked, list) and _NO_ANSWER.search(output) and named_in(output, map(str, asked))
    return "no_answer" if is_silence else None


def with_policy_rules(output: str) -> str:
    try:
        listing = json.loads(output) if " has the rule: " in output else None
    except ValueError:
        return output
    if not isinstance(listing, dict) or "policy_rules" in listing:
        return output
    found = _RULE.finditer(str(listing.get("note")))
    rules = [PolicyRule.model_validate(each.groupdict()).model_dump(exclude_none=True) for each in found]
    return compact_json({"policy_rules": rules} | listing) if rules else output
