"""The routing engine against real routers' own tables, in ../shared/data/routing-labs. Exits 1 if a target is missed.

Each pair is one router's next hops for one address. Those that rest on EIGRP, EVPN, an MPLS VPN or a route from outside
are counted apart: the engine need not be right there, but a wrong answer must still carry a caveat.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from netops_routing.answer import Trace
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import trace
from netops_types import UsageError

LABS = Path(__file__).resolve().parents[2] / "shared" / "data" / "routing-labs"
LEAST_RIGHT, MOST_WITH_CAVEATS = 0.98, 0.15


def first_hops(answer: Trace) -> str | tuple[set[str], set[str]]:
    """A word as the labs have it; or the next hops' addresses, and their routers."""
    own = [each for each in answer.reasons if each.router == answer.reasons[0].router and each.prefix]
    if not own or answer.reasons[0].prefix is None:
        return "no_route" if answer.reasons else "unknown"
    # A route into another table of the same router goes where that one's does.
    first = next((each for each in own if each.gateways or each.next_hops != []), own[0])
    if first.gateways or (
        first.next_hops and first.protocol in ("bgp", "ospf", "isis") and "connected on" not in first.why
    ):
        return set(first.gateways), {name.lower() for name in first.next_hops}
    return (
        "discard"
        if answer.outcome == "blackhole" and len(answer.paths[0]) == 1 and "but " not in first.why
        else "connected"
    )


def is_right(answer: Trace, want: str | list[str], owners: dict[str, list[str]]) -> bool:
    got = first_hops(answer)
    if isinstance(want, str) or isinstance(got, str):
        return got == want
    if all(
        each.startswith("fe80:") for each in want
    ):  # no configuration holds these, so their routers are compared
        return got[1] == {name.lower() for each in want for name in owners.get(each, ())}
    return got[0] == set(want)


def score(lab: Path, by_os: dict[str, Counter[str]], shown: int) -> None:
    expected: dict[str, Any] = json.loads((lab / "expected.json").read_text())
    snapshot, own = load_snapshot(lab), Counter[str]()
    for pair in expected["pairs"]:
        try:
            answer = trace(snapshot, pair["router"], pair["to"], vrf=pair.get("vrf"))
            right, caveats = (
                is_right(answer, pair["want"], expected["owners"]),
                answer.not_modelled + answer.warnings + answer.ties,
            )
            said = f"{first_hops(answer)}: {answer.summary} {answer.missing[:1]}"
        except UsageError as error:
            right, caveats, said = False, [], str(error)
        if "needs" in pair:
            found = Counter(apart=1, apart_silent=not (right or caveats))
        else:
            found = Counter(
                pairs=1, right=right, silent=not (right or caveats), with_caveats=right and bool(caveats)
            )
        own += found
        by_os[expected["systems"][pair["router"]]] += found
        if (
            not right
            and ("needs" not in pair or not caveats)
            and own["pairs"] - own["right"] + own["apart_silent"] <= shown
        ):
            print(f"  {pair}: {said}")
    print(
        f"{lab.name}: {own['right']} of {own['pairs']} right, {own['with_caveats']} with caveats", flush=True
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labs", nargs="*", metavar="LAB", help="by default, all")
    parser.add_argument("--data", type=Path, default=LABS, metavar="DIR")
    parser.add_argument(
        "--show", type=int, default=3, metavar="N", help="the wrong answers to print for each lab"
    )
    options, by_os = parser.parse_args(), defaultdict[str, Counter[str]](Counter)
    labs = [options.data / name for name in options.labs] or sorted(
        each.parent for each in options.data.glob("*/expected.json")
    )
    if not labs:
        parser.error(f"there are no labs in {options.data}")
    for lab in labs:
        score(lab, by_os, options.show)
    total = sum(by_os.values(), Counter[str]())
    for name, found in (*sorted(by_os.items()), ("all", total)):
        print(
            f"{name}: {found['right']} of {found['pairs']} right ({found['right'] / found['pairs']:.1%}); "
            f"{found['silent']} wrong with no caveat; caveats on {found['with_caveats']} "
            f"({found['with_caveats'] / max(1, found['right']):.1%}) of the right"
        )
    print(f"counted apart: {total['apart']}, of which {total['apart_silent']} are wrong with no caveat")
    is_met = all(each["right"] >= LEAST_RIGHT * each["pairs"] for each in by_os.values())
    return int(
        not is_met or total["silent"] > 0 or total["with_caveats"] >= MOST_WITH_CAVEATS * total["right"]
    )


if __name__ == "__main__":
    sys.exit(main())
