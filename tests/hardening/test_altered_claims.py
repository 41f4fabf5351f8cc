"""True claims of seeded incidents, altered in one way each and handed in as a model's. `-s` prints the tally."""

import re
from collections import Counter
from datetime import UTC, datetime
from random import Random

import pytest

from netops_agent_core.citations import CitationCheck
from netops_lab import scenarios
from netops_lab.isp import incidents
from netops_lab.unifi.render import render_world
from netops_network.listings import records_in
from netops_text.names import name_key
from netops_text.plain import compact_json
from netops_types import Citation, Claim
from support.agents import diagnose_sites
from support.isp import diagnose_isp

pytestmark = [pytest.mark.anyio, pytest.mark.slow]
SEEDS = range(7200, 7220)
PAIRS = "online/disconnected online/offline up/down enabled/disabled active/suspended accepted/rejected healthy/failing"
PAIRS += " ok/failing succeeded/failed valid/expired full/half on/off"
OPPOSITES = {a: b for pair in PAIRS.split() for a, b in (pair.split("/"), pair.split("/")[::-1]) if a != "on"}
NEGATIONS = {
    " is not ": " is ",
    " no ": " ",
    " is ": " is not ",
    " are ": " are not ",
    " was ": " was never ",
}
NEGATIONS |= {" has ": " does not have ", " runs ": " does not run ", " got ": " never got "}
SENTENCES = {
    "state": "{device} is {state}.",
    "behind_disconnected": "{device} is {state}, and {behind_disconnected} devices behind it are disconnected.",
    "upstream_port": "{device} is plugged into port {upstream_port}.",
    "speed_mbps": "The link of {device} runs at {speed_mbps} Mbit/s.",
    "airtime_pct": "{device} is at {airtime_pct}% airtime on channel {channel}.",
    "clients": "{device} has {clients} clients.",
    "last_seen": "{device} was last seen at {last_seen}.",
}


def written_from_the_records(diagnosis, rng):
    """As a model might write them, so that the test does not rest on the playbooks' wording alone."""
    for found in rng.sample(records := list(records_in(diagnosis.evidence)), min(12, len(records))):
        citation = Citation(evidence=found.evidence.id, quote=compact_json(found.record)[1:-1])
        for field, sentence in SENTENCES.items():
            if (
                found.subject
                and {field, *re.findall(r"{(\w+)}", sentence)} - {"device"} <= found.record.keys()
            ):
                yield Claim(
                    text=sentence.format_map(found.record | {"device": found.subject}), citations=[citation]
                )


def alterations(claim, devices, rng):
    text, named = claim.text, sorted((name for name in devices if name in claim.text), key=len, reverse=True)
    blanked = text
    for name in named:
        blanked = blanked.replace(name, "_" * len(name))

    def put(found, new):
        return text[: found.start()] + str(new) + text[found.end() :]

    for found in re.finditer(rf"\b({'|'.join(OPPOSITES)})\b", blanked):
        yield "state", put(found, OPPOSITES[found[0]])
    for found in re.finditer(r"(?<![\w.])\d+(?![\w.]\w)", blanked):
        number = int(found[0])
        yield (
            "number",
            put(
                found,
                f"{rng.choice([number + 1, number + rng.randint(2, 9), number * 10 + 1]):0{len(found[0])}}",
            ),
        )
    for name in named[:1]:
        others = sorted(other for other in devices if name_key(other) not in map(name_key, named))
        yield from (
            ("device", text.replace(name, other)) for other in rng.sample(others, min(2, len(others)))
        )
    for old, new in NEGATIONS.items():
        if found := re.search(old, blanked):
            yield "negation", put(found, new)
            break


async def test_an_altered_claim_loses_its_tick_and_no_playbook_claim_does():
    tally, kept, now = Counter(), [], datetime.now(UTC)
    for seed in SEEDS:
        rng, isp, site = (
            Random(seed),
            incidents.seeded_incident(seed, now, 6),
            scenarios.seeded_incident(seed, now),
        )
        for diagnosis in (
            await diagnose_isp(isp.isp, isp.ticket),
            await diagnose_sites(render_world(site.world), site.ticket),
        ):
            assert all(claim.verified for claim in diagnosis.claims)
            tally["playbook claims"] += len(diagnosis.claims)
            check = CitationCheck(diagnosis.evidence, diagnosis.question)
            devices = {
                f.record.get("device") or f.subject for f in records_in(diagnosis.evidence) if f.subject
            }
            for claim in [*diagnosis.claims, *written_from_the_records(diagnosis, rng)]:
                tally["true claims"] += 1
                # A claim that had no tick to lose would flatter the score.
                if check.check(claim).claim.verified:
                    tally["ticked as a model's"] += 1
                    for how, text in alterations(claim, devices, rng):
                        tally[how] += 1
                        if check.check(claim.model_copy(update={"text": text})).claim.verified:
                            kept.append(f"{claim.text} -> {text}")
    altered = [tally[how] for how in ("state", "number", "device", "negation")]
    print(dict(tally), f"{len(kept)} of {sum(altered)} altered claims kept their tick", *kept, sep="\n")
    assert min(altered) > 80
    assert tally["ticked as a model's"] > 0.85 * tally["true claims"]
    assert len(kept) <= sum(altered) / 100
