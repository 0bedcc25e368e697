"""A thread's title and tags, which stand before the text of its opening message in the archive.

The message's `extra` has them as `before`. It has `titled_by` too if the title is someone else's words.
"""

from adapters import ids
from adapters.base import Author, Place
from bot.config.settings import Settings
from bot.privacy.keep import title_refusal
from bot.storage import Connection, answer_sources, archives, history
from bot.threads.retraction import retract


def heading(place: Place, author: str | None, text: str, *, with_title: bool) -> history.Extra:
    """The part of `extra` for a thread's opening message, given its author and its own text."""
    title = " ".join(place.name.split()) if with_title and place.titled_by else ""
    tags = f"[Tags: {', '.join(place.tags)}]\n" if place.tags else ""
    if not title or text.startswith(title):  # Discord offers a message's first words as a title
        return {"before": tags} if tags else {}
    if place.titled_by == author:
        return {"before": f"{title}\n{tags}"}
    return {"before": f"[Thread title: {title}]\n{tags}", "titled_by": place.titled_by}


def opens(place: Place, post_id: str | None) -> bool:
    return place.parent is not None and post_id == ids.opening_id(place.thread_id)


def is_outdated(opening: history.Message, place: Place) -> bool:
    return str(_heading_for(opening, place, with_title=True).get("before", "")) != stored(opening)


def stored(opening: history.Message) -> str:
    return str(opening.details.get("before", ""))


def update(
    conn: Connection, settings: Settings, opening: history.Message, place: Place, titler: Author | None
) -> None:
    """Give an opening message its thread's title and tags. `titler` is None if their roles are not known."""
    new = _heading_for(opening, place, with_title=True)
    has_title = new.get("before", "").partition("\n")[0] == stored(opening).partition("\n")[0]
    if not has_title and (titler is None or title_refusal(conn, settings, place, titler)):
        new = _heading_for(opening, place, with_title=False)
    _rewrite(conn, opening, new)


def erase(conn: Connection, seq: int) -> None:
    """Take the title off an opening message, and retract the answers that cite it."""
    for opening in history.with_seqs(conn, [seq]):
        archives.lock(conn, opening.room)
        _rewrite(conn, opening, {})
        retract(conn, answer_sources.citing_posts(conn, opening.room, [opening.post_id or ""]))


def _heading_for(opening: history.Message, place: Place, *, with_title: bool) -> history.Extra:
    return heading(place, opening.person, _own_text(opening), with_title=with_title)


def _own_text(opening: history.Message) -> str:
    return opening.text[len(stored(opening).lstrip()) :]


def _rewrite(conn: Connection, opening: history.Message, new: history.Extra) -> None:
    if new.get("before", "") != stored(opening):
        rest = {key: one for key, one in opening.details.items() if key not in ("before", "titled_by")}
        history.set_extra(conn, opening.seq, rest | new)
        history.edit(conn, opening.seq, f"{new.get('before', '')}{_own_text(opening)}".strip())
