"""Typed text that remembers where it was typed, and its reading as named fields and numbers."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sympy import Expr

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.errors import InputError, located, suggestion
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import read_list, read_number
from srmcalc.maths.writing import brief


@dataclass(frozen=True, slots=True)
class Node:
    """Text, a list of nodes or a mapping to nodes, with the place where it was typed."""

    content: "str | list[Node] | dict[str, Node]"
    where: str
    fault: InputError | None = None  # Raised on use, so that it spoils only what needs this node.
    anchored: bool = False
    file: Path | None = None  # An option or a keyword can name one. A problem file cannot.

    @property
    def text(self) -> str:
        if not isinstance(self._sound_content(), str):
            message = "one value is expected here. If it starts with [ or {, put it in quotes."
            raise InputError(message, self.where)
        # A form feed is kept, as it shows that "\frac" was misquoted.
        return str(self.content).strip(" \n")

    @property
    def items(self) -> "list[Node]":
        content = self._sound_content()
        return content if isinstance(content, list) else [self]

    @property
    def mapping(self) -> "dict[str, Node]":
        if not isinstance(content := self._sound_content(), dict):
            raise InputError("`key: value` lines are expected here.", self.where)
        return content

    def expecting(self, count: int) -> "Node":
        """The node, cleared of its fault if it lists `count` items: [100,150] where two are due."""
        fits = isinstance(self.content, list) and len(self.content) == count
        return replace(self, fault=None) if self.fault and fits else self

    def _sound_content(self) -> "str | list[Node] | dict[str, Node]":
        if self.fault:
            raise self.fault
        return self.content


def as_columns(lists: Mapping[str, Node]) -> dict[str, Node]:
    """The lists, with doubtful commas settled by the length of one that has no fault."""
    clear = (node.content for node in lists.values() if not node.fault)
    count = next((len(content) for content in clear if isinstance(content, list)), 0)
    return {name: node.expecting(count) for name, node in lists.items()}


_MISSING = ("None", "nan", "NaN", "<NA>", "NaT")  # As Python, NumPy and pandas print a gap.


def node_of(value: Any, where: str) -> Node:
    """A Python value as a node, as if typed, so a float is the decimal that it prints as."""
    if isinstance(value, Path):
        return Node(str(value), where, file=value)
    if hasattr(value, "columns"):  # A data frame.
        for name in (name for name, count in Counter(value.columns).items() if count > 1):
            raise InputError(f"two columns are named {name}. Give each its own.", where)
        value = {name: value[name] for name in value.columns}
    if hasattr(value, "to_numpy"):  # A series would hand out its 32-bit 0.1 as 0.10000000149.
        value = value.to_numpy()
    if isinstance(value, str):
        return Node(value, where)
    if not isinstance(value, Iterable) or getattr(value, "ndim", None) == 0:
        return Node("" if str(value) in _MISSING else str(value), where)
    if isinstance(value, Mapping):
        return Node({str(key): node_of(item, where) for key, item in value.items()}, where)
    return Node([node_of(item, where) for item in value], where)


def plain_data(node: Node) -> Any:
    if isinstance(node.content, dict):
        return {key: plain_data(item) for key, item in node.content.items()}
    return list(map(plain_data, node.content)) if isinstance(node.content, list) else node.content


def outline(node: Node) -> Hashable:
    """A key that is the same for two nodes that hold the same, wherever they were typed."""
    if isinstance(node.content, dict):
        return tuple((key, outline(item)) for key, item in node.content.items()), node.fault, dict
    if isinstance(node.content, list):
        return tuple(map(outline, node.content)), node.fault, list
    return node.content, node.fault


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


def plain_key(key: str) -> str:
    return "_".join(key.lower().replace("-", " ").split())


def level_key(text: str) -> str:
    """A key by which cells are the same level, whatever their case or the encoding of accents."""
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
