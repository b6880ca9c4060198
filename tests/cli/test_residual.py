import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import refusal, run, run_json, unwrapped

from srmcalc.losses.catalogue import by_name

HEADLINE = 'residual --loss logistic01 --y 1 --F "log(3)"'


def as_process(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, env=os.environ | environment, check=True
    )


def test_json():
    (row,) = run_json(HEADLINE)["rows"]
    assert row["p"] == {"exact": "3/4", "value": 0.75}
    assert row["loss"]["exact"] == "log(4/3)"
    assert row["raw_residual"] == {"exact": "1 - log(3)", "value": -0.09861228866810969}
    assert (row["pseudo_residual"]["exact"], row["direction"]) == ("1/4", "up")
    assert row["subgradient"] is None


def test_a_value_beyond_floats_keeps_its_exact_form():
    (row,) = run_json("residual --loss exponential --y -1 --F 800")["rows"]
    assert row["pseudo_residual"] == {"exact": "-exp(800)", "value": None}


@pytest.mark.parametrize(
    "command",
    [
        HEADLINE,
        "residual --loss logisticpm1 --y -1 --F 2",
        "residual --loss absolute --y 3 --F 3",
        "residual --loss quantile --tau 0.9 --y 3 --F 3",
    ],
)
def test_one_observation_fits_one_screen(command):
    lines = run(command).stdout.splitlines()
    assert len(lines) <= 28 and max(map(len, lines)) <= 80


def test_narrow_output_loses_no_digit(monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    output = run('residual --loss logistic01 --y 1,0 --F "log 3, 2" --digits 12').stdout
    assert max(map(len, output.splitlines())) <= 50
    assert "-0.880797077978" in output and "-0.098612288668" in output


def test_a_corner_is_explained():
    output = unwrapped(run('residual --loss absolute --y "log 6" --F "log 2 + log 3"').stdout)
    assert "no derivative" in output and "[-1, 1]" in output and "convention" in output


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--loss logistic01 --y -1 --F 0", "use the loss logisticpm1"),
        ("--loss absolut --y 1 --F 0", "Did you mean absolute?"),
        ("--loss Logistic --y 1 --F 0", "logistic01 for labels 0 and 1, or logisticpm1"),
        ("--loss squared --y 1,2,3 --F 1,2", "3 values but there are 2 scores"),
        ("--loss squared --y 1 --F log(-4)", "--F: log(-4) is undefined"),
        ("--loss squared --y 1/0 --F 1", "--y: this divides by zero"),
        ("--loss squared --y 1", "--F is missing"),
        ("--loss squared --y 1 --p 0.5", "has no probability"),
        ("--loss logistic01 --y 1 --p 75", "strictly between 0 and 1"),
        ("--loss logistic01 --y 1 --p 0.5 --F 1", "only one of --F and --p"),
        ("--loss huber --y 1 --F 0", "needs --delta"),
        ("--loss quantile --tau 1 --y 1 --F 0", "between 0 and 1"),
        ("--loss squared --tau 0.5 --y 1 --F 0", "belongs to the quantile loss"),
        ("--loss y^2 --y 1 --F 0", "must depend on the score"),
        ("--loss squared --y 1 --F 0 --plot-file a.gif", ".png or .svg"),
        ("--loss squared --y 1 --F 0 --plot-file no/a.png", "no/a.png"),
    ],
)
def test_bad_input_teaches(options, words):
    assert words in refusal(f"residual {options}")


def test_the_caret_stands_under_the_fault():
    *_, typed, caret = run(
        'residual --loss squared --y "2 + ?" --F 0', exit_code=2
    ).stderr.splitlines()
    assert typed.index("?") == caret.index("^")


def test_markdown():
    assert r"$r=y-p=1-\frac{3}{4}=\frac{1}{4}=0.25$" in run(HEADLINE + " --format markdown").stdout


def test_plots():
    assert "tangent, slope -1/4" in run(HEADLINE + " --plot --plot-file a.png").stdout
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert run_json(HEADLINE + " --plot")["loss"] == "logistic01"


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert 'pip install ".[plot]"' in refusal(HEADLINE + " --plot-file a.png")
    assert "<svg" in run(HEADLINE + " --plot --format html --plot-file a.svg").stdout


def test_a_windows_code_page_loses_nothing():
    arguments = "-m srmcalc residual --loss huber --delta 2 --y 1 --F log(3) --plot"
    output = as_process(*arguments.split(), PYTHONIOENCODING="cp1252").stdout.decode("ascii")
    assert "delta" in output and "?" not in output and "\x1b" not in output


def test_help_does_not_import_sympy():
    imports = as_process("-X", "importtime", "-m", "srmcalc", "--help").stderr
    assert b"typer" in imports and b"sympy" not in imports


def test_an_exact_residual_does_not_import_numpy():
    arguments = "-X importtime -m srmcalc residual --loss logistic01 --y 1 --F log(3)"
    imports = as_process(*arguments.split()).stderr
    assert b"sympy" in imports and b" numpy" not in imports


def test_losses_and_version():
    assert {one["name"] for one in run_json("losses")["losses"]} == {*by_name(), "multinomial"}
    assert "y/(1 + e^(yF))" in run("losses").stdout
    assert run("--version").stdout.startswith("srmcalc 0.")


def test_a_typed_loss_is_tidied():
    assert "= y/(1 + e^(yF))." in run("residual --loss 'log(1+exp(-y*F))' --y 1 --F 0").stdout
