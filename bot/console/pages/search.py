"""What recall would give the model, for a person in a place."""

from aiohttp import web

from agent.memory.recall import Excerpt
from bot.console.backend import Backend, backend_of
from bot.console.rendering import field, render
from bot.errors import SetupError
from bot.operations import search as operation
from bot.storage import browsing
from bot.storage.browsing import Slice

routes = web.RouteTableDef()

SUGGESTED = Slice(0, 50)


@routes.get("/search")
async def search(request: web.Request) -> web.Response:
    backend = backend_of(request)
    asked = {name: field(request, name) for name in ("q", "in", "as")}
    found, warning = None, None
    if asked["q"]:
        try:
            found, warning = await _recall(backend, asked["q"], asked["in"], asked["as"] or None)
        except SetupError as error:
            warning = str(error)
    recent = await backend.db.read(browsing.last_used_threads, "", SUGGESTED, dm_titles=False)
    return await render(
        request,
        "search.html",
        asked=asked,
        found=found,
        warning=warning,
        places=(await backend.labels(recent)).values(),
        people=await backend.db.read(browsing.named_people, "", SUGGESTED),
    )


async def _recall(
    backend: Backend, text: str, thread_id: str, person: str | None
) -> tuple[list[Excerpt], str | None]:
    """Hidden results leave no mark, or trying words would tell what a DM holds."""
    operation.check(thread_id, person)
    unreached = await backend.reach(thread_id)
    audience = await operation.audience_of(backend.gate, backend.settings(), thread_id, person)
    found = await operation.search(backend.finder, backend.facts, audience, text, is_recall=True)
    sources = await backend.labels({one.thread_id for one in found})
    shown = [one for one in found if one.is_document or not backend.hides(sources[one.thread_id])]
    return shown, unreached and f"{unreached} So no other channel is searched."
