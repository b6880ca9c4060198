"""Options A to E for a question: its key, and what the named mistakes give."""

from collections.abc import Iterator
from itertools import chain
from random import Random

import sympy

from srmcalc.exact.measure import Value, as_expr
from srmcalc.exact.writing import NumberStyle, decimal, is_readable
from srmcalc.kinds.answers import Formulas, Words
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Verdict
from srmcalc.notation.printing import as_text
from srmcalc.problems.choices import LETTERS, is_right_option

_MOST_OPTIONS = 5


def options_for(key: Key, random: Random, first: list[str]) -> dict[str, str]:
    """`first` are mistakes whose values must be among the options."""
    if isinstance(key.asked.part.answer, Formulas):
        return {}
    if isinstance(words := key.asked.part.answer, Words):
        others = random.sample(words.options, len(words.options))
        texts = map(str, [key.value, *(slip.value for slip in key.slips), *others])
        options = list(dict.fromkeys(texts))[:_MOST_OPTIONS]
    else:
        options = _numbers(key, random, first)
    random.shuffle(options)
    return dict(zip(LETTERS, options, strict=False))


def _numbers(key: Key, random: Random, first: list[str]) -> list[str]:
    slips = random.sample(key.slips, len(key.slips))
    slips.sort(key=lambda slip: slip.mistake not in first)
    by_mistake = {slip.mistake: slip for slip in slips}
    values = {decimal(key.value): as_expr(key.value)}
    mistaken = (slip.exact_value for slip in (*by_mistake.values(), *slips))
    for value in chain(mistaken, _decoys(key)):
        if len(values) == _MOST_OPTIONS:
            break
        text = decimal(value)
        distinct = key.mark(text).verdict == Verdict.WRONG and not is_right_option(text, key.value)
        if distinct:
            values.setdefault(text, as_expr(value))
    # One form for all, since the only tidy fraction among decimals would give itself away.
    if all(value.is_Rational and is_readable(value) for value in values.values()):
        terminating = all(10**4 % value.q == 0 for value in values.values())
        style = NumberStyle(fractions=not terminating)
        return [as_text(style.short(value)) for value in values.values()]
    return list(values)


def _decoys(key: Key) -> Iterator[Value]:
    """Where named mistakes are too few: another split's or row's value, a lost sign, 0 or ±1."""
    yield from key.problem.subject.decoys(key.asked)
    if key.asked.part.step.quantity.bounds[0] < 0:
        yield from (
            -as_expr(value) for value in (key.value, *(one.exact_value for one in key.slips))
        )
        yield from map(sympy.Integer, (0, 1, -1))
    else:
        yield sympy.S.One
