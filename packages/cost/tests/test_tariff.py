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


def test_no_known_model_costs_more_than_one_with_no_price():
    own = {"dear": Price(input=1, output=1, long_context_above=10, long_context=Price(input=2, output=90))}
    assert find_tariff("mystery", {}).price == Price(input=8, output=40, cache_read=0.5, cache_write=10)
    assert find_tariff("mystery", own).price == Price(input=8, output=90, cache_read=2, cache_write=10)
