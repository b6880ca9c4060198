"""What `grade` makes of the files that HTML sheets save, and of the text that they copy."""

import json
import re
from pathlib import Path

import pytest
from support import refusal, run, run_json, unwrapped, write, write_rows

ONE, TWO = "Student-One-s1", "Student-Two-s2"
SET = 'problems: [{id: q1, prompt: Old., loss: squared, y: 10, F: 4}, {id: q2, counts: "16, 4"}]'
SETTING = "worksheet --from set.yaml --students roster.csv --out hw"
GRADING = "grade hw/marking.yaml --answers"


@pytest.fixture(autouse=True)
def homework(scratch):
    write("set.yaml", SET)
    write("roster.csv", "name,email\nStudent One,s1@example.org\nStudent Two,s2@example.org\n")
    run(SETTING)


def answers(sheet, first="6", hour=9, **more):
    page = Path(f"hw/sheets/{ONE}.html").read_text(encoding="utf-8")
    numbers = dict(re.findall('data-id="(.*?)" data-numbers="(.*?)"', page))
    boxes = {"q1": {"pseudo-residual": first}, "q2": {"Gini index": "0.32"}}
    problems = [{"id": name, "numbers": numbers[name], "boxes": boxes[name]} for name in boxes]
    about = {"sheet": sheet, "student": "", "saved": f"2026-10-01T{hour:02}:00:00Z", "browser": "b"}
    return json.dumps(
        {"format": "srmcalc answers", "version": 1, **about, **more, "problems": problems}
    )


def graded(path, command=GRADING):
    result = run(f"{command} {path} --format json")
    verdicts = {}
    for one in json.loads(result.stdout)["results"]:
        verdicts[one["student"]] = verdicts.get(one["student"], "") + one["verdict"][0].upper()
    return verdicts, unwrapped(result.stderr)


def test_sheets_are_html_by_default_and_hold_no_key():
    assert sorted(path.name for path in Path("hw/sheets").iterdir()) == [
        f"{ONE}.html",
        f"{TWO}.html",
    ]
    body = Path(f"hw/sheets/{ONE}.html").read_text(encoding="utf-8").partition("<body>")[2]
    assert "<input" in body and "0.32" not in body and "8/25" not in body
    assert "<input" not in Path("hw/all-sheets.html").read_text(encoding="utf-8")


def test_the_latest_file_counts_whatever_it_is_called():
    write("in/b.yaml", answers(ONE, "5"))
    write("in/a", answers(ONE, hour=10), "utf-16")
    write("in/a copy.txt", answers(ONE, hour=10), "utf-8-sig")
    verdicts, warnings = graded("in")
    assert verdicts == {"Student One": "RR"} and warnings.count("is left out") == 1


def test_another_students_hand_in_displaces_nothing():
    write("in/Student One_1_assignsubmission_file_/x.json", answers(ONE))
    write("in/Student Two_2_assignsubmission_file_/x.json", answers(ONE, "5", hour=10))
    verdicts, warnings = graded("in")
    assert verdicts == {"Student One": "RR"} and "under another student's name" in warnings


@pytest.mark.parametrize(
    "from_another_homework",
    [lambda text: text.replace('"q', '"w'), lambda text: text.replace('rs": "', 'rs": "0')],
)
def test_a_later_file_from_another_homework_displaces_nothing(from_another_homework):
    write("in/this.json", answers(ONE))
    write("in/other.json", from_another_homework(answers(ONE, "5", hour=10)))
    verdicts, warnings = graded("in")
    assert verdicts == {"Student One": "RR"} and "other.json" in warnings


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:-20], "damaged or cut short"),
        (lambda text: "", "damaged or cut short"),
        (lambda text: text.replace('"6"', "[6]"), "damaged or cut short"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer sheet"),
        (lambda text: text.replace(ONE, "Other"), "Other is not in this homework"),
        (lambda text: text[:30] + "[" * 100_000, "damaged or cut short"),
    ],
)
def test_a_damaged_file_spoils_only_itself(damage, words):
    write("in/one.json", damage(answers(ONE)))
    write("in/two.json", answers(TWO))
    verdicts, warnings = graded("in")
    assert verdicts == {"Student Two": "RR"} and words in warnings and "one.json" in warnings
    assert words in refusal(f"{GRADING} in/one.json")


def test_answers_outlast_new_wording_but_wait_if_the_numbers_change():
    write("in/one.json", answers(ONE))
    write("set.yaml", SET.replace("Old", "New"))
    run(SETTING)
    assert graded("in")[0] == {"Student One": "RR"}
    write("set.yaml", SET.replace("F: 4", "F: 3"))
    run(f"{SETTING} --force")
    verdicts, warnings = graded("in")
    assert verdicts == {"Student One": "UR"} and "answers to q1 are to another version" in warnings
    assert run_json(f"{GRADING} in")["score"]["to_review"] == 1


def form(*rows):
    write_rows("form.csv", *rows)
    return graded("form.csv")


def test_a_form_needs_no_other_column():
    assert form(["Answers"], [answers(TWO)], [answers(ONE, "5")])[0] == {
        "Student Two": "RR",
        "Student One": "WR",
    }


def test_a_forms_latest_row_counts_and_a_bad_paste_waits():
    verdicts, warnings = form(
        ["Timestamp", "Email address", "Your answers"],
        ["2026-10-01 09:00", "s1@example.org", answers(ONE, "5")],
        ["2026-10-01 10:00", "s1@example.org", answers(ONE)],
        ["2026-10-01 10:00", "s2@example.org", "6, 0.32"],
    )
    assert verdicts == {"Student One": "RR", "Student Two": "UU"} and "line 4" in warnings


def test_a_row_with_another_students_sheet_is_not_marked():
    rows = ["s1@example.org", answers(ONE)], ["s2@example.org", answers(ONE, "5")]
    verdicts, warnings = form(["Email", "Answers"], *rows)
    assert verdicts == {"Student One": "RR"} and f"{ONE} or {TWO}" in warnings


def test_pasted_answers_may_be_the_first_column_and_have_words_after_them():
    rows = [answers(ONE), "s1@example.org"], [f"{answers(TWO, '5')} Thanks", "s2@example.org"]
    assert form(["Answers", "Email"], *rows)[0] == {"Student One": "RR", "Student Two": "WR"}
