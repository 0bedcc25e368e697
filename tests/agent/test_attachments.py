import asyncio
import base64
import io
import subprocess
import sys
import zipfile

import pytest
from PIL import ExifTags, Image

from adapters.text import storable
from agent.files.attachments import Document, File, Reading, Unreadable, kind_of, read_files
from agent.files.documents import BEGINNING, read_pdf
from agent.settings import FileSettings
from tests.agent.samples import pdf, picture, word


def attached(name, content, media_type=None, size=None):
    async def fetch(limit):
        fetch.count += 1
        if isinstance(content, Exception):
            raise content
        return content

    fetch.count = 0
    return File(name, media_type, len(content) if size is None else size, fetch)


async def read(*files, vision=True, **limits):
    return await read_files(files, FileSettings(**limits), vision=vision)


async def problem_with(file, **options):
    reading = await read(file, **options)
    assert not reading.documents
    assert not reading.images
    (problem,) = reading.problems
    return problem


async def as_sent(content, name="photo.jpg"):
    (image,) = (await read(attached(name, content))).images
    return Image.open(io.BytesIO(base64.b64decode(image.data_url.partition(",")[2])))


@pytest.mark.parametrize(
    ("name", "media_type", "kind"),
    [
        ("notes.TXT", None, "text"),
        ("app.ts", "video/mp2t", "text"),
        ("Dockerfile", "application/octet-stream", "text"),
        ("table.csv", "application/vnd.ms-excel", "text"),
        ("data", "application/ld+json", "text"),
        ("main.odin", "text/plain; charset=utf-8", "text"),
        ("logo.svg", "image/svg+xml", "text"),
        ("report", "application/pdf", "pdf"),
        ("paste", "IMAGE/PNG", "image"),
        ("photo.heic", "image/heic", None),
        ("logs.txt.gz", "application/gzip", None),
        ("letter.docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document", "word"),
        ("", "", None),
    ],
)
def test_kinds(name, media_type, kind):
    assert kind_of(name, media_type) == kind


@pytest.mark.parametrize("content", ["é\n猫\n", "\ufeffé\n猫\n", "\ufeffé\r\n猫\r\n", "é\r猫\r"])
async def test_text_reads_the_same_however_it_was_saved(content):
    assert await read(attached("a.txt", content.encode())) == Reading((Document("a.txt", "é\n猫\n"),))


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.txt", b"ELF\0\0\1", "not text"),
        ("a.txt", bytes(range(1, 256)) * 4, "not text"),
        ("a.docx", bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "password"),
        ("a.xls", b"old", "old Office format"),
        ("a.pptx", b"PK", "damaged"),
        ("a.txt", b" \n", "is empty"),
        ("a.pdf", pdf("Secret", password="pw"), "password"),
        ("a.pdf", pdf("", ""), "scan"),
        ("a.pdf", pdf("Hello")[:200], "damaged"),
        ("a.png", picture("PNG")[:-30], "damaged"),
        ("a.jpg", picture("JPEG")[:-30], "damaged"),
        ("a.gif", picture("GIF")[:-300], "damaged"),
        ("a.webp", picture("WEBP")[:-30], "damaged"),
        ("a.png", picture("BMP"), "not really a PNG"),
        ("a.png", b"<!DOCTYPE html><title>Sign in</title>", "not really a PNG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_file_gets_a_sentence(name, content, said):
    problem = await problem_with(attached(name, content))
    assert problem.startswith(name)
    assert said in problem


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("a.png", {"max_bytes": 2000}, "over my limit of 2 kB"),
        ("a.png", {"vision": False}, "doesn't take images"),
        ("a.zip", {}, "I only read text, code, PDFs"),
        ("a.txt", {"max_count": 0}, "turned off"),
    ],
)
async def test_refused_before_any_download(name, options, said):
    file = attached(name, b"x" * 2001)
    assert said in await problem_with(file, **options)
    assert file.fetch.count == 0


async def test_only_files_that_can_be_read_count_towards_the_limit():
    files = [attached(name, b"text") for name in ("a.zip", "b.txt", "c.txt", "d.txt")]
    reading = await read(*files, max_count=2)
    assert [document.name for document in reading.documents] == ["b.txt", "c.txt"]
    assert [file.fetch.count for file in files] == [0, 1, 1, 0]
    assert "skipped d.txt" in reading.problems[-1]


async def test_a_file_that_is_larger_than_it_claimed():
    assert "limit of 10 bytes" in await problem_with(attached("a.txt", b"x" * 11, size=1), max_bytes=10)


async def test_failed_downloads_leave_the_other_files_alone():
    reading = await read(
        attached("a.png", Unreadable("I need the files:read scope."), size=1),
        attached("b.txt", OSError("https://files.example/b?token=secret"), size=1),
        attached("c.txt", b"fine"),
    )
    assert reading.documents == (Document("c.txt", "fine"),)
    assert reading.problems == (
        "I need the files:read scope.",
        "I couldn't read b.txt, so try sending it again.",
    )


async def test_a_download_that_never_ends():
    file = File("a.txt", None, 1, lambda limit: asyncio.Event().wait())
    assert "too long" in await problem_with(file, timeout=0.01)


async def test_long_files_are_cut_and_the_person_is_told():
    reading = await read(
        attached("a.txt", b"0123456789!"),
        attached("b.txt", b"0123456789"),
        attached("c.pdf", pdf("One", "Two", "Three")),
        max_chars=10,
        max_pages=2,
    )
    assert [document.text for document in reading.documents] == ["0123456789", "0123456789", "One\n\nTwo"]
    assert reading.problems == (
        "a.txt is long, so I only read the first 10 characters.",
        "c.pdf is long, so I only read the first 2 of 3 pages.",
    )


async def test_a_pdf_that_is_encrypted_only_against_printing():
    assert await read(attached("a.pdf", pdf("Open", password=""))) == Reading((Document("a.pdf", "Open"),))


async def test_a_parser_that_runs_too_long_is_killed(monkeypatch):
    children, start = [], asyncio.create_subprocess_exec

    async def watched(*args, **options):
        children.append(await start(*args, **options))
        return children[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", watched)
    with pytest.raises(TimeoutError):
        await read_pdf(pdf("x", repeat=500_000), max_pages=1, max_chars=10, seconds=1)
    assert [child.returncode for child in children] == [-9]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
async def test_an_image_has_the_type_of_its_bytes(kind):
    content = picture(kind)
    (image,) = (await read(attached("a.png", content, "image/png"))).images
    assert image.data_url == f"data:image/{kind.lower()};base64,{base64.b64encode(content).decode()}"


async def test_a_photo_is_sent_upright_smaller_and_without_its_exif():
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Hannah"})
    sent = await as_sent(picture("JPEG", (4096, 1024), exif=exif))
    assert sent.size == (512, 2048)
    assert not sent.getexif()


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG", "MPO"])
async def test_an_animation_is_sent_as_its_first_frame(kind):
    sent = await as_sent(picture(kind, save_all=True, append_images=[Image.new("RGB", (64, 48), "red")]))
    assert getattr(sent, "n_frames", 1) == 1


async def test_a_small_file_with_too_many_pixels():
    Image.new("1", (9000, 9000)).save(content := io.BytesIO(), "PNG")
    assert "megapixels" in await problem_with(attached("a.png", content.getvalue()))


async def test_names_and_text_can_always_be_stored():
    reading = await read(attached("a\0\n\ud800.txt", b"text"), attached("b.pdf", pdf("a\\000b")))
    assert reading.documents == (Document("a \ufffd.txt", "text"), Document("b.pdf", "ab"))
    assert storable("a\udfff\0😀") == "a�😀"


@pytest.mark.slow
def test_nothing_heavy_is_imported_until_it_is_used():
    script = """
import sys, agent.files.attachments, agent.tools.web, agent.tools.mcp, agent.tools.own
print(*{"html_to_markdown", "lxml", "pypdf", "PIL", "mcp", "anydoc"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, "utf-8") for text in ("€5", "°C", "├── a\n└── b", "\x1b[31mé")),
        *((text, "cp1252") for text in ("café", "item,price\nTea,£5\n", "año\nMuñoz,São Paulo\n")),
        ("hello", "utf-16"),
        ("Привет, как дела у тебя сегодня?", "cp1251"),
        ("こんにちは、元気ですか。", "cp932"),
    ],
)
async def test_common_encodings(text, encoding):
    assert await read(attached("a.txt", text.encode(encoding))) == Reading((Document("a.txt", text),))


@pytest.mark.slow
async def test_a_zip_bomb_is_refused():
    with (
        zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as member,
    ):
        member.writelines([bytes(1_000_000)] * 201)
    assert "unpacks to over 200 MB" in await problem_with(attached("a.docx", bomb.getvalue()))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", b"Aardvark Badger"),
        ("a.pdf", pdf("Aardvark B", "", "adger")),
        ("a.docx", word("Aardvark Badger")),
    ],
    ids=["text", "pdf", "word"],
)
async def test_the_parts_of_a_file_add_up_to_all_of_it(name, content):
    text, at = "", BEGINNING
    while at:
        reading = await read_files(
            [attached(name, content)], FileSettings(max_chars=8, max_pages=2), vision=False, at=at
        )
        text, at = text + reading.documents[0].text, reading.documents[0].rest
    assert text.replace("\n", "") == "Aardvark Badger"
