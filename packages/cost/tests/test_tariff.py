import pytest

from netops_cost.tariff import find_tariff
from netops_types import CanonicalUsage
from netops_types.budget import Price


def test_a_dated_snapshot_has_its_models_price_and_a_relative_has_none():
    assert find_tariff("claude-haiku-4-5-20251001", {}).price.input == 1
    assert find_tariff("claude-haiku-4-6", {}).is_assumed


def test_configuration_overrides_a_price():
    tariff = find_tariff("claude-sonnet-5-6", {"claude-sonnet-5-6": Price(input=1, output=0)})
    assert tariff.cost_usd(CanonicalUsage(cache_read_tokens=10**6, output_tokens=5)) == 1


def test_a_long_request_costs_more():
    tariff = find_tariff("claude-haiku-5-5", {})
    assert tariff.cost_usd(CanonicalUsage(input_tokens=100_000)) == pytest.approx(0.01)
    assert tariff.cost_usd(CanonicalUsage(input_tokens=200_000)) == pytest.approx(0.10)


@pytest.mark.parametrize("tokens", [5, 1000, 150_000, 300_000])
@pytest.mark.parametrize("kind", ["input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"])
def test_no_known_model_costs_more_than_one_with_no_price(kind, tokens):
    own = {"dear": Price(input=1, output=1, long_context_above=10, long_context=Price(input=99, output=900))}
    usage = CanonicalUsage(**{kind: tokens})
    known = ["claude-fable-5-1", "claude-opus-4-1", "gpt-6-astra", "gpt-5.6"]
    for names, prices in ((known, {}), ([*known, "dear"], own)):
        tariffs = [find_tariff(name, prices) for name in names]
        assert not any(tariff.is_assumed for tariff in tariffs)
        assert find_tariff("mystery", prices).cost_usd(usage) >= max(each.cost_usd(usage) for each in tariffs)


def test_a_short_request_with_no_price_is_not_counted_as_a_long_one():
    assert find_tariff("mystery", {}).cost_usd(CanonicalUsage(input_tokens=1000)) == 0.015
