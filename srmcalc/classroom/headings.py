"""What each column of a class table holds, going by its heading."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from srmcalc.answers.scopes import scope_headed
from srmcalc.classroom.moodle.report import numbered_series
from srmcalc.classroom.quiz_exports import is_a_quiz_export
from srmcalc.problems.problem import Problem


class Role(Enum):
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    EMAIL = auto()
    OTHER_IDENTITY = auto()
    SECTION = auto()  # It names nobody, but Canvas wants it back.
    FINISHED = auto()
    STARTED = auto()
    IGNORED = auto()


class AnswerColumn(NamedTuple):
    problem: Problem
    label: str = ""  # What follows the id, such as `(b)` or `(b) left leaf`.


Meaning = Role | AnswerColumn | None

# As Google Forms, Microsoft Forms, Moodle, Canvas and our own gradebook head them.
_ROLES = {
    Role.NAME: r"student|(what is )?(your |student'?s? )?(full )?name[0-9]?( \(.*\))?",
    Role.FIRST_NAME: r"(first|given) ?name|forename",
    Role.LAST_NAME: r"(last|family) ?name|surname",
    Role.EMAIL: r"(your |student )?e-?mail( address)?",
    Role.OTHER_IDENTITY: (
        r"id|user ?(name|id)|login( id)?|net ?id|id number|student ?(id|no|number)"
        r"|sis (user |login )?id|org ?defined ?id"
    ),
    Role.SECTION: r"section",
    Role.FINISHED: r"timestamp|completed|completion time|submitted|attempt end",
    Role.STARTED: r"started( on)?|start time|attempt start",
    Role.IGNORED: (
        r"state|status|time taken|duration|institution|department|groups?|attempt( #)?"
        r"|section( sis)? id|root account|integration id|end-of-line indicator|n (in)?correct"
        r"|elapsedtime"
        r"|(total )?(score|points)|possible|percent|to review|adjustment|grade ?/.*|q\. [0-9]+ ?/.*"
        r"|quiz feedback"
        r"|last modified time|grade posted time|(question|right answer) [0-9]+"
        r"|(points|feedback) - .*|.* \[(score|feedback)\]"
    ),
}
_CANVAS_NUMBER = re.compile(r"[0-9]+: ")
_END_OF_AN_ID = re.compile(r"[.:)]?(?:\s+|$)")
_BEFORE_A_LABEL = re.compile(r"\s*[-._]\s*|(?=\()|(?<=[0-9])(?=[a-h]\b)")  # q1.p, q1(a) and q1a.
_OF_OUR_GRADEBOOK = re.compile(r"(.+?)(?: \([a-z]\))? (?:points|note)")
_POINTS = re.compile(r"\s*[(\[][0-9.,]+ ?(?:points?|pts?|marks?)[)\]]\s*\*?$", re.IGNORECASE)
_LONGEST_ID = 100


@lru_cache(maxsize=1_000)
def role_under(heading: str) -> Role | None:
    plain = " ".join(heading.casefold().split())
    words = re.sub(r"^[0-9]+[.:)] ", "", plain).replace("_", " ").rstrip("?:.* ")
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, words)), None)


def is_from_canvas(header: Sequence[str]) -> bool:
    return any(map(_CANVAS_NUMBER.match, header)) and "n correct" in header


class Headings:
    def __init__(self, problems: Sequence[Problem]):
        self.problems = problems
        self.by_id = {problem.id.casefold(): problem for problem in problems}

    def meanings(self, header: Sequence[str]) -> list[Meaning]:
        meanings = [self._meaning(" ".join(heading.split())) for heading in header]
        plain = [heading.casefold() for heading in header]
        for index, heading in enumerate(plain):
            # Canvas follows each question with its points; and Microsoft Forms' ID counts rows.
            is_points = index and _CANVAS_NUMBER.match(plain[index - 1])
            if is_points and heading.replace(".", "").isdigit():
                meanings[index] = Role.IGNORED
            if meanings[index] is Role.OTHER_IDENTITY and heading == "id":
                meanings[index] = Role.IGNORED if "completion time" in plain else meanings[index]
        return meanings

    def problems_named(self, header: Sequence[str]) -> int:
        if len(header) < 2:
            return 0
        if is_a_quiz_export(header):
            return len(self.problems)
        named = {self._answers_under(" ".join(one.split())) for one in header} - {None}
        return len(named) or max(map(len, numbered_series(header).values()), default=0)

    def names_a_problem(self, text: str) -> bool:
        return self._answers_under(" ".join(text.split())) is not None

    def _meaning(self, heading: str) -> Meaning:
        if problem := self._with_the_id(heading):
            return AnswerColumn(problem)
        if role := role_under(heading):
            return role
        ours = _OF_OUR_GRADEBOOK.fullmatch(heading.casefold())
        return Role.IGNORED if ours and ours[1] in self.by_id else self._answers_under(heading)

    def _answers_under(self, heading: str) -> AnswerColumn | None:
        if problem := self._with_the_id(heading):
            return AnswerColumn(problem)
        canvas = _CANVAS_NUMBER.match(heading)
        after_the_number = self._starting_with_an_id(heading[canvas.end() :]) if canvas else None
        return after_the_number or self._starting_with_an_id(heading)

    def _starting_with_an_id(self, heading: str) -> AnswerColumn | None:
        """Read a heading that starts with a problem's id, taking the longest id that fits.

        Any wording may follow an id and a space. With no space, only a label may.
        """
        start = heading[:_LONGEST_ID]
        gaps = [*_END_OF_AN_ID.finditer(start), *_BEFORE_A_LABEL.finditer(start)]
        for gap in sorted(gaps, key=lambda gap: -gap.start()):
            problem, label = self._with_the_id(heading[: gap.start()]), heading[gap.end() :]
            if problem and (gap.re is _END_OF_AN_ID or scope_headed(label, problem)):
                return AnswerColumn(problem, _POINTS.sub("", label).replace(")(", ") ("))
        return None

    def _with_the_id(self, text: str) -> Problem | None:
        name = text.casefold()
        number = name[1:] if re.fullmatch("q[0-9]+", name) else name
        return self.by_id.get(name) or self.by_id.get(number)
