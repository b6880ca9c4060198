"""Named numbers: `let` defines them, and they may then stand wherever a number may.

Each name is replaced by its value before the problem is read, so nothing else knows of them.
"""

import re
from contextlib import suppress
from dataclasses import replace

from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError, located, suggestion
from srmcalc.files.fields import Node, plain_key
from srmcalc.maths.reader import read_number
from srmcalc.maths.writing import brief, exact_form

QUOTED = re.compile(r"\{\{\s*([^\W\d]\w*)\s*\}\}")

_WORD = re.compile(r"(?<![^\W\d])(?<!\\)(?!(?<=\d)[eE][-+]?\d)[^\W\d]\w*")
_TAKEN = ("e", "log", "ln", "exp", "sqrt", "abs", "sign", "max", "min", "if", "then", "else", "in")
# A sum in a list, a record or a tree stands between these. A column's name comes before its sign.
_KEYWORD = r"\b(?:if|then|else)\b"
_BETWEEN_SUMS = rf"[,;|]|{_KEYWORD}|[^\W\d](?:(?!{_KEYWORD})[\w ])*?\s*(?:[<>=≤≥]=?|\bin\b)"
_PART_MARK = r"(?<![^\s,;])\([a-z]\)(?=\s+[^\s*/^])"
_PLAIN_NUMBER = re.compile(r"[0-9.]+")
_PROSE = ("prompt", "question", "statements")
_WORDS = ("id", "kind", "ask", "method", "manner", "criterion", "vote", "show", "classes")
_COLUMNS = ("features", "target", "text", "positive", "weight", "exposure")
_IN_A_LOSS = ("y", "F", "f", "p", "mu", "delta", "tau", "rho")


def with_names_replaced(problem: Node) -> Node:
    """The problem without its `let`, and with each name's value in its place."""
    entries = dict(problem.mapping)
    key = next((key for key in entries if plain_key(key) == "let"), None)
    if key is None:
        return problem
    names = _Names(entries.pop(key).mapping)
    return names.replaced(replace(problem, content=entries), "")


class _Names:
    def __init__(self, definitions: dict[str, Node]):
        self._definitions = definitions
        self._values: dict[str, str] = {}
        self._under_way: list[str] = []
        for number, (name, node) in enumerate(definitions.items()):
            if number == limits.NAMES:
                raise InputError(f"a problem has at most {limits.NAMES} names.", node.where)
            if not name.isidentifier() or name in _TAKEN:
                message = f"{name} cannot be a name. Use letters, digits and _, as in claim_1."
                raise InputError(message, node.where)
        for name in definitions:
            self._value(name)

    def replaced(self, node: Node, key: str) -> Node:
        """`key` is the problem's or the part's own key that this node stands under."""
        content = node.content
        if isinstance(content, dict):
            is_open = key in ("", "parts")
            own = {
                k: self.replaced(v, plain_key(k) if is_open else key) for k, v in content.items()
            }
            return replace(node, content=own)
        if isinstance(content, list):
            inner = "list" if key in ("weight", "exposure") else key
            return replace(node, content=[self.replaced(item, inner) for item in content])
        with located(node.where):
            if key == "loss":
                return replace(node, content=self._substituted(content, but_for=_IN_A_LOSS))
            if key in (*_PROSE, *_WORDS, *_COLUMNS):
                return replace(node, content=QUOTED.sub(self._quoted, content))
            gap = f"{_PART_MARK}|{_BETWEEN_SUMS}" if key == "answer" else _BETWEEN_SUMS
            pieces = re.split(f"({gap})", QUOTED.sub(self._quoted, content))
            pieces[::2] = map(self._worked_out, pieces[::2])
            return replace(node, content="".join(pieces))

    def _quoted(self, found: re.Match[str]) -> str:
        if found[1] not in self._definitions:
            raise self._unknown(found[1])
        return self._value(found[1])

    def _unknown(self, name: str) -> InputError:
        return InputError(f"`let` has no name {name}. {suggestion(name, self._definitions)}")

    def _value(self, name: str) -> str:
        """A name's value as text: a number, or else words, such as a level or a place."""
        node = self._definitions[name]
        if name in self._under_way:
            circle = " needs ".join([*self._under_way[self._under_way.index(name) :], name])
            raise InputError(f"these names go round in a circle: {circle}.", node.where)
        if name not in self._values:
            self._under_way.append(name)
            with located(node.where):
                self._values[name] = self._defined_by(node.text)
            self._under_way.pop()
        return self._values[name]

    def _defined_by(self, text: str) -> str:
        words = _WORD.findall(text)
        has_names = any(word in self._definitions for word in words)
        if not has_names and not re.search(r"[*/^+(]|\s-|^-|^[\d.]", text):
            return text
        try:
            value = read_number(self._substituted(text))
        except InputError:
            for word in (word for word in words if word not in (*self._definitions, *_TAKEN)):
                raise self._unknown(word) from None
            raise
        return _as_typed(value) if has_names else text

    def _worked_out(self, text: str) -> str:
        """A sum with its names replaced, and worked out if that gives a plain number."""
        if (substituted := self._substituted(text)) == text:
            return text
        if text.strip() in self._definitions:
            return text.replace(text.strip(), self._value(text.strip()))
        with suppress(InputError):
            if (value := read_number(substituted)).is_Rational:
                return text.replace(text.strip(), _as_typed(value))
        return substituted

    def _substituted(self, text: str, but_for: tuple[str, ...] = ()) -> str:
        def value_of(word: re.Match[str]) -> str:
            if word[0] not in self._definitions or word[0] in but_for:
                return word[0]
            value, before, after = self._value(word[0]), text[: word.start()], text[word.end() :]
            touches = re.search(r"[\w.)]\s*$", before) or re.match(r"\s*[\w.]", after)
            is_in_brackets = before.endswith("(") and after.startswith(")")
            is_plain = _PLAIN_NUMBER.fullmatch(value) and not touches
            return value if is_plain or is_in_brackets else f"({value})"

        return _WORD.sub(value_of, text)


def _as_typed(value: Expr) -> str:
    """A value as a decimal if that is exact, and otherwise in its exact form."""
    short = brief(value)
    return short if read_number(short) == value else exact_form(value)
