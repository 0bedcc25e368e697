"""The archives and the knowledge sources."""

from aiohttp import web

from bot.console.backend import backend_of
from bot.console.rendering import page_of, render, slice_for
from bot.operations import archives, knowledge

routes = web.RouteTableDef()


@routes.get("/sources")
async def sources(request: web.Request) -> web.Response:
    backend = backend_of(request)
    page = page_of(request, await backend.db.read(archives.listed, backend.settings(), slice_for(request)))
    return await render(
        request,
        "sources.html",
        page=page,
        coverage=await backend.db.read(archives.coverage),
        places=await backend.labels([one.channel for one in page.rows]),
        knowledge=await backend.db.read(knowledge.overviews, backend.settings()),
    )
