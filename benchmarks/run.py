"""Time each job beside its peer, as whole processes in alternation, and print the median ratio.

Needs the extras `peers` and `browser`, Chromium, and Linux for the memory figures.
Usage: python benchmarks/run.py [PAIRS]
"""

import csv
import json
import math
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

SRMCALC = str(Path(sys.executable).with_name("srmcalc"))
PEERS = str(Path(__file__).resolve().with_name("peers.py"))
RESIDUAL = ["residual", "--loss", "logistic01", "--y", "1", "--F", "log(3)"]
MARK_PARTS = ["grade", "parts/marking.yaml", "--answers", "parts.csv"]
PROBLEMS = 50
PEER_ANSWERS = 300  # The peer would need minutes for the whole class, so its rate is measured.


def write_class(students: int, written: Callable[[Fraction], object] = str) -> None:
    """Answers are decimals, fractions and exp forms in equal shares. About a third are wrong.

    `written` gives a score as it is typed: as a fraction, or with `float` as a decimal.
    """
    dice = random.Random(0)
    problems = [(dice.choice((0, 1)), Fraction(dice.randint(-12, 12), 4)) for _ in range(PROBLEMS)]
    lines = (
        f"- {{id: q{n}, loss: logistic01, y: {y}, F: {written(f)}}}\n"
        for n, (y, f) in enumerate(problems)
    )
    Path("set.yaml").write_text("problems:\n" + "".join(lines))

    def answer(y: int, score: Fraction) -> str:
        mistaken = score + Fraction(dice.randint(-4, 4), 4)
        used = dice.choices((score, -score, mistaken), weights=(7, 2, 1))[0]
        value, denominator = y - 1 / (1 + math.exp(-used)), dice.randint(2, 99)
        forms = [
            f"{y} - 1/(1 + exp({written(-used)}))",
            f"{y} - exp({written(used)})/(1 + exp({written(used)}))",
        ]
        fraction = f"{round(value * denominator)}/{denominator}"
        return dice.choice([f"{value:.{dice.randint(2, 6)}f}", fraction, dice.choice(forms)])

    rows = [[answer(*problem) for problem in problems] for _ in range(students)]
    with Path("class.csv").open("w", newline="") as file:
        header = ["student", *(f"q{number}" for number in range(PROBLEMS))]
        csv.writer(file).writerows([header, *([f"S{n}", *row] for n, row in enumerate(rows))])
    keys = [f"{y} - 1/(1 + exp({written(-score)}))" for y, score in problems]
    pairs = [f"{typed}\t{key}\n" for row in rows for typed, key in zip(row, keys, strict=True)]
    Path("pairs.tsv").write_text("".join(pairs[:PEER_ANSWERS]))


def write_data(rows: int) -> None:
    dice = random.Random(0)
    with Path("data.csv").open("w") as file:
        file.write("a,b,c,d,e,y\n")
        for _ in range(rows):
            x = [dice.gauss(0, 1) for _ in range(5)]
            y = math.sin(2 * x[0]) + x[1] * x[2] + abs(x[3]) + dice.gauss(0, 0.3)
            file.write(",".join(f"{value:.5f}" for value in (*x, y)) + "\n")


def time_other_losses(boost: list[str], pairs: int) -> None:
    """The same rows in three classes, by their y; and then under typed losses."""
    header, *lines = Path("data.csv").read_text().splitlines()
    rows = (line.rpartition(",") for line in lines)
    classes = (f"{x},{(float(y) > 0.2) + (float(y) > 1.4)}" for x, _, y in rows)
    Path("classes.csv").write_text("\n".join([header, *classes]))
    job = ["boost", "classes.csv", *boost[2:], "--loss", "multinomial"]
    print(
        "three classes: {:.2f} of sklearn's time {}".format(*beside(job, "sklearn_classes", pairs))
    )
    for loss in ("(y - F)^2/2", "log(cosh(y - F))", "(y - F)^4", "|y - F|"):
        ratio, times = beside([*boost, "--loss", loss], boost, pairs)
        print(f"{loss}: {ratio:.1f} times the named squared loss {times}")


def write_slow_corners() -> dict[str, tuple[list[str], list[str]]]:
    """Jobs that are easy to make slow, each with the plain job that it is held against."""
    dice = random.Random(0)
    lines = [",".join(str(dice.randint(0, 999)) for _ in range(41)) for _ in range(201)]
    header = ",".join(f"c{number}" for number in range(41))
    for rows in (200, 201):
        Path(f"{rows}.csv").write_text("\n".join([header, *lines[:rows]]))
    amounts = [[dice.uniform(0, 10**5) for _ in range(6)] for _ in range(10_000)]
    for name, cell in {"plain.csv": "{:.2f}", "money.csv": '"${:,.2f}"'}.items():
        body = (",".join(map(cell.format, row)) for row in amounts)
        Path(name).write_text("\n".join(["a,b,c,d,e,y", *body]))
    problems = []
    for number in range(1_000):
        score = (number - 500) / 100
        answer = 1 - 1 / (1 + math.exp(dice.choices((-score, score), weights=(2, 1))[0]))
        problems.append(f"- {{loss: logistic01, y: 1, F: {score}, answer: {answer:.4f}}}\n")
    Path("many.yaml").write_text("problems:\n" + "".join(problems))
    Path("one.yaml").write_text("problems:\n" + problems[0])
    return {
        "200 rows of 40 features, against 201": (["boost", "200.csv"], ["boost", "201.csv"]),
        "cells like $1,234.56, against plain": (["boost", "money.csv"], ["boost", "plain.csv"]),
        "1,000 distinct problems, against one": (["grade", "many.yaml"], ["grade", "one.yaml"]),
    }


def write_homework(students: int) -> None:
    """Ten problems with drawn numbers, and a class whose every answer has to be diagnosed."""
    scores = ", ".join(str(tenths / 10) for tenths in range(-20, 21))
    targets = ", ".join(f"{{one_of: [{y}, {y + 1}, {y + 3}]}}" for y in (2, 5, 11, 14))
    kinds = [
        f"loss: logistic01, y: {{one_of: [0, 1]}}, F: {{one_of: [{scores}]}}",
        f"loss: squared, rate: 0.1, rounds: 1, row: 1, data: {{x: [1, 2, 3, 4], y: [{targets}]}}",
    ]
    lines = (f"- {{id: q{number}, {kinds[number % 2]}}}\n" for number in range(1, 11))
    Path("homework.yaml").write_text("problems:\n" + "".join(lines))
    dice = random.Random(0)
    rows = [["student", *(f"q{number}" for number in range(1, 11))]]
    rows += [[f"S{n}", *(f"{dice.random():.3f}" for _ in range(10))] for n in range(students)]
    Path("answers.csv").write_text("\n".join(map(",".join, rows)))


def time_homework(pairs: int) -> None:
    mark = ["grade", "hw/marking.yaml", "--answers", "answers.csv"]
    write = ["worksheet", "--students", "answers.csv", "--out", "hw", "--force", "--seed", "1"]
    write += ["--format", "yaml"]
    for name, options in {"one_of": ["--from", "homework.yaml"], "generated": []}.items():
        write_homework(150)
        shutil.rmtree("hw", ignore_errors=True)
        ratio, times = beside([*write, *options], mark, pairs)
        seconds = measure([SRMCALC, *write, *options]).seconds
        write_homework(1_500)
        longer, _, memory = measure([SRMCALC, *write, *options])
        print(f"writing a homework, {name}: {ratio:.1f} times marking it {times}")
        print(f"  at ten times the size: {longer / seconds:.1f} times, {memory:.0f} MB")


def write_class_with_parts(students: int, has_two_rounds: bool) -> None:
    """Six problems in parts, a version for each student, and 15% of the values wrong.

    With two rounds, the boosting problem has five rows, and a wrong value is any share from 0.5 to
    0.9 of the right one.
    """

    def drawn(*lows: int) -> str:
        return ", ".join(f"{{one_of: {[low + step for step in range(6)]}}}" for low in lows)

    scores = [tenths / 10 for tenths in range(-20, 21) if tenths]
    r = "pseudo_residual"
    stump = f"data: {{x: [1, 2, 3, 4], y: [{drawn(2, 5, 14, 19)}]}}"
    problems = [
        f"loss: logistic01, y: {{one_of: [0, 1]}}, F: {{one_of: {scores}}}, ask: [p, {r}]",
        f"loss: huber, delta: 4, y: [{drawn(1, 9, 20)}], F: 10, ask: [raw_residual, {r}]",
        f"loss: squared, rate: 0.1, rounds: 1, {stump}, ask: [threshold, leaves, F]",
        f"kind: tree, leaves: 2, {stump}, ask: [threshold, leaves, rss]",
        f"counts: '{drawn(20, 5)} | {drawn(4, 30)}', ask: [node_gini, gini]",
        f"leaves: [5, 3, 1], rss: [{drawn(40, 70, 200)}], alpha: 22, ask: [penalised_cost, size]",
    ]
    if has_two_rounds:
        data = f"data: {{x: [1, 2, 3, 4, 5], y: [{drawn(2, 5, 14, 19, 30)}]}}"
        problems[2] = f"loss: squared, rate: 0.1, rounds: 2, {data}, ask: [leaves@1, {r}@2, mse]"
    lines = (f"- {{id: q{number}, {one}}}\n" for number, one in enumerate(problems, 1))
    shutil.rmtree("parts", ignore_errors=True)
    Path("parts.yaml").write_text("problems:\n" + "".join(lines))
    Path("roster.csv").write_text("student\n" + "".join(f"S{n}\n" for n in range(students)))
    measure(
        [
            SRMCALC,
            "worksheet",
            "--from",
            "parts.yaml",
            "--students",
            "roster.csv",
            "--out",
            "parts",
            "--seed",
            "1",
        ]
    )
    Path("parts.csv").write_text("student,q1\n" + "".join(f"S{n},\n" for n in range(students)))
    blank = subprocess.run([SRMCALC, *MARK_PARTS, "--format", "json"], capture_output=True)
    dice, cells = random.Random(0), defaultdict(lambda: defaultdict(list))
    for result in json.loads(blank.stdout)["results"]:
        mistaken = 1.0
        if dice.random() < 0.15:
            mistaken = dice.uniform(0.5, 0.9) if has_two_rounds else dice.choice((-1, 0.5, 1.2, 2))
        cells[result["student"]][result["id"]].append(f"{result['key']['value'] * mistaken:.4g}")
    with Path("parts.csv").open("w", newline="") as file:
        rows = ([student, *map(", ".join, own.values())] for student, own in cells.items())
        csv.writer(file).writerows([["student", *cells["S0"]], *rows])


def write_problems(count: int) -> None:
    scores = (number / count for number in range(1, count + 1))
    lines = (f"- {{loss: logistic01, y: 1, F: {score}, answer: 0.3}}\n" for score in scores)
    Path("distinct.yaml").write_text("problems:\n" + "".join(lines))


def time_marking(pairs: int) -> None:
    """Jobs in which every problem is different, each against one `residual`."""
    for has_two_rounds, clock in ((False, "seconds"), (True, "processor_seconds")):
        write_class_with_parts(200, has_two_rounds)
        ratio, times = beside(MARK_PARTS, RESIDUAL, pairs, clock)
        memory = measure([SRMCALC, *MARK_PARTS]).megabytes
        name = "two rounds" if has_two_rounds else "one round"
        print(f"200 students in parts, {name}: {ratio:.1f} residuals {times}, {memory:.0f} MB")
    write_problems(1_000)
    ratio, times = beside(["grade", "distinct.yaml"], RESIDUAL, pairs, clock="processor_seconds")
    print(f"1,000 problems answered 0.3: {ratio:.1f} residuals in processor time {times}")
    write_problems(5_000)
    print(f"5,000 problems: {measure([SRMCALC, 'grade', 'distinct.yaml']).megabytes:.0f} MB")


def time_calc(pairs: int) -> None:
    """300 different worked residuals in one process, against the shorter script for each."""
    lines = (f"loss=logistic01 y={number % 2} F=log {number + 2}\n" for number in range(300))
    Path("input.txt").write_text("".join(lines))
    ratio, times = beside(["calc"], "derive", pairs)
    Path("input.txt").unlink()
    print(f"300 residuals through calc: {300 / ratio:.0f} times as fast {times}")


def write_subtrees(count: int) -> list[str]:
    """The options for a table of subtrees, of which every one is best at some α."""
    sizes = range(count, 0, -1)
    errors = ((count - size) ** 2 + 100 for size in sizes)
    return ["--leaves", ", ".join(map(str, sizes)), "--rss", ", ".join(map(str, errors))]


def time_pruning(pairs: int) -> None:
    """Two jobs whose work could grow with the square of their size."""
    header, *lines = Path("data.csv").read_text().splitlines()
    for rows in (200, 250):
        Path(f"first{rows}.csv").write_text("\n".join([header, *lines[:rows]]))
    jobs = [["tree", f"first{n}.csv", "--leaves", "8", "--folds", str(n)] for n in (200, 250)]
    print("a fold for each of 200 rows: {:.1f} times 250 rows {}".format(*beside(*jobs, pairs)))
    jobs = [["pruning", *write_subtrees(count), "--alpha", "50"] for count in (900, 90)]
    print("pruning 900 subtrees: {:.1f} times 90 {}".format(*beside(*jobs, pairs)))


# The slowest stop of a slider, from the input until the frame after it has been painted.
SLIDE = """async (slider) => {
  const times = [];
  for (let stop = 0; stop <= slider.max; stop++) {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0)));
    const started = performance.now();
    slider.value = stop;
    slider.dispatchEvent(new Event("input"));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0)));
    times.push(performance.now() - started);
  }
  return Math.max(...times);
}"""


def time_page(pairs: int) -> None:
    """Making a page, and using it on a phone whose processor is four times slower."""
    for options in (["--srm", "--count", "300"], []):
        job = ["page", *options, "--seed", "1", "--force"]
        ratio, times = beside(job, RESIDUAL, pairs)
        page = Path("practice.html").absolute()
        print(f"page {options}: {ratio:.1f} residuals {times}, {page.stat().st_size / 1e6:.2f} MB")
        cost = measure([SRMCALC, *job])
        print(f"  it keeps {cost.processor_seconds / cost.seconds:.1f} cores busy")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        seconds, slides = [], defaultdict(list)
        for _ in range(pairs):
            tab = browser.new_page(viewport={"width": 360, "height": 740})
            tab.context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            started = time.perf_counter()
            tab.goto(f"{page.as_uri()}#practice")
            tab.locator("[name=option]").first.wait_for()
            seconds.append(time.perf_counter() - started)
            for explorer in ("slope", "rounds", "pruning"):
                tab.goto(f"{page.as_uri()}#explore/{explorer}")
                slides[explorer].append(tab.get_by_role("slider").evaluate(SLIDE))
            tab.close()
    print(f"  its first question is ready in {statistics.median(seconds):.2f} s")
    for explorer, own in slides.items():
        print(f"  the slowest stop of the {explorer} slider takes {statistics.median(own):.0f} ms")


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def measure(command: list[str]) -> Cost:
    """Run a command, which reads the file input.txt as standard input if there is one."""
    started = time.perf_counter()
    with open("input.txt" if Path("input.txt").exists() else os.devnull) as typed:  # noqa: PTH123
        process = subprocess.Popen(command, stdin=typed, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return Cost(
        time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )


def beside(
    job: list[str], peer: str | list[str], pairs: int, clock: str = "seconds"
) -> tuple[float, str]:
    """The peer is a script's name, or another job of ours."""
    other = [sys.executable, PEERS, peer] if isinstance(peer, str) else [SRMCALC, *peer]
    commands = [SRMCALC, *job], other
    _warm_up, *times = (
        [getattr(measure(command), clock) for command in commands] for _ in range(pairs + 1)
    )
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    return statistics.median(a / b for a, b in times), f"({ours:.2f} s; peer {theirs:.2f} s)"


def main(pairs: int) -> None:
    grade = ["grade", "set.yaml", "--answers", "class.csv"]
    boost = ["boost", "data.csv", "--method", "friedman", "--rounds", "100"]
    write_data(10_000)
    for peer in ("derive", "derive_in_general"):
        print("residual: {1:.2f} of {0}'s time {2}".format(peer, *beside(RESIDUAL, peer, pairs)))
    for name, (job, plain) in write_slow_corners().items():
        print("{}: {:.1f} times {}".format(name, *beside(job, plain, pairs)))
    write_class(200, float)
    ratio, times = beside(grade, "simplify", pairs)
    print(
        f"grade, decimal scores: {200 * PROBLEMS / PEER_ANSWERS / ratio:.0f} times its rate {times}"
    )
    write_class(200)
    for form in ("table", "json"):
        ratio, times = beside([*grade, "--format", form], "simplify", pairs)
        print(f"grade, {form}: {200 * PROBLEMS / PEER_ANSWERS / ratio:.0f} times its rate {times}")
    for peer in ("sklearn", "lightgbm"):
        print("boost: {1:.2f} of {0}'s time {2}".format(peer, *beside(boost, peer, pairs)))
    time_other_losses(boost, pairs)
    tree = ["tree", "data.csv", "--leaves", "16"]
    print("tree: {:.2f} of sklearn's time {}".format(*beside(tree, "sklearn_tree", pairs)))
    print(
        "tree with 10 folds: {:.1f} times one {}".format(
            *beside([*tree, "--folds", "10"], tree, pairs)
        )
    )
    time_calc(pairs)
    time_pruning(pairs)
    time_page(pairs)
    time_marking(pairs)
    time_homework(pairs)
    small = [measure([SRMCALC, *job]) for job in (grade, boost)]
    write_class(2_000)
    write_data(100_000)
    for job, (seconds, *_) in zip((grade, boost), small, strict=True):
        longer, _, memory = measure([SRMCALC, *job])
        print(f"{job[0]} at ten times the size: {longer / seconds:.1f} times, {memory:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
        main(int(sys.argv[1]) if sys.argv[1:] else 7)
