"""Running commands, and writing the files that they read."""

import csv
import html
import json
import re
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


def warnings_in(result):
    return [one.strip() for one in unwrapped(result.stderr).split("Warning:")[1:]]


def hold_in_turn(texts, *phrases):
    """Whether there is one text for each phrase, which holds it. So nothing else was said."""
    return len(texts) == len(phrases) and all(map(str.__contains__, texts, phrases))


def marked(arguments):
    """Grade a class. Return each student's verdicts by their first letters, and the warnings."""
    result = run(f"grade {arguments} --format json")
    letters = {}
    for one in json.loads(result.stdout)["results"]:
        letters[one["student"]] = letters.get(one["student"], "") + one["verdict"][0].upper()
    return letters, warnings_in(result)


def write_rows(name, *rows, delimiter=","):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)


def read_rows(name, delimiter=","):
    with Path(name).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file, delimiter=delimiter))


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


def feedback(fields, answer):
    return unwrapped(str(srmcalc.solve(**fields).mark(answer).feedback))


def saved_answers(page, typed, hour=9, **about):
    """What a sheet's button saves, with these texts in each question's boxes."""

    def attributes(markup):
        return {k: html.unescape(v) for k, v in re.findall(r'data-(\w+)="(.*?)"', markup)}

    top, *sections = Path(page).read_text("utf-8").partition("<body>")[2].split("<section")
    problems = []
    for section in sections:
        own = attributes(section)
        labels = [html.unescape(one) for one in re.findall(r' name="q\d ?(.*?)"', section)]
        boxes = dict(zip(labels, typed.get(own["id"], []), strict=False))
        problems.append(own | {"question": json.loads(own["question"]), "labels": labels})
        problems[-1]["boxes"] = boxes
    when = {"saved": f"2026-10-01T{hour:02}:00:00Z", "browser": "b"}
    about = attributes(top) | when | about
    return json.dumps({"format": "srmcalc answers", "version": 1, **about, "problems": problems})
