"""A controller that has failed in its cluster, while its devices go on forwarding."""

import re
from dataclasses import replace
from datetime import timedelta

from netops_network.tables import Seen, items
from netops_playbooks.case import Case, check
from netops_playbooks.checks.history import around
from netops_playbooks.confidence import OBSERVED, Doubt, inferred
from netops_playbooks.findings import LOST, Finding, Survey, blame, on_record, site_wide, survey_of, unseen
from netops_text.names import named_in
from netops_text.plain import some_of
from netops_types import CauseKind, Claim, IncidentClass
from netops_types.capabilities import ENDPOINTS, POD_LOG, PODS, SESSIONS, SITES, WORKLOADS
from netops_types.facts import Event
from netops_types.ops_facts import ClusterObject

_MAX_OBJECTS = 50


def controller_of(case: Case, name: str, namespace: str | None) -> str | None:
    """The kind of controller that this object is part of."""
    tools = filter(None, (system.tool(SITES) for system in case.systems))
    found = (tool for tool in tools if re.search(tool.patterns.get("workload", "$^"), f"{namespace} {name}"))
    return next((tool.preset or tool.server for tool in found), None)


def controllers_meant(case: Case) -> set[str]:
    """Those that the ticket names or that are silent; or else the site's; or else all."""
    controllers = case.providers(SITES)
    named = [s for s in controllers if s.is_silent or s.server in case.ticket.complaint.lower()]
    meant = named or [scope.system for scope in case.scopes] or controllers
    return {tool.preset or tool.server for system in meant if (tool := system.tool(SITES))}


async def pod_log(case: Case, seen: Seen[ClusterObject]) -> list[Seen[Event]]:
    pod, window = seen.record, around(case.ticket.window, timedelta(hours=6))
    container = next(iter((pod.detail or {}).get("containers") or ()), None)
    # The crash is in the run before the last restart.
    previous = pod.healthy is False and bool(pod.restarts)
    question = POD_LOG(
        namespace=pod.namespace, pod=pod.name, container=container, previous=previous, **window
    )
    return items(await case.ask_about(seen, question))


@check(
    "the controllers' cluster",
    needs=[PODS],
    stage="controller",
    covers=["controller"],
    topics=[IncidentClass.CONTROLLER_FAILURE],
    looks_behind=[CauseKind.SITE_UNREACHABLE],
)
async def check_cluster(case: Case) -> Survey | None:
    """`volume-full`, `out-of-memory`, `crash-loop`, `no-endpoints`: pods with a preset's id in their name or
    namespace, and their last log.
    """
    pods, services = [await case.ask(capability(limit=_MAX_OBJECTS)) for capability in (PODS, ENDPOINTS)]
    if not (pods and services and pods.items):
        return unseen("the cluster")
    meant = controllers_meant(case)

    def is_meant(seen: Seen[ClusterObject]) -> bool:
        each = seen.record
        is_named = named_in(case.ticket.complaint, filter(None, [each.workload or each.name, each.namespace]))
        return bool(is_named) or controller_of(case, each.name, each.namespace) in meant

    is_recognised = any(map(is_meant, pods.items + services.items))
    sick_pods, empty = (
        [s for s in found.items if s.record.healthy is False and (is_meant(s) or not is_recognised)]
        for found in (pods, services)
    )
    # What a broken workload stands on, such as its database, is beside it and may not share its name.
    beside = {seen.record.namespace for seen in sick_pods}
    unwell = [seen for seen in pods.items if seen.record.healthy is False]
    sick_pods += [seen for seen in unwell if seen.record.namespace in beside and seen not in sick_pods]
    cause = await _root(case, sick_pods, empty if not pods.has_bad_rows else [])
    unknown = [s.record.name for s in pods.items + services.items if s.record.healthy is None and is_meant(s)]
    if cause is None and unknown:
        return unseen(f"the health of {some_of(unknown, 3)}")
    if cause is None:
        counts = pods.listing.counts or {}
        text = f"Of the cluster's pods, {counts.get('healthy', 0)} are healthy, and none of the controllers' is not."
        return survey_of(clear=[pods.header.shows(text, "counts")])
    if not is_recognised:  # it may have nothing to do with any controller
        return survey_of(on_record(replace(cause, basis=inferred("No pod is recognisably a controller's."))))
    claims, why = (
        (*cause.claims, *await _still_forwarding(case)),
        "Access points go on forwarding without it.",
    )
    cause = replace(cause, affects=frozenset(), explanation=why, claims=claims)
    if case.has_silent_controller and IncidentClass.CONTROLLER_FAILURE not in case.ticket.topics:
        unsure = inferred("The controller does not answer, so the site itself could not be seen.")
        return survey_of(replace(site_wide(cause), basis=unsure, impact=0.5))
    return survey_of(on_record(cause, LOST))


async def _still_forwarding(case: Case) -> list[Claim]:
    sessions = await case.ask(SESSIONS(limit=1))
    online = (sessions.listing.counts or {}).get("online") if sessions else None
    text = f"RADIUS still has {online} sessions online."
    return [sessions.header.shows(text, "counts")] if sessions and online else []


async def _root(
    case: Case, pods: list[Seen[ClusterObject]], services: list[Seen[ClusterObject]]
) -> Finding | None:
    # A full database takes down what stands on it, so every broken workload is read before one is blamed.
    distinct = {seen.record.workload or seen.record.name: seen for seen in reversed(pods)}
    found = [await _pod(case, seen) for seen in list(distinct.values())[::-1][:3]]
    found.sort(key=lambda cause: (cause.kind != CauseKind.VOLUME_FULL, cause.kind != CauseKind.OUT_OF_MEMORY))
    if found:
        is_clear = len(distinct) == 1 or found[0].kind == CauseKind.VOLUME_FULL
        return found[0] if is_clear else found[0].doubted(Doubt("Several pods fail, for different reasons."))
    if not services:
        return None
    service = services[0].record
    kubectl = f"kubectl -n {service.namespace}"
    question = WORKLOADS(namespace=service.namespace, containing=service.name)
    workloads = items(await case.ask_about(services[0], question))
    stopped = next((seen for seen in workloads if seen.record.wanted == 0), None)
    scaled = stopped and stopped.shows(f"{stopped.record.name} is scaled to zero.", "wanted")
    return blame(CauseKind.NO_ENDPOINTS, [service.name]).because(
        f"The service {service.name} has no endpoints.",
        [services[0].shows(f"The service {service.name} has no ready endpoint.", "ready"), scaled],
        f"Find out why, then: {kubectl} scale {stopped.record.kind}/{stopped.record.name} --replicas=1"
        if stopped
        else f"Compare its selector with the pods' labels: {kubectl} describe service {service.name}",
        basis=OBSERVED if len(services) == 1 else inferred("Several services have no endpoint."),
    )


async def _pod(case: Case, seen: Seen[ClusterObject]) -> Finding:
    pod = seen.record
    name, kubectl = pod.workload or pod.name, f"kubectl -n {pod.namespace}"
    text = f"The pod {pod.name} is not healthy, after {pod.restarts or 0} restarts."
    state = seen.shows(text, "last_exit", "workload")
    if "OOMKilled" in (pod.last_exit or ""):
        advice = f"Raise its memory limit, after a look at: {kubectl} describe pod {pod.name}"
        return blame(CauseKind.OUT_OF_MEMORY, [name]).because(
            f"{name} keeps being killed for lack of memory.", [state], advice, basis=OBSERVED
        )
    log = await pod_log(case, seen) if pod.restarts or pod.started else []
    if full := next((line for line in log if line.says("disk_full")), None):
        claims = [state, full.shows("Its log says that its disk is full.", "message")]
        return blame(CauseKind.VOLUME_FULL, [name]).because(
            f"The volume of {name} is full.",
            claims,
            f"Enlarge its claim, or free space: {kubectl} get pvc",
            basis=OBSERVED,
        )
    is_looping = pod.problem == "CrashLoopBackOff"
    return blame(CauseKind.CRASH_LOOP if is_looping else CauseKind.DAEMON_DOWN, [name]).because(
        f"{name} keeps crashing." if is_looping else f"{name} is not running properly.",
        [state, *(line.shows("This was its last log line.", "message") for line in log[:1])],
        f"Read why: {kubectl} "
        + (f"logs {pod.name} --previous" if is_looping else f"describe pod {pod.name}"),
        "If it began with a rollout, undo that.",
        basis=OBSERVED if is_looping else inferred("The pod is unhealthy, but was not seen to crash."),
    )
