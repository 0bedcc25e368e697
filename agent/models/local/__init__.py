"""The embedded model: llama.cpp's OpenAI-compatible server, for when no provider is set."""

import os
from importlib.util import find_spec
from pathlib import Path

import platformdirs

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


class LocalModelError(Exception):
    """The embedded model cannot run. The message gives the cause and the fix."""


def default_file() -> Path:
    return platformdirs.user_cache_path("threadkeep") / f"{DEFAULT_MODEL.partition('/')[2]}.gguf"


def is_cached() -> bool:
    """Whether the default model can start without a download."""
    return os.access(default_file(), os.R_OK)


def is_installed() -> bool:
    """Whether the extra `local` is installed."""
    return all(find_spec(module) for module in ("xllamacpp", "gguf", "huggingface_hub", "numpy"))
