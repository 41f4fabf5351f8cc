"""One episode as a solver sees it: eight tools by name. The truth and the seed never pass through here."""

from collections.abc import Mapping
from typing import Any

from netops_bench_netheal.faults import FaultType
from netops_bench_netheal.metrics import MetricsCollectorWrapper

_PAIR, _ONE = ("source", "destination"), ("device",)
TOOLS = {
    "scan_network": ((), "List the devices. Call it first."),
    "discover_neighbors": (_ONE, "List a device's neighbours, whatever their state."),
    "ping": (_PAIR, "Whether one device reaches another, and the latency."),
    "traceroute": (_PAIR, "The path from one device to another, with each hop's latency."),
    "check_status": (_ONE, "Whether a device is up, and its type."),
    "check_interfaces": (_ONE, "The state, bandwidth and latency of each link that leaves a device."),
    "submit_diagnosis": (
        ("fault_type", "location"),
        "End the episode. device_failure and misconfiguration are at a device; link_failure and "
        "performance_degradation are at A->B.",
    ),
    "list_actions": ((), "The actions that are valid now. It costs no step."),
}
_HIDDEN = ("ground_truth_fault", "valid_actions")
Reply = dict[str, Any]


class GameTable:
    def __init__(self, env: MetricsCollectorWrapper) -> None:
        """`env` has been reset."""
        self.env, self.game = env, env.game

    def briefing(self) -> dict[str, Any]:
        return {
            "hint": self.game.user_hint,
            "network_size": len(self.game.names),
            "seed": None,
            "max_steps": self.game.max_episode_steps,
            "task_description": "One fault has been put into a network that you cannot see. Find it with the tools.",
            "objective": "Call submit_diagnosis with the fault's type and location, in as few steps as you can.",
            "fault_types": [each.value for each in FaultType],
            "extra": {"strict": self.game.strict},
        }

    def call(self, tool: str, arguments: Mapping[str, Any]) -> Reply:
        """A call that is refused uses no step."""
        game, wanted = self.game, TOOLS[tool][0]
        if tool == "list_actions" and game.strict:  # spelt out, 15 devices' actions take 146,000 characters
            return {
                "tools": {name: names for name, (names, _) in TOOLS.items()},
                "devices": [*game.knowledge.places],
            }
        if tool == "list_actions":
            found = [{"index": id} | game.action_spec(id) for id in game.get_valid_actions()]
            return {"valid_actions": found, "count": len(found)}
        if game.is_done:
            return _error("diagnosis_already_submitted", "The episode has ended.", tool)
        values = [arguments.get(name) for name in wanted]
        if not all(isinstance(value, str) for value in values):
            return self._refuse("invalid_params", f"{tool} takes these as text: {', '.join(wanted)}.", tool)
        kind, devices = tool, [*map(str, values)]
        if tool == "submit_diagnosis":
            kind, devices = devices[0], devices[1].split("->")
            if kind not in list(FaultType):
                details = {"valid_fault_types": [each.value for each in FaultType]}
                return self._refuse(
                    "invalid_fault_type", "There is no such fault type.", tool, details=details
                )
        id = game.action_id(kind, *devices)
        is_free = not game.step_count and not game.strict  # upstream checks nothing before the first step
        if id is None or not (is_free or all(name in game.knowledge.places for name in devices)):
            hint = "Name devices that scan_network has shown. A location is exactly A, or A->B for a link."
            return self._refuse("action_not_available", "That action is not available.", tool, hint=hint)
        observation, reward, terminated, truncated, info = self.env.step(id)
        return {
            "observation": {name: _compact(array.tolist()) for name, array in observation.items()},
            "reward": float(reward),
            "terminated": terminated,
            "truncated": truncated,
            "info": {key: value for key, value in info.items() if key not in _HIDDEN},
        }

    def _refuse(self, code: str, message: str, tool: str, **more: object) -> Reply:
        self.env.record_tool_error()
        return _error(code, message, tool, **more)


def _error(code: str, message: str, tool: str, **more: object) -> Reply:
    return {"error": {"code": code, "message": message, "tool": tool, **more}}


def _compact(values: list[Any]) -> list[Any]:
    if values and isinstance(values[0], list):
        return [_compact(row) if any(row) else [0] * len(row) for row in values]
    return [int(value) if value == int(value) else round(value, 4) for value in values]


def data_of(reply: Reply) -> dict[str, Any]:
    """What a tool found."""
    return dict(reply["info"]["action_result"]["result"]["data"])


def schema_of(tool: str) -> dict[str, Any]:
    names = TOOLS[tool][0]
    return {
        "type": "object",
        "properties": {name: {"type": "string"} for name in names},
        "required": [*names],
    }
