"""Marking a class: what it was set, its answers, and any review of the marks."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from srmcalc.caller import spelt, watched
from srmcalc.classroom.class_table import read_class_table
from srmcalc.classroom.copies import read_copies
from srmcalc.classroom.doubts import Doubts
from srmcalc.classroom.homework import Version, is_a_homework, read_homework, variants_by_id
from srmcalc.classroom.moodle.matching import Matcher, check_against_moodles_grades
from srmcalc.classroom.register import Register
from srmcalc.classroom.review import Query, Review
from srmcalc.classroom.review_table import ReviewTable, read_review_table
from srmcalc.classroom.roll import CsvStyle, Roll, Submission, in_order
from srmcalc.classroom.saved_answers import holds_saved_answers
from srmcalc.classroom.students import distinct_names
from srmcalc.errors import InputError, Notice
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.marks import Verdict
from srmcalc.marking.results import Attempt, Student, mark_answer
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import Reading
from srmcalc.problems.problem import Problem
from srmcalc.problems.sets import ProblemSet, is_yaml, read_problems


def read_what_was_set(
    paths: Sequence[Path], for_a_class: bool, encoding: str | None
) -> tuple[ProblemSet, list[Version]]:
    """Problem files; or a homework's versions, with the first student's problems."""
    if not (for_a_class and len(paths) == 1 and is_a_homework(paths[0])):
        return read_problems(paths, ids_unique_across_files=for_a_class, encoding=encoding), []
    title, _, versions = read_homework(paths[0], encoding)
    return ProblemSet(list(paths), [title], versions[0].problems), versions


def read_class(
    path: Path,
    problems: ProblemSet,
    versions: Sequence[Version],
    student_column: str | None,
    encoding: str | None,
    sheet: str | None = None,
) -> Roll:
    """Read a class's table or copies. With versions, `problems` are one student's."""
    register = Register(versions) if versions else None
    is_one_copy = is_yaml(path) or (path.is_file() and holds_saved_answers(path))
    if not (path.is_dir() or is_one_copy):
        roll = read_class_table(path, problems, register, student_column, encoding, sheet)
    elif student_column is None and sheet is None:
        roll = read_copies(path, problems, register, encoding)
    else:
        raise InputError(
            "copies are named by their files, and have no columns.",
            spelt("sheet") if sheet else spelt("student"),
        )
    if not roll.submissions:
        why = f" {roll.notices[-1]}" if roll.notices else ""
        raise InputError(f"holds no student's answers to mark.{why}", str(path))
    absent = [one.sheet for one in versions if one.student.folded not in roll.submissions]
    if absent and not (path.is_file() and is_one_copy):
        roll.warn(f"nothing is marked for {', '.join(absent)}.", str(path))
    is_from_moodle = any(one.in_moodle for one in roll.submissions.values())
    if not (versions or is_from_moodle) and any(problem.pattern for problem in problems.problems):
        roll.warn(
            "each number that varies is marked by its first value, and an answer to other values "
            "waits for review. If the sheets drew their own, mark them against the marking file "
            "that was written with them.",
            problems.name,
        )
    return roll


@dataclass(frozen=True)
class MarkedClass:
    attempts: list[Attempt]
    absent: list[Student]  # Those on the roster who have no marks.
    names: dict[Student, str]  # A distinct one for each student.
    style: CsvStyle
    notices: list[Notice]
    review_table: ReviewTable | None
    new_queries: list[Query]  # What waits for the tutor, and is not yet in the review table.


def mark_class(
    roll: Roll,
    problems: Sequence[Problem],
    versions: Sequence[Version],
    follows_through: bool,
    review_path: Path | None = None,
    encoding: str | None = None,
) -> MarkedClass:
    """Mark every submission, and apply the review table."""
    matcher = Matcher(variants_by_id(problems, versions))
    submissions = list(map(matcher.matched, roll.submissions.values()))
    absent = [version for version in versions if version.student.folded not in roll.submissions]
    students = [*(one.student for one in submissions), *(one.student for one in absent)]
    names = distinct_names(filter(None, students))
    table = read_review_table(review_path, problems, names, encoding) if review_path else None
    review = Review(table.rows if table else [], versions)
    # A tutor may give marks for work that was handed in some other way.
    ruled = {row.student for row in (table.rows if table else ()) if row.points is not None}
    submissions += [
        Submission(one.student, in_order(one.problems, {}))
        for one in absent
        if one.student in ruled
    ]
    marked = _Marker(versions, follows_through).mark(submissions)
    attempts = list(watched(marked, len(submissions) * len(problems), "Marking"))
    check_against_moodles_grades(submissions, attempts, spelt("answers"))
    attempts = review.applied_to(attempts)
    return MarkedClass(
        attempts,
        [one.student for one in absent if one.student not in ruled],
        names,
        roll.style,
        [*roll.notices, *(table.file.notices if table and table.file else ()), *review.notices],
        table,
        review.new_queries(attempts) if table else [],
    )


class _Marker:
    """Marks submissions, with one examiner for all the students who were set the same problem."""

    def __init__(self, versions: Sequence[Version], follows_through: bool):
        self._examiner_for = cache(partial(Examiner, follows_through=follows_through))
        self._in_order_of_key = cache(self._sorted_by_key)
        self._versions: dict[str, dict[Problem, Student]] = defaultdict(dict)  # By problem's id.
        for version in versions:
            for problem in version.problems:
                self._versions[problem.id].setdefault(problem, version.student)

    def mark(self, submissions: Sequence[Submission]) -> Iterator[Attempt]:
        doubts = Doubts(self._examiner_for)
        still_to_come = Counter(problem for one in submissions for problem in one.answers)
        for submission in submissions:
            by_order = [one for one in submission.answers if one.id in submission.by_order]
            for problem, answer in submission.answers.items():
                examiner = self._examiner_for(problem)
                attempt = mark_answer(examiner, answer, submission.student, submission.typing)
                if owner := self._owner_of_the_key_in(attempt):
                    results = examiner.mark_each_alone(attempt.answers.entries)
                    attempt = replace(attempt, results=results, fits_version_of=owner)
                yield doubts.applied_to(attempt, by_order, not submission.names_its_numbers)
                still_to_come[problem] -= 1
                for key in () if still_to_come[problem] else examiner.keys:
                    key.forget()

    def _owner_of_the_key_in(self, attempt: Attempt) -> Student | None:
        """A student to whose version all of this script's wrong values are right.

        One such number could be chance. So it counts only if no mistake explains it, and the rest
        of the script is right for that version too.
        """
        if len(self._versions[attempt.problem.id]) < 2:
            return None
        marks = [mark for _, mark in attempt.results]
        answered = [place for place, mark in enumerate(marks) if mark.reading is not None]
        wrong = [
            place
            for place in answered
            if marks[place].verdict in (Verdict.WRONG, Verdict.FOLLOW_THROUGH)
        ]
        readings = (marks[place].reading for place in wrong)
        numbers = {one.as_float for one in readings if isinstance(one, Reading)}
        if not numbers or (len(numbers) == 1 and attempt.mistakes):
            return None
        places = wrong if len(numbers) > 1 else answered
        owners = self._versions[attempt.problem.id]
        for other in self._with_a_key_near(attempt, wrong):
            if other is not attempt.problem and self._is_right_for(other, attempt, places):
                return owners[other]
        return None

    def _with_a_key_near(self, attempt: Attempt, places: list[int]) -> list[Problem]:
        """The versions that could fit, going by whichever of these numbers fits the fewest."""
        candidates = []
        for place in places:
            if isinstance(reading := attempt.results[place].mark.reading, Reading):
                keys, problems = self._in_order_of_key(attempt.problem.id, place)
                low, high = reading.neighbourhood
                candidates.append(problems[bisect_left(keys, low) : bisect_right(keys, high)])
        return min(candidates, key=len)

    def _sorted_by_key(self, name: str, place: int) -> tuple[list[float], list[Problem]]:
        problems = (one for one in self._versions[name] if place < len(one.boxes))
        values = {one: self._examiner_for(one).keys[place].value for one in problems}
        keys = {one: as_float(x) for one, x in values.items() if not isinstance(x, str)}
        return sorted(keys.values()), sorted(keys, key=keys.__getitem__)

    def _is_right_for(self, other: Problem, attempt: Attempt, places: list[int]) -> bool:
        if len(other.boxes) != len(attempt.results):
            return False
        keys = self._examiner_for(other).keys
        entries = (attempt.answers.entries[attempt.problem.boxes[place]] for place in places)
        return all(
            keys[place].is_plainly(entry.value, entry.typing)
            for place, entry in zip(places, entries, strict=True)
        )
