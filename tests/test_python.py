"""The Python interface, and its agreement with the commands and with problem files."""

import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import mpmath
import numpy as np
import pandas as pd
import pytest
import sympy
from support import refusal, run, run_json, write

import srmcalc
from srmcalc.caller import called_by
from srmcalc.cli.output import CommandLine

ROWS = {"x": "1, 2, 3, 4", "y": "5, 6, 9, 10"}
SAME = [
    ("residual", "residual", {"loss": "logistic01", "y": "0", "F": "log 3"}, "p"),
    ("boost", "boosting", {"loss": "squared", **ROWS, "rate": "0.5", "rounds": "2"}, "leaves@1"),
    ("tree", "tree", {**ROWS, "leaves": "3", "alpha": "2"}, "size"),
    ("adaboost", "adaboost", {"x": "1, 2, 3, 4", "y": "1, 1, -1, 1", "rounds": "2"}, "alpha"),
    ("adaboost", "adaboost", {"error": "0.2"}, "normaliser"),
    ("pruning", "pruning", {"leaves": "5, 3, 1", "rss": "40, 64, 220", "alpha": "20"}, "size"),
    ("bagging", "bagging", {"predictions": "120, 150, 90", "in_bag": "1"}, "prediction"),
    ("forest", "forest", {"p": "12", "m": "4", "n": "10", "B": "50"}, "out_of_bag"),
]


@pytest.mark.parametrize(("name", "kind", "keys", "ask"), SAME, ids=[one[0] for one in SAME])
def test_a_command_a_file_and_keywords_agree(name, kind, keys, ask):
    options = (f"--{key.replace('_', '-')} {shlex.quote(value)}" for key, value in keys.items())
    command = " ".join([name, *options])
    write("p.yaml", json.dumps({"problems": [{"id": "q", "kind": kind, **keys, "ask": ask}]}))
    problem = srmcalc.solve(kind=kind, **keys, ask=ask)
    (from_the_file,) = run_json("solve p.yaml")["problems"]
    assert run_json(command) == problem.as_json() and from_the_file == {
        "id": "q",
        **problem.as_json(),
    }
    with called_by(CommandLine()):  # A working may mention an option.
        assert run(command).stdout.rstrip() == problem.working().render()
    solution = problem.solution().render("markdown")
    assert run(f"{command} --ask {ask} --format markdown").stdout.rstrip() == solution
    assert run("solve p.yaml --format markdown").stdout.rstrip() == solution.replace(
        "## ", "## q: ", 1
    )


def test_the_small_commands_give_their_results():
    subtrees = run_json('pruning --leaves "5, 3, 1" --rss "40, 64, 220" --alpha 20')
    assert [one["value"] for one in subtrees["penalised_cost"]] == [40 + 100, 64 + 60, 220 + 20]
    assert run_json('bagging --predictions "120, 150, 90" --in-bag 1')["prediction"]["value"] == 120
    assert run_json("forest --n 4")["out_of_bag"]["exact"] == "81/256"


def test_responses_alone_give_the_start_and_the_first_residuals():
    result = run_json('boost --y "2, 4, 9" --method friedman')
    assert result["init"]["value"] == 5
    assert [one["value"] for one in result["rounds"][0]["pseudo_residual"]] == [-3, -1, 4]
    problem = srmcalc.solve(loss="absolute", data={"y": [2, 4, 9]}, ask=["init", "pseudo_residual"])
    assert list(problem.key.values()) == [4, -1, 0, 1] and "tree" not in str(problem)
    assert "feature" in refusal('tree --y "2, 4, 9"') and "feature" in refusal(
        'adaboost --y "1, -1"'
    )


def test_keys_are_exact_and_floats_are_the_decimals_that_they_print_as():
    problem = srmcalc.solve(loss="squared", y=np.array([0.3, 0]), F=(0.1, Fraction(1, 3)))
    assert list(problem.key.values()) == [sympy.Rational(1, 5), sympy.Rational(-1, 3)]
    assert (
        srmcalc.solve(loss="poisson", y=0, F=sympy.log(3) ** 2, ask="mu").mark("3.343").points == 1
    )


def test_an_answer_is_a_line_a_list_or_a_mapping():
    problem = srmcalc.solve(loss="logistic01", y=0, F="log 3", ask=["p", "pseudo_residual"])
    for answer in ("0.75, -0.75", [0.75, "-3/4"], dict(reversed(problem.key.items()))):
        assert problem.mark(answer).verdicts == ["right", "right"]
    marks = problem.mark("0.25, -0.25")
    assert (marks.verdicts, marks.mistakes[0]) == (["wrong", "follow-through"], ["logit-sign"])
    assert (marks.points, marks.possible) == (0.5, 1) and "exponent" in str(marks.feedback)
    assert problem.mark(None).verdicts == ["blank", "blank"]


def test_data_may_be_a_frame_or_a_file():
    frame = pd.DataFrame({"zone": ["A", "B"] * 1000, "claim": [1.5, 4.5] * 1000})
    frame.to_csv("claims.csv", index=False)
    for data in (frame, Path("claims.csv")):
        problem = srmcalc.solve(kind="tree", data=data, target="claim", ask="leaves")
        assert list(map(float, problem.key.values())) == [1.5, 4.5]


def test_a_problem_file_cannot_name_a_data_file():
    write("d.csv", "x,y\n1,2\n3,4\n")
    write("p.yaml", "problems:\n- {kind: tree, data: d.csv}")
    assert "`key: value` lines" in refusal("solve p.yaml")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: srmcalc.solve(loss="huber", y=1, F=0), "huber needs delta"),
        (lambda: srmcalc.solve(loss="squared", y=1, F=0, ask="q"), "ask: unknown quantity"),
        (lambda: srmcalc.solve(kind="tree", **ROWS, min_leaf=0), "min_leaf: min_leaf must"),
        (lambda: srmcalc.solve(kind="tree", x=[1, 2], y=[1, float("nan")]), "value 2 of y"),
        (lambda: srmcalc.solve(kind="boosting"), 'such as x: "1, 2, 3"'),
        (lambda: srmcalc.solve(loss="squared").solution().render("pdf"), "unknown format"),
        (lambda: srmcalc.generate(topic="poisson", srm=True), "Leave out srm."),
        (lambda: srmcalc.generate(count=0), "count must be"),
        (lambda: srmcalc.load("none.yaml"), "none.yaml: cannot be read"),
    ],
)
def test_errors_are_worded_in_keys(call, words):
    with pytest.raises(srmcalc.InputError) as error:
        call()
    assert words in str(error.value) and "--" not in str(error.value)


def test_what_is_left_out_is_a_warning():
    write("d.csv", "id,x,y\n7,1,2\n9,3,4\n")
    with pytest.warns(UserWarning, match="the column id only names the rows"):
        srmcalc.solve(kind="tree", data=Path("d.csv"))


def test_generated_problems_are_the_quizs():
    problems = srmcalc.generate(topic="trees", seed=3, count=4)
    results = run_json("quiz --topic trees --seed 3 --count 4", "skip\n" * 4)["results"]
    assert [f"{one.id} {label}" for one in problems for label in one.key] == [
        r["box"] for r in results
    ]
    assert all(one.mark(one.key).points == one.points for one in problems)


def test_a_class_is_marked_as_the_command_marks_it():
    write("set.yaml", "problems:\n- {id: q1, loss: squared, y: 7, F: 4}")
    write("class.csv", "student,q1\nAnn,3\nBo,-3\n")
    for problems in (
        "set.yaml",
        srmcalc.load("set.yaml"),
        [srmcalc.solve(id="q1", loss="squared", y=7, F=4)],
    ):
        marks = srmcalc.grade(problems, "class.csv")
        assert [(row["student"], row["points"]) for row in marks.gradebook] == [
            ("Ann", 1),
            ("Bo", 0),
        ]
        assert json.loads(json.dumps(marks.as_json())) == run_json(
            "grade set.yaml --answers class.csv"
        )


def test_a_notebook_shows_mathematics_and_words_stay_words():
    problem = srmcalc.solve(prompt="<script>", loss="logistic01", y=1, F="log 3")
    assert "<mfrac>" in problem.solution()._repr_html_() and "<script>" not in problem._repr_html_()
    assert r"\frac{1}{4}" in problem.solution()._repr_markdown_()


def test_it_loads_neither_typer_nor_sqlite():
    write("class.csv", "student,q1\nAnn,3\n")
    code = """if True:
        import sys, srmcalc
        assert "sympy" not in sys.modules
        problems = srmcalc.generate(count=1, seed=1)
        str(problems[0].solution()), str(srmcalc.grade(problems, "class.csv"))
        assert not {"typer", "sqlite3"} & set(sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_help_lists_first_what_a_candidate_needs():
    first, _, rest = run("boost --help").stdout.partition("Options:")[2].partition("Trees:")
    assert "--rate" in first and "--encoding" not in first and "--encoding" in rest


def test_a_gap_in_a_frame_is_missing_and_no_class():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": ["a", None, "b", "b"]})
    with pytest.raises(srmcalc.InputError, match="value 2 of y: this value is missing"):
        srmcalc.solve(kind="tree", data=frame, leaves=2)
    with pytest.warns(UserWarning, match="1 of 4 rows"):
        stump = srmcalc.solve(kind="tree", data=frame, leaves=2, drop_missing=True)
    assert [leaf["size"] for leaf in stump.as_json()["leaves"]] == [1, 2]


def test_arrays_of_any_type_mean_what_they_print_as():
    y = pd.Series([0.1, 0.7], dtype="float32")
    problem = srmcalc.solve(loss="squared", y=y, F=np.array(0.5))
    assert list(map(str, problem.key.values())) == ["-2/5", "1/5"]
    assert problem.mark([None, np.array(0.2)]).verdicts == ["blank", "right"]


def test_two_columns_of_one_name_are_refused():
    frame = pd.DataFrame([[1, 2, 3], [4, 5, 6]], columns=["x", "x", "y"])
    with pytest.raises(srmcalc.InputError, match="two columns are named x"):
        srmcalc.solve(kind="tree", data=frame)


def test_a_level_may_hold_a_comma():
    data = {"zone": ["a, b", "c", "a, b"], "y": [1, 5, 3]}
    stump = srmcalc.solve(kind="tree", data=data, record={"zone": "a, b"}, ask="predictions")
    assert list(stump.key.values()) == [2]


def test_a_flat_list_of_rows_is_one_bootstrap_sample():
    keys = {"kind": "tree", "x": [1, 2, 3, 4], "y": [5, 6, 9, 12], "leaves": 2}
    flat, nested = (srmcalc.solve(**keys, bootstrap=one) for one in ([1, 1, 2, 4], [[1, 1, 2, 4]]))
    assert flat.as_json() == nested.as_json()


def test_threads_leave_mpmaths_precision_alone():
    def work(odds):
        return str(srmcalc.solve(loss="logistic01", y=1, F=f"log {odds}").working())

    before = mpmath.mp.prec
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(work, range(2, 60)))
    assert mpmath.mp.prec == before
