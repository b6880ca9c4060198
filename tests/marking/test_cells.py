"""Cutting a cell into parts and boxes. The keys of each problem are worked by hand beside it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import marks, problem, verdicts

from srmcalc.maths.sentences import plain_text

R = "pseudo_residual"
ONE = {"loss": "logistic01", "y": 1, "F": "log 3"}  # p = 3/4 and r = 1/4.
BOTH = ONE | {"ask": ["p", R]}
ROWS = BOTH | {"y": [1, 0], "F": ["log 3", "log 4"]}  # p = 0.75, 0.8 and r = 0.25, -0.8.
FOUR = {"data": {"x": [1, 2, 3, 4], "y": [5, 6, 9, 10]}, "loss": "squared", "rate": 1, "rounds": 1}
STUMP = FOUR | {"ask": ["threshold", "leaves", "gain"]}  # 2.5; 5.5 and 9.5; 16.
LEAVES, SCORES = FOUR | {"ask": "leaves"}, FOUR | {"ask": "F"}
ROUNDS = FOUR | {"rate": 0.5, "rounds": 2, "data": {"x": [10, 20], "y": [8, 16]}}
ROUNDS |= {"ask": ["F@1", "F@2"]}  # 4 and 8; 6 and 12.
CHANNELS = {"kind": "tree", "leaves": 2, "ask": "leaves", "prompt": "Sales by post and phone."}
CHANNELS |= {"data": {"channel": ["web", "agent", "web", "agent"], "y": [2, 10, 4, 12]}}  # 3, 11.
RSS = {"kind": "tree", "data": FOUR["data"], "leaves": 2, "ask": "rss"}  # 1.
RSS |= {"prompt": "The RSS is not twice the mean, or more than the total, in thousands."}
REGIONS = {"kind": "tree", "leaves": 3, "ask": "regions"}
REGIONS |= {"data": {"age": [20, 30, 50, 60], "km": [1, 9, 9, 1], "y": [0, 50, 70, 0]}}
WEIGHTS = {"kind": "adaboost", "trees": ["if x < 3.5 then 1 else -1"], "ask": "next_weights"}
WEIGHTS |= {"data": {"x": [1, 2, 3, 4, 5, 6], "y": [1, -1, 1, -1, 1, -1]}}  # Rows 2 and 5 are 1/4.
COSTS = {"leaves": [7, 5, 1], "rss": [84, 102, 320], "alpha": 15}
COSTS |= {"ask": ["penalised_cost", "size"]}  # 189, 177 and 335; 5.
OPTIONS = ONE | {
    "parts": [{"ask": "p", "choices": ["1/4", "3/4"]}, {"ask": R, "choices": [0.25, 3]}]
}


def table(*rows):
    """Each row is a problem, the verdicts, and the answers that get them."""
    cases = [(fields, text, expected) for fields, expected, *texts in rows for text in texts]
    return pytest.mark.parametrize(("fields", "answer", "expected"), cases, ids=repr_of_text)


def repr_of_text(value):
    return value[:50] if isinstance(value, str) else "-"


@table(
    (BOTH, "RR", "(a) 0.75 (b) 0.25", "a) .75, b) .25", "a. 0.75 b. 0.25", "a: .75; b: .25"),
    (BOTH, "RR", "Part a: 0.75 Part b: 0.25", "(i) 0.75 (ii) 0.25", "(1) 0.75 (2) 0.25"),
    (BOTH, "RR", "(b) 0.25 (a) 0.75", "1. 0.75\n2. 0.25", "0.75 (b) 0.25", "(A) .75 (B) .25"),
    (BOTH, "RR", "(a) 3/(3 + 1) (b) 1/(3 + 1)", {"a": "0.75", "(b)": "0.25"}),
    (BOTH, "RU", "(a) 0.75 (b) no idea", "(a) 0.75 (b) 0.25 (c) 3"),
    (BOTH, "BR", "(b) 0.25", "(a) (b) 0.25", "(a) - (b) 0.25", "r = 0.25", ", 0.25"),
    (STUMP, "BRRB", "(b) 5.5 and 9.5", "left leaf 5.5, right leaf 9.5"),
    (STUMP, "RRRR", "(a) 2.5 (b) 5.5 (c) 9.5 (d) 16", "(a) 2.5 (b) 5.5, 9.5, 16"),
    (STUMP, "BRRB", "(b) left leaf: 5.5; (b) right leaf: 9.5"),
    (STUMP, "RRBR", "2.5; 5.5; 16", "(a) 2.5 (b) 5.5 (c) 16"),
    (BOTH, "RR", "0.25 (b), 0.75 (a)", "0.25 for part b, 0.75 for part a", "1a) .75 1b) .25"),
    (BOTH, "RR", "1: 0.75, 2: 0.25", "* 0.75\n* 0.25", "[a] 0.75 [b] 0.25"),
    (BOTH, "BR", "0.25 (b)"),
    (BOTH, "UB", "(a) 0.75 (a) 0.25"),
    (BOTH, "UU", {"a": "(b) 0.75", "b": "(a) 0.25"}, "- 0.75\n- 0.25"),
    (OPTIONS, "RR", "(a) (b) (b) (a)"),
    (OPTIONS, "UU", "(a) A: 3/4 (b) 0.25 (B)"),
    (LEAVES, "RR", "(a) 5.5 (b) 9.5", "1) 5.5 2) 9.5"),
    (OPTIONS, "RR", "(a) B (b) A", "(a) (B) (b) (A)", "B, A", "(B), (A)", "a) b b) a", ".75, .25"),
)
def test_part_marks(fields, answer, expected):
    assert verdicts(fields, answer) == expected


@table(
    (BOTH, "RR", "r = 0.25, p = 0.75", "r = 0.25, 0.75", "p=0.75 r=0.25", "(r, p) = (0.25, 0.75)"),
    (BOTH, "RR", "The residual is 0.25. The probability is 75%.", "p̂ = 0.75, so y − p̂ = 0.25"),
    (BOTH, "WF", "r = 0.75, p = 0.25"),
    (ROWS, "RRRR", "r_2 = -0.8, r_1 = 0.25, p₂ = 0.8, p1 = 0.75", "r = .25, -.8; p = .75, .8"),
    (ROWS, "RRRR", "row 2: 0.8, -0.8; row 1: 0.75, 0.25", "c(0.75, 0.8); c(0.25, -0.8)"),
    (ROWS, "BBRR", "r: row 2 -0.8, row 1 0.25"),
    (ROWS | {"ask": R, "row": 2}, "R", "row 1: 0.25, row 2: -0.8", "p = .75, .8; r_2 = -0.8"),
    (ROWS | {"ask": R}, "RR", "p = 0.75, 0.8; r = 0.25, -0.8", "first 0.25, second -0.8"),
    (LEAVES, "RR", "x ≥ 2.5: 9.5, x < 2.5: 5.5", "9.5 if x > 2, else 5.5", "R2 = 9.5, R1 = 5.5"),
    (LEAVES, "RR", "over 2.5: 9.5, under 2.5: 5.5", "right 9.5 left 5.5", "9.5 (right), 5.5"),
    (SCORES, "RRRR", "5.5 for x < 2.5, 9.5 otherwise", "rows 3 and 4: 9.5; rows 1-2: 5.5"),
    (SCORES, "RRRR", "F(4) = 9.5, F(3) = 9.5, F(2) = 5.5, F(1) = 5.5", "F_1 = 5.5, 5.5, 9.5, 9.5"),
    (ROUNDS, "RRRR", "F_2 = 6, 12; F_1 = 4, 8", "F2(20) = 12, F2(10) = 6, F1(10) = 4, F1(20) = 8"),
    (ROUNDS, "RRRR", "after tree 2: 6, 12; after tree 1: 4, 8"),
    (CHANNELS, "RR", "agent = 11, web = 3", "11 for agent, 3 for web", {"Agent": 11, "web": 3}),
    (CHANNELS, "RR", "channel = agent: 11, channel = web: 3"),
    (CHANNELS, "WW", "web = 11, agent = 3"),
    (WEIGHTS, "R" * 6, "1/4 for rows 2 and 5, 1/8 for the rest", "w2 = w5 = 1/4, all others 1/8"),
    (
        WEIGHTS,
        "R" * 6,
        "c(1, 2, 1, 1, 2, 1)/8",
        "(1/8)(1, 2, 1, 1, 2, 1)",
        "all 1/8 except w2, w5 = 1/4",
    ),
    (
        COSTS,
        "RRRR",
        "1 leaf: 335, 7 leaves: 189, 5 leaves: 177; 5 leaves",
        "189, 177, 335; |T| = 5",
    ),
    (ROWS | {"prompt": "Two fleets."}, "BBRR", "(b) Fleet 2: -0.8, fleet 1: 0.25"),
    (ROWS, "RRRR", "r: 0.25 -0.8 | p: 0.75 0.8", "a .75 .8\nb .25 -.8"),
    (LEAVES, "RR", "R: 9.5  L: 5.5"),
    (CHANNELS | {"ask": "regions"}, "RR", "web, not web", "R2 = {agent}, R1 channel=web"),
    (COSTS, "BBBR", "(b) the 5-leaf tree"),
)
def test_labels_decide(fields, answer, expected):
    assert verdicts(fields, answer) == expected


@table(
    (CHANNELS, "UU", "mail = 3, shop = 11", "post = 3, phone = 11", "R3 = 3, R4 = 11"),
    (CHANNELS, "RU", "web = 3, shop = 11"),
    (CHANNELS, "RU", "web = 3, agent = 11, shop = 5"),
    (CHANNELS, "UB", "web = 3, web = 11"),
    (LEAVES, "UU", "row 1: 5.5, row 2: 9.5", "leaf 3: 5.5, leaf 4: 9.5"),
    (ONE, "U", "p = 0.25", "loss = 0.25", "odds = 0.25", "(c) 0.25"),
    (ONE, "U", "gradient = 0.25", "dL/dF = 0.25", "-r = 0.25", "2r = 0.25", "F = 0.25"),
    (ONE | {"ask": "formula"}, "U", "∂ℓ/∂F = y - p", "-r = y - p"),
    (BOTH, "UU", "residual and probability: 0.75, 0.25"),
    (SCORES | {"row": 4}, "U", "F_0(4) = 9.5"),
    (STUMP | {"ask": "threshold"}, "U", "y < 2.5"),
    (BOTH, "RU", "p = 0.75, r = 0.25, -0.25"),
)
def test_a_label_that_fits_no_box_is_never_ignored(fields, answer, expected):
    assert verdicts(fields, answer) == expected


@table(
    (STUMP, "RRRB", "2.5, 5.5, 9.5"),
    (STUMP, "UUBB", "5.5, 9.5"),  # They could be the leaves, so they are not called wrong.
    (STUMP, "RUUU", "2.5, and the rest is on paper"),
    (STUMP, "URRB", "x < 2.5: 5.5, x >= 2.5: 9.5"),
    (WEIGHTS, "UURRUR", "rows 2 and 5 ought to be 1/4, the rest 1/8"),
    (STUMP, "UUUU", "2.5, 5.5, 9.5, 16, 3"),
    (STUMP, "RURR", "2.5, dunno, 9.5, 16", "2.5, left: ?, right: 9.5, 16"),
    (COSTS | {"leaves": [3, 2, 1]}, "URUB", "T1 = 335, T2 = 132, T3 = 129"),
    (LEAVES, "UU", "left - 5.5, right - 9.5"),
)
def test_a_value_is_wrong_only_if_its_box_is_sure(fields, answer, expected):
    assert verdicts(fields, answer) == expected


@table(
    (RSS, "R", "the RSS is 1", "about 1", "I got 1", "RSS = 0.5 + 0.5 = 1", "1 in total"),
    (RSS, "R", "1, because each leaf has 0.5", "total RSS: 1.0"),
    (RSS, "U", "1 because 0.5 + 0.5. Actually 2"),
    (ONE, "R", "the negative gradient is 0.25", "-dL/dF = 0.25", "1 - p = 0.25"),
    (RSS, "U", "not 1", "at most 1", "twice 1", "1 or 2", "more than 1", "1 thousand", "RSS < 1"),
    (RSS, "U", "minus 1", "1 (or 2)", "1, 2", "1 k", "In 1", "1 squared", "1 since it is 1 or 2"),
    ({"counts": ["3, 1 | 1, 3", "2, 4 | 2, 0"], "ask": "best_split"}, "U", "not 2", "1 or 2"),
)
def test_words_round_a_value(fields, answer, expected):
    assert verdicts(fields, answer) == expected


@table(
    (REGIONS, "RRR", "km < 5, km >= 5 and age < 40, km >= 5 and age >= 40"),
    (REGIONS, "RRR", "R3: km > 5, age > 40; R2: km > 5, age < 40; R1: km < 5"),
    (REGIONS, "RRR", "km in (-inf, 5); (-inf, 40) x [5, inf); age ∈ [40, ∞) and km ∈ [5, ∞)"),
    (RSS | {"ask": "regions"}, "RR", "(-inf, 2.5), [2.5, inf)", "x < 2.5 and x >= 2.5"),
    (
        RSS | {"ask": "threshold"},
        "R",
        "(-inf, 2.5)",
        "split at x = 2.5",
        "2.5 (midpoint of 2 and 3)",
    ),
    (REGIONS | {"ask": "threshold"}, "W", "age = 5", "split at age 5"),
    (
        ONE | {"ask": "formula"},
        "R",
        "y - p(x)",
        "y_i - p_i",
        "r_i = y_i − p̂(x_i)",
        r"y - \hat{p}_i",
    ),
    (ONE | {"ask": "formula"}, "R", "r = y - p, where p = 1/(1 + e^-F)", "the residual is y - p"),
    ({"loss": "poisson", "ask": "formula"}, "R", "y - μ(x)", "y_i - mu_i"),
)
def test_textbook_notation(fields, answer, expected):
    assert verdicts(fields, answer) == expected


def test_a_note_says_what_to_type_in_the_students_terms():
    (left, _) = marks(LEAVES, "1, 2, 3")
    assert plain_text(left.note).endswith("commas between them: left leaf, right leaf.")
    assert "Type one such as 0.25" in plain_text(marks(ONE, "dunno")[0].note)


@pytest.mark.parametrize("fields", [ROWS, STUMP, ROUNDS, CHANNELS, REGIONS, WEIGHTS, COSTS])
def test_keys_under_their_boxes_labels_are_right_in_any_order(fields):
    one = problem(**fields)
    keys = {
        box.label: str(one.subject.values(box.asked.askable)[box.asked.item]) for box in one.boxes
    }
    backwards = dict(reversed(keys.items()))
    in_one_cell = "\n".join(f"{label}: {key}" for label, key in backwards.items())
    assert set(verdicts(fields, backwards) + verdicts(fields, in_one_cell)) == {"R"}


WORDS = [
    "(",
    ")",
    "[",
    "]",
    ",",
    ";",
    ":",
    "=",
    "(a)",
    "b)",
    "1.",
    "and",
    "or",
    "left",
    "R2",
    "x",
    "<",
    "2.5",
    "5.5",
    "9",
    "rows",
    "the",
    "rest",
    "F_1",
    "c(",
    "/",
    "-",
    "\n",
    "é",
]


@given(st.sampled_from([STUMP, ROUNDS, REGIONS, OPTIONS]), st.lists(st.sampled_from(WORDS)))
def test_any_text_gives_a_verdict_for_each_box(fields, words):
    assert len(verdicts(fields, " ".join(words))) == len(problem(**fields).boxes)
