"""Finding a thread, reading it, its checkpoints, and forgetting it."""

from aiohttp import web

from bot.console.backend import backend_of
from bot.console.rendering import done, field, number_in, paged, path, render
from bot.operations import questions, threads
from bot.operations.inspection import checkpoints_of
from bot.operations.places import Label, words_in
from bot.storage import browsing, history
from bot.storage.browsing import Slice

routes = web.RouteTableDef()

MESSAGES = 40  # on a page


@routes.get("/threads")
async def listing(request: web.Request) -> web.Response:
    backend, words = backend_of(request), field(request, "q")

    async def read(part: Slice) -> list[tuple[Label, float]]:
        last_uses = await backend.db.read(
            browsing.last_used_threads, words_in(words), part, dm_titles=backend.shows_private
        )
        places = await backend.labels(last_uses)
        return [(places[thread_id], last_use) for thread_id, last_use in last_uses.items()]

    return await render(request, "threads.html", page=await paged(request, read), words=words)


@routes.get("/threads/{id:[^/]+}")
async def thread(request: web.Request) -> web.Response:
    backend, place = backend_of(request), await _place(request)
    states = await checkpoints_of(backend.conversations, place.id)
    if backend.hides(place):
        return await render(request, "thread.html", place=place, states=states, is_hidden=True)
    before = number_in(request, "before", 0)
    newest_first = await backend.db.read(history.page_before, place.id, before, MESSAGES + 1)
    page = newest_first[:MESSAGES][::-1]
    messages = [line.found for line in await backend.operator.permit(page)]
    given = await backend.explainer.for_operator(backend.operator, messages)
    return await render(
        request,
        "thread.html",
        place=place,
        states=states,
        is_hidden=False,
        messages=messages,
        given=given,
        places=await backend.labels({one.excerpt.thread_id for it in given.values() for one in it.excerpts}),
        votes=await backend.db.read(questions.tallies, backend.settings(), [one.seq for one in messages]),
        older=path("threads", place.id, before=page[0].seq) if len(newest_first) > MESSAGES else None,
        newest=path("threads", place.id) if before else None,
    )


@routes.get("/threads/{id:[^/]+}/checkpoints/{checkpoint}")
async def checkpoint(request: web.Request) -> web.Response:
    backend, place = backend_of(request), await _place(request)
    for state in await checkpoints_of(backend.conversations, place.id):
        if state["checkpoint_id"] == field(request, "checkpoint"):
            return await render(
                request, "checkpoint.html", place=place, state=state, is_hidden=backend.hides(place)
            )
    raise web.HTTPNotFound(reason="That checkpoint is no longer kept.")


@routes.get("/threads/{id:[^/]+}/forget")
async def confirm(request: web.Request) -> web.Response:
    return await render(request, "forget.html", place=await _place(request))


@routes.post("/threads/{id:[^/]+}/forget")
async def forget(request: web.Request) -> web.StreamResponse:
    backend, place = backend_of(request), await _place(request)
    erasure = await backend.start_erasure(threads.forget(backend.db, place.id))
    notice = (
        "It is forgotten."
        if erasure.done()
        else "It is being forgotten. The overview's queue shows what is left."
    )
    return await done(request, notice, "threads")


async def _place(request: web.Request) -> Label:
    [place] = (await backend_of(request).labels([field(request, "id")])).values()
    if not place.is_known:
        raise web.HTTPNotFound(reason="There is no such thread.")
    return place
