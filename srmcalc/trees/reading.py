"""Reading a given tree, as `if age < 50 then 120 else 240` or YAML, or the size of one to fit."""

import re
import unicodedata
from difflib import get_close_matches
from typing import NamedTuple

from msgspec.structs import replace

from srmcalc import limits
from srmcalc.data.dataset import Column, Dataset
from srmcalc.data.reading import Rows
from srmcalc.errors import InputError, located
from srmcalc.files.fields import Field, Fields, folded_level, known_name, unread, whole_number
from srmcalc.files.nodes import Node
from srmcalc.maths.measure import as_float
from srmcalc.maths.reader import read_number
from srmcalc.option_help import Group
from srmcalc.trees.growing import Size
from srmcalc.trees.tree import UPPER_BOUNDS, Split, Tree

_SPLITS = Field(
    "splits",
    whole_number(1, limits.LEAVES - 1),
    "Or the most splits in a tree: ISLR's d.",
    Group.TREES,
)
_DEPTH = Field("depth", whole_number(1, limits.DEPTH), "Or the most levels in a tree.", Group.TREES)
_MIN_LEAF = Field(
    "min_leaf", whole_number(1, 10**9), "The fewest rows in a leaf; 1 by default.", Group.TREES
)
LEAVES_FIELD = Field("leaves", whole_number(2, limits.LEAVES))  # Each kind words its help.
SIZE_FIELDS = (_SPLITS, _DEPTH, _MIN_LEAF)
TREE_FIELDS = (
    Field(
        "tree",
        unread("TEXT"),
        "A given tree: if x < 5 then 1 else 2. Repeats.",
        Group.TREES,
        repeats=True,
    ),
    Field("trees", unread("TEXT"), repeats=True),
)

_WORDS = re.compile(r"((?<![\w.])(?:if|then|else)(?!\w))", re.IGNORECASE)
_TEST = re.compile(
    r"(?P<feature>[^<>=≤≥]+?)(?P<sign><=|>=|==?|[<>≤≥]|\sin(?=\s*[{(\[]))(?P<value>.+)", re.DOTALL
)
_NAMED_THRESHOLD = re.compile(r"[cst]_?[0-9]{1,2}")
_PRINTED_TREE = re.compile(r"[<>≤≥].*\n|\bleaf=|\byes=|\|---")
_SIGNS = {"≤": "<=", "≥": ">=", "==": "="}
_EXAMPLE = "as in: if age < 50 then 120 else 240"


class GivenTree(NamedTuple):
    tree: Tree
    leaves: list[Node]  # As they were typed, from the left.


def read_trees(fields: Fields, rows: Rows) -> list[GivenTree]:
    if not (name := fields.one_of("trees", "tree")):
        return []
    if not 0 < len(fields[name].items) <= limits.ROUNDS:
        raise InputError(f"give from 1 to {limits.ROUNDS:,} trees.", fields[name].where)
    data = rows.new if rows.new and not len(rows.training) else rows.training
    trees = [read_tree(node, data) for node in fields[name].items]
    splits = (given.tree.split for given in trees if given.tree.split)
    if len(data) and not data.features and (split := next(splits, None)):
        message = f"this tests {split.feature}, and the data have no such column. Add it."
        raise InputError(message, fields[name].where)
    return trees


def read_tree(node: Node, data: Dataset) -> GivenTree:
    tree, leaves = _subtree(node, data)
    with located(node.where):
        return GivenTree(_with_names_placed(tree), leaves)


def _with_names_placed(tree: Tree) -> Tree:
    """Give each named threshold a value, inside the region that its test divides."""
    splits = [node.split for node, _ in tree.nodes() if node.split]
    named = {split.feature for split in splits if split.name}
    if any(split.feature in named and not split.name for split in splits):
        raise InputError("give all of a feature's thresholds as numbers, or all as names.")
    cuts: dict[tuple[str, str], float] = {}
    for node, path in tree.nodes() if named else ():
        if not (node.split and node.split.name):
            continue
        feature, low, high = node.split.feature, 0.0, 1.0
        for above, passed in (step for step in path if step[0].feature == feature):
            cut = cuts[feature, above.name]
            low, high = (low, cut) if above.comparison_if(passed) in UPPER_BOUNDS else (cut, high)
        low = max([low, *(x for (own, _), x in cuts.items() if own == feature and x < high)])
        cuts.setdefault((feature, node.split.name), (low + high) / 2)

    def placed(node: Tree) -> Split | None:
        split = node.split
        return (
            replace(split, cut=cuts[split.feature, split.name]) if split and split.name else split
        )

    return tree.rebuilt(placed)


def _subtree(node: Node, data: Dataset) -> GivenTree:
    if not isinstance(node.content, dict):
        if not _WORDS.search(node.text):
            if _PRINTED_TREE.search(node.text):
                message = f"a library's printout is not read. Write the tree {_EXAMPLE}."
                raise InputError(message, node.where)
            return GivenTree(Tree(), [node])
        with located(node.where):
            node = _nested(node)
    fields = Fields.from_node(node, ("if", "then", "else"))
    yes, no = _subtree(fields["then"], data), _subtree(fields["else"], data)
    tree = Tree(read_test(fields["if"], data), (yes.tree, no.tree))
    return GivenTree(tree, yes.leaves + no.leaves)


def _nested(typed: Node) -> Node:
    """Parse a one-line tree into nested if, then and else. Brackets round a subtree are ignored."""
    pieces = _WORDS.split(typed.text)
    words, texts = [word.lower() for word in pieces[1::2]], pieces[::2]
    position = 0

    def expect(word: str) -> None:
        nonlocal position
        if words[position : position + 1] != [word]:
            raise InputError(f"`{word}` is missing after {texts[position].strip()!r}, {_EXAMPLE}.")
        position += 1

    def subtree(depth: int) -> Node:
        if depth > limits.DEPTH:
            raise InputError(f"this tree nests more than {limits.DEPTH} deep.")
        if leaf := _trimmed(texts[position]):
            return Node(leaf, typed.where)
        if words[position : position + 1] != ["if"]:
            raise InputError(f"a leaf's value is missing, {_EXAMPLE}.")
        expect("if")
        parts = {"if": Node(_trimmed(texts[position]), typed.where)}
        for word in ("then", "else"):
            expect(word)
            parts[word] = subtree(depth + 1)
        return Node(parts, typed.where)

    tree = subtree(0)
    if position < len(words):
        raise InputError(f"there is one `{words[position]}` too many. Write a tree {_EXAMPLE}.")
    return tree


def _trimmed(text: str) -> str:
    """The text without punctuation around it, or brackets of a larger part of the tree."""
    text = text.strip(" \t\n,;:")
    opened = sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
    if opened > 0 and text[0] in "([{":
        return _trimmed(text[1:])
    if opened < 0 and text[-1] in ")]}":
        return _trimmed(text[:-1])
    return text


def read_test(node: Node, data: Dataset) -> Split:
    with located(node.where):
        in_brackets = re.fullmatch(r"\(([^()]*)\)", node.text)
        if not (test := _TEST.fullmatch(in_brackets[1] if in_brackets else node.text)):
            raise InputError("a test is a column, one of < <= > >= = in, and a value: age < 50.")
        name, value = test["feature"].strip(), test["value"].strip()
        sign = _SIGNS.get(test["sign"], test["sign"]).strip()
        if not data.features:  # Then nothing says what the columns hold, but the tests themselves.
            return _test_of_any_column(name, sign, value)
        name = known_name(name, data.features, "column", node.where)
        column = data.features[name]
        is_a_list = sign == "in" or (sign == "=" and "," in value)
        if column.levels or is_a_list:
            if sign not in ("=", "in"):
                raise InputError(f"{name} holds text, so its only tests are = and in.")
            return Split(name, "=", levels=_levels(value, column))
        if _NAMED_THRESHOLD.fullmatch(value):
            raise InputError(f"no row can be compared with {value}. Give it as a number.")
        threshold = read_number(value)
        return Split(name, sign, threshold, as_float(threshold))


def _test_of_any_column(name: str, sign: str, value: str) -> Split:
    if sign in ("=", "in"):
        return Split(name, "=", levels=_listed(value))
    if _NAMED_THRESHOLD.fullmatch(plain := unicodedata.normalize("NFKC", value).lower()):
        return Split(name, sign, name=plain.replace("_", ""))
    threshold = read_number(value)
    return Split(name, sign, threshold, as_float(threshold))


def _listed(typed: str) -> tuple[str, ...]:
    listed = typed[1:-1] if typed[0] + typed[-1] in ("{}", "()", "[]") else typed
    levels = tuple(filter(None, (one.strip(" '\"") for one in re.split(",| or ", listed))))
    if not levels:
        raise InputError("this test names no level.")
    return levels


def _levels(typed: str, column: Column) -> tuple[str, ...]:
    known = {folded_level(level): level for level in column.levels}
    if folded_level(typed.strip("'\"")) in known:
        return (typed.strip("'\""),)
    levels = _listed(typed)
    for level in levels:
        if not column.levels:
            read_number(level)
        elif folded_level(level) not in known:
            _check_not_misspelt(level, known)
    return levels


def _check_not_misspelt(level: str, known: dict[str, str]) -> None:
    """Refuse a level that looks like a misspelling of a known one, or like two tests.

    A tree may test a level that these rows lack, and Zone12 beside Zone1 is no misspelling.
    """
    if " and " in level:
        raise InputError("a test is of one column. Put commas between levels, or nest a test.")
    for nearest in get_close_matches(folded_level(level), known, n=1, cutoff=0.85):
        if re.sub(r"\d", "", nearest) != re.sub(r"\d", "", folded_level(level)):
            raise InputError(f"no row has the level {level}. Did you mean {known[nearest]}?")


def read_size(fields: Fields, rows: int, default_leaves: int) -> Size:
    min_leaf = fields.get(_MIN_LEAF, 1)
    match fields.one_of("leaves", "splits", "depth"):
        case "depth":
            depth = fields.read(_DEPTH)
            if min(2**depth, rows // min_leaf) > limits.LEAVES:
                message = f"such a tree could pass the limit of {limits.LEAVES:,} leaves. Lower it."
                raise InputError(message, fields["depth"].where)
            return Size(None, depth, min_leaf)
        case "splits":
            return Size(1 + fields.read(_SPLITS), None, min_leaf)
    return Size(fields.get(LEAVES_FIELD, default_leaves), None, min_leaf)
