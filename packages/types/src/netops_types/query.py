"""A question, as the playbooks read it or a model writes it. Code then does the looking and the counting."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

MAX_SUBJECTS = 50
QUERY_TOOL = "questions__query"
Kind = Literal["rows", "count", "any", "all", "facts", "what_if", "affected", "began", "fixed", "how_to"]
Value = bool | float | str
Time = Annotated[datetime, AfterValidator(lambda time: time if time.tzinfo else time.replace(tzinfo=UTC))]


class Condition(BaseModel, frozen=True, extra="forbid"):
    field: str
    op: Literal["=", "!=", ">", "<", ">=", "<="] = "="
    """Several with `=` on one field are alternatives. A list equals each of its members."""
    value: Value


class Query(BaseModel, extra="forbid"):
    kind: Kind = "rows"
    about: list[str] = Field(default_factory=list, max_length=MAX_SUBJECTS)
    """Sites, devices, subscribers, circuits and addresses. With `what_if`, also DEVICE:PORT."""
    table: str | None = None
    columns: list[str] = Field(default_factory=list)
    """The fields that were asked about."""
    where: list[Condition] = Field(default_factory=list)
    containing: list[str] = Field(default_factory=list)
    """Words that a row must hold, in any field."""
    group_by: str | None = None
    total: Literal["sum", "mean"] | None = None
    """Of the first of its columns that holds numbers."""
    order_by: str | None = None
    descending: bool = True
    limit: int | None = Field(default=None, ge=1)
    since: Time | None = None
    until: Time | None = None
    """With neither, the question is about the present."""
