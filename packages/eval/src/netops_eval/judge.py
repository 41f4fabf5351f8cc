"""A model's grades for what rules cannot see. They are reported, and never gate."""

from dataclasses import dataclass
from importlib.resources import files

from netops_security.untrusted import as_data
from netops_types import CanonicalUsage, Diagnosis
from netops_types.messages import ModelRequest, UserMessage
from netops_types.ports import Model
from netops_types.tools import ToolDeclaration

RUBRIC_VERSION = "v1"
MAX_OUTPUT_TOKENS = 2048
CRITERIA = ("clarity", "next_steps")
_GRADE = {"type": "integer", "minimum": 1, "maximum": 5}
_TOOL = ToolDeclaration(
    name="submit_grades",
    description="Give your grades.",
    input_schema={
        "type": "object",
        "properties": {"reason": {"type": "string"}} | dict.fromkeys(CRITERIA, _GRADE),
        "required": ["reason", *CRITERIA],
    },
)


@dataclass(frozen=True)
class Judgement:
    grades: dict[str, int]
    """Empty if the judge failed."""
    reason: str
    usage: CanonicalUsage | None = None


async def judge(model: Model, diagnosis: Diagnosis) -> Judgement:
    rubric = files(__package__).joinpath(f"judge.{RUBRIC_VERSION}.md").read_text(encoding="utf-8")
    answer = diagnosis.model_dump_json(
        include={"question", "status", "summary", "root_cause", "confidence", "next_steps"}
    )
    try:
        reply = await model.complete(
            ModelRequest(rubric, (_TOOL,), (UserMessage(text=as_data(answer)),), MAX_OUTPUT_TOKENS)
        )
    except Exception:  # noqa: BLE001 (a crash would score zero, and the judge never gates)
        return Judgement({}, "The judge could not be asked.")
    given = next((call.arguments for call in reply.message.tool_calls if call.name == _TOOL.name), {})
    if not all(given.get(name) in range(1, 6) for name in CRITERIA):
        return Judgement({}, "The judge gave no grades.", reply.usage)
    return Judgement({name: int(given[name]) for name in CRITERIA}, str(given.get("reason", "")), reply.usage)
