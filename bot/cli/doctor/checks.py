"""Everything that `threadkeep doctor` checks. Nothing is posted."""

import asyncio
import os
from itertools import chain
from pathlib import Path

from adapters.base import Finding
from adapters.registry import HOSTED
from agent.tools.mcp import check_server
from agent.tools.own import load_tools
from bot.app.platforms import ALL_TOKENS
from bot.cli.common import connection
from bot.cli.doctor.findings import attempt, failed, failure
from bot.cli.doctor.model import check_models
from bot.cli.doctor.platforms import check_platform
from bot.config import access
from bot.config.load import Config, console_password
from bot.config.names import HOW_TO_FIND, names_for_ids
from bot.errors import SetupError
from bot.operations import source_status
from bot.storage import archives, threads
from bot.storage.engine import MEMORY, REVISION, describe, open_engine, sqlite_path


async def examine(config: Config, seconds: float) -> list[Finding]:
    opening = asyncio.to_thread(_database, config.storage_url)
    database = await attempt("Database", "storage.url", opening, seconds)
    choices = None if failed(database) else await asyncio.to_thread(_archive_choices, config)
    results = await asyncio.gather(
        check_models(config, seconds),
        *(
            attempt(each.title, f"{each.name}.api_url", check_platform(each, config, choices), seconds)
            for each in HOSTED
        ),
        attempt("Own tools", "tools.own", asyncio.to_thread(_own_tools, config), seconds),
        *(
            attempt(f"MCP server {name}", f"tools.mcp_servers.{name}", _mcp(config, name), seconds)
            for name in config.settings.tools.mcp_servers
        ),
    )
    names = [Finding("Ids", "failure", sentence, HOW_TO_FIND) for sentence in names_for_ids(config.settings)]
    return [
        *names,
        *_secrets(config.folder / ".env"),
        *database,
        *([] if failed(database) else await asyncio.to_thread(_knowledge, config)),
        *([] if failed(database) else await asyncio.to_thread(_sources, config)),
        *_console(config),
        *chain.from_iterable(results),
    ]


def _archive_choices(config: Config) -> dict[str, bool]:
    with connection(config) as conn:
        return archives.choices(conn)


def _secrets(file: Path) -> list[Finding]:
    findings = []
    if file.is_file() and file.stat().st_mode & 0o007:
        detail = f"Everyone on this machine can open {file}."
        findings.append(Finding("Secrets", "warning", detail, f"Run chmod 600 {file}"))
    if not any(os.environ.get(name, "").strip() for setup in HOSTED.values() for name in setup.tokens):
        detail = "None has tokens, so only `threadkeep chat` works."
        fix = f"Run `threadkeep init`, or put {ALL_TOKENS}, in .env."
        findings.append(Finding("Platforms", "warning", detail, fix))
    return findings


def _knowledge(config: Config) -> list[Finding]:
    """Check each knowledge source. A site is not visited: its problem is that of its last reading."""
    with connection(config) as conn:
        sources = source_status.of_knowledge(conn, config.settings)
    findings = []
    for source in sources:
        name, given = f"Knowledge {source.name}", config.settings.knowledge[source.name]
        path = given.path and given.root
        fix = f"Correct knowledge.{source.name}.path, or mount it."
        if path and not os.access(path, os.R_OK):
            findings.append(Finding(name, "failure", f"{path} cannot be read.", fix))
        elif path and source.documents and path.is_dir() and not any(path.iterdir()):
            findings.append(Finding(name, "failure", f"{path} is empty.", fix))
        elif source.problem:
            findings.append(
                Finding(name, "failure", source.problem, "Mend that, and run `threadkeep index`.")
            )
        elif source.warning:
            findings.append(Finding(name, "warning", source.warning, "Then run `threadkeep index`."))
    return findings


def _sources(config: Config) -> list[Finding]:
    """Warn if the bot has nothing to answer from. Knowledge that is still to be read counts as something."""
    with connection(config) as conn:
        if access.archives_any(config.settings, archives.choices(conn)) or archives.has_messages(conn):
            return []
        if any(one.documents or not one.read_at for one in source_status.of_knowledge(conn, config.settings)):
            return []
    detail = "The bot has nothing to answer from but its own conversations: no archive, and no documents."
    fix = "Send `!archive on` in a channel, or list a folder or site under `knowledge`."
    return [Finding("Sources", "warning", detail, fix)]


def _console(config: Config) -> list[Finding]:
    try:
        is_unserved = console_password() and not config.settings.http.port
    except SetupError as error:
        return [failure("Console", str(error), "")]
    detail = "CONSOLE_PASSWORD is set, but the bot serves nothing."
    return [Finding("Console", "warning", detail, "Set http.port.")] if is_unserved else []


def _database(url: str) -> list[Finding]:
    if url == MEMORY:
        fix = "Set storage.url to sqlite:///PATH or postgresql://... to keep it."
        return [Finding("Database", "warning", "memory:// forgets everything when the bot stops.", fix)]
    if path := sqlite_path(url):
        nearest = next(each for each in (path, *path.parents) if os.path.lexists(each))
        if not (os.access(nearest, os.W_OK) and (nearest == path or nearest.is_dir())):
            fix = f"Make {nearest} a path that this user can write to, or change storage.url."
            return [Finding("Database", "failure", f"{path} cannot be written.", fix)]
        if nearest != path:
            return [Finding("Database", "ok", f"{path} will be made at the first start.")]
    return [Finding("Database", "ok", _open_database(url))]


def _open_database(url: str) -> str:
    older: list[str] = []
    engine = open_engine(url, on_migrated=older.append)
    try:
        with engine.connect() as conn:
            detail = f"{describe(url)} opens; threads: {threads.count(conn):,}."
    finally:
        engine.dispose()
    if older:
        detail += f" It has been migrated from schema {older[0]} to {REVISION}, which older releases refuse."
    return detail


def _own_tools(config: Config) -> list[Finding]:
    names = [tool.name for tool in load_tools(config.settings.tools.own, config.folder)]
    return [Finding("Own tools", "ok", f"Loaded {', '.join(names)}.")] if names else []


async def _mcp(config: Config, name: str) -> list[Finding]:
    count = await check_server(config.settings.tools.mcp_servers[name], config.folder)
    return [Finding(f"MCP server {name}", "ok", f"It connects; tools: {count}.")]
