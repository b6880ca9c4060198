"""What each column of a class table holds, going by its heading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from srmcalc.problems.problem import Problem


class Role(Enum):
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    EMAIL = auto()
    OTHER_IDENTITY = auto()
    FINISHED = auto()
    STARTED = auto()
    IGNORED = auto()


class Answers(NamedTuple):
    problem: Problem
    quantity: str | None = None  # Where the column holds only one.
    is_one_of_several: bool = False  # Such as `q3 (a)`, whose cell is the next in a list.


Meaning = Role | Answers | None

# As Google Forms, Microsoft Forms, Moodle, Canvas and our own gradebook head them.
_ROLES = {
    Role.NAME: r"student|(what is )?(your |student'?s? )?(full )?name[0-9]?( \(.*\))?",
    Role.FIRST_NAME: r"(first|given) ?name|forename",
    Role.LAST_NAME: r"(last|family) ?name|surname",
    Role.EMAIL: r"(your |student )?e-?mail( address)?",
    Role.OTHER_IDENTITY: r"id|username|id number|student (id|no|number)|sis (user |login )?id",
    Role.FINISHED: r"timestamp|completed|completion time|submitted",
    Role.STARTED: r"started( on)?|start time",
    Role.IGNORED: (
        r"state|status|time taken|duration|institution|department|groups?|attempt"
        r"|section( sis)?( id)?|root account|integration id|n (in)?correct|elapsedtime"
        r"|(total )?(score|points)|possible|percent|grade ?/.*|q\. [0-9]+ ?/.*|quiz feedback"
        r"|last modified time|grade posted time|(question|right answer) [0-9]+"
        r"|(points|feedback) - .*|.* \[(score|feedback)\]"
    ),
}
_CANVAS_NUMBER = re.compile(r"[0-9]+: ")
_MOODLE_RESPONSE = re.compile(r"response ([0-9]+)")
_END_OF_AN_ID = re.compile(r"[.:)]?(?:\s|$)")
_LONGEST_ID = 100


@cache
def role_under(heading: str) -> Role | None:
    words = re.sub(r"^[0-9]+[.:)] ", "", _plain(heading)).replace("_", " ").rstrip("?:.* ")
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, words)), None)


class Headings:
    def __init__(self, problems: Sequence[Problem]):
        self.problems = problems
        self.by_id = {problem.id.casefold(): problem for problem in problems}

    def meanings(self, header: Sequence[str]) -> list[Meaning]:
        meanings = [self._meaning(_plain(heading)) for heading in header]
        plain = [heading.casefold() for heading in header]
        for index, heading in enumerate(plain):
            # Canvas follows each question with its points; and Microsoft Forms' ID counts rows.
            is_points = index and _CANVAS_NUMBER.match(plain[index - 1])
            if is_points and heading.replace(".", "").isdigit():
                meanings[index] = Role.IGNORED
            if meanings[index] is Role.OTHER_IDENTITY and heading == "id":
                meanings[index] = Role.IGNORED if "completion time" in plain else meanings[index]
        return self._without_repeats(meanings, plain)

    def _without_repeats(self, meanings: list[Meaning], header: list[str]) -> list[Meaning]:
        """`q1 working` is no answer beside `q1`; `q3 (a)` and `q3 (b)` are q3's two answers."""
        counts = Counter(meanings)
        unheaded: dict[Problem, Iterator[str]] = {}  # The parts that have no column yet.
        exact = set(map(self._headed_exactly, header))
        for index, meaning in enumerate(meanings):
            if isinstance(meaning, Answers) and counts[meaning] > 1:
                if meaning in exact:
                    meanings[index] = self._headed_exactly(header[index])
                elif not meaning.quantity and counts[meaning] == len(meaning.problem.asked):
                    meanings[index] = meaning._replace(is_one_of_several=True)
                elif not meaning.quantity and counts[meaning] == len(meaning.problem.parts):
                    parts = unheaded.setdefault(meaning.problem, iter(meaning.problem.parts))
                    meanings[index] = meaning._replace(quantity=next(parts))
        return meanings

    def problems_named(self, header: Sequence[str]) -> int:
        if len(header) < 2:
            return 0
        return len(set(map(self._answers_under, map(_plain, header))) - {None})

    def _meaning(self, heading: str) -> Meaning:
        if exact := self._headed_exactly(heading):
            return exact
        if role := role_under(heading):
            return role
        name, _, last_word = heading.rpartition(" ")
        if name in self.by_id and last_word in ("points", "note"):
            return Role.IGNORED
        return self._answers_under(heading)

    def _answers_under(self, heading: str) -> Answers | None:
        if exact := self._headed_exactly(heading):
            return exact
        response = _MOODLE_RESPONSE.fullmatch(heading)
        if response and 0 < int(response[1]) <= len(self.problems):
            return Answers(self.problems[int(response[1]) - 1])
        canvas = _CANVAS_NUMBER.match(heading)
        after_the_number = self._starting_with_an_id(heading[canvas.end() :]) if canvas else None
        return after_the_number or self._starting_with_an_id(heading)

    def _starting_with_an_id(self, heading: str) -> Answers | None:
        """The longest id that fits, so that `q1 b` is not taken for `q1`."""
        ends = [end.start() for end in _END_OF_AN_ID.finditer(heading[:_LONGEST_ID])]
        starts = (self._headed_exactly(heading[:end]) for end in reversed(ends))
        return next(filter(None, starts), None)

    def _headed_exactly(self, heading: str) -> Answers | None:
        number = heading[1:] if re.fullmatch("q[0-9]+", heading) else heading
        if problem := self.by_id.get(heading) or self.by_id.get(number):
            return Answers(problem)
        name, _, label = heading.rpartition(".")
        problem = self.by_id.get(name.strip())
        quantity = problem.part_named(label) if problem else None
        return Answers(problem, quantity) if problem and quantity else None


def _plain(heading: str) -> str:
    return " ".join(heading.casefold().split())
