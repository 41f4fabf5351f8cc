"""No model escapes a cap in dollars for want of a price."""

import pytest

from netops_agent_build import build_agent, load_settings
from netops_agent_build.backends import PROVIDERS, choose_model
from netops_agent_build.pricing import tariff_of
from netops_cost.tariff import FREE, find_tariff
from netops_llm.scripted import ScriptedModel
from netops_report.wording import footer
from support.agents import GIVE_UP, diagnose, records
from support.model_apis import KEY, AnthropicApi, OpenAIApi, use

pytestmark = pytest.mark.anyio


async def test_a_model_counts_at_the_dearest_price_until_it_is_given_one():
    diagnosis = await diagnose(model=ScriptedModel([[GIVE_UP]], "mystery"))
    assert diagnosis.cost_usd == records()[-1]["cost_usd"] == (1000 * 15 + 100 * 75) / 1e6
    assert footer(diagnosis).endswith("$0.0225 at an assumed price")
    assert records()[-1]["unpriced"] is True
    assert "dearest known: $15" in build_agent(model=ScriptedModel([], "mystery")).notices[-1]

    prices = {"prices": {"mystery": {"input": 1, "output": 10}}}
    priced = await diagnose(model=ScriptedModel([[GIVE_UP]], "mystery"), settings=prices)
    assert footer(priced).endswith("$0.0020")
    assert "unpriced" not in records()[-1]


@pytest.mark.parametrize(
    ("api_class", "model", "requests"),
    [(AnthropicApi, "mystery", 0), (OpenAIApi, "gpt-5.4", 0), (OpenAIApi, "mystery", 1)],
)
async def test_with_no_dollars_only_a_local_openai_style_server_is_asked(
    api_class, model, requests, monkeypatch
):
    with api_class([GIVE_UP]) as api:
        llm = use(api, monkeypatch)["llm"] | {"model": model}
        diagnosis = await diagnose(settings={"llm": llm, "budget": {"max_cost_usd": 0}})
    assert (len(api.requests), diagnosis.cost_usd) == (requests, 0)
    assert diagnosis.terminated_by == ("natural_stop" if requests else "cap_exceeded")


LOCAL = ["localhost", "[::1]", "10.1.2.3", "192.168.0.9", "100.70.1.1", "ollama", "host.docker.internal"]
PAID = ["openrouter.ai", "localhost.example.com", "10.0.0.1.example.com", "203.0.113.9", "[2001:db8::1]"]


@pytest.mark.parametrize("host", [*LOCAL, *PAID, None])
def test_which_addresses_are_free(host, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    llm = {"backend": "openai", "model": "mystery", "base_url": host and f"http://{host}:8000/v1"}
    settings = load_settings(overrides={"llm": llm})
    tariff = tariff_of(choose_model(settings).model, settings)
    assert (tariff == FREE, tariff.is_assumed) == (host in LOCAL, host not in LOCAL)


def test_every_default_model_has_a_price():
    defaults = filter(None, (provider.default_model for provider in PROVIDERS.values()))
    assert [name for name in defaults if find_tariff(name, {}).is_assumed] == []
