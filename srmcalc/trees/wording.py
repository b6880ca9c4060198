"""A tree set out for a reader: its diagram, the search for each split, and importance."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from srmcalc.data.dataset import Dataset
from srmcalc.errors import counted
from srmcalc.maths.sentences import Text, Tone, convention, joined, say, toned
from srmcalc.maths.tree import Number, Percent
from srmcalc.maths.writing import NumberStyle
from srmcalc.trees.criterion import Statistic
from srmcalc.trees.growing import GrowingNode, Growth, Size
from srmcalc.trees.regions import region_text
from srmcalc.trees.search import Candidate
from srmcalc.trees.tree import Path, Split, Tree
from srmcalc.working.document import Abreast, Block, Diagram, Figure, Table
from srmcalc.working.showing import MOST_ROWS_NAMED, worked_out

TIE_RULE = "Of equally good splits, the first column's is taken, and then the lowest threshold."

TIED_SPLITS = convention("tied splits", TIE_RULE)
_MOST_ROWS_BY_HAND = 7  # In a node with no more, each statistic in the table is worked out.
_MOST_CANDIDATES = 8


def diagram(tree: Tree, leaves: Sequence[Text], reached: int | None = None) -> Diagram:
    """The tree with these labels on its leaves, and with any path to the leaf `reached` marked."""
    labels, taken = iter(leaves), None if reached is None else tree.paths()[reached]
    top: list[Diagram] = []
    # A stack and no recursion, since a tree with thousands of leaves can be as deep.
    pending = [(tree, "", top, taken)]
    while pending:
        node, side, siblings, path = pending.pop()
        branches: list[Diagram] = []
        label = node.split.text() if node.split else next(labels)
        siblings.append(Diagram(label, branches, side, is_on_the_path=path is not None))
        for child, passed in reversed(list(zip(node.children, (True, False), strict=False))):
            rest = path[1:] if path and path[0][1] == passed else None
            pending.append((child, "yes" if passed else "no", branches, rest))
    return top[0]


def given_trees(diagrams: Sequence[Figure]) -> Block:
    if len(diagrams) == 1:
        return diagrams[0]
    return Abreast({f"Tree {number}": one for number, one in enumerate(diagrams, 1)})


def path_text(path: Path) -> str:
    return ", then ".join(split.text(passed) for split, passed in path) or "no split"


def size_in_words(size: Size) -> str:
    words = f"{size.leaves} leaves" if size.leaves else f"depth {size.depth}"
    return f"{words}, with at least {size.min_leaf} rows a leaf" if size.min_leaf > 1 else words


def rows_in_words(rows: np.ndarray) -> str:
    if not 0 < len(rows) <= MOST_ROWS_NAMED:
        return counted(len(rows), "row")
    return f"{'row' if len(rows) == 1 else 'rows'} {_numbered(rows)}"


def searches(growth: Growth, style: NumberStyle, most: int | None = None) -> Iterator[Block]:
    for node in growth.searched[:most]:
        yield from _search(node, style.compact)
    if growth.is_tied:
        yield f"There was a tie. {TIE_RULE}"


def _search(node: GrowingNode, style: NumberStyle) -> Iterator[Block]:
    search, chosen = node.search, node.tree.split
    place = f"Where {region_text(node.path, node.grower.data)}" if node.path else "Over all rows"
    is_small = len(node.rows) <= _MOST_ROWS_BY_HAND and not node.path
    *others, measure = node.criterion.statistics()
    statistics, last = [_stated(one, style) for one in others], _stated(measure, style, is_small)
    sentence = "{place}, {statistics} and {last}."
    yield say(sentence, place=place, statistics=joined(statistics, ", "), last=last)
    if search.gain is None or (not chosen and search.gain <= node.criterion.noise):
        yield "No split is possible." if search.gain is None else "No split gains anything."
        return
    leading = search.leading(_MOST_CANDIDATES)
    statistics_of = {split: _statistics(node, split) for split in map(search.split, leading)}
    yield _candidates_table(node, leading, statistics_of, style)
    if search.count > len(leading):
        yield f"These are the best {len(leading)} of {search.count:,} candidates."
    if not chosen:
        yield "This node stays a leaf."
        return
    is_by_hand = len(node.rows) <= _MOST_ROWS_BY_HAND and len(leading) < _MOST_ROWS_BY_HAND
    sides_by_calculation: dict[Text, list[str]] = defaultdict(list)
    if chosen not in statistics_of:  # It was someone else's choice, and is not among the best.
        statistics_of[chosen] = _statistics(node, chosen)
    for split in map(search.split, leading) if is_by_hand else [chosen]:
        sides = statistics_of[split].of_each_side
        for passed, (*_, statistic) in zip((True, False), sides, strict=True):
            if statistic.worked:
                sides_by_calculation[_stated(statistic, style, with_calculation=True)].append(
                    split.text(passed)
                )
    for worked, rules in sides_by_calculation.items():
        yield say("Where {rules}, {sum}.", rules=", and where ".join(rules), sum=worked)
    split_statistics = statistics_of[chosen].of_the_split
    stated = (_stated(one, style, with_calculation=True) for one in split_statistics)
    yield say("After the chosen split, {statistics}.", statistics=joined(stated, ", and "))


class _Statistics(NamedTuple):
    of_each_side: list[list[Statistic]]
    of_the_split: list[Statistic]


def _statistics(node: GrowingNode, split: Split) -> _Statistics:
    sides = node.sides_of(split)
    of_each_side = [node.criterion.on(np.sort(rows)).statistics() for rows in sides]
    return _Statistics(of_each_side, node.split_statistics(*sides))


def _candidates_table(
    node: GrowingNode,
    candidates: list[Candidate],
    statistics_of: Mapping[Split, _Statistics],
    style: NumberStyle,
) -> Table:
    """A table with two lines for each split, one for each side, and the split's statistics."""
    names_rows = len(node.rows) <= _MOST_ROWS_BY_HAND
    lines: list[list[Text]] = []
    for candidate in candidates:
        split, parts = node.search.split(candidate), node.search.parts(candidate)
        sides, split_statistics = statistics_of[split]
        is_chosen = split == node.tree.split
        outcome = ""
        if node.search.equals_best(node.search.gain_of(*parts)):
            outcome = "chosen" if is_chosen else "tie" if node.tree.split else "best"
        totals = [*(style.rounded(statistic.value) for statistic in split_statistics), outcome]
        for passed, rows, statistics in zip((True, False), parts, sides, strict=True):
            cells: list[Text] = [
                split.text(passed),
                _numbered(rows) if names_rows else Number(str(len(rows))),
                *(style.rounded(statistic.value) for statistic in statistics),
                *([""] * len(totals) if passed else totals),
            ]
            lines.append([toned(cell, Tone.GOOD) for cell in cells] if is_chosen else cells)
    names = [statistic.heading for statistic in (*sides[0], *split_statistics)]
    return Table(["side", "rows" if names_rows else "size", *names, ""], lines)


def _stated(statistic: Statistic, style: NumberStyle, with_calculation: bool = False) -> Text:
    """A statistic as a clause, such as "the RSS is 17"."""
    worked = statistic.worked if with_calculation else None
    return say(
        "{name} is {value}", name=statistic.name, value=worked_out(worked, statistic.value, style)
    )


def _numbered(rows: np.ndarray) -> str:
    return ", ".join(str(row + 1) for row in sorted(rows))


def importance_table(data: Dataset, shares: np.ndarray) -> Table:
    """A table of the features that were used, by their share of the gain, the largest first."""
    ranked = sorted(zip(data.features, shares.tolist(), strict=True), key=lambda pair: -pair[1])
    rows: list[list[Text]] = [
        [name, Percent((Number(f"{100 * share:.1f}"),))] for name, share in ranked if share
    ]
    return Table(["feature", "share of the gain"], rows)
