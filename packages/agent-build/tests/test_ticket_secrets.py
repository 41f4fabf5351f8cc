"""What a ticket gives away is hidden wherever it goes, and what only looks like it is still found."""

import json
import re
from datetime import UTC, datetime

import pytest

from netops_agent_build.question import read_ticket
from netops_lab.isp.staging import stage
from netops_llm.scripted import ScriptedModel
from netops_security.redactor import RunRedactor
from support.agents import GIVE_UP, diagnose, diagnose_sites, everything_on_disk, state_dir
from support.isp import diagnose_isp, outcome, staged
from support.plants import IN_A_LETTER, letter
from support.servers import block, tool
from support.sites import SmallSite

pytestmark = pytest.mark.anyio


async def test_a_letter_leaks_nothing_to_the_model_or_the_disk_and_is_still_diagnosed():
    incident, model = staged("dead-switch"), ScriptedModel([[GIVE_UP]])
    plain = await diagnose_isp(incident.isp, incident.ticket)
    diagnosis = await diagnose_isp(incident.isp, letter(incident.ticket), model=model)
    seen = repr(model.requests) + diagnosis.model_dump_json() + everything_on_disk()
    assert [value for value in IN_A_LETTER.values() if value in seen] == []
    unaided = await diagnose_isp(incident.isp, letter(incident.ticket))
    assert outcome(unaided)[:2] == outcome(plain)[:2]
    # The way back to people is stored, but none to what may be a password.
    people = "".join(file.read_text() for file in (state_dir() / "pseudonyms").iterdir())
    assert {name for name, value in IN_A_LETTER.items() if value in people} == {
        "sender",
        "copied",
        "greeted",
        "signed",
    }


async def test_whoever_is_greeted_is_not_taken_for_the_subscriber():
    incident = staged("dead-switch")
    diagnosis = await diagnose_isp(incident.isp, f"Hi Tendai,\n{incident.ticket}")
    assert diagnosis.question.startswith("Hi [person-")
    assert "No subscriber" not in diagnosis.model_dump_json()


def test_a_customer_who_is_named_twice_is_still_the_subscriber():
    said = "Hi Tendai,\nCustomer: Kupe Lotorlo\nKupe Lotorlo is offline, says Ravindra Chatterjee"
    ticket = read_ticket(said, RunRedactor(b"k"), None, datetime.now(UTC), None, None, None)
    assert (ticket.text, ticket.subscribers) == (said, ("Kupe Lotorlo",))


@pytest.mark.parametrize(("said", "kind"), [("Xk29fjs0", "word"), ("Kupe Lotorlo", "person")])
async def test_a_tool_gets_what_was_only_shaped_like_a_password_or_a_name(home, said, kind):
    def look_up(request):
        return [("fake__find", {"who": re.search(rf"\[{kind}-\w+\]", request.messages[0].text)[0]})]

    model = ScriptedModel([look_up, [GIVE_UP]])
    server = block(tool("find", f"{said} is offline"), options={"log": str(home / "calls")})
    diagnosis = await diagnose(f"{said} cannot connect", servers=[server], model=model)
    assert json.loads((home / "calls").read_text())["arguments"] == {"who": said}
    assert said not in repr(model.requests) + diagnosis.model_dump_json() + everything_on_disk()


@pytest.mark.parametrize(
    ("said", "record", "is_shown"),
    [
        ("Alden Kirkby", {"name": "Alden Kirkby", "kind": "site"}, True),
        ("Alden Kirkby", {"name": "Alden Kirkby's laptop", "mac": "02:00:00:00:00:01"}, False),
        ("Dfw01Cr02", {"name": "Dfw01Cr02", "kind": "router"}, True),
        ("FCW2140L0GH", {"serial": "FCW2140L0GH"}, True),
        ("Xk29fjs0", {"message": "login with Xk29fjs0 failed"}, False),
    ],
)
async def test_it_is_shown_again_once_a_system_knows_it_as_a_site_or_a_device(said, record, is_shown):
    model, servers = ScriptedModel([[("fake__get", {})], [GIVE_UP]]), [block(tool("get", json.dumps(record)))]
    first = await diagnose(f"{said} is down", servers=servers, model=model)
    assert said not in model.requests[0].messages[0].text
    assert (said in first.question, said in first.evidence[0].output) == (is_shown, is_shown)
    ask = {"follows": first.run_id}
    later = await diagnose(f"Is {said} back?", servers=servers, model=ScriptedModel([[GIVE_UP]]), ask=ask)
    assert (said in later.question) == is_shown


async def test_the_playbooks_find_a_site_that_is_called_like_a_person():
    scene, (cause,) = stage(["dead-switch"], datetime.now(UTC), seed=3)
    scene.place.site.name = "Alden Kirkby"
    diagnosis = await diagnose_isp(scene.isp, "The access points of Alden Kirkby are down")
    assert (diagnosis.site, diagnosis.root_cause.kind) == ("Alden Kirkby", cause.kind)
    assert "[person-" not in diagnosis.question + json.dumps([item.arguments for item in diagnosis.evidence])


@pytest.mark.parametrize(
    "ticket",
    [
        "Santa Clara has no wifi since the password was changed, Dfw01Cr02 is offline",
        "Santa Clara: wrong password errors. Problem is Dfw01Cr02",
        "The password fails at Santa Clara although we rebooted Dfw01Cr02",
        "AP Down on Dfw01Cr02: (customer=Santa Clara)",
    ],
)
async def test_a_device_is_shown_though_its_ticket_speaks_of_a_password_or_a_customer(ticket):
    site = SmallSite("Santa Clara").kill("sw-2")
    site["sw-2"].name = "Dfw01Cr02"
    diagnosis = await diagnose_sites([site.data(), SmallSite().data()], ticket)
    assert (diagnosis.question, list(diagnosis.root_cause.entities)) == (ticket, ["Dfw01Cr02"])


async def test_the_playbooks_follow_a_login_that_is_shaped_like_a_password():
    scene, (cause,) = stage(["paid-but-suspended"], datetime.now(UTC), seed=3)
    (subscriber,) = (each for each in scene.place.subscribers if each.paid_at)
    subscriber.username = "jdoe1984x"
    diagnosis = await diagnose_isp(scene.isp, "jdoe1984x has no internet")
    assert diagnosis.root_cause.kind == cause.kind
    assert "jdoe1984x" not in diagnosis.model_dump_json() + everything_on_disk()
