"""Any step of any round as a question, and given trees."""

import pytest
from support import exact, problem, refusal, run, run_json, unwrapped, write

from srmcalc.maths.sentences import plain_text
from srmcalc.views.problems import hints

TWO_ROUNDS = {
    "loss": "squared",
    "data": {"x": [1, 2, 3], "y": [4, 8, 30]},
    "rate": "1/2",
    "rounds": 2,
}


def key(**fields):
    one = problem(**fields)
    return [str(one.subject.values(part)[item]) for part, item in one.asked]


# By hand: tree 1 cuts at 2.5, with leaves 6 and 30, so F is 3, 3, 15 and r is 1, 5, 15.
# Tree 2 cuts there too, with leaves 3 and 15, and RSS falls from 104 to 8.
@pytest.mark.parametrize(
    ("ask", "values"),
    [
        ("pseudo_residual@1", ["4", "8", "30"]),
        ("leaves@1", ["6", "30"]),
        ("F@1", ["3", "3", "15"]),
        ("mse@1", ["251/3"]),
        ("training_loss@1", ["251/6"]),
        ("raw_residual@2", ["1", "5", "15"]),
        ("threshold@2", ["5/2"]),
        ("gain", ["96"]),
        ("leaves", ["3", "15"]),
        ("F", ["9/2", "9/2", "45/2"]),
        ("pseudo_residual", ["-1/2", "7/2", "15/2"]),
    ],
)
def test_any_step_can_be_asked(ask, values):
    assert key(**TWO_ROUNDS, ask=ask) == values


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        ("F@3", "no round 3: this run has 2"),
        ("init@1", "no round"),
        ("deviance", "unknown quantity"),
    ],
)
def test_what_cannot_be_asked(ask, words):
    write("p.yaml", f"problems:\n- {TWO_ROUNDS | {'ask': ask}}")
    assert words in refusal("solve p.yaml")


@pytest.mark.sweep
def test_an_early_round_of_a_very_long_run():
    assert key(**TWO_ROUNDS | {"rounds": 7000}, ask="leaves@2") == ["3", "15"]


def test_a_solution_stops_at_what_was_asked():
    write("p.yaml", f"problems:\n- {TWO_ROUNDS | {'ask': 'threshold@1'}}")
    output = run("solve p.yaml").stdout
    assert "Splits" in output and "Update" not in output and "Round 2" not in output


def test_hints_follow_the_method_and_keep_the_answer_back():
    one = problem(**TWO_ROUNDS | {"rounds": 1}, method="xgboost", ask="threshold")
    said = " ".join(map(plain_text, hints(one)))
    assert "similarit" in said and "RSS" not in said and "x < 3" not in said


@pytest.mark.parametrize(
    ("tree", "value"),
    [
        ("if age < 50 then if zone in {A, B} then 1 else 2 else 3", "1"),
        ("IF (age >= 44) THEN (if zone = A,C then 1 else 2) ELSE 3", "2"),
        ("if age > 44, then 1, else if zone = 'b' then -log(2) else 3", "-log(2)"),
        ("if kids in {1, 3} then 1 else [if kids = 2 then 1/4 else 3]", "1/4"),
        ("7", "7"),
    ],
)
def test_a_record_through_a_given_tree(tree, value):
    result = run_json(f'boost --rate 1 --record "age=44, zone=B, kids=2" --tree "{tree}"')
    assert exact(result["predictions"]) == [value]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--tree 'if age < 5 then 1'", "`else` is missing"),
        ("--tree 'if age < 5 then 1 else 2 else 3'", "one `else` too many"),
        ("--tree 'if age < 5 then else 2'", "value is missing"),
        ("--tree 'if aeg < 5 then 1 else 2'", "Did you mean age?"),
        ("--tree 'if zone < 5 then 1 else 2'", "holds text"),
        ("--tree 1 --record age=3", "same columns"),
        ("--tree 1 --method friedman", "unless --init gives it"),
        ("--tree 1 --compare", "Leave out --tree"),
        ("--tree 1 --plot", "needs data"),
        ("", "a --tree and a --record"),
    ],
)
def test_bad_trees_and_records(options, words):
    assert words in refusal(f"boost --record 'age=44, zone=B' {options}")


def test_one_record_through_four_trees_takes_a_dozen_lines():
    trees = " ".join(f"--tree 'if age < {10 * n} then {n} else {n + 4}'" for n in range(2, 6))
    output = run(f"boost --rate 0.2 --record age=44 {trees}").stdout
    assert "0.2 × (6 + 7 + 8 + 5) = 5.2" in output and len(output.splitlines()) <= 12


def test_a_problem_takes_the_same_options():
    fields = "loss: squared, rate: 0.5, tree: [if age < 50 then 10 else 30, 4]"
    write("p.yaml", f"problems:\n- {{{fields}, record: age=44, answer: 7}}")
    assert run_json("grade p.yaml")["score"]["right"] == 1
    assert "0.5 × (10 + 4) = 7" in unwrapped(run("solve p.yaml").stdout)
