"""The index's tables. They are derived from history, so `threadkeep copy` makes them afresh."""

from sqlalchemy import BindParameter, Boolean, bindparam, column, table

SEQS: BindParameter[int] = bindparam("seqs", expanding=True)

entries = table(
    "search_entries",
    column("seq"),
    column("room_key"),
    column("terms"),  # removal reads them here, so it is complete even if words are split differently by then
    column("time"),  # in whole seconds; NULL after an upgrade, until its postings have been made
    column("passage"),  # NULL while it waits for a vector
)

passages = table(
    "search_passages",
    column("id"),
    column("room"),
    column("in_archive", Boolean),
    column("time"),
    column("vector"),  # a byte for each dimension; empty if the text is too short to have a meaning
)

state = table(  # one row
    "search_state",
    column("language"),
    column("reindex_from"),  # entries from here back may have been made in another way; 0 if none was
    column("model"),
    column("first_passage"),  # those before it are an earlier model's
)
