"""Checks the bot token and the app token, and fetches what each gives: an identity, and a socket URL."""

import asyncio
import re
from dataclasses import dataclass

from slack_sdk.web.async_slack_response import AsyncSlackResponse

from adapters import ids
from adapters.base import Refused, Unavailable
from adapters.slack.api import Api, Json, SlackRefused, connect
from adapters.slack.manifest import JOIN_SCOPE, SCOPES, VOTES_SCOPE

_SECONDS = 10
FIXES = {
    "SLACK_BOT_TOKEN": "copy the Bot User OAuth Token (xoxb-...) from the app's OAuth & Permissions page",
    "SLACK_APP_TOKEN": "copy an app-level token (xapp-...) with connections:write from Basic Information",
}


class BadToken(Refused):
    def __init__(self, variable: str, problem: str) -> None:
        self.problem = f"{variable} {problem}"
        self.fix = FIXES[variable]
        super().__init__(f"{self.problem}: {self.fix}.")


@dataclass(frozen=True)
class Identity:
    """The bot, and the workspace where it is installed."""

    team: str
    team_name: str
    url: str  # the workspace's web address
    user: str
    bot: str
    name: str
    missing_scopes: tuple[str, ...]
    can_join: bool
    sees_reactions: bool

    @property
    def space(self) -> str:
        return f"slack:{self.team}"

    def thread_id(self, channel: str, thread_ts: str | None = None) -> str:
        return ids.slack_thread(self.team, channel, thread_ts)

    def wrote(self, message: Json) -> bool:
        return message.get("user") == self.user or message.get("bot_id") == self.bot


async def identify(api: Api) -> Identity:
    answer = await _try_token(api, "SLACK_BOT_TOKEN", "auth.test")
    if not answer.get("bot_id"):  # auth.test accepts people's tokens and app-level ones too
        raise BadToken("SLACK_BOT_TOKEN", "is not a bot's token")
    granted = answer.headers.get("x-oauth-scopes", "").replace(",", " ").split()
    return Identity(
        team=answer["team_id"],
        team_name=answer["team"],
        url=answer.get("url", ""),
        user=answer["user_id"],
        bot=answer["bot_id"],
        name=answer["user"],
        missing_scopes=tuple(scope for scope in SCOPES if scope not in granted),
        can_join=JOIN_SCOPE in granted,
        sees_reactions=VOTES_SCOPE in granted,
    )


async def socket_url(api_url: str, app_token: str | None) -> str:
    """An address for one Socket Mode connection. Asking for it does not connect."""
    async with connect(api_url, app_token or "") as api:
        return str((await _try_token(api, "SLACK_APP_TOKEN", "apps.connections.open"))["url"])


async def _try_token(api: Api, variable: str, method: str) -> AsyncSlackResponse:
    if not api.token:
        raise BadToken(variable, "is not set")
    if not re.fullmatch(r"[!-~]+", api.token):
        raise BadToken(variable, "holds characters that no token has")
    try:
        async with asyncio.timeout(_SECONDS):
            return await api.request(method, {})
    except SlackRefused as refusal:
        raise BadToken(variable, f"was refused by Slack ({refusal.code})") from None
    except TimeoutError:
        raise Unavailable(f"Slack did not answer within {_SECONDS} seconds.") from None
