"""Metrics, and the policies in process."""

import json
import re

import pytest

from netops_agent_build import load_settings
from netops_bench_netheal import MetricsCollectorWrapper, build_aaa_payload
from netops_bench_netheal import NetworkTroubleshootingEnv as Env
from netops_bench_netheal.agent_policy import AgentPolicy
from netops_bench_netheal.play import play
from netops_bench_netheal.policies import at_random, by_playbook
from netops_bench_netheal.table import GameTable
from support.model_apis import OpenAIApi
from support.shared import ROOT

pytestmark = pytest.mark.anyio
STAR = {"topology_types": ["star"], "min_devices": 5, "max_devices": 5, "fault_types": ["device_failure"]}


def seeds(count):
    return [{"seed": seed} for seed in range(count)]


def played(**options):
    env = MetricsCollectorWrapper(Env(**STAR, **options))
    env.reset(seed=0)
    dead = env.game.fault.location
    other = min(set(env.game.names) - {dead})
    for action in (
        ["scan_network"],
        *[["check_status", dead]] * 2,
        ["check_interfaces", other],
        ["device_failure", dead],
    ):
        env.step(env.game.action_id(*action))
    return env


def test_an_episodes_figures():
    found = played().last_episode_metrics
    assert (found.steps, found.time_to_diagnosis, found.tool_cost, found.redundancy_count) == (5, 5, 5.5, 1)
    assert (found.total_reward, found.tool_cost_normalized, found.evidence_sufficiency) == pytest.approx(
        (14.5, 0.22, 2 / 3)
    )
    assert (found.topology_coverage, found.discovery_efficiency, found.max_score) == (0.75, 0.15, 100)
    strict = played(strict=True).last_episode_metrics
    assert (strict.topology_coverage, strict.tool_cost_normalized, strict.max_score) == (1, 0.011, 14.9)


@pytest.mark.parametrize(("strict", "idle"), [(False, 0), (True, -15)])
def test_an_episode_that_is_cut_short_counts_once(strict, idle):
    env = played(strict=strict)
    env.reset(seed=1)
    env.reset(seed=2)
    env.finish()
    env.finish()
    payload = build_aaa_payload(env.evaluator, "me")
    assert [each["score"] for each in payload["results"]] == pytest.approx([14.5, idle, idle])
    assert payload["metrics"]["confusion_matrix"] == {"device_failure": {"device_failure": 1, "unknown": 2}}
    assert payload["summary"]["fault_type_macro_f1"] == 0.5 / 4


async def test_means_are_weighted_by_size():
    scores, _ = await play(Env(), at_random, seeds(20))
    steps, sizes = zip(
        *((each.steps * each.network_size, each.network_size) for each in scores.episodes), strict=True
    )
    assert scores.compute_summary()["avg_steps"] == pytest.approx(sum(steps) / sum(sizes))


@pytest.mark.parametrize("strict", [False, True])
async def test_the_playbook_wins_without_the_hint_or_the_scans_asymmetry(strict):
    async def blindfolded(briefing, call):
        async def mirrored(tool, arguments):
            reply = await call(tool, arguments)
            seen = reply["observation"]
            seen["discovery_matrix"] = list(zip(*seen["discovery_matrix"], strict=True))
            return reply

        await by_playbook(briefing | {"hint": None}, mirrored)

    (plain, _), (blind, _) = [
        await play(Env(strict=strict), each, seeds(30)) for each in (by_playbook, blindfolded)
    ]
    assert [each.steps for each in plain.episodes] == [each.steps for each in blind.episodes]
    assert all(each.diagnosis_success for each in blind.episodes)


async def test_the_playbook_answers_within_a_short_budget():
    short, _ = await play(Env(max_episode_steps=3), by_playbook, seeds(10))
    assert all(each.predicted_type for each in short.episodes)


def test_a_refused_call_uses_no_step_and_no_reply_holds_the_truth():
    env = MetricsCollectorWrapper(Env(**STAR))
    env.reset(seed=0)
    table = GameTable(env)
    assert table.call("list_actions", {})["count"] == 1
    replies = [table.briefing(), table.call("scan_network", {})]
    for tool, arguments, code in [
        ("check_status", {"device": "ghost"}, "action_not_available"),
        ("ping", {"source": "center", "destination": "center"}, "action_not_available"),
        ("ping", {"source": "center"}, "invalid_params"),
        ("submit_diagnosis", {"fault_type": "fire", "location": "center"}, "invalid_fault_type"),
        (
            "submit_diagnosis",
            {"fault_type": "link_failure", "location": "center -> edge_0"},
            "action_not_available",
        ),
    ]:
        assert table.call(tool, arguments)["error"]["code"] == code
    replies.append(table.call("submit_diagnosis", {"fault_type": "misconfiguration", "location": "center"}))
    assert table.call("scan_network", {})["error"]["code"] == "diagnosis_already_submitted"
    assert (env.last_episode_metrics.steps, env.last_episode_metrics.tool_error_rate) == (2, 5 / 7)
    assert "ground_truth" not in json.dumps(replies) and replies[0]["seed"] is None
    assert len(json.dumps(replies[1])) < 2000


async def test_our_loop_plays_through_a_real_sdk(monkeypatch):
    env = Env(**STAR)
    env.reset(seed=0)
    answer = ("submit_diagnosis", {"fault_type": "device_failure", "location": env.fault.location})
    unknown = ("submit_diagnosis", {"fault_type": "device_failure", "location": "ghost"})
    with OpenAIApi([("scan_network", {})], [unknown], [answer], "I give up.", "Really.", "Yes.") as api:
        for name, value in api.variables.items():
            monkeypatch.setenv(name, value)
        policy = AgentPolicy(
            load_settings(overrides={"llm": {"backend": "openai"}, "budget": {"max_iterations": 3}})
        )
        scores, failures = await play(env, policy, seeds(2))
        await policy.aclose()
    assert [(each.diagnosis_success, each.steps) for each in scores.episodes] == [(True, 2), (False, 0)]
    assert len(failures) == 1 and "edge_3" in api.heard


def test_the_manuals_examples_run(capsys):
    examples = re.findall(
        r"```python\n(.*?)```\n\n```text\n(.*?)```", (ROOT / "docs" / "netheal.md").read_text(), re.DOTALL
    )
    assert examples
    for code, printed in examples:
        exec(code, {})
        assert capsys.readouterr().out == printed
