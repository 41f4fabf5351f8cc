"""The eval report in headless Chromium. Screenshots are left in the test's folder."""

import json

import pytest
from playwright.sync_api import expect

from netops_eval_runner.cli import main
from support.command import command_fixture
from support.eval_results import SUITE
from support.real.looks import check_every_look, chromium
from support.sites import HOSTILE

pytestmark = pytest.mark.real
command = command_fixture("netops-eval", main)
# Each figure's box, its bar's, and the window's width.
FIGURES = """[...document.querySelectorAll('.charted')].map((cell) =>
    [...[...cell.children].map((each) => each.getBoundingClientRect().toJSON()), innerWidth])"""


def test_a_failed_gate_with_a_retry_and_a_damaged_result_is_read_by_keyboard(command, home):
    out, ids = home / "out", ("INC-dead-switch", "INC-frr-healthy", "INC-full-pool")
    for id in ids:
        text = (SUITE / f"{id}.yaml").read_text()
        (home / f"{id}.yaml").write_text(text.replace("- jc1-sw-2", f"- {json.dumps(HOSTILE)}"))
    (home / "anchors.toml").write_text(
        "".join(f'[[anchor]]\nid = "{id}"\nexpected_score_floor = 0.85\n' for id in ids)
    )
    options = (
        "--suite",
        home,
        "--anchors",
        home / "anchors.toml",
        "--max-attempts",
        2,
        "--backend",
        "playbook",
    )
    assert command("anchor", *options, "--out", out)[0] == 1
    (out / "results" / "INC-full-pool.1.json").write_text("{")
    next(out.glob("retry-1/runs/*.json")).write_text("{")
    assert command("report", out)[0] == 0

    with chromium() as browser:
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((out / "report.html").as_uri())
        expect(page.locator("h1")).to_contain_text("Mean score 0.333 over 3 runs")
        expect(page.locator("#verdict")).to_have_text("The gate FAILED: 1 of 3 anchors passed.")
        expect(page.locator(".problems")).to_contain_text("INC-full-pool.1.json is damaged")

        failure = page.locator(".entry").first
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")  # the first attempt of the first anchor that failed
        expect(failure.get_by_role("row", name="culprits")).to_contain_text(HOSTILE)
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(failure.locator("pre").first).to_be_visible()
        for summary in page.locator(".entry > summary").all()[1:]:
            summary.press("Enter")
        expect(page.get_by_text("Its trace cannot be shown")).to_be_visible()
        expect(page.locator(".entry").last).to_contain_text("INC-frr-healthy")

        def figures_are_clear_of_their_bars():
            boxes = page.evaluate(FIGURES)
            assert boxes
            for figure, bar, width in boxes:
                assert figure["bottom"] <= bar["top"] and figure["right"] <= width

        check_every_look(page, home / "report", figures_are_clear_of_their_bars)
        assert (page.locator("script, img, iframe, b").count(), len(requests)) == (0, 1)
        assert "Tr0ub4dor" not in page.content()
