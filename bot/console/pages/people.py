"""A person's blocks, reminders and tasks; their export and their erasure."""

from aiohttp import web

from adapters.registry import is_person_key
from bot.console.backend import backend_of
from bot.console.rendering import done, field, number_in, paged, render
from bot.operations import people, places
from bot.schedule.times import in_words
from bot.storage import browsing, moderation, reminders
from bot.storage.browsing import Slice

routes = web.RouteTableDef()


@routes.get("/people")
async def listing(request: web.Request) -> web.Response:
    db, words = backend_of(request).db, field(request, "q")

    async def read(part: Slice) -> list[places.Label]:
        keys = list(await db.read(browsing.named_people, words, part))
        if not (keys or part.offset) and is_person_key(words):  # someone who has never been seen
            keys = [words]
        return list((await db.read(places.people, keys)).values())

    return await render(request, "people.html", page=await paged(request, read), words=words)


@routes.get("/people/{key:[^/]+}")
async def person(request: web.Request) -> web.Response:
    backend, key = backend_of(request), _key(request)
    profile = await backend.db.read(people.profile, key)
    return await render(
        request,
        "person.html",
        person=profile,
        facts=await backend.facts.of(key) if backend.shows_private else None,
        places=await backend.labels({one.thread_id for one in profile.reminders}),
        hides=backend.hides,
        in_words=in_words,
    )


@routes.post("/people/{key:[^/]+}/{action:block|unblock}")
async def block(request: web.Request) -> web.StreamResponse:
    db, key, action = backend_of(request).db, _key(request), request.match_info["action"]
    space = str((await request.post()).get("space"))
    if space not in (await db.read(people.profile, key)).spaces:
        raise web.HTTPBadRequest(reason="The bot knows no such server or workspace on their platform.")
    await db.write(moderation.set_blocked, key, space, action == "block")
    return await done(request, f"They are {action}ed there.", "people", key)


@routes.post("/people/{key:[^/]+}/cancel/{number}")
async def cancel(request: web.Request) -> web.StreamResponse:
    key = _key(request)
    await backend_of(request).db.write(reminders.delete, key, number_in(request, "number", 0))
    return await done(request, "It is cancelled.", "people", key)


@routes.get("/people/{key:[^/]+}/export")
async def export(request: web.Request) -> web.Response:
    backend = backend_of(request)
    body = await people.export(backend.db, backend.facts, backend.operator, _key(request))
    saved_as = {"Content-Disposition": 'attachment; filename="threadkeep-export.json"'}
    return web.Response(body=body, content_type="application/json", headers=saved_as)


@routes.get("/people/{key:[^/]+}/erase")
async def confirm(request: web.Request) -> web.Response:
    return await render(
        request, "erase.html", person=await backend_of(request).db.read(people.profile, _key(request))
    )


@routes.post("/people/{key:[^/]+}/erase")
async def erase(request: web.Request) -> web.StreamResponse:
    backend, key = backend_of(request), _key(request)
    erasure = await backend.start_erasure(people.erase(backend.db, backend.facts, backend.eraser, key))
    if not erasure.done():
        notice = "They are being erased. The overview's queue shows what is left."
    elif erasure.result().known:
        notice = "They are erased."
    else:
        notice = "Nothing was kept about them: check the key. What they wrote before now will not be read in."
    return await done(request, notice, "people", key)


def _key(request: web.Request) -> str:
    if not is_person_key(key := field(request, "key")):
        raise web.HTTPNotFound(reason="A person's key looks like discord:12, slack:T01:U02 or terminal:Ann.")
    return key
