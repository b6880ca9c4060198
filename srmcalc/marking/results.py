"""Marking whole answers and whole submissions, and adding up the results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from srmcalc.files.nodes import Node
from srmcalc.marking.examiner import Examiner, Result
from srmcalc.marking.following import place_in
from srmcalc.marking.marks import Verdict
from srmcalc.problems.problem import Problem
from srmcalc.submissions.roll import AS_TYPED, Student, Submission, Typing


@dataclass(frozen=True, slots=True)
class Attempt:
    """One student's answer to one problem."""

    student: Student | None
    problem: Problem
    where: str
    results: list[Result]
    right: int
    followed: int

    @property
    def is_right(self) -> bool:
        return self.right == len(self.results)

    @property
    def points(self) -> float:
        return self.problem.points * (self.right + self.followed) / len(self.results)

    @property
    def first_wrong(self) -> Result | None:
        working = self.problem.subject.working
        wrong = (one for one in self.results if one.mark.verdict == Verdict.WRONG)
        return min(wrong, key=lambda one: place_in(working, one.key.asked.askable), default=None)

    @property
    def mistakes(self) -> list[str]:
        return list({slip.mistake: None for _, mark in self.results for slip in mark.slips})


@dataclass(frozen=True)
class Score:
    right: int
    follow_through: int
    total: int
    points: float
    possible: float

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "Score":
        return cls(
            right=sum(attempt.right for attempt in attempts),
            follow_through=sum(attempt.followed for attempt in attempts),
            total=sum(len(attempt.results) for attempt in attempts),
            points=round(sum(attempt.points for attempt in attempts), 9),
            possible=round(sum(attempt.problem.points for attempt in attempts), 9),
        )

    @property
    def percent(self) -> float:
        return round(100 * self.points / self.possible, 6) if self.possible else 0.0


def mark_all(submissions: Iterable[Submission], follows_through: bool) -> Iterator[Attempt]:
    """There is an examiner for each problem, which serves every student who was set it."""
    examiner_for = cache(partial(Examiner, follows_through=follows_through))
    for submission in submissions:
        for problem, answer in submission.answers.items():
            yield mark_answer(examiner_for(problem), answer, submission.student, submission.typing)


def mark_answer(
    examiner: Examiner, answer: Node, student: Student | None = None, typing: Typing = AS_TYPED
) -> Attempt:
    results = examiner.mark(answer, typing)
    verdicts = [mark.verdict for _, mark in results]
    right, followed = verdicts.count(Verdict.RIGHT), verdicts.count(Verdict.FOLLOW_THROUGH)
    return Attempt(student, examiner.problem, answer.where, results, right, followed)


def common_mistakes(attempts: Iterable[Attempt]) -> list[tuple[str, int]]:
    return Counter(name for attempt in attempts for name in attempt.mistakes).most_common()
