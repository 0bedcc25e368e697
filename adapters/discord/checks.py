"""What `threadkeep doctor` and `threadkeep init` ask of Discord. Nothing is posted."""

from contextlib import suppress

from discord import ApplicationFlags, Permissions
from discord.utils import oauth_url

from adapters.base import Finding, PlatformError, Refused, Visibility
from adapters.discord.guilds import Guild
from adapters.discord.permissions import ADMINISTRATOR
from adapters.discord.rest import INTENT_FIX, BotAccount, Json, Rest, sign_in
from adapters.discord.settings import DiscordSettings

NEEDED = {
    "View Channels": Permissions(view_channel=True).value,
    "Send Messages": Permissions(send_messages=True).value,
    "Read Message History": Permissions(read_message_history=True).value,
    "Send Messages in Threads": Permissions(send_messages_in_threads=True).value,
}
TO_OPEN_THREADS = {"Create Public Threads": Permissions(create_public_threads=True).value}
TO_SEND_FILES = {"Attach Files": Permissions(attach_files=True).value}  # without it, a long answer is cut
REVIEWED_FROM = 10_000  # users, across all of an app's servers
MOST_SERVERS = 20  # whose channels are looked at, for two requests each
GO_PRIVATE = "To turn Public Bot off, first set Installation > Install Link to None."


def invite_url(account: BotAccount) -> str:
    permissions = Permissions(sum((NEEDED | TO_OPEN_THREADS | TO_SEND_FILES).values()))
    return oauth_url(account.application_id, permissions=permissions)


async def check(settings: DiscordSettings, token: str) -> list[Finding]:
    try:
        async with sign_in(settings, token) as account:
            guilds = await account.rest.guilds(with_counts=True)
            return [
                Finding("Discord token", "ok", f"Signed in as {account.application['name']}."),
                _public(account, settings),
                _intent(account, sum(guild.get("approximate_member_count", 0) for guild in guilds)),
                _endpoint(account),
                *await _servers(account, guilds, settings),
            ]
    except Refused as error:
        fix = "Set DISCORD_BOT_TOKEN to the token on the Bot page, not the client secret."
        return [Finding("Discord token", "failure", str(error), fix)]
    except PlatformError as error:
        fix = "Check the network and discord.api_url."
        return [Finding("Discord connection", "failure", str(error), fix)]


def _public(account: BotAccount, settings: DiscordSettings) -> Finding:
    name = "Discord Public Bot"
    if not account.application["bot_public"]:
        return Finding(name, "ok", "It is off, so only the app's owners can add the bot to a server.")
    if not settings.any_server:
        return Finding(name, "ok", f"It is on, but a stranger's server is not served. {GO_PRIVATE}")
    fix = f"If that is meant, set limits.daily_tokens. If not, turn off discord.any_server. {GO_PRIVATE}"
    return Finding(name, "warning", "It is on, and anyone who adds the bot can use your model.", fix)


def _intent(account: BotAccount, members: int) -> Finding:
    name = "Discord Message Content intent"
    review = f"From {REVIEWED_FROM:,} users, Discord grants it only after a review, repeated each year."
    if not account.reads_content:
        detail = "It is off, so the bot can read only mentions and DMs."
        return Finding(name, "warning", detail, f"{INTENT_FIX} {review}")
    is_approved = account.application["flags"] & ApplicationFlags.gateway_message_content.flag
    if is_approved or members < REVIEWED_FROM:
        return Finding(name, "ok", f"It is on. {review}")
    detail = f"It is on, but the bot's servers have about {members:,} members. {review}"
    fix = "Apply in the developer portal within 90 days of Discord's notice, or the intent is taken away."
    return Finding(name, "warning", detail, fix)


def _endpoint(account: BotAccount) -> Finding:
    name = "Discord slash commands"
    if not account.application.get("interactions_endpoint_url"):
        return Finding(name, "ok", "They arrive over the gateway.")
    fix = "Clear General Information > Interactions Endpoint URL in the developer portal."
    return Finding(name, "failure", "They go to an endpoint URL, and never reach the bot.", fix)


async def _servers(account: BotAccount, guilds: list[Json], settings: DiscordSettings) -> list[Finding]:
    invite = invite_url(account)
    if not guilds:
        return [Finding("Discord servers", "warning", "The bot is in no server.", f"Invite it: {invite}")]
    needed = NEEDED | TO_OPEN_THREADS if settings.replies == "thread" else NEEDED
    findings = [_permissions(guild, needed, invite) for guild in guilds]
    if settings.member_role:
        findings.append(await _member_role(account.rest, guilds, settings.member_role))
    for guild in guilds[:MOST_SERVERS]:
        with suppress(PlatformError):  # one server's outage is no fault of the set-up
            findings += await _hidden_channels(account.rest, guild["id"], settings.member_role)
    return findings


def _permissions(guild: Json, needed: dict[str, int], invite: str) -> Finding:
    name, granted = f"Discord permissions in {guild['name']}", int(guild["permissions"])
    missing = [label for label, flag in needed.items() if not granted & (flag | ADMINISTRATOR)]
    if not missing:
        return Finding(name, "ok", "The bot has all that it needs.")
    fix = f"Give them to its role, or invite it again: {invite}"
    return Finding(name, "failure", f"The bot lacks {', '.join(missing)}.", fix)


async def _member_role(rest: Rest, guilds: list[Json], role: int | str) -> Finding:
    name = "Discord member role"
    for guild in guilds:
        if Guild.parse(await rest.guild(guild["id"])).find_role(role):
            return Finding(name, "ok", f"It is a role in {guild['name']}.")
    fix = "Set discord.member_role to the role's id."
    return Finding(name, "warning", f"No server has exactly one role {role}.", fix)


async def _hidden_channels(rest: Rest, guild_id: str, member_role: int | str | None) -> list[Finding]:
    """Only the operator knows whether every member has a role, so none is recommended."""
    raw = await rest.guild(guild_id)
    guild = Guild.parse(raw | {"channels": await rest.channels(guild_id)})
    channels = [one for one in guild.channels.values() if one.holds_talk and one.overwrites is not None]
    hidden = [one for one in channels if guild.visibility(one, None) is Visibility.PRIVATE]
    roles = [key for key, role in guild.roles.items() if not (role.bot or role.permissions & ADMINISTRATOR)]
    by_role = any(guild.visibility(one, role) is Visibility.OPEN for one in hidden for role in roles)
    if not by_role or guild.find_role(member_role):
        return []
    name = f"Discord channels in {raw['name']}"
    detail = f"Hidden from @everyone: {len(hidden)} of {len(channels)}, which others may be unable to search."
    fix = "If every member has the role that shows them, set discord.member_role to that role."
    if len(hidden) * 2 > len(channels):
        return [Finding(name, "warning", detail, fix)]
    return [Finding(name, "ok", f"{detail} {fix}")]
