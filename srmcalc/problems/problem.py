"""A problem: a solved subject, and the parts that ask about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from srmcalc.errors import located
from srmcalc.files.fields import Fields, known_name, plain_key
from srmcalc.files.nodes import Node
from srmcalc.kinds.essay import ESSAY
from srmcalc.kinds.registry import TELLTALE_KEYS, kind_named, kind_with
from srmcalc.kinds.subject import Asked, Kind, Subject
from srmcalc.problems.labels import Vocabulary
from srmcalc.problems.one_of import first_draw
from srmcalc.problems.parts import PART_KEYS, Box, Part, lone_part, read_parts

_COMMON_KEYS = ("id", "kind", *PART_KEYS, "parts", "answer", "follow_through", "manner")


@dataclass(frozen=True, eq=False)
class Problem:
    id: str
    where: str
    prompt: str
    subject: Subject
    parts: list[Part]
    follows_through: bool
    answer: Node | None
    fields: Fields
    pattern: Node | None  # As it was written, if it holds `one_of`.

    @cached_property
    def boxes(self) -> list[Box]:
        return [box for part in self.parts for box in part.boxes]

    @cached_property
    def asked(self) -> list[Asked]:
        return [box.asked for box in self.boxes]

    @property
    def points(self) -> float:
        return round(sum(part.points for part in self.parts), 9)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        prompts = [self.prompt, *(part.prompt for part in self.parts)]
        return Vocabulary(self.subject, self.boxes, " ".join(prompts))

    def part_of(self, box: Box) -> Part:
        return self._parts_by_box[box]

    @cached_property
    def _parts_by_box(self) -> dict[Box, Part]:
        return {box: part for part in self.parts for box in part.boxes}

    def asking(self, asked: Sequence[Asked]) -> "Problem":
        """The same subject, with these values asked in place of its own."""
        return replace(self, parts=[lone_part(self.subject, asked, self.parts[0].tolerance)])

    @cached_property
    def tutors_copy(self) -> dict[str, Any]:
        """Its fields with all that its key depends on, including its options' letters."""
        fields = {"id": self.id} | self.fields.as_data()
        fields.pop("answer", None)
        holders = fields.get("parts", [fields] if len(self.parts) == 1 else [])
        for holder, part in zip(holders, self.parts, strict=False):
            if part.choices:
                key = next((key for key in holder if plain_key(key) == "choices"), "choices")
                holder[key] = part.choices.options
        return self.subject.for_the_tutor(fields)

    @cached_property
    def students_copy(self) -> dict[str, Any]:
        return self.subject.for_the_student(self.tutors_copy)


def read_problem(written: Node, default_id: str) -> Problem:
    with located(written.where):
        node = first_draw(written)
        kind = _kind(node)
        fields = Fields.from_node(node, (*_COMMON_KEYS, *kind.keys))
        subject = kind.read(_with_every_ask(fields))
        subject.is_exam_style = fields.choice("manner", ("plain", "exam"), "plain") == "exam"
        return Problem(
            id=fields.text("id") or default_id,
            where=node.where,
            prompt=fields.text("prompt"),
            subject=subject,
            parts=read_parts(fields, subject),
            follows_through=fields.truth("follow_through", default=True),
            answer=fields.nodes.get("answer"),
            fields=fields,
            pattern=None if node is written else written,
        )


def _kind(node: Node) -> Kind:
    entries = {plain_key(key): value for key, value in node.mapping.items()}
    if named := entries.get("kind"):
        return kind_named(known_name(named.text, TELLTALE_KEYS, "kind", named.where))
    if "parts" in entries and set(entries) <= set(_COMMON_KEYS):
        return ESSAY
    return kind_with(entries)


def _with_every_ask(fields: Fields) -> Fields:
    """With the parts' asks gathered under `ask`, since what a kind needs may depend on them."""
    if "parts" not in fields or not isinstance(fields["parts"].content, list):
        return fields
    parts = (Fields.from_node(node, PART_KEYS) for node in fields["parts"].items)
    asks = [item for part in parts if "ask" in part for item in part["ask"].items]
    return replace(fields, nodes={**fields.nodes, "ask": Node(asks, fields["parts"].where)})
