"""Running commands, and writing the files that they read."""

import json
import shlex
from pathlib import Path

from reference import SETTINGS
from typer.testing import CliRunner

import srmcalc
from srmcalc.cli.app import app
from srmcalc.files.nodes import node_of
from srmcalc.losses.lookup import find_loss
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.results import mark_answer
from srmcalc.problems.problem import read_problem

ROOT = Path(__file__).parent.parent


def run(command, typed="", exit_code=0):
    result = CliRunner().invoke(app, shlex.split(command), input=typed, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def run_json(command, typed="", exit_code=0):
    return json.loads(run(command + " --format json", typed, exit_code).stdout)


def unwrapped(text):
    return " ".join(text.split())


def refusal(command):
    return unwrapped(run(command, exit_code=2).stderr)


def exact(values):
    return [value["exact"] for value in values]


def floats(values):
    return [value["value"] for value in values]


def write(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))


def problem(**fields):
    return read_problem(node_of(fields, "test"), "q")


def loss_fields(name):
    """A loss, with the reference's value for each parameter that it takes."""
    options = [parameter.option for parameter in find_loss(name).parameters]
    return {"loss": name} | {option: SETTINGS[option] for option in options}


def observations(name, y, score):
    return problem(**loss_fields(name), y=y, F=score).subject


def marks(fields, answer, follows_through=True):
    examiner = Examiner(problem(**fields), follows_through)
    return [mark for _, mark in mark_answer(examiner, node_of(answer, "test")).results]


def verdicts(fields, answer, follows_through=True):
    """A letter for each: Right, Follow-through, Wrong, Imprecise, Unreadable or Blank."""
    marked = srmcalc.solve(**{"follow_through": follows_through, **fields}).mark(answer)
    return "".join(verdict[0].upper() for verdict in marked.verdicts)
