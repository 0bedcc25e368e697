"""Buttons as Slack's blocks, the clicks on them, and the response URL of a click or a slash command."""

import asyncio
import json
from dataclasses import asdict, dataclass
from typing import Self

from yarl import URL

from adapters.base import Button, Buttons, Guard, Refused, suppress_codes
from adapters.slack.api import (
    Api,
    Json,
    RateLimited,
    network_errors,
    proxy_for,
    rate_limit_retries,
    rate_limited,
)
from adapters.slack.mrkdwn import clip, escape

_OURS = "threadkeep:"
_OF_COMMAND = f"{_OURS}command:"
_SECONDS = 5
_MAX_WAIT = 3  # seconds of 429s; someone is waiting, and a reply has other ways to go


def button_rows(buttons: Buttons, *, of_command: bool = False) -> list[Json]:
    """A row's id tells whether it went out through a response URL, where the bot may not be a member."""
    prefix = _OF_COMMAND if of_command else _OURS
    return [
        {
            "type": "actions",
            "block_id": f"{prefix}{number}",
            "elements": [_element(index, button) for index, button in enumerate(row)],
        }
        for number, row in enumerate(buttons)
    ]


def our_action(payload: Json) -> Json | None:
    """What was clicked, if it is one of the bot's own buttons under a message."""
    if payload.get("container", {}).get("type") != "message":
        return None
    actions = (each for each in payload.get("actions", ()) if each.get("action_id", "").startswith(_OURS))
    return next((action for action in actions if action.get("value")), None)


@dataclass(frozen=True)
class Clicked:
    """Which row was clicked. It is stored as `Address.clicked`, so that any process can remove the row."""

    ts: str
    row: str
    url: str
    ephemeral: bool
    replacement: Json | None  # for the response URL, where the Web API may be unable to edit the message

    @classmethod
    def of(cls, payload: Json, action: Json) -> Self:
        container, row = payload["container"], action["block_id"]
        replacement = None
        if ephemeral := bool(container.get("is_ephemeral")):  # Slack never gives such a message back
            replacement = {"text": f"You chose {escape(action['text']['text'])}."}
        elif row.startswith(_OF_COMMAND):
            replacement = _without(row, payload.get("message", {}))
        return cls(container["message_ts"], row, payload.get("response_url", ""), ephemeral, replacement)

    @classmethod
    def parse(cls, stored: str) -> Self:
        return cls(**json.loads(stored))

    def __str__(self) -> str:
        return json.dumps(asdict(self))

    async def remove(self, api: Api, channel: str, root: str | None) -> None:
        try:
            if not self.ephemeral:
                return await self._edit_out(api, channel, root)
        except Refused:
            if not self.replacement:
                raise
        if self.replacement:
            await ResponseUrl(self.url, "").send(api, {**self.replacement, "replace_original": True})
        return None

    async def _edit_out(self, api: Api, channel: str, root: str | None) -> None:
        """Start from the message as it is now: another row may have gone since the click."""
        method = "conversations.replies" if root else "conversations.history"
        only: Json = {"oldest": self.ts, "latest": self.ts, "inclusive": True, "ts": root}
        with suppress_codes("message_not_found", "thread_not_found"):
            for message in (await api.call(method, channel=channel, max_wait=_MAX_WAIT, **only))["messages"]:
                if message["ts"] == self.ts and (rest := _without(self.row, message)):
                    await api.call("chat.update", channel=channel, ts=self.ts, max_wait=_MAX_WAIT, **rest)


def _without(row: str, message: Json) -> Json | None:
    """A message's content without a row, or None if it has no such row."""
    blocks = message.get("blocks", [])
    kept = [block for block in blocks if block.get("block_id") != row]
    text = clip(message.get("text", ""))
    return {"text": text, "blocks": kept, "parse": "none"} if kept != blocks else None


def _element(index: int, button: Button) -> Json:
    return {
        "type": "button",
        "action_id": f"{_OURS}{index}",
        "text": {"type": "plain_text", "text": button.label},
        "value": button.command,
        **({"style": "danger"} if button.destructive else {}),
    }


@dataclass(frozen=True)
class ResponseUrl:
    """A URL that takes five messages in half an hour, even where the bot is not a member."""

    url: str
    user: str  # the sender, who gets a private reply another way if the URL has expired

    def __str__(self) -> str:
        return f"{self.user} {self.url}"

    @classmethod
    def parse(cls, token: str) -> Self:
        user, _, url = token.partition(" ")
        return cls(url, user)

    async def send(self, api: Api, message: Json, guard: Guard | None = None) -> bool:
        """Return False if Slack did not take it. Raise `Unavailable` if there is no telling."""
        try:
            return await rate_limit_retries(_MAX_WAIT, guard)(self._post, api, message)
        except RateLimited:
            return False

    async def _post(self, api: Api, message: Json) -> bool:
        with network_errors():
            async with (
                asyncio.timeout(_SECONDS),
                api.session.post(self.url, json=message, proxy=proxy_for(URL(self.url))) as answer,
            ):
                await answer.read()
        if answer.status == 429:
            raise rate_limited("response_url", answer.headers)
        return answer.ok
