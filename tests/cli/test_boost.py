from pathlib import Path

import pytest
from support import exact, floats, refusal, run, run_json, unwrapped, write

INLINE = 'boost --x "1, 2, 3, 4" --y "2, 4, 10, 12"'
CLEAN = "age,zone,y\n1.5,E,2\n2.5,E,4\n3.5,18-25,10\n4.5,18-25,12\n"


def test_json():
    write("new.csv", "X\n2,4\n2.5\n")
    result = run_json(INLINE + " --rounds 1 --predict new.csv")
    (one,) = result["rounds"]
    assert exact(one["pseudo_residual"]) == ["2", "4", "10", "12"] and one["tie"] is False
    assert [(leaf["rule"], leaf["rows"], leaf["value"]["exact"]) for leaf in one["leaves"]] == [
        ("x < 2.5", [1, 2], "3"),
        ("x >= 2.5", [3, 4], "11"),
    ]
    assert exact(result["predictions"]) == ["3/10", "11/10"]


def test_the_working_shows_each_step():
    output = unwrapped(run(INLINE + " --rounds 1").stdout)
    for words in (
        "the RSS is (2 - 7)^2 + (4 - 7)^2 + (10 - 7)^2 + (12 - 7)^2 = 68",
        "x < 2.5 1, 2 3 2 x ≥ 2.5 3, 4 11 2 4 64 chosen",
        "68 - 4 = 64",
        "(2 + 4)/2 = 3",
        "0 + 0.1 × 11",
    ):
        assert words in output
    assert r"\frac{2+4}{2}" in run(INLINE + " --format markdown").stdout


def test_long_runs_are_summarised_and_go_on_in_decimals():
    result = run_json(INLINE + " --rounds 60")
    assert "F" not in result["rounds"][0] and exact(result["F"]) == [None] * 4
    assert len(run_json(INLINE + " --rounds 11 --steps")["rounds"][0]["F"]) == 4
    assert "of 60 rounds" in unwrapped(run(INLINE + " --rounds 60").stdout)


def test_ties_and_a_rising_loss_are_pointed_out():
    assert "There was a tie" in run("boost --x 1,2,3 --y 0,5,0 --rounds 1").stdout
    assert "loss rose in round 1" in run(INLINE + ' --loss "(y-F)^4" --rounds 1').stdout


def test_picking_columns_and_classes():
    write("d.csv", "status,kids,z\nLapsed,0,1\nlapsed,3+,2\nKept,1,3\nKept,2,4\n")
    command = "boost d.csv --target Status --features kids --loss logisticpm1 --rounds 1 --rate 1"
    assert "--text" in refusal(command + " --positive lapsed")
    assert "--positive" in refusal(command.replace("kids", "z"))
    assert floats(run_json(command + " --text kids --positive lapsed")["F"]) == [
        0.5,
        0.5,
        -0.5,
        -0.5,
    ]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("x,y\n1,0\n2,-1\n", "--loss logistic01", "line 3, column y: under logistic01"),
        ("x,y\n1,1\n2,1\n", "--loss logistic01 --method friedman", "same label"),
        ("x,y\n1,1\n2,-1\n", "--loss hinge --method friedman", "use plain"),
        ("x,y\n1,1\n2,900\n", "--loss poisson --method plain --rate 1", "smaller rate"),
        (CLEAN, "--leaves 2 --depth 2", "only one of --leaves and --depth"),
        (CLEAN, "--rate 1.5", "at most 1"),
        (CLEAN, "--l2 1", "has no such penalty"),
        (CLEAN, "--target yy", "Did you mean y?"),
        (CLEAN, "--predict new.csv", "no training row has zone = Q"),
        (CLEAN, "--x 1", "either a data file"),
    ],
)
def test_bad_data_is_placed(text, options, words):
    write("d.csv", text)
    write("new.csv", "zone,age\nQ,1\n")
    assert words in refusal(f"boost d.csv {options}")


def test_pictures():
    output = run(INLINE + " --rounds 20 --plot --plot-file fit.svg").stdout
    assert "After 5 rounds" in output and "Training MSE by round" in output
    assert "<svg" in Path("fit.svg").read_text()


STUMP = "data: {x: [1, 2], y: [10, 50]}, rate: 0.1, trees: [{if: x <= 1, then: 10, else: 50}]"
MEDIANS = "data: {x: [1, 2, 3, 4, 5, 6], y: [1, 6, 8, 12, 15, 45]}, rate: 1, rounds: 1"


@pytest.mark.parametrize(
    ("fields", "right", "wrong", "mistake"),
    [
        (f"loss: squared, {STUMP}", "[1, 5]", "[10, 50]", "no-shrinkage"),
        (f"loss: squared, {STUMP}", "[1, 5]", "[5, 1]", "wrong-leaf"),
        (f"loss: squared, {STUMP}", "[1, 5]", "[31, 35]", "wrong-start"),
        (f"loss: squared, {STUMP}, method: friedman", "[31, 35]", "[1, 5]", "wrong-start"),
        (f"loss: squared, {STUMP}", "[1, 5]", "[9, 45]", "prediction-for-residual"),
        (f"loss: squared, {STUMP}, ask: pseudo_residual", "[9, 45]", "[-9, -45]", "sign-flip"),
        (f"loss: squared, {STUMP}, ask: raw_residual", "[9, 45]", "[-9, -45]", "sign-flip"),
        (
            f"loss: squared, {STUMP}, predict: {{x: [7, 0]}}, ask: predictions",
            "[5, 1]",
            "[1, 5]",
            "wrong-leaf",
        ),
        (f"loss: absolute, {MEDIANS}, ask: leaves", "[-4, 5]", "[-5, 14]", "mean-leaf"),
        (f"loss: absolute, {MEDIANS}, ask: leaves", "[-4, 5]", "[-1, 1]", "mean-leaf"),
    ],
)
def test_boosting_mistakes(fields, right, wrong, mistake):
    write("p.yaml", f"problems:\n- {{{fields}, answer: {right}}}\n- {{{fields}, answer: {wrong}}}")
    results = run_json("grade p.yaml")["results"]
    assert [result["verdict"] for result in results] == ["right", "right", "wrong", "wrong"]
    assert all(mistake in result["mistakes"] for result in results[2:])
    said = unwrapped(run("grade p.yaml --explain").stdout)
    assert "You " in said and mistake not in said


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("data: {x: [1], y: [1]}, rounds: 1", "state its rate"),
        ("data: {x: [1], y: [1]}, rate: 1", "state its rounds"),
        ("data: {x: [1]}, rate: 1, rounds: 1", "no column y"),
        ("data: {x: [1, 2], y: [1]}, rate: 1, rounds: 1", "x has 2 values but y has 1"),
        ("data: {z: [North]}, rate: 1, trees: {if: z = Nrth, then: 1, else: 2}", "mean North?"),
        ("data: {z: [N]}, rate: 1, trees: {if: z = N and w = E, then: 1, else: 2}", "one column"),
        (f"{STUMP}, rounds: 2", "trees gives 1"),
        (STUMP.replace("x <= 1", "z <= 1"), "unknown column 'z'"),
        (STUMP.replace(", else: 50", ""), "else is missing"),
    ],
)
def test_bad_boosting_problems(fields, words):
    write("p.yaml", f"problems:\n- {{loss: squared, {fields}}}")
    assert words in refusal("solve p.yaml")
