"""Counting a model's tokens, and adding up their cost."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from adapters.base import Place
from agent.models.call import Usage
from agent.settings import ModelSettings, Price
from bot.config.settings import Settings
from bot.storage import Connection, usage

Prices = dict[str | None, Price | None]

CACHE_WRITE_RATE = 1.25  # times the input's price, at both OpenAI and Anthropic


@dataclass
class Total:
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0  # of the input
    reasoning_tokens: int = 0  # of the output
    cost: float | None = None  # of the models that have a price

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def add(self, used: usage.Subtotal, prices: Prices) -> None:
        self.input_tokens += used.input_tokens
        self.output_tokens += used.output_tokens
        self.cached_tokens += used.cached_tokens
        self.reasoning_tokens += used.reasoning_tokens
        if price := price_of(used.model, prices):
            self.cost = round((self.cost or 0) + _cost(used, price), 10)


def _cost(used: usage.Subtotal, price: Price) -> float:
    written = used.cache_write_tokens
    writes = written * (price.input * CACHE_WRITE_RATE if price.cache_write is None else price.cache_write)
    prompts = _part_priced(used.input_tokens - written, price.input, used.cached_tokens, price.cached_input)
    answers = _part_priced(used.output_tokens, price.output, used.reasoning_tokens, price.reasoning)
    return (writes + prompts + answers) / 1e6


def _part_priced(tokens: int, price: float, part: int, part_price: float | None) -> float:
    """The cost of `tokens`, of which a `part` may have a price of its own."""
    return tokens * price if part_price is None else max(tokens - part, 0) * price + part * part_price


def record(conn: Connection, person: str, place: Place, calls: Iterable[Usage]) -> None:
    for call in calls:
        usage.add(
            conn, usage.DailyUsage(usage.today(), person, place.thread_id, space=place.space, **vars(call))
        )


def prices_in(settings: Settings) -> Prices:
    """Each model's prices, by the provider's name for it, which is what a usage row holds."""
    named = [*settings.models.values(), settings.model]
    spare = [fallback for model in named for fallback in _fallbacks(model)]
    models = sorted([*spare, *named], key=lambda model: bool(model.price))
    # Without a name or a provider, a model may also be the only one of some server, or the embedded one.
    unnamed = [model for model in models if not (model.name or model.graph or model.provider)]
    prices: Prices = {model.known_name: model.price for model in models}
    if settings.transcription.name:
        prices.setdefault(settings.transcription.name, settings.transcription.price)
    return prices | {None: unnamed[-1].price} if unnamed else prices


def _fallbacks(model: ModelSettings) -> list[ModelSettings]:
    if isinstance(model.fallback, str):
        return [ModelSettings(name=model.fallback)]
    return [model.fallback, *_fallbacks(model.fallback)] if model.fallback else []


def price_of(model: str, prices: Prices) -> Price | None:
    """A model's price. One that the settings do not name is taken for the model whose `name` is unset."""
    return prices.get(model, prices.get(None))


def totals(subtotals: Iterable[usage.Subtotal], prices: Prices) -> dict[str, Total]:
    found: dict[str, Total] = defaultdict(Total)
    for used in subtotals:
        found[used.key].add(used, prices)
    return dict(found)
