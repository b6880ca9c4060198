import os
import re
import select
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
from support import ROOT, refusal, run, run_json, unwrapped, write

from srmcalc.practice.paper import Order, questions
from srmcalc.practice.sitting import Sitting
from srmcalc.views.quiz import TerminalHost
from srmcalc.views.terminal import Terminal

ONE = "problems:\n- {id: a, loss: logistic01, y: 1, F: log 2}\n"


def test_hints_retries_and_feedback():
    write("p.yaml", ONE)
    output = unwrapped(run("quiz --from p.yaml", "hint\n1/(\n0.3\n1 - ln 2\n").stdout)
    steps = ["Hint r = y - p", "Unreadable", "Imprecise", "Wrong", "(raw-residual)", "Derivative"]
    assert [output.index(step) for step in steps] == sorted(map(output.index, steps))
    assert run_json("progress")["mistakes"] == {"raw-residual": 1}


def test_skip_quit_and_the_end_of_input():
    for ending in ("quit\n1\n", ""):
        results = run_json("quiz --seed 1 --topic squared --level 1", "skip\n" + ending)["results"]
        assert [result["verdict"] for result in results] == ["blank"]
    assert run_json("progress")["answered"] == 0


def test_the_replay_command_replays_a_quiz_that_history_chose():
    run("quiz --seed 1 --choices", "A\n" * 10)
    first = run_json("quiz --choices", "B\n" * 10)
    again = run_json(first["replay"].removeprefix("srmcalc "), "B\n" * 10)
    assert again["results"] == first["results"] and len(first["results"]) == 10


def test_every_shipped_problem_can_be_put_with_options():
    total = len(run_json(f"solve '{ROOT / 'problems'}'")["problems"])
    output = run(f"quiz --from '{ROOT / 'problems'}' --count 500 --choices", "hint\nA\n" * total)
    assert f"of {total} questions right" in output.stdout


def test_an_exam_holds_marks_back_and_ends_on_time(monkeypatch, capsys):
    minutes = iter([0, 0, 5, 5, 5, 19])
    start = datetime(2030, 1, 1, tzinfo=UTC)
    host = TerminalHost(Terminal())
    monkeypatch.setattr(host, "listen", lambda: "A")
    sitting = Sitting(
        host, None, timedelta(minutes=18), lambda: start + timedelta(minutes=next(minutes))
    )
    total, paper = questions(Order(seed=1, count=3, exam=True))
    sitting.sit(paper, total)
    verdicts = [attempt.results[0].mark.verdict for attempt in sitting.attempts]
    assert verdicts[0] in ("right", "wrong") and verdicts[1:] == ["blank", "blank"]
    output = capsys.readouterr().out
    assert "18:00 left" in output and "13:00 left" in output and "Time is up" in output
    assert "Right" not in output and "Wrong" not in output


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
def test_in_a_real_terminal(ending, status):
    write("p.yaml", ONE + "- {id: b, loss: squared, y: 1, F: 0}\n")
    keyboard, terminal = os.openpty()
    quiz = subprocess.Popen(
        [sys.executable, "-m", "srmcalc", "quiz", "--from", "p.yaml"],
        **dict.fromkeys(["stdin", "stdout", "stderr"], terminal),
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def until(pattern):
        screen = b""
        while not re.search(pattern, screen, re.DOTALL):
            assert select.select([keyboard], [], [], 30)[0], screen
            screen += os.read(keyboard, 4096)
        return screen

    try:
        until(b"> ")
        os.write(keyboard, b"13\x1b[D/\n")  # The left arrow puts the slash between the digits.
        assert b"Right" in until(b"Question 2.*> ")
        # A signal that lands just before readline starts to wait is seen only with the next one.
        while quiz.poll() is None and not select.select([keyboard], [], [], 0.2)[0]:
            quiz.send_signal(ending)
        assert quiz.wait(30) == status
    finally:
        quiz.kill()
        os.close(keyboard)
        os.close(terminal)
    assert run_json("progress")["topics"][0]["right"] == 1
