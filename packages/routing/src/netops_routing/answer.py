"""What the engine says."""

from typing import Literal

from pydantic import BaseModel

Outcome = Literal["delivered", "exits", "no_route", "blackhole", "loop", "unknown"]


class Reason(BaseModel):
    """What one router does with the traffic."""

    router: str
    vrf: str | None = None
    prefix: str | None = None
    protocol: str | None = None
    next_hops: list[str] = []
    gateways: list[str] = []
    """The next hops' addresses, where they are known."""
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
    arrives_as: list[str] = []
    """For a packet that was described: what it is at the end of its paths, after NAT."""


class Comparison(BaseModel):
    before: Trace
    after: Trace | None = None


class PairPaths(BaseModel):
    outcome: Outcome
    paths: list[list[str]]


class ChangedPair(BaseModel):
    source: str
    vrf: str | None
    prefix: str
    destination: str
    """The address in that prefix that was tried."""
    before: PairPaths
    after: PairPaths
    loses_reachability: bool


class ChangeReport(BaseModel):
    """All that a change does."""

    verdict: Literal["passes", "loses", "unsure"]
    """It is unsure if nothing is seen to be lost, but something may be."""
    summary: str
    pairs_compared: int
    changed: list[ChangedPair]
    """Those that lose reachability come first."""
    lost_neighbours: list[str]
    """The ASes outside the snapshot whose last BGP session it ends."""
    not_modelled: list[str]
    warnings: list[str]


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
