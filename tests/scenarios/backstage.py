"""For scenarios in which the inbox never empties, the clocks move, or the operator steps in."""

import json
import time
from collections import Counter
from inspect import currentframe

from tests.bot.cli.shell import Shell
from tests.servers.platform import until

MINUTE, HOUR, DAY, YEAR = 60, 3600, 86_400, 365 * 86_400


def traces(stage, *words):
    """Those of the words that are in the database's bytes."""
    stored = stage.stored()
    return [word for word in words if word.encode() in stored]


async def posted(platform, room, words, *, besides=()):
    """Wait for a post of the bot that holds these words, and return its text."""

    def found():
        return [post.text for post in platform.answers(room) if words in post.text and post not in besides]

    return (await until(found))[0]


async def told(stage, room, person, words, reply=None, **how):
    """Like `stage.ask`, but waits only for the reply: by default, the model's echo."""
    before = list(room.posts)
    post = await stage.platform.say(room, person, words, **how)
    return await posted(stage.platform, post.room, reply or f"Re: {words}", besides=before)


async def taken_in(stage, event):
    """Send an edit or a deletion to a bot that is busy there, and wait until it has stored it."""

    def waiting():
        return [(job.id, job.payload) for job in stage.jobs()]

    before = waiting()
    await event
    await until(lambda: waiting() != before)


async def operator(stage, *arguments):
    """Run `threadkeep ...`, which must succeed, and return what it prints."""
    result = await Shell(stage)(*arguments)
    assert result.status == 0, result.err
    return result.out


async def import_into(stage, room, records):
    file = stage.folder / "import.jsonl"
    file.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return await operator(stage, "threads", "import", room.thread_id, file)


class HostClock:
    """Takes over `time.time` in this process. The monotonic clock and the platforms' stay true."""

    def __init__(self, monkeypatch, *, settles_in=0):
        self.ahead = 0
        self._true, self._readers = time.time, Counter()
        monkeypatch.setattr("bot.schedule.clock.SETTLE_SECONDS", settles_in)
        monkeypatch.setattr(time, "time", self._read)

    def _read(self):
        self._readers[currentframe().f_back.f_globals.get("__name__", "")] += 1
        return self._true() + self.ahead

    async def read_by(self, *packages, times):
        """Wait until code in these packages has looked at the clock so many more times."""
        self._readers.clear()
        await until(
            lambda: sum(n for name, n in self._readers.copy().items() if name.startswith(packages)) >= times
        )


def set_clocks(clock, platform, ahead):
    """The host's and the platform's together, as when time passes."""
    clock.ahead = ahead
    platform.set_clock(ahead)


async def back_to_today(stage, clock):
    """For a scenario that began in the past. The bot starts again, and so does a round of upkeep."""
    await stage.stop()
    set_clocks(clock, stage.platform, 0)
    await stage.start()
