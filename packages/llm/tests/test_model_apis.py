"""The loop, through each real SDK, against APIs that refuse a malformed conversation."""

import pytest

from netops_types import CanonicalUsage
from support.agents import GIVE_UP, diagnose, records, submit
from support.model_apis import KEY, AnthropicApi, Cut, GeminiApi, OpenAIApi, Raw, ResponsesApi, use
from support.servers import block, tool

pytestmark = pytest.mark.anyio
every_api = pytest.mark.parametrize("api_class", [AnthropicApi, OpenAIApi, ResponsesApi])

STATE = tool("state", '{"name":"sw-2","state":"disconnected"}')
LOOK = ("fake__state", {})
ANSWER = submit(("sw-2 is disconnected.", "E1", '"name":"sw-2","state":"disconnected"'))


@pytest.fixture
def run(monkeypatch):
    async def run(api, *tools, llm=None, options=None, **settings):
        with api:
            chosen = use(api, monkeypatch)
            chosen["llm"] |= llm or {}
            return await diagnose(servers=[block(STATE, *tools, options=options)], settings=chosen | settings)

    return run


@every_api
async def test_a_cited_answer_with_usage_counted_the_same_way(run, api_class):
    diagnosis = await run(api_class([LOOK], [ANSWER]))
    assert (diagnosis.status, diagnosis.confidence, diagnosis.answered_by) == ("diagnosed", "high", "model")
    assert diagnosis.claims[0].verified
    assert diagnosis.usage == CanonicalUsage(
        input_tokens=200, output_tokens=100, cache_read_tokens=2000, cache_write_tokens=400
    )


async def test_claude_is_the_newest_sonnet_with_its_prompt_cached_and_priced(run):
    diagnosis = await run(api := AnthropicApi([LOOK], [ANSWER]), llm={"backend": "auto"})
    assert api.requests[0]["model"] == diagnosis.model == "claude-sonnet-5-6"
    assert (
        api.requests[0]["system"][0]["cache_control"]
        == api.requests[0]["cache_control"]
        == {"type": "ephemeral"}
    )
    assert diagnosis.cost_usd == pytest.approx((200 * 2 + 100 * 10 + 2000 * 0.1 + 400 * 2.5) / 1e6)


@every_api
async def test_row_21_every_call_is_answered_when_the_second_is_denied(run, api_class):
    api = api_class([LOOK, ("fake__reboot", {}), ("fake__nothing", {}), LOOK], [ANSWER])
    diagnosis = await run(api, tool("reboot", read_only=False))
    assert [item.is_error for item in diagnosis.evidence] == [False, True, True, False]
    assert diagnosis.terminated_by == "natural_stop"


@every_api
async def test_row_21_every_call_is_answered_when_the_cap_lands_on_the_second(run, api_class):
    diagnosis = await run(api_class([LOOK, LOOK, LOOK], [ANSWER]), budget={"max_tool_calls": 1})
    assert [item.is_error for item in diagnosis.evidence] == [False, True, True]
    assert diagnosis.terminated_by == "max_tool_calls_exceeded"
    assert diagnosis.claims[0].verified


@every_api
async def test_row_22_a_call_cut_off_at_max_tokens_is_not_run(run, api_class, home):
    diagnosis = await run(
        api_class(Cut([("fake__state", {"name": "sw-2"})])), options={"log": str(home / "calls")}
    )
    assert not (home / "calls").exists()
    assert diagnosis.terminated_by == "error"
    assert "max_tokens" in diagnosis.error


async def test_row_24_empty_replies_are_not_sent_back_and_are_not_success(run):
    empty = Raw(200, AnthropicApi.message([], "end_turn"))
    diagnosis = await run(
        api := AnthropicApi([LOOK], empty, empty)
    )  # the first reply has an empty text block
    assert len(api.requests) == 3
    assert (diagnosis.status, diagnosis.terminated_by) == ("inconclusive", "error")
    assert "empty" in diagnosis.error


async def test_row_25_a_large_max_tokens_works_without_streaming(run):
    diagnosis = await run(api := AnthropicApi([GIVE_UP]), llm={"max_tokens": 32_000})
    assert api.requests[0]["max_tokens"] == 32_000
    assert diagnosis.terminated_by == "natural_stop"


@every_api
async def test_row_26_a_rate_limit_is_waited_out(run, api_class):
    diagnosis = await run(
        api_class([LOOK], [LOOK], api_class.error(429, "slow down", retry_after=1), [ANSWER])
    )
    assert (diagnosis.terminated_by, diagnosis.iterations) == ("natural_stop", 3)


@every_api
@pytest.mark.parametrize("header", [{"retry_after_ms": 1}, {"retry_after": 3600}])
async def test_row_26_a_lasting_rate_limit_ends_the_run_with_its_evidence(run, api_class, header):
    diagnosis = await run(api_class([LOOK], *[api_class.error(429, "slow down", **header)] * 9))
    assert diagnosis.terminated_by == records()[-1]["terminated_by"] == "error"
    assert "429" in records()[-1]["error"]
    assert "disconnected" in diagnosis.evidence[0].output


@every_api
async def test_row_27_an_overloaded_api_is_retried_and_no_tool_runs_twice(run, api_class, home):
    api = api_class([LOOK], api_class.error(529, "overloaded", retry_after_ms=1), [ANSWER])
    diagnosis = await run(api, options={"log": str(home / "calls")})
    assert diagnosis.terminated_by == "natural_stop"
    assert len((home / "calls").read_text().splitlines()) == 1


@every_api
async def test_row_28_a_call_written_as_text_is_no_diagnosis(run, api_class):
    diagnosis = await run(api_class(*['{"name":"x","arguments":{}}'] * 2))
    assert (diagnosis.status, diagnosis.terminated_by, diagnosis.root_cause) == (
        "inconclusive",
        "error",
        None,
    )


@every_api
@pytest.mark.parametrize(
    "reply",
    [
        Raw(200, b"<html>Sign in</html>", {"content-type": "text/html"}),
        Raw(200, {}),
        Raw(200, AnthropicApi.error(500, "oops").body),
    ],
)
async def test_a_reply_that_is_no_reply_is_an_error(run, api_class, reply):
    assert (await run(api_class(reply))).terminated_by == "error"


@every_api
async def test_an_error_that_repeats_the_key_does_not_leak_it(run, api_class):
    diagnosis = await run(api_class(api_class.error(401, f"we do not know {KEY}")))
    assert "_API_KEY" in diagnosis.error
    assert KEY not in diagnosis.model_dump_json()


@every_api
async def test_rows_04_and_20_odd_schemas_and_empty_results_are_acceptable_to_the_api(run, api_class):
    either = tool("host.get", "", inputSchema={"type": "object", "anyOf": [{"required": ["mac"]}]})
    api = api_class(lambda body: [(api_name(body, "host_get"), {"mac": "x"})], [GIVE_UP])
    assert (await run(api, either)).terminated_by == "natural_stop"
    assert "returned no data" in api.heard


def api_name(body, part):
    return next(name for each in body["tools"] if part in (name := each.get("function", each)["name"]))


async def test_arguments_that_are_not_json_are_answered_and_not_run(run, home):
    def garbled(body):
        reply = api.reply(body, "", [("call_1", "fake__state", {})], is_cut=False)
        reply["choices"][0]["message"]["tool_calls"][0]["function"]["arguments"] = "{oops"
        return Raw(200, reply)

    diagnosis = await run(api := OpenAIApi(garbled, [GIVE_UP]), options={"log": str(home / "calls")})
    assert "not a JSON object" in diagnosis.evidence[0].output
    assert not (home / "calls").exists()


def altered(api, calls, message=(), choice=(), **fields):
    reply = api.reply({}, "", [(f"call_{at}", *call) for at, call in enumerate(calls)], is_cut=False)
    reply["choices"][0]["message"].update(message)
    reply["choices"][0].update(choice)
    return Raw(200, reply | fields)


@pytest.mark.parametrize("reason", ["insufficient_system_resource", "abort"])
async def test_a_reply_that_the_server_broke_off_is_asked_for_again(run, reason):
    api = OpenAIApi(lambda _: altered(api, [LOOK], choice={"finish_reason": reason}), [GIVE_UP])
    diagnosis = await run(api)
    assert (diagnosis.terminated_by, diagnosis.evidence) == ("natural_stop", [])
    assert api.requests[0] == api.requests[1]


@pytest.mark.parametrize("thought", [{"reasoning": "the switch first"}, {"reasoning_content": ""}])
async def test_reasoning_goes_back_under_the_name_that_it_came_by(run, thought):
    await run(api := OpenAIApi(lambda _: altered(api, [LOOK], thought), [GIVE_UP]))
    assert thought.items() <= api.requests[1]["messages"][2].items()


async def test_ollama_gets_the_only_output_limit_that_it_reads(run):
    api = OpenAIApi(lambda _: altered(api, [LOOK], system_fingerprint="fp_ollama"), [GIVE_UP])
    api.check = lambda headers, body: None
    await run(api, llm={"max_tokens": 900})
    assert (api.requests[1]["max_tokens"], api.requests[1].get("max_completion_tokens")) == (900, None)


@pytest.mark.parametrize("model", ["gpt-5.6", "gpt-5.6-terra", "gpt-5.10", "gpt-6-luna", "gpt-6.2-sol"])
async def test_gpt_5_6_and_later_get_the_responses_api_and_store_nothing_there(run, model):
    diagnosis = await run(api := ResponsesApi("Let me see.", [LOOK], [ANSWER]), llm={"model": model})
    assert diagnosis.answered_by == "model"
    assert all("input" in body and body["store"] is False for body in api.requests)
    assert all(tool["strict"] is False for tool in api.requests[0]["tools"])


@pytest.mark.parametrize(
    "model", ["gpt-5.5", "gpt-5", "gpt-4o", "gpt-35-turbo", "gpt-41-mini", "gpt-7b", "gpt-oss:20b"]
)
async def test_other_models_keep_chat_completions(run, model):
    assert (await run(OpenAIApi([LOOK], [ANSWER]), llm={"model": model})).answered_by == "model"


async def test_a_deployment_that_refuses_chat_completions_is_sent_there_only_once(run, monkeypatch):
    api = ResponsesApi([LOOK], [ANSWER])
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", KEY)
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", api.url)
    diagnosis = await run(api, llm={"backend": "azure", "model": "noc"})
    assert (diagnosis.answered_by, diagnosis.iterations) == ("model", 2)
    assert ["input" in body for body in api.requests] == [False, True, True]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"status": "failed", "error": {"code": "server_error", "message": "it broke"}}, "it broke"),
        ({"status": "incomplete", "incomplete_details": {"reason": "content_filter"}}, "refused"),
        ({"output": [{"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}]}, "refused"),
        ({"output": None}, "not one of this API's"),
    ],
)
async def test_a_response_that_failed_is_not_used(run, fields, said):
    api = ResponsesApi(lambda body: Raw(200, api.reply(body, "", [("call_1", *LOOK)], False) | fields))
    diagnosis = await run(api)
    assert (said in diagnosis.error, diagnosis.evidence) == (True, [])


async def test_gemini_gets_its_signatures_back_and_its_thinking_is_counted(run):
    diagnosis = await run(GeminiApi([LOOK, LOOK], [LOOK], [ANSWER]))
    assert (diagnosis.answered_by, diagnosis.usage.output_tokens) == ("model", 3 * 450)


async def test_geminis_error_is_read_out_of_its_list(run):
    diagnosis = await run(GeminiApi(GeminiApi.error(400, "API key not valid.")))
    assert diagnosis.error.endswith("It said: API key not valid.")
