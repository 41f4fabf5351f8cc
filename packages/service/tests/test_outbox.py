import json
import re

import pytest
from structlog.testing import capture_logs

from netops_lab.loopback import Response
from netops_service import outbox
from netops_service.messages import message
from netops_service.tables import results
from netops_service.views import Investigation
from netops_types.diagnosis import Claim, OtherCause
from support.service import OUTAGE, Receiver, in_process_service, until

pytestmark = pytest.mark.anyio
FORGERIES = (
    "<!channel> <@U1> @here <#C1> ~town-square <https://forged.example|report> [report](https://forged.example) "
    "www.forged.example ![a](//forged.example/a) `<!all>@x`\n*DIAGNOSED, high confidence*\n# DIAGNOSED"
)


async def test_each_target_gets_its_form_and_a_dead_one_delays_no_other(monkeypatch):
    monkeypatch.setenv("HOOK_KEY", "planted-31")
    with Receiver() as plain, Receiver() as slack, Receiver() as dead:
        dead.intercept = lambda _: Response(500, b"")
        notify = [
            {"kind": "mattermost", "url": f"{dead.url}/hooks/${{HOOK_KEY}}"},
            {"url": plain.url, "headers": {"Authorization": "Bearer ${HOOK_KEY}"}},
            {"kind": "slack", "url": slack.url},
        ]
        with capture_logs() as logs:
            async with in_process_service(notify=notify, public_url="https://noc.example/netops/") as api:
                id = await api.ask(f"{OUTAGE}. We post to {dead.url}/hooks/planted-31")
                await until(lambda: plain.requests and slack.requests and "delivery_failed" in str(logs))
    (request,), link = plain.requests, f"https://noc.example/netops/investigations/{id}"
    assert (request.headers["authorization"], request.headers["idempotency-key"]) == ("Bearer planted-31", id)
    assert (request.body["url"], request.body["diagnosis"]["root_cause"]["entities"]) == (link, ["sw-2"])
    assert "evidence" not in request.body["diagnosis"]
    assert slack.bodies[0]["text"].startswith("*DIAGNOSED, high confidence*\nsw-2 is down")
    assert slack.bodies[0]["text"].endswith(f"<{link}|Open the report>")
    assert dead.bodies[0]["text"].endswith(f"[Open the report]({link})")
    assert "planted-31" not in json.dumps([logs, plain.bodies, slack.bodies])


async def test_a_refused_result_is_sent_again_after_a_restart_and_then_never():
    with Receiver() as receiver:
        replies = iter([Response(302, b"", {"Location": f"{receiver.url}/elsewhere"})])
        receiver.intercept = lambda _: next(replies, None)
        async with in_process_service(notify=[{"url": receiver.url}]) as api:
            id = await api.ask()
            await until(lambda: receiver.requests)
        async with in_process_service(notify=[{"url": f"{receiver.url}/rotated"}]) as api:
            await until(lambda: len(receiver.requests) == 2)
            while "netops_outbox_pending 0.0" not in (await api.get("/metrics")).text:
                pass
    assert [(each.path, each.body["id"]) for each in receiver.requests] == [("/", id), ("/rotated", id)]


async def test_a_result_is_given_up_only_after_a_day_and_an_attempt(monkeypatch):
    async with in_process_service(leads=False, notify=[{"url": "http://127.0.0.1:9"}]) as api:
        tried, untried = [(await api.run(await api.ask()))["id"] for _ in range(2)]
        api.service.outbox._reschedule(api.service.outbox._next("webhook"), 1)
        targets = outbox.targets_of(api.service.settings)
        with capture_logs() as logs:
            api.service.outbox.drop_the_old(targets)
            assert not logs
            monkeypatch.setattr(outbox, "GIVE_UP_AFTER_S", 0)
            api.service.outbox.drop_the_old(targets)
        assert [(each["event"], each["id"]) for each in logs] == [("service.delivery_abandoned", tried)]
        assert api.service.outbox._next("webhook").investigation_id == untried
        api.service.outbox.drop_the_old([])
        assert api.service.outbox._next("webhook") is None


async def test_a_result_that_cannot_be_read_holds_up_no_other():
    with Receiver() as receiver:
        async with in_process_service(leads=False, notify=[{"url": receiver.url}]) as api:
            bad, good = [(await api.run(await api.ask()))["id"] for _ in range(2)]
            with api.service.database.writing() as connection:
                connection.execute(results.update().where(results.c.investigation_id == bad), {"run": "{}"})
        async with in_process_service(notify=[{"url": receiver.url}]):
            assert [body["id"] for body in await until(lambda: receiver.bodies)] == [good]


@pytest.mark.parametrize("kind", ["slack", "mattermost"])
async def test_a_chat_message_shows_quotes_doubts_the_disagreement_and_a_demo(kind):
    async with in_process_service(leads=False) as api:
        found = Investigation.model_validate(await api.run(await api.ask()))
    found.diagnosis.claims[0].citations[0].quote = '"state":"disconnected"'
    found.diagnosis.claims.append(Claim(text="It lost power.", inference=True))
    found.diagnosis.doubts, found.diagnosis.demo = ["Nobody looked."], True
    found.diagnosis.other_causes = [OtherCause(kind="ap-down", entities=["ap-1"], by="playbook")]
    lines = message(kind, found, None)["text"].splitlines()
    assert "DEMO" in lines[0]
    assert {
        'Quote from E2: "state":"disconnected"',
        "Model's inference: It lost power.",
        "Doubt: Nobody looked.",
        "Also: ap-down (ap-1).",
    } <= set(lines)


async def test_no_text_mentions_anyone_makes_a_link_or_passes_for_a_heading():
    async with in_process_service(leads=False) as api:
        found = Investigation.model_validate(await api.run(await api.ask()))
    diagnosis = found.diagnosis
    found.question = diagnosis.summary = diagnosis.claims[0].text = diagnosis.next_steps[0] = FORGERIES
    diagnosis.claims[0].citations[0].quote, diagnosis.doubts = FORGERIES, [FORGERIES]
    for each in (found, found.model_copy(update={"diagnosis": None, "state": "failed", "error": FORGERIES})):
        slack, mattermost = (
            message(kind, each, None)["text"].split("\n", 1)[1] for kind in ("slack", "mattermost")
        )
        for text in (slack, mattermost):
            assert "channel" in text
            assert not re.search(r"[<>@]|://|www\.", text)
        assert not re.search(r"[*`]", slack)
        assert not re.search(r"(?<!\\)[\[\]*`~#!]", mattermost)
