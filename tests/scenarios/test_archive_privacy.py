"""The archive's privacy play, and proof that it fails when any one part of the rule is broken."""

import os
from dataclasses import replace

import pytest

from adapters.discord import audience as discord_audience
from adapters.discord.directory import Directory
from adapters.discord.guilds import Guild, GuildChannel
from adapters.slack.audience import SlackAudience
from agent.tools import vouching
from bot.privacy.audience import InPlace, Requester
from bot.privacy.permit import Reason
from bot.privacy.records import Records
from tests.scenarios.archive_play import Play
from tests.scenarios.hostile import Leak
from tests.servers.discord import DiscordServer
from tests.servers.embeddings import Embeddings
from tests.servers.slack import SlackServer

SEEDS = range(int(os.environ.get("PRIVACY_SEEDS", "2")))  # odd ones search by embeddings too
WAYS = ("recall", "!search", "search", "search in a channel", "read by name", "read by link", "a shared file")
MOVES = {"change": 8, "chat": 1, "switch_archive": 2, "switch_memory": 2, "leave": 1, "fail_look_ups": 2}
MOVES |= {"count": 1, "expel": 1, "delete": 1, "consult": 1, "verify": 1}


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """For a turn to read the past, or to try a failed look-up again."""
    monkeypatch.setattr("adapters.budget.ReadBudget._wait", lambda _: 0)
    monkeypatch.setattr("adapters.slack.cache._RETRY_SECONDS", 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.long_play] * bool(seed)) for seed in SEEDS]
)
async def test_an_archive_is_heard_wherever_all_could_read_it_and_nowhere_else(stage, site, seed):
    async with Embeddings() as embeddings:
        stage.configure(search={"embeddings": {"enabled": bool(seed % 2), **embeddings.settings}})
        play = Play(stage, site, seed, semantic=bool(seed % 2))
        await play.run(MOVES | {"withhold_past": 1 if stage.platform.name == "discord" else 0})
    assert set(play.found) == set(WAYS), "the play must find other channels' words in every way"
    assert play.refused
    assert site.requests, "an address that a document gave is fetched"


def gives(answer):
    async def look_up(*_):
        return answer

    return look_up


def only_its_own_source(self, chunk, records, outsiders, rule=InPlace._may_hear_document):
    name = records.documents[chunk.post_id].source
    settings = self.settings.model_copy(update={"knowledge": {name: self.settings.knowledge[name]}})
    return rule(replace(self, settings=settings), chunk, records, outsiders)


LEAK, MISS = "leaked: {", "missed: {"
# What is replaced, and the move that shows it.
ON_DISCORD = {
    "nothing travels": (InPlace, "_ask_about", gives(Reason.CLOSED), "change", MISS),
    "overwrites do not count": (Guild, "all_can_read", lambda *_: True, "change", LEAK),
    "memory is never off": (Records, "has_memory_off", lambda *_: False, "switch_memory", LEAK),
    "all may read the past": (discord_audience, "can_read_past", gives(True), "withhold_past", LEAK),
    "no thread is private": (GuildChannel, "is_private_thread", False, "chat", LEAK),
    "a thread keeps its members": (Directory, "thread_member", gives({"flags": 0}), "expel", LEAK),
    "an export has every answer": (Requester, "_reads", gives(None), "expel", f"the export {LEAK}"),
    "deleted places stay": (Records, "is_gone", lambda *_: False, "delete", LEAK),
    "places do not count": (InPlace, "_may_hear_document", lambda *_: True, "consult", LEAK),
    "the wider source wins": (InPlace, "_may_hear_document", only_its_own_source, "consult", LEAK),
    "verified answers go anywhere": (InPlace, "_unless_all_read", gives(None), "verify", f"!answers {LEAK}"),
    "verified answers stay home": (InPlace, "verified_homes", lambda *_: {}, "verify", MISS),
    "any address is fetched": (vouching, "unvouched", lambda *_: set(), "chat", f"the site {LEAK}"),
}
ON_SLACK = {
    "a DM hears everything": (SlackAudience, "can_read", gives(True), "leave", LEAK),
    "guests hear other channels": (SlackAudience, "_only_full_members", gives(True), "change", LEAK),
    "guests hear all knowledge": (InPlace, "_has_outsiders", gives(False), "consult", LEAK),
    "guests hear no knowledge": (InPlace, "_has_outsiders", gives(True), "consult", MISS),
}
BREAKS = [
    pytest.param(server, *row, id=name)
    for server, rows in ((DiscordServer, ON_DISCORD), (SlackServer, ON_SLACK))
    for name, row in rows.items()
]


@pytest.mark.parametrize(
    ("platform", "owner", "name", "broken", "move", "complaint"), BREAKS, indirect=["platform"]
)
@pytest.mark.long_play
async def test_the_play_notices_a_broken_rule(stage, site, monkeypatch, owner, name, broken, move, complaint):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(Leak, match=complaint):
        await Play(stage, site, 0).run({move: 20})
