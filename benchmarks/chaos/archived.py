"""An archived channel with a thread, where people talk, edit and delete without addressing the bot."""

import random
import time

from benchmarks.chaos.judge import judge_archive

MOVES = {"say": 12, "edit": 3, "delete": 3, "redeliver": 2}  # and their weights
RECENT = 10  # changes go to the newest messages, which may not be stored yet
OLD, DAY = 60, 86_400  # messages from before the run, a day apart


class ArchivedChannel:
    def __init__(self, stage, platform, seed):
        self.platform = platform
        self.room = self._hidden = None
        self.done = dict.fromkeys([*MOVES, "old edit", "old delete", "old reply"], 0)
        self._stage = stage
        self._dice = random.Random(f"archive {platform.name} {seed}")
        self._people = [platform.person(f"Talker {number}") for number in range(3)]
        self._rooms, self._posts, self._old = [], [], []

    async def open(self):
        """Before the bot starts."""
        self.room = await self.platform.channel("archived")
        root = await self._backdate(self.room, "A topic.", OLD + 3)
        self._rooms = [self.room, await self.platform.thread(root)]
        for days in range(OLD + 2, 2, -1):
            self._old.append(await self._backdate(self._dice.choice(self._rooms), f"Remark o{days}.", days))
        self._hidden = await self._backdate(self.room, "Soon too old for Slack's plan.", OLD + 30)
        self._stage.configure(places={self.room.thread_id: {"archive": True}})

    @property
    def verdict(self):
        posts = (post for room in self._rooms for post in room.posts if post.author is not self.platform.me)
        rows = self._stage.messages(room=self.room.thread_id, kind="archived")
        # On Discord, an opening message is stored under its thread's title.
        stored = [(row.post_id, row.text.removeprefix("a thread\n")) for row in rows]
        return judge_archive({post.id: post.text for post in posts}, stored)

    @property
    def is_being_swept(self):
        return bool(self._stage.sweeps(channel=self.room.thread_id))

    async def _backdate(self, room, text, days):
        return await self.platform.past(
            room, self._people[0], text, at=time.time() - days * DAY, mention=False
        )

    async def change_the_past(self):
        """While the bot is down."""
        dice, text = self._dice, f"This is remark r{sum(self.done.values())}."
        if self.platform.name == "slack":
            # From now on its last page is `is_limited`, and the archive keeps more.
            self.platform.shows_since = self._hidden.time + 1
        await self.platform.edit(dice.choice(self._old), text)
        await self.platform.say(self._rooms[1], self._people[0], text, mention=False)
        self.done["old edit"] += 1
        self.done["old reply"] += 1
        if len(self._old) > 1:
            await self.platform.delete(self._old.pop(dice.randrange(len(self._old))))
            self.done["old delete"] += 1

    async def act(self):
        dice, platform = self._dice, self.platform
        move = dice.choices(list(MOVES), MOVES.values())[0] if self._posts else "say"
        text = f"This is remark r{sum(self.done.values())}."
        if move == "say":
            room, person = dice.choice(self._rooms), dice.choice(self._people)
            self._posts.append(await platform.say(room, person, text, mention=False))
        else:
            post = dice.choice(self._posts[-RECENT:])
            if move == "edit":
                await platform.edit(post, text)
            elif move == "delete":
                self._posts.remove(post)
                await platform.delete(post)
            elif platform.connections:
                await platform.redeliver(post)
            else:
                return
        self.done[move] += 1
