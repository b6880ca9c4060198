"""Class counts as they are typed: `30, 10 | 10, 30` is a split into two nodes."""

import re

import sympy
from sympy import Expr

from srmcalc import limits
from srmcalc.declarations import Field
from srmcalc.errors import InputError, located
from srmcalc.exact.measure import as_float
from srmcalc.exact.reader import read_list
from srmcalc.exact.writing import brief
from srmcalc.files.fields import Fields, modest_number
from srmcalc.files.nodes import Node

Counts = list[Expr]  # Of each class in one node.

BASE_FIELD = Field("base", "The base of entropy's logs; e by default.")

_EXAMPLE = "as in '30, 10 | 10, 30'"


def read_splits(node: Node) -> list[list[Counts]]:
    with located(node.where):
        if any(not isinstance(item.content, str) for item in node.items):
            raise InputError(f"write each split as text, with | between its nodes, {_EXAMPLE}.")
        texts = [item.text for item in node.items]
        if sum(map(len, texts)) > limits.COUNTS_LENGTH:
            raise InputError(f"this is over the limit of {limits.COUNTS_LENGTH:,} characters.")
        if any(
            re.fullmatch(r"[\d.]+,?", text) for text in texts
        ):  # One split that lost its quotes.
            texts = [", ".join(text.rstrip(",") for text in texts)]
        splits = [list(map(_counts, text.split("|"))) for text in texts]
        widths = sorted({len(counts) for split in splits for counts in split})
        if not widths or widths[0] < 2:
            raise InputError(f"a node needs a count for each of two or more classes, {_EXAMPLE}.")
        if len(widths) > 1:
            found = f"one node has {widths[0]} counts and another {widths[-1]}"
            raise InputError(f"{found}. Give every class a count in every node, even if it is 0.")
        if widths[0] > limits.CLASSES:
            raise InputError(f"this is over the limit of {limits.CLASSES} classes.")
    return splits


def _counts(text: str) -> Counts:
    text = text.strip().strip("()[]")
    if not text:
        raise InputError(f"a node is empty. Give its class counts, {_EXAMPLE}.")
    has_one_separator = re.fullmatch(r"[\d,.]+|[\d .]+", text)  # Then 100,200 is two counts.
    counts = read_list(", ".join(re.split("[, ]+", text)) if has_one_separator else text)
    for count in counts:
        if not count.is_Rational or not 0 <= as_float(count) <= limits.COUNT:
            raise InputError(f"a count is from 0 to {limits.COUNT:g}, and not {brief(count)}.")
    if not any(counts):
        raise InputError(f"the node {text} holds no rows, so it has no impurity. Leave it out.")
    return counts


def read_base(fields: Fields) -> Expr:
    base = modest_number(fields["base"]) if "base" in fields else sympy.E
    if base is not sympy.E and not (base.is_Integer and base > 1):
        raise InputError(
            "the base of the logs is e, or a whole number such as 2.", fields["base"].where
        )
    return base
