"""What release 0.1.0 recorded in words is replayed as the fields that the playbooks now read."""

import json

import pytest

from netops_eval.incident import Recording
from netops_eval.replay import Replay
from support.agents import NOW

pytestmark = pytest.mark.anyio
TOOL, ASKED = "frr__list_kernel_routes", {"devices": ["r2"]}


async def replayed(**reply):
    call = {"tool": TOOL, "arguments": ASKED, **reply}
    replay = Replay(Recording(now=NOW, tools=[{"name": TOOL}], calls=[call]))
    return await replay.call((await replay.catalogue()).tools[0], ASKED)


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        ({"output": "r2: Cannot reach 192.0.2.2: timed out."}, "no_answer"),
        ({"output": "r2: It refused the login."}, None),
        ({"output": "It is not known.", "failure": "not_found"}, "not_found"),
    ],
)
@pytest.mark.slow
async def test_a_silent_router_is_still_silent(reply, failure):
    assert (await replayed(is_error=True, **reply)).failure == failure


async def test_a_policy_rule_in_a_note_is_still_a_rule():
    note = "r2 has the rule: priority 100 from all to 10.255.0.3 action blackhole."
    note += " r2 has the rule: priority 200 from 10.0.0.0/8 iif e1 lookup 7."
    result = await replayed(output=json.dumps({"total": 0, "note": note, "items": []}))
    rules = json.loads(result.text)["policy_rules"]
    assert [
        [rule.get(key) for key in ("priority", "source", "destination", "arrives_on", "table")]
        for rule in rules
    ] == [
        [100, None, "10.255.0.3", None, None],
        [200, "10.0.0.0/8", None, "e1", "7"],
    ]
