"""Folds and bootstrap samples, against sums done by hand."""

import numpy as np
import pytest
from support import exact, refusal, run, run_json, unwrapped, verdicts, write

import srmcalc

STUMP = 'tree --x "1, 2, 3, 4" --y "2, 4, 10, 16" --leaves 2'


def test_each_fold_is_pruned_at_each_alpha():
    # Rows 2 and 4 split at 3, and miss rows 1 and 3 by 2 and 6. Rows 1 and 3 split at 2, and miss
    # by 6 and 6. At α = 100 both are cut back, to the means 10 and 6.
    path = run_json(f"{STUMP} --folds 2")["path"]
    assert exact(one["alpha"] for one in path) == ["0", "100"]
    assert exact(one["cv_error"] for one in path) == [str((4 + 36 + 72) // 4), str(168 // 4)]


def test_the_tree_is_pruned_to_the_best_subtree():
    result = run_json('tree --x "1, 2, 3, 4, 5, 6" --y "1, 3, 2, 21, 20, 22" --folds 3')
    best = min(reversed(result["path"]), key=lambda one: one["cv_error"]["value"])
    assert len(result["leaves"]) == best["leaves"] < result["path"][0]["leaves"]


@pytest.mark.parametrize("header", ["x,part,y", "x,y,part"])
def test_a_column_of_folds_is_no_feature_or_target(header):
    rows = [dict(zip(("x", "y", "part"), row, strict=True)) for row in ("12a", "24b", "39a", "46b")]
    write(
        "d.csv", "\n".join([header, *(",".join(map(row.get, header.split(","))) for row in rows)])
    )
    by_count = run_json('tree --x "1, 2, 3, 4" --y "2, 4, 9, 6" --folds 2')
    by_column = run_json("tree d.csv --folds Part")
    assert (by_column["path"], by_column["importance"]) == (
        by_count["path"],
        by_count["importance"],
    )


def test_a_row_in_every_sample_has_no_prediction():
    result = run_json(f"{STUMP} --bootstrap 1,1,2,4 --bootstrap '1 3 3 4'")
    assert [one and one["exact"] for one in result["out_of_bag"]] == [None, "12", "16", None]
    assert result["out_of_bag_error"]["exact"] == str((8**2 + 6**2) // 2)
    assert result["trees"][0]["leaves"][0]["rows"] == [1, 1, 2]
    assert run_json(f"{STUMP} --bootstrap 1,2,3,4")["out_of_bag_error"] is None


def test_classes_are_voted_on_out_of_bag():
    samples = "--bootstrap 1,4 --bootstrap 1,2,4 --bootstrap 1,3"
    result = run_json(f'tree --x "1, 2, 5, 6" --y "a, a, b, a" {samples}')
    assert result["out_of_bag"] == [None, "a", "a", "b"]
    assert result["out_of_bag_error"]["exact"] == "2/3"


def test_only_rows_that_have_a_prediction_are_asked_for():
    fields = {"data": {"x": [1, 2, 3, 4], "y": [2, 4, 10, 16]}, "leaves": 2}
    fields |= {"bootstrap": [[1, 1, 2, 4], [1, 3, 3, 4]]}
    assert verdicts(fields | {"ask": ["out_of_bag", "out_of_bag_error"]}, [12, 14, 40]) == "RWF"
    assert "Row 1 is in every sample" in srmcalc.solve(**fields).working().render()
    with pytest.raises(srmcalc.InputError, match="row 4 has no such value"):
        srmcalc.solve(**fields, ask="out_of_bag", row=4)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--folds 1", "--folds: folds must be a whole number from 2 to 4"),
        ("--folds 5", "--folds: folds must be a whole number from 2 to 4"),
        ("--folds 2.5", "--folds"),
        ("--folds part", "--folds: unknown column"),
        ("--folds y", "--folds: the folds need a column of their own"),
        ("--bootstrap 0,1", "--bootstrap: a row is from 1 to 4, and not 0"),
        ("--bootstrap 1,5", "--bootstrap: a row is from 1 to 4, and not 5"),
        ("--bootstrap 1.5", "--bootstrap: a row is from 1 to 4"),
        ("--bootstrap ,", "--bootstrap: list the rows"),
        ("--bootstrap 1,2 --folds 2", "only one of"),
        ("--bootstrap 1,2 --prune", "pruning needs one tree"),
    ],
)
def test_bad_folds_and_rows(options, words):
    assert words in refusal(f"{STUMP} {options}")


def test_the_working_shows_each_folds_tree():
    output = unwrapped(run(f"{STUMP} --folds 2").stdout)
    assert "Fold 1 holds rows 1, 3. The other rows give this tree." in output
    assert "it predicts 4, 16, where" in output and "(2 - 4)^2 + (10 - 16)^2 = 40" in output


def test_a_wrong_out_of_bag_error_is_marked_where_a_row_is_in_no_sample():
    data = {"x": [1, 2, 3, 4, 5], "y": ["no", "no", "yes", "yes", "no"]}
    samples = [[1, 1, 2, 4, 4], [1, 3, 3, 4, 4]]
    fields = {"data": data, "leaves": 2, "bootstrap": samples, "ask": "out_of_bag_error"}
    assert verdicts(fields, "0.123") == "W"


def test_a_question_says_how_the_folds_are_pooled():
    data = {"x": [1, 2, 3, 4], "y": [2, 4, 10, 16]}
    question = srmcalc.solve(data=data, leaves=2, folds=2, ask="cv_error").question().render()
    assert "divide by the number of rows" in unwrapped(question)


def test_a_folds_tree_is_cut_where_alpha_equals_its_gain():
    # The whole tree's split saves 12, and so does that of the tree grown without rows 2 and 5.
    # Cut back, the three trees predict 1.5, 1 and 0.5, and their errors are 4.5, 2 and 12.5.
    path = run_json('tree --x "1, 2, 3, 4, 5, 6" --y "0, 0, 0, 0, 2, 4" --leaves 2 --folds 3')[
        "path"
    ]
    assert exact([path[1]["alpha"], path[1]["cv_error"]]) == ["12", "19/6"]


@pytest.mark.parametrize("classes", [False, True])
def test_many_folds_in_floats_agree_with_exact_ones(classes, monkeypatch):
    random = np.random.default_rng(3)
    x, noise = random.permutation(40).tolist(), random.integers(0, 25, 40)
    y = (noise + x).tolist()
    data = {"x": x, "y": ["ab"[value > 32] for value in y] if classes else y}

    def errors():
        return srmcalc.solve(data=data, leaves=4, folds=40).as_json()["path"]

    in_floats = [one["cv_error"] for one in errors()]
    monkeypatch.setattr("srmcalc.kinds.tree.resampling._MOST_ROWS_REGROWN_EXACTLY", 10**6)
    exactly = [one["cv_error"] for one in errors()]
    assert all(one["exact"] for one in exactly) and not any(one["exact"] for one in in_floats)
    assert [one["value"] for one in in_floats] == pytest.approx([one["value"] for one in exactly])
