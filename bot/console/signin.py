"""Who may see the console: the password, a link that works once, and a guard against cross-site requests."""

import secrets
from collections.abc import MutableMapping

import structlog
from aiohttp import web
from aiohttp.typedefs import Handler
from aiohttp_session import get_session, new_session
from cachetools import TTLCache

from bot.console.rendering import path, render

log = structlog.get_logger()

SESSION_SECONDS = 12 * 3600
MOST_GUESSES, MOST_GUESSES_IN_ALL, LOCKOUT_SECONDS = 5, 100, 300

routes = web.RouteTableDef()


class Authenticator:
    """Holds the password, the token of the one-time link, the open sessions and the wrong guesses."""

    def __init__(self, password: str | None, link_token: str | None = None) -> None:
        self.password = password
        self.link_token = link_token
        # Sessions are listed here too, so that signing out also ends a copy of the cookie.
        self.sessions: MutableMapping[str, bool] = TTLCache(1000, SESSION_SECONDS)
        self.guesses: MutableMapping[str | None, int] = TTLCache(MOST_GUESSES_IN_ALL, LOCKOUT_SECONDS)

    def is_locked(self, address: str | None) -> bool:
        return (
            self.guesses.get(address, 0) >= MOST_GUESSES or sum(self.guesses.values()) >= MOST_GUESSES_IN_ALL
        )


AUTH = web.AppKey("authenticator", Authenticator)


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Require a session, and for an action also its token, which our forms hold and no other site knows."""
    is_action = request.method not in ("GET", "HEAD")
    if is_action and request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        raise web.HTTPForbidden(reason="That request came from another site, so nothing was done.")
    if request.match_info.route.name in ("form", "sign_in", "static"):
        return await handler(request)
    session = await get_session(request)
    if (token := session.get("token")) not in request.config_dict[AUTH].sessions:
        if not (is_action or request.match_info.http_exception):
            session["wanted"] = str(request.rel_url)  # one of our own pages, to go to after signing in
        raise web.HTTPSeeOther(path("login"))
    if is_action and not _matches((await request.post()).get("token"), token):
        raise web.HTTPForbidden(reason="That form is out of date, so nothing was done. Load its page again.")
    return await handler(request)


@routes.get("/login", name="form", allow_head=False)
async def form(request: web.Request) -> web.StreamResponse:
    auth = request.config_dict[AUTH]
    if "token" not in request.query:
        return await _form(request)
    if not _matches(request.query["token"], auth.link_token):
        return await _form(request, 401, "That link has been used already.")
    auth.link_token = None
    return await _let_in(request)


@routes.post("/login", name="sign_in")
async def sign_in(request: web.Request) -> web.StreamResponse:
    auth, guess = request.config_dict[AUTH], (await request.post()).get("password")
    if auth.is_locked(request.remote):
        return await _form(request, 429, "There were too many wrong guesses. Try again in five minutes.")
    if not _matches(guess, auth.password):
        auth.guesses[request.remote] = auth.guesses.get(request.remote, 0) + 1
        log.warning("console_sign_in_failed", address=request.remote)
        return await _form(request, 401, "That is not the password.")
    return await _let_in(request)


@routes.post("/logout")
async def sign_out(request: web.Request) -> web.StreamResponse:
    session = await get_session(request)
    request.config_dict[AUTH].sessions.pop(session["token"], None)
    session.invalidate()
    raise web.HTTPSeeOther(path("login"))


async def _let_in(request: web.Request) -> web.StreamResponse:
    wanted = (await get_session(request)).get("wanted", path(""))
    session = await new_session(request)
    session["token"] = secrets.token_urlsafe()
    request.config_dict[AUTH].sessions[session["token"]] = True
    raise web.HTTPSeeOther(wanted)


async def _form(request: web.Request, status: int = 200, problem: str = "") -> web.StreamResponse:
    has_password = bool(request.config_dict[AUTH].password)
    return await render(request, "login.html", status=status, problem=problem, has_password=has_password)


def _matches(given: object, secret: str | None) -> bool:
    if not (secret and isinstance(given, str)):
        return False
    return secrets.compare_digest(*(text.encode(errors="replace") for text in (given, secret)))
