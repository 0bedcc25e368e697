"""What goes into any embedding model, and what comes out."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from adapters.text import storable


def clipped(text: str, max_chars: int) -> str:
    """Cut a text to `max_chars`. The result is never empty, since servers refuse that."""
    return storable(text.strip()[:max_chars]) or "."


def unit_rows(rows: ArrayLike) -> NDArray[np.float32]:
    """Scale each row but those of zeros to length 1. Raises ValueError unless all are finite numbers."""
    table = np.asarray(rows, dtype=np.float32)
    if table.ndim != 2 or not table.size or not np.isfinite(table).all():
        raise ValueError("not a table of finite numbers")
    lengths = np.linalg.norm(table, axis=1, keepdims=True)
    scaled: NDArray[np.float32] = table / np.maximum(lengths, np.finfo(np.float32).tiny)
    return scaled


def no_vectors() -> NDArray[np.float32]:
    return np.empty((0, 0), dtype=np.float32)
