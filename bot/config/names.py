"""Settings that give a name where an id is needed. They match nothing, so a denial would quietly not hold."""

import re

import structlog

from adapters.registry import HOSTED, PLATFORMS
from bot.config.settings import AccessList, Settings

log = structlog.get_logger()

HOW_TO_FIND = " ".join(
    [*(setup.finding_ids for setup in HOSTED.values()), "For the terminal, write terminal:NAME."]
)


def warn_of_names(settings: Settings) -> None:
    for sentence in names_for_ids(settings):
        log.warning("name_for_id", cause=sentence, fix=HOW_TO_FIND)


def names_for_ids(settings: Settings) -> list[str]:
    """A sentence for each entry of the settings that should be an id and is not."""
    access = settings.access
    lists = {"access.admins": access.admins, "access.staff": access.staff}
    for side in ("allow", "deny"):
        lists |= {
            f"access.{side}.{key}": getattr(getattr(access, side), key) for key in AccessList.model_fields
        }
    lists |= {
        f"places.{name}.escalate": [one.escalate] for name, one in settings.places.items() if one.escalate
    }
    places = {f"knowledge.{name}.places": one.places or [] for name, one in settings.knowledge.items()}
    for setting, entries in {"places": list(settings.places), **places}.items():
        lists[setting] = [entry for entry in entries if entry != "dm"]
    return [
        f"{setting} has {entry!r}, which is no id, so it matches nothing on Discord or Slack."
        for setting, entries in lists.items()
        for entry in entries
        if not _is_id(entry)
    ]


def _is_id(entry: str) -> bool:
    """Whether an entry is a whole id, an id as its platform shows it, or the name of a platform."""
    name, *parts = entry.split(":")
    for platform in PLATFORMS.values():
        if name == platform.name and not platform.setup:
            return True
        wanted = parts if name == platform.name else [entry]
        if platform.setup and all(re.fullmatch(platform.setup.id_pattern, part) for part in wanted):
            return True
    return False
