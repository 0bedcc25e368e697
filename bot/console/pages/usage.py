"""Tokens and cost."""

from aiohttp import web

from bot.console.backend import backend_of
from bot.console.rendering import field, number_in, page_of, read_page, render
from bot.operations import usage as operation
from bot.operations.activity import days_ago
from bot.operations.places import people
from bot.storage.usage import Grouping

routes = web.RouteTableDef()

GROUPINGS: dict[str, Grouping] = {"day": "day", "person": "person", "place": "channel", "model": "model"}
MOST_DAYS = 36_500


@routes.get("/usage")
async def usage(request: web.Request) -> web.Response:
    backend, by = backend_of(request), field(request, "by") or "day"
    if by not in GROUPINGS:
        raise web.HTTPBadRequest(reason=f"Usage is shown by {', '.join(GROUPINGS)}.")
    days = min(max(number_in(request, "days", 30), 1), MOST_DAYS)
    sort = "cost" if field(request, "sort") == "cost" else ""
    asked = backend.settings(), GROUPINGS[by], days_ago(days - 1)
    report = await read_page(
        request,
        lambda part: backend.db.read(operation.page, *asked, part, by_cost=bool(sort)),
        lambda report: len(report.tables[GROUPINGS[by]]),
    )
    page = page_of(request, report.tables[GROUPINGS[by]])
    places = await backend.labels([row.key for row in page.rows] if by == "place" else [])
    return await render(
        request,
        "usage.html",
        report=report,
        page=page,
        places=places,
        people=await backend.db.read(people, [row.key for row in page.rows if by == "person" and row.key]),
        by=by,
        days=days,
        sort=sort,
        groupings=GROUPINGS,
    )
