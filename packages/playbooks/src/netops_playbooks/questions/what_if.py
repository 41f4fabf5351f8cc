"""What would lose service, and what only redundancy, if devices, ports or circuits went down."""

from dataclasses import dataclass, field, replace

from netops_network.extent import in_words
from netops_network.graph import as_stated
from netops_network.identity import find_port, same_port
from netops_network.reach import Onward, Outage, left_with_one_way, reaching
from netops_network.tables import Seen, items
from netops_playbooks.access import ask_all
from netops_playbooks.case import Case, Router
from netops_playbooks.checks.default_route import gateway_of
from netops_playbooks.findings import FIX_THE_GAPS
from netops_playbooks.impact import Loss, count_people, devices_at, summed
from netops_playbooks.questions.people import name_the_subscribers
from netops_playbooks.questions.reading import Reading, kind_of
from netops_playbooks.questions.reply import AnswerDraft, CannotAnswerError
from netops_playbooks.questions.rows import Row, row_of, table_of
from netops_playbooks.questions.subjects import PORT_NAME, Subjects, is_a_name
from netops_playbooks.sites import known_sites
from netops_text.names import name_key, words
from netops_text.plain import plural, some_of
from netops_types import Claim
from netops_types.capabilities import CABLES, DEVICES, NEIGHBORS, PORTS, SITES
from netops_types.facts import Device
from netops_types.queries import MAX_ROWS

_DOWN, _LOST, _EXPOSED = "taken down", "loses service", "loses redundancy"
_MAX_NAMED = 12


@dataclass
class _Forecast:
    losses: list[Loss] = field(default_factory=list)
    exposed: list[tuple[str | None, str]] = field(default_factory=list)
    """Each with its site."""
    doubts: list[str] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    seen_from: str = ""
    unplaced: set[str] = field(default_factory=set)


async def what_if(reading: Reading) -> AnswerDraft:
    """Raises CannotAnswerError."""
    case, subjects = reading.case, reading.subjects
    routers, ports = list(subjects.routers), await _ports_named(reading)
    named = [f"{name} port {port}" for name, port in sorted(ports)]
    sites = [site for seen in subjects.circuits for site in seen.record.sites or ()]
    is_of_a_backhaul = subjects.sites and not subjects.equipment and "backhaul" in reading.query.columns
    for router in await _routers_at(reading, sites + (subjects.sites if is_of_a_backhaul else [])):
        if (gateway := await gateway_of(router)) and gateway.wan:
            routers.append(router)
            ports.add((router.name, str(gateway.wan.record.port)))
    if not (routers or subjects.devices):
        routers = await _routers_at(reading, subjects.sites)
    devices = [*(seen.record for _, seen in subjects.devices), *(router.device for router in routers)]
    dark = [] if devices else sites or subjects.sites
    if not (devices or dark):
        what = (
            f"The source of truth does not say where {subjects.circuits[0].record.id} ends."
            if subjects.circuits
            else None
        )
        raise CannotAnswerError(
            what or "The question names no device, port or circuit that a system knows.",
            "Ask again with a device's name, as in: sw-2, or sw-2:3",
        )
    outage = Outage(frozenset(each.name for each in devices) - {name for name, _ in ports}, frozenset(ports))
    forecast = _Forecast(
        claims=[claim for seen in subjects.circuits for claim in row_of(seen).claims(["commit_mbps"])]
    )
    cut_off = await _among_the_routers(case, routers, outage, forecast) if routers else []
    places = [*dark, *(each.site for each in (*devices, *(router.device for router in cut_off)))]
    gone = outage.devices | {router.name for router in cut_off}
    for site in {name_key(each): each for each in places if each}.values():
        await _at_a_site(reading, site, replace(outage, devices=gone), forecast, is_dark=site in dark)
    listed = {name for loss in forecast.losses for name in loss.names}
    forecast.losses.append(Loss(None, others=sorted(gone - listed)))
    circuits = [seen.record.id for seen in subjects.circuits]
    wans = [] if circuits else [f"{name} port {port}" for name, port in sorted(ports)]
    taken = dict.fromkeys([*circuits, *sorted(outage.devices), *named, *wans]) or dark
    if circuits and (
        others := [word for word in reading.query.containing if is_a_name(word) and word.isupper()]
    ):
        forecast.doubts.append(f"No system knows {some_of(others, 4)}, so that was left out.")
    reply = _reply(forecast, outage, " and ".join(taken))
    if forecast.unplaced and not reply.impact.devices:
        raise await _unknown_below([each for each in routers if each.name in forecast.unplaced])
    if reading.uses("subscriber", "who"):
        await name_the_subscribers(case, [seen for loss in forecast.losses for seen in loss.sessions], reply)
    if subjects.account:
        own = {name_key(each) for each in (subjects.account, subjects.login) if each}
        cells = (
            cell
            for table in reply.tables
            if table.title == "Subscribers"
            for row in table.rows
            for cell in row
        )
        is_among = any(name_key(str(cell)) in own for cell in cells)
        who = f"{subjects.login or subjects.account} is{'' if is_among else ' not'}"
        reply.summary = f"{who} among those who are online and would lose service. {reply.summary}"
    return reply


async def _unknown_below(devices: list[Router]) -> CannotAnswerError:
    """ "Nothing would lose service" would read as a go-ahead."""
    rows = [row_of(seen) for seen in items(*await ask_all(devices, NEIGHBORS()))]
    names = some_of((each.name for each in devices), 4)
    summary = f"No system shows whose traffic passes {names}, so all that is behind it may lose service."
    summary += (
        f" Its neighbours: {some_of((row['peer'] for row in rows if row['peer']), _MAX_NAMED)}." * bool(rows)
    )
    tables = [table_of("Neighbours", rows, ["device", "port", "peer", "peer_port"])] if rows else []
    return CannotAnswerError(summary, "Ask for its ports, radio links or ONUs.", tables)


async def _routers_at(reading: Reading, sites: list[str]) -> list[Router]:
    return await replace(reading, subjects=Subjects(sites=sites)).routers()


async def _ports_named(reading: Reading) -> set[tuple[str, str]]:
    """Each with its device. One that is also named alone goes down whole."""
    query, subjects, found = reading.query, reading.subjects, set[tuple[str, str]]()
    loose = [
        word
        for word in query.containing
        if word.isdigit() or (word[0].isalpha() and is_a_name(word)) or PORT_NAME.search(word)
    ]
    if loose and subjects.equipment[1:] and not subjects.circuits:
        summary = f"It is not clear of which device {some_of(loose, 4)} is a port, and no system knows it as a device."
        raise CannotAnswerError(summary, "Ask with the impact command, as in: impact sw-1:3 sw-2")
    for device in subjects.equipment:
        targets = (each.partition(":") for each in query.about)
        given = [port for name, _, port in targets if name_key(name) == name_key(device.name)]
        wanted = given if any(given) else [] if subjects.circuits else loose
        names = await _ports_of(subjects, device) if wanted else {}
        for each in filter(None, wanted):
            if not (port := find_port(each, names)):
                known = f"Its ports are {some_of(names, 30)}." if names else "Its ports could not be read."
                raise CannotAnswerError(
                    f"{device.name} has no port {each}. {known}", "Ask again with one of them."
                )
            found |= {(device.name, port)} if all(wanted) else set()
    return found


async def _ports_of(subjects: Subjects, device: Device) -> dict[str, str]:
    names = [
        name for router in subjects.routers if router.name == device.name for name in await router.ports()
    ]
    for system, seen in subjects.devices:
        if seen.record is device and system.has(PORTS):
            answer = await system.ask(PORTS(site=device.site, device=device.name, limit=MAX_ROWS))
            names += [str(port.record.port) for port in items(answer)]
    return {name: name for name in names}


async def _among_the_routers(
    case: Case, routers: list[Router], outage: Outage, forecast: _Forecast
) -> list[Router]:
    """Gives those that would be cut off."""
    from netops_playbooks.journey.estate import Estate
    from netops_playbooks.paths.routers import RoutedNetwork
    from netops_playbooks.paths.survival import Routing

    network = await RoutedNetwork(replace(case, named_routers=routers)).discover()
    if unread := [each.name for each in routers if each.name not in (*network.routers, *network.leaves)]:
        raise CannotAnswerError(
            f"{unread[0]} does not answer, so what depends on it is unknown.", FIX_THE_GAPS
        )
    survival = (await Routing(Estate(case, network)).read()).without(outage)
    forecast.doubts += survival.doubts + [
        f"It was not possible to see {spot}." for spot in network.blind_spots
    ]
    forecast.claims += survival.claims or [
        claim for seen in network.devices[:1] for claim in row_of(seen).claims(["state"])
    ]
    known = {seen.record.name: seen.record for seen in network.devices}
    forecast.exposed += [(known[name].site, name) for name in sorted(survival.exposed) if name in known]
    forecast.seen_from, forecast.unplaced = survival.seen_from, survival.unplaced
    return [Router(routers[0].system, known.get(name) or Device(name=name)) for name in sorted(survival.lost)]


async def _at_a_site(
    reading: Reading, site: str, outage: Outage, forecast: _Forecast, *, is_dark: bool
) -> None:
    case = reading.case
    routers = [router.name for router in await _routers_at(reading, [site])]
    known = (await known_sites(site, case.with_sites)).called(site)
    scopes = [scope for scope in known if scope.system.has(SITES)]
    every = await devices_at(scopes)
    is_dark = is_dark or (bool(routers) and outage.devices.issuperset(routers))
    if not (every or is_dark):
        return
    for scope in scopes:
        answer = await scope.system.ask(DEVICES(site=scope.site.id, limit=MAX_ROWS))
        forecast.doubts += (
            [] if answer and answer.is_whole else [f"Not every device at {site} could be read."]
        )
    lost = (
        [seen.record.name for seen in every]
        if is_dark
        else await _cut_off(case, site, every, routers, outage, forecast)
    )
    loss = Loss(
        site,
        [seen for seen in every if seen.record.name in lost],
        [name for name in routers if name in outage.devices],
    )
    if loss.names or is_dark:
        await count_people(
            case,
            loss,
            routers,
            is_whole_site=is_dark or len(loss.devices) == len(every),
            by_name=reading.uses("subscriber", "who"),
        )
        loss.site = known[-1].site.name if known else site
        forecast.losses.append(loss)
        forecast.claims += loss.claims + [
            claim for seen in loss.devices[:2] for claim in row_of(seen).claims(["state", "upstream_port"])
        ]
    else:
        forecast.claims += row_of(every[0]).claims(["state"])


async def _cut_off(
    case: Case, site: str, every: list[Seen[Device]], routers: list[str], outage: Outage, forecast: _Forecast
) -> list[str]:
    """By the uplinks that the controllers see, and the cables on record, which show a ring's blocked link too."""
    spelt = {name_key(name): name for name in (*routers, *(seen.record.name for seen in every))}
    cables = items(await case.ask(CABLES(site=site, limit=MAX_ROWS)))
    ways: dict[frozenset[str], Onward] = {}
    for edge in [*as_stated(every), *as_stated(cables)]:
        near, far = spelt.get(name_key(edge.device)), spelt.get(name_key(edge.peer))
        if near and far and edge.seen.fields.get("status") in (None, "Connected"):
            ends = ((near, edge.port), (far, edge.peer_port))
            needs = frozenset(
                (name, taken)
                for name, port in ends
                for device, taken in outage.ports
                if device == name and port and _is_port(port, str(taken))
            )
            known = ways.get(frozenset((near, far)))
            ways[frozenset((near, far))] = Onward(near, far, needs | (known.needs if known else frozenset()))
    placed = {end for way in ways.values() for end in way[:2]}
    tops = [
        seen.record.name for seen in every if not seen.record.upstream and seen.record.kind != "access_point"
    ]
    roots = {name for name in routers if name in placed} or set(tops)
    before, after = list(ways.values()), [way for way in ways.values() if not outage.cuts(way)]
    lost = reaching(roots, before) - reaching(roots - outage.devices, after) | outage.devices
    forecast.exposed += [
        (site, name) for name in sorted(left_with_one_way(roots - outage.devices, before, after))
    ]
    leaves = {seen.record.name for seen in every if seen.record.kind == "access_point"}
    if (
        unplaced := [seen.record.name for seen in every if seen.record.name not in {*placed, *roots, *lost}]
    ) and not (outage.devices <= leaves and not outage.ports):
        forecast.doubts.append(
            f"No system says what {some_of(unplaced, 4)} hang from, so they may be lost too."
        )
    return [seen.record.name for seen in every if seen.record.name in lost]


def _is_port(known: str, taken: str) -> bool:
    """A controller has only a port's number."""
    return same_port(known, taken) or (taken.isdigit() and words(known)[-1:] == [taken])


def _reply(forecast: _Forecast, outage: Outage, taken: str) -> AnswerDraft:
    rows = []
    for loss in forecast.losses:
        rows += [
            Row({"name": name, "site": loss.site, "kind": "router" if loss.site else None}, [])
            for name in loss.others
        ]
        rows += [row_of(seen, loss.site) for seen in loss.devices]
    for row in rows:
        row.values |= {
            "effect": _DOWN if row["name"] in outage.devices else _LOST,
            "kind": kind_of(row["kind"]),
        }
    lost = [row for row in rows if row["effect"] == _LOST]
    rows += [Row({"name": name, "site": site, "effect": _EXPOSED}, []) for site, name in forecast.exposed]
    impact = summed([loss for loss in forecast.losses if loss.names or loss.site])
    impact.devices = [row["name"] for row in lost]
    kinds = [
        (sum(row["kind"] == kind for row in lost), str(kind or "device").replace("_", " "))
        for kind in dict.fromkeys(row["kind"] for row in lost)
    ]
    counted = " and ".join(", ".join(plural(count, kind) for count, kind in kinds).rsplit(", ", 1))
    people = in_words(impact.model_copy(update={"devices": None, "sites": None}))
    at = f" at {some_of(impact.sites, _MAX_NAMED)}" if impact.sites else ""
    if lost:
        summary = f"If {taken} went down, {counted}{at} would lose service"
        summary += (
            f", with {people}" * bool(people) + f": {some_of((row['name'] for row in lost), _MAX_NAMED)}."
        )
    else:
        summary = f"If {taken} went down, no other device would lose service"
        whose = "their" if " and " in taken else "its"
        summary += f", but {whose} own {people} would drop." if impact.clients or impact.subscribers else "."
    if exposed := [name for _, name in forecast.exposed]:
        summary += f" {some_of(exposed, _MAX_NAMED)} would lose redundancy."
    table = table_of(f"If {taken} went down", rows, ["name", "effect", "kind", "site", "clients", "upstream"])
    table.evidence = table.evidence or list(
        dict.fromkeys(c.evidence for claim in forecast.claims for c in claim.citations)
    )
    seen_from = f", as seen from {forecast.seen_from}" if forecast.seen_from else ""
    return AnswerDraft(
        summary,
        f"what would lose service if {taken} went down{seen_from}",
        [table],
        forecast.claims[:6],
        forecast.doubts,
        impact,
    )
