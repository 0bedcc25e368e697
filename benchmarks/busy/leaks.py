"""Words that the model is sent until they are hidden or erased, and never after."""

import asyncio
from dataclasses import dataclass

from benchmarks.checks import none

REACTION_SECONDS = 0.25  # from a command's acknowledgement to the next question


@dataclass(frozen=True)
class Secret:
    subject: str  # what a question names, so that recall finds the sentence
    word: str  # what no question holds

    @property
    def sentence(self):
        return f"The {self.subject} password is {self.word}."

    @property
    def question(self):
        return f"What about the {self.subject}?"


REGULARS_SECRET = Secret("lighthouse", "xylophone")
CHANNELS_SECRET = Secret("greenhouse", "chrysanthemum")


class SecretWatch:
    """Asks for a secret in the archive and in one of its native threads."""

    def __init__(self, workspace, secret):
        self._workspace, self._secret = workspace, secret
        self._rooms = (workspace.archive, workspace.archive_thread)
        self._leaks = 0

    async def expect_known(self):
        """Without this, the secret's absence would show nothing."""
        for room in self._rooms:
            question = await self._workspace.exchange(room, self._secret.question)
            assert self._secret.word in question.prompt, f"The secret is not recalled in {room.thread_id}."

    async def remove_by(self, person, command):
        """Send the command. Ask while its work is under way, and again when it is over."""
        await self._workspace.command(self._workspace.archive, person, command)
        # A tiny run judges no times, so it does not hold the bot to a time of reaction.
        await (self._workspace.idle() if self._workspace.tiny else asyncio.sleep(REACTION_SECONDS))
        self._workspace.on_prompt = self._inspect
        for _ in range(2):
            for room in self._rooms:
                await self._workspace.ask(room, self._secret.question)
            await self._workspace.idle()
        self._workspace.on_prompt = lambda text: None

    def check(self):
        return none("prompts that held the text after the command", self._leaks)

    def _inspect(self, prompt):
        self._leaks += self._secret.word in prompt
