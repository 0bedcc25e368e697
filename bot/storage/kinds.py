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


class Meaning(NamedTuple):
    spoken: bool  # windows and summaries are made of it, and only its own room finds it
    in_archive: bool  # other rooms can find it, under the archive's rule
    from_platform: bool  # the archive's copy of a post, which follows its edits and its deletion
    outlasts_forget: bool


# fmt: off
KINDS: dict[Kind, Meaning] = {
    #                   spoken  in_archive  from_platform  outlasts_forget
    "question": Meaning(True,   False,      False,         False),
    "answer":   Meaning(True,   False,      False,         False),
    "talk":     Meaning(True,   False,      False,         False),  # side talk
    "archived": Meaning(False,  True,       True,          True),
    "imported": Meaning(False,  True,       False,         True),   # by `threads import`
    "asked":    Meaning(False,  True,       True,          False),  # archived, and addressed to the bot
    "document": Meaning(False,  False,      False,         True),   # a chunk of one
    "verified": Meaning(False,  False,      False,         True),   # an answer that staff vouch for
    # A chunk of a shared file. It has the place, author and time of its message, and goes when that does.
    "file":       Meaning(False, False,     False,         True),
    "asked_file": Meaning(False, False,     False,         False),  # its message is "asked"
}
# fmt: on
