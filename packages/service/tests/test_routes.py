import asyncio
import json
import sqlite3

import pytest
from sqlalchemy import event

from netops_service.sessions import COOKIE, session_cookie
from support.agents import everything_on_disk, state_dir
from support.service import ALERTMANAGER, ASK, BEARER, OUTAGE, TOKEN, ZABBIX, alert, in_process_service

pytestmark = pytest.mark.anyio
JSON = {"Content-Type": "application/json"}


async def test_a_question_is_diagnosed_and_can_be_read_in_every_form():
    async with in_process_service() as api:
        id = await api.ask(incident_class="ap-unreachable")
        events = (await api.get(f"{ASK}/{id}/events")).text
        found = await api.read(id)
        assert (found["state"], found["diagnosis"]["run_id"], found["site"]) == ("done", id, "Oak Court")
        assert found["diagnosis"]["root_cause"]["entities"] == ["sw-2"]
        assert (found["demo"], "DEMO" in (await api.get("/")).text) == (False, False)
        assert events.count('"tool_call"') == len(found["diagnosis"]["evidence"])
        assert events.rstrip().endswith('data: {"state": "done"}')
        assert "sw-2 is down" in (await api.get(f"{ASK}/{id}/report")).text
        assert (await api.get(f"{ASK}/{id}/run")).json() == json.loads(
            (state_dir() / f"runs/{id}.json").read_text()
        )
        assert 'netops_investigations{state="done"} 1.0' in (await api.get("/metrics")).text


async def test_only_the_probes_and_the_pages_own_files_need_no_token():
    async with in_process_service(leads=False) as api:
        id = await api.ask()
        paths = {
            (method.upper(), path.replace("{id}", id))
            for path, methods in (await api.get("/openapi.json")).json()["paths"].items()
            for method in methods
        } | {("GET", path) for path in ("/", f"/investigations/{id}", "/metrics", "/openapi.json", "/app.js")}
        expired, forged = session_cookie(TOKEN, 1), session_cookie("another")
        del api.headers["Authorization"]
        for headers in (
            {},
            *(
                {"Authorization": given}
                for given in ("Bearer", f"Bearer {TOKEN}x", f"Basic {TOKEN}", b"Bearer \xe9")
            ),
            *({"Cookie": f"{COOKIE}={given}"} for given in (TOKEN, expired, forged, "9" * 5000)),
        ):
            replies = {path: await api.request(method, path, headers=headers) for method, path in paths}
            assert {path for path, reply in replies.items() if reply.status_code != 401} == {
                "/healthz",
                "/readyz",
                "/app.js",
            }
            assert not [reply for reply in replies.values() if "Oak Court" in reply.text]
        assert 'netops_refusals_total{status="401"}' in (await api.get("/metrics", headers=BEARER)).text


async def test_the_token_buys_a_cookie_that_another_sites_form_cannot_use():
    async with in_process_service(leads=False) as api:
        cookie = (await api.post("/sign-in")).headers["set-cookie"]
        assert ("HttpOnly" in cookie, TOKEN in cookie) == (True, False)
        del api.headers["Authorization"]
        assert (await api.get("/")).status_code == 200
        assert "set-cookie" not in (await api.post("/sign-in")).headers
        for headers in ({"Content-Type": "text/plain"}, {}):
            reply = await api.post(ASK, content=json.dumps({"question": OUTAGE}), headers=headers)
            assert (reply.status_code, "Content-Type: application/json" in reply.text) == (422, True)


async def test_with_no_token_only_a_loopback_name_is_answered():
    async with in_process_service(leads=False, token=None) as api:
        for host, status in {
            "127.0.0.1:80": 200,
            "[::1]:8080": 200,
            "rebound.example": 403,
            "[": 403,
        }.items():
            assert (await api.get(ASK, headers={"Host": host})).status_code == status


async def test_a_malformed_body_gets_422_with_its_field_and_without_its_value():
    async with in_process_service(leads=False) as api:
        for path, body, field in [
            (ASK, {}, "question"),
            (ASK, {"question": " \n"}, "question"),
            (ASK, {"question": ["planted-9"]}, "question"),
            (ASK, {"question": "x" * 100_001}, "question"),
            (ASK, {"question": "x", "incident_class": "planted-9"}, "incident_class"),
            (ASK, {"question": "x", "since": "teatime"}, "since"),
            (ASK, {"question": "x", "since": "1h", "until": "2h"}, "since"),
            (ASK, {"question": "x", "dry_run": "planted-9"}, "dry_run"),
            (ALERTMANAGER, {"alerts": [{"labels": {"a": "b"}, "startsAt": "planted-9"}]}, "startsAt"),
            (ALERTMANAGER, {"alerts": [{}]}, "labels"),
            (ZABBIX, {"event_id": "{EVENT.ID}", "event_value": "1", "event_name": "x"}, "event_id"),
            (
                ZABBIX,
                {"event_id": 1, "event_value": 1, "event_name": "x", "event_tags": "[" * 9999},
                "event_tags",
            ),
        ]:
            reply = await api.post(path, json=body)
            assert (reply.status_code, reply.json()["detail"][0]["loc"][-1]) == (422, field)
            assert "planted-9" not in reply.text
        for content in (
            b"{",
            b"\xff\xfe\x00",
            b"[" * 100_000,
            b"",
            b'{"question": "\\ud800", "\\ud800": NaN}',
        ):
            assert (await api.post(ASK, content=content, headers=JSON)).status_code == 422
        assert (await api.get(ASK)).json() == {"items": []}
        for path in ("", "/events", "/report", "/run"):
            assert (await api.get(f"{ASK}/no%00such{path}")).status_code == 404
        assert (await api.get(f"{ASK}/{await api.ask()}/report")).status_code == 409


@pytest.mark.parametrize("declared", [{}, {"Content-Length": str(100 << 20)}])
async def test_an_oversized_body_gets_413_before_it_is_read_whole(declared):
    sent = []

    async def chunks():
        for _ in range(100):
            sent.append(1)
            yield b" " * (1 << 20)

    async with in_process_service(leads=False) as api:
        for path, most in ((ASK, 2), (ALERTMANAGER, 9)):
            sent.clear()
            assert (await api.post(path, content=chunks(), headers=JSON | declared)).status_code == 413
            assert len(sent) <= (0 if declared else most)


async def test_an_idempotency_key_gives_one_investigation_even_to_requests_at_once_and_a_full_queue():
    async with in_process_service(leads=False, max_queue=1) as api:

        def post(question=OUTAGE, key="ticket-7"):
            return api.post(ASK, json={"question": question}, headers={"Idempotency-Key": key})

        replies = await asyncio.gather(*(post() for _ in range(8)))
        assert len({(reply.status_code, reply.json()["id"]) for reply in replies}) == 1
        assert (await post("Another")).json()["detail"][0]["loc"] == ["header", "Idempotency-Key"]
        full = await post(key="ticket-8")
        assert (full.status_code, full.headers["retry-after"]) == (429, "30")
        await api.run(replies[0].json()["id"])
        assert (await post(key="ticket-8")).status_code == 202


async def test_a_full_or_missing_database_gives_503_and_stores_nothing():
    async with in_process_service(leads=False) as api:
        engine, file = api.service.database._engine, state_dir() / "service.db"

        def fill_the_disk(connection, *_):
            connection.execute("PRAGMA max_page_count = 1")  # SQLite then fails as it does on ENOSPC

        event.listen(engine, "checkout", fill_the_disk)
        long = {"question": "Wi-Fi is down. " * 2000}
        many = {"alerts": [alert(f"ap-{n}") for n in range(200)]}
        for reply in (await api.post(ASK, json=long), await api.post(ALERTMANAGER, json=many)):
            assert (reply.status_code, "retry-after" in reply.headers) == (503, True)
        assert sqlite3.connect(file).execute("select count(*) from investigations").fetchone() == (0,)
        event.remove(engine, "checkout", fill_the_disk)
        engine.dispose()
        await api.ask(**long)
        file.unlink()
        assert (await api.post(ASK, json=long)).status_code == 503


async def test_no_secret_is_stored_even_while_it_waits_and_no_person_is_shown(monkeypatch):
    monkeypatch.setenv("NETOPS_API_TOKEN", TOKEN)
    async with in_process_service(leads=False) as api:
        ids = [
            await api.ask(f"{OUTAGE}\0.\nCustomer: Ada Quill\npassword: planted-51 and {TOKEN}"),
            *await api.fire(
                alert(snmp_community="planted-52") | {"annotations": {"summary": "psk=planted-53"}}
            ),
        ]

        async def shown():
            paths = ["/", ASK, *(f"{prefix}/{id}" for id in ids for prefix in (ASK, "/investigations"))]
            return "".join([(await api.get(path)).text for path in paths])

        before = await shown(), everything_on_disk()
        for id in ids:
            assert (await api.run(id))["state"] == "done"
        await api.post(
            f"{ASK}/{ids[0]}/feedback", json={"verdict": "wrong", "comment": "Ada Quill's psk=planted-54"}
        )
        after = await shown(), everything_on_disk()
    assert not [text for text in (*before, *after) if "planted-5" in text or TOKEN in text]
    assert ["Quill" in text for text in (before[0], after[0], everything_on_disk())] == [False] * 3


async def test_the_list_is_filtered_and_paged():
    async with in_process_service(leads=False) as api:
        done, odd, (alerted,) = (
            await api.ask(),
            await api.ask("100% of_it"),
            await api.fire(alert(site="Elm Row")),
        )
        await api.run(done)
        await api.post(f"{ASK}/{done}/feedback", json={"verdict": "right"})
        for filters, expected in [
            ({}, [alerted, odd, done]),
            ({"limit": 1, "before": alerted}, [odd]),
            ({"state": "queued", "source": "api"}, [odd]),
            ({"status": "diagnosed", "verdict": "right", "incident_class": "ap-unreachable"}, [done]),
            ({"site": "elm"}, [alerted]),
            ({"q": "%"}, [odd]),
            ({"q": "SW-2 is"}, [done]),
            ({"q": "' or 1=1 --"}, []),
        ]:
            assert [item["id"] for item in (await api.get(ASK, params=filters)).json()["items"]] == expected
        assert (await api.get("/", params={"state": "", "q": "%"})).text.count('class="item"') == 1
