"""Recognising a chat command, and running it."""

from dataclasses import dataclass

from agent.memory.facts import FactError
from bot.command_syntax import nearest, split
from bot.commands.call import Invocation, Misuse
from bot.commands.table import TABLE, Command, Handlers
from bot.jobs import CommandJob
from bot.privacy.audience import Gate
from bot.queue.attempt import Attempt
from bot.turn.approvals import Undecidable


@dataclass(frozen=True)
class Parsed:
    command: Command
    argument: str

    @property
    def is_reset(self) -> bool:
        return self.command.name == "forget" and not self.argument

    @property
    def is_data_request(self) -> bool:
        """Whether it exports or erases the sender's own data, which is refused to nobody."""
        return self.command.name == "export" or (
            self.command.name == "forget" and self.argument[:2].lower() == "me"
        )


def parse(text: str, *, slash: bool = False) -> Parsed | None:
    """Find the command in a text. A near miss counts: a model asked `!forgte` would pretend to forget."""
    name, argument = split(text)
    if name in TABLE:
        return Parsed(TABLE[name], argument)
    return Parsed(_UNKNOWN, near) if (near := nearest(name)) or slash else None


async def run_command(handlers: Handlers, gate: Gate, attempt: Attempt, job: CommandJob) -> None:
    parsed = parse(job.message.text, slash=True)
    assert parsed
    command = parsed.command
    assert command.handler
    if refused := command.refusal(job.message.author, attempt.settings.access):
        await attempt.say(refused)
        return
    try:
        if parsed.argument and not command.takes:
            raise Misuse
        call = Invocation(attempt, job, parsed.argument, gate.of_message(attempt.settings, job.message))
        text = await command.handler(handlers)(call)
    except Misuse as misuse:
        text = "I did nothing, as that is not how it goes. " + (str(misuse) or f"Type `{command.usage}`.")
    except (FactError, Undecidable) as refusal:
        text = str(refusal)
    if text:
        await attempt.say(text)


async def _suggest(call: Invocation) -> str:
    advice = f"Did you mean `!{call.argument}`?" if call.argument else "`!help` lists them."
    return f"There is no such command. {advice}"


_UNKNOWN = Command("unknown", "[NEAREST]", "", lambda _: _suggest)
