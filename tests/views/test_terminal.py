import re

import pytest
from support import run, unwrapped, write

import srmcalc

XGBOOST = "boost --x 1,2,3,4,5 --y 0,1,0,1,1 --loss logistic01 --method xgboost --leaves 3"


def numbers(text):
    return set(re.findall(r"\d+\.\d+", text))


@pytest.mark.parametrize("command", [XGBOOST, XGBOOST.replace("--method xgboost", "--compare")])
@pytest.mark.parametrize("width", [30, 50, 80])
def test_no_digit_is_cut_at_any_width(command, width, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    whole = run(command + " --digits 9").stdout
    monkeypatch.setenv("COLUMNS", str(width))
    narrow = run(command + " --digits 9").stdout
    assert numbers(narrow) == numbers(whole)
    assert max(map(len, narrow.partition("In XGBoost")[0].splitlines())) <= width


def test_decimal_points_line_up():
    output = run("residual --loss squared --y '100.5, 2.25, 30' --F 0").stdout
    lines = [line for line in output.splitlines() if re.search(r"^ +[12] +\d", line)][:2]
    assert lines[0].index(".") == lines[1].index(".")


def test_decimals_stay_decimals_and_thirds_stay_exact():
    output = run("boost --x 1,2,3,4 --y 5,6,9,10 --rounds 2").stdout
    assert "1.045" in output and "209/200" not in output
    assert "sign(0.8)" in run("residual --loss absolute --y 1.8 --F 1").stdout
    assert "49/6" in run("boost --x 1,2,3,4,5,6 --y 3,5,4,10,12,15 --method friedman").stdout


def test_a_sign_disagreement_and_the_answer_are_coloured(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    output = run("residual --loss logistic01 --y 1 --F 'log 3'").stdout
    assert "\x1b[1;31mhas the" in output and re.search(r"32m[^\n]*Answer", output)


def test_a_very_deep_tree_keeps_every_leaf():
    write("d.csv", "x,y\n" + "".join(f"{n},{3**n}\n" for n in range(25)))
    output = run("boost d.csv --leaves 25 --rounds 1").stdout
    assert output.count("yes:") == output.count("no: ") == 24


def test_a_solution_leaves_out_what_does_not_lead_to_the_answer():
    write("p.yaml", "problems:\n- {loss: logistic01, y: 1, p: 0.8, ask: F}")
    output = unwrapped(run("solve p.yaml").stdout)
    assert "log(0.8/(1 - 0.8)) = log(4)" in output and "Sign check" not in output


def test_a_long_sum_is_not_broken_inside_a_bracket():
    data = {"x": [1, 2, 3, 4, 5, 6], "y": [18, 42, 54, 66, 60, 48]}
    problem = srmcalc.solve(kind="tree", data=data, leaves=2, ask="threshold")
    lines = problem.solution().render().splitlines()
    assert any("(66 - 54)^2" in line for line in lines)
    assert all(line.count("(") == line.count(")") for line in lines)
