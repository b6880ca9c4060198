"""A student is one person, whatever their columns are called."""

import csv
from pathlib import Path

import pytest
from support import run, run_json, unwrapped, write

GRADE = "grade hw/marking.yaml --answers class.csv"
CANVAS = (
    "Student,ID,SIS Login ID,Section\n"
    '"Lee, Ann",007,alee,Tuesday\n"Wu, Bo",008,null,Friday\n"Student, Test",9,'
    "0a1b2c3d4e5f60718293a4b5c6d7e8f901234567,Tuesday\n"
)


@pytest.fixture(autouse=True)
def problem_set(scratch):
    write("set.yaml", "problems:\n- {id: q1, loss: squared, y: 7, F: 4}\n")


def hand_out(roster):
    write("roster.csv", roster)
    run("worksheet --from set.yaml --students roster.csv --out hw")


def percents(table, command=GRADE):
    write("class.csv", table)
    return {one["student"]: one["score"]["percent"] for one in run_json(command)["students"]}


def gradebook():
    run(GRADE + " --out marks.csv")
    return list(csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines()))


def test_namesakes_are_told_apart_in_any_language():
    write(
        "class.csv",
        "Horodateur,Nom,Prénom,q1\n"
        "16/02/2026 09:00:00,Martin,Anne,3\n16/02/2026 09:05:00,Martin,Luc,9\n",
    )
    students = run_json("grade set.yaml --answers class.csv")["students"]
    assert [one["score"]["percent"] for one in students] == [100, 0]


def test_a_strangers_row_does_not_displace_a_students():
    hand_out("name,email\nAnn Lee,ann@x.org\n")
    table = (
        "Timestamp,name,email,q1\n"
        "2026-02-16 09:00,Ann Lee,ann@x.org,3\n2026-02-16 10:00,Ann Lee,other@x.org,9\n"
    )
    assert percents(table) == {"Ann Lee": 100}
    assert "other@x.org" in unwrapped(run(GRADE).stderr)


@pytest.mark.parametrize(
    "table", ["user_id,q1\n8,3\n", "login,q1\nnull,3\n", "OrgDefinedId,q1\n#008,3\n"]
)
def test_an_id_matches_under_any_of_its_headings(table):
    hand_out(CANVAS)
    assert percents(table) == {"Wu, Bo": 100}


def test_canvas_gets_its_own_columns_back_without_its_test_student():
    hand_out(CANVAS)
    write("class.csv", "login,q1\nalee,3\n")
    rows = gradebook()
    assert [list(row.items())[:4] for row in rows] == [
        [("Student", "Lee, Ann"), ("ID", "007"), ("SIS Login ID", "alee"), ("Section", "Tuesday")],
        [("Student", "Wu, Bo"), ("ID", "008"), ("SIS Login ID", "null"), ("Section", "Friday")],
    ]
    assert [row["points"] for row in rows] == ["1", ""]


def test_brightspace_gets_its_ids_back_as_it_wrote_them():
    hand_out("OrgDefinedId,Username,Last Name,First Name\n#100,#s1,Lee,Ann\n")
    assert percents("username,q1\ns1,3\n") == {"Ann Lee": 100}
    (row,) = gradebook()
    assert (row["OrgDefinedId"], row["Username"]) == ("#100", "#s1")


def test_json_tells_namesakes_apart():
    write("one.yaml", "problems: [{id: q1, loss: squared, y: 10, F: 4}]")
    write("pair.csv", "name,email,q1\nA Student,a@example.org,6\nA Student,b@example.org,5\n")
    marks = run_json("grade one.yaml --answers pair.csv")
    for entries in marks["results"], marks["parts"]:
        whose = {one["typed"]: marks["students"][one["student_index"]] for one in entries}
        assert whose["5"]["identity"]["email"] == "b@example.org"
        assert whose["6"]["identity"]["email"] == "a@example.org"
