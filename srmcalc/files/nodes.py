"""Typed text that remembers where it was typed, so that an error can point there."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from srmcalc.errors import InputError


class Node(Struct, frozen=True):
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
        """Accept a list such as [100,150] as separate items, if `count` of them are expected."""
        fits = isinstance(self.content, list) and len(self.content) == count
        return replace(self, fault=None) if self.fault and fits else self

    def _sound_content(self) -> "str | list[Node] | dict[str, Node]":
        if self.fault:
            raise self.fault
        return self.content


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
        return Node(
            {str(field_name): node_of(item, where) for field_name, item in value.items()}, where
        )
    return Node([node_of(item, where) for item in value], where)


def plain_data(node: Node) -> Any:
    if isinstance(node.content, dict):
        return {name: plain_data(item) for name, item in node.content.items()}
    return list(map(plain_data, node.content)) if isinstance(node.content, list) else node.content


def outline(node: Node) -> Hashable:
    """A hashable summary, which is equal for two nodes that hold the same."""
    if isinstance(node.content, dict):
        return tuple((name, outline(item)) for name, item in node.content.items()), node.fault, dict
    if isinstance(node.content, list):
        return tuple(map(outline, node.content)), node.fault, list
    return node.content, node.fault


def as_columns(lists: Mapping[str, Node]) -> dict[str, Node]:
    """Take some lists as the columns of one table.

    In YAML, [100,150] could be one number or two. It is two if the other columns have two rows.
    """
    clear = (node.content for node in lists.values() if not node.fault)
    count = next((len(content) for content in clear if isinstance(content, list)), 0)
    return {name: node.expecting(count) for name, node in lists.items()}
