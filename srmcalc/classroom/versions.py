"""Each student's version of a paper, how the versions compare, and setting them again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from msgspec import Struct, field
from propcache.api import cached_property

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.classroom.homework import FileNames, Homework, Version, ids_of
from srmcalc.classroom.identity import (
    NESTED_WORDING,
    WORDING,
    fingerprint_of,
    first_version,
    is_a_mend,
    new_homework,
    without_wording,
)
from srmcalc.classroom.register import versions_kept
from srmcalc.classroom.students import lasting_label
from srmcalc.errors import InputError, Notice, counted
from srmcalc.files.fields import Fields, folded_name
from srmcalc.files.nodes import plain_data
from srmcalc.marking.results import Student
from srmcalc.maths.measure import as_float
from srmcalc.maths.sentences import Text, joined
from srmcalc.maths.tree import Number
from srmcalc.maths.writing import NumberStyle
from srmcalc.practice.draws import Draws, Dropped, chosen_problems
from srmcalc.practice.order import Order
from srmcalc.practice.paper import Setter
from srmcalc.practice.question import Question
from srmcalc.problems.one_of import is_a_draw_of
from srmcalc.problems.parts import Part
from srmcalc.problems.problem import Problem
from srmcalc.subjects.templates import Spec
from srmcalc.working.document import Block, Document, Section, Table


class Versions:
    """Draws the versions of a paper. Each depends only on the order and on its own label."""

    def __init__(self, order: Order, count: int):
        self.order = order
        self._known: dict[str, Question] = {}  # Equal questions are solved, and shown, once.
        length = len(self._draws.problems) if order.is_from_files else order.length
        if count * length > limits.QUESTIONS_IN_ALL:
            raise InputError(
                f"{count:,} versions of {length} questions are over the limit of "
                f"{limits.QUESTIONS_IN_ALL:,} questions in all. Set fewer at a time."
            )

    def labelled(self, label: str) -> list[Problem]:
        order = self.order
        if not order.is_from_files:
            return [one.problem for one in Setter(order, label).generated_like(self._model)]
        drawn = zip(self.sources, self._draws.paper(f"{order.seed} {label}"), strict=True)
        return [self._as_ordered(problem, name, label) for name, problem in drawn]

    def _as_ordered(self, problem: Problem, name: str, label: str) -> Problem:
        """A drawn problem under this id, with any options and manner that the order asks for."""
        if problem.id == name and not self.order.has_options:
            return problem
        setter = Setter(self.order, f"{label} {name} options")
        question = setter.as_written(problem.tutors_copy | {"id": name}, self.order.level or 2)
        return self._known.setdefault(repr(question.spec), question).problem

    @property
    def dropped(self) -> dict[str, list[Dropped]]:
        return self._draws.dropped if self.order.is_from_files else {}

    @property
    def sources(self) -> dict[str, Problem]:
        return self._draws.problems

    def problem(self, spec: Spec) -> Problem:
        return self._known.setdefault(repr(spec), Question(spec, level=2)).problem

    @cached_property
    def _model(self) -> list[Question]:
        return list(Setter(self.order).generated())

    @cached_property
    def _draws(self) -> Draws:
        chosen = chosen_problems(self.order, Random(self.order.seed))
        return Draws(chosen, self.order.problem_set.notices)


_NOT_FROM_THE_SOURCE = {"id", "answer", "library_version"}
_SET_WITH_OPTIONS = {"choices", "ask", "row"}


class Resetting(Struct, dict=True):
    """Sets a homework again, keeping whatever it can of the versions that were handed out."""

    order: Order
    students: Sequence[Student]
    before: Homework | None
    force: bool
    notices: list[Notice] = field(default_factory=list)
    changed: dict[str, list[str]] = field(default_factory=dict)  # Ids, by sheet.
    dropped: list[str] = field(default_factory=list)  # The sheets of students who have left.

    def __post_init__(self) -> None:
        self._setter = Versions(self.order, len(self.students))
        self.draws_dropped = self._setter.dropped
        self._earlier = self.before.versions if self.before else []
        self._kept = versions_kept(self.students, self._earlier)
        self._names = FileNames(version.sheet for version in self._earlier)

    def versions(self, students: Iterable[Student]) -> list[Version]:
        """A version for each of the students. Those who have left keep theirs, unless forced."""
        versions = list(map(self._version_of, students))
        sheets = {version.sheet for version in versions}
        gone = [one for one in self._earlier if one.sheet not in sheets]
        if gone and self.force:
            self.dropped = [one.sheet for one in gone]
            self.notices.append(Notice(f"no longer marked: {', '.join(self.dropped)}."))
        else:
            versions += map(self._brought_up_to_date, gone)
        if ids := dict.fromkeys(name for names in self.changed.values() for name in names):
            news = f"{', '.join(ids)} changed for {counted(len(self.changed), 'student')}."
            self.notices.append(Notice(f"{news} Hand out the sheets again."))
        places = {one.sheet: place for place, one in enumerate(self._earlier)}
        return sorted(versions, key=lambda one: places.get(one.sheet, len(places)))

    def _version_of(self, student: Student) -> Version:
        if student in self._kept:
            return self._brought_up_to_date(self._kept[student]._replace(student=student))
        label = lasting_label(student)
        version = Version(student, self._names.new(student), [], label)
        return self._with_problems(version, self._setter.labelled(label))

    def _brought_up_to_date(self, version: Version) -> Version:
        has_its_seed = self.before and self.before.seed == self.order.seed
        mended = self._with_new_wording(version) if has_its_seed else []
        again = self._with_problems(version, mended or self._setter.labelled(version.drawn_as))
        if changed := _changed_ids(version, again):
            if not self.force:
                raise InputError(
                    f"this would change {', '.join(changed)} on sheets that were handed out. "
                    f"Choose another folder, or add {spelt('force')}, "
                    "which keeps the earlier ones too.",
                    spelt("out"),
                )
            self.changed[version.sheet] = changed
        return again

    def _with_problems(self, version: Version, problems: list[Problem]) -> Version:
        """Give a version new problems. One that looks the same to its student keeps its code."""
        earlier, codes = _by_id(version.problems), {}
        for problem in problems:
            old = earlier.get(problem.id)
            if old and (fingerprint_of(old) == fingerprint_of(problem) or is_a_mend(old, problem)):
                codes[problem.id] = version.question_versions[problem.id]
            else:
                codes[problem.id] = first_version(problem, self._homework)
        return version._replace(problems=problems, homework=self._homework, question_versions=codes)

    @cached_property
    def _homework(self) -> str:
        if self._earlier and self._earlier[0].homework:
            return self._earlier[0].homework
        if not self.order.is_from_files:
            return new_homework(self.order.command("worksheet"), "", [])
        found = self.order.problem_set
        return new_homework(found.title, found.name, list(self._setter.sources.values()))

    def _with_new_wording(self, version: Version) -> list[Problem]:
        """The student's own numbers in today's wording, if today's problems could have drawn them.

        Generated questions have no wording to mend. They stay, as a later release may draw others.
        """
        if not self.order.is_from_files:
            is_as_long = len(version.problems) == self.order.length
            return version.problems if is_as_long and self._keeps_generated_questions else []
        sources = self._setter.sources
        if ids_of(version) != list(sources):
            return []
        mended = []
        for place, problem in enumerate(version.problems):
            if spec := self._mended(problem, sources[problem.id]):
                mended.append(self._setter.problem(spec))
            elif is_a_mend(problem, renamed := self._setter.labelled(version.drawn_as)[place]):
                mended.append(renamed)
            else:
                return []
        return mended

    @cached_property
    def _keeps_generated_questions(self) -> bool:
        first = self._earlier[0]
        again = first._replace(problems=self._setter.labelled(first.drawn_as))
        if _changed_ids(first, again) and not self.force:
            message = "the students already here keep their sheets, which other options set."
            self.notices.append(Notice(f"{message} To set them all again, add {spelt('force')}."))
        return not self.force

    def _mended(self, problem: Problem, source: Problem) -> Spec | None:
        ignored = _NOT_FROM_THE_SOURCE | (_SET_WITH_OPTIONS if self.order.has_options else set())
        pattern = plain_data(source.pattern) if source.pattern else source.tutors_copy
        handed_out = Fields(problem.drawn).as_data()
        if not is_a_draw_of(
            without_wording(handed_out, ignored), without_wording(pattern, ignored)
        ):
            return None
        return _reworded(handed_out, self.order.in_its_manner(source.tutors_copy))


def _changed_ids(before: Version, after: Version) -> list[str]:
    """The problems that are added, removed or replaced, or given other numbers or another key."""
    old, new = _by_id(before.problems), _by_id(after.problems)
    return [
        name
        for name in old | new
        if not (name in old and name in new and is_a_mend(old[name], new[name]))
    ]


def _by_id(problems: Sequence[Problem]) -> dict[str, Problem]:
    return {problem.id: problem for problem in problems}


def _reworded(spec: Spec, source: Spec, wording: set[str] = WORDING) -> Spec:
    """A problem with the wording of its source, and in the source's order of keys."""
    own = {key: value for key, value in spec.items() if folded_name(key) not in wording}
    own |= {key: value for key, value in source.items() if folded_name(key) in wording}
    for key in (key for key in NESTED_WORDING if key in own):
        pairs = zip(own[key], source[key], strict=True)
        own[key] = [_reworded(one, other, NESTED_WORDING[key]) for one, other in pairs]
    return {key: own[key] for key in [*source, *own] if key in own}


_MOST_LISTED = 3
_MOST_BOXES_LISTED = 4
_STYLE = NumberStyle(digits=2)


def fairness_report(
    papers: Sequence[Sequence[Problem]], dropped: Mapping[str, Sequence[Dropped]]
) -> Document:
    """For each problem: its distinct versions, the range of each key, and the dropped draws."""
    rows: list[list[Text]] = []
    for problems in zip(*papers, strict=True):
        versions = list(dict.fromkeys(problems))
        count = len({repr(version.students_copy) for version in versions})
        for index, (label, span) in enumerate(_spans(versions) or [("", "")]):
            rows.append(
                [*(("", "") if index else (versions[0].id, Number(str(count)))), label, span]
            )
    table = Table(["problem", "versions", "value", "keys"], rows)
    return [table, *(Section(name, list(_reasons(own))) for name, own in dropped.items() if own)]


def _spans(versions: list[Problem]) -> list[tuple[str, Text]]:
    """The range of each box's key over the versions. The boxes of a long part share one range."""
    spans: list[tuple[str, Text]] = []
    for parts in zip(*(version.parts for version in versions), strict=False):
        keys = [_keys(version, part) for version, part in zip(versions, parts, strict=True)]
        titles = {tuple(box.label for box in part.boxes) for part in parts}
        if len(titles) == 1 and len(keys[0]) <= _MOST_BOXES_LISTED:
            spans += zip(titles.pop(), map(_span, zip(*keys, strict=True)), strict=True)
        else:
            label = f"{parts[0].mark} {parts[0].asked[0].askable.noun}".strip()
            spans.append((label, _span([key for own in keys for key in own])))
    return spans


def _keys(problem: Problem, part: Part) -> list:
    return [problem.subject.values(askable)[item] for askable, item in part.asked]


def _span(keys: Sequence) -> Text:
    if any(isinstance(key, str) for key in keys):
        words = sorted(set(map(str, keys)))
        return "; ".join(words) if len(words) <= _MOST_LISTED else f"{len(words)} answers"
    ends = dict.fromkeys([min(keys, key=as_float), max(keys, key=as_float)])
    return joined(map(_STYLE.rounded, ends), " to ")


def _reasons(dropped: Sequence[Dropped]) -> Iterator[Block]:
    for reason, count in Counter(one.reason for one in dropped).most_common():
        examples = [one.values for one in dropped if one.reason == reason][:_MOST_LISTED]
        listed = "; ".join([*examples, "…"] if count > _MOST_LISTED else examples)
        yield f"Dropped {counted(count, 'draw')}, where {reason}: {listed}"
