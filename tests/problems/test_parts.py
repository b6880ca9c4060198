"""Parts, from the problem file to each thing that shows them."""

import json
import re
from pathlib import Path

import pytest
from support import refusal, run, run_json, unwrapped, write

STUMP = {"id": "q2", "loss": "squared", "rate": 0.5, "rounds": 1}
STUMP |= {"data": {"x": [1, 2, 3, 4], "y": [5, 6, 9, 10]}}
PARTS = [
    {"prompt": "Where does it split?", "ask": "threshold", "choices": [1.5, 2.5]},
    {"prompt": "Find its leaves.", "ask": "leaves", "points": 2},
    {"ask": "F", "row": 4, "points": 3, "tolerance": 0.1},
]
ESSAY = {"prompt": "Why shrink the tree?", "points": 4}
LABELS = ["(a) threshold", "(b) left leaf", "(b) right leaf", "(c) score of row 4"]


def write_problem(**fields):
    write("p.yaml", json.dumps({"problems": [STUMP | fields]}, indent=1))


def test_each_part_has_its_own_points_row_tolerance_and_options():
    write_problem(parts=[*PARTS, ESSAY], answer="(a) B (b) 5.55, 9.5 (c) 4.8 (d) To go slowly.")
    found = run_json("grade p.yaml")
    assert [one["box"] for one in found["results"]] == [f"q2 {label}" for label in LABELS]
    assert [one["points"] for one in found["parts"]] == [1, 1, 3, 0]
    assert (found["score"]["possible"], found["score"]["to_review"]) == (10, 1)


def test_a_box_has_one_label_everywhere():
    write_problem(parts=PARTS, answer="A, 1, 2, 3")
    run("worksheet --from p.yaml --out sheet.html --key key.html")
    run("worksheet --from p.yaml --out moodle.xml")
    run("grade p.yaml --feedback fb")
    texts = [path.read_text("utf-8") for path in (Path("key.html"), *Path("fb").iterdir())]
    texts += [Path("moodle.xml").read_text("utf-8"), run("quiz --from p.yaml", "skip").stdout]
    for text in [*texts, run("grade p.yaml").stdout, Path("sheet.html").read_text("utf-8")]:
        assert all(label in unwrapped(text) for label in LABELS)


def test_moodle_weighs_each_gap_by_its_part():
    write_problem(parts=PARTS)
    run("worksheet --from p.yaml --out moodle.xml")
    gaps = re.findall(r"\{(\d):([A-Z])", Path("moodle.xml").read_text("utf-8"))
    assert gaps == [("1", "M"), ("1", "N"), ("1", "N"), ("3", "N")]


def test_a_sheet_with_parts_is_filled_in_and_marked():
    write_problem(parts=[*PARTS, ESSAY])
    run("worksheet --from p.yaml --choices --out sheet.yaml --key key.yaml")
    letter = run_json("grade key.yaml")["results"][3]["key"]
    lines = ["answer:", "a: B", "b: 5.5, 9.5", f"c: {letter}", "d: It is safer; a bit, anyway."]
    write(
        "s/Ann.yaml",
        Path("sheet.yaml").read_text("utf-8").replace("  answer:", "  " + "\n    ".join(lines)),
    )
    score = run_json("grade key.yaml --answers s")["score"]
    assert (score["points"], score["to_review"]) == (6, 1)


def test_a_quiz_leaves_out_what_only_a_person_can_mark():
    problems = [STUMP | {"parts": [*PARTS, ESSAY]}, {"id": "why", "parts": [ESSAY]}]
    write("p.yaml", json.dumps({"problems": problems}))
    said = unwrapped(run("quiz --from p.yaml", "B, 5.5, 9.5, 4.75").stdout)
    assert "Only a person can mark (d)" in said and "1 of 1 question right" in said
    assert run_json("quiz --from p.yaml", "B, 5.5, 9.5, 4.75")["score"]["percent"] == 100
    assert "Marked by hand" in run("solve p.yaml --id why").stdout


def test_steps_of_a_derivation_need_no_numbers():
    problem = {"loss": "poisson", "parts": [{"ask": "gradient"}, {"ask": "formula"}]}
    write("p.yaml", json.dumps({"problems": [problem | {"answer": "(a) mu - y (b) y - mu"}]}))
    assert run_json("grade p.yaml")["score"]["points"] == 2


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"parts": PARTS, "ask": "F"}, "ask goes in a part"),
        ({"parts": PARTS, "points": 5}, "add up to 6"),
        ({"parts": "leaves"}, "parts must be a list"),
        ({"parts": [{"points": 2}]}, "needs an ask, or a prompt"),
        ({"parts": [ESSAY | {"row": 1}]}, "has no row"),
        ({"parts": [{"aks": "F"}]}, "Did you mean ask?"),
        ({"parts": [{"ask": "leaves", "choices": [1, 2]}]}, "choices suit one asked value"),
        ({"parts": [{"ask": "F", "points": {"one_of": [1, 2]}}]}, "the same for every student"),
        ({"parts": [ESSAY] * 27}, "at most 26 parts"),
    ],
)
def test_bad_parts_are_refused_with_their_line(fields, words):
    write_problem(**fields)
    message = refusal("solve p.yaml")
    assert words in message and "p.yaml, line" in message


@pytest.mark.parametrize(
    "columns",
    [
        {"q2 (c)": "4.75", "q2 (b) right leaf": "9.5", "q2 (a)": "B", "q2 (b) left leaf": "5.5"},
        {"q2 (b)(ii)": "9.5", "q2 [c]": "4.75", "q2 left leaf (1 point)": "5.5", "q2 a": "B"},
        {"q2c": "4.75", "q2(b)": "5.5 9.5", "Q2 (a) Where does it split?": "B"},
        {
            "q2 F (row 4)": "4.75",
            "q2 leaves@1 [2]": "9.5",
            "q2 leaves (leaf 1)": "5.5",
            "q2.threshold": "B",
        },
        {"q2 (b)": "5.5 9.5", "q2 (b) working": "see photo", "q2 (a)": "B", "q2 (c)": "4.75"},
    ],
)
def test_headings_say_what_each_column_holds(columns):
    write_problem(parts=PARTS)
    write("class.csv", f"student,{','.join(columns)}\nAnn,{','.join(columns.values())}\n")
    assert run_json("grade p.yaml --answers class.csv")["score"]["points"] == 6


def test_a_copy_keeps_lines_that_are_not_indented_and_prose_with_a_hash():
    write_problem(parts=[*PARTS, ESSAY])
    write("s/Ann.yaml", "problems:\n- id: q2\n  answer:\n  c: 4.75\n  d: tree #1 overfits\n")
    *_, number, prose = run_json("grade p.yaml --answers s")["parts"]
    assert number["points"] == 3 and prose["typed"].endswith("1 overfits")
