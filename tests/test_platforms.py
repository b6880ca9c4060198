"""What differs between machines, and is seen only by a whole process."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, run, run_json

from srmcalc.practice import store
from srmcalc.shell import command_line


def test_yaml_without_its_c_parser():
    code = "import yaml; vars(yaml).pop('CSafeLoader', 0); import srmcalc.__main__ as m; m.main()"
    command = [sys.executable, "-c", code, "grade", ROOT / "problems/examples/answered.yaml"]
    assert b"3 of 6 values right" in subprocess.run(command, capture_output=True).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs preexec_fn")
@pytest.mark.parametrize("stream", [0, 1, 2])
@pytest.mark.sweep
def test_a_closed_stream_is_an_empty_one(stream):
    command = [sys.executable, "-m", "srmcalc", "quiz", "--count", "1"]
    done = subprocess.run(
        command, input=b"", capture_output=True, preexec_fn=lambda: os.close(stream)
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_tilde_in_srmcalc_home_is_the_home_folder(monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "me"))
    monkeypatch.setenv("SRMCALC_HOME", "~/x")
    run("quiz --count 1 --choices", "A")
    assert Path("me/x/progress.sqlite3").exists() and not Path("~").exists()


def test_our_own_fault_is_not_reported_as_damage(monkeypatch):
    run("quiz --count 1 --choices", "A")
    with monkeypatch.context() as patch, pytest.raises(TypeError):  # Coverage needs SQLite too.
        patch.setattr(store.sqlite3, "connect", lambda: None)
        run_json("progress")


def test_a_command_is_quoted_for_the_shell_in_use():
    words = ["grade", r"week 3\marking.yaml", r"hw\class.csv"]
    assert command_line(words, is_on_windows=True) == r'grade "week 3\marking.yaml" hw\class.csv'
    assert shlex.split(command_line(words, is_on_windows=False)) == words
