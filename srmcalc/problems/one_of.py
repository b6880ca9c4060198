"""Numbers that vary: `{one_of: [...]}` is any of the values listed, and `{between: [low, high]}` is
any step of the way from one to the other.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import sympy
from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError, located
from srmcalc.files.fields import Fields, folded_name, number_in, numbers_in
from srmcalc.files.nodes import Node, node_of, plain_data
from srmcalc.maths.reader import read_number
from srmcalc.maths.writing import brief
from srmcalc.problems.names import Names, definitions_in

Pick = Callable[[Hashable, int], int]  # From which list it is, and its length, to a place in it.

_SPELLINGS = ("one_of", "oneof")
_WITHIN_TEXT = re.compile(r"\{ *one[-_ ]?of *: *\[([^\[\]{}]+)\] *\}", re.IGNORECASE)
_ENDS_IN_ORDER = "give the low end and then the high, as in {between: [25, 60]}."
_SAME_FOR_EVERYONE = ("id", "points", "prompt")


def first_draw(problem: Node) -> Node:
    """The problem with each list's first value. One that has no list is returned, not copied."""
    first = drawn(problem, lambda which, length: 0)
    if first is not problem:
        _check_the_same(problem, first)
    return first


def _check_the_same(written: Node, first: Node) -> None:
    """Refuse a `one_of` in the id, points or prompt of a problem or of one of its parts."""
    for name, value in written.mapping.items():
        if folded_name(name) in _SAME_FOR_EVERYONE and first.mapping.get(name) is not value:
            advice = "Name the number under `let`, and write {{name}}." if name == "prompt" else ""
            message = f"{name} is the same for every student, so it holds no one_of. {advice}"
            raise InputError(message.strip(), value.where)
        if folded_name(name) == "parts" and first.mapping.get(name) is not value:
            if not isinstance(value.content, list):
                raise InputError("every student has the same parts. List them.", value.where)
            for pair in zip(value.items, first.mapping[name].items, strict=True):
                _check_the_same(*pair)


def drawn(problem: Node, pick: Pick) -> Node:
    """The problem with each `one_of` replaced by the value that `pick` chooses."""
    return _Draw(problem, pick).of(problem)


class _Draw:
    def __init__(self, problem: Node, pick: Pick):
        self._problem, self._pick = problem, pick

    @cached_property
    def _names(self) -> Names:
        """The problem's names, each of which is drawn when a `between` first needs it."""
        return Names(definitions_in(self._problem), self.of)

    def of(self, node: Node) -> Node:
        # An alias is its anchor's very node, so the two are the same list to `pick`.
        content = node.content
        if isinstance(content, str):
            return _drawn_within_text(node, content, self._pick) if "{" in content else node
        if isinstance(content, list):
            items = [self.of(item) for item in content]
            return node if _are_the_same(items, content) else replace(node, content=items)
        if _is_a_choice(node):
            if not (values := _choices_in(node, self._names)):
                return Node("", node.where, InputError(_ENDS_IN_ORDER, node.where))
            return self.of(values[self._pick(id(node), len(values)) % len(values)])
        entries = {name: self.of(value) for name, value in content.items()}
        is_unchanged = _are_the_same(list(entries.values()), list(content.values()))
        return node if is_unchanged else replace(node, content=entries)


def every_draw(pattern: Node, places: tuple[int, ...] = ()) -> Iterator[Node]:
    """Yield every draw that starts with these picks from the first lists that are met."""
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


def is_a_draw_of(problem: dict[str, Any], pattern: dict[str, Any]) -> bool:
    """Whether a problem could have been drawn from a pattern. Both are plain data."""
    try:
        return _fits(Names(definitions_in(node_of(problem, ""))), problem, pattern)
    except InputError:  # The pattern has a name that the problem lacks.
        return False


def _fits(names: Names, value: Any, pattern: Any) -> bool:
    if isinstance(pattern, dict) and _is_a_choice(choice := node_of(pattern, "")):
        values = _choices_in(choice, names)
        if isinstance(values, _Steps):
            return isinstance(value, str) and values.include(value)
        return any(_fits(names, value, plain_data(one)) for one in values)
    if isinstance(pattern, dict):
        has_its_fields = isinstance(value, dict) and value.keys() == pattern.keys()
        return has_its_fields and all(_fits(names, value[name], pattern[name]) for name in pattern)
    if isinstance(pattern, list):
        is_as_long = isinstance(value, list) and len(value) == len(pattern)
        return is_as_long and all(map(partial(_fits, names), value, pattern))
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
    if isinstance(pattern.content, str) or _is_a_choice(pattern):
        yield re.sub("'", "", str(plain_data(draw)))
    elif isinstance(pattern.content, list):
        for pair in zip(pattern.items, draw.items, strict=True):
            yield from changes_between(*pair)
    else:
        for name, value in pattern.mapping.items():
            for text in changes_between(value, draw.mapping[name]):
                yield f"{name} = {text}" if _is_a_choice(value) else text


class _Steps(Struct, frozen=True):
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


def _is_a_choice(node: Node) -> bool:
    names = set(map(folded_name, node.content)) if isinstance(node.content, dict) else set()
    return ("between" in names and names <= {"between", "step"}) or not names.isdisjoint(_SPELLINGS)


def _choices_in(node: Node, names: Names) -> list[Node] | _Steps:
    """The values that a choice stands for. There are none between ends that have crossed."""
    if set(map(folded_name, node.mapping)).isdisjoint(_SPELLINGS):
        return _steps(Fields.from_node(node, ("between", "step")), names)
    listed, *others = node.mapping.values()
    if others or not isinstance(listed.content, list) or not listed.items:
        raise InputError("write its values as a list, as in {one_of: [2, 3, 5]}.", node.where)
    return listed.items


def _steps(fields: Fields, names: Names) -> _Steps:
    def worked_out(node: Node) -> Node:
        with located(node.where):
            has_names = names.used_in(node.text)
            return replace(node, content=names.value_of(node.text)) if has_names else node

    written = fields["between"].expecting(2).items
    ends = numbers_in(Node(list(map(worked_out, written)), fields.where))
    step = number_in(worked_out(fields["step"])) if "step" in fields else sympy.S.One
    if len(ends) != 2 or not all(one.is_Rational for one in (*ends, step)):
        raise InputError(_ENDS_IN_ORDER, fields.where)
    if "step" not in fields and not all(end.is_Integer for end in ends):
        raise InputError(
            "these ends are not whole numbers. Add a step, as in step: 0.1.", fields.where
        )
    if step <= 0 or (ends[1] - ends[0]) / step > limits.STEPS_BETWEEN:
        message = f"the step must be above 0, and make at most {limits.STEPS_BETWEEN:,} steps."
        raise InputError(message, fields.where)
    return _Steps(ends[0], step, max(int((ends[1] - ends[0]) // step) + 1, 0), fields.where)


def _are_the_same(some: list[Node], others: list[Node]) -> bool:
    return all(one is other for one, other in zip(some, others, strict=True))
