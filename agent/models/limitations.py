"""What a model has turned out not to take. Each lesson is forgotten after an hour, and so tried again."""

from math import inf

from cachetools import LRUCache, TTLCache

from agent.models.faults import Feature

REMEMBERED_SECONDS = 3600
SMALLEST_CONTEXT = 2048
_CONVERSATIONS = 1000

_IN_WORDS: dict[str, str] = {
    "tools": "takes no tools",
    "images": "takes no images",
    "stream_options": "reports no usage",
    "max_tokens": "refuses max_tokens",
    "cache_breakpoints": "takes no cache breakpoints",
    "encrypted_reasoning": "returns no reasoning",
}


class Limitations:
    def __init__(self) -> None:
        self._features: TTLCache[Feature, bool] = TTLCache(len(_IN_WORDS), REMEMBERED_SECONDS)
        self._tools: TTLCache[str, bool] = TTLCache(1000, REMEMBERED_SECONDS)
        self._context: TTLCache[None, int] = TTLCache(1, REMEMBERED_SECONDS)
        self._most_read = 0
        self._suspected_bound: float = inf
        self._densities: LRUCache[str, float] = LRUCache(_CONVERSATIONS)

    @property
    def features(self) -> frozenset[Feature]:
        return frozenset(self._features)

    @property
    def tools(self) -> frozenset[str]:
        return frozenset(self._tools)

    @property
    def context(self) -> int | None:
        """The size of a prompt, in estimated tokens, that is known to fit where a larger one did not."""
        return self._context.get(None)

    def learn(self, features: frozenset[Feature], tools: frozenset[str]) -> None:
        self._features.update(dict.fromkeys(features - self.features, True))
        self._tools.update(dict.fromkeys(tools - self.tools, True))

    def learn_context(self, tokens: int) -> None:
        self._context[None] = min(tokens, self.context or tokens)

    def was_truncated(self, conversation: str, estimate: int, read: int) -> bool:
        """Whether a server dropped messages to fit its context, judging by the prompt tokens that it `read`.

        A context is nearly always a power of two. The conversation's last prompt shows how real tokens
        compare with estimated ones, so a count that stays just below such a bound stands out at once.
        """
        bound = max(SMALLEST_CONTEXT, 1 << (read - 1).bit_length())
        expected = estimate * self._densities.get(conversation, 0)
        self._most_read = max(self._most_read, read)
        if read > self._suspected_bound:  # it was chance, as when recall brings in denser text
            self._suspected_bound = inf
            self._context.clear()
        if expected > bound >= self._most_read and read > bound * 0.75:
            is_short = read < expected * 0.975
            self._suspected_bound = bound if is_short else self._suspected_bound
            return is_short
        self._densities[conversation] = read / max(estimate, 1)
        return False

    def in_words(self) -> list[str]:
        context = [f"reads only about {self.context:,} tokens"] if self.context else []
        tools = [f"rejects the tool `{name}`" for name in sorted(self.tools)]
        return [*(_IN_WORDS[feature] for feature in sorted(self.features)), *tools, *context]
