"""What each kind of row in `history` means."""

from typing import Literal, NamedTuple

Kind = Literal[
    "question",
    "answer",
    "talk",
    "archived",
    "imported",
    "asked",
    "document",
    "verified",
    "file",
    "asked_file",
]


class Traits(NamedTuple):
    spoken: bool  # windows and summaries are made of it, and only its own room finds it
    in_archive: bool  # other rooms can find it, under the archive's rule
    from_platform: bool  # the archive's copy of a post, which follows its edits and its deletion
    outlasts_forget: bool


# fmt: off
KINDS: dict[Kind, Traits] = {
    #                  spoken  in_archive  from_platform  outlasts_forget
    "question": Traits(True,   False,      False,         False),
    "answer":   Traits(True,   False,      False,         False),
    "talk":     Traits(True,   False,      False,         False),  # side talk
    "archived": Traits(False,  True,       True,          True),
    "imported": Traits(False,  True,       False,         True),   # by `threads import`
    "asked":    Traits(False,  True,       True,          False),  # archived, and addressed to the bot
    "document": Traits(False,  False,      False,         True),   # a chunk of a document
    "verified": Traits(False,  False,      False,         True),   # an answer that staff vouch for
    # A chunk of a shared file. It has the place, author and time of its message, and goes when that does.
    "file":       Traits(False, False,     False,         True),
    "asked_file": Traits(False, False,     False,         False),  # its message is "asked"
}
# fmt: on
