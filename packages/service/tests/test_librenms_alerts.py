"""The shipped template, filled in and sent as LibreNMS's API transport does it."""

import re
import time
import tomllib

import pytest

from support.service import alert, in_process_service
from support.shared import ROOT

pytestmark = pytest.mark.anyio
TRANSPORT = tomllib.loads((ROOT / "integrations/librenms/transport.toml").read_text())
PATH = TRANSPORT["API URL"].partition(":8080")[2]
RAISED = {
    "hostname": "192.0.2.7",
    "display": "192.0.2.7",
    "sysName": "ap-pool",
    "device_id": 7,
    "rule_id": 3,
    "name": "Device Down",
    "state": 1,
    "location": "Oak Court [51.5, -0.1]",
    "severity": "critical",
    "elapsed": "1h 2m 3s",
}


def filled(field, values):
    """Lines are split before they are filled in, and a variable with no value becomes nothing."""
    pairs = (line.split("=", 1) for line in TRANSPORT[field].splitlines())
    return {
        key: re.sub(r"{{ \$(\w+) }}", lambda found: str(values.get(found[1], "")), text)
        for key, text in pairs
    }


async def send(api, content_type=None, **changes):
    headers = {"Content-Type": content_type or filled("headers", {})["Content-Type"]}
    return await api.post(
        PATH, params=filled("Options", RAISED | changes), headers=headers, content=TRANSPORT["body"]
    )


async def test_an_alert_opens_an_investigation_that_its_repeats_join_and_its_recovery_closes():
    async with in_process_service(leads=False) as api:
        (id,) = (await send(api)).json()["ids"]
        found = await api.read(id)
        assert (found["source"], found["question"].splitlines()[0]) == ("librenms", 'site: "Oak Court"')
        assert "Device Down on ap-pool" in found["question"]
        await api.run(id)
        assert time.time() - api.service.archive.run(id).since.timestamp() > 3723
        for state, elapsed in [
            (1, "1h 2m 4s"),
            (2, "none"),
            (3, "5s"),
            (4, "5s"),
            (5, "5s"),
            (1, "1w 2h 3m"),
        ]:
            assert (await send(api, state=state, elapsed=elapsed)).json() == {"ids": [id]}
        found = await api.read(id)
        assert (found["alerts"], found["closed_at"]) == (1, None)
        assert (await send(api, state=0)).json() == {"ids": [id]}
        assert (await api.read(id))["closed_at"]


async def test_quotes_and_line_breaks_arrive_as_text_and_a_site_is_one_storm():
    async with in_process_service(leads=False) as api:
        (id,) = (await send(api, name='Port "uplink" \\ down & 50%\nstate=0')).json()["ids"]
        assert 'Port "uplink" \\ down & 50%' in (await api.read(id))["question"]
        assert await api.fire(alert()) == [id]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"state": "{{ $state }}"}, "state"),
        ({"hostname": " "}, "hostname"),
        ({"content_type": "text/plain"}, "body"),
    ],
)
async def test_a_transport_that_is_set_up_wrongly_is_told_what_is_wrong(changes, field):
    async with in_process_service(leads=False) as api:
        reply = await send(api, **changes)
        assert (reply.status_code, reply.json()["detail"][0]["loc"][-1]) == (422, field)
