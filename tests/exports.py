"""Small exports, shaped as Slack and DiscordChatExporter write them."""

import json
import zipfile
from pathlib import PurePosixPath

import ijson

TS = "1717761600.000100"
USERS = [
    {"id": "U1", "team_id": "T1", "name": "ann", "profile": {"display_name": "Ann"}},
    {"id": "U2", "team_id": "T1", "name": "bob", "profile": {"display_name": "", "real_name": "Bob"}},
    {"id": "UBOT", "team_id": "T1", "name": "threadkeep", "is_bot": True, "profile": {"bot_id": "BBOT"}},
]
EMAIL = {
    "id": "F1",
    "mode": "email",
    "mimetype": "text/html",
    "name": "Site is down",
    "subject": "Site is down",
    "from": [{"address": "eve@example.com", "name": "Eve", "original": "Eve <eve@example.com>"}],
    "plain_text": "Since noon.\r\nTell <@U1> & co.",
}
EMAIL_TEXT = "E-mail from Eve (eve@example.com):\nSite is down\nSince noon.\nTell <@U1> & co."


def slack_message(text, number=0, user="U1", **more):
    return {"type": "message", "ts": f"{1717761600 + number}.000100", "user": user, "text": text, **more}


def slack_export(*general, **others):
    """By path. `general` is one day of #general; `others` are by folder."""
    days = {"general": list(general), **others}
    return {
        "users.json": USERS,
        "channels.json": [{"id": "C1", "name": "general"}, {"id": "C2", "name": "café"}],
        "groups.json": [{"id": "C3", "name": "board"}],
        "mpims.json": [{"id": "G4", "name": "mpdm-ann--bob-1"}],
        "dms.json": [{"id": "D5", "members": ["U1", "U2"]}],
        **{f"{folder}/2024-06-07.json": messages for folder, messages in days.items()},
    }


def discord_user(number, name, **more):
    return {"id": str(number), "name": name.lower(), "nickname": name, "isBot": False, "roles": [], **more}


def discord_message(text, number=100, **more):
    return {
        "id": str(number),
        "type": "Default",
        "timestamp": f"2024-06-07T14:00:00.{number:03}+02:00",
        "timestampEdited": None,
        "content": text,
        "author": discord_user(7, "Ann"),
        **{key: [] for key in ("attachments", "embeds", "stickers", "reactions", "mentions")},
        **more,
    }


def discord_export(*messages, **channel):
    usual = {"id": "20", "type": "GuildTextChat", "categoryId": "2", "category": "Talk", "name": "general"}
    return {
        "guild": {"id": "1", "name": "Beekeepers"},
        "channel": usual | {"topic": None} | channel,
        "messages": list(messages),
        "messageCount": len(messages),
    }


def encoded(content):
    return content if isinstance(content, bytes) else json.dumps(content, ensure_ascii=False).encode()


def write(path, files):
    """As a zip or as a folder, by its name."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, encoded(content))
        return path
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(encoded(content))
    return path


class FileInMemory:
    def __init__(self, name, content):
        self.path, self._content = PurePosixPath(name), encoded(content)

    def is_array(self):
        return self._content.startswith(b"[")

    def items(self, prefix):
        return ijson.items(self._content, prefix)


def read(platform, files, bot=None, team=None):
    export = platform.export([FileInMemory(*file) for file in files.items()], team)
    return [posted for file in export.files for posted in export.messages(file, export.place(file), bot)]
