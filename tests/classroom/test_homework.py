import csv
import math
import re
import shutil
from pathlib import Path

import openpyxl
import pytest
import yaml
from support import ROOT, refusal, run, run_json, unwrapped, write, write_rows

SET = """title: Week 3
problems:
- id: q1
  points: 2
  loss: logistic01
  y: {one_of: [0, 1]}
  F: {one_of: [0.3, 0.7, 1.1, 1.5, 1.9, -0.6, -1.2]}
  ask: [p, pseudo_residual]
- {id: q2, loss: squared, y: {one_of: [11, 23, 37, 41, 59]}, F: 4}
"""
HEADER = "First name,Last name,ID number,Email address\n"
NAMES = [("Ana", "Peña"), ("Ann", "Lee"), ("Ann", "Lee"), ("Bo", "O'Neil"), ("明", "李")]
ROWS = [f"{first},{last},00{n},s{n}@example.org\n" for n, (first, last) in enumerate(NAMES)]
IN_ANY_FORMAT = "worksheet --from set.yaml --students roster.csv --out hw"
WRITE = f"{IN_ANY_FORMAT} --format yaml"
GRADE = "grade hw/marking.yaml --answers class.csv"


@pytest.fixture(autouse=True)
def files():
    write("set.yaml", SET)
    write("roster.csv", HEADER + "".join(ROWS))


def sheets(folder="hw"):
    return {path.name: path.read_text("utf-8") for path in Path(folder, "sheets").iterdir()}


def right_answers(number):
    """From the student's own sheet, by the textbook formulas."""
    (sheet,) = (text for name, text in sheets().items() if name.endswith(f"-s{number}.yaml"))
    first, second = yaml.safe_load(sheet)["problems"]
    p = 1 / (1 + math.exp(-first["F"]))
    return [f"{p:.4f}, {first['y'] - p:.4f}", str(second["y"] - 4)]


def write_class(rows, header=("email", "q1", "q2"), delimiter=","):
    write_rows("class.csv", header, *rows, delimiter=delimiter)


def whole_class():
    return [[f"s{number}@example.org", *right_answers(number)] for number in range(5)]


def percents(command=GRADE):
    return [one["score"]["percent"] for one in run_json(command)["students"]]


def test_each_student_is_marked_against_their_own_version():
    run(WRITE)
    rows = whole_class()
    assert len({tuple(row[1:]) for row in rows}) > 3
    Path("set.yaml").unlink()
    write_class(reversed(rows))
    assert percents() == [100] * 5 and not run(GRADE).stderr
    write_class([[row[0], *rows[0][1:]] for row in rows])
    assert percents().count(100) < 3


def test_generated_versions_ask_the_same_things_with_other_numbers():
    topics = "--seed 3 --topic logistic01,boosting,trees"
    run(f"worksheet --students roster.csv --format yaml --out hw {topics}")
    papers = [yaml.safe_load(text)["problems"] for text in sheets().values()]
    assert len({str(paper) for paper in papers}) == 5
    assert len({str([problem.get("ask") for problem in paper]) for paper in papers}) == 1
    for name, text in sheets().items():
        keys = {}
        for result in run_json(f"grade 'hw/sheets/{name}'")["results"]:
            key = result["key"]
            keys.setdefault(result["id"], []).append(key if isinstance(key, str) else key["value"])
        answers = iter(keys.values())
        filled = re.sub("answer:\n", lambda _, a=answers: f"answer: {next(a)}\n", text)
        write(f"in/{name}", filled)
    assert percents("grade hw/marking.yaml --answers in") == [100] * 5


@pytest.mark.parametrize("source", ["--from set.yaml", "--count 3"])
@pytest.mark.parametrize("force", ["", "--force"])
def test_a_late_student_changes_nobody_elses_sheet(source, force):
    command = f"worksheet {source} --students roster.csv --format yaml --out hw"
    run(command)
    before = sheets()
    write("roster.csv", HEADER + "Ann,Lee,99,late@example.org\n" + "".join(reversed(ROWS)))
    assert not run(f"{command} {force}").stderr
    after = sheets()
    assert after.pop("Ann-Lee-late.yaml") and after == before
    assert Path("hw/marking.yaml").read_text("utf-8").count("- student:") == 6
    assert "up to date" in run(command).stdout


def test_a_lost_folder_can_be_made_again():
    run(WRITE)
    run(IN_ANY_FORMAT + "2 --format yaml")
    run(IN_ANY_FORMAT + "3 --format yaml --seed 5")
    assert sheets() == sheets("hw2") != sheets("hw3")


def test_sheets_that_were_handed_out_outlast_a_change_to_the_source():
    run(WRITE)
    before = sheets()
    write("roster.csv", HEADER + "".join(ROWS) + "Cy,Young,9,cy@example.org\n")
    for old, new in [("id: q2", "id: other"), ("F: 4", "F: 5")]:
        write("set.yaml", SET.replace(old, new))
        assert re.search("would change q2.*--force", refusal(WRITE))
    assert sheets() == before


def test_file_names_are_safe_and_distinct():
    names = ["../../x", "a/b", "a:b", "A B", "CON", ".", "é" * 300, "李" * 300, "-rf"]
    write("roster.csv", "student\n" + "\n".join(names))
    run(WRITE)
    stems = [Path(name).stem for name in sheets()]
    assert len({stem.casefold() for stem in stems}) == len(names) and "CON" not in stems
    assert all(re.fullmatch(r"\w[-\w]*", stem) for stem in stems)
    assert len(list(Path().rglob("*.yaml"))) == len(names) + 2


@pytest.mark.parametrize(
    "roster",
    [
        "Participants\n\nSURNAME;first name;Email\nLee;Ann;a@x.org\n;;\nWu;Bo;b@x.org\n",
        'Student,ID,SIS Login ID,Section\n  Points Possible,,,\n"Lee, Ann",1,a,S\n"Wu, Bo",2,b,S\n',
        "Student name\nAnn Lee\nBo Wu\n",
        "```csv\nname\n----\nAnn Lee\nBo Wu\n```\n",
        "name\nLee, Ann\nWu, Bo\n",
        "Vorname;Nachname;E-Mail-Adresse\nAnn;Lee;ann-lee@x.org\nBo;Wu;bo-wu@x.org\n",
    ],
)
def test_rosters_as_they_are_exported(roster):
    write("roster.csv", roster)
    run(WRITE)
    words = sorted(re.findall("ann|lee|bo|wu", name.lower()) for name in sheets())
    assert sorted(map(sorted, words)) == [["ann", "lee"], ["bo", "wu"]]


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("Ann Lee\nBo Wu\n", "no heading"),
        ("a@x.org\nb@x.org\n", "no heading"),
        ("student\n", "no students"),
        ("student\nAnn\nann\n", "listed twice"),
        ("name,email\nAnn,a@x.org\nBo,a@x.org\n", "both have a@x.org"),
        ("name,email\nLee, Ann,a@x.org\n", "3 cells under 2"),
    ],
)
def test_an_ambiguous_roster_is_refused(roster, cause):
    write("roster.csv", roster)
    assert cause in refusal(WRITE) and not Path("hw").exists()


def test_a_row_finds_its_student_or_says_why_not():
    run(WRITE)
    write_class(
        [
            ["PENA, ana", "home@example.com", "", *right_answers(0)],
            ["Ann Lee", "", "2", *right_answers(2)],
            ["Ann Lee", "", "", "", ""],
            ["Bo ONeil", "s4@example.org", "", "", ""],
            ["Nobody", "", "", "", ""],
        ],
        header=("name", "email", "student id", "q1", "q2"),
    )
    warnings = unwrapped(run(GRADE).stderr)
    assert percents() == [100, 100]
    assert "line 4: these answers could be to the sheet Ann-Lee-s1 or Ann-Lee-s2" in warnings
    assert "line 5: these answers could be" in warnings and "Nobody is not on" in warnings
    assert "nothing is marked for Ann-Lee-s1, Bo-O-Neil-s3, 明-李-s4" in warnings


def test_a_renamed_copy_is_still_its_students():
    run(WRITE)
    answers = iter(right_answers(2))
    text = re.sub("answer:\n", lambda _: f"answer: {next(answers)}\n", sheets()["Ann-Lee-s2.yaml"])
    write("in/Ann Lee_7_assignsubmission_file_/homework.yaml", text)
    (student,) = run_json("grade hw/marking.yaml --answers in")["students"]
    assert student["identity"]["ID number"] == "002" and student["score"]["percent"] == 100


def test_feedback_holds_one_students_own_work():
    run(WRITE)
    rows = whole_class()
    p, r = map(float, rows[0][1].split(","))
    rows[0][1] = f"{1 - p:.4f}, {r + p - (1 - p):.4f}"
    rows[3][2] = "<script>x</script>"
    write_class(rows)
    run(GRADE + " --feedback fb")
    pages = {path.stem: path.read_text("utf-8") for path in Path("fb").iterdir()}
    assert len(pages) == 5 and not any("<script" in page for page in pages.values())
    own = pages.pop("Ana-Peña-s0-feedback")
    for words in (
        "2 of 3 points",
        "first wrong step: (a) probability.",
        "the exponent is",
        "Derivative",
    ):
        assert words in own
    assert not re.search("Lee|Neil|script|class.csv", own)
    assert not any("Peña" in page or "the exponent is" in page for page in pages.values())
    assert "the exponent is -F" in unwrapped(run(GRADE + " --explain").stdout)


def test_the_summary_lists_what_needs_the_tutors_eye():
    write("set.yaml", "problems:\n- {id: q1, loss: logistic01, y: 1, F: log 3}")
    cells = ["4-Jan", "?", "0.4242", "0.424", "0.88", "-0.25", "-0.25"]
    write_class([[f"S{n}", cell] for n, cell in enumerate(cells)], header=("student", "q1"))
    summary = unwrapped(re.sub("─", "", run("grade set.yaml --answers class.csv").stdout))
    assert "why S1 q1 ?" in summary and "read as S0 q1 4-Jan 1/4" in summary
    assert "typed students q1 pseudo-residual 0.4242 2 ╭" in summary


def test_a_workbook_has_plain_numbers_and_text_as_text():
    run(WRITE)
    rows = whole_class()
    rows[0][2], rows[1][2] = "=1+1", "1/4"
    write_class(rows)
    run(GRADE + " --out marks.xlsx")
    header, *cells = openpyxl.load_workbook("marks.xlsx").active.iter_rows()
    first, second = ({h.value: c for h, c in zip(header, row, strict=True)} for row in cells[:2])
    wanted = {"ID number": "000", "points": 2, "percent": 66.67, "q2 answer": "=1+1"}
    assert {heading: first[heading].value for heading in wanted} == wanted
    assert first["q2 answer"].data_type == "s" and second["q2 answer"].value == "1/4"
    assert percents("grade hw/marking.yaml --answers marks.xlsx") == percents()


@pytest.mark.parametrize(
    ("separator", "answer", "wanted"),
    [(";", "0,5", "66,67"), (";", "0.5", "66.67"), ("\t", "0,5", "66,67"), (",", "1", "66.67")],
)
def test_a_csv_follows_the_class_table(separator, answer, wanted):
    run(WRITE)
    write_class([["s0@example.org", right_answers(0)[0], answer]], delimiter=separator)
    run(GRADE + " --out marks.csv")
    lines = Path("marks.csv").read_text("utf-8-sig").splitlines()
    row = next(csv.DictReader(lines, delimiter=separator))
    assert (row["percent"], row["q2 answer"]) == (wanted, answer)


def test_nothing_is_overwritten_by_accident():
    run(WRITE)
    write_class(whole_class())
    run(GRADE + " --out marks.csv --feedback fb")
    assert "--force" in refusal(GRADE + " --out marks.csv")
    assert "--force" in refusal(GRADE + " --out new.csv --feedback fb")
    assert not Path("new.csv").exists()
    assert "inputs" in refusal(GRADE + " --out class.csv --force")
    assert "is a file" in refusal(GRADE + " --feedback class.csv")
    run(GRADE + " --out marks.csv --feedback fb --force")


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        (IN_ANY_FORMAT + ".html", "--out hw --format html"),
        (WRITE + " --variants 2", "Moodle"),
        ("worksheet --out a.html --format tex", "does not end in .tex"),
        ("worksheet --out a.xml --variants 500 --count 500", "50,000"),
    ],
)
def test_options_that_do_not_go_together(command, advice):
    assert advice in refusal(command)


def test_a_marking_file_needs_a_class():
    run(WRITE)
    assert "--answers" in refusal("grade hw/marking.yaml")


def test_a_released_marking_file_still_marks():
    shutil.copy(ROOT / "tests/fixtures/marking-0.2.0.yaml", "marking.yaml")
    write_class([["s1@example.org", "4/5, 1/5", "20.25"], ["s3@example.org", "2/3, 1/3", "0"]])
    assert percents("grade marking.yaml --answers class.csv") == [100, 40]


def test_a_correction_reaches_every_format_and_no_other_problem():
    run(WRITE)
    before = {name: yaml.safe_load(text)["problems"] for name, text in sheets().items()}
    run(WRITE + " --format html")
    write("set.yaml", SET.replace("{one_of: [0, 1]}", "1\n  prompt: Corrected."))
    assert "q1 changed for 4 students" in unwrapped(run(WRITE + " --force").stderr)
    assert len(sheets()) == 10 and all("Corrected." in text for text in sheets().values())
    for name, (_, second) in before.items():
        assert yaml.safe_load(sheets()[name])["problems"][1] == second


def test_a_late_student_gets_the_format_that_the_others_have():
    run(IN_ANY_FORMAT + " --format tex")
    write("roster.csv", HEADER + "".join(ROWS) + "Cy,Young,9,cy@example.org\n")
    run(IN_ANY_FORMAT)
    assert [Path(name).suffix for name in sheets()] == [".tex"] * 6


def test_files_with_answers_stay_out_of_the_sheets():
    run(WRITE + " --format xml")
    assert [path.name for path in Path("hw").iterdir()] == ["moodle.xml"]
    assert "q1 (3)" in Path("hw/moodle.xml").read_text("utf-8")
    assert "answers" in refusal(WRITE + " --format txt")


def test_names_are_matched_as_people_type_them():
    write("roster.csv", "name\nŁukasz Żółć\n明 李\nWei Wang\nWang Wei\n")
    run(WRITE)
    names = ["lukasz zolc", "李明", "Wang Wei", "Wei Wang"]
    write_class([[name, "", ""] for name in names], header=("name", "q1", "q2"))
    assert len(percents()) == 4 and not run(GRADE).stderr


def test_a_stray_email_or_name_is_pointed_out():
    run(WRITE)
    rows = [["Ana Peña", "else@example.org", "", ""], ["Zed", "s3@example.org", "", ""]]
    write_class(rows, header=("name", "email", "q1", "q2"))
    warnings = unwrapped(run(GRADE).stderr)
    assert "else@example.org is not on" in warnings and "Zed is not on" in warnings


@pytest.mark.parametrize(
    "cells",
    [
        {"q": "(a) 2.5 (b) 5.5, 9.5 (c) 16"},
        {"q": "a) x < 2.5\nb) 5.5 ,  9.5\nc) gain 16"},
        {"q": "2.5; (5.5, 9.5); 16"},
        {"q": "threshold = 2.5, leaves = (5.5, 9.5), gain = 16"},
        {"q (a)": "2.5", "q (b)": "5.5, 9.5", "q (c)": "16"},
    ],
)
def test_answers_given_part_by_part(cells):
    fields = "loss: squared, rate: 1, rounds: 1, data: {x: [1, 2, 3, 4], y: [5, 6, 9, 10]}"
    write("set.yaml", f"problems:\n- {{id: q, {fields}, ask: [threshold, leaves, gain]}}")
    write_class([["S", *cells.values()]], header=("student", *cells))
    assert percents("grade set.yaml --answers class.csv") == [100]


def test_a_key_or_gradebook_can_go_in_the_folder_that_is_being_made():
    run(WRITE + " --key hw/key.html")
    write_class(whole_class())
    run(GRADE + " --feedback fb --out fb/marks.csv")
    assert "Sheet Ann-Lee-s2" in Path("hw/key.html").read_text("utf-8")
    assert "s2@example.org" in Path("fb/marks.csv").read_text("utf-8")
