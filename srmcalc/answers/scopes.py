"""How much of a problem a text answers, and the marks such as (a) that divide it into parts."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from string import ascii_lowercase
from typing import NamedTuple

from srmcalc.answers.vocabulary import vocabulary_of
from srmcalc.maths.tokens import depths
from srmcalc.problems.parts import Box, Part
from srmcalc.problems.problem import Problem

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_SIGN = r"[a-z]|[ivx]{2,4}|[0-9]{1,3}"
_MARK = re.compile(
    rf"""(?<![^\s,;]) (?:
        part\s*\(?(?P<worded>{_SIGN})\b\)?(?:\s*:|\.(?![0-9]))?
      | (?:[(\[]|[0-9]{{1,2}}\(?(?=[a-h]\)))?(?P<bracketed>{_SIGN})
        (?:\)|(?<![0-9])\])(?:[:.](?![0-9]))?
      | (?P<stopped>{_SIGN})(?:\.(?!\S)|(?<![0-9]):|:(?=\s))
      | (?<![^\n])(?P<bare>[a-h])[ ](?![=:<>])
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_LINK_TO_THE_NEXT = re.compile(r"\s(?:and|&)\s+$")


class PartMark(NamedTuple):
    sign: str
    style: str
    start: int
    end: int


class Marked(NamedTuple):
    before: str
    pieces: dict[int, str]  # By each mark's place in its series, from 0.
    is_lettered: bool


def cut_at_marks(text: str, most: int) -> Marked | None:
    """The text cut at the marks of one series, each used once, whose places are under `most`.

    A text starts with its first mark, unless only the first part has been left without one.
    """
    candidates = list(_candidates(text))
    if not candidates:
        return None
    first = candidates[0]
    series = next((one for one in _series(most) if first.sign.lower() in one), None)
    before = text[: first.start].strip(" \t\n,;")
    if not series or not _may_start(first, series, before, text):
        return None
    marks = [first]
    for mark in candidates[1:]:
        is_used = any(mark.sign == one.sign for one in marks) and mark.sign != marks[-1].sign
        is_alike = mark.sign.isupper() == first.sign.isupper() and (
            mark.style in ("worded", "bracketed", first.style)
        )
        # Among marks such as 1) and 2), a (3) is a number.
        is_a_number = mark.sign.isdigit() and text[mark.start] == "(" != text[first.start]
        if mark.sign.lower() in series and is_alike and not (is_used or is_a_number):
            marks.append(mark)
    alike, marks = marks[1:], [first]
    for mark, later in zip_longest(alike, alike[1:]):
        if not _is_an_option(marks[-1], mark, later, text):
            marks.append(mark)
    pieces: dict[int, list[str]] = {}
    for mark, end in zip(marks, [*(one.start for one in marks[1:]), len(text)], strict=True):
        piece = _LINK_TO_THE_NEXT.sub("", text[mark.end : end]).strip(" \t\r\n,;")
        pieces.setdefault(series.index(mark.sign.lower()), []).append(piece)
    joined = {place: "\n".join(own).strip() for place, own in pieces.items()}
    return Marked(before, joined, is_lettered=series[0] == "a")


def leading_mark(heading: str, most: int) -> tuple[int, str] | None:
    """The place of the one mark that a heading starts with, and the words after it."""
    is_bare = re.fullmatch(r"[a-h]", heading.strip())
    marked = cut_at_marks(f"({heading.strip()})" if is_bare else heading, most)
    if not marked or marked.before or len(marked.pieces) > 1:
        return None
    return next(iter(marked.pieces.items()))


def _is_an_option(earlier: PartMark, mark: PartMark, later: PartMark | None, text: str) -> bool:
    """Whether a mark is an option's letter, as in `(a) (c) (b) 4` and `(a) (b) 1/4 (b) 4`."""
    is_repeated = mark.sign in (earlier.sign, later and later.sign)
    if is_repeated and not text[earlier.end : mark.start].strip():
        return True
    return bool(later and not text[mark.end : later.start].strip() and later.sign < mark.sign)


def _series(most: int) -> list[tuple[str, ...]]:
    numbers = tuple(str(number) for number in range(1, most + 1))
    return [_ROMAN[:most], tuple(ascii_lowercase[:most]), numbers]


def _candidates(text: str) -> Iterator[PartMark]:
    """The possible marks in a text. None is inside brackets, as the `1)` of `log(2 + 1)` is."""
    inside: list[int] = []
    for found in _MARK.finditer(text):
        inside = inside or list(depths(text))
        style, following = str(found.lastgroup), text[found.end() : found.end() + 1]
        is_a_factor = found[style].isdigit() and style == "bracketed" and following.strip()
        if not (found.start() and inside[found.start() - 1]) and not is_a_factor:
            yield PartMark(found[style], style, *found.span())


def _may_start(first: PartMark, series: tuple[str, ...], before: str, text: str) -> bool:
    sign = first.sign.lower()
    if first.style == "bare":  # It could be the word "a", unless the next line starts with b.
        return not before and sign == "a" and bool(re.search(r"\nb ", text, re.IGNORECASE))
    if before:  # In `0.25 (b), 0.75 (a)` each mark follows its value.
        has_an_answer = re.match(r"\s*[^\s,;.]", text[first.end :]) and "(a)" not in text
        return sign == "b" and first.style != "stopped" and bool(has_an_answer)
    if sign.isdigit() and first.style != "worded":  # `(1) - 0.75` is 0.25, and `2. 5` a typo.
        is_a_sum = re.match(r"\s*(?:[-+]\s|[*/^]|$)", text[first.end :])
        return not is_a_sum and (sign == "1" or first.style == "bracketed")
    return first.style != "stopped" or sign == series[0] or text[first.end - 1] == "."


class Scope(NamedTuple):
    boxes: list[Box]
    parts: list[Part]  # Those that it holds whole.

    @classmethod
    def of(cls, part: Part) -> "Scope":
        return cls(part.boxes, [part])

    @property
    def essays(self) -> list[Part]:
        return [part for part in self.parts if part.is_marked_by_hand]

    @property
    def contents(self) -> list[Box | Part]:
        return [*self.boxes, *self.essays]

    @property
    def label(self) -> str:
        """A heading for a scope that is one part or one box."""
        return self.parts[0].mark if self.parts else self.boxes[0].label

    def each_box(self, problem: Problem) -> list["Scope"]:
        return [_scope_of([box], problem) for box in self.boxes]


def whole_of(problem: Problem) -> Scope:
    return Scope(problem.boxes, problem.parts)


def scope_headed(
    heading: str, problem: Problem, within: Scope | None = None, heads_a_list: bool = False
) -> Scope | None:
    """The part or boxes that a column's heading or a mapping's key names, if it names any."""
    within = within or whole_of(problem)
    if not heading:
        return within
    marked = leading_mark(heading, max(len(within.parts), len(within.boxes)))
    # A bare letter, such as the h of a Hessian, is a mark only if a part has it.
    is_a_name = len(heading) == 1 and not any(f"({heading})" == one.mark for one in within.parts)
    if (not marked or is_a_name) and (
        boxes := vocabulary_of(problem).boxes_named(heading, within.boxes, heads_a_list)
    ):
        return _scope_of(boxes, problem)
    if not marked:
        return None
    place, words = marked
    if len(within.parts) > 1 and place < len(within.parts):
        scope = Scope.of(within.parts[place])
    elif place < len(within.boxes):
        scope = within.each_box(problem)[place]
    else:
        return None
    if (inner := leading_mark(words, len(scope.boxes))) and not inner[1]:  # As in (b) (ii).
        return scope.each_box(problem)[inner[0]]
    named = vocabulary_of(problem).boxes_named(words, scope.boxes) if words else []
    return _scope_of(named, problem) if named else scope


def scopes_in_turn(count: int, within: Scope, problem: Problem) -> list[Scope]:
    """Give `count` unlabelled cells a box each, or a part each. Empty if neither count fits."""
    each_box = [
        scope
        for part in within.parts
        for scope in Scope.of(part).each_box(problem) or [Scope.of(part)]
    ]
    each_part = [Scope.of(part) for part in within.parts]
    return next((scopes for scopes in (each_box, each_part) if len(scopes) == count), [])


def _scope_of(boxes: list[Box], problem: Problem) -> Scope:
    parts = dict.fromkeys(map(problem.part_of, boxes))
    return Scope(boxes, [part for part in parts if set(part.boxes) <= set(boxes)])
