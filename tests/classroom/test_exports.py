"""Class tables as course systems export them."""

import csv
import io
from datetime import datetime

import openpyxl
import pytest
from support import refusal, run, run_json, unwrapped, write

GRADE = "grade set.yaml --answers class.csv"
EXPORTS = {
    "google": "Timestamp,Email Address,Score,Your name,q1. Find r.,q1. Find r. [Score],q10: Both\n"
    '2/16/2026 7:37:57,s1@example.org,0 / 3,S One,1/4,-- / 0,"1, -1"\n',
    "microsoft": "ID,Start time,Completion time,Email,Name,Total points,Quiz feedback,"
    "q1 Find r,Points - q1 Find r,Feedback - q1 Find r,q10) Both,Last modified time\n"
    '1,2/16/26 7:30:00,2/16/26 7:37:57,s1@example.org,S One,,,1/4,,,"1, -1",\n',
    "moodle": "Last name,First name,Email address,State,Started on,Completed,Time taken,"
    "Grade/10.00,Question 1,Response 1,Right answer 1,Response 2\n"
    "One,S,s1@example.org,Finished,1 October 2026  9:00 AM,1 October 2026  9:20 AM,20 mins,0.00,"
    "Find r,1/4,0.25,part 1: 1; part 2: -1\n",
    "canvas": "name,id,email,section,section_id,submitted,attempt,101: q1 Find r.,1.0,"
    "102: q10,2.0,n correct,n incorrect,score\n"
    'S One,11,s1@example.org,X,1,2026-10-01 14:02:11 UTC,1,1/4,0.0,"1,-1",0.0,0,3,0.0\n',
}


@pytest.fixture(autouse=True)
def problem_set(scratch):
    write(
        "set.yaml",
        "problems:\n- {id: q1, loss: logistic01, y: 1, F: log 3}\n"
        "- {id: q10, loss: absolute, y: [21, 9], F: [20, 14]}\n",
    )


def first_answers(text, options=""):
    write("class.csv", text)
    results = run_json(f"{GRADE} {options}")["results"]
    return [(one["student"], one["verdict"]) for one in results if one["id"] == "q1"]


@pytest.mark.parametrize("system", EXPORTS)
def test_an_export_is_marked_unedited_and_keeps_its_email(system):
    assert first_answers(EXPORTS[system]) == [("S One", "right")]
    result = run(GRADE + " --format csv")
    (row,) = csv.DictReader(io.StringIO(result.stdout_bytes.decode("utf-8-sig")))
    assert row["percent"] == "100" and "s1@example.org" in row.values() and not result.stderr


def test_our_own_gradebook_can_be_marked_again():
    write("class.csv", EXPORTS["moodle"])
    write("class.csv", run(GRADE + " --format csv").stdout_bytes.decode())
    assert run_json(GRADE)["score"]["percent"] == 100 and not run(GRADE).stderr


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2/16/2026 10:00:00", "2/16/2026 9:00:00"),
        ("1/3/2026 9:00", "28/2/2026 9:00"),
        ("1 October 2026  1:05 PM", "1 October 2026  11:20 AM"),
        ("2026/02/16 12:30:00 PM GMT+1", "2026/02/16 12:40:00 AM GMT+1"),
        ("1 October 2026  1:05 PM", "-"),
    ],
)
def test_the_latest_row_counts(later, earlier):
    text = f"Timestamp,Email,q1\n{later},s@example.org,1/4\n{earlier},S@example.org,9\n"
    assert first_answers(text) == [("s@example.org", "right")]
    assert "line 3: left out" in unwrapped(run(GRADE).stderr)


def test_namesakes_are_two_students():
    text = "Name,Email,Timestamp,q1\nS,a@example.org,1/1/26,1/4\nS,b@example.org,1/2/26,9\n"
    assert first_answers(text) == [("S", "right"), ("S", "wrong")]
    assert "S (b@example.org)" in run(GRADE).stdout
    assert run_json(GRADE)["students"][1]["identity"] == {"Name": "S", "Email": "b@example.org"}


def test_which_column_names_a_student():
    assert first_answers("Timestamp,Seat,q1\n1/1/26,A7,1/4\n") == [("A7", "right")]
    assert first_answers("Name,Seat,q1\nS,A7,1/4\n", "--student seat") == [("A7", "right")]
    assert "Did you mean Seat?" in refusal(GRADE + " --student sear")


def test_summary_rows_and_blanks():
    text = "student,q1\nPoints Possible,1\nS,-\nOverall average,0.5\n"
    assert first_answers(text) == [("S", "blank")]


@pytest.mark.parametrize(
    ("cell", "verdict"),
    [
        *((cell, "right") for cell in ("4-Jan", "01-Apr", "1/4/26", "2026-04-01", "'1/4")),
        *((cell, "unreadable") for cell in ("2/5/26", "3-Apr", "#NAME?", "(0.25)")),
    ],
)
def test_what_a_spreadsheet_did_to_an_answer(cell, verdict):
    assert first_answers(f"student,q1\nS,{cell}\n") == [("S", verdict)]


def test_a_class_workbook():
    book = openpyxl.Workbook()
    for row in (["Name", "q1"], ["A", datetime(2026, 1, 4)], ["B", 0.25], ["C", "1/4"]):
        book.active.append(row)
    book.active["B3"].number_format = "0.0"  # It shows 0.3, but holds what was typed.
    book.save("class.xlsx")
    results = run_json("grade set.yaml --answers class.xlsx")["results"][::3]
    assert [one["verdict"] for one in results] == ["right"] * 3 and "date" in results[0]["note"]


def test_an_order_that_depends_on_the_country_is_not_guessed():
    text = (
        "Timestamp,Email,q1\n01/11/2026 9:00,s@example.org,1/4\n02/10/2026 9:00,s@example.org,9\n"
    )
    assert [verdict for _, verdict in first_answers(text)] == ["right", "wrong"]
    assert "s@example.org has rows under different" in unwrapped(run(GRADE).stderr)


def test_cells_show_what_a_heading_does_not():
    french = "Horodateur,Adresse e-mail,q1\n16/02/2026 09:00:00,s@example.org,1/4\n"
    assert first_answers(french) == [("s@example.org", "right")]
    assert first_answers("Email,Name,Who?,q1\nanonymous,,S,1/4\n") == [("S", "right")]


def test_several_columns_for_one_problem():
    write("class.csv", "student,q1,q1 working,q10 (a),q10 (b)\nS,1/4,1 - 3/4 then stop,1,-1\n")
    assert run_json(GRADE)["score"]["percent"] == 100
