from collections import Counter
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, exact, refusal, run, run_json, unwrapped, write

from srmcalc.problems.sets import read_problems

GOOD = "problems:\n  - id: a\n    loss: squared\n    y: 5\n    F: 2\n    answer: 3\n"
SETS = sorted(x for x in (ROOT / "problems").rglob("*.yaml") if x.parent.name != "lessons")


def verdicts(text, **options):
    write("p.yaml", text)
    return [result["verdict"] for result in run_json("grade p.yaml", **options)["results"]]


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.name)
def test_every_shipped_file_is_solved_and_marked(path):
    problems = read_problems([path]).problems
    for form in ("table", "markdown"):
        shown = run(f"solve '{path}' --format {form}").stdout
        assert shown.split().count("Answer") == len(problems)
    assert run_json(f"grade '{path}'")["score"]["total"] >= len(problems) > 0


def test_scalars_stay_as_typed():
    text = "problems:\n- {id: 1, Loss: Squared, y: [010, 0.704], f: 0, answer: [10, 0.70]}"
    assert verdicts(text) == ["right", "right"]


def test_a_known_length_settles_a_list_without_spaces():
    residuals = "{loss: squared, y: [100,150], F: [0,1], answer: [100,149]}"
    stump = "{loss: squared, data: {x: [1,2], y: [100,150]}, rate: 1, rounds: 1, answer: [100,150]}"
    assert verdicts(f"problems: [{residuals}, {stump}]") == ["right"] * 4


def test_anchors_aliases_and_merges():
    text = (
        "common: &common {loss: squared, y: &ys [5, 6], F: 1}\nproblems:\n"
        "- {<<: *common, id: a, answer: [4, 5]}\n"
        "- {<<: *common, id: b, F: 0, answer: *ys}\n"
    )
    assert verdicts(text) == ["right"] * 4


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        ("{id: b, loss: squared, y: 1, F: 0, anwser: 1}", "Did you mean answer?"),
        ("{id: b, loss: squared, y: 1, F: 0, F: 1}", "F is given twice"),
        ("{id: A, loss: squared, y: 1, F: 0}", "already used at p.yaml, line 2"),
        ("{id: b, loss: squared, y: [1, 2, 3], F: [0, 1]}", "3 values but there are 2"),
        ("{id: b, loss: logistic01, y: -1, F: 0}", "logisticpm1"),
        ('{id: b, loss: squared, y: "\\frac12", F: 0}', "single quotes"),
        ("{id: b, loss: squared, y: [0,25], F: 0}", "splits 0,25"),
        ("{id: b, loss: squared, y: [1,250], F: 0}", "splits 1,250"),
        ("{id: b, loss: squared, y: [0,25, 0,5], F: 0}", "splits 0,25"),
        ("{id: b, loss: squared, y: 1, F: 0,25}", "splits 0,25"),
        ("{id: b, loss: squared, y: 1, F: 0, ask: p}", "unknown quantity"),
        ("{id: b, loss: logistic01, y: 1, r: -0.5}", "no score gives r"),
        ("{id: b, loss: squared, y: 1, F: 0, points: -1}", "points must be"),
        ("just words", "`key: value`"),
    ],
)
def test_a_bad_problem_is_placed_and_the_rest_are_marked(problem, words):
    assert verdicts(f"{GOOD}  - {problem}\n", exit_code=2) == ["right"]
    message = refusal("grade p.yaml")
    assert "p.yaml, line 7" in message and words in message


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("[0,25]", "splits 0,25"),
        ("[0,5]", "has 2 values"),
        ('"\\frac12"', "single quotes"),
        ("{odds: 1}", "does not ask for"),
    ],
)
def test_a_bad_answer_spoils_only_itself(answer, words):
    text = f"{GOOD}  - {{id: b, loss: squared, y: 1, F: 0, answer: {answer}}}\n"
    assert verdicts(text) == ["right", "unreadable"]
    output = unwrapped(run("grade p.yaml").stdout)
    assert "p.yaml, line 7" in output and words in output


@pytest.mark.parametrize("text", ["", "- a", "problems:", "problems: [", 'a: "\\log"', "a: *b"])
def test_a_file_that_is_not_a_problem_file(text):
    write("p.yaml", text)
    assert "p.yaml" in refusal("solve p.yaml")


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("r = 1/4, p = 3/4", "right"), ("{r: 1/4, P: 3/4}", "right"), ("r = 1/4, 3/4", "right")],
)
def test_labels_say_which_value_is_which(answer, verdict):
    problem = "problems:\n- loss: logistic01\n  y: 1\n  F: log 3\n  ask: [p, pseudo_residual]\n"
    assert verdicts(f"{problem}  answer: {answer}") == [verdict] * 2


def test_solve_one_problem():
    write("p.yaml", GOOD + "  - {id: back, loss: logistic01, y: 1, r: 1/4}\n")
    (problem,) = run_json("solve p.yaml --id back")["problems"]
    assert exact(row["F"] for row in problem["rows"]) == ["log(3)"]
    assert "Did you mean back?" in refusal("solve p.yaml --id bak")


def test_points_and_the_pass_mark():
    write("p.yaml", GOOD + "  - {loss: squared, y: [1, 2], F: 0, points: 4, answer: [1, 9]}\n")
    assert run_json("grade p.yaml --fail-under 60")["score"]["points"] == 3
    assert "Substitute" in run("grade p.yaml --fail-under 61 --explain", exit_code=1).stdout


def test_users_text_stays_text():
    write("p.yaml", GOOD.replace("id: a", 'id: "[/b]\\e[2J`x`"'))
    assert "[/b]?[2J`x`" in run("grade p.yaml").stdout


scalars = st.sampled_from(["", "1", "0", "[]", "{}", "[1, 0]", "log 3", "squared", "F", "{a: b}"])
KEYS = "id loss y F p r ask row answer points tolerance data trees rate rounds choices statements"


@given(st.dictionaries(st.sampled_from(KEYS.split()), scalars, max_size=3))
@settings(max_examples=150)
def test_any_values_give_a_problem_or_an_error(changes):
    fields = {"loss": "logistic01", "y": "1", "F": "0"} | changes
    write("p.yaml", "problems:\n-\n" + "".join(f"  {k}: {v}\n" for k, v in fields.items()))
    found = read_problems([Path("p.yaml")])
    assert len(found.problems) + len(found.errors) == 1
    run("grade p.yaml --explain", exit_code=2 * len(found.errors))


def test_no_two_bundled_statements_share_an_id():
    problems = yaml.safe_load((ROOT / "problems/concepts.yaml").read_text("utf-8"))["problems"]
    ids = Counter(one["id"] for problem in problems for one in problem["statements"])
    assert [name for name, count in ids.items() if count > 1] == []
