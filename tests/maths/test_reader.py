import json
from contextlib import suppress

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

from srmcalc.errors import InputError
from srmcalc.maths.measure import approximate, sign
from srmcalc.maths.printing import as_text
from srmcalc.maths.reader import read, read_list, read_number
from srmcalc.maths.writing import NumberStyle, brief, decimal, exact_form, sympy_form

SPELLINGS = json.loads((ROOT / "tests/fixtures/spellings.json").read_text())
MORE_READ = {
    "log2(8)": "3",
    "log2": "log(2)",
    "log(8, 2)": "3",
    "log₂8": "3",
    "ln(0,25)": "-log(4)",
    "max(1,2)": "2",
    "1.250,5": "2501/2",
    "-1½": "-3/2",
    r"\sqrt[3]{8}": "2",
    r"\left(\frac{1}{2}\right)^2": "1/4",
    "ln 2 ln 3": "log(2)*log(3)",
    "(-2)^3": "-8",
    "(-2)^-1": "-1/2",
    "0.667 ≈ 2/3": "2/3",
    "r = y - p = 1/4": "1/4",
    "($1,250)": "-1250",
    "0.1(120)": "12",
    "3·10^2": "300",
    "-2 1/2": "-5/2",
    "1 - 2 1/2": "-3/2",
    "'1/4": "1/4",
    "0.3711 (4 d.p.)": "3711/10000",
    "0.37 to 2 sig figs": "37/100",
    "\u202a-0.25\u202c": "-1/4",
}
MORE_REFUSED = ["", "log(1,5)", r"2\frac12", "(-8)^0.5", "0^0", "1/(log 6 - log 2 - log 3)", "1)"]


MORE_REFUSED += ["0·25", "[-1,1]", "3.(3)", "3.3(3)", "-r = 0.25", "0.1(6)", "r = -0.58(3)"]
MORE_REFUSED += ["2 3/2", "e^2 1/2", "1/2 1/3"]


def in_full(value):
    return as_text(NumberStyle(fractions=True).full(value))


def close(value, reference):
    return abs((value - reference).evalf(60)) <= abs(reference.evalf(60)) * 1e-40


@pytest.mark.parametrize(("text", "meaning"), (SPELLINGS["read"] | MORE_READ).items())
def test_spellings_are_read(text, meaning):
    assert close(read_number(text), sympy.sympify(meaning))


@pytest.mark.parametrize("text", SPELLINGS["refused"] + MORE_REFUSED)
def test_doubtful_spellings_are_refused_with_a_place(text):
    with pytest.raises(InputError) as caught:
        read(text)
    assert caught.value.span


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("1,0,1", [1, 0, 1]),
        ("[1, -2]", [1, -2]),
        ("r = (1, 2)", [1, 2]),
        ("0,5; 1,250", [0.5, 1.25]),
        ("(1+1)*(2), max(3, 4)", [4, 4]),
        ("$1,250, $900", [1250, 900]),
    ],
)
def test_lists(text, items):
    assert [float(value) for value in read_list(text)] == items


@pytest.mark.parametrize("text", ["1,250", "139,156,289", "5, 1,250"])
def test_a_comma_that_could_mark_thousands_is_refused_in_a_list(text):
    with pytest.raises(InputError, match="one number or a list"):
        read_list(text)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("5/32", "5/32 ≈ 0.1563"),
        ("-5/32", "-5/32 ≈ -0.1563"),
        ("1/3000", "1/3000 ≈ 0.000333"),
        ("log(6) - log(2) - log(3)", "0"),
        ("log(8)/log(2)", "3"),
        ("1 - 1/(1 + exp(-800))", "1/(1 + e^800) ≈ 3.668e-348"),
        ("12^0.123456789", "≈ 1.3590"),
    ],
)
def test_display(text, shown):
    assert in_full(read_number(text)) == shown


@pytest.mark.parametrize(
    "text",
    [
        "1 - 1/(1 + e^0.3)",
        "1 - 1/(1 + e^-700)",
        "1 - 1/(2 + e^3)",
        "2 - 1/(1 + e^3)",
        "log(7) * 2^(1/3) - e/(1 - e^(1/9))^3",
    ],
)
def test_a_value_keeps_its_digits_through_simplifying(text):
    # SymPy's own evaluation of the unsimplified value is the independent route.
    expected = read(text).unsimplified.evalf(40, maxn=1_000)
    found = sympy.Rational(approximate(read_number(text)))
    assert abs(found / expected - 1) < 1e-29


def test_a_tiny_difference_is_not_zero():
    assert sign(read_number("log(1 + exp(-800)) - exp(-800)")) == -1


expressions = st.recursive(
    st.sampled_from(["1", "2", "3", "0.1", "7/3", "e", "250", "1e-9"]),
    lambda inner: st.one_of(
        st.builds("{}({})".format, st.sampled_from(["log", "exp", "sqrt", "-", "abs"]), inner),
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner),
    ),
    max_leaves=6,
)


@given(expressions)
@settings(max_examples=200)
def test_whatever_is_printed_is_read_back(text):
    with suppress(InputError):
        value = read_number(text)
        text = None
    if text is not None:
        return
    assert abs(read_number(decimal(value)) - value).evalf() <= abs(value).evalf() / 199
    assert close(read_number(in_full(value)), value) or in_full(value).startswith("≈")
    read_number(brief(value))
    if not value.has(sympy.Float) and len(sympy_form(value)) < 1000:
        for form in (exact_form(value), sympy_form(value)):
            assert close(read_number(form), value)
        assert close(sympy.sympify(sympy_form(value)), value)


PIECES = [*"0129.,;+-*/^()[]{}|%$=e_ ½²√", "log", "ln", "exp", "max", r"\frac", "1e999", "\\"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
@settings(max_examples=600)
def test_any_text_gives_a_value_or_a_refusal(text):
    try:
        assert all(value.is_number for value in [*read_list(text), read_number(text)])
    except InputError as error:
        assert error.message
