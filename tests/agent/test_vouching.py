"""Finding whole addresses in text."""

import pytest

from agent.files.attachments import Document
from agent.files.documents import Position
from agent.tools.vouching import addresses_in, in_document, normalised


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("See https://a.example/x?y=1#z.", "https://a.example/x?y=1#z"),
        ("(see <https://a.example/x>)", "https://a.example/x"),
        ("**[the page](https://a.example/x)**", "https://a.example/x"),
        ("(at https://a.example/Mercury_(planet)), I think", "https://a.example/Mercury_(planet)"),
        ("HTTPS://A.example", "https://a.example/"),
        ("What is on a.example/news?", "https://a.example/news"),
        ("https://a.example/café", "https://a.example/caf%C3%A9"),
        ("见https://a.example/x。谢谢", "https://a.example/x"),
        ("https://a.example/?to=https://b.example/x", "https://a.example/?to=https://b.example/x"),
    ],
)
def test_a_text_vouches_for_the_whole_address_alone(text, address):
    assert addresses_in(text) == {normalised(address)}


@pytest.mark.parametrize("text", ["ann.lee@a.example", "https://ann:pw@a.example/", "e.g. 3.14", "https://"])
def test_what_cannot_be_fetched_is_no_address(text):
    assert addresses_in(text) == set()


@pytest.mark.parametrize(
    "other", ["/", "/X", "/xy", "/x/", "/x?d=1", "/x#d", "/x;d", ":81/x", ".b.example/x"]
)
def test_a_changed_address_is_another(other):
    assert normalised(f"https://a.example{other}") not in {None, normalised("https://a.example/x")}


def test_a_file_vouches_unless_the_address_is_cut_or_the_bot_wrote_it():
    text = "https://a.example/one https://a.example/tw"
    assert in_document(Document("notes.txt", text, Position(1, 42))) == {"https://a.example/one"}
    assert in_document(Document("answer.md", text)) == set()
