"""NetHeal's playground in headless Chromium. Screenshots are left in the test's folder."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.real.looks import check_every_look, chromium
from support.real.machine import daemon, free_port

pytestmark = pytest.mark.real
STEPS_SPENT = """fetch(`api/env/state?episode=${sessionStorage.episode}`)
    .then((reply) => reply.json()).then((state) => state.info.step_count)"""


@pytest.fixture(scope="module")
def served():
    port, program = free_port(), Path(sys.executable).with_name("netops-eval")
    with daemon(program, "netheal", "web", "--port", port, port=port), chromium() as browser:
        yield browser, f"http://127.0.0.1:{port}"


@pytest.fixture
def new_tab(served):
    browser, url = served
    errors = []
    with browser.new_context() as context:

        def open_tab():
            page = context.new_page()
            page.on("pageerror", errors.append)
            page.goto(url)
            return page

        yield open_tab
    assert errors == []


def begin(page, seed, devices=8, steps=100):
    for label, value in (("Seed", seed), ("Devices, at most", devices), ("Step limit", steps)):
        page.get_by_label(label, exact=True).fill(str(value))
    page.get_by_role("button", name="New episode").click()
    expect(page.locator("#settings")).to_contain_text(f"Seed {seed}, at most {devices} devices, {steps} step")
    return page


def do(page, kind, target="the network"):
    before = page.locator("#outcome").inner_text()
    page.locator("#kind").select_option(label=kind)
    page.locator("#target").select_option(label=target)
    page.get_by_text("Do it").click()
    expect(page.locator("#outcome")).not_to_have_text(before)


def ways(page, status=""):
    return page.locator(f"line{status and '.' + status} title").all_text_contents()


def test_two_tabs_play_their_own_episodes_and_the_result_has_the_answer_given(new_tab, home):
    first = begin(new_tab(), 5)
    do(first, "scan network")
    second = begin(new_tab(), 1, steps=1)
    first.reload()
    expect(first.locator("#settings")).to_have_text("Seed 5, at most 8 devices, 100 steps, not strict.")
    do(first, "Answer: device failure", "device_3")
    expect(first.locator("#outcome")).to_contain_text(
        "Wrong: it was misconfiguration at device_3. The answer given was device failure at device_3."
    )
    check_every_look(first, home / "wrong")
    do(second, "scan network")
    expect(second.locator("#outcome")).to_contain_text("Out of steps: it was link failure")
    expect(second.locator("#outcome")).to_contain_text("No answer was given.")


def test_the_map_draws_only_real_links_and_no_dead_one_as_working(new_tab, home):
    page = new_tab()
    page.get_by_label("Strict").check()
    do(begin(page, 1), "scan network")
    links = len(ways(page))
    assert (links, ways(page, "up")) == (10, [])
    do(page, "ping", "device_1 to device_3")  # no link joins them
    do(page, "ping", "device_3 to device_2")  # it goes round the dead link
    do(page, "traceroute", "device_0 to device_1")
    do(page, "check interfaces", "device_2")
    do(page, "discover neighbors", "device_2")
    assert (len(ways(page)), ways(page, "down")) == (links, ["device_2 to device_3: down"])
    assert "device_0 to device_1: up" in ways(page, "up")
    assert "device_3 to device_2: untested" in ways(page)
    check_every_look(page, home / "playing")


def test_a_network_over_the_limit_can_be_won_and_a_large_one_fits(new_tab, home):
    page = begin(new_tab(), 0, devices=3)
    expect(page.locator("#oversize")).to_contain_text("keeps to the limit only if strict")
    do(page, "scan network")
    do(page, "Answer: device failure", "L1_D2")
    expect(page.locator("#outcome")).to_contain_text("Right")
    page.set_viewport_size({"width": 340, "height": 700})
    do(begin(page, 37, devices=50), "scan network")
    page.locator("#map").screenshot(path=home / "large.png")
    assert page.locator("circle").count() > 40


def test_bad_settings_and_a_lost_server_are_named_in_view_and_the_episode_stays(new_tab, home):
    page = begin(new_tab(), 2**70)
    page.set_viewport_size({"width": 340, "height": 400})
    for label, text, said in [
        ("Step limit", "0", "The step limit must be a whole number from 1 to 200."),
        ("Devices, at most", "", "The number of devices must be a whole number from 3 to 50."),
        *(("Seed", text, "The seed must be a whole number") for text in ("monday", "1e3", "-1", "<b>1.5")),
    ]:
        field = page.get_by_label(label, exact=True)
        field.clear()
        field.press_sequentially(text)
        field.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(said)
        expect(page.get_by_role("alert")).to_be_in_viewport(ratio=0.99)
        expect(field).to_have_value(text)
    expect(page.locator("#settings")).to_contain_text(f"Seed {2**70},")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/step?*", lose_the_reply, times=1)
    page.get_by_text("Do it").click()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer.")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=0.99)
    page.get_by_text("Do it").click()
    expect(page.get_by_role("alert")).to_contain_text("no step was spent")
    expect(page.locator("#outcome")).to_have_text("Step 1 of 100")

    page.evaluate("sessionStorage.setItem('episode', 'from-before-a-restart')")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("no longer has this episode")
    check_every_look(page, home / "gone")


@pytest.mark.parametrize("delay_ms", [0, 150])
def test_a_double_click_spends_one_step(new_tab, delay_ms):
    page, sent = begin(new_tab(), 5), []
    do(page, "scan network")
    page.on("request", lambda request: sent.append(request.url))
    page.get_by_text("Do it").dblclick(delay=delay_ms)
    expect(page.locator("#outcome")).to_have_text("Step 2 of 100")
    assert len(sent) == 1


def test_by_keyboard_the_solver_goes_on_from_the_players_step_stops_and_finishes(new_tab):
    page = new_tab()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    keys, outcome = page.keyboard, page.locator("#outcome")
    keys.press("Tab")
    keys.type("5\n")
    expect(outcome).to_have_text("Step 0 of 100")
    for key in ["Tab"] * 7 + ["Enter"]:
        keys.press(key)
    expect(outcome).to_have_text("Step 1 of 100")
    keys.down("Enter")
    expect(outcome).to_have_text("Step 2 of 100")
    keys.down("Enter")  # it is held
    keys.up("Enter")
    keys.press("Tab")
    keys.press("Enter")
    expect(outcome).to_have_text("Step 3 of 100")
    expect(page.get_by_text("Stop the solver")).to_be_focused()
    keys.press("Enter")
    page.clock.run_for(10_000)
    expect(page.get_by_text("Watch the solver")).to_be_focused()
    assert page.evaluate(STEPS_SPENT) == 3
    page.clock.resume()
    keys.press("Enter")
    expect(outcome).to_contain_text("Right: it was misconfiguration at device_3", timeout=30_000)
    expect(outcome).to_be_focused()
    results = page.locator("#results li").all_text_contents()
    assert len(results) - len(set(results)) == 1  # the player's second scan
