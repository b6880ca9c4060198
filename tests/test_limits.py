"""Each limit in docs/limits.md, at its edge where that is quick, and just past it."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import refusal, run, write
from typer.testing import CliRunner

from srmcalc.cli.app import app

SQUARED = "residual --loss squared --format json --F 0 --y "
FORMULA = "residual --y 1 --F 0 --format json --loss "
BOOST = "boost --x 1,2 --y 1,2 "
PROBLEM = "problems:\n- {loss: squared, y: 1, F: 0}\n"


def counting(count):
    return ", ".join(map(str, range(count)))


def items(count):
    return ",".join(["1"] * count)


@pytest.mark.parametrize(
    ("command", "edge", "words"),
    [
        (lambda n: SQUARED + "1".zfill(n), 1000, "1,000 characters"),
        (lambda n: SQUARED + "+" + "(" * n + "1" + ")" * n, 30, "30 deep"),
        (lambda n: SQUARED + f"1e{n}/1e{n}", 4000, "1e4000"),
        (lambda n: SQUARED + f"log(exp({n}))", 9210, "1e4000"),
        (lambda n: FORMULA + "F+" + "1".zfill(n - 2), 300, "300 characters"),
        (lambda n: FORMULA + "abs(1-" * n + "F" + ")" * n, 6, "6 times"),
        (lambda n: SQUARED + items(n), 1000, "1,000 values"),
        (lambda n: SQUARED + f"1 --digits {n}", 50, "50"),
        (lambda n: f"residual --loss poisson --F 0 --plot --y {counting(n)!r}", 6, "6 values of y"),
        (
            lambda n: "residual --y 1 --F 0" + "".join(map(" --loss {}F".format, range(1, n + 1))),
            12,
            "at most 12",
        ),
        (lambda n: f"boost --x 1,2 --y 1,1e{n}", 100, "1e+100"),
        (lambda n: BOOST + f"--leaves {n}", 4096, "4,096"),
        (lambda n: BOOST + f"--depth {n}", 30, "30"),
        (lambda n: f"worksheet --out {n}.yaml --topic squared --count {n}", 500, "500"),
    ],
)
def test_limits_on_options(command, edge, words):
    run(command(edge))
    assert words in refusal(command(edge + 1))


def test_limits_on_long_runs():
    assert "10,000" in refusal(BOOST + "--rounds 10001")
    assert "100,000" in refusal(f"boost --x {items(21)} --y {items(21)} --rounds 4762 --steps")
    write("d.csv", "x,y\n" + "1,2\n" * 4097)
    assert "4,096 leaves" in refusal("boost d.csv --depth 13")
    assert "100,000 characters" in refusal(SQUARED + "1" * 100_001)
    assert "1e4000" in refusal(SQUARED + "9^(9^9)")


@pytest.mark.parametrize(
    ("text", "edge", "words"),
    [
        (lambda n: PROBLEM.ljust(n), 5_000_000, "5 MB"),
        (lambda n: PROBLEM + "a: &a " + "[" * n + "]" * n, 50, "50 deep"),
        (lambda n: PROBLEM + f"a: &a {'x' * 999}\nb: &b [{'*a,' * n}]", 1000, "1,000,000"),
        (lambda n: PROBLEM.replace("}", f", points: {n}}}"), 10**12, "1e12"),
        (lambda n: PROBLEM.replace("}", f", choices: {list(range(n))}}}"), 8, "8 choices"),
        (lambda n: f"problems: [{{statements: [{'{id: stumps-additive},' * n}]}}]", 5, "five"),
    ],
)
def test_limits_on_problem_files(text, edge, words):
    write("p.yaml", text(edge))
    run("grade p.yaml")
    write("p.yaml", text(edge + 1))
    assert words in refusal("grade p.yaml")


def test_nested_aliases_are_refused_before_they_expand():
    lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30)]
    write("p.yaml", "a0: &a0 x\n" + "".join(lines))
    assert "aliases expand" in refusal("grade p.yaml")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (lambda: "x,y\n1,2\n".ljust(50_000_001), "50 MB"),
        (lambda: ",".join(f"c{n}" for n in range(5001)), "5,000 columns"),
        (lambda: "x,y\n" + "a" * 131_073 + ",1\n", "131072"),
    ],
)
def test_limits_on_tables(text, words):
    write("d.csv", text())
    assert words in refusal("boost d.csv")


formulas = st.recursive(
    st.sampled_from(["y", "F", "(y-F)", "0", "2", "0.1", "1e30", "e"]),
    lambda inner: (
        st.builds("{}({})".format, st.sampled_from(["log", "exp", "sqrt", "abs", "sign"]), inner)
        | st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds("max({}, {})".format, inner, inner)
    ),
    max_leaves=5,
)


@given(formulas, st.sampled_from(["residual --y 1 --F 1", "boost --x 1,2,3 --y 0,1,5"]))
@settings(max_examples=150)
def test_any_formula_gives_a_working_or_a_refusal(formula, command):
    result = CliRunner().invoke(app, [*command.split(), "--loss", formula], catch_exceptions=False)
    assert result.stdout if result.exit_code == 0 else result.stderr.startswith("Error")


@pytest.mark.parametrize("form", ["table", "json", "markdown"])
def test_a_closed_pipe_ends_quietly(form):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "srmcalc", *BOOST.split(), "--format", form]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_missing_files_and_folders():
    assert "none.csv: cannot be read" in refusal("boost none.csv")
    assert "holds no .yaml file" in refusal("grade .")
    assert "no folder" in refusal("worksheet --out none/set.yaml")
