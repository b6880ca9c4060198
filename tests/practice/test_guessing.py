"""No rule that ignores the mathematics does much better than chance.

SRMCALC_PAPERS gives a longer run, and `-s` shows each topic's best rule.
"""

import os
from collections import Counter
from contextlib import suppress

import pytest

from srmcalc.kinds import registry
from srmcalc.practice.order import Order, Wanted
from srmcalc.practice.paper import questions

PAPERS = int(os.environ.get("SRMCALC_PAPERS", "16"))
PLACES = range(5)


def guesses(texts):
    """For each rule, the options that it would choose among."""
    found = {f"position {place}": [place] for place in PLACES}
    with suppress(ValueError):  # The rest are for numbers.
        values = list(map(float, texts))
        scales = {
            "value": values,
            "size": [abs(value) for value in values],
            "digits": [len(f"{value:g}") for value in values],
            "distance from the mean": [abs(value - sum(values) / 5) for value in values],
        }
        for name, scale in scales.items():
            for rank, wanted in enumerate(sorted(scale)):
                found[f"{name} {rank}"] = [place for place in PLACES if scale[place] == wanted]
        paired = [value for value in values if value and -value in values]
        groups = {
            "in a pair": paired,
            "in no pair": [value for value in values if value not in paired],
            "smaller pair": [x for x in paired if abs(x) == min(map(abs, paired))],
            "larger pair": [x for x in paired if abs(x) == max(map(abs, paired))],
            "positive": [value for value in values if value > 0],
            "negative": [value for value in values if value < 0],
            "whole": [value for value in values if value % 1 == 0],
            "has a complement": [x for x in values if pytest.approx(1 - x, abs=0.002) in values],
        }
        for ratio in (2, 0.5, 10, 0.1):
            groups[f"has {ratio} times"] = [
                x for x in values if pytest.approx(ratio * x, 0.01) in values
            ]
        found |= {name: list(map(values.index, group)) for name, group in groups.items() if group}
    return found


@pytest.mark.sweep
@pytest.mark.parametrize("topic", [topic for topic in registry.topics() if topic != "derivations"])
def test_no_blind_rule_beats_27_percent(topic):
    papers = (
        questions(Order(seed, 9, (Wanted(topic),), exam=bool(seed % 2), choices=True))
        for seed in range(PAPERS)
    )
    every = [one.problem.parts[0].choices for _, paper in papers for one in paper]
    every = [choices for choices in every if len(choices.options) == 5]
    gains = Counter()
    for choices in every:
        key = list(choices.options).index(choices.right)
        for rule, places in guesses(list(choices.options.values())).items():
            gains[rule] += (key in places) / len(places) - 0.2
    ((rule, gain),) = gains.most_common(1)
    score = 0.2 + gain / len(every)
    print(f"{topic}: {score:.1%} of {len(every)} by {rule}")
    # The best of forty fair rules is itself this far above a fifth in a short run.
    assert score <= max(0.27, 0.2 + 3.5 * (0.16 / len(every)) ** 0.5), rule
