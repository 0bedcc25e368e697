"""What `threadkeep doctor` and `threadkeep init` ask of Discord. Nothing is posted."""

from discord import Permissions
from discord.utils import oauth_url

from adapters.base import Finding, PlatformError, Refused
from adapters.discord.account import INTENT_FIX, Account, sign_in
from adapters.discord.guilds import Guild
from adapters.discord.permissions import ADMINISTRATOR
from adapters.discord.rest import Json, Rest
from adapters.discord.settings import DiscordSettings

NEEDED = {
    "View Channels": Permissions(view_channel=True).value,
    "Send Messages": Permissions(send_messages=True).value,
    "Read Message History": Permissions(read_message_history=True).value,
    "Send Messages in Threads": Permissions(send_messages_in_threads=True).value,
}
TO_OPEN_THREADS = {"Create Public Threads": Permissions(create_public_threads=True).value}
TO_SEND_FILES = {"Attach Files": Permissions(attach_files=True).value}  # without it, a long answer is cut


def invite_url(account: Account) -> str:
    permissions = Permissions(sum((NEEDED | TO_OPEN_THREADS | TO_SEND_FILES).values()))
    return oauth_url(account.application_id, permissions=permissions)


async def check(settings: DiscordSettings, token: str) -> list[Finding]:
    try:
        async with sign_in(settings, token) as account:
            return [
                Finding("Discord token", "ok", f"Signed in as {account.application['name']}."),
                _public(account, settings),
                _intent(account),
                _endpoint(account),
                *await _servers(account, settings),
            ]
    except Refused as error:
        fix = "Set DISCORD_BOT_TOKEN to the token on the Bot page, not the client secret."
        return [Finding("Discord token", "failure", str(error), fix)]
    except PlatformError as error:
        return [
            Finding("Discord connection", "failure", str(error), "Check the network and discord.api_url.")
        ]


def _public(account: Account, settings: DiscordSettings) -> Finding:
    name = "Discord Public Bot"
    if not account.application["bot_public"]:
        return Finding(name, "ok", "It is off, so only the app's owners can add the bot to a server.")
    if not settings.any_server:
        return Finding(name, "ok", "It is on, but a stranger's server is not served.")
    fix = "If that is meant, set limits.daily_tokens. If not, turn off discord.any_server."
    return Finding(name, "warning", "It is on, and anyone who adds the bot can use your model.", fix)


def _intent(account: Account) -> Finding:
    name = "Discord Message Content intent"
    if account.reads_content:
        return Finding(name, "ok", "It is on.")
    return Finding(name, "warning", "It is off, so the bot can read only mentions and DMs.", INTENT_FIX)


def _endpoint(account: Account) -> Finding:
    name = "Discord slash commands"
    if not account.application.get("interactions_endpoint_url"):
        return Finding(name, "ok", "They arrive over the gateway.")
    fix = "Clear General Information > Interactions Endpoint URL in the developer portal."
    return Finding(name, "failure", "They go to an endpoint URL, and never reach the bot.", fix)


async def _servers(account: Account, settings: DiscordSettings) -> list[Finding]:
    guilds, invite = await account.rest.guilds(), invite_url(account)
    if not guilds:
        return [Finding("Discord servers", "warning", "The bot is in no server.", f"Invite it: {invite}")]
    needed = NEEDED | TO_OPEN_THREADS if settings.replies == "thread" else NEEDED
    findings = [_permissions(guild, needed, invite) for guild in guilds]
    if settings.member_role:
        findings.append(await _member_role(account.rest, guilds, settings.member_role))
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
        if Guild.parse(await rest.call("GET", "/guilds/{guild_id}", guild_id=guild["id"])).find_role(role):
            return Finding(name, "ok", f"It is a role in {guild['name']}.")
    fix = "Set discord.member_role to the role's id."
    return Finding(name, "warning", f"No server has exactly one role {role}.", fix)
