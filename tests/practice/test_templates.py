"""Sweeps over seeds: what must hold of every generated question."""

import math
import re
import statistics
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

import srmcalc
from srmcalc.files.nodes import Node
from srmcalc.kinds import registry
from srmcalc.losses.record import RAW_RESIDUAL
from srmcalc.marking.results import mark_answer
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text, plain_text
from srmcalc.maths.writing import NumberStyle, decimal
from srmcalc.practice.options import ranges
from srmcalc.practice.order import LEVELS, Order, Wanted
from srmcalc.practice.paper import questions
from srmcalc.practice.question import Question
from srmcalc.problems.choices import NOT_GIVEN
from srmcalc.subjects.statements import bank
from srmcalc.subjects.templates import Dice
from srmcalc.views.html import html_fragment
from srmcalc.views.problems import hints, question, working
from srmcalc.views.quiz import verdict

SEEDS = 30


def paper_of(*slots, seed=0, count=1, **options):
    return list(questions(Order(seed, count, slots, **options))[1])


def typed(value, write=decimal):
    return value if isinstance(value, str) else write(value)


@pytest.mark.parametrize("template", registry.templates(), ids=lambda one: one.name)
@pytest.mark.parametrize(
    "seeds", [range(2), pytest.param(range(2, SEEDS), marks=pytest.mark.sweep)]
)
def test_every_template(template, seeds, monkeypatch):
    monkeypatch.setattr(registry, "templates", lambda: [template])
    for seed in seeds:
        topic, level = (
            Random(seed).choice(template.topics),
            template.levels[seed % len(template.levels)],
        )
        (one,) = paper_of(
            Wanted(topic, level), seed=seed, choices=True, exam=template.in_srm_reading
        )
        (key,), choices = one.keys, one.problem.parts[0].choices
        assert key.mark(typed(key.value)).verdict == "right"
        assert (
            key.mark(typed(key.value, lambda x: as_text(NumberStyle().full(x)))).verdict == "right"
        )
        assert one.problem.subject.topic == topic
        if topic == "derivations":
            continue
        expected = dict.fromkeys(choices.options, "wrong") | {key.answer: "right"}
        assert {letter: key.mark(letter).verdict for letter in choices.options} == expected
        assert {k: key.mark(text).verdict for k, text in choices.options.items()} == expected
        assert len(set(choices.options.values())) == (3 if "direction" in template.name else 5)
        if seed < 4:
            wrong = mark_answer(one.examiner, Node("B" if key.answer == "A" else "A", ""))
            shown = [
                question(one.problem),
                verdict(wrong),
                working(one.problem),
                hints(one.problem),
            ]
            body = html_fragment([block for one in shown for block in one]).partition("</style>")[2]
            assert hints(one.problem) and not re.search(r"\{\w*\}", body)


def test_templates_have_their_own_names():
    names = [one.name for one in registry.templates()]
    assert len(set(names)) == len(names)


@pytest.mark.sweep
def test_the_right_option_is_anywhere():
    places = Counter(paper_of(Wanted("concepts", 2), seed=s)[0].keys[0].answer for s in range(500))
    assert sorted(places) == list("ABCDE") and all(70 < times < 130 for times in places.values())


@pytest.mark.parametrize("manner", [{"srm": True}, {"exam": True}])
def test_three_statements_come_with_one_of_the_exams_two_lists(manner):
    paper = paper_of(Wanted("concepts", 2), count=40, **manner)
    parts = (one.problem.parts[0] for one in paper if len(one.problem.subject.statements) == 3)
    choices = [part.choices for part in parts]
    assert sum(one.right == "E" for one in choices) < len(choices) / 2
    assert {tuple(one.options.values()) for one in choices} == {
        ("I only", "II only", "III only", "I, II and III", NOT_GIVEN),
        ("none", "I and II only", "I and III only", "II and III only", NOT_GIVEN),
    }


def test_a_median_leaf_is_never_its_mean():
    for one in paper_of(Wanted("boosting", 2, "mean-leaf"), count=40):
        run = one.problem.subject.run
        assert run.plan.loss.name == "absolute"
        steps = run.steps_of(1)
        for value, rows in zip(run.rounds[0].leaves.values, steps.rows_of_each_leaf, strict=True):
            assert float(value) != pytest.approx(steps.before(RAW_RESIDUAL).floats[rows].mean())


@pytest.mark.sweep
@pytest.mark.parametrize("topic", registry.topics())
@pytest.mark.parametrize("level", LEVELS)
def test_no_repeats_within_a_quiz(topic, level):
    sums = [one.spec | {"id": 0, "prompt": 0} for one in paper_of(Wanted(topic, level), count=20)]
    assert len(set(map(str, sums))) == 20


@pytest.mark.sweep
def test_srm_is_like_the_exam():
    paper = paper_of(count=200, srm=True)
    templates = {one.template for one in paper}
    asked = {(type(one.problem.subject), one.problem.asked[0].askable.name) for one in paper}
    assert len(templates) >= 40 and len(asked) >= 20
    for one in paper:
        text = " ".join(map(plain_text, filter(is_text, question(one.problem))))
        assert (
            one.problem.subject.is_in_srm_reading and len(one.problem.parts[0].choices.options) == 5
        )
        assert re.search("[Cc]alculate|Determine", text)
        if "rate" in one.spec:
            assert f"λ = {one.spec['rate']}" in text and not re.search(r"\bF\b", text)
        said = list(map(plain_text, hints(one.problem)))
        rules = [hint.partition(" That gives")[0] for hint in said]
        assert len(set(rules)) == len(rules), one.template
    options = [text for one in paper for text in one.problem.parts[0].choices.options.values()]
    assert any(text.startswith("At least") for text in options)
    assert any(
        one.problem.parts[0].choices.options[one.keys[0].answer] == NOT_GIVEN for one in paper
    )


@pytest.mark.parametrize("manner", [{"srm": True}, {"exam": True}])
@pytest.mark.parametrize(
    ("count", "seed"), [(10, 0), (10, 1), (35, 2), pytest.param(100, 3, marks=pytest.mark.sweep)]
)
def test_the_mix_follows_the_syllabus(manner, count, seed):
    paper = [one.problem for one in paper_of(count=count, seed=seed, **manner)]
    statements = sum(bool(one.subject.statements) for one in paper)
    figures = sum("<svg" in html_fragment(question(one)) for one in paper)
    boosted = sum("rate" in one.fields for one in paper)
    assert 0.3 <= statements / count <= 0.5 and figures >= 0.3 * count and boosted <= count / 5
    assert {one.subject.topic for one in paper} == {*registry.TREE_TOPICS, "boosting"}
    assert all(one.subject.is_in_srm_reading for one in paper)


@pytest.mark.sweep
def test_every_option_could_be_true():
    for one in paper_of(Wanted("bagging"), Wanted("impurity"), count=120, choices=True):
        texts = one.problem.parts[0].choices.options.values()
        if isinstance(one.keys[0].value, str):
            continue
        options = [float(text) for text in texts if text != NOT_GIVEN]
        sizes = [abs(value) for value in options if value]
        assert max(sizes) < 10 * min(sizes)
        if one.spec["ask"] == ["prediction"]:
            trees = one.spec["predictions"]
            assert min(trees) <= min(options) and max(options) <= max(trees)
        if one.template == "tree-error-rate":
            assert max(options) <= 0.5
        if one.spec["ask"] == ["entropy"]:
            assert max(options) <= math.log(len(one.spec["classes"]))


@pytest.mark.sweep
def test_stories_and_options_are_plausible():
    for one in paper_of(Wanted("squared", 2), Wanted("logistic01", 2), count=80, choices=True):
        name, options = (
            one.problem.asked[0].askable.name,
            one.problem.parts[0].choices.options.values(),
        )
        if name == "p":
            assert all(0 <= float(text) <= 1 for text in options)
        if one.problem.subject.topic == "squared":
            assert one.problem.subject.as_json()["rows"][0]["F"]["value"] > 0


def specs_of(template):
    (template,) = (one for one in registry.templates() if one.name == template)
    dice = Dice(Random(0), template.topics[0], level=2, slack=0, srm=True, seen=set())
    return [template.write(dice) for _ in range(100)]


def test_given_trees_are_ones_that_boosting_could_fit():
    """From 0, each tree's leaves average the last one's mean residual times 1 - λ."""
    for spec in specs_of("boosted-prediction"):
        low, high = 0, math.inf  # The mean costs that would suit every tree.
        for earlier, tree in enumerate(spec["trees"]):
            share, leaves = (1 - float(spec["rate"])) ** earlier, (tree["then"], tree["else"])
            low, high = max(low, min(leaves) / share), min(high, max(leaves) / share)
        assert low < high


def test_no_mistake_lands_in_the_right_range():
    problem = {"id": "q", "loss": "squared", "rate": 0.5, "data": {"x": [1], "y": [360]}}
    (key,) = Question(problem | {"trees": ["270"], "ask": "F"}, level=1).keys
    for seed in range(20):
        spans = ranges(key, Random(seed))
        limits = [
            (float(one.get("at least", "-inf")), float(one.get("less than", "inf")))
            for one in spans
        ]
        ((low, high),) = (pair for pair in limits if pair[0] <= 135 < pair[1])
        assert low > 0 and high <= 270  # With no update, and with no shrinkage.


def test_there_are_options_even_where_few_values_could_be_true():
    data = {"x": [1, 2, 3, 4], "y": [96, 96, 96, 108]}
    spec = {"id": "q", "loss": "squared", "data": data, "rounds": 1, "ask": "leaves", "row": 1}
    for seed in range(30):
        options = Question(spec | {"rate": 1}, level=1).with_options(Random(seed)).spec["choices"]
        assert "96" in options.values() and "100" not in options.values()


def test_a_listed_value_that_would_be_excused_is_left_out_of_the_options():
    bars = {"a": 500, "b": 480, "c": 260, "d": 160, "e": 140}
    question = Question({"id": "q", "importance": bars, "ask": "relative", "row": 2}, level=1)
    options = question.with_options(Random(0)).spec["choices"]
    assert list(options.values()) == ["28", "32", "52", "96", NOT_GIVEN]


def test_a_negative_loss_is_not_always_the_only_negative_option():
    question = Question({"id": "q", "loss": "poisson", "y": 9, "F": 2, "ask": "loss"}, level=1)
    options = (question.with_options(Random(seed)).spec["choices"].values() for seed in range(10))
    assert sum(sum(float(text) < 0 for text in own) > 1 for own in options) >= 5


def test_a_trees_gini_index_is_not_always_the_same():
    keys = Counter(
        key for spec in specs_of("tree-gini") for key in srmcalc.solve(**spec).key.values()
    )
    assert max(keys.values()) <= 20


@pytest.mark.parametrize("template", ["size-from-a-chart", "saving-from-a-chart"])
def test_a_chart_can_be_read_without_a_table(template):
    for spec in specs_of(template):
        assert "<table" not in srmcalc.solve(**spec).question().render("html")


def test_charts_differ_in_shape_and_their_training_error_falls_below_the_other():
    shapes = Counter()
    for spec in specs_of("size-from-a-chart"):
        training, held_out = spec["training"], spec["cv_error"]
        assert all(one > following for one, following in pairwise(training))
        assert all(one < other for one, other in zip(training, held_out, strict=True))
        heights = [error - min(held_out) for error in held_out]
        shapes[tuple(height / max(heights) for height in heights)] += 1
    assert max(shapes.values()) <= 5


def test_a_given_split_parts_different_means():
    for spec in specs_of("leaf-mean"):
        _, left, right = srmcalc.solve(**spec | {"row": None}).key.values()
        assert left != right


@pytest.mark.sweep
def test_no_saving_is_off_the_chart():
    for one in paper_of(Wanted("forests", 3), count=60, choices=True):
        if errors := one.spec.get("oob_error"):
            options = one.problem.parts[0].choices.options.values()
            assert max(map(float, options)) <= max(errors) - min(errors)


def test_some_logistic_questions_need_a_calculator():
    assert any(
        "log" not in str(one.spec.get("F", "log"))
        for one in paper_of(Wanted("logistic01", 2), count=9)
    )


def is_text(block):
    return isinstance(block, Text)


def test_the_bank():
    statements = bank().values()
    assert len(statements) >= 130 and all(
        one.reason and one.source and one.hint for one in statements
    )
    assert 0.4 < statistics.mean(one.truth for one in statements) < 0.6


@pytest.mark.sweep
def test_no_two_figures_of_a_question_are_alike():
    for one in paper_of(Wanted("growing"), Wanted("predicting"), count=150, srm=True):
        figures = list(map(repr, one.problem.parts[0].choices.figures.values()))
        assert len(set(figures)) == len(figures)


def test_the_right_range_is_narrow_enough_to_need_the_right_subtree():
    table = {"leaves": [11, 8, 6, 4], "rss": [170, 280, 352, 468], "alpha": 44, "ask": "least_cost"}
    (key,) = Question({"id": "q"} | table, level=1).keys  # They cost 654, 632, 616 and 644.
    assert {"at least": "600", "less than": "620"} in ranges(key, Random(0), [654, 632, 644])


@pytest.mark.parametrize("template", ["tree-error-rate", "forest-against-bagging"])
def test_a_key_that_has_few_possible_values_takes_several(template):
    def in_units(spec):
        (key,) = srmcalc.solve(**spec).key.values()
        errors = spec.get("oob_error")
        return key * 10 / (max(errors) - min(errors)) if errors else key * 11

    counts = Counter(map(in_units, specs_of(template)))
    assert len(counts) >= 3 and max(counts.values()) <= 45
