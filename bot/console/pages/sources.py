"""The archives and the knowledge sources."""

from aiohttp import web

from bot.console.backend import backend_of
from bot.console.rendering import page_of, read_page, render
from bot.operations import archives, knowledge

routes = web.RouteTableDef()


@routes.get("/sources")
async def sources(request: web.Request) -> web.Response:
    backend = backend_of(request)
    rows = await read_page(request, lambda part: backend.db.read(archives.listed, backend.settings(), part))
    page = page_of(request, rows)
    return await render(
        request,
        "sources.html",
        page=page,
        coverage=await backend.db.read(archives.coverage),
        places=await backend.labels([one.channel for one in page.rows]),
        knowledge=await backend.db.read(knowledge.overviews, backend.settings()),
    )
