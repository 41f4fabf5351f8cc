"""A site whose devices are up, but whose way to the internet is not."""

from netops_playbooks.findings import Finding, Survey
from netops_playbooks.records import Answer, cite, claim
from netops_playbooks.scope import Scope
from netops_types import CauseKind
from netops_types.facts import Device, Health, Link


async def check_wan(scope: Scope, devices: Answer[Device] | None, *, matters: bool) -> Survey:
    """`matters` says whether the ticket could be about the internet connection at all."""
    system, site = scope.system, scope.site
    if not system.has("health"):
        return Survey()
    answer = await system.ask("health", Health, site=site.id)
    parts = [seen for seen in (answer.items if answer else []) if seen.record.part in ("internet", "wan")]
    failing = [seen for seen in parts if seen.record.status == "error"]
    counts = (devices.listing.counts if devices else None) or {}
    if answer and not failing:
        well = [seen for seen in parts if seen.record.part == "internet" and seen.record.status == "ok"]
        warned = [seen.record.part for seen in parts if seen.record.status == "warning"]
        return Survey(
            all_clear=[
                claim("Its internet connection is reported ok.", cite(seen, "status")) for seen in well
            ],
            notes=[f"The controller shows a warning for the site's {part} connection." for part in warned],
        )
    unseen = Survey(blind_spots=["the site's internet connection"] if matters else [])
    if not counts.get("gateway_online"):  # a lost gateway is the outage check's finding
        return Survey() if answer else unseen

    found = await system.ask("devices", Device, site=site.id, kind="gateway", state="online", limit=1)
    if not found or not found.items:
        return unseen
    gateway = found.items[0].record.name
    links = await system.ask("links", Link, site=site.id, devices=[gateway], limit=5)
    dead = [
        seen
        for seen in (links.items if links else [])
        if seen.record.device == gateway and seen.record.up is False
    ]
    if not failing and not dead:
        return unseen
    claims = [
        *(
            claim(f"The site's {seen.record.part} connection is failing.", cite(seen, "status"))
            for seen in failing[:1]
        ),
        claim(f"Its gateway, {gateway}, is online.", cite(found.items[0], "state")),
        *(claim(f"The WAN link of {gateway} is down.", cite(seen, "up")) for seen in dead),
    ]
    finding = Finding(
        kind=CauseKind.WAN_DOWN,
        entities=(gateway,),
        headline=f"{site.name} has lost its internet connection at {gateway}.",
        explanation="Its WAN port has no link." if dead else "The gateway is up, so look beyond it.",
        confidence="high" if dead else "medium",
        claims=tuple(claims),
        next_steps=(
            f"Check the circuit that feeds {gateway}: its modem or optics, its cable, and the provider.",
        ),
        devices=frozenset([gateway]),
        is_outage=True,
        impact=1 + counts.get("online", 0),
    )
    return Survey(findings=[finding])
