"""The way back from a Moodle quiz: its report of responses."""

import base64
import html
import math
import re
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from support import marked, refusal, run, run_json, unwrapped, write, write_rows

GRADE = "grade set.yaml --answers class.csv"
PICKED = [1, 10, 2]  # The picker sorts by name.


def write_set(*problems):
    write("set.yaml", "problems:\n" + "".join(f"- {{{one}}}\n" for one in problems))


def write_report(header, *rows, name="class.csv", delimiter=","):
    students = ([f"s{n}@x.org", *row] for n, row in enumerate(rows))
    write_rows(name, ["Email address", *header], *students, delimiter=delimiter)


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


def only_question(problem):
    write_set(f"id: q1, {problem}")
    run("worksheet --from set.yaml --out moodle.xml --force")
    return ElementTree.parse("moodle.xml").findall("question")[-1]


@pytest.mark.parametrize(("y", "score", "margin"), [(10, 4, 0.0051), (5000, 1234, 0.51)])
def test_the_margin_is_half_a_unit_in_the_last_figure(y, score, margin):
    question = only_question(f"loss: squared, y: {y}, F: {score}")
    assert float(question.findtext("answer/tolerance")) == pytest.approx(margin, rel=0.02)
    assert "3 significant" in question.findtext("questiontext/text")


def test_a_mistake_near_the_key_narrows_the_margin_to_keep_it_out():
    # r is 0.50025, and the mistake p is 0.49975.
    question = only_question("loss: logistic01, y: 1, F: -0.001")
    right = question.find("answer")
    assert float(right.findtext("tolerance")) <= 0.00025
    assert float(right.findtext("text")) == pytest.approx(1 - 1 / (1 + math.exp(0.001)), rel=1e-12)
    assert "4 significant" in question.findtext("questiontext/text")


def test_figures_are_numbered_from_one():
    question = only_question("kind: tree, show: tree, tree: if x < 1 then 2 else 3, record: x=0")
    assert [one.get("name") for one in question.findall("questiontext/file")] == ["f1.svg"]


def test_a_cloze_shows_its_options_only_in_their_gap_and_gives_every_gap_a_weight():
    parts = "[{ask: loss, points: 0}, {ask: pseudo_residual, choices: [6, 77]}]"
    text = only_question(f"loss: squared, y: 10, F: 4, parts: {parts}").findtext(
        "questiontext/text"
    )
    assert text.count("77") == 1 and re.findall(r"\{(\d+):", text) == ["1", "1"]


def test_only_a_cloze_scales_the_points():
    assert (
        only_question("loss: squared, y: 10, F: 4, points: 0.5").findtext("defaultgrade") == "0.5"
    )


def test_a_wrong_option_is_explained_by_the_commoner_mistake():
    # The common mistake of giving p, and the rarer one of taking y - 1 + p, both give 0.75.
    question = only_question("loss: logistic01, y: 0, F: log 3, choices: [-0.75, 0.75]")
    assert "gradient" in question.findall("answer")[1].findtext("feedback/text")


def test_a_report_may_append_a_questions_options_to_its_text():
    options = "choices: [6, 1000, 2000, 3000, 4000, 5000, 6000, 7000]"
    write_set(
        f"id: q1, loss: squared, y: 10, F: 4, {options}", "id: q2, loss: squared, y: 10, F: 3"
    )
    (text, _), _ = exported()
    write_report(
        ["Question 1", "Response 1"], [f"{text}: 6; 1000; 2000; 3000; 4000; 5000; 6000; 7000", 6]
    )
    assert percents() == [50]


def test_a_slot_that_fits_several_problems_goes_to_the_one_in_its_place():
    write_set(*(f"id: q{n}, loss: squared, y: {n + 6}, F: {n}" for n in (1, 2, 3)))
    header = ["Response 1", "Right answer 1", "Response 2", "Right answer 2", "Response 3"]
    write_report(header, [1, "", 6, 6, 3])
    assert marked("set.yaml --answers class.csv")[0] == {"s0@x.org": "WRW"}


@pytest.mark.parametrize(
    ("header", "row", "message", "advises"),
    [
        (["Question 1", "Response 1"], ["Something else", 3], "question 1 of the quiz", True),
        (["Response 1", "Right answer 1"], [3, 99], "question 1 of the quiz", False),
        ([f"Response {n}" for n in range(1, 5)], [1] * 4, "4 questions, and there are 3", False),
    ],
)
def test_a_report_of_another_quiz(header, row, message, advises):
    write_report(header, row)
    said = refusal(GRADE)
    assert message in said and ("If you have" in said) == advises


def test_a_short_quiz_is_taken_in_order_and_needs_no_grade():
    write_report(["Grade/3.00", "Response 1"], ["Not yet graded", 3])
    assert marked("set.yaml --answers class.csv") == ({"s0@x.org": "RBB"}, [])


def test_responses_alone_cannot_show_which_variant_was_dealt():
    write_set("id: q1, loss: squared, y: {one_of: [5, 7]}, F: 4")
    write_report(["Response 1"], [3])
    assert "this does not show which" in refusal(GRADE)
    write("roster.csv", "email\n" + "".join(f"s{n}@x.org\n" for n in range(6)))
    run("worksheet --from set.yaml --students roster.csv --out hw --seed 1")
    assert len(set(re.findall("y: .*", Path("hw/marking.yaml").read_text("utf-8")))) == 2
    assert "this does not show which" in refusal(GRADE.replace("set.yaml", "hw/marking.yaml"))


def test_a_foreign_report_with_all_three_columns_goes_by_its_right_answers():
    write_report(["Note/1,00", "Texte 1", "Réponse 1", "Solution 1"], ["0", "", 10, 10])
    assert marked("set.yaml --answers class.csv")[0] == {"s0@x.org": "BRB"}


@pytest.mark.parametrize(("length", "is_a_question"), [(22, False), (23, True)])
def test_a_foreign_column_holds_questions_if_it_is_far_longer_than_the_next(length, is_a_question):
    # Far longer is over twice as long, and 20 characters more, in each cell.
    row = ["0", "x" * length, 3, "x" * (length - 2) + "xx", 3]
    write_report(["Note/1,00", "A 1", "B 1", "A 2", "B 2"], row, row)
    write_set("id: q1, loss: squared, y: 7, F: 4", "id: q2, loss: squared, y: 8, F: 5")
    result = run(GRADE, exit_code=2 if is_a_question else 0)
    assert ("none of these problems" in unwrapped(result.stderr)) == is_a_question
