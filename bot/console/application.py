"""The console as an aiohttp application, to be mounted under `ROOT`."""

import secrets
import warnings
from http import HTTPStatus
from pathlib import Path

import aiohttp_jinja2
import aiohttp_session
import structlog
from aiohttp import web
from aiohttp.typedefs import Handler
from aiohttp_session.cookie_storage import EncryptedCookieStorage
from cryptography.fernet import Fernet
from jinja2 import PackageLoader, StrictUndefined

from bot.console import rendering, signin
from bot.console.backend import BACKEND, Backend
from bot.console.pages import people, questions, search, status, threads
from bot.console.rendering import ROOT, render
from bot.errors import SetupError
from bot.storage.database import is_outage

log = structlog.get_logger()

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; "
        "frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def make(backend: Backend, auth: signin.Authenticator) -> web.Application:
    """Build the console. Its cookies are encrypted with a new key, so a restart signs everyone out."""
    # aiohttp-session stores its state under plain strings, and the warning would break a JSON log.
    warnings.filterwarnings("ignore", category=web.NotAppKeyWarning, module="aiohttp_session")
    cookies = EncryptedCookieStorage(
        Fernet(Fernet.generate_key()),
        cookie_name=f"threadkeep_{secrets.token_hex(4)}",  # a browser shares cookies between a host's ports
        max_age=signin.SESSION_SECONDS,
        path=ROOT,
        secure=backend.settings().console.https or None,
        samesite="Lax",
    )
    app = web.Application(middlewares=[aiohttp_session.session_middleware(cookies), _explain, signin.guard])
    app[BACKEND], app[signin.AUTH] = backend, auth
    app.on_response_prepare.append(_add_headers)
    templates = aiohttp_jinja2.setup(
        app,
        loader=PackageLoader("bot.console"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        filters=rendering.FILTERS,
    )
    templates.globals["path"] = rendering.path
    for module in (signin, status, threads, questions, search, people):
        app.add_routes(module.routes)
    app.router.add_static("/static", Path(__file__).with_name("static"), name="static")
    return app


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Every failure becomes a page that says what to do."""
    try:
        return await handler(request)
    except web.HTTPError as error:
        code, words = error.status, error.reason
    except SetupError as error:
        code, words = 400, str(error)
    except web.HTTPException:
        raise
    except Exception as error:
        log.error("console_failed", exc_info=error)
        code = 503 if is_outage(error) else 500
        words = "The database does not answer." if code == 503 else "The bot's log has the cause."
    return await render(request, "error.html", status=code, title=HTTPStatus(code).phrase, words=words)
