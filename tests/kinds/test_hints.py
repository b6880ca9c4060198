"""A hint is a whole sentence, says something new, and does not give the answer away."""

import re

import pytest
from support import problem

from srmcalc.kinds import registry
from srmcalc.maths.sentences import plain_text
from srmcalc.maths.writing import decimal
from srmcalc.practice.order import Order, Wanted
from srmcalc.practice.paper import Setter
from srmcalc.views.problems import hints


def hints_of(**fields):
    return list(map(plain_text, hints(problem(**fields))))


@pytest.mark.parametrize("template", registry.templates(), ids=lambda one: one.name)
def test_every_template(template):
    slot = Wanted(template.topics[-1], template.levels[-1])
    question = Setter(Order(5, 1)).fresh([template], slot, "q")
    said = list(map(plain_text, hints(question.problem)))
    assert said and len(set(said)) == len(said)
    for hint in said:
        assert re.fullmatch(r"[A-Z][^`]* \S+ [^`]*[.?]", hint), hint
        assert not re.search(r"logistic(01|pm1)|^Use [^ ]+ - [^ ]+\.$", hint), hint
    found = " ".join(hint.partition(" gives ")[2] for hint in said if "chain" not in hint)
    shown = re.findall(
        r"-?[0-9]+(?:\.[0-9]+)?(?![0-9./)])", re.sub(r"split .*?\. |/\d+", "", found)
    )
    answers = [key.value for key in question.keys if not isinstance(key.value, str)]
    assert {decimal(value) for value in answers}.isdisjoint(shown)


def test_absolute_error_is_not_told_to_use_the_raw_residual():
    first, last = hints_of(loss="absolute", y=10, F=7)
    assert first.endswith("That gives y - F = 3.") and "too low or too high" in last


@pytest.mark.parametrize("ask", ["least_cost", "size"])
def test_the_costs_are_not_listed_when_the_least_is_asked(ask):
    said = hints_of(leaves=[3, 2, 1], rss=[100, 130, 200], alpha=41, ask=ask)
    assert not re.search("223|212|241", " ".join(said))


def test_a_step_on_the_way_is_given_with_its_name():
    assert "That gives p = 3/4." in hints_of(loss="logistic01", y=1, F="log 3")[1]


def test_a_later_round_is_not_told_the_rule_again():
    data = {"x": [1, 2, 3], "y": [2, 10, 12]}
    said = hints_of(loss="squared", data=data, rate=0.5, rounds=2, ask="mse")
    assert "r again from the new ones. That gives r = 1, 4.5 and 6.5." in " ".join(said)


def test_a_list_with_any_rounded_value_is_not_said_to_be_equal():
    said = " ".join(hints_of(loss="logistic01", y=[1, 0], F=["log 7", -1.5]))
    assert "That gives p ≈ 0.875 and 0.1824." in said
