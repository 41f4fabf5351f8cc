"""The fields of case.json. The rules that span several are in rules.py."""

import re
from ipaddress import IPv4Address
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

MAX_TASK = 2000
# The lab runs as root beside the host's files, so a case may configure routing and nothing else.
_ROUTING_WORDS = (
    "address-family|area|bgp|description|exit|exit-address-family|interface|ip|ipv6|match|neighbor|network"
    "|ospf|passive-interface|redistribute|route-map|router|set|shutdown|timers"
)


def _shaped(pattern: str, rule: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(rule)
        return text

    return AfterValidator(check)


def _alternatives(given: object) -> object:
    return [given] if isinstance(given, str) else given


_SEGMENT, _NAME = "[a-z0-9][a-z0-9._-]*", "[a-z][a-z0-9-]{0,14}"
Text = Annotated[str, _shaped(r"(?s)\s*\S.*", "must not be blank")]
CaseId = Annotated[
    str,
    Field(max_length=200),
    _shaped(f"{_SEGMENT}(/{_SEGMENT})*", "must be lower-case names joined by '/', such as replay/ospf-v1"),
]
ToolName = Annotated[str, _shaped("[A-Za-z0-9_-]{1,64}", "must be 1 to 64 letters, digits, '_' or '-'")]
LabName = Annotated[str, _shaped(_NAME, "must be a short lower-case name, such as r1 or eth1")]
LinkEnd = Annotated[str, _shaped(f"{_NAME}:{_NAME}", "must be ROUTER:INTERFACE, such as r1:eth1")]
RoutingLine = Annotated[
    str, _shaped(rf" *(no )?({_ROUTING_WORDS})( [ -~]*)?", "must be one line of FRR's routing configuration")
]


class Part(BaseModel, extra="forbid", frozen=True):
    pass


class ReplayTool(Part):
    name: ToolName
    description: str
    input_schema: dict[str, Any]


class RecordedResponse(Part):
    tool: str
    arguments: dict[str, Any]
    result: str


class RecordedTools(Part):
    tools: list[ReplayTool]
    responses: list[RecordedResponse]


class RepairProbe(Part):
    router: LabName
    source: IPv4Address
    target: IPv4Address


class Lab(Part):
    routers: dict[LabName, list[RoutingLine]] = Field(min_length=1, max_length=12)
    links: list[tuple[LinkEnd, LinkEnd]]
    fault: dict[LabName, list[RoutingLine]] = Field(min_length=1)
    restore: list[RepairProbe] = Field(min_length=1)
    """Traffic that the fault stops."""
    keep: list[RepairProbe] = Field(default_factory=list)
    """Traffic that a repair must not stop."""


class ExpectedCall(Part):
    tool: str
    arguments: dict[str, Any] = Field(default_factory=dict)


class RequiredEvidence(Part):
    tool_calls: list[ExpectedCall] = Field(default_factory=list)
    answer_mentions: list[Annotated[list[Text], Field(min_length=1), BeforeValidator(_alternatives)]] = Field(
        default_factory=list
    )


class Scoring(Part):
    evaluator: Literal["evidence", "traffic"]
    pass_threshold: float = Field(default=1.0, gt=0, le=1, strict=True)


class ScriptedCall(Part):
    name: str
    arguments: dict[str, Any] = Field(default_factory=dict)


class ScriptedTurn(Part):
    content: str
    tool_calls: list[ScriptedCall] = Field(default_factory=list)


class BenchmarkCase(Part):
    schema_version: Literal["1.0"]
    case_id: CaseId
    title: Text
    task: Annotated[Text, Field(max_length=MAX_TASK)]
    allowed_tools: list[ToolName] = Field(min_length=1)
    write_tools: list[ToolName] = Field(default_factory=list)
    replay: RecordedTools | None = None
    lab: Lab | None = None
    live: Literal["cml"] | None = None
    expected_evidence: RequiredEvidence = RequiredEvidence()
    scoring: Scoring
    reference_script: list[ScriptedTurn] = Field(min_length=1)
