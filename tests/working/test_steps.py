import sympy

from srmcalc.maths.parser import maths
from srmcalc.working.rules import Formula, Given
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
