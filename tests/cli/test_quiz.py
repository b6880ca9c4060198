import os
import re
import select
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from itertools import groupby
from operator import itemgetter

import pytest
from support import ROOT, refusal, run, run_json, unwrapped, verdicts, write

from srmcalc.errors import InputError
from srmcalc.files.nodes import node_of
from srmcalc.kinds.registry import topic_name
from srmcalc.marking.results import mark_answer
from srmcalc.maths.writing import decimal
from srmcalc.practice.conversation import AnswerLog
from srmcalc.practice.exam import Exam, ExamQuestion
from srmcalc.practice.order import SRM_MIX, Order
from srmcalc.practice.paper import questions
from srmcalc.practice.sitting import steps_towards
from srmcalc.practice.store import Store
from srmcalc.problems.sets import read_problems
from srmcalc.views.problems import request
from srmcalc.views.sittings import TerminalInvigilator
from srmcalc.views.terminal import Terminal

ONE = "problems:\n- {id: a, loss: logistic01, y: 1, F: log 2}\n"


def test_hints_retries_and_feedback():
    write("p.yaml", ONE)
    output = unwrapped(run("quiz --from p.yaml", "hint\n1/(\n0.3\n1 - ln 2\n").stdout)
    steps = ["Work out e^-F", "Unreadable", "Imprecise", "Wrong", "the logit from", "Derivative"]
    assert [output.index(step) for step in steps] == sorted(map(output.index, steps))
    assert run_json("progress")["mistakes"] == {"raw-residual": 1}


def test_skip_quit_and_the_end_of_input():
    for ending in ("quit\n1\n", ""):
        results = run_json("quiz --seed 1 --topic squared --level 1", "skip\n" + ending)["results"]
        assert [result["verdict"] for result in results] == ["blank"]
    assert run_json("progress")["answered"] == 0


@pytest.mark.sweep
def test_the_replay_command_replays_a_quiz_that_history_chose():
    run("quiz --seed 1 --choices", "A\n" * 10)
    first = run_json("quiz --choices", "B\n" * 10)
    again = run_json(first["replay"].removeprefix("srmcalc "), "B\n" * 10)
    assert again["results"] == first["results"] and len(first["results"]) == 10


@pytest.mark.sweep
def test_every_shipped_problem_can_be_put_with_options_and_takes_its_own_key():
    def as_typed(key):
        return key if isinstance(key, str) else key["exact"]

    total = len(run_json(f"solve '{ROOT / 'problems'}'")["problems"])
    quiz = f"quiz --from '{ROOT / 'problems'}' --count 500 --choices --seed 1"
    boxes = run_json(quiz, "skip\n" * total)["results"]
    lines = [
        ", ".join(as_typed(box["key"]) for box in own)
        for _, own in groupby(boxes, itemgetter("id"))
    ]
    said = run(quiz, "".join(f"hint\n{line}\n" for line in lines)).stdout
    assert f"{total} of {total} questions right" in said


class Keyboard(TerminalInvigilator):
    """It types these lines, a minute apart."""

    is_at_a_keyboard = True

    def __init__(self, *lines):
        super().__init__(Terminal())
        self.lines, self.minutes = list(lines), 0

    def listen(self, prompt="", allows_empty=False):
        self.minutes += 1
        return self.lines.pop(0) if self.lines else None

    def clock(self):
        return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(minutes=self.minutes)


def sat(*lines):
    host, (_, paper) = Keyboard(*lines), questions(Order(seed=1, count=3, srm=True))
    exam = Exam(host, AnswerLog(Store.of_user(), print), list(map(ExamQuestion, paper)), host.clock)
    exam.sit()
    return exam


def test_an_exam_holds_marks_back_and_ends_on_time(capsys):
    exam = sat("A", "guide", *["hint"] * 16, "B")
    assert [script.typed for script in exam.scripts] == ["A", "", ""]
    before, after = capsys.readouterr().out.split("Time is up")
    assert (
        "18:00 left" in before and "17:00 left" in before and not re.search("Right|Wrong", before)
    )
    assert before.count("An exam has no hints.") >= 16 and "not a number" not in before
    assert "Time used: 18:00 of 18:00" in after


def test_a_guide_of_one_step_is_not_offered():
    write("p.yaml", "problems: [{p: 12, m: 4}]")
    output = run("quiz --from p.yaml", "guide\n1/3\n").stdout
    assert "only one step" in output and "Step 1" not in output and "Right." in output
    assert "Step 1" not in run("quiz --from p.yaml --guided", "1/3\n").stdout


def test_an_exam_can_be_gone_back_over(capsys):
    exam = sat(
        "flag", "A", "skip", "back", "back", "C", "D", "E", "1", "next", "finish", "2", "why"
    )
    assert [script.typed for script in exam.scripts] == ["C", "D", "E"]
    output = unwrapped(capsys.readouterr().out)
    assert "Not answered: none. Flagged: 1." in output and "You answered A." in output
    topics = {script.question.problem.subject.topic for script in exam.scripts}
    assert "Time used: 11:00" in output and topics <= set(SRM_MIX)
    assert all(topic_name(topic) in output.rpartition("Time used")[2] for topic in topics)
    assert [entry.typed for entry in Store.of_user().history()] == ["C", "D", "E"]


def test_a_piped_exam_reads_a_line_a_question():
    found = run_json("quiz --exam --seed 1 --count 3 --srm", "A\n\nB\n")
    assert [result["typed"] for result in found["results"]] == ["A", "", "B"]
    assert sum(topic["total"] for topic in found["topics"]) == 3


def test_guided_steps_go_on_from_the_right_value():
    write("p.yaml", ONE)
    output = unwrapped(run("quiz --from p.yaml --guided", "2\n2/3\n1/3\n").stdout)
    steps = [
        "Step 1 of 3. Find e^-F",
        "Wrong. e^-F: 1/2",
        "Find the probability p",
        "Right. pseudo-residual: 1/3",
    ]
    assert [output.index(step) for step in steps] == sorted(map(output.index, steps))
    assert "0 of 1 question right" in output
    assert "1 of 1 question right" in run("quiz --from p.yaml", "guide\n1/2\n2/3\n1/3\n").stdout


@pytest.mark.parametrize("path", sorted((ROOT / "problems").glob("*.yaml")), ids=lambda p: p.name)
def test_every_written_problem_can_be_guided(path):
    for one in read_problems([path]).problems:
        for step in steps_towards(one):
            keys = [
                key.answer if isinstance(key.answer, str) else decimal(key.answer, 9)
                for key in step.keys
            ]
            assert (
                request(step.problem, step.problem.parts[0])
                and mark_answer(step, node_of(keys, "")).is_right
            )


def test_a_concept_hint_gives_no_verdict():
    for seed in range(5):
        output = run(f"quiz --topic concepts --count 1 --seed {seed}", "hint\n" * 6).stdout
        assert not re.search(r"\b(I+|\)) is (true|false)", output) and "no more hints" in output


def test_the_written_problems_need_no_path():
    results = run_json("quiz --bundled --topic adaboost --count 2", "skip\nskip\n")["results"]
    assert len({result["id"] for result in results}) == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--topic boostin", "Did you mean boosting?"),
        ("--topic logistic", "logistic01 or logisticpm1"),
        ("--topic squared:4", "1, 2 or 3"),
        ("--srm --topic hinge", "not in the SRM reading"),
        ("--from none.yaml", "none.yaml"),
    ],
)
def test_bad_options(options, words):
    assert words in refusal(f"quiz {options}")


@pytest.mark.parametrize(
    ("choices", "answer", "outcome"),
    [
        ("[2/3, 0.333, -1/3]", "b", "right"),
        ("{A: 2/3, B: 1/3}", "(A)", "wrong"),
        ("[2/3, 1/3]", "1/3", "right"),
        ("[2/3, 1/3]", "C", "unreadable"),
    ],
)
def test_options_in_a_problem_file(choices, answer, outcome):
    write("p.yaml", ONE.replace("}", f", choices: {choices}, answer: {answer}}}"))
    (result,) = run_json("grade p.yaml")["results"]
    assert (result["key"], result["verdict"]) == ("B", outcome)


RANGES = "[Less than 0.2, 'At least 0.2, but less than 1/3',"
RANGES += " At least 1/3, but less than 0.5, at least 0.5]"


@pytest.mark.parametrize(
    ("choices", "answer", "key", "outcome"),
    [
        (RANGES, "C", "C", "right"),
        (RANGES, "'at least 0.2, but less than 1/3'", "C", "wrong"),
        (RANGES, "0.333", "C", "right"),
        ("[2/3, 1/4, None of the above]", "C", "C", "right"),
        ("[2/3, 1/3, The correct answer is not given by (A), (B), (C) or (D).]", "C", "B", "wrong"),
    ],
)
def test_ranges_and_an_answer_that_is_not_given(choices, answer, key, outcome):
    write("p.yaml", ONE.replace("}", f", choices: {choices}, answer: {answer}}}"))
    (result,) = run_json("grade p.yaml")["results"]
    assert (result["key"], result["verdict"]) == (key, outcome)


def test_five_statements_and_the_one_that_is_not_true():
    statements = [{"text": f"Claim {n}.", "truth": n != 4} for n in range(1, 6)]
    assert verdicts({"statements": statements}, "I, II, III and V") == "R"
    assert verdicts({"statements": statements}, "T, T, T, T, F") == "W"
    fields = {"statements": statements, "ask": "not_true"}
    assert [verdicts(fields, typed) for typed in ("D", "Claim 4.", "(A) Claim 1.")] == [
        "R",
        "R",
        "W",
    ]
    with pytest.raises(InputError, match="exactly one such statement, and not 4"):
        verdicts(fields | {"ask": "only_true"}, "A")


def test_options_must_hold_one_right_answer():
    write("p.yaml", ONE.replace("}", ", choices: [1/3, 0.333]}"))
    assert "A and B are" in refusal("grade p.yaml")


def test_a_concept_problem_takes_a_letter_or_numerals():
    statements = "[{text: a, truth: yes}, {text: b, truth: false}, {id: stumps-additive}]"
    problems = (f"- {{statements: {statements}, answer: {a}}}\n" for a in ("F", "iii and i", "I"))
    write("p.yaml", "problems:\n" + "".join(problems))
    assert [r["verdict"] for r in run_json("grade p.yaml")["results"]] == [
        "right",
        "right",
        "wrong",
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (9, -9)])
@pytest.mark.sweep
def test_in_a_real_terminal(ending, status):
    write("p.yaml", ONE + "- {id: b, loss: squared, y: 1, F: 0}\n")
    keyboard, terminal = os.openpty()
    quiz = subprocess.Popen(
        [sys.executable, "-m", "srmcalc", "quiz", "--from", "p.yaml"],
        **dict.fromkeys(["stdin", "stdout", "stderr"], terminal),
        env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def until(pattern):
        screen = b""
        while not re.search(pattern, screen, re.DOTALL):
            assert select.select([keyboard], [], [], 30)[0], screen
            screen += os.read(keyboard, 4096)
        return screen

    try:
        until(b">")
        os.write(keyboard, b"13\x1b[D/\n")  # The left arrow puts the slash between the digits.
        screen = until(b"Enter to go on.*>")
        assert b"Right" in screen and b"Question 2" not in screen and b"Derivative" not in screen
        os.write(keyboard, b"why\n")
        until(b"Derivative.*Right.*>")
        os.write(keyboard, b"\n")
        until(b"Question 2.*>")
        # A signal that lands just before the prompt starts to wait is seen only with the next one.
        while quiz.poll() is None and not select.select([keyboard], [], [], 0.2)[0]:
            quiz.send_signal(ending)
        assert quiz.wait(30) == status
    finally:
        quiz.kill()
        os.close(keyboard)
        os.close(terminal)
    assert run_json("progress")["topics"][0]["right"] == 1


@pytest.mark.parametrize(
    ("options", "command"), [("", "guide Work through"), ("--exam", "flag Flag")]
)
def test_help_lists_the_commands_and_costs_nothing(options, command):
    write("p.yaml", ONE)
    output = unwrapped(run(f"quiz --from p.yaml {options}", "help\n1/3\n").stdout)
    assert command in output and "1 of 1 question right" in output


def test_a_short_list_is_asked_for_again_without_showing_what_is_right():
    write("p.yaml", ONE.replace("}", ", ask: [p, pseudo_residual]}"))
    right, wrong = (run("quiz --from p.yaml --seed 1", p).stdout for p in ("2/3", "1/9"))
    assert right.partition("> 2/3")[2] == wrong.partition("> 1/9")[2] != ""
