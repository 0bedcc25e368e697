"""What went unanswered or was voted down, and the verified answers."""

from aiohttp import web

from bot.console.backend import backend_of
from bot.console.rendering import done, number_in, paged, render
from bot.operations import questions, verified
from bot.storage.history import Message

routes = web.RouteTableDef()


@routes.get("/questions")
async def listing(request: web.Request) -> web.Response:
    backend = backend_of(request)
    groups = await questions.grouped(backend.db, backend.gate, backend.operator, backend.settings())
    page = await paged(request, groups)
    answers = await verified.listing(backend.db, backend.operator)
    thread_ids = {miss.question.thread_id for group in page.rows for miss in group}
    return await render(
        request,
        "questions.html",
        page=page,
        verified=answers,
        places=await backend.labels(thread_ids.union(one.thread_id for one in answers)),
        link=backend.sources.link,
        latest=questions.LATEST,
    )


@routes.get("/questions/verified/{number}/delete")
async def confirm(request: web.Request) -> web.Response:
    return await render(request, "delete_verified.html", answer=await _verified_answer(request))


@routes.post("/questions/verified/{number}/delete")
async def delete(request: web.Request) -> web.StreamResponse:
    number = (await _verified_answer(request)).details["number"]
    await verified.delete(backend_of(request).db, number)
    return await done(request, f"Verified answer {number} is deleted.", "questions")


async def _verified_answer(request: web.Request) -> Message:
    backend = backend_of(request)
    for answer in await verified.listing(backend.db, backend.operator):
        if answer.details["number"] == number_in(request, "number", 0):
            return answer
    raise web.HTTPNotFound(reason="There is no such verified answer. It may have been deleted already.")
