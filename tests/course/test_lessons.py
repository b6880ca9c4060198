"""The lessons and the formula sheet, as a student meets them."""

import math
import re
from pathlib import Path

import pytest
from reference import value_of
from support import refusal, run, unwrapped, write

from srmcalc.course.lessons import chapters_on, lessons
from srmcalc.kinds import registry
from srmcalc.maths.measure import as_float
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import pieces_of, plain_text
from srmcalc.maths.tree import Maths, Relation

# Each example's answer, and what its trap gives, worked by hand.
BY_HAND = {
    "trees": (60, 40),
    "predicting": (300, 900),
    "growing": (8 + 26, 34 / 5),
    "impurity": ((10 * 0.18 + 30 * 0.48) / 40, (0.18 + 0.48) / 2),
    "pruning": (64 + 3 * 20, 64 + 2 * 20),
    "bagging": ((22 + 18) / 2, 80 / 5),
    "forests": (6 / 9, 3 / 9),
    "boosting": (36 / 2 + 26 / 2, 36 + 8),
    "concepts": (400, 1600),
    "squared": (3, -3),
    "absolute": (-1, -5),
    "derivations": (8, -8),
    "logistic01": (1 / 4, 1 - math.log(3)),
    "logisticpm1": (-4 / 5, -1 - 4 / 5),
    "binomialboost": (0.6 * -0.5, -0.6),
    "huber": (-2, -5),
    "quantile": (-0.1, -0.9),
    "exponential": (-3, -1 / 3),
    "adaboost": (1 / 2, math.sqrt(5) / 6),
    "multinomial": (1 - 2 / 8, 1 - 2 / 3),
    "hinge": (1, 0),
    "poisson": (1, 3 - math.log(2)),
    "gamma": (6 / 4 - 1, 6 - 4),
    "tweedie": (6 / 2, (10 - math.log(4)) / math.sqrt(math.log(4))),
}


def test_every_topic_of_the_quiz_is_listed_once_in_order():
    listed = re.findall(r"^(\w+)  +[A-Z]", run("learn").stdout, re.MULTILINE)
    assert listed == list(BY_HAND) and sorted(listed) == sorted(registry.topics()), (
        "Each topic needs a lesson, and a row in BY_HAND in the same order."
    )


@pytest.mark.parametrize("topic", BY_HAND)
def test_a_lesson_has_every_part_and_the_right_numbers(topic):
    lesson, said = lessons()[topic], run(f"learn {topic}").stdout
    parts = ["Formulas", "In a picture", "A worked example", "commonest trap", f"--topic {topic}\n"]
    assert (places := list(map(said.index, parts))) == sorted(places)
    (asked,) = lesson.example.asked
    right = lesson.example.subject.values(asked.askable)[asked.item]
    assert (as_float(right), as_float(lesson.mistaken.value)) == pytest.approx(BY_HAND[topic])
    assert lesson.pictures and lesson.example.subject.is_clear_cut
    words = " ".join(map(plain_text, [*lesson.idea, lesson.caption, lesson.trap]))
    assert 190 < len(words.split()) < 330, "Its words should take three to five minutes."
    assert not re.search(r"`|\*\*|\d\.\d|\d\d", words), "Leave numbers to the example."


def test_the_trap_is_put_in_the_examples_numbers():
    assert "counting splits gives 104, where the answer is 124." in unwrapped(
        run("learn pruning").stdout
    )


def test_the_formulas_give_the_examples_answers():
    def formula(topic, place, **known):
        *_, last = (x for x, _ in pieces_of(lessons()[topic].formulas()[place]))
        right_side = last.parts[1] if isinstance(last, Relation) else last
        return value_of(right_side, {maths(name): value for name, value in known.items()})

    gini = formula("impurity", 3, n_L=10, G_L=0.18, n_R=30, G_R=0.48)
    assert gini == pytest.approx(BY_HAND["impurity"][0])
    assert formula("pruning", 0, RSS=64, α=20, T=3) == BY_HAND["pruning"][0]
    assert formula("pruning", 1, RSS_cut=64, RSS_kept=40, k=3) == 12
    assert formula("predicting", 1, TP=40, FN=10) == 0.8
    assert formula("forests", 4, ρ=0.2, v=10, B=4) == pytest.approx(4)
    assert formula("adaboost", 1, ε=1 / 6) == pytest.approx(math.log(5) / 2)


def test_each_line_of_the_formula_sheet_ends_in_a_formula():
    for line in (line for lesson in lessons().values() for line in lesson.formulas()):
        assert isinstance(list(pieces_of(line))[-1][0], Maths)
    whole, for_the_exam = (unwrapped(run(f"formulas {srm}").stdout) for srm in ("", "--srm"))
    assert "G = Σ p_k(1 - p_k)" in for_the_exam and "f̂(x) = λ Σ f̂_b(x)" in for_the_exam
    for beyond in ("ρ v", "r = y - p", "AdaBoost"):
        assert beyond in whole and beyond not in for_the_exam


@pytest.mark.parametrize("command", ["formulas", "learn", "learn boosting"])
def test_formats_and_files(command):
    assert "#" in run(f"{command} --format markdown").stdout
    run(f"{command} --out sheet.html")
    run(f"{command} --out sheet.tex")
    page = Path("sheet.html").read_text(encoding="utf-8")
    assert ("<svg" in page) == (command == "learn boosting") and "<script" not in page
    assert r"\end{document}" in Path("sheet.tex").read_text(encoding="utf-8")
    assert "--force" in refusal(f"{command} --out sheet.html")


def test_a_topic_is_read_as_the_quiz_reads_it():
    assert run("learn Logistic-01").stdout == run("learn logistic01").stdout
    assert "which coding" in refusal("learn logistic") and "pruning" in refusal("learn prunning")


def test_a_quiz_offers_the_lesson_after_a_miss_and_shows_it_on_request():
    write("p.yaml", "problems: [{p: 12, m: 4}, {loss: (y - F)^4, y: 2, F: 1}, {counts: '4, 1'}]")
    said = run("quiz --from p.yaml --seed 1", "learn\n1/3\nskip\n0.16\n").stdout
    assert said.index("decorrelating") < said.index("Back to your question") < said.index("Right.")
    assert re.findall(r"srmcalc learn (\w+)", said) == ["derivations", "impurity"]


def test_an_overview_joins_only_several_lessons_of_its_chapter():
    def kept(*topics):
        return [lesson.topic for chapter in chapters_on(topics) for lesson in chapter.lessons]

    assert kept("bagging", "pruning", "growing") == ["trees", "growing", "pruning", "bagging"]
