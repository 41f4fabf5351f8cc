"""The environment."""

import json
import re
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from netops_bench_netheal import FaultType, ToolSimulator
from netops_bench_netheal import NetworkTroubleshootingEnv as Env
from netops_bench_netheal.hints import sanitised
from netops_bench_netheal.snapshots import fingerprint, read_snapshots
from netops_types import UsageError
from support.model_apis import AnthropicApi, OpenAIApi
from support.shared import ROOT

GOLDEN = ROOT.parent / "shared" / "data" / "netheal" / "golden.json"


def started(seed=0, **options):
    env = Env(**options)
    env.reset(seed=seed)
    return env


def do(env, *action):
    return env.step(env.action_id(*action))


@pytest.mark.skipif(not GOLDEN.exists(), reason="the vectors are not in ../shared/data")
def test_upstreams_episodes_are_reproduced():
    for each in json.loads(GOLDEN.read_text())["sets"]:
        env = Env(**each["config"])
        for episode in each["episodes"]:
            _, info = env.reset(seed=episode["seed"])
            assert episode == {
                "seed": env.episode_seed,
                "network_size": info["network_size"],
                "first_device": env.names[0],
                "links": len(env.network.pairs()) // 2,
                "actions": env.action_space.n,
                "fault": info["ground_truth_fault"],
                "scenario_fingerprint": fingerprint(env.network, env.fault),
            }


def test_gymnasium_accepts_it():
    check_env(gymnasium.make("NetHeal-v0", strict=True).unwrapped, skip_render_check=True)


PLAY = """
import hashlib, netops_bench_netheal as n
env = n.NetworkTroubleshootingEnv(); env.reset(seed=5); env.reset()
ids = [id for id, each in enumerate(env.actions) if each.category != "diagnosis"][::7][:60]
print(hashlib.sha256(b"".join(a.tobytes() for id in ids for a in env.step(id)[0].values())).hexdigest())
"""


@pytest.mark.slow
def test_one_seed_gives_the_same_observations_in_two_processes_also_after_a_bare_reset():
    first, second = (
        subprocess.check_output([sys.executable, "-c", PLAY], env={"PYTHONHASHSEED": n}) for n in "12"
    )
    assert first == second


@pytest.mark.parametrize(
    "options",
    [
        {"min_devices": 9, "max_devices": 8},
        {"max_devices": 10**6},
        {"max_episode_steps": 0},
        {"topology_types": []},
        {"topology_types": ["ring"], "strict": True},
        {"fault_types": ["fire"]},
        {"fault_sampling_strategy": "best"},
        {"fault_weights": {"link_failure": -1}},
        {"latency_multiplier_range": (20, 10)},
        {"reward_scaling_factor": float("nan")},
        {"hint_provider_mode": "oracle"},
        {"render_mode": "3d"},
        {"latency_multiplier_range": None},
        {"fault_weights": [1, 2]},
        {"topology_types": [["star"]]},
        {"hint_provider": "mine"},
    ],
)
def test_impossible_settings_are_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} must"):
        Env(**options)


def test_action_ids_and_the_mask():
    env = started(topology_types=["linear"], min_devices=3, max_devices=3)
    assert (env.action_space.n, env.get_valid_actions()) == (40, [3])
    assert [env.action_spec(id)["description"] for id in (0, 4, 10, 16, 19, 22, 23, 28, 29)] == [
        *("discover_neighbors device_0", "ping device_0 device_1", "traceroute device_0 device_1"),
        *(
            "check_status device_0",
            "check_interfaces device_0",
            "device_failure device_0",
            "misconfiguration device_0",
        ),
        *("link_failure device_0->device_1", "performance_degradation device_0->device_1"),
    ]
    assert env.step(3)[4]["valid_actions"] == list(range(40))


def test_the_tools_on_each_fault():
    def tools_with(kind):
        env = started(3, topology_types=["linear"], min_devices=5, max_devices=5, fault_types=[kind])
        return ToolSimulator(env.network), env.fault.details

    tools, fault = tools_with("misconfiguration")
    near, far = fault["device_id"], fault["blocked_destination"]
    assert (tools.ping(near, far)["data"]["packet_loss"], tools.ping(far, near)["data"]["packet_loss"]) == (
        "100%",
        "0%",
    )
    assert [tools.check_interfaces(each)["data"]["down_interfaces"] for each in (near, far)] == [1, 0]
    tools, fault = tools_with("link_failure")
    assert [tools.check_interfaces(each)["data"]["down_interfaces"] for each in fault.values()] == [1, 1]
    assert "failure_point" in tools.traceroute("device_0", "device_4")["data"]
    tools, fault = tools_with("device_failure")
    assert tools.check_status(fault["device_id"])["data"]["status"] == "down"
    assert list(tools.check_interfaces(fault["device_id"])["data"]) == ["error"]
    tools, fault = tools_with("performance_degradation")
    slowest = max(
        hop["latency_ms"] for hop in tools.traceroute("device_0", "device_4")["data"]["hop_details"]
    )
    assert slowest == pytest.approx(fault["new_latency"], rel=0.051)


@pytest.mark.parametrize(
    ("guess", "share"),
    [
        (("link_failure", "far", "near"), 1),
        (("performance_degradation", "near", "far"), 0.3),
        (("device_failure", "near"), 0.15),
        (("device_failure", "other"), -1),
    ],
)
def test_rewards(guess, share):
    env = started(topology_types=["mesh"], min_devices=5, max_devices=5, fault_types=["link_failure"])
    names = dict(zip(("near", "far"), env.fault.details.values(), strict=True))
    names["other"] = min(set(env.names) - env.fault.devices)
    _, reward, terminated, *_ = do(env, guess[0], *map(names.get, guess[1:]))
    assert (reward, terminated) == (pytest.approx(15 * share - 0.1), True)
    with pytest.raises(RuntimeError, match="ended"):
        env.step(0)


@pytest.mark.parametrize("action", [-1, 10**6, "scan", 1.5, None])
def test_an_invalid_action_costs_a_step_and_can_end_the_episode(action):
    _, reward, _, truncated, info = started(max_episode_steps=1).step(action)
    assert (reward, truncated, info["episode_done"], "Invalid action" in info["error"]) == (
        -5,
        True,
        True,
        True,
    )


def test_strict_gives_nothing_away():
    hints = set()
    for seed in range(40):
        env = Env(strict=True)
        _, info = env.reset(seed=seed)
        observation, *_, later = do(env, "scan_network")
        matrix = observation["discovery_matrix"]
        assert "ground_truth_fault" not in info | later
        assert (matrix == matrix.T).all() and matrix.sum() == len(env.network.pairs())
        hints.add(info["user_hint"])
    assert len(hints) == 1
    assert len({started(seed).user_hint for seed in range(40)}) == 4


@pytest.mark.parametrize("most", [3, 5, 15])
def test_strict_episodes_fit_are_connected_and_can_be_solved(most):
    env = Env(
        strict=True,
        max_devices=most,
        topology_types=["hierarchical"],
        fault_types=["performance_degradation"],
    )
    for seed in range(200):
        env.reset(seed=seed)
        latencies = sorted(edge.latency for edges in env.network.edges.values() for edge in edges.values())
        assert 3 <= len(env.names) <= most and len(env.network.components()) == 1
        assert latencies[-1] == env.fault.details["new_latency"] > latencies[-3] * 1.1
        assert env.action_space.n == len(env.action_masks()) == 4 * most**2 + most + 1


@pytest.mark.parametrize(
    "options", [{"max_devices": 8}, {"max_devices": 15, "topology_types": ["star"], "min_devices": 15}]
)
def test_no_probe_crashes_or_leaves_the_declared_bounds(options):
    env = started(491, max_episode_steps=1000, **options)  # upstream draws nine devices for the first
    for id in (id for id, action in enumerate(env.actions) if action.category != "diagnosis"):
        observation = env.step(id)[0]
        assert env.observation_space.contains(observation)
    assert observation["device_status"][:, 0].any()  # "is up"


def test_sampling_strategies():
    def drawn(**options):
        env = Env(**options)
        return [env.reset(seed=seed) and env.fault.type for seed in range(20)]

    assert drawn(fault_sampling_strategy="round_robin", strict=True) == [*FaultType] * 5
    assert set(drawn(fault_sampling_strategy="round_robin")) == {"link_failure"}
    weights = dict.fromkeys(["link_failure", "device_failure", "misconfiguration"], 0)
    assert set(drawn(fault_sampling_strategy="weighted", fault_weights=weights)) == {
        "performance_degradation"
    }
    small = drawn(fault_sampling_strategy="stratified", max_devices=5, topology_types=["star"])
    assert set(small) == {"device_failure", "misconfiguration"}


def test_a_snapshot_is_the_same_episode(home):
    envs = [started(seed) for seed in range(30)]
    saved = "\r\n".join(json.dumps(env.snapshot()) for env in envs)
    (home / "episodes.jsonl").write_text(saved, encoding="utf-16")
    for env, snapshot in zip(envs, read_snapshots(home), strict=True):
        again = Env()
        again.reset(options={"snapshot": snapshot})
        assert fingerprint(again.network, again.fault) == fingerprint(env.network, env.fault)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:50], "Invalid JSON"),
        (lambda text: text.replace('"down"', '"up"'), "shows no device_failure"),
        (lambda text: text.replace('"up"', '"sideways"', 1), "network.nodes.0.status"),
        (lambda text: re.sub('"location": "', '"location": "ghost', text), "there is no device 'ghost"),
    ],
)
def test_a_damaged_snapshot_is_named(home, damage, words):
    (home / "one.json").write_text(damage(json.dumps(started().snapshot())))
    with pytest.raises(UsageError, match=f"one.json: .*{words}"):
        read_snapshots(home)


def test_a_snapshot_that_the_scan_could_not_show_is_refused():
    with pytest.raises(ValueError, match="max_devices must"):
        Env().reset(
            options={"snapshot": started(min_devices=30, max_devices=30, topology_types=["star"]).snapshot()}
        )


def test_stable_baselines3_accepts_it_and_trains_on_it(home):
    checker = pytest.importorskip("stable_baselines3.common.env_checker", reason="it needs the train extra")
    from netops_bench_netheal import training

    checker.check_env(Env(strict=True), warn=False)
    options = {"max_devices": 3, "strict": True}
    model = training.train(options, home, steps=2048, minutes=5, seed=0, show_progress=False)
    assert training.evaluate(model, options, range(5))["episodes"] == 5
    assert {"model.zip", "curve.csv", "curve.png"} <= {file.name for file in home.iterdir()}


def test_rendering_shows_what_was_found(capsys):
    env = started(7, render_mode="text", max_devices=8)
    do(env, "scan_network")
    env.render()
    assert "center has an untested link to edge_0" in capsys.readouterr().out
    do(env, "traceroute", "center", "edge_0")
    env.render()
    assert "center reaches edge_0\n" in capsys.readouterr().out
    env.render_mode = "rgb_array"
    assert len(np.unique(env.render())) > 2


def test_hints_are_sanitised_and_a_provider_may_fail():
    said = sanitised("A Link Failure  on device_3 ->center, or is center down?\n", ["center"])
    assert said == "A a problem on a connection or is a system down?"

    class Broken:
        def generate_hint(self, context):
            raise OSError

    assert started(hint_provider=Broken()).user_hint is started(enable_user_hints=False).user_hint is None
    assert started(user_context={"access_point": "Lobby"}).user_hint.startswith("I am on Lobby.")


@pytest.mark.parametrize(("provider", "api"), [("openai", OpenAIApi), ("anthropic", AnthropicApi)])
def test_a_model_writes_the_hint_only_when_it_is_asked_to(provider, api, monkeypatch):
    with api("Mail is gone from device_1.", "It is odd.") as running:
        for name, value in running.variables.items():
            monkeypatch.setenv(name, value)
        heuristic = started().user_hint
        assert running.requests == []
        monkeypatch.setenv("LLM_PROVIDER", provider)
        assert started().user_hint == "Mail is gone from a system."
        started(strict=True)
        assert ["device_failure" in json.dumps(each["messages"]) for each in running.requests] == [
            True,
            False,
        ]
    assert started(hint_provider_mode="azure").user_hint == heuristic  # it has no key
