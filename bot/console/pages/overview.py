"""Whether the bot is well; its platforms, models, queue and failures; and the last month."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aiohttp import web

from bot import jobs
from bot.console.backend import NOT_SET_UP, Status, backend_of
from bot.console.rendering import render
from bot.operations import activity
from bot.storage.activity import failed_question
from bot.wording import counted

routes = web.RouteTableDef()

FAILING_FROM = 3  # turns that have failed in a row
STUCK_SECONDS, RECENT_SECONDS = 120, 3600
DOCTOR = "`threadkeep doctor` checks the set-up, and says what to change."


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
