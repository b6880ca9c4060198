"""What each column and row of a class table is taken for, and all that the tutor is told of it."""

from pathlib import Path

import openpyxl
import pytest
from support import hold_in_turn, marked, read_rows, refusal, run, write, write_rows

import srmcalc

# The keys are 6; then 3/4 and 1/4; and then 1 and 2, and 1/2 and 2.
ONE = "- {id: q1, loss: squared, y: 10, F: 4}\n"
TWO = "- {id: q2, loss: logistic01, y: 1, F: log 3, ask: [p, pseudo_residual]}\n"
THREE = "- {id: q3, loss: squared, y: [1, 2], F: 0, ask: [pseudo_residual, loss]}\n"
ESSAY = "- {id: q4, parts: [{prompt: Why?}]}\n"


def graded(table, problems=ONE, options=""):
    write("set.yaml", f"problems:\n{problems}")
    write("class.csv", table)
    return marked(f"set.yaml --answers class.csv {options}")


@pytest.mark.parametrize(
    ("table", "verdicts", "warnings"),
    [
        ("name,q1\nS1,'6", {"S1": "R"}, []),
        ("name,id,,q1\nS1,7,x,6", {"S1": "R"}, ["the column number 3 matches no problem"]),
        (
            "name,q1,q11\nS1,6,x",
            {"S1": "R"},
            ["the column q11 matches no problem. Did you mean q1?"],
        ),
        ("Wer,q1\nS1,6", {"S1": "R"}, []),
        (
            "Wer,Gruppe,q1\nS1,x,6\n,x,5",
            {"S1": "R", "unnamed (class.csv, line 3)": "W"},
            ["Gruppe", "no student's name"],
        ),
        (",q1\nS1,6", {"S1": "R"}, []),
        (",name,q1\n1,S1,6\n2,S2,5", {"S1": "R", "S2": "W"}, []),
        ("name,email,q1\nanonymous,s1@example.org,6", {"s1@example.org": "R"}, []),
        ("name,name2,q1\nS1,Other,6", {"S1": "R"}, []),
        ("Last name,First name,q1\nOne,Student,6", {"Student One": "R"}, []),
        ("name,Correo,q1\nS1,,6", {"S1": "R"}, ["the column Correo matches no problem"]),
        ("name,101: q1 Find r.,1.0\nS1,6,1", {"S1": "R"}, []),
        ("name,101: q1 Find r.,remark\nS1,6,x", {"S1": "R"}, ["the column remark matches"]),
        ("name,q1,7\nS1,6,x", {"S1": "R"}, ["the column 7 matches"]),
        ("name,q1,q1 working\nS1,6,10 - 4", {"S1": "R"}, ["q1 working names no box"]),
        ("name,q1\nS1,=B2", {"S1": "U"}, []),
        ("name,q1\nS1,part 1: 6", {"S1": "R"}, []),
    ],
)
def test_a_table_with_one_answer(table, verdicts, warnings):
    found, said = graded(table)
    assert found == verdicts and hold_in_turn(said, *warnings), said


@pytest.mark.parametrize(
    ("headings", "cells", "letters", "warnings"),
    [
        ("q3 (a),q3 (b)", '"1, 2","0.5, 2"', "RRRR", []),
        ("q3 (a)", '"1, 2"', "RRBB", ["no column is headed q3 (b),"]),
        ("q3 (a) row 2,q3 (b)", '2,"0.5, 2"', "BRRR", ["q3 (a) pseudo-residual of row 1, so"]),
        ("q3 (d),q3 (c),q3 (b),q3 (a)", "2,0.5,2,1", "RRRR", []),
        (
            "q3 one,q3 two",
            '"1, 2","0.5, 2"',
            "RRRR",
            ["for q3 name no box. They are taken as (a), (b), in"],
        ),
        (
            "q3 (a) one,q3 (a) two,q3 (b)",
            '1,2,"0.5, 2"',
            "RRRR",
            ["the columns for q3 (a) name no box"],
        ),
        (
            "q3 notes,q3 (a) Find r.,q3 (b) Find it.",
            'x,"1, 2","0.5, 2"',
            "RRRR",
            ["q3 notes names no box"],
        ),
        ("q3 (a),q3 (a) working,q3 (b)", '"1, 2",x,"0.5, 2"', "RRRR", ["(a) working names no box"]),
    ],
)
def test_the_columns_of_a_problem_in_parts(headings, cells, letters, warnings):
    found, said = graded(f"name,{headings}\nS1,{cells}", THREE)
    assert found == {"S1": letters} and hold_in_turn(said, *warnings), said


@pytest.mark.parametrize(
    ("problems", "table", "message"),
    [
        (TWO, "name,q2,q2 (b)\nS1,1,2", "as in q2 (a) probability."),
        (ESSAY, "name,q4,q4\nS1,1,2", "as in q4 (a)."),
        (ONE + TWO, "name,first\nS1,6", "such as q1."),
        (ONE, "q1\n6", "no row holds the problems' ids"),
        (ONE, "name,q1\nTotal,6", "no student's answers to mark. class.csv, line 2: the row Total"),
    ],
)
def test_a_table_that_cannot_be_marked(problems, table, message):
    write("set.yaml", f"problems:\n{problems}")
    write("class.csv", table)
    assert message in refusal("grade set.yaml --answers class.csv")


def test_a_problem_with_no_id_is_headed_by_its_number_or_as_a_question():
    nameless = (ONE + TWO).replace("id: q1, ", "").replace("id: q2, ", "")
    assert graded('name,Q1,2\nS1,6,"0.75, 0.25"', nameless) == ({"S1": "RRR"}, [])
    assert graded("name,1,x2\nS1,6,0.75", nameless)[0] == {"S1": "RBB"}


def test_the_longest_id_that_starts_a_heading_is_meant():
    problems = ONE.replace("q1", "week") + ONE.replace("q1", "week 2").replace("10", "11")
    assert graded("name,week 2 Find r.,week Find r.\nS1,7,6", problems) == ({"S1": "RR"}, [])


@pytest.mark.parametrize(
    ("table", "separator", "points"),
    [
        ("name;q2\nS1;3/4 1", ";", "0,5"),
        ("name,q2\nS1,3/4 1", ",", "0.5"),
        ("name;q2 (a);q2 (b)\nS1;0.75;0.9", ";", "0.5"),
        ('name,q2 (a),q2 (b)\nS1,"0,75",1', ",", "0,5"),
        ('name,q2 (a),q2 (b)\nS1,"0,75",0.9', ",", "0.5"),
        ("name\tq2\nS1\t3/4 1", "\t", "0.5"),
    ],
)
def test_the_gradebook_has_the_tables_commoner_decimal_mark(table, separator, points):
    graded(table, TWO, "--out marks.csv")
    header, row = read_rows("marks.csv", separator)
    assert row[header.index("points")] == points


def test_only_a_formula_in_a_row_that_was_never_worked_out_is_said_to_be_one():
    book = openpyxl.Workbook()
    for row in (["name", "q1", "q2"], ["S1", "=D9+2", "0.75, 0.25"]):
        book.active.append(row)
    book.save("class.xlsx")
    write("set.yaml", f"problems:\n{ONE}{TWO}")
    assert marked("set.yaml --answers class.xlsx")[0] == {"S1": "URR"}


def test_options_for_a_table_are_refused_beside_copies():
    write("set.yaml", f"problems:\n{ONE}")
    write("in/S1.yaml", "problems: [{id: q1, answer: 6}]")
    for option in ("--sheet", "--student"):
        message = refusal(f"grade set.yaml --answers in {option} A")
        assert f"{option}: copies are named by their files" in message


def test_a_workbooks_header_is_bold_and_its_columns_fit_their_text():
    graded(f"name,q1\nStudent Number One,{'6' * 50}", options="--out marks.xlsx")
    sheet = openpyxl.load_workbook("marks.xlsx").active
    assert all(cell.font.bold and cell.font.size == 11 for cell in sheet[1])
    widths = {cell.value: sheet.column_dimensions[cell.column_letter].width for cell in sheet[1]}
    assert (widths["student"], widths["points"], widths["q1 answer"]) == (18 + 2, 6 + 2, 40)


def test_python_shows_the_summary_with_no_workings_and_no_command():
    graded('name,q2\nS1,"1/3, what"', TWO.replace("log 3", "1"))
    report = srmcalc.grade("set.yaml", "class.csv").render()
    assert "0.7311" in report and "Substitute" not in report and "for you to mark" not in report


def test_the_most_popular_wrong_answer_comes_first():
    rows = (f"S{n},{answer}\n" for n, answer in enumerate([71, 71, 82, 82, 82]))
    graded("name,q1\n" + "".join(rows))
    listed = run("grade set.yaml --answers class.csv").stdout.partition("many share")[2]
    assert 0 < listed.index("82") < listed.index("71")


class TestNumbersThatVary:
    VARYING = "- {id: q1, loss: squared, y: {between: [10, %d]}, F: 4}\n"

    @pytest.mark.parametrize(("draws", "letter"), [(200, "W"), (201, "U")])
    def test_a_miss_waits_if_there_are_too_many_draws_to_try(self, draws, letter):
        found, said = graded("name,q1\nS1,-77", self.VARYING % (9 + draws))
        assert found == {"S1": letter} and hold_in_turn(said, "marked by its first value")

    def test_a_copy_names_its_numbers(self):
        write("set.yaml", "problems:\n" + self.VARYING % 11)
        write("in/S1.yaml", "problems: [{id: q1, answer: 7}]")
        assert marked("set.yaml --answers in")[0] == {"S1": "W"}


class TestWithARoster:
    @pytest.fixture(autouse=True)
    def homework(self, scratch):
        names = ["Student One", "Student Two"]
        write_rows("roster.csv", ["name", "id"], *zip(names, ["007", "12345"], strict=True))
        self.set("[10, 20]", "[31, 47]")

    def set(self, *versions):
        """Write a marking file by hand, so that each student's numbers are known."""
        students = zip(["Student One", "Student Two"], ["007", "12345"], versions, strict=True)
        entries = (
            f"- student: {name}\n  identity: [[id, '{own_id}']]\n  sheet: s{own_id}\n"
            f"  problems: [{{id: q1, loss: squared, y: {y}, F: 0}}]\n"
            for name, own_id, y in students
        )
        write("marking.yaml", "homework: abcdef01\nstudents:\n" + "".join(entries))

    def graded(self, table):
        write("class.csv", table)
        return marked("marking.yaml --answers class.csv")

    @pytest.mark.parametrize(
        ("headings", "cells", "name"),
        [
            ("id", "7", "Student One"),
            ("Nom,Prénom", "Two,Student", "Student Two"),
            ("Nom,Prénom,Ville", "Two,Student,Here", "Student Two"),
            ("Nom,Groupe,Prénom", "Two,g3,Student", "Student Two"),
            ("Pseudo,Matricule", "x,12345", "Student Two"),
        ],
    )
    def test_a_row_finds_its_student_under_any_headings(self, headings, cells, name):
        stranger = ",".join(["zz"] * len(cells.split(",")))
        assert list(self.graded(f"{headings},q1\n{cells},1\n{stranger},1")[0]) == [name]

    def test_those_who_handed_nothing_in_are_named_unless_one_copy_is_marked(self):
        assert hold_in_turn(self.graded("id,q1\n007,1")[1], "nothing is marked for s12345.")
        write("in/s007.yaml", "problems: [{id: q1, answer: [10, 20]}]")
        assert hold_in_turn(marked("marking.yaml --answers in")[1], "nothing is marked for")
        assert marked("marking.yaml --answers in/s007.yaml") == ({"Student One": "RR"}, [])

    def test_points_in_the_review_table_bring_an_absent_student_in(self):
        self.graded('id,q1\n007,"10, 20"')
        for points, students in (("", 1), ("0.5", 2)):
            header = ["student", "problem", "part", "typed", "points", "comment"]
            write_rows("review.csv", header, ["Student Two", "q1", "a", "", points, "On paper."])
            found, _ = marked("marking.yaml --answers class.csv --review review.csv")
            assert len(found) == students

    def test_a_strangers_row_does_not_end_the_table(self):
        rows = 'Student One,999,1\nStudent One,007,"10, 20"\nStudent Two,12345,"31, 47"'
        found, said = self.graded(f"name,id,q1\n{rows}")
        assert found == {"Student One": "RR", "Student Two": "RR"}
        assert hold_in_turn(said, "999 is not on the roster. The row is not marked")

    @pytest.mark.parametrize(
        ("versions", "answer", "is_listed"),
        [
            (("[10, 20]", "[31, 47]"), "31, 47", True),
            (("[10, 20]", "[31, 47]"), "31, 20", False),  # One value could be chance.
            (("[10, 20]", "[31, 20]"), "31, 20", True),
            (("[10, 20]", "[-10, 20]"), "-10, 20", False),  # A flipped sign explains it.
            (("[10, 20]", "[-10, -20]"), "-10, -20", True),
            (("[10, 20, 5]", "[31, 47, 6]"), "31, 47, 5", True),
            (("[10, 20]", "[31, 47, 6]"), "31, 47", False),
        ],
    )
    def test_an_answer_that_fits_another_version(self, versions, answer, is_listed):
        self.set(*versions)
        self.graded(f'id,q1\n007,"{answer}"\n12345,')
        report = run("grade marking.yaml --answers class.csv").stdout
        assert ("another student's version" in report) == is_listed

    def test_every_student_must_have_the_same_ids(self):
        self.graded("id,q1\n007,1")
        first, _, rest = Path("marking.yaml").read_text("utf-8").rpartition("q1")
        write("marking.yaml", f"{first}q2{rest}")
        message = refusal("grade marking.yaml --answers class.csv")
        assert "Student Two's problems have other ids than the first" in message


def test_namesakes_are_shown_with_what_tells_them_apart():
    graded("name,id,q1\nS1,7,6\nS1,8,5")
    report = run("grade set.yaml --answers class.csv").stdout
    assert "S1 (7)" in report and "S1 (8)" in report


class TestQuizExports:
    HEADER = ("Username", "Q #", "Q Title", "Q Text", "Answer")
    BOTH = f"problems:\n{ONE}{ONE.replace('q1', 'q2').replace('10', '11')}"

    def graded(self, *rows):
        write("set.yaml", self.BOTH)
        write_rows("class.csv", self.HEADER, *rows)
        return marked("set.yaml --answers class.csv")

    def test_a_miss_is_wrong_where_ids_place_it_and_waits_where_only_order_does(self):
        by_id = self.graded(["s1", 1, "q1", "", 7], ["s1", 2, "q2", "", 7], ["s1", 3, "", "Hi", 0])
        assert by_id[0] == {"s1": "WR"} and hold_in_turn(by_id[1], "the column Hi matches no")
        by_order = self.graded(["s1", 1, "", "A", 7], ["s1", 2, "", "B", 7])
        assert by_order[0] == {"s1": "UR"} and hold_in_turn(by_order[1], "taken as q1, q2.")

    def test_questions_with_no_ids_must_come_in_one_order(self):
        write("set.yaml", self.BOTH)
        places = [("s1", 1, "A"), ("s1", 2, "B"), ("s2", 1, "B"), ("s2", 2, "A")]
        write_rows("class.csv", self.HEADER, *([who, n, "", text, 6] for who, n, text in places))
        assert "with its id, such as q1." in refusal("grade set.yaml --answers class.csv")


class TestUploads:
    def uploaded(self, export, item="Quiz", table="username,q1\ns1,6\n"):
        write("export.csv", export)
        _, warnings = graded(table, options=f"--upload export.csv --item '{item}' --out up.csv")
        return read_rows("up.csv"), warnings

    def test_a_whole_heading_beats_one_that_only_starts_so(self):
        rows, _ = self.uploaded("Username,Quiz 2,Essay,Quiz\ns1,,,\n")
        assert rows == [["Username", "Quiz"], ["s1", "1"]]

    def test_a_short_row_and_the_columns_after_the_item_are_kept_as_text(self):
        rows, said = self.uploaded("Username,Quiz,Section,Email\ns1\ns2,,-,=A1\ns3,,=1,x\n")
        assert rows[1:] == [["s1", "1", "", ""], ["s2", "", "-", "'=A1"], ["s3", "", "'=1", "x"]]
        assert not said

    @pytest.mark.parametrize(
        ("export", "offered"),
        [
            ("Username,,Section,Essay\ns1,1,A,2\n", "Essay."),
            ("Username,Essay,Total\ns2,,\ns3,,\n,,(read only)\ns1,1,1\n", "Essay."),
            ("Username,Total\ns1,(read only)\n", "none."),
        ],
    )
    def test_only_columns_that_take_marks_are_offered(self, export, offered):
        graded("username,q1\ns1,6\n")
        write("export.csv", export)
        command = "grade set.yaml --answers class.csv --upload export.csv --item Z --out up.csv"
        assert refusal(command).endswith(f"export.csv: {offered}")

    @pytest.mark.parametrize(("most", "warnings"), [("0.5", 1), ("1.00", 0), ("2", 1), ("n/a", 0)])
    def test_an_item_out_of_other_points(self, most, warnings):
        _, said = self.uploaded(f"Student,SIS Login ID,Quiz\nPoints Possible,,{most}\nS,s1,\n")
        assert len(said) == warnings

    def test_two_students_who_fit_one_row_get_no_marks_there(self):
        table = "name,email,q1\nS1,a@example.org,6\nS1,b@example.org,5\nS2,c@example.org,6\n"
        rows, said = self.uploaded("Name,Quiz\nS1,\nS2,\n", table=table)
        assert rows[1:] == [["S1", ""], ["S2", "1"]]
        assert hold_in_turn(said, "S1 (a@example.org) has no one row", "S1 (b@example.org) has no")


class TestCopies:
    def graded(self, copy, problems=ONE):
        write("set.yaml", f"problems:\n{problems}")
        write("in/S1.yaml", copy)
        found, said = marked("set.yaml --answers in")
        return found["S1"], said

    def test_a_broken_copy_is_cut_only_at_its_problems_and_keeps_their_lines(self):
        copy = "problems:\n  - ID: q1\n    answer: 6\n    x: [\n  - id: q9\n    answer: 1\n- x\n"
        letters, said = self.graded(copy)
        assert letters == "R" and hold_in_turn(said, "on its own", "line 5: the id q9 matches")

    def test_a_broken_problem_whose_answer_is_empty_is_unreadable_and_not_blank(self):
        letters, said = self.graded("problems:\n  - id: q1\n    answer:\n    x: [\n")
        assert letters == "U" and hold_in_turn(said, "on its own")

    def test_a_changed_question_with_no_answer_is_only_blank(self):
        letters, said = self.graded("title: Other\nproblems: [{id: q1, y: 11, answer: ''}]")
        assert letters == "B" and hold_in_turn(said, "differ from the set's in q1")

    def test_a_copy_with_other_options_waits(self):
        problem = ONE.replace("}", ", choices: [5, 6]}")
        assert self.graded("problems: [{id: q1, choices: [6, 7], answer: A}]", problem)[0] == "U"
