"""Whether finding nothing proves anything. If it does not, this names the test that would."""

from netops_playbooks.case import Part
from netops_playbooks.examination import Examination
from netops_playbooks.findings import FIX_THE_GAPS, Unsettled
from netops_playbooks.sites import ASK_AGAIN
from netops_text.names import name_key, words
from netops_text.plain import some_of
from netops_types import IncidentClass
from netops_types.capabilities import ACCOUNTS, SITES
from netops_types.ticket import OUTAGES

_PARTS: dict[Part, tuple[str, str]] = {
    "devices": ("the devices that it depends on", "Enable the site's controller, or look at them by hand."),
    "internet": (
        "the way to the internet",
        "Enable the site's router, or from a client: get a lease, look up a name, and ping the internet.",
    ),
    "load": ("the load on the uplink", "Enable the monitoring system, or read the uplink's traffic by hand."),
    "account": (
        "the subscriber's bills and plan",
        "Enable the billing system, or look the account up there.",
    ),
    "client": ("the client that it is about", "Ask again with the client's name, MAC or IP address."),
    "logins": ("a login that works", "Try a login, and read the RADIUS server's log."),
    "controller": ("how the controller itself is", "Look at its host, its log and its disk."),
    "path": ("the routers that it is about", "Ask again with a site, a router or an account."),
}


def where(examination: Examination) -> str:
    case = examination.case
    if case.site:
        names = [device.name for device in case.subject.named or case.subject.located]
        return f"on the path of {some_of(names, 3)} at {case.site}" if names else f"at {case.site}"
    cleared = (check.about for check, result in examination.results.items() if result and result.all_clear)
    return f"in {some_of(cleared, 4) or 'what could be read'}"


def what_was_not_seen(examination: Examination) -> Unsettled | None:
    case, survey = examination.case, examination.survey
    nothing, missing = f"Nothing was found {where(examination)}", _parts_not_seen(examination)
    if examination.is_settled_by_the_path:
        is_of_ipv6 = case.ticket.path.ip_version == 6  # which the probes have tried
        for what, test in case.ticket.out_of_sight if survey.checked and not is_of_ipv6 else ():
            return Unsettled(f"{survey.checked[0]} But no enabled system shows {what}.", test)
        return None
    if case.questions:
        return Unsettled(" ".join(case.questions), "Ask again with the site's name, or an account number.")
    if unknown := case.subject.unknown_names:
        return Unsettled(f"There is no device '{unknown[0]}' at {case.site}.", "Check its name and its site.")
    if survey.unsettled:
        return survey.unsettled[0]
    if case.unplaced and not case.site and (missing or not survey.all_clear):
        if case.account:
            return Unsettled(f"{nothing}, and no system says at which site the subscriber is.", ASK_AGAIN)
        summary = f"{nothing}. {case.unplaced.summary}" if survey.all_clear else case.unplaced.summary
        return case.unplaced._replace(summary=summary)
    if spots := " or ".join(dict.fromkeys(survey.blind_spots)):
        return Unsettled(f"{nothing}, but it was not possible to see {spots}.", FIX_THE_GAPS)
    if topics := " or ".join(examination.untested_topics):
        step = "Name the site or the subscriber's account, or enable the systems that docs/mcp-fleet.md gives for it."
        return Unsettled(f"{nothing}, but nothing could be tested for {topics}.", step)
    if not survey.all_clear:
        return Unsettled("The ticket names nothing that the enabled systems know.", _PARTS["path"][1])
    for what, test in [*case.ticket.out_of_sight, *(_PARTS[part] for part in missing)]:
        return Unsettled(f"{nothing}, but no enabled system shows {what}.", test)
    return None


def what_is_still_wrong(examination: Examination) -> Unsettled | None:
    """It does not fit the ticket, but the ticket may have been misread."""
    for each in examination.candidates():
        found = each.finding
        is_grave = each.is_active and (found.extent == "site" or (found.is_outage and found.impact >= 1))
        if each.tier or (is_grave and examination.case.ticket.complains):
            summary = f"Nothing {where(examination)} surely explains this, but all is not well."
            return Unsettled(f"{summary} {found.headline}", found.steps[0], found.claims)
    return None


def _parts_not_seen(examination: Examination) -> list[Part]:
    """Of those that the complaint depends on. A paid bill says nothing about the network."""
    case, ticket = examination.case, examination.case.ticket
    is_of_wifi = ticket.symptom in (IncidentClass.SLOW_WIFI, IncidentClass.AP_UNREACHABLE)
    names_a_device = not set(map(name_key, ticket.devices)) <= {name_key(each.name) for each in case.routers}
    is_of_one_client = (
        ticket.is_about_a_client and ticket.reports_a_loss and ticket.symptom == IncidentClass.OTHER
    )
    is_known_host = case.account or case.subject.named or any(scope.clients for scope in case.scopes)
    people = [
        name for name in ticket.names if " " in name and set(words(name)).isdisjoint(words(case.site or ""))
    ]
    needed: dict[Part, object] = {
        "devices": is_of_wifi or names_a_device or case.scopes or case.planned_scopes or case.account,
        "internet": not (ticket.reports_lost_devices or names_a_device),
        "load": ticket.symptom == IncidentClass.SLOW_WIFI
        or (ticket.may_be_slowness and not (names_a_device or case.account)),
        "path": ticket.path.protocols or (case.ends > len(case.named_routers) and not is_known_host),
        "client": is_of_one_client and not is_known_host,
        "account": case.account or (people and case.providers(ACCOUNTS) and not ticket.is_about_many),
        "logins": case.account.username if case.account else ticket.is_about_logins,
    }
    controllers = case.providers(SITES)
    is_of_a_controller = ticket.topics == {IncidentClass.CONTROLLER_FAILURE} and ticket.symptom not in OUTAGES
    if is_of_a_controller and not (ticket.is_about_many or ticket.site or case.site):
        needed = {"controller": True, "devices": case.has_silent_controller or not controllers}
    elif not case.serves_clients:
        needed = {"path": True}
    results = examination.results.items()
    read = (
        check for check, r in results if r and (r.all_clear or any(f.extent == "site" for f in r.findings))
    )
    seen = {part for check in read for part in check.covers}
    return [part for part, is_needed in needed.items() if is_needed and part not in seen and ticket.complains]
