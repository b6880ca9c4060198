"""The lettered parts of a problem, and their boxes."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, groupby
from string import ascii_lowercase

from msgspec import Struct
from msgspec.structs import replace

from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, number_where, whole_number
from srmcalc.maths.measure import approximate
from srmcalc.problems import comparisons
from srmcalc.problems.choices import Choices, lettered, options_in
from srmcalc.problems.own_keys import own_values
from srmcalc.problems.solving import COMPARISON_FIELDS, PART_FIELDS
from srmcalc.subjects.askables import Askable, Asked, Formulas, Words
from srmcalc.subjects.subject import Subject

_UP_TO_1E12 = number_where(lambda amount: 0 <= amount <= 10**12, "from 0 to 1e12")
_POINTS, _TOLERANCE = Field("points", _UP_TO_1E12), Field("tolerance", _UP_TO_1E12)

_MOST_TITLES_LISTED = 4


class Tolerance(Struct, frozen=True):
    amount: Fraction
    relative: bool

    def around(self, key: Fraction) -> Fraction:
        return self.amount * abs(key) if self.relative else self.amount


class Box(Struct, frozen=True, eq=False):
    """One asked value."""

    asked: Asked
    title: str  # In a student's words, such as "left leaf".
    mark: str  # That of its part, such as "(b)". A problem's only part has none.

    @property
    def label(self) -> str:
        return f"{self.mark} {self.title}".lstrip()


class Part(Struct, frozen=True, eq=False):
    letter: str
    mark: str
    boxes: list[Box]  # A part that is marked by hand has none.
    points: float
    prompt: str = ""  # The tutor's wording, which replaces the stock one.
    tolerance: Tolerance | None = None
    choices: Choices | None = None
    solution: str = ""  # The tutor's own.

    @property
    def asked(self) -> list[Asked]:
        return [box.asked for box in self.boxes]

    @property
    def is_marked_by_hand(self) -> bool:
        return not self.boxes


def titles_of(boxes: Sequence[Box]) -> str:
    """A list of the boxes' titles, with the middle of a long one left out."""
    titles = [box.title for box in boxes]
    return ", ".join(titles if len(titles) <= _MOST_TITLES_LISTED else [titles[0], "…", titles[-1]])


def read_parts(fields: Fields, subject: Subject) -> list[Part]:
    """Read a problem's `parts`, or else make one in stock wording for each quantity in `ask`."""
    if name := fields.one_of(*COMPARISON_FIELDS):
        return _stock_parts(fields, subject, [comparisons.comparison_in(fields, subject, name)])
    if "parts" not in fields and "key" in fields:
        (part,) = _written_parts([fields], fields, subject)
        return [replace(part, prompt=fields.text("question"))]
    if "parts" not in fields:
        return _stock_parts(fields, subject, _asked(fields, subject))
    if "question" in fields:
        message = "this problem has parts, so each has its own prompt in place of a question."
        raise InputError(message, fields["question"].where)
    for name in (name for name in ("ask", "row", "choices", "key", "solution") if name in fields):
        raise InputError(f"this problem has parts, so {name} goes in a part.", fields[name].where)
    nodes = fields["parts"].items
    if not isinstance(fields["parts"].content, list) or not nodes:
        message = "parts must be a list. Start each one with `- prompt:` or `- ask:`."
        raise InputError(message, fields["parts"].where)
    parts = _written_parts([Fields.from_node(node, PART_FIELDS) for node in nodes], fields, subject)
    total = sum(part.points for part in parts)
    if "points" in fields and abs(_points(fields) - total) > 1e-9 * total:
        message = f"the parts' points add up to {total:g}. Correct them, or remove this line."
        raise InputError(message, fields["points"].where)
    return parts


def lone_part(subject: Subject, asked: Sequence[Asked], tolerance: Tolerance | None) -> Part:
    """A part that asks for these values and nothing else, such as a step of a guided question."""
    return Part("a", "", _boxes(subject, asked, "", asked), points=1, tolerance=tolerance)


def _stock_parts(fields: Fields, subject: Subject, asked: list[Asked]) -> list[Part]:
    """A part for each asked quantity. The problem's points are shared equally by its values."""
    groups = [list(group) for _, group in groupby(asked, lambda one: one.askable)]
    if "question" in fields and len(groups) > 1:
        message = "a question suits one asked quantity. Write parts, each with its own prompt."
        raise InputError(message, fields["question"].where)
    if "choices" in fields and len(groups) > 1:
        raise InputError("choices suit one asked value. Write parts, each with its own choices.")
    return [
        Part(
            letter,
            mark,
            _boxes(subject, own, mark, asked),
            _points(fields) * len(own) / len(asked),
            prompt=fields.text("question"),
            tolerance=_tolerance(fields),
            choices=_choices(fields, subject, own),
            solution=fields.text("solution") if own is groups[-1] else "",
        )
        for (letter, mark), own in zip(_letters(len(groups)), groups, strict=True)
    ]


def _written_parts(written: list[Fields], problem: Fields, subject: Subject) -> list[Part]:
    for fields in written:
        _check_if_by_hand(fields)
    groups = [_asked_in_a_part(fields, subject) for fields in written]
    asked = [one for group in groups for one in group]
    return [
        Part(
            letter,
            mark,
            _boxes(subject, own, mark, asked),
            _points(fields),
            fields.text("prompt"),
            _tolerance(fields) or _tolerance(problem),
            _choices(fields, subject, own) if own else None,
            fields.text("solution"),
        )
        for (letter, mark), own, fields in zip(_letters(len(groups)), groups, written, strict=True)
    ]


def _asked_in_a_part(fields: Fields, subject: Subject) -> list[Asked]:
    if "key" in fields:
        return own_values(fields, subject)
    return _asked(fields, subject) if "ask" in fields else []


def _check_if_by_hand(fields: Fields) -> None:
    if "ask" in fields or "key" in fields:
        return
    for name in (name for name in ("row", "tolerance", "choices") if name in fields):
        message = f"a part with no ask or key is marked by hand, and has no {name}. Add the ask."
        raise InputError(message, fields[name].where)
    if not fields.text("prompt"):
        raise InputError("a part needs an ask, or a prompt to be marked by hand.", fields.where)


def _letters(count: int) -> list[tuple[str, str]]:
    if count > len(ascii_lowercase):
        raise InputError(f"a problem has at most {len(ascii_lowercase)} parts. Divide it in two.")
    return [(letter, f"({letter})" if count > 1 else "") for letter in ascii_lowercase[:count]]


def _askables(fields: Fields, subject: Subject) -> list[Askable]:
    """The quantities that `ask` names, or else the subject's default."""
    named = [
        subject.askables.named(name.strip(), item.where)
        for item in (fields["ask"].items if "ask" in fields else [])
        for name in re.split("[,;]", item.text)
    ]
    return list({one.name: one for one in named or subject.askables.default}.values())


def _asked(fields: Fields, subject: Subject) -> list[Asked]:
    """Every value of each quantity, or the one that `row` picks."""
    rows = {one: one.rows(len(subject.values(one))) for one in _askables(fields, subject)}
    fewest = min((len(own) for own in rows.values() if len(own) > 1), default=1)
    row = fields.get(Field("row", whole_number(1, fewest)), 0)
    asked = [
        Asked(askable, item)
        for askable, own in rows.items()
        for item in (own[row - 1] if row and len(own) > 1 else chain(*own))
        if subject.values(askable)[item] is not None
    ]
    if row and len(asked) < len(rows):
        raise InputError(f"row {row} has no such value. Ask for another.", fields["row"].where)
    if not asked and rows:
        raise InputError(f"there is no {next(iter(rows)).noun} here to ask for.", fields.where)
    return asked


def _boxes(
    subject: Subject, own: Sequence[Asked], mark: str, in_the_problem: Sequence[Asked]
) -> list[Box]:
    """A box for each value. Its title names the round only if another round is asked for too."""
    steps = {(one.askable.noun, one.askable.when) for one in in_the_problem}
    rounds = Counter(noun for noun, _ in steps)
    boxes = []
    for askable, values in groupby(own, lambda one: one.askable):
        items = subject.items_of(askable.step) if len(subject.values(askable)) > 1 else None
        for asked in values:
            title = askable.noun
            if items:
                place = items.title(asked.item)
                title = place if askable.noun == asked.quantity.unit else f"{title} of {place}"
            when = askable.when if rounds[askable.noun] > 1 else ""
            boxes.append(Box(asked, f"{title} {when}".rstrip(), mark))
    return boxes


def _choices(fields: Fields, subject: Subject, asked: list[Asked]) -> Choices | None:
    (askable, item), *others = asked
    words = askable.answer if isinstance(askable.answer, Words) else None
    node = fields.nodes.get("choices")
    if not node and not (words and words.is_always_lettered):
        return None
    where = (node or fields).where
    if isinstance(askable.answer, Formulas):
        raise InputError("a formula is typed, and has no choices. Remove them.", where)
    if others:
        message = "choices suit one asked value. Ask for one quantity, and add `row:`."
        raise InputError(message, where)
    texts = options_in(node) if node else words.options if words else ()
    return lettered(texts, askable.answer, subject.values(askable)[item], where)


def _points(fields: Fields) -> float:
    return float(approximate(fields.get(_POINTS, 1.0)))


def _tolerance(fields: Fields) -> Tolerance | None:
    if "tolerance" not in fields:
        return None
    return Tolerance(
        approximate(fields.read(_TOLERANCE)), relative=fields.text("tolerance").endswith("%")
    )
