"""The operator's files load whatever they are called, and replace no library.

Each case runs in a new interpreter, started in the config folder as the `threadkeep` command would be.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

TOOL = '''
from langchain_core.tools import tool
from agent.context import current_turn

@tool
def {name}_tool() -> str:
    """Say where the turn comes from."""
    return current_turn.__module__
'''

PRELUDE = """
import sys
from pathlib import Path
from agent.tools.own import import_module

def own(name):
    return import_module(name, Path())
"""


@pytest.fixture
def run(tmp_path):
    """Write files beside the config, or under `../site/` to install them; then give what `code` prints."""
    (folder := tmp_path / "config").mkdir()

    def run(files, code):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        (script := tmp_path / "main.py").write_text(PRELUDE + code)
        env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), str(tmp_path / "site")])}
        done = subprocess.run([sys.executable, script], cwd=folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    return run


@pytest.mark.slow
def test_a_tool_file_may_be_named_like_one_of_our_packages_or_a_library(run):
    names = ["agent", "bot", "adapters", "email", "langchain_core"]
    code = f"""
from agent.tools.own import load_tools
for tool in load_tools([f"{{name}}:{{name}}_tool" for name in {names}], Path()):
    print(tool.name, tool.invoke({{}}))
assert not any(Path(__import__(name).__file__).is_relative_to(Path.cwd()) for name in {names})
"""
    printed = run({f"{name}.py": TOOL.format(name=name) for name in names}, code)
    assert printed == [word for name in names for word in (f"{name}_tool", "agent.context")]


@pytest.mark.slow
def test_a_file_can_import_the_library_that_it_is_named_after(run):
    files = {"colorsys.py": "import colorsys\nblack = colorsys.rgb_to_hsv(0, 0, 0)"}
    code = "print(own('colorsys').black[0], own('colorsys') is own('colorsys'))"
    assert run(files, code) == ["0.0", "True"]


@pytest.mark.slow
def test_siblings_are_imported_once_also_when_a_tool_runs(run):
    files = {
        "bot.py": "import shared\ndef later():\n    from kit.late import word\n    return word",
        "office.py": "import email, shared\nfrom threadkeep_own.email import send",
        "email.py": "send = 'sent'",
        "shared.py": "print('loaded')",
        "kit/late.py": "word = 'late'",
    }
    code = """
print(own("bot").later(), own("office").send, hasattr(own("office").email, "message_from_string"))
assert own("bot").shared is own("office").shared is own("shared")
"""
    assert run(files, code) == ["loaded", "late", "sent", "True"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "init", [{"agent/__init__.py": "from agent.graph import graph"}, {}], ids=["regular", "namespace"]
)
def test_a_package_called_agent_reaches_its_own_modules_and_ours(run, init):
    files = {
        "agent/graph.py": """
import agent.words
from agent.words import word
from agent.memory.facts import Room
from . import words
assert agent.words is words
graph = word, Room.__module__
""",
        "agent/words.py": "word = 'mine'",
    }
    code = "print(*own('agent.graph').graph)\nimport agent\nprint(hasattr(agent, 'words'))"
    assert run(files | init, code) == ["mine", "agent.memory.facts", "False"]


@pytest.mark.slow
def test_a_file_does_not_replace_a_namespace_package(run):
    files = {"../site/acme/cloud.py": "whose = 'installed'", "acme.py": "whose = 'mine'"}
    assert run(files, "print(own('acme').whose)\nimport acme.cloud\nprint(acme.cloud.whose)") == [
        "mine",
        "installed",
    ]


@pytest.mark.slow
def test_an_installed_module_loads_beside_a_data_folder_of_its_name(run):
    files = {"../site/office.py": "whose = 'installed'", "office/desks.csv": ""}
    assert run(files, "print(own('office').whose)") == ["installed"]


@pytest.mark.slow
def test_our_own_modules_are_not_loaded_twice_when_the_config_is_in_the_checkout(run):
    code = f"print(import_module('agent.tools.names', Path({str(ROOT)!r})).__name__)"
    assert run({}, code) == ["agent.tools.names"]
