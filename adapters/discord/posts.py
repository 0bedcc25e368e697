"""Turns the messages that the bot is not to answer into `Posted`, for the archive."""

from cachetools import LRUCache

from adapters import addressing
from adapters.base import Manners, Place, Posted, Sink
from adapters.discord.account import Account
from adapters.discord.directory import Directory
from adapters.discord.lanes import until_done
from adapters.discord.messages import MessageParser, is_chat_message, is_from_person, may_be_withheld
from adapters.discord.rest import Json

CACHE_SIZE = 2000


def posted(reader: MessageParser, place: Place, raw: Json) -> Posted:
    said = reader.said(raw, opening=place.thread_id.endswith(f":{raw['id']}") and place.parent is not None)
    cues = reader.cues(raw, raw.get("referenced_message"))
    # By the default manners, so that `respond: never` does not hide whom a message was meant for.
    to_bot = not said.own and addressing.is_addressed(cues, place, Manners())
    return Posted(place, said, to_bot, edited=bool(raw.get("edited_timestamp")))


class LivePosts:
    """Reads the gateway's messages from its cache, with no request for each."""

    def __init__(self, account: Account, directory: Directory, sink: Sink) -> None:
        self._account = account
        self._directory = directory
        self._sink = sink
        # A bot that is "thinking" has posted an empty message, which it fills in later.
        self._placeholders: LRUCache[str, bool] = LRUCache(CACHE_SIZE)

    async def read(self, raw: Json) -> Posted | None:
        """None unless the place is archived, and the message is someone else's and shows something."""
        if raw["author"]["id"] == self._account.me or not is_chat_message(raw):
            return None
        if may_be_withheld(raw) and not self._account.reads_content:
            return None
        site = await self._directory.site(raw.get("guild_id"), raw["channel_id"])
        if not await until_done(self._sink.archives, site.place):
            return None
        post = posted(MessageParser(self._account.me, site.guild), site.place, raw)
        if post.said.text or post.said.attachments:
            return post
        if not is_from_person(raw):
            self._placeholders[raw["id"]] = True
        return None

    async def filled_in(self, raw: Json) -> Posted | None:
        """The updated message, if it was too empty to pass on until now."""
        if raw["id"] not in self._placeholders or not (post := await self.read(raw)):
            return None
        self._placeholders.pop(raw["id"], None)
        return post
