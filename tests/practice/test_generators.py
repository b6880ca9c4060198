"""Sweeps over seeds: what must hold of every generated question."""

import statistics
from collections import Counter
from random import Random

import pytest

from srmcalc.exact.writing import NumberStyle, decimal
from srmcalc.files.nodes import Node
from srmcalc.kinds import registry
from srmcalc.kinds.concepts.statements import bank
from srmcalc.losses.quantities import RAW_RESIDUAL
from srmcalc.marking.results import mark_answer
from srmcalc.notation.printing import as_text
from srmcalc.practice.paper import Order, questions
from srmcalc.practice.topics import LEVELS, Slot
from srmcalc.views.html import page
from srmcalc.views.problems import hints, question
from srmcalc.views.quiz import feedback

SEEDS = 200


def paper_of(*slots, seed=0, count=1, **options):
    return list(questions(Order(seed, count, slots, **options))[1])


def typed(value, write=decimal):
    return value if isinstance(value, str) else write(value)


@pytest.mark.parametrize(
    "generator", registry.generators(), ids=lambda one: f"{one.topics[0]}{one.levels}"
)
def test_every_generator(generator, monkeypatch):
    monkeypatch.setattr(registry, "generators", lambda: [generator])
    offsets = []
    for seed in range(SEEDS):
        slot = Slot(
            Random(seed).choice(generator.topics), generator.levels[seed % len(generator.levels)]
        )
        (one,) = paper_of(slot, seed=seed, choices=True)
        (key,), options = one.keys, one.problem.choices.options
        assert key.mark(typed(key.value)).verdict == "right"
        assert (
            key.mark(typed(key.value, lambda x: as_text(NumberStyle().full(x)))).verdict == "right"
        )

        verdicts = {letter: key.mark(text).verdict for letter, text in options.items()}
        assert verdicts == dict.fromkeys(options, "wrong") | {key.answer: "right"}
        assert 2 <= len(set(options.values())) == len(options) <= 5
        offsets.append((list(options).index(key.answer) + 0.5) / len(options))

        named = {name for letter in options for name in key.mark(letter).mistakes}
        assert set(generator.tests) <= named
        if seed < 6:
            shown = [question(one.problem), feedback(mark_answer(one.examiner, Node("A", "")))]
            assert hints(one.problem) and "{" not in page("", [], shown).partition("<body>")[2]
    assert statistics.mean(offsets) == pytest.approx(0.5, abs=0.07)


def test_the_right_option_is_anywhere():
    places = Counter(paper_of(Slot("concepts", 2), seed=s)[0].keys[0].answer for s in range(500))
    assert sorted(places) == list("ABCDE") and all(70 < times < 130 for times in places.values())


def test_a_median_leaf_is_never_its_mean():
    for one in paper_of(Slot("boosting", 2, "mean-leaf"), count=40):
        run = one.problem.subject.run
        assert run.plan.loss.name == "absolute"
        steps = run.steps_of(1)
        for value, rows in zip(run.rounds[0].leaves.values, steps.rows_of_each_leaf, strict=True):
            assert float(value) != pytest.approx(steps.before(RAW_RESIDUAL).floats[rows].mean())


@pytest.mark.parametrize("topic", registry.topics())
@pytest.mark.parametrize("level", LEVELS)
def test_no_repeats_within_a_quiz(topic, level):
    sums = [one.spec | {"id": 0, "prompt": 0} for one in paper_of(Slot(topic, level), count=30)]
    assert len(set(map(str, sums))) == 30


def test_srm_keeps_to_the_reading():
    for one in paper_of(count=45, srm=True):
        subject = one.problem.subject
        if subject.topic == "concepts":
            assert all(
                statement.source.startswith("ISLR") for statement in subject.statements.values()
            )
        elif subject.topic != "trees":
            assert one.spec["loss"] == "squared" and one.spec.get("method") is None


def test_the_bank():
    statements = bank().values()
    assert len(statements) >= 130 and all(
        one.reason and one.source and one.hint for one in statements
    )
    assert 0.4 < statistics.mean(one.truth for one in statements) < 0.6
