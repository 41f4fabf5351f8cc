"""A site's devices as the Integration API gives them, from their rows in the controller's own API."""

from netops_lab.loopback import Request, Response, Row

_STATES = {0: "OFFLINE", 1: "ONLINE", 2: "PENDING_ADOPTION"}
_MODELS = {"UGW4": "USG Pro 4", "UDMA69B": "UX7", "US24P250": "US 24 PoE 250W", "U7PG2": "AC Pro"}


def page(request: Request, rows: list[Row]) -> Response:
    return Response(200, {"totalCount": len(rows), "data": request.page(rows, 25)})


def serve_devices(request: Request, devices: list[Row], rest: str) -> Response:
    """`rest` is the path after `devices`. A row with no `_id` has no `id` here, as befalls some gateways."""
    if not rest:
        return page(request, list(map(_listed, devices)))
    device = next((row for row in devices if rest == f"/{row.get('_id')}"), None)
    if device is None:
        return Response(404, {})
    above = device["last_uplink"].get("uplink_mac", "").replace(":", "") * 2
    return Response(200, _listed(device) | ({"uplink": {"deviceId": above}} if above else {}))


def _listed(row: Row) -> Row:
    return ({"id": row["_id"]} if "_id" in row else {}) | {
        "name": row["name"],
        "model": _MODELS.get(row["model"], row["model"]),
        "macAddress": row["mac"],
        "state": _STATES[row["state"]],
        # No feature says that a device is a gateway.
        "features": ["accessPoint" if row["type"] == "uap" or row["model"] == "UDMA69B" else "switching"],
    }
