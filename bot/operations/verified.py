"""Making, listing and deleting verified answers.

One is made of a person's message, of one of the bot's answers, or of what staff type.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from adapters.base import Adapter, Incoming, PlatformError, Posted, Said
from agent.memory import provenance
from agent.memory.citations import without_citations
from agent.memory.provenance import AnswerSource, ChunkRef, PageRef, PostRef, VerifiedRef
from agent.tools import builtin
from agent.tools.builtin import open_file
from bot.command_syntax import is_command
from bot.privacy.audience import InPlace
from bot.privacy.keep import ForImport, keepable
from bot.privacy.permit import Audience
from bot.rooms import room_of, verified_room
from bot.search import sources
from bot.search.question import asks
from bot.storage import Connection, answer_sources, history, people, seen, threads, verified
from bot.storage.database import Database
from bot.storage.history import Message
from bot.storage.verified import VerifiedDetails
from bot.threads import purging
from bot.threads.retraction import citing_verified, retract, retract_if_stale

LOOK_BACK, NEARBY = 30, 3  # messages before the command, and before the one that it is about
# What any other tool returns may be meant for one place or one person.
IMPERSONAL_TOOLS = builtin.LOOKING | {open_file.name, "web_search"}

INSTEAD = "To say it in your own words, type `!verify TEXT`."
MEMORY_IS_OFF = "Your memory is off, so I would show this to nobody else. `!memory on` turns it on."
NOT_KEPT = f"I cannot verify that message: it has no text, or none that I may keep. {INSTEAD}"
PERSONAL = f"I cannot verify that answer, since it was given someone's personal facts or reminders. {INSTEAD}"


class Unverifiable(Exception):
    """A message cannot be verified. The reason is a sentence for the person who asked."""


@dataclass(frozen=True)
class NewAnswer:
    """A verified answer that has not been saved yet."""

    text: str
    question: str | None
    details: VerifiedDetails
    cites: Sequence[AnswerSource]  # it is deleted when any of these is
    has_sources: bool = False


async def prepare(
    db: Database, adapter: Adapter, audience: InPlace, message: Incoming, typed: str
) -> NewAnswer | None:
    """Work out what `!verify` would save. Return None if it has neither typed text nor a message."""
    place = message.place
    if (person := await db.read(people.get, message.author.key)) and person.memory_off:
        raise Unverifiable(MEMORY_IS_OFF)
    target, earlier = await _subject(db, adapter, audience, message)
    if not (typed or target):
        return None
    found, question = await db.read(_with_question, audience, target, earlier) if target else (None, None)
    if typed and found and not found.is_own and (asks(found.text) or not question):
        question = found
    if typed:
        post = message.address.message_id
        link = post and adapter.link(message.address.home or place.thread_id, post)
        cited = PostRef(place.thread_id, (post or "",), place.parent, live=True)
        made = NewAnswer(typed, None, {"post": post, "link": link}, [AnswerSource(None, cited, True)])
    elif not (found and await audience.permit([found])):
        raise Unverifiable(NOT_KEPT)
    elif found.is_own:
        made = await db.read(_of_answer, adapter, audience, found)
    else:
        made = _of_message(adapter, message, found)
    for asked in await audience.permit([question] if question else []):
        details: VerifiedDetails = {**made.details, "asked_by": asked.person, "question_post": asked.id}
        made = replace(made, question=asked.text, details=details)
    return made


def save(conn: Connection, message: Incoming, made: NewAnswer) -> int:
    """Store a verified answer, and return its number."""
    place, author, number = message.place, message.author, verified.next_number(conn)
    threads.note_place(conn, place)
    extra, own_id = {**made.details, "number": number}, f"verified:{message.id}"
    row = history.NewMessage(
        own_id, "verified", author.key, author.name, made.text, message.time, extra=extra, title=made.question
    )
    history.add(conn, place.thread_id, verified_room(room_of(place).id), [row])
    # This reference names no message. By it, the answer goes with its thread, and with its author's erasure.
    origin = AnswerSource(None, PostRef(place.thread_id, (), place.parent, (author.key,)), True)
    for saved in history.with_ids(conn, place.thread_id, [own_id]):
        answer_sources.add(conn, saved.seq, [origin, *made.cites])
        retract_if_stale(conn, saved.seq, made.cites)
    return number


async def _subject(
    db: Database, adapter: Adapter, audience: InPlace, message: Incoming
) -> tuple[Said | None, list[Said]]:
    """The message that the command is about, and those in which to look for its question, the nearest first.

    Slack has no replies but threads, so in a thread the latest message or answer counts as replied to.
    """
    target, said = message.replies_to, list[Said]()
    in_thread = message.place.parent and not message.address.home
    if (target or in_thread) and await audience.hears_past():
        with suppress(PlatformError):
            said = await adapter.recent(message, None, LOOK_BACK)
    talk = [one for one in reversed(said) if one.id != message.id and not is_command(one.text)]
    for one in () if target else talk:
        answer = await db.read(_answer_posted_as, audience, one) if one.own else None
        if answer or not one.own:
            target = one
            break
    if target is None:
        return None, []
    before = [
        one for one in talk if one.time < target.time and not one.own and one.author.key != target.author.key
    ]
    nearby = before[:NEARBY] if any(one.id == target.id for one in talk) else []
    return target, [one for one in nearby if asks(one.text)] + [one for one in before if one.opening]


def _with_question(
    conn: Connection, audience: InPlace, target: Said, earlier: Sequence[Said]
) -> tuple[Message | None, Message | None]:
    """A message and its question, as far as they may be kept."""
    if target.own:
        answer = _answer_posted_as(conn, audience, target)
        return answer, answer and history.get(conn, answer.thread_id, answer.answers or "")
    posted = [Posted(audience.place, one) for one in (target, *earlier) if one.text.strip()]
    kept = {
        one.id: sources.unstored(
            history.NewMessage(one.id, "talk", one.author.key, one.author.name, one.text, one.time, one.id),
            audience.place,
        )
        for one in (post.said for post in keepable(conn, audience.settings, posted, ForImport()))
    }
    return kept.pop(target.id, None), next(iter(kept.values()), None)


def _answer_posted_as(conn: Connection, audience: InPlace, said: Said) -> Message | None:
    """A thread may hold a copy of the answer that it hangs from. Only the original knows its sources."""
    channel = audience.place.channel
    copies = seen.copies_of_post(conn, channel, said.id)
    return min((one for one in copies if one.answers), key=lambda one: one.seq, default=None)


def _of_message(adapter: Adapter, message: Incoming, said: Message) -> NewAnswer:
    place, writer = message.place, str(said.person)
    details: VerifiedDetails = {
        "post": said.id,
        "link": adapter.link(message.address.home or place.thread_id, said.id),
    }
    if writer != message.author.key:
        details |= {"written_by": writer, "writer": said.author, "rests_on": [{"person": writer}]}
    cited = PostRef(place.thread_id, (said.id,), place.parent, (writer,), live=True)
    return NewAnswer(said.text, None, details, [AnswerSource(None, cited, True)])


def _of_answer(conn: Connection, adapter: Adapter, audience: InPlace, answer: Message) -> NewAnswer:
    """An answer may repeat whatever it was given, cited or not, so all of that limits where it is heard."""
    if "why" not in answer.details:
        raise Unverifiable(f"I cannot verify that answer, having no record of what it was given. {INSTEAD}")
    record = provenance.AS_JSON.validate_python(answer.details["why"])
    others = set(record.tools) - IMPERSONAL_TOOLS
    if record.facts or others & builtin.PRIVATE:
        raise Unverifiable(PERSONAL)
    if not audience.settings.tools.allowed_addresses:  # then only public pages can be read
        others.discard("read_page")

    given = answer_sources.of_answer(conn, answer.seq)
    bases = [{"person": answer.person}, *(one for source in given for one in _bases(conn, audience, source))]
    details: VerifiedDetails = {
        "link": adapter.link(answer.thread_id, str(answer.post_id)),
        "stays": bool(others) or any(one.get("extra", {}).get("stays") for one in bases),
        "rests_on": [one for at, one in enumerate(bases) if one not in bases[:at]],
    }
    parent = None if answer.thread_id == audience.place.channel else audience.place.channel
    itself = PostRef(answer.thread_id, (str(answer.post_id),), parent, (str(answer.person),))
    cites = [AnswerSource(None, itself, True), *(one for one in given if one.cited)]
    return NewAnswer(without_citations(answer.text), None, details, cites, has_sources=bool(given))


def _bases(conn: Connection, audience: InPlace, source: AnswerSource) -> Iterator[history.Extra]:
    """What the gate needs to judge a source by, even after the source has expired or been forgotten."""
    match ref := source.ref:
        case PostRef():
            thread = threads.get(conn, ref.thread_id)
            room = room_of(thread.place).id if thread else ref.channel
            # Its own room's talk needs no archive, as the answer itself needs none.
            where = {} if room in audience.rooms else {"kind": "archived", "room": room}
            where["thread_id"] = ref.thread_id if source.cited else room
            yield from ({**where, "person": key} for key in ref.authors or [None])
        case ChunkRef():
            link = next((one.link for one in sources.stored(conn, ref)[0]), None)
            yield {"kind": "document", "post_id": ref.document, "extra": {"link": link}}
        case VerifiedRef():
            yield {"room": verified_room(ref.room)}
            for one in verified.numbered(conn, ref.number):
                extra = {"stays": one.details.get("stays", False)}
                inner = [{"person": one.person, "extra": extra}, *one.details.get("rests_on", ())]
                yield from ({"room": one.room, "thread_id": one.thread_id} | basis for basis in inner)
        case PageRef():
            pass


async def listing(db: Database, audience: Audience) -> list[Message]:
    """The verified answers that an audience may have, the newest first. The title of each is its question."""
    rooms = await db.read(audience.verified_homes) if isinstance(audience, InPlace) else None
    return [line.found for line in await audience.permit(await db.read(verified.newest_first, rooms))]


async def delete(db: Database, number: int) -> None:
    """Delete a verified answer, with the bot's answers that cite it."""
    await db.write(_delete, number)
    await purging.start_scrub(db)


def _delete(conn: Connection, number: int) -> None:
    found = verified.numbered(conn, number)
    retract(conn, citing_verified(conn, found))
    history.delete(conn, [one.seq for one in found])
