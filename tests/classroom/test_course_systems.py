"""Tables from Brightspace, Blackboard and Canvas, and gradebooks that they will take back."""

from pathlib import Path

import pytest
from support import refusal, run, run_json, unwrapped, write

GRADE = "grade set.yaml --answers class.csv"


@pytest.fixture(autouse=True)
def problem_set(scratch):
    write(
        "set.yaml",
        """problems:
- {id: q1, loss: squared, y: [1.25, 0.25], F: 1, points: 2}
- {id: q2, loss: squared, y: 9, F: 4, choices: [4, 5], points: 0.5}
""",
    )


def verdicts(table):
    write("class.csv", table)
    return "".join(one["verdict"][0].upper() for one in run_json(GRADE)["results"])


def test_ids_that_a_spreadsheet_has_rounded_merge_nobody():
    rows = "".join(f"2026-10-01 09:0{n},2.02601E+11,{n}\n" for n in (4, 5))
    assert verdicts(f"Timestamp,Student ID,q2\n{rows}") == "BBWBBR"
    assert "rounded the ids" in unwrapped(run(GRADE).stderr)


def test_a_later_empty_row_replaces_nothing():
    assert verdicts("Timestamp,name,q2\n2026-10-01 09:00,A,5\n2026-10-01 10:00,A,\n") == "BBR"


BRIGHTSPACE = """Username,Attempt #,Attempt End,Q #,Q Type,Q Title,Q Text,Answer,Answer Match,Score
s1,1,2026-10-01 09:00,1,WR,{0},Find r.,0,,0
s1,2,2026-10-02 09:00,1,WR,{0},Find r.,"<p>0.25, -0.75</p>",,0
s1,2,2026-10-02 09:00,2,MC,{1},Find it.,4,UnChecked,0
s1,2,2026-10-02 09:00,2,MC,{1},Find it.,5,Checked,0
s2,1,2026-10-01 09:00,2,MC,{1},Find it.,4,Checked,0
s2,1,2026-10-01 09:00,2,MC,{1},Find it.,5,UnChecked,0
"""


@pytest.mark.parametrize("titles", [("q1", "q2"), ("", "")])
def test_a_row_for_each_answer(titles):
    assert verdicts(BRIGHTSPACE.format(*titles)) == "RRRBBW"


def test_an_answer_that_could_be_in_either_column_is_asked_about():
    write("class.csv", BRIGHTSPACE.format("q1", "q2").replace("0,,0", "0,1,0"))
    assert "line 2: this row has one text under Answer" in refusal(GRADE)


BLACKBOARD = """Username,Question ID 1,Question 1,Answer 1,Auto Score 1,Question 2,Answer 2
s1,Question ID 1,{0}Find r.,0.25 -0.75,0,{1}Find it.,<Unanswered>
s2,Question ID 1,{1}Find it.,5,0,{0}Find r.,1 -0.75
"""


def test_questions_that_each_student_met_in_their_own_order():
    assert verdicts(BLACKBOARD.format("q1 ", "q2 ")) == "RRBWRR"
    write("class.csv", BLACKBOARD.format("", ""))
    assert "Start each one's text with its id" in refusal(GRADE)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [(r"0\,25,-0\,75", "RR"), (r"0.25\, -0.75", "RR"), ("0.25,", "RB"), (r",-0\,75", "BR")],
)
def test_canvas_escapes_a_students_commas(cell, expected):
    assert verdicts(f'name,id,101: q1 Find r.,2.0,n correct\nA,1,"{cell}",0,0\n') == expected + "B"


CLASS = 'email,name,q1,q2\ns1@x.org,Ann Peña,"0.25, -0.75",5\ns2@x.org,Bo Wu,0.25,4\n'
UPLOAD = f"{GRADE} --upload export.csv --item 'homework 3' --out up.csv"


@pytest.mark.parametrize(
    ("export", "upload"),
    [
        (
            """Student,ID,SIS Login ID,Section,Quiz 1 (7),Homework 3 (8),Current Score
    Points Possible,,,,5.00,2.50,(read only)
"Peña, Ann",11,s1@x.org,A,4,,80
"Wu, Bo",12,s2@x.org,A,5,2,100
"Li, Cy",13,s3@x.org,A,5,1,100
""",
            """\ufeffStudent,ID,SIS Login ID,Section,Homework 3 (8)
Points Possible,,,,2.50
"Peña, Ann",11,s1@x.org,A,2.5
"Wu, Bo",12,s2@x.org,A,1
"Li, Cy",13,s3@x.org,A,
""",
        ),
        (
            """Username;Email;Homework 3 Points Grade;Quiz Points Grade;End-of-Line Indicator
#007;s1@x.org;;1,5;#
""",
            """Username;Email;Homework 3 Points Grade;End-of-Line Indicator
#007;s1@x.org;2,5;#
""",
        ),
        (
            "Last Name\tFirst Name\tUsername\tHomework 3 [Total Pts: 2.5] |81\nWu\tBo\tbw\t\n",
            "Last Name\tFirst Name\tUsername\tHomework 3 [Total Pts: 2.5] |81\nWu\tBo\tbw\t1\n",
        ),
    ],
    ids=["Canvas", "Brightspace", "Blackboard"],
)
def test_an_upload_is_the_export_with_one_column_of_marks(export, upload):
    write("class.csv", CLASS)
    write("export.csv", export, "utf-16")
    run(UPLOAD)
    assert Path("up.csv").read_text("utf-8") == upload


def test_a_student_who_is_not_surely_in_the_export_is_named_and_given_no_row():
    write("class.csv", CLASS)
    write("export.csv", "name,email,Homework 3\nBo Wu,other@x.org,\n")
    warnings = unwrapped(run(UPLOAD).stderr)
    assert "Bo Wu (s2@x.org) has no one row" in warnings and "Ann Peña" in warnings
    assert Path("up.csv").read_text().endswith("other@x.org,\n")


@pytest.mark.parametrize(
    ("headings", "words"),
    [("Quiz 1,Quiz 2", "none of the items' headings"), ("Homework 3 (a),Homework 31", "several")],
)
def test_an_item_must_fit_one_column(headings, words):
    write("class.csv", CLASS)
    write("export.csv", f"email,{headings}\ns1@x.org,,\n")
    message = refusal(UPLOAD)
    assert words in message and headings.replace(",", "; ") in message
    assert "together" in refusal(UPLOAD.partition(" --out")[0])


def test_a_miss_waits_if_only_its_order_placed_it_and_it_is_right_elsewhere():
    table = "name,q1 Alpha,q1 Beta\nA,-0.75,0.25\nB,0.25,9\n"
    assert verdicts(table) == "UUBRWB"
    assert verdicts("name,Response 1,Response 2\nA,5,0.25\nB,0.25 9,4\n") == "UBURWW"


@pytest.mark.parametrize(("high", "expected"), [(20, "RUW"), (900, "RUU")])
def test_an_answer_that_may_be_to_another_draw_waits(high, expected):
    write("set.yaml", f"problems: [{{id: q1, loss: squared, y: {{between: [5, {high}]}}, F: 1}}]")
    assert verdicts("name,q1\nA,4\nB,11\nC,-4\n") == expected


def test_a_miss_waits_where_splits_tie_in_too_many_ways_to_try():
    columns = ", ".join(f"x{n}: [1, 2]" for n in range(43))
    write(
        "set.yaml",
        f"problems: [{{id: q1, kind: tree, data: {{{columns}, y: [1, 3]}}, ask: feature}}]",
    )
    assert verdicts("name,q1\nA,x0\nB,x39\nC,x42\n") == "RRU"


def test_an_item_that_is_out_of_other_points_is_pointed_out():
    write("class.csv", CLASS)
    write("export.csv", "email,Homework 3 Points Grade <Numeric MaxPoints:100>\ns1@x.org,\n")
    assert "out of 100, and these points are out of 2.5" in unwrapped(run(UPLOAD).stderr)


@pytest.mark.parametrize(
    ("most", "is_pointed_out"), [("10.00", True), ("2.50", False), ("none", False)]
)
def test_canvas_states_an_items_points_in_a_row(most, is_pointed_out):
    write("class.csv", CLASS)
    write("export.csv", f"Student,email,Homework 3 (7)\nPoints Possible,,{most}\nS1,s1@x.org,\n")
    assert ("the item is out of" in unwrapped(run(UPLOAD).stderr)) == is_pointed_out
