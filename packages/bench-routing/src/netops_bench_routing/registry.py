"""Model aliases. The file names the variables that hold a key and an address, and never holds either."""

from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, Field, JsonValue, TypeAdapter, ValidationError, model_validator

from netops_formats.files import MIB, read_text
from netops_types import UsageError

# In capitals, so that a pasted key is refused, and not shown later as a variable that is not set.
_Variable = Annotated[str, Field(pattern=r"^[A-Z_][A-Z0-9_]*$")]


class Alias(BaseModel, extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True):
    deployment: str = Field(min_length=1)
    api_key_env: _Variable
    base_url_env: _Variable
    reasoning: bool = False
    """A reasoning model, which refuses a temperature."""
    extra_body: dict[str, JsonValue] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _empty_is_absent(cls, given: object) -> object:
        return (
            {key: each for key, each in given.items() if each is not None}
            if isinstance(given, dict)
            else given
        )


def read_registry(file: Path) -> dict[str, Alias]:
    """No error quotes a value, since one may be a key."""
    try:
        found: Any = yaml.safe_load(read_text(file, MIB).replace("\xa0", " "))  # as a web page has it
    except UsageError as error:
        raise UsageError(f"--registry: {error}") from None
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{file}, line {mark.line + 1}" if mark else file
        raise UsageError(f"{place}: this is not YAML. Check its quotes, and indent with spaces.") from None
    if isinstance(found, dict) and list(found) == ["models"]:
        found = found["models"]
    if not isinstance(found, dict) or not found:
        raise UsageError(f"{file} must map each alias to its deployment, api_key_env and base_url_env.")
    try:
        return TypeAdapter(dict[str, Alias]).validate_python(
            {str(name): each for name, each in found.items()}
        )
    except ValidationError as error:
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        why = {
            "extra_forbidden": f"unknown. An alias has {', '.join(Alias.model_fields)}; keys go in the environment",
            "string_pattern_mismatch": "must be a variable's name, in capitals, and not its value",
        }.get(first["type"], first["msg"])
        raise UsageError(f"{file}: {'.'.join(map(str, first['loc'][:2]))}: {why}.") from None
