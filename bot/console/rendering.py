"""What the pages share: addresses, fields, paging, rendering, and the templates' filters."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import quote, urlencode

import aiohttp_jinja2
from aiohttp import web
from aiohttp_session import get_session

from adapters.text import storable
from bot.console.backend import backend_of
from bot.storage.browsing import Slice
from bot.wording import counted, iso_time

T = TypeVar("T")

ROOT = "/console"
PAGE_SIZE = 25
LONGEST_FIELD = 2000

FILTERS: dict[str, Callable[..., str]] = {
    "when": lambda seconds: iso_time(seconds)[:16].replace("T", " ") if seconds else "never",
    "number": lambda number: f"{number:,}",
    "money": lambda cost: "–" if cost is None else f"{cost:,.4f}" if cost < 1 else f"{cost:,.2f}",
    "counted": counted,
}


def path(*parts: str, **query: object) -> str:
    """A page's address. An id may hold any character."""
    asked = urlencode({name: value for name, value in query.items() if value})
    return "/".join([ROOT, *(quote(part, safe=":") for part in parts)]) + (f"?{asked}" if asked else "")


async def done(request: web.Request, notice: str, *parts: str) -> web.StreamResponse:
    """End an action: go to a page, which shows the notice once."""
    (await get_session(request))["notice"] = notice
    raise web.HTTPSeeOther(path(*parts))


async def render(request: web.Request, template: str, *, status: int = 200, **values: Any) -> web.Response:
    session = await get_session(request)
    common = {
        "token": session.get("token"),
        "notice": session.pop("notice", None),
        "section": request.path.removeprefix(ROOT).strip("/").partition("/")[0],
        "shows_private": backend_of(request).shows_private,
    }
    return aiohttp_jinja2.render_template(template, request, common | values, status=status)


def field(request: web.Request, name: str) -> str:
    """Read a value from the path or the query of a request's address."""
    value = request.match_info.get(name) or request.query.get(name, "").strip()
    if len(value) > LONGEST_FIELD:
        raise web.HTTPBadRequest(reason=f"A field can have at most {LONGEST_FIELD:,} characters.")
    return storable(value)


def number_in(request: web.Request, name: str, default: int) -> int:
    value = field(request, name) or str(default)
    if not (value.isascii() and value.isdecimal() and len(value) <= 15):
        raise web.HTTPBadRequest(reason=f"The value of {name} must be a whole number.")
    return int(value)


@dataclass(frozen=True)
class Paged(Generic[T]):
    """One page of a list, with the addresses of its neighbours."""

    rows: Sequence[T]
    previous: str | None
    next: str | None


async def paged(
    request: web.Request, source: Sequence[T] | Callable[[Slice], Awaitable[Sequence[T]]]
) -> Paged[T]:
    """Take the page that is asked for from a list or a query. A page past the last redirects to the last."""

    async def read(offset: int, limit: int) -> Sequence[T]:
        return await source(Slice(offset, limit)) if callable(source) else source[offset : offset + limit]

    def address(page: int) -> str:
        return str(request.rel_url.update_query(page=page))

    number = max(number_in(request, "page", 1), 1)
    offset = (number - 1) * PAGE_SIZE
    rows = await read(offset, PAGE_SIZE + 1)  # the extra row tells whether another page follows
    if offset and not rows:
        raise web.HTTPSeeOther(address(max(len(await read(0, offset)) - 1, 0) // PAGE_SIZE + 1))
    following = address(number + 1) if len(rows) > PAGE_SIZE else None
    return Paged(rows[:PAGE_SIZE], address(number - 1) if offset else None, following)
