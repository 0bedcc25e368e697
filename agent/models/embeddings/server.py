"""Embeds with a server that speaks OpenAI's embeddings API."""

import asyncio
import time
from collections.abc import Sequence
from urllib.parse import urlsplit

import httpx2
import numpy as np
from numpy.typing import NDArray

from agent.models.embeddings import EmbedderUnavailable
from agent.models.embeddings.vectors import clipped, no_vectors, unit_rows

BATCH = 32  # the most that Text Embeddings Inference takes by default
MAX_CHARS = 1000  # small models take 512 tokens, and some servers refuse more
FEWEST_CHARS = 60  # a text this short is not refused for its length
MAYBE_TOO_LONG = (400, 413, 422, 500)  # servers differ; llama.cpp's answers 500
QUESTION_SECONDS, BATCH_SECONDS = 3.0, 120.0
PAUSE_SECONDS = 30.0

TOO_SLOW = "The embeddings server took too long: check its load, or choose a smaller model."
UNREACHABLE = "The embeddings server could not be reached: start it, or correct `search.embeddings.base_url`."
NO_VECTORS = "The embeddings server sent no usable vectors: check that `search.embeddings.base_url` is right."
_CHECK_KEY = "check the key that `search.embeddings.api_key_env` names"
_CHECK_NAMES = "check `search.embeddings.model` and `search.embeddings.base_url`"


class ServerEmbedder:
    def __init__(self, model: str, base_url: str, key: str | None) -> None:
        address = urlsplit(base_url)
        path = address.path.rstrip("/")
        self.name = f"{model} at {address.netloc.rpartition('@')[2]}{path}"  # without a password or a query
        self._model = model
        self._url = address._replace(path=f"{path}/embeddings").geturl()
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._client: httpx2.AsyncClient | None = None
        self._paused_until = 0.0
        self._width: int | None = None

    async def passages(self, texts: Sequence[str]) -> NDArray[np.float32]:
        try:
            batches = [
                await self._embed(texts[at : at + BATCH], BATCH_SECONDS) for at in range(0, len(texts), BATCH)
            ]
        except TimeoutError:
            raise EmbedderUnavailable(TOO_SLOW) from None
        return np.concatenate(batches) if batches else no_vectors()

    async def question(self, text: str) -> NDArray[np.float32]:
        """Embed a question. After a timeout it fails at once for a while, so few turns are slowed."""
        if time.monotonic() < self._paused_until:
            raise EmbedderUnavailable(TOO_SLOW)
        try:
            vector: NDArray[np.float32] = (await self._embed([text], QUESTION_SECONDS))[0]
        except TimeoutError:
            self._paused_until = time.monotonic() + PAUSE_SECONDS
            raise EmbedderUnavailable(TOO_SLOW) from None
        return vector

    async def aclose(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.aclose()

    async def _embed(self, texts: Sequence[str], seconds: float) -> NDArray[np.float32]:
        async with asyncio.timeout(seconds):
            return await self._request([clipped(text, MAX_CHARS) for text in texts])

    async def _request(self, texts: list[str]) -> NDArray[np.float32]:
        """Embed a batch. If it is refused, halve it until the long text stands alone, and then halve that."""
        try:
            self._client = self._client or httpx2.AsyncClient(headers=self._headers, timeout=None)
            body = {"model": self._model, "input": texts, "encoding_format": "float"}
            response = await self._client.post(self._url, json=body)
        except (UnicodeEncodeError, httpx2.LocalProtocolError):
            raise EmbedderUnavailable("The embeddings key has a character that HTTP forbids.") from None
        except (httpx2.HTTPError, httpx2.InvalidURL):
            raise EmbedderUnavailable(UNREACHABLE) from None
        if response.status_code in MAYBE_TOO_LONG and max(map(len, texts)) > FEWEST_CHARS:
            if half := len(texts) // 2:
                return np.concatenate([await self._request(texts[:half]), await self._request(texts[half:])])
            return await self._request([texts[0][: len(texts[0]) // 2]])
        if not response.is_success:
            raise _refusal(response.status_code)
        rows = _read(response, len(texts))
        self._width = self._width or rows.shape[1]
        if rows.shape[1] != self._width:
            raise EmbedderUnavailable(
                "The server's vectors changed size: name its new model in `search.embeddings.model`."
            )
        return rows


def _refusal(status: int) -> EmbedderUnavailable:
    """Explain an HTTP error without the server's own words, since they can quote the key or the text."""
    busy = status == 429 or status >= 500
    fix = _CHECK_KEY if status in (401, 403) else "check its load and its quota" if busy else _CHECK_NAMES
    return EmbedderUnavailable(f"The embeddings server answered with HTTP {status}: {fix}.")


def _read(response: httpx2.Response, count: int) -> NDArray[np.float32]:
    try:
        items = response.json()["data"]
        # They may come in any order, and some servers leave `index` out.
        by_index = {item.get("index", at): item["embedding"] for at, item in enumerate(items)}
        if len(items) == count:
            return unit_rows([by_index[index] for index in range(count)])
    except (ValueError, TypeError, KeyError, AttributeError):
        pass
    raise EmbedderUnavailable(NO_VECTORS)
