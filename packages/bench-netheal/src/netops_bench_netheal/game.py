"""One episode of the playground, which a person plays and the solver can take over."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from netops_bench_netheal.environment import Info, NetworkTroubleshootingEnv
from netops_bench_netheal.metrics import MetricsCollectorWrapper
from netops_bench_netheal.observation import Observation
from netops_bench_netheal.policies import Findings, by_playbook
from netops_bench_netheal.rewards import is_correct
from netops_bench_netheal.table import GameTable, Reply

State = dict[str, Any]


class Options(BaseModel):
    max_devices: int = Field(default=15, ge=3, le=50)
    max_episode_steps: int = Field(default=100, ge=1, le=200)
    topology_types: list[str] | None = None
    enable_user_hints: bool = True
    hint_provider_mode: str = "auto"
    user_context: dict[str, str] | None = None
    strict: bool = False

    def new_env(self, **changed: Any) -> NetworkTroubleshootingEnv:
        return NetworkTroubleshootingEnv(**self.model_dump(include=set(Options.model_fields)) | changed)


class Game:
    def __init__(self, options: Options, /, **reset: Any) -> None:
        """Raises ValueError."""
        self.options, self.env = options, options.new_env(render_mode="ansi")
        self._seen: tuple[Observation, Info] = self.env.reset(**reset)
        if (size := len(self.env.names)) > options.max_devices:
            # Upstream's hierarchical networks ignore the limit, and its scan would stop short of the culprit.
            drawn, self.env = self.env.snapshot(), options.new_env(render_mode="ansi", max_devices=size)
            self._seen = self.env.reset(options={"snapshot": drawn})
        self.actions, self._rewards, self._results = list[int](), list[float](), list[State]()

    def step(self, id: int) -> None:
        observation, reward, _, _, info = self.env.step(id)
        if found := info["action_result"]:
            result = found["tool_result"] = found.pop("result")
            own = {key: found[key] for key in ("source", "destination", "timestamp", "confidence")}
            told = {key: result[key] for key in ("success", "cost", "data")}
            self._results.append(
                {"tool": found["tool_name"], **own, **told, "summary": _summary(result["data"])}
            )
        self._seen = observation, info
        self.actions.append(id)
        self._rewards.append(reward)

    def choices(self) -> State:
        env, valid = self.env, self.env.get_valid_actions()
        specs = [{"id": id} | env.action_spec(id) for id in valid]
        return {
            "valid_actions": valid,
            "action_meanings": env.get_action_meanings(),
            "valid_action_specs": specs,
        }

    def state(self) -> State:
        env, (observation, info), guess = self.env, self._seen, self.env.diagnosis
        outcome = {
            "final": env.is_done,
            "by": "diagnosis" if guess else "timeout" if env.is_done else None,
            "correct": bool(guess and is_correct(guess, env.fault)) if env.is_done else None,
            "diagnosed_fault": guess and guess.type,
            "diagnosed_location": guess and guess.location,
            "ground_truth_fault": env.fault.type if env.is_done else None,
            "ground_truth_location": env.fault.location if env.is_done else None,
            "total_reward": sum(self._rewards),
        }
        seed = None if env.episode_seed is None else str(env.episode_seed)  # JavaScript rounds long numbers
        ways = [(*way, status) for way, status in env.map.ways().items()]
        return self.choices() | {
            "observation": {name: array.tolist() for name, array in observation.items()},
            "info": {key: value for key, value in info.items() if key != "ground_truth_fault"},
            "device_index_map": list(env.knowledge.places),
            "recent_diagnostics_detailed": self._results,
            "action_space_size": len(env.actions),
            "last_reward": self._rewards[-1] if self._rewards else 0.0,
            "terminated": guess is not None,
            "truncated": env.step_count >= env.max_episode_steps,
            "final_outcome": outcome,
            "settings": self.options.model_dump() | {"seed": seed},
            "map": {"devices": list(env.map.devices.items()), "ways": ways},
        }

    async def solution(self) -> list[int]:
        """The actions with which the playbook policy would go on from here, in the steps that are left."""
        if self.env.is_done:
            return []
        copy = self.options.new_env(enable_user_hints=False, max_devices=self.env.max_devices)
        table, ids = GameTable(MetricsCollectorWrapper(copy)), list[int]()
        table.env.reset(options={"snapshot": self.env.snapshot()})

        async def call(tool: str, arguments: Mapping[str, Any]) -> Reply:
            reply = table.call(tool, arguments)
            spec = reply["info"]["action_spec"]
            devices = "->".join(spec["parameters"].values()).split("->") if spec["parameters"] else []
            ids.append(copy.action_id(spec["action_type"], *devices) or 0)
            return reply

        # The policy opens with a scan, which costs nothing if the player has made it.
        scans = int(any(each["tool"] == "scan_network" for each in self._results))
        left = self.env.max_episode_steps - self.env.step_count
        await by_playbook(table.briefing() | {"max_steps": left + scans}, call, self._findings())
        return ids[scans : scans + left]

    def _findings(self) -> Findings:
        found = {
            (each["tool"], *filter(None, (each["source"], each["destination"]))): each["data"]
            for each in list(self._results)
            if each["tool"] in ("traceroute", "check_interfaces")
        }
        dead = [name for name, status in list(self.env.map.devices.items()) if status == "down"]
        return found | {("check_interfaces", name): {} for name in dead}  # a dead device lists none


def _summary(data: Mapping[str, Any]) -> str:
    match data:
        case {"error": str(error)}:
            return error
        case {"discovered_devices": names} | {"neighbors": names}:
            return ", ".join(names) or "none"
        case {"hop_details": hops}:
            return " > ".join(
                [data["source"], *(f"{hop['device']} ({hop['latency_ms']} ms)" for hop in hops)]
            )
        case {"interfaces": found}:
            return (
                "; ".join(
                    f"{each['destination']} {each['status']}, {each['latency_ms']:.1f} ms" for each in found
                )
                or "none"
            )
        case {"latency_ms": latency}:
            return f"{latency} ms"
    return f"{data['device_type']}, {data['status']}"
