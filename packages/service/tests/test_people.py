"""Signing out, and users whom a proxy names. tests/real/test_browser.py has the real oauth2-proxy."""

import httpx2
import pytest

from netops_service.app import create_app
from support.service import ASK, BEARER, OUTAGE, TOKEN, in_process_service, serve

pytestmark = pytest.mark.anyio
PROXY = {"user_header": "X-Forwarded-Email", "trusted_proxies": ["192.0.2.0/30"]}
ALICE = {"X-Forwarded-Email": "alice@example.org"}


def client_at(address, service):
    transport = httpx2.ASGITransport(create_app(service, TOKEN), client=(address, 4000))
    return httpx2.AsyncClient(transport=transport, base_url="http://localhost")


async def test_signing_out_ends_that_session_and_its_copies_and_no_other():
    async with in_process_service(leads=False) as api:
        own, other = [
            {"Cookie": (await api.post("/sign-in")).headers["set-cookie"].split(";")[0]} for _ in range(2)
        ]
        del api.headers["Authorization"]
        assert (await api.post("/sign-out", headers=own)).status_code == 422  # as another site's form would
        assert "Max-Age=0" in (await api.post("/sign-out", headers=own, json={})).headers["set-cookie"]
        assert [(await api.get("/", headers=each)).status_code for each in (own, other)] == [401, 200]
        assert (await api.get("/", headers=ALICE)).status_code == 401  # no proxy is trusted by default


async def test_the_header_counts_only_from_a_listed_proxy():
    async with in_process_service(leads=False, **PROXY) as api:
        proxy, stranger = client_at("::ffff:192.0.2.1", api.service), client_at("192.0.2.9", api.service)
        for client, headers in [
            (stranger, ALICE),
            (stranger, ALICE | {"X-Forwarded-For": "192.0.2.1"}),
            (proxy, {"X-Forwarded-Email": " "}),
            (proxy, [("X-Forwarded-Email", "mallory"), *ALICE.items()]),
        ]:
            assert (await client.get(ASK, headers=headers)).status_code == 401
        for client, headers, author in [
            (proxy, {"X-Forwarded-Email": "zoë".encode(), "Authorization": "Bearer the-proxys-own"}, "zoë"),
            (proxy, BEARER, None),
            (stranger, BEARER | ALICE, None),
        ]:
            id = (await client.post(ASK, json={"question": OUTAGE}, headers=headers)).json()["id"]
            assert (await api.read(id))["author"] == author
        assert (
            "set-cookie" not in (await proxy.post("/sign-in", headers=ALICE | {"Authorization": "x"})).headers
        )


@pytest.mark.slow
def test_x_forwarded_for_does_not_make_a_local_peer_a_proxy():
    env = {
        "NETOPS_SERVICE__USER_HEADER": "X-Forwarded-Email",
        "NETOPS_SERVICE__TRUSTED_PROXIES": '["192.0.2.1"]',
    }
    with serve(env=env) as service:
        assert httpx2.get(service.url, headers=ALICE | {"X-Forwarded-For": "192.0.2.1"}).status_code == 401
