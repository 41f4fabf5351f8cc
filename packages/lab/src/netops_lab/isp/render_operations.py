"""The ISP as Zabbix and Kubernetes have it."""

from collections import defaultdict
from datetime import datetime, timedelta

from netops_lab.isp.model import WAN_PORT, Alarm, Isp, IspSite, Workload
from netops_lab.loopback import Row

Tables = defaultdict[str, list[Row]]
UNREACHABLE = "Unavailable by ICMP ping"


def _clock(time: datetime) -> str:
    return str(int(time.timestamp()))


def _host(name: str) -> Row:
    return {"hostid": name, "host": f"{name}.isp.example", "name": name.upper().replace("-", "_")}


def zabbix_tables(isp: Isp) -> dict[str, list[Row]]:
    tables: Tables = defaultdict(list)
    for place in isp.places:
        group = {"groupid": str(place.number)}
        tables["hostgroup"].append(group | {"name": f"Sites/{place.site.name}"})
        tables["host"] += [_host(name) | group for name in (place.ups, *(d.name for d in place.site.devices))]
        _alarms(tables, place, isp.now)
        router, load = place.gateway.name, place.router.load_mbps * 10**6
        item = {
            "itemid": router,
            "hostid": router,
            "hosts": [_host(router)],
            "value_type": "3",
            "units": "bps",
        }
        tables["item"].append(item | {"name": f"Interface {WAN_PORT}(): Bits received"})
        tables["history"] += [
            {
                "itemid": router,
                "clock": _clock(isp.ago(minutes=minutes)),
                "value": str(int(load * (1 - minutes % 4 / 100))),
            }
            for minutes in range(0, 20, 3)
        ]
        if place.maintenance:
            since, until, covered = place.maintenance
            period = {
                "timeperiod_type": "0",
                "start_date": _clock(since),
                "period": str((until - since).seconds),
            }
            tables["maintenance"].append(
                {"name": place.maintenance_name, "active_since": _clock(since), "active_till": _clock(until)}
                | {"timeperiods": [period], "hosts": list(map(_host, covered))}
            )
    tables["hostgroup"] += [{"groupid": "hubs", "name": "Hubs"}] * bool(isp.hubs)
    for name, hub in isp.hubs.items():
        tables["host"].append(_host(name) | {"groupid": "hubs"})
        _add_alarms(tables, [Alarm(name, UNREACHABLE, hub.dead_since)] if hub.dead_since else [])
    tables["event"].sort(key=lambda row: row["clock"], reverse=True)
    return tables


def _alarms(tables: Tables, place: IspSite, now: datetime) -> None:
    is_in_maintenance = place.maintenance is not None and now < place.maintenance[1]
    dead = {
        device.name: [each.dead_since for each in device.path() if each.dead_since]
        for device in place.site.devices
    }
    lost = [Alarm(name, UNREACHABLE, min(times)) for name, times in dead.items() if times]
    _add_alarms(tables, place.alarms + lost, is_in_maintenance=is_in_maintenance)


def _add_alarms(tables: Tables, alarms: list[Alarm], *, is_in_maintenance: bool = False) -> None:
    triggers = {}
    for alarm in alarms:
        trigger, own = f"{alarm.host} {alarm.name}", {"hostid": alarm.host, "hosts": [_host(alarm.host)]}
        event = own | {
            "eventid": str(len(tables["event"])),
            "objectid": trigger,
            "name": alarm.name,
            "clock": _clock(alarm.start),
            "severity": "4",
            # Zabbix drops this when the maintenance ends.
            "suppression_data": [{"maintenanceid": "1"}] * (alarm.is_suppressed and is_in_maintenance),
            "r_eventid": "0" if alarm.is_open else "1",
        }
        tables["event"].append(event)
        tables["problem"] += [event] * alarm.is_open
        triggers[trigger] = own | {
            "triggerid": trigger,
            "description": alarm.name,
            "value": str(int(alarm.is_open)),
            "state": "0",
        }
    tables["trigger"] += triggers.values()


def kubernetes_objects(isp: Isp) -> tuple[dict[str, list[Row]], dict[str, str]]:
    """The objects, and the pods' logs."""
    objects: Tables = defaultdict(list)
    logs = {}
    for each in isp.workloads.values():
        pod, is_ready = f"{each.name}-6d5f7c-x2k9p", each.trouble in (None, "unselected")
        objects["deployments"].append(
            _named(each, each.name)
            | {
                "spec": {"replicas": int(each.trouble != "stopped")},
                "status": {"readyReplicas": int(is_ready)},
            }
        )
        objects["services"].append(_named(each, each.name) | {"spec": {"selector": {"app": each.name}}})
        endpoints = [{"conditions": {"ready": is_ready}}] * (each.trouble not in ("stopped", "unselected"))
        objects["endpointslices"].append(
            _named(each, pod, labels={"kubernetes.io/service-name": each.name}) | {"endpoints": endpoints}
        )
        if each.trouble != "stopped":
            owner = [{"kind": "ReplicaSet", "name": f"{each.name}-6d5f7c"}]
            status = {"phase": "Running", "containerStatuses": [_container(each, is_ready=is_ready)]}
            objects["pods"].append(_named(each, pod, ownerReferences=owner) | {"status": status})
        if expires := each.certificate_expires:
            status = {
                "notAfter": expires.isoformat(),
                "notBefore": (expires - timedelta(days=90)).isoformat(),
            }
            objects["certificates"].append(_named(each, f"{each.name}-tls") | {"status": status})
        said = {
            "disk full": "FATAL: could not write to file: No space left on device",
            "crashing": "fatal: invalid configuration",
        }
        line = (
            "handshake failed: sslv3 alert certificate expired"
            if each.serves_expired
            else said.get(each.trouble or "", "ready")
        )
        logs[pod] = f"{isp.ago(minutes=1):%Y-%m-%dT%H:%M:%S}Z {line}\n"
    return objects, logs


def _named(workload: Workload, name: str, **more: object) -> Row:
    return {"metadata": {"name": name, "namespace": workload.namespace, **more}}


def _container(workload: Workload, *, is_ready: bool) -> Row:
    if is_ready:
        return {"ready": True, "state": {"running": {"startedAt": workload.started.isoformat()}}}
    ending = (
        {"reason": "OOMKilled", "exitCode": 137}
        if workload.trouble == "out of memory"
        else {"reason": "Error", "exitCode": 1}
    )
    return {
        "ready": False,
        "restartCount": 7,
        "state": {"waiting": {"reason": "CrashLoopBackOff"}},
        "lastState": {"terminated": ending},
    }
