import csv
import html
import math
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import run, run_json, write

AWKWARD = r"50% & #1 _x_ ~ ^ {1:NUMERICAL:=3} [sound:a] <b>]]> \input{x} 李 λ"
SET = f"""title: 'A/B {AWKWARD}'
problems:
- id: one
  points: 4
  prompt: '{AWKWARD} and $\\frac{{p}}{{2}}$'
  loss: logistic01
  y: 1
  F: {{one_of: [log 3, log 4]}}
- {{id: two, points: 4, loss: logistic01, y: 0, F: log 2, ask: [p, pseudo_residual, direction]}}
- {{id: pick, loss: squared, y: 5, F: 2, choices: [-3, 3, 6]}}
- {{id: derive, loss: gamma, ask: formula}}
- {{id: near, loss: squared, rate: 0.001, init: 500, rounds: 1, row: 1,
   data: {{x: [1, 2], y: [400, 600]}}}}
- {{id: tie, loss: squared, rate: 1, rounds: 1, ask: threshold,
   data: {{x: [1, 2, 3], y: [1, 2, 3]}}}}
"""


@pytest.fixture(autouse=True)
def source():
    write("set.yaml", SET)


def read(name):
    return Path(name).read_text("utf-8")


def moodle(options="--from set.yaml"):
    run(f"worksheet {options} --seed 1 --out quiz.xml")
    return {one.findtext("name/text"): one for one in ElementTree.parse("quiz.xml").getroot()}


def gaps(question):
    """Each gap's answers as (is right, text, feedback), parted as Moodle parts them."""
    found = re.findall(r"\{\d+:[A-Z]+:(.*?)(?<!\\)\}", question.findtext("questiontext/text"))
    pattern = r"(=|%0%)(.*?)(?:(?<![\\&])#(.*))?"
    parts = [[re.fullmatch(pattern, one).groups() for one in gap.split("~")] for gap in found]
    return [[(sign == "=", text, feedback) for sign, text, feedback in gap] for gap in parts]


def numerical_answers(question):
    return [
        (
            one.get("fraction") == "100",
            f"{one.findtext('text')}:{one.findtext('tolerance')}",
            one.findtext("feedback/text"),
        )
        for one in question.iter("answer")
    ]


def as_moodle_marks(answers, typed):
    """The first answer that fits decides."""
    for is_right, text, feedback in answers:
        value, _, margin = text.partition(":")
        if value == "*" or abs(float(value) - typed) <= float(margin):
            return is_right, feedback
    raise AssertionError("no answer fits, not even *")


def test_a_numerical_question_names_mistakes():
    write("set.yaml", SET.replace("log 3, log 4", "log 2"))
    question = moodle()["one"]
    answers = numerical_answers(question)
    marks = [as_moodle_marks(answers, typed)[0] for typed in (1 / 3, 0.333, 0.336, 0.3)]
    assert marks == [True, True, False, False]
    assert "subtracted the logit" in as_moodle_marks(answers, round(1 - math.log(2), 3))[1]
    assert question.findtext("defaultgrade") == "12"  # Thrice 4, as `two` has thirds.
    assert r"\(\frac{p}{2}\)" in question.findtext("questiontext/text")
    assert "Derivative" in question.findtext("generalfeedback/text")


def test_no_margin_lets_a_skipped_update_through():
    question = moodle()["near"]
    marks = [as_moodle_marks(numerical_answers(question), typed)[0] for typed in (499.9, 500)]
    assert marks == [True, False] and "5 significant" in question.findtext("questiontext/text")


def test_either_tied_threshold_is_right():
    answers = numerical_answers(moodle()["tie"])
    assert as_moodle_marks(answers, 1.5)[0] and as_moodle_marks(answers, 2.5)[0]


def test_several_values_options_and_formulas():
    questions = moodle()
    p, r, direction = gaps(questions["two"])
    assert as_moodle_marks(p, 0.667)[0] and as_moodle_marks(r, -0.667)[0]
    assert "gradient" in as_moodle_marks(r, 0.667)[1]
    assert [text for is_right, text, _ in direction if is_right] == ["fall"]
    options = list(questions["pick"].iter("answer"))
    assert [one.get("fraction") for one in options] == ["0", "100", "0"]
    assert "the residual is" in options[0].findtext("feedback/text")
    assert questions["derive"].get("type") == "essay"


def test_distinct_variants_share_a_category():
    names = list(moodle("--from set.yaml --variants 20"))
    assert [name for name in names if name and name.startswith("one")] == ["one (1)", "one (2)"]
    category = ElementTree.parse("quiz.xml").findtext("question/category/text")
    assert category == f"$course$/top/srmcalc/A//B {AWKWARD}/one"


def test_a_key_to_variants_gives_the_command_that_set_them():
    moodle("--from set.yaml --variants 2 --key key.html")
    assert "--variants 2" in read("key.html")


@pytest.mark.sweep
def test_moodle_accepts_every_bundled_key():
    questions = moodle("--bundled --key key.yaml")
    results = run_json("grade key.yaml")["results"]
    checked = 0
    for name, question in questions.items():
        keys = [result["key"] for result in results if result["id"] == name]
        answers = gaps(question) if name else []
        if question.get("type") == "numerical":
            answers = [numerical_answers(question)]
        figures = re.search(r"(\d) significant", question.findtext("questiontext/text") or "")
        for gap, key in zip(answers, keys, strict=bool(answers)):
            if isinstance(key, dict):
                value = key["value"]
                places = max(int(figures[1]), len(str(int(abs(value)))))
                assert as_moodle_marks(gap, float(f"{value:.{places}g}"))[0], name
                checked += 1
    assert checked > 200


def cards(options=""):
    run(f"worksheet {options} --out cards.txt --force")
    return list(csv.reader(read("cards.txt").splitlines()[6:], delimiter="\t"))


def test_cards_for_statements_and_formulas_keep_their_names():
    every, statements = cards(), cards("--topic concepts")
    formulas = sum(loss["name"] != "multinomial" for loss in run_json("losses")["losses"])
    assert len({card[0] for card in every}) == len(statements) + formulas > 130
    assert {card[0] for card in cards("--bundled --topic concepts")} >= {s[0] for s in statements}
    (card,) = (one for one in every if "too many trees can lead" in one[1])
    assert "true" in card[2] and "mostly noise" in card[2] and "noise" not in card[1]


def test_a_mended_word_keeps_a_cards_name():
    text = (
        "problems:\n- {id: a, prompt: A cliam., loss: squared, y: 1, F: 0}\n"
        "- {id: b, statements: [{text: A cliam is paid., truth: true}]}\n"
    )
    write("mine.yaml", text)
    before = cards("--from mine.yaml")
    write("mine.yaml", text.replace("cliam", "claim"))
    after = cards("--from mine.yaml")
    assert [card[0] for card in after] == [card[0] for card in before] and after != before


def test_anki_imports_the_cards(tmp_path):
    anki = pytest.importorskip("anki.collection")
    count, path = len(cards("--from set.yaml --seed 1")), str(Path("cards.txt").absolute())
    collection = anki.Collection(str(tmp_path / "collection.anki2"))
    for _ in range(2):
        metadata = collection.get_csv_metadata(path, None)
        collection.import_csv(anki.ImportCsvRequest(path=path, metadata=metadata))
    fronts = [
        collection.get_card(card).question() for card in collection.find_cards("deck:srmcalc")
    ]
    collection.close()
    assert len(fronts) == count == 6 and AWKWARD in html.unescape("".join(fronts))


def test_latex_that_cannot_be_set_is_reported():
    assert r"cannot set \input" in run("worksheet --from set.yaml --out sheet.html").stderr


def test_users_text_stays_text():
    run("worksheet --from set.yaml --out sheet.html")
    texts = moodle()["one"].findtext("questiontext/text"), cards("--from set.yaml")[0][1]
    for text in (*texts, read("sheet.html")):
        assert AWKWARD in html.unescape(text) and "<b>]]" not in text
    assert not any("{1:" in text or "[sound" in text for text in texts)


def test_latex_is_another_name_for_a_sheet_in_tex_and_leaves_the_report_alone():
    command = "worksheet --from set.yaml --seed 1 --out sheet --force --format "
    report, sheet = run(command + "tex").stdout, read("sheet")
    assert run(command + "latex").stdout == report and read("sheet") == sheet


def test_a_sheet_has_points_and_a_labelled_space_for_each_value():
    run("worksheet --from set.yaml --out sheet.html")
    run("worksheet --from set.yaml --format tex --out sheet")
    assert "two (4 points)" in read("sheet.html") and "has 12 points" in read("sheet")
    assert len(re.findall(r"\\(?:long)?blank\{", read("sheet"))) == 1 + 8
    assert r"\blank{probability}" in read("sheet") and r"\input" not in read("sheet")


@pytest.mark.sweep
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdfLaTeX")
@pytest.mark.parametrize("options", ["--from set.yaml", "--bundled"])
def test_latex_compiles(options):
    run(f"worksheet {options} --out sheet.tex --key key.tex")
    for name in ("sheet", "key"):
        done = subprocess.run(["pdflatex", "-interaction=nonstopmode", name], capture_output=True)
        assert done.returncode == 0, done.stdout[-2000:]
