"""👍 and 👎 on the bot's answers."""

from tests.scenarios.backstage import operator
from tests.scenarios.props import begin_turn, on_discord, on_slack, slow
from tests.scenarios.test_gate import exported
from tests.servers.platform import until


async def answered(stage, room, person, question="How do I export?"):
    await stage.ask(room, person, question)
    return stage.platform.answers(room)[-1]


async def standing(stage, room, person):
    """The stored reactions, once a later message in the channel shows that all events have been taken in."""
    await stage.ask(room, person, "!help")
    return sorted((row.person, row.emoji[0]) for row in stage.reactions())


async def votes_of(stage, person):
    stage.backdate("data exported", 86_400)
    return [(vote["thread"], vote["vote"]) for vote in (await exported(stage, person))["votes"]]


async def test_a_person_has_one_vote_on_an_answer_and_can_take_it_back(
    stage, platform, model, ann, bob, room
):
    await stage.start()
    model.will("\n\n".join(["word " * 300] * 10))
    await stage.ask(room, ann, "Tell me everything")
    first, *_, last = platform.answers(room)
    for post, emoji in ((first, "👍"), (first, "👍"), (first, "👍🏽"), (last, "👎🏽")):
        await platform.react(post, bob, emoji)
    await until(lambda: len(stage.reactions()) == 3)
    assert await votes_of(stage, bob) == [(room.thread_id, "down")]

    await platform.react(last, bob, "👎🏽", remove=True)
    await platform.react(first, bob, "👍", remove=True)
    await until(lambda: len(stage.reactions()) == 1)
    assert await votes_of(stage, bob) == [(room.thread_id, "up")]

    await platform.react(first, bob, "👍🏽", remove=True)
    await until(lambda: not stage.reactions())


async def test_only_thumbs_on_answers_count_and_only_from_those_who_may_use_the_bot(
    stage, platform, ann, bob, boss, room
):
    muted, robot = platform.person("Eve", roles=["Muted"]), platform.person("Robot", bot=True)
    await stage.start(access={"deny": {"roles": list(muted.roles)}})
    answer = await answered(stage, room, ann)
    notice = await answered(stage, room, boss, f"!block {bob.id}")
    for person in (bob, muted, robot, platform.me):
        await platform.react(answer, person, "👎")
    for post, emoji in ((answer, "🎉"), (room.posts[0], "👎"), (notice, "👎"), (answer, "👍")):
        await platform.react(post, ann, emoji)
    assert await standing(stage, room, ann) == [(ann.key, "👍")]


async def test_a_vote_on_a_draft_counts_for_the_finished_answer_in_its_thread(stage, platform, ann, room):
    await stage.start(**{platform.name: {"replies": "thread"}})
    question = await begin_turn(stage, room, ann, "How?", draft := slow("word " * 60, after=40))
    await until(lambda: any(post.author is platform.me for post in thread_posts(platform, question)))
    thread = await platform.thread(question)
    await platform.react(platform.answers(thread)[0], ann, "👎")
    await until(stage.reactions)
    draft.gate.set()
    await stage.settle()
    assert await votes_of(stage, ann) == [(thread.thread_id, "down")]


def thread_posts(platform, opening):
    thread = opening.replies if platform.name == "slack" else platform.rooms.get(opening.id)
    return thread.posts if thread else []


async def test_votes_go_with_their_answer_and_with_their_voter(stage, platform, ann, bob, room):
    await stage.start()
    deleted, kept = await answered(stage, room, ann), await answered(stage, room, ann)
    private = await answered(stage, platform.dm(ann), ann)
    for post, person in ((deleted, ann), (kept, ann), (kept, bob), (private, ann)):
        await platform.react(post, person, "👍")
    await until(lambda: len(stage.reactions()) == 4)
    await platform.delete(deleted)
    await until(lambda: len(stage.reactions()) == 3)
    await operator(stage, "users", "erase", bob.key)
    assert [row.person for row in stage.reactions()] == [ann.key] * 2


@on_discord
async def test_a_moderator_clears_one_emoji_or_all(stage, platform, ann, bob, room):
    await stage.start()
    answer = await answered(stage, room, ann)
    for person, emoji in ((ann, "👍"), (ann, "👎"), (bob, "👎")):
        await platform.react(answer, person, emoji)
    await platform.clear_reactions(answer, "👎")
    assert await standing(stage, room, ann) == [(ann.key, "👍")]
    await platform.clear_reactions(answer)
    assert await standing(stage, room, ann) == []


@on_slack
async def test_slack_has_two_names_for_each_thumb(stage, platform, ann, bob, room):
    await stage.start()
    answer = await answered(stage, room, ann)
    await platform.react(answer, ann, "thumbsup")
    await platform.react(answer, bob, "thumbsdown::skin-tone-2")
    assert await standing(stage, room, ann) == [(ann.key, "👍"), (bob.key, "👎")]
    await platform.react(answer, ann, "+1", remove=True)
    assert await standing(stage, room, ann) == [(bob.key, "👎")]


@on_slack
async def test_an_app_that_cannot_read_reactions_answers_as_before(stage, platform, ann, room, logs):
    platform.scopes.remove("reactions:read")
    await stage.start()
    assert await stage.ask(room, ann, "Hello") == "Re: Hello"
    assert not [entry for entry in logs if entry["event"] == "missing_scopes"]
