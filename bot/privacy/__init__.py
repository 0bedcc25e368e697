"""The gate that every word passes: `keep` says what may be stored, and `audience` who may have it."""
