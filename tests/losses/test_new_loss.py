"""A new loss is one record: with nothing else added, every command handles it."""

import pytest
from support import floats, run, run_json, write

from srmcalc.losses import catalogue
from srmcalc.losses.catalogue import DELTA, LOG, POSITIVE
from srmcalc.losses.record import Loss, Teaching
from srmcalc.maths.parser import maths

# It has a log link, and shares delta with the Huber loss.
DAMPED = Loss(
    name="damped",
    formula=maths("(y - mu)^2/(2δ)"),
    residual=maths("mu(y - mu)/δ"),
    labels=POSITIVE,
    link=LOG,
    parameters=(DELTA,),
    teaching=Teaching("Damped loss", derivation=("Use the chain rule.",), contrast="They differ."),
)


@pytest.fixture(autouse=True)
def registered():
    catalogue.LOSSES.append(DAMPED)
    yield
    catalogue.LOSSES.remove(DAMPED)


def test_residual_and_losses():
    command = "residual --loss damped --delta 4 --y 5 --F 'log 2'"
    assert run_json(command)["rows"][0]["pseudo_residual"]["exact"] == "3/2"
    assert "Damped loss" in run(command + " --plot").stdout
    assert "mu(y - mu)/δ" in run("losses").stdout.replace("mu (", "mu(")
    assert "Answer" in run("residual --loss damped --format markdown").stdout
    assert floats(
        [run_json("residual --loss huber --delta 4 --y 9 --F 0")["rows"][0]["pseudo_residual"]]
    ) == [4]


def test_boost():
    command = "boost --loss damped --delta 4 --x 1,2 --y 3,9 --rounds 1 --rate 1"
    assert floats(run_json(command)["F"]) == [0.5, 2]
    assert "Result" in run(command + " --plot").stdout


def test_solve_and_grade():
    write("p.yaml", "problems:\n- {loss: damped, delta: 4, y: 5, F: log 2, answer: -1.5}")
    assert "3/2" in run("solve p.yaml").stdout
    assert run_json("grade p.yaml")["results"][0]["mistakes"] == ["sign-flip"]


@pytest.mark.parametrize("options", ["", "--choices"])
def test_quiz_progress_and_worksheet(options):
    options += " --topic damped --seed 1 --count 9"
    assert "of 9 questions right" in run(f"quiz {options}", "hint\nskip\n" * 9).stdout
    run("quiz --topic damped --count 1 --choices", "A\n")
    assert "damped" in run("progress").stdout
    run(f"worksheet {options} --out s.yaml --key k.html")
    assert run_json("grade s.yaml")["score"]["total"] >= 9
