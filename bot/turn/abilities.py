"""Which tools a turn may use, and what the model is told of those that it lacks. Pure."""

from collections.abc import Mapping

from adapters.base import Incoming
from agent.context import Offer
from agent.models.model import Model
from agent.tools import builtin
from agent.tools.builtin import cancel_reminder, forget_fact, list_reminders, set_reminder, set_task
from bot.config import access
from bot.config.settings import Settings
from bot.turn.exchange import TurnRequest

_HOW_TO_REMIND = (
    "If asked for a reminder, tell the person to send `!remind in 10m TEXT` or `!remind 09:30 TEXT`."
)
NO_REMINDERS = f"You cannot set reminders here, so never promise one. {_HOW_TO_REMIND}"
NO_TOOLS = (
    "You have no tools: you cannot browse, save facts, set reminders or do anything later, "
    f"so never promise to. {_HOW_TO_REMIND}"
)


def tools_for(request: TurnRequest, offered: Mapping[str, Offer]) -> dict[str, Offer]:
    withheld = set() if request.is_by_asker else set(builtin.PRIVATE)
    if request.is_from_task:
        withheld |= {set_task.name, cancel_reminder.name, forget_fact.name}
    if request.is_trial:
        withheld |= {name for name, one in offered.items() if not (name in builtin.READ_ONLY and one.trusted)}
    return {name: offer for name, offer in offered.items() if name not in withheld}


def idle(message: Incoming, settings: Settings, *, has_reminders: bool) -> set[str]:
    """The tools that could do nothing for this person here."""
    names = set() if has_reminders else {list_reminders.name, cancel_reminder.name}
    if access.is_kept_to_admins(settings.access.tasks, message.author, message.place, settings.access):
        names.add(set_task.name)
    return names


def caveat(tools: Mapping[str, Offer], model: Model) -> str:
    """What the system prompt adds about missing tools. A model with none is told `NO_TOOLS` instead."""
    lacks_only_some = tools and model.takes_tools and set_reminder.name not in tools
    return f"\n\n{NO_REMINDERS}" if lacks_only_some or model.settings.graph else ""
