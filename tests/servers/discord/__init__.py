"""A loopback Discord: REST and gateway, with the limits that the real one documents."""

from tests.servers.discord.server import DiscordServer

__all__ = ["DiscordServer"]
