"""Imports the operator's tools and graphs from the config folder, without letting one replace a library.

A file or package whose name is free is imported under that name. One whose name is taken by an installed
module, such as `agent.py` or `email.py`, is imported as `threadkeep_own.<name>`.
"""

import builtins
import importlib
import pkgutil
import sys
import traceback
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.abc import PathEntryFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from langchain_core.tools import BaseTool

from agent.settings import ToolSetupError
from agent.tools.names import is_valid

PACKAGE = "threadkeep_own"  # operators' files import it by this name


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
    found = import_attribute(path, folder, setting="tools.own")
    tools = list(found) if isinstance(found, list | tuple) else [found]
    if not all(isinstance(tool, BaseTool) for tool in tools):
        raise ToolSetupError(
            f"{path} is not a LangChain tool or a list of them. "
            "Put @tool from langchain_core.tools on each function."
        )
    return tools


def import_attribute(path: str, folder: Path, *, setting: str) -> Any:
    """The object at an operator's `module:attribute` path, whose module lies in `folder` or is installed.

    Raises ToolSetupError. `setting` is where the operator wrote the path, for the error's message.
    """
    name, _, attribute = path.partition(":")
    try:
        module = import_module(name, folder)
    except ModuleNotFoundError as error:
        missing = str(error.name).removeprefix(f"{PACKAGE}.")
        raise ToolSetupError(
            f"{path} needs the module {missing}, which was not found. "
            f"Put it in {folder.resolve()}, or install it in Threadkeep's environment."
        ) from error
    except Exception as error:  # its message may hold a secret, such as a database address
        raise ToolSetupError(
            f"Importing {name} raised {type(error).__name__}{_location(error)}. "
            f"Correct that, or remove {path} from {setting}."
        ) from error
    if not hasattr(module, attribute):
        raise ToolSetupError(f"{module!r} has no attribute {attribute}. Correct {path} in {setting}.")
    return getattr(module, attribute)


def _location(error: Exception) -> str:
    """The line that failed in the first module that was run, which is the operator's."""
    if isinstance(error, SyntaxError):
        return f" at line {error.lineno} of {error.filename}"
    frames = (frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == "<module>")
    return next((f" at line {frame.lineno} of {frame.filename}" for frame in frames), "")


def import_module(name: str, folder: Path) -> ModuleType:
    """Import the module `name` from `folder` if it is there, and otherwise the installed one."""
    folder = folder.resolve()
    _append_to_path(folder)
    _mount_package(folder)
    if _source(name, folder) and not _resolves_to(name.partition(".")[0], folder):
        name = f"{PACKAGE}.{name}"
    return importlib.import_module(name)


def _source(name: str, folder: Path) -> Path | None:
    base = folder.joinpath(*name.split("."))
    return next((file for file in (base / "__init__.py", base.with_suffix(".py")) if file.is_file()), None)


def _lookup(top: str) -> ModuleSpec | None:
    """Find what `import top` would give, without importing it."""
    try:
        return find_spec(top)
    except ValueError:  # loaded without a spec, as `__main__` is
        return ModuleSpec(top, None)


def _resolves_to(top: str, folder: Path) -> bool:
    """Whether a plain `import top` gives the file or package in `folder`."""
    if (spec := _lookup(top)) is None:
        return False
    places = spec.submodule_search_locations or ([spec.origin] if spec.has_location and spec.origin else [])
    return any(Path(place).parent.resolve() == folder for place in places)


def _append_to_path(folder: Path) -> None:
    """Add `folder` to `sys.path` for good, since a tool may import more when it runs."""
    if (entry := str(folder)) in sys.path or (finder := pkgutil.get_importer(entry)) is None:
        return
    names = {child.stem for child in folder.iterdir() if child.stem.isidentifier()}
    sys.path_importer_cache[entry] = _FreeNamesFinder(finder, frozenset(filter(_lookup, names)))
    sys.path.append(entry)


@dataclass(frozen=True)
class _FreeNamesFinder(PathEntryFinder):
    """Hides the folder's files whose names are taken.

    Being last on `sys.path` is not enough: a file there still beats a namespace package, such as `google`,
    and a package that an import hook provides, as in many editable installs.
    """

    finder: Any
    taken: frozenset[str]

    def find_spec(self, fullname: str, target: ModuleType | None = None) -> ModuleSpec | None:
        return None if fullname in self.taken else self.finder.find_spec(fullname, target)

    def invalidate_caches(self) -> None:
        self.finder.invalidate_caches()


def _mount_package(folder: Path) -> None:
    """Make `folder` importable as `PACKAGE`, in place of any earlier one."""
    if PACKAGE in sys.modules and list(sys.modules[PACKAGE].__path__) == [str(folder)]:
        return
    for name in [name for name in list(sys.modules) if name.startswith(f"{PACKAGE}.")]:
        del sys.modules[name]
    spec = ModuleSpec(PACKAGE, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules[PACKAGE] = module_from_spec(spec)
    if not any(isinstance(finder, _PackageFinder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _PackageFinder())


class _PackageFinder:
    """Has `_PackageLoader` load the files of each package under `PACKAGE`."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not fullname.startswith(f"{PACKAGE}."):
            return None
        spec = PathFinder.find_spec(fullname, path)
        if spec and spec.parent != PACKAGE and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _PackageLoader(fullname, spec.loader.path)
        return spec


class _PackageLoader(SourceFileLoader):
    """Lets a renamed package import its own modules by its original name.

    In a folder `agent/`, `from agent.tools import x` gets the operator's `agent/tools.py`, while
    `from agent.context import current_turn` gets Threadkeep's, unless the folder has a `context.py` too.
    """

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": self._import}
        super().exec_module(module)

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,  # noqa: A002 (the signature of `__import__`)
        locals: Mapping[str, object] | None = None,  # noqa: A002
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        package, folder = self.name.split(".")[1], Path(sys.modules[PACKAGE].__path__[0])
        if level or name.partition(".")[0] != package or not _source(name, folder):
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(f"{PACKAGE}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{PACKAGE}.{package}"]  # `import a.b` binds `a`
