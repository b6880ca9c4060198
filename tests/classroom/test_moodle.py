"""The way back from a Moodle quiz: its report of responses."""

import base64
import csv
import html
import re
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from support import refusal, run, run_json, write

GRADE = "grade set.yaml --answers class.csv"
PICKED = [1, 10, 2]  # The picker sorts by name.


def write_set(*problems):
    write("set.yaml", "problems:\n" + "".join(f"- {{{one}}}\n" for one in problems))


def write_report(header, *rows, name="class.csv", delimiter=","):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        table = [["Email address", *header], *([f"s{n}@x.org", *row] for n, row in enumerate(rows))]
        csv.writer(file, delimiter=delimiter).writerows(table)


def exported(options=""):
    """Each question's text and right answer, as the report shows them."""
    run(f"worksheet --from set.yaml --out moodle.xml {options}")
    return [
        (re.sub("<[^>]*>", " ", one.findtext("questiontext/text")), one.findtext("answer/text"))
        for one in ElementTree.parse("moodle.xml").iter("question")
        if one.get("type") != "category"
    ]


def percents(command=GRADE):
    return [one["score"]["percent"] for one in run_json(command)["students"]]


@pytest.fixture(autouse=True)
def three_problems(scratch):
    write_set(*(f"id: q{n}, loss: squared, y: {7 * n}, F: 4" for n in sorted(PICKED)))


@pytest.mark.parametrize(
    "words", [("Response", "Right answer"), ("Antwort", "Richtige Antwort")], ids=str
)
def test_right_answers_show_the_order_of_the_quiz(words):
    header = [f"{word} {slot}" for slot in (1, 2, 3) for word in words]
    write_report(["Bewertung/3,00", *header], ["3", *(7 * n - 4 for n in PICKED for _ in words)])
    assert percents() == [100]


def test_question_texts_show_the_order_of_the_quiz():
    texts = dict(zip(sorted(PICKED), (text for text, _ in exported()), strict=True))
    header = [f"{word} {slot}" for slot in (1, 2, 3) for word in ("Question", "Response")]
    write_report(header, [cell for n in PICKED for cell in (texts[n], 7 * n - 4)])
    assert percents() == [100]


def test_marks_far_below_moodles_own_are_refused():
    header = ["Grade/3.00", "Response 1", "Response 2", "Response 3"]
    write_report(header, ["3.00", *(7 * n - 4 for n in PICKED)])
    assert "far above" in refusal(GRADE)
    write_report(header, ["1.00", *(7 * n - 4 for n in PICKED)])
    assert percents() == [pytest.approx(33.33, abs=0.01)]


def test_each_student_is_marked_against_the_variant_that_moodle_dealt():
    write_set("id: q1, loss: squared, y: {one_of: [11, 23, 37]}, F: 4")
    variants = exported("--variants 12")
    rows = [[text, "19"] for text, _ in variants]
    write_report(["Question 1", "Response 1"], *rows)
    assert percents() == [100 if float(key) == 19 else 0 for _, key in variants]
    assert sorted(percents()) == [0, 0, 100]
    write_report(["Response 1"], ["19"])
    assert "deals its own variants" in refusal(GRADE)


def test_a_question_from_another_file_is_refused():
    write_report(["Response 1", "Right answer 1"], ["5", "5"])
    assert "none of these problems" in refusal(GRADE)


def test_an_option_comes_back_as_moodle_shows_it():
    write_set("id: q1, loss: logistic01, y: 1, F: log 3, choices: [1/4, 3/4, log 3]")
    run("worksheet --from set.yaml --out moodle.xml")
    options = [one.findtext("text") for one in ElementTree.parse("moodle.xml").iter("answer")]
    write_report(["Response 1"], *([html.escape(re.sub("<[^>]*>", "", one))] for one in options))
    verdicts = [one["verdict"] for one in run_json(GRADE)["results"]]
    assert verdicts == ["right", "wrong", "wrong"]


def test_text_named_xls_and_a_number_in_groups():
    write_set("id: q1, loss: squared, y: 1254.5, F: 4")
    write_report(["q1"], ["1 250,5"], name="class.xls", delimiter="\t")
    assert percents("grade set.yaml --answers class.xls") == [100]


def test_a_formula_that_was_never_worked_out_is_not_blank():
    book = openpyxl.Workbook()
    book.active.append(["student", "q1"])
    book.active.append(["Ann", "=SUM(C2:D2)"])
    book.save("class.xlsx")
    result = run_json("grade set.yaml --answers class.xlsx")["results"][0]
    assert result["verdict"] == "unreadable" and "formula" in result["note"]


def test_a_worded_question_may_come_before_a_number():
    write_set("id: a, loss: squared, y: 3, F: 1", "id: b, statements: [{text: Yes., truth: true}]")
    write_report(
        ["Response 1", "Right answer 1", "Response 2", "Right answer 2"], ["I only"] * 2 + [2, 2]
    )
    assert percents() == [100]


CHART = "id: a, against: leaves, at: [1, 2, 4], cv_error: {one_of: [[9, 6, 8], [9, 8, 6]]}"


def test_a_figure_is_a_file_whose_description_tells_variants_apart():
    write_set(CHART)
    run("worksheet --from set.yaml --out moodle.xml --variants 9")
    rows = []
    for question in ElementTree.parse("moodle.xml").findall("question[@type='numerical']"):
        text, (file,) = (
            question.findtext("questiontext/text"),
            question.findall("questiontext/file"),
        )
        assert "<svg" not in text and f'src="@@PLUGINFILE@@/{file.get("name")}"' in text
        assert ElementTree.fromstring(base64.b64decode(file.text)).tag.endswith("/2000/svg}svg")
        text = re.sub("<[^>]*>", " ", re.sub('<img[^>]* alt="(.*?)"[^>]*>', r"[\1]", text))
        rows.append([text, question.findtext("answer/text")])
    write_report(["Question 1", "Response 1"], *rows)
    assert percents() == [100, 100]
    write_report(["Question 1", "Response 1"], [re.sub(r"\[.*\]", "", rows[0][0]), 2])
    assert "right answers" in refusal(GRADE)


@pytest.mark.parametrize("words", [("Frage", "Antwort"), ("Frage", "Antwort", "Richtige Antwort")])
def test_a_foreign_report_has_its_questions_before_its_responses(words):
    texts = dict(zip(sorted(PICKED), (text for text, _ in exported()), strict=True))
    header = [f"{word} {slot}" for slot in (1, 2, 3) for word in words]
    cells = [cell for n in PICKED for cell in (texts[n], 7 * n - 4, 7 * n - 4)[: len(words)]]
    write_report(["Bewertung/3,00", *header], ["3", *cells])
    assert percents() == [100]


@pytest.mark.parametrize(("grade", "status"), [("1.70", 0), ("1.80", 2)])
def test_moodles_grades_may_be_up_to_25_points_above_ours(grade, status):
    header = ["Grade/3.00", "Response 1", "Response 2", "Response 3"]
    write_report(header, [grade, *(7 * n - 4 for n in PICKED)])
    assert bool(run(GRADE, exit_code=status).stdout) == (not status)
