"""What docs/homework.md says of rosters, copies and tables that are not quite as they should be."""

import csv
import json
from pathlib import Path

import pytest
import yaml
from support import refusal, run, run_json, unwrapped, write

SET = """problems:
- {id: q1, loss: squared, y: 10, F: 4}
- {id: q2, loss: logistic01, y: 1, F: log 3}
"""
VARYING = "problems: [{id: q1, loss: squared, y: {between: [10, 90]}, F: 4}]"
SETTING = "worksheet --from set.yaml --students roster.csv --out hw"
HEADINGS = "student,problem,part,typed,why,points,comment\n"


@pytest.fixture(autouse=True)
def files(scratch):
    write("set.yaml", SET)
    write("roster.csv", "name,email\nS1,s1@example.org\nS2,s2@example.org\n")


def graded(answers, source="set.yaml"):
    """Each student's verdicts by their first letters, and the warnings."""
    result = run(f"grade {source} --answers {answers} --format json")
    report = json.loads(result.stdout)
    letters = [""] * len(report["students"])
    for one in report["results"]:
        letters[one["student_index"]] += one["verdict"][0].upper()
    return letters, unwrapped(result.stderr)


@pytest.mark.parametrize(
    ("row", "words"),
    [("S1,s1@example.org,7,A", "S1 is listed again"), (",,,B", "line 3: this row names nobody")],
)
def test_a_spare_row_of_a_roster_gets_no_sheet(row, words):
    write("roster.csv", f"name,email,id,section\nS1,s1@example.org,7,A\n{row}\n")
    assert words in unwrapped(run(SETTING).stderr)
    assert len(list(Path("hw/sheets").iterdir())) == 1


def test_namesakes_who_share_only_an_email_are_refused():
    write("roster.csv", "name,email,id\nS1,s1@example.org,7\nS1,s1@example.org,8\n")
    assert "share an email or an id" in refusal(SETTING)


def test_a_folder_keeps_its_numbers_though_they_could_not_be_drawn_again():
    write("set.yaml", VARYING)
    run(f"{SETTING} --format yaml")
    marking = Path("hw/marking.yaml")
    drawn = yaml.safe_load(Path("hw/sheets/S1-s1.yaml").read_text("utf-8"))["problems"][0]["y"]
    write("set.yaml", VARYING.replace("[10, 90]", "[10, 9000]").replace("F:", "prompt: New., F:"))
    run(SETTING)
    assert "New." in marking.read_text("utf-8")
    (again,) = yaml.safe_load(Path("hw/sheets/S1-s1.yaml").read_text("utf-8"))["problems"]
    assert again["y"] == drawn
    assert "would change q1" in refusal(f"{SETTING} --seed 5")


def test_a_homework_can_add_options_to_a_files_problems():
    run(f"{SETTING} --choices --format yaml")
    problems = yaml.safe_load(Path("hw/sheets/S1-s1.yaml").read_text("utf-8"))["problems"]
    assert [(one["id"], len(one["choices"])) for one in problems] == [("q1", 5), ("q2", 5)]


@pytest.mark.parametrize(
    ("copy", "letters", "words"),
    [
        ("- {id: q1, answer: 6}\n- {id: q1, answer: 5}\n- {id: q2, answer: 1/4}", "UR", "twice"),
        ("- {id: q1}\n- {id: q2, answer: 1/4}", "BR", "q1 has no `answer:` line"),
        ("- id: q1\n  answer: [6\n- id: q2\n  answer:\n    - 1/4", "UR", "read on its own"),
    ],
)
def test_a_fault_in_a_copy_spoils_only_its_problem(copy, letters, words):
    write("in/S1.yaml", f"problems:\n{copy}\n")
    verdicts, warnings = graded("in")
    assert verdicts == [letters] and words in warnings


def test_problems_without_ids_are_numbered_from_one():
    write("set.yaml", SET.replace("id: q1, ", "").replace("id: q2, ", ""))
    write("in/S1.yaml", "problems: [{answer: 6}, {answer: 0.75}]")
    assert graded("in")[0] == ["RW"]


def test_two_copies_in_one_students_folder_are_both_marked():
    for name, answer in [("S1/a", 6), ("S1/b", 5), ("S2/a", 6)]:
        write(f"in/{name}.yaml", f"problems: [{{id: q1, answer: {answer}}}]")
    verdicts, warnings = graded("in")
    assert verdicts == ["RB", "WB", "RB"] and "It is marked as S1/b" in warnings


def test_a_copy_that_fits_no_sheet_is_not_marked():
    run(SETTING)
    for name in ("S1-s1", "other"):
        write(f"in/{name}.yaml", "problems: [{id: q1, answer: 6}]")
    verdicts, warnings = graded("in", "hw/marking.yaml")
    assert verdicts == ["RB"] and "The copy is not marked" in warnings


@pytest.mark.parametrize(
    ("table", "letters"),
    [
        # Microsoft Forms' ID only counts rows, but a username still tells namesakes apart.
        ("ID,Completion time,Name,q1\n1,1/9/26 9:00,S1,5\n2,1/9/26 10:00,S1,6", ["RB"]),
        ("Username,Completion time,Name,q1\na,1/9/26 9:00,S1,5\nb,1/9/26 10:00,S1,6", ["WB", "RB"]),
        ("ID,Timestamp,Name,q1\n1,1/9/26 9:00,S1,5\n2,1/9/26 10:00,S1,6", ["WB", "RB"]),
        # A foreign column is the time of handing in only if it holds times.
        ("Zeit,Name,q1\n2026-09-02 10:00,S1,6\n2026-09-01 10:00,S1,5", ["RB"]),
        ("Geboren,Name,q1\n2001-09-02,S1,6\n2001-09-01,S1,5", ["RB", "WB"]),
        (",name,q1\n0,S1,6\n1,S2,5", ["RB", "WB"]),
        (",q1,q2\nS1,6,1/4\nS2,5,", ["RR", "WB"]),
    ],
)
def test_which_rows_are_one_students(table, letters):
    write("class.csv", table)
    assert graded("class.csv")[0] == letters


def test_only_a_spreadsheet_is_taken_to_have_made_a_date():
    write("class.csv", "name,q1,q2\nS1,(6),4-Jan\nS2,6,Jan-26\n")
    assert graded("class.csv")[0] == ["UR", "RU"]
    run("grade set.yaml --answers class.csv --out marks.csv")
    rows = csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    assert [row["q2 note"] for row in rows] == ["from-date", "unreadable"]
    write("in/S1.yaml", "problems: [{id: q1, answer: (6)}]")
    assert graded("in")[0] == ["RB"]


def test_a_class_is_shown_the_working_of_each_miss_once():
    write("class.csv", "name,q1,q2\nS1,6,0.75\nS2,6,0.7\n")
    said = run("grade set.yaml --answers class.csv --explain").stdout
    assert said.count("Sign check") == 1 and "logit" in said.partition("1. Loss")[2]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (HEADINGS + "S1,q1,a,,,50%,", "could be the points, or a share of them"),
        (HEADINGS + "S1,q1,a,,,1.1,", "line 2"),
        (HEADINGS + "S1,q1,a,,,-0.1,", "line 2"),
        (HEADINGS + "S1,,,,,-2.1,", "only 2 points"),
        (HEADINGS.replace("comment", "points"), "one column each"),
    ],
)
def test_a_bad_review_table_is_refused(table, words):
    write("class.csv", "name,q1\nS1,5\n")
    write("review.csv", table)
    assert words in refusal("grade set.yaml --answers class.csv --review review.csv")


@pytest.mark.parametrize(("row", "points"), [("S1,q1,a,,,1,", 1), ("S1,,,,,2,", 2)])
def test_a_review_row_may_give_all_the_points(row, points):
    write("class.csv", "name,q1\nS1,5\n")
    write("review.csv", HEADINGS + row)
    report = run_json("grade set.yaml --answers class.csv --review review.csv")
    assert report["score"]["points"] == points


def test_a_review_row_for_other_numbers_is_reported():
    write("class.csv", "name,q1\nS1,six\n")
    write("review.csv", HEADINGS + ",q1,a,six,[version 00000000],1,")
    warnings = run("grade set.yaml --answers class.csv --review review.csv").stderr
    assert "for the numbers that it was written for" in unwrapped(warnings)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (f"{SETTING} --key key.yaml", "marking.yaml"),
        (f"{SETTING} --key hw/all-sheets.html", "holds the students' sheets"),
        (f"{SETTING} --key mine.html", "--force"),
        ("worksheet --from set.yaml --variants 2 --out m.xml --key key.yaml", "variants"),
        ("grade set.yaml --answers class.csv --upload up.csv --item Quiz --out o.csv", "names the"),
    ],
)
def test_a_command_that_would_lose_something_is_refused(command, words):
    write("mine.html", "Notes")
    write("class.csv", "name,q1\nS1,5\n")
    write("up.csv", "Quiz 1,Quiz 2\n1,2\n")
    assert words in refusal(command) and Path("mine.html").read_text("utf-8") == "Notes"


def test_a_stray_id_in_a_copy_does_not_end_it():
    write("in/S1.yaml", "problems: [{id: q9, answer: 1}, {id: q1, answer: 6}]")
    verdicts, warnings = graded("in")
    assert verdicts == ["RB"] and "q9 matches no problem" in warnings


@pytest.mark.parametrize(
    ("source", "title", "letter"),
    [(SET, "", "R"), (SET, "title: Another\n", "U"), (VARYING, "", "U")],
)
def test_a_copy_with_other_numbers_waits_if_it_could_be_another_sheets(source, title, letter):
    write("set.yaml", source)
    write("in/S1.yaml", f"{title}problems: [{{id: q1, loss: squared, y: 12, F: 4, answer: 6}}]")
    assert graded("in")[0][0][0] == letter


@pytest.mark.parametrize(
    ("cells", "words"), [("what,1/4", "1 part waits"), ("what,why", "2 parts wait")]
)
def test_the_parts_that_wait_are_counted(cells, words):
    write("class.csv", f"name,q1,q2\nS1,{cells}\n")
    assert words + " for you" in run("grade set.yaml --answers class.csv").stdout


def test_a_row_for_a_whole_paper_is_not_reported_as_unused():
    write("class.csv", "name,q1\nS1,6\n")
    write("review.csv", HEADINGS + "S1,,,,,-0.5,Late.")
    assert "not used" not in run("grade set.yaml --answers class.csv --review review.csv").stderr


@pytest.mark.parametrize(
    ("students", "sharing", "is_listed"),
    [(5, 1, False), (5, 2, True), (30, 2, False), (30, 3, True), (80, 4, False), (80, 5, True)],
)
def test_when_a_wrong_answer_is_popular(students, sharing, is_listed):
    rows = (f"S{number},{'77.7' if number < sharing else 6}\n" for number in range(students))
    write("class.csv", "name,q1\n" + "".join(rows))
    assert ("many share" in run("grade set.yaml --answers class.csv").stdout) == is_listed


@pytest.mark.parametrize(("rows", "lines"), [(4, 4), (5, 1)])
def test_the_report_lists_up_to_four_boxes_of_a_part(rows, lines):
    write("set.yaml", f"problems: [{{loss: squared, y: {list(range(1, rows + 1))}, F: 0}}]")
    assert run(SETTING).stdout.count("pseudo-residual") == lines


def test_a_column_of_durations_tells_no_students_apart():
    write("class.csv", "Timestamp,Dauer,Name,q1\n1/9/26 9:00,5 min,S1,5\n1/9/26 9:30,7 min,S1,6")
    assert graded("class.csv")[0] == ["RB"]


def test_a_homework_whose_key_would_be_too_large_to_read_is_refused(monkeypatch):
    monkeypatch.setattr("srmcalc.limits.MARKING_BYTES", 100)
    assert "Split the roster" in refusal(SETTING) and not Path("hw/marking.yaml").exists()
