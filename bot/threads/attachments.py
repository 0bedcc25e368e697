"""How a message's files are kept with it: their names and ids, and what was found out about them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict

from adapters.base import Attachment
from agent.files.attachments import Findings
from agent.files.kinds import kind_of
from bot.storage import Connection, history
from bot.storage.history import Extra


def mention(attachments: Sequence[Attachment]) -> str:
    """The line that names a message's files after its text, in the window and the history."""
    return f"\n[Attached: {', '.join(file.name for file in attachments)}]" if attachments else ""


def text_with(typed: str, attachments: Sequence[Attachment], findings: Mapping[str, Findings]) -> str:
    """A message's whole text, in which the words of a recording count as typed."""
    words = {ref: found.words for ref, found in findings.items() if found.words}
    text = "\n".join(filter(None, [typed, *(words.get(file.ref) for file in attachments)]))
    return text + mention([file for file in attachments if file.ref not in words])


def to_extra(attachments: Sequence[Attachment]) -> Extra:
    return {"files": [asdict(file) for file in attachments]} if attachments else {}


def from_extra(extra: Extra | None) -> list[Attachment]:
    return [Attachment(**file) for file in (extra or {}).get("files", ())]


def documents(attachments: Sequence[Attachment]) -> list[Attachment]:
    """The files that have text to read, unlike pictures and recordings."""
    return [one for one in attachments if kind_of(one.name, one.media_type) not in (None, "image", "audio")]


def with_only(extra: Extra | None, refs: Collection[str]) -> Extra:
    """A message's `extra` with only these files, and what was found out about them."""
    rest = {key: value for key, value in (extra or {}).items() if key not in ("files", "findings")}
    findings = {ref: found for ref, found in findings_in(extra).items() if ref in refs}
    return (
        rest | to_extra([one for one in from_extra(extra) if one.ref in refs]) | findings_to_extra(findings)
    )


def removed(extra: Extra | None, left: Sequence[Attachment]) -> list[Attachment]:
    """Those of a stored message's files that are not among those `left` in it on the platform."""
    return [one for one in from_extra(extra) if one.ref not in {file.ref for file in left}]


def findings_in(extra: Extra | None) -> dict[str, Findings]:
    """What has been found out about a message's files, by each file's `ref`."""
    return {ref: Findings(**found) for ref, found in (extra or {}).get("findings", {}).items()}


def findings_to_extra(findings: Mapping[str, Findings]) -> Extra:
    known = {ref: asdict(found) for ref, found in findings.items() if found != Findings()}
    return {"findings": known} if known else {}


def save_findings(conn: Connection, thread_id: str, findings: Mapping[str, Findings]) -> None:
    """Store findings with the message that carried the file, so that they go when it does."""
    if not findings_to_extra(findings):
        return
    for message in history.with_files(conn, thread_id):
        theirs = {file.ref: findings[file.ref] for file in from_extra(message.extra) if file.ref in findings}
        extra = message.details | findings_to_extra(findings_in(message.extra) | theirs)
        if extra != message.extra:
            history.set_extra(conn, message.seq, extra)
