"""The review table, and the rest of what gives a tutor the last word."""

import csv
import shlex
from pathlib import Path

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
    saved = Path("review.csv").read_bytes().decode("utf-8-sig")
    assert saved.startswith(text) and "\r\n;;;;q1;b;see photo\r\n" in saved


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
