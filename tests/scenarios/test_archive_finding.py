"""Finding archived messages by their words, and citing them."""

from string import ascii_lowercase

from tests.scenarios.archiving import (
    NOTHING,
    ago,
    called,
    day_of,
    export_of,
    import_export,
    recalled,
    records,
    start,
    talk,
)
from tests.scenarios.backstage import import_into
from tests.scenarios.props import on_discord, wordy
from tests.servers.discord import world
from tests.servers.platform import until


def link_to(platform, post):
    """The end of a message's address."""
    return f"/{post.id})" if platform.name == "discord" else f"/p{post.id.replace('.', '')}"


async def test_a_piece_of_conversation_is_found_elsewhere_and_what_is_cited_is_linked(
    stage, platform, model, ann, bob, general, lounge
):
    root = await talk(stage, general, bob, "What should the pricing be?", days_ago=9)
    await talk(stage, await platform.thread(root), ann, "Twelve euros a seat", days_ago=8.999)
    await start(stage, general)
    for room in (lounge, platform.dm(ann)):
        model.will("Twelve euros [1], not `[2]` nor [7].")
        answer = await stage.ask(room, ann, "What did we decide about pricing?")
        given = model.requests[-1].last
        parts = ("[1] #general", day_of(root), "Bob", root.text, "Ann", "Twelve euros a seat")
        assert sorted(parts, key=given.index) == list(parts)
        assert (answer.count("http"), link_to(platform, root) in answer) == (1, True)
        assert not platform.answers(room)[-1].unfurled
    assert "http" not in await stage.ask(await platform.channel("sales"), ann, "And the pricing?")


async def test_search_lists_passages_with_no_model_call_and_pings_nobody(
    stage, platform, model, ann, bob, general, lounge
):
    words = f"@everyone <!channel> {platform.mention(ann)} the picnic is on Sunday"
    post = await talk(stage, general, bob, words, days_ago=3)
    await start(stage, general)
    found = await stage.ask(lounge, ann, "!search picnics")
    assert all(part in found for part in ("#general", day_of(post), link_to(platform, post), "on Sunday"))
    assert platform.answers(lounge)[-1].pinged <= {ann.id}
    assert not model.requests
    assert await stage.ask(lounge, ann, "!search '; DROP TABLE \"zebra* NEAR(") == NOTHING
    assert "!search WORDS" in await stage.ask(lounge, ann, "!search")


async def test_recall_takes_nothing_for_a_greeting_or_when_nothing_is_near_and_keeps_to_its_budget(
    stage, model, ann, bob, general, lounge
):
    await talk(stage, general, bob, "Hello, good morning", days_ago=50)
    for day, letter in enumerate(ascii_lowercase, 1):  # each in its own words, or they would count as one
        await talk(stage, general, bob, wordy(f"Hive {letter}x swarmed {letter}y", 150), days_ago=day)
    await start(stage, general)
    for question in ("Hello, good morning!", "How do volcanoes form?"):
        assert "#general" not in await recalled(stage, lounge, ann, question)
    plain = len(model.requests[-1].last)
    assert 1500 * 5 < len(await recalled(stage, lounge, ann, "Which hives swarmed?")) - plain < 3000 * 4.2


async def test_the_tool_narrows_by_channel_person_and_dates(stage, platform, ann, bob, general, lounge):
    sales = await platform.channel("sales")
    await talk(stage, general, ann, "The budget is ten", days_ago=30)
    middle = await talk(stage, general, bob, "The budget is twenty", days_ago=20)
    await talk(stage, sales, ann, "The budget is thirty", days_ago=10)
    await start(stage, general, sales)

    async def found(**narrowing):
        result = await called(stage, lounge, ann, "search_history", query="budget", **narrowing)
        return [figure for figure in ("ten", "twenty", "thirty") if f"is {figure}" in result]

    assert await found() == ["ten", "twenty", "thirty"]
    assert await found(channel="#Sales") == ["thirty"]
    assert await found(channel="general", person="@ann") == ["ten"]
    assert await found(since=day_of(middle), until=day_of(middle)) == ["twenty"]
    outside = await called(stage, lounge, ann, "search_history", query="budget", channel="nowhere")
    assert outside.index("Nothing was found within those filters") < outside.index("is thirty")
    assert "YYYY-MM-DD" in await called(stage, lounge, ann, "search_history", query="budget", since="Monday")


async def test_the_newer_of_equals_comes_first_whenever_it_was_stored(stage, platform, ann, general, lounge):
    office = await platform.channel("office")
    await talk(stage, office, ann, "The door code is 2222", days_ago=2)
    await start(stage, general, office)
    await talk(stage, general, ann, "The door code is 1111", days_ago=200)
    await import_export(stage, export_of(stage, general))
    found = await stage.ask(lounge, ann, "!search door code")
    assert found.index("2222") < found.index("1111")


async def test_the_bots_answers_are_found_only_from_their_own_channel(stage, model, ann, general, lounge):
    await start(stage, general)
    model.will("In the boathouse")
    await stage.ask(general, ann, "Where is the picnic?")
    assert "boathouse" not in await stage.ask(lounge, ann, "!search picnic boathouse")
    found = await stage.ask(general, ann, "!search picnic boathouse")
    assert (found.count("Where is the picnic?"), found.count("In the boathouse")) == (1, 1)


@on_discord
async def test_a_forum_post_imported_under_its_own_id_is_found_from_a_new_post(stage, platform, ann, bob):
    forum = await platform.channel("help", kind=world.FORUM)
    old = await platform.forum_post(forum, bob, "Old", "See the notes", at=ago(90))
    await stage.start()
    await import_into(stage, old.room, records("Error E42 means a flat battery"))
    new = await platform.forum_post(forum, ann, "Help", "It beeps")
    assert "a flat battery" in await recalled(stage, new.room, ann, "What is error E42?")


async def test_a_moderators_correction_is_recalled_without_the_wrong_answer(
    stage, platform, model, ann, bob, boss
):
    is_forum = platform.name == "discord"
    help_desk = await platform.channel("help", **{"kind": world.FORUM} if is_forum else {})

    async def new_post(person):
        if is_forum:
            return (await platform.forum_post(help_desk, person, "Help", "I am stuck")).room
        return await platform.thread(await talk(stage, help_desk, person, "I am stuck"))

    await start(stage, help_desk)
    first = await new_post(ann)
    model.will("Hold the red button.")
    await stage.ask(first, ann, "How do I reset the router?")
    await talk(stage, first, boss, "No, that wipes it. Use the pinhole.")
    given = await recalled(stage, await new_post(bob), bob, "How can I reset my router?")
    assert given.index("How do I reset the router?") < given.index("Use the pinhole.")
    assert "Hold the red button." not in given


@on_discord
async def test_each_code_that_is_asked_for_surfaces_from_a_flood(stage, ann, bob, general, lounge):
    for day in range(1, 9):
        await talk(stage, general, bob, f"Order AB-{day}{day}0 has left the warehouse", days_ago=day)
    await start(stage, general)
    given = await recalled(stage, lounge, ann, "Have orders AB-330 and AB-660 left the warehouse?")
    assert all(f"Order {code}" in given for code in ("AB-330", "AB-660"))


async def test_a_change_of_language_changes_which_endings_are_ignored(stage, ann, general, lounge):
    await talk(stage, general, ann, "Die Preise der Häuser steigen", days_ago=3)
    await start(stage, general)
    assert await stage.ask(lounge, ann, "!search Haus") == NOTHING
    await start(stage, search={"language": "german"})
    await until(lambda: not stage.backlog("reindexing"))
    for word in ("Preis", "Haus"):
        assert "Die Preise" in await stage.ask(lounge, ann, f"!search {word}")
