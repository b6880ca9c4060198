"""Up to three statements, of which the student picks the true ones."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import combinations
from typing import Any

from srmcalc.document import Document, Options, Section
from srmcalc.errors import InputError
from srmcalc.exact.writing import Json, NumberStyle
from srmcalc.files.fields import Fields
from srmcalc.kinds.answers import Words
from srmcalc.kinds.concepts.statements import Statement, read_statement
from srmcalc.kinds.subject import Asked, Part, Subject
from srmcalc.notation.sentences import Text, joined, prose
from srmcalc.working.steps import Quantity, Step, Working

NUMERALS = ("I", "II", "III")
TRUE_STATEMENTS = Quantity("statements", "true")


def read_concepts(fields: Fields) -> "Concepts":
    nodes = fields["statements"].items
    if not 0 < len(nodes) <= len(NUMERALS):
        raise InputError("give one, two or three statements.", fields["statements"].where)
    return Concepts(list(map(read_statement, nodes)))


class Concepts(Subject):
    topic = "concepts"
    title = "Which statements are true?"

    def __init__(self, statements: list[Statement]):
        self.statements = dict(zip(NUMERALS, statements, strict=False))
        true = _selection(numeral for numeral, one in self.statements.items() if one.truth)
        self.working = Working({TRUE_STATEMENTS: lambda at: Step((true,))})

    @cached_property
    def parts(self) -> dict[str, Part]:
        sizes = range(len(self.statements) + 1)
        groups = (group for size in sizes for group in combinations(self.statements, size))
        answer = Words(tuple(map(_selection, groups)), self._read, is_always_lettered=True)
        return {TRUE_STATEMENTS.key: Part.of(TRUE_STATEMENTS, answer)}

    @property
    def is_in_srm_reading(self) -> bool:
        return all(statement.in_srm_reading for statement in self.statements.values())

    def facts(self, asked: Sequence[Asked]) -> Document:
        return []

    def request(self, asked: Sequence[Asked]) -> Document:
        texts = {numeral: prose(one.text) for numeral, one in self.statements.items()}
        return [
            f"Which of statements {_listed(list(texts))} are true?"
            if len(texts) > 1
            else "Is statement I true?",
            Options(texts),
        ]

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        return [
            Section(_verdict(numeral, one), list(filter(None, [prose(one.text), _reason(one)])))
            for numeral, one in self.statements.items()
        ]

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        for numeral, statement in list(self.statements.items())[:-1]:
            yield joined([f"{_verdict(numeral, statement)}.", _reason(statement)])

    def as_json(self) -> Json:
        return {"statements": list(map(asdict, self.statements.values()))}

    def for_the_student(self, fields: dict[str, Any]) -> dict[str, Any]:
        """A bundled statement goes by its id, from which srmcalc knows its truth."""
        statements = [
            {"id": one.id, "text": one.text} if one.is_bundled else {"text": one.text}
            for one in self.statements.values()
        ]
        return fields | {"statements": statements}

    @property
    def needs_the_tutors_copy(self) -> bool:
        return not all(statement.is_bundled for statement in self.statements.values())

    def _read(self, typed: str) -> str:
        if (truths := self._truths_in(typed.upper())) is not None:
            return _selection(numeral for numeral in self.statements if truths[numeral])
        words = set(re.findall(r"\w+", typed.upper())) - {"AND", "ONLY", "OF", "THEM"}
        if words in ({"ALL"}, {"ALL", "TRUE"}):
            return _selection(self.statements)
        if words in ({"NONE"}, {"ALL", "FALSE"}):
            return _selection(())
        if words and words <= set(self.statements):
            return _selection(numeral for numeral in self.statements if numeral in words)
        raise InputError("type an option's letter, or the true statements, such as I and III.")

    def _truths_in(self, typed: str) -> dict[str, bool] | None:
        """A verdict on each statement: `F, T, T`, `FTT`, or `I false, II true, III true`."""
        words = [word for word in re.findall(r"\w+", typed) if word not in ("AND", "IS")]
        verdicts = "".join(word for word in words if word not in NUMERALS)
        letters = verdicts.replace("TRUE", "T").replace("FALSE", "F")
        numerals = [word for word in words if word in NUMERALS] or list(self.statements)
        if set(letters) - {"T", "F"} or len(letters) != len(self.statements):
            return None
        if sorted(numerals) != list(self.statements):
            return None
        return {numeral: letter == "T" for numeral, letter in zip(numerals, letters, strict=True)}


def _selection(numerals: Iterable[str]) -> str:
    chosen = list(numerals)
    if not chosen:
        return "none"
    return _listed(chosen) if len(chosen) == len(NUMERALS) else f"{_listed(chosen)} only"


def _listed(numerals: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(numerals[:-1]), numerals[-1]]))


def _verdict(numeral: str, statement: Statement) -> str:
    return f"{numeral} is {'true' if statement.truth else 'false'}"


def _reason(statement: Statement) -> Text:
    if not statement.reason:
        return ""
    return joined(["Why:", prose(statement.reason), statement.source and f"({statement.source})"])
