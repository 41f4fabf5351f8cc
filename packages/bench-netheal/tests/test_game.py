"""The playground's episode: what can be answered, what the map says, and how the solver goes on."""

import asyncio
from random import Random

import pytest

from netops_bench_netheal import NetworkTroubleshootingEnv
from netops_bench_netheal.game import Game, Options
from netops_bench_netheal.snapshots import fingerprint


def started(seed, **options):
    return Game(Options(**options), seed=seed)


def do(game, *action):
    game.step(game.env.action_id(*action))


def probe_at_random(game, rng, count):
    for _ in range(count):
        env = game.env
        game.step(
            rng.choice([id for id in env.get_valid_actions() if env.actions[id].category != "diagnosis"])
        )


def finish(game):
    actions = asyncio.run(game.solution())
    for id in actions:
        game.step(id)
    return actions


@pytest.mark.parametrize("max_devices", [3, 4, 5, 8])
def test_every_culprit_can_be_chosen_and_a_seed_keeps_its_network(max_devices):
    plain = NetworkTroubleshootingEnv(max_devices=max_devices)
    for seed in [*range(60), 491]:
        game, (_, info) = started(seed, max_devices=max_devices), plain.reset(seed=seed)
        env = game.env
        do(game, "scan_network")
        assert env.action_id(env.fault.type, *env.fault.location.split("->")) in env.get_valid_actions()
        assert fingerprint(env.network, env.fault) == fingerprint(plain.network, plain.fault)
        assert (env.episode_seed, env.user_hint) == (seed, info["user_hint"])


@pytest.mark.parametrize("strict", [False, True])
def test_the_map_says_nothing_untrue(strict):
    seen = set()
    for seed in range(60):
        game = started(seed, max_devices=6, strict=strict)
        network, rng = game.env.network, Random(seed)
        for _ in range(6):
            probe_at_random(game, rng, 5)
            for name, status in game.env.map.devices.items():
                assert status in ("untested", network.devices[name].status)
            for (near, far), status in game.env.map.ways().items():
                parts = (network.edges[near][far], network.devices[near], network.devices[far])
                assert status in ("untested", "up" if all(each.status == "up" for each in parts) else "down")
                seen.add(status)
    assert seen == {"up", "down", "untested"}


def test_a_dead_link_stays_dead_when_its_neighbours_are_listed():
    game = started(1, max_devices=8)
    for action in [("scan_network",), ("check_interfaces", "device_2"), ("discover_neighbors", "device_2")]:
        do(game, *action)
    assert ("device_2", "device_3", "down") in game.state()["map"]["ways"]


@pytest.mark.parametrize("strict", [False, True])
def test_the_solver_goes_on_from_the_players_steps_and_repeats_none(strict):
    for seed in range(20):
        game = started(seed, max_devices=6, strict=strict)
        probe_at_random(game, Random(seed), seed % 8)
        played = set(game.actions)
        assert not played & set(finish(game))
        assert game.state()["final_outcome"]["correct"], seed
        assert finish(game) == []


def test_the_solver_answers_at_once_when_the_player_has_seen_the_fault():
    game = started(1, max_devices=8)
    for action in [("scan_network",), ("check_interfaces", "device_2"), ("check_interfaces", "device_3")]:
        do(game, *action)
    assert (len(finish(game)), game.state()["final_outcome"]["correct"]) == (1, True)


@pytest.mark.parametrize("played", [0, 1, 2])
def test_the_solver_answers_within_the_steps_that_are_left(played):
    game = started(3, max_episode_steps=3, strict=True)
    probe_at_random(game, Random(0), played)
    finish(game)
    assert game.state()["final_outcome"]["by"] == "diagnosis"
