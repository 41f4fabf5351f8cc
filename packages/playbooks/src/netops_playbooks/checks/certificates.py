"""Certificates of access points and of controllers: expired, about to, or renewed and not loaded."""

from dataclasses import replace

from netops_network.symptoms import STALE
from netops_network.tables import Seen, items
from netops_playbooks.case import Case, check
from netops_playbooks.checks.cluster import controller_of, pod_log
from netops_playbooks.confidence import OBSERVED, inferred
from netops_playbooks.findings import LOST, Finding, Survey, blame, clock, on_record, survey_of, unseen
from netops_playbooks.scope import lost_devices
from netops_text.names import named_in
from netops_text.plain import some_of
from netops_types import CauseKind, Claim, IncidentClass
from netops_types.capabilities import CERTIFICATES, DEVICE_CERTIFICATES, PODS
from netops_types.ops_facts import Certificate

# cert-manager renews a 90-day certificate with 30 days left.
_SOON_DAYS = 21


@check(
    "certificates",
    needs=[DEVICE_CERTIFICATES, CERTIFICATES],
    stage="audit",
    topics=[IncidentClass.CERT_ROTATION],
    looks_behind=LOST,
)
async def check_certificates(case: Case) -> Survey | None:
    """`cert-expired`; `cert-expiring`: within 21 days; `cert-not-loaded`: a pod that is older than its
    certificate logs an expired one.
    """
    answers = await case.ask_controllers(DEVICE_CERTIFICATES(limit=50))
    cluster = await case.ask(CERTIFICATES(limit=50))
    lost = [seen.record for seen in items(*[await lost_devices(scope) for scope in case.scopes])]
    retired = {d.name for d in lost if d.last_seen and case.ticket.window.since - d.last_seen > STALE}
    held = [seen for seen in items(*answers) if seen.record.name not in retired]
    meant = _meant(case, items(cluster))
    on_devices, served = ([s for s in each if s.record.days_left is not None] for each in (held, meant))
    if not (on_devices or any(seen.record.days_left is not None for seen in items(cluster))):
        return unseen("any certificate") if answers or case.providers(CERTIFICATES) else None

    found = [_expired(on_devices), *(_of_controller(case, _expired([seen]), seen) for seen in served)]
    found += [await _not_loaded(case, served), _expiring(on_devices) or _expiring(served)]
    if undated := [seen.record.name for seen in held + meant if seen.record.days_left is None]:
        return survey_of(*found) + unseen(f"when the certificate of {some_of(undated, 3)} expires")
    first = min(on_devices + served, key=lambda seen: seen.record.days_left or 0, default=None)
    clear = first and _days_left(first, "The first to expire:")
    return survey_of(*found, clear=[clear])


def _meant(case: Case, served: list[Seen[Certificate]]) -> list[Seen[Certificate]]:
    """A ticket that names a certificate or its host is about that one."""
    named = [s for s in served if named_in(case.ticket.complaint, [s.record.name, *(s.record.hosts or ())])]
    controllers = [seen for seen in served if controller_of(case, seen.record.name, seen.record.namespace)]
    return named or (controllers if case.site else served)


def _of_controller(case: Case, cause: Finding | None, seen: Seen[Certificate]) -> Finding | None:
    """A controller's certificate cuts off all of its devices. Any other explains none."""
    is_controllers = controller_of(case, seen.record.name, seen.record.namespace) is not None
    return cause and replace(cause, affects=frozenset(), explains=LOST if is_controllers else frozenset())


def _days_left(seen: Seen[Certificate], which: str) -> Claim:
    return seen.shows(
        f"{which} {seen.record.name} has {seen.record.days_left} days left.", "days_left", "problem"
    )


def _renewal(certificate: Certificate) -> str:
    if certificate.namespace:
        return f"See why it is not renewed: kubectl -n {certificate.namespace} describe certificate {certificate.name}"
    return f"Issue a new certificate for {certificate.name}, and install it there."


def _expired(certificates: list[Seen[Certificate]]) -> Finding | None:
    found = [seen for seen in certificates if (seen.record.days_left or 0) < 0]
    if not found:
        return None
    names = [seen.record.name for seen in found]
    dated = [(seen, clock(seen.record.expires)) for seen in found[:3] if seen.record.expires]
    claims = [s.shows(f"The certificate {s.record.name} expired at {time}.", "expires") for s, time in dated]
    headline = f"The certificate of {some_of(names, 3)} has expired."
    cause = blame(CauseKind.CERT_EXPIRED, names).because(
        headline, claims, _renewal(found[0].record), basis=OBSERVED
    )
    return on_record(cause, LOST)


def _expiring(certificates: list[Seen[Certificate]]) -> Finding | None:
    found = [seen for seen in certificates if 0 <= (seen.record.days_left or 0) <= _SOON_DAYS]
    if not found:
        return None
    names = [seen.record.name for seen in found]
    claims = [_days_left(seen, "The certificate") for seen in found[:3]]
    headline = f"The certificate of {some_of(names, 3)} is about to expire."
    advice = _renewal(found[0].record)
    return blame(CauseKind.CERT_EXPIRING, names, harmless=True).because(
        headline, claims, advice, basis=OBSERVED
    )


async def _not_loaded(case: Case, certificates: list[Seen[Certificate]]) -> Finding | None:
    """Many programs reload a certificate by themselves, so an old pod alone proves nothing."""
    valid = [seen for seen in certificates if seen.record.issued and (seen.record.days_left or 0) >= 0]
    pods = items(await case.ask(PODS(limit=50))) if valid else []
    pairs = [
        (seen, each)
        for seen in valid
        for each in pods
        if each.record.namespace == seen.record.namespace
        and named_in(seen.record.name, [each.record.workload or each.record.name])
        if each.record.started and seen.record.issued and each.record.started < seen.record.issued
    ]
    for seen, each in pairs[:3]:
        certificate, pod = seen.record, each.record
        refusal = next((line for line in await pod_log(case, each) if line.says("certificate_expired")), None)
        if refusal:
            name = pod.workload or pod.name
            renewed = f"{certificate.name} was renewed, and has {certificate.days_left} days left."
            claims = [seen.shows(renewed, "issued"), each.shows(f"{pod.name} is older than that.", "started")]
            cause = blame(CauseKind.CERT_NOT_LOADED, [name]).because(
                f"{certificate.name} was renewed, but {name} still serves the old certificate.",
                [*claims, refusal.shows("Its log still speaks of an expired certificate.", "message")],
                f"Restart it: kubectl -n {pod.namespace} delete pod {pod.name}",
                basis=inferred("The expired certificate in its log could be a client's."),
            )
            return _of_controller(case, on_record(cause), seen)
    return None
