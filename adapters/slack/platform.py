"""Slack's entry in the registry. The SDK is imported only when an adapter is made."""

from collections.abc import Mapping, Sequence
from functools import partial

from adapters import ids
from adapters.base import Adapter, Place, Visibility
from adapters.platform import Export, ExportFile, Platform, PostIds, Setup
from adapters.slack.ids import ANY_WORKSPACE, link
from adapters.slack.manifest import create_url
from adapters.slack.settings import SlackSettings

TOKENS = BOT_TOKEN, APP_TOKEN = "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"
INSTRUCTIONS = f"""\
1. Create the app from its manifest, and install it to your workspace:
{create_url()}
2. Copy the Bot User OAuth Token (xoxb-...) from OAuth & Permissions.
3. Under Basic Information > App-Level Tokens, make a token (xapp-...) with connections:write."""
ID_PATTERN = r"[A-Z]([A-Z0-9]{8,}|[A-Z]*\d[A-Z0-9]*)|\d+\.\d+"
FINDING_IDS = (
    "On Slack, a channel's id is at the foot of its details, and a profile's menu has Copy member ID."
)
LAST_STEP = "In each channel where the bot should answer, type /invite @threadkeep."


def _adapter(settings: SlackSettings, tokens: Mapping[str, str]) -> Adapter:
    from adapters.slack.adapter import SlackAdapter

    return SlackAdapter(settings, tokens.get(BOT_TOKEN, ""), tokens.get(APP_TOKEN))


async def _check_token(settings: SlackSettings, name: str, token: str) -> None:
    from adapters.slack.adapter import SlackAdapter

    if name == BOT_TOKEN:
        await SlackAdapter(settings, token, None).check_bot_token()
    else:
        await SlackAdapter(settings, "", token).check_app_token()


def _place_from_id(thread_id: str) -> Place:
    _, team, channel, *thread_ts = thread_id.split(":")
    parent = ids.slack_thread(team, channel) if thread_ts else None
    return Place(thread_id, Visibility.UNKNOWN, space=f"slack:{team}", parent=parent)


def _thread_under(channel: str, opening: str) -> str:
    return f"{channel}:{opening}"


def _export(files: Sequence[ExportFile], team: str | None) -> Export | None:
    from adapters.slack.export import recognise

    return recognise(files, team)


SLACK = Platform(
    "slack",
    _place_from_id,
    Setup(SlackSettings, TOKENS, _adapter, INSTRUCTIONS, _check_token, ID_PATTERN, FINDING_IDS, LAST_STEP),
    splits_events=True,
    posts=PostIds(float, _thread_under, partial(link, ANY_WORKSPACE)),
    export=_export,
)
