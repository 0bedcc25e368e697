"""Every platform, by name."""

from adapters.discord.platform import DISCORD
from adapters.ids import platform_of
from adapters.platform import Platform
from adapters.slack.platform import SLACK
from adapters.terminal.platform import TERMINAL

PLATFORMS = {platform.name: platform for platform in (DISCORD, SLACK, TERMINAL)}

HOSTED = {platform: platform.setup for platform in PLATFORMS.values() if platform.setup}
"""The platforms that `threadkeep run` connects to."""


def platform_for(identifier: str) -> Platform:
    """The platform of a thread id or a person's key."""
    return PLATFORMS[platform_of(identifier)]


def is_thread_id(text: str) -> bool:
    return platform_of(text) in PLATFORMS and platform_for(text).is_thread_id(text)


def is_person_key(text: str) -> bool:
    return platform_of(text) in PLATFORMS and platform_for(text).is_person_key(text)
