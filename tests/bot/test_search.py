"""The word index and the search over it, on SQLite and, where a server is given, on PostgreSQL."""

from contextlib import contextmanager
from datetime import UTC, datetime
from types import SimpleNamespace
from uuid import uuid4

import pytest
from sqlalchemy import func, select, table, text, update

from adapters.base import Place, Visibility
from agent.memory.recall import Query
from bot.search import pipeline, retrieve
from bot.search.question import Question
from bot.search.retrieve import HITS
from bot.search.scope import Scope
from bot.storage import history, index, tables
from bot.storage.engine import begin_writing, open_engine
from bot.storage.index import postings, state
from bot.storage.index.lookup import Vantage
from bot.storage.index.terms import message_words, packed, question_words, room_key, salt_of
from bot.storage.index.words import words

DAY = 86400
NOON = datetime(2024, 6, 7, 12, tzinfo=UTC).timestamp()
GENERAL = "terminal:general"


class Chat:
    def __init__(self, conn):
        self.conn = conn

    def say(self, *lines, room=GENERAL, thread=None, author="Hannah", time=NOON):
        said = [history.NewMessage(uuid4().hex, "talk", None, author, line, time) for line in lines]
        history.add(self.conn, thread or room, room, said)
        return sorted(
            one.seq for one in history.with_ids(self.conn, thread or room, [one.id for one in said])
        )

    def messages(self, query, room=GENERAL, limit=10, **place):
        """As `threads search` finds them."""
        thread = SimpleNamespace(place=Place(room, Visibility.OPEN, **place))
        return pipeline.in_thread(self.conn, thread, query, limit)

    def find(self, query, room=GENERAL, **how):
        return [message.text for message in self.messages(query, room, **how)]

    def hits(self, query, **conditions):
        scope = Scope(Vantage([GENERAL]), [GENERAL], {}, **conditions)
        matches = retrieve.by_words(self.conn, scope, Question.of(Query(query, 0), "english"))
        return {hit.text for hit in matches.hits}

    def erase(self, seqs):
        history.delete(self.conn, seqs)

    def change(self, seqs, **values):
        index.remove(self.conn, seqs)
        self.conn.execute(update(tables.history).where(tables.history.c.seq.in_(seqs)).values(values))
        index.add(self.conn, seqs)

    def rows(self, name):
        return self.conn.scalar(select(func.count()).select_from(table(name)))

    def rebuild(self):
        while state.get(self.conn).reindex_from:
            postings.reindex_batch(self.conn)


@contextmanager
def opened(url):
    engine = open_engine(url)
    try:
        with engine.connect() as conn:
            begin_writing(conn)
            yield Chat(conn)
    finally:
        engine.dispose()


@pytest.fixture(params=["sqlite", "postgres"])
def chat(request):
    with opened(
        "memory://" if request.param == "sqlite" else request.getfixturevalue("postgres_url")
    ) as chat:
        yield chat


def filler(count, about="the weather"):
    return [f"Note n{number} on {about}" for number in range(count)]


def test_a_word_is_found_in_any_language(chat):
    cases = [
        ("We adopted two kittens", "Who is adopting a KITTEN?"),
        ("Le café est fermé à Noël", "cafe noel"),
        ("Ich wohne in der Goethestraße", "goethestrasse"),
        ("Mieszkam w mieście Łódź", "lodz"),
        ("Мою кошку зовут Мурка", "Где кошка?"),
        ("我养了一只叫豆豆的猫", "我的猫叫什么"),
        ("ポチという犬を飼っています", "私の犬の名前は何ですか"),
        ("저는 나비라는 고양이를 키워요", "내 고양이 이름이 뭐야?"),
        ("개를 좋아해", "개는?"),
        ("ฉันเลี้ยงแมวชื่อส้มโอ", "แมวของฉันชื่ออะไร"),
        ("मेरी बिल्ली सो रही है", "बिल्ली"),
        ("新しいＬｉｎｕｘサーバー", "linux"),
    ]
    for said, _ in cases:
        chat.say(said, *filler(3))
    assert [chat.find(question, limit=1) for _, question in cases] == [[said] for said, _ in cases]


def test_an_irregular_form_is_found_by_its_base(chat):
    for said in ("I bought a kayak", "We won", "I won't"):
        chat.say(said, thread=said)
    assert chat.find("What did you buy?") == ["I bought a kayak"]
    assert chat.find("Who is winning?") == ["We won"]


def test_query_syntax_is_plain_words(chat):
    chat.say("An unbalanced tree", "I write c++", "We live near the sea")
    assert chat.find('"unbalanced')[0] == "An unbalanced tree"
    assert chat.find("c++")[0] == "I write c++"
    assert chat.find("NEAR(")[0] == "We live near the sea"
    for query in ["a AND", "*", "", "'; --", "terms:", "\0", "\ud800", "\u0301", "🙂"]:
        assert chat.find(query) == []


def test_nothing_is_found_unless_a_meaningful_word_matches(chat):
    assert chat.find("bicycle") == []
    chat.say("What is it that you do?", "我的书")
    for query in ["What is it that you do?", "What is a bicycle?", "我的", "What is 7 and 6?"]:
        assert chat.find(query) == []


def test_an_answer_is_found_by_the_message_before_it_in_its_own_thread(chat):
    chat.say("Which city did you move to?", thread="moving")
    chat.say(*filler(5), thread="other")
    chat.say("Lisbon!", thread="moving")
    assert chat.find("city") == ["Which city did you move to?", "Lisbon!"]


@pytest.mark.parametrize("question", ["Which city?", "City? Do tell", "哪个 city\uff1f"])
def test_a_reply_to_a_question_comes_before_what_follows_a_remark(chat, question):
    chat.say(question, "Lisbon", thread="one")
    chat.say("My city: https://example.org/map?zoom=3", "Nice", thread="two")
    found = chat.find("city")
    assert found.index("Lisbon") < found.index("Nice")


def test_the_speaker_whom_the_question_names_comes_first(chat):
    chat.say("I play the cello", author="Omar", thread="one")
    chat.say("Omar, I play the cello too", author="Hannah", thread="two")
    assert chat.find("What does Omar play?")[0] == "I play the cello"


@pytest.mark.parametrize("date", ["7 June", "June 7th", "the 7th of june"])
def test_a_question_can_name_the_day(chat, date):
    chat.say("We cooked soup", thread="one")
    chat.say("We cooked rice", thread="two", time=NOON + DAY)
    assert chat.find(f"What did we cook on {date}?")[0] == "We cooked soup"


def test_a_long_paste_does_not_win_by_its_size(chat):
    chat.say("The invoice is paid", thread="one")
    chat.say(" ".join(["invoice paid", *filler(400)]), thread="two")
    assert chat.find("invoice paid")[0] == "The invoice is paid"


def test_a_question_is_heard_at_either_end_of_a_long_paste(chat):
    chat.say("The boiler is from 1998")
    paste = " ".join(filler(5000))
    assert len(question_words(paste)) <= 64
    assert chat.find(f"How old is the boiler? {paste}") == ["The boiler is from 1998"]
    assert chat.find(f"{paste} How old is the boiler?") == ["The boiler is from 1998"]


def test_an_old_message_is_found_by_words_that_were_often_used_since(chat):
    chat.say("The garden key is under the pot")
    chat.say(*["The garden is wet", *filler(3), "I lost a key", *filler(3)] * (2 * HITS))
    assert chat.find("garden key")[0] == "The garden key is under the pot"


def test_of_many_equal_messages_the_newest_are_returned(chat):
    seqs = chat.say(*["The same again: hello"] * 200)
    found = [one.seq for one in chat.messages("hello", limit=50)]
    assert len(set(found)) == 50
    assert min(found) > seqs[-60]


def test_only_the_threads_own_room_is_searched_and_a_private_threads_channel(chat):
    for name in ("general", "aside", "elsewhere"):
        chat.say(f"The password of {name}", room=f"terminal:{name}")
    assert chat.find("password") == ["The password of general"]
    found = chat.find("aside password", "terminal:aside", parent=GENERAL, private_thread=True)
    assert found == ["The password of aside", "The password of general"]


def test_rooms_with_the_same_checksum_stay_apart(chat):
    assert room_key("terminal:plumless") == room_key("terminal:buckeroo")
    chat.say("The password is swordfish", room="terminal:plumless")
    assert chat.find("password", "terminal:buckeroo") == []


def test_what_the_gate_would_refuse_takes_nobodys_place(chat):
    chat.say("An old plan of ours", thread="ours", time=NOON - DAY)
    chat.say(*["An old secret plan"] * (HITS + 1), thread="theirs", time=NOON - DAY)
    ours = chat.hits("secret plan", sift=lambda _, found: [one for one in found if one.thread_id == "ours"])
    assert ours == {"An old plan of ours"}


def test_skipped_messages_are_not_returned_and_take_nobodys_place(chat):
    chat.say("The boiler is from 1998")
    window = chat.say(*["How old is the boiler?"] * (HITS + 1))
    assert chat.hits("old boiler", skip=set(window)) == {"The boiler is from 1998"}


def test_dates_reach_behind_any_number_of_newer_messages(chat):
    chat.say("The weather is foul", time=NOON - 9 * DAY)
    chat.say("The weather is fair", time=NOON - 5 * DAY)
    chat.say(*filler(1600))
    assert chat.hits("weather", since=NOON - 6 * DAY, until=NOON - DAY) == {"The weather is fair"}


def test_a_hidden_message_is_not_found_until_it_is_restored(chat):
    secret, _ = chat.say("My salary is low", "Oh dear")
    chat.change([secret], hidden_at=NOON)
    index.remove(chat.conn, [secret])
    assert chat.find("salary") == []
    assert chat.find("dear") == ["Oh dear"]
    chat.change([secret], hidden_at=None)
    assert chat.find("salary") == ["My salary is low", "Oh dear"]


def test_an_edit_replaces_the_words(chat):
    seqs = chat.say("See you on Monday")
    chat.change(seqs, text="See you on Friday")
    assert chat.find("Monday") == []
    assert chat.find("Friday") == ["See you on Friday"]


@pytest.mark.slow
def test_adding_twice_and_erasing_once_leaves_nothing(chat):
    seqs = chat.say(*filler(2100))
    index.add(chat.conn, seqs)
    chat.erase(seqs)
    assert (chat.rows("search_entries"), chat.rows("search_postings")) == (0, 0)


def test_an_erasure_leaves_the_other_messages_and_rooms_searchable(chat):
    rooms = [f"terminal:room-{number}" for number in range(40)]
    for room in rooms:
        chat.say("I keep bees", room=room)
    chat.erase(chat.say("I keep a ferret", room=rooms[0]))
    assert chat.find("ferret", rooms[0]) == []
    assert all(chat.find("bees", room) == ["I keep bees"] for room in rooms)


def test_erased_words_and_their_terms_leave_the_file(tmp_path):
    secrets = [f"xylo{number}" for number in range(50)]
    traces = [packed(salt_of(GENERAL, spoken=True), [secret]) for secret in secrets] + [b"xylo"]

    def traces_left(conn):
        conn.commit()
        conn.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
        raw = b"".join(path.read_bytes() for path in tmp_path.iterdir())
        return [trace for trace in traces if trace in raw]

    with opened(f"sqlite:///{tmp_path}/bot.db") as chat:
        chat.say(*filler(100))
        seqs = chat.say(*secrets)
        chat.say(*filler(100))
        assert traces_left(chat.conn) == traces
        begin_writing(chat.conn)
        chat.erase(seqs)
        assert traces_left(chat.conn) == []


def test_writers_in_one_room_do_not_wait_for_each_other(postgres_url):
    with opened(postgres_url) as first, opened(postgres_url) as second:
        second.conn.execute(text("SET lock_timeout = '1s'"))
        first.say("Apples are ripe", thread="one")
        second.say("Apples are cheap", thread="two")
        second.conn.commit()
        first.conn.commit()
        assert set(first.find("apples")) == {"Apples are ripe", "Apples are cheap"}


def test_the_stored_form_never_changes():
    """If this fails, existing databases need a migration that indexes their history again."""
    split = words("Running generously, bought Cafés! Кошками 豆猫 개는 แมว")
    assert " ".join(split) == "run gener bui cafe кошк 豆 猫 豆猫 개 개는 แม มว"
    stored = packed(salt_of("general", spoken=True), message_words("Hannah", "Running", NOON))
    assert stored.hex(" ", 4) == "9f7ea7e3 6fd2e842 91a1982d 0d96e019 7f1cfb45 e6d5a501"


def test_a_change_of_language_replaces_the_postings(chat):
    chat.say("Die Preise der Häuser steigen")
    before = chat.rows("search_postings")
    state.set_language(chat.conn, "german")
    assert chat.find("Haus") == []
    chat.rebuild()
    assert chat.find("Haus") == ["Die Preise der Häuser steigen"]
    assert chat.rows("search_postings") == before
