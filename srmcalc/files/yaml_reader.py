"""YAML as nodes that keep their line, with every scalar left as it was typed.

A loader would turn 010 into 8 and 0.70 into 0.7, and keep only the last of two equal keys. So the
nodes are built here, from the parser's events.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml
from msgspec.structs import replace

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.files.nodes import Node
from srmcalc.files.text import at_line

_PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # The C parser is quicker, but optional.
_COMMA_TRAP = (
    "inside [ ] or {{ }} YAML splits {0},{1} at the comma. For one number, type a decimal point "
    "and no thousands marks. For two, put a space after the comma."
)


def parse_yaml(text: str, path: Path, first_line: int = 1) -> Node:
    try:
        documents = list(_Builder(path, first_line, yaml.parse(text, _PARSER)).documents())
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "scanning" in str(error.context) else error.problem_mark
        raise InputError(
            f"this is not valid YAML ({error.problem}). Indent with spaces, put a space after "
            "each key's colon, and put single quotes round any value that holds a backslash or a "
            "colon, or starts with a symbol.",
            at_line(path, first_line + (mark.line if mark else 0)),
        ) from None
    except yaml.YAMLError:
        raise InputError("holds control characters. Save it as plain text.", str(path)) from None
    filled = [document for document in documents if document.content]
    if not filled:
        raise InputError("is empty. Start it with `problems:` and a list of problems.", str(path))
    if len(filled) > 1:
        raise InputError("a second document starts here. Remove the `---` line.", filled[1].where)
    return filled[0]


class _Builder:
    def __init__(self, path: Path, first_line: int, events: Iterator[Any]):
        self.path, self.first_line, self.events = path, first_line, events
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # Each with its size and its depth.
        self.size = self.added_by_aliases = self.deepest = 0

    def documents(self) -> Iterator[Node]:
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                yield self.node(next(self.events), depth=0)

    def node(self, event: Any, depth: int) -> Node:
        where = at_line(self.path, self.first_line + event.start_mark.line)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), depth, where)
        size_before, deepest_before, self.deepest = self.size, self.deepest, 0
        self.reach(depth, where)
        self.size += 1
        if isinstance(event, yaml.ScalarEvent):
            self.size += len(event.value)
            node = Node(
                "" if not event.style and event.value in ("~", "null") else event.value, where
            )
        else:
            children = []
            while not isinstance(child := next(self.events), yaml.CollectionEndEvent):
                children.append((self.node(child, depth + 1), child))
            build = _sequence if isinstance(event, yaml.SequenceStartEvent) else _mapping
            node = build(children, where)
        if event.anchor:
            node = replace(node, anchored=True)
            self.anchors[event.anchor] = node, self.size - size_before, self.deepest - depth
        self.deepest = max(self.deepest, deepest_before)
        return node

    def alias(self, name: str, depth: int, where: str) -> Node:
        if name not in self.anchors:
            raise InputError(f"*{name} has no finished &{name} above it. Add the anchor.", where)
        node, size, height = self.anchors[name]
        self.size += size
        self.added_by_aliases += size
        if self.added_by_aliases > limits.YAML_ALIAS_CHARACTERS:
            most = limits.YAML_ALIAS_CHARACTERS
            raise InputError(f"aliases expand past the limit of {most:,} characters.", where)
        self.reach(depth + height, where)
        return node

    def reach(self, depth: int, where: str) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > limits.YAML_NESTING:
            raise InputError(f"this nests more than {limits.YAML_NESTING} deep.", where)


def _split_numbers(children: list[tuple[Node, Any]]) -> Iterator[tuple[str, str]]:
    """The neighbouring items that could be one number cut at its comma, such as 1,000."""
    for (_, left), (_, right) in pairwise(children):
        if getattr(left, "style", "?") or getattr(right, "style", "?"):
            continue
        touching = left.end_mark.index + 1 == right.start_mark.index
        if touching and left.value[-1:].isdigit() and right.value[:1].isdigit():
            yield left.value, right.value


def _sequence(children: list[tuple[Node, Any]], where: str) -> Node:
    items = [node for node, _ in children]
    # [1,0,1] is plainly a list. [1,250] is not, and nor is [0,25, 0,5], with commas of two kinds.
    spaced = any(
        left.end_mark.index + 1 < right.start_mark.index
        for (_, left), (_, right) in pairwise(children)
    )
    for left, right in _split_numbers(children):
        thousands = re.fullmatch(r"[-+$]*[1-9]\d{0,2},\d{3}(\.\d*)?", f"{left},{right}")
        lone_decimal = len(items) == 2 and re.fullmatch(r"-?0,\d\d+", f"{left},{right}")
        decimals = "." not in left + right and (re.match(r"0\d", right) or spaced)
        if thousands or lone_decimal or decimals:
            return Node(items, where, InputError(_COMMA_TRAP.format(left, right), where))
    return Node(items, where)


def _mapping(children: list[tuple[Node, Any]], where: str) -> Node:
    entries: dict[str, Node] = {}
    inherited: dict[str, Node] = {}
    try:
        for left, right in _split_numbers(children):
            raise InputError(_COMMA_TRAP.format(left, right), where)
        for (name, _), (value, _) in zip(children[::2], children[1::2], strict=True):
            if name.text == "<<":
                for source in value.items:
                    inherited = source.mapping | inherited
            elif name.text in entries:
                raise InputError(f"the key {name.text} is given twice. Keep one.", name.where)
            else:
                entries[name.text] = value
    except InputError as fault:
        return Node(entries, where, fault)
    return Node(inherited | entries, where)
