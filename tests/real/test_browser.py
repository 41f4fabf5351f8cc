"""The HTML report and the service's page in headless Chromium. Screenshots are left in the test's folder."""

import asyncio
import re
import threading
from contextlib import contextmanager

import httpx2
import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from netops_agent_build import build_agent, load_settings
from netops_lab.unifi.server import UnifiController
from netops_observability.store import RunStore
from netops_report.html import as_html
from support.agents import GIVE_UP, InProcess, state_dir, unifi_toolbox
from support.archives import fill
from support.model_apis import OpenAIApi
from support.real.looks import check_every_look, chromium
from support.real.machine import free_port
from support.real.proxy import oauth2_proxy
from support.runs import large_site, ring, with_a_past
from support.service import (
    ALERTMANAGER,
    ASK,
    BEARER,
    OUTAGE,
    TOKEN,
    Process,
    alert,
    dead_switch_variables,
    serve,
)
from support.sites import HOSTILE, SmallSite, hostile_run

pytestmark = pytest.mark.real
NO_SWEEPS = {
    "NETOPS_SERVICE__SWEEP_EVERY_S": "0",
    "NETOPS_SERVICE__GATHER_S": "0",
    "NETOPS_MCP__MAX_CALLS_PER_S": "1000",
}


@contextmanager
def tab(home, *origins, **options):
    """It fails if a page runs anyone's text, or asks anything of another origin."""
    with chromium() as browser:
        context = browser.new_context(
            timezone_id="Asia/Tokyo", permissions=["clipboard-read", "clipboard-write"], **options
        )
        page, surprises = context.new_page(), []
        page.on(
            "request",
            lambda sent: (
                (sent.url.startswith(origins) and TOKEN not in sent.url) or surprises.append(sent.url)
            ),
        )
        page.on("dialog", lambda dialog: surprises.append(dialog.message))
        page.on("pageerror", lambda error: surprises.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and surprises.append(line.text))
        expect.set_options(timeout=60_000)

        def look(name, also=lambda: None):
            assert page.locator("body :is(script, img, iframe, b)").count() == 0
            check_every_look(page, home / name, also)

        yield page, look
    assert not surprises


def press(page, target, key="Enter"):
    """By the keyboard alone: Tab until it has the focus."""
    expect(target).to_be_visible()
    page.wait_for_load_state()
    for _ in range(120):
        if target.evaluate("(each) => each === document.activeElement"):
            return page.keyboard.press(key) if key else None
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def type_in(page, label, text):
    press(page, page.get_by_label(label).first, key="Control+a")
    page.keyboard.insert_text(text)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def refresh(page):
    """Without the wait for its timer."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def sign_in(page, token=TOKEN):
    type_in(page, "Token", token)
    page.keyboard.press("Enter")


def drawn(page):
    return page.locator(".path .box title").all_text_contents()


def test_the_report_shows_its_evidence_and_its_picture_and_runs_nothing(home):
    hostile = RunStore(state_dir()).load(asyncio.run(hostile_run()).run_id)
    runs = {"hostile": hostile, "past": with_a_past(HOSTILE), "ring": ring(200, "link-down", ["r40", "r41"])}
    runs["large"] = large_site("switch-down", ["sw-core"], dead="sw-core")
    for name, run in runs.items():
        (home / f"{name}.html").write_text(as_html(run))

    def is_legible():
        sizes = page.locator(".path .box").evaluate_all(
            """(boxes) => boxes.flatMap((box) => [...box.querySelectorAll("text")].map((text) =>
                [text.getBoundingClientRect(), box.querySelector("rect").getBoundingClientRect()]))"""
        )
        assert sizes and all(text["height"] >= 12 and text["width"] <= box["width"] for text, box in sizes)

    with tab(home, home.as_uri()) as (page, look):
        page.goto((home / "hostile.html").as_uri())
        assert HOSTILE in page.inner_text("blockquote")
        assert page.locator(".path g.culprit title").all_text_contents() == [HOSTILE]
        assert drawn(page)[:1] + drawn(page)[-4:] == ["Users", HOSTILE, "sw-core", "gw-1", "Internet"]
        claim = page.locator(".claim").first
        press(page, claim.locator("summary").first)
        assert claim.locator("tr.cited mark").all_inner_texts()[:2] == [HOSTILE, "disconnected"]
        expect(claim.locator("pre mark")).to_be_hidden()
        press(page, claim.get_by_text("Raw text"))
        assert claim.locator("pre mark").inner_text() == hostile.diagnosis.claims[0].citations[0].quote
        claim.get_by_role("link").click()
        expect(page.locator(".result tr.cited").first).to_be_visible()
        look("report", is_legible)

        page.goto((home / "past.html").as_uri())
        for summary in page.locator(".claim > summary").all():
            summary.click()
        expect(page.locator(".claim .chart figcaption").first).to_contain_text(HOSTILE)
        assert page.locator(".claim .chart svg").count() == 3
        assert page.locator(".claim .diff ins").all_inner_texts() == [
            f"+ description {HOSTILE}",
            "+ neighbor a shutdown",
        ]
        look("past")
        for name, mark in (("ring", ".break"), ("large", "g.culprit")):
            page.goto((home / f"{name}.html").as_uri())
            expect(page.locator(f".path {mark}")).to_have_count(1)
            look(name, is_legible)


async def sweep(variables):
    toolbox = unifi_toolbox(variables)
    async with build_agent(load_settings(), tools=InProcess(toolbox)) as agent:
        await agent.sweep()
    await toolbox.aclose()


def test_a_shift_is_run_by_keyboard_with_tickets_and_devices_full_of_markup(home):
    oak, elm, ash = (
        SmallSite().kill("sw-2"),
        SmallSite("Elm Row").kill("sw-core"),
        SmallSite("Ash Way").kill("ap-gym"),
    )
    oak["sw-2"].name, ticket = HOSTILE, f"APs at Oak Court are down\n</textarea></blockquote>{HOSTILE}"
    with UnifiController([each.data() for each in (oak, elm, ash)]) as controller:
        asyncio.run(sweep(controller.variables))
        with (
            serve("--enable", "unifi", env=controller.variables | NO_SWEEPS) as service,
            tab(home, service.url) as (page, look),
        ):
            (id,) = service.http.post(
                ALERTMANAGER, json={"alerts": [alert("ap-gym", site="Ash Way")]}
            ).json()["ids"]
            service.ended(id)
            service.http.post(
                ALERTMANAGER, json={"alerts": [alert("ap-gym", site="Ash Way", status="resolved")]}
            )

            assert page.goto(service.url).status == 401
            for token, said in (
                ("wrong", "That is not the token."),
                ("to\u2013ken", "none holds the character \u2013"),
            ):
                sign_in(page, token)
                expect(page.locator("output")).to_contain_text(said)
            look("sign-in")
            sign_in(page, f"\u201c{TOKEN}\u201d ")
            expect(page.locator(".problem")).to_contain_text(["Switch down at Elm Row", HOSTILE, "Resolved"])
            expect(page.locator("#age")).to_contain_text(
                re.compile(r"last sweep .* UTC \((just now|\d min ago)\)")
            )
            assert page.locator("#ask").bounding_box()["y"] < page.locator("#now").bounding_box()["y"]
            look("now")
            press(page, button(page, "Look into it").first)
            expect(page.locator("h1")).to_contain_text("sw-core is down")

            press(page, page.get_by_role("link", name="All investigations"))
            type_in(page, "What is wrong?", ticket)
            page.keyboard.press("Control+Enter")
            expect(page.locator("h1")).to_contain_text(f"{HOSTILE} is down")
            first = page.url
            assert (page.inner_text("blockquote"), page.title()[:19]) == (ticket, "Oak Court: <script>")
            expect(page.locator(".facts")).to_contain_text(
                re.compile(r"Oak Court.*5 devices.*Began.*UTC", re.S)
            )
            assert {time[-3:] for time in page.locator("time").all_inner_texts()} == {"UTC"}

            press(page, button(page, "Copy as Markdown"))
            expect(page.locator("#copied span")).to_have_text("Copied:")
            pasted = MarkdownIt().enable("table").render(page.evaluate("navigator.clipboard.readText()"))
            assert ("is down" in pasted, re.findall("<(?:script|b|img|a)[ >]", pasted)) == (True, [])
            page.evaluate(
                "Object.defineProperty(navigator, 'clipboard', {configurable: true})"
            )  # as over plain HTTP
            press(page, button(page, "Copy customer update"))
            expect(page.locator("#copied textarea")).to_have_value(
                re.compile("^Service at Oak Court is interrupted")
            )
            page.evaluate("delete navigator.clipboard")
            assert page.evaluate("navigator.clipboard.readText()").startswith("Service at Oak Court")

            press(page, page.get_by_text("Wrong, it was"))
            press(page, page.get_by_label("Cause"), key=None)
            page.keyboard.type("PoE f")
            type_in(page, "In your words", HOSTILE)
            type_in(page, "What was at fault", "sw-core, <b>")
            page.keyboard.press("Enter")
            correction = f"it was PoE failure (sw-core, <b>). {HOSTILE}"
            expect(page.locator("#corrections")).to_contain_text(correction)
            saved = [
                page.get_by_label(label).input_value()
                for label in ("Cause", "What was at fault", "In your words")
            ]
            assert saved == ["poe-failure", "sw-core, <b>", HOSTILE]
            look("answer")
            press(page, page.get_by_role("link", name="Accuracy"))
            expect(page.locator("tr")).to_contain_text(
                [re.compile("High.*0 of 1", re.S), re.compile("Switch down.*0%", re.S)]
            )
            look("accuracy")
            page.goto(first)
            press(page, button(page, "It was right after all"))
            expect(page.locator("#said li")).to_contain_text([correction, "Marked right"])
            expect(page.locator("#corrections")).to_contain_text(correction)

            type_in(page, "Ask more about this", "Who is affected?")
            page.keyboard.press("Enter")
            expect(page.locator("h1")).to_contain_text("Affected at Oak Court: 5 devices")
            expect(page.locator(".facts")).to_contain_text("5 devices")
            press(page, button(page, "Check again"))
            expect(page.locator("h1")).to_contain_text(f"No. {HOSTILE} is down")
            expect(page.locator(".turns li")).to_have_count(2)
            expect(page.locator("#notes")).to_contain_text("was marked wrong: it was poe-failure")
            look("conversation")
            press(page, page.locator("#notes a"))
            expect(page).to_have_url(first)
            press(page, page.locator("a[href*=runbooks]"))
            expect(page.locator(".runbook li").first).to_be_visible()
            look("runbook")

            for text in (first[-8:], "switch-down poe", "ap-202 PoE failure"):
                page.goto(service.url)
                page.get_by_label("Search").fill(text)
                with page.expect_navigation():
                    page.keyboard.press("Enter")
                assert page.locator(".item").evaluate_all("(all) => all.map((a) => a.href)") == [first]

            press(page, button(page, "Sign out"))
            expect(page.get_by_label("Token")).to_be_visible()
            assert page.goto(first).status == 401
            with page.expect_navigation():
                sign_in(page)
            expect(page.get_by_role("link", name="All investigations")).to_be_in_viewport()


def test_the_list_stays_fresh_and_keeps_its_place(home):
    database = f"sqlite:///{home / 'service.db'}"
    fill(database, 50)
    with (
        serve(env=NO_SWEEPS | {"NETOPS_SERVICE__DATABASE_URL": database}) as service,
        tab(home, service.url, extra_http_headers=BEARER) as (page, look),
    ):
        page.goto(service.url)
        items, older = page.locator(".item"), page.get_by_role("link", name="Older")
        assert (items.count(), older.count()) == (50, 0)
        press(page, items.first, key=None)
        focused = page.evaluate("document.activeElement.href")
        service.http.post(ALERTMANAGER, json={"alerts": [alert(HOSTILE, site=f'"><b>{HOSTILE}')]})
        expect(items.first).to_contain_text("1 alert from alertmanager, ")
        expect(page.locator(".problem").first).to_contain_text("Alerts with no cause yet")
        assert (page.evaluate("document.activeElement.href"), items.nth(1).evaluate("(a) => a.href")) == (
            focused,
            focused,
        )
        older.click()
        expect(items).to_have_count(1)
        press(page, page.get_by_role("link", name="Newer"))
        expect(items).to_have_count(50)

        type_in(page, "Search", "ecole wi-fi")
        press(page, page.get_by_text("Filters"))
        page.locator("select[name=alerts]").select_option("closed")
        page.get_by_label("From (UTC)").fill("2020-01-01")
        press(page, button(page, "Filter"))
        expect(page).to_have_url(re.compile(r"\?q=ecole\+wi-fi&since=2020-01-01&alerts=closed$"))
        searched, texts = page.url, items.all_inner_texts()
        assert texts and all("École" in text and "Resolved" in text for text in texts)
        look("search")
        items.first.click()
        press(page, page.get_by_role("link", name="All investigations"))
        expect(page).to_have_url(searched)
        page.goto(f"{service.url}/?since=teatime")
        expect(page.locator(".bad")).to_contain_text("since: ")
        look("error")


def test_a_question_survives_a_lost_login_and_a_dead_service_and_is_asked_once(home):
    go, command = threading.Event(), ["serve", "--port", str(free_port()), "--enable", "unifi"]
    with (
        UnifiController([SmallSite().kill("sw-2").data()]) as controller,
        tab(home, f"http://127.0.0.1:{command[2]}") as (page, look),
    ):
        controller.intercept = lambda request: (
            (request.path.endswith("stat/device") and go.wait(60) and None) or None
        )
        question, problem, trouble = (
            page.get_by_label("What is wrong?"),
            page.locator("#ask output"),
            page.locator("#trouble"),
        )
        with Process(*command, env=controller.variables | NO_SWEEPS) as service:
            page.goto(service.url)
            sign_in(page)
            type_in(page, "What is wrong?", OUTAGE)
            page.context.clear_cookies()
            refresh(page)
            expect(trouble).to_contain_text("You are signed out.")
            press(page, button(page, "Investigate"))
            expect(problem).to_contain_text("You are signed out. What you typed is kept.")
            look("signed-out", lambda: expect(trouble).to_be_in_viewport())
            press(page, problem.get_by_role("link"))
            sign_in(page)
            expect(question).to_have_value(OUTAGE)

            def lose_the_reply(route):
                route.fetch()
                route.abort()

            page.route(f"**{ASK}", lose_the_reply, times=1)
            press(page, button(page, "Investigate"))
            expect(problem).to_have_text("The service does not answer. What you typed is kept.")
            expect(problem).to_be_in_viewport()
            button(page, "Investigate").dblclick(delay=50)
            expect(page.locator("#progress")).to_contain_text("E1 unifi list_sites")
            assert (len(service.listed()), page.inner_text("#state")) == (1, "Running")
            service.kill()
            expect(trouble).to_contain_text("The service does not answer.")
            expect(page.locator("#state")).to_contain_text("not known")
            look("dead-service", lambda: expect(trouble).to_be_in_viewport())
        go.set()
        with Process(*command, env=controller.variables | NO_SWEEPS) as service:
            expect(page.locator("h1")).to_contain_text("sw-2 is down")
            page.goto(service.url)
            expect(question).to_have_value("")
            question.fill("Oak Court is slow")
            button(page, "Investigate").dblclick(delay=50)
            expect(page.locator("blockquote")).to_have_text("Oak Court is slow")
            assert len(service.listed()) == 2


def test_the_page_shows_the_playbooks_answer_while_the_model_works_and_then_the_models(home):
    controller_goes, model_goes, loads = threading.Event(), threading.Event(), []
    with (
        UnifiController([SmallSite().kill("sw-2").data()]) as controller,
        OpenAIApi(lambda _: model_goes.wait(60) and [GIVE_UP]) as model,
        serve(
            "--enable", "unifi", "--backend", "openai", env=controller.variables | model.variables
        ) as service,
        tab(home, service.url, extra_http_headers=BEARER) as (page, look),
    ):
        controller.intercept = lambda _: controller_goes.wait(25) and None
        page.on("load", loads.append)
        page.goto(f"{service.url}/investigations/{service.ask()}")
        controller_goes.set()
        expect(page.locator("h1")).to_contain_text("sw-2 is down")
        expect(page.locator("#progress")).to_contain_text("E1 unifi list_sites")
        expect(page.locator(".notice").first).to_contain_text("an update will follow")
        look("preliminary")
        model_goes.set()
        expect(page.locator("#feedback")).to_be_visible()
        page.wait_for_load_state()
        assert len(loads) == 3
        expect(page.locator(".cause h2")).to_contain_text(["Doubts", "Other causes"])


def test_behind_oauth2_proxy_questions_and_feedback_have_an_author(home):
    trust = {
        "NETOPS_SERVICE__USER_HEADER": "X-Forwarded-Email",
        "NETOPS_SERVICE__TRUSTED_PROXIES": '["127.0.0.1"]',
    }
    forged = {"X-Forwarded-Email": "mallory@example.org", "X-Forwarded-For": "127.0.0.1"}
    with (
        dead_switch_variables() as fleet,
        serve(env=fleet | trust | NO_SWEEPS) as service,
        oauth2_proxy(service.url) as (url, issuer),
        tab(home, "http", extra_http_headers=forged) as (page, look),
    ):
        page.route(
            lambda asked: not asked.startswith((url, issuer)), lambda route: route.abort()
        )  # the mock's styles

        def log_in(name):
            page.locator("input[name=sub]").fill(name)
            page.keyboard.press("Enter")
            expect(page.locator("#user")).to_have_text(name)

        page.goto(url)
        log_in("alice@example.org")
        type_in(page, "What is wrong?", OUTAGE)
        page.context.clear_cookies()
        press(page, button(page, "Investigate"))
        press(page, page.locator("#ask").get_by_role("link", name="Sign in again."))
        log_in("alice@example.org")
        press(page, button(page, "Investigate"))
        press(page, button(page, "Right"))
        expect(page.locator("#said")).to_contain_text("Marked right by alice@example.org")
        expect(page.locator("#turn")).to_contain_text("Asked by alice@example.org")
        look("proxy")
        press(page, button(page, "Sign out"))
        expect(page).to_have_url(re.compile(f"^{issuer}"))

        with httpx2.Client(
            transport=httpx2.HTTPTransport(local_address="127.0.0.2"), headers=forged
        ) as stranger:
            assert stranger.get(service.url).status_code == 401
            # The proxy lets alerts through with no login, and must not pass a name on for them.
            statuses = [
                stranger.post(url + ALERTMANAGER, json={"alerts": []}, headers=each).status_code
                for each in ({}, BEARER)
            ]
            assert statuses == [401, 202]
