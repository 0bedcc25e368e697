"""What surrounds every tool call: approval, the status line, a timeout, and a capped, quoted result."""

import asyncio
import os
import re
import uuid
from collections.abc import Awaitable, Callable
from typing import Any, cast
from urllib.parse import urlsplit

import structlog
from langchain_core.messages import ToolCall, ToolMessage, convert_to_messages
from langchain_core.tools import ToolException
from langgraph.errors import GraphInterrupt
from langgraph.prebuilt import ToolNode
from langgraph.types import Command

from adapters.text import storable
from agent.context import Offer, Turn
from agent.prompt.lines import quoted
from agent.tools import builtin, vouching
from agent.tools.internals import ToolCallRequest, ToolInvocationError
from agent.tools.pages import as_link

log = structlog.get_logger()

Execute = Callable[[ToolCallRequest], Awaitable[Any]]

CITING = ("web_search", "read_page")
INTERRUPTED = "The call was interrupted. It may or may not have taken effect, and was not run again."
UNVOUCHED = "I did not find this address in a message, a source or a page, so check what it would give away."
CANNOT_PAUSE = (
    "The tool `{name}` stopped at an interrupt, which I cannot resume. To have a person confirm it, "
    "leave it out of tools.trusted: it then waits for approval."
)


def tool_node() -> ToolNode:
    async def around(request: ToolCallRequest, execute: Execute) -> ToolMessage:
        turn, call = cast("Turn", request.runtime.context), request.tool_call
        addresses: set[str] = set()
        result = await _run_if_allowed(turn, request, execute, addresses)
        return ToolMessage(
            quoted(f"Result of {call['name']!r}", result),
            id=uuid.uuid4().hex,
            tool_call_id=call["id"],
            additional_kwargs={"answers": turn.question.id, vouching.VOUCHES_FOR: sorted(addresses)},
        )

    # Each turn brings the tools that it is offered.
    return ToolNode([], awrap_tool_call=around, handle_tool_errors=False)


async def _run_if_allowed(turn: Turn, request: ToolCallRequest, execute: Execute, addresses: set[str]) -> str:
    call, approved = request.tool_call, turn.approved
    offer = turn.tools.get(call["name"])
    approved = approved if approved and call["id"] == approved.call_id else None
    if approved and approved.result is not None:
        return approved.result
    if offer is None:
        return "Error: there is no such tool here."
    request = request.override(tool=offer.tool)
    if approved:
        await turn.host.record_result(approved.id, INTERRUPTED)  # what a replay finds after a crash
        result = await _run(turn, request, execute, addresses)
        await turn.host.record_result(approved.id, result)
        return result
    if vouching.unvouched(call, turn, request.state["messages"]):
        return await _ask_approval(turn, call, offer, UNVOUCHED)
    if not offer.trusted:
        return await _ask_approval(turn, call, offer)
    return await _run(turn, request, execute, addresses)


async def _ask_approval(turn: Turn, call: ToolCall, offer: Offer, reason: str = "") -> str:
    try:
        asking = await turn.host.ask_approval(call["name"], call["args"])
    except ToolException as error:
        return f"Error: the call needs approval, and {error}"
    who = "Only an admin can approve it." if offer.needs_admin else ""
    turn.outcome.requests.append(" ".join(filter(None, [reason, asking, who])))
    return "Not run yet: it waits for the person's approval."


async def _run(turn: Turn, request: ToolCallRequest, execute: Execute, addresses: set[str]) -> str:
    """Run the tool and return its result. Add to `addresses` those that the result vouches for."""
    call, settings = request.tool_call, turn.settings.tools
    name = call["name"]
    turn.outcome.tools_run.append(name)
    if page := name == "read_page" and vouching.normalised(call["args"].get("url")):
        fetch = f"Fetched `{as_link(page)}`"
        turn.outcome.note_action(fetch, "it could not be read")  # stands if the call fails or is stopped
    turn.progress.status(f"Running `{name}`…")
    try:
        async with asyncio.timeout(settings.timeout):
            message = _result(await execute(request), call["id"])
        text = str(message.text)
        if name in CITING and message.artifact:
            _cite(turn, message.artifact["sources"])
            addresses |= _vouched_by(call, text, message.artifact["sources"], settings.max_result_chars)
        if page:
            turn.outcome.note_action(fetch)
    except TimeoutError:
        text = f"Error: the tool timed out after {settings.timeout:g} seconds."
    except GraphInterrupt:
        turn.outcome.note(sentence := CANNOT_PAUSE.format(name=name))
        text = f"Error: {sentence}"
    except (ToolException, ToolInvocationError) as error:
        text = f"Error: {error}"
    except Exception as error:
        log.warning("tool_failed", tool=name, error=type(error).__name__)
        text = f"Error: the tool failed with {type(error).__name__}: {_without_secrets(str(error))}"
    finally:
        turn.progress.status(None)
    most = len(text) if name in builtin.OWN_BUDGET else settings.max_result_chars
    return storable(text if len(text) <= most else f"{text[:most]}\n[cut at {most} characters]") or "(empty)"


def _result(returned: Any, call_id: str | None) -> ToolMessage:
    """Find the message that answers the call. A Command's other updates and `goto` could break the thread."""
    for item in returned if isinstance(returned, list) else [returned]:
        update = item.update if isinstance(item, Command) else {"messages": [item]}
        for message in convert_to_messages(update.get("messages", [])) if isinstance(update, dict) else ():
            if isinstance(message, ToolMessage) and message.tool_call_id == call_id:
                return message
    return ToolMessage("", tool_call_id=call_id)


def _without_secrets(text: str) -> str:
    """Hide the environment's keys, since a library's error often repeats the address or header with one."""
    for name, value in os.environ.items():
        if len(value) >= 8 and re.search("KEY|TOKEN|SECRET|PASSWORD", name):
            text = text.replace(value, f"${name}")
    return text


def _vouched_by(call: ToolCall, text: str, sources: list[dict[str, str]], most: int) -> set[str]:
    """The addresses in a search's results or a page, but for a redirect's target, which may be an echo."""
    found = vouching.addresses_in(text[:most], is_cut=len(text) > most)
    urls = set(filter(None, (vouching.normalised(source["url"]) for source in sources)))
    found = found | urls if call["name"] == "web_search" else vouching.without_echoes(found, urls)
    return vouching.without_echoes(found, call["args"].values())


def _cite(turn: Turn, sources: list[dict[str, str]]) -> None:
    """List pages under the answer. A page chooses its title and address, so neither may break the link."""
    for source in sources:
        url = as_link(source["url"])
        title = re.sub(r"[\s\[\]<>`\\]+", " ", storable(source["title"] or "")).strip()
        if urlsplit(url).scheme in ("http", "https"):
            turn.outcome.sources[url] = title[:60] or urlsplit(url).netloc
