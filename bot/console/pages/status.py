"""The pages that only report: the overview with the bot's health, the sources, and the usage."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aiohttp import web

from bot import jobs
from bot.console.backend import NOT_SET_UP, Status, backend_of
from bot.console.rendering import field, number_in, paged, render
from bot.operations import activity, source_status
from bot.operations.places import people
from bot.storage.activity import failed_question
from bot.storage.usage import Grouping
from bot.wording import counted

routes = web.RouteTableDef()

FAILING_FROM = 3  # turns that have failed in a row
STUCK_SECONDS, RECENT_SECONDS = 120, 3600
DOCTOR = "`threadkeep doctor` checks the set-up, and says what to change."
GROUPINGS: dict[str, Grouping] = {"day": "day", "person": "person", "place": "channel", "model": "model"}
MOST_DAYS = 36_500  # of usage


@dataclass(frozen=True)
class Problem:
    what: str
    advice: str  # commands stand between backticks
    stops_answers: bool = False


@routes.get("/")
async def overview(request: web.Request) -> web.Response:
    backend = backend_of(request)
    lately, platforms = await backend.db.read(activity.lately, backend.settings()), backend.platforms()
    asked = await backend.db.read(lambda conn: [failed_question(conn, one) for one in lately.failures])
    permitted = await backend.operator.permit([one for one in asked if one])
    return await render(
        request,
        "overview.html",
        problems=list(problems(lately, platforms, is_db_stalled=bool(backend.db.stalled))),
        lately=lately,
        platforms=platforms,
        models=backend.models(),
        questions={one.found.details["failure"]: one.found for one in permitted},
        places=await backend.labels({failure.thread_id for failure in lately.failures}),
        job_name=jobs.name_of,
    )


def problems(
    lately: activity.Activity, platforms: Sequence[Status], *, is_db_stalled: bool
) -> Iterator[Problem]:
    """What the operator should act on, the most serious first."""
    now, failed = time.time(), lately.failed_in_a_row
    if is_db_stalled:
        yield Problem("The database cannot be written.", "Check its disk, or its server.", True)
    for platform in platforms:
        if platform.is_well is False:
            yield Problem(f"{platform.name} is not connected.", f"The bot keeps trying. {DOCTOR}", True)
    for waiting in lately.queue:
        is_idle = waiting.kind == jobs.QuestionJob.kind and not waiting.running
        if is_idle and waiting.first_rank < now - STUCK_SECONDS:
            advice = "Start `threadkeep run`. If it is running, its log says what it waits for."
            yield Problem("Questions have waited for minutes, and none is being answered.", advice, True)
    if failed:
        turns = f"{failed:,} turns" if failed > 1 else "turn"
        yield Problem(f"The last {turns} failed. {lately.last_cause}", DOCTOR, failed >= FAILING_FROM)
    elif recent := [one for one in lately.failures if one.time > now - RECENT_SECONDS]:
        count = "At least " * (len(recent) == activity.FAILURES) + counted(len(recent), "failure")
        yield Problem(f"{count} in the last hour. The latest: {recent[0].cause}", DOCTOR)
    for space in lately.paused:
        yield Problem(f"The bot is paused in {space}.", "An admin there ends that with `!resume`.")
    if all(platform.state == NOT_SET_UP for platform in platforms):
        yield Problem("No platform is set up.", "Run `threadkeep init`, and then `threadkeep run`.")


@routes.get("/sources")
async def sources(request: web.Request) -> web.Response:
    backend = backend_of(request)
    page = await paged(
        request, lambda part: backend.db.read(source_status.of_archives, backend.settings(), part)
    )
    return await render(
        request,
        "sources.html",
        page=page,
        coverage=await backend.db.read(source_status.coverage),
        places=await backend.labels([one.channel for one in page.rows]),
        knowledge=await backend.db.read(source_status.of_knowledge, backend.settings()),
    )


@routes.get("/usage")
async def usage(request: web.Request) -> web.Response:
    backend, by = backend_of(request), field(request, "by") or "day"
    if by not in GROUPINGS:
        raise web.HTTPBadRequest(reason=f"Usage is shown by {', '.join(GROUPINGS)}.")
    days = min(max(number_in(request, "days", 30), 1), MOST_DAYS)
    sort = "cost" if field(request, "sort") == "cost" else ""
    settings, since = backend.settings(), activity.days_ago(days - 1)
    rows = await backend.db.read(activity.usage_table, settings, GROUPINGS[by], since)
    if by == "day":
        rows.reverse()
    if sort:
        rows.sort(key=lambda row: -(row[1].cost or 0))
    page = await paged(request, rows)
    keys = [key for key, _ in page.rows if key or by == "place"]
    total, unpriced = await backend.db.read(activity.total_usage, settings, since)
    return await render(
        request,
        "usage.html",
        page=page,
        total=total,
        unpriced=unpriced,
        places=await backend.labels(keys if by == "place" else []),
        people=await backend.db.read(people, keys if by == "person" else []),
        nobody=activity.NOBODYS_NAME,
        by=by,
        days=days,
        sort=sort,
        groupings=GROUPINGS,
    )
