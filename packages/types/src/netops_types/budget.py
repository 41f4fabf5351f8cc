"""What a run may spend, what it spent, and why it ended."""

from enum import StrEnum

from pydantic import BaseModel, Field


class TerminatedBy(StrEnum):
    NATURAL_STOP = "natural_stop"
    BUDGET_EXHAUSTED = "budget_exhausted"  # iterations
    MAX_TOOL_CALLS_EXCEEDED = "max_tool_calls_exceeded"
    MAX_INPUT_TOKENS_EXCEEDED = "max_input_tokens_exceeded"
    CAP_EXCEEDED = "cap_exceeded"  # dollars
    ERROR = "error"


class IterationBudget(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """The four limits, each summed over a run."""

    max_iterations: int = Field(default=12, ge=1)
    max_tool_calls: int = Field(default=100, ge=0)
    max_input_tokens: int = Field(default=500_000, ge=1)
    max_cost_usd: float = Field(default=1.0, ge=0)


class CanonicalUsage(BaseModel, frozen=True):
    """Tokens, counted the same way for every provider. The four counts do not overlap."""

    input_tokens: int = 0
    """Input that was neither read from the cache nor written to it."""
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0

    @property
    def total_input_tokens(self) -> int:
        return self.input_tokens + self.cache_read_tokens + self.cache_write_tokens

    def __add__(self, other: "CanonicalUsage") -> "CanonicalUsage":
        return CanonicalUsage(**{name: count + getattr(other, name) for name, count in self})


class Price(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """US dollars for a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cache_read: float | None = Field(default=None, ge=0)
    """Charged as input when not given; so is `cache_write`."""
    cache_write: float | None = Field(default=None, ge=0)
    long_context_above: int | None = Field(default=None, ge=1)
    """A request with more input tokens than this is charged at `long_context`."""
    long_context: "Price | None" = None
