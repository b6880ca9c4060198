"""Which problem, with which numbers, each response in Moodle's report answers.

A quiz may hold the problems in any order, and a random slot deals a variant of its own.
"""

import html
import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import islice

from msgspec.structs import replace

from srmcalc.answers.entries import AS_TYPED
from srmcalc.classroom.moodle.export import question_texts
from srmcalc.classroom.moodle.report import QuizSlot
from srmcalc.classroom.roll import NO_ANSWER, Submission
from srmcalc.errors import InputError
from srmcalc.files.nodes import Node, outline
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.results import Attempt, Student
from srmcalc.problems.one_of import every_draw
from srmcalc.problems.problem import Problem, problems_drawn

_MOST_VARIANTS = 2_000
_LEAST_LIKENESS = 0.75
_FAR_ABOVE = 0.25
_ADD_THE_COLUMNS = "Download the report again with its question texts and right answers."


class Matcher:
    def __init__(self, variants: dict[str, list[Problem]]):
        # `variants` has the forms that students were given of each problem, by its id.
        self._variants = cache(lambda name: _with_their_draws(variants[name]))
        self._vary = {name for name, own in variants.items() if len(own) > 1 or own[0].pattern}
        self._examiner = cache(Examiner)
        self._words = cache(lambda problem: list(map(_words_of, question_texts(problem))))
        self._best: dict[object, tuple[float, list[Problem]]] = {}

    def matched(self, submission: Submission) -> Submission:
        if not submission.in_moodle:
            return submission
        free = {problem.id: problem for problem in submission.answers}
        order, slots = list(free), submission.in_moodle.slots
        answers: dict[str, tuple[Problem, Node]] = {}
        for number, slot in enumerate(slots, 1):
            if slot.question or slot.right_answer.content:
                usual = order[number - 1 : number]
                problem = self._problem_in(slot, number, [n for n in [*usual, *free] if n in free])
                answers[free.pop(problem.id).id] = problem, slot.response
        unidentified = [one for one in slots if not (one.question or one.right_answer.content)]
        if len(unidentified) > len(free):
            message = f"the quiz has {len(slots)} questions, and there are {len(order)} problems."
            raise InputError(f"{message} Mark it against its own file.", slots[0].response.where)
        for slot, (name, problem) in zip(unidentified, free.items(), strict=False):
            if name in self._vary and slot.response.content:
                message = f"Moodle deals its own variants of {name}, and this does not show which."
                raise InputError(f"{message} {_ADD_THE_COLUMNS}", slot.response.where)
            answers[name] = problem, slot.response
        pairs = (answers.get(name) or (free[name], NO_ANSWER) for name in order)
        by_order = frozenset(free if unidentified else ())
        return replace(submission, answers=dict(pairs), by_order=by_order)

    def _problem_in(self, slot: QuizSlot, number: int, names: list[str]) -> Problem:
        """The problem that a response most likely answers. A tie goes to the first."""
        likeness = 0.0
        variants: list[Problem] = []
        for name in names:
            asked = name, slot.question, outline(slot.right_answer)
            if asked not in self._best:
                fits = {one: self._fit(one, slot) for one in self._variants(name)}
                most = max(fits.values())
                self._best[asked] = most, [one for one in fits if fits[one] == most]
            if self._best[asked][0] > likeness:
                likeness, variants = self._best[asked]
            if likeness == 1:
                break
        if likeness < _LEAST_LIKENESS:
            # A right answer identifies a question even if its wording has since changed.
            advice = (
                "" if slot.right_answer.content else f" If you have, {_ADD_THE_COLUMNS.lower()}"
            )
            raise InputError(
                f"question {number} of the quiz, by its text or its right answer, is none of these "
                f"problems. Mark it against the file that the quiz was made from.{advice}",
                slot.response.where,
            )
        is_unclear = not slot.right_answer.content and len(set(map(self._keys, variants))) > 1
        if is_unclear and slot.response.content:
            message = f"variants of {variants[0].id} with other keys have this same text."
            raise InputError(f"{message} {_ADD_THE_COLUMNS}", slot.response.where)
        return variants[0]

    def _keys(self, problem: Problem) -> tuple[object, ...]:
        return tuple(key.outline for key in self._examiner(problem).keys)

    def _fit(self, problem: Problem, slot: QuizSlot) -> float:
        """How well a problem fits a slot, from 0 to 1: by its right answer, and then its text."""
        if slot.right_answer.content and not self._is_its_key(slot.right_answer, problem):
            return 0
        if not slot.question:
            return 1
        reported = _words_of(slot.question)
        matchers = (SequenceMatcher(None, one, reported, False) for one in self._words(problem))
        likeness = max(matcher.ratio() for matcher in matchers)
        if slot.right_answer.content:
            return _LEAST_LIKENESS + likeness * (1 - _LEAST_LIKENESS)
        return likeness

    def _is_its_key(self, answer: Node, problem: Problem) -> bool:
        examiner = self._examiner(problem)
        entries = examiner.answers_in(answer, AS_TYPED).entries
        return len(entries) == len(examiner.keys) and all(
            not entries[key.box].fault and key.is_plainly(entries[key.box].value, AS_TYPED)
            for key in examiner.keys
        )


def check_against_moodles_grades(
    submissions: Sequence[Submission], attempts: Sequence[Attempt], where: str
) -> None:
    """Refuse marks that are far below Moodle's own for most of the class."""
    ours: dict[Student | None, list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        ours[attempt.student].append(attempt)
    gaps = [
        one.in_moodle.share - _most_that_it_could_earn(ours[one.student])
        for one in submissions
        if one.in_moodle and one.in_moodle.share is not None
    ]
    if 2 * sum(gap > _FAR_ABOVE for gap in gaps) > len(gaps):
        raise InputError(
            "Moodle's own grades are far above these marks for most of the class. The quiz may "
            f"have the problems in another order, or with other numbers. {_ADD_THE_COLUMNS}",
            where,
        )


def _most_that_it_could_earn(attempts: list[Attempt]) -> float:
    """The share of the points that an attempt would earn if a tutor paid every doubt in full."""
    points = sum(
        part.points if part.is_marked_by_hand else attempt.points_for(part)
        for attempt in attempts
        for part in attempt.problem.parts
    )
    possible = sum(attempt.problem.points for attempt in attempts)
    return points / possible if possible else 1


def _with_their_draws(problems: list[Problem]) -> list[Problem]:
    first = problems[0]
    if not first.pattern:
        return problems
    draws = list(islice(every_draw(first.pattern), _MOST_VARIANTS + 1))
    if len(draws) > _MOST_VARIANTS:
        message = f"{first.id} has over {_MOST_VARIANTS:,} variants, which is the limit here."
        raise InputError(f"{message} Use Moodle's own grades.", first.where)
    return problems_drawn(draws, first.id)


def _words_of(text: str) -> list[str]:
    without_tags = html.unescape(re.sub(r"</?[a-z][^<>]*>", " ", text))
    return re.findall(r"[0-9]+|[^\W\d]+", without_tags.casefold())
