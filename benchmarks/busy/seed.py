"""The history that the heavy work is done on. Each piece is made once, when a part first needs it."""

import json
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby, islice
from operator import itemgetter

from adapters.base import Visibility
from benchmarks.busy.leaks import CHANNELS_SECRET, REGULARS_SECRET
from benchmarks.rig import Prose
from bot.storage import history, threads
from bot.storage.database import Database
from bot.threads.transcripts import place_named

MESSAGES, THREADS = 200_000, 10_000
DOCUMENTS = 3000
LENGTH = 120  # characters
AUTHORS = 50
COPIES = 10  # of each secret, from first to last, so that one is left wherever a removal has got to
DAY = 86_400
RECENT_DAYS, RETENTION_DAYS, OLD_DAYS = 30, 90, 400
FIRST_ID = 1_600_000_000  # Slack's ids look like Unix times


class Seed:
    def __init__(self, workspace, scale, *, with_regular):
        """The regular wrote every second message of the archive. Without them, it is half the size."""
        self.messages, self.threads = round(MESSAGES * scale), round(THREADS * scale)
        self.documents = round(DOCUMENTS * scale)
        self._workspace, self._with_regular = workspace, with_regular
        self._prose, self._now = Prose(seed=0), time.time()
        self._has_archive = self._has_threads = False

    def days_ago(self, days):
        return self._now - days * DAY

    def import_file(self):
        """Write messages as `threadkeep threads import` takes them, and return the path."""
        file = self._workspace.stage.folder / "import.jsonl"
        with file.open("w") as lines:
            for number in range(self.messages):
                said = self._talk(number, 0, RECENT_DAYS, self._someone(number))
                record = {key: getattr(said, key) for key in ("id", "author", "person", "text")}
                record["time"] = datetime.fromtimestamp(said.time, UTC).isoformat()
                print(json.dumps(record), file=lines)
        return file

    def folder_of(self, documents):
        """Write so many Markdown pages of three sections, and return the folder's name."""
        folder = self._workspace.stage.folder / f"pages{documents}"
        folder.mkdir()
        for number in range(documents):
            sections = (f"## Part {part}\n\n{self._prose(5 * LENGTH, '.')}\n\n" for part in range(3))
            (folder / f"{folder.name}-{number}.md").write_text(f"# Page {number}\n\n{''.join(sections)}")
        return folder.name

    async def archive(self):
        """One very long history of ordinary talk, which windows and summaries are made of."""
        if not self._has_archive:
            await self._store(self._archive_talk())
            self._has_archive = True

    async def support_threads(self):
        if not self._has_threads:
            await self._store(self._support_talk())
            self._has_threads = True

    async def _store(self, talk):
        """Store pairs of place and message in paced batches, since the bot is running."""
        with closing(Database(self._workspace.stage.url)) as db:
            while batch := list(islice(talk, history.BATCH)):
                await db.bulk(_add, batch)

    def _archive_talk(self):
        place, regular = place_named(self._workspace.archive.thread_id), self._workspace.regular.key
        pairs = self.messages // 2
        with_secrets = {copy * (pairs - 1) // (COPIES - 1) for copy in range(COPIES)}
        for pair in range(pairs):
            age, secret = RECENT_DAYS * (1 - pair / pairs), pair in with_secrets
            yield place, self._talk(pair, 0, age, self._someone(pair), CHANNELS_SECRET if secret else None)
            if self._with_regular:
                yield place, self._talk(pair, 1, age, regular, REGULARS_SECRET if secret else None)

    def _support_talk(self):
        """Each thread has a message for retention to take, one for the erasure, and one that stays."""
        for thread in range(self.threads):
            place = place_named(f"{self._workspace.support.thread_id}:{FIRST_ID + thread}.000000")
            place = replace(place, visibility=Visibility.OPEN)
            yield place, self._talk(thread, 0, OLD_DAYS, self._someone(thread))
            yield place, self._talk(thread, 1, RECENT_DAYS, self._workspace.regular.key)
            yield place, self._talk(thread, 2, RECENT_DAYS, self._someone(thread))

    def _someone(self, number):
        return f"{self._workspace.slack.space}:UPAST{number % AUTHORS}"

    def _talk(self, group, position, days_old, person, secret=None):
        post_id, author = f"{FIRST_ID + group}.{position:06}", person.rpartition(":")[2]
        text = secret.sentence if secret else self._prose(LENGTH, ".")
        return history.NewMessage(post_id, "talk", person, author, text, self.days_ago(days_old), post_id)


def _add(conn, talk):
    for place, pairs in groupby(talk, key=itemgetter(0)):
        threads.ensure(conn, place)
        history.add(conn, place.thread_id, place.channel, [message for _, message in pairs])
