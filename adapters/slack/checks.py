"""The Slack part of `threadkeep doctor`."""

import asyncio

import aiohttp
from yarl import URL

from adapters.base import Finding, PlatformError, Unavailable
from adapters.slack.api import Api, network_errors, proxy_for
from adapters.slack.tokens import BadToken, identify, socket_url

SCOPES_FIX = "Add them under OAuth & Permissions > Bot Token Scopes, then reinstall the app."
JOIN_FIX = (
    "For the bot to join channels, add the scope channels:join under OAuth & Permissions and the bot events "
    "channel_created and channel_unarchive under Event Subscriptions, then reinstall the app."
)
STRAY_FIX = "Each connection takes a share of the events: stop any process that is not this installation's."
_NETWORK_FIX = "Check the network, the proxy variables and slack.api_url, then try again."
_HELLO_SECONDS = 10
# No token of ours can read these settings, and the bot works without them.
_APP_SETTINGS = Finding(
    "Slack buttons",
    "ok",
    "Slack does not say whether these are set. Buttons need Interactivity & Shortcuts turned on. "
    "The bot events member_joined_channel and member_left_channel keep track of who reads a channel. "
    "Votes on answers need the bot events reaction_added and reaction_removed.",
)
_NO_VOTES = Finding(
    "Slack votes",
    "warning",
    "Thumbs up and down on answers are not recorded. Everything else works without them.",
    "Add the scope reactions:read under OAuth & Permissions and the bot events reaction_added and "
    "reaction_removed under Event Subscriptions, then reinstall the app.",
)


async def check_bot(api: Api) -> list[Finding]:
    try:
        me = await identify(api)
    except PlatformError as error:
        return [_failure("Slack bot token", error)]
    token = Finding("Slack bot token", "ok", f"@{me.name} in {me.team_name}")
    votes = [] if me.sees_reactions else [_NO_VOTES]
    if missing := ", ".join(me.missing_scopes):
        return [token, Finding("Slack scopes", "failure", f"Missing: {missing}.", SCOPES_FIX), *votes]
    return [token, Finding("Slack scopes", "ok", "All that are required are granted."), _APP_SETTINGS, *votes]


async def check_app(api: Api, app_token: str | None) -> list[Finding]:
    try:
        url = await socket_url(str(api.url), app_token)
    except PlatformError as error:
        return [_failure("Slack app token", error)]
    return [Finding("Slack app token", "ok", "It can open Socket Mode."), await _check_connections(api, url)]


async def _check_connections(api: Api, url: str) -> Finding:
    check = "Slack connections"
    try:
        others = await _count_connections(api, url) - 1
    except Unavailable as error:
        return _failure(check, error)
    if others:
        detail = f"Socket Mode connections already open: {others}. A running Threadkeep holds one."
        return Finding(check, "warning", detail, STRAY_FIX)
    return Finding(check, "ok", "No other Socket Mode connection is open.")


async def _count_connections(api: Api, url: str) -> int:
    """Read the `hello` frame and disconnect. An event sent here gets no ack, so Slack sends it again."""
    with network_errors():
        async with (
            asyncio.timeout(_HELLO_SECONDS),
            api.session.ws_connect(url, proxy=proxy_for(URL(url))) as socket,
        ):
            async for frame in socket:
                if frame.type is aiohttp.WSMsgType.TEXT and (hello := frame.json()).get("type") == "hello":
                    return int(hello.get("num_connections", 1))
    raise Unavailable("Slack closed the socket without a greeting.")


def _failure(check: str, error: PlatformError) -> Finding:
    if isinstance(error, BadToken):
        return Finding(check, "failure", f"{error.problem}.", f"{error.fix[0].upper()}{error.fix[1:]}.")
    return Finding(check, "failure", str(error), _NETWORK_FIX)
