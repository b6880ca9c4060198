"""Counters, sums and notes, which are told from the data by their numbers."""

from math import exp, log

import openpyxl
import pytest
from support import exact, floats, refusal, run, run_json, unwrapped, write

AGES = [30, 25, 62, 33, 58, 41]
CLAIMS = [10, 11, 12, 13, 40, 41]
BODY = "".join(f"{age},{claim}\n" for age, claim in zip(AGES, CLAIMS, strict=True))


def solved(text, options=""):
    write("d.csv", text)
    return run_json(f"tree d.csv --leaves 2 {options}")


def counted(heading, start=1):
    lines = (f"{number},{line}\n" for number, line in enumerate(BODY.split(), start))
    return f"{heading},age,claim\n" + "".join(lines)


@pytest.mark.parametrize("heading", ["No", "no.", "RID", "#", "Row", "S.No", "index", "编号"])
@pytest.mark.parametrize("start", [0, 1])
def test_a_counter_is_left_out_if_its_heading_says_so(heading, start):
    assert list(solved(counted(heading, start))["importance"]) == ["age"]


def test_any_other_counter_is_kept_if_it_is_a_variable_and_otherwise_refused():
    assert list(solved(counted("x1"))["importance"]) == ["x1", "age"]
    assert list(solved(counted("year"), "--features year,age")["importance"]) == ["year", "age"]
    assert "--features age or --features year,age" in refusal("tree d.csv")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (f"age,claim\n{BODY}249,127\n", 6),
        (f"age,claim\n{BODY},127\n", 6),
        (f"age,claim\n{BODY}249,128\n", 7),
        ("a,y\n0,0\n1,0\n0,1\n1,1\n", 4),
        ("kind,y\nA,1\nB,2\nA,4\nTotal,7\n", 3),
        ("kind,y\nA,1\nB,2\nA,4\nTotal,90\n", 4),
        ("kind,age,y\nA,30,1\nB,40,2\nA,20,4\nTotal,33,7\n", 3),
        (
            f"Claims, 2026\nIn dollars, net\n\nage,claim\n{BODY}\nSource: ours, in May\nEnd\n",
            6,
        ),
        (f"A\nB\nC\nD\nE\nF\nG\nH\nage,claim\n{BODY}Source: our own records\n", 6),
        (f"age,claim\n{BODY}\n70,50\n", 7),
    ],
)
def test_the_numbers_decide_which_rows_are_data(text, rows):
    assert len(solved(text)["fitted"]) == rows


def test_a_sum_among_few_rows_could_be_chance():
    write("d.csv", "x,y\n1,2\n2,4\n3,6\n6,12\n")
    assert "line 5: this row holds the sum" in refusal("tree d.csv")


def test_a_last_row_with_a_missing_value_is_no_note():
    write("d.csv", "zone,y\nFar North,1\nFar South,2\nFar North,3\n\nFar South\n")
    assert "missing" in refusal("tree d.csv")


def test_single_quotes_are_no_part_of_a_level():
    found = solved("'band',y\n'20-29',1\n'30-39',9\n'20-29',3\n", "--record band=20-29")
    assert exact(found["predictions"]) == ["2"]


def test_arff_is_refused_by_name():
    write(
        "d.arff", "% x\n@RELATION d\n@attribute x numeric\n@attribute y numeric\n@data\n1,2\n2,3\n"
    )
    assert "ARFF" in refusal("tree d.arff")


def test_every_bad_column_is_reported():
    write("d.csv", "doors,seats,y\n2,2,1\n3,4,2\n4,more,3\n5more,4,4\n")
    assert all(f"column {name}" in refusal("tree d.csv") for name in ("doors", "seats"))


def test_a_sheet_is_picked_by_name_and_needs_its_formulas_worked_out():
    book = openpyxl.Workbook()
    for title, last in {"Old": 9, "New": 90, "Formulas": "=B2*2"}.items():
        sheet = book.create_sheet(title)
        for row in (["x", "y"], [1, 1], [2, last]):
            sheet.append(row)
    book.save("d.xlsx")
    assert floats(run_json("tree d.xlsx --sheet new")["fitted"]) == [1, 90]
    assert "Did you mean New?" in refusal("tree d.xlsx --sheet News")
    assert "line 3: this row has a formula" in refusal("tree d.xlsx --sheet Formulas")
    write("d.csv", BODY)
    assert "no workbook" in refusal("tree d.csv --sheet New")


def test_a_new_rows_exposure_gives_its_expected_count():
    write("d.csv", "age,years,claims\n25,10,4\n30,20,8\n50,40,4\n60,30,3\n")
    command = "boost d.csv --loss poisson --exposure years --rounds 1 --rate 1 --record"
    newton_step = (12 - 30 * 0.19) / (30 * 0.19)
    found = run_json(f"{command} 'age=27, years=1000'")["expected_predictions"]
    assert floats(found) == [pytest.approx(1000 * 0.19 * exp(newton_step))]
    assert "573.8" in run(f"{command} 'age=27, years=1000'").stdout
    assert "expected_predictions" not in run_json(f"{command} age=27")


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ("--y '5, 6, 9, 11'", 7.75),
        ("--y '5, 6, 9, 11' --method lightgbm", 7.75),
        ("--y '5, 6, 9, 110' --loss absolute", 7.5),
        ("--y '0, 1, 1, 1' --loss logistic01", log(3)),
    ],
)
def test_init_mean_is_the_best_constant(options, start):
    found = run_json(f"boost --x '1, 2, 3, 4' {options} --init mean")
    assert found["init"]["value"] == pytest.approx(start)


@pytest.mark.parametrize("classes", ["1, 2, 3", "a, b, c"])
def test_adaboost_says_that_it_needs_two_classes(classes):
    assert "needs two classes, and y has 3" in refusal(f"adaboost --x '1, 2, 3' --y '{classes}'")


@pytest.mark.parametrize("option", ["--method sklearn --script mine.py", "--plot-file mine.svg"])
def test_a_file_is_replaced_only_by_force(option):
    write(option.split()[-1], "mine")
    command = f"boost --x '1, 2, 3' --y '5, 6, 9' {option}"
    assert "add --force" in unwrapped(refusal(command))
    run(command + " --force")
