"""Statements that are true or false: the bundled bank, and the ways of picking the true ones."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import combinations
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from srmcalc.errors import InputError, listed
from srmcalc.files.fields import FLAG, Field, Fields
from srmcalc.files.nodes import Node
from srmcalc.files.yaml_reader import parse_yaml
from srmcalc.maths.sentences import capitalised
from srmcalc.subjects.askables import Words
from srmcalc.subjects.templates import Spec

_FIELDS = ("id", "text", "truth", "reason", "source", "hint")
_OFF_THE_SYLLABUS = re.compile(r"\b8\.(?:2\.4|2\.5|3\.5)\b")  # The sections on BART.


class Statement(Struct, frozen=True):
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
        return {"id": self.id or self.text, "statements": [self.as_written], "ask": "truths"}

    @property
    def for_a_student(self) -> Spec:
        """The statement without its truth. A bundled one keeps its id, by which it is marked."""
        return {"id": self.id, "text": self.text} if self.is_bundled else {"text": self.text}


@lru_cache(maxsize=1)
def bank() -> dict[str, Statement]:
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


NUMERALS = ("I", "II", "III", "IV", "V")

_NUMERAL_OF = {str(number): numeral for number, numeral in enumerate(NUMERALS, 1)}
_MOST_WITH_EVERY_OPTION = 3


class Selections(Struct, frozen=True):
    """The ways of picking the true ones among so many statements."""

    count: int

    @property
    def numerals(self) -> Sequence[str]:
        return NUMERALS[: self.count]

    @property
    def as_an_answer(self) -> Words:
        by_size = [
            tuple(map(self.named, combinations(self.numerals, size)))
            for size in range(self.count + 1)
        ]
        options = tuple(option for own in by_size for option in own)
        in_the_exam: tuple[tuple[str, ...], ...] = ()
        if self.count == 3:
            none, singles, pairs, every = by_size
            in_the_exam = ((*singles, *every), (*none, *pairs))
        is_lettered = self.count <= _MOST_WITH_EVERY_OPTION
        return Words(options, self._read, is_lettered, show=capitalised, in_the_exam=in_the_exam)

    def named(self, numerals: Iterable[str]) -> str:
        chosen = list(numerals)
        if not chosen:
            return "none"
        is_all = len(chosen) == self.count >= _MOST_WITH_EVERY_OPTION
        return listed(chosen) if is_all else f"{listed(chosen)} only"

    def _read(self, typed: str) -> str:
        if (truths := self._truths_in(typed.upper())) is not None:
            return self.named(numeral for numeral in self.numerals if truths[numeral])
        words = set(re.findall(r"\w+", typed.upper())) - {"AND", "ONLY", "OF", "THEM"}
        words = {_NUMERAL_OF.get(word, word) for word in words}
        if words in ({"ALL"}, {"ALL", "TRUE"}):
            return self.named(self.numerals)
        if words in ({"NONE"}, {"ALL", "FALSE"}):
            return self.named(())
        if words and words <= set(self.numerals):
            return self.named(numeral for numeral in self.numerals if numeral in words)
        raise InputError("type an option's letter, or the true statements, such as I and III.")

    def _truths_in(self, typed: str) -> dict[str, bool] | None:
        """A verdict on each statement: `F, T, T`, `FTT`, or `I false, II true, III true`."""
        words = [word for word in re.findall(r"\w+", typed) if word not in ("AND", "IS")]
        verdicts = "".join(word for word in words if word not in NUMERALS)
        letters = verdicts.replace("TRUE", "T").replace("FALSE", "F")
        numerals = [word for word in words if word in NUMERALS] or list(self.numerals)
        if set(letters) - {"T", "F"} or len(letters) != self.count:
            return None
        if sorted(numerals) != list(self.numerals):
            return None
        return {numeral: letter == "T" for numeral, letter in zip(numerals, letters, strict=True)}
