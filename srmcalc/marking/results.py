"""Marking whole answers and whole submissions, and adding up the results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from srmcalc.errors import InputError, counted
from srmcalc.exact.reader import label_of, split_list
from srmcalc.files.fields import Fields
from srmcalc.files.nodes import Node
from srmcalc.marking.marker import Key, Mark, unreadable
from srmcalc.marking.rounding import Verdict
from srmcalc.problems.problem import Problem
from srmcalc.submissions.roll import AS_TYPED, Student, Submission, Typing

_NO_ANSWER = Node("", "")


class Result(NamedTuple):
    key: Key
    mark: Mark


@dataclass(frozen=True, slots=True)
class Attempt:
    """One student's answer to one problem."""

    student: Student | None
    problem: Problem
    where: str
    results: list[Result]
    right: int

    @property
    def is_right(self) -> bool:
        return self.right == len(self.results)

    @property
    def points(self) -> float:
        return self.problem.points * self.right / len(self.results)

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(name for _, mark in self.results for name in mark.mistakes))


@dataclass(frozen=True)
class Score:
    right: int
    total: int
    points: float
    possible: float

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "Score":
        return cls(
            right=sum(attempt.right for attempt in attempts),
            total=sum(len(attempt.results) for attempt in attempts),
            points=round(sum(attempt.points for attempt in attempts), 9),
            possible=round(sum(attempt.problem.points for attempt in attempts), 9),
        )

    @property
    def percent(self) -> float:
        return round(100 * self.points / self.possible, 6) if self.possible else 0.0


def mark_submission(submission: Submission, keys: Iterable[list[Key]]) -> Iterator[Attempt]:
    """`keys` holds each problem's keys, solved once for the whole class."""
    for problem_keys in keys:
        answer = submission.answers.get(problem_keys[0].problem, _NO_ANSWER)
        yield mark_answer(problem_keys, answer, submission.student, submission.typing)


def mark_answer(
    keys: list[Key], answer: Node, student: Student | None = None, typing: Typing = AS_TYPED
) -> Attempt:
    results = list(map(Result, keys, _marks(keys, answer, typing)))
    right = sum(mark.verdict == Verdict.RIGHT for _, mark in results)
    return Attempt(student, keys[0].problem, answer.where, results, right)


def common_mistakes(attempts: Iterable[Attempt]) -> list[tuple[str, int]]:
    return Counter(name for attempt in attempts for name in attempt.mistakes).most_common()


def _marks(keys: list[Key], answer: Node, typing: Typing) -> list[Mark]:
    if not isinstance(answer.content, dict):
        return _listed_marks(keys, answer, typing)
    problem = keys[0].problem
    try:
        parts = Fields.from_node(answer, problem.parts, problem.part_named).nodes
    except InputError as error:
        return [unreadable(_as_typed(answer), error)] * len(keys)
    return [
        mark
        for quantity, group in groupby(keys, lambda key: key.asked.part.name)
        for mark in _listed_marks(list(group), parts.get(quantity, _NO_ANSWER), typing)
    ]


def _listed_marks(keys: list[Key], answer: Node, typing: Typing) -> list[Mark]:
    try:
        texts = [item.text for item in answer.expecting(len(keys)).items]
        if not any(texts):
            texts = [""] * len(keys)
        elif len(texts) == 1 < len(keys):
            texts, semicolons = split_list(texts[0])
            typing = replace(typing, decimal_comma=semicolons)
        if len(texts) != len(keys):
            advice = "Put commas between them."
            if len(texts) > len(keys):
                advice = "Inside [ ] every comma parts values: a decimal is 0.25, not 0,25."
            found = counted(len(texts), "value")
            raise InputError(f"this has {found}, and the problem asks for {len(keys)}. {advice}")
        if len(keys[0].problem.parts) > 1:
            texts = _in_order_of_labels(texts, keys)
    except InputError as error:
        return [unreadable(_as_typed(answer), error)] * len(keys)
    return [key.mark(text, typing) for key, text in zip(keys, texts, strict=True)]


def _in_order_of_labels(texts: list[str], keys: list[Key]) -> list[str]:
    """So that `r = 1/4, p = 3/4` answers a problem that asks for p first."""
    problem = keys[0].problem
    named = {text: problem.part_named(label_of(text)) for text in texts}
    if all(named.values()):
        texts = sorted(texts, key=lambda text: list(problem.parts).index(str(named[text])))
    if any(
        named[text] not in (None, key.asked.part.name)
        for text, key in zip(texts, keys, strict=True)
    ):
        raise InputError(
            f"label every value, or give them in the order {', '.join(problem.parts)}."
        )
    return texts


def _as_typed(node: Node) -> str:
    if isinstance(node.content, dict):
        return ", ".join(f"{key}: {_as_typed(item)}" for key, item in node.content.items())
    if isinstance(node.content, list):
        return f"[{', '.join(map(_as_typed, node.content))}]"
    return node.content
