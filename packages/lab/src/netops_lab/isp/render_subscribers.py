"""The ISP's subscribers as UISP and FreeRADIUS have them."""

from collections import defaultdict
from datetime import datetime, timedelta

from netops_lab.isp.model import Isp, IspSite, IspSubscriber
from netops_lab.loopback import Row

Tables = defaultdict[str, list[Row]]
_PLANS = (10, 25, 50, 100, 200, 300)


def _iso(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%S%z}"


def uisp_tables(isp: Isp) -> dict[str, list[Row]]:
    tables: Tables = defaultdict(list)
    tables["service-suspension-reasons"].append({"id": 1, "name": "Payments overdue"})
    tables["custom-attributes"] = [
        {"key": key, "attributeType": "service"} for key in ("radiusUsername", "wifiPsk")
    ]
    for each in (subscriber for place in isp.places for subscriber in place.subscribers):
        own, since = {"id": each.id, "clientId": each.id}, each.suspended_since
        tables["clients"].append(
            {
                "id": each.id,
                "userIdent": each.account,
                "firstName": each.first_name,
                "lastName": each.last_name,
                "contacts": [{"email": f"{each.username}@mail.example", "phone": each.phone}],
                "accountBalance": -each.debt,
                "currencyCode": "EUR",
                "hasOverdueInvoice": each.debt > 0,
                "hasSuspendedService": since is not None,
            }
        )
        attributes = {"radiusUsername": each.username.upper(), "wifiPsk": each.key}
        tables["clients/services"].append(
            own
            | {
                "status": 3 if since else 1,
                "servicePlanName": f"Home {each.plan_mbps}",
                "downloadSpeed": each.plan_mbps,
            }
            | {"attributes": [{"key": key, "value": value} for key, value in attributes.items()]}
            | ({"suspensionReasonId": 1, "suspensionPeriods": [{"startDate": _iso(since)}]} if since else {})
        )
        total = each.debt or 40
        tables["invoices"].append(
            own
            | {
                "number": f"INV-{each.id}",
                "status": 1 if each.debt else 3,
                "total": total,
                "amountPaid": total - each.debt,
            }
            | {"dueDate": _iso(isp.ago(days=20)), "currencyCode": "EUR"}
        )
        paid = each.paid_at or isp.ago(days=52 if each.debt else 22)
        tables["payments"].append(own | {"amount": 40, "createdDate": _iso(paid), "currencyCode": "EUR"})
        tables["client-logs"] += (
            [own | {"createdDate": _iso(since), "message": "Service suspended"}] if since else []
        )
    return tables


def radius_tables(isp: Isp) -> tuple[dict[str, list[Row]], list[str]]:
    """The tables, and the log."""
    tables: Tables = defaultdict(list)
    log = [(isp.ago(days=3), "Info: Ready to process requests"), *isp.radius_log]
    tables["radgroupreply"] = [
        {
            "groupname": f"home{mbps}",
            "attribute": "Mikrotik-Rate-Limit",
            "op": ":=",
            "value": f"{mbps // 5}M/{mbps}M",
        }
        for mbps in _PLANS
    ]
    tables["radgroupcheck"].append(
        {"groupname": "suspended", "attribute": "Auth-Type", "op": ":=", "value": "Reject"}
    )
    for place in isp.places:
        if place.router.in_nas_list:
            tables["nas"].append(
                {
                    "nasname": place.wan_address,
                    "shortname": place.gateway.name.replace("-", "_"),
                    "secret": "simulated-nas-secret-4",
                }
            )
        for subscriber in place.subscribers:
            log.append(_add_user(tables, isp, place, subscriber))
    return tables, [f"{time:%a %b %d %H:%M:%S %Y} : {line}" for time, line in sorted(log)]


def _add_user(tables: Tables, isp: Isp, place: IspSite, each: IspSubscriber) -> tuple[datetime, str]:
    """Gives the log line of its last login."""
    user, mac = {"username": each.username}, each.client.mac.upper().replace(":", "-")
    group = "suspended" if each.barred_in_radius else f"home{each.radius_mbps or each.plan_mbps}"
    tables["radusergroup"].append(user | {"groupname": group, "priority": 1})
    tables["radreply"].append(
        user | {"attribute": "Tunnel-Password", "op": ":=", "value": each.radius_key or each.key}
    )
    ended = each.offline_since
    tables["radacct"].append(
        user
        | {
            "nasipaddress": place.wan_address,
            "acctstarttime": int(((ended or isp.now) - timedelta(hours=5)).timestamp()),
            "acctupdatetime": int((ended or isp.now).timestamp()),
            "acctstoptime": ended and int(ended.timestamp()),
            "framedipaddress": each.client.ip,
            "callingstationid": mac,
            "calledstationid": f"{each.access_point.mac.upper().replace(':', '-')}:Residents",
        }
    )
    last = tables["radacct"][-1]
    for ago in range(4, 4 * each.dropped_sessions + 1, 4):
        stop = int((isp.now - timedelta(minutes=ago)).timestamp())
        times = {"acctstarttime": stop - 180, "acctupdatetime": stop, "acctstoptime": stop}
        tables["radacct"].append(last | times | {"acctterminatecause": "Lost-Carrier"})
    reason = "Auth-Type Reject" if each.barred_in_radius else each.rejected_for
    time = (isp.radius_down_since or isp.now) - timedelta(minutes=1 + each.id % 3)
    reply = "Access-Reject" if reason else "Access-Accept"
    tables["radpostauth"].append(user | {"reply": reply, "authdate": f"{time:%Y-%m-%d %H:%M:%S}"})
    verdict = f"Login incorrect ({reason})" if reason else "Login OK"
    return (
        time,
        f"Auth: ({each.id}) {verdict}: [{each.username}] (from client {place.gateway.name} port 0 cli {mac})",
    )
