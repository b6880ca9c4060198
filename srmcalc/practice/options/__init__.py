"""Five options for a question, which give nothing away to one who has not worked it."""

from random import Random

from srmcalc.kinds.answers import Formulas, Words
from srmcalc.kinds.generator import Spec
from srmcalc.marking.keys import Key
from srmcalc.practice.options.numbers import OPTIONS, close_values
from srmcalc.practice.options.ranges import ranges
from srmcalc.problems.choices import LETTERS, NOT_GIVEN

_SHARE_OF_RANGES, _SHARE_WITH_ONE_LEFT_OUT = 0.2, 0.15


def options_for(key: Key, random: Random, mistake: str, in_every_form: bool) -> Spec:
    """The value of `mistake`, if one is named, is among them. A formula has none."""
    answer = key.asked.askable.answer
    may_vary = in_every_form and not mistake
    if isinstance(answer, Formulas):
        return {}
    if isinstance(answer, Words):
        options = _words(key, answer, random)
        may_vary = may_vary and len(answer.options) > OPTIONS
    elif may_vary and random.random() < _SHARE_OF_RANGES and (spans := ranges(key, random)):
        return dict(zip(LETTERS, spans, strict=False))
    else:
        options = close_values(key, random, mistake)
    if may_vary and len(options) == OPTIONS and random.random() < _SHARE_WITH_ONE_LEFT_OUT:
        del options[random.randrange(OPTIONS)]  # One time in five, it is the key that goes.
    if len(options) == OPTIONS - 1:
        options.append(NOT_GIVEN)
    return dict(zip(LETTERS, options, strict=False))


def _words(key: Key, words: Words, random: Random) -> list[str]:
    others = random.sample(words.options, len(words.options))
    texts = map(str, [key.value, *(slip.value for slip in key.slips), *others])
    chosen = list(dict.fromkeys(texts))[:OPTIONS]
    if set(chosen) <= set(words.options):
        return sorted(chosen, key=words.options.index)
    return random.sample(chosen, len(chosen))
