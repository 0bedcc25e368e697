"""What people say to the released bot. `test_database.py` looks for each trace of it."""

from tests.released.commands import import_messages, threadkeep
from tests.scenarios.props import summarised, wordy
from tests.servers.model import Call
from tests.servers.platform import until

# The fourth of these overflows the window, and a summary is written.
WINDOW_TOKENS = 400
LONG_TALK = [wordy(f"I planted {plant}.", 70) for plant in ("leeks", "beans", "plums", "quinces")]


async def hold_conversations(stage):
    stage.model.respond = "Noted."
    stage.model.summarise = lambda _: "They began with a row of leeks."
    await stage.start(conversation={"window_tokens": WINDOW_TOKENS, "keep_checkpoints": 2})
    for cast in stage.casts:
        await fill_a_window(stage, cast)
        await save_facts(stage, cast)
    await threadkeep(stage, "chat", "--as", "Ann", "--channel", "garden", lines=LONG_TALK)
    await set_a_persona(stage, stage.discord)
    await set_reminders(stage, stage.discord)
    await ask_for_approval(stage, stage.discord)
    await hide_a_conversation(stage, stage.slack)
    await import_and_erase(stage, stage.discord)
    await answer_in_parts(stage, stage.discord)


async def fill_a_window(stage, cast):
    stage.model.summaries.clear()
    for words in LONG_TALK:
        await stage.ask(cast.garden, cast.ann, words)
    await summarised(stage)


async def save_facts(stage, cast):
    await stage.ask(cast.anns_dm, cast.ann, "!remember I am vegan")
    await stage.ask(cast.anns_dm, cast.ann, "!memory share 1")
    await stage.ask(cast.anns_dm, cast.ann, "!remember I have asthma")
    await stage.ask(cast.staff, cast.ann, "!remember I am resigning")
    await stage.ask(cast.garden, cast.ann, "!remember I keep bees")
    await stage.ask(cast.garden, cast.ann, "!remember timezone: Europe/Oslo")


async def set_a_persona(stage, cast):
    await stage.ask(cast.anns_dm, cast.ann, "!persona Speak like a pirate.")


async def set_reminders(stage, cast):
    for text, when in (
        ("Post the parcel", "2099-01-05T09:00"),
        ("Feed the cat", "0 9 1 1 *"),
        ("Renew the lease", "2099-06-01T12:00"),
    ):
        stage.model.will(Call("set_reminder", {"text": text, "when": when}), "Will do.")
        await stage.ask(cast.errands, cast.ann, "Remind me")


async def ask_for_approval(stage, cast):
    stage.model.will(Call("order", {"flowers": "tulips"}))
    await stage.ask(cast.shop, cast.ann, "Order some flowers")


async def hide_a_conversation(stage, cast):
    await stage.ask(cast.attic, cast.ann, "The key is under the gnome")
    assert "!restore" in await stage.ask(cast.attic, cast.bob, "!forget")


async def import_and_erase(stage, cast):
    await stage.ask(cast.library, cast.bob, "Hello")
    await import_messages(stage, cast.library.thread_id, {"atlas": "The atlas is on the top shelf"})
    regretted = await stage.heard(await cast.platform.say(cast.library, cast.bob, "My locker code is 4711"))
    await stage.settle()
    await cast.platform.delete(regretted)
    await until(lambda: stage.sql("SELECT 1 FROM seen WHERE erased"))
    await stage.settle()


async def answer_in_parts(stage, cast):
    stage.model.will("An ode. " + "Tra-la-la. " * 190)
    await stage.ask(cast.poems, cast.bob, "Write a long poem")
    assert len(cast.posts(cast.poems)) == 2
