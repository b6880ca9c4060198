"""The questions that `page` puts in its file. tests/browser uses the page itself."""

import base64
import json
import re
import zlib
from collections import Counter
from pathlib import Path

import pytest
from support import ROOT, refusal, run, run_json, unwrapped, write


def content(name="practice.html"):
    packed = re.search('"text/plain">(.*?)<', Path(name).read_text(encoding="utf-8"))[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def about_each_question():
    return content()["questions"]


def sizes_of_the_calculations():
    return Counter(one["family"] for one in about_each_question() if one["hasFreshNumbers"])


@pytest.mark.parametrize("count", [4, 23])
def test_each_calculation_has_four_versions_and_nothing_needs_a_network(count):
    options = f"--seed 4 --count {count} --topic impurity,forests --srm"
    report = run_json(f"page {options}")
    assert report["questions"] == count and report["replay"] == f"srmcalc page {options}"
    assert len({one["name"] for one in about_each_question()}) == count
    assert min(sizes_of_the_calculations().values(), default=4) >= 4
    text = Path("practice.html").read_text(encoding="utf-8")
    assert not re.search(r"https?:|\bsrc=|url\(", text)
    statements = count - sizes_of_the_calculations().total()
    assert text.count("<article>") == len(sizes_of_the_calculations()) + statements


def test_it_holds_only_the_lessons_and_explorers_of_its_topics():
    run("page --topic pruning --count 4")
    (chapter,) = content()["chapters"]
    assert (
        [one["topic"] for one in chapter["lessons"]] == list(content()["explorers"]) == ["pruning"]
    )


@pytest.mark.sweep
@pytest.mark.parametrize("options", ["", "--srm --count 500"])
def test_a_whole_page_is_under_three_megabytes(options):
    run(f"page --seed 2 {options}")
    assert Path("practice.html").stat().st_size < 3_000_000
    assert min(sizes_of_the_calculations().values()) >= 4 and len(content()["explorers"]) == 3
    assert min(Counter(one["topic"] for one in about_each_question()).values()) >= 4


@pytest.mark.sweep
def test_each_part_of_a_tutors_problem_is_a_family_with_fresh_numbers():
    result = run(f"page --from {ROOT.as_posix()}/problems/examples/homework.yaml --count 40")
    questions = about_each_question()
    assert len({one["name"] for one in questions}) == len(questions) > 30
    assert 8 <= len({one["family"] for one in questions}) < 15
    assert "cannot have options" in unwrapped(result.stderr)


@pytest.mark.sweep
def test_fixed_problems_are_not_repeated_to_fill_it():
    write("set.yaml", "problems: [{loss: squared, y: [5, 9], F: 1}, {p: 9, m: 2}]")
    assert run_json("page --from set.yaml")["questions"] == 3


def test_it_overwrites_nothing_and_needs_options():
    write("practice.html", "mine")
    assert "--force" in refusal("page --count 2") and Path("practice.html").read_text() == "mine"
    assert "--out" in refusal("page --out notes.txt")
    assert "options" in refusal("page --topic derivations --count 3 --out other.html")
