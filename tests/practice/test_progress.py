import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from support import ROOT, refusal, run, run_json, unwrapped, write

from srmcalc.practice.paper import Order, questions
from srmcalc.practice.schedule import skills
from srmcalc.practice.store import Entry, Store
from srmcalc.practice.topics import DEFAULT_TOPICS

NOW = datetime(2030, 1, 1, tzinfo=UTC)
QUIZ = "quiz --seed 1 --count 1 --choices"


def stored(script):
    path = Store.of_user().path
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    return path


def test_a_version_1_store_opens_whole():
    stored((ROOT / "tests/fixtures/progress-1.sql").read_text())
    report = run_json("progress")
    assert [(t["topic"], t["answered"], t["right"]) for t in report["topics"]] == [
        ("logistic01", 2, 1),
        ("concepts", 1, 1),
    ]
    assert "█████░░░░░ 50%" in run("progress").stdout
    run(QUIZ, "A")
    assert run_json("progress")["answered"] == 4


@pytest.mark.parametrize(
    ("script", "words"),
    [("PRAGMA user_version = 2", "newer"), ("CREATE TABLE a (b)", "damaged"), (None, "damaged")],
)
def test_a_strange_store_is_reported_and_left_untouched(script, words):
    path = stored(script or "")
    if not script:
        path.write_bytes(b"not a database" * 99)
    before = path.read_bytes()
    assert words in refusal("progress")
    assert "not saving" in unwrapped(run(QUIZ, "A").stderr)
    assert path.read_bytes() == before


def test_a_quiz_runs_where_it_cannot_save():
    write("home", "a file where the folder should be")
    result = run(QUIZ, "A")
    assert "not saving" in unwrapped(result.stderr) and "of 1 question right" in result.stdout


def test_writers_at_once_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Store.of_user().record, [Entry(NOW, "squared", 1, True)] * 40))
    assert len(Store.of_user().history()) == 40


def slots_after(history):
    return Order(seed=0, count=10).guided_by(history, NOW).slots


def mastered(**ages):
    return [
        Entry(NOW - timedelta(days=ages.get(topic, 0)), topic, 1, True)
        for topic in DEFAULT_TOPICS
        for _ in range(3)
    ]


def test_weak_and_due_topics_come_first_and_levels_rise():
    assert slots_after([*mastered(), Entry(NOW, "concepts", 2, False)])[0].topic == "concepts"
    first = slots_after(mastered(boosting=90))[0]
    assert (first.topic, first.level) == ("boosting", 2)


def test_a_repeated_mistake_brings_a_question_that_tests_it():
    slip = Entry(NOW, "logisticpm1", 1, False, mistakes=("wrong-label-coding",))
    slots = slots_after([*mastered(), slip, slip])
    for seed in range(20):
        (key,) = next(questions(Order(seed, 1, slots))[1]).keys
        assert "wrong-label-coding" in [slip.mistake for slip in key.slips]
    cured = Entry(NOW, "logisticpm1", 1, True, tested=("wrong-label-coding",))
    assert not any(slot.mistake for slot in slots_after([slip, slip, cured]))


@pytest.mark.parametrize(
    ("answers", "level"), [("rrr", 2), ("rrrrrr", 3), ("rrrww", 1), ("rrrwrw", 2), ("wwwwww", 1)]
)
def test_three_right_answers_raise_a_level_and_two_wrong_ones_lower_it(answers, level):
    history = [Entry(NOW, "squared", 1, answer == "r") for answer in answers]
    assert skills(history)["squared"].level == level
