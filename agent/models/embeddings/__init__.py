"""Turns text into vectors that are near when the meanings are. Importing this loads no model, nor numpy."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Protocol

from pydantic import Field

from agent.settings import HttpUrl, Section, VariableName

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"


class EmbeddingSettings(Section):
    enabled: bool = True
    """Whether semantic search is on. It needs the extra `semantic`, or a `base_url`."""
    model: str = Field(DEFAULT_MODEL, min_length=1)
    """The default, one of fastembed's models, or the server's model. A change rebuilds the vectors."""
    base_url: HttpUrl | None = None
    """An OpenAI-compatible embeddings server, which is sent all that is searched. Unset: a local model."""
    api_key_env: VariableName | None = None
    """The environment variable that holds the server's key. Unset: no key is sent."""
    min_similarity: float = Field(0.46, ge=0, le=1)
    """The cosine below which a passage does not count as near. Each model needs its own."""


class EmbedderUnavailable(Exception):
    """Embedding failed. The message has the cause and the fix, and no secret or text that anybody wrote."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Identifies the vector space: vectors made under different names cannot be compared."""

    async def passages(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        """Embed texts as background work, and return a unit-length row for each."""

    async def question(self, text: str) -> "NDArray[np.float32]":
        """Embed a text for which somebody is waiting, and return a unit-length vector."""

    async def aclose(self) -> None: ...


def is_installed() -> bool:
    """Whether the extra `semantic` is installed."""
    return find_spec("fastembed") is not None
