import json
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace
from support import ROOT, refusal, run, run_json, unwrapped, write

from srmcalc.kinds.registry import templates, topics_within
from srmcalc.practice.order import DEFAULT_TOPICS, Order
from srmcalc.practice.paper import questions
from srmcalc.practice.revision import to_revise
from srmcalc.practice.schedule import led_by, skills
from srmcalc.practice.store import SavedAnswer, Store
from srmcalc.subjects.statements import bank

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


def test_a_miss_from_version_1_comes_back_as_its_topic():
    stored((ROOT / "tests/fixtures/progress-1.sql").read_text())
    run("quiz --missed --choices", "A\n")
    assert Store.of_user().history()[-1].topic == "logistic01"


def test_the_exams_reading_leaves_out_bart():
    about_bart = [one for one in bank().values() if "BART" in one.text]
    assert about_bart and not any(one.in_srm_reading for one in about_bart)


def test_a_migration_keeps_every_entry_and_is_whole_or_not_at_all():
    path = stored((ROOT / "tests/fixtures/progress-1.sql").read_text())
    before = Store(path).history()
    killed_midway = """if True:
        import os, sqlite3, sys
        from datetime import UTC, datetime
        from srmcalc.practice.store import SavedAnswer, Store
        def connect(*given, connect=sqlite3.connect, **options):
            database = connect(*given, **options)
            database.set_trace_callback(lambda sql: sys.argv[1] in sql and os._exit(9))
            return database
        sqlite3.connect = connect
        Store.of_user().record(SavedAnswer(datetime.now(UTC), "trees", 1, True))"""
    for statement in ("ADD template", "REPLACE", "COMMIT"):
        assert subprocess.run([sys.executable, "-c", killed_midway, statement]).returncode == 9
        assert Store(path).history() == before
        with closing(sqlite3.connect(path)) as database:
            assert database.execute("PRAGMA user_version").fetchone() == (1,)
            assert len(database.execute("SELECT * FROM answers").description) == 8
    new = SavedAnswer(
        NOW, "trees", 1, False, question="{}", typed="3", template="t", cards=("a", "b")
    )
    Store(path).record(new)
    assert Store(path).history() == [*before, new]


@pytest.mark.parametrize(
    ("script", "words"),
    [("PRAGMA user_version = 3", "newer"), ("CREATE TABLE a (b)", "damaged"), (None, "damaged")],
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
        list(pool.map(Store.of_user().record, [SavedAnswer(NOW, "squared", 1, True)] * 40))
    assert len(Store.of_user().history()) == 40


def slots_after(history):
    return led_by(history, Order(seed=0, count=10), NOW.date()).slots


def mastered(**ages):
    return [
        SavedAnswer(NOW - timedelta(days=ages.get(topic, 0)), topic, 1, True)
        for name in DEFAULT_TOPICS
        for topic in topics_within(name)
        for _ in range(3)
    ]


def test_weak_and_due_topics_come_first_and_levels_rise():
    assert slots_after([*mastered(), SavedAnswer(NOW, "concepts", 2, False)])[0].topic == "concepts"
    first = slots_after(mastered(boosting=90))[0]
    assert (first.topic, first.level) == ("boosting", 2)


def test_a_repeated_mistake_brings_a_question_that_tests_it():
    mistaken = SavedAnswer(NOW, "logisticpm1", 1, False, mistakes=("wrong-label-coding",))
    slots = slots_after([*mastered(), mistaken, mistaken])
    for seed in range(20):
        (key,) = next(questions(Order(seed, 1, slots))[1]).keys
        assert "wrong-label-coding" in [mistaken.mistake for mistaken in key.mistaken_values]
    cured = SavedAnswer(NOW, "logisticpm1", 1, True, tested=("wrong-label-coding",))
    assert not any(slot.mistake for slot in slots_after([mistaken, mistaken, cured]))


@pytest.mark.parametrize(
    ("answers", "level"), [("rrr", 2), ("rrrrrr", 3), ("rrrww", 1), ("rrrwrw", 2), ("wwwwww", 1)]
)
def test_three_right_answers_raise_a_level_and_two_wrong_ones_lower_it(answers, level):
    history = [SavedAnswer(NOW, "squared", 1, answer == "r") for answer in answers]
    assert skills(history)["squared"].level == level


def test_a_miss_comes_back_with_fresh_numbers_until_it_is_right():
    run("quiz --seed 1 --topic squared:3 --count 1", "skip\n")
    (first,) = run_json("progress")["misses"]
    assert first["skipped"] and "To go over 1 missed question" in run("progress").stdout
    run("quiz --missed", "123456\n")
    (second,) = run_json("progress")["misses"]
    assert (
        second["question"]["ask"] == first["question"]["ask"]
        and second["question"] != first["question"]
    )
    assert "Wrong." in run("progress").stdout and second["typed"] == "123456"
    history = Store.of_user().history()
    (again,) = to_revise(Order(seed=5, count=10), history)[1]
    run("quiz --missed --seed 5", ", ".join(str(key.answer) for key in again.keys) + "\n")
    assert (
        not run_json("progress")["misses"]
        and "Nothing that you missed" in run("quiz --missed").stdout
    )


def test_a_missed_problem_from_a_file_outlives_the_file():
    write("p.yaml", "problems:\n- {loss: squared, y: 7, F: 3}\n")
    run("quiz --from p.yaml", "-4\n")
    write("p.yaml", "")
    report = unwrapped(run("progress").stdout)
    assert "reversed the residual's sign" in report and "Squared-error loss" in report
    assert "sign-flip" not in report
    assert run_json("quiz --missed", "4\n")["score"]["right"] == 1
    assert not run_json("progress")["misses"]


def test_misses_are_due_at_once():
    asked = [
        SavedAnswer(NOW, "trees", 1, n >= 8, question="{}", template=str(n)) for n in range(28)
    ]
    from_schema_1 = [replace(entry, question="") for entry in asked]
    assert skills(asked)["trees"].due == skills(from_schema_1)["trees"].due == asked[0].day


@pytest.mark.skipif(sys.platform == "win32", reason="needs tzset")
def test_days_are_those_of_the_users_calendar(monkeypatch):
    def gap_after(hours):
        """Ten right answers on ten days, each earlier or later in the day than the last."""
        start = datetime(2030, 1, 1, 11, 30).astimezone()
        entries = [
            SavedAnswer(start + timedelta(hours=hours * n), "trees", 1, True) for n in range(10)
        ]
        return (skills(entries)["trees"].due - entries[-1].day).days

    with monkeypatch.context() as patch:
        patch.setenv("TZ", "NZST-12")
        time.tzset()
        assert gap_after(23) == gap_after(25) > 10
    time.tzset()


def test_hints_do_not_keep_a_topic_due_for_ever():
    entries = [
        SavedAnswer(NOW + timedelta(days=n), "trees", 1, True, hinted=True) for n in range(5)
    ]
    assert skills(entries)["trees"].due > entries[-1].day


@pytest.mark.parametrize("srm", [False, True])
def test_one_miss_does_not_take_over_the_next_quiz(srm):
    history = [*mastered(), SavedAnswer(NOW, "boosting", 1, False, question="{}")]
    slots = led_by(history, Order(seed=0, count=10, srm=srm), NOW.date()).slots
    assert 10 / len(set(slots)) <= [slot.topic for slot in slots].count("boosting") <= 4


def test_no_statement_is_repeated_until_all_have_been_seen():
    for _ in range(8):
        run("quiz --topic concepts:2 --count 8", "A\n" * 8)
    cards = [card for entry in Store.of_user().history() for card in entry.cards]
    every = {name for name, one in bank().items() if not one.needs_a_plot}
    assert len(cards) > len(every)
    assert len(set(cards[: len(every) - 3])) == len(every) - 3 and set(cards) == every


def test_the_trend():
    history = [SavedAnswer(NOW, "squared", 1, answer == "r") for answer in "wwrwrrrw"]
    assert skills(history)["squared"].trend == 3 / 4 - 1 / 4


def test_answers_saved_under_trees_move_to_their_own_topics():
    written = {"id": "q", "counts": "16, 4"}
    for entry in (
        SavedAnswer(NOW, "trees", 2, True, template="best-size"),
        SavedAnswer(NOW, "trees", 1, True, template="out-of-bag-chance"),
        SavedAnswer(NOW, "trees", 1, False, question=json.dumps(written), sums="x"),
        SavedAnswer(NOW, "trees", 1, True),
    ):
        Store.of_user().record(entry)
    topics = {one["topic"]: one["answered"] for one in run_json("progress")["topics"]}
    assert topics == {"pruning": 1, "bagging": 1, "impurity": 1, "trees": 1}
    assert "Gini" in run("quiz --missed --topic trees", "\n").stdout


def test_every_template_that_progress_may_name_is_still_set():
    released = """route-a-record bagged-trees leaf-region leaf-mean tree-rss tree-error-rate
        tree-gini tree-test-error best-threshold stump-gain gini-threshold weakest-link pruned-cost
        node-gini node-entropy node-error split-gini split-entropy split-error gini-gain
        entropy-gain best-split penalised-cost best-size least-cost first-alpha cross-validation
        vote-and-mean mean-probability bagged-mean out-of-bag-prediction out-of-bag-error
        predictor-seen trees-seeing strong-predictor out-of-bag-chance out-of-bag-trees
        distinct-rows"""
    topics = {one.name: one.topics for one in templates()}
    assert all(topics[name][0] in topics_within("trees") for name in released.split())
