"""A server that reads only part of a prompt, and says so only by its count of tokens."""

import json

import pytest

from support.agents import GIVE_UP, diagnose_sites, records
from support.model_apis import AnthropicApi, OpenAIApi, Raw, use
from support.sites import SmallSite

pytestmark = pytest.mark.anyio
LOOK = ("unifi__list_devices", {})


def whole(body, bytes_per_token=3.5):
    return int(len(json.dumps(body, separators=(",", ":"))) / bytes_per_token)


@pytest.fixture
def run(monkeypatch):
    async def run(count, api_class=OpenAIApi, ticket="APs are down"):
        def playing(call):
            def turn(body):
                reply = api.reply(body, "", [(f"call_{len(api.requests)}", *call)], is_cut=False)
                name = "prompt_tokens" if api_class is OpenAIApi else "input_tokens"
                return Raw(200, reply | {"usage": {name: count(body)}})

            return turn

        with api_class(*map(playing, [LOOK, LOOK, LOOK, GIVE_UP])) as api:
            return await diagnose_sites(
                [SmallSite().kill("sw-2").data()], ticket, settings=use(api, monkeypatch)
            )

    return run


def assert_cut(diagnosis, at_request):
    assert "cut the prompt" in diagnosis.error and "llm.context_tokens" in diagnosis.error
    assert (diagnosis.answered_by, diagnosis.root_cause.entities) == ("playbook", ["sw-2"])
    assert (diagnosis.terminated_by, diagnosis.iterations) == ("error", at_request)
    assert records()[-1]["input_tokens"] == diagnosis.usage.input_tokens > 0


@pytest.mark.parametrize("api_class", [OpenAIApi, AnthropicApi])
@pytest.mark.parametrize("context", [1026, 2048, 2500, 4096, 4098])
async def test_an_answer_from_part_of_the_prompt_is_not_used(run, context, api_class):
    assert_cut(await run(lambda body: min(context, whole(body)), api_class), at_request=1)


async def test_a_server_that_drops_the_oldest_message_later_on(run):
    def count(body):
        system, _, *rest = body["messages"]
        return whole(body | {"messages": [system, *rest]} if rest else body)

    diagnosis = await run(count, ticket="APs are down. " + "It is the same in flat 12. " * 300)
    assert_cut(diagnosis, at_request=2)


async def test_a_count_that_stops_growing(run):
    counts = []
    diagnosis = await run(lambda body: counts.append(whole(body)) or counts[0])
    assert "cut the prompt" in diagnosis.error


@pytest.mark.parametrize("bytes_per_token", [2, 3.5, 4])
async def test_a_whole_prompt_passes_whatever_the_tokenizer(run, bytes_per_token):
    assert (await run(lambda body: whole(body, bytes_per_token))).error is None


async def test_text_that_takes_few_tokens_is_no_cut(run):
    def count(body):
        return whole(json.loads(json.dumps(body).replace("-" * 64, "-")))

    assert (await run(count, ticket="APs are down\n" + "-" * 19_200)).error is None


@pytest.mark.parametrize("later", [0, 300])
async def test_a_server_that_leaves_out_what_it_had_cached_is_no_cut(run, later):
    assert (await run(lambda body: later if body["messages"][2:] else whole(body))).error is None
