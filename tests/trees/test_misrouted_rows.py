from support import marks

TREE = {"kind": "tree", "leaves": 3, "data": {"x": [1, 2, 3, 4, 5, 6], "y": [1, 3, 11, 15, 31, 39]}}


def test_a_row_is_misrouted_only_to_a_neighbouring_leaf():
    last_leaf = TREE | {"ask": "leaves", "row": 3}
    (from_next_door,) = marks(last_leaf, "(15 + 31 + 39)/3")
    (from_the_far_end,) = marks(last_leaf, "(1 + 31 + 39)/3")
    assert (from_next_door.mistakes, from_the_far_end.mistakes) == (["misrouted-row"], [])
