"""What the values of one script say of each other: its mistakes, its doubts and its ties."""

import re

import pytest
from support import feedback, marked, marks, run, run_json, unwrapped, verdicts, write, write_rows

from srmcalc.maths.sentences import plain_text

STUMP = {"loss": "squared", "x": [1, 2, 3, 4], "y": [5, 6, 9, 12], "rate": 0.5, "rounds": 1}
LOGIT = {"loss": "logistic01", "y": 1, "F": "log 3"}


def named(fields, answer):
    return [mark.mistakes for mark in marks(fields, answer)]


def waiting(fields, answer):
    return [mark.may_yet_follow for mark in marks(fields, answer)]


class TestEvidence:
    SCORES = STUMP | {"ask": "F"}  # 2.75, 2.75, 5.25 and 5.25; without shrinkage, twice that.

    @pytest.mark.parametrize(
        ("answer", "is_named"),
        [
            ("5.5, 5.5, 10.5, 10.5", True),
            ("5.5, 5.5, 77, 78", True),
            ("5.5, 76, 77, 78", False),  # More rows contradict the mistake than bear it out.
            ("5.5, 5.5, 10.5, 5.25", False),
            ("5.5, -, -, -", True),
            ("5.5, what, why, 77", True),
            ("5.5, 3, 5, 77", True),  # A rough value says nothing either way.
        ],
    )
    def test_a_mistake_that_all_rows_share_must_be_borne_out(self, answer, is_named):
        assert ("no-shrinkage" in named(self.SCORES, answer)[0]) == is_named

    def test_a_right_earlier_step_disproves_a_mistake_that_would_have_spoilt_it(self):
        fields = {"loss": "gamma", "y": 1200, "F": 3, "ask": ["mu", "pseudo_residual"]}
        assert named(fields, ["-", "399"]) == [[], ["score-as-mean"]]
        assert named(fields, ["20.09", "399"]) == [[], []]

    def test_one_rows_own_slip_is_believed_of_a_common_mistake(self):
        assert named({"loss": "squared", "y": [3, 5], "F": 0}, "3, -5") == [[], ["sign-flip"]]

    def test_at_most_two_mistakes_are_named(self):
        # At F = 0, a flipped sign, giving p and the other label all come to 1/2.
        assert len(named({"loss": "logisticpm1", "y": -1, "F": 0}, "0.5")[0]) == 2


class TestExplanations:
    def test_a_mistake_that_was_made_elsewhere_says_where(self):
        # The sign of the exponent is lost in every row, which the right leaf's value shows.
        fields = STUMP | {"loss": "logistic01", "y": [0, 0, 1, 1], "init": 1, "ask": "leaves"}
        said = feedback(fields | {"row": 2}, f"{1 - 0.26894142:.5f}")
        assert re.search(r"\(That is row \d, at the start\.\)", said)

    def test_a_mistake_in_the_asked_row_does_not(self):
        assert "That is" not in feedback(LOGIT | {"y": [1, 1], "F": [1, 2]}, "0.269, -0.119")

    def test_a_setting_is_quoted_in_any_round(self):
        fields = STUMP | {
            "loss": "huber",
            "delta": 7,
            "init": 5,
            "ask": "pseudo_residual",
            "row": 3,
        }
        assert "and δ = 7." in feedback(fields | {"method": "plain"}, "7")


class TestDoubts:
    ALL = STUMP | {"ask": ["threshold", "leaves", "mse"]}

    @pytest.mark.parametrize(
        ("fields", "answer", "flags"),
        [
            (ALL, "what, 5.5, 10.5, 77", [False, False, False, True]),
            (ALL, "what, 7.7, 10.5, what", [False, True, False, False]),
            (ALL, "1.5, what, what, what", [False] * 4),
            (ALL, "what, 0, 0, 77", [False, False, False, True]),
            (ALL | {"rounds": 2, "ask": ["threshold@1", "mse@2"]}, "what, 77", [False, True]),
            (ALL | {"rounds": 2, "ask": ["threshold@2", "mse@1"]}, "what, 77", [False, False]),
            (ALL | {"ask": ["threshold", "gain"]}, "what, 77", [False, True]),
            (ALL | {"ask": ["threshold", "pseudo_residual@1"], "row": 1}, "what, 77", [False] * 2),
        ],
    )
    def test_a_miss_waits_only_for_an_unread_value_that_it_could_follow(
        self, fields, answer, flags
    ):
        assert waiting(fields, answer) == flags

    def test_in_a_long_run_any_later_value_could_follow(self):
        fields = {"loss": "squared", "x": range(250), "y": range(250), "rate": 0.5, "rounds": 90}
        assert waiting(fields | {"ask": ["mse@89", "mse@90"]}, "what, 77") == [False, True]

    def test_nothing_waits_where_a_problem_pays_no_follow_through(self):
        fields = self.ALL | {"follow_through": False}
        assert not any(waiting(fields, "what, 5.5, 10.5, 77"))

    @pytest.mark.parametrize(("separator", "letter"), [(";", "U"), (",", "W")])
    def test_a_point_may_part_thousands_only_where_commas_are_decimal(self, separator, letter):
        write("set.yaml", "problems: [{id: q1, loss: squared, y: 1234, F: 0}]")
        write_rows("class.csv", ["name", "q1"], ["S1", "1.234"], delimiter=separator)
        assert marked("set.yaml --answers class.csv")[0] == {"S1": letter}

    @pytest.mark.parametrize(("cell", "letter"), [("4-Jan", "R"), ("Jan-26", "U"), ("(0.25)", "U")])
    def test_what_a_spreadsheet_made(self, cell, letter):
        write("set.yaml", "problems: [{id: q1, loss: logistic01, y: 1, F: log 3}]")
        write("class.csv", f"name,q1\nS1,{cell}")
        assert marked("set.yaml --answers class.csv")[0] == {"S1": letter}


class TestFollowThrough:
    def test_the_note_names_the_one_wrong_value_that_matters(self):
        fields = STUMP | {"ask": ["leaves", "F"]}
        notes = [plain_text(mark.note) for mark in marks(fields, "7, 13, 3.5, 3.5, 6.5, 6.5")]
        assert ["left leaf" in one for one in notes[2:]] == [True, True, False, False]

    @pytest.mark.parametrize(
        ("mu", "r", "letters"),
        [
            ("21.3", "3.72", "WF"),  # A mu of 21.28 would give this.
            ("21.3", "3.76", "WW"),
            ("21", "4.02", "WW"),  # A whole number was not rounded.
            ("2.1", "22.92", "WW"),  # Nor were two figures.
            ("24.1", "0.92", "WW"),
            ("24.1", "0.905", "WF"),
            ("24.1", "0.920", "WW"),  # Over 1% out.
        ],
    )
    def test_more_figures_may_lie_behind_a_wrong_value(self, mu, r, letters):
        fields = {"loss": "poisson", "y": 25, "F": 1, "ask": ["mu", "pseudo_residual"]}
        assert verdicts(fields, [mu, r]) == letters

    def test_a_negative_value_is_work_though_a_zero_is_not(self):
        fields = STUMP | {"ask": ["init", "F"], "init": "mean", "row": 1}
        assert verdicts(fields, "-4, 0.75") == "WF"

    def test_two_equal_leaves_are_no_work_where_their_keys_differ(self):
        assert verdicts(STUMP | {"ask": ["leaves", "F"]}, "7, 7, 3.5, 3.5, 3.5, 3.5") == "WWWWWW"

    def test_the_leaves_follow_from_a_wrong_threshold_and_not_from_a_rounded_one(self):
        fields = {"kind": "tree", "x": [1, 1.001, 1.002, 2], "y": [0, 2, 9, 11], "leaves": 2}
        fields |= {"ask": ["threshold", "leaves"]}
        assert verdicts(fields, "1.5, 11/3, 11") == "WFF"
        assert verdicts(fields, "1.00, 0, 22/3") == "RWW"

    def test_a_wrong_threshold_is_written_as_the_working_writes_one(self):
        assert "at x < 1.5," in feedback(STUMP | {"ask": "threshold"}, "x <= 1.5")

    def test_a_right_formula_is_not_followed_to_another_value_at_a_corner(self):
        fields = {"loss": "absolute", "y": 3, "F": 3, "ask": ["formula", "pseudo_residual"]}
        assert verdicts(fields, ["1 if y > F, else -1", "-1"]) == "RW"


class TestTies:
    def test_a_leaf_that_a_tied_tree_lacks_is_not_right_for_it(self):
        fields = {"kind": "tree", "x": [1, 2, 3], "y": [0, 1, 2], "depth": 1, "ask": "leaves"}
        assert [verdicts(fields, typed) for typed in ("0, 1.5", "0.5, 2", "0, 2")] == [
            "RR",
            "RR",
            "RW",
        ]

    def test_only_a_value_that_the_tie_changes_is_told_of_it(self):
        fields = {"kind": "tree", "x": [1, 2, 3], "y": [0, 1, 2], "leaves": 2}
        results = marks(fields | {"ask": ["threshold", "rss", "leaves"]}, "2.5, 0.5, 0.5, 77")
        assert ["tie" in plain_text(mark.note) for mark in results] == [True, False, True, False]


class TestScores:
    def test_a_paper_of_no_points_scores_nothing(self):
        write("set.yaml", "problems: [{loss: squared, y: 1, F: 0, points: 0, answer: 1}]")
        assert run_json("grade set.yaml")["score"]["percent"] == 0

    def test_a_percentage_keeps_six_places(self):
        write("set.yaml", "problems: [{loss: squared, y: [1, 2, 3], F: 0, answer: [1, 7, 8]}]")
        assert run_json("grade set.yaml")["score"]["percent"] == 33.333333

    def test_a_quiz_leaves_out_what_only_a_tutor_could_mark(self):
        parts = "[{ask: pseudo_residual}, {prompt: 'Why?', points: 3}]"
        write("set.yaml", f"problems: [{{loss: squared, y: 1, F: 0, parts: {parts}, answer: 1}}]")
        assert run_json("grade set.yaml")["score"]["possible"] == 4
        assert "1 of 1 question" in run("quiz --from set.yaml", "1\n").stdout

    def test_an_overruled_part_no_longer_counts_as_a_mistake(self):
        write(
            "set.yaml",
            "problems: [{id: q1, loss: logistic01, y: 1, F: log 3, ask: [loss, pseudo_residual]}]",
        )
        write("class.csv", 'name,q1\nS1,"-0.2877, -0.25"')
        write("review.csv", "student,problem,part,typed,points,comment\nS1,q1,a,,0.5,\n")
        gradebook = run(
            "grade set.yaml --answers class.csv --review review.csv --format csv"
        ).stdout
        assert gradebook.strip().endswith("wrong sign-flip reviewed")


@pytest.mark.parametrize(
    ("problem", "typed", "is_a_step"),
    [
        ("y: 1, F: log 3", "p = 0.75", True),
        ("y: 1, F: log 3", "0.75 = 3/4", False),
        ("y: 1, F: log 3", "so x = 0.75", False),
        ("y: 1, F: log 3", "r = 0.25", False),
        ("y: [1, 0], F: [log 3, 0], ask: pseudo_residual", "p = 0.75, 0.5", True),
    ],
)
def test_a_quiz_takes_a_line_for_a_step_only_if_it_names_one(problem, typed, is_a_step):
    write("set.yaml", f"problems: [{{loss: logistic01, {problem}}}]")
    said = unwrapped(run("quiz --from set.yaml", f"{typed}\nquit\n").stdout)
    assert bool(re.search(r"\bis right\b", said)) == is_a_step
