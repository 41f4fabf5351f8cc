"""The default finish rule: a cited diagnosis, with one turn to repair it."""

from collections.abc import Callable
from typing import Any, get_args

from pydantic import ValidationError

from netops_agent_core.drafts import Checked
from netops_types import CauseKind
from netops_types.diagnosis import Confidence, Draft, Status
from netops_types.errors import ModelError
from netops_types.tools import ToolCall, ToolDeclaration


def _object(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _list_of(item: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": item}


_KEEP = "keep_draft_claims"
_TEXT = {"type": "string"}


def _declaration(kind: dict[str, Any]) -> ToolDeclaration:
    entities = {**_list_of(_TEXT), "description": "What is at fault, not its victims. Both ends of a link."}
    claim = _object(text=_TEXT, citations=_list_of(_object(evidence=_TEXT, quote=_TEXT)))
    claim["properties"]["inference"] = {"type": "boolean", "description": "Your own reasoning: not checked."}
    schema = _object(
        status={**_TEXT, "enum": list(get_args(Status))},
        summary=_TEXT,
        root_cause={
            **_object(kind=kind, entities=entities, description=_TEXT),
            "type": ["object", "null"],
        },
        confidence={**_TEXT, "enum": list(get_args(Confidence))},
        claims=_list_of(claim),
        next_steps=_list_of(_TEXT),
    )
    schema["properties"][_KEEP] = {
        "type": "boolean",
        "description": "Put the draft's claims before your own.",
    }
    return ToolDeclaration(
        name="submit_diagnosis",
        description="End the investigation with your answer. Code checks every claim against the evidence.",
        input_schema=schema,
    )


class Submission:
    last_turn_notice = "The run's budget ends with this turn. Call submit_diagnosis now, with what you have."

    def __init__(
        self,
        check: Callable[[Draft], Checked],
        hint: Callable[[], Draft | None],
        *,
        is_brief: bool = False,
    ) -> None:
        """`is_brief` leaves out the list of kinds, which a small context has no room for."""
        kinds = (
            {"description": "Such as switch-down."}
            if is_brief
            else {"enum": [kind.value for kind in CauseKind]}
        )
        self.tool = _declaration(_TEXT | kinds)
        self.answer: Draft | None = None
        """The last well-formed answer, checked. It stands if the repair never comes."""
        self.is_all_clear = False
        """Whether that answer found no fault, even if the check then made it inconclusive."""
        self._check, self._hint = check, hint
        self._repair_offered = False
        self._reminded = False

    def judge_call(self, call: ToolCall) -> str | None:
        try:
            draft = Draft.model_validate(
                {k: v for k, v in call.arguments.items() if k in self.tool.input_schema["required"]}
            )
        except ValidationError as error:
            problems = [f"{'.'.join(map(str, item['loc']))}: {item['msg']}" for item in error.errors()]
        else:
            if call.arguments.get(_KEEP) is True and (hint := self._hint()):
                own = {claim.text for claim in draft.claims}
                draft.claims[:0] = (
                    claim.model_copy(deep=True) for claim in hint.claims if claim.text not in own
                )
            checked, self.is_all_clear = self._check(draft), draft.status == "no_fault_found"
            self.answer, problems = checked.draft, checked.problems
        if problems and not self._repair_offered:
            self._repair_offered = True
            listed = "".join(f"\n- {problem}" for problem in problems[:30])
            return (
                f"Not accepted:{listed}\nYou have one more try. Copy quotes exactly, say only what the "
                'quoted record says, mark your own reasoning "inference":true, and call submit_diagnosis.'
            )
        if self.answer is None:
            raise ModelError(f"the model's diagnosis was malformed twice ({problems[0]})")
        return None

    def judge_text(self, text: str) -> str | None:
        if not self._reminded:
            self._reminded = True
            return "Text is not an answer. Go on with the tools, or call submit_diagnosis."
        if self.answer is None:
            what = "text" if text.strip() else "an empty reply"
            raise ModelError(f"the model gave {what} instead of calling submit_diagnosis, even when reminded")
        return None
