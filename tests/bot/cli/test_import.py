"""`threadkeep import`."""

import json
import time
import zipfile

import pytest

from bot.archive import imports
from bot.errors import SetupError
from tests.exports import TS, discord_export, discord_message, encoded, slack_export, slack_message, write

GENERAL = "slack:T1:C1"
BEES = slack_message("I keep bees")


async def texts(threadkeep, thread_id):
    lines = (await threadkeep("threads", "export", thread_id)).out.splitlines()
    return [json.loads(line)["text"] for line in lines]


@pytest.fixture
def run(threadkeep, stage):
    async def run(files, *options, name="export.zip"):
        return await threadkeep("import", str(write(stage.folder / name, files)), *options)

    return run


async def test_a_slack_export_is_added_once_without_dms_or_the_bots_own(run, threadkeep):
    files = slack_export(
        BEES,
        slack_message("How many?", 1, "U2", thread_ts=TS),
        slack_message("<@UBOT> !forget", 2),
        slack_message("Done.", 3, "UBOT"),
        **{"D5": [slack_message("secret")], "mpdm-ann--bob-1": [slack_message("secret")]},
    )
    first = await run(files, "--bot", "slack:T1:UBOT")
    assert (first.status, first.err.splitlines()[-1]) == (0, "Importing: 100%")
    assert "Added 2 messages from 1 channel; 2 already there or left out" in first.out
    assert "Skipped 1 DM, 1 group DM" in first.out
    assert all(words in first.out for words in ("`!archive on`", "`archive: true`", f"{GENERAL}  #general"))
    assert "Added 0 messages" in (await run(files, "--bot", "slack:T1:UBOT", name="unpacked")).out
    assert await texts(threadkeep, f"{GENERAL}:{TS}") == ["I keep bees", "How many?"]
    listed = (await threadkeep("threads", "list", "--json")).json
    assert {thread["id"] for thread in listed} == {GENERAL, f"{GENERAL}:{TS}"}


async def test_the_bot_is_known_once_it_has_run(run, stage):
    assert "--bot" in (await run(slack_export(BEES))).err
    assert "--bot must be" in (await run(slack_export(BEES), "--bot", "discord:9")).refusal
    await stage.start()
    assert "--bot" not in (await run(slack_export(BEES))).err


async def test_settings_decide_what_is_taken_and_what_is_advised(run, stage):
    stage.configure(
        places={"C1": {"archive": True}},
        access={"deny": {"channels": ["C3"]}},
        storage={"retention_days": 30},
    )
    new = slack_message("Still do", ts=f"{time.time():.6f}")
    out = (await run(slack_export(BEES, new, board=[new]))).out
    assert out.splitlines() == [
        "Added 1 message from 1 channel.",
        "Skipped 1 denied channel: those are never archived.",
        "Left out 1 message older than storage.retention_days (30): raise it to import them.",
        "storage.retention_days will erase each message when it is 30 days old.",
    ]


async def test_bad_files_are_named_and_the_rest_is_taken(run, threadkeep):
    files = slack_export(None, BEES, stray=[BEES]) | {
        "general/2024-06-01.json": b'[{"ts": ',
        "general/2024-06-02.json": '[{"text": "é"}]'.encode("cp1252"),
        "general/2024-06-03.json": {"ok": False},
        "general/2024-06-04.json": b"",
    }
    result = await run(files)
    assert result.status == 1
    for problem in (
        "general/2024-06-01.json is not valid JSON",
        "general/2024-06-02.json is not UTF-8",
        "general/2024-06-03.json is not a JSON array",
        "general/2024-06-04.json is not valid JSON",
        "general/2024-06-07.json has 1 malformed message",
        "stray/2024-06-07.json is in a folder that channels.json does not list",
    ):
        assert problem in result.err
    assert await texts(threadkeep, GENERAL) == ["I keep bees"]


async def test_a_folder_of_discord_files_is_read_and_a_cut_one_keeps_its_start(run, threadkeep):
    post = {"id": "100", "type": "GuildPublicThread", "categoryId": "30", "category": "help", "name": "Hive"}
    many = [discord_message(f"Note {number}", number) for number in range(200, 900)]
    files = {
        "general.json": encoded(discord_export(*many))[:-100],
        "post.json": discord_export(discord_message("No honey"), **post),
        "post.json_Files/attached.json": {},
        "private.json": discord_export(discord_message("secret"), id="40", type="GuildPrivateThread"),
    }
    result = await run(files, name="discord")
    assert (result.status, "general.json is not valid JSON" in result.err) == (1, True)
    for words in ("Added 700 messages from 2 channels", "Skipped 1 private thread", "discord:1:30  #help"):
        assert words in result.out
    assert "No honey" in (await texts(threadkeep, "discord:1:100"))[0]


def read(path):
    with imports.open_export(path, None) as source:
        export = source.export
        return [
            each.said.text
            for file in export.files
            for each in export.messages(file, export.place(file), None)
        ]


@pytest.mark.parametrize("name", ["export.zip", "export"])
def test_a_top_folder_byte_order_marks_and_hidden_twins_make_no_difference(tmp_path, name):
    files = slack_export(café=[slack_message("é" * 20_000)])
    packed = {f"Acme export/{path}": b"\xef\xbb\xbf" + encoded(content) for path, content in files.items()}
    packed["__MACOSX/Acme export/café/._2024-06-07.json"] = b"\0\5"
    assert read(write(tmp_path / name, packed)) == ["é" * 20_000]


def test_half_an_emoji_does_not_lose_the_file(tmp_path):
    day = json.dumps([slack_message("cut \ud83d"), slack_message("cut \ud83d…", 1), BEES]).encode()
    files = slack_export() | {"general/2024-06-07.json": day}
    assert read(write(tmp_path / "export.zip", files))[2] == "I keep bees"


@pytest.mark.parametrize(
    ("limit", "value", "problem"),
    [("MAX_ENTRIES", 5, "more than 5 entries"), ("MAX_UNPACKED", 100, "unpacks to more than")],
)
def test_a_zip_past_a_limit_is_refused(tmp_path, monkeypatch, limit, value, problem):
    monkeypatch.setattr(imports, limit, value)
    with pytest.raises(SetupError, match=problem):
        read(write(tmp_path / "export.zip", slack_export(BEES)))


def test_a_zip_that_is_too_compressed_is_refused_unread(tmp_path, monkeypatch):
    path = write(tmp_path / "export.zip", slack_export() | {"users.json": b" " * 11_000_000})
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(SetupError, match="more than 200 to 1"):
        read(path)


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("cut.zip", b"PK\3\4", "cannot be read as a zip"),
        ("list.json", b"[]", "threads import"),
        ("page.html", b"<html>", "page.html is not valid JSON"),
        ("channels.json", b"[{", "channels.json is"),
    ],
)
def test_what_is_no_export_is_refused(tmp_path, name, content, problem):
    with pytest.raises(SetupError, match=problem):
        read(write(tmp_path, {name: content}) / name)
    with pytest.raises(SetupError, match="check the path"):
        read(tmp_path / "missing")


async def test_blank_messages_are_counted_and_the_intent_is_named(run):
    blank = [discord_message("", number) for number in (100, 101)]
    out = (await run({"general.json": discord_export(*blank)})).out
    assert ("2 blank messages" in out, "Message Content intent" in out, "already there" in out) == (
        True,
        True,
        False,
    )
    talk = [discord_message("Honey", number) for number in (102, 103)]
    out = (await run({"general.json": discord_export(blank[0], *talk)})).out
    assert ("Added 2 messages" in out, "1 blank message" in out, "intent" in out) == (True, True, False)


@pytest.mark.parametrize(("top", "status"), [(slack_export(BEES), 1), ({"channels.json": []}, 2), ({}, 2)])
async def test_a_grid_export_names_the_folders_to_import(run, threadkeep, stage, top, status):
    workspace = slack_export(café=[slack_message("Espresso?")])
    files = top | {
        f"teams/{team}/{path}": content for team in ("Acme", "Labs") for path, content in workspace.items()
    }
    result = await run(files, name="grid")
    assert (result.status, "--team: teams/Acme, teams/Labs" in result.err) == (status, True)
    assert "repair" not in result.err
    assert (await threadkeep("import", str(stage.folder / "grid/teams/Labs"), "--team", "T2")).status == 0
    assert await texts(threadkeep, "slack:T2:C2") == ["Espresso?"]


def test_a_server_whose_name_starts_with_a_dot_is_read(tmp_path):
    name = ".NET - Text - general [1].json"
    folder = write(tmp_path / "discord", {name: discord_export(discord_message("C#?")), f"._{name}": b"\0\5"})
    assert read(folder) == read(folder / name) == ["C#?"]


async def test_someone_in_no_list_has_the_name_from_their_own_posts(run, threadkeep):
    files = slack_export(
        slack_message("Ask <@U9> or <@U8>"),
        slack_message("Me?", 1, "U9"),
        café=[slack_message("Hello", 2, "U9", user_profile={"display_name": "", "real_name": "Ivo"})],
    ) | {
        "general/2024-06-08.json": [
            slack_message("Here", 3, "U7", user_profile={"name": "uma"}),
            slack_message("Hi <@U7>", 4),
        ]
    }
    assert (await run(files)).status == 0
    lines = [json.loads(line) for line in (await threadkeep("threads", "export", GENERAL)).out.splitlines()]
    assert [line["text"] for line in lines] == ["Ask @Ivo or @U8", "Me?", "Here", "Hi @uma"]
    assert lines[1]["author"] == "Ivo"
