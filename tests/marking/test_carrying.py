"""Carried rounding, and simulated students who sit every template's questions."""

from decimal import ROUND_HALF_UP, Decimal, localcontext
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import marks, problem, verdicts

from srmcalc.errors import InputError
from srmcalc.kinds import registry
from srmcalc.kinds.boosting.plan import PREDICTIONS
from srmcalc.losses.record import SCORE
from srmcalc.marking.keys import keys_of
from srmcalc.maths.sentences import plain_text
from srmcalc.subjects.askables import Numbers
from srmcalc.subjects.templates import Dice
from srmcalc.views import problems
from srmcalc.working.rules import in_decimals
from srmcalc.working.steps import Step

SIX = {"loss": "squared", "method": "friedman", "rate": 0.1, "rounds": 1, "row": 6}
SIX |= {"data": {"x": [1, 2, 3, 4, 5, 6], "y": [3, 5, 4, 10, 12, 15]}}  # F is 8.58333.
NUDGED = {"loss": "logistic01", "init": 2, "rate": 0.1, "data": {"x": [1]}, "ask": "p"}


@pytest.mark.parametrize(
    ("fields", "answer", "verdict", "words"),
    [
        (SIX, "8.5834", "right", "leaves to 3"),
        (SIX, "8.59", "right", "F_0 to 2 decimal places"),
        (SIX, "8.17 + 0.1 × 4.17", "right", "F_0"),
        (SIX, "8.581", "right", "most of all in F_0"),
        (SIX, "8.60", "wrong", ""),
        ({"loss": "logistic01", "y": 1, "F": "log 6", "ask": "loss"}, "0.1508", "right", "p to 2"),
        ({"loss": "logistic01", "y": 1, "F": 6, "ask": "p"}, "1.002", "wrong", ""),
        ({"loss": "poisson", "y": 25, "F": 3.2}, "0.47", "right", ""),
        ({"loss": "poisson", "y": 25, "F": 3.2}, "0.500", "right", "mu to 3 figures"),
        ({"loss": "poisson", "y": 21, "F": 3.124}, "-1.70", "right", "mu to 3 figures"),
        ({"loss": "poisson", "y": 21, "F": 3.124}, "-1.71", "wrong", ""),
        ({"loss": "poisson", "y": 139, "F": 2.306}, "139 - 10.03", "right", ""),
        ({"loss": "logistic01", "y": 0, "F": -1.3, "ask": "p"}, "0.213", "right", "e^F to 2"),
        (NUDGED | {"trees": [0.4]}, "0.881", "wrong", ""),
        (NUDGED | {"trees": [0.4]}, "0.88", "imprecise", "Before the update"),
        (NUDGED | {"trees": [0.02]}, "0.881", "imprecise", "Before the update"),
        (NUDGED | {"trees": [0.0001]}, "0.8808", "right", ""),
    ],
)
def test_rounding_on_the_way(fields, answer, verdict, words):
    (mark,) = marks(fields, answer)
    assert mark.verdict == verdict and words in plain_text(mark.note)


def test_a_given_decimal_is_not_rounded():
    fields = {"loss": "squared", "data": {"x": [1]}, "rate": 0.125, "trees": [800]}
    assert verdicts(fields, 800 * 0.13) == "W"


TEMPLATES = [one for one in registry.templates() if "concepts" not in one.topics]
every_template = pytest.mark.parametrize("template", TEMPLATES, ids=lambda one: one.name)
SEEDS = range(4)


def drawn(template, **more):
    for seed in SEEDS:
        random = Random(seed)
        topic, level = random.choice(template.topics), random.choice(template.levels)
        try:
            yield problem(**template.write(Dice(random, topic, level, 0, False, set())), **more)
        except InputError:  # The threshold of a tree that made no split.
            continue


def numeric_keys(one):
    return [key for key in keys_of(one) if isinstance(key.asked.askable.answer, Numbers)]


def to_figures(value, figures):
    with localcontext(prec=figures, rounding=ROUND_HALF_UP):
        return +Decimal(f"{value:.12g}")


def carrying(working, figures):
    """A student who rounds all that they work out, and every log that they are given."""

    def rounded(at):
        if not working[at.step_id].holds_numbers:
            return working[at.step_id]
        step = at.usual()
        is_plain = step.is_given and all(x.is_Rational for x in working[at.step_id].values)
        if not step.holds_numbers or is_plain:
            return step
        return Step(np.array([float(to_figures(value, figures)) for value in step.floats]))

    return in_decimals(working).but(dict.fromkeys(working.rules, rounded))


@every_template
def test_a_student_who_carries_three_figures_or_more_is_right(template):
    for one in drawn(template):
        for key, figures in ((key, n) for key in numeric_keys(one) for n in (3, 4, 6)):
            value = carrying(one.subject.working, figures)[key.asked.step].floats[key.asked.item]
            is_within_the_rule = abs(value - float(key.value)) <= abs(float(key.value)) / 100
            mark = key.mark(f"{float(to_figures(value, figures)):#.{figures}g}")
            assert mark.verdict == "right" or not is_within_the_rule, (one.tutors_copy, value)


@every_template
def test_a_student_who_skips_the_update_is_not_right(template):
    def skipped(at):
        return at.earlier(at.step_id.quantity) if at.stage == stage else at.usual()

    for one in drawn(template):
        for key in numeric_keys(one):
            step_id, item = key.asked.step, key.asked.item
            stage = step_id.stage or None
            working = in_decimals(one.subject.working).but({SCORE: skipped, PREDICTIONS: skipped})
            value = working[step_id].floats[item]
            for figures in (2, 3, 4, 8):
                is_right = key.mark(f"{to_figures(value, figures):f}").verdict == "right"
                assert not is_right or value == pytest.approx(float(key.value)), one.tutors_copy


@pytest.mark.sweep
@every_template
@settings(max_examples=3)
@given(tolerance=st.sampled_from(["0", "1e-9", "0.01%", "5%"]), digits=st.integers(4, 8))
def test_a_displayed_key_is_right_under_any_tolerance(template, tolerance, digits):
    for one in drawn(template, tolerance=tolerance):
        for key in keys_of(one):
            shown = plain_text(problems.key(one, key.box, digits))
            for text in (shown, shown.rpartition("≈")[2]):
                assert key.mark(text.strip()).verdict == "right", text


def test_the_error_that_three_figures_allow_stops_at_one_percent():
    """p = 0.98661, so half a unit in its third figure is 3.7% of r = 0.013387."""
    fields = {"loss": "logistic01", "y": 1, "F": 4.3}
    assert [verdicts(fields, typed) for typed in ("0.01352", "0.01353")] == ["R", "W"]
