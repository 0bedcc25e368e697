"""Which servers the bot is in, who is in them, and whether the app's owners are."""

from cachetools import TTLCache

from adapters.discord.guilds import space_of, user_of
from adapters.discord.rest import Json, Rejected, Rest

CACHE_SIZE = 20_000
CACHE_SECONDS = 55

_ACCEPTED = 2  # a team member's `membership_state`; someone who is only invited has 1
_NOT_THERE = {10004, 10007, 10013}  # Discord's codes for an unknown server, member and user


def owners_of(application: Json) -> list[str]:
    """Their user ids. The `owner` of a team's app is a placeholder, who is in no server."""
    if team := application.get("team"):
        return [one["user"]["id"] for one in team["members"] if one["membership_state"] == _ACCEPTED]
    return [application["owner"]["id"]]


class DiscordInstalls:
    def __init__(self, rest: Rest, *, any_server: bool) -> None:
        self._rest = rest
        self._any_server = any_server
        self._spaces: TTLCache[None, list[str]] = TTLCache(1, CACHE_SECONDS)
        self._members: TTLCache[tuple[str, str], bool] = TTLCache(CACHE_SIZE, CACHE_SECONDS)
        self._approved: TTLCache[str, bool] = TTLCache(CACHE_SIZE, CACHE_SECONDS)

    async def spaces(self) -> list[str]:
        if (spaces := self._spaces.get(None)) is None:
            spaces = self._spaces[None] = [space_of(guild["id"]) for guild in await self._rest.guilds()]
        return spaces

    async def is_member(self, person: str, space: str) -> bool:
        key = space.removeprefix("discord:"), user_of(person)
        if (found := self._members.get(key)) is None:
            found = self._members[key] = await self._fetch_membership(*key)
        return found

    async def is_approved(self, space: str) -> bool:
        if (approved := self._approved.get(space)) is None:
            approved = self._approved[space] = self._any_server or await self._fetch_approval(space)
        return approved

    async def _fetch_approval(self, space: str) -> bool:
        # Fetched for each server: Public Bot may have been turned on a moment ago, and no event says so.
        application = await self._rest.call("GET", "/oauth2/applications/@me")
        if not application["bot_public"]:
            return True  # only its owners can add it
        for owner in owners_of(application):
            if await self.is_member(owner, space):
                return True
        return False

    async def _fetch_membership(self, guild: str, user: str) -> bool:
        try:
            await self._rest.call("GET", "/guilds/{guild_id}/members/{user}", guild_id=guild, user=user)
        except Rejected as error:
            if error.code not in _NOT_THERE:
                raise
            return False
        return True
