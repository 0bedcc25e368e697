"""What tests read from the bot's database and plant in it. A change of schema is met here."""

import json
import time
from dataclasses import asdict

from sqlalchemy import bindparam, text

from agent.memory.facts import Room
from bot.storage.engine import open_engine

MESSAGES = (
    "SELECT seq, thread_id, room, post_id, kind, person, title, text, time, extra,"
    " hidden_at IS NOT NULL AS hidden FROM history"
)
BACKLOGS = {
    "jobs": "inbox",
    "sweeps": "sweeps",
    "gaps": "threads WHERE gap_id IS NOT NULL",
    "unsearched platforms": "meta WHERE name LIKE 'unsearched:%' AND value <> ''",
    "removals": "removals",
    "reindexing": "search_state WHERE reindex_from > 0",
    "embedding": "search_entries WHERE passage IS NULL",
}
TIMES = {  # what happened or will happen, and the table and column that say when
    "message sent": ("history", "time"),
    "message hidden": ("history", "hidden_at"),
    "thread deleted": ("threads", "deleted_at"),
    "bot removed": ("threads", "left_at"),
    "erasure asked": ("people", "erasure_asked_at"),
    "data exported": ("people", "exported_at"),
    "rate window begun": ("people", "minute_start"),
    "approval expires": ("approvals", "expires"),
    "lease expires": ("inbox", "lease"),
    "sweep due": ("archives", "sweep_due"),
    "reminder due": ("reminders", "due"),
}


class Records:
    """The part of `Stage` that knows the tables.

    Readers return named rows, and take filters on those names: `messages(kind="answer")`, or with a tuple
    for any of several values.
    """

    def __init__(self, url):
        self.url = url
        self._engine = None

    def open_database(self):
        """Connect, creating or migrating the database if need be."""
        self._engine = self._engine or open_engine(self.url)
        return self._engine

    def close_database(self):
        if self._engine:
            self._engine.dispose()

    def sql(self, query, **values):
        """Only for tests of the schema itself: migrations, and faults made by triggers or lost tables."""
        lists = [bindparam(name, expanding=True) for name, one in values.items() if isinstance(one, tuple)]
        with self.open_database().begin() as conn:
            result = conn.execute(text(query).bindparams(*lists), values)
            return result.all() if result.returns_rows else []

    def messages(self, **having):
        """Conversations, archives and chunks of documents, in the order they were stored."""
        return self._rows(MESSAGES, having)

    def unread_files(self, **having):
        """The archived messages whose files can be read now."""
        due = f"SELECT room FROM history WHERE files_due <= {time.time()} AND hidden_at IS NULL"
        return self._rows(due, having)

    def forget_file_references(self):
        """As 0.1 archived messages: with the names of their files alone."""
        for row in self.messages(kind="archived"):
            extra = json.loads(row.extra) if isinstance(row.extra, str) else row.extra or {}
            names = json.dumps({"after": extra.get("after", "")})
            self.sql(
                "UPDATE history SET extra = :names, files_due = NULL WHERE seq = :seq",
                names=names,
                seq=row.seq,
            )

    def message_count(self, **having):
        return self.sql(f"SELECT count(*) FROM ({MESSAGES}) AS found{_where(having)}", **having)[0][0]

    def seen(self, **having):
        """The ids of the messages that were taken in."""
        return self._rows("SELECT id, time, erased FROM seen", having)

    def threads(self, **having):
        return self._rows("SELECT id, name, deleted_at, left_at FROM threads", having)

    def people(self, **having):
        return self._rows("SELECT key, erased_at > 0 AS erased FROM people", having)

    def reactions(self, **having):
        return self._rows("SELECT person, emoji, answer FROM votes", having)

    def reminders(self, **having):
        """Reminders and scheduled tasks."""
        return self._rows("SELECT number, text, due, cron FROM reminders", having)

    def usage(self, **having):
        names = "day, person, thread_id, model, space, input_tokens, output_tokens"
        return self._rows(
            f"SELECT {names}, cached_tokens, reasoning_tokens, cache_write_tokens FROM usage", having
        )

    def jobs(self, **having):
        """What waits or runs in the inbox."""
        return self._rows("SELECT id, lane, kind, payload, attempts, not_before FROM inbox", having)

    def failures(self, **having):
        """What the console's overview lists."""
        return self._rows("SELECT id, thread_id, cause FROM failures", having)

    def worker_jobs(self):
        """The status and lane of each job in PostgreSQL's queue."""
        return self.sql("SELECT status::text, lock AS lane FROM procrastinate_jobs")

    def backlog(self, work):
        """How much is left of one of the `BACKLOGS`."""
        return self.sql(f"SELECT count(*) FROM {BACKLOGS[work]}")[0][0]

    def sweeps(self, **having):
        """The stretches that are still to be read, and the archives whose sweep is about to begin."""
        stretches = "SELECT channel, thread_id, kind, until, problem FROM sweeps"
        waiting = f"""SELECT channel, channel, 'due', NULL, NULL FROM archives JOIN threads ON id = channel
            WHERE active AND sweep_due <= {time.time()} AND platform <> 'terminal'
            AND deleted_at IS NULL AND left_at IS NULL"""
        return self._rows(f"{stretches} UNION ALL {waiting}", having)

    def archives(self, **having):
        return self._rows("SELECT channel, active, files_announced FROM archives", having)

    def forget_connections(self):
        """As if the bot had never connected, so that its next start has nothing to catch up on."""
        self.sql("DELETE FROM meta WHERE name LIKE 'listened:%'")

    def listened_at(self):
        """When the archive last noted that a platform was connected, or 0."""
        notes = self.sql("SELECT value FROM meta WHERE name LIKE 'listened:%'")
        return max((float(note.value) for note in notes), default=0)

    def knowledge_sources(self, **having):
        return self._rows("SELECT name, read_at > 0 AS is_read FROM sources", having)

    def index_terms(self):
        """The terms in the word index."""
        return [row.term for row in self.sql("SELECT term FROM search_postings")]

    def vectors(self):
        """The embedding of each passage that has one."""
        return [bytes(row.vector) for row in self.sql("SELECT vector FROM search_passages") if row.vector]

    def checkpoints(self):
        return self.sql("SELECT checkpoint_id, thread_id FROM checkpoints ORDER BY 1")

    def fact_namespaces(self):
        return [row.prefix.split(".") for row in self.sql("SELECT DISTINCT prefix FROM store")]

    def turn_writes(self):
        """All that turns have written, to compare with a later moment."""
        history = self.sql("SELECT * FROM history ORDER BY seq")
        pending = self.sql("SELECT checkpoint_id, task_id, idx FROM checkpoint_writes ORDER BY 1, 2, 3")
        return history, sorted(self.usage()), self.checkpoints(), pending

    def turn_marks(self):
        """What a turn leaves besides its messages: source numbers, activity and requests for approval."""
        numbers = self.sql("SELECT id, last_source, talk_id FROM threads ORDER BY 1")
        tables = ("answer_sources", "turn_times", "failures", "approvals")
        return numbers, [self.sql(f"SELECT * FROM {name}") for name in tables]

    def postgres_totals(self):
        """The server's process id, and the bytes that it holds and has logged."""
        return self.sql(
            "SELECT split_part(pg_read_file('postmaster.pid'), chr(10), 1) AS pid,"
            " pg_database_size(current_database()) AS database_bytes,"
            " pg_total_relation_size('history') AS history_bytes, pg_current_wal_lsn() - '0/0' AS wal_bytes"
        )[0]

    def set_time(self, event, to, **having):
        """Date every such event, of those in `TIMES`."""
        name, column = TIMES[event]
        self.sql(f"UPDATE {name} SET {column} = :to{_where(having)}", to=to, **having)

    def backdate(self, event, seconds, **having):
        """Move every such event into the past, to stand in for the passing of time."""
        name, column = TIMES[event]
        self.sql(
            f"UPDATE {name} SET {column} = {column} - :seconds{_where(having)}", seconds=seconds, **having
        )

    def set_usage(self, tokens):
        """Make each row of usage come to so many tokens."""
        self.sql("UPDATE usage SET input_tokens = :tokens, output_tokens = 0", tokens=tokens)

    def add_job(self, room, kind, payload, **more):
        """Put a job first in a thread's lane, as another process or release might have left it."""
        self._add("inbox", lane=room.thread_id, rank=1, kind=kind, payload=payload, **more)

    def add_usage(self, day, person, thread_id, model, **more):
        self._add("usage", day=day, person=person, thread_id=thread_id, model=model, **more)

    def make_documents_older(self):
        """As a release that read and split them in another way left them."""
        self.sql("UPDATE documents SET stamp = substr(stamp, 3), digest = 'older'")
        self.sql("UPDATE history SET title = 'older' WHERE kind = 'document'")

    def add_person(self, key):
        self._add("people", key=key)

    def add_thread(self, thread_id):
        """An open thread with no messages."""
        platform = thread_id.partition(":")[0]
        self._add("threads", id=thread_id, platform=platform, name=thread_id, visibility="open")

    def add_task(self, room, space, person, **task):
        """Schedule a task in an open channel, given its `number`, `text` and `due`."""
        place = json.dumps(asdict(Room(room.thread_id, room.thread_id, space, "open")))
        where = {"place": place, "thread_id": room.thread_id, "source": "", "zone": "UTC"}
        self._add("reminders", kind="task", person=person.key, author=person.name, **where, **task)

    def _rows(self, query, having):
        return self.sql(f"SELECT * FROM ({query}) AS found{_where(having)} ORDER BY 1", **having)

    def _add(self, into, /, **values):
        names = ", ".join(values)
        self.sql(
            f"INSERT INTO {into} ({names}) VALUES ({', '.join(f':{name}' for name in values)})", **values
        )


def _where(having):
    tests = [f"{name} {'IN' if isinstance(one, tuple) else '='} :{name}" for name, one in having.items()]
    return f" WHERE {' AND '.join(tests)}" if tests else ""
