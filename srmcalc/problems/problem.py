"""A problem: a solved subject, and the parts that ask about it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.errors import InputError, located
from srmcalc.files.fields import FLAG, Field, Fields, folded_name
from srmcalc.files.nodes import Node
from srmcalc.maths.tree import Maths
from srmcalc.problems.comparisons import Comparison
from srmcalc.problems.own_keys import is_a_tutors, without_answers
from srmcalc.problems.parts import Box, Part, lone_part, read_parts
from srmcalc.problems.solving import Solved, solved
from srmcalc.subjects.askables import Asked
from srmcalc.subjects.subject import Subject


class Problem(Struct, frozen=True, eq=False, dict=True, weakref=True):
    id: str
    where: str
    prompt: str
    subject: Subject
    parts: list[Part]
    follows_through: bool
    is_restated: bool  # Whether our sentences on its settings follow its own prompt.
    answer: Node | None
    fields: Fields
    drawn: Mapping[str, Node]  # The same, with any `let` and names still in them.
    pattern: Node | None  # As it was written, if it holds `one_of`.

    @cached_property
    def boxes(self) -> list[Box]:
        return [box for part in self.parts for box in part.boxes]

    @cached_property
    def asked(self) -> list[Asked]:
        return [box.asked for box in self.boxes]

    @cached_property
    def computed(self) -> list[Asked]:
        """The asked values that its subject works out, with any that a comparison ranks."""
        asked = (one for one in self.asked if not is_a_tutors(one))
        return [
            value
            for one in asked
            for value in (one.askable.compared if isinstance(one.askable, Comparison) else [one])
        ]

    @property
    def points(self) -> float:
        return round(sum(part.points for part in self.parts), 9)

    @property
    def tutors_words(self) -> list[str]:
        return [self.prompt, *(text for x in self.parts for text in (x.prompt, x.solution))]

    def part_of(self, box: Box) -> Part:
        return self._parts_by_box[box]

    @cached_property
    def _parts_by_box(self) -> dict[Box, Part]:
        return {box: part for part in self.parts for box in part.boxes}

    def asking(self, asked: Sequence[Asked]) -> "Problem":
        """The same subject, with these values asked in place of its own."""
        return replace(self, parts=[lone_part(self.subject, asked, self.parts[0].tolerance)])

    def with_choices(self, choices: Node) -> "Problem":
        """The same problem with options for its one value. It is not solved again."""
        fields = replace(self.fields, nodes={**self.fields.nodes, "choices": choices})
        drawn = {**self.drawn, "choices": choices}
        return problem_of(Solved(fields, self.subject, drawn, self.pattern), self.id)

    @cached_property
    def tutors_copy(self) -> dict[str, Any]:
        """Its fields as the tutor keeps them, with all that its key depends on."""
        return self._copy_of(self.drawn)

    def _copy_of(self, nodes: Mapping[str, Node]) -> dict[str, Any]:
        fields = {"id": self.id} | Fields(nodes).as_data()
        fields.pop("answer", None)
        holders = fields.get("parts", [fields] if len(self.parts) == 1 else [])
        for holder, part in zip(holders, self.parts, strict=False):
            if part.choices:
                name = next((name for name in holder if folded_name(name) == "choices"), "choices")
                holder[name] = part.choices.options
        return fields | dict(self.subject.pinned)

    @cached_property
    def students_copy(self) -> dict[str, Any]:
        """Its fields, less anything that gives the answer."""
        statements = [one.for_a_student for one in self.subject.statements]
        copy = without_answers(self._copy_of(self.fields.nodes))
        copy |= {"parts": list(map(without_answers, copy["parts"]))} if "parts" in copy else {}
        return copy | ({"statements": statements} if statements else {})

    @property
    def needs_the_tutors_copy(self) -> bool:
        """Whether the student's copy is too little to mark by."""
        has_own_keys = any(map(is_a_tutors, self.asked))
        return has_own_keys or not all(one.is_bundled for one in self.subject.statements)

    @property
    def cards(self) -> list[str]:
        """The ids of its bundled statements, which a quiz deals out before it repeats one."""
        return [one.id for one in self.subject.statements if one.is_bundled]

    @property
    def notation(self) -> Mapping[Maths, Maths]:
        """The symbols that are shown in place of the usual ones."""
        return self.subject.exam_notation if self.subject.is_exam_style else {}


def read_problem(written: Node, default_id: str) -> Problem:
    return problem_of(solved(written), default_id)


def problems_drawn(draws: Iterable[Node], default_id: str) -> list[Problem]:
    """The problems that some draws make. One with no answer is never set, and is left out."""
    problems = []
    for node in draws:
        with suppress(InputError):
            problems.append(read_problem(node, default_id))
    return problems


def problem_of(solved: Solved, default_id: str) -> Problem:
    fields, subject, drawn, pattern = solved
    with located(fields.where):
        return Problem(
            id=fields.text("id") or default_id,
            where=fields.where,
            prompt=fields.text("prompt"),
            subject=subject,
            parts=read_parts(fields, subject),
            follows_through=fields.get(Field("follow_through", FLAG), True),
            is_restated=fields.get(Field("restate", FLAG), True),
            answer=fields.nodes.get("answer"),
            fields=fields,
            drawn=drawn,
            pattern=pattern,
        )
