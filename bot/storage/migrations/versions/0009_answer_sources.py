"""The sources of answers, whose messages each reset took, and gaps that could not be read."""

import hashlib
import json
import re
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

BATCH = 200
CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
CITATION = re.compile(r"\[(\d{1,3}(?:, ?\d{1,3}){0,20})\]")

COLUMNS = ("seq", "id", "post_id", "thread_id", "kind", "person", "author", "text")
history = sa.table("history", *map(sa.column, COLUMNS), sa.column("extra", sa.JSON))
threads = sa.table("threads", sa.column("id"), sa.column("parent"))


def upgrade() -> None:
    sources = op.create_table(
        "answer_sources",
        sa.Column("answer", sa.BigInteger(), primary_key=True),
        sa.Column("position", sa.BigInteger(), primary_key=True),
        sa.Column("number", sa.BigInteger()),
        sa.Column("ref", sa.Text(), nullable=False),
        sa.Column("cited", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("cited_channel", sa.Text()),
        sqlite_with_rowid=False,
    )
    cited = sa.text("cited_channel IS NOT NULL")
    op.create_index(
        "answer_sources_cited",
        "answer_sources",
        ["cited_channel"],
        sqlite_where=cited,
        postgresql_where=cited,
    )
    op.create_table(
        "resets",
        sa.Column("thread_id", sa.Text(), primary_key=True),
        sa.Column("person", sa.Text(), primary_key=True),
        sa.Column("time", sa.Double(), primary_key=True),
    )
    # Until now, every reset took everyone's messages. The last one for good is kept too, for `!restore`.
    op.execute(
        "INSERT INTO resets SELECT id, '', forgotten_at FROM threads WHERE forgotten_at > 0"
        " UNION SELECT id, '', erased_at FROM threads WHERE erased_at > 0"
    )
    op.add_column("threads", sa.Column("skipped_gap_id", sa.Text()))
    _move_sources(op.get_bind(), sources)


def _move_sources(conn: sa.Connection, sources: sa.Table) -> None:
    """An answer's `extra` held each source as the seqs of its messages, the best first."""
    answers, after = sa.select(history).where(history.c.kind == "answer").order_by(history.c.seq), 0
    while page := conn.execute(answers.where(history.c.seq > after).limit(BATCH)).all():
        after = page[-1].seq
        for answer in page:
            if excerpts := (answer.extra or {}).get("why", {}).pop("excerpts", None):
                conn.execute(history.update().where(history.c.seq == answer.seq).values(extra=answer.extra))
                if rows := _rows(conn, answer, excerpts):
                    conn.execute(sources.insert(), rows)


def _rows(conn: sa.Connection, answer: Any, excerpts: Sequence[Sequence[int]]) -> list[dict[str, Any]]:
    groups = CITATION.findall(CODE.sub("", answer.text))
    cited = {int(number) for group in groups for number in group.split(",")}
    query = sa.select(history, threads.c.parent).outerjoin(threads, threads.c.id == history.c.thread_id)
    wanted = [seq for seqs in excerpts for seq in seqs]
    stored = {row.seq: row for row in conn.execute(query.where(history.c.seq.in_(wanted)))}
    rows = []
    for number, seqs in enumerate(excerpts, 1):
        if messages := [stored[seq] for seq in seqs if seq in stored]:
            best, is_cited = messages[0], number in cited
            is_post = best.kind != "document"
            ref = _post_ref(messages, is_cited) if is_post else _chunk_ref(messages)
            rows.append(
                {"answer": answer.seq, "position": number - 1, "number": number, "cited": is_cited}
                | {"ref": json.dumps(ref, ensure_ascii=False)}
                | {"cited_channel": (best.parent or best.thread_id) if is_post and is_cited else None}
            )
    return rows


def _post_ref(messages: Sequence[Any], is_cited: bool) -> dict[str, Any]:
    return {
        "thread_id": messages[0].thread_id,
        "ids": [one.post_id or one.id for one in messages],
        "parent": messages[0].parent,
        "authors": sorted({one.person for one in messages if one.person and is_cited}),
    }


def _chunk_ref(chunks: Sequence[Any]) -> dict[str, Any]:
    def digest(text: str) -> str:
        return hashlib.sha256(text.encode()).hexdigest()[:12]

    texts = [digest(one.text) for one in chunks]
    return {"document": chunks[0].post_id, "title": digest(chunks[0].author), "texts": texts}
