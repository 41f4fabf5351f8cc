"""netagent-benchmark's cases and commands, for tests."""

import json
import sys
from pathlib import Path

from support.model_apis import KEY, OpenAIApi, require
from support.shared import ROOT

CASES, OSPF = ROOT / "eval" / "cases", "replay/ospf-adjacency-down-v1"
COMMAND = str(Path(sys.executable).with_name("netops-eval"))


def case_fields(id=OSPF):
    return json.loads((CASES / id / "case.json").read_text())


def save_case(root, fields, id=None):
    file = root / (id or fields["case_id"]) / "case.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(fields))
    return file


def live_case(allowed, writes=()):
    return {key: value for key, value in case_fields().items() if key != "replay"} | {
        "case_id": "live/start-v1",
        "live": "cml",
        "allowed_tools": allowed,
        "write_tools": list(writes),
        "expected_evidence": {"tool_calls": [{"tool": name} for name in allowed]},
        "reference_script": [
            {"content": "", "tool_calls": [{"name": name} for name in allowed]},
            {"content": "Done."},
        ],
    }


class ThinkingApi(OpenAIApi):
    """DeepSeek: it thinks unless told not to, and wants its reasoning back beside its calls."""

    @property
    def variables(self):
        return {"DEEPSEEK_API_KEY": KEY, "DEEPSEEK_BASE_URL": f"{self.url}/v1"}

    def check(self, headers, body):
        super().check(headers, {key: value for key, value in body.items() if key != "max_tokens"})
        for message in body["messages"]:
            if message.get("tool_calls") and body.get("thinking") != {"type": "disabled"}:
                require(message.get("reasoning_content"), "reasoning_content must be passed back")

    def reply(self, body, text, calls, is_cut):
        reply = super().reply(body, text, calls, is_cut)
        if body.get("thinking") != {"type": "disabled"}:
            reply["choices"][0]["message"]["reasoning_content"] = "Compare both ends."
        return reply
