"""A folder of documents, or one file."""

import asyncio
import os
import re
import stat
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from agent.files.attachments import File
from agent.files.transcription import Transcriber
from bot.knowledge.formats import MARKDOWN_ENDINGS, Page
from bot.knowledge.reading import Down, Listing, Revision, Skipped, read_page


@dataclass(frozen=True)
class Folder:
    """A source on disk. Addresses are paths inside it, percent-encoded, since a name can hold any bytes."""

    path: Path
    transcriber: Transcriber | None
    link: str | None = None  # where it is published

    async def listing(self, known: Collection[str]) -> Listing:
        listing = await asyncio.to_thread(self._walk)
        if known and not listing.addresses:
            empty = f"{self.path} is empty: mount it, or take the source out of the settings."
            raise Down(" ".join(listing.problems) or empty)
        return listing

    async def find(self, address: str) -> Revision | None:
        name = unquote(address)
        try:
            file, status, is_alias = await asyncio.to_thread(self._locate, address)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, RuntimeError):  # the latter is a loop of links
            raise Skipped(f"{name} cannot be opened: check its permissions, or where it links to.") from None
        if is_alias:  # its target is read under its own path, which says where it may be heard
            return None
        stamp = f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}:{self.link or ''}"
        return Revision(stamp, partial(self._read, name, file, status.st_size))

    def _walk(self) -> Listing:
        try:
            if not stat.S_ISDIR(self.path.stat().st_mode):
                return Listing([_address(self.path.name)])
        except OSError as error:
            raise Down(f"Cannot open {self.path} ({error.strerror}).") from None
        addresses: list[str] = []
        errors: list[OSError] = []
        for folder, folders, files in os.walk(self.path, onerror=errors.append):  # it enters no linked folder
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            inside = Path(folder).relative_to(self.path)
            addresses += [_address(inside / name) for name in sorted(files) if not name.startswith(".")]
        problems = [f"Cannot list {error.filename!r} ({error.strerror})." for error in errors]
        return Listing(addresses, problems, doubt="Part of it cannot be listed." if errors else None)

    def _locate(self, address: str) -> tuple[Path, os.stat_result, bool]:
        if self.path.is_file():
            return self.path, self.path.stat(), False
        root = self.path.resolve()
        named = root / unquote(address, errors="surrogateescape")
        file = named.resolve(strict=True)
        if not file.is_relative_to(root) or any(
            part.startswith(".") for part in file.relative_to(root).parts
        ):
            raise Skipped(f"{unquote(address)} links to a file that is hidden or outside the folder.")
        if not file.is_file():
            raise Skipped(f"{unquote(address)} is not an ordinary file.")
        return file, file.stat(), file != named

    async def _read(self, name: str, file: Path, size: int) -> tuple[Page, str | None]:
        async def fetch(_limit: int) -> bytes:
            return await asyncio.to_thread(file.read_bytes)

        if not os.access(file, os.R_OK):
            raise Skipped(f"{name} cannot be opened: check its permissions.")
        page, problem = await read_page(File(name, None, size, fetch), self.transcriber)
        if self.link:
            is_the_page = file == self.path and not self.link.endswith("/")
            page = replace(page, link=self.link if is_the_page else published_at(self.link, name))
        return page, problem


def published_at(link: str, name: str) -> str:
    """A file's address, as site generators make it. A view of a repository keeps the file's name."""
    path = PurePosixPath(name)
    if not re.search(r"/(?:blob|tree|src/branch)/", link):
        if path.suffix.lower() == ".rst":
            name = str(path.with_suffix(".html"))
        elif path.suffix.lower() in MARKDOWN_ENDINGS:
            is_index = path.stem.lower() in ("index", "readme")
            name = name.removesuffix(path.name if is_index else path.suffix)
    return f"{link.rstrip('/')}/{quote(name)}"


def _address(path: Path | str) -> str:
    return quote(os.fsencode(path))
