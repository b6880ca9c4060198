"""What a problem's fields are taken for, and what is said of those that cannot be."""

import json
import re

import pytest
from support import refusal, run, unwrapped, verdicts, write

import srmcalc

TEN = {"loss": "squared", "y": 14, "F": 4}
ROWS = {"loss": "squared", "y": [3, 1, 2], "F": 0}
STUMP = {"loss": "squared", "x": [1, 2, 3, 4], "y": [5, 6, 9, 10], "rate": 0.5, "rounds": 1}


def loaded(**fields):
    write("set.yaml", json.dumps({"problems": [fields]}))
    return srmcalc.load("set.yaml")[0]


def error_in(**fields):
    with pytest.raises(srmcalc.InputError) as error:
        loaded(**fields)
    return error.value.message


def text_of(printable):
    return unwrapped(printable.render())


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (TEN | {"choices": [10]}, "give from 2 to 8 choices."),
        (TEN | {"choices": [1, 2]}, "exactly one choice must be right, but none is. Correct them."),
        (TEN | {"points": -0.1}, "points must be from 0 to 1e12, not -0.1."),
        (TEN | {"points": 10**12 + 1}, "points must be from 0 to 1e12, not 1000000000001."),
        (TEN | {"row": 2}, "row must be a whole number from 1 to 1, not 2."),
        (
            TEN | {"id": {"one_of": [1, 2]}},
            "id is the same for every student, so it holds no one_of.",
        ),
        (
            TEN | {"y": {"between": [1, 2], "colour": 3}},
            "one value is expected here. If it starts with [ or {, put it in quotes.",
        ),
        (
            TEN | {"kind": "residual", "counts": "1, 2"},
            "counts is a key of impurity problems, which have no loss, and not of residual "
            "problems. Remove what does not belong.",
        ),
        (
            {"kind": "residual", "counts": "1, 2"},
            "counts is a key of impurity problems, and not of residual problems. "
            "Remove what does not belong.",
        ),
        ({"prompt": "Why?"}, "loss is missing. Add it."),
        (
            TEN | {"parts": "why"},
            "parts must be a list. Start each one with `- prompt:` or `- ask:`.",
        ),
        (
            ROWS | {"rank": ["pseudo_residual", "loss"]},
            "name one quantity that has several numbers, or several with one each.",
        ),
        (
            ROWS | {"y": [1, 2], "rank": ["pseudo_residual", "loss"]},
            "name one quantity that has several numbers, or several with one each.",
        ),
        (
            ROWS | {"y": [1, 1, 2], "least": "loss"},
            "row 1 and row 2 are equal, so neither comes first.",
        ),
        (TEN | {"let": {"a": 1}, "prompt": "{{log(b)}}"}, "`let` has no name b. Choose from a."),
        (
            TEN | {"let": {"a": "b", "b": "c", "c": "a"}},
            "these names go round in a circle: a needs b needs c needs a.",
        ),
    ],
    ids=lambda one: str(one)[-40:],
)
def test_a_problem_that_is_refused(fields, message):
    assert error_in(**fields) == message


def test_only_a_varying_prompt_is_pointed_to_let():
    assert error_in(**TEN, prompt={"one_of": ["a", "b"]}).endswith("write {{name}}.")


@pytest.mark.parametrize("points", [0, 0.5, 10**12])
def test_points_may_lie_anywhere_in_their_range(points):
    assert loaded(**TEN, points=points).points == points


def test_a_row_with_no_such_value_is_refused_and_otherwise_passed_over():
    at_a_corner = {"loss": "absolute", "y": [0, 1], "F": 0, "ask": "hessian"}
    assert error_in(**at_a_corner, row=1).startswith("row 1 has no such value")
    assert list(loaded(**at_a_corner).key) == ["Hessian of row 2"]


def test_a_row_picks_from_each_quantity_that_has_several_values():
    problem = loaded(**STUMP, ask=["mse", "F"], row=3)
    assert list(map(float, problem.key.values())) == [15.3125, 4.75]


@pytest.mark.parametrize(
    ("ask", "labels"),
    [
        (["mse"], ["MSE"]),
        (["mse@1", "threshold@2"], ["(a) MSE", "(b) threshold"]),
        (["mse@1", "mse@2"], ["(a) MSE after tree 1", "(b) MSE after tree 2"]),
    ],
)
def test_a_box_names_its_part_and_its_round_only_if_there_is_another(ask, labels):
    assert list(loaded(**STUMP | {"rounds": 2}, ask=ask).key) == labels


@pytest.mark.parametrize(
    ("rows", "listed"), [(4, "row 1, row 2, row 3, row 4"), (5, "row 1, …, row 5")]
)
def test_a_long_list_of_boxes_loses_its_middle(rows, listed):
    feedback = loaded(**ROWS | {"y": [1] * rows}).mark("1, " * 9).feedback
    assert f"them: {listed}." in text_of(feedback).replace("pseudo-residual of ", "")


def test_a_tutors_solution_follows_the_last_quantity():
    problem = TEN | {"ask": ["pseudo_residual", "loss"], "solution": "Mine."}
    assert re.search(r"\(b\)[^(]*Mine\.", text_of(loaded(**problem).solution()))


def test_a_tutors_lone_key_has_no_number():
    assert list(loaded(prompt="Find it.", key=5).key) == ["value"]


def test_follow_through_is_paid_unless_a_problem_says_not():
    problem = loaded(loss="logistic01", y=1, F="log 3", ask=["p", "pseudo_residual"])
    assert problem.mark("0.6, 0.4").verdicts == ["wrong", "follow-through"]


def test_defaults_are_for_options_and_keywords_and_not_for_files():
    fields = {"x": [1, 2], "y": [0, 10], "rounds": 1, "ask": "F", "row": 2}
    assert list(srmcalc.solve(**fields).key.values()) == [1]
    assert "must state its loss" in error_in(**fields, rate=0.1)


@pytest.mark.parametrize("manner", ["plain", "exam"])
def test_the_exams_manner_has_its_own_symbols_and_decimals(manner):
    fields = STUMP | {"x": [1, 2, 3, 4], "y": [5, 6, 8, 30], "manner": manner, "ask": "F", "row": 1}
    solution = text_of(loaded(**fields).solution())
    assert ("f̂" in solution) == (manner == "exam")
    assert ("19/3" in solution) == (manner == "plain")


@pytest.mark.parametrize(
    ("limit", "letter"), [("at least", "B"), ("more than", "A"), ("at most", "B"), ("below", "A")]
)
def test_a_key_on_a_ranges_limit(limit, letter):
    assert verdicts(TEN | {"choices": ["None of the others", f"{limit} 10"]}, letter) == "R"


def test_an_option_in_words_is_shown_as_the_tutor_wrote_it():
    question = text_of(loaded(**TEN, ask="direction", choices=["Fall", "rise"]).question())
    assert "(A) Fall (B) rise" in question


class TestComparisons:
    def test_several_quantities_of_one_value_each(self):
        problem = loaded(**TEN | {"y": 5}, rank=["pseudo_residual", "loss"])
        assert problem.key == {"order": "loss < pseudo-residual"}

    def test_only_the_least_must_be_untied(self):
        assert verdicts(ROWS | {"y": [2, 1, 2], "least": "loss"}, "row 2") == "R"

    @pytest.mark.parametrize(
        ("typed", "letter"),
        [
            ("2, 3, 1", "R"),
            ("1 > 3 > 2", "R"),
            ("1 > 3 < 2", "U"),
            ("row < 3 < 1", "U"),
            ("><", "U"),
        ],
    )
    def test_an_order(self, typed, letter):
        assert verdicts(ROWS | {"rank": "loss"}, typed) == letter

    def test_each_claim_is_said_to_be_true_or_false(self):
        claims = [{"text": "It is.", "least": "loss", "is": row} for row in ("row 2", "row 1")]
        solution = text_of(loaded(**ROWS, claims=claims).solution())
        assert re.findall("I+ is (true|false)", solution) == ["true", "false"]


class TestNames:
    @pytest.mark.parametrize(
        ("let", "prompt", "shown"),
        [
            ({"a": "0.70", "b": "a"}, "{{b}}", "0.70"),
            ({"a": 1}, "{{a/4}} and {{a/3}}", "0.25 and 1/3"),
            ({"a": -2}, "It is 5 - {{a}}, or {{a}}.", "It is 5 - (-2), or -2."),
            ({"a": "city", "b": "a"}, "2 + {{b}}", "2 + city"),
            ({"a": 3}, "$\\frac{{a + 1}}{2}$", "4/2"),
            ({"a": 3}, "`1 + {{2 + 2}}`", "1 + 4"),
        ],
    )
    def test_a_value_in_a_prompt(self, let, prompt, shown):
        assert f"{shown} " in text_of(loaded(**TEN, let=let, prompt=prompt).question())

    @pytest.mark.parametrize(
        ("score", "value"), [("(a^2)", 4), ("(1 - a)", 3), ("2^(a)", 0.25), ("(3 - a) a", -10)]
    )
    def test_a_negative_value_stays_whole(self, score, value):
        problem = loaded(let={"a": -2}, loss="squared", y=0, F=score)
        assert float(problem.key["pseudo-residual"]) == -value

    def test_a_threshold_is_a_number_though_a_class_has_its_name(self):
        data = {"x": [1, 5], "y": ["low", "high"]}
        problem = loaded(
            kind="tree", let={"low": 3}, data=data, tree="if x < low then low else high"
        )
        assert list(problem.key.values()) == ["low", "high"]

    @pytest.mark.parametrize(
        ("name", "shown"), [("a", "zone = 7"), ("ab", "zone = ab"), ("a1", "zone = 7")]
    )
    def test_with_no_data_only_a_word_is_taken_for_a_level(self, name, shown):
        fields = {
            "kind": "tree",
            "tree": f"if zone = {name} then 1 else 2",
            "ask": "regions",
            "row": 1,
        }
        assert list(loaded(let={name: 7}, **fields).key.values()) == [shown]

    def test_repeated_names_in_a_bare_list_are_numbers(self):
        fields = {"kind": "tree", "x": ["low", "low", 9], "y": [1, 3, 8], "leaves": 2}
        assert list(loaded(let={"low": 3}, **fields).key.values()) == [2, 8]


class TestFiles:
    ONE = json.dumps({"title": "Mine", "problems": [TEN | {"id": "q1", "answer": 10}]})

    @pytest.mark.parametrize(
        ("files", "text", "heading"),
        [
            ("a", ONE, "Mine"),
            ("a", ONE.replace("Mine", ""), "a.yaml"),
            ("ab", ONE, "2 problem files"),
        ],
    )
    def test_the_marks_are_headed_by_a_lone_files_title(self, files, text, heading):
        for name in files:
            write(f"set/{name}.yaml", text)
        assert run("grade set").stdout.splitlines()[0] == heading

    def test_ids_may_repeat_across_files_except_for_a_class(self):
        for name in "ab":
            write(f"set/{name}.yaml", self.ONE)
        assert len(srmcalc.load("set")) == 2
        write("class.csv", "name,q1\nS1,10\n")
        assert "already used" in refusal("grade set --answers class.csv")

    def test_a_bad_file_hides_no_other_and_a_hidden_one_is_passed_over(self):
        for name, text in {"a": "[", "b": "problems: []", ".c": "[", "d.": "7"}.items():
            write(f"set/{name}.yaml", text)
        write("set/folder./e.yaml", "7")
        assert re.findall(r"Error: set/(\S+?)\.yaml", refusal("grade set")) == [
            "a",
            "b",
            "d.",
            "folder./e",
        ]

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ("students: []", "a version for each student"),
            ("title: Mine", "problems is missing"),
            ("students: []\nproblems: []", "unknown key 'students'"),
            ("shared: 1\nproblems: []", "unknown key 'shared'"),
            ("shared: &one 1\nproblems: &all 7", "problems must be a list"),
        ],
    )
    def test_the_top_of_a_file(self, text, message):
        write("set.yaml", text)
        assert message in refusal("solve set.yaml")


@pytest.mark.parametrize(
    ("before", "after", "is_kept"),
    [
        ("y: 14", "y: {between: [10, 20], step: 2}", True),
        ("y: 10", "y: {between: [10, 20], step: 2}", True),
        ("y: 20", "y: {between: [10, 20], step: 2}", True),
        ("y: 8", "y: {between: [10, 20], step: 2}", False),
        ("y: 15", "y: {between: [10, 20], step: 2}", False),
        ("y: 22", "y: {between: [10, 20], step: 2}", False),
        ("y: 24", "y: {between: [10, 20], step: 2}", False),
        ("y: 13", "y: {between: [1, 90], step: 3}", True),
        ("y: '14, 15'", "y: {between: [10, 20]}", False),
        ("y: [14]", "y: {between: [10, 20]}", False),
        ("y: [1, 2]", "y: [1, {one_of: [7, 8, 9, 2]}]", True),
        ("y: [1, 2]", "y: [1, 2, 3]", False),
        ("y: '12'", "y: [1, 2]", False),
        ("y: '2*3 + 5'", "y: '{one_of: [9, 2]}*3 + {one_of: [7, 8, 5]}'", True),
        ("y: '2*3 + 6'", "y: '{one_of: [9, 2]}*3 + {one_of: [7, 8, 5]}'", False),
        ("y: 1", "y: 1, ask: loss", False),
        ("y: 1", "let: {a: 5}, y: {between: [a, 9]}", False),
    ],
)
def test_a_handed_out_number_is_kept_if_the_new_source_could_have_drawn_it(before, after, is_kept):
    command = "worksheet --from set.yaml --students roster.csv --out hw --format tex"
    write("roster.csv", "name\nS1\n")
    for fields, exit_code in ((before, 0), (after, 0 if is_kept else 2)):
        write("set.yaml", f"problems: [{{id: q1, loss: squared, F: 0, {fields}}}]")
        result = run(command, exit_code=exit_code)
    assert is_kept or "this would change q1" in result.stderr


def test_a_between_needs_no_space_between_its_ends():
    write("set.yaml", "problems: [{loss: squared, F: 0, y: {between: [100,150]}}]")
    assert list(srmcalc.load("set.yaml")[0].key.values()) == [100]


@pytest.mark.parametrize("name", ["points", "tolerance"])
@pytest.mark.parametrize("amount", ["-0.001", "1000000000001"])
def test_points_and_tolerances_past_their_range(name, amount):
    with pytest.raises(srmcalc.InputError, match="from 0 to 1e12"):
        loaded(**TEN, **{name: amount})
