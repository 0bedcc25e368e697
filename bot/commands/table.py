"""The one table of chat commands. `!help`, the slash command and the reference page are made from it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Literal

from adapters.base import Author, SlashCommand
from bot.command_syntax import UNGROUPED
from bot.commands.archive import ArchiveCommands
from bot.commands.call import Invocation
from bot.commands.forget import ForgetCommands
from bot.commands.last_exchange import ExchangeCommands
from bot.commands.personal import PersonalCommands
from bot.commands.place import PlaceCommands
from bot.commands.schedule import ScheduleCommands
from bot.commands.verify import VerifyCommands
from bot.commands.why import WhyCommand
from bot.config import access
from bot.config.settings import AccessSettings

Handler = Callable[[Invocation], Awaitable[str | None]]  # returns the reply, or None if it has sent one


@dataclass(frozen=True)
class Handlers:
    """The commands' code, in groups that need the same parts."""

    forget: ForgetCommands
    exchange: ExchangeCommands
    personal: PersonalCommands
    place: PlaceCommands
    archive: ArchiveCommands
    schedule: ScheduleCommands
    why: WhyCommand
    verify: VerifyCommands


@dataclass(frozen=True)
class Restricted:
    """How `!help` shows a command to someone who may use only a part of it."""

    may_use_all: Callable[[Invocation], bool]
    help: str
    takes: str = ""


@dataclass(frozen=True)
class Command:
    name: str
    takes: str  # the words that may follow it
    help: str
    handler: Callable[[Handlers], Handler] | None  # None: intake handles it, ahead of the queue
    public: bool = False  # as a slash command, everyone sees its reply
    uses_model: bool = False
    who: Literal["everyone", "staff", "admins"] = "everyone"  # may use it, and sees it in `!help`
    restricted: Restricted | None = None

    def refusal(self, author: Author, rules: AccessSettings) -> str | None:
        """What someone is told who may not use it."""
        if self.who == "admins" and not access.is_admin(author, rules):
            return f"Only an admin can use `!{self.name}`."
        if self.who == "staff" and not access.is_staff(author, rules):
            return f"Only staff and admins can use `!{self.name}`."
        return None

    @property
    def usage(self) -> str:
        return f"!{self.name} {self.takes}".strip()

    def as_shown(self, call: Invocation) -> "Command":
        part = self.restricted
        return (
            replace(self, takes=part.takes, help=part.help) if part and not part.may_use_all(call) else self
        )


async def _help(call: Invocation) -> str:
    author, rules = call.message.author, call.settings.access
    usable = (command.as_shown(call) for command in _COMMANDS if not command.refusal(author, rules))
    lines = "\n".join(f"- `{command.usage}`: {command.help}" for command in usable)
    return (
        f"Mention me or DM me to talk. Commands:\n{lines}\n\n"
        "In a channel, mention me first; only `!forget`, `!approve N` and `!deny N` work without. "
        "Each is also a slash command, like `/threadkeep forget`; on Discord, some are under `more`."
    )


def _may_reset(call: Invocation) -> bool:
    message, rules = call.message, call.settings.access
    return not access.is_kept_to_admins(rules.forget, message.author, message.place, rules)


def _may_set_up(call: Invocation) -> bool:
    return call.admin or call.in_dm


# The commonest first.
_COMMANDS = (
    Command(
        "forget",
        "[me [confirm]]",
        "Reset this conversation; with `me`, erase you everywhere.",
        lambda h: h.forget.forget,
        public=True,
        restricted=Restricted(_may_reset, "Erase you everywhere.", "me [confirm]"),
    ),
    Command(
        "search",
        "WORDS",
        "List the best matches, with links. Narrow with `in:#channel`, `from:@person`, `before:`, `after:`.",
        lambda h: h.archive.search,
    ),
    Command(
        "remind",
        "WHEN TEXT",
        "Set a reminder: `in 10m`, `09:30` or `2030-01-31 09:00`.",
        lambda h: h.schedule.remind,
    ),
    Command("remember", "TEXT", "Save a fact about you.", lambda h: h.personal.remember),
    Command(
        "memory",
        "[delete N | share N | off | on]",
        "List and manage your facts.",
        lambda h: h.personal.memory,
    ),
    Command(
        "retry",
        "",
        "Answer the last question afresh.",
        lambda h: h.exchange.retry,
        public=True,
        uses_model=True,
    ),
    Command("undo", "", "Take back the last exchange.", lambda h: h.exchange.undo, public=True),
    Command("stop", "", "Stop the answer being written.", None),
    Command("why", "", "Show what the last answer, or the one replied to, was given.", lambda h: h.why.why),
    Command(
        "reminders",
        "[cancel N]",
        "List or cancel your reminders; for admins, everyone's here.",
        lambda h: h.schedule.reminders,
    ),
    Command(
        "tasks",
        "[cancel N]",
        "List or cancel your scheduled tasks; for admins, everyone's here.",
        lambda h: h.schedule.tasks,
    ),
    Command(
        "answers",
        "[delete N]",
        "List the verified answers that can be heard here; staff delete one.",
        lambda h: h.verify.answers,
        restricted=Restricted(lambda call: call.staff, "List the verified answers that can be heard here."),
    ),
    Command(
        "verify",
        "[TEXT]",
        "For staff: save a verified answer. As a reply it confirms that message, or with text corrects it.",
        lambda h: h.verify.verify,
        public=True,
        who="staff",
    ),
    Command(
        "status", "", "Show this conversation's size and model, and your usage.", lambda h: h.place.status
    ),
    Command(
        "archive",
        "[on | off | erase]",
        "Show this channel's archive; admins change it.",
        lambda h: h.archive.archive,
        public=True,
        restricted=Restricted(lambda call: call.admin, "Show this channel's archive."),
    ),
    Command(
        "model",
        "[NAME]",
        "Show or set the model here.",
        lambda h: h.place.model,
        restricted=Restricted(_may_set_up, "Show the model here."),
    ),
    Command(
        "persona",
        "[TEXT | off]",
        "Show or set what is added to the system prompt here.",
        lambda h: h.place.persona,
        restricted=Restricted(_may_set_up, "Show what is added to the system prompt here."),
    ),
    Command(
        "export", "", "Get a file, in private, of all that is kept about you.", lambda h: h.personal.export
    ),
    Command("approve", "[N]", "Let a tool run.", lambda h: h.exchange.approve, public=True, uses_model=True),
    Command("deny", "[N]", "Refuse a tool's request.", lambda h: h.exchange.deny, public=True),
    Command("block", "@person", "For staff: ignore someone in this community.", None, who="staff"),
    Command("unblock", "@person", "For staff: end that.", None, who="staff"),
    Command(
        "restore",
        "",
        "For admins: bring back what `!forget` hid in the last day.",
        lambda h: h.forget.restore,
        public=True,
        who="admins",
    ),
    Command("pause", "", "For admins: answer nobody in this community.", None, public=True, who="admins"),
    Command("resume", "", "For admins: answer again.", None, public=True, who="admins"),
    Command("help", "", "List the commands.", lambda _: _help),
)

TABLE = {command.name: command for command in _COMMANDS}

SLASH = tuple(
    SlashCommand(c.name, c.help.replace("`", ""), bool(c.takes), c.public, c.name not in UNGROUPED.split())
    for c in _COMMANDS
)
