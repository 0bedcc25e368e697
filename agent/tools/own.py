"""The operator's own LangChain tools, named by import path."""

import importlib
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from langchain_core.tools import BaseTool

from agent.tools.names import is_valid
from agent.tools.settings import ToolSetupError


def load_tools(paths: Iterable[str], folder: Path) -> list[BaseTool]:
    """The tools at these `module:attribute` paths, whose modules are installed or lie in `folder`."""
    tools: dict[str, BaseTool] = {}
    for path in paths:
        for tool in _tools_at(path, folder):
            if not is_valid(tool.name):
                raise ToolSetupError(
                    f"Providers refuse the name of the tool {tool.name!r} in {path}. "
                    "Use up to 64 ASCII letters, digits, underscores and dashes."
                )
            if tools.setdefault(tool.name, tool) is not tool:
                raise ToolSetupError(
                    f"Two tools in tools.own are called {tool.name}. Rename the one in {path}."
                )
    return list(tools.values())


def _tools_at(path: str, folder: Path) -> list[BaseTool]:
    found = _import(path, folder)
    tools = list(found) if isinstance(found, list | tuple) else [found]
    if not all(isinstance(tool, BaseTool) for tool in tools):
        raise ToolSetupError(
            f"{path} is not a LangChain tool or a list of them. "
            "Put @tool from langchain_core.tools on each function."
        )
    return tools


def _import(path: str, folder: Path) -> Any:
    name, _, attribute = path.partition(":")
    # Last, so that a file beside the config cannot replace a library. It stays, for a tool's later imports.
    if (entry := str(folder.resolve())) not in sys.path:
        sys.path.append(entry)
    try:
        module = importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise ToolSetupError(
            f"{path} needs the module {error.name}, which was not found. "
            f"Put it in {entry}, or install it in Threadkeep's environment."
        ) from error
    except Exception as error:  # its message may hold a secret, such as a database address
        raise ToolSetupError(
            f"Importing {name} raised {type(error).__name__}. "
            f'Run python -c "import {name}" in {entry} to see where.'
        ) from error
    if not hasattr(module, attribute):
        raise ToolSetupError(f"{module!r} has no attribute {attribute}. Correct {path} in tools.own.")
    return getattr(module, attribute)
