"""Markdown made to fit a chat platform: cut to length, tables in monospace, code left alone.

This runs on the event loop, on text that a model wrote, so time and output stay in proportion to the text.
`benchmarks/rendering.py` checks that.
"""

from adapters.markdown.splitting import close_fence, split
from adapters.markdown.structure import outside_code
from adapters.markdown.tables import fence_tables

__all__ = ["close_fence", "fence_tables", "outside_code", "split"]
