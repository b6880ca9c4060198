"""The printed scripts, run in the real libraries on fresh data. A missing library is skipped.

Wherever srmcalc gives no notice, the library must match it. SRMCALC_TRIALS and SRMCALC_SEED give
a longer or different run, and `-s` shows the counts.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import floats, run, run_json, unwrapped, write
from typer.testing import CliRunner

from srmcalc.cli.app import app
from srmcalc.kinds.boosting.methods import METHODS

TRIALS = int(os.environ.get("SRMCALC_TRIALS", "12"))
SEED = int(os.environ.get("SRMCALC_SEED", "0"))
PAIRS = [(name, loss) for name, one in METHODS.items() if one.library for loss in one.rules]
PAIRS.append(("sklearn", "multinomial"))
TYPED = ["sqrt(1 + (y - F)^2) - 1", "log(cosh((y - F)/3))", "(y - F)^2 if y > F, else 3(y - F)^2"]


def random_case(random, method, loss):
    rows, columns = random.integers(6, 25), random.integers(1, 4)
    x = random.integers(-6, 20, (rows + 8, columns)) / random.choice([1, 2, 10])
    signal = (x[:rows, 0] - x[:, 0].mean()) / (x[:, 0].std() + 1) + random.normal(size=rows)
    y = np.round(signal * random.choice([1, 10, 1000]), random.integers(0, 3))
    options = f"--loss {loss}"
    if loss in ("logistic", "exponential"):
        y = np.where(signal > np.median(signal), 1, -1)
        if loss == "logistic":
            y, options = [(y, "--loss logisticpm1"), (y.clip(0), "--loss logistic01")][rows % 2]
    elif loss == "multinomial":
        y = signal.argsort().argsort() * random.integers(3, 5) // rows
    elif loss == "typed":
        y, options = np.round(3 * signal, 2), f"--loss '{random.choice(TYPED)}'"
    elif loss == "huber" and method == "xgboost":  # Some row must lie within δ, or it cannot start.
        y = np.append(0.4, np.round(2 * signal[1:], 2))
    elif loss in ("poisson", "gamma", "tweedie"):
        y = random.poisson(2 * np.exp(signal / 2)) + (loss == "gamma") * 0.5
        y[0] += 1
    options += {
        "quantile": f" --tau {random.choice([0.25, 0.3, 0.5, 0.9])}",
        "huber": f" --delta {random.choice([0.9, 5])}",
        "tweedie": f" --power {random.choice([1.2, 1.5])}",
    }.get(loss, "")
    size = random.choice(
        ["--leaves 2", "--leaves 3", "--leaves 5", "--depth 2"][: 4 - (method == "gbm")]
    )
    options += f" {size} --rate {random.choice([0.1, 0.5, 1])} --rounds {random.integers(1, 5)}"
    options += f" --min-leaf {random.choice([1, 1, 1, 2])}"
    if METHODS[method].is_second_order:
        options += f" --l2 {random.choice([0, 1])}"
    if method != "gbm" and random.random() < 0.3:
        options += f" --init {0 if loss == 'multinomial' else random.choice([0, 0.5, -0.3])}"
    if method == "xgboost" and random.random() < 0.3:
        options += f" --gamma {random.choice([0.2, 1, 30])}"
    return x[:rows], y.astype(float), x[rows:], options


def save(name, *columns):
    table = np.column_stack(columns)
    header = ",".join(f"c{number}" for number in range(table.shape[1]))
    np.savetxt(name, table, "%.12g", ",", header=header, comments="")


def library_scores(method, script):
    if method == "gbm":
        Path("run.R").write_text(f'{script}\ncat("[", toString(c(F, predictions)), "]")')
        return json.loads(subprocess.run(["Rscript", "run.R"], capture_output=True).stdout)
    names = {}
    exec(script, names)
    return [*names["F"].ravel(), *names["predictions"].ravel()]


pytestmark = pytest.mark.sweep


def installed(method):
    """The options that follow the installed release. The test is skipped if there is none."""
    if method != "gbm":
        return f"--method {method} --library-version {pytest.importorskip(method).__version__}"
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", "library(gbm)"]).returncode:
        pytest.skip("needs R with gbm")
    return "--method gbm"


def boosted(command):
    """The run, or None where it overshoots so far that no row's loss is curved any more."""
    result = CliRunner().invoke(app, shlex.split(f"{command} --format json"))
    if re.search("Hessian is 0 in every|a positive Hessian|run off", unwrapped(result.stderr)):
        return None
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize(("method", "loss"), PAIRS)
def test_without_a_notice_the_library_matches(method, loss):
    rules = installed(method)
    compared = 0
    for trial in range(TRIALS):
        random = np.random.default_rng([SEED, PAIRS.index((method, loss)), trial])
        x, y, new, options = random_case(random, method, loss)
        save("d.csv", x, y)
        save("new.csv", new)
        result = boosted(f"boost d.csv {rules} {options} --predict new.csv")
        if not result or result["library"]["notice"]:
            continue
        compared += 1
        ours = floats(np.ravel(result["F"] + result["predictions"]))
        theirs = library_scores(method, result["library"]["call"])
        margin = 1e-5 if METHODS[method].is_second_order else 1e-9
        scale = max(1, np.abs(ours).max())
        assert theirs == pytest.approx(ours, abs=margin * scale), (trial, options)
    print(f"\n{method} {loss}: {compared} of {TRIALS} without a notice, all matching")
    assert compared


@pytest.mark.parametrize("method", ["sklearn", "xgboost", "lightgbm"])
@pytest.mark.parametrize("options", ["--positive kept", "--positive lapsed --init 0.4"])
def test_a_saved_script_runs_as_it_stands(method, options):
    rows = "0,no,kept\n2,yes,kept\n3,NA,kept\n4,no,kept\n5,yes,lapsed\n6,no,lapsed\n"
    write("d.csv", '"a\nraise SystemExit",smoker,y\n' + rows)
    command = f"boost d.csv {installed(method)} {options} --loss logisticpm1 --drop-missing"
    result = run_json(command + " --rounds 1 --script run.py")
    printed = subprocess.run([sys.executable, "run.py"], capture_output=True, text=True).stdout
    theirs = [float(text) for text in printed.strip("[]\n").split()]
    assert theirs == pytest.approx(floats(result["F"]), abs=1e-5)
    assert Path("run.py").read_text() in run(command + " --rounds 1").stdout
