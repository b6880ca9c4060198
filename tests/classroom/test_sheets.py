"""Sheets that a tutor hands out as they are."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import refusal, run, unwrapped, write

STUMP = "loss: squared, rate: 1, rounds: 1, data: {x: [1, 2, 3, 4], y: [5, 6, 9, 10]}"


def write_set(*problems, name="set.yaml"):
    write(name, "problems:\n" + "".join(f"- {{{one}}}\n" for one in problems))


def written(*problems, name="sheet.html"):
    write_set(*problems)
    run(f"worksheet --from set.yaml --out {name} --force")
    return Path(name).read_text("utf-8")


def test_a_convention_is_stated_once_and_only_if_a_key_depends_on_it():
    sheet = written(f"{STUMP}, ask: threshold", f"{STUMP}, record: x=2.4, ask: predictions")
    assert sheet.count("midway") == 1 and sheet.index("midway") < sheet.index("Question 1")
    assert "midway" not in written(f"{STUMP}, ask: F") and "natural" not in sheet
    assert "natural" in written("loss: logistic01, y: 1, F: 2")
    assert "significant" not in written("loss: squared, y: 3, F: 1, choices: [1, 2]")


def test_conventions_that_differ_stay_with_their_questions():
    sheet = written(f"{STUMP}, ask: threshold", f"{STUMP}, method: xgboost, ask: threshold")
    assert sheet.index("Question 1") < sheet.index("midway") < sheet.index("Question 2")


def test_the_title_fits_the_topics():
    assert "<h1>Worksheet on boosting and decision trees" in written(STUMP, "counts: '1, 2'")


def test_values_for_each_row_are_a_column():
    assert written(STUMP).partition('<table class="column">')[2].count('class="box"') == 4


@pytest.mark.parametrize(
    "problem",
    [
        f"{STUMP}, ask: init",
        f"{STUMP}, tree: if x < 2 then 1 else 2, ask: leaves",
        f"{STUMP}, tree: if x < 2 then 1 else 2, ask: threshold",
        "kind: tree, tree: if x < 2 then 1 else 2, ask: leaves",
    ],
)
def test_a_sheet_never_states_what_it_asks_for(problem):
    write_set(problem)
    assert "has to state" in refusal("worksheet --from set.yaml --out sheet.html")
    run("solve set.yaml")


def test_setting_reports_the_versions_their_keys_and_the_dropped_draws():
    # With 1, y, 201 the splits tie at y = 101, and their RSS is within 1% at 101.2.
    data = "data: {x: [1, 2, 3], y: [1, {one_of: [101, 101.2, 40, 180]}, 201]}"
    write_set(f"id: q, loss: squared, rate: 1, rounds: 1, {data}, ask: threshold")
    write("roster.csv", "name\n" + "\n".join(f"S{n}" for n in range(30)))
    report = unwrapped(
        run("worksheet --from set.yaml --students roster.csv --out hw --format tex").stdout
    )
    assert "q 2 threshold 1.5 to 2.5" in report
    assert "1 draw, where there is a tie or no split: 101 " in report
    assert "1 draw, where rounding could swap the best two splits: 101.2 " in report
    assert Path("hw/all-sheets.tex").read_text("utf-8").count(r"\clearpage") == 29


def moodle(*problems):
    return ElementTree.fromstring(written(*problems, name="m.xml"))


def test_moodle_keeps_the_problems_proportions():
    quiz = moodle(f"{STUMP}, points: 1", "loss: squared, y: 3, F: 1, points: 2")
    cloze, numerical = (one for one in quiz if one.get("type") != "category")
    weights = re.findall(r"\{(\d+):", cloze.findtext("questiontext/text"))
    assert 2 * sum(map(int, weights)) == float(numerical.findtext("defaultgrade"))
    assert "1: 1, 2: 2" in unwrapped(run("worksheet --from set.yaml --out m.xml --force").stdout)


def test_two_untitled_sets_have_categories_of_their_own():
    names = {moodle(f"loss: squared, y: {y}, F: 1").findtext("*/category/text") for y in (2, 3)}
    assert len(names) == 2


def test_moodle_accepts_no_mixture_of_tied_trees():
    tied = "loss: squared, rate: 1, rounds: 1, data: {x: [1, 2, 3], y: [1, 2, 3]}, ask: [leaves]"
    text = moodle(tied)[1].findtext("questiontext/text")
    assert re.findall(r"[:~]=([0-9.]+):", text) == ["1", "2.5"] and "equally good" in text


def test_moodles_key_lies_inside_its_own_margin():
    answer = moodle("loss: squared, y: 1234567890123.5, F: 0")[1].find("answer")
    assert abs(float(answer.findtext("text")) - 1234567890123.5) < float(
        answer.findtext("tolerance")
    )


def test_one_panel_can_be_drawn_alone():
    tree = 'tree --x "1, 2, 3, 4" --y "5, 6, 9, 10" --plot-file t.svg'
    assert "Choose from tree, fit, error" in refusal(f"{tree} --panel zzz")
    run(f"{tree} --panel tree")
    assert Path("t.svg").read_text("utf-8").count('font-weight="bold"') == 1  # Its title.
