"""Statements that are true or false, and the bank of them that ships with srmcalc."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from srmcalc.errors import InputError
from srmcalc.files.fields import FLAG, Field, Fields
from srmcalc.files.nodes import Node
from srmcalc.files.yaml_reader import parse_yaml
from srmcalc.subjects.templates import Spec

_FIELDS = ("id", "text", "truth", "reason", "source", "hint")
_OFF_THE_SYLLABUS = re.compile(r"\b8\.(?:2\.4|2\.5|3\.5)\b")  # The sections on BART.


@dataclass(frozen=True)
class Statement:
    id: str
    text: str
    truth: bool
    reason: str
    source: str
    hint: str = ""  # Where to look, with no word of the verdict.
    topic: str = ""  # That of its group in the bank.
    needs_a_plot: bool = False  # Whether it speaks of the curved data that its group shows.

    @property
    def in_srm_reading(self) -> bool:
        return self.source.startswith("ISLR") and not _OFF_THE_SYLLABUS.search(self.source)

    @property
    def is_bundled(self) -> bool:
        return self.id in bank() and bank()[self.id].truth == self.truth

    @property
    def as_written(self) -> Spec:
        return {name: getattr(self, name) for name in _FIELDS}

    @property
    def true_or_false(self) -> Spec:
        """A problem on this statement alone."""
        return {"id": self.id or self.text, "statements": [self.as_written], "ask": "truths"}

    @property
    def for_a_student(self) -> Spec:
        """The statement without its truth. A bundled one keeps its id, by which it is marked."""
        return {"id": self.id, "text": self.text} if self.is_bundled else {"text": self.text}


@lru_cache(maxsize=1)
def bank() -> dict[str, Statement]:
    """The statements that ship with srmcalc."""
    text = (files("srmcalc.bundled") / "concepts.yaml").read_text(encoding="utf-8")
    problems = parse_yaml(text, Path("concepts.yaml")).mapping["problems"].items
    found = {}
    for group in (problem.mapping for problem in problems):
        for statement in map(read_statement, group["statements"].items):
            topic = group["topic"].text if "topic" in group else ""
            found[statement.id] = replace(statement, topic=topic, needs_a_plot="pattern" in group)
    return found


def read_statement(node: Node) -> Statement:
    fields = Fields.from_node(node, _FIELDS)
    # A worksheet names a bundled statement, so that students' copies do not hold its truth.
    if "truth" not in fields and (known := bank().get(fields.text("id"))):
        return replace(known, text=fields.text("text", known.text))
    if "truth" not in fields:
        raise InputError(
            "this statement has no truth. Add `truth: true` or `truth: false`. If this is a "
            "student's sheet, mark it against the tutor's file: grade FILE --answers SHEET.",
            node.where,
        )
    truth = fields.read(Field("truth", FLAG))
    text = fields["text"].text
    reason, source, hint = map(fields.text, ("reason", "source", "hint"))
    return Statement(fields.text("id"), text, truth, reason, source, hint)
