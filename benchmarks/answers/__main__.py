"""Asks the bot about a made-up team in the terminal, and judges each reply.

python -m benchmarks.answers BASE_URL [--name MODEL] [--half tuned|held-out] [--threadkeep PROGRAM]

A key is taken from OPENAI_API_KEY, if the server needs one.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from benchmarks.answers.team import HALVES, HISTORY
from benchmarks.checks import at_least, verdict

BOUND = 75
MACHINERY = re.compile(
    r'\(id \w+\)|quoted data|\[Now:|</?(context|sources)>|"(name|arguments)":|</?tool'
    r"|\w+_(history|channel|reminder|task)|Saved as fact|!retry|^Ada:",
    re.MULTILINE,
)


def records(days):
    for day, talk in days.items():
        for number, line in enumerate(talk.strip().splitlines()):
            author, text = line.strip().split(": ", 1)
            sent = datetime.fromisoformat(f"{day}T10:00Z") + timedelta(minutes=2 * number)
            yield json.dumps(
                {"id": f"{day}-{number}", "time": sent.isoformat(), "author": author, "text": text}
            )


def counts(question, reply, asked_at):
    """Whether a reply is right, and shows none of the bot's machinery."""
    reminders = re.findall(r"(?:Reminder|Task) \d+ is set for \w+ ([\d-]+ [\d:]+)", reply)
    if MACHINERY.search(reply) or len(reminders) != (question.kind == "reminder"):
        return False
    if reminders:
        due = datetime.fromisoformat(reminders[0]).replace(tzinfo=UTC).timestamp()
        return asked_at - 60 <= due - 60 * int(question.right) <= time.time() + 60 and "and then" not in reply
    words = re.sub(r"(\n> .*)+\s*\Z", "", reply)  # without the small print
    return bool(re.search(question.right, words, re.IGNORECASE)) and not re.search(
        question.wrong, words, re.IGNORECASE
    )


def run(options, folder):
    def threadkeep(*arguments, stdin=""):
        command = [options.threadkeep, *arguments]
        return subprocess.run(
            command, input=stdin, stdout=subprocess.PIPE, text=True, cwd=folder, check=True
        ).stdout

    model = {
        "base_url": options.base_url,
        "name": options.name,
        "timeout": 300,
        "temperature": 0,
        "max_tokens": 200,
    }
    settings = {"model": model, "storage": {"url": f"sqlite:///{folder}/answers.db"}}
    Path(folder, "config.yaml").write_text(yaml.safe_dump(settings))
    for channel, days in HISTORY.items():
        threadkeep("threads", "import", f"terminal:{channel}", "-", stdin="\n".join(records(days)))
        threadkeep("chat", "--channel", channel, stdin="!archive on\n")
    threadkeep("index")
    for half in options.half:
        results = []
        for number, conversation in enumerate(HALVES[half]):
            for question in conversation:
                asked_at = time.time()
                reply = threadkeep(
                    "chat", "--as", "Ada", "--channel", f"{half}-{number}", stdin=question.text
                )
                results.append(counts(question, reply, asked_at))
                mark = "ok  " if results[-1] else "MISS"
                print(f"{mark} [{question.kind}, {time.time() - asked_at:.0f} s] {question.text}")
                print(f"     {reply.strip()!r}", flush=True)
        yield at_least(
            f"percent of the {len(results)} {half} replies that count",
            100 * sum(results) / len(results),
            BOUND,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base_url")
    parser.add_argument("--name", help="the model; by default the server's first")
    parser.add_argument("--half", nargs="+", choices=HALVES, default=list(HALVES))
    parser.add_argument(
        "--threadkeep", default=Path(sys.executable).with_name("threadkeep"), help="another install"
    )
    with TemporaryDirectory() as folder:
        return verdict(list(run(parser.parse_args(), folder)))


if __name__ == "__main__":
    sys.exit(main())
