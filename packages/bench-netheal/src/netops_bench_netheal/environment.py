"""The Gymnasium environment. docs/netheal.md lists what `strict` changes."""

import time
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from random import Random
from typing import Any

import gymnasium
import numpy as np

from netops_bench_netheal import rewards
from netops_bench_netheal.actions import DIAGNOSIS, Action, actions_for, ids_for, valid_ids
from netops_bench_netheal.arguments import (
    check_episode,
    check_hints,
    check_sampling,
    checked_faults,
    checked_topologies,
    need,
)
from netops_bench_netheal.faults import Fault, FaultInjector, FaultType, draw_type
from netops_bench_netheal.hint_choice import provider_for
from netops_bench_netheal.hints import HintProvider, sanitised
from netops_bench_netheal.network import Network
from netops_bench_netheal.network_map import NetworkMap
from netops_bench_netheal.observation import Knowledge, Observation, observation_space
from netops_bench_netheal.rendering import as_picture, as_text
from netops_bench_netheal.snapshots import EpisodeSnapshot
from netops_bench_netheal.tools import ToolSimulator
from netops_bench_netheal.topology import TopologyGenerator

Info = dict[str, Any]


class NetworkTroubleshootingEnv(gymnasium.Env[Observation, int]):
    metadata = {  # noqa: RUF012 (Gymnasium declares it)
        "render_modes": ["human", "text", "ansi", "rgb_array"],
        "render_fps": 2,
    }

    def __init__(
        self,
        max_devices: int = 15,
        min_devices: int = 3,
        max_episode_steps: int = 100,
        topology_types: Sequence[str] | None = None,
        fault_types: Sequence[FaultType | str] | None = None,
        fault_sampling_strategy: str = "uniform",
        fault_weights: Mapping[Any, float] | None = None,
        latency_multiplier_range: tuple[float, float] = (10.0, 20.0),
        reward_scaling_factor: float = 10.0,
        enable_user_hints: bool = True,
        hint_provider_mode: str = "auto",
        user_context: Mapping[str, Any] | None = None,
        hint_provider: HintProvider | None = None,
        render_mode: str | None = None,
        strict: bool = False,
    ) -> None:
        """Raises ValueError, which names the argument."""
        check_episode(min_devices, max_devices, max_episode_steps, reward_scaling_factor)
        check_sampling(fault_sampling_strategy, fault_weights or {}, latency_multiplier_range)
        check_hints(hint_provider_mode, hint_provider, user_context)
        need(
            render_mode in (None, *self.metadata["render_modes"]),
            "render_mode",
            "None, text, ansi or rgb_array",
        )
        self.min_devices, self.max_devices = int(min_devices), int(max_devices)
        self.max_episode_steps = int(max_episode_steps)
        self.topology_types = checked_topologies(topology_types, strict=strict)
        self.fault_types = checked_faults(fault_types)
        self.reward_scaling_factor, self.render_mode, self.strict = reward_scaling_factor, render_mode, strict
        self._strategy, self._weights = fault_sampling_strategy, dict(fault_weights or {})
        self._multipliers = latency_multiplier_range
        self._hints = (hint_provider or provider_for(hint_provider_mode)) if enable_user_hints else None
        self._user_context, self._seeds, self._resets = user_context, Random(), 0
        self.observation_space = observation_space(self.max_devices)  # type: ignore[assignment]
        self._spaces: dict[int, gymnasium.spaces.Discrete[np.int64]] = {}
        self._lay_out(self.max_devices)
        self.network, self.names, self.knowledge = Network(), list[str](), Knowledge(self.max_devices)
        self.map = NetworkMap(self.network, strict=strict)
        """Kept only with a `render_mode`, since it slows each step."""
        self._valid, self.step_count, self.is_done = valid_ids(self._places, frozenset()), 0, True
        self.episode_seed: int | None = None

    def _lay_out(self, places: int) -> None:
        self._places, self.actions = places, actions_for(places)
        if places not in self._spaces:
            self._spaces[places] = gymnasium.spaces.Discrete(len(self.actions))
        self.action_space = self._spaces[places]  # type: ignore[assignment]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """`options={"snapshot": ...}` plays a saved episode. With no seed, it goes on from the last one."""
        if seed is None:
            self.episode_seed = self._seeds.getrandbits(48)
        else:
            super().reset(seed=seed)
            self.episode_seed, self._seeds = seed, Random(f"after {seed}")
        rng, hint = Random(self.episode_seed), None
        if snapshot := (options or {}).get("snapshot"):
            saved = EpisodeSnapshot.model_validate(snapshot)
            need(len(saved.network.nodes) <= self.snapshot_room, "max_devices", "the snapshot's size or more")
            self.network, self.fault = saved.restored()
            rng, hint = rng if saved.seed is None else Random(saved.seed), saved.user_hint
            self.episode_seed = saved.seed
        else:
            self._draw(rng)
        self.names, self.knowledge = list(self.network.devices), Knowledge(self.max_devices)
        self._lay_out(self.max_devices if self.strict else len(self.names))
        self.map = NetworkMap(self.network, strict=self.strict)
        self._tools = ToolSimulator(self.network, rng, self.max_devices)
        self._valid, self.step_count, self.is_done = valid_ids(self._places, frozenset()), 0, False
        self.diagnosis: Fault | None = None
        self.user_hint = self._hint(None if self.strict else hint) if self._hints else None
        return self.knowledge.arrays(0), self._info()

    @property
    def snapshot_room(self) -> int:
        """Upstream's hierarchical networks have up to nine devices, whatever the limit."""
        return self.max_devices if self.strict else max(self.max_devices, 9)

    def skip_turns(self, count: int) -> None:
        """For round_robin, when each episode has an environment of its own."""
        self._resets += count

    def _draw(self, rng: Random) -> None:
        size, kind = rng.randint(self.min_devices, self.max_devices), rng.choice(self.topology_types)
        self.network = TopologyGenerator(rng, strict=self.strict).generate(kind, size)
        turn, self._resets = self._resets * self.strict, self._resets + 1
        type = draw_type(
            rng, self.fault_types, self._strategy, self._weights, len(self.network.devices), turn
        )
        self.fault = FaultInjector(self.network, rng, self._multipliers, strict=self.strict).inject(type)

    def _hint(self, saved: str | None) -> str | None:
        assert self._hints
        context = {
            "ground_truth": None if self.strict else self.fault.as_dict(),
            "network_size": len(self.names),
            "topology_types": list(self.topology_types),
            "user_context": self._user_context,
        }
        try:
            return sanitised(saved or self._hints.generate_hint(context), self.names)
        except Exception:  # noqa: BLE001 (a provider is the user's own code)
            return None

    def _info(self) -> Info:
        info: Info = {
            "step_count": self.step_count,
            "network_size": len(self.names),
            "discovered_devices": len(self.knowledge.places),
            "episode_done": self.is_done,
            "episode_progress": self.step_count / self.max_episode_steps,
            "user_hint": self.user_hint,
        }
        if not self.strict:
            info["ground_truth_fault"] = self.fault.as_dict()
        return info

    @property
    def stake(self) -> float:
        return rewards.stake(len(self.names), self.reward_scaling_factor)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        if self.is_done:
            raise RuntimeError("The episode has ended, or has not begun. Call reset().")
        self.step_count += 1
        chosen = self._chosen(action)
        more: Info = {}
        if chosen is None:
            breakdown = {"invalid_action_penalty": rewards.INVALID_PENALTY}
            more = {"error": f"Invalid action: {action!r:.40}", "action_spec": None, "action_result": None}
        else:
            breakdown = {
                "step_penalty": rewards.STEP_PENALTY,
                "diagnosis_reward": 0.0,
                "partial_device_reward": 0.0,
            }
            names = [self.names[place] for place in chosen.places]
            more["action_spec"] = chosen.spec(names)
            if chosen.category == DIAGNOSIS:
                self.diagnosis, more["action_result"] = (
                    Fault(FaultType(chosen.type), "->".join(names)),
                    None,
                )
                earned = rewards.reward_for(self.diagnosis, self.fault, self.stake)
                breakdown["diagnosis_reward"], breakdown["partial_device_reward"] = earned
            else:
                more["action_result"] = self._probe(chosen.type, names)
        terminated, truncated = self.diagnosis is not None, self.step_count >= self.max_episode_steps
        if self.strict and truncated and not terminated:  # or doing nothing would beat a guess
            breakdown["diagnosis_reward"] = -self.stake
        self.is_done = terminated or truncated
        info = self._info()
        info |= more
        info["reward_breakdown"], info["valid_actions"] = breakdown, list(self._valid)
        return (
            self.knowledge.arrays(info["episode_progress"]),
            sum(breakdown.values()),
            terminated,
            truncated,
            info,
        )

    def _chosen(self, action: Any) -> Action | None:
        try:
            id = action.__index__()
        except (AttributeError, TypeError):
            return None
        chosen = self.actions[id] if 0 <= id < len(self.actions) else None
        return None if self.strict and chosen and max(chosen.places, default=0) >= len(self.names) else chosen

    def _probe(self, tool: str, names: list[str]) -> dict[str, Any]:
        knowledge, result = self.knowledge, getattr(self._tools, tool)(*names)
        known, source = len(knowledge.places), (names or self.names)[0]
        destination = names[1] if len(names) == 2 else None
        if not names:
            knowledge.learn_scan(result["data"]["discovered_devices"], self.network, strict=self.strict)
        knowledge.learn(result, source, destination)
        if self.render_mode:
            self.map.learn(result, source, destination)
        if len(knowledge.places) > known:
            found = frozenset(place for place, name in enumerate(self.names) if name in knowledge.places)
            self._valid = valid_ids(self._places, found)
        timestamp = float(self.step_count) if self.strict else time.time()
        return {
            "tool_name": tool,
            "source": source,
            "destination": destination,
            "result": result,
            "timestamp": timestamp,
            "confidence": 1.0,
        }

    def get_valid_actions(self) -> list[int]:
        return list(self._valid)

    def action_masks(self) -> np.ndarray[Any, Any]:
        """As sb3-contrib's MaskablePPO asks for it."""
        mask = np.zeros(len(self.actions), bool)
        mask[list(self._valid)] = True
        return mask

    def get_action_meanings(self) -> list[str]:
        return [f"{action.category}:{action.type}" for action in self.actions]

    def action_id(self, type: str, *devices: str) -> int | None:
        """Of a tool or a fault type, for some devices. None if there is no such action."""
        places = tuple(self.names.index(name) if name in self.network.devices else -1 for name in devices)
        return ids_for(self._places).get((type, places))

    def action_spec(self, id: int) -> dict[str, Any]:
        return self.actions[id].spec([self.names[place] for place in self.actions[id].places])

    def snapshot(self) -> dict[str, Any]:
        """The episode's network and fault, as JSON. It holds the truth, in either mode."""
        config = {"max_devices": self.max_devices, "max_episode_steps": self.max_episode_steps}
        return EpisodeSnapshot.of(self.network, self.fault, self.episode_seed, self.user_hint).model_dump(
            mode="json"
        ) | {"created_at": datetime.now(UTC).isoformat(), "config": config}

    def render(self) -> Any:
        """What has been discovered, and never the fault."""
        if self.render_mode == "rgb_array":
            return as_picture(self.map)
        text = as_text(self.map, self.step_count, self.max_episode_steps)
        if self.render_mode in ("human", "text"):
            print(text)
        return text if self.render_mode == "ansi" else None
