"""Numbers that vary: `{one_of: [...]}` is any of the values listed, and `{between: [low, high]}` is
any step of the way from one to the other.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import sympy
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields, Node, node_of, number_in, numbers_in, plain_data, plain_key
from srmcalc.maths.reader import read_number
from srmcalc.maths.writing import brief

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
            advice = "Name the number under `let`, and write {{name}}." if key == "prompt" else ""
            message = f"{key} is the same for every student, so it holds no one_of. {advice}"
            raise InputError(message.strip(), value.where)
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
    if values := _choices_in(node):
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
    if isinstance(pattern, dict) and (values := _choices_in(node_of(pattern, ""))):
        if isinstance(values, _Steps):
            return isinstance(value, str) and values.include(value)
        return any(is_a_draw_of(value, plain_data(one)) for one in values)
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


def changes_between(pattern: Node, draw: Node) -> Iterator[str]:
    """The values that a draw has in place of its pattern's choices."""
    if draw is pattern:
        return
    if isinstance(pattern.content, str) or _choices_in(pattern):
        yield re.sub("'", "", str(plain_data(draw)))
    elif isinstance(pattern.content, list):
        for pair in zip(pattern.items, draw.items, strict=True):
            yield from changes_between(*pair)
    else:
        for key, value in pattern.mapping.items():
            for text in changes_between(value, draw.mapping[key]):
                yield f"{key} = {text}" if _choices_in(value) else text


@dataclass(frozen=True)
class _Steps:
    """The values from a low end upwards. There may be too many to list."""

    low: Expr
    step: Expr
    count: int
    where: str

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, place: int) -> Node:
        return Node(brief(self.low + place * self.step), self.where)

    def include(self, text: str) -> bool:
        with suppress(InputError):
            place = (read_number(text) - self.low) / self.step
            return bool(place.is_Integer and 0 <= place < self.count)
        return False


def _choices_in(node: Node) -> list[Node] | _Steps:
    """The values that a mapping stands for. There are none if it is not such a choice."""
    if not isinstance(node.content, dict):
        return []
    keys = set(map(plain_key, node.content))
    if "between" in keys and keys <= {"between", "step"}:
        return _steps(Fields.from_node(node, ("between", "step")))
    if keys.isdisjoint(_SPELLINGS):
        return []
    listed, *others = node.mapping.values()
    if others or not isinstance(listed.content, list) or not listed.items:
        raise InputError("write its values as a list, as in {one_of: [2, 3, 5]}.", node.where)
    return listed.items


def _steps(fields: Fields) -> _Steps:
    ends = numbers_in(fields["between"].expecting(2))
    step = number_in(fields["step"]) if "step" in fields else sympy.S.One
    if len(ends) != 2 or not all(one.is_Rational for one in (*ends, step)) or ends[0] > ends[1]:
        raise InputError(
            "give the low end and then the high, as in {between: [25, 60]}.", fields.where
        )
    if "step" not in fields and not all(end.is_Integer for end in ends):
        raise InputError(
            "these ends are not whole numbers. Add a step, as in step: 0.1.", fields.where
        )
    if step <= 0 or (ends[1] - ends[0]) / step > limits.STEPS_BETWEEN:
        message = f"the step must be above 0, and make at most {limits.STEPS_BETWEEN:,} steps."
        raise InputError(message, fields.where)
    return _Steps(ends[0], step, int((ends[1] - ends[0]) / step) + 1, fields.where)


def _are_the_same(some: list[Node], others: list[Node]) -> bool:
    return all(one is other for one, other in zip(some, others, strict=True))
