"""Named values as typed. Options and a problem file's keys share their names and this reader."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sympy import Expr

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.errors import InputError, located, suggestion
from srmcalc.exact.measure import as_float
from srmcalc.exact.reader import read_list, read_number
from srmcalc.exact.writing import brief
from srmcalc.files.nodes import Node, plain_data

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def number_in(node: Node) -> Expr:
    with located(node.where):
        return read_number(node.text)


def modest_number(node: Node) -> Expr:
    """One that can be squared and summed in floats."""
    if abs(as_float(number := number_in(node))) > limits.DATA_SIZE:
        raise InputError(f"this is over the limit of {limits.DATA_SIZE:g}. Rescale.", node.where)
    return number


def numbers_in(node: Node) -> list[Expr]:
    numbers: list[Expr] = []
    for item in node.items:
        with located(item.where):
            numbers += read_list(item.text)
            if len(numbers) > limits.LIST_ITEMS:
                raise InputError(f"a list holds at most {limits.LIST_ITEMS:,} values.")
    if not numbers:
        raise InputError("this list is empty. Give at least one value.", node.where)
    return numbers


def amounts_in(node: Node, least: float = 0, most: float = limits.DATA_SIZE) -> list[Expr]:
    """Plain numbers within a range."""
    numbers = numbers_in(node)
    for number in numbers:
        if not number.is_Rational or not least <= as_float(number) <= most:
            wanted = f"decimals or fractions from {least:g} to {most:g}"
            raise InputError(f"give {wanted}, and not {brief(number)}.", node.where)
    return numbers


def plain_key(key: str) -> str:
    return "_".join(key.lower().replace("-", " ").split())


def level_key(text: str) -> str:
    """Two cells are the same level whatever their letter case, or how an accent is encoded."""
    return unicodedata.normalize("NFKC", text).casefold()


def known_name(typed: str, known: Collection[str], kind: str, where: str) -> str:
    """The known spelling of a name, whatever its letter case and whether it has - or _."""
    if typed in known:
        return typed
    for name in known:
        if plain_key(name) == plain_key(typed):
            return name
    raise InputError(f"unknown {kind} {typed!r}. {suggestion(typed, known)}", where)


@dataclass(frozen=True)
class Fields:
    """The keys that were given, each with what was typed for it."""

    nodes: Mapping[str, Node]
    where: str = ""  # Options and keywords have no place but their own names.

    @classmethod
    def from_node(cls, node: Node, keys: Collection[str]) -> "Fields":
        nodes: dict[str, Node] = {}
        for typed, value in node.mapping.items():
            key = known_name(typed, keys, "key", value.where)
            if key in nodes:
                raise InputError(f"the key {key} is given twice. Keep one.", value.where)
            nodes[key] = value
        return cls(nodes, node.where)

    def __contains__(self, key: str) -> bool:
        return key in self.nodes

    def __getitem__(self, key: str) -> Node:
        if key not in self.nodes:
            raise InputError(f"{self.spelt(key)} is missing. Add it.", self.where)
        return self.nodes[key]

    def as_data(self) -> dict[str, Any]:
        return {key: plain_data(node) for key, node in self.nodes.items()}

    def spelt(self, key: str) -> str:
        return key if self.where else spelt(key)

    @contextmanager
    def reading(self, key: str) -> Iterator[Node]:
        with located(self[key].where):
            yield self[key]

    def file(self, key: str) -> Path | None:
        return self[key].file if key in self else None

    def text(self, key: str, default: str = "") -> str:
        return self[key].text if key in self else default

    def choice(self, key: str, known: Collection[str], default: str) -> str:
        return known_name(self[key].text, known, key, self[key].where) if key in self else default

    def names(self, key: str, whole: Collection[str] = ()) -> list[str]:
        """Names given as a list or parted by commas. Those in `whole` may hold a comma."""
        texts = [item.text for item in self[key].items] if key in self else []
        return [
            name.strip()
            for text in texts
            for name in ([text] if text in whole else text.split(","))
        ]

    def whole_number(self, key: str, least: int, most: int, default: int) -> int:
        if key not in self:
            return default
        number = number_in(self[key])
        if not number.is_Integer or not least <= number <= most:
            raise InputError(
                f"{key} must be a whole number from {least} to {most:,}, not {self[key].text}.",
                self[key].where,
            )
        return int(number)

    def truth(self, key: str, default: bool) -> bool:
        if key not in self:
            return default
        if (truth := _TRUTHS.get(self[key].text.lower())) is None:
            raise InputError(f"{key} is true or false.", self[key].where)
        return truth

    def one_of(self, *keys: str) -> str | None:
        given = [key for key in keys if key in self]
        if len(given) > 1:
            names = " and ".join(map(self.spelt, given))
            raise InputError(f"give only one of {names}.", self.where)
        return given[0] if given else None
