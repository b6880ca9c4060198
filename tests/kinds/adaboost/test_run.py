"""AdaBoost against the algorithm as a textbook states it, in plain Python."""

from fractions import Fraction
from math import exp, log, log10, sqrt
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import exact, floats, problem, refusal, run, run_json, unwrapped, verdicts, write

from srmcalc.kinds.registry import kind_named
from srmcalc.marking.keys import keys_of
from srmcalc.maths.sentences import plain_text


def by_the_book(xs, ys, rounds):
    """Each round's error, vote, new weights and scores."""
    weights, scores = [Fraction(1, len(ys))] * len(ys), [0] * len(ys)
    for _ in range(rounds):
        stumps = [
            [side if x <= cut else -side for x in xs]
            for cut in sorted(set(xs))[:-1]
            for side in (1, -1)
        ]
        errors = [
            sum(w for w, h, y in zip(weights, one, ys, strict=True) if h != y) for one in stumps
        ]
        error, outputs = min(errors), stumps[errors.index(min(errors))]
        if not 0 < error < 0.5:
            yield error, None, None, None
            return
        vote = log((1 - error) / error) / 2
        rows = zip(weights, outputs, ys, strict=True)
        weights = [w / (2 * error if h != y else 2 - 2 * error) for w, h, y in rows]
        scores = [score + vote * h for score, h in zip(scores, outputs, strict=True)]
        yield error, vote, weights, scores


@given(
    st.lists(st.tuples(st.integers(0, 7), st.sampled_from([-1, 1])), min_size=2, max_size=9),
    st.sampled_from([("half", 1), ("full", 2)]),
)
def test_every_round(rows, convention):
    (xs, ys), (name, scale) = map(list, zip(*rows, strict=True)), convention
    assume(len(set(xs)) > 1 and len(set(ys)) > 1)
    subject = problem(vote=name, data={"x": xs, "y": ys}, rounds=4, ask="error").subject
    found = subject.as_json()
    for ours, (error, vote, weights, scores) in zip(
        found["rounds"], by_the_book(xs, ys, 4), strict=True
    ):
        assert ours["error"]["exact"] == str(error)
        if vote:
            assert ours["alpha"]["value"] == pytest.approx(scale * vote)
            assert exact(ours["next_weights"]) == list(map(str, weights))
            assert floats(ours["F"]) == pytest.approx([scale * one for one in scores], abs=1e-12)
    if not found["stopped"]:
        assert subject.run.shares_of_the_residuals() == pytest.approx(list(map(float, weights)))


def test_a_long_run_goes_on_in_decimals():
    xs, ys = list(range(300)), [1 if x * x % 17 < 8 else -1 for x in range(300)]
    write("data.csv", "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(xs, ys, strict=True)))
    found = run_json("adaboost data.csv --rounds 80 --test data.csv")
    expected = [float(error) for error, *_ in by_the_book(xs, ys, 2)]
    assert floats(one["error"] for one in found["rounds"][:2]) == pytest.approx(expected)
    assert "weights" not in found["rounds"][0]
    missed = sum(label != y for label, y in zip(found["classes"], ys, strict=True))
    assert found["rounds"][-1]["test_error"]["value"] == pytest.approx(missed / 300)


FOUR = '--x "1, 2, 3, 4"'


@pytest.mark.parametrize(
    ("options", "stopped", "alphas", "classes", "words"),
    [
        ('--y "1, 1, -1, -1"', "perfect", [None], [1, 1, -1, -1], "vote is infinite"),
        (
            '--y "1, 1, 1, -1" --tree "if x < 2.5 then -1 else 1"',
            "no-better-than-chance",
            ["-log(3)/2"],
            [-1] * 4,
            "not added",
        ),
    ],
)
def test_it_stops_and_says_why(options, stopped, alphas, classes, words):
    command = f"adaboost {FOUR} {options}"
    found = run_json(command)
    assert [one["alpha"] and one["alpha"]["exact"] for one in found["rounds"]] == alphas
    assert (found["stopped"], found["classes"]) == (stopped, classes)
    for more in ("--steps --plot --record x=2", "--summary"):
        assert words in unwrapped(run(f"{command} {more}").stdout)


@pytest.mark.parametrize(
    "options",
    [
        '--y "1, 1, 0, 1" --tree "if x < 2.5 then 1 else 0"',
        '--y "yes, yes, no, yes" --tree "if x < 2.5 then Yes else No"',
        '--y "lapse, lapse, stay, lapse" --positive lapse --tree "if x < 2.5 then +1 else -1"',
    ],
)
def test_other_codings_of_the_classes(options):
    assert (
        exact(run_json(f"adaboost {FOUR} {options}")["F"]) == ["log(3)/2"] * 2 + ["-log(3)/2"] * 2
    )


def test_levels_may_be_grouped_in_any_way():
    found = run_json('adaboost --column "zone=A, A, B, C, C, C" --y "1, 1, 1, 1, 1, -1" --rounds 1')
    assert found["rounds"][0]["error"]["exact"] == "1/3"


def test_refusals():
    assert "srmcalc adaboost" in refusal(f'boost {FOUR} --y "1, 1, -1, 1" --method adaboost')
    assert "--positive 2" in refusal(f'adaboost {FOUR} --y "1, 1, 2, 1"')
    assert "1 or -1, and not 3" in refusal(
        f'adaboost {FOUR} --y "1, 1, -1, 1" --tree "if x < 2 then 3 else 1"'
    )
    assert "no feature varies" in refusal('adaboost --x "1, 1" --y "1, -1"')


def test_the_picture_has_the_boundary():
    data = f'{FOUR} --column "z=3, 1, 4, 2" --y "1, -1, 1, 1"'
    assert "boundary" in run(f"adaboost {data} --plot --plot-file a.svg").stdout
    assert "Round 1: its stump" in Path("a.svg").read_text(encoding="utf-8")


STUMP = {"kind": "adaboost", "data": {"x": [1, 2, 3, 4, 5], "y": [1, 1, -1, 1, -1]}}
STUMP["trees"] = ["if x < 2.5 then 1 else -1"]  # It misses row 4, so ε = 0.2 and e^α = 2.
TWO = STUMP | {"trees": [*STUMP["trees"], "if x < 4.5 then 1 else -1"]}
FITTED = {"kind": "adaboost", "data": {"x": [1, 2, 3, 4, 5], "y": [1, 1, 1, -1, 1]}, "rounds": 1}
SLIPS = [
    ("other-vote", STUMP, "alpha", log(4)),
    ("other-vote", STUMP | {"vote": "full"}, "alpha", log(2)),
    ("other-vote", STUMP, "normaliser", 1.6),
    ("other-vote", STUMP | {"row": 4}, "next_weights", 0.2 * 4 / (0.2 * 4 + 0.8 / 4)),
    ("unweighted-error", TWO, "error", 0.2),
    ("not-normalised", STUMP | {"row": 4}, "next_weights", 0.2 * exp(log(2))),
    ("wrong-rows-raised", STUMP | {"row": 4}, "next_weights", 0.1 / (0.1 + 4 * 0.4)),
    ("vote-upside-down", STUMP, "alpha", log(0.25) / 2),
    ("log-base-10", STUMP, "alpha", log10(4) / 2),
    ("overlooked-row", STUMP | {"trees": ["if x < 1.5 then 1 else -1"]}, "error", 0.2),
    ("equal-votes", TWO | {"row": 1}, "F", 2),
    ("wrong-split", FITTED, "error", 0.4),
]


@pytest.mark.parametrize(("mistake", "fields", "ask", "value"), SLIPS)
def test_a_mistake_is_named(mistake, fields, ask, value):
    mark = keys_of(problem(**fields, ask=ask))[0].mark(f"{value:.6g}")
    said = {mistaken.mistake: plain_text(mistaken.explain()) for mistaken in mark.mistaken_values}
    assert mark.verdict == "wrong" and said[mistake].startswith("You")


def test_every_mistake_is_tested():
    assert {mistaken[0] for mistaken in SLIPS} == {
        one.id for one in kind_named("adaboost").mistakes
    }


def test_a_slip_is_followed_through_and_rounding_is_carried():
    fields = STUMP | {"ask": ["error", "alpha", "normaliser"]}
    normaliser = 0.2 * sqrt(7 / 3) + 0.8 / sqrt(7 / 3)
    assert verdicts(fields, [0.3, f"{log(7 / 3) / 2:.4f}", f"{normaliser:.4f}"]) == "WFF"
    assert verdicts(TWO | {"ask": "F", "row": 3}, "0.28") == "R"
    assert verdicts(TWO | {"ask": "classes"}, "1, +1, 1, 1, -1") == "RRRRR"


TWO_ROUNDS = 'adaboost --x "1, 2, 3, 4, 5" --y "yes, yes, no, yes, no" --rounds 2'


@pytest.mark.parametrize(("vote", "scale"), [("half", 1), ("full", 1 / 2)])
def test_the_pseudo_residual_shown_is_the_slope_of_the_loss_shown(vote, scale):
    score = run_json(f"{TWO_ROUNDS} --vote {vote}")["F"][0]["value"]
    slope = (exp(-scale * (score + 1e-6)) - exp(-scale * (score - 1e-6))) / 2e-6
    assert f"1 {score:.4f} {-slope:.4f}" in unwrapped(run(f"{TWO_ROUNDS} --vote {vote}").stdout)


def test_the_result_gives_classes_in_the_labels_of_the_data():
    assert "3 3 no log(7/4) ≈ 0.5596 yes wrong" in unwrapped(
        run(f"{TWO_ROUNDS} --vote full").stdout
    )
