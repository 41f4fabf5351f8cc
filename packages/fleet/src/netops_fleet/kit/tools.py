"""Declaring a tool: its arguments, what it may do, and the function that answers."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_type_hints

from pydantic import BaseModel, ValidationError, field_validator
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.permits import Permit
from netops_text.plain import suggest


@dataclass(frozen=True)
class Write:
    """What a write tool returns: the change in words, and the step that makes it. A preview stops at the words."""

    change: str
    apply: Callable[[], Awaitable[object]]


Handler = Callable[[Any, Any], Awaitable[BaseModel | Write]]


class Arguments(BaseModel, extra="forbid", use_attribute_docstrings=True, coerce_numbers_to_str=True):
    """The base of a tool's arguments. An unknown one is refused, since a misspelt filter widens a query."""

    @field_validator("*")
    @classmethod
    def _one_line(cls, value: object) -> object:
        texts = [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]
        if any(character < " " for text in texts for character in text):
            raise ValueError("must be one line, with no control characters")
        return value


class _LeanSchema(GenerateJsonSchema):
    """A model pays for every byte of a schema, on every request."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        found = super().default_schema(schema)
        return {key: value for key, value in found.items() if (key, value) != ("default", None)}


@dataclass(frozen=True, kw_only=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    permits: tuple[Permit, ...]
    run: Handler

    @property
    def writes(self) -> bool:
        return any(permit.writes for permit in self.permits)

    async def __call__(self, system: object, arguments: Arguments) -> Any:
        """One tool may build on another, within its own permits."""
        return await self.run(system, arguments)

    def input_schema(self) -> dict[str, Any]:
        schema = self.arguments.model_json_schema(schema_generator=_LeanSchema)
        return {key: value for key, value in schema.items() if key not in ("title", "description")}

    def parse(self, given: Mapping[str, Any]) -> Arguments:
        known = self.arguments.model_fields
        if unknown := next((name for name in given if name not in known), None):
            raise FleetError(f"{self.name} has no argument '{unknown}'. {suggest(unknown, known)}")
        try:
            return self.arguments(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            problems = (
                f"{'.'.join(map(str, item['loc']))}: {item['msg'].removeprefix('Value error, ')}"
                for item in error.errors()
            )
            raise FleetError(f"Wrong arguments for {self.name}. {'; '.join(problems)}.") from None


def tool(*permits: Permit) -> Callable[[Handler], Tool]:
    """Make a Tool of `async def name(system, arguments: SomeArguments)`. Its docstring describes it."""

    def declare(run: Handler) -> Tool:
        _, second = inspect.signature(run).parameters
        return Tool(
            name=run.__name__,
            description=" ".join((run.__doc__ or "").split()),
            arguments=get_type_hints(run)[second],
            permits=permits,
            run=run,
        )

    return declare
