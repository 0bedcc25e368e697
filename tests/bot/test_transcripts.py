"""Reading, storing and giving back a history in JSON Lines."""

import io
import json

import pytest

from bot.config.settings import Settings
from bot.errors import SetupError
from bot.search.pipeline import in_thread
from bot.storage import history, threads
from bot.storage.engine import open_engine
from bot.threads import rewrite, transcripts

THREAD = "terminal:general"
RECORD = {"id": "a", "time": "2024-06-07T12:00:00Z", "author": "Zoé", "text": "I keep bees"}
NOON = 1717761600


def line(**changes):
    return json.dumps(RECORD | changes).encode() + b"\n"


def parse(content, thread_id=THREAD):
    return transcripts.parse(io.BytesIO(content), thread_id)


@pytest.fixture
def conn(tmp_path, database_url):
    engine = open_engine(database_url or f"sqlite:///{tmp_path}/threadkeep.db")
    with engine.connect() as conn:
        yield conn
    engine.dispose()


def store(conn, content, thread_id=THREAD):
    added = transcripts.store(conn, Settings(), thread_id, parse(content, thread_id))
    conn.commit()
    return added


def exported(conn, thread_id=THREAD):
    return [transcripts.record_of(row) for row in history.of_thread(conn, thread_id)]


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + line(),
        line().replace(b"\n", b"\r\n"),
        line().rstrip(),
        b"\n  \n" + line() + b"\n",
        line() + line(),
        json.dumps(RECORD, ensure_ascii=False).encode(),
    ],
    ids=["byte order mark", "crlf", "no last newline", "blank lines", "a repeat", "unescaped"],
)
def test_a_file_is_read_however_it_was_saved(content):
    (entry,) = parse(content)
    assert (entry.id, entry.time, entry.author, entry.text) == ("a", NOON, "Zoé", "I keep bees")


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf", b"\r\n "])
def test_one_json_array_is_read_like_lines(start, indent):
    array = json.dumps([RECORD, RECORD | {"id": "b", "score": 0.5}], indent=indent).encode()
    assert parse(start + array) == parse(line() + line(id="b", score=0.5))


def test_what_a_search_prints_can_be_imported(conn):
    store(conn, line())
    found = in_thread(conn, threads.get(conn, THREAD), "bees", 10)
    assert store(conn, json.dumps(list(map(transcripts.record_of, found))).encode(), "terminal:lounge") == 1
    assert store(conn, b"[]\n") == 0


@pytest.mark.parametrize(
    ("rest", "problem"),
    [(b', {"id": "b"}]', 'item 2, the key "time"'), (b",\n{", "line 4 is not JSON"), (b"]\n[]", "one whole")],
)
def test_a_fault_in_an_array_is_named(rest, problem):
    with pytest.raises(SetupError, match=problem):
        parse(b"\n[" + line() + rest)


@pytest.mark.parametrize(
    "time", ["2024-06-07T12:00:00", "2024-06-07 12:00", "2024-06-07t12:00:00.000z", "2024-06-07T14:00+02:00"]
)
def test_a_time_without_a_zone_is_utc(time):
    assert parse(line(time=time))[0].time == NOON


@pytest.mark.parametrize(
    ("bad", "problem"),
    [
        (b'{"id": "b",\n', "not JSON"),
        (b"[1, 2]\n", "must be an object"),
        (b'{"id": "b"}\n', '"time" is missing'),
        ('{"author": "Zoé"}'.encode("cp1252"), "not UTF-8"),
        (line(id="b", time="07/06/2024"), "ISO time"),
        (line(id="b", time=NOON), '"time" must be'),
        (line(id="b", text=None), '"text" must be a string'),
        (line(id=True), '"id" must be'),
        (line(id=""), '"id" must have'),
        (line(text="I brew cider"), "earlier, different line"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_by_number(bad, problem):
    with pytest.raises(SetupError, match=f"line 3.*{problem}"):
        parse(line() + b"\n" + bad)


@pytest.mark.parametrize("time", ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"])
def test_a_time_at_the_edge_of_the_calendar_is_named_too(time):
    with pytest.raises(SetupError, match=r'line 1.*"time"'):
        parse(line(time=time))


def test_records_come_back_as_given_and_are_added_once(conn):
    changes = [{"id": 7, "time": "2024-06-07 14:00+02:00"}, {"id": "007", "tags": ["bees", {"hives": None}]}]
    content = b"".join(line(**change) for change in changes)
    assert [store(conn, content), store(conn, content)] == [2, 0]
    assert exported(conn) == [RECORD | change for change in changes]


def test_what_a_database_would_reject_is_still_stored_and_found(conn):
    assert store(conn, line(text="bees\0 and \ud83d", note="\0")) == 1
    (found,) = in_thread(conn, threads.get(conn, THREAD), "bees", 10)
    assert found.text == "bees and \ufffd"


def test_an_id_is_unique_within_its_thread_only(conn):
    assert [store(conn, line()), store(conn, line(text="I brew cider"), "terminal:lounge")] == [1, 1]
    assert in_thread(conn, threads.get(conn, THREAD), "cider", 10) == []
    assert exported(conn) == [RECORD]


def test_what_was_erased_does_not_come_back(conn):
    content = line() + line(id="b", author="Bob")
    store(conn, content)
    rewrite.delete(conn, THREAD, history.with_ids(conn, THREAD, ["a"]))
    assert store(conn, content) == 0
    assert [record["author"] for record in exported(conn)] == ["Bob"]


@pytest.mark.parametrize(
    ("thread_id", "changes", "person"),
    [
        (THREAD, {}, "terminal:Zoé"),
        ("discord:1:2", {"person": "discord:3"}, "discord:3"),
        ("slack:T1:C1", {"author": "slack:T1:U1"}, "slack:T1:U1"),
        ("discord:1:2", {}, None),
    ],
)
def test_whose_erasure_takes_an_imported_message(thread_id, changes, person):
    assert parse(line(**changes), thread_id)[0].person == person


@pytest.mark.parametrize("thread_id", ["general", "discord:general", "slack:T1", ""])
def test_what_is_no_thread_id_is_refused(thread_id):
    with pytest.raises(SetupError, match="is no thread id"):
        transcripts.place_named(thread_id)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (lambda: line() + line(id="b", text="x" * 300_000), "line 2, the message has more than 250,000"),
        (lambda: line(notes=["x"] * 100_000), "line 1, the message has more than 250,000"),
        (lambda: line(text="x" * 20_000_000), "line 1 is over 20 MB"),
        (lambda: b"[\n" + line(text="x" * 200_000) * 101, "the array is over 20 MB"),
    ],
)
def test_what_is_too_large_is_refused(content, problem):
    with pytest.raises(SetupError, match=problem):
        parse(content())
