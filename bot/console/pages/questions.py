"""What went unanswered or was voted down, and the verified answers."""

from aiohttp import web

from bot.console.backend import backend_of
from bot.console.rendering import done, number_in, page_of, render, slice_for
from bot.operations import questions, verified

routes = web.RouteTableDef()


@routes.get("/questions")
async def listing(request: web.Request) -> web.Response:
    backend, part = backend_of(request), slice_for(request)
    groups = await questions.grouped(backend.gate, backend.operator, backend.settings())
    page = page_of(request, groups[part.offset : part.offset + part.limit])
    answers = await verified.listing(backend.operator)
    thread_ids = {miss.question.thread_id for group in page.rows for miss in group}
    return await render(
        request,
        "questions.html",
        page=page,
        verified=answers,
        places=await backend.labels(thread_ids.union(one.thread_id for one in answers)),
        link=backend.finder.sources.link,
        latest=questions.LATEST,
    )


@routes.post("/questions/verified/{number}/delete")
async def delete(request: web.Request) -> web.StreamResponse:
    backend, number = backend_of(request), number_in(request, "number", 0)
    if all(one.number != number for one in await verified.listing(backend.operator)):
        raise web.HTTPNotFound(reason="There is no such verified answer. It may have been deleted already.")
    await verified.delete(backend.db, number)
    return await done(request, f"Verified answer {number} is deleted.", "questions")
