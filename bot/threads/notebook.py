"""The facts of a message's author, as far as they may be used where it was written."""

from adapters.base import Incoming
from agent.memory.facts import Facts, Notebook
from bot.privacy.audience import InPlace
from bot.rooms import room_of


def notebook_for(message: Incoming, facts: Facts, audience: InPlace) -> Notebook:
    settings, here = audience.settings.memory, room_of(message.place)
    return Notebook(facts, settings, message.author.key, here, audience.personal, message.id, message.time)
