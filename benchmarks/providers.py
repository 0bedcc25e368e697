"""Replay providers' recorded replies through the real clients: python -m benchmarks.providers PATH

PATH is gzipped JSON lines, each with `source`, `protocol`, `status`, `content_type`, `body` and `expect`.
A stream must give the `text` and `calls` that are expected, and an error a fault that names its cause.
"""

import argparse
import asyncio
import gzip
import json
import sys
from collections import Counter
from pathlib import Path

from aiohttp import web
from langchain_core.messages import HumanMessage

from agent.models.call import ModelCall, PartialAnswer
from agent.models.faults import ModelFault, Rejected, Unsupported
from agent.models.model import make_client
from agent.settings import ModelSettings

PROTOCOLS = {
    "chat": {"name": "replayed"},
    "responses": {"name": "replayed", "api": "responses"},
    "anthropic": {"provider": "anthropic"},
    "gemini": {"provider": "google"},
}
TOOL = {"type": "function", "function": {"name": "tool", "parameters": {"type": "object", "properties": {}}}}

# The cause of an error, by what its provider says: its code, else its status, else the start of its message.
BY_CODE = {
    "API_KEY_INVALID": "key",
    "model_not_found": "model",
    "context_length_exceeded": "too long",
    "too_many_prompt_tokens": "too long",
    "tool_use_failed": "garbled call",
}
BY_STATUS = {401: "key", 402: "credit", 404: "model", 429: "busy"}
BY_MESSAGE = {
    "This model's maximum context length": "too long",
    "This endpoint's maximum context length": "too long",
    "prompt is too long": "too long",
    "prompt too long": "too long",
    "Invalid 'temperature'": "temperature",
    "This model does not support effort level": "effort",
    "Token limit reached": "too long",
}
# What our sentence must say for each. Any other cause is "request": `Model` then probes to find the blame.
SENTENCES = {
    "key": "refused the key",
    "credit": "out of credit",
    "model": "check model.name",
    "busy": "is busy",
    "too long": "too long",
    "garbled call": "garbled a tool call",
    "temperature": "model.temperature",
    "effort": "model.reasoning_effort",
}


def stated_cause(reply):
    body = reply["body"]
    causes = [cause for code, cause in BY_CODE.items() if f'"{code}"' in body]
    causes += [cause for status, cause in BY_STATUS.items() if status == reply["status"]]
    causes += [cause for start, cause in BY_MESSAGE.items() if f'"{start}' in body]
    return causes[0] if causes else "request"


def named_cause(fault):
    if isinstance(fault, Unsupported):
        return f"no support for {fault.feature}"
    if isinstance(fault, Rejected):
        return "request"
    return next((cause for cause, words in SENTENCES.items() if words in str(fault)), str(fault))


async def miss(client, reply):
    """What went wrong with this reply, or None."""
    expect, draft = reply["expect"], PartialAnswer()
    wanted = stated_cause(reply) if expect.get("error") else "an answer"
    try:
        message = await client.generate(ModelCall([HumanMessage("Hello")], [TOOL], draft))
    except ModelFault as fault:
        named = named_cause(fault)
        return None if named == wanted else f"wanted {wanted}, got {named} ({fault.detail[:200]})"
    if expect.get("error"):
        return f"wanted {wanted}, got an answer"
    calls = [{"name": call["name"], "arguments": call["args"]} for call in message.tool_calls]
    if calls != expect["calls"]:
        return f"wanted the calls {expect['calls']!s:.300}, got {calls!s:.300}"
    for where, text in (("message", message.text), ("draft", draft.text)):
        if text.strip() != expect["text"].strip():
            return f"wanted the text {expect['text']!r:.200}, got {text!r:.200} in the {where}"
    return None if message.response_metadata["finish_reason"] else "taken for a stream that was cut"


async def replay(replies):
    """Return each reply's miss."""

    async def serve(request):
        await request.read()
        headers = {"Content-Type": reply["content_type"]}
        return web.Response(status=reply["status"], body=reply["body"].encode(), headers=headers)

    application = web.Application()
    application.router.add_post("/{path:.*}", serve)
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    clients = {
        protocol: make_client(ModelSettings(base_url=url, **settings), "key", Path())
        for protocol, settings in PROTOCOLS.items()
    }
    try:
        misses = []
        for reply in replies:
            misses.append(await miss(clients[reply["protocol"]], reply))  # noqa: PERF401
        return misses
    finally:
        for client in clients.values():
            await client.close()
        await runner.cleanup()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    with gzip.open(parser.parse_args().path) as lines:
        replies = [json.loads(line) for line in lines]
    total, right = Counter(), Counter()
    for line, (reply, problem) in enumerate(zip(replies, asyncio.run(replay(replies)), strict=True), 1):
        kind = f"{reply['protocol']} {'errors' if reply['expect'].get('error') else 'streams'}"
        total[kind] += 1
        right[kind] += problem is None
        if problem:
            print(f"MISS line {line}, {reply['protocol']}, {reply['source']}: {problem}")
    for kind in sorted(total):
        print(f"{kind:18} {right[kind]:3} of {total[kind]}")
    print(f"{'all':18} {right.total():3} of {total.total()}")
    return right != total


if __name__ == "__main__":
    sys.exit(main())
