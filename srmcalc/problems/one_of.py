"""`{one_of: [...]}` stands in a problem for any one of the values listed."""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any

from srmcalc.errors import InputError
from srmcalc.files.fields import Node, plain_key

Pick = Callable[[Hashable, int], int]  # From which list it is, and its length, to a place in it.

_SPELLINGS = ("one_of", "oneof")
_WITHIN_TEXT = re.compile(r"\{ *one[-_ ]?of *: *\[([^\[\]{}]+)\] *\}", re.IGNORECASE)
_SAME_FOR_EVERYONE = ("id", "points", "prompt")


def first_draw(problem: Node) -> Node:
    """The problem with each list's first value. One that has no list is returned, not copied."""
    first = drawn(problem, lambda which, length: 0)
    if first is not problem:
        _check_the_same(problem, first)
    return first


def _check_the_same(written: Node, first: Node) -> None:
    """Refuse a list in the id, points or prompt of a problem or of one of its parts."""
    for key, value in written.mapping.items():
        if plain_key(key) in _SAME_FOR_EVERYONE and first.mapping.get(key) is not value:
            message = f"{key} is the same for every student, and the question states what is drawn."
            raise InputError(f"{message} Remove this one_of.", value.where)
        if plain_key(key) == "parts" and first.mapping.get(key) is not value:
            if not isinstance(value.content, list):
                raise InputError("every student has the same parts. List them.", value.where)
            for pair in zip(value.items, first.mapping[key].items, strict=True):
                _check_the_same(*pair)


def drawn(node: Node, pick: Pick) -> Node:
    """The node with each `one_of` replaced by the value that `pick` chooses."""
    # An alias is its anchor's very node, so the two are the same list to `pick`.
    content = node.content
    if isinstance(content, str):
        return _drawn_within_text(node, content, pick) if "{" in content else node
    if isinstance(content, list):
        items = [drawn(item, pick) for item in content]
        return node if _are_the_same(items, content) else replace(node, content=items)
    if any(plain_key(key) in _SPELLINGS for key in content):
        values = _values(node)
        return drawn(values[pick(id(node), len(values))], pick)
    entries = {key: drawn(value, pick) for key, value in content.items()}
    is_unchanged = _are_the_same(list(entries.values()), list(content.values()))
    return node if is_unchanged else replace(node, content=entries)


def every_draw(pattern: Node, places: tuple[int, ...] = ()) -> Iterator[Node]:
    """Every draw that takes these places in the first so many lists that are met."""
    lengths: dict[Hashable, int] = {}

    def pick(which: Hashable, length: int) -> int:
        lengths.setdefault(which, length)
        number = list(lengths).index(which)
        return places[number] if number < len(places) else 0

    node = drawn(pattern, pick)
    if len(lengths) == len(places):
        yield node
        return
    for place in range(list(lengths.values())[len(places)]):
        yield from every_draw(pattern, (*places, place))


def is_a_draw_of(value: Any, pattern: Any) -> bool:
    """Whether plain data could have been drawn from a pattern, which is plain data too."""
    if isinstance(pattern, dict) and any(plain_key(key) in _SPELLINGS for key in pattern):
        return any(is_a_draw_of(value, one) for values in pattern.values() for one in values)
    if isinstance(pattern, dict):
        has_its_keys = isinstance(value, dict) and value.keys() == pattern.keys()
        return has_its_keys and all(is_a_draw_of(value[key], pattern[key]) for key in pattern)
    if isinstance(pattern, list):
        is_as_long = isinstance(value, list) and len(value) == len(pattern)
        return is_as_long and all(map(is_a_draw_of, value, pattern))
    pieces = _WITHIN_TEXT.split(pattern)  # Fixed text and lists, in turn.
    pieces[::2] = map(re.escape, pieces[::2])
    lists = (map(re.escape, map(str.strip, listed.split(","))) for listed in pieces[1::2])
    pieces[1::2] = (f"(?:{'|'.join(values)})" for values in lists)
    return isinstance(value, str) and bool(re.fullmatch("".join(pieces), value))


def _drawn_within_text(node: Node, text: str, pick: Pick) -> Node:
    """The node with each `one_of` inside its text drawn, as in a tree's condition."""

    def value(listed: re.Match[str]) -> str:
        values = listed[1].split(",")
        return values[pick((id(node), listed.start()), len(values))].strip()

    text, count = _WITHIN_TEXT.subn(value, text)
    return replace(node, content=text) if count else node


def _values(node: Node) -> list[Node]:
    listed, *others = node.mapping.values()
    if others or not isinstance(listed.content, list) or not listed.items:
        raise InputError("write its values as a list, as in {one_of: [2, 3, 5]}.", node.where)
    return listed.items


def _are_the_same(some: list[Node], others: list[Node]) -> bool:
    return all(one is other for one, other in zip(some, others, strict=True))
