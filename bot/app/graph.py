"""The graph for LangGraph's users: the bot's settings, models and tools, without its database."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

from langgraph.graph import MessagesState
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore
from langgraph.types import Checkpointer

from agent.models.local import LocalModelError
from agent.settings import ToolSetupError
from agent.standalone import Context, Parts, build
from agent.tools.toolbox import open_toolbox
from bot.app.models import open_models
from bot.config.load import Config, load, secret
from bot.config.settings import DEFAULT_MODEL
from bot.errors import SetupError


def make_graph(
    checkpointer: Checkpointer = None,
    *,
    store: BaseStore | None = None,
    config_file: Path | str | None = None,
) -> CompiledStateGraph[MessagesState, Context]:
    """The compiled graph, to run with `ainvoke` or `astream` on `{"messages": [...]}`.

    `config_file`, by default ./config.yaml, and the .env beside it are read now. The models and tools are
    opened by the first run, and closed when the event loop ends. Either step may raise SetupError.
    """
    config = load(Path(config_file) if config_file else None)
    return build(partial(_open_parts, config)).compile(checkpointer, store=store, name="threadkeep")


@asynccontextmanager
async def _open_parts(config: Config) -> AsyncIterator[Parts]:
    async with AsyncExitStack() as stack:
        try:
            models = await stack.enter_async_context(open_models(config))
            tools = open_toolbox(config.settings.tools, secret("TAVILY_API_KEY"), config.folder)
            toolbox = await stack.enter_async_context(tools)
        except (LocalModelError, ToolSetupError) as error:
            raise SetupError(str(error)) from None
        yield Parts(config.settings, models, DEFAULT_MODEL, toolbox)
