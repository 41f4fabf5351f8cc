"""The HTML report and the service's page in headless Chromium. Screenshots are left in the test's folder."""

import asyncio
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from netops_lab.unifi.server import UnifiController
from netops_observability.store import RunStore
from netops_report.html import as_html
from support.agents import GIVE_UP, state_dir
from support.model_apis import OpenAIApi
from support.real.machine import need_packages
from support.service import ALERTMANAGER, BEARER, TOKEN, alert, serve
from support.sites import HOSTILE, SmallSite, hostile_run

pytestmark = pytest.mark.real


def test_the_report_draws_the_culprit_opens_its_evidence_and_runs_nothing(home):
    need_packages("chromium")
    diagnosis = asyncio.run(hostile_run())
    (home / "report.html").write_text(as_html(RunStore(state_dir()).load(diagnosis.run_id)))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), env=dict(os.environ))
        page, events = browser.new_page(viewport={"width": 380, "height": 800}), []
        page.on("request", lambda request: events.append(request.url))
        page.on("dialog", lambda dialog: events.append(dialog.message))
        page.goto((home / "report.html").as_uri())

        assert page.locator("script, img, iframe, b").count() == 0
        assert HOSTILE in page.inner_text("blockquote")
        assert page.locator("svg .culprit title").all_text_contents() == [HOSTILE]
        assert {"gw-1", "sw-core"} <= set(page.locator("svg g title").all_text_contents())
        assert "last seen" in page.inner_text("table")
        assert not page.locator("mark").first.is_visible()
        page.locator(".claim summary").first.click()
        assert page.locator("mark").first.inner_text() == diagnosis.claims[0].citations[0].quote
        assert page.evaluate("document.documentElement.scrollWidth") <= 380
        assert events == [(home / "report.html").as_uri()]


def test_the_page_is_used_on_a_phone_from_signing_in_to_feedback_with_a_ticket_full_of_markup(home):
    need_packages("chromium")
    site, go, ticket = (
        SmallSite().kill("sw-2"),
        threading.Event(),
        f"APs are down\n</textarea></blockquote>{HOSTILE}",
    )
    site["sw-2"].name = HOSTILE

    def hold_the_devices(request):
        if request.path.endswith("stat/device"):
            go.wait(25)

    with (
        UnifiController([site.data()]) as controller,
        serve("--enable", "unifi", env=controller.variables) as service,
        sync_playwright() as playwright,
    ):
        controller.intercept = hold_the_devices
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), env=dict(os.environ))
        page, requests, surprises = browser.new_page(viewport={"width": 380, "height": 760}), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("dialog", lambda dialog: surprises.append(dialog.message))
        page.on("pageerror", lambda error: surprises.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and surprises.append(line.text))
        expect.set_options(timeout=60_000)

        def look(name):
            page.screenshot(path=home / f"{name}.png", full_page=True)
            assert page.locator("body :is(script, img, iframe, b)").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") <= 380

        def sign_in(token):
            page.get_by_label("Token").fill(token)
            page.get_by_role("button").click()

        assert page.goto(service.url).status == 401
        sign_in("wrong")
        expect(page.locator("output")).to_have_text("That is not the token.")
        look("1-sign-in")
        sign_in(TOKEN)
        page.get_by_label("What is wrong?").fill(ticket)
        page.get_by_role("button", name="Investigate").click()
        expect(page.locator("#progress")).to_contain_text("E1 unifi list_sites")
        look("2-running")
        go.set()
        expect(page.locator("h1")).to_contain_text(f"{HOSTILE} is down")
        assert page.inner_text("blockquote") == ticket

        page.get_by_text("Wrong, it was").click()
        page.get_by_label("Cause").select_option("poe-failure")
        page.get_by_label("In your words").fill(HOSTILE)
        page.get_by_label("What was at fault").fill("sw-core, <b>")
        page.keyboard.press("Enter")
        expect(page.locator("#said")).to_have_text(
            f"Marked wrong: it was poe-failure (sw-core, <b>). {HOSTILE}"
        )
        page.get_by_text("Wrong, it was").click()
        look("3-finished")

        page.get_by_role("link", name="All investigations").click()
        service.http.post(ALERTMANAGER, json={"alerts": [alert(HOSTILE, site=f'"><b>{HOSTILE}')]})
        expect(page.locator(".item")).to_have_count(2)  # with no reload
        look("4-list")
        page.get_by_text("Filters").click()
        page.get_by_label("Verdict").select_option("wrong")
        page.get_by_label("Text").fill(HOSTILE)
        page.get_by_role("button", name="Filter").click()
        expect(page.locator(".item")).to_have_count(1)
        expect(page.get_by_label("Text")).to_have_value(HOSTILE)
        look("5-filtered")
    assert not surprises
    assert not [url for url in requests if not url.startswith(service.url) or TOKEN in url]


def test_the_page_shows_the_playbooks_answer_while_the_model_works_and_then_the_models(home):
    need_packages("chromium")
    controller_goes, model_goes, loads = threading.Event(), threading.Event(), []
    with (
        UnifiController([SmallSite().kill("sw-2").data()]) as controller,
        OpenAIApi(lambda _: model_goes.wait(60) and [GIVE_UP]) as model,
        serve(
            "--enable", "unifi", "--backend", "openai", env=controller.variables | model.variables
        ) as service,
        sync_playwright() as playwright,
    ):
        controller.intercept = lambda _: controller_goes.wait(25) and None
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), env=dict(os.environ))
        page = browser.new_page(viewport={"width": 380, "height": 760}, extra_http_headers=BEARER)
        page.on("load", loads.append)
        expect.set_options(timeout=60_000)
        page.goto(f"{service.url}/investigations/{service.ask()}")
        controller_goes.set()
        expect(page.locator("h1")).to_contain_text("sw-2 is down")
        expect(page.locator("#progress")).to_contain_text("E1 unifi list_sites")
        expect(page.locator(".notice").first).to_contain_text("an update will follow")
        page.screenshot(path=home / "preliminary.png", full_page=True)
        model_goes.set()
        expect(page.locator("#feedback")).to_be_visible()
        page.wait_for_load_state()
        assert len(loads) == 3
