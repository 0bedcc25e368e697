"""An operator's own graph in a model's place."""

import asyncio
import shutil
import sys
from types import SimpleNamespace

import pytest
from langchain_core.messages import HumanMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt

from agent.models.call import ModelCall, PartialAnswer
from agent.models.faults import ModelFault
from agent.models.own_graph import GraphClient
from agent.settings import ModelSettings, ToolSetupError
from bot.app.graph import make_graph
from tests.scenarios.archiving import start, talk
from tests.servers.model import Call, Say
from tests.stage import ROOT

EXAMPLE = ROOT / "examples/my_agent.py"
RESEARCHER = ROOT / "examples/my_researcher.py"
NO_SERVER = {"base_url": None, "name": None}


def graph_of(node):
    return StateGraph(MessagesState).add_node("only", node).add_edge(START, "only")


@pytest.fixture
def example(tmp_path, model, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    monkeypatch.setenv("OPENAI_API_KEY", "loopback")
    monkeypatch.setattr(sys, "path", list(sys.path))
    for path in EXAMPLE, RESEARCHER:
        shutil.copy(path, tmp_path)
    yield {"graph": "my_agent:graph"}
    for name in EXAMPLE.stem, RESEARCHER.stem:
        sys.modules.pop(name, None)
        sys.modules.pop(f"threadkeep_own.{name}", None)


@pytest.fixture
def own(monkeypatch):
    def settings(graph):
        monkeypatch.setitem(sys.modules, "office", SimpleNamespace(graph=graph))
        return {"graph": "office:graph"}

    return settings


def test_the_manual_shows_the_example():
    assert EXAMPLE.read_text() in (ROOT / "docs/langgraph.md").read_text()


async def test_the_example_streams_and_its_usage_is_summed(example, model, tmp_path):
    drafts = []
    model.will(Call("order_status", {"number": 7}), Say(["It left ", "today."], prompt_tokens=1000))
    client = GraphClient(ModelSettings(**example), tmp_path)
    answer = await client.generate(ModelCall([HumanMessage("Order 7?")], (), PartialAnswer(drafts.append)))
    assert (drafts[0], answer.text) == ("It left ", "It left today.")
    assert model.requests[-1].results == ["Order 7 left the warehouse today."]
    assert answer.usage_metadata["input_tokens"] > 1000


async def test_the_example_answers_for_the_bot(example, stage, model, ann, general):
    await stage.start(model=example | NO_SERVER)
    model.will(Call("order_status", {"number": 7}), "It left today.")
    assert await stage.ask(general, ann, "Order 7?") == "It left today."
    assert model.requests[0].tools == ["order_status"]
    assert "You are Threadkeep" in model.requests[0].text
    assert b"warehouse" not in stage.stored()


async def test_the_researcher_searches_through_the_gate_and_its_citation_is_linked(
    example, stage, model, ann, bob, general, lounge
):
    await talk(stage, general, bob, "The kettle is descaled on Fridays", days_ago=3)
    await start(stage, general, model={"graph": "my_researcher:graph"} | NO_SERVER)
    await stage.ask(stage.platform.dm(bob), bob, "I broke the kettle")

    model.will(Call("look_up", {"query": "kettle"}), "On Fridays [1].")
    answer = await stage.ask(lounge, ann, "Hello")
    [found] = model.requests[-1].results
    assert "Fridays" not in model.requests[-2].text
    assert ("[1] #general" in found, "on Fridays" in found, "broke" in found) == (True, True, False)
    assert model.requests[-1].body["user"] == lounge.thread_id
    assert all(part in answer for part in ("Sources: [1] ", "#general", "http"))
    why = await stage.ask(lounge, ann, "!why")
    assert all(part in why for part in ("[1] ", "#general", "cited"))


async def test_it_is_told_who_asks_what_and_where(own, stage, ann, general):
    told = []

    def note(state, config, runtime):
        given = runtime.context
        told.append((given.thread_id, given.speaker, given.place["Channel"], given.question))
        return {"messages": [("ai", config["configurable"]["thread_id"])]}

    await stage.start(model=own(graph_of(note)) | NO_SERVER)
    assert await stage.ask(general, ann, "Order 7?") == general.thread_id
    assert told == [(general.thread_id, ann.key, "#general", "Order 7?")]


async def test_outside_a_turn_its_search_finds_nothing(own, tmp_path):
    async def look(state, runtime):
        return {"messages": [("ai", await runtime.context.search("kettle"))]}

    client = GraphClient(ModelSettings(**own(graph_of(look))), tmp_path)
    assert (await client.generate(ModelCall([], (), PartialAnswer()))).text == "Nothing was found."


async def test_an_exception_is_logged_with_its_frames_and_without_its_words(own, tmp_path, logs):
    def look_up_order(state):
        return {}[state["messages"][-1].text]

    client = GraphClient(ModelSettings(**own(graph_of(look_up_order))), tmp_path)
    with pytest.raises(ModelFault):
        await client.generate(ModelCall([HumanMessage("my diagnosis")], (), PartialAnswer()))
    [entry] = logs
    assert entry["error"] == "KeyError"
    assert entry["at"].endswith(
        f"test_own_graph.py:{look_up_order.__code__.co_firstlineno + 1} look_up_order"
    )
    assert "diagnosis" not in str(entry)


async def test_its_tokens_come_once_in_the_standalone_graph(example, desk, model):
    desk.configure(models={"support": example})
    graph = make_graph(config_file=desk.folder / "config.yaml")
    model.will(Say(["One ", "two."]))
    how = {"context": {"model": "support"}, "stream_mode": "messages", "subgraphs": True}
    chunks = [chunk.text async for _, (chunk, _) in graph.astream({"messages": "Count"}, **how)]
    assert "".join(chunks) == "One two."


async def test_it_uses_no_checkpointer(own, tmp_path):
    theirs, ours = InMemorySaver(), InMemorySaver()
    inner = graph_of(lambda state: {"messages": [("ai", "Hi")]}).compile(theirs)
    client = GraphClient(ModelSettings(**own(graph_of(inner).compile(theirs))), tmp_path)

    async def chatbot(state):
        return {"messages": [await client.generate(ModelCall(state["messages"], (), PartialAnswer()))]}

    state = await graph_of(chatbot).compile(ours).ainvoke({"messages": "a"}, {"thread_id": "1"})
    assert state["messages"][-1].text == "Hi"
    assert list(theirs.list(None)) == []
    assert {saved.config["configurable"]["checkpoint_ns"] for saved in ours.list(None)} == {""}


async def hangs(state):
    await asyncio.Event().wait()


@pytest.mark.parametrize(
    ("graph", "sentence"),
    [
        (graph_of(lambda state: interrupt("Sure?")), "wait for approval"),
        (graph_of(lambda state: {}).compile(interrupt_before=["only"]), "wait for approval"),
        (graph_of(lambda state: {}["a secret"]), r"^The agent failed with KeyError\. Send me `!retry`"),
        (graph_of(lambda state: {}), "without an answer"),
        (graph_of(hangs), "in time"),
    ],
)
async def test_a_failure_is_a_sentence_of_ours(own, tmp_path, graph, sentence):
    client = GraphClient(ModelSettings(**own(graph), timeout=1), tmp_path)
    with pytest.raises(ModelFault, match=sentence) as raised:
        await client.generate(ModelCall([HumanMessage("a")], (), PartialAnswer()))
    assert type(raised.value) is ModelFault


@pytest.mark.parametrize(
    ("found", "sentence"), [(print, "not a LangGraph graph"), (StateGraph(MessagesState), "does not compile")]
)
def test_what_cannot_run_is_refused_at_the_start(own, tmp_path, found, sentence):
    with pytest.raises(ToolSetupError, match=sentence):
        GraphClient(ModelSettings(**own(found)), tmp_path)
