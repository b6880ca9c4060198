"""Five options for a question: words, numbers or ranges, and at times "not given"."""

from random import Random
from typing import NamedTuple

from srmcalc.marking.keys import Key
from srmcalc.practice.close_values import OPTIONS, CloseValues
from srmcalc.practice.pool import Pool
from srmcalc.practice.ranges import ranges
from srmcalc.problems.choices import LETTERS, NOT_GIVEN
from srmcalc.subjects.askables import Formulas, Words
from srmcalc.subjects.templates import Spec

_SHARE_WITH_ONE_LEFT_OUT = 0.15
_SHARE_OF_RANGES = 0.3  # Among the questions whose wrong options would have to be made up.


class Wishes(NamedTuple):
    """What is wanted of a question's options."""

    mistake: str = ""  # One that must lead to a wrong option.
    in_every_form: bool = False  # Whether they may be ranges, or leave the answer out.


PLAIN = Wishes()


def options_for(key: Key, random: Random, wishes: Wishes) -> Spec:
    """A key's lettered options, if it can have any. Figures have their own."""
    answer = key.asked.askable.answer
    may_leave_one_out = wishes.in_every_form and not wishes.mistake
    if isinstance(answer, Formulas) or (isinstance(answer, Words) and answer.figure):
        return {}
    if isinstance(answer, Words) and answer.in_the_exam and wishes.in_every_form:
        return dict(zip(LETTERS, _a_fixed_list(str(key.value), answer, random), strict=False))
    if isinstance(answer, Words):
        options = _words(key, answer, random)
        may_leave_one_out = may_leave_one_out and len(answer.options) > OPTIONS
    else:
        pool = Pool(key, random)
        options = CloseValues(pool, random, wishes.mistake, may_invent=False).options()
        may_be_ranges = not options and wishes.in_every_form and random.random() < _SHARE_OF_RANGES
        if may_be_ranges and (spans := ranges(key, random, pool.others)):
            return dict(zip(LETTERS, spans, strict=False))
        if not options:
            options = CloseValues(pool, random, wishes.mistake, may_invent=True).options()
    if may_leave_one_out and len(options) == OPTIONS and random.random() < _SHARE_WITH_ONE_LEFT_OUT:
        del options[random.randrange(OPTIONS)]  # One time in five, it is the key that goes.
    if len(options) == OPTIONS - 1:
        options.append(NOT_GIVEN)
    return dict(zip(LETTERS, options, strict=False))


def _a_fixed_list(right: str, words: Words, random: Random) -> list[str]:
    """One of the exam's lists. One time in five it lacks the key, so that no letter is favoured."""
    is_given = random.randrange(OPTIONS) > 0
    (options,) = (one for one in words.in_the_exam if (right in one) == is_given)
    return [*options, NOT_GIVEN]


def _words(key: Key, words: Words, random: Random) -> list[str]:
    others = random.sample(words.options, len(words.options))
    slips = (one.value for one in key.slips if words.is_open or one.value in words.options)
    # An open answer may be right in other words, as x ≤ 2.5 is for x < 2.5.
    texts = (words.read(str(one)) for one in (key.value, *slips, *others))
    chosen = list(dict.fromkeys(texts))[:OPTIONS]
    if set(chosen) <= set(words.options):
        return sorted(chosen, key=words.options.index)
    return random.sample(chosen, len(chosen))
