"""One use of a chat command."""

import re
from dataclasses import dataclass

from adapters.base import Incoming, Visibility
from adapters.registry import is_person_key, platform_for
from bot.config import access
from bot.config.settings import Settings
from bot.jobs import CommandJob
from bot.privacy.audience import InPlace
from bot.queue.attempt import Attempt


class Misuse(Exception):
    """A command was given words that it does not take. Its message, if any, replaces the usual advice."""


@dataclass(frozen=True)
class Invocation:
    attempt: Attempt
    job: CommandJob
    argument: str
    audience: InPlace  # those who will read the reply

    @property
    def settings(self) -> Settings:
        return self.attempt.settings

    @property
    def message(self) -> Incoming:
        return self.job.message

    @property
    def person(self) -> str:
        return self.message.author.key

    @property
    def thread_id(self) -> str:
        return self.message.place.thread_id

    @property
    def words(self) -> list[str]:
        return self.argument.lower().split()

    @property
    def in_dm(self) -> bool:
        return self.message.place.visibility is Visibility.DM

    @property
    def admin(self) -> bool:
        return access.is_admin(self.message.author, self.settings.access)

    @property
    def staff(self) -> bool:
        return access.is_staff(self.message.author, self.settings.access)


def number(word: str) -> int:
    digits = word.strip("#.")
    if not digits.isdecimal() or len(digits) > 9:
        raise Misuse
    return int(digits)


def people_named(message: Incoming, words: str) -> list[str]:
    """The keys of those whom a command means: by mention, by id, or by being a reply to them."""
    if message.mentions:
        return list(message.mentions)
    if not (name := words.strip(" `").removeprefix("@")):
        return [message.replies_to.author.key] if message.replies_to and not message.replies_to.own else []
    platform, prefix = platform_for(message.author.key), message.author.key.rpartition(":")[0]
    key = name if name.startswith(f"{platform.name}:") else f"{prefix}:{name}"
    is_id = not platform.setup or re.fullmatch(platform.setup.id_pattern, key.rpartition(":")[2])
    return [key] if is_id and is_person_key(key) else []
