"""The kinds of heavy work. Each yields a title and its checks, or raises if the work was not done."""

import asyncio
import os
import signal
import sys
import time

import psutil

from benchmarks.busy.bystander import ANSWER_SECONDS, Bystander
from benchmarks.busy.leaks import CHANNELS_SECRET, REGULARS_SECRET, SecretWatch
from benchmarks.busy.seed import OLD_DAYS, RECENT_DAYS, RETENTION_DAYS
from benchmarks.checks import at_most, none
from benchmarks.rig import ROOT

PAUSE_SECONDS, TINY_PAUSE_SECONDS = 10, 1  # for which nobody reads the export


async def import_archive(workspace, seed):
    file = seed.import_file()
    async with Bystander(workspace) as bystander:
        await workspace.cli("threads", "import", workspace.imports.thread_id, str(file))
    imported = await workspace.count(kind="imported")
    assert imported == seed.messages, f"Only {imported} messages were imported."
    yield bystander.report(f"An import of {imported:,} messages")


async def back_up(workspace, seed):
    await seed.archive()
    file = workspace.stage.folder / "backup.db"
    async with Bystander(workspace) as bystander:
        await workspace.cli("backup", str(file))
    yield bystander.report(f"A backup of {file.stat().st_size / 1e6:.0f} MB")


async def pause_export(workspace, seed):
    """On SQLite, an erasure has to empty the write-ahead log, which an open read can prevent."""
    await seed.archive()
    leaver = workspace.slack.person("Leaver")
    await workspace.exchange(workspace.slack.dm(leaver), "Hello", leaver)
    pause = TINY_PAUSE_SECONDS if workspace.tiny else PAUSE_SECONDS
    export = await _start_export(workspace)
    try:
        async with Bystander(workspace) as bystander:
            assert await export.stdout.readline(), "The export printed nothing."
            await workspace.slack.say(workspace.slack.dm(leaver), leaver, "!forget me confirm")
            await asyncio.sleep(pause)
            assert export.returncode is None, "The export did not wait for its reader."
            await export.communicate()
    finally:
        if export.returncode is None:
            export.kill()
    assert export.returncode == 0, "The export failed."
    await _expect_erased(workspace, leaver)
    yield bystander.report(f"An export that is paused for {pause} s, and an erasure meanwhile")


async def erase(workspace, seed):
    await seed.archive()
    await seed.support_threads()
    regular, watch = workspace.regular, SecretWatch(workspace, REGULARS_SECRET)
    await watch.expect_known()
    for room in (workspace.archive, workspace.archive_thread):  # so that it is in their windows too
        await workspace.exchange(room, REGULARS_SECRET.sentence, regular)
    messages = await workspace.count(person=regular.key)
    await workspace.command(workspace.archive, regular, "!forget me")
    await workspace.idle()
    async with Bystander(workspace) as bystander:
        await watch.remove_by(regular, "!forget me confirm")
    await _expect_erased(workspace, regular)
    work = f"An erasure of {messages:,} messages, in one channel and {seed.threads:,} threads"
    yield bystander.report(work, watch.check())


async def forget_and_restore(workspace, seed):
    await seed.archive()
    watch = SecretWatch(workspace, CHANNELS_SECRET)
    await watch.expect_known()
    await workspace.exchange(workspace.archive, CHANNELS_SECRET.sentence)  # so that it is in the window too
    messages = await workspace.count(thread_id=workspace.archive.thread_id)
    async with Bystander(workspace) as bystander:
        await watch.remove_by(workspace.member, "!forget")
    yield bystander.report(f"A member's !forget of {messages:,} messages", watch.check())

    async with Bystander(workspace) as bystander:
        await workspace.command(workspace.archive, workspace.admin, "!restore")
    await watch.expect_known()
    yield bystander.report("An admin's !restore of them")


async def expire(workspace, seed):
    """The first pass comes with a start. Connecting late keeps people waiting, so that counts too."""
    await seed.archive()
    await seed.support_threads()
    old, recent = seed.days_ago(OLD_DAYS), seed.days_ago(RECENT_DAYS)
    assert await workspace.count(time=old) == seed.threads, "Old messages went without retention."
    to_keep = await workspace.count(time=recent)
    usual_start = await workspace.restart()
    workspace.stage.configure(storage={"retention_days": RETENTION_DAYS})
    delay = max(0, await workspace.restart() - usual_start)
    async with Bystander(workspace) as bystander, asyncio.timeout(workspace.patience):
        await workspace.idle()
        # An empty inbox may only mean that the pass has not begun, or is between two batches.
        while await workspace.count(time=old):
            await asyncio.sleep(1)
            await workspace.idle()
    late = at_most("seconds added to the bot's start", delay, ANSWER_SECONDS)
    lost = none("recent messages erased", to_keep - await workspace.count(time=recent))
    yield bystander.report(f"A first retention pass over {seed.threads:,} threads", late, lost)


async def index_documents(workspace, seed):
    """The bot itself reads a folder after a reload, and then one ten times as large."""
    figures = []
    for size in (seed.documents // 10, seed.documents):
        name = seed.folder_of(size)
        workspace.stage.configure(knowledge={name: {"path": name}})
        bot, peak = psutil.Process(workspace.bot.process.pid), 0
        async with Bystander(workspace) as bystander, asyncio.timeout(workspace.patience):
            started = time.monotonic()
            bot.send_signal(signal.SIGHUP)
            while not await asyncio.to_thread(workspace.stage.knowledge_sources, name=name, is_read=True):
                peak = max(peak, bot.memory_info().rss)
                await asyncio.sleep(0.1)
            figures.append((time.monotonic() - started, peak))
        unread = 0
        for number in range(0, size, max(1, size // 10)):
            unread += not await workspace.count(title=f"{name}-{number}.md › Page {number} › Part 2")
        checks = [none("sampled documents that are not indexed", unread)]
        if len(figures) == 2:
            (few_seconds, few_bytes), (seconds, most_bytes) = figures
            checks += [
                at_most("times as long as a tenth of them", seconds / few_seconds, 12),
                at_most("times the memory of a tenth of them", most_bytes / few_bytes, 1.2),
            ]
        yield bystander.report(f"Indexing {size:,} documents, in at most {peak / 1e6:.0f} MB", *checks)


async def _start_export(workspace):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "threads", "export", workspace.archive.thread_id),
        cwd=workspace.stage.folder,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        stdout=asyncio.subprocess.PIPE,
    )


async def _expect_erased(workspace, person):
    left = await workspace.count(person=person.key)
    assert not left, f"The erasure left {left} messages of {person.name}."
