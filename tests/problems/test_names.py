"""Named numbers, ranges to draw from, and what an author is told of a mistake."""

from pathlib import Path

import pytest
import sympy
import yaml
from support import refusal, run, run_json, write

import srmcalc

LET = {"age": {"between": [41, 60]}, "odds": {"one_of": [3, 4]}, "loss": "-2", "cut": "age + 0.5"}


def keys(**fields):
    return list(srmcalc.solve(let=LET, **fields).key.values())


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"loss": "logistic01", "y": 1, "F": "log(odds)"}, [sympy.Rational(1, 4)]),
        ({"loss": "logistic01", "y": 1, "F": "-log odds"}, [sympy.Rational(3, 4)]),
        ({"loss": "squared", "y": "2odds, loss^2, 1e2", "F": "loss"}, [8, 6, 102]),
        ({"loss": "odds (y - F)^2", "y": 2, "F": 1}, [6]),
        ({"loss": "huber", "delta": "odds", "y": "age", "F": 0}, [3]),
        ({"kind": "tree", "tree": "if age < cut then odds else loss", "record": "age=age"}, [3]),
        (
            {
                "kind": "tree",
                "tree": {"if": "age >= age + 1", "then": 1, "else": "loss"},
                "record": {"age": "age"},
            },
            [-2],
        ),
        (
            {"kind": "tree", "data": {"age": ["age", "age + 4"], "y": [1, 2]}, "ask": "threshold"},
            [43],
        ),
        (
            {
                "kind": "tree",
                "tree": "if x < odds then 1 else if x < cut then 2 else 3",
                "record": "x=9",
            },
            [2],
        ),
        ({"counts": "odds, 1 | 0, odds + 1"}, [sympy.Rational(3, 16)]),
    ],
)
def test_a_name_stands_wherever_a_number_may(fields, expected):
    assert keys(**fields) == expected


def test_a_prompt_quotes_names_and_keeps_everything_else():
    prompt = "Aged {{ age }}, **a {{odds}}** 2*3*4 a**2 + b**2 <i>age</i>"
    problem = srmcalc.solve(let=LET, prompt=prompt, loss="squared", y=1, F=0)
    assert str(problem).startswith("Aged 41, a 3 2*3*4 a**2 + b**2 <i>age</i>")
    assert '<b class="strong">a 3</b>' in problem.question().render("html")
    assert "{{age}}" in str(srmcalc.solve(prompt="{{age}}", loss="squared", y=1, F=0))


@pytest.mark.parametrize(
    ("let", "words"),
    [
        ("a: b + 1\n    b: 2 * a", "line 6: these names go round in a circle: a needs b needs a"),
        ("odds: 2\n    b: 2 * odsd", "line 7: `let` has no name odsd. Did you mean odds?"),
        ("a: {between: [5, 1]}", "line 6: give the low end"),
        ("a: {between: [0.1, 0.5]}", "Add a step"),
        ("a: {between: [1, 5], step: 0}", "the step must be above 0"),
        ("log: 2", "log cannot be a name"),
    ],
)
def test_a_bad_name_is_refused_with_its_line(let, words):
    write("p.yaml", f"problems:\n- loss: squared\n  y: 1\n  F: 0\n  let:\n    {let}\n")
    assert words in refusal("solve p.yaml")


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        ("{loss: squared, y: 1, F: 0, alpha: 2}", "alpha is a key of pruning and tree problems"),
        ("{loss: squared, y: 1, F: 0, n: 3, toleranse: 1}", "n is a key of forest"),
        ("{loss: squared, y: 1, F: 0, toleranse: 1}", "Did you mean tolerance?"),
        ("{prompt: One, two, loss: squared, y: 1, F: 0}", "put quotes round"),
        ("{counts: '1, 2', zzz: 1}", "`srmcalc impurity --help`"),
    ],
)
def test_a_stray_key_is_named_with_its_likely_cause(problem, words):
    write("p.yaml", f"problems:\n- {problem}")
    message = refusal("solve p.yaml")
    assert (
        words in message and "line 2" in message and "'loss'" not in message and len(message) < 220
    )


def test_each_student_has_their_own_numbers_in_the_story_and_keeps_them():
    source = """problems:
- let: {cost: {between: [10, 12], step: 0.5}, twice: 2 * cost}
  prompt: A cliam of {{twice}}.
  loss: squared
  y: twice
  F: cost
"""
    write("roster.csv", "name\n" + "\n".join(f"S{n}" for n in range(40)))
    drawn = []
    for word in ("cliam", "claim"):
        write("p.yaml", source.replace("cliam", word))
        run("worksheet --from p.yaml --students roster.csv --out hw --format yaml")
        sheets = [
            yaml.safe_load(Path(f"hw/sheets/S{n}.yaml").read_bytes())["problems"][0]
            for n in range(40)
        ]
        assert all(one["prompt"] == f"A {word} of {2 * one['F']:g}." for one in sheets)
        drawn.append([one["F"] for one in sheets])
    assert drawn[0] == drawn[1] and set(drawn[0]) == {10, 10.5, 11, 11.5, 12}


def test_a_part_mark_in_an_answer_is_no_name():
    parts = [{"ask": "pseudo_residual", "row": row} for row in (1, 2)]
    fields = {"let": {"a": 5, "b": 7}, "loss": "squared", "y": "a, b", "F": 0, "parts": parts}
    write("set.yaml", yaml.safe_dump({"problems": [fields | {"answer": "(b) b (a) a"}]}))
    assert run_json("grade set.yaml")["score"]["percent"] == 100
