import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.servers.model import Say
from tests.servers.platform import until


@pytest.mark.slow
async def test_a_backup_taken_mid_turn_restores_the_conversation(threadkeep, stage, model, slack):
    await stage.start()
    ann = slack.person("Ann")
    room = slack.dm(ann)
    await stage.ask(room, ann, "!remember I keep bees")
    await stage.ask(room, ann, "The password is heron")
    model.will(Say("Yes.", gate=(gate := asyncio.Event())))
    await slack.say(room, ann, "still there?")
    await until(lambda: len(model.requests) == 2)

    backup = stage.folder / "it's a backup.db"
    assert (await threadkeep("backup", backup)).status == 0
    assert backup.stat().st_mode & 0o777 == 0o600
    gate.set()
    await stage.close()

    shutil.rmtree(stage.folder / "data")
    (stage.folder / "data").mkdir()
    shutil.copy(backup, stage.folder / "data/threadkeep.db")
    await stage.start()
    assert await stage.ask(room, ann, "and now?") == "Re: and now?"
    assert all(words in model.requests[-1].text for words in ("I keep bees", "heron", "still there?"))
    assert "heron" in (await threadkeep("threads", "search", room.thread_id, "password")).out


async def test_a_backup_overwrites_nothing_and_leaves_no_draft(threadkeep, stage):
    stage.open_database()
    (stage.folder / "old.db").write_text("last week's")
    assert "already exists" in (await threadkeep("backup", "old.db")).refusal
    assert "Cannot write absent/new.db" in (await threadkeep("backup", "absent/new.db")).refusal
    stage.configure(storage={"url": "sqlite:///old.db"})
    assert "not a database" in (await threadkeep("backup", "new.db")).refusal
    assert sorted(path.name for path in stage.folder.iterdir()) == ["config.yaml", "data", "old.db"]
    assert (stage.folder / "old.db").read_text() == "last week's"


async def test_a_backup_keeps_the_schema_of_another_release(threadkeep, stage):
    stage.sql("UPDATE alembic_version SET version_num = '0001'")
    await threadkeep("backup", "before.db")
    with closing(sqlite3.connect(stage.folder / "before.db")) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("postgresql://127.0.0.1:1/bot", "pg_dump"),
        ("memory://", "keeps nothing"),
        ("sqlite:///absent.db", "There is no database"),
    ],
)
async def test_what_cannot_be_backed_up_is_explained(threadkeep, stage, url, words):
    assert words in (await threadkeep("backup", "new.db", THREADKEEP_STORAGE__URL=url)).refusal
    assert [path.name for path in stage.folder.iterdir()] == ["config.yaml"]
