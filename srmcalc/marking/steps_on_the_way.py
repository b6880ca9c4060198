"""A right step that is short of the answer, such as `p = 0.75` where r was asked for."""

from collections.abc import Iterator
from dataclasses import replace

from srmcalc.exact.reader import label_of
from srmcalc.files.nodes import Node
from srmcalc.kinds.subject import Askable, Asked
from srmcalc.marking.answers import labelled_steps
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.results import mark_answer
from srmcalc.problems.problem import Problem, is_label_of
from srmcalc.working.steps import StepId


def right_step_in(text: str, examiner: Examiner) -> Askable | None:
    last = labelled_steps(text)[-1]
    problem, label = examiner.problem, label_of(last)
    if not label or problem.part_named(label):
        return None
    for part in _parts_on_the_way(examiner):
        for asked in _ways_to_ask(part, problem) if is_label_of(label, part) else ():
            step = replace(problem, asked=asked, choices=None)
            if mark_answer(Examiner(step), Node(last, "")).is_right:
                return part
    return None


def _parts_on_the_way(examiner: Examiner) -> list[Askable]:
    subject, diagnosis = examiner.problem.subject, examiner.keys[0].diagnosis
    if not subject.working.keeps_every_stage:
        return []
    wanted = {part.step for part in examiner.problem.parts.values()}
    steps: set[StepId] = set()
    for step_id in wanted:
        for way in diagnosis.ways_to(step_id, subject.working):
            steps.update(way.leading_to([step_id]))
    return [part for part in subject.askables.values() if part.step in steps - wanted]


def _ways_to_ask(part: Askable, problem: Problem) -> Iterator[list[Asked]]:
    """For all its values, or for those of the rows that the question is about."""
    items = range(len(problem.subject.values(part)))
    yield [Asked(part, item) for item in items]
    rows = {item for asked, item in problem.asked if asked.step.quantity.is_by_row}
    if part.step.quantity.is_by_row and rows and rows < set(items):
        yield [Asked(part, row) for row in sorted(rows)]
