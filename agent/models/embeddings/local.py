"""Embeds in this process with fastembed, whose model is downloaded at the first use."""

import asyncio
import logging
import os
import threading
import time
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import platformdirs
from numpy.typing import NDArray

from agent.models.embeddings import DEFAULT_MODEL, EmbedderUnavailable
from agent.models.embeddings.vectors import clipped, no_vectors, unit_rows

if TYPE_CHECKING:
    from fastembed import TextEmbedding

MAX_CHARS = 600  # about 128 tokens; the time grows with the length
RETRY_SECONDS = 300.0

_registering = threading.Lock()

TOKENIZER = ("tokenizer.json", "tokenizer_config.json")
OPTIONAL = ("config.json", "special_tokens_map.json")


@dataclass(frozen=True)
class ModelFiles:
    repository: str  # on the Hugging Face Hub
    weights: Sequence[str]

    @property
    def folder(self) -> Path:
        return platformdirs.user_cache_path("threadkeep") / "embeddings" / self.repository

    def are_cached(self) -> bool:
        return all((self.folder / name).exists() for name in (*TOKENIZER, *self.weights))


DEFAULT_FILES = ModelFiles(DEFAULT_MODEL, ("onnx/model_quantized.onnx",))


class LocalEmbedder:
    def __init__(self, model: str) -> None:
        self.name = model
        self._loading: asyncio.Task[TextEmbedding | str] | None = None
        self._retry_at: float | None = None

    async def passages(self, texts: Sequence[str]) -> NDArray[np.float32]:
        # One at a time: a padded batch is slower, takes more memory, and shifts a quantised model's vectors.
        rows = [await self._embed(text, is_question=False) for text in texts]
        return np.stack(rows) if rows else no_vectors()

    async def question(self, text: str) -> NDArray[np.float32]:
        return await self._embed(text, is_question=True)

    async def aclose(self) -> None:
        loading, self._loading = self._loading, None
        if loading:
            loading.cancel()
            await asyncio.wait([loading])

    async def _embed(self, text: str, *, is_question: bool) -> NDArray[np.float32]:
        """Embed one text. ONNX Runtime takes several threads at once, so a question waits for no passage."""
        model = await self._model()
        embed = model.query_embed if is_question else model.passage_embed
        try:
            rows = await asyncio.to_thread(lambda: unit_rows(list(embed([clipped(text, MAX_CHARS)]))))
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise EmbedderUnavailable(
                f"{self.name} failed ({type(error).__name__}): "
                "check the free memory, or choose another `search.embeddings.model`."
            ) from None
        vector: NDArray[np.float32] = rows[0]
        return vector

    async def _model(self) -> "TextEmbedding":
        if self._loading is None or (self._retry_at is not None and time.monotonic() >= self._retry_at):
            self._loading, self._retry_at = asyncio.create_task(self._load()), None
        # Shielded, so that a caller who stops waiting does not stop the load for the others.
        loaded = await asyncio.shield(self._loading)
        if isinstance(loaded, str):
            raise EmbedderUnavailable(loaded)
        return loaded

    async def _load(self) -> "TextEmbedding | str":
        """Return the loaded model, or a sentence that says why it cannot be loaded."""
        try:
            files = await asyncio.to_thread(_files_of, self.name)
            if not files.are_cached():
                await _in_daemon_thread(lambda: download(files))
            return await asyncio.to_thread(_open, self.name, files)
        except EmbedderUnavailable as error:
            cause = str(error)
        except Exception as error:  # a native library can fail to import in many ways
            cause = f"fastembed cannot start ({type(error).__name__}): install the extra `semantic` again."
        self._retry_at = time.monotonic() + RETRY_SECONDS
        return cause


def _files_of(model: str) -> ModelFiles:
    if model == DEFAULT_MODEL:
        return DEFAULT_FILES
    for known in _fastembed().list_supported_models():
        if known["model"].lower() == model.lower() and known["sources"]["hf"]:
            return ModelFiles(known["sources"]["hf"], (*known["additional_files"], known["model_file"]))
    raise EmbedderUnavailable(
        f"fastembed has no model named {model}: set `search.embeddings.model` to one that it lists, "
        "or set `search.embeddings.base_url` to a server that has it."
    )


def _open(model: str, files: ModelFiles) -> "TextEmbedding":
    text_embedding, folder = _fastembed(), str(files.folder)
    try:
        return text_embedding(model, cache_dir=folder, specific_model_path=folder, threads=1, cuda=False)
    except Exception as error:
        raise EmbedderUnavailable(
            f"Cannot load {model} ({type(error).__name__}): delete {folder}, and it is downloaded again."
        ) from error


def _fastembed() -> "type[TextEmbedding]":
    """Import and set up fastembed. That waits for the first use, since it takes a second or two and 50 MB."""
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")  # its thread pool is no use for one text
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    # fastembed's notes on how its models have changed would land in a terminal chat.
    warnings.filterwarnings("ignore", category=UserWarning, module=f"fastembed|{__name__}")
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    with _registering:
        if all(known["model"] != DEFAULT_MODEL for known in TextEmbedding.list_supported_models()):
            TextEmbedding.add_custom_model(
                DEFAULT_MODEL,
                pooling=PoolingType.MEAN,
                normalization=True,
                sources=ModelSource(hf=DEFAULT_FILES.repository),
                dim=384,
                model_file=DEFAULT_FILES.weights[0],
            )
    return TextEmbedding


async def _in_daemon_thread(work: Callable[[], object]) -> None:
    """Run `work` in a thread that, unlike those of `asyncio.to_thread`, lets the process exit first."""
    done: Future[object] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, name="embedding-download", daemon=True).start()
    await asyncio.wrap_future(done)


def download(files: ModelFiles) -> None:
    """Fetch the missing files, the weights last. A file takes its name only when it is whole.

    fastembed's own download prints progress bars, in a thread pool that the process waits for at exit.
    """
    from huggingface_hub import errors, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils.tqdm import disable_progress_bars

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    disable_progress_bars()
    for name in (*OPTIONAL, *TOKENIZER, *files.weights):
        try:
            if not (files.folder / name).exists():
                # Fails at once with no connection, where the download would retry in silence.
                get_hf_file_metadata(hf_hub_url(files.repository, name))
                hf_hub_download(files.repository, name, local_dir=files.folder)
        except Exception as error:  # the hub's client and the libraries under it share no base class
            if not (name in OPTIONAL and isinstance(error, errors.RemoteEntryNotFoundError)):
                raise _explained(error, files) from error


def _explained(error: Exception, files: ModelFiles) -> EmbedderUnavailable:
    if isinstance(error, OSError) and error.errno:
        return EmbedderUnavailable(
            f"Cannot write the embedding model to {files.folder} ({error.strerror}): "
            "make room, or set XDG_CACHE_HOME to a writable folder."
        )
    return EmbedderUnavailable(
        f"Cannot download {files.repository} from Hugging Face ({type(error).__name__}): "
        "check the connection, or set `search.embeddings.enabled` to false."
    )
