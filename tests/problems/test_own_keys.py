"""A tutor's own key and solution, wherever a problem goes."""

import csv
import math
import re
from pathlib import Path

import pytest
import yaml
from support import problem, refusal, run, run_json, unwrapped, verdicts, write

from srmcalc.classroom.identity import fingerprint_of, is_a_mend

SET = """
problems:
- id: q1
  let: {low: {between: [2, 5]}, high: {between: [20, 90]}}
  prompt: Two claims cost {{low}} and {{high}}.
  parts:
  - {prompt: Find their geometric mean., key: sqrt(low*high), solution: "Root of {{low*high}}."}
  - {prompt: Find each deviation., key: ["(low - high)/2", "(high - low)/2"]}
  - {prompt: "Why is it below their mean?", solution: The logarithm is concave.}
"""
STUMP = {"loss": "squared", "data": {"x": [1, 2], "y": [2, 6]}, "rate": 1, "rounds": 1}


@pytest.fixture(autouse=True)
def written():
    write("set.yaml", SET)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("(a) 6.32 (b) -9, 9", "RRR"), ("(a) sqrt(40) (b) 9, -9", "RWW"), ("(a) 11", "WBB")],
)
def test_it_is_marked_as_any_number_is(answer, expected):
    (fields,) = yaml.safe_load(SET)["problems"]
    assert verdicts(fields, answer) == expected


def test_it_stands_beside_what_is_worked_out():
    parts = [{"ask": "leaves"}, {"prompt": "How many rows?", "key": 2, "solution": "Count them."}]
    assert verdicts(STUMP | {"parts": parts}, [3, 6, 2]) == "WRR"


def test_the_solution_has_the_students_numbers():
    assert "Root of 40." in run("solve set.yaml").stdout
    assert run_json("solve set.yaml")["problems"][0]["own_keys"][1]["exact"] == "-9"


def test_a_homework_from_setting_to_feedback():
    write("roster.csv", "name\nAda\nBen\n")
    run("worksheet --from set.yaml --students roster.csv --out hw --seed 1")
    sheets = {name: Path(f"hw/sheets/{name}.html").read_text("utf-8") for name in ("Ada", "Ben")}
    assert not re.search(
        "concave|Root of|sqrt", sheets["Ada"].partition("<body")[2].split("<script")[0]
    )
    low, high = map(int, re.search(r"cost (\d+) and (\d+)", sheets["Ada"]).groups())
    mean = f"{math.sqrt(low * high):.3f}"
    write("class.csv", f"student,q1\nAda,(a) {mean} (c) It bends\nBen,(a) {mean}\n")
    command = "grade hw/marking.yaml --answers class.csv --review review.csv --feedback fb"
    results = run_json(command)["results"]
    assert [one["verdict"] for one in results if one["part"] == "a"] == ["right", "wrong"]
    (row,) = csv.DictReader(Path("review.csv").read_text("utf-8-sig").splitlines())
    assert "The logarithm is concave." in row["why"]
    assert f"Root of {low * high}." in next(Path("fb").glob("Ada*")).read_text("utf-8")


def test_a_sheet_to_fill_in_withholds_them_and_is_marked_by_its_key():
    run("worksheet --from set.yaml --out sheet.yaml --key key.yaml --seed 2")
    sheet = Path("sheet.yaml").read_text("utf-8")
    assert not re.search("concave|Root of|sqrt|high", sheet)
    assert "does not hold its key" in refusal("grade sheet.yaml")
    low, high = map(int, re.search(r"cost (\d+) and (\d+)", sheet).groups())
    write("in/Ada.yaml", sheet.replace("  answer:", f"  answer: (a) sqrt({low * high})"))
    assert run_json("grade key.yaml --answers in")["results"][0]["verdict"] == "right"


def test_they_reach_the_key_moodle_and_the_page():
    run("worksheet --from set.yaml --out sheet.html --key key.html")
    run("worksheet --from set.yaml --out moodle.xml")
    assert "concave" in Path("key.html").read_text("utf-8")
    assert (
        "concave"
        in re.search("<graderinfo.*</graderinfo>", Path("moodle.xml").read_text("utf-8"), re.S)[0]
    )
    run("page --from set.yaml --count 4 --seed 1")
    page = unwrapped(Path("practice.html").read_text("utf-8"))
    assert "Root of" in page and "Give value" in page


def test_other_numbers_in_the_story_make_another_question():
    def told(story, solution=""):
        parts = [
            {"ask": "leaves"},
            {"prompt": "Double it.", "key": 7, "solution": solution or "Add."},
        ]
        return problem(**STUMP, prompt=f"It costs {story}." + " And so on." * 50, parts=parts)

    assert not fingerprint_of(told("3")).may_be_mended_to(fingerprint_of(told("3.5")))
    assert is_a_mend(told("3"), told("3", "Multiply by two."))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("sqrt(low*high)", "sqrt(low*hihg)", "line 7"),
        ("key: sqrt", "ask: F, key: sqrt", "in place of ask"),
        ("prompt: Find their geometric mean., ", "", "needs a prompt"),
    ],
)
def test_bad_keys(old, new, words):
    write("set.yaml", SET.replace(old, new))
    assert words in refusal("solve set.yaml")


def test_each_value_of_an_own_key_is_the_first_row_of_its_quantity():
    write("two.yaml", 'problems: [{prompt: Two., key: "2, 3", answer: "2, 4"}]')
    assert [one["row"] for one in run_json("grade two.yaml")["results"]] == [1, 1]
