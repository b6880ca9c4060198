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


SIGNED = {"b": -3, "half": "1/2", "six": 6, "zone": "North"}


@pytest.mark.parametrize(
    ("written", "latex"),
    [
        ("`{{b}}^2`", "(-3)^{2}"),
        ("`0.1{{b}}`", "0.1(-3)"),
        ("`0.1{{six}}`", r"0.1\times 6"),
        ("`3/{{half}}`", r"\frac{3}{\frac{1}{2}}"),
        ("`1 - {{b}}`", "1-(-3)"),
        ("`F = {{b + six}}`", "F=3"),
        ("$e^{{b}}$", "e^{-3}"),
        ("$F = {{b}}$", "F = -3"),
        ("${{b}}^2 + 2{{six}}$", r"(-3)^2 + 2\times 6"),
        (r"$\frac{{b}}{{six}} + x^{{2}}$", r"\frac{-3}{6} + x^{{2}}"),
        (r"$\lambda {{half}}$", r"\lambda \left(\frac{1}{2}\right)"),
    ],
)
def test_a_quoted_name_is_one_value_in_mathematics(written, latex):
    problem = srmcalc.solve(let=SIGNED, prompt=written, loss="squared", y=1, F=0)
    assert problem.question().render("markdown").startswith(f"${latex}$")


def test_a_quoted_name_is_one_value_among_words():
    prompt = "In the {{zone}}, a {{b}} score, **{{b}}**, {{b}}^2, 1 - {{b}}, "
    prompt += "0.1{{b}}, 2{{six}}, ${{six * 2}},000."
    problem = srmcalc.solve(let=SIGNED, prompt=prompt, loss="squared", y=1, F=0)
    assert str(problem).startswith(
        "In the North, a -3 score, -3, (-3)^2, 1 - (-3), 0.1(-3), 2 × 6, $12,000."
    )


def test_a_quoted_name_is_one_value_in_a_key():
    y = ["{{b}}^2", "1/{{half}}", "2{{six}}", "0.1six", "2 - {{b}}", "{{max(b, six)}}"]
    problem = srmcalc.solve(let=SIGNED, loss="squared", y=y, F=0)
    assert list(map(float, problem.key.values())) == [9, 2, 12, 0.6, 5, 6]


LEVELS = {"let": {"low": 20, "high": 50}, "kind": "tree"}


def test_a_name_never_replaces_a_level():
    data = {"risk": ["low", "high", "low", "mid"], "y": ["low", "high", "low + 2", 50]}
    regions = srmcalc.solve(**LEVELS, data=data, leaves=2).as_json()["leaves"]
    assert ("risk = low", "21") in [(one["rule"], one["value"]["exact"]) for one in regions]
    tree = "if risk in {low, mid} then low else if age < high then 1 else high"
    records = ["risk=low, age=low", "risk=high, age=low", "risk=high, age=high"]
    assert list(srmcalc.solve(**LEVELS, tree=tree, record=records).key.values()) == [20, 1, 50]


def test_a_name_may_be_what_a_number_is_tested_for():
    tree = "if doors = two then 10 else if doors in {1, k} then 20 else 30"
    fields = {"let": {"two": 2, "k": 4}, "kind": "tree", "tree": tree}
    assert list(srmcalc.solve(**fields, record=["doors=2", "doors=4"]).key.values()) == [10, 20]


def test_a_key_from_0_3_0_keeps_the_numbers_that_its_sheet_showed():
    top = "# For the tutor only. Mark with: srmcalc grade\n# Written by srmcalc 0.3.0.\nproblems:\n"
    write("key.yaml", top + "- {let: {b: -3}, loss: squared, y: '{{b}}^2', F: 0, answer: -9}")
    assert run_json("grade key.yaml")["score"]["percent"] == 100


def test_a_column_of_names_that_could_be_levels_must_say_which_it_is():
    data = {"risk": ["low", "high", "low", "high"], "y": [1, 8, 2, 9]}
    with pytest.raises(srmcalc.InputError, match="text: risk"):
        srmcalc.solve(**LEVELS, data=data, leaves=2)
    assert "risk = " in str(srmcalc.solve(**LEVELS, data=data, leaves=2, text="risk").working())
    data["risk"] = [f"{{{{{name}}}}}" for name in data["risk"]]
    assert "risk < 35" in str(srmcalc.solve(**LEVELS, data=data, leaves=2).working())


def test_a_name_never_replaces_an_options_letter():
    fields = {"let": {"B": 90}, "loss": "squared", "y": "B", "F": 60, "choices": [90, 30]}
    write("set.yaml", yaml.safe_dump({"problems": [fields | {"answer": "B"}]}))
    assert run_json("grade set.yaml")["score"]["percent"] == 100


def test_a_name_may_end_a_range_and_each_student_keeps_their_draw():
    source = """problems:
- y: {between: [low + 1, 4]}
  let: {low: {between: [1, 4]}}
  prompt: Frist.
  loss: squared
  F: low
"""
    write("roster.csv", "name\n" + "\n".join(f"S{n}" for n in range(60)))
    drawn = []
    for text in (source, source.replace("Frist", "First")):
        write("p.yaml", text)
        run("worksheet --from p.yaml --students roster.csv --out hw --format yaml")
        sheets = (yaml.safe_load(path.read_bytes()) for path in sorted(Path("hw/sheets").iterdir()))
        drawn.append([(one["problems"][0]["F"], one["problems"][0]["y"]) for one in sheets])
    assert drawn[0] == drawn[1]
    assert set(drawn[0]) == {(low, y) for low in (1, 2, 3) for y in range(low + 1, 5)}


def test_a_long_chain_of_names_is_worked_out():
    let = {f"n{place}": f"n{place + 1} + 1" for place in range(199)} | {"n199": 1}
    assert list(srmcalc.solve(let=let, loss="squared", y="n0", F=0).key.values()) == [200]


@pytest.mark.parametrize("options", ["--out s.html", "--students roster.csv --out hw"])
def test_a_worksheet_reports_every_error_at_once(options):
    write("roster.csv", "name\nS1\n")
    write(
        "p.yaml",
        """problems:
- {loss: squard, y: 1, F: 0}
- {loss: squared, y: one, F: 0}
- {kind: tree, tree: if x < 2 then 1 else 2, record: x=1, ask: leaves}
""",
    )
    message = refusal(f"worksheet --from p.yaml {options}")
    assert all(f"line {line}" in message for line in (2, 3, 4))
