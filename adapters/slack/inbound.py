"""Which messages are for the bot, and the `Incoming` or `Posted` that a message becomes."""

import asyncio
from dataclasses import replace

from adapters import ids
from adapters.addressing import Cues, answers_unasked, is_addressed, is_dialogue, may_follow, opens_thread
from adapters.base import Address, Incoming, Manners, Place, Posted, Said, Sink, Visibility
from adapters.slack import mrkdwn
from adapters.slack.api import Json
from adapters.slack.ids import thread_in
from adapters.slack.interactions import Clicked, ResponseUrl, our_action
from adapters.slack.messages import thread_of
from adapters.slack.threads import ThreadHistory
from adapters.slack.workspace import Workspace


def is_to_bot(message: Json, place: Place, bot: str, replies_to_bot: bool) -> bool:
    """Whether a message speaks to the bot, whatever the settings say about answering there."""
    cues = _cues(message, bot)
    return (replies_to_bot and not cues.calls_others) or is_addressed(cues, place, Manners())


class SlackInbound:
    def __init__(self, workspace: Workspace, sink: Sink) -> None:
        self._me = workspace.me
        self._directory = workspace.directory
        self._parser = workspace.parser
        self._places = workspace.places
        self._sink = sink

    async def message(
        self, channel: str, visibility: Visibility, message: Json, history: ThreadHistory
    ) -> Incoming | None:
        """Translate a live or a missed message, if it is addressed to the bot."""
        if not await self._parser.is_from_person(message):
            return None
        root = thread_of(message)
        place = self._places.unnamed(channel, visibility, root)
        unasked = not await self._is_for_bot(channel, place, message, history)
        if unasked and not answers_unasked(_cues(message, self._me.user), self._sink.manners(place)):
            return None
        place, author, text, attachments, replies_to = await asyncio.gather(
            self._places.named(channel, visibility, root),
            self._directory.author(message),
            self._parser.request(channel, message),
            self._parser.attachments(message),
            self._replied_to(channel, message, history),
        )
        ts, home = message["ts"], None
        if opens_thread(text, place, self._sink):
            place, home = thread_in(place, ts), place.thread_id
        address = Address(place.thread_id, float(ts), ts, home)
        return Incoming(
            ts,
            place,
            author,
            text,
            float(ts),
            address,
            attachments,
            replies_to,
            mentions=self._mentions(message),
            unasked=unasked,
        )

    async def posted(
        self, channel: str, visibility: Visibility, message: Json, history: ThreadHistory
    ) -> Posted | None:
        """Translate a live message that the bot will not answer, if its place is archived."""
        bot, root = self._me.user, thread_of(message)
        if not await self._sink.archives(self._places.unnamed(channel, visibility, root)):
            return None
        place, said = await asyncio.gather(
            self._places.named(channel, visibility, root), self._parser.archived(channel, message)
        )
        under_bot = root is not None and message.get("parent_user_id") == bot
        replies_to_bot = under_bot and await history.answered_by(channel, message) is not None
        return Posted(place, said, is_to_bot(message, place, bot, replies_to_bot), "edited" in message)

    async def command(self, payload: Json, ts: str) -> Incoming | None:
        """Translate a slash command, with `ts` as its id and time. Slack has none in threads."""
        channel, user = payload["channel_id"], payload["user_id"]
        visibility, author, text = await asyncio.gather(
            self._directory.visibility(channel),
            self._directory.author({"user": user}),
            self._parser.request(channel, payload),
        )
        place = await self._places.named(channel, visibility, None)
        if self._sink.manners(place).respond == "never":
            return None
        text = text.lstrip("!").strip() or "help"
        word = text.split()[0].lower()
        public = any(command.public and command.name == word for command in self._sink.commands)
        token = str(ResponseUrl(payload["response_url"], user))
        address = Address(place.thread_id, float(ts), token=token, public=public)
        return Incoming(ts, place, author, f"!{text}", float(ts), address, mentions=self._mentions(payload))

    async def click(self, payload: Json) -> Incoming | None:
        """Translate a click on one of the bot's buttons, as its command typed where the button is."""
        if not (action := our_action(payload)):
            return None
        container, user = payload["container"], payload["user"]["id"]
        channel, clicked = container["channel_id"], Clicked.of(payload, action)
        root = container.get("thread_ts") or payload.get("message", {}).get("thread_ts")
        visibility, author = await asyncio.gather(
            self._directory.visibility(channel), self._directory.author({"user": user})
        )
        place = await self._places.named(channel, visibility, None if root == clicked.ts else root)
        if self._sink.manners(place).respond == "never":
            return None
        ts = action["action_ts"]  # the moment of the click, to the microsecond
        # Under a slash command's reply, the bot may have no other way into the channel.
        token = str(ResponseUrl(clicked.url, user)) if clicked.replacement and not place.parent else None
        public = not (token and clicked.ephemeral)
        address = Address(place.thread_id, float(ts), token=token, public=public, clicked=str(clicked))
        return Incoming(ts, place, author, action["value"], float(ts), address)

    def _mentions(self, message: Json) -> tuple[str, ...]:
        users = mrkdwn.people_in(message.get("text") or "")
        return tuple(ids.slack_person(self._me.team, user) for user in users if user != self._me.user)

    async def _is_for_bot(self, channel: str, place: Place, message: Json, history: ThreadHistory) -> bool:
        bot, manners = self._me.user, self._sink.manners(place)
        cues = _cues(message, bot)
        if is_addressed(cues, place, manners):
            return True
        if may_follow(cues, place, manners):
            return is_dialogue(await history.speakers(channel, message), bot, message["user"])
        if message.get("parent_user_id") == bot and not cues.calls_others:
            replies_to_bot = await history.answered_by(channel, message) is not None
            return is_addressed(replace(cues, calls_bot=replies_to_bot), place, manners)
        return False

    async def _replied_to(self, channel: str, message: Json, history: ThreadHistory) -> Said | None:
        root = await history.answered_by(channel, message) if thread_of(message) else None
        return await self._parser.said(channel, root, opening=True) if root else None


def _cues(message: Json, bot: str) -> Cues:
    text = message.get("text") or ""
    mentioned = mrkdwn.mentioned(text)
    return Cues(
        text, calls_bot=bot in mentioned, calls_others=bool(mentioned - {bot}), opens=not thread_of(message)
    )
