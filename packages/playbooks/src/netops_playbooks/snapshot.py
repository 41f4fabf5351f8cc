"""What a server says of the routers' saved configurations."""

from typing import Literal

from pydantic import BaseModel


class Reason(BaseModel):
    """The route that one router should use."""

    router: str
    protocol: str | None = None
    next_hops: list[str] = []
    sources: list[str] = []


class ExpectedPath(BaseModel):
    outcome: Literal["delivered", "no_route", "blackhole", "loop", "unknown"]
    paths: list[list[str]] = []
    summary: str
    reasons: list[Reason] = []
    missing: list[str] = []
    ties: list[str] = []
    not_modelled: list[str] = []
    warnings: list[str] = []
    converged: bool = True


class SavedConfiguration(BaseModel):
    router: str
    file: str
    lines: list[str]
