"""Slack's export: lists of people and conversations, and a folder for each with a file for each day."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath

from adapters import ids
from adapters.base import Attachment, Author, Place, Posted, Said, Visibility
from adapters.platform import BadExport, ExportFile
from adapters.slack import content, mrkdwn
from adapters.slack.api import Json, modernised
from adapters.slack.content_blocks import objects, string
from adapters.slack.directory import visibility_of
from adapters.slack.ids import thread_in, user_of
from adapters.slack.messages import attachment_of, is_chat_message, thread_of

_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_TS = re.compile(r"[0-9]{1,11}\.[0-9]{1,9}")
_ID = re.compile(r"\w{1,50}", re.ASCII)
MAX_LISTED = 1_000_000  # people, or conversations, in one list
_LONGEST_NAME = 250
_LONGEST_TOPIC = 2000  # with its markup
_CANVAS_COMMENTS = "FC:"  # starts the name of their folder
# The list that a conversation is in tells its kind, which the API gives as these flags.
_LISTS: dict[str, Json] = {
    "channels.json": {},
    "groups.json": {"is_private": True},
    "mpims.json": {"is_mpim": True},
    "dms.json": {"is_im": True},
}


def recognise(files: Sequence[ExportFile], team: str | None) -> "SlackExport | None":
    """The lists are at the top, or in a folder there. Enterprise Grid has more in each `teams/NAME/`."""
    lists = [file for file in files if file.path.name == "channels.json"]
    top = min(lists, key=lambda file: len(file.path.parts), default=None)
    if top is None:
        return None
    with_days = {file.path.parent.parent for file in files if _DAY.fullmatch(file.path.name)}
    root = top.path.parent
    others = sorted(with_days & {file.path.parent for file in lists} - {root})
    if len(root.parts) <= 1 and (root in with_days or not others):
        own = [file for file in files if file.path.parent.parent not in others]
        return SlackExport(own, top.path, team, others)
    if workspaces := [root, *others] if root in with_days else others:
        raise BadExport(top, f"is not of a single workspace's export. {_import_singly(workspaces)}")
    return None


def _import_singly(folders: Sequence[PurePosixPath]) -> str:
    """A Grid export names a workspace's folder but not its id, and its people may belong to several."""
    return (
        "Each of these folders is a workspace of its own. Unpack the export, and import the folder of the "
        f"bot's workspace, with its id as --team: {', '.join(map(str, folders))}"
    )


class SlackExport:
    why_blank = "Export them again, and check that the files have their `text`."

    def __init__(
        self,
        files: Sequence[ExportFile],
        channels: PurePosixPath,
        team: str | None,
        others: Sequence[PurePosixPath],
    ) -> None:
        self.left_out = _import_singly(others) if others else None
        self._root = channels.parent
        self._lists = {file.path.name: file for file in files if file.path.parent == self._root}
        self.files = [
            file
            for file in files
            if _DAY.fullmatch(file.path.name) and not file.path.parent.name.startswith(_CANVAS_COMMENTS)
        ]
        self._names = {"USLACKBOT": "Slackbot"}  # it posts e-mails, and is in no list
        self._bot_ids: dict[str, str] = {}  # by the bot's user id
        self._guests: set[str] = set()
        teams = self._read_people()
        self._team = team or (teams.most_common(1)[0][0] if teams else self._team_in_messages())
        if not _ID.fullmatch(self._team):
            raise BadExport(self._lists[channels.name], "is of an unknown workspace: give its id with --team")
        self._by_folder: dict[str, Place] = {}
        self._public: dict[str, str] = {}  # names, by id
        self._with_outsiders: set[str] = set()
        for name, flags in _LISTS.items():
            for entry in self._entries(name):
                self._add_conversation({"is_private": False} | entry | flags)
        self._all_names = self._names | self._public

    def place(self, file: ExportFile) -> Place:
        place = self._by_folder.get(_composed(file.path.parent.name))
        if place is None or file.path.parent.parent != self._root:
            raise BadExport(file, f"is in a folder that {self._root / 'channels.json'} does not list")
        return place

    def messages(self, file: ExportFile, place: Place, bot: str | None) -> Iterator[Posted | None]:
        me = user_of(bot) if bot else None
        for message in _array(file):
            try:
                if is_chat_message(current := modernised(message)):
                    yield self._posted(current, place, me)
            except (AttributeError, KeyError, TypeError, ValueError):
                yield None

    def _entries(self, name: str) -> Iterator[Json]:
        file = self._lists.get(name)
        if file is None:
            return
        for number, entry in enumerate(_array(file)):
            if number == MAX_LISTED:
                raise BadExport(file, f"has more than {MAX_LISTED:,} entries")
            if not isinstance(entry, dict) or not _ID.fullmatch(string(entry.get("id"))):
                raise BadExport(file, "has an entry without an id")
            yield entry

    def _read_people(self) -> Counter[str]:
        """Learn people's names, and count them by workspace: a shared channel brings in outsiders."""
        teams: Counter[str] = Counter()
        for user in (each for name in ("org_users.json", "users.json") for each in self._entries(name)):
            profile = _part(user, "profile")
            self._names[user["id"]] = _name(profile) or _short(user.get("name")) or user["id"]
            if bot_id := _short(profile.get("bot_id")):
                self._bot_ids[user["id"]] = bot_id
            if user.get("is_restricted") or user.get("is_stranger"):
                self._guests.add(user["id"])
            if (team := _short(user.get("team_id"))).startswith("T") and not user.get("is_stranger"):
                teams[team] += 1
        return teams

    @cached_property
    def _unlisted(self) -> dict[str, str]:
        """The names of people whom no list has, as from another organisation. Only their posts name them."""
        names: dict[str, str] = {}
        for file in self.files:
            with suppress(BadExport):  # it is named when its turn comes
                for message in (one for one in file.items("item") if isinstance(one, dict)):
                    user, name = _short(message.get("user")), _name(_part(message, "user_profile"))
                    if name and user not in self._names and len(names) < MAX_LISTED:
                        names[user] = name
        return names

    def _team_in_messages(self) -> str:
        for file in self.files:
            with suppress(BadExport):  # it is named when its turn comes
                if teams := Counter(filter(None, map(_short, file.items("item.team")))):
                    return teams.most_common(1)[0][0]
        return ""

    def _add_conversation(self, entry: Json) -> None:
        channel, name, visibility = entry["id"], _short(entry.get("name")), visibility_of(entry)
        topic = mrkdwn.plain(string(_part(entry, "topic").get("value"))[:_LONGEST_TOPIC], self._names)
        place = Place(
            ids.slack_thread(self._team, channel),
            visibility,
            name,
            f"slack:{self._team}",
            topic=topic,
            group_dm=bool(entry.get("is_mpim")),
        )
        self._by_folder[channel] = self._by_folder[_composed(name or channel)] = place
        if visibility is Visibility.OPEN:
            self._public[channel] = name
        members = entry.get("members")
        has_guests = isinstance(members, list) and not self._guests.isdisjoint(map(string, members))
        if has_guests or visibility is Visibility.SHARED:
            self._with_outsiders.add(place.thread_id)

    def _posted(self, message: Json, channel: Place, me: str | None) -> Posted:
        ts, root = message["ts"], thread_of(message)
        if not (_TS.fullmatch(ts) and _TS.fullmatch(root or ts)):
            raise ValueError(ts)
        place = thread_in(channel, root) if root else channel
        own = to_bot = False
        markup = content.shown(message)
        if me:
            own = message.get("user") == me or message.get("bot_id", "") == self._bot_ids.get(me, me)
            mentioned = mrkdwn.mentioned(string(message.get("text")))
            to_bot = me in mentioned or (message.get("parent_user_id") == me and not mentioned)
            markup = content.request(message, me) if to_bot else markup
        text = mrkdwn.plain(markup, self._names_in(markup, channel))
        said = Said(ts, self._author(message), text, float(ts), own, attachments=_attachments(message))
        return Posted(place, said, to_bot, edited=bool(message.get("edited")))

    def _names_in(self, markup: str, channel: Place) -> Mapping[str, str]:
        """Another channel is named only if it is public, and no guest or other organisation reads here."""
        known = self._names if channel.thread_id in self._with_outsiders else self._all_names
        names = {key: known[key] for key in mrkdwn.unnamed(markup) if key in known}
        names |= {key: self._unlisted.get(key, key) for key in mrkdwn.people_in(markup) if key not in known}
        return names | {channel.thread_id.rpartition(":")[2]: channel.name}

    def _author(self, message: Json) -> Author:
        if user := string(message.get("user")):
            name = (
                self._names.get(user)
                or _name(_part(message, "user_profile"))
                or self._unlisted.get(user, user)
            )
            return Author(ids.slack_person(self._team, user), name)
        name = string(message.get("username") or _part(message, "bot_profile").get("name")) or "bot"
        return Author(ids.slack_person(self._team, string(message.get("bot_id")) or "unknown"), name)


def _array(file: ExportFile) -> Iterator[Json]:
    if not file.is_array():
        raise BadExport(file, "is not a JSON array")
    return file.items("item")


def _attachments(message: Json) -> tuple[Attachment, ...]:
    return tuple(
        attachment_of(file)
        for file in objects(message.get("files"))
        if file.get("id") and file.get("mode") not in ("tombstone", "hidden_by_limit")
    )


def _part(parent: Json, key: str) -> Json:
    found = parent.get(key)
    return found if isinstance(found, dict) else {}


def _name(profile: Json) -> str:
    return _short(profile.get("display_name") or profile.get("real_name") or profile.get("name"))


def _short(value: object) -> str:
    """Cut a value that is held through the whole import, or repeated at each mention."""
    return string(value)[:_LONGEST_NAME]


def _composed(name: str) -> str:
    """macOS takes accented letters apart in the names of folders."""
    return unicodedata.normalize("NFC", name)
