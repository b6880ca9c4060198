"""Options A to E for a question: its key, and what the named mistakes give."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

import sympy

from srmcalc.exact.measure import Value, as_expr
from srmcalc.exact.writing import brief, decimal, is_readable, numeral
from srmcalc.marking.marker import Key
from srmcalc.marking.rounding import Verdict
from srmcalc.problems.choices import LETTERS, is_right_option
from srmcalc.problems.concepts import Concept
from srmcalc.problems.rounds import Rounds

_MOST_OPTIONS = 5


def options_for(key: Key, random: Random, first: list[str]) -> dict[str, str]:
    """`first` are mistakes whose values must be among the options."""
    subject = key.problem.subject
    if isinstance(key.value, str):
        words = subject.selections if isinstance(subject, Concept) else ["up", "down", "none"]
        wrong = [word for word in words if word != key.value]
        options = [key.value, *random.sample(wrong, min(len(wrong), _MOST_OPTIONS - 1))]
    else:
        options = _numbers(key, random, first)
    random.shuffle(options)
    return dict(zip(LETTERS, options, strict=False))


def _numbers(key: Key, random: Random, first: list[str]) -> list[str]:
    slips = random.sample(key.slips, len(key.slips))
    slips.sort(key=lambda slip: slip.mistake not in first)
    by_mistake = {slip.mistake: slip for slip in slips}
    values = {decimal(key.value): as_expr(key.value)}
    for value in (*(slip.value for slip in (*by_mistake.values(), *slips)), *_decoys(key)):
        text = decimal(value)
        distinct = key.mark(text).verdict == Verdict.WRONG and not is_right_option(text, key.value)
        if distinct and len(values) < _MOST_OPTIONS:
            values.setdefault(text, as_expr(value))
    # One form for all, since the only tidy fraction among decimals would give itself away.
    if all(value.is_Rational and is_readable(value) for value in values.values()):
        terminating = all(10**4 % value.q == 0 for value in values.values())
        return [(numeral if terminating else brief)(value) for value in values.values()]
    return list(values)


def _decoys(key: Key) -> Iterator[Value]:
    """Where named mistakes are too few: another split's or row's value, a lost sign, 0 or ±1."""
    subject = key.problem.subject
    if isinstance(subject, Rounds) and key.quantity == "threshold":
        split = subject.run.rounds[-1].tree.split
        assert split
        column = subject.run.plan.data.features[split.feature]
        for below, above in pairwise(column.order):
            if column.values[below] < column.values[above]:
                yield subject.run.plan.method.thresholds.split(column, below, above).threshold
        return
    if isinstance(subject, Rounds):
        yield from (value for value in subject.values(key.quantity) if not isinstance(value, str))
    if key.quantity not in ("p", "mu", "loss"):
        yield from (-as_expr(value) for value in (key.value, *(slip.value for slip in key.slips)))
    yield from map(sympy.Integer, (0, 1, -1) if key.quantity not in ("p", "mu") else (1,))
