"""Questions of fact, at a small site. `benchmarks/tickets.py --questions` has hundreds more."""

from datetime import UTC, datetime

import pytest

from netops_agent_build import load_settings
from netops_context.vocabulary import language_of
from netops_eval.bundled import agent_in_process
from netops_eval.tickets import load_tickets, mark_ticket
from netops_lab.demos import running_demo
from support.agents import diagnose_sites
from support.shared import ROOT
from support.sites import TREE, SmallSite

pytestmark = pytest.mark.anyio
BEHIND_SW_2 = ["ap-201", "ap-202", "ap-203", "ap-pool"]


async def answer(question, *sites, **ask):
    diagnosis = await diagnose_sites([site.data() for site in sites or [SmallSite()]], question, ask=ask)
    assert all(claim.verified for claim in diagnosis.claims)
    known = {item.id for item in diagnosis.evidence}
    assert all(table.evidence and known.issuperset(table.evidence) for table in diagnosis.tables)
    return diagnosis


def column(diagnosis, name):
    table = diagnosis.tables[0]
    return [row[table.columns.index(name)] for row in table.rows]


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("where is 06:00:00:00:06:01?", "on ap-gym at Oak Court, at -55 dBm, which is on sw-1 port 2"),
        ("who has 10.1.6.1", "laptop-6-1"),
        ("what is the IP of laptop-6-1?", "10.1.6.1"),
        ("Ticket #48213 - how many clients are on ap-gym?", "4 clients"),
        ("firmware sw-core", "6.6.77.15402"),
        ("which switch does ap-pool hang off?", "sw-2"),
        ("how many clients are on ap-gym?", "4 clients"),
        ("¿cuántos puntos de acceso hay en Oak Court?", "8 access points"),
        ("clients Oak Court", "clients at Oak Court"),
        ("who's on ap-gym", "4 clients"),
        ("sw-2 reboot impact", "If sw-2 went down"),
        ("The electrician wants to cut power to sw-2. Which APs go dark?", "If sw-2 went down"),
        ("can sw-2 be unplugged without hurting anyone", "If sw-2 went down"),
        ("are all APs up at Oak Court?", "Yes, all 8 access points"),
        ("average clients per AP at Oak Court", "Their mean: 4 clients"),
        ("most common AP firmware at Oak Court", "6.6.77.15402 (8)"),
        ("how many switches and APs at Oak Court?", "switch (3)"),
        ("show the path from ap-pool to the gateway", "by way of sw-2, sw-core"),
    ],
)
async def test_the_summary_gives_the_fact_in_a_few_calls(question, fact):
    diagnosis = await answer(question)
    assert (diagnosis.status, diagnosis.confidence, diagnosis.root_cause) == ("answered", "high", None)
    assert fact in diagnosis.summary
    assert diagnosis.notes[0].startswith("Read as: ")
    assert diagnosis.claims
    assert len(diagnosis.evidence) <= 5


async def test_a_list_is_whole_and_a_fault_in_it_is_diagnosed():
    tree = TREE | {f"ap-{300 + at}": "sw-2" for at in range(30)}
    diagnosis = await answer("which APs at Oak Court are disconnected?", SmallSite(tree=tree).kill("sw-2"))
    assert (diagnosis.status, diagnosis.root_cause.entities) == ("diagnosed", ["sw-2"])
    assert len(column(diagnosis, "name")) == 34
    assert len(diagnosis.impact.devices) == 35


async def test_the_worst_comes_first():
    diagnosis = await answer("the 3 worst APs at Oak Court", SmallSite().crowd("ap-201"))
    assert (column(diagnosis, "device")[0], len(diagnosis.tables[0].rows)) == ("ap-201", 3)


@pytest.mark.parametrize(
    "question", ["what happens if I reboot sw-2?", "would ap-pool stay up if sw-2 is powered off"]
)
async def test_planned_work_is_never_given_an_all_clear(question):
    diagnosis = await answer(question)
    assert diagnosis.status == "answered"
    assert (sorted(diagnosis.impact.devices), diagnosis.impact.clients) == (BEHIND_SW_2, 16)


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("what happens if sw-9 at Oak Court goes down?", "called sw-9 was found"),
        ("what if I shut sw-2 port 99?", "sw-2 has no port 99"),
        ("who had 10.1.6.1 two hours ago?", "There is no record of 10.1.6.1 at"),
        ("how many clients were on ap-gym two hours ago?", "the systems show only the present"),
        ("who is suspended?", "That takes andrena"),
    ],
)
async def test_what_cannot_be_answered_says_why(question, reason):
    diagnosis = await answer(question)
    assert diagnosis.status == "inconclusive"
    assert reason in diagnosis.summary


async def test_an_ambiguous_subject_lists_its_candidates():
    diagnosis = await answer("what firmware is sw-2 running?", SmallSite(), SmallSite("Elm Yard"))
    assert diagnosis.status == "inconclusive"
    assert sorted(column(diagnosis, "site")) == ["Elm Yard", "Oak Court"]


async def test_strange_words_get_the_fact_sheet():
    diagnosis = await answer("what is the zorblat frobnitz of sw-2?")
    assert (diagnosis.status, diagnosis.confidence) == ("answered", "medium")
    assert "zorblat" in diagnosis.doubts[0]
    assert "Ports" in [table.title for table in diagnosis.tables]


async def test_a_how_to_gets_the_runbook_and_no_fault():
    diagnosis = await answer("how do I replace an access point?", SmallSite().kill("sw-2"))
    assert (diagnosis.status, diagnosis.evidence) == ("answered", [])
    assert diagnosis.runbooks[0].path == "ap-swap.md"
    assert len(diagnosis.next_steps) > 3


async def test_follow_ups_look_again_only_for_now():
    dead = SmallSite().kill("sw-2")
    first = await answer("APs are down at Oak Court", dead)
    many = await answer("how many are affected?", dead, follows=first.run_id)
    began = await answer("when did it start?", dead, follows=many.run_id)
    assert "5 devices" in many.summary
    assert f"{first.started_at:%H:%M}" in began.summary
    assert len(began.evidence) == len(first.evidence)
    assert (await answer("is it fixed?", dead, follows=began.run_id)).summary.startswith("No. sw-2 is down")
    assert (await answer("is it fixed?", follows=began.run_id)).summary.startswith("Yes.")


@pytest.mark.slow
@pytest.mark.parametrize("demo", ["config-drift", "whole-site-outage", "billing-disconnect"])
async def test_the_everyday_questions_about_a_whole_isp(demo):
    every = load_tickets(ROOT / "eval/questions.yaml")
    questions, now = (
        [each for each in every if each.demo == demo and int(each.id[2:]) <= 100],
        datetime.now(UTC),
    )
    with running_demo(demo, now) as (_, systems, variables):
        async with agent_in_process(load_settings(), systems, variables) as agent:
            answers = {each.id: (each, await agent.diagnose(each.text(now))) for each in questions}
    assert answers
    assert {id: pair[1].summary for id, pair in answers.items() if not mark_ticket(*pair).right} == {}


@pytest.mark.slow
async def test_a_question_in_the_past_tense_is_put_to_the_history():
    with running_demo("alert-tuning", datetime.now(UTC)) as (_, systems, variables):
        async with agent_in_process(load_settings(), systems, variables) as agent:
            for question in (
                "when did jc1-sw-1 last alarm",
                "when did jc1-sw-1 go down",
                "has jc1-sw-1 had any alerts",
            ):
                assert "Unavailable by ICMP ping" in (await agent.diagnose(question)).summary, question


@pytest.mark.parametrize(
    "question",
    [
        "Can you check Oak Court?",
        "Oak Court is down, no maintenance planned, 60 residents affected",
        "Maintenance is over, but Oak Court is still down and 60 residents are affected",
        "how many APs does Oak Court have?",
    ],
)
async def test_an_outage_is_not_hidden_behind_an_answer(question):
    assert (await answer(question, SmallSite().kill("sw-2"))).root_cause.entities == ["sw-2"]


async def test_yes_or_no_is_not_said_of_sites_that_differ():
    diagnosis = await answer(
        "Are Elm Yard and Oak Court fixed?", SmallSite("Elm Yard"), SmallSite().kill("sw-2")
    )
    assert diagnosis.summary.startswith("Nothing is down at Elm Yard")
    assert "Oak Court still has a fault" in diagnosis.summary


async def test_a_device_that_was_lost_is_a_change():
    diagnosis = await answer("what changed at Oak Court in the last hour?", SmallSite().kill("sw-2"))
    assert "sw-2" in column(diagnosis, "device")


@pytest.mark.parametrize(
    ("question", "lost"),
    [
        ("what happens if I shut ports 1 and 2 on sw-core?", 10),
        ("what happens if I reboot sw-core and shut port 20?", 10),
        ("what happens if I upgrade sw-2 to 7.1.26 on the 20th?", 4),
    ],
)
async def test_all_that_would_go_down_is_counted(question, lost):
    assert len((await answer(question)).impact.devices) == lost


@pytest.mark.parametrize(
    ("condition", "count"),
    [("at least 4 clients", 7), ("more than 4 clients", 0), ("4 clients", 7), ("no clients", 1)],
)
async def test_a_comparison_is_exact(condition, count):
    site = SmallSite()
    site["ap-gym"].radios[0].clients.clear()
    assert len((await answer(f"which APs have {condition}?", site)).tables[0].rows) == count


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("which APs are not on sw-2?", "'not' could not be placed"),
        *(
            (f"who had 10.1.6.1 {when}?", "The time could not be read")
            for when in (
                "on 03/04 at 09:55",
                "on 2026-02-30 09:55",
                "at 25:99",
                "in 2019",
                "last week at 09:55",
            )
        ),
    ],
)
async def test_what_cannot_be_read_is_never_dropped(question, reason):
    diagnosis = await answer(question)
    assert (diagnosis.status, reason in diagnosis.summary) == ("inconclusive", True)


@pytest.mark.slow
async def test_an_open_session_at_a_dark_site_is_not_online():
    with running_demo("whole-site-outage", datetime.now(UTC)) as (_, systems, variables):
        async with agent_in_process(load_settings(), systems, variables) as agent:
            one = await agent.diagnose("is AC-10001 online?")
            every = await agent.diagnose("how many subscribers are offline?")
    assert (one.summary[:3], one.root_cause.kind) == ("No.", "power-failure")
    assert every.summary.startswith("8 of the 48")


async def test_a_look_up_that_passes_over_a_word_of_a_plan_says_so():
    diagnosis = await answer("which port does ap-gym take?")
    assert (diagnosis.confidence, diagnosis.doubts) == (
        "medium",
        ["It was read as a plain look-up, without: take."],
    )


@pytest.mark.parametrize(
    "ticket",
    [
        "Could not print from ap-gym earlier, please have a look.",
        "The whole second floor (ap-201, ap-202) has lost the servers.",
        "Resident at oak court says the network has vanished from her phone by the pool.",
        "Oak Court goes live on Monday. Is anything missing?",
    ],
)
async def test_a_complaint_or_an_audit_with_a_tables_word_in_it_is_no_look_up(ticket):
    assert (await answer(ticket)).status != "answered"


async def test_only_what_the_condition_names_is_taken_down():
    diagnosis = await answer("If sw-2 is rebooted, does ap-gym lose service too?")
    assert diagnosis.summary.startswith("If sw-2 went down")


async def test_a_risk_that_somebody_fears_takes_nothing_down():
    assert not (
        await answer("A storm went through Oak Court. Is the site at risk of going down?")
    ).summary.startswith("If")


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("what model is sw-2, and what is its uptime?", "No system gives its uptime"),
        ("what is the temperature of ap-gym?", "Also known: ap-gym (online)"),
    ],
)
async def test_an_answer_that_lacks_the_fact_says_so_and_is_not_sure(question, said):
    diagnosis = await answer(question)
    assert diagnosis.confidence != "high"
    assert said in diagnosis.summary


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("ap-pool is dead. Which switch is it on?", "is on sw-2, port 1"),
        ("what was plugged into sw-2?", "ap-201, ap-202, ap-203, ap-pool"),
        ("is anything down besides sw-2?", "are not sw-2: ap-201"),
        ("how many APs are affected by the sw-2 outage?", "4 access points"),
    ],
)
async def test_a_question_during_an_outage_gets_the_fact_and_the_cause(question, fact):
    diagnosis = await answer(question, SmallSite().kill("sw-2"))
    assert diagnosis.root_cause.entities == ["sw-2"]
    assert fact in diagnosis.summary


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("does ap-gym have more than 3 clients", "Yes. ap-gym at Oak Court: 4 clients"),
        ("which APs have between 5 and 8 clients", "None of the 8 access points"),
        ("any APs with over 3 clients on 2.4?", "No: none of the 8 radios"),
        ("any APs over 75 %?", "airtime over 75 %"),
        ("which switch has the most APs", "sw-2 (4)"),
        ("how many models of AP do we have", "U7PG2 (8)"),
        ("is sw-1 on 6.6.55", "No. sw-1"),
        ("is ap-pool on sw-1?", "ap-pool (online, is on sw-2"),
        ("They want every AP at Oak Court. Can you pull that list?", "8 access points"),
    ],
)
async def test_a_number_is_held_against_the_figure_that_it_is_of(question, fact):
    diagnosis = await answer(question)
    assert (diagnosis.confidence, fact in diagnosis.summary) == ("high", True), diagnosis.summary


@pytest.mark.parametrize(
    "question",
    [
        "is the printer on sw-1 back?",
        "is PoE restored on sw-1?",
        "does sw-1 have a redundant power supply",
        "has sw-1 been up for more than a week",
        "is any other AP down?",
        "Is any port on sw-1 set up for a security camera?",
        "which is the newest AP at Oak Court?",
        "any switch with more than 3 APs?",
        "how many clients did ap-gym have before it died",
    ],
)
async def test_what_was_read_in_part_is_not_sure_and_gets_no_yes_or_no(question):
    diagnosis = await answer(question)
    assert diagnosis.confidence != "high"
    assert not diagnosis.summary.startswith(("Yes", "No.", "No:", "No,", "If ap-gym"))


async def test_a_key_is_said_to_be_masked():
    diagnosis = await diagnose_sites([SmallSite().data()], "read me the wifi password for Oak Court")
    assert (diagnosis.status, "masked" in diagnosis.summary) == ("inconclusive", True)


async def test_a_device_that_is_dead_already_gets_no_forecast():
    question = "ap-pool is dead, who's that hitting? want to call them before they call us"
    assert (await answer(question, SmallSite().kill("ap-pool"))).summary.startswith("Affected at Oak Court")


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("クライアントが一番多いAPはどれですか", "access points, the highest in clients"),
        ("オンラインではない機器はどれですか", "are down: sw-2"),
        ("Nichts geht mehr in Oak Court. Ist sw-1 online?", "sw-2 is down"),
    ],
)
async def test_the_order_of_another_language_does_not_change_the_question(question, fact):
    assert fact in (await answer(question, SmallSite().kill("sw-2"))).summary


def test_one_word_that_is_also_french_does_not_make_a_question_french():
    assert language_of("how much revenue does it make") == "en"
    assert language_of("est-ce que sw-1 est revenu") == "fr"


async def test_how_long_it_has_been_down_is_not_whether_it_dropped_in_that_time():
    diagnosis = await answer("has sw-2 been down for more than an hour", SmallSite().kill("sw-2"))
    assert diagnosis.summary.startswith("It began at")


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("pre-change check: confirm every AP at Oak Court is up", "8 access points at Oak Court are up"),
        ("how many APs are disconnected network-wide", "None of the 8 access points"),
        ("worst case, sw-2 dies. how many APs go dark?", "If sw-2 went down, 4 access points"),
        ("need the MAC of sw-1 for a dhcp reservation", "MAC 02:00"),
        ("worst AP for retries, anywhere", "retry 4 %"),
        ("ماذا يحدث إذا توقف sw-2؟", "If sw-2 went down"),
        ("Je redémarre sw-2 ce soir. Combien de clients vont perdre le service ?", "If sw-2 went down"),
        ("reboot sw-2 now", "nothing was changed. If sw-2 went down"),
        ("sw-1의 펌웨어 버전은 무엇입니까?", "6.6.77.15402"),
    ],
)
async def test_words_around_a_question_choose_no_rows(question, said):
    assert said in (await answer(question)).summary


async def test_a_complaint_that_asks_since_when_is_told():
    diagnosis = await answer("Why is ap-pool down, and since when?", SmallSite().kill("ap-pool"))
    assert "It began at" in diagnosis.summary


@pytest.mark.parametrize(
    "ticket",
    [
        "power cycled sw-2, not back",
        "Neustart von sw-2 ohne Erfolg",
        "reboot sw-2",
        "sw-2 ist ausgefallen. Wie lautet das Passwort?",
        "Oak Court: Internet weg. Ist sw-1 online?",
        "Worst wifi at Oak Court",
        "Tenants at Oak Court stare at a spinner. Are the radios on channel 36?",
        "Top 3 offline APs at Oak Court",
    ],
)
async def test_an_outage_is_not_hidden_by_how_it_is_worded(ticket):
    diagnosis = await answer(ticket, SmallSite().kill("sw-2"))
    assert "sw-2 is down" in diagnosis.summary
    assert "None of" not in diagnosis.summary


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Which APs do not have more than 5 clients?", "8 access points have clients at most 5"),
        ("Does Oak Court have more than 10 clients?", "There are 32 clients"),
        ("Are more than 50 % of APs online?", "All 8 access points are up"),
    ],
)
async def test_a_limit_on_the_whole_is_not_held_against_each_row(question, said):
    assert (await answer(question)).summary.startswith(said)


async def test_none_is_down_is_not_said_of_a_kind_that_no_system_lists():
    switches = {name: above for name, above in TREE.items() if not name.startswith("ap")}
    diagnosis = await answer("Are any access points offline at Oak Court?", SmallSite(tree=switches))
    assert diagnosis.confidence == "medium"
    assert "lack of records" in diagnosis.doubts[0]


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("are there exactly 9 APs at Oak Court", "There are 8 access points"),
        ("is 5 GHz on ap-gym busy too", "ap-gym 5 GHz"),
        ("no changes today, right?", "Nothing changed"),
        (
            "does ap-gym have more clients than ap-pool",
            "All 2 devices on ap-gym, ap-pool are alike: 4 clients",
        ),
        ("AP with the second most clients at Oak Court", "All 8 access points"),
        ("is ap-pool behind sw-2", "If sw-2 went down"),
        ("if sw-1 dies does sw-2 go too", "If sw-1 went down"),
        ("say sw-2 fails, how many people are offline?", "If sw-2 went down"),
        ("how many devices are connected to ap-gym", "There are 4 clients"),
        ("which site has the most WLAN clients", "There are 32 clients: Oak Court (32)"),
        ("Welcher Standort hat die meisten WLAN-Clients?", "There are 32 clients: Oak Court (32)"),
        ("Welke locatie heeft de meeste WLAN clients?", "There are 32 clients: Oak Court (32)"),
        ("which model has the most devices", "There are 12 devices: U7PG2 (8)"),
        ("APs with 4+ clients", "8 access points have clients at least 4"),
        ("how many APs at sites other than Oak Court", "None of the 8 access points"),
        ("serial no. of sw-2 please", "sw-2 at Oak Court: serial"),
    ],
)
async def test_no_yes_or_all_clear_stands_in_for_what_was_asked(question, fact):
    diagnosis = await answer(question)
    assert (diagnosis.status, diagnosis.summary[: len(fact)]) == ("answered", fact), diagnosis.summary


async def test_an_answer_that_lacks_the_count_that_was_asked_for_is_not_sure():
    diagnosis = await answer("how many users were on ap-gym when it dropped", SmallSite().kill("ap-gym"))
    assert (diagnosis.confidence, diagnosis.doubts[-1]) == ("medium", "Only devices could be counted.")


@pytest.mark.parametrize(
    "question",
    [
        "Roofers frob ap-gym, it is dead for a bit. Which accounts should know?",
        "how many APs are not frobbed?",
    ],
)
async def test_words_that_we_lack_get_no_go_ahead_and_no_count(question):
    assert (await answer(question)).status == "inconclusive"


async def test_the_link_of_a_lost_device_is_not_up():
    diagnosis = await answer("are all uplinks up at Oak Court", SmallSite().kill("sw-2"))
    assert diagnosis.summary.startswith("No, ")
    assert "sw-2" in diagnosis.summary
