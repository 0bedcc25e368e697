"""The steps of `threadkeep init`: `platforms`, `model` and `sources` fill in a `draft`, written last."""
