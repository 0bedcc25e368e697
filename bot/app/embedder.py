"""The embedder that the settings name."""

from collections.abc import Mapping

from agent.models import embeddings
from agent.models.embeddings import Embedder, EmbeddingSettings
from bot.errors import SetupError


def make_embedder(settings: EmbeddingSettings, environ: Mapping[str, str]) -> Embedder | None:
    """Return the embedder, or None if semantic search is off. Its model is loaded at the first use."""
    if not settings.enabled:
        return None
    if settings.base_url:
        from agent.models.embeddings.server import ServerEmbedder

        return ServerEmbedder(settings.model, settings.base_url, _key(settings.api_key_env, environ))
    if not embeddings.is_installed():
        return None
    from agent.models.embeddings.local import LocalEmbedder

    return LocalEmbedder(settings.model)


def _key(name: str | None, environ: Mapping[str, str]) -> str | None:
    """Read the key that is named for the embeddings server. It never gets the chat model's by default."""
    if name is None:
        return None
    key = environ.get(name, "").strip()
    if not key:
        raise SetupError(f"The embeddings server needs {name}, which is not set: put it in .env.")
    if not (key.isascii() and key.isprintable()):
        raise SetupError(
            f"{name} holds a character that no token has: paste it again, with plain quotes or none."
        )
    return key
