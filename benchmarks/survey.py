"""Time every command, and the Python interface, on a small input and on a large one.

The inputs are not those of run.py, so they show whether tuning for those has helped in general.
Each figure is a median ratio to the README's `residual`, run just before it.
Usage: python benchmarks/survey.py [PAIRS] [JOB ...]
"""

import os
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from run import RESIDUAL, SRMCALC, measure


class Job(NamedTuple):
    unit: str  # What the size counts.
    small: int
    large: int
    command: Callable[[int], list[str]]  # It also writes the input for a size.


def listed(count: int, draw: Callable[[Random], object], seed: int = 0) -> str:
    dice = Random(seed)
    return ", ".join(str(draw(dice)) for _ in range(count))


def labels(count: int, classes: str = "01") -> str:
    return listed(count, lambda dice: dice.choice(classes))


def scores(count: int, seed: int = 1) -> str:
    return listed(count, lambda dice: round(dice.gauss(0, 1.5), 2), seed)


def counts(rows: int, columns: int, seed: int = 0) -> str:
    row = (listed(columns, lambda dice: dice.randint(1, 90), seed + n) for n in range(rows))
    return " | ".join(row)


def policies(rows: int) -> str:
    dice = Random(2)
    lines = ["age,zone,premium,claims,lapsed"]
    for _ in range(rows):
        age, zone, premium = dice.randint(18, 80), dice.choice("ABCDEF"), dice.uniform(200, 900)
        claims = sum(dice.random() < 0.1 + (age < 30) * 0.2 for _ in range(3))
        lapsed = dice.random() < premium / 1500 + 0.2 * (zone in "BE")
        lines.append(f"{age},{zone},{premium:.2f},{claims},{'yes' if lapsed else 'no'}")
    Path("policies.csv").write_text("\n".join(lines))
    return "policies.csv"


def problems(count: int) -> str:
    """A problem file with five kinds of problem in turn, each with an answer that is wrong."""
    lines = ["problems:"]
    for n in range(count):
        amounts = listed(6, lambda dice: dice.randint(1, 60), n)
        data = f"data: {{x: [1, 2, 3, 4, 5, 6], y: [{amounts}]}}"
        kinds = [
            f"loss: poisson, y: {n % 4}, F: {scores(1, n)}",
            f"loss: absolute, rate: 0.5, rounds: 2, {data}, ask: F, row: 2",
            f"kind: tree, leaves: 3, {data}, ask: rss",
            f"counts: '{counts(2, 3, n)}', ask: entropy",
            "loss: logistic01, rate: 0.3, rounds: 2, ask: p, row: 1, "
            f"data: {{x: [{scores(5, n)}], y: [1, 0, {labels(3)}]}}",
        ]
        lines.append(f"- {{id: q{n}, {kinds[n % 5]}, answer: 0.41}}")
    Path("set.yaml").write_text("\n".join(lines))
    return "set.yaml"


def typed(lines: str, *command: object) -> list[str]:
    Path("input.txt").write_text(lines)
    return ours(*command)


def quiz(questions: int) -> list[str]:
    """A quiz in which each question is answered wrongly or skipped."""
    return typed("0.41\nskip\n" * questions, "quiz", "--seed", "5", "--count", questions)


def after_a_quiz(questions: int) -> list[str]:
    measure(quiz(questions))
    return ours("progress")


def ours(*arguments: object) -> list[str]:
    return [SRMCALC, *map(str, arguments)]


def python(source: str) -> list[str]:
    return [sys.executable, "-c", f"import srmcalc\n{source}"]


SOLVE = "for n in range({}): srmcalc.solve(loss='poisson', y=n % 4, F=n / 500).key"
MARK = """problem = srmcalc.solve(
    data=dict(x=[1, 2, 3, 4], y=[3, 8, 20, 26]), rate=0.5, rounds=2, ask=['leaves@1', 'mse']
)
for n in range({}): problem.mark([3 + n / 100, 23, 30 + n / 10])"""

JOBS = {
    "residual": Job(
        "rows",
        3,
        1_000,
        lambda n: ours("residual", "--loss", "logistic01", "--y", labels(n), "--F", scores(n)),
    ),
    "boost": Job(
        "rows, 30 Poisson rounds",
        12,
        50_000,
        lambda n: ours(
            "boost", policies(n), "--target", "claims", "--loss", "poisson", "--rounds", 30
        ),
    ),
    "adaboost": Job(
        "rows, 30 rounds", 12, 50_000, lambda n: ours("adaboost", policies(n), "--rounds", 30)
    ),
    "tree": Job(
        "rows, pruned", 12, 50_000, lambda n: ours("tree", policies(n), "--leaves", 30, "--prune")
    ),
    "bagging": Job(
        "trees",
        5,
        1_000,
        lambda n: ours("bagging", "--probabilities", listed(n, lambda d: round(d.random(), 2))),
    ),
    "confusion": Job("true positives", 40, 10**9, lambda n: ours("confusion", f"{n}, 7 | 9, 31")),
    "forest": Job(
        "predictors and rows",
        12,
        5_000,
        lambda n: ours("forest", "--p", n, "--m", n // 3, "--k", 2, "--n", n, "--B", 500),
    ),
    "impurity": Job(
        "splits", 2, 40, lambda n: ours("impurity", *(counts(2, 4, 2 * k) for k in range(n)))
    ),
    "calc": Job(
        "boosting runs",
        3,
        100,
        lambda n: typed(
            "".join(f"boost x=1,2,3,4 y={k},6,19,30 rounds=2\n" for k in range(n)), "calc"
        ),
    ),
    "solve": Job("problems", 5, 300, lambda n: ours("solve", problems(n))),
    "grade": Job("problems", 5, 300, lambda n: ours("grade", problems(n))),
    "grade --explain": Job("problems", 5, 300, lambda n: ours("grade", problems(n), "--explain")),
    "quiz": Job("questions", 3, 100, quiz),
    "progress": Job("questions sat", 3, 300, after_a_quiz),
    "worksheet": Job(
        "questions, with a key",
        10,
        300,
        lambda n: ours(
            "worksheet", "--seed", 5, "--count", n, "--out", "s.html", "--key", "k.html", "--force"
        ),
    ),
    "page": Job("questions", 10, 500, lambda n: ours("page", "--seed", 5, "--count", n, "--force")),
    "learn": Job("lesson", 1, 1, lambda n: ours("learn", "binomialboost")),
    "formulas": Job("sheet", 1, 1, lambda n: ours("formulas")),
    "losses": Job("list", 1, 1, lambda n: ours("losses")),
    "srmcalc.solve": Job("calls", 1, 1_000, lambda n: python(SOLVE.format(n))),
    "srmcalc.mark": Job("calls", 1, 1_000, lambda n: python(MARK.format(n))),
    "srmcalc.generate": Job(
        "questions", 3, 500, lambda n: python(f"srmcalc.generate(seed=5, count={n})")
    ),
}


def in_residuals(job: Job, size: int, pairs: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["SRMCALC_HOME"] = folder
        command = job.command(size)
        costs = [(measure(ours(*RESIDUAL)), measure(command)) for _ in range(pairs)]
    ratio = statistics.median(own.seconds / residual.seconds for residual, own in costs)
    return f"{size:,}: {ratio:.1f} ({costs[-1][1].seconds:.1f} s, {costs[-1][1].megabytes:.0f} MB)"


def main(pairs: int, names: list[str]) -> None:
    for name in names or JOBS:
        job = JOBS[name]
        figures = (in_residuals(job, size, pairs) for size in sorted({job.small, job.large}))
        print(f"{name}, {job.unit}", *figures, sep=" | ", flush=True)


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    main(int(sys.argv[1]) if sys.argv[1:] else 3, sys.argv[2:])
