"""Finding old messages.

`finder` joins the steps: `candidates` and `meanings` pick a few
messages, `find` and `ranking` order them, and `excerpts` makes pieces of conversation of the best.
`indexer` makes the vectors.
"""
