"""reStructuredText as HTML. It runs in the parsing process."""

import re
from typing import Any

from docutils import nodes
from docutils.core import publish_doctree, publish_from_doctree

SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,  # or `include` would read any file of this machine
    "raw_enabled": False,
    "halt_level": 5,
    "warning_stream": False,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "syntax_highlight": "none",
    "initial_header_level": 1,
    "stylesheet_path": [],
}


def parse_rst(data: bytes) -> dict[str, Any]:
    """What docutils does not know, such as Sphinx's roles and directives, stays as its words."""
    tree = publish_doctree(data.decode(), settings_overrides=SETTINGS)
    included = 0
    for unknown in list(tree.findall(nodes.problematic)):
        role = re.fullmatch(r":[\w:.+-]+:`~?([^`<]+)(?:<[^`]*>)?`", unknown.astext())
        unknown.parent.replace(unknown, nodes.Text(role[1].strip() if role else unknown.astext()))
    for error in list(tree.findall(nodes.system_message)):
        quoted = [one.astext() for one in error.children if isinstance(one, nodes.literal_block)]
        included += any(re.match(r"\.\. (?:literal)?include::", one) for one in quoted)
        is_lost = error["level"] > 2  # after a mere warning, the text is in the tree too
        error.parent.replace(error, [nodes.literal_block(one, one) for one in quoted if is_lost])
    tree.transform_messages.clear()
    html = publish_from_doctree(tree, writer="html5", settings_overrides=SETTINGS | {"report_level": 5})
    return {"html": html.decode(), "included": included}
