"""How much of a problem one cell answers: all of it, a part, or some boxes."""

from typing import NamedTuple

from srmcalc.problems.part_marks import leading_mark
from srmcalc.problems.parts import Box, Part
from srmcalc.problems.problem import Problem


class Scope(NamedTuple):
    boxes: list[Box]
    parts: list[Part]  # Those that it holds whole.

    @classmethod
    def of(cls, part: Part) -> "Scope":
        return cls(part.boxes, [part])

    @property
    def essays(self) -> list[Part]:
        return [part for part in self.parts if part.is_marked_by_hand]

    @property
    def contents(self) -> list[Box | Part]:
        return [*self.boxes, *self.essays]

    @property
    def label(self) -> str:
        """A heading for a scope that is one part or one box."""
        return self.parts[0].mark if self.parts else self.boxes[0].label

    def each_box(self, problem: Problem) -> list["Scope"]:
        return [_scope_of([box], problem) for box in self.boxes]


def whole_of(problem: Problem) -> Scope:
    return Scope(problem.boxes, problem.parts)


def scope_headed(heading: str, problem: Problem, within: Scope | None = None) -> Scope | None:
    """What a column's heading or a mapping's key names. Any wording may follow a part's mark."""
    within = within or whole_of(problem)
    if not heading:
        return within
    marked = leading_mark(heading, max(len(within.parts), len(within.boxes)))
    # A bare letter, such as the h of a Hessian, is a mark only if a part has it.
    is_a_name = len(heading) == 1 and not any(f"({heading})" == one.mark for one in within.parts)
    if (not marked or is_a_name) and (
        boxes := problem.vocabulary.boxes_named(heading, within.boxes)
    ):
        return _scope_of(boxes, problem)
    if not marked:
        return None
    place, words = marked
    if len(within.parts) > 1 and place < len(within.parts):
        scope = Scope.of(within.parts[place])
    elif place < len(within.boxes):
        scope = within.each_box(problem)[place]
    else:
        return None
    if (inner := leading_mark(words, len(scope.boxes))) and not inner[1]:  # As in (b) (ii).
        return scope.each_box(problem)[inner[0]]
    named = problem.vocabulary.boxes_named(words, scope.boxes) if words else []
    return _scope_of(named, problem) if named else scope


def scopes_in_turn(count: int, within: Scope, problem: Problem) -> list[Scope]:
    """The scopes of `count` unlabelled cells: one for each box, or for each part, or none."""
    each_box = [
        scope
        for part in within.parts
        for scope in Scope.of(part).each_box(problem) or [Scope.of(part)]
    ]
    each_part = [Scope.of(part) for part in within.parts]
    return next((scopes for scopes in (each_box, each_part) if len(scopes) == count), [])


def _scope_of(boxes: list[Box], problem: Problem) -> Scope:
    parts = dict.fromkeys(map(problem.part_of, boxes))
    return Scope(boxes, [part for part in parts if set(part.boxes) <= set(boxes)])
