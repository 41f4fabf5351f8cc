"""The HTML report in headless Chromium."""

import asyncio
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from netops_observability.store import RunStore
from netops_report.html import as_html
from support.agents import state_dir
from support.real.machine import need_packages
from support.sites import HOSTILE, hostile_run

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
