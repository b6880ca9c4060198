"""Marking whole answers, and adding up the results."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, field

from srmcalc.answers.entries import AS_TYPED, Answers, Typing
from srmcalc.files.nodes import Node
from srmcalc.marking.examiner import Examiner, Result
from srmcalc.marking.following import place_in
from srmcalc.marking.marks import EARNING, Verdict
from srmcalc.problems.parts import Part
from srmcalc.problems.problem import Problem


class Student(Struct, frozen=True):
    name: str
    identity: tuple[tuple[str, str], ...] = ()  # Each identifying column's heading, and its cell.

    @property
    def folded(self) -> tuple[str, ...]:
        """The student's name and ids, without differences of letter case and spacing."""
        cells = (self.name, *(cell for _, cell in self.identity))
        return tuple(" ".join(cell.casefold().split()) for cell in cells)


class Ruling(NamedTuple):
    """What a tutor said of one student's answer to one part."""

    points: float | None = None
    comments: tuple[str, ...] = ()


_NO_RULING = Ruling()


class Score(NamedTuple):
    right: int = 0
    follow_through: int = 0
    total: int = 0
    points: float = 0
    possible: float = 0
    to_review: int = 0

    @classmethod
    def of(cls, attempts: Iterable["Attempt"]) -> "Score":
        columns = zip(*(attempt.score for attempt in attempts), strict=True)
        return cls(*(round(sum(column), 9) for column in columns))

    @property
    def percent(self) -> float:
        return round(100 * self.points / self.possible, 6) if self.possible else 0.0


_shared_score = lru_cache(maxsize=10_000)(Score)  # A large class has few different scores.


class Attempt(Struct):
    """One student's answer to one problem."""

    student: Student | None
    problem: Problem
    where: str
    answers: Answers
    results: list[Result]
    rulings: Mapping[Part, Ruling] = field(default_factory=dict)
    fits_version_of: Student | None = None  # Someone to whose numbers the wrong values are right.
    has_a_tutor: bool = True
    on_the_paper: Ruling = _NO_RULING  # Its points count in the score, but are not this problem's.
    score: Score = Score()  # It is always worked out afresh.

    def __post_init__(self) -> None:
        verdicts, parts = [mark.verdict for _, mark in self.results], self.parts
        self.score = _shared_score(
            right=verdicts.count(Verdict.RIGHT),
            follow_through=verdicts.count(Verdict.FOLLOW_THROUGH),
            total=len(verdicts),
            points=self.points + (self.on_the_paper.points or 0),
            possible=sum(part.points for part in parts),
            to_review=len(self.waiting),
        )

    @property
    def parts(self) -> list[Part]:
        """The parts that count. Without a tutor, those that are marked by hand do not."""
        parts = self.problem.parts
        return parts if self.has_a_tutor else [one for one in parts if not one.is_marked_by_hand]

    @property
    def is_right(self) -> bool:
        return all(mark.verdict == Verdict.RIGHT for _, mark in self.results)

    def results_of(self, part: Part) -> list[Result]:
        return [result for result in self.results if result.key.part is part]

    def ruling_on(self, part: Part) -> Ruling:
        return self.rulings.get(part, _NO_RULING)

    def is_overruled(self, part: Part) -> bool:
        return self.ruling_on(part).points is not None

    def points_for(self, part: Part) -> float:
        """The tutor's points, if there are any. Otherwise a part's values have equal shares."""
        if (points := self.ruling_on(part).points) is not None:
            return points
        earned = sum(key.part is part and mark.verdict in EARNING for key, mark in self.results)
        return part.points * earned / len(part.boxes) if earned else 0.0

    @property
    def points(self) -> float:
        return sum(map(self.points_for, self.parts))

    @property
    def waiting(self) -> list[Part]:
        """The parts that need a person: those marked by hand, and those in doubt."""
        in_doubt = {key.part for key, mark in self.results if mark.needs_a_person}
        return [
            part
            for part in self.parts
            if part in in_doubt or (part.is_marked_by_hand and self.answers.typed_for(part))
            if not self.is_overruled(part)
        ]

    @property
    def standing_results(self) -> list[Result]:
        """The results that still stand, since the tutor has not marked their parts."""
        if not self.rulings:
            return self.results
        return [one for one in self.results if not self.is_overruled(one.key.part)]

    @property
    def first_wrong(self) -> Result | None:
        working = self.problem.subject.working
        settled = (one for one in self.standing_results if not one.mark.may_yet_follow)
        wrong = (one for one in settled if one.mark.verdict == Verdict.WRONG)
        return min(wrong, key=lambda one: place_in(working, one.key.asked.step), default=None)

    @property
    def mistakes(self) -> list[str]:
        """The ids of the mistakes that were made, counting only the likeliest for each value."""
        named = (
            mark.mistaken_values[0].mistake
            for _, mark in self.standing_results
            if mark.mistaken_values
        )
        return list(dict.fromkeys(named))


def mark_answer(
    examiner: Examiner, answer: Node, student: Student | None = None, typing: Typing = AS_TYPED
) -> Attempt:
    answers = examiner.answers_in(answer, typing)
    return Attempt(student, examiner.problem, answer.where, answers, examiner.mark(answers.entries))


def common_mistakes(attempts: Iterable[Attempt]) -> list[tuple[str, int]]:
    return Counter(name for attempt in attempts for name in attempt.mistakes).most_common()
