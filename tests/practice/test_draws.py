from pathlib import Path

import pytest
import yaml
from support import exact, refusal, run, run_json, unwrapped, write


def versions(problems, students=25):
    write("set.yaml", "problems:\n" + problems)
    write("roster.csv", "student\n" + "\n".join(f"S{n}" for n in range(students)))
    result = run("worksheet --from set.yaml --students roster.csv --out hw")
    marking = yaml.safe_load(Path("hw/marking.yaml").read_text("utf-8"))
    return [one["problems"] for one in marking["students"]], result.stderr


def test_solve_and_grade_take_the_first_value():
    write("set.yaml", "problems:\n- {id: a, loss: squared, y: {one_of: [7, 9]}, F: 2, answer: 5}")
    assert exact(result["key"] for result in run_json("grade set.yaml")["results"]) == ["5"]
    assert "y = 7" in run("solve set.yaml").stdout
    write("class.csv", "student,a\nS,7")
    assert "first value" in unwrapped(run("grade set.yaml --answers class.csv").stderr)


def test_an_invalid_draw_is_replaced_and_reported_once():
    papers, warnings = versions("- {loss: logistic01, y: {one_of: [1, 2, 0]}, F: 1}")
    assert {paper[0]["y"] for paper in papers} == {0, 1}
    assert unwrapped(warnings).count("y must be 0 or 1") == 1


STUMP = "- {loss: squared, rate: 1, rounds: 1, data: {x: [1, 2, 3], y: [1, 2, {one_of: [%s]}]}}"


def test_a_tie_is_drawn_again():
    papers, warnings = versions(STUMP % "3, 7, 9")  # With 1, 2, 3 both splits leave an RSS of 1/2.
    assert {paper[0]["data"]["y"][2] for paper in papers} == {7, 9} and not warnings


def test_a_tie_that_no_draw_avoids_is_reported():
    assert "there is a tie" in unwrapped(versions(STUMP % "3")[1])


def test_an_alias_repeats_its_anchors_draw():
    papers, _ = versions(
        "- {loss: squared, y: &y {one_of: [3, 5, 8]}, F: 1}\n- {loss: absolute, y: *y, F: 1}"
    )
    assert {(first["y"], second["y"]) for first, second in papers} == {(3, 3), (5, 5), (8, 8)}


def test_a_class_with_nothing_to_draw_is_told_so():
    assert "one_of" in versions("- {loss: squared, y: 3, F: 1}")[1]


@pytest.mark.parametrize("value", ["{one_of: []}", "{one_of: 3}", "{one_of: [1], also: 2}"])
def test_one_of_needs_a_list(value):
    write("set.yaml", f"problems:\n- {{loss: squared, y: {value}, F: 2}}")
    assert "{one_of: [2, 3, 5]}" in refusal("solve set.yaml")


def test_a_number_within_text_is_drawn():
    papers, _ = versions("- counts: '{one_of: [20, 30]}, 10 | 10, 30'")
    assert {paper[0]["counts"] for paper in papers} == {"20, 10 | 10, 30", "30, 10 | 10, 30"}


@pytest.mark.parametrize("field", ["points: {one_of: [1, 5]}", "prompt: 'y is {one_of: [1, 5]}'"])
def test_some_things_are_the_same_for_everyone(field):
    write("set.yaml", f"problems:\n- {{loss: squared, y: 1, F: 2, {field}}}")
    assert "same for every student" in refusal("solve set.yaml")
