"""Socket Mode payloads, translated and handed to the sink in their order of arrival."""

import asyncio
from weakref import WeakValueDictionary

from cachetools import LRUCache

from adapters import ids
from adapters.base import (
    THUMBS_DOWN,
    THUMBS_UP,
    Changed,
    Event,
    Incoming,
    Posted,
    Presence,
    Reacted,
    Renamed,
    Sink,
    Unavailable,
    Unreacted,
    Visibility,
)
from adapters.slack import content
from adapters.slack.api import Json
from adapters.slack.cache import CACHE_SIZE
from adapters.slack.directory import visibility_in
from adapters.slack.inbound import SlackInbound
from adapters.slack.messages import is_chat_message, may_be_from_person
from adapters.slack.workspace import Workspace

_THUMBS = {"+1": THUMBS_UP, "thumbsup": THUMBS_UP, "-1": THUMBS_DOWN, "thumbsdown": THUMBS_DOWN}


class SocketEvents:
    def __init__(self, workspace: Workspace, sink: Sink) -> None:
        self._me = workspace.me
        self._directory = workspace.directory
        self._audience = workspace.audience
        self._parser = workspace.parser
        self._places = workspace.places
        self._threads = workspace.threads
        self._clock = workspace.clock
        self._sink = sink
        self._inbound = SlackInbound(workspace, sink)
        self._channel_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._visibilities: LRUCache[tuple[str, str], Visibility] = LRUCache(CACHE_SIZE)

    async def deliver(self, payload: Json) -> None:
        """Translate at once, and deliver in the channel's order.

        Slack wants each event acknowledged in three seconds, so its look-ups do not queue behind another's.
        """
        if not self._is_ours(payload):
            return
        translating = asyncio.create_task(self._translate(payload))
        try:
            async with self._channel_locks.setdefault(_channel_of(payload), asyncio.Lock()):
                if event := await translating:
                    await self._sink.receive(event)
        finally:
            translating.cancel()

    def _is_ours(self, payload: Json) -> bool:
        """One app token receives the events of every workspace where the app is installed."""
        installation = (payload.get("authorizations") or [payload])[0]
        everywhere = installation.get("is_enterprise_install") in (True, "true")
        team = installation.get("team_id") or (payload.get("team") or {}).get("id")  # a click has the latter
        return everywhere or team == self._me.team

    async def _translate(self, payload: Json) -> Event | None:
        if "command" in payload:
            return await self._inbound.command(payload, self._clock.new_ts())
        if payload.get("type") == "block_actions":
            if click := await self._inbound.click(payload):
                self._clock.observe(click.id)
            return click
        event = payload.get("event", {})
        self._refresh_directory(event)
        if (event.get("type"), event.get("user")) == ("member_joined_channel", self._me.user):
            self._sink.connected(self._me.thread_id(event["channel"]))
        self._clock.observe(event.get("event_ts") or event.get("ts"))
        match event:
            case {"type": "message", "subtype": "message_deleted"}:
                return Changed(self._me.thread_id(event["channel"]), (event["deleted_ts"],), None)
            case {"type": "message", "subtype": "message_changed"}:
                return await self._changed(event)
            case {"type": "message" | "app_mention"} if is_chat_message(event) and not self._me.wrote(event):
                return await self._message(payload)
            case {"type": "reaction_added" | "reaction_removed", "item": {"type": "message"}}:
                return await self._reaction(event)
        return Presence(self._me.space, present=False) if self._is_removal(event) else self._of_channel(event)

    def _of_channel(self, event: Json) -> Presence | Renamed | None:
        match event:
            case {"type": "channel_deleted" | "group_deleted"}:
                return Presence(self._me.thread_id(event["channel"]), present=False)
            # The notice reaches an app that does not subscribe to the events too.
            case {"type": "channel_rename" | "group_rename", "channel": {"id": channel, "name": name}} | {
                "subtype": "channel_name" | "group_name",
                "channel": channel,
                "name": name,
            }:
                self._directory.channel_changed(channel)
                return Renamed(self._places.called(name, channel, Visibility.UNKNOWN))
            case {"type": "channel_created", "channel": {"id": channel}} | {
                "type": "channel_unarchive",
                "channel": channel,
            }:
                self._sink.connected(self._me.thread_id(channel))
        return None

    def _is_removal(self, event: Json) -> bool:
        if event.get("type") == "tokens_revoked":
            return self._me.user in event["tokens"].get("bot", ())
        return event.get("type") == "app_uninstalled"

    async def _message(self, payload: Json) -> Incoming | Posted | None:
        event = payload["event"]
        may_ask = may_be_from_person(event) and "edited" not in event
        is_copy = event["type"] == "app_mention"  # of a `message` event, or sent for an edit
        if is_copy and not may_ask:
            return None
        channel, visibility = event["channel"], await self._visibility(payload)
        if may_ask and (incoming := await self._inbound.message(channel, visibility, event, self._threads)):
            return incoming
        return None if is_copy else await self._inbound.posted(channel, visibility, event, self._threads)

    async def _reaction(self, event: Json) -> Reacted | Unreacted | None:
        name, _, tone = event["reaction"].partition("::")  # as in "+1::skin-tone-3"
        if name not in _THUMBS or event.get("item_user", self._me.user) != self._me.user:
            return None
        where = self._me.thread_id(event["item"]["channel"]), event["item"]["ts"]
        user, emoji = event["user"], _THUMBS[name] + tone
        if event["type"] == "reaction_removed":
            return Unreacted(*where, ids.slack_person(self._me.team, user), emoji)
        author = self._directory.author({"user": user})
        person, is_human = await asyncio.gather(author, self._parser.is_human(user))
        if is_human is None:
            raise Unavailable("Slack did not say whether a reaction is a person's.")  # so it is sent again
        return Reacted(*where, person, emoji) if is_human else None

    def _refresh_directory(self, event: Json) -> None:
        if event.get("type") == "message" and (kind := event.get("channel_type")):
            self._directory.note_kind(event["channel"], group_dm=kind == "mpim")
        match event:
            case {"type": "user_change"}:
                self._directory.profile_changed(event["user"])
            case {"type": "subteam_members_changed"}:
                self._directory.roles_changed()
            case {
                "type": "member_joined_channel" | "member_left_channel" | "channel_deleted" | "group_deleted"
            }:
                self._directory.channel_changed(event["channel"])
            # Notices in the channel: a join, a new name or topic, a change to private, and so on.
            case {"type": "message", "subtype": str(kind)} if kind.startswith(("channel_", "group_")):
                self._directory.channel_changed(event["channel"])
            case {"type": "message", "user": str(user)}:
                self._audience.spoke(event["channel"], user)

    async def _changed(self, event: Json) -> Changed | None:
        message, channel = event["message"], self._me.thread_id(event["channel"])
        if message.get("subtype") == "tombstone":  # a deleted message that still has replies
            return Changed(channel, (message["ts"],), None)
        # Unfurls and reply counts arrive as changes too, with what the author wrote as it was.
        before = event.get("previous_message") or message
        same = content.written(message) == content.written(before) and _file_ids(message) == _file_ids(before)
        if same or self._me.wrote(message) or not is_chat_message(message):
            return None
        text = await self._parser.request(event["channel"], message)
        return Changed(channel, (message["ts"],), text, attachments=await self._parser.attachments(message))

    async def _visibility(self, payload: Json) -> Visibility:
        """An `app_mention` does not say what kind its channel is, but the `message` event for it does."""
        message = channel, _ = payload["event"]["channel"], payload["event"]["ts"]
        if (stated := visibility_in(payload)) is not Visibility.UNKNOWN:
            self._visibilities[message] = stated
        if message in self._visibilities:
            return self._visibilities[message]
        asked = await self._directory.visibility(channel)
        return self._visibilities.get(message, asked)


def _channel_of(payload: Json) -> str:
    event = payload.get("event", {})
    return str(payload.get("container", payload).get("channel_id") or event.get("item", event).get("channel"))


def _file_ids(message: Json) -> set[str]:
    """A file that was deleted stays in its message as a tombstone."""
    return {file.get("id") for file in message.get("files") or () if file.get("mode") != "tombstone"}
