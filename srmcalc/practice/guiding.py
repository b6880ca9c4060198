"""A question as the steps of its working, each asked on its own."""

from collections.abc import Iterator
from dataclasses import replace

from srmcalc.marking.diagnosis import are_same, value_in
from srmcalc.marking.examiner import Examiner
from srmcalc.problems.problem import Problem
from srmcalc.subjects.askables import Asked, Words
from srmcalc.working.rules import in_decimals, with_values
from srmcalc.working.steps import StepId

_MOST_VALUES = 12  # A step with more is not one to do by hand.
_MOST_STEPS = 20


def steps_towards(problem: Problem) -> list[Examiner]:
    """An examiner for each step on the way, and then for each part that the problem asks."""
    steps = map(problem.asking, list(_on_the_way(problem))[-_MOST_STEPS:])
    parts = (replace(problem, parts=[part]) for part in problem.parts if part.boxes)
    return list(map(Examiner, [*steps, *parts]))


def _on_the_way(problem: Problem) -> Iterator[list[Asked]]:
    subject, working = problem.subject, problem.subject.working
    if not working.keeps_every_stage:
        return
    wanted = dict.fromkeys(one.askable for one in problem.asked)
    targets = [askable.step for askable in wanted]
    said = [list(subject.values(askable)) for askable in wanted]
    for step_id in working.leading_to(targets):
        askable = None if working[step_id].is_given else subject.askables.for_step(step_id)
        if not askable or askable.step in targets or list(subject.values(askable)) in said:
            continue
        said.append(list(subject.values(askable)))
        items = _those_that_matter(problem, step_id) or range(len(subject.values(askable)))
        asked = [Asked(askable, item) for item in items]
        if isinstance(askable.answer, Words):
            yield from ([one] for one in asked)
        elif 0 < len(asked) <= _MOST_VALUES:
            yield asked


def _those_that_matter(problem: Problem, step_id: StepId) -> list[int]:
    """The one value of a step that the answer depends on, if there is just one."""
    working = in_decimals(problem.subject.working)
    step = working[step_id]
    if not step.holds_numbers or len(step.values) > _MOST_VALUES:
        return []
    items = []
    for item, value in enumerate(step.floats.tolist()):
        nudged = working.but({step_id: with_values({item: value * 1.001 + 1e-4})})
        for askable, row in problem.asked:
            before, after = (value_in(one, askable.step, row) for one in (working, nudged))
            if None in (before, after) or not are_same(before, after):
                items.append(item)
                break
    return items if len(items) == 1 else []
