"""Pictures and documents that come with a message."""

import pytest

from tests.agent.samples import excel, pdf, picture, powerpoint, word
from tests.servers.discord import DiscordServer
from tests.servers.model import Fail
from tests.servers.platform import File
from tests.servers.slack import SlackServer

NOTES = File("notes.txt", b"The gate code is xylophone.")


@pytest.fixture
def photo():
    return File("photo.png", picture(), "image/png")


def images(request):
    parts = [
        p for message in request.messages if isinstance(message["content"], list) for p in message["content"]
    ]
    return [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]


async def test_files_reach_the_model_and_are_never_stored(stage, platform, model, ann, general, photo):
    await stage.start()
    files = [
        photo,
        NOTES,
        File("main.py", b"print('zucchini')", "application/octet-stream"),
        File("lease.pdf", pdf("The rent is due on Michaelmas"), "application/pdf"),
    ]
    assert (await stage.ask(general, ann, "Read these", files=files)).startswith("Re: Read these")
    request = model.requests[-1]
    assert all(word in request.last for word in ("xylophone", "zucchini", "Michaelmas"))
    (image,) = images(request)
    assert image.startswith("data:image/")

    stored = stage.stored()
    traces = ("xylophone", "zucchini", "michaelmas", image[30:70].lower(), platform.url)
    assert [trace for trace in traces if trace.encode() in stored] == []


async def test_a_document_stays_in_view_for_a_follow_up_until_forget(stage, model, ann, general):
    await stage.start()
    await stage.ask(general, ann, "Read this", files=[NOTES])
    await stage.restart()
    await stage.ask(general, ann, "And what is the code?")
    assert "xylophone" in model.requests[-1].last
    await stage.ask(general, ann, "!forget")
    await stage.ask(general, ann, "And what is the code?")
    assert "xylophone" not in model.requests[-1].text


async def test_a_file_is_read_from_a_message_that_is_replied_to(stage, platform, model, ann, general):
    await stage.start()
    post = await platform.say(general, platform.person("Bob"), "", mention=False, files=[NOTES])
    await stage.ask(general, ann, "What does this say?", reply_to=post)
    assert "xylophone" in model.requests[-1].last


async def test_a_file_is_read_from_a_forwarded_message(stage, platform, model, ann, general):
    await stage.start()
    post = await platform.say(general, platform.person("Bob"), "For you", mention=False, files=[NOTES])
    await stage.heard(await platform.forward(room=platform.dm(ann), person=ann, post=post))
    await stage.settle()
    assert "xylophone" in model.requests[-1].last


@pytest.mark.parametrize(
    ("file", "sentence", "downloads"),
    [
        (File("huge.png", bytes(3000), "image/png"), "huge.png is over my limit of 2 kB", 0),
        (File("torn.png", picture()[:100], "image/png"), "torn.png", 1),
        (File("song.mp3", b"ID3", "audio/mpeg"), "I can't read song.mp3", 0),
    ],
    ids=["oversized", "corrupt", "unsupported"],
)
async def test_a_bad_file_gets_a_sentence_and_the_conversation_goes_on(
    stage, platform, model, ann, general, file, sentence, downloads
):
    await stage.start(files={"max_bytes": 2000})
    model.will("I see no picture.")
    answer = await stage.ask(general, ann, "Look", files=[file])
    assert answer.startswith("I see no picture.")
    assert sentence in answer
    assert await stage.ask(general, ann, "hi") == "Re: hi"
    assert not any(images(request) for request in model.requests)
    assert platform.calls.count("download") == downloads


async def test_limits_on_count_and_pages_are_stated(stage, model, ann, general):
    await stage.start(files={"max_count": 1, "max_pages": 2})
    files = [File("book.pdf", pdf("Aardvark", "Badger", "Capybara"), "application/pdf"), NOTES]
    answer = await stage.ask(general, ann, "Read these", files=files)
    assert "book.pdf is long, so I only read" in answer
    assert "is 1, so I skipped notes.txt" in answer
    words = ("Badger", "Capybara", "xylophone")
    assert [word for word in words if word in model.requests[-1].text] == ["Badger"]


async def test_a_model_that_cannot_see_is_sent_no_image(stage, platform, model, ann, general, photo):
    await stage.start(model={"vision": False})
    assert "doesn't take images" in await stage.ask(general, ann, "Look", files=[photo])
    assert not images(model.requests[-1])
    assert "download" not in platform.calls


async def test_an_image_that_the_provider_rejects_is_left_out(stage, model, ann, general, photo):
    model.respond = lambda request: Fail(400, "Invalid image.") if images(request) else "Words only."
    await stage.start()
    answer = await stage.ask(general, ann, "Look", files=[photo])
    assert answer.startswith("Words only.")
    assert "would not take the image" in answer
    assert await stage.ask(general, ann, "hi") == "Words only."


@pytest.mark.parametrize("platform", [DiscordServer], indirect=True)
async def test_a_download_that_fails_gets_a_sentence(stage, platform, model, ann, general):
    await stage.start()
    platform.fail("download", 503)
    model.will("I have nothing to read.")
    answer = await stage.ask(general, ann, "Read this", files=[NOTES])
    assert answer.startswith("I have nothing to read.")
    assert "503" in answer


@pytest.mark.parametrize("platform", [SlackServer], indirect=True)
async def test_slacks_sign_in_page_is_not_sent_as_an_image(stage, platform, model, ann, general, photo):
    platform.sign_in_page = True
    await stage.start()
    assert "files:read" in await stage.ask(general, ann, "Look", files=[photo])
    assert not images(model.requests[-1])
    assert "html" not in model.requests[-1].text.lower()


@pytest.mark.slow
async def test_office_files_and_other_encodings_are_read(stage, model, ann, general):
    await stage.start()
    files = [
        File("a.docx", word("Lease", ["Rent", "900"], "Too dear"), "application/octet-stream"),
        File("b.xlsx", excel(["Tea", 5]), "application/octet-stream"),
        File("c.pptx", powerpoint("Plan", ["May", "Launch"], "Smile"), "application/octet-stream"),
        File("d.csv", "José;Zürich;5 €".encode("cp1252")),
        File("e.txt", "Grüße".encode("utf-16")),
    ]
    assert ">" not in await stage.ask(general, ann, "Read these", files=files)
    wanted = ["Lease", "Rent | 900", "Too dear", "Tea | 5", "Plan", "May | Launch"]
    wanted += ["Notes: Smile", "José;Zürich;5 €", "Grüße"]
    assert [words for words in wanted if words not in model.requests[-1].last] == []


async def test_the_newest_file_posted_without_a_mention_is_read(stage, platform, model, ann, bob, general):
    await stage.start(model={"tools": False})
    for file in (File("old.txt", b"marzipan"), NOTES, File("clip.mov", b"moov", "video/quicktime")):
        await platform.say(general, bob, "", mention=False, files=[file])
    assert await stage.ask(general, ann, "Summarise the file above") == "Re: Summarise the file above"
    assert "xylophone" in model.requests[-1].last
    assert "marzipan" not in model.requests[-1].last
    for _ in range(4):
        await stage.ask(general, ann, "And the code?")
        assert "xylophone" in model.requests[-1].last


@pytest.mark.slow
async def test_a_pdf_that_cannot_be_read_is_tried_once(stage, platform, ann, bob, general):
    await stage.start(files={"timeout": 0.5})
    slow = File("slow.pdf", pdf("x", repeat=200_000), "application/pdf")
    post = await stage.heard(await platform.say(general, ann, "Read this", files=[slow]))
    await stage.settle()
    await stage.restart()
    assert await stage.ask(general, bob, "hi") == "Re: hi"
    assert "slow.pdf took too long" in await stage.ask(general, bob, "And this?", reply_to=post)
    assert platform.calls.count("download") == 1
