"""Each answer in fixtures/answers.yaml gets its verdicts, and any doubt is explained."""

from random import Random

import pytest
import yaml
from support import ROOT, problem

from srmcalc.answers.reader import AnswerReader
from srmcalc.files.nodes import node_of
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.results import mark_answer
from srmcalc.maths.sentences import plain_text

GROUPS = yaml.safe_load((ROOT / "tests/fixtures/answers.yaml").read_text("utf-8"))


def letters(attempt):
    return "".join(mark.verdict[0].upper() for _, mark in attempt.results)


def as_reported(attempt):
    """The text that the review table gives each part, and the feedback each box, with any doubt."""
    parts = [attempt.answers.typed_for(part) for part in attempt.problem.parts]
    marks = [mark for _, mark in attempt.results]
    doubts = dict.fromkeys(plain_text(mark.note) for mark in marks if mark.needs_a_person)
    return " ".join([f"parts {parts}, boxes {[mark.typed for mark in marks]}", *doubts])


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: str(group["keys"]))
def test_answers(group, snapshot):
    examiner, report, misread = Examiner(problem(**group["problem"])), [], []
    for expected, answer in group["answers"]:
        attempt = mark_answer(examiner, node_of(answer, "test"))
        report.append(f"{answer!r}\n  {as_reported(attempt)}")
        if letters(attempt) != expected:
            misread.append((answer, expected, letters(attempt)))
    assert not misread
    assert "\n".join(report) == snapshot


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: str(group["keys"]))
def test_a_plain_list_is_read_as_the_general_reader_would_read_it(group, monkeypatch):
    asked, dice = problem(**group["problem"]), Random(0)
    numbers = ["0", "1", "2", "4", "-4", "100", "250", "007", "0.25", "-1.500", "1/4", "1/0"]
    texts = [", ".join(dice.choices(numbers, k=len(asked.boxes))) for _ in range(20)]

    def attempts():
        marked = (mark_answer(Examiner(asked), node_of(text, "test")) for text in texts)
        return [(letters(one), as_reported(one)) for one in marked]

    quickly = attempts()
    monkeypatch.setattr(AnswerReader, "_plain_list", lambda *_: None)
    assert attempts() == quickly
