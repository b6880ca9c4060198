"""What students read, word for word. `pytest --snapshot-update` rewrites it: read the changes."""

import json

import pytest
import yaml
from support import ROOT, problem, run, write
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

PROBLEMS = yaml.load((ROOT / "tests/fixtures/one-of-each.yaml").read_text(), yaml.BaseLoader)
LAST_HINT = "There are no more hints."
ADABOOST = 'adaboost --x "1, 2, 3, 4, 5" --y "1, 1, -1, 1, -1" --rounds 2'
COMMANDS = {
    "raise-the-score": 'residual --loss logistic01 --y 1 --F "log 3"',
    "lower-the-score": "residual --loss squared --y 2 --F 7",
    "boost": 'boost --loss squared --x "1, 2, 3" --y "1, 2, 9" --rate 0.5 --rounds 2',
    "tree": 'tree --x "1, 2, 3, 4" --y "2, 6, 15, 21" --leaves 4 --prune',
    "impurity": 'impurity "30, 10 | 10, 30"',
    "half-vote": ADABOOST,
    "full-vote": f"{ADABOOST} --vote full",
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
