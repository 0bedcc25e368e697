"""Discord's entry in the registry. The SDK is imported only when an adapter is made."""

from collections.abc import Mapping, Sequence

from adapters.base import Adapter, Place, Visibility
from adapters.discord.ids import link, time_of
from adapters.discord.settings import DiscordSettings
from adapters.platform import Export, ExportFile, Platform, PostIds, Setup

TOKEN = "DISCORD_BOT_TOKEN"  # noqa: S105 (a variable's name)
INSTRUCTIONS = """\
1. Open https://discord.com/developers/applications and choose New Application.
2. On its Bot page, turn on Message Content Intent, then choose Reset Token and copy the token."""
LAST_STEP = """\
While Public Bot is on, the bot serves only servers that the app's owner or team is in.
To turn it off, first set Install Link to None on the Installation page."""
ID_PATTERN = r"\d+|dm"
FINDING_IDS = (
    "On Discord, turn on Developer Mode under Settings > Advanced, then right-click and choose Copy ID."
)


def _adapter(settings: DiscordSettings, tokens: Mapping[str, str]) -> Adapter:
    from adapters.discord.adapter import DiscordAdapter

    return DiscordAdapter(settings, tokens[TOKEN])


async def _check_token(settings: DiscordSettings, _name: str, token: str) -> str:
    from adapters.discord.adapter import DiscordAdapter

    return f"Invite the bot to your server:\n{await DiscordAdapter(settings, token).invite_url()}"


def _place_from_id(thread_id: str) -> Place:
    space = thread_id.rpartition(":")[0]
    if space == "discord:dm":
        return Place(thread_id, Visibility.DM)
    return Place(thread_id, Visibility.UNKNOWN, space=space)


def _thread_under(channel: str, opening: str) -> str:
    return f"{channel.rpartition(':')[0]}:{opening}"


def _export(files: Sequence[ExportFile], _team: str | None) -> Export | None:
    from adapters.discord.export import recognise

    return recognise(files)


DISCORD = Platform(
    "discord",
    _place_from_id,
    Setup(
        DiscordSettings, (TOKEN,), _adapter, INSTRUCTIONS, _check_token, ID_PATTERN, FINDING_IDS, LAST_STEP
    ),
    ids_tell_dms=True,
    posts=PostIds(time_of, _thread_under, link),
    export=_export,
)
