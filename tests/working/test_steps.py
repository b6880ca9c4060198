import numpy as np
import sympy

from srmcalc.maths.parser import maths
from srmcalc.working.rules import Formula, Given, in_decimals, times
from srmcalc.working.steps import Quantity, Step, StepId, Working

A, B, C, UNUSED = (Quantity(name, maths(name)) for name in "abcd")
WORKING = Working(
    {
        A: Given((sympy.Integer(3), sympy.Integer(4))),
        B: Formula("2a", [A]),
        C: Formula(maths("b - a + 1"), [A, B]),
        UNUSED: Given(()),
    }
)


def test_a_change_reaches_every_later_step_and_leaves_the_original():
    assert WORKING.but({B: Formula("a^2", [A])})[C].values == (7, 13)
    assert WORKING[C].values == (4, 5)


def test_a_changed_rule_can_build_on_the_usual_one():
    negated = {B: Formula(maths("-b"), [B])}
    assert WORKING.but(negated)[B].values == (-6, -8)
    assert WORKING.but(negated).but(negated)[B].values == (6, 8)


def test_a_change_that_alters_nothing_is_not_worked_through():
    calls = []

    def total(at):
        calls.append(list(at[B].values))
        return Step(np.array([at[B].values.sum()]))

    working = in_decimals(WORKING.but({C: total}))
    assert working[C].values == [14]
    assert working.but({B: times(1)})[C].values == [14]
    assert working.but({C: times(3)})[C].values == [42]
    assert calls == [[6, 8]]
    assert working.but({A: lambda at: Step(np.array([3.0, 5.0]), is_given=True)})[C].values == [16]


def test_a_value_that_a_student_gave_is_not_taken_for_the_one_that_was_worked_out():
    working = in_decimals(WORKING.but({C: lambda at: Step((at[B].is_given,))}))
    assert working[C].values == (False,)
    assert working.but({B: Given(np.array([6.0, 8.0]))})[C].values == (True,)


def test_in_floats_a_lone_value_serves_every_row_and_may_be_divided_by_zero():
    rules = {A: Given(np.array([3.0, 4.0])), B: Given(np.array([0.0]))}
    assert Working(rules | {C: Formula("a - b", [A, B])})[C].values.tolist() == [3, 4]
    assert Working(rules | {C: Formula("1/b", [B])})[C].values.tolist() == [np.inf]


def test_what_leads_to_a_step():
    assert [one.quantity for one in WORKING.leading_to([StepId(C)])] == [A, B, C]


def counting(at):
    return Step((at.earlier(A).values[0] + 1 if at.stage else 0,))


def test_a_long_run_needs_no_recursion_and_can_go_back():
    working = Working({A: counting}, carried=(A,), keeps_every_stage=False)
    assert [working[StepId(A, stage)].values[0] for stage in (5000, 17, 4999)] == [5000, 17, 4999]


def test_a_change_to_one_stage_only():
    working = Working({A: counting}, carried=(A,)).but({StepId(A, 2): Given((10,))})
    assert [working[StepId(A, stage)].values[0] for stage in (1, 2, 4)] == [1, 10, 12]
