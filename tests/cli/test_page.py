"""The questions that `page` puts in its file. tests/browser uses the page itself."""

import re
from pathlib import Path

from support import ROOT, refusal, run, run_json, unwrapped, write


def about_each_question(name="practice.html"):
    articles = re.findall("<article (.*?)>", Path(name).read_text(encoding="utf-8"))
    return [dict(re.findall('data-(\\w+)="(.*?)"', article)) for article in articles]


def test_it_holds_the_quizs_questions_and_needs_no_network():
    report = run_json("page --srm --seed 4 --count 12")
    keys = run_json("quiz --srm --seed 4 --count 12", "\n" * 12)["results"]
    assert (
        report["questions"] == 12 and report["replay"] == "srmcalc page --seed 4 --count 12 --srm"
    )
    assert [one["right"] for one in about_each_question()] == [one["key"] for one in keys]
    assert not re.search(r"https?:|\bsrc=|url\(", Path("practice.html").read_text(encoding="utf-8"))


def test_each_part_of_a_tutors_problem_is_a_family_with_fresh_numbers():
    result = run(f"page --from {ROOT.as_posix()}/problems/examples/homework.yaml --count 40")
    questions = about_each_question()
    assert len({one["name"] for one in questions}) == len(questions) > 30
    assert 8 <= len({one["family"] for one in questions}) < 15
    assert "cannot have options" in unwrapped(result.stderr)


def test_fixed_problems_are_not_repeated_to_fill_it():
    write("set.yaml", "problems: [{loss: squared, y: [5, 9], F: 1}, {p: 9, m: 2}]")
    assert run_json("page --from set.yaml")["questions"] == 3


def test_it_overwrites_nothing_and_needs_options():
    write("practice.html", "mine")
    assert "--force" in refusal("page --count 2") and Path("practice.html").read_text() == "mine"
    assert "--out" in refusal("page --out notes.txt")
    assert "options" in refusal("page --topic derivations --count 3 --out other.html")
