"""The gate's pure rules, on random records: what is never kept or heard, and what makes no difference."""

import random
from collections import Counter
from dataclasses import fields, replace

import pytest

from adapters.base import Address, Author, Incoming, Place, Posted, Said, Visibility
from bot.config.settings import AccessList, AccessSettings, Settings
from bot.privacy import audience, keep
from bot.privacy.records import Records
from bot.storage.history import Message
from bot.storage.people import Person
from bot.storage.resets import EVERYONE, Reset
from bot.storage.threads import Thread

DEFAULTS = Settings()
SPACE = "discord:1"
GENERAL, LOUNGE = (Place(f"{SPACE}:{number}", Visibility.OPEN, space=SPACE) for number in (10, 20))
THREAD = replace(GENERAL, thread_id=f"{SPACE}:11", parent=GENERAL.thread_id)
ASIDE = replace(THREAD, thread_id=f"{SPACE}:12", visibility=Visibility.PRIVATE, private_thread=True)
PLACES = (GENERAL, LOUNGE, THREAD, ASIDE)
ANN, BOB = Author("discord:7", "Ann"), Author("discord:8", "Bob")
EARLY, CUT, LATE = 100, 200, 300  # a message is sent at one of these times, and all erasures are at `CUT`

PERSONAL_ACTS = ("erased_at", "memory_off", "was off", "blocked", "denied", "reset")
PLACE_ACTS = (
    "deleted_at",
    "left_at",
    "forgotten_at",
    "expired_until",
    "archive_erased_at",
    "closed",
    "reset all",
)
ACTS = [
    *((act, person.key) for act in PERSONAL_ACTS for person in (ANN, BOB)),
    *((act, place.thread_id) for act in PLACE_ACTS for place in PLACES),
]


class World:
    """The records and settings after some acts, each done to a person or a place."""

    def __init__(self, acts):
        self.acts = acts
        threads = {one.thread_id: self._row(Thread, one.thread_id, id=one.thread_id) for one in PLACES}
        people = {one.key: self._person(one.key) for one in (ANN, BOB)}
        self.records = Records(threads, people, [(key, SPACE) for key in self._done_to("blocked")], {})
        deny = AccessList(people=self._done_to("denied"), channels=self._done_to("closed"))
        self.settings = DEFAULTS.model_copy(update={"access": AccessSettings(deny=deny)})
        self.resets = [Reset(GENERAL.thread_id, key, CUT) for key in self._done_to("reset")]
        self.resets += [Reset(thread_id, EVERYONE, CUT) for thread_id in self._done_to("reset all")]

    def _done_to(self, act):
        return [subject for done, subject in self.acts if done == act]

    def _person(self, key):
        """One whose memory "was off" had it so from the start until `CUT`."""
        off = self.befell(key, "memory_off")
        switched = [0, CUT + 1] * self.befell(key, "was off") + [LATE + 1] * off
        return self._row(Person, key, key=key, memory_off=off, memory_switched=switched)

    def _row(self, table, subject, **known):
        times = {one.name: CUT * ((one.name, subject) in self.acts) for one in fields(table)}
        return table(**times | known)

    def befell(self, subject, *acts):
        return any((act, subject) in self.acts for act in acts)

    def keeps(self, posted, purpose, erased=()):
        channel = keep.ChannelRecords(self.records, dict.fromkeys(erased, True), self.resets)
        return keep.refusal(posted, purpose, channel, self.settings)

    def lets_hear(self, message, here):
        """Ann asks. The rules on record need neither the database nor the platform."""
        [reason] = audience.InPlace(None, None, self.settings, here, ANN)._on_record([message], self.records)
        return reason


def worlds(dice):
    """Pairs of worlds that differ by one act, with the person or place that it is done to."""
    for _ in range(400):
        *acts, last = dice.sample(ACTS, dice.randint(1, 6))
        yield World(acts), World([*acts, last]), last[1]


def room(place):
    return place.thread_id if place.private_thread else place.channel


@pytest.mark.parametrize("seed", range(3))
def test_what_is_kept(seed):
    dice, reasons = random.Random(seed), Counter()
    for world, stricter, subject in worlds(dice):
        place, author, time = dice.choice(PLACES), dice.choice((ANN, BOB)), dice.choice((EARLY, CUT, LATE))
        said = Said("99", author, dice.choice(("Hello", "Hello", "!help")), time, own=dice.random() < 0.1)
        posted = Posted(place, said, to_bot=dice.random() < 0.3)
        question = keep.ForConversation(
            Incoming("100", place, ANN, "Why?", LATE, Address(place.thread_id, LATE))
        )
        archive = keep.ForArchive()
        purpose, places = dice.choice((question, archive, keep.ForImport())), (place.thread_id, place.channel)
        reasons[reason := world.keeps(posted, purpose)] += 1

        assert world.keeps(posted, purpose, erased=[said.id])
        if reason:
            assert stricter.keeps(posted, purpose), "no act lets more be kept"
        if subject not in (author.key, *places):
            assert stricter.keeps(posted, purpose) == reason, "an act on others changes nothing"
        is_asker = purpose is question and author is ANN
        barred = [
            world.befell(author.key, "blocked", "denied"),
            world.befell(author.key, "memory_off") and not is_asker,
            world.befell(author.key, "was off") and time <= CUT and not is_asker,
            world.befell(author.key, "erased_at") and time <= CUT,
            any(world.befell(one, "closed") for one in places),
            any(world.befell(one, "expired_until") for one in places) and time <= CUT,
            any(world.befell(one, "archive_erased_at") for one in places)
            and time <= CUT
            and purpose is archive,
            world.befell(place.thread_id, "forgotten_at") and time <= CUT and purpose is question,
            world.befell(place.thread_id, "reset all")
            and time <= CUT
            and purpose is archive
            and posted.to_bot,
            purpose is archive and (said.own or said.text == "!help"),
        ]
        if any(barred):
            assert reason
        elif time == LATE and not (said.own or posted.to_bot):
            assert reason is None, "what is said after an erasure is kept again"
    assert set(reasons) == {None, *keep.Exclusion}


@pytest.mark.parametrize("seed", range(3))
def test_what_the_records_let_be_heard(seed):
    dice, reasons = random.Random(seed), Counter()
    for world, stricter, subject in worlds(dice):
        here, there, author = dice.choice(PLACES), dice.choice(PLACES), dice.choice((ANN, BOB))
        kind, time = dice.choice(("question", "talk", "archived", "asked")), dice.choice((EARLY, LATE))
        where = {"thread_id": there.thread_id, "room": room(there)}
        message = Message("99", kind, author.key, "", "Hello", time, "99", seq=1, hidden_at=None, **where)
        reasons[reason := world.lets_hear(message, here)] += 1

        if reason:
            assert stricter.lets_hear(message, here), "no act lets more be heard"
        if subject not in (author.key, here.thread_id, there.thread_id, there.channel):
            assert stricter.lets_hear(message, here) == reason, "an act on others changes nothing"
        is_own, is_archived = room(there) in (room(here), here.channel), kind in ("archived", "asked")
        is_before_reset = world.befell(here.thread_id, "forgotten_at") and time == EARLY
        barred = [
            world.befell(there.thread_id, "deleted_at", "left_at"),
            world.befell(author.key, "blocked", "denied", "memory_off") and author is not ANN,
            not (is_own or is_archived),
            is_before_reset and kind == "asked" and there is here,
        ]
        if any(barred):
            assert reason
        elif is_own and not is_before_reset:
            assert reason is None, "a place's own past is heard"
    assert {one.name for one in reasons if one} == {"GONE", "WITHHELD", "NOT_ARCHIVED", "FORGOTTEN"}
