"""The fields of a tree problem, and the plan that they are read into."""

import re
from functools import partial
from typing import NamedTuple

import numpy as np
import sympy
from msgspec import Struct
from sympy import Expr

from srmcalc.data.cells import Cells, is_numeral
from srmcalc.data.classes import class_named
from srmcalc.data.dataset import Column, Dataset
from srmcalc.data.fields import DATA_FIELDS, POSITIVE_FIELD, TEXT_FIELD
from srmcalc.data.reading import Rows, read_rows
from srmcalc.data.resamples import read_folds, read_samples
from srmcalc.data.targets import as_classes, holds_classes, is_a_label, responses_under
from srmcalc.errors import InputError, suggestion
from srmcalc.files.fields import (
    FLAG,
    Field,
    Fields,
    choice,
    folded_level,
    folded_name,
    modest_number,
    one_amount,
    unread,
)
from srmcalc.files.nodes import Node
from srmcalc.kinds.impurity.kind import BASE_FIELD
from srmcalc.kinds.pruning.rules import CV_ERROR, PENALISED
from srmcalc.kinds.tree.responses import Amounts, Classes, Response
from srmcalc.losses.catalogue import SQUARED
from srmcalc.maths.writing import brief
from srmcalc.option_help import Group
from srmcalc.subjects.rounds import STEPS_FIELD, read_steps
from srmcalc.trees.growing import Size
from srmcalc.trees.impurity import GINI, measures
from srmcalc.trees.reading import (
    LEAVES_FIELD,
    SIZE_FIELDS,
    TREE_FIELDS,
    GivenTree,
    read_size,
    read_trees,
)
from srmcalc.trees.tree import Tree
from srmcalc.working.steps import Quantity

_REGION = re.compile(r"(?:R|region|leaf|node)[_ ]?[0-9]+|\?", re.IGNORECASE)

AS_A_TREE, AS_A_PARTITION, AS_R_PRINTS_IT = "tree", "partition", "r"

_CRITERION = Field(
    "criterion",
    choice((Amounts.criterion, *measures())),
    "rss; or for classes gini, entropy or error.",
)
_PRUNE = Field("prune", FLAG, "Show the weakest-link sequence.")
_ALPHA = Field("alpha", one_amount(), "Prune to the best subtree at this α.")
_SHOW = Field("show", choice((AS_A_TREE, AS_A_PARTITION, AS_R_PRINTS_IT)))
FIELDS: list[Field] = [
    *DATA_FIELDS,
    LEAVES_FIELD._replace(help="The most leaves; 4 by default."),
    _CRITERION,
    _PRUNE,
    _ALPHA,
    Field("folds", unread("NUMBER"), "Prune by cross-validation: how many folds, or their column."),
    Field("bootstrap", unread("LIST"), "A bagged tree's rows, from 1. Repeats.", repeats=True),
    _SHOW,
    *SIZE_FIELDS,
    *TREE_FIELDS,
    BASE_FIELD._replace(group=Group.TREES),
    STEPS_FIELD,
]


class Leaf(NamedTuple):
    """A leaf of a given tree. It has a value, or else a name, and then the data fill it."""

    name: str = ""
    value: Expr | str | None = None


class LabelledTree(NamedTuple):
    tree: Tree
    leaves: list[Leaf]

    @property
    def names(self) -> list[str]:
        return [leaf.name.strip("?") or f"R{n}" for n, leaf in enumerate(self.leaves, 1)]


class TreePlan(Struct, frozen=True, eq=False):
    rows: Rows
    response: Response
    size: Size
    base: Expr
    trees: tuple[LabelledTree, ...]  # Given, in place of one that is grown.
    alpha: Expr | None
    shows_pruning: bool
    steps: bool | None  # Whether the whole working was asked for, or only a summary.
    folds: tuple[np.ndarray, ...] = ()  # The rows that each holds out.
    samples: tuple[np.ndarray, ...] = ()  # The rows that each bagged tree is grown on.
    shown_as: str = AS_A_TREE  # How a question puts it.

    @property
    def data(self) -> Dataset:
        return self.rows.training

    @property
    def title(self) -> str:
        return "Bagged trees" if self.is_bagged else self.response.title

    @property
    def is_bagged(self) -> bool:
        return len(self.trees) > 1 or bool(self.samples)

    @property
    def stages(self) -> range:
        return range(len(self.trees) or len(self.samples) or 1)

    def rows_fitted(self, stage: int) -> np.ndarray:
        return self.samples[stage] if self.samples else np.arange(len(self.data))

    @property
    def can_be_pruned(self) -> bool:
        return bool(self.data.target) and not self.is_bagged

    @property
    def is_pruned(self) -> bool:
        return self.alpha is not None or bool(self.folds)

    @property
    def chosen_by(self) -> Quantity:
        """The quantity by which the best subtree is chosen."""
        return CV_ERROR if self.folds and self.alpha is None else PENALISED

    @property
    def is_short(self) -> bool:
        return len(self.data) <= 30

    @property
    def known_columns(self) -> Dataset:
        """Some rows from which each feature's type and levels can be told."""
        return self.data if len(self.data) else self.rows.new or self.data


def read_plan(fields: Fields) -> TreePlan:
    criterion = fields.get(_CRITERION, "")
    rows = read_rows(fields, partial(_read_target, fields, criterion), needs_rows=False)
    data, given, base = rows.training, read_trees(fields, rows), fields.get(BASE_FIELD, sympy.E)
    if not given and not data.features:
        raise InputError("the data need a feature column as well as the target.", fields.where)
    if not given and not data.target:
        raise InputError("the data have no column y, which is needed to grow a tree.")
    for name in (
        name for name in ("leaves", "splits", "depth", "min_leaf") if given and name in fields
    ):
        raise InputError(
            f"a given tree has its own size. Leave out {fields.spelt(name)}.", fields[name].where
        )
    shown_as = fields.get(_SHOW, AS_A_TREE)
    if (way := fields.one_of("folds", "bootstrap")) and (given or shown_as != AS_A_TREE):
        other = fields.spelt("tree" if given else "show")
        raise InputError(f"this grows trees of its own. Leave out {other}.", fields[way].where)
    if shown_as == AS_R_PRINTS_IT and (len(given) > 1 or not data.target):
        raise InputError("R prints one tree, with data that have responses.", fields["show"].where)
    prunes = "alpha" in fields or "folds" in fields or fields.get(_PRUNE, False)
    if prunes and (len(given) > 1 or "bootstrap" in fields or not data.target):
        raise InputError("pruning needs one tree, and data with responses.", fields.where)
    leaves = [leaf for one in given for leaf in one.leaves]
    response: Response = Amounts()
    if _predicts_classes(data, criterion, leaves):
        names = _class_names(data, leaves)
        response = Classes(names, measures(base)[criterion or GINI.name])
    is_refitted = prunes or shown_as == AS_R_PRINTS_IT
    return TreePlan(
        rows=rows,
        response=response,
        size=read_size(fields, len(data), default_leaves=4),
        base=base,
        trees=tuple(_labelled(one, response, data, is_refitted) for one in given),
        alpha=fields.get(_ALPHA, None),
        shows_pruning=prunes,
        steps=read_steps(fields),
        folds=read_folds(fields, data),
        samples=read_samples(fields, data),
        shown_as=shown_as,
    )


def _read_target(
    fields: Fields, criterion: str, cells: Cells, counted_rows: np.ndarray
) -> tuple[Column, tuple[str, ...]]:
    positive = fields.get(POSITIVE_FIELD, "")
    is_text = folded_name(cells.name) in map(folded_name, fields.get(TEXT_FIELD, ()))
    if criterion == Amounts.criterion or not (
        criterion or positive or is_text or holds_classes(cells)
    ):
        return responses_under(SQUARED, positive, cells, counted_rows)
    return as_classes(cells, counted_rows)


def _predicts_classes(data: Dataset, criterion: str, leaves: list[Node]) -> bool:
    if data.target:
        return bool(data.target.levels)
    if criterion:
        return criterion != Amounts.criterion
    labels = [leaf for leaf in leaves if is_a_label(leaf.text)]
    if labels and any(is_numeral(leaf.text) for leaf in leaves):
        fault = f"the leaf {labels[0].text} is a word, and others are numbers"
        raise InputError(f"{fault}. Give it a number, or add data to fill it.", labels[0].where)
    return bool(labels)


def _class_name(leaf: Node) -> str:
    return brief(modest_number(leaf)) if is_numeral(leaf.text) else leaf.text.strip("'\"")


def _class_names(data: Dataset, leaves: list[Node]) -> tuple[str, ...]:
    if not data.target:
        names = {folded_level(name): name for name in map(_class_name, reversed(leaves))}
        return tuple(names[field_name] for field_name in sorted(names))
    classes = data.target.levels
    unknown = [leaf for leaf in leaves if not class_named(leaf.text, classes)]
    for leaf in unknown:
        is_a_name = len(unknown) == len(leaves) and not is_numeral(leaf.text)
        if not (is_a_name or _REGION.fullmatch(leaf.text)):
            nearest = suggestion(leaf.text, classes)
            advice = "A leaf that the data are to fill is R1, R2 and so on."
            raise InputError(f"no row has the class {leaf.text}. {nearest} {advice}", leaf.where)
    return classes


def _labelled(
    given: GivenTree, response: Response, data: Dataset, is_refitted: bool
) -> LabelledTree:
    """A given tree with its leaves read. `is_refitted` drops their values, as pruning needs."""
    leaves = [_leaf(node, response, data) for node in given.leaves]
    if is_refitted:
        leaves = [Leaf(leaf.name) for leaf in leaves]
    return LabelledTree(given.tree, leaves)


def _leaf(node: Node, response: Response, data: Dataset) -> Leaf:
    if isinstance(response, Classes):
        name = class_named(_class_name(node), response.names)
        return Leaf(value=name) if name else Leaf(node.text)
    is_a_name = node.text[:1].isalpha() and is_a_label(node.text)
    if data.target and (is_a_name or _REGION.fullmatch(node.text)):
        return Leaf(node.text)
    return Leaf(value=modest_number(node))
