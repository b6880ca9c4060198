"""The fields of a problem: how one is declared, the types that it can have, and how it is read."""

import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from sympy import Expr

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.errors import InputError, located, suggestion
from srmcalc.files.nodes import Node, as_columns, plain_data
from srmcalc.maths.measure import approximate, as_float
from srmcalc.maths.reader import read_list, read_number
from srmcalc.maths.writing import brief
from srmcalc.option_help import Group

T = TypeVar("T")
Default = TypeVar("Default")

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def number_in(node: Node) -> Expr:
    with located(node.where):
        return read_number(node.text)


def modest_number(node: Node) -> Expr:
    """The node's number, refused if it is too large to be squared and summed in floats."""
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
    """The node's numbers, refused unless each is a decimal or fraction within the range."""
    numbers = numbers_in(node)
    for number in numbers:
        if not number.is_Rational or not least <= as_float(number) <= most:
            wanted = f"decimals or fractions from {least:g} to {most:g}"
            raise InputError(f"give {wanted}, and not {brief(number)}.", node.where)
    return numbers


def names_in(node: Node, whole: Collection[str] = ()) -> list[str]:
    """Read names that are listed, or parted by commas. Those in `whole` may hold a comma."""
    texts = [item.text for item in node.items]
    return [name.strip() for one in texts for name in ([one] if one in whole else one.split(","))]


@lru_cache(maxsize=1_000)
def folded_name(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def folded_level(text: str) -> str:
    """A level without differences of letter case or of how accents are encoded."""
    return unicodedata.normalize("NFKC", text).casefold()


def known_name(typed: str, known: Collection[str], kind: str, where: str) -> str:
    """The known spelling of a name, whatever its letter case and whether it has - or _."""
    if typed in known:
        return typed
    for name in known:
        if folded_name(name) == folded_name(typed):
            return name
    raise InputError(f"unknown {kind} {typed!r}. {suggestion(typed, known)}", where)


class FieldType(NamedTuple, Generic[T]):
    """What a field holds, and so how it is read and checked."""

    shape: str  # What a command's help calls its value. A flag has none.
    read: Callable[[Node, str], T]  # From what was typed, and the field's name.

    def value_of(self, node: Node, name: str) -> T:
        """Read a node, so that any error says where it was typed."""
        with located(node.where):
            return self.read(node, name)


class Field(NamedTuple, Generic[T]):
    """One setting of a problem: a key in a file, an option of a command and a keyword in Python."""

    name: str
    type: FieldType[T]
    help: str = ""  # Without any, it is no option.
    group: Group = Group.MAIN
    repeats: bool = False  # Whether its option may be given more than once.
    default: str = ""  # For options and keywords. A problem file states its own.
    typed_as: tuple[str, ...] | None = None  # Its options, if not --name. An argument has none.


def read_by(read: Callable[[Node], T], shape: str = "NUMBER") -> FieldType[T]:
    return FieldType(shape, lambda node, name: read(node))


def free_text(shape: str = "TEXT") -> FieldType[str]:
    return read_by(lambda node: node.text, shape)


def unread(shape: str) -> FieldType[Node]:
    """The type of a field that can only be read beside others, as a tree is beside its data."""
    return read_by(lambda node: node, shape)


def name_list(shape: str = "NAMES") -> FieldType[list[str]]:
    return read_by(names_in, shape)


def choice(known: Collection[str], noun: str = "") -> FieldType[str]:
    """One of these names. An error calls it `noun`, or by default by the field's name."""
    return FieldType("NAME", lambda node, name: known_name(node.text, known, noun or name, ""))


def whole_number(least: int, most: int) -> FieldType[int]:
    def read(node: Node, name: str) -> int:
        number = number_in(node)
        if not number.is_Integer or not least <= number <= most:
            wanted = f"a whole number from {least} to {most:,}"
            raise InputError(f"{name} must be {wanted}, not {node.text}.")
        return int(number)

    return FieldType("NUMBER", read)


def number_where(holds: Callable[[Fraction], bool], wanted: str) -> FieldType[Expr]:
    """A number that passes a test. `wanted` says what it must be, as in "0 or more"."""

    def read(node: Node, name: str) -> Expr:
        if not holds(approximate(number := modest_number(node))):
            raise InputError(f"{name} must be {wanted}, not {brief(number)}.")
        return number

    return FieldType("NUMBER", read)


def amounts(least: float = 0, most: float = limits.DATA_SIZE) -> FieldType[list[Expr]]:
    return read_by(lambda node: amounts_in(node, least, most), "LIST")


def one_amount(most: float = limits.DATA_SIZE) -> FieldType[Expr]:
    def read(node: Node) -> Expr:
        amount, *others = amounts_in(node, most=most)
        if others:
            raise InputError("give one value.")
        return amount

    return read_by(read)


def _truth(node: Node, name: str) -> bool:
    if node.text.lower() not in _TRUTHS:
        raise InputError(f"{name} is true or false.")
    return _TRUTHS[node.text.lower()]


FLAG = FieldType("", _truth)
FILE = read_by(lambda node: node.file, "FILE")  # None where a problem file holds the table itself.
NUMBER = read_by(modest_number)
NUMBER_LIST = read_by(numbers_in, "LIST")
NOT_NEGATIVE_NUMBER = number_where(lambda number: number >= 0, "0 or more")


class Fields(Struct, frozen=True):
    """The fields that were given, each with what was typed for it."""

    nodes: Mapping[str, Node]
    where: str = ""  # Options and keywords have no place but their own names.

    @classmethod
    def from_node(cls, node: Node, names: Collection[str]) -> "Fields":
        nodes: dict[str, Node] = {}
        for typed, value in node.mapping.items():
            name = known_name(typed, names, "key", value.where)
            if name in nodes:
                raise InputError(f"the key {name} is given twice. Keep one.", value.where)
            nodes[name] = value
        return cls(nodes, node.where)

    def __contains__(self, name: str) -> bool:
        return name in self.nodes

    def __getitem__(self, name: str) -> Node:
        if name not in self.nodes:
            raise InputError(f"{self.spelt(name)} is missing. Add it.", self.where)
        return self.nodes[name]

    def read(self, field: Field[T]) -> T:
        return field.type.value_of(self[field.name], field.name)

    def get(self, field: Field[T], default: Default) -> T | Default:
        return self.read(field) if field.name in self else default

    def as_columns(self, *names: str) -> "Fields":
        """The same fields, with those named taken as lists of one length."""
        columns = as_columns({name: self[name] for name in names})
        return replace(self, nodes={**self.nodes, **columns})

    def as_data(self) -> dict[str, Any]:
        return {name: plain_data(node) for name, node in self.nodes.items()}

    def spelt(self, name: str) -> str:
        return name if self.where else spelt(name)

    @contextmanager
    def reading(self, name: str) -> Iterator[Node]:
        with located(self[name].where):
            yield self[name]

    def text(self, name: str, default: str = "") -> str:
        return self[name].text if name in self else default

    def one_of(self, *field_names: str) -> str | None:
        given = [name for name in field_names if name in self]
        if len(given) > 1:
            names = " and ".join(map(self.spelt, given))
            raise InputError(f"give only one of {names}.", self.where)
        return given[0] if given else None
