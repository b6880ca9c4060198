"""The open calculator, whose every result must be that of the matching command."""

import json
import os
import re
import select
import subprocess
import sys

import pytest
from support import ROOT, run, run_json, write

from srmcalc import limits
from srmcalc.cli.calc import Calculator, arguments_in, fields_in
from srmcalc.cli.options import Format

LOGISTIC = "loss=logistic01 y=1 F=log 3"


def results(*lines, exit_code=0):
    output = run("calc --format json", "\n".join(lines), exit_code).stdout
    return list(map(json.loads, output.splitlines()))


def residual(result):
    return result["rows"][0]["pseudo_residual"]["exact"]


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("y=1 F=log 3", {"y": "1", "F": "log 3"}),
        ("y = 1, 2,  F = -1;", {"y": "1, 2", "F": "-1"}),
        ("loss=|y - F| if y >= F, else 0 y=", {"loss": "|y - F| if y >= F, else 0", "y": ""}),
        ("tree=if x = 1 then 2 else 3 rate=1", {"tree": "if x = 1 then 2 else 3", "rate": "1"}),
        ("record=age=4, x=1 min-leaf=2", {"record": "age=4, x=1", "min-leaf": "2"}),
        ("data='my y=2.csv' ask=mse@1", {"data": "my y=2.csv", "ask": "mse@1"}),
        ("1 + x=2", {}),
    ],
)
def test_a_value_runs_to_the_next_key(line, keys):
    assert fields_in(line) == keys


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("30, 10 | 10, 30 --base 2", ["30, 10 | 10, 30", "--base", "2"]),
        ("\"3, 1 | 1, 3\" '2, 4 | 2, 0'", ["3, 1 | 1, 3", "2, 4 | 2, 0"]),
        ("--y -1 --F=-log 3 --plot -h", ["--y", "-1", "--F", "-log 3", "--plot", "-h"]),
        (r"C:\it's here.csv --rounds 2", [r"C:\it's here.csv", "--rounds", "2"]),
    ],
)
def test_a_value_runs_to_the_next_option(text, arguments):
    assert arguments_in(text) == arguments


def test_other_keys_stay_as_they_were():
    said = results(LOGISTIC, "y=0", "", "1/(1 + e^-log 3)", "f=0", "p=1/5", "quit", "y=1")
    assert said.pop(2) == {"exact": "3/4", "value": 0.75}
    assert list(map(residual, said)) == ["1/4", "-3/4", "-1/2", "-1/5"]


def test_a_new_loss_drops_only_a_parameter_that_it_does_not_take():
    said = results("loss=huber delta=2 y=9 F=1", "loss=huber", "loss=squared")
    assert list(map(residual, said)) == ["2", "2", "8"]


@pytest.mark.parametrize(
    "bad", ["y=7", "F=log(", "los=squared", "1/0", "quiz", "boost --x", "y=0 q=1"]
)
def test_a_bad_line_changes_nothing(bad):
    _, refused, after = results(LOGISTIC, bad, "F=0", exit_code=2)
    assert list(refused) == ["error"] and residual(after) == "1/2"


def test_part_of_a_very_long_line_is_never_taken_for_the_whole():
    done = run("calc", "loss=squared F=0 y=1" + " " * limits.LINE_LENGTH + "+ 2", exit_code=2)
    assert "too long" in done.stderr and not done.stdout


def test_an_error_has_its_caret_and_names_the_key():
    said = run("calc", "loss=squared y=1 F=2 +* 3", exit_code=2).stderr.splitlines()
    assert said[0].startswith("Error: F: ") and said[-1].index("^") == said[-2].index("*")


def test_clear_and_a_calculators_name_start_afresh():
    *_, cleared, refused = results(LOGISTIC, "clear", "y=0", exit_code=2)
    assert cleared == {"keys": {}} and "loss is missing" in refused["error"]
    assert results(LOGISTIC, "forest n=2")[1] == run_json("forest --n 2")


@pytest.mark.parametrize(
    ("line", "command"),
    [
        (LOGISTIC, "residual --loss logistic01 --y 1 --F 'log 3'"),
        ("impurity 30, 10 | 10, 30", "impurity '30, 10 | 10, 30'"),
        ("srmcalc boost d.csv --rounds 2 --plot", "boost d.csv --rounds 2 --plot"),
        ("tree data=d.csv leaves=2 ask=rss", "tree d.csv --leaves 2 --ask rss"),
    ],
)
def test_a_line_prints_what_its_command_does(line, command):
    write("d.csv", "x,y\n1,2\n2,4\n3,11\n")
    assert run("calc --digits 2", line).stdout == run(f"{command} --digits 2").stdout


def test_the_examples_in_its_help_and_manual_run():
    manual = re.findall("^> (.*)", (ROOT / "docs/calc.md").read_text(encoding="utf-8"), re.M)
    assert len(results(*manual)) == len(manual)
    assert len(results("help")[0]["help"]) > 5 and "clear" in run("calc", "help").stdout


def test_what_tab_offers():
    offered = Calculator(4, Format.table).choices_after
    assert {"boost", "help", "loss="} <= set(offered("")) and "boost" not in offered("y=1 ")
    assert "huber" in offered("y=1 loss=") and "huber" in offered("residual --loss ")
    assert "--min-leaf" in offered("tree ") and "--loss" not in offered("tree ")


def test_a_pipe_does_not_import_the_prompt():
    command = [sys.executable, "-X", "importtime", "-m", "srmcalc", "calc"]
    done = subprocess.run(command, input="2/6", capture_output=True, encoding="utf-8", check=True)
    assert done.stdout == "1/3 ≈ 0.3333\n"
    assert "prompt_toolkit" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_in_a_real_terminal():
    keyboard, terminal = os.openpty()
    calc = subprocess.Popen(
        [sys.executable, "-m", "srmcalc", "calc"],
        **dict.fromkeys(["stdin", "stdout", "stderr"], terminal),
        env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
    )

    def after(keys, pattern):
        os.write(keyboard, keys)
        screen = b""
        while not re.search(pattern, screen, re.DOTALL):
            assert select.select([keyboard], [], [], 30)[0], screen
            screen += os.read(keyboard, 4096)

    try:
        after(b"", b"more.*>")
        after(b"y=9 F=2 loss=squ\t", b"ared")
        after(b"\r", b"r = 7.*>")
        after(b"y=oops\x03", b">")  # Ctrl+C abandons the line.
        after(b"F=5\r", b"r = 4.*>")
        after(b"\x1b[A", b"F=5")  # The up arrow recalls it.
        after(b"0\r", b"r = -41.*>")
        os.write(keyboard, b"\x04")
        assert calc.wait(30) == 0
    finally:
        calc.kill()
        os.close(keyboard)
        os.close(terminal)
