"""A consistent copy of an SQLite database, also while it is being written."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.errors import SetupError
from bot.storage.engine import BUSY_SECONDS, is_postgres, sqlite_path


def back_up(url: str, file: Path) -> None:
    source = _source(url)
    try:
        if os.path.lexists(file):
            raise SetupError(f"{file} already exists, and a backup overwrites nothing: name a new file.")
        # The copy takes its name only when it is whole.
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
            draft = Path(folder, "draft")
            _vacuum_into(source, draft)
            draft.rename(file)
    except OSError as error:
        raise SetupError(
            f"Cannot write {file} ({error.strerror}): name a file in a folder that you can write to."
        ) from None
    except sqlite3.Error as error:
        raise SetupError(
            f"Cannot back up {source} ({error}): check that it is a readable database, "
            "and that the disk has room."
        ) from None


def _source(url: str) -> Path:
    if is_postgres(url):
        raise SetupError(
            "`backup` is for SQLite: back PostgreSQL up with `pg_dump --format=custom --file=FILE URL`."
        )
    if (path := sqlite_path(url)) is None:
        raise SetupError("memory:// keeps nothing that could be backed up: set storage.url to a database.")
    if not path.exists():
        raise SetupError(f"There is no database at {path} to back up: check --config and storage.url.")
    return path


def _vacuum_into(source: Path, draft: Path) -> None:
    """Copy the database without `open_engine`, since a backup before an upgrade must keep the old schema."""
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as connection:
        connection.execute("VACUUM INTO ?", [str(draft.absolute())])
    with draft.open("rb") as written:
        os.fsync(written.fileno())  # VACUUM INTO does not
