"""A platform that misbehaves at random, and the count of what really happened."""

import random
from collections import Counter

KINDS = ("post", "post", "post", "edit", "edit", "delete", "history", "alive")
WAYS = (429, 500, 503, "drop", "drop after")
REQUEST_FAILS, REDELIVERY, BAD_PAGE = 0.25, 0.1, 0.15  # the chance of each, after a message
BETWEEN_DROPS = (10, 80)  # messages
BETWEEN_BAD_PAGES = 10  # reads of history


class Mischief:
    def __init__(self, platform, seed):
        self._platform = platform
        self._dice = random.Random(f"{platform.name} {seed}")
        self._done = Counter()
        self._planned = {kind: {} for kind in KINDS}  # how the nth request of that kind will fail
        self._posts, self._pages = [], []
        self._next_bad_page = 0
        self._drop_at = self._dice.randint(*BETWEEN_DROPS)

    @property
    def fired(self):
        calls = Counter(self._platform.calls)
        met = [how for kind, plan in self._planned.items() for nth, how in plan.items() if nth <= calls[kind]]
        served = self._pages[: len(self._pages) - len(self._platform.bad_pages)]
        return self._done + Counter(map(str, met)) + Counter(f"{way} page" for way in served)

    async def after(self, post):
        dice, platform = self._dice, self._platform
        self._posts.append(post)
        if dice.random() < REQUEST_FAILS:
            self._fail(dice.choice(KINDS), dice.choice(WAYS), dice.choice((1, 1, 2)))
        way, history_reads = dice.choice(("short", "empty")), platform.calls.count("history")
        if dice.random() < BAD_PAGE and history_reads >= self._next_bad_page and not platform.bad_pages:
            self._next_bad_page = history_reads + BETWEEN_BAD_PAGES
            self._pages.append(way)
            platform.spoil_pages(way)
        if dice.random() < REDELIVERY:
            again = dice.choice(self._posts[-50:])
            if platform.connections:
                self._done["redelivery"] += 1
                await platform.redeliver(again)
        if len(self._posts) >= self._drop_at and platform.connections:
            self._drop_at += dice.randint(*BETWEEN_DROPS)
            self._done["sockets dropped"] += 1
            await platform.drop_sockets()

    def _fail(self, kind, how, times):
        """Faults do not pile up, or a rare kind of request would meet one long outage."""
        plan, so_far = self._planned[kind], self._platform.calls.count(kind)
        if so_far >= max(plan, default=0):
            plan |= dict.fromkeys(range(so_far + 1, so_far + 1 + times), how)
            self._platform.fail(kind, how, times)
