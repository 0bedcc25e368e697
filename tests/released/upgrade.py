"""Starting the bot on a released database, as an operator does after an upgrade.

The SQL here runs before any migration, so it names the releases' tables and not today's.
"""

import json
import time
from contextlib import asynccontextmanager

from tests.released.cast import TIDES, staged
from tests.released.databases import connected, released_database
from tests.servers.discord.world import EPOCH
from tests.servers.platform import Person, Room, until
from tests.servers.postgres import free_port


@asynccontextmanager
async def started_on(release, kind, folder):
    """Gives the stage once the waiting jobs are done, and the reminders that were due have fired."""
    with released_database(release, kind, folder) as url:
        async with staged(folder, url) as stage:
            with connected(url) as connection:
                _renew_deadlines(connection)
                _renew_addresses(connection, release, stage)
                _note_ids(connection, stage)
                for cast in stage.casts:
                    await _repost(connection, cast)
            await stage.start(http={"port": free_port()})
            await until(lambda: len(stage.discord.posts(stage.discord.errands)) >= 2)
            await stage.settle()
            yield stage


def _renew_deadlines(connection):
    """However old the dump is, nothing in it has expired, and the errands have just come due."""
    now = time.time()
    connection.execute(f"UPDATE approvals SET expires = {now + 3600}")
    connection.execute(f"UPDATE history SET hidden_at = {now} WHERE hidden_at IS NOT NULL")
    connection.execute(f"UPDATE inbox SET lease = {now}")
    connection.execute(f"UPDATE reminders SET due = {now} WHERE text IN ('Post the parcel', 'Feed the cat')")


def _renew_addresses(connection, release, stage):
    """Loopback servers change ports, and vectors count only for the server that made them."""
    stage.tides = stage.site.article("/today", "Tides", "High water is at noon.")
    connection.execute(f"UPDATE reminders SET text = replace(text, '{TIDES}', '{stage.tides}')")
    if release != "a6225f5":  # it had no vectors
        connection.execute(
            f"UPDATE search_state SET model = 'meanings at 127.0.0.1:{stage.embeddings.port}/v1'"
        )


def _note_ids(connection, stage):
    """Of a message that was deleted on Discord, and of the second post of a long answer there."""
    erased = f"SELECT id FROM seen WHERE erased AND channel = '{stage.discord.library.thread_id}'"
    [(stage.erased_id,)] = connection.execute(erased).fetchall()
    [(stage.second_part_id,)] = connection.execute("SELECT id FROM seen WHERE part_of IS NOT NULL").fetchall()


async def _repost(connection, cast):
    """Put the stored conversations back on the platform, where the bot would otherwise find them deleted."""
    rooms = {one.thread_id: one for one in vars(cast).values() if isinstance(one, Room)}
    people = {one.key: one for one in vars(cast).values() if isinstance(one, Person)}
    changes = connection.execute("SELECT payload FROM inbox WHERE kind = 'Change'").fetchall()
    edits = {change["ids"][0]: change["text"] for change in (json.loads(payload) for (payload,) in changes)}
    spoken = connection.execute(
        "SELECT thread_id, post_id, kind, person, text FROM history"
        " WHERE kind IN ('question', 'answer') AND post_id IS NOT NULL ORDER BY post_id"
    )
    for thread_id, post_id, kind, person, text in spoken.fetchall():
        if room := rooms.get(thread_id):
            author = people[person] if kind == "question" else cast.platform.me
            text, at = edits.get(post_id, text), _time_in(post_id)
            post = await cast.platform.past(room, author, text, at=at, mention=kind == "question")
            assert post.id == post_id
            cast.old_posts.append(post)


def _time_in(post_id):
    """Slack's id is a time, and Discord's starts with a count of milliseconds."""
    return float(post_id) if "." in post_id else ((int(post_id) >> 22) + EPOCH + 0.5) / 1000
