"""Marking a class: what it was set, its answers, and any review of the marks."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from srmcalc.answers.entries import Entry
from srmcalc.caller import spelt, watched
from srmcalc.classroom.class_table import read_class_table
from srmcalc.classroom.copies import read_copies
from srmcalc.classroom.homework import Version, is_a_homework, read_homework, variants_by_id
from srmcalc.classroom.moodle.matching import Matcher, check_against_moodles_grades
from srmcalc.classroom.register import Register
from srmcalc.classroom.review import Query, Review
from srmcalc.classroom.review_table import ReviewTable, read_review_table
from srmcalc.classroom.roll import CsvStyle, Roll, Submission, in_order
from srmcalc.classroom.saved_answers import holds_saved_answers
from srmcalc.classroom.students import distinct_names
from srmcalc.errors import InputError, Notice
from srmcalc.marking.examiner import Examiner, Result
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import MISSED, Mark, Verdict
from srmcalc.marking.results import Attempt, Student, mark_answer
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import Reading
from srmcalc.problems.one_of import every_draw
from srmcalc.problems.problem import Problem, problems_drawn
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


class MarkedClass(Struct, frozen=True):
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
        """Find a student for whose version all of this script's wrong values would be right.

        One such value could be chance. So it counts only if no mistake explains it, and the rest of
        the script is right for that version too.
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
        """The versions whose keys are near these numbers, found by the rarest of the numbers."""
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


_MOST_DRAWS_TRIED = 200

_UNTRIED_TIES = "The splits tie in more ways than are tried, and this may follow one of them."
_ANOTHER_PLACE = "The answers were matched by their order, and this is right for another box."
_ANOTHER_DRAW = "This may be right for other numbers that the problem can draw."


class Doubts:
    def __init__(self, examiner_for: Callable[[Problem], Examiner]):
        self._examiner_for = examiner_for
        self._other_draws = cache(self._draws_of)

    def applied_to(self, attempt: Attempt, by_order: Sequence[Problem], may_vary: bool) -> Attempt:
        """The attempt with each doubtful miss waiting for review.

        `by_order` has the problems whose answers were matched to them only by their order.
        `may_vary` says that nothing shows which of the problem's draws the student was given.
        """
        if not any(mark.verdict in MISSED for _, mark in attempt.results):
            return attempt
        results = []
        for place, (key, mark) in enumerate(attempt.results):
            if mark.verdict in MISSED and (
                doubt := self._doubt(attempt, place, by_order, may_vary)
            ):
                mark = Mark(mark.typed, Verdict.UNREADABLE, note=doubt)
            results.append(Result(key, mark))
        return attempt if results == attempt.results else replace(attempt, results=results)

    def _doubt(
        self, attempt: Attempt, place: int, by_order: Sequence[Problem], may_vary: bool
    ) -> str:
        problem = attempt.problem
        entry = attempt.answers.entries[problem.boxes[place]]
        if self._examiner_for(problem).has_untried_ties:
            return _UNTRIED_TIES
        elsewhere = (key for other in by_order for key in self._examiner_for(other).keys)
        if problem in by_order and _is_one_of(
            entry, (key for key in elsewhere if key.box is not problem.boxes[place])
        ):
            return _ANOTHER_PLACE
        if not (may_vary and problem.pattern):
            return ""
        if (draws := self._other_draws(problem)) is None:
            return _ANOTHER_DRAW
        own = (self._examiner_for(one).keys[place] for one in draws if place < len(one.boxes))
        return _ANOTHER_DRAW if _is_one_of(entry, own) else ""

    @staticmethod
    def _draws_of(problem: Problem) -> list[Problem] | None:
        """A problem's other possible draws, or None if there are too many to try."""
        assert problem.pattern
        draws = list(islice(every_draw(problem.pattern), 1, _MOST_DRAWS_TRIED + 1))
        return problems_drawn(draws, problem.id) if len(draws) < _MOST_DRAWS_TRIED else None


def _is_one_of(entry: Entry, keys: Iterable[Key]) -> bool:
    return any(key.is_plainly(entry.value, entry.typing) for key in keys)
