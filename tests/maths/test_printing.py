from xml.etree import ElementTree

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from reference import value_of

from srmcalc.losses.typed import read_typed_formula
from srmcalc.maths import tree
from srmcalc.maths.parser import maths, parse
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import plain_text, say
from srmcalc.maths.tokens import PROSE
from srmcalc.maths.tutors_words import prose
from srmcalc.maths.typesetting import as_latex, as_mathml

NAMES = {tree.Name("y"): 1.7, tree.Name("F"): 0.6, tree.Name("mu"): 2.3}


def compounds(inner):
    pair, several = st.tuples(inner, inner), st.lists(inner, min_size=2, max_size=3).map(tuple)
    return st.one_of(
        inner.map(tree.negative),
        *(several.map(kind) for kind in (tree.Sum, tree.Product, tree.Juxtaposition)),
        *(pair.map(kind) for kind in (tree.Quotient, tree.Power)),
        st.builds(tree.Call, st.tuples(inner), st.sampled_from(["abs", "sqrt", "log"])),
    )


atoms = st.sampled_from([*NAMES, tree.E, *map(tree.Number, ["2", "0.5", "3e-1"])])
trees = st.recursive(atoms, compounds, max_leaves=7)


@given(trees)
@settings(max_examples=600)
def test_printed_text_is_read_back_with_the_same_value(original):
    try:
        expected = value_of(original, NAMES)
    except (ArithmeticError, ValueError, TypeError):
        assume(False)
    assert value_of(parse(as_text(original), PROSE), NAMES) == pytest.approx(expected)


@given(trees)
def test_markup_is_well_formed(original):
    assert ElementTree.fromstring(as_mathml(original)).tag == "math"
    latex = as_latex(original)
    assert latex.count(r"\left") == latex.count(r"\right") and latex.count("{") == latex.count("}")


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("(y-F)**2", "(y-F)^{2}"),
        ("|y-F|/2", r"\frac{\vert y-F\vert }{2}"),
        (r"\frac12 F", r"\frac{1}{2}\,F"),
        ("-y/(1 + e^-F)", r"-\frac{y}{1+e^{-F}}"),
        ("(y/F)^2", r"\left(\frac{y}{F}\right)^{2}"),
    ],
)
def test_latex(typed, latex):
    assert as_latex(read_typed_formula(typed)) == latex


def test_brackets_are_no_taller_than_what_they_hold():
    assert 'stretchy="true"' not in as_mathml(maths("log(1 + e^(-F/2))"))
    assert 'stretchy="true"' in as_mathml(maths("log(p/(1 - p))"))


@pytest.mark.parametrize(
    ("template", "filling", "text"),
    [
        ("`5 - {x}`", "1 + log(2)", "5 - (1 + log(2))"),
        ("`5 - {x}`", "-2", "5 - (-2)"),
        ("`{x}^2`", "-1/3", "(-1/3)^2"),
        ("`1/{x}`", "2y", "1/(2y)"),
        ("`2{x}`", "3", "2 × 3"),
    ],
)
def test_the_printer_places_brackets_round_what_fills_a_slot(template, filling, text):
    assert plain_text(say(template, x=maths(filling))) == text


def test_users_words_are_never_parsed_and_a_tutors_may_be():
    assert plain_text(say("Is {x} `y - F`?", x="`1/{`")) == "Is `1/{` y - F?"
    assert (
        plain_text(prose("Take `f(x)=ln 3`, `a@b` and `one")) == "Take f(x) = log(3), a@b and `one"
    )


def test_only_the_sign_beside_a_rounded_number_is_approximate():
    in_full = tree.equation(maths("log(2)"), tree.Number("0.6931", is_rounded=True))
    assert plain_text(say("`F = {value}`", value=in_full)) == "F = log(2) ≈ 0.6931"
