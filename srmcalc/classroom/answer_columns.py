"""Which box or part each of a problem's columns in a class table answers."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from srmcalc.answers.scopes import Scope, leading_mark, scope_headed, scopes_in_turn
from srmcalc.answers.vocabulary import vocabulary_of
from srmcalc.errors import InputError
from srmcalc.problems.problem import Problem


class AnswerColumns:
    """One problem's columns, by their places in the table, each with the words after its id."""

    def __init__(self, headings: dict[int, str], versions: Sequence[Problem]):
        self.versions, self.problem = versions, versions[0]
        self.warnings: list[str] = []
        self.are_taken_in_order = False
        headings = self._with_marks_that_count_boxes(headings)
        # A label for each column that holds answers. Others, such as `q1 working`, have none.
        self.labels = {place: text for place, text in headings.items() if self._is_exact(text)}
        worded = defaultdict(list)
        for place in (place for place in headings if place not in self.labels):
            scope = scope_headed(headings[place], self.problem)
            worded[scope.label if scope else ""].append(place)
        for label in sorted(worded, reverse=True):  # A part's own columns come before the whole's.
            self._take_in_turn(worded[label], self._scope(label), label)
        self._check_cover()

    def _scope(self, label: str) -> Scope:
        return scope_headed(label, self.problem) or Scope([], [])

    def _is_exact(self, heading: str) -> bool:
        """Whether a heading is a label and nothing more, in any student's version."""
        marked = leading_mark(heading, max(len(self.problem.parts), len(self.problem.boxes)))
        words = marked[1] if marked else heading
        return any(
            scope_headed(heading, one)
            and (not words or vocabulary_of(one).boxes_named(words, one.boxes))
            for one in self.versions
        )

    def _with_marks_that_count_boxes(self, headings: dict[int, str]) -> dict[int, str]:
        """The headings, with (a), (b), (c) taken as boxes if they run past the last part."""
        boxes = self.problem.boxes
        marks = {place: leading_mark(text, len(boxes)) for place, text in headings.items()}
        places = {place: mark[0] for place, mark in marks.items() if mark}
        if max(places.values(), default=0) < len(self.problem.parts):
            return headings
        return headings | {place: boxes[number].label for place, number in places.items()}

    def _take_in_turn(self, places: list[int], scope: Scope, label: str) -> None:
        """Give a scope's boxes, or its parts, in order to columns whose wording names no box."""
        if not self._covered.keys().isdisjoint(scope.contents):
            return
        scopes = scopes_in_turn(len(places), scope, self.problem) if len(places) > 1 else []
        labels = [one.label for one in scopes] or [label] * len(places)
        self.labels |= zip(places, labels, strict=True)
        if scopes:
            self.are_taken_in_order = True
            name = f"{self.problem.id} {label}".strip()
            message = f"the headings of the columns for {name} name no box. They are taken as"
            self.warnings.append(f"{message} {', '.join(labels)}, in that order.")

    @property
    def _covered(self) -> Counter[object]:
        """How many columns answer each box, and each part that is marked by hand."""
        return Counter(one for label in self.labels.values() for one in self._scope(label).contents)

    def _check_cover(self) -> None:
        problem, covered = self.problem, self._covered
        if max(covered.values(), default=0) > 1:
            example = f"{problem.id} {problem.boxes[0].label if problem.boxes else '(a)'}"
            advice = f"Remove one, or head each with its own label, as in {example}."
            raise InputError(f"two columns answer {problem.id}. {advice}")
        lacking = [""] if not self.labels else []
        for part in problem.parts if self.labels else ():
            if covered.keys().isdisjoint(Scope.of(part).contents):
                lacking.append(part.mark)
            else:
                lacking += [box.label for box in part.boxes if box not in covered]
        for label in lacking:
            heading = f"{problem.id} {label}".strip()
            self.warnings.append(f"no column is headed {heading}, so it is blank for everyone.")
