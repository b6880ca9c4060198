"""What people read, word for word. `pytest --snapshot-update` rewrites it: read the changes."""

import json
import re
import shutil
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from support import ROOT, loss_fields, problem, run, unwrapped, write
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

import srmcalc
from srmcalc.classroom.identity import fingerprint_of, first_version, version_in_0_3_0
from srmcalc.losses.catalogue import by_name
from srmcalc.marking.keys import keys_of
from srmcalc.maths.sentences import plain_text
from srmcalc.problems.sets import read_problems

PROBLEMS = yaml.load((ROOT / "tests/fixtures/one-of-each.yaml").read_text(), yaml.BaseLoader)
LAST_HINT = "There are no more hints."
ADABOOST = 'adaboost --x "1, 2, 3, 4, 5" --y "1, 1, -1, 1, -1" --rounds 2'
COMMANDS = {
    "raise-the-score": 'residual --loss logistic01 --y 1 --F "log 3"',
    "lower-the-score": "residual --loss squared --y 2 --F 7",
    "boost": 'boost --loss squared --x "1, 2, 3" --y "1, 2, 9" --rate 0.5 --rounds 2',
    "tree": 'tree --x "1, 2, 3, 4" --y "2, 6, 15, 21" --leaves 4 --prune',
    "no-split": 'tree --x "1, 1, 2, 3, 4" --y "0, 2, 9, 9, 30" --leaves 5',
    "seven-rows": "tree --x 1,2,3,4,5,6,7 --column z=2,1,2,1,2,1,1 --y 1,3,2,9,8,12,11 --leaves 2",
    "ten-rows": f'tree --x "{list(range(10))}" --y "0, 1, 1, 0, 2, 1, 0, 1, 9, 8" --leaves 2',
    "classes": 'tree --x "1, 2, 3, 4, 5" --y "a, a, b, a, b" --leaves 3',
    "tied": 'tree --x "1, 2, 3" --y "-1, 0, 1" --leaves 2',
    "importance": "boost --column a=1,1,2,2 --column b=1,2,1,2 --y 0,6,4,10 --rate 1 --rounds 2 "
    "--summary",
    "losses": "losses",
    "huber-rows": 'residual --loss huber --delta 2 --y "1, 9" --F 0 --ask hessian --ask loss',
    "quantile-rows": 'residual --loss quantile --tau 0.9 --y "-1, 0, 9" --F 0',
    "tweedie-rows": 'residual --loss tweedie --power 1.5 --y "0, 9" --F "log 4"',
    "impurity": 'impurity "30, 10 | 10, 30"',
    "half-vote": ADABOOST,
    "full-vote": f"{ADABOOST} --vote full",
    "typed-loss": 'residual --loss "sqrt(1 + (y - F)^2) + y/F^2 + e^-F" --y 3 --F 2',
    "typed-corner": 'residual --loss "max(abs(y - F) - 1, 0)" --y "3, 2, 9" --F 2',
}
PLANE = {"a": [1, 2, 3, 4, 5, 6, 7, 8], "b": [1, 5, 2, 6, 1, 4, 7, 2], "y": list("nnnynyyy")}
LINE = {"x": [1, 2, 3, 4, 5, 6, 7, 8], "y": [10, 12, 19, 17, 30, 34, 31, 45]}
LATER = {"x": [1.2, 3.1, 5.8, 7.1], "y": [12, 15, 31, 36]}
PICTURES = {
    "partition": ({"kind": "tree", "data": PLANE}, None),
    "steps": ({"kind": "tree", "data": LINE, "leaves": 3}, None),
    "map": ({"loss": "logistic01", "data": PLANE, "positive": "y", "rate": 1, "rounds": 2}, "fit"),
    "error": ({"loss": "squared", "data": LINE, "test": LATER, "rate": 0.5, "rounds": 30}, "error"),
}


class TextFile(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def text_snapshot(snapshot):
    return snapshot.use_extension(TextFile)


def transcript(fields):
    """The question, every hint, the answer and the working, as a quiz shows them."""
    write("p.yaml", json.dumps({"problems": [fields]}))
    said = run("quiz --from p.yaml", "hint\n" * 40 + "skip\n").stdout
    question_and_hints = said[said.index("Question 1 of 1") : said.index(LAST_HINT)]
    solution = said[said.index("> skip") : said.index("0 of 1 question")]
    return question_and_hints.rpartition("> hint")[0].replace("> hint\n", "") + solution


def ways_to_ask(fields):
    """As it is written, if that lists what it asks; and otherwise for each quantity in turn."""
    if isinstance(fields.get("ask"), list):
        return [fields]
    askables = problem(**fields).subject.askables.values()
    return [fields | {"ask": one.name} for one in askables if not one.refusal]


@pytest.mark.parametrize("fields", PROBLEMS["problems"], ids=lambda fields: fields["id"])
def test_question(fields, text_snapshot):
    assert "".join(map(transcript, ways_to_ask(fields))) == text_snapshot


@pytest.mark.parametrize("name", COMMANDS)
def test_command(name, text_snapshot):
    assert run(COMMANDS[name]).stdout == text_snapshot


@pytest.mark.parametrize("name", PICTURES)
def test_picture(name, text_snapshot):
    fields, panel = PICTURES[name]
    assert str(srmcalc.solve(**fields).pictures(panel)) == text_snapshot


HOMEWORK = "worksheet --from problems/examples/homework.yaml"
CLASS = """Email address,q1,q2,q3,q4,q5
s1@example.org,"0.25, -0.25","(a) 2 (b) see my photo (d) To learn slowly.","0.388, 0.0435",4,B
s2@example.org,"0.2, 0.8","(d) to learn  slowly.",,2,D
s9@example.org,1,2,3,4,A
"""


def text_of(path):
    """A file as it is read: without any styles, scripts or markup, and a paragraph to a line."""
    text = Path(path).read_text("utf-8-sig")
    if Path(path).suffix == ".html":
        text = re.sub(r"<(style|script|svg)\b.*?</\1>", "", text, flags=re.DOTALL)
        text = re.sub("<.*?>", " ", re.sub("</(p|tr|h.|li)>", "\n", text))
    lines = map(unwrapped, re.sub('(?<=base64">)[^<]*', "", text).splitlines())
    return f"\n## {path}\n" + "\n".join(filter(None, lines)) + "\n"


def test_a_homework_from_roster_to_feedback(text_snapshot):
    shutil.copytree(ROOT / "problems/examples", "problems/examples")
    write("class.csv", CLASS)
    said = run(f"{HOMEWORK} --students problems/examples/roster.csv --out hw").output
    files = "--review review.csv --feedback fb --out marks.csv"
    said += run(f"grade hw/marking.yaml --answers class.csv {files}").output
    written = [
        "hw/sheets/Student-One-s1.html",
        "review.csv",
        "marks.csv",
        min(Path("fb").iterdir()),
    ]
    assert said + "".join(map(text_of, written)) == text_snapshot


def test_a_homework_for_moodle(text_snapshot):
    shutil.copytree(ROOT / "problems/examples", "problems/examples")
    said = run(f"{HOMEWORK} --seed 1 --out moodle.xml").output
    questions = ElementTree.parse("moodle.xml").getroot()
    for working in questions.iterfind(".//generalfeedback"):  # Other snapshots hold workings.
        working.clear()
    assert said + ElementTree.tostring(questions, "unicode") == text_snapshot


def test_the_codes_that_saved_answers_carry(text_snapshot):
    """Students' files hold these, so a change here would orphan their answers."""
    shutil.copy(ROOT / "tests/fixtures/one-of-each.yaml", "set.yaml")
    extra = {"id": "pick", "loss": "squared", "y": 3, "F": 1, "choices": ["Below 1", "At least 1"]}
    write("more.yaml", json.dumps({"problems": [extra]}))
    sources = ("set.yaml", "more.yaml", ROOT / "problems/examples/homework.yaml")
    codes = (
        f"{one.id} {first_version(one, 'week')} {version_in_0_3_0(one)} "
        f"{fingerprint_of(one).names}\n"
        for path in sources
        for one in read_problems([Path(path)]).sound()
    )
    assert "".join(codes) == text_snapshot


@pytest.mark.parametrize("name", ["squared", "logistic01", "logisticpm1", "huber", "gamma"])
def test_what_each_mistake_is_told(name, text_snapshot):
    asked = problem(**loss_fields(name), y=1, F="log 30", ask=["pseudo_residual", "loss"])
    told = (
        f"{key.box.label}, {one.mistake}, {one.value:.5g}: {plain_text(one.explain())}\n"
        for key in keys_of(asked)
        for one in key.mistaken_values
    )
    assert "".join(told) == text_snapshot


def given_in_turn(name):
    """Problems under a loss that give F, give p or r, and run two rounds, with what each asks."""
    loss, y = loss_fields(name), -1 if name in ("logisticpm1", "exponential", "hinge") else 1
    yield loss | {"y": y, "F": "log 30"}, ["pseudo_residual", "loss"]
    yield loss | {"y": y, "p": "0.8"}, ["F", "pseudo_residual", "loss"]
    yield loss | {"y": y, "r": y / 5}, ["F", "loss"]
    run_of = {"data": {"x": [1], "y": [y]}, "init": "0.3", "rate": "0.5", "rounds": 2}
    yield loss | run_of | {"method": "plain"}, ["training_loss"]


@pytest.mark.parametrize("name", by_name())
def test_which_mistakes_a_loss_allows(name, text_snapshot):
    """A mistake that makes no sense under a loss must not be offered for it."""
    lines = []
    for fields, ask in given_in_turn(name):
        with suppress(srmcalc.InputError):  # Not every loss has a p, or an r that gives F.
            for key in keys_of(problem(**fields, ask=ask)):
                values = (f"{one.mistake} {one.value:.4g}" for one in key.mistaken_values)
                given = next(one for one in ("F", "p", "r", "rounds") if one in fields)
                lines.append(f"From {given}, {key.box.title}: {', '.join(values)}\n")
    assert "".join(lines) == text_snapshot


TYPED = [
    "log(cosh(y - F))",
    "F log(cosh(y - F)) + sinh(F)/cosh(F)",
    "log(1 + exp(-y*F))",
    "-y*log(sigmoid(F)) - (1 - y)*log(1 - sigmoid(F))",
    "log(1 + e^F) - y F",
    "(y - p)^2 + F p",
    "mu - y log(mu)",
    "sqrt((y - F)^2)",
    "sqrt((y - F)^4 + 1)",
    "(y - f)^2/4",
    "(y - F)^2",
    "-(y - F)^2",
    "(y - F)^4 - F^4",
    "(y - F)^5 - F^5",
    "(y - F)^2 + 1234567 F^2",
    "F^1.5 + y/sqrt(F)",
    "log(1 + (y - F)^2)",
    "F max(y - F, 0)",
    "|y - F| F",
]


def test_how_a_typed_loss_is_derived(text_snapshot):
    workings = (str(srmcalc.solve(loss=loss, y=1, F=2).working()) for loss in TYPED)
    steps = (re.sub("─+\n", "", one).partition("3. Substitute") for one in workings)
    contrasts = (
        start + re.search(r"4\. Compare.*?(?=5\. )", rest, re.S)[0] for start, _, rest in steps
    )
    assert "".join(contrasts).replace("Your own loss", "") == text_snapshot
