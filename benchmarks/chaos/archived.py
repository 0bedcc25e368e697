"""An archived channel with a thread, where people talk, edit and delete without addressing the bot."""

import random

from benchmarks.chaos.judge import judge_archive

MOVES = {"say": 12, "edit": 3, "delete": 3, "redeliver": 2}  # and their weights
RECENT = 10  # changes go to the newest messages, which may not be stored yet


class ArchivedChannel:
    def __init__(self, stage, platform, seed):
        self.platform = platform
        self.room = None
        self.done = dict.fromkeys(MOVES, 0)
        self._stage = stage
        self._dice = random.Random(f"archive {platform.name} {seed}")
        self._people = [platform.person(f"Talker {number}") for number in range(3)]
        self._rooms, self._posts = [], []

    async def open(self):
        """Before the bot starts."""
        self.room = await self.platform.channel("archived")
        root = await self.platform.say(self.room, self._people[0], "A topic.", mention=False)
        self._rooms = [self.room, await self.platform.thread(root)]
        self._stage.configure(places={self.room.thread_id: {"archive": True}})

    @property
    def verdict(self):
        posts = (post for room in self._rooms for post in room.posts if post.author is not self.platform.me)
        stored = [
            (row.post_id, row.text) for row in self._stage.messages(room=self.room.thread_id, kind="archived")
        ]
        return judge_archive({post.id: post.text for post in posts}, stored)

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
