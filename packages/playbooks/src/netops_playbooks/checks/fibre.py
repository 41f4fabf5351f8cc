"""Passive fibre: each ONU against the others of its PON port."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from netops_network.tables import Seen, items, omitted_from
from netops_playbooks.access import answering, ask_all, name_of_onu, name_of_port, onus_of, unless_named
from netops_playbooks.case import Case, check
from netops_playbooks.confidence import CORROBORATED, OBSERVED, corroborated_if, inferred
from netops_playbooks.findings import Finding, Survey, blame, cut_short, survey_of, unseen
from netops_types import CauseKind, Claim
from netops_types.access_facts import NO_PON_PORT, Onu
from netops_types.capabilities import ONUS

# The sensitivity of GPON's class B+.
_LOW_DBM = -27
_DOWN = ("no_light", "power_off", "offline")
_MOST, _SEVERAL, _MAX_PORTS_READ_WHOLE = 0.8, 3, 4
Onus = Sequence[Seen[Onu]]


@check("fibre and ONUs", needs=[ONUS], stage="access")
async def check_onus(case: Case) -> Survey | None:
    """What most ONUs of a PON port share is the port's: `pon-down`, `customer-power` for a power cut in their
    streets, or `low-light`. A quarter without light, or half that are offline, may be one branch of its splitter.

    One ONU answers only a ticket that names it: `onu-no-light`, `customer-power` by its dying gasp, `low-light`
    under -27 dBm, or `device-unreachable`.
    """
    olts = await answering(case, "olt")
    answers = await onus_of(case, olts)
    omitted = omitted_from(*answers[:1])
    if omitted:  # a port's share needs those that are well too
        worst = Counter(seen.record.port for seen in items(*answers) if seen.record.state in _DOWN)
        for port, _ in worst.most_common(_MAX_PORTS_READ_WHOLE):
            answers += await ask_all(olts, ONUS(containing=port))
    by_port = defaultdict(list)
    for seen in (each for each in items(*answers) if each.record.state != "disabled"):
        by_port[seen.record.device, seen.record.port].append(seen)
    sizes = Counter(seen.record.device for onus in by_port.values() for seen in onus)
    findings = (
        found for (olt, _), onus in by_port.items() for found in _of_a_port(onus, sizes[olt] + omitted)
    )
    survey = survey_of(*(unless_named(case, found) for found in findings))
    survey.all_clear = [_state(seen) for seen in items(*answers) if seen.record.state == "online"][:1]
    survey += Survey() if all(answers) else unseen("the ONUs")
    return cut_short(survey, omitted, "{} of the ONUs with most light")


def _state(seen: Seen[Onu]) -> Claim:
    onu = seen.record
    return seen.shows(f"ONU {onu.onu} on {onu.port} of {onu.device} has the state {onu.state}.", "state")


def _light(seen: Seen[Onu]) -> Claim:
    onu = seen.record
    return seen.shows(f"ONU {onu.onu} on {onu.port} of {onu.device} receives {onu.rx_dbm:g} dBm.", "rx_dbm")


def _is_dim(seen: Seen[Onu]) -> bool:
    return seen.record.rx_dbm is not None and seen.record.rx_dbm < _LOW_DBM


def _of_a_port(onus: Onus, of_the_olt: int) -> Iterator[Finding]:
    olt, port = onus[0].record.device, onus[0].record.port
    down = [seen for seen in onus if seen.record.state in _DOWN]
    dark, unpowered = (
        [seen for seen in down if seen.record.state == each] for each in ("no_light", "power_off")
    )
    dim, total, of_all = list(filter(_is_dim, onus)), len(onus), f"of the {len(onus)} ONUs on {port} of {olt}"
    if port == NO_PON_PORT:
        total, of_all = of_the_olt, f"of the {of_the_olt} ONUs of {olt}"
    is_out = len(down) >= max(_SEVERAL, _MOST * total)
    # Subscribers switch their ONUs off, but not their fibre.
    is_cut = len(dark) >= max(_SEVERAL, total / 4) or len(down) >= max(_SEVERAL, total / 2)
    if is_cut and len(unpowered) * 2 > len(down):
        shared, found = (
            unpowered,
            blame(CauseKind.CUSTOMER_POWER, [olt]).because(
                f"{len(unpowered)} {of_all} have lost their power.",
                map(_state, unpowered[:2]),
                "Look for a power cut in their streets. The fibre carried their dying gasps.",
                basis=corroborated_if(is_out, "Nothing says that they lost it at one time."),
            ),
        )
    elif is_cut:
        shared = down if is_out else dark or down
        found = blame(CauseKind.PON_DOWN, [olt]).because(
            f"{len(shared)} {of_all} are down together.",
            map(_state, (dark or down)[:2]),
            "Check that PON port's transceiver and patch lead, then measure its feeder fibre with an OTDR.",
            explanation="" if is_out else "The others work, so suspect one branch of its splitter.",
            basis=corroborated_if(is_out and dark, "Nothing says that they lost their light at one time."),
        )
    elif len(dim) >= max(_SEVERAL, (len(onus) - len(down)) / 2):
        shared, found = (
            dim,
            blame(CauseKind.LOW_LIGHT, [olt]).because(
                f"{len(dim)} {of_all} have too little light.",
                map(_light, dim[:2]),
                f"Clean the connectors of {port}, and look for a bend in its feeder fibre.",
                basis=CORROBORATED,
            ),
        )
    else:
        shared = []
    if shared:
        affects = {name_of_onu(seen.record) for seen in shared} | (
            {name_of_port(olt, port)} if is_out else set()
        )
        yield replace(found, affects=frozenset(affects), upstream=(olt,), impact=len(shared))
    for seen in (each for each in (*down, *dim) if each not in shared):
        yield replace(_of_one(seen, len(onus) - len(down)), upstream=(name_of_port(olt, port),))


def _of_one(seen: Seen[Onu], online: int) -> Finding:
    onu, name = seen.record, name_of_onu(seen.record)
    others = f", while {online} others on {onu.port} of {onu.device} are online" if online else ""
    match onu.state:
        case "no_light":
            return blame(CauseKind.ONU_NO_LIGHT, [name], harmless=True).because(
                f"The ONU {name} has no light{others}.",
                [_state(seen)],
                "Ask the subscriber to check the fibre's plug. Then have the drop cable measured.",
                basis=corroborated_if(online, "No other ONU shows that its port works."),
            )
        case "power_off":
            return blame(CauseKind.CUSTOMER_POWER, [name], harmless=True).because(
                f"The ONU {name} has lost its power: it sent a dying gasp.",
                [_state(seen)],
                "Ask the subscriber to check the mains, and the ONU's power supply.",
                basis=OBSERVED,
            )
        case "offline":
            return blame(CauseKind.DEVICE_UNREACHABLE, [name], harmless=True).because(
                f"The ONU {name} is offline{others}.",
                [_state(seen)],
                "Ask the subscriber which of the ONU's lamps are on.",
                basis=inferred("The OLT does not say why."),
            )
    return blame(CauseKind.LOW_LIGHT, [name], harmless=True).because(
        f"The ONU {name} has too little light: {onu.rx_dbm:g} dBm.",
        [_light(seen)],
        "Have its connectors cleaned, and its drop cable checked for a bend.",
        basis=OBSERVED,
    )
