"""The graph as LangGraph's tutorials use one."""

import asyncio
import json
import sys
from types import SimpleNamespace
from typing import Annotated

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.tools import InjectedToolCallId, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt

from agent.context import current_turn
from bot.app.graph import make_graph
from bot.errors import SetupError
from tests.servers.model import DIALECTS, Call, Fail, Say
from tests.stage import ROOT

THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def graph_with(desk, monkeypatch):
    def make(function=None, **sections):
        if function:
            monkeypatch.setitem(sys.modules, "office", SimpleNamespace(tool=tool(function)))
            sections = {"tools": {"own": ["office:tool"], "trusted": [function.__name__]}} | sections
        desk.configure(**sections)
        return make_graph(InMemorySaver(), config_file=desk.folder / "config.yaml")

    return make


async def ask(graph, words, **how):
    return (await graph.ainvoke({"messages": [("user", words)]}, THREAD, **how))["messages"][-1]


async def test_a_thread_takes_every_form_of_message_and_opens_no_database(graph_with, desk, model):
    graph = graph_with()
    for message in ({"role": "user", "content": "a"}, ("user", "b"), "c", HumanMessage("d", id="4")):
        state = await graph.ainvoke({"messages": [message]}, THREAD)
    texts = [message.text for message in state["messages"]]
    assert texts == ["a", "Re: a", "b", "Re: b", "c", "Re: c", "d", "Re: d"]
    assert "Re: a" in model.requests[-1].text
    assert state["messages"][-1].usage_metadata["output_tokens"] > 0
    assert (await graph.aget_state(THREAD)).values == state
    assert not (desk.folder / "data").exists()

    first = [past async for past in graph.aget_state_history(THREAD) if past.next == ("chatbot",)][-1]
    model.will("Another way.")
    assert [m.text for m in (await graph.ainvoke(None, first.config))["messages"]] == ["a", "Another way."]


async def test_a_whole_history_needs_no_checkpointer(desk, model):
    graph = make_graph(config_file=desk.folder / "config.yaml")
    history = [("system", "Be a pirate."), ("user", "I am Ann."), AIMessage("Ahoy."), ("user", "Who am I?")]
    assert (await graph.ainvoke({"messages": history}))["messages"][-1].text == "Re: Who am I?"
    assert [message["role"] for message in model.requests[0].messages] == [
        "system",
        "user",
        "assistant",
        "user",
    ]
    assert "Be a pirate." in str(model.requests[0].messages[0])
    with pytest.raises(ValueError, match="nothing to answer"):
        await graph.ainvoke({"messages": []})


async def test_tokens_stream_before_the_answer_ends_and_come_once(graph_with, model):
    gate, chunks, graph = asyncio.Event(), [], graph_with()
    model.will(Call("current_time", {"timezone": "UTC"}), Say(["It is ", "late."], gate=gate, before_gate=1))
    async for chunk, metadata in graph.astream({"messages": "Time?"}, THREAD, stream_mode="messages"):
        if metadata["langgraph_node"] == "chatbot" and chunk.text:
            chunks.append(chunk)
            gate.set()
    assert len(chunks) > 1
    assert "".join(chunk.text for chunk in chunks) == "It is late."
    assert {chunk.id for chunk in chunks} == {(await graph.aget_state(THREAD)).values["messages"][-1].id}


async def test_a_steps_words_stream_once_and_its_reasoning_is_not_saved(graph_with, model):
    graph, model.dialect = graph_with(), DIALECTS["deepseek"]
    model.will(Say("Let me look.", calls=[Call("current_time", {"timezone": "UTC"})]), "Late.")
    stream = graph.astream({"messages": "Time?"}, THREAD, stream_mode="messages")
    words = [chunk.text async for chunk, _ in stream if chunk.type != "tool"]
    assert "".join(words) == "Let me look.\n\nLate."
    assert "Pondering" not in str([past async for past in graph.aget_state_history(THREAD)])


async def test_updates_are_lists_of_new_messages(graph_with, model):
    model.will(Call("current_time", {"timezone": "UTC"}), "Late.")
    updates = [update async for update in graph_with().astream({"messages": "Time?"}, THREAD)]
    steps = [(node, [m.type for m in new["messages"]]) for update in updates for node, new in update.items()]
    assert steps == [("chatbot", ["ai"]), ("tools", ["tool"]), ("chatbot", ["ai"])]
    assert model.requests[0].tools == ["current_time"]


async def test_a_failure_is_shown_and_the_thread_goes_on(graph_with, model):
    graph = graph_with(model={"retries": 0})
    model.will(Fail(503))
    failure = await ask(graph, "a")
    assert failure.text == "The model's provider failed (HTTP 503)."
    assert failure.response_metadata["failed"]
    assert (await ask(graph, "b")).text == "Re: b"
    assert "HTTP 503" not in model.requests[-1].text


async def test_a_rejected_message_leaves_the_thread(graph_with, model):
    graph = graph_with()
    model.respond = lambda request: Fail(400) if "poison" in request.text else "Fine."
    assert (await ask(graph, "poison")).response_metadata["failed"]
    assert (await ask(graph, "b")).text == "Fine."


async def test_the_context_chooses_a_model(graph_with, model):
    graph = graph_with(models={"big": {"name": "large"}})
    await ask(graph, "a", context={"model": "big"})
    assert model.requests[-1].body["model"] == "large"
    with pytest.raises(ValueError, match="no model called 'huge'"):
        await ask(graph, "b", context={"model": "huge"})


async def test_a_wrong_setting_is_named_by_every_run(graph_with):
    graph = graph_with(tools={"own": ["no_such_module:tool"]})
    for _ in range(2):
        with pytest.raises(SetupError, match="no_such_module"):
            await ask(graph, "a")


async def test_the_dev_server_is_given_a_graph_with_schemas(desk, monkeypatch):
    module, _, name = json.loads((ROOT / "langgraph.json").read_text())["graphs"]["threadkeep"].partition(":")
    monkeypatch.chdir(desk.folder)
    graph = getattr(__import__(module, fromlist=[name]), name)
    assert graph.checkpointer is None
    assert list(graph.get_input_jsonschema()["properties"]) == ["messages"]
    assert list(graph.get_output_jsonschema()["properties"]) == ["messages"]
    assert list(graph.get_context_jsonschema()["properties"]) == ["model"]


async def test_a_tool_that_needs_approval_is_not_offered(graph_with, model):
    def pay():
        """Pay."""

    await ask(graph_with(pay, tools={"own": ["office:tool"]}), "a")
    assert "pay" not in model.requests[0].tools


@pytest.mark.parametrize("as_list", [False, True])
async def test_a_command_gives_its_result_and_changes_nothing_else(graph_with, model, as_list):
    def look(call_id: Annotated[str, InjectedToolCallId]):
        """Look."""
        result = ToolMessage(f"Seen in {current_turn().thread_id}", tool_call_id=call_id)
        command = Command(update={"messages": [HumanMessage("forged"), result]}, goto="nowhere")
        return [command] if as_list else command

    model.will(Call("look"), "Done.")
    assert (await ask(graph_with(look), "a")).text == "Done."
    assert "Seen in 1" in model.requests[-1].results[0]
    assert "forged" not in model.requests[-1].text


async def test_an_interrupt_in_a_tool_points_to_approvals(stage, model, ann, general, monkeypatch):
    def pay():
        """Pay."""
        return interrupt("Sure?")

    monkeypatch.setitem(sys.modules, "office", SimpleNamespace(tool=tool(pay)))
    await stage.start(tools={"own": ["office:tool"], "trusted": ["pay"]})
    model.will(Call("pay"), "I could not.")
    assert "waits for approval" in await stage.ask(general, ann, "Pay")
    assert await stage.ask(general, ann, "Hello") == "Re: Hello"
