"""What changes each turn: the time, the speaker's facts, recalled messages and files."""

import re
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from agent.context import Turn
from agent.files.attachments import Reading
from agent.files.documents import one_line
from agent.memory.facts import choose_facts, numbered, zone_of
from agent.memory.recall import Query
from agent.prompt.layout import Prompt
from agent.prompt.lines import quoted, without_label
from agent.prompt.tokens import clip
from agent.tools.builtin import how_to_read_on, open_file
from agent.tools.history import read_channel

LONGEST_TOPIC = 500
REPLIED_TO_TOKENS = 1000
EMBEDDED_FACT_TOKENS, EMBEDDED_RECALL_TOKENS = 150, 450  # the embedded model reads about 30 tokens a second
HOW_TO_OPEN = f"[For what is left out of a source, call {read_channel.name} with its number as `where`.]"
FOLLOWED, ERROR_LINES = 3, 4
_ERROR = re.compile(r"(?i)error|exception|fatal|panic|seg\w* ?fault|failed|refused|denied|abort")


async def gather(turn: Turn) -> list[str]:
    """Return the notes for this turn's prompt, and record the time zone and facts in its outcome."""
    question, outcome, settings = turn.question, turn.outcome, turn.settings.memory
    fact_room = (
        min(settings.fact_tokens, EMBEDDED_FACT_TOKENS) if turn.model.embedded else settings.fact_tokens
    )
    facts = await turn.notebook.usable() if turn.notebook and turn.has_facts else []
    outcome.zone = zone_of(facts, turn.zone, turn.settings.conversation.timezone)
    notes = [f"[Now: {datetime.now(ZoneInfo(outcome.zone)):%A %Y-%m-%d %H:%M} {outcome.zone}]"]
    if turn.place and not turn.model.embedded:
        about = (f"{label}: {one_line(text, LONGEST_TOPIC)}" for label, text in turn.place.items())
        notes.append(quoted("Where this is", "\n".join(about)))
    outcome.facts = choose_facts(facts, question.text, fact_room)
    if chosen := "\n".join(map(numbered, outcome.facts)):
        notes.append(quoted("Saved facts about the writer of the new message", chosen))

    if turn.files:
        notes += _about_files(turn.files, can_open=open_file.name in turn.tools and turn.model.takes_tools)
    if target := turn.replies_to:
        if target.person and not target.own:
            target = replace(target, mark=(await turn.host.marks([target.person])).get(target.person, ""))
        notes.append(quoted("The new message replies to", clip(target.spoken(), REPLIED_TO_TOKENS)))
    if not turn.hears_past:
        notes.append("[The writer may not read this channel's earlier messages, so none of them is shown.]")
    if turn.talk_left_out:
        notes.append(f"[Not shown: {turn.talk_left_out} earlier messages here. Say so if they may matter.]")
    return [*notes, *turn.instructions]


async def recall(turn: Turn, prompt: Prompt) -> str:
    """Search for sources that bear on the question, and return them numbered for the prompt."""
    citations, room = turn.outcome.citations, turn.settings.memory.recall_tokens
    room = min(room, EMBEDDED_RECALL_TOKENS) if turn.model.embedded else room
    if not (found := await turn.host.search(_query(turn, prompt, room)) if room else ()):
        return ""
    found = [one.dated_in(turn.outcome.zone) for one in found]
    recalled = quoted("Sources that may be relevant", citations.offer(found))
    can_open = read_channel.name in turn.tools and turn.model.takes_tools and any(one.gaps for one in found)
    return f"{recalled}\n{HOW_TO_OPEN}" if can_open else recalled


def _query(turn: Turn, prompt: Prompt, room: int) -> Query:
    window = prompt.window
    said = [without_label(message.text) for message in window[-4 * FOLLOWED :] if message.type == "human"]
    target = turn.replies_to  # a reply to the last answer follows its question; any other, its target
    replied_to = (
        [target.text] if target and not (target.own and window and window[-1].text == target.text) else []
    )
    is_new = not any(message.type == "ai" for message in window)
    lines = (line for file in turn.files.documents for line in file.text.splitlines()) if turn.files else ()
    errors = [line[:200] for line in lines if _ERROR.search(line)][-ERROR_LINES:]
    return Query(
        turn.question.text,
        room,
        is_recall=True,
        window_start=prompt.window_start,
        shown=[line.id for line in (*turn.talk, turn.question)],
        about=[turn.title, *errors] if is_new and turn.title else errors,
        follows=[*replied_to, *reversed(said)][:FOLLOWED],
        is_reply=bool(turn.replies_to),
        cited=turn.outcome.citations.cited_earlier if turn.hears_past else (),
    )


def _about_files(files: Reading, *, can_open: bool) -> list[str]:
    notes = []
    for document in files.documents:
        note = quoted(f"The file {document.name!r}", document.text)
        if document.rest:
            note += f"\n{how_to_read_on(document.rest) if can_open else '[The rest is not shown]'}"
        notes.append(note)
    if files.problems:
        notes.append(quoted("What the person has been told about files", "\n".join(files.problems)))
    if files.unread:
        advice = f"call {open_file.name} to read one" if can_open else "to have one read, they reply to it"
        notes.append(quoted(f"Earlier files that are not shown: {advice}", "\n".join(files.unread)))
    return notes
