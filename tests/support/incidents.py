"""An operator's incident, from its file to the bundled servers' real tools.

A file holds what each system would reply. In any string `{-600:%F %T}` is the UTC time 600 s ago, and a whole
`"{-600:s}"` or `"{-600:ms}"` is that time as a number.
"""

import json
import re
from contextlib import ExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from ipaddress import ip_address

from netops_eval.bundled import BundledTools
from netops_lab.apis.radius import write_radius
from netops_lab.apis.routeros import RouterOsApi
from netops_lab.loopback import Response
from netops_lab.unifi.server import UnifiController
from support.agents import diagnose


def _with_times(incident):
    now = datetime.now(UTC)

    def number(found):
        return str(int((now.timestamp() + int(found[1])) * (1000 if found[2] == "ms" else 1)))

    def written(found):
        return format(now + timedelta(seconds=int(found[1])), found[2])

    text = re.sub(r'"\{(-?\d+):(m?s)\}"', number, json.dumps(incident))
    return json.loads(re.sub(r"\{(-?\d+):(%[^}]+)\}", written, text))


def _ping(limits, body):
    """The router itself refuses what is too large for its uplink. Further on, it vanishes."""
    target, size = body["address"], int(body.get("size", 56))
    sent, is_whole = {"host": target, "sent": body["count"]}, "do-not-fragment" in body
    if is_whole and size > limits.get("wan_mtu", 1500) and ip_address(target).version == 4:
        return [sent | {"received": "0", "status": "packet too large and cannot be fragmented"}]
    if target in limits.get("silent", ()) or (is_whole and size > limits.get("mtu", {}).get(target, 1500)):
        return [sent | {"received": "0", "status": "timeout"}]
    return [sent | {"received": body["count"], "avg-rtt": "4ms"}]


def _router(incident):
    menus = {
        route.partition(" /rest/")[2]: reply if isinstance(reply, list) else [reply]
        for route, reply in incident["routes"].items()
        if " /rest/" in route
    }
    return RouterOsApi(incident["router"]["name"], menus, partial(_ping, incident.get("ping", {})))


def _controller(incident):
    def reply(request):
        rows = incident["routes"].get(f"{request.method} {request.path}", [])
        is_login = request.path in ("/", "/api/login")
        return None if is_login else Response(200, {"meta": {"rc": "ok"}, "data": rows})

    controller = UnifiController([], unifi_os=False)
    controller.intercept = reply
    return controller


@asynccontextmanager
async def tools_of(incident, folder):
    incident, variables, apis = _with_times(incident), {}, []
    with ExitStack() as stack:
        if "mikrotik" in incident["enable"]:
            apis.append(router := stack.enter_context(_router(incident)))
            site = f"site = {json.dumps(incident['router']['site'])}\n"
            (folder / "inventory.toml").write_text(router.inventory_entry("ROUTER_PASSWORD") + site)
            variables |= {
                "NETOPS_INVENTORY": str(folder / "inventory.toml"),
                "ROUTER_PASSWORD": router.password,
            }
        if "unifi" in incident["enable"]:
            apis.append(controller := stack.enter_context(_controller(incident)))
            variables |= controller.variables
        if "aaa" in incident["enable"]:
            variables |= write_radius(folder, incident["radius"]["tables"], incident["radius"]["log"])
        async with BundledTools(incident["enable"], variables) as tools:
            yield tools
        assert not [request for api in apis for request in api.writes]


async def diagnose_incident(incident, folder):
    async with tools_of(incident, folder) as tools:
        diagnosis = await diagnose(incident["ticket"], tools=tools)
    assert [claim for claim in diagnosis.claims if not claim.verified] == []
    assert not [doubt for doubt in diagnosis.doubts if doubt.startswith("Unverified")]
    return diagnosis


def what_is_wrong_with(diagnosis, expect):
    """None if the answer is right."""
    if (cause := diagnosis.root_cause) is None:
        return f"it is {diagnosis.status}"
    said = " ".join([diagnosis.summary, cause.kind, cause.description])
    if expect["entities"] and not set(expect["entities"]) & set(cause.entities):
        return f"it blames {cause.entities}"
    if cause.kind in expect.get("vague", ()):
        return f"{cause.kind} only restates the symptom"
    return next((f"it lacks {w}" for w in expect["words"] if not re.search(w, said, re.IGNORECASE)), None)
