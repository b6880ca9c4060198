"""Concept problems: which of statements I, II and III are true?"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import combinations
from pathlib import Path

from srmcalc.errors import InputError
from srmcalc.exact.measure import Value
from srmcalc.files.fields import Fields
from srmcalc.files.nodes import Node
from srmcalc.files.yaml_reader import parse_yaml

NUMERALS = ("I", "II", "III")

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Statement:
    id: str
    text: str
    truth: bool
    reason: str
    source: str

    @property
    def in_srm_reading(self) -> bool:
        return self.source.startswith("ISLR")


@dataclass(frozen=True)
class Concept:
    statements: list[Statement]
    topic = "concepts"
    quantities = ("statements",)

    def count(self, quantity: str) -> int:
        return 1

    def values(self, quantity: str) -> list[Value | str]:
        return [selection(n for n, s in zip(NUMERALS, self.statements, strict=False) if s.truth)]

    @property
    def selections(self) -> list[str]:
        """Every answer that could be given."""
        numerals = NUMERALS[: len(self.statements)]
        sizes = range(len(numerals) + 1)
        return [selection(group) for size in sizes for group in combinations(numerals, size)]

    def read_selection(self, typed: str) -> str:
        words = set(re.findall(r"\w+", typed.upper())) - {"AND", "ONLY", "OF", "THEM"}
        numerals = NUMERALS[: len(self.statements)]
        if words == {"ALL"} or (words == {"TRUE"} and len(numerals) == 1):
            return selection(numerals)
        if words == {"NONE"} or (words == {"FALSE"} and len(numerals) == 1):
            return selection(())
        if words and words <= set(numerals):
            return selection(numeral for numeral in numerals if numeral in words)
        raise InputError("type an option's letter, or the true statements, such as I and III.")


def selection(numerals: Iterable[str]) -> str:
    chosen = list(numerals)
    return ("none", "{} only", "{} and {} only", "{}, {} and {}")[len(chosen)].format(*chosen)


def read_concept(fields: Fields) -> Concept:
    nodes = fields["statements"].items
    if not 0 < len(nodes) <= len(NUMERALS):
        raise InputError("give one, two or three statements.", fields["statements"].where)
    return Concept(list(map(_statement, nodes)))


@cache
def bank() -> dict[str, Statement]:
    """The statements that ship with srmcalc."""
    text = (files("srmcalc.bundled") / "concepts.yaml").read_text(encoding="utf-8")
    problems = parse_yaml(text, Path("concepts.yaml")).mapping["problems"].items
    nodes = (node for problem in problems for node in problem.mapping["statements"].items)
    return {statement.id: statement for statement in map(_statement, nodes)}


def _statement(node: Node) -> Statement:
    fields = Fields.from_node(node, ("id", "text", "truth", "reason", "source"))
    # A worksheet names a bundled statement, so that students' copies do not hold its truth.
    if "truth" not in fields and (known := bank().get(fields.text("id"))):
        return replace(known, text=fields.text("text", known.text))
    if "truth" not in fields:
        raise InputError(
            "this statement has no truth. Add `truth: true` or `truth: false`. If this is a "
            "student's sheet, mark it against the tutor's file: grade FILE --answers SHEET.",
            node.where,
        )
    if (truth := _TRUTHS.get(fields["truth"].text.lower())) is None:
        raise InputError("truth is true or false.", fields["truth"].where)
    text = fields["text"].text
    return Statement(fields.text("id"), text, truth, fields.text("reason"), fields.text("source"))
