"""Who may use the bot where, and which settings hold in a place. Pure."""

from collections.abc import Collection, Iterable, Mapping

from adapters.base import Author, Manners, Place, Visibility
from adapters.ids import platform_of
from bot.config.settings import AccessList, AccessSettings, PlaceSettings, Settings

_NO_OVERRIDES = PlaceSettings()


def _spellings(identifier: str) -> tuple[str, str]:
    """The two ways in which settings may give an id: whole, or as the platform shows it."""
    return identifier, identifier.rpartition(":")[2]


def is_listed(identifiers: Iterable[str | None], entries: Collection[str]) -> bool:
    return bool(entries) and any(
        name in entries for identifier in identifiers if identifier for name in _spellings(identifier)
    )


def _names(author: Author, entries: AccessList) -> bool:
    return is_listed([author.key], entries.people) or is_listed(author.roles, entries.roles)


def _covers(place: Place, entries: AccessList) -> bool:
    return is_listed([place.thread_id, place.parent], entries.channels) or is_listed(
        [place.space], entries.servers
    )


def is_admin(author: Author, access: AccessSettings) -> bool:
    return author.admin or is_listed([author.key, *author.roles], access.admins)


def is_staff(author: Author, access: AccessSettings) -> bool:
    return is_admin(author, access) or is_listed([author.key, *author.roles], access.staff)


def is_denied(author: Author, access: AccessSettings) -> bool:
    return _names(author, access.deny)


def is_allowed(author: Author, place: Place, access: AccessSettings) -> bool:
    allow = access.allow
    if is_denied(author, access) or _covers(place, access.deny):
        return False
    if (allow.people or allow.roles) and not (
        _names(author, allow) or is_listed([author.key], access.admins)
    ):
        return False
    if place.visibility is Visibility.DM:
        return access.dms == "allowed" or (access.dms == "admins" and is_admin(author, access))
    return not (allow.channels or allow.servers) or _covers(place, allow)


def is_server_allowed(space: str, access: AccessSettings) -> bool | None:
    """Whether `access` allows or denies a server, or None if it does neither."""
    if is_listed([space], access.deny.servers):
        return False
    return is_listed([space], access.allow.servers) if access.allow.servers else None


def is_kept_to_admins(rule: str, author: Author, place: Place, access: AccessSettings) -> bool:
    """Whether `access.tasks` or `access.forget`, given as `rule`, stands in someone's way."""
    in_channel = place.visibility is not Visibility.DM and not place.group_dm
    return rule == "admins" and in_channel and not is_admin(author, access)


def is_denied_place(place: Place, settings: Settings) -> bool:
    return _covers(place, settings.access.deny)


def is_archived(place: Place, settings: Settings, choice: bool | None) -> bool:
    """Whether a place is archived. `choice` is its channel's, by `!archive`. A thread can only opt out."""
    if why_never_archived(place, settings):
        return False
    if place.parent and _archive_entry(place.thread_id, settings) is False:
        return False
    if (decision := _archive_entry(place.channel, settings) if choice is None else choice) is not None:
        return decision
    allow = settings.access.allow
    if (allow.channels or allow.servers) and not _covers(place, allow):
        return False  # a wider entry does not reach where the bot is not to be used
    wider = (
        _archive_entry(scope, settings) for scope in (place.space, platform_of(place.thread_id)) if scope
    )
    return next((decision for decision in wider if decision is not None), False)


def archives_any(settings: Settings, choices: Mapping[str, bool]) -> bool:
    """Whether any archive is on, by the settings or by the `choices` that were made with `!archive`."""
    return any(choices.values()) or any(entry.archive for entry in settings.places.values())


def joins_channels(platform: str, settings: Settings) -> bool:
    return bool(getattr(getattr(settings, platform, None), "join_public_channels", False))


def why_never_archived(place: Place, settings: Settings) -> str | None:
    if place.visibility is Visibility.DM or place.group_dm:
        return "DMs and group DMs are never archived."
    if place.private_thread:
        return "Private threads are never archived."
    return "Denied channels are never archived." if is_denied_place(place, settings) else None


def _archive_entry(identifier: str, settings: Settings) -> bool | None:
    entry = entry_for(identifier, settings)
    return entry.archive if entry else None


def entry_for(identifier: str, settings: Settings) -> PlaceSettings | None:
    return next(filter(None, map(settings.places.get, _spellings(identifier))), None)


def overrides(place: Place, settings: Settings) -> PlaceSettings:
    """The entries of `places` that apply, merged so that the most specific wins."""
    merged = _NO_OVERRIDES
    for scope in scopes(place):
        if entry := entry_for(scope, settings):
            merged = merged.model_copy(update=entry.model_dump(exclude_none=True))
    return merged


def scopes(place: Place) -> list[str]:
    """All that a setting can name a place by, the widest first."""
    dm = "dm" if place.visibility is Visibility.DM else None
    return list(filter(None, (platform_of(place.thread_id), place.space, dm, place.parent, place.thread_id)))


def manners(place: Place, settings: Settings) -> Manners:
    here = overrides(place, settings)
    usual = getattr(settings, platform_of(place.thread_id), Manners())  # the platform's section, if any
    replies = here.replies or ("thread" if here.respond == "first" else usual.replies)
    return Manners(here.respond or "mention", replies, usual.follow_threads)
