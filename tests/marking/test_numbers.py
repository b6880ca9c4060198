from decimal import ROUND_HALF_UP, Decimal, localcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import problem

from srmcalc.marking.keys import keys_of
from srmcalc.maths.printing import as_text
from srmcalc.maths.writing import NumberStyle, exact_form


def key_of(loss, y, score, **more):
    return keys_of(problem(loss=loss, y=y, F=score, **more))[0]


@pytest.mark.parametrize(
    ("fields", "verdicts"),
    [
        (
            ("squared", "5/7", "0"),
            {
                "right": ["10/14", "0.71", "0.714", "71.4%", "7.14e-1", "0.71428", "1 - 0.286"],
                "imprecise": ["0.7", "0.72", "0.8", "1", "7e-1"],
                "wrong": ["0.715", "0.73", "0", "-0.714", "1 - 0.285", "2"],
                "unreadable": ["5/", "five"],
                "blank": [""],
            },
        ),
        (("squared", "0.125", "0"), {"right": ["0.12", "0.13"], "wrong": ["0.124", "0.1251"]}),
        (
            ("squared", "10/3", "0"),
            {"right": [repr(10 / 3), "3.333335"], "wrong": ["3.333339", "3.33335"]},
        ),
        (("squared", "5/7", "0"), {"right": ["5/7 ≈ 0.7"]}),
        (
            ("squared", "12345.6", "0"),
            {"right": ["12300", "12350"], "imprecise": ["12000"], "wrong": ["12400", "10000"]},
        ),
        (("squared", "1252", "2"), {"right": ["1250"], "wrong": ["1252", "1251"]}),
        (("squared", "1000", "3"), {"right": ["997"], "imprecise": ["1000"]}),
        (("squared", "1200", "203"), {"imprecise": ["1000"]}),
        (("squared", "12300", "3"), {"right": ["12297"], "imprecise": ["12300"]}),
        (("squared", "12400", "103"), {"right": ["12300"]}),
        (("squared", "10100", "104"), {"right": ["10000"]}),
        (("squared", "12.6", "0"), {"right": ["13"], "wrong": ["12"]}),
        (("squared", "4", "4"), {"right": ["0", "-0.0", "1-1"], "wrong": ["0.001", "0.1"]}),
        (
            ("logistic01", "1", "1"),
            {"right": ["0.2688", "1/3.72", "1 - e/(1+e)"], "wrong": ["0.271", "7/26"]},
        ),
        (
            ("logistic01", "1", "5"),  # r is 0.006693 and the loss is 0.006715.
            {"right": ["0.00669"], "imprecise": ["0.0067", "0.00"], "wrong": ["0.00672", "0"]},
        ),
        (("logistic01", "1", "800"), {"right": ["3.67e-348"], "wrong": ["0", "exp(-800)"]}),
    ],
)
def test_verdicts(fields, verdicts):
    key = key_of(*fields)
    for verdict, answers in verdicts.items():
        assert {text: key.mark(text).verdict for text in answers} == dict.fromkeys(answers, verdict)


def test_a_tolerance_only_widens():
    relative, absolute = (key_of("squared", "200", "0", tolerance=size) for size in ("1%", "0.5"))
    assert [relative.mark(text).verdict for text in ("202", "202.1")] == ["right", "wrong"]
    assert [absolute.mark(text).verdict for text in ("199.5", "199")] == ["right", "wrong"]
    assert relative.mark("-199").mistakes == ["sign-flip"]
    assert key_of("squared", "1/3", "0", tolerance="0").mark("0.333").verdict == "right"


keys = st.builds(
    key_of,
    st.sampled_from(["squared", "logistic01", "logisticpm1", "exponential", "poisson", "gamma"]),
    st.just("1"),
    st.fractions(-40, 40, max_denominator=32).map(str) | st.integers(2, 99).map("log({})".format),
    ask=st.sampled_from(["pseudo_residual", "loss", "raw_residual"]),
)


@given(keys, st.integers(0, 12))
def test_whatever_is_displayed_as_a_key_is_right(key, digits):
    styles = NumberStyle(digits), NumberStyle(digits, fractions=True)
    forms = [as_text(show(key.value)) for x in styles for show in (x.rounded, x.short, x.full)]
    for form in [*forms, exact_form(key.value)]:
        assert key.mark(form).verdict == "right", form


@given(keys)
def test_more_correct_digits_never_spoil_a_right_answer(key):
    verdicts = []
    for figures in range(1, 12):
        with localcontext(prec=figures, rounding=ROUND_HALF_UP):
            verdicts.append(key.mark(str(+Decimal(str(key.value.evalf(30))))).verdict)
    assert set(verdicts[verdicts.index("right") :]) == {"right"} == set(verdicts[2:])
