"""The names that `let` defines, and their values."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError, located, suggestion
from srmcalc.files.fields import folded_name
from srmcalc.files.nodes import Node
from srmcalc.maths.reader import read_number
from srmcalc.maths.writing import brief, exact_form

PLAIN_NUMBER = re.compile(r"[0-9.]+")
_WORD = re.compile(r"(?<![^\W\d])(?<!\\)(?!(?<=\d)[eE][-+]?\d)[^\W\d]\w*")
_TAKEN = ("e", "log", "ln", "exp", "sqrt", "abs", "sign", "max", "min", "if", "then", "else", "in")
_LOOKS_LIKE_A_NUMBER = re.compile(r"[*/^+(]|\s-|^-|^[\d.]")


def definitions_in(problem: Node) -> dict[str, Node]:
    """What a problem has under `let`, by name."""
    lets = (node for name, node in problem.mapping.items() if folded_name(name) == "let")
    return next((node.mapping for node in lets), {})


class Names:
    """Works out each name after those that it needs. `draw` settles a definition that varies."""

    def __init__(
        self, definitions: dict[str, Node], draw: Callable[[Node], Node] = lambda node: node
    ):
        self._definitions, self._draw = definitions, draw
        self._values: dict[str, str] = {}
        self._words: set[str] = set()  # The names whose values are not numbers.
        for number, (name, node) in enumerate(definitions.items()):
            if number == limits.NAMES:
                raise InputError(f"a problem has at most {limits.NAMES} names.", node.where)
            if not name.isidentifier() or name in _TAKEN:
                message = f"{name} cannot be a name. Use letters, digits and _, as in claim_1."
                raise InputError(message, node.where)
        self._waiting = iter(self._in_order())

    def __contains__(self, name: str) -> bool:
        return name in self._definitions

    def __getitem__(self, name: str) -> str:
        while name not in self._values:
            self._work_out(next(self._waiting))
        return self._values[name]

    def check_all(self) -> None:
        for name in self._waiting:
            self._work_out(name)

    def is_a_number(self, name: str) -> bool:
        return name in self and bool(self[name]) and name not in self._words

    def used_in(self, text: str) -> list[str]:
        return [word for word in _WORD.findall(text) if word in self]

    def value_of(self, expression: str) -> str:
        """The value of a name, or of a calculation with names."""
        if expression in self:
            return self[expression]
        try:
            return _as_typed(read_number(self.put_into(expression)))
        except InputError:
            for word in _WORD.findall(expression):
                if word not in self and word not in _TAKEN:
                    advice = suggestion(word, self._definitions)
                    raise InputError(f"`let` has no name {word}. {advice}") from None
            raise

    def worked_out(self, text: str) -> str:
        """A calculation with its names replaced, and worked out if that gives a plain number."""
        if not self.used_in(text):
            return text
        if text.strip() in self:
            return text.replace(text.strip(), self[text.strip()])
        with suppress(InputError):
            if (value := read_number(self.put_into(text))).is_Rational:
                return text.replace(text.strip(), _as_typed(value))
        return self.put_into(text)

    def put_into(self, text: str, but_for: Collection[str] = ()) -> str:
        """A calculation with each name's value in its place, bracketed so that it stays whole."""

        def in_its_place(word: re.Match[str]) -> str:
            if word[0] not in self or word[0] in but_for:
                return word[0]
            value, before, after = self[word[0]], text[: word.start()], text[word.end() :]
            if value.isdigit() and re.search(r"\.\d+$", before):
                return f"*{value}"  # Since 0.1(6) could be a recurring decimal.
            touches = re.search(r"[\w.)]\s*$", before) or re.match(r"\s*[\w.]", after)
            is_in_brackets = before.endswith("(") and after.startswith(")")
            is_plain = PLAIN_NUMBER.fullmatch(value) and not touches
            return value if is_plain or is_in_brackets else f"({value})"

        return _WORD.sub(in_its_place, text)

    def _in_order(self) -> list[str]:
        needs = {
            name: [word for text in _texts_in(node) for word in self.used_in(text)]
            for name, node in self._definitions.items()
        }
        try:
            return list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            circle = error.args[1][::-1]
            message = f"these names go round in a circle: {' needs '.join(circle)}."
            raise InputError(message, self._definitions[circle[0]].where) from None

    def _work_out(self, name: str) -> None:
        node = self._definitions[name]
        with located(node.where):
            text = self._draw(node).text
            if used := self.used_in(text):
                text = self.value_of(text)
            elif _LOOKS_LIKE_A_NUMBER.search(text):
                self.value_of(text)  # It is checked, and kept as typed: 0.70 has two figures.
        if self._words.intersection(used) or not (used or _LOOKS_LIKE_A_NUMBER.search(text)):
            self._words.add(name)
        self._values[name] = text


def _texts_in(node: Node) -> Iterator[str]:
    if isinstance(node.content, str):
        yield node.content
    else:
        items = node.content.values() if isinstance(node.content, dict) else node.content
        yield from (text for item in items for text in _texts_in(item))


def _as_typed(value: Expr) -> str:
    """A value as a decimal if that is exact, and otherwise in its exact form."""
    short = brief(value)
    return short if read_number(short) == value else exact_form(value)
