"""A run under a loss for classes: its classes, its errors, and how it is set out."""

import re

import pytest
from support import exact, problem, run, run_json, unwrapped, verdicts, write

import srmcalc

DATA = {"x": [1, 2, 3, 4, 5, 6], "y": [-1, -1, -1, 1, -1, 1]}
SIX = 'boost --loss logisticpm1 --x "1, 2, 3, 4, 5, 6" --y "-1, -1, -1, 1, -1, 1" --rate 0.5'
ROUND = {"loss": "logisticpm1", "data": DATA, "rate": 0.5, "rounds": 1}


def test_classes_and_errors_in_json():
    result = run_json(f"{SIX} --rounds 2 --record x=0 --record x=9")
    assert result["classes"] == [-1, -1, -1, 1, 1, 1] and result["predicted_classes"] == [-1, 1]
    assert exact(one["training_error"] for one in result["rounds"]) == ["1/6", "1/6"]
    assert "classes" not in run_json('boost --x "1, 2" --y "1, -1"')


@pytest.mark.parametrize(
    ("labels", "options", "classes"),
    [
        ("0 0 1", "--loss logistic01", [0, 0, 1]),
        ("No No Yes", "--loss logisticpm1", ["No", "No", "Yes"]),
        ("2 2 1", "--loss exponential --positive 1", [2, 2, 1]),
        ("kept kept lapsed", "--loss hinge --positive kept", ["kept", "kept", "lapsed"]),
    ],
)
def test_classes_are_in_the_datas_own_labels(labels, options, classes):
    write("d.csv", "x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate(labels.split(), 3)))
    assert run_json(f"boost d.csv {options}")["classes"] == classes


def test_a_score_of_zero_is_the_negative_class_and_weights_count():
    result = run_json('boost --loss logistic01 --x "1, 1, 2" --y "1, 0, 1" --weight "3, 3, 2"')
    assert result["classes"] == [0, 0, 1]
    assert result["rounds"][0]["training_error"]["exact"] == "3/8"


def test_classes_can_be_asked_for():
    asks = {"ask": ["classes", "training_error"]}
    assert verdicts(ROUND | asks, "-1, -1, -1, +1, 1, -1, 1/6") == "RRRRRWR"
    new = ROUND | {"record": {"x": 9}, "ask": ["predictions", "predicted_classes"]}
    assert verdicts(new, "-1/12, -1") == "WF"
    assert "A score above 0 predicts +1" in unwrapped(repr(srmcalc.solve(**new)))


def test_the_run_ends_with_classes_errors_and_fading():
    output = unwrapped(run(f"{SIX} --rounds 2").stdout.replace("│", ""))
    assert "5 -0.5 -0.5208 -0.5390" in output  # 1/(1 + e^(-1/12)), and then at F = 0.1563.
    assert "faded in rows 1, 2, 3, 4 and 6." in output and "grown in row 5." in output
    assert re.search(r"5 5 -1 0.1563 0.5390 \+1 wrong.*Row 5 is misclassified", output)


@pytest.mark.parametrize("columns", [50, 66, 72, 80])
def test_every_round_has_the_same_layout(columns, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    output = run(f"{SIX} --rounds 3").stdout
    labels = re.findall(r"^(?:Residuals|Splits|Leaves|Tree|Update) +─?", output, re.MULTILINE)
    assert len(labels) == 15 and len({label.endswith("─") for label in labels}) == 1


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("--loss logistic01", "BinomialBoost"),
        ("--loss squared", "Least-squares boosting"),
        ("--loss (y-F)^4", "AnyBoost"),
        ("--loss logistic01 --method friedman", "Friedman's gradient tree boosting"),
        ("--loss logistic01 --method xgboost", "XGBoost"),
    ],
)
def test_the_heading_names_one_algorithm(options, name):
    heading, _, rest = run(f'boost --x "1, 2" --y "0, 1" {options}').stdout.partition(":")
    assert heading == name and not re.search("AnyBoost|BinomialBoost|figures", rest)


def test_binomialboost_is_a_topic_of_the_default_mix():
    topics = [one.subject.topic for one in srmcalc.generate(seed=1, count=16)]
    assert topics.count("binomialboost") == 2
    plans = [one.subject.plan for one in srmcalc.generate("binomialboost", seed=1, count=12)]
    assert {(one.loss.name, one.method.name, one.hessian) for one in plans} == {
        ("logisticpm1", "plain", None)
    }
    assert {one.rounds for one in plans} == {1, 2}
    assert problem(**ROUND).subject.topics == {"binomialboost", "boosting"}
