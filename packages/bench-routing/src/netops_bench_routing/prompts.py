"""What the models are told. The words are in prompts.toml and skills.toml."""

import json
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from netops_bench_routing.fabric import Fabric, Family
from netops_bench_routing.pairs import EdgeRouter, Pair
from netops_bench_routing.scenarios import BASELINE, PairTraffic, Turn
from netops_routing.changes import Edit

WORDS, SKILLS = (
    tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))
    for name in ("prompts.toml", "skills.toml")
)
# A scale that is not a standard one, and a direction in which no single-DC pair is drawn.
_EXAMPLE_K, _EXAMPLE_PAIR = 6, Pair(EdgeRouter(5, 2), EdgeRouter(2, 1))


def question(source: str, destination: str, prefix: str, edits: Sequence[Edit]) -> str:
    lines = [f"Source edge: {source}", f"Destination edge: {destination}", f"Destination prefix: {prefix}"]
    for edit in edits:
        lines.append(f"\nAdded to {edit.device}" + (f" ({edit.description}):" if edit.description else ":"))
        lines += edit.add_lines
    return "\n".join(lines)


@cache
def system_prompt(family: Family, method: str) -> str:
    wiring = WORDS["wiring"] + (WORDS["two_data_centres"] if family == "crossdc" else "")
    skills = "\n".join(f"- {name}: {skill['use']}" for name, skill in SKILLS.items())
    protocol = WORDS["methods"][method].replace("SKILL_INDEX", skills)
    return "\n".join([WORDS["task"], wiring, WORDS["rules"], *_examples(family), protocol])


def _examples(family: Family) -> Iterator[str]:
    flow = PairTraffic(Fabric(family, _EXAMPLE_K), _EXAMPLE_PAIR)
    before = flow.path(BASELINE)["node_list"]
    examples: list[dict[str, Any]] = [each for each in WORDS["examples"] if family in each["families"]]
    for number, example in enumerate(examples, 1):
        turn = Turn(*example["turn"])
        edits = [Edit(**edit | {"description": ""}) for edit in flow.edits(example["change"], turn)]
        paths = {"before_path": before, "after_path": flow.path(turn)["node_list"]}
        asked = question(before[0], before[-1], flow.prefix, edits)
        yield f"# Example {number}\n{asked}\n\nWhy: {example['why']}\nPaths: {json.dumps(paths)}\n"
