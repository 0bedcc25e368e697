"""Threadkeep's own tables. Queries are plain functions of a connection; `Database` runs them."""
