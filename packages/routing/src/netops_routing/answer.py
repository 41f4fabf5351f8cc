"""What the engine says."""

from typing import Literal

from pydantic import BaseModel

Outcome = Literal["delivered", "no_route", "blackhole", "loop", "unknown"]


class Reason(BaseModel):
    """What one router does with the traffic."""

    router: str
    prefix: str | None = None
    protocol: str | None = None
    next_hops: list[str] = []
    why: str
    sources: list[str] = []
    """Each is "file:line"."""


class Trace(BaseModel):
    outcome: Outcome
    """The worst of all paths. It is unknown if it rests on a router that the engine cannot read."""
    summary: str
    paths: list[list[str]]
    path_count: int
    """More than `paths` holds, if there are many."""
    reasons: list[Reason]
    missing: list[str]
    """Where the routes that would have carried it stop, and why."""
    ties: list[str]
    not_modelled: list[str]
    warnings: list[str]
    converged: bool


class Comparison(BaseModel):
    before: Trace
    after: Trace | None = None


class Considered(BaseModel):
    prefix: str
    offered_by: str
    outcome: str


class Explanation(BaseModel):
    """Why a router has the route that it has, or has none."""

    chosen: Reason
    considered: list[Considered]
    missing: list[str]
    ties: list[str]
    not_modelled: list[str]
    warnings: list[str]
