import shutil

import pytest

from support.agents import state_dir
from support.service import ASK, OUTAGE, alert, in_process_service
from support.sites import SmallSite

pytestmark = pytest.mark.anyio


async def test_a_follow_up_goes_on_from_an_answer_that_another_machine_gave():
    sites = [SmallSite().kill("sw-2").data(), SmallSite("Elm Row").kill("sw-core").data()]
    async with in_process_service(leads=False, sites=sites) as api:
        (first,) = await api.fire(alert("sw-2", name="DeviceDown"))
        for follows, status in ((first, 409), ("no\0such", 422)):
            assert (await api.post(ASK, json={"question": "Why?", "follows": follows})).status_code == status
        await api.run(first)
        second = await api.run(await api.ask("When did it start?", follows=first))
        assert (second["follows"], second["summary"][:11]) == (first, "It began at")
        assert ", 0 calls," in (await api.get(f"{ASK}/{second['id']}/report?format=markdown")).text
        assert (await api.get(f"{ASK}/{second['id']}/report?format=customer")).status_code == 409

        shutil.rmtree(state_dir() / "runs")
        third = await api.run(await api.ask("Is it fixed?", follows=second["id"]))
        assert (third["summary"][:16], third["site"]) == ("No. sw-2 is down", "Oak Court")
        assert [turn.id for turn in api.service.archive.conversation(second["id"])] == [
            first,
            second["id"],
            third["id"],
        ]

        keyed = {"headers": {"Idempotency-Key": "k"}}
        assert (await api.post(ASK, json={"question": OUTAGE}, **keyed)).status_code == 202
        assert (await api.post(ASK, json={"question": OUTAGE, "follows": first}, **keyed)).status_code == 422

        await api.fire(alert("sw-2", name="DeviceDown", status="resolved"))
        assert "It was restored at" in (await api.get(f"{ASK}/{first}/report?format=customer")).text


async def test_a_runbook_is_shown_as_text_with_no_secret_and_no_other_file_is(home):
    (home / "runbooks").mkdir()
    (home / "private.md").write_text("# Not a runbook")
    (home / "runbooks/a b.md").write_text(
        "# Swap\n\n1. **Log in**, password: planted-31\n\n<img src=x> ![a](b) [c](javascript:d)"
    )
    async with in_process_service({"runbooks": {"root": home / "runbooks"}}, leads=False) as api:
        page = (await api.get("/runbooks/a%20b.md")).text
        assert [text in page for text in ("<strong>Log in", "planted-31", "<img", 'href="javascript')] == [
            True,
            False,
            False,
            False,
        ]
        assert (await api.get("/runbooks/..%2Fprivate.md")).status_code == 404
