"""How the versions of a paper compare: how many there are, their keys, and the draws not used."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from srmcalc.errors import counted
from srmcalc.maths.measure import as_float
from srmcalc.maths.sentences import Text, joined
from srmcalc.maths.tree import Number
from srmcalc.maths.writing import NumberStyle
from srmcalc.practice.draws import Dropped
from srmcalc.problems.parts import Part
from srmcalc.problems.problem import Problem
from srmcalc.working.document import Block, Document, Section, Table

_MOST_LISTED = 3
_MOST_BOXES_LISTED = 4
_STYLE = NumberStyle(digits=2)


def fairness_report(
    papers: Sequence[Sequence[Problem]], dropped: Mapping[str, Sequence[Dropped]]
) -> Document:
    """For each problem: its distinct versions, the range of each key, and the dropped draws."""
    rows: list[list[Text]] = []
    for problems in zip(*papers, strict=True):
        versions = list(dict.fromkeys(problems))
        count = len({repr(version.students_copy) for version in versions})
        for index, (label, span) in enumerate(_spans(versions) or [("", "")]):
            rows.append(
                [*(("", "") if index else (versions[0].id, Number(str(count)))), label, span]
            )
    table = Table(["problem", "versions", "value", "keys"], rows)
    return [table, *(Section(name, list(_reasons(own))) for name, own in dropped.items() if own)]


def _spans(versions: list[Problem]) -> list[tuple[str, Text]]:
    """The range of each box's key over the versions. The boxes of a long part share one range."""
    spans: list[tuple[str, Text]] = []
    for parts in zip(*(version.parts for version in versions), strict=False):
        keys = [_keys(version, part) for version, part in zip(versions, parts, strict=True)]
        titles = {tuple(box.label for box in part.boxes) for part in parts}
        if len(titles) == 1 and len(keys[0]) <= _MOST_BOXES_LISTED:
            spans += zip(titles.pop(), map(_span, zip(*keys, strict=True)), strict=True)
        else:
            label = f"{parts[0].mark} {parts[0].asked[0].askable.noun}".strip()
            spans.append((label, _span([key for own in keys for key in own])))
    return spans


def _keys(problem: Problem, part: Part) -> list:
    return [problem.subject.values(askable)[item] for askable, item in part.asked]


def _span(keys: Sequence) -> Text:
    if any(isinstance(key, str) for key in keys):
        words = sorted(set(map(str, keys)))
        return "; ".join(words) if len(words) <= _MOST_LISTED else f"{len(words)} answers"
    ends = dict.fromkeys([min(keys, key=as_float), max(keys, key=as_float)])
    return joined(map(_STYLE.rounded, ends), " to ")


def _reasons(dropped: Sequence[Dropped]) -> Iterator[Block]:
    for reason, count in Counter(one.reason for one in dropped).most_common():
        examples = [one.values for one in dropped if one.reason == reason][:_MOST_LISTED]
        listed = "; ".join([*examples, "…"] if count > _MOST_LISTED else examples)
        yield f"Dropped {counted(count, 'draw')}, where {reason}: {listed}"
