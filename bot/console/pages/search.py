"""What recall would give the model, for a person in a place, and why the gate leaves a channel out."""

from collections import defaultdict
from typing import Any

from aiohttp import web

from adapters.registry import platform_for
from bot.console.backend import Backend, backend_of
from bot.console.rendering import field, render
from bot.errors import SetupError
from bot.operations import places
from bot.operations.places import Label
from bot.operations.view_as import check_ids, owner_of_dm
from bot.privacy.permit import Reason
from bot.storage import browsing
from bot.storage.browsing import Slice

routes = web.RouteTableDef()

SUGGESTED = Slice(0, 50)
UNKNOWN = {
    "in": "The bot knows no place called “{}”. For one where it has never been used, paste the id.",
    "as": "The bot knows nobody called “{}”. For someone who has never written, paste the key.",
}


@routes.get("/search")
async def search(request: web.Request) -> web.Response:
    backend = backend_of(request)
    db, asked = backend.db, {name: field(request, name) for name in ("q", "in", "as")}
    meant: dict[str, list[Label]] = {}
    if asked["in"]:
        meant["in"] = await db.read(places.places_called, asked["in"], dm_titles=backend.shows_private)
    if asked["as"]:
        there = meant["in"][0].id if len(meant.get("in", ())) == 1 else ""
        meant["as"] = await db.read(places.people_called, asked["as"], there)
    chosen = {name: found[0] for name, found in meant.items() if len(found) == 1}
    warnings = [UNKNOWN[name].format(asked[name]) for name, found in meant.items() if not found]
    results = None
    if asked["q"] and not meant:
        warnings.append("Choose a place, a person, or both.")
    elif meant and len(chosen) == len(meant):
        try:
            results = await _recall(backend, asked["q"], chosen.get("in"), chosen.get("as"), warnings)
        except SetupError as error:
            warnings.append(_by_name(str(error), *chosen.values()))
    recent = await db.read(browsing.last_used_threads, "", SUGGESTED, dm_titles=False)
    return await render(
        request,
        "search.html",
        asked=asked | {name: str(one) for name, one in chosen.items() if one.is_named},
        ambiguous={name: found for name, found in meant.items() if len(found) > 1},
        results=results,
        warnings=warnings,
        places=(await backend.labels(recent)).values(),
        people=(await db.read(places.people, await db.read(browsing.named_people, "", SUGGESTED))).values(),
    )


async def _recall(
    backend: Backend, text: str, place: Label | None, asker: Label | None, warnings: list[str]
) -> dict[str, Any]:
    """Search as a person in a place, or without a place, in their DM. Add any outage to `warnings`.

    Hidden results leave no mark, or trying words would tell what a DM holds.
    """
    db, view_as = backend.db, backend.view_as
    person = asker.id if asker else None
    if place and not person:
        person = await db.read(owner_of_dm, place.id)
    thread_id = place.id if place else await db.read(browsing.dm_of, str(person))
    platform = platform_for(anywhere := thread_id or str(person))
    outages = [cause] if (cause := await backend.reach(anywhere)) else []
    if thread_id:
        check_ids(thread_id, person)
        audience = await view_as.audience(thread_id, person, must_exist=True, on_outage=outages.append)
    else:
        audience = view_as.unopened_dm(anywhere)
    found = await backend.typed_search.run(audience, text, is_recall=True) if text else []
    reasons = await view_as.channel_reasons(audience, is_down=bool(outages))
    if outages or Reason.UNKNOWN in reasons.values():
        warnings.append(
            " ".join([f"{platform.title} cannot be reached, so this may be incomplete.", *outages])
        )
    labels = await backend.labels({*reasons, *(one.thread_id for one in found)})
    channels = defaultdict(list)
    for channel, reason in reasons.items():
        channels[reason].append(labels[channel])
    shown = [one for one in found if one.is_document or not backend.hides(labels[one.thread_id])]
    return {"found": shown, "places": labels, "channels": channels}


def _by_name(sentence: str, *labels: Label) -> str:
    """Reword an error of the command line for the console, with names in place of ids."""
    for label in labels:
        sentence = sentence.replace(label.id, str(label))
    return sentence.replace(" (--as)", "")
