"""LangGraph's saver and store, as the application uses them."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.store.base import BaseStore
from sqlalchemy import Connection

Prune = Callable[[Connection, str, int], None]
"""Keeps only so many of a thread's newest checkpoints."""


@dataclass(frozen=True)
class GraphStorage:
    saver: BaseCheckpointSaver[Any]
    store: BaseStore
    prune: Prune
    lock_person: Callable[[str], AbstractAsyncContextManager[object]]  # around a change to their facts


def serializer() -> JsonPlusSerializer:
    """The checkpoints' serializer. Without its argument, a checkpoint could name any class to build."""
    return JsonPlusSerializer(allowed_msgpack_modules=None)
