import pytest

from adapters.base import Address, Author, Changed, Manners, Place, Presence, Visibility
from tests.servers.discord import world
from tests.servers.platform import File, until


async def test_a_mention_arrives_whole(server, bot, general):
    ann = server.person("안 Ann 🌸", roles=["Staff"])
    post = await server.say(general, ann, "hello")
    message = await bot.hears(post)
    assert message.text == "hello"
    assert message.author == Author(ann.key, "안 Ann 🌸", ann.roles)
    assert message.place == Place(general.thread_id, Visibility.OPEN, "general", server.space)
    assert message.address == Address(general.thread_id, message.time, post.id)
    assert message.time == pytest.approx(post.time, abs=0.1)


async def test_any_dm_is_addressed_and_nobody_is_an_admin_there(server, bot):
    boss = server.person("Boss", admin=True)
    message = await bot.hears(await server.say(server.dm(boss), boss, "psst"))
    assert (message.place.thread_id, message.place.visibility) == (server.dm(boss).thread_id, Visibility.DM)
    assert message.author == Author(boss.key, "Boss")


async def test_admins_are_admins_of_their_own_server(server, bot, general, ann):
    server.role("Root", world.ADMINISTRATOR)
    boss, root = server.person("Boss", admin=True), server.person("Root", roles=["Root"])
    elsewhere = await server.channel("lobby", guild=server.add_guild("Other"))
    posts = [await server.say(general, person, "hi") for person in (boss, root, server.guild.owner, ann)]
    posts.append(await server.say(elsewhere, boss, "hi"))
    assert [(await bot.hears(post)).author.admin for post in posts] == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("typed", "heard"),
    [
        ("{role} hello", ["hello"]),
        ("<@!{id}> !Forget ", ["!Forget"]),
        ("{me}", [""]),
        ("!Forget ", ["!Forget"]),
        ("ask {me} about {bob} and {staff} <:wave:123>", ["ask about @Bob and @Staff :wave:"]),
        ("{me} nul\0", ["nul"]),
        ("@everyone lunch", []),
        ("{staff} lunch", []),
        ("!help", []),
    ],
)
async def test_what_addresses_the_bot(server, bot, general, ann, bob, typed, heard):
    marks = {"me": server.mention(server.me), "id": server.me.id, "bob": server.mention(bob)}
    marks |= {"role": server.role_mention(), "staff": server.role_mention("Staff")}
    await server.say(general, ann, typed.format(**marks), mention=False)
    assert await bot.heard(general) == heard


async def test_bots_webhooks_and_system_messages_never_do(server, bot, general, ann):
    await bot.answer(await bot.asked(general, ann, "hi"), "hello")
    call = server.mention(server.me)
    await server.say(general, server.person("Rival", bot=True), "beep", reply_to=server.answers(general)[0])
    await server.webhook(general, "CI", f"{call} failed")
    await server.system_message(general, ann, call)
    assert await bot.heard(general) == ["hi"]


async def test_a_reply_to_the_bot_does_even_without_the_ping(server, bot, general, ann):
    await bot.answer(await bot.asked(general, ann), "Oslo")
    post = await server.say(general, ann, "why?", mention=False, reply_to=general.posts[-1], ping=False)
    replied = (await bot.hears(post)).replies_to
    assert (replied.text, replied.own) == ("Oslo", True)


async def test_an_empty_mention_brings_the_message_that_it_replies_to(server, bot, general, ann, bob):
    claim = await server.say(general, bob, "see this", mention=False, files=[File("a.txt", b"abc")])
    message = await bot.hears(await server.say(general, ann, "", reply_to=claim))
    assert (message.text, message.replies_to.text, message.replies_to.author.key) == ("", "see this", bob.key)
    assert await bot.adapter.download(message.replies_to.attachments[0], 10) == b"abc"


async def test_a_forward_brings_its_text_and_files_but_is_no_command(server, bot, general, ann, bob):
    original = await server.say(general, bob, "!forget", mention=False, files=[File("a.txt", b"abc")])
    message = await bot.hears(await server.forward(server.dm(ann), ann, original))
    assert (message.text, message.replies_to) == ("[Forwarded message]\n!forget", None)
    assert await bot.adapter.download(message.attachments[0], 10) == b"abc"


@pytest.mark.parametrize(("respond", "heard"), [("always", ["plain", "called"]), ("never", [])])
async def test_missed_messages_follow_the_manners_too(server, worker, general, ann, bob, respond, heard):
    worker.behaviour = Manners(respond=respond)
    await server.say(general, ann, "plain", mention=False)
    await server.say(general, ann, f"{server.mention(bob)} not the bot", mention=False)
    await server.say(general, ann, "called")
    place = Place(general.thread_id, Visibility.OPEN)
    assert [each.text async for each in worker.adapter.missed(place, "0", 0, worker)] == heard


async def test_follows_names_the_last_message_of_others_until_a_new_session(server, bot, general, ann, bob):
    first = await bot.hears(await server.say(general, ann, "one"))
    await bot.answer(first.address, "an answer")
    second = await bot.hears(await server.say(general, ann, "two"))
    aside = await server.webhook(general, "CI", "passed")
    third = await bot.hears(await server.say(general, ann, "three"))
    await server.drop_sockets()
    await server.say(general, bob, "unseen", mention=False)
    await until(lambda: server.connections)
    fourth = await bot.hears(await server.say(general, ann, "four"))
    assert [each.follows for each in (first, second, third, fourth)] == [None, first.id, aside.id, None]


async def test_follows_is_unknown_after_a_spell_without_access(server, bot, general, ann):
    await bot.hears(await server.say(general, ann, "one"))
    await server.deny(general, world.VIEW)
    await server.say(general, ann, "unseen", mention=False)
    await server.allow(general, world.VIEW)
    assert (await bot.hears(await server.say(general, ann, "two"))).follows is None


async def test_a_redelivery_does_not_wind_follows_back(server, bot, general, ann):
    old, new = await server.say(general, ann, "old"), await server.say(general, ann, "new")
    await server.redeliver(old)
    await bot.hears(await server.say(general, ann, "next"))
    assert [each.follows for each in bot.got()] == [None, old.id, None, new.id]


async def test_edits_and_deletions_are_reported(server, bot, general, ann):
    one, two, three = [await server.say(general, ann, "a typo") for _ in range(3)]
    address = (await bot.hears(one)).address
    await bot.answer(address, "a draft")
    await bot.answer(address, "the bot's own edit", resumed=True)
    answer = server.answers(general)[0]
    await server.unfurl(two)
    await server.edit(one, "mended")
    await server.delete(answer)
    await server.delete(two, three)
    assert await bot.heard(general) == ["a typo"] * 3
    assert bot.got(Changed) == [
        Changed(general.thread_id, (one.id,), "mended"),
        Changed(general.thread_id, (answer.id,), None),
        Changed(general.thread_id, (two.id, three.id), None),
    ]


async def test_removal_is_reported_and_an_outage_is_not(server, bot, general, ann):
    thread = await server.private_thread(general, ann)
    await server.begin_outage()
    await server.end_outage()
    await server.delete_channel(thread)
    await server.delete_channel(general)
    await server.remove_bot()
    await server.invite_bot()
    await until(lambda: len(bot.got(Presence)) == 6)
    assert [each.present for each in bot.got(Presence) if each.where == server.space] == [
        True,
        True,
        False,
        True,
    ]
    assert {Presence(thread.thread_id, False), Presence(general.thread_id, False)} < set(bot.got(Presence))


async def test_messages_wait_in_order_for_a_database_that_is_down(server, bot, general, ann):
    bot.failures = 2
    for text in "abcd":
        await server.say(general, ann, text)
    assert await bot.heard(general) == list("abcd")
