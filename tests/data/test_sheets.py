"""Data files as people save them. One round from the mean shows which rows and values were read."""

import json
import re
from datetime import datetime

import openpyxl
import pytest
from support import exact, refusal, run, run_json, unwrapped, write

BOOST = "boost d.csv --method friedman --rounds 1 --rate 1"
CLEAN = "age,zone,y\n1.5,E,2\n2.5,E,4\n3.5,18-25,10\n4.5,18-25,12\n"


def leaves(text, options=""):
    write("d.csv", text)
    (one,) = run_json(f"{BOOST} {options}")["rounds"]
    return [(leaf["rule"], leaf["size"]) for leaf in one["leaves"]]


def responses(text, options=""):
    """Under plain boosting from 0, the first pseudo-residuals are the responses."""
    write("d.csv", text)
    return exact(run_json(f"boost d.csv {options}")["rounds"][0]["pseudo_residual"])


def warnings(options=""):
    return unwrapped(run(f"{BOOST} {options}").stderr)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "Claims, 2025\n\n" + CLEAN,
        "Claims;;\n" + CLEAN.replace(",", ";").replace(".", ",") + ";;\n",
        CLEAN.replace(",", "\t").replace(".", ","),
        CLEAN.replace(",", " "),
        "Claims by age\n" + CLEAN.replace(",", "    ").replace("zone", "rating zone"),
        CLEAN.replace("E,4", "e,$4").replace("\n", "\r\r\n"),
        CLEAN.replace("2.5", "\u202a2.5\u202c"),
        '"",age,zone,y\n4,1.5,E,2\n3,2.5,E,4\n2,3.5,18-25,10\n1,4.5,18-25,12\n',
        '"age" "zone" "y"\n"1" 1.5 "E" 2\n"2" 2.5 "E" 4\n"3" 3.5 "a b" 10\n"4" 4.5 "a b" 12\n',
        "age,zone,y\n1,1.5,E,2\n2,2.5,E,4\n3,3.5,18-25,10\n4,4.5,18-25,12\n",
    ],
)
def test_layouts(text):
    assert leaves(text) == [("age < 3", 2), ("age >= 3", 2)]
    assert bool(warnings()) == bool(re.search(r'^("?"?,|1,1.5|"1")', text, re.MULTILINE))


@pytest.mark.parametrize(
    "text",
    [
        "1,2\n3,4\n5,9\n",
        "M,0.4,2\nF,0.5,4\nF,0.6,9\n",
        "Claims\n\nNA,0.4,2\nF,0.5,4\nF,0.6,9\n",
        "2020,2\n2021,4\n2022,9\n",
        "1 2\n3 4\n5 9\n",
    ],
)
def test_a_file_with_no_header_keeps_its_first_row(text):
    assert responses(text, "--text x1") == ["2", "4", "9"]
    assert "has no header" in warnings("--text x1")


def test_a_first_row_of_words_is_data_if_it_looks_like_the_rest():
    assert responses("red,yes\nblue,no\nblue,yes\n") == ["1", "0", "1"]
    assert responses("a,u,k\nb,v,l\na,u,k\n", "--positive k") == ["1", "0", "1"]
    assert responses("region,2023,2024\nN,5,6\nS,7,9\n") == ["6", "9"]


def test_rows_to_predict_need_no_header_either():
    write("d.csv", "1,2\n3,4\n5,12\n")
    write("new.csv", "0\n9\n")
    assert exact(run_json(BOOST + " --predict new.csv")["predictions"]) == ["3", "12"]


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        (["31 000", "31'000", "31\u202f000,5"], "", ["31000", "31000", "62001/2"]),
        (["(120)", "($1,250.50)", "-$3", "4 €"], "", ["-120", "-2501/2", "-3", "4"]),
        (["1/4", "2 1/2", "7,5%", "log(3)"], "", ["1/4", "5/2", "3/40", "log(3)"]),
        (["1.250", "2,5"], "", ["1250", "5/2"]),
        (["1.250", "2.5"], "", ["5/4", "5/2"]),
        (["1,250", "0,250"], "", ["5/4", "1/4"]),
        (["1,250", "1,250,000"], "", ["1250", "1250000"]),
        (["$1,250", "$900"], "", ["1250", "900"]),
        (["1.250", "900"], "--decimal ,", ["1250", "900"]),
        (["1.250", "900"], "--decimal .", ["5/4", "900"]),
        (["1,250", "900"], "--decimal .", ["1250", "900"]),
    ],
)
def test_numbers(cells, options, values):
    assert responses("x;y\n" + "".join(f"1;{cell}\n" for cell in cells), options) == values


def test_the_rest_of_the_file_can_show_that_a_mark_is_decimal():
    assert responses("x,y\n1,1.250\n2,900\n") == ["5/4", "900"]
    assert responses("x;y\n1,5;1,250\n2;900\n") == ["5/4", "900"]


def test_features_are_numbers_however_they_are_written():
    text = "x;y\n(120);1\n1/4;1\n31 000;9\n45'500;9\n"
    assert leaves(text) == [("x < 15500.125", 2), ("x >= 15500.125", 2)]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("x,y\n1,1\n,2\n", "", "line 3, column x: values are missing from 1 of 2 rows"),
        ("x,y\n1,1\nnan,?\n3,N/A\n", "", "2 of 3 rows (1 in x, 2 in y)"),
        ("g,y\na,1\nNA,2\n", "", "--drop-missing to leave those rows out, or --text g"),
        ("x,y\n1,NA\n2,NA\n", "--drop-missing", "every row has a missing value"),
        ("x,y\n1,1\nabc,2\n3,4\n", "", "line 3, column x: 'abc' is not a number"),
        ('x,y\n"1,250",1\n900,2\n', "", "could mean 1250 or 1.250"),
        ("x;y\n1.250;1\n900;2\n", "", "could mean 1250 or 1.250. Name the decimal mark"),
        ("x;y\n1.200;1,5\n900;2\n", "", "--decimal"),
        ("x\ty\n1,250\t1\n900\t2\n", "", "--decimal"),
        ("x,y\n1,2024-01-05\n2,2024-02-05\n", "", "2024-01-05 is a date"),
        ("x,y\n1,5\n2,1/4/26\n", "", "line 3, column y: 1/4/26 is a date"),
        ("x,y\n5-Jan,1\n7-Feb,2\n", "", "x holds dates"),
        ("x,y\n1,100-200\n2,5\n", "", "100-200 is a range"),
        ("x,y\n1,100 - 200\n2,3+4\n", "", "not worked out"),
        ("0,1,2\n0.5,1.5,3\n", "", "headings or data"),
        ("x,x,y\n1,2,3\n", "", "two columns are named x"),
        ("x,y\n1,2\n1,2\n3,4,5\n", "", "line 4: this row has 3 cells"),
        ("y\n1\n", "", "need a feature column"),
        ("x,y\n1,1\n2,2\n", "--loss logistic01", "classes are 1 and 2. Name the positive one"),
        ("x;y\n1;0,5\n2;1,125\n", "--decimal .", "0,5 does not fit --decimal ."),
        ("x,y\n1,1,250\n2,1,900\n", "", "this row has 3 cells"),
        ("x,y\n1,1\n2,2\n", "--decimal x", "the decimal mark is"),
        ("x,y\n1,1\n2,2\n", "--encoding klingon", "no encoding klingon"),
        ("x,y\n1,1\n2,2\n", "--predict new.csv", "100-200 is a range"),
    ],
)
def test_refusals(text, options, words):
    write("d.csv", text)
    write("new.csv", "x\n100-200\n")
    assert words in refusal(f"boost d.csv {options}")


def test_missing_values_matter_only_in_the_columns_used():
    text = "a,g,y\n1,NA,2\n?,u,4\n3,v,NA\n4,u,8\n"
    assert responses(text, "--drop-missing") == ["8"]
    assert responses(text, "--drop-missing --features a") == ["2", "8"]
    assert responses(text, "--drop-missing --features g --text g") == ["2", "4", "8"]
    result = run(BOOST + " --drop-missing")
    assert "3 of 4 rows" in unwrapped(result.stderr) and "3 of 4 rows" in unwrapped(result.stdout)


@pytest.mark.parametrize(
    ("heading", "cells"), [("policy", "PQRST"), ("ID", "13524"), ("Claim No.", "13524")]
)
def test_an_identifier_is_left_out_unless_it_is_asked_for(heading, cells):
    rows = zip(cells, "11122", "09909", strict=True)
    text = f"{heading},x,y\n" + "".join(",".join(row) + "\n" for row in rows)
    assert leaves(text)[0][0] == "x < 1.5"
    assert f"column {heading} only names the rows" in warnings()
    for options in (f"--features '{heading},x'", f"--text '{heading}'"):
        assert leaves(text, options)[0][0].startswith(heading)


def test_an_identifier_is_not_the_default_target():
    assert responses("x,y,id\n1,5,7\n2,9,8\n") == ["5", "9"]


def test_the_only_feature_is_never_left_out():
    assert leaves("g,y\na,1\nb,1\nc,1\nd,9\ne,9\n")[0] == ("g in {a, b, c}", 3)


@pytest.mark.parametrize(
    "text",
    [
        "g,y\na,1\nb,5\nTotal,6\n",
        "g,y\nTOTAL:,6\na,1\nb,5\n",
        "g,y\na,1\nb,5\nTotal,6\nAverage,3\n",
        "g,y\na,1\na Total,1\nb,5\nb Total,5\nGrand Total,6\n",
        "g,y\na,1\nb,5\nAll,6\n",
        "x,y\n1,1\n2,5\nAverage,77\n",
        "g,y\nPoints Possible,10\na,1\nb,5\n",
    ],
)
def test_a_summary_row_is_left_out(text):
    assert responses(text) == ["1", "5"]
    assert "is left out" in warnings()


def test_a_level_named_like_a_summary_is_kept():
    assert responses("credit,y\nGood,1\nPoor,9\nAverage,3\n") == ["1", "9", "3"]
    assert responses("loss,y\nTotal,9\nPartial,1\nTotal,10\n") == ["9", "1", "10"]
    assert responses("loss,y\nPartial,1\nTotal,9\n", "--text loss") == ["1", "9"]


@pytest.mark.parametrize("method", ["plain", "sklearn", "xgboost --l2 0"])
def test_yes_and_no_features(method):
    write("d.csv", "smoker,y\nTRUE,9\nFALSE,1\ntrue,11\nFALSE,3\n")
    write("new.csv", "smoker\nno\nyes\n")
    result = run_json(f"boost d.csv --rounds 1 --rate 1 --predict new.csv --method {method}")
    assert exact(result["F"] + result["predictions"]) == ["10", "2", "10", "2", "2", "10"]


@pytest.mark.parametrize(("encoding", "name"), [("mac-roman", "Peña"), ("cp1250", "Győr")])
def test_another_encoding_is_named_or_pointed_out(encoding, name):
    write("d.csv", f"town,y\n{name},1\nBath,9\n", encoding)
    assert "read as Windows-1252" in warnings()
    result = run(f"{BOOST} --encoding {encoding}")
    assert f"town = {name}" in result.stdout and not result.stderr


def test_a_workbook():
    book = openpyxl.Workbook()
    book.active.append(["These notes are no table."])
    sheet = book.create_sheet()
    for row in (["Claims"], [], ["age", "day", "rate"], [30, datetime(2026, 1, 5), 0.1 + 0.2]):
        sheet.append(row)
    sheet.append([45, datetime(2026, 2, 5), 0.07])
    sheet["C5"].number_format = "0.0%"
    book.save("d.xlsx")
    (one,) = run_json("boost d.xlsx --features age --rounds 1")["rounds"]
    assert exact(one["pseudo_residual"]) == ["3/10", "7/100"]
    assert "line 4, column day: day holds dates" in refusal("boost d.xlsx")
    sheet["C5"] = "1.250"
    sheet["C4"] = 1.125
    book.save("d.xlsx")
    assert "--decimal" in refusal("boost d.xlsx --features age")
    result = run("boost d.xlsx --features age --decimal , --format json")
    assert exact(json.loads(result.stdout)["rounds"][0]["pseudo_residual"]) == ["9/8", "1250"]
    assert "only the sheet Sheet1 is read" in result.stderr
    write("text.xlsx", "x,y\n1,2\n")
    assert "cannot be opened as a workbook" in refusal("boost text.xlsx")


@pytest.mark.parametrize("typed", ["5\n-6\n9,5\n", "5\t-6\t9.5", "5 -6 9.5", "5, -6,\n9.5"])
def test_pasted_lists(typed):
    result = run_json(f"boost --x 1,2,3 --y '{typed}'")
    assert exact(result["rounds"][0]["pseudo_residual"]) == ["5", "-6", "19/2"]


@pytest.mark.parametrize("typed", ["-5 -6 -9", "100 150 260", "100-200", "2024-01-05"])
def test_a_doubtful_list_is_not_one_row(typed):
    assert "--y" in refusal(f"boost --x 1 --y '{typed}'")


def test_data_in_a_problem_is_taken_as_written():
    data = "{id: [1, 2, 3], g: [Total, NA, NA], y: [1 + 1, 5, 9]}"
    write("p.yaml", f"problems:\n- {{loss: squared, data: {data}, rate: 1, rounds: 1, leaves: 3}}")
    assert exact(run_json("solve p.yaml")["problems"][0]["F"]) == ["2", "5", "9"]
