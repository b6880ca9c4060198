from decimal import ROUND_HALF_UP, Decimal, localcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srmcalc.exact.writing import brief, decimal, exact_form, in_full
from srmcalc.files.nodes import node_of
from srmcalc.marking.marker import keys_of
from srmcalc.marking.mistakes import RULES
from srmcalc.problems.problem import read_problem


def key_of(loss, y, score, **more):
    return keys_of(read_problem(node_of({"loss": loss, "y": y, "F": score} | more, "test"), "q"))[0]


@pytest.mark.parametrize(
    ("problem", "verdicts"),
    [
        (
            ("squared", "5/7", "0"),
            {
                "right": ["10/14", "0.71", "0.714", "71.4%", "7.14e-1", "0.71428", "5/7 ≈ 0.7"],
                "imprecise": ["0.7", "0.72", "0.8", "1", "7e-1"],
                "wrong": ["0.715", "0.73", "0", "-0.714", "1 - 0.286", "2"],
                "unreadable": ["5/", "five"],
                "blank": [""],
            },
        ),
        (("squared", "0.125", "0"), {"right": ["0.12", "0.13"], "wrong": ["0.124", "0.1251"]}),
        (("squared", "10/3", "0"), {"right": [repr(10 / 3)], "wrong": ["3.33333333335"]}),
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
def test_verdicts(problem, verdicts):
    key = key_of(*problem)
    for verdict, answers in verdicts.items():
        assert {text: key.mark(text).verdict for text in answers} == dict.fromkeys(answers, verdict)


@pytest.mark.parametrize(
    ("problem", "answer", "mistake"),
    [
        (("logistic01", "0", "log 4"), "-1.386", "raw-residual"),
        (("logistic01", "0", "log 4"), "0.8", "sign-flip"),
        (("logistic01", "0", "log 4"), "-1.8", "wrong-label-coding"),
        (("logistic01", "0", "log 4"), "0", "wrong-label-coding"),
        (("logistic01", "1", "log 4"), "4/5", "probability-not-residual"),
        (("logisticpm1", "-1", "log 4"), "-1/5", "logit-sign"),
        (("logistic01", "0", "log 4"), "-4", "odds-as-probability"),
        (("logisticpm1", "-1", "log 4"), "-32/17", "half-logit"),
        (("squared", "9", "4"), "10", "factor-two"),
        (("squared", "9", "4"), "12.5", "loss-not-gradient"),
        (("logistic01", "0", "log 4"), "-0.6461", "log-base-10"),
        (("logistic01", "0", "log 4"), "-1/(1 + exp(-log10(4)))", "log-base-10"),
    ],
)
def test_mistakes_are_named(problem, answer, mistake):
    mark = key_of(*problem).mark(answer)
    assert mark.verdict == "wrong" and mistake in mark.mistakes


def test_a_diagnosis_uses_the_students_numbers():
    (slip,) = key_of("logistic01", "1", "log 3").mark("-0.0986").slips
    assert "turn `F = log(3)` into `p = 3/4`" in slip.explain()


def test_every_rule_applies_to_some_problem_and_explains_itself():
    problems = [
        {"loss": "logistic01", "y": "0", "F": "-log 4"},
        {"loss": "logistic01", "y": "0", "r": "-1/5"},
        {"loss": "exponential", "y": "1", "F": "log 2"},
        {"loss": "poisson", "y": "3", "F": "log 2"},
        {"loss": "squared", "y": "9", "F": "4"},
        {"loss": "squared", "y": "9", "r": "4"},
        {"loss": "huber", "delta": "2", "y": "9", "F": "4"},
        {"loss": "quantile", "tau": "0.9", "y": "4", "F": "4"},
    ]
    seen = set()
    for fields in problems:
        quantities = read_problem(node_of(fields, "test"), "q").subject.quantities
        for key in keys_of(read_problem(node_of(fields | {"ask": quantities}, "test"), "q")):
            assert all("{" not in slip.explain() for slip in key.slips)
            seen |= {(slip.mistake, key.quantity) for slip in key.slips}
    assert seen == {(rule.mistake, rule.quantity) for rule in RULES}


def test_a_tolerance_replaces_the_rounding_rule():
    relative, absolute = (key_of("squared", "200", "0", tolerance=size) for size in ("1%", "0.5"))
    assert [relative.mark(text).verdict for text in ("202", "202.1")] == ["right", "wrong"]
    assert [absolute.mark(text).verdict for text in ("199.5", "199")] == ["right", "wrong"]
    assert relative.mark("-199").mistakes == ["sign-flip"]


keys = st.builds(
    key_of,
    st.sampled_from(["squared", "logistic01", "logisticpm1", "exponential", "poisson", "gamma"]),
    st.just("1"),
    st.fractions(-40, 40, max_denominator=32).map(str) | st.integers(2, 99).map("log({})".format),
    ask=st.sampled_from(["pseudo_residual", "loss", "raw_residual"]),
)


@given(keys, st.integers(0, 12))
def test_whatever_is_displayed_as_a_key_is_right(key, digits):
    forms = [show(key.value, digits) for show in (decimal, brief, in_full)]
    for form in [*forms, exact_form(key.value)]:
        assert key.mark(form).verdict == "right", form


@given(keys)
def test_more_correct_digits_never_spoil_a_right_answer(key):
    verdicts = []
    for figures in range(1, 12):
        with localcontext(prec=figures, rounding=ROUND_HALF_UP):
            verdicts.append(key.mark(str(+Decimal(str(key.value.evalf(30))))).verdict)
    assert set(verdicts[verdicts.index("right") :]) == {"right"} == set(verdicts[2:])
