"""From a model's name and its token counts to dollars."""

import math
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib.resources import files

from netops_types.budget import CanonicalUsage, Price

_MILLION = 1_000_000
_SNAPSHOT_DATE = re.compile(r"-(?:\d{8}|\d{4}-\d\d-\d\d)$")


@dataclass(frozen=True)
class ModelTariff:
    price: Price
    is_assumed: bool = False
    """The model has no price, so this is the dearest that is known."""

    def cost_usd(self, usage: CanonicalUsage) -> float:
        price = self._price_at(usage.total_input_tokens)
        micro_dollars = (
            usage.input_tokens * price.input
            + usage.output_tokens * price.output
            + usage.cache_read_tokens * (price.input if price.cache_read is None else price.cache_read)
            + usage.cache_write_tokens * (price.input if price.cache_write is None else price.cache_write)
        )
        return round(micro_dollars / _MILLION, 8)

    def affordable_output_tokens(self, input_tokens: int, dollars: float) -> float:
        price = self._price_at(input_tokens)
        left = dollars * _MILLION - input_tokens * max(price.input, price.cache_write or 0)
        if left < 0:
            return 0
        return left / price.output if price.output else math.inf

    def _price_at(self, input_tokens: int) -> Price:
        price = self.price
        is_long = price.long_context_above is not None and input_tokens > price.long_context_above
        return price.long_context if is_long and price.long_context else price


FREE = ModelTariff(Price(input=0, output=0))


def find_tariff(model: str, overrides: Mapping[str, Price], *, is_local: bool = False) -> ModelTariff:
    """A relative's price is never borrowed. A known one holds even at a local address, which may be a proxy's."""
    shipped = tomllib.loads(files(__package__).joinpath("prices.toml").read_text(encoding="utf-8"))
    prices = {name: Price(**row) for name, row in shipped.items()} | dict(overrides)
    if price := prices.get(model) or prices.get(_SNAPSHOT_DATE.sub("", model)):
        return ModelTariff(price)
    return FREE if is_local else ModelTariff(_dearest(prices.values()), is_assumed=True)


def _dearest(prices: Collection[Price]) -> Price:
    """For each kind of token, and for a long request apart, so that no known model would cost more."""
    long_rates = [price.long_context for price in prices if price.long_context]
    limits = (price.long_context_above for price in prices if price.long_context_above is not None)
    long = {"long_context_above": min(limits, default=None), "long_context": _highest([*prices, *long_rates])}
    return _highest(prices).model_copy(update=long)


def _highest(rates: Collection[Price]) -> Price:
    return Price(
        input=max(rate.input for rate in rates),
        output=max(rate.output for rate in rates),
        cache_read=max(rate.input if rate.cache_read is None else rate.cache_read for rate in rates),
        cache_write=max(rate.input if rate.cache_write is None else rate.cache_write for rate in rates),
    )
