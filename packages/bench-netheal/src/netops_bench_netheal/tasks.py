"""An assessment as it is asked for, and as it goes."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self
from uuid import uuid4

from pydantic import AnyHttpUrl, BaseModel, Field, field_validator, model_validator

from netops_bench_netheal.environment import NetworkTroubleshootingEnv
from netops_bench_netheal.serving import now

MAX_EPISODES, MAX_UPDATES = 10_000, 50_000
TaskId = Annotated[str, Field(pattern=r"^[\w.:-]{1,200}$")]


class Config(BaseModel, allow_inf_nan=False):
    num_episodes: int = Field(default=5, ge=1, le=MAX_EPISODES)
    min_devices: int = Field(default=3, ge=3, le=50)
    max_devices: int = Field(default=15, ge=3, le=50)
    max_episode_steps: int = Field(default=100, ge=5, le=200)
    topology_types: list[str] = ["star", "mesh", "hierarchical"]
    seed: int | None = Field(default=None, ge=0)
    timeout_seconds: float = Field(default=300, gt=0, le=86_400)
    episode_concurrency: int = Field(default=1, ge=1, le=32)
    episode_retry_limit: int = Field(default=0, ge=0, le=10)
    fail_on_timeout: bool = True
    fail_on_error: bool = True
    max_timeouts: int | None = Field(default=None, ge=0)
    max_errors: int | None = Field(default=None, ge=0)
    enable_user_hints: bool = True
    reward_scaling_factor: float = Field(default=10, ge=0.1)
    fault_sampling_strategy: str = "uniform"
    fault_weights: dict[str, float] = {}
    latency_multiplier_range: tuple[float, float] | None = None
    extra_env_options: dict[str, Any] = {}
    use_snapshots: bool = False
    snapshot_path: str | None = None
    snapshot_url: None = None
    auto_detect_num_episodes: bool = True
    strict: bool = False

    def new_env(self) -> NetworkTroubleshootingEnv:
        shared = {
            *(
                "min_devices",
                "max_devices",
                "max_episode_steps",
                "topology_types",
                "enable_user_hints",
                "strict",
            ),
            *(
                "reward_scaling_factor",
                "fault_sampling_strategy",
                "fault_weights",
                "latency_multiplier_range",
            ),
        }
        return NetworkTroubleshootingEnv(
            **self.model_dump(include=shared, exclude_none=True) | self.extra_env_options
        )

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.use_snapshots and not self.snapshot_path:
            raise ValueError("use_snapshots needs snapshot_path")
        if taken := self.extra_env_options.keys() & {"hint_provider", *Config.model_fields} - {"strict"}:
            raise ValueError(f"extra_env_options cannot carry {min(taken)}")
        self.strict = bool(self.extra_env_options.get("strict", self.strict))
        try:
            self.new_env()
        except TypeError as error:
            raise ValueError(f"extra_env_options: {error}") from None
        return self


class Participant(BaseModel):
    role: str = "solver"
    endpoint: AnyHttpUrl
    card_url: str | None = None


class TaskRequest(BaseModel):
    task_id: TaskId = Field(default_factory=lambda: uuid4().hex)
    participants: dict[str, Participant] = Field(default={}, max_length=16)
    config: Config = Field(default_factory=Config)
    metadata: dict[str, Any] = {}

    @field_validator("task_id", mode="before")
    @classmethod
    def _or_a_new_one(cls, given: object) -> object:
        return uuid4().hex if given is None else given


@dataclass
class AssessmentTask:
    """While it runs, nothing that it shows holds a fault or a seed: the solver knows its id."""

    id: str
    status: Literal["pending", "running", "completed", "failed", "cancelled"] = "pending"
    created_at: str = field(default_factory=now)
    completed_at: str | None = None
    result: dict[str, Any] | None = None
    updates: list[dict[str, Any]] = field(default_factory=list)
    work: asyncio.Task[None] | None = None
    networks: set[str] = field(default_factory=set)
    """Of the snapshots that it plays, until it ends."""
    _changed: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, message: str, level: str = "info", **payload: object) -> None:
        if len(self.updates) < MAX_UPDATES:
            self.updates.append(
                {
                    "task_id": self.id,
                    "level": level,
                    "message": message,
                    "payload": payload,
                    "timestamp": now(),
                }
            )
            self._wake()

    def end(self, status: Literal["completed", "failed", "cancelled"]) -> None:
        if not self.completed_at:
            self.status, self.completed_at = status, now()
            self.networks.clear()
            self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def follow(self) -> AsyncIterator[dict[str, Any]]:
        """Every update once, from the first, until the end."""
        sent = 0
        while sent < len(self.updates) or not self.completed_at:
            if sent < len(self.updates):
                sent += 1
                yield self.updates[sent - 1]
            else:
                await self._changed.wait()

    def as_dict(self) -> dict[str, Any]:
        times = {"created_at": self.created_at, "completed_at": self.completed_at}
        return {
            "task_id": self.id,
            "status": self.status,
            **times,
            "result": self.result,
            "updates": self.updates,
        }
