"""Where a table or a tree could mean two things, the likelier is sure or the user is asked."""

import pytest
from support import exact, refusal, run, run_json, write

ROWS = "\n5,30\n6,40\n9,50\n10,60\n"


def leaves(command):
    return exact(leaf["value"] for leaf in run_json(f"{command} --leaves 2")["leaves"])


@pytest.mark.parametrize("header", ["y,age", "Y,x"])
def test_the_column_y_is_the_target_wherever_it_stands(header):
    write("d.csv", header + ROWS)
    assert leaves("tree d.csv") == ["11/2", "19/2"]
    assert leaves("tree d.csv --features y") == ["35", "55"]


@pytest.mark.parametrize("table", ["y,target" + ROWS, "x,y,z\n1,5,30\n3,6,40\n2,9,50\n"])
def test_a_y_that_could_be_a_feature_is_asked_about(table):
    write("d.csv", table)
    assert "--target y or --target" in refusal("tree d.csv")


def test_a_column_of_names_with_a_repeat_is_asked_about():
    names = ["owl", "hen", "bat", "cow", "dog", "dog"]
    rows = (
        f"{name},{legs},{legs * 2}" for name, legs in zip(names, (2, 2, 2, 4, 4, 4), strict=True)
    )
    write("d.csv", "\n".join(["animal,legs,y", *rows]))
    assert "--features legs or --features animal,legs" in refusal("tree d.csv")
    assert leaves("tree d.csv --features legs") == ["4", "8"]


def test_classes_are_not_boosted_as_amounts():
    write("d.csv", "age,band\n20,0\n25,0\n40,1\n45,1\n")
    assert "as classes" in refusal("boost d.csv --text band")
    run("boost d.csv --text band --loss logistic01")


@pytest.mark.parametrize("command", ["tree", "boost", "adaboost"])
def test_a_given_tree_needs_its_feature(command):
    assert (
        "x" in refusal(f"{command} --y '1, -1, 1' --tree 'if x < 3 then 1 else -1'").split(",")[0]
    )


def test_a_pasted_dump_is_told_how_to_write_a_tree():
    dump = "0:[age<41.5] yes=1,no=2\n\t1:leaf=-0.2\n\t2:leaf=0.35"
    assert "if age < 50 then" in refusal(f"boost --record age=50 --tree '{dump}'")


def test_only_one_option_for_a_region_is_right():
    data = "{x: [1, 2, 3, 4], y: [1, 2, 9, 10]}"
    write("s.yaml", f"problems: [{{kind: tree, data: {data}, leaves: 2, ask: regions}}]")
    assert "2 questions" in run("page --from s.yaml --seed 1").stdout
