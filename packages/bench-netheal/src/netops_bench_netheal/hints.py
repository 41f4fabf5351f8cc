"""A user's complaint, which starts an episode."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from netops_bench_netheal.faults import FaultType

MODEL_MODES = ("azure", "openai", "anthropic", "bedrock")
MODES = ("auto", "heuristic", *MODEL_MODES)
_GENERIC = "Something on the network is not working as it should."
_COMPLAINTS = {
    "device_failure": "Several of us have lost services that we use every day.",
    "link_failure": "I cannot reach anything in a distant part of the company.",
    "misconfiguration": "One resource fails from our floor, though others can use it.",
    "performance_degradation": "Everything works, but it is all very slow.",
}
_GIVEAWAYS = (
    (re.compile(r"\S+[ \t]*->[ \t]*\S+"), "a connection"),
    (re.compile("|".join(FaultType).replace("_", "[ _-]"), re.IGNORECASE), "a problem"),
    (re.compile(r"\b(?:(?:device|edge)_\d+|L\d_D\d+)\b", re.IGNORECASE), "a system"),
)
_MAX_CHARACTERS = 1000


class HintProvider(Protocol):
    def generate_hint(self, context: Mapping[str, Any]) -> str:
        """`context` has ground_truth, network_size, topology_types and user_context."""


class HeuristicHints:
    """If the context holds no truth, as in strict mode, the complaint is the same for every fault."""

    def generate_hint(self, context: Mapping[str, Any]) -> str:
        place = (context.get("user_context") or {}).get("access_point") or "the office Wi-Fi"
        complaint = _COMPLAINTS.get((context.get("ground_truth") or {}).get("type", ""), _GENERIC)
        return f"I am on {place}. {complaint}"


def sanitised(text: str, names: Iterable[str]) -> str:
    """Every device's name goes, since a gap where only the culprit's stood would point at it."""
    text = text[:_MAX_CHARACTERS]
    for pattern, word in _GIVEAWAYS:
        text = pattern.sub(word, text)
    for name in names:
        text = re.sub(rf"\b{re.escape(name)}\b", "a system", text) if name in text else text
    return " ".join(text.split()) or _GENERIC
