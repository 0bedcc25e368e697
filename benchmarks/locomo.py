"""Reads LoCoMo (Maharana et al., 2024): long conversations, and questions labelled with their evidence."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count, takewhile
from pathlib import Path

UNANSWERABLE = 5


@dataclass(frozen=True)
class Question:
    text: str
    category: int
    evidence: frozenset[str]


@dataclass(frozen=True)
class Conversation:
    messages: list[dict]  # as `threadkeep threads import` takes them
    questions: list[Question]


def load(path: Path) -> list[Conversation]:
    return [_conversation(sample) for sample in json.loads(path.read_text(encoding="utf-8"))]


def _conversation(sample) -> Conversation:
    talk = sample["conversation"]
    sessions = takewhile(talk.__contains__, (f"session_{number}" for number in count(1)))
    messages = [
        _message(said, talk[f"{session}_date_time"]) for session in sessions for said in talk[session]
    ]
    ids = {message["id"] for message in messages}
    questions = [_question(qa, ids) for qa in sample["qa"] if qa["category"] != UNANSWERABLE]
    return Conversation(messages, [question for question in questions if question.evidence])


def _message(said, when: str) -> dict:
    return {
        "id": said["dia_id"],
        "time": datetime.strptime(when, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC).isoformat(),
        "author": said["speaker"],
        "text": f"{said['text']} {said.get('blip_caption', '')}".strip(),
    }


def _question(qa, ids: set[str]) -> Question:
    # A few labels hold several ids, or ids that do not exist.
    labelled = re.findall(r"D\d+:\d+", " ".join(qa["evidence"]))
    return Question(" ".join(qa["question"].split()), qa["category"], frozenset(ids.intersection(labelled)))
