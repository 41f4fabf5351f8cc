"""The model APIs on loopback. They refuse what the vendors' documents say that the real ones refuse."""

import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "loopback-key-0123456789"


@dataclass
class Raw:
    """A reply, just as it is to be sent."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


@dataclass
class Cut:
    """Calls in a reply that ran out of tokens."""

    calls: list


class RefusedError(Exception):
    pass


def require(condition, why):
    if not condition:
        raise RefusedError(why)


class ModelApi:
    """Plays `turns`: text, a list of (tool, arguments), a Cut, a Raw, or a function of the request."""

    def __init__(self, *turns):
        self.turns, self.requests, self.refusals = iter(turns), [], []
        api = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["content-length"])))
                reply = api.answer(self.path, self.headers, body)
                data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
                self.send_response(reply.status)
                for name, value in {
                    "content-type": "application/json",
                    "content-length": len(data),
                    **reply.headers,
                }.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(data)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        assert not self.refusals

    @property
    def heard(self):
        return json.dumps(self.requests, ensure_ascii=False)

    def answer(self, path, headers, body):
        self.requests.append(body)
        if headers["authorization"] != f"Bearer {KEY}":
            return self.error(401, "invalid key")
        try:
            require(path == self.path, "wrong path")
            self.check(headers, body)
        except RefusedError as refusal:
            self.refusals.append(str(refusal))
            return self.error(400, str(refusal))
        turn = next(self.turns, None) or self.error(400, "the script has ended")
        turn = turn(body) if callable(turn) else turn
        if isinstance(turn, Raw):
            return turn
        calls = turn.calls if isinstance(turn, Cut) else [] if isinstance(turn, str) else turn
        numbered = [(f"call_{len(self.requests)}_{at}", *call) for at, call in enumerate(calls)]
        return Raw(
            200, self.reply(body, turn if isinstance(turn, str) else "", numbered, isinstance(turn, Cut))
        )

    @staticmethod
    def error(status, message, **headers):
        body = {"type": "error", "error": {"type": "api_error", "message": message}}
        return Raw(status, body, {name.replace("_", "-"): value for name, value in headers.items()})

    @staticmethod
    def check_tools(tools):
        names = [name for name, _ in tools]
        require(len(set(names)) == len(names) <= 128, "tool names repeat, or there are too many")
        for name, schema in tools:
            require(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name), f"illegal tool name {name}")
            require(schema.get("type") == "object", "a schema must be an object")
            require(not schema.keys() & {"anyOf", "oneOf", "allOf"}, "a combinator at the top of a schema")


class AnthropicApi(ModelApi):
    backend, path = "anthropic", "/v1/messages"

    @property
    def variables(self):
        return {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": self.url}

    def check(self, headers, body):
        require(headers["anthropic-version"], "no version")
        require(body["max_tokens"] > 0, "no max_tokens")
        require(not body.keys() & {"temperature", "top_p", "top_k", "thinking"}, "a removed parameter")
        require(body.get("tool_choice", {"type": "auto"})["type"] == "auto", "a forced tool choice")
        require(json.dumps(body).count('"cache_control"') <= 4, "too many cache marks")
        self.check_tools([(tool["name"], tool["input_schema"]) for tool in body.get("tools", [])])
        messages, waiting = body["messages"], []
        require(messages[0]["role"] == messages[-1]["role"] == "user", "prefill")
        for at, message in enumerate(messages):
            blocks = message["content"]
            require(blocks, "an empty message")
            require(
                all(block["text"].strip() for block in blocks if block["type"] == "text"),
                "an empty text block",
            )
            results = [block for block in blocks if block["type"] == "tool_result"]
            require(all(block["content"] for block in results), "an empty tool result")
            require(blocks[: len(results)] == results, "tool results must come first")
            require(
                sorted(block["tool_use_id"] for block in results) == sorted(waiting), "an unanswered call"
            )
            waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]
            for block in (block for block in blocks if block["type"] == "thinking"):
                require(
                    block["signature"] == self.sign(body, messages[:at]), "bound to a different conversation"
                )

    @staticmethod
    def sign(body, earlier):
        return hashlib.sha256(json.dumps([body["system"], body["tools"], earlier]).encode()).hexdigest()

    def reply(self, body, text, calls, is_cut):
        thinking = {"type": "thinking", "thinking": "", "signature": self.sign(body, body["messages"])}
        uses = [
            {"type": "tool_use", "id": id, "name": name, "input": arguments} for id, name, arguments in calls
        ]
        usage = {
            "input_tokens": 100,
            "output_tokens": 50,
            "cache_read_input_tokens": 1000,
            "cache_creation_input_tokens": 200,
        }
        return self.message(
            [thinking, {"type": "text", "text": text}, *uses],
            "max_tokens" if is_cut else "tool_use" if calls else "end_turn",
            usage,
        )

    @staticmethod
    def message(content, stop_reason, usage=None):
        usage = usage or {"input_tokens": 1, "output_tokens": 1}
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": "m",
            "content": content,
            "stop_reason": stop_reason,
            "usage": usage,
        }


class OpenAIApi(ModelApi):
    backend, path = "openai", "/v1/chat/completions"

    @property
    def variables(self):
        return {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": f"{self.url}/v1"}

    def check(self, headers, body):
        require("max_tokens" not in body, "use max_completion_tokens")
        self.check_tools(
            [(tool["function"]["name"], tool["function"]["parameters"]) for tool in body.get("tools", [])]
        )
        waiting = set()
        for message in body["messages"]:
            if message["role"] == "tool":
                require(message["tool_call_id"] in waiting, "an answer to no call")
                waiting.remove(message["tool_call_id"])
                continue
            require(not waiting, "an unanswered call")
            require(message["content"] or message.get("tool_calls"), "an empty message")
            require(message.get("tool_calls") != [], "an empty list of calls")
            waiting = {call["id"] for call in message.get("tool_calls", [])}
        require(not waiting, "an unanswered call")

    def reply(self, body, text, calls, is_cut):
        uses = [
            {
                "id": id,
                "type": "function",
                "function": {"name": name, "arguments": json.dumps(arguments)[: -3 if is_cut else None]},
            }
            for id, name, arguments in calls
        ]
        message = {"role": "assistant", "content": text or None} | ({"tool_calls": uses} if uses else {})
        finish = "length" if is_cut else "tool_calls" if calls else "stop"
        details = {"cached_tokens": 1000, "cache_write_tokens": 200}
        return {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "choices": [{"index": 0, "message": message, "finish_reason": finish}],
            "usage": {"prompt_tokens": 1300, "completion_tokens": 50, "prompt_tokens_details": details},
        }


class ResponsesApi(OpenAIApi):
    path = "/v1/responses"

    def answer(self, path, headers, body):
        if path.endswith("/chat/completions") and body.get("tools"):
            self.requests.append(body)
            return self.error(
                400, "Function tools with reasoning_effort are not supported. Use /v1/responses."
            )
        return super().answer(path.removeprefix("/openai"), headers, body)

    def check(self, headers, body):
        require(
            not body.keys() & {"messages", "max_completion_tokens", "reasoning_effort"}, "unknown parameter"
        )
        self.check_tools([(tool["name"], tool["parameters"]) for tool in body["tools"]])
        items, waiting = body["input"], set()
        for before, item, after in zip([{}, *items], items, [*items[1:], {}], strict=False):
            kind = item.get("type")
            if kind == "reasoning":
                require(item.get("encrypted_content") or body.get("store", True), "no such item is stored")
                require(after.get("type") in ("message", "function_call"), "reasoning with no following item")
            elif kind == "function_call_output":
                require(item["call_id"] in waiting, "an answer to no call")
                waiting.remove(item["call_id"])
            elif "id" in item:
                require("id" in before, "an item without its reasoning")
                waiting |= {item["call_id"]} if kind == "function_call" else set()
            else:
                require(item["content"] and not waiting, "an empty message, or an unanswered call")
        require(not waiting, "an unanswered call")

    def reply(self, body, text, calls, is_cut):
        number = len(self.requests)
        output = [{"type": "reasoning", "id": f"rs_{number}", "summary": [], "encrypted_content": "sealed"}]
        if text.strip():
            content = [{"type": "output_text", "text": text, "annotations": []}]
            output.append({"type": "message", "id": f"msg_{number}", "role": "assistant", "content": content})
        for id, name, arguments in calls:
            written = json.dumps(arguments)[: -3 if is_cut else None]
            output.append(
                {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name, "arguments": written}
            )
        details = {"cached_tokens": 1000, "cache_write_tokens": 200}
        return {
            "id": f"resp_{number}",
            "object": "response",
            "status": "incomplete" if is_cut else "completed",
            "incomplete_details": {"reason": "max_output_tokens"} if is_cut else None,
            "error": None,
            "output": output,
            "usage": {"input_tokens": 1300, "input_tokens_details": details, "output_tokens": 50},
        }


class GeminiApi(OpenAIApi):
    """It signs the first call of each turn, and counts its thinking only in the total."""

    @staticmethod
    def error(status, message, **_):
        return Raw(status, [{"error": {"code": status, "message": message, "status": "INVALID_ARGUMENT"}}])

    @staticmethod
    def signature(call):
        return {"google": {"thought_signature": f"thought of {call['function']['name']}"}}

    def check(self, headers, body):
        super().check(headers, body)
        for first, *others in filter(None, (message.get("tool_calls") for message in body["messages"])):
            require(first.get("extra_content") == self.signature(first), "missing a thought_signature")
            require(not any("extra_content" in call for call in others), "a signature on the wrong call")

    def reply(self, body, text, calls, is_cut):
        reply = super().reply(body, text, [("", *call[1:]) for call in calls], is_cut)
        for call in reply["choices"][0]["message"].get("tool_calls", [])[:1]:
            call["extra_content"] = self.signature(call)
        reply["usage"]["total_tokens"] = 1300 + 50 + 400
        return reply


def use(api, monkeypatch):
    """Point the agent at the API, and give the settings that choose it."""
    for name, value in api.variables.items():
        monkeypatch.setenv(name, value)
    return {
        "llm": {"backend": api.backend} | ({"model": "gpt-6.2-sol"} if isinstance(api, ResponsesApi) else {})
    }
