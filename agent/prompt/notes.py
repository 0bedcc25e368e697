"""What changes each turn: the time, the speaker's facts, recalled messages and files."""

from datetime import datetime
from zoneinfo import ZoneInfo

from agent.context import Turn
from agent.files.attachments import Reading
from agent.files.documents import one_line
from agent.memory.citations import HOW_TO_CITE, linked
from agent.memory.recall import Query, choose_facts, numbered, zone_of
from agent.prompt.lines import quoted
from agent.prompt.tokens import clip
from agent.tools.files import how_to_read_on, open_file

LONGEST_TOPIC = 500
REPLIED_TO_TOKENS = 1000
EMBEDDED_FACT_TOKENS, EMBEDDED_RECALL_TOKENS = 150, 450  # the embedded model reads about 30 tokens a second


async def gather(turn: Turn, window_start: str | None) -> list[str]:
    question, outcome, settings = turn.question, turn.outcome, turn.settings.memory
    fact_room, recall_room = settings.fact_tokens, settings.recall_tokens
    if turn.model.embedded:
        fact_room, recall_room = (
            min(fact_room, EMBEDDED_FACT_TOKENS),
            min(recall_room, EMBEDDED_RECALL_TOKENS),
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

    shown = [line.id for line in (*turn.talk, question)]
    query = Query(question.text, recall_room, is_recall=True, window_start=window_start, shown=shown)
    if recall_room and (found := await turn.host.search(query)):
        what = "Documents and older messages" if any(one.is_document for one in found) else "Older messages"
        recalled = quoted(f"{what} that may be relevant", outcome.citations.offer(found, recall_room))
        notes.append(recalled if turn.model.embedded else f"{HOW_TO_CITE}\n{recalled}")
        if turn.model.embedded and found[0].thread_id != turn.thread_id:  # it is too small to cite
            outcome.note(f"Best match: {linked(found[0])}")
            outcome.citations.named.add(1)

    if turn.files:
        notes += _about_files(turn.files, can_open=open_file.name in turn.tools and turn.model.takes_tools)
    if turn.replies_to:
        notes.append(quoted("The new message replies to", clip(turn.replies_to.spoken(), REPLIED_TO_TOKENS)))
    if not turn.hears_past:
        notes.append("[The writer may not read this channel's earlier messages, so none of them is shown.]")
    if turn.talk_left_out:
        notes.append(f"[Not shown: {turn.talk_left_out} earlier messages here. Say so if they may matter.]")
    return [*notes, *turn.instructions]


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
