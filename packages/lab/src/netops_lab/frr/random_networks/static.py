"""Static routes. Only those to Null0 are ever redistributed, and at distance 1 they race with nothing."""

from netops_lab.frr.random_networks.draft import ConfigurationDraft
from netops_lab.frr.random_networks.plan import Family, PlannedRouter


def write_static(draft: ConfigurationDraft) -> None:
    for family in draft.plan.families:
        for router in draft.plan.routers:
            _discards(draft, family, router)
            _detours(draft, family, router)


def _route(draft: ConfigurationDraft, family: Family, router: PlannedRouter, words: str) -> None:
    draft.option("static route", router, (f"{family.ip} route {words}",))


def _discards(draft: ConfigurationDraft, family: Family, router: PlannedRouter) -> None:
    if draft.chance(0.3):
        _route(draft, family, router, f"{router.customers(family, draft.random.choice([20, 22]))} Null0")
    if draft.chance(0.5):
        # Several routers of an AS hold this one, so OSPF and BGP must choose between them.
        _route(draft, family, router, f"{family.public(router.system.block, 240, 24)} Null0")


def _detours(draft: ConfigurationDraft, family: Family, router: PlannedRouter) -> None:
    random = draft.random
    adjacent = [other.address(family) for port in router.ports for other in port.others]
    colleagues = [other.loopback(family) for other in router.system.routers if other is not router]
    strangers = [other for other in draft.plan.routers if other.system is not router.system]
    if draft.chance(0.25):
        draft.with_static_default.add((router, family))
        _route(draft, family, router, f"{family.pick('0.0.0.0/0', '::/0')} {random.choice(adjacent)}")
    if draft.chance(0.4):
        # The distances fall on each side of eBGP's, OSPF's and iBGP's.
        distance = random.choice(["", " 15", " 100", " 150", " 250"])
        prefix = random.choice(strangers).customers(family)
        _route(draft, family, router, f"{prefix} {random.choice(adjacent + colleagues)}{distance}")
    private = family.pick("203.0.113.0/24", "2001:db8:ffff::/48")
    shape = random.choice(["ECMP", "floating", "recursive", "none", "none"])
    if shape == "recursive":
        far = random.choice(strangers).customers(family, host=9).partition("/")[0]
        _route(draft, family, router, f"{private} {random.choice([far, *colleagues])}")
    elif shape != "none":
        for index, next_hop in enumerate(random.sample(adjacent, min(3, len(adjacent)))):
            distance = f" {1 + 100 * index}" if shape == "floating" and index else ""
            _route(draft, family, router, f"{private} {next_hop}{distance}")
