"""The review table, and the rest of what gives a tutor the last word."""

import csv
import re
import shlex
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from support import refusal, run, run_json, unwrapped, write

SET = """problems:
- id: q1
  loss: logistic01
  y: 1
  F: {one_of: [log 3, log 4]}
  parts:
    - {ask: p}
    - {ask: pseudo_residual, points: 2}
    - {prompt: Why is the sign changed, points: 4}
"""
CLASS = """student,q1 (a),q1 (b),q1 (c)
Ann,0.75,0.25,To go downhill.
Ben,0.75,see photo,=1+1
Cy,0.75,See  photo,
Di,0.6,0.9,
"""
HEADER = "student,problem,part,typed,why,points,comment\n"
GRADE = "grade set.yaml --answers class.csv --review review.csv"


@pytest.fixture(autouse=True)
def homework(scratch):
    write("set.yaml", SET)
    write("class.csv", CLASS)


def points(command=GRADE):
    return {one["student"]: one["score"]["points"] for one in run_json(command)["students"]}


def rows(name="review.csv"):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def test_what_needs_a_person_gets_one_row_and_only_once():
    assert run_json(GRADE)["score"]["to_review"] == 4
    assert [(row["student"], row["part"], row["typed"]) for row in rows()] == [
        ("", "b", "see photo"),
        ("Ann", "c", "To go downhill."),
        ("Ben", "c", "'=1+1"),
    ]
    assert "Out of 2 points. 2 students typed this. The key is 1/4" in rows()[0]["why"]
    first = Path("review.csv").read_bytes()
    run(GRADE)
    assert Path("review.csv").read_bytes() == first


def test_a_miss_that_may_follow_from_an_unread_value_waits_in_a_row_of_its_own():
    answers = "Ann,see photo,0.4,\nBen,see photo,0.4,\nCy,0.75,0.4,\nDi,0.6,photo,\nEd,unsure,0,\n"
    write("class.csv", f"student,q1 (a),q1 (b),q1 (c)\n{answers}")
    run(GRADE)
    later = [row for row in rows() if row["part"] == "b"]
    assert [row["student"] for row in later] == ["Ann", "Ben", "Di"]
    assert "This may follow from (a) probability, which could not be read." in later[0]["why"]
    assert [row["typed"] for row in rows() if row["part"] == "a"] == ["see photo", "unsure"]

    write("review.csv", f"{HEADER}Ann,q1,b,0.4,,2,\n")
    assert points() == {"Ann": 2, "Ben": 0, "Cy": 1, "Di": 0, "Ed": 0}


def test_nothing_waits_to_follow_where_follow_through_is_off():
    write("class.csv", "student,q1 (a),q1 (b),q1 (c)\nAnn,see photo,0.4,\n")
    assert run_json(f"{GRADE} --no-follow-through")["score"]["to_review"] == 1


def test_the_most_particular_row_wins():
    lines = ",q1,b,,,0.5,Sorry.\n,q1,b,see photo,,1,\ncy,Q1,(b),,,2,Clear photo.\n"
    write("review.csv", HEADER + lines)
    assert points() == {"Ann": 1.5, "Ben": 2, "Cy": 3, "Di": 0.5}
    parts = [one for one in run_json(GRADE)["parts"] if one["part"] == "b"]
    assert [one["comments"] for one in parts] == [["Sorry."], [], ["Clear photo."], ["Sorry."]]


def test_the_printed_command_is_run_until_nothing_waits():
    said = run("grade set.yaml --answers class.csv --out marks.csv --feedback fb").stdout
    assert unwrapped(said).startswith("set.yaml 4 parts wait for you to mark")
    for _ in range(2):
        command = next(line for line in said.splitlines() if line.startswith("srmcalc grade"))
        said = run(shlex.join(shlex.split(command)[1:])).stdout
    assert "--force" not in command and [row["to_review"] for row in rows("marks.csv")] == list(
        "1210"
    )
    assert "not yet marked" in Path("fb/Ann-feedback.html").read_text("utf-8")
    text = Path("review.csv").read_text("utf-8-sig").replace(",,\n", ",1,<b>Good</b>\n")
    write("review.csv", text)
    assert "wait" not in run(command.removeprefix("srmcalc ")).stdout
    assert [row["points"] for row in rows("marks.csv")] == ["4", "3", "2", "0"]
    page = Path("fb/Ann-feedback.html").read_text("utf-8")
    assert "gave 1 of 4 points" in page and "&lt;b&gt;Good" in page and "not yet" not in page


def test_a_gradebook_that_was_edited_is_not_replaced():
    run(GRADE + " --out marks.csv")
    write("marks.csv", Path("marks.csv").read_text("utf-8") + "late,3\n")
    assert "--force" in refusal(GRADE + " --out marks.csv")
    assert "the review table" in refusal(GRADE + " --out review.csv --force")


def test_a_tutors_own_layout_and_notes_are_kept():
    text = (
        "Week 3\r\n\r\nPoints;Mine;Comment;Student;Problem;Part;Typed\r\n1,5;x;Très bien;Ann;q1;c;"
    )
    write("review.csv", text, "cp1252")
    assert points()["Ann"] == 4.5
    saved = Path("review.csv").read_bytes().decode("cp1252")
    assert saved.startswith(text) and "\r\n;;;Ben;q1;b;see photo\r\n" in saved


def test_a_workbook_keeps_its_other_sheets_and_formulas():
    command = GRADE.replace("review.csv", "review.xlsx")
    run(command)
    book = openpyxl.load_workbook("review.xlsx")
    book.active["F2"], book.active["F4"] = "=1+0.5", 3
    book.create_sheet("Notes")["A1"] = "mine"
    book.save("review.xlsx")
    write("class.csv", CLASS + "Ed,,,Late.\n")
    assert points(command) == points(command) == {"Ann": 3, "Ben": 5.5, "Cy": 2.5, "Di": 0, "Ed": 0}
    book = openpyxl.load_workbook("review.xlsx")
    assert (book["Notes"]["A1"].value, book.active["D5"].value) == ("mine", "Late.")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Anne,q1,c,,,1,", "Did you mean Ann?"),
        ("Ann,q9,c,,,1,", "unknown problem"),
        ("Ann,q1,d,,,1,", "q1's parts: a, b, c"),
        ("Ann,q1,,,,,Well done.", "q1's parts"),
        ("Ann,q1,c,,,4.5,", "from 0 to 4"),
        ("Ann,q1,c,,,-1,", "from 0 to 4"),
        ("Ann,q1,c,,,3/4,", "or a share"),
        ("Ann,,,,,(1),", "could be a negative"),
        ("Ann,,,,,-20,", "only 7 points"),
        ("Ann,q1,c,,,full,", "not a number"),
        ("Ann,q1,c,,,1,Good, mostly", "8 cells"),
        ("Ben,q1,c,,,2,", "differ from those at review.csv, line 2"),
        ("Ann,q1,c,An earlier answer,,2,", "no longer"),
    ],
)
def test_a_bad_row_is_refused_with_its_line_and_nothing_is_written(row, words):
    text = f"{HEADER}Ben,q1,c,,,1,\n{row}\n"
    write("review.csv", text)
    message = refusal(GRADE + " --out marks.csv --feedback fb")
    assert "review.csv, line 3" in message and words in message
    assert Path("review.csv").read_text() == text
    assert not Path("marks.csv").exists() and not Path("fb").exists()


def test_a_row_that_applies_to_nobody_is_pointed_out():
    write("review.csv", HEADER + ",q1,b,see foto,,2,\n")
    assert "line 2: nobody typed this" in unwrapped(run(GRADE).stderr)


def set_versions():
    """Returns the students whose p is 3/4, and those whose p is 4/5."""
    write("roster.csv", "student\n" + "\n".join(f"S{n}" for n in range(8)))
    run("worksheet --from set.yaml --students roster.csv --format yaml --out hw")
    sheets = {path.stem: path.read_text("utf-8") for path in sorted(Path("hw/sheets").iterdir())}
    return [[name for name in sheets if f"F: log {n}" in sheets[name]] for n in (3, 4)]


def test_the_gradebook_has_everyone_on_the_roster():
    (first, second, *_), _ = set_versions()
    write("class.csv", f"student,q1\n{first},0.75 0.25\n")
    write("review.csv", f"{HEADER}{second},q1,b,,,2,On paper.\n,q1,a,,,1,\n")
    run(GRADE.replace("set.yaml", "hw/marking.yaml") + " --out marks.csv")
    marks = {row["student"]: row["points"] for row in rows("marks.csv")}
    assert marks == {f"S{n}": "" for n in range(8)} | {first: "3", second: "3"}


def test_another_versions_key_is_not_followed_and_only_the_tutor_is_told():
    (copier, slipper, *_), (owner, *_) = set_versions()
    write("class.csv", f"student,q1\n{copier},0.8 0.2\n{slipper},0.7 0.3\n")
    command = "grade hw/marking.yaml --answers class.csv"
    assert points(command) == {copier: 0, slipper: 2}
    summary = unwrapped(run(command + " --feedback fb").stdout)
    assert f"{copier} q1 {owner}" in summary.partition("another student's version")[2]
    page = Path(f"fb/{copier}-feedback.html").read_text("utf-8")
    assert owner not in page and "version" not in page


def test_equal_answers_to_different_numbers_have_their_own_rows():
    (first, *_), (second, *_) = set_versions()
    write("class.csv", f"student,q1 (a)\n{first},0.75 or so\n{second},0.75 or so\n")
    run(GRADE.replace("set.yaml", "hw/marking.yaml"))
    assert [row["student"] for row in rows()] == [first, second]


def filled_in(points):
    table = [row | {"points": points} for row in rows()]
    with Path("review.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, table[0])
        writer.writeheader()
        writer.writerows(table)


def test_a_shared_row_is_for_its_own_numbers_and_shows_them():
    (first, second, third, *_), (late, *_) = set_versions()
    command = GRADE.replace("set.yaml", "hw/marking.yaml")
    write("class.csv", f"student,q1 (a)\n{first},three in four\n{second},three in four\n")
    run(command)
    assert [row["student"] for row in rows()] == [""] and "F = log 3" in rows()[0]["why"]
    filled_in(1)
    write(
        "class.csv",
        f"student,q1 (a)\n{first},three in four\n{third},three in four\n{late},three in four\n",
    )
    assert points(command) == {first: 1, third: 1, late: 0}
    assert rows()[1]["student"] == late and "F = log 4" in rows()[1]["why"]


def test_a_shared_row_from_0_3_0_is_for_the_key_that_it_states():
    (first, *_), (late, *_) = set_versions()
    why = (
        "Out of 1 point. 2 students typed this. The key is 3/4 = 0.75. Not read: 'x' is no number."
    )
    write("review.csv", f"{HEADER},q1,a,three in four,{why},1,\n")
    write("class.csv", f"student,q1 (a)\n{first},three in four\n{late},three in four\n")
    assert points(GRADE.replace("set.yaml", "hw/marking.yaml")) == {first: 1, late: 0}


@pytest.mark.parametrize("above", [1, 70])
def test_rows_that_a_sort_put_above_the_header_count(above):
    write("review.csv", "Week 3\n" + "Ann,q1,c,,,4,\n" * above + HEADER + "Di,q1,c,,,1,\n")
    assert points() == {"Ann": 7, "Ben": 1, "Cy": 1, "Di": 1}


@pytest.mark.parametrize("typed", ["01/02/2027", "1/2/27", "01/02", "2-Jan", "2027-01-02"])
def test_a_date_is_not_points(typed):
    write("review.csv", f"{HEADER}Ann,q1,c,,,{typed},\n")
    assert "is a date" in refusal(GRADE)


def test_a_row_for_a_whole_paper_changes_the_total_and_heads_the_feedback():
    write("review.csv", f"{HEADER}Ann,,,,,-1,A day late.\nAnn,,,,,0.25,\n")
    assert points(f"{GRADE} --out marks.csv --feedback fb")["Ann"] == 2.25
    first = rows("marks.csv")[0]
    assert (first["points"], first["adjustment"], first["q1 points"]) == ("2.25", "-0.75", "3")
    page = Path("fb/Ann-feedback.html").read_text("utf-8")
    assert page.index("A day late.") < page.index("took off 0.75") < page.index("2.25 of 7")


def test_new_rows_leave_a_file_in_an_unknown_encoding_as_it_was():
    text = f"{HEADER}Ann,q1,c,,,4,Отлично"
    write("review.csv", text, "cp1251")
    run(GRADE)
    assert Path("review.csv").read_text("cp1251").startswith(f"{text}\n,q1,b,see photo,")
    write("class.csv", CLASS + "Ed,,,Не знаю\n")
    assert "--encoding" in refusal(GRADE)
    run(f"{GRADE} --encoding cp1251")
    assert [rows()[0]["comment"], rows()[-1]["typed"]] == ["Отлично", "Не знаю"]


def test_new_rows_change_nothing_else_in_a_workbook():
    command = GRADE.replace("review.csv", "review.xlsx")
    run(command)
    book = openpyxl.load_workbook("review.xlsx")
    book.active["F3"] = '=IF(H1="",3,0)'
    book.active["D5"].number_format = book.active["G9"].number_format = "@"
    book.save("mine.xlsx")
    with ZipFile("mine.xlsx") as plain, ZipFile("review.xlsx", "w") as saved:
        for name in plain.namelist():  # As a spreadsheet saves it, with the formula's value.
            saved.writestr(
                name, re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>3</v>", plain.read(name))
            )
        saved.writestr("xl/drawings/box.xml", "<box>Scheme</box>")
    write("class.csv", CLASS + "Ed,,,Late.\nFay,,,<b>&\n")
    assert points(command)["Ann"] == points(command)["Ann"] == 6
    assert ZipFile("review.xlsx").read("xl/drawings/box.xml") == b"<box>Scheme</box>"
    sheet = openpyxl.load_workbook("review.xlsx").active
    assert [sheet[cell].value for cell in ("F3", "D5", "D6")] == ['=IF(H1="",3,0)', "Late.", "<b>&"]


REPEATS = """problems:
- {id: q, loss: huber, delta: 4, y: [20, 30], F: 10,
   parts: [{ask: raw_residual}, {ask: pseudo_residual}]}
"""


def test_equal_values_in_one_list_are_all_reported():
    write("set.yaml", REPEATS)
    write("class.csv", 'student,q\nAnn,"10, 20, 4, 4"\nBen,10 20 4 4\n')
    gradebook = run("grade set.yaml --answers class.csv --format csv")
    assert gradebook.stdout.count("(a) 10, 20 (b) 4, 4") == 2


@pytest.mark.parametrize("typed", ["3", '"3, 3"'])
def test_a_ruling_holds_where_an_older_table_gave_equal_values_once(typed):
    write("set.yaml", REPEATS)
    write("class.csv", 'student,q\nAnn,"10, 20, 3, 3"\n')
    write("review.csv", f"{HEADER}Ann,q,b,{typed},,0.5,\n")
    assert points() == {"Ann": 1.5}
