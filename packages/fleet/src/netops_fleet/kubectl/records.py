"""Kubernetes objects as neutral records. Variables and annotations can hold secrets, and are never copied."""

from datetime import UTC, datetime, timedelta

from netops_fleet.kit.rows import Row, dig, iso_time, present, rows, text, whole
from netops_text.plain import one_line
from netops_types.facts import Event
from netops_types.ops_facts import Certificate, ClusterObject

_OLD_EXIT = timedelta(hours=1)


def _object(row: Row, kind: str, **fields: object) -> ClusterObject:
    identity = {
        "name": dig(row, "metadata", "name"),
        "kind": kind,
        "namespace": dig(row, "metadata", "namespace"),
    }
    return ClusterObject.model_validate(identity | fields)


def _conditions(row: Row) -> dict[object, Row]:
    return {condition.get("type"): condition for condition in rows(dig(row, "status", "conditions"))}


def node_of(row: Row) -> ClusterObject:
    conditions = _conditions(row)
    ready = conditions.pop("Ready", {}).get("status")
    problems = [
        str(name)
        for name, found in conditions.items()
        if found.get("status") == "True" and str(name).endswith(("Pressure", "Unavailable"))
    ]
    problems += ["NotReady"] if ready in ("False", "Unknown") else []
    detail = present(
        cordoned=dig(row, "spec", "unschedulable"), version=dig(row, "status", "nodeInfo", "kubeletVersion")
    )
    return _object(
        row,
        "node",
        healthy=False if problems else ready == "True" or None,
        problem=", ".join(problems) or None,
        detail=detail,
    )


def workload_of(row: Row, kind: str) -> ClusterObject:
    status = row.get("status") or {}
    wanted = whole(
        status.get("desiredNumberScheduled") if kind == "daemonset" else dig(row, "spec", "replicas")
    )
    ready = whole(status.get("numberReady" if kind == "daemonset" else "readyReplicas")) or 0
    failing = [
        found.get("reason")
        for name, found in _conditions(row).items()
        if found.get("status") == ("True" if name == "ReplicaFailure" else "False")
    ]
    is_stopped = wanted == 0 and kind != "daemonset"
    return _object(
        row,
        kind,
        healthy=None if wanted is None else ready >= wanted and not is_stopped and not failing,
        problem="scaled to zero" if is_stopped else ", ".join(filter(None, failing)) or None,
        ready=ready,
        wanted=wanted,
        detail=present(
            images=[c.get("image") for c in rows(dig(row, "spec", "template", "spec", "containers"))]
        ),
    )


def _last_failure(containers: list[Row]) -> tuple[object, Row] | None:
    """The newest bad exit, and its container's name. One that is not ready counts first.

    The API keeps an exit for good, so one after which the container has long been running is left out.
    """
    now, failures = datetime.now(UTC), []
    for each in containers:
        running_since = iso_time(dig(each, "state", "running", "startedAt")) or now
        for key in ("state", "lastState"):
            if (
                (found := dig(each, key, "terminated"))
                and found.get("exitCode")
                and now - running_since < _OLD_EXIT
            ):
                failures.append(
                    ((not each.get("ready"), iso_time(found.get("finishedAt")) or now), each, found)
                )
    if not failures:
        return None
    _, container, found = max(failures, key=lambda failure: failure[0])
    return container.get("name"), found


def _memory_limit(row: Row, container: object) -> object:
    specs = rows(dig(row, "spec", "initContainers")) + rows(dig(row, "spec", "containers"))
    return next(
        (dig(each, "resources", "limits", "memory") for each in specs if each.get("name") == container), None
    )


def pod_of(row: Row) -> ClusterObject:
    """A pod's phase stays Running through a crash loop, so its containers decide."""
    phase, containers = dig(row, "status", "phase"), rows(dig(row, "status", "containerStatuses"))
    every = rows(dig(row, "status", "initContainerStatuses")) + containers
    waits = [reason for each in every if (reason := dig(each, "state", "waiting", "reason"))]
    failed, last_exit = _last_failure(every) or (None, None)
    is_ready = phase == "Succeeded" or (bool(containers) and all(each.get("ready") for each in containers))
    if phase != "Succeeded" and _conditions(row).get("Ready", {}).get("status") in ("False", "Unknown"):
        is_ready = False  # a lost node leaves its containers' last words standing
    scheduling = _conditions(row).get("PodScheduled", {})
    problem = (
        waits[0]
        if waits
        else dig(row, "status", "reason")
        or (scheduling.get("message") if scheduling.get("status") == "False" else None)
    )
    owner = next(iter(rows(dig(row, "metadata", "ownerReferences"))), {})
    starts = [iso_time(dig(each, "state", "running", "startedAt")) for each in containers]
    return _object(
        row,
        "pod",
        healthy=is_ready if containers or phase in ("Pending", "Failed") else None,
        problem=None if is_ready else problem or (phase if phase != "Running" else "not ready"),
        restarts=sum(whole(each.get("restartCount")) or 0 for each in every) or None,
        last_exit=f"{last_exit.get('reason')} ({last_exit['exitCode']})" if last_exit else None,
        workload=owner.get("name", "").rpartition("-")[0]
        if owner.get("kind") == "ReplicaSet"
        else owner.get("name"),
        node=dig(row, "spec", "nodeName"),
        started=min(filter(None, starts), default=None),
        detail=present(
            containers=[each.get("name") for each in containers] if len(containers) > 1 else None,
            failed_container=failed if len(every) > 1 else None,
            memory_limit=_memory_limit(row, failed) if last_exit else None,
        ),
    )


def service_of(row: Row, endpoints: list[Row]) -> ClusterObject:
    """A pod can be in several slices, and with two address families it always is."""
    pods: dict[object, bool] = {}
    for at, endpoint in enumerate(endpoints):
        pod = dig(endpoint, "targetRef", "name") or at
        pods[pod] = pods.get(pod) or dig(endpoint, "conditions", "ready") is not False
    ready = sum(pods.values())
    return _object(
        row,
        "service",
        healthy=ready > 0,
        problem=None if ready else "no ready endpoints",
        ready=ready,
        wanted=len(pods),
    )


def claim_of(row: Row) -> ClusterObject:
    phase = dig(row, "status", "phase")
    detail = present(
        capacity=dig(row, "status", "capacity", "storage"), storage_class=dig(row, "spec", "storageClassName")
    )
    return _object(
        row,
        "volume",
        healthy=phase and phase == "Bound",
        problem=None if phase == "Bound" else phase,
        detail=detail,
    )


def event_of(row: Row) -> Event:
    times = (
        dig(row, "series", "lastObservedTime"),
        row.get("lastTimestamp"),
        row.get("eventTime"),
        dig(row, "metadata", "creationTimestamp"),
    )
    count = whole(dig(row, "series", "count") or row.get("count")) or 1
    return Event(
        time=iso_time(next(filter(None, times), None)),
        device=text(dig(row, "involvedObject", "name")),
        repeats=count if count > 1 else None,
        message=one_line(str(row.get("message", ""))),
        code=text(row.get("reason")),
    )


def certificate_of(row: Row) -> Certificate:
    expires, ready = iso_time(dig(row, "status", "notAfter")), _conditions(row).get("Ready", {})
    return Certificate(
        name=row["metadata"]["name"],
        expires=expires,
        days_left=expires and (expires - datetime.now(UTC)).days,
        ready={"True": True, "False": False}.get(ready.get("status", "")),
        issued=iso_time(dig(row, "status", "notBefore")),
        problem=text(ready.get("message")) if ready.get("status") == "False" else None,
        namespace=dig(row, "metadata", "namespace"),
        hosts=dig(row, "spec", "dnsNames"),
    )
