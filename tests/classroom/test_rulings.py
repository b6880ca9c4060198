"""The edges of a review table: what a row may hold, and which row counts."""

import re
from pathlib import Path

import pytest
from support import marked, read_rows, refusal, run, run_json, write, write_rows

HEADER = ["student", "problem", "part", "typed", "why", "points", "comment"]
GRADE = "grade set.yaml --answers class.csv --review review.csv"
# The keys are 6, and then 3/4 and 1/4, each of which is worth a third of a point.
SET = """problems:
- {id: q1, loss: squared, y: 10, F: 4}
- {id: q2, loss: logistic01, y: 1, F: log 3, ask: [p, pseudo_residual], points: 2/3}
"""


@pytest.fixture(autouse=True)
def files(scratch):
    write("set.yaml", SET)
    write("class.csv", 'name,q1,q2\nS1,six,"0.1, 0.2"\n')


def points_under(*rows):
    write_rows("review.csv", HEADER, *rows)
    return run_json(GRADE)["score"]["points"]


def for_s1(problem, part, points, typed="", comment=""):
    return ["S1", problem, part, typed, "", points, comment]


@pytest.mark.parametrize(
    ("row", "points"),
    [
        (for_s1("q1", "", "0.5"), 0.5),
        (for_s1("q2", "b", "0.33"), 1 / 3),
        (for_s1("q2", "b", "0.333"), 0.333),
        (for_s1("q2", "b", "0.3333333334"), 1 / 3),
        (for_s1("", "", "", comment="Late."), 0),
    ],
)
def test_a_rows_points(row, points):
    assert points_under(row) == pytest.approx(points, abs=1e-8)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (for_s1("q2", "", "0.1"), "give one of q2's parts: a, b."),
        (for_s1("q2", "b", "0.34"), "from 0 to 0.33."),
        (for_s1("", "", "1.7"), "the paper has only 1.67 points."),
        (for_s1("", "a", "1"), "unknown problem"),
        (for_s1("", "", "1", typed="six"), "unknown problem"),
    ],
)
def test_a_row_that_is_refused(row, message):
    write_rows("review.csv", HEADER, row)
    assert message in refusal(GRADE)


@pytest.mark.parametrize("header", [[*HEADER, "points"], HEADER[:-1], HEADER[:3] + HEADER[4:]])
def test_a_header_needs_each_column_once(header):
    write_rows("review.csv", header)
    assert "one column each" in refusal(GRADE)


def test_two_rows_may_agree_and_both_are_used():
    assert points_under(for_s1("q1", "a", "0.5"), for_s1("q1", "a", "1/2")) == 0.5
    assert marked(GRADE.removeprefix("grade"))[1] == []


def test_a_row_above_the_header_counts_with_only_a_student_or_only_a_problem():
    write_rows("review.csv", ["", "q1", "a", "six", "", "1"], for_s1("", "", "0.5"), HEADER)
    assert run_json(GRADE)["score"]["points"] == 1.5


def test_a_row_for_these_numbers_beats_one_for_any_and_its_last_tag_counts():
    run(GRADE)
    (_, tied) = read_rows("review.csv")
    tied[4:6] = f"[version 00000000] {tied[4]}", "1"
    assert points_under(["", "q1", "a", "six", "", "0.25", ""], tied) == 1


def test_a_new_row_says_what_its_part_is_worth_and_follows_a_part_that_has_one():
    write("class.csv", 'name,q1,q2\nS1,six,"what, 1/4"\n')
    write_rows("review.csv", HEADER, for_s1("q1", "a", "", typed="six"))
    run(GRADE)
    *_, new = read_rows("review.csv")
    assert new[1:3] == ["q2", "a"] and new[4].startswith("Out of 0.33 points. The key is 3/4")


def test_answers_that_differ_have_rows_of_their_own():
    write("class.csv", "name,q1\nS1,six\nS2,ten\nS3,SIX\n")
    run(GRADE)
    assert [row[3] for row in read_rows("review.csv")[1:]] == ["six", "ten"]


def test_an_empty_table_is_written_once():
    write("class.csv", "name,q1,q2\nS1,6,\n")
    assert "Wrote 0 new rows" in run(GRADE).stdout and "Wrote" not in run(GRADE).stdout


def test_new_rows_are_plain_only_in_a_guessed_encoding_and_only_in_our_own_words():
    write("set.yaml", SET.replace("log 3", "1"))
    write("class.csv", 'name,q1,q2\nS1,6,"é, 0.27"\n')
    for encoding, sign in (("utf-8", "≈"), ("cp1252", "~")):
        write("review.csv", f"{','.join(HEADER)}\nS1,q1,a,,,1,Très bien\n", encoding)
        run(GRADE)
        new = Path("review.csv").read_text(encoding).splitlines()[-1]
        assert "é" in new and f"{sign} 0.7311" in new


def test_a_remark_names_its_values_unless_it_is_of_them_all():
    write("set.yaml", "problems: [{id: q1, loss: squared, y: [10, 7], F: 4, ask: loss}]")
    write("class.csv", 'name,q1\nS1,"-18, 4.5"\n')
    run("grade set.yaml --answers class.csv --feedback fb")
    page = Path("fb/S1-feedback.html").read_text("utf-8")
    assert re.search("Loss of row 1:.{0,20}You have the sign", page)
