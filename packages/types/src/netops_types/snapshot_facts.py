"""What a server says of the routers' saved configurations."""

from typing import Literal

from pydantic import BaseModel


class ExpectedRoute(BaseModel, defer_build=True):
    """The route that one router should use."""

    router: str
    protocol: str | None = None
    next_hops: list[str] = []
    sources: list[str] = []


class ExpectedPath(BaseModel, defer_build=True):
    outcome: Literal["delivered", "exits", "no_route", "blackhole", "loop", "unknown"]
    paths: list[list[str]] = []
    summary: str
    reasons: list[ExpectedRoute] = []
    missing: list[str] = []
    ties: list[str] = []
    not_modelled: list[str] = []
    warnings: list[str] = []
    converged: bool = True


class SavedConfiguration(BaseModel, defer_build=True):
    router: str
    file: str
    lines: list[str]
