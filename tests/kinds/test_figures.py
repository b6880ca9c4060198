"""Trees, partitions and charts as they are drawn, and the questions that hang on them."""

import base64
import json
import re
from itertools import pairwise, product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from support import problem, run, verdicts, write

import srmcalc
from srmcalc.kinds.figures import partitions
from srmcalc.kinds.figures.shapes import FITS

TREE = "if age < 40 then 1.25 else if miles < 10 then 0.6 else 0.9"
ROUTED = {"kind": "tree", "tree": TREE, "record": "age=52, miles=12"}
NAMED = {"kind": "tree", "tree": "if x1 <= t1 then if x1 <= t2 then A else B else C"}


def lines(printable):
    return printable.render().splitlines()


def test_a_tree_is_drawn_and_its_solution_marks_the_path():
    routed = srmcalc.solve(**ROUTED, ask="predictions")
    assert lines(routed.question())[1:6] == [
        " yes   age < 40   no",
        "  ┌───────┴───────┐",
        " 1.25         miles < 10",
        "               ┌──┴──┐",
        "              0.6   0.9",
    ]
    assert "[0.9]" in routed.solution().render() and "[0.6]" not in routed.solution().render()
    assert "ends at 0.9" in routed.solution().render("html")


def test_a_partition_has_each_region_in_its_place():
    assert lines(srmcalc.solve(**ROUTED, show="partition").question())[1:9] == [
        "miles",
        "   ┌───────┬───────┐",
        "   │       │  0.9  │",
        "10 │  1.25 ├───────┤",
        "   │       │  0.6  │",
        "   └───────┴───────┘",
        "           40",
        "          age",
    ]


def test_a_partition_says_where_a_threshold_lies_only_if_that_matters():
    on_the_line = ROUTED | {"record": "age=40, miles=12", "show": "partition"}
    assert "goes with the higher values" in srmcalc.solve(**on_the_line).question().render()
    assert "higher" not in srmcalc.solve(**ROUTED, show="partition").question().render()


def test_r_prints_the_tree_and_hides_the_data():
    data = {"x": [1, 2, 3, 4], "y": [5, 6, 9, 10]}
    shown = lines(srmcalc.solve(data=data, leaves=2, show="r", ask="rss").question())
    assert shown[4:7] == [
        "1) root 4 17.0 7.5",
        "  2) x < 2.5 2  0.5 5.5 *",
        "  3) x > 2.5 2  0.5 9.5 *",
    ]
    assert not any(line.startswith("row") for line in shown)
    classes = srmcalc.solve(data=data | {"y": list("aabb")}, leaves=2, show="r", ask="gini")
    assert "1) root 4 5.545 a ( 0.5 0.5 )" in classes.question().render()  # 8 log 2.


def test_the_printout_is_what_r_printed():
    """These lines are from version 1.0.45 of R's package tree, less their trailing spaces."""
    data = {"x": list(range(1, 14)), "y": list("aaaaabaaaaabb")}
    assert lines(srmcalc.solve(data=data, leaves=2, show="r", ask="gini").question())[4:7] == [
        "1) root 13 14.050 a ( 0.76923 0.23077 )",
        "  2) x < 11.5 11  6.702 a ( 0.90909 0.09091 ) *",
        "  3) x > 11.5 2  0.000 b ( 0.00000 1.00000 ) *",
    ]


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("t2 < x1 <= t1", "R"),
        ("x1 ≤ t₁ and x1 > t_2", "R"),
        ("t_2 < X_1 <= t_1", "R"),
        ("x1 > t2", "W"),
        ("t1 < x1 <= t2", "W"),
    ],
)
def test_regions_between_named_thresholds(typed, verdict):
    assert verdicts(NAMED | {"ask": "regions", "row": 2}, typed) == verdict


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (NAMED | {"record": "x1=3"}, "no row can be compared with t2"),
        ({"kind": "tree", "tree": "if x < t1 then A else if x < 4 then B else C"}, "all as names"),
        (ROUTED | {"show": "r"}, "R prints one tree, with data"),
        ({"tree": "if z = A then 1 else 2", "show": "partition"}, "at thresholds"),
        ({"layouts": ["12", "1/2", "12/34"]}, "exactly one figure must be right"),
        ({"layouts": ["12", "1/23", "11/12"]}, "equally long rows"),
        ({"tree": TREE, "candidates": [TREE, TREE, "if x < 1 then 1 else 2"]}, "and not 2"),
        ({"against": "B", "at": [2, 1], "cv_error": [1, 2]}, "rising values"),
    ],
)
def test_what_cannot_be_drawn_is_refused(fields, words):
    with pytest.raises(srmcalc.InputError, match=words):
        problem(**fields)


def splittings(top, bottom, left, right):
    """Every partition of a block of cells that binary splits give, as sets of rectangles."""
    found = {frozenset([(top, bottom, left, right)])}
    halves = [((top, y, left, right), (y, bottom, left, right)) for y in range(top + 1, bottom)]
    halves += [((top, bottom, left, x), (top, bottom, x, right)) for x in range(left + 1, right)]
    for one, other in halves:
        found |= {a | b for a, b in product(splittings(*one), splittings(*other))}
    return found


def test_possible_partitions_are_those_that_splits_can_reach():
    def cells(rectangle):
        return frozenset(product(range(*rectangle[:2]), range(*rectangle[2:])))

    reachable = {frozenset(map(cells, one)) for one in splittings(0, 3, 0, 4)}
    for layout in (*partitions._POSSIBLE, *partitions._IMPOSSIBLE):
        grid = {(y, x): one for y, row in enumerate(layout.split("/")) for x, one in enumerate(row)}
        regions = frozenset(
            frozenset(at for at in grid if grid[at] == one) for one in grid.values()
        )
        assert (regions in reachable) == (layout in partitions._POSSIBLE), layout
        key = srmcalc.solve(layouts=[layout, "12", "11/12"]).key["figure"]
        assert key == ("figure C" if regions in reachable else "figure B")


def test_a_partition_is_matched_by_its_regions_and_not_its_order_of_splits():
    by_x = "if x < 1 then (if y < 2 then a else b) else (if y < 2 then c else d)"
    by_y = "if y < 2 then (if x < 1 then a else c) else (if x < 1 then b else d)"
    others = [by_x.replace("then a else b", "then b else a"), by_y.replace("x < 1", "x < 3")]
    matching = srmcalc.solve(tree=by_x, candidates=[others[0], by_y, others[1]])
    assert [matching.mark(letter).points for letter in "ABC"] == [0, 1, 0]
    assert "the region x < 1 and y < 2 is labelled b" in matching.solution().render()


@pytest.mark.parametrize(
    ("fields", "letter"),
    [
        ({"patterns": ["box", "above-rising", "band"]}, "B"),
        ({"patterns": ["rising", "falling", "plateau"]}, "C"),
        ({"curve": "boosting-test-by-b", "shapes": ["falling", "u", "hump"]}, "B"),
        ({"curve": "forest-by-b", "shapes": ["falling", "u", "hump"]}, "A"),
    ],
)
def test_the_figure_that_fits(fields, letter):
    assert verdicts(fields, letter) == "R"


@pytest.mark.parametrize("ending", ["html", "xml", "txt"])
def test_every_figure_is_well_formed_svg_with_a_text_alternative(ending):
    odd = {"kind": "tree", "tree": "if a&b < 1 then </svg> else {x}", "ask": "regions", "row": 1}
    write("p.yaml", json.dumps({"problems": [odd, {"layouts": ["12", "1/2", "11/12"]}]}))
    run(f"worksheet --from p.yaml --out s.{ending}")
    text = Path(f"s.{ending}").read_text(encoding="utf-8").replace('""', '"')
    if ending == "xml":
        files = ElementTree.fromstring(text).iter("file")
        text = " ".join(base64.b64decode(one.text).decode() for one in files)
    figures = list(map(ElementTree.fromstring, re.findall("<svg.*?</svg>", text)))
    assert len(figures) >= 4 and all(len(one.get("aria-label")) > 20 for one in figures)
    assert "</svg>" in "".join(figures[0].itertext())


def test_a_narrow_terminal_gets_an_outline(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    assert "yes: 1.25" in run(f"tree --tree '{TREE}'").stdout


def test_the_exam_shows_a_decimal_for_a_long_exact_form():
    fields = {"counts": "1, 1, 4", "ask": "entropy"}
    assert "log" in lines(srmcalc.solve(**fields | {"counts": "1, 1, 2"}).solution())[-2]
    assert "log" not in lines(srmcalc.solve(**fields, manner="exam").solution())[-2]


def test_a_problem_may_have_words_of_its_own():
    fields = {"prompt": "A node.", "counts": "16, 4", "ask": "entropy", "question": "How mixed?"}
    own = lines(srmcalc.solve(**fields, restate=False).question())
    assert own[0] == "A node." and own[-2:] == [
        "Entropy is calculated with natural logarithms.",
        "How mixed?",
    ]
    assert len(lines(srmcalc.solve(**fields).question())) == len(own) + 1


def test_errors_between_gridlines_are_listed():
    def question(*errors):
        curve = srmcalc.solve(against="m", at=[1, 2, 3], oob_error=list(errors), ask="improvement")
        return curve.question().render()

    assert "21.37" in question(30, 21.37, 24)
    assert "21" not in question(30, 21, 24)  # Only every second gridline has a figure.


@pytest.mark.parametrize("typed", ["option B", "Partition (b)", "B."])
def test_a_letter_may_follow_its_noun(typed):
    assert verdicts({"patterns": ["box", "above-rising", "band"]}, typed) == "R"


def test_a_per_cent_sign_suits_an_importance_out_of_100():
    fields = {"importance": {"age": 40, "zone": 20}, "row": 2}
    assert verdicts(fields | {"ask": "relative"}, "50%") == "R"
    assert verdicts(fields | {"ask": "share"}, "33.3%") == "R"
    assert verdicts(fields | {"ask": "share"}, "0.333%") == "W"


def test_a_region_is_not_taken_for_a_features_importance():
    data = {"zone": list("AABB"), "y": [1, 2, 8, 9]}
    fields = {"kind": "tree", "data": data, "leaves": 2, "ask": ["regions", "importance"]}
    assert verdicts(fields, "zone = A; zone = B; zone = 1") == "RRR"
    assert verdicts(fields, ["zone = A", "zone = B", "1"]) == "RRR"


def test_the_cuts_of_a_table_of_subtrees_are_counted():
    table = srmcalc.solve(kind="pruning", leaves=[1, 2, 3], rss=[100, 40, 30], ask="alpha")
    assert table.mark("cut 2 = 60, cut 1 = 10").points == 1


def test_no_fraction_is_said_to_follow_from_rounded_numbers():
    problem = srmcalc.solve(kind="forest", p=26, m=3, k=2, ask="any_seen", manner="exam")
    assert "1 - 0.7785 ≈ 0.2215" in problem.solution().render()


def test_a_tree_could_fit_only_the_step_function():
    only = {"kind": "figures", "fits": ["ramp", "valley", "sawtooth", "arch"]}
    assert [verdicts(only, letter) for letter in "ABCD"] == ["W", "R", "W", "W"]
    all_but = {"kind": "figures", "fits": ["one-step", "stairs-up", "bend"]}
    assert verdicts(all_but, "C") == "R"
    assert "NOT" in srmcalc.solve(**all_but).question().render()


@pytest.mark.parametrize("fit", FITS.values(), ids=list(FITS))
def test_a_fit_is_called_a_trees_only_if_no_part_of_it_slopes(fit):
    slopes = [x != other_x and y != other_y for (x, y), (other_x, other_y) in pairwise(fit.points)]
    assert fit.is_a_trees == (not any(slopes))


def test_three_ensembles_are_drawn_as_their_solution_describes_them():
    fields = {"kind": "figures", "ensembles": ["forest", "boosting", "bagging"]}
    question = problem(**fields)
    (chart,) = (one for one in question.subject.facts(question.asked) if hasattr(one, "series"))
    forest, boosting, bagging = (one.y for one in chart.series[::2])
    assert (np.diff(forest) < 0).all() and (np.diff(bagging) < 0).all() and forest[-1] < bagging[-1]
    assert boosting[0] > max(forest[0], bagging[0]) and boosting[-1] > 1.5 * boosting.min()
    assert verdicts(fields, "1: forest; 2: boosting; 3: bagging") == "R"
    assert verdicts(fields, "1: bagging; 2: boosting; 3: forest") == "W"
