"""The index's tables. They are derived from history, so `threadkeep copy` makes them afresh."""

from typing import Any

from sqlalchemy import JSON, BindParameter, Boolean, bindparam, column, table
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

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

NUMBERS: BindParameter[Any] = bindparam("numbers", type_=JSON)


class among(FunctionElement[bool]):  # noqa: N801 - as SQLAlchemy names its functions
    """`among(column, NUMBERS)` is IN with one parameter: hundreds take longer to plan than to look up."""

    inherit_cache = True


@compiles(among)
def _among(element: among, compiler: SQLCompiler, **options: Any) -> str:
    value, numbers = (compiler.process(clause, **options) for clause in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{value} IN (SELECT value FROM json_each({numbers}))"  # noqa: S608
    return f"{value} = ANY(ARRAY(SELECT CAST(json_array_elements_text({numbers}) AS bigint)))"
