"""Break the source at random places with Cosmic Ray's operators, and list what no test notices.

Each mutant is tried in a copy of the checkout, against tests that `.coverage` says reach its line.
docs/architecture.md gives the commands.
"""

import difflib
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from coverage import CoverageData

PACKAGES = ("problems", "answers", "marking", "classroom", "trees", "losses")
MOST_TESTS = 400  # For one mutant. So a survivor may yet fail the whole suite.
SECONDS = 400


class Mutant(NamedTuple):
    path: Path
    line: int
    source: str

    def difference(self) -> str:
        lines = difflib.ndiff(self.path.read_text().splitlines(), self.source.splitlines())
        return "\n".join(line for line in lines if line[0] in "+-")


def mutants(paths: list[Path], random: Random) -> Iterator[Mutant]:
    """One mutant for each place that has any, in random order. Annotations are left alone."""
    classes = map(plugins.get_operator, sorted(plugins.operator_names()))
    operators = [one() for one in classes if not one.arguments()]
    places = [
        (path, number, node)
        for path in paths
        for number, node in enumerate(ast_nodes(get_ast(path.read_text())))
    ]
    for path, number, node in random.sample(places, len(places)):
        ways = [(one, n) for one in operators for n, _ in enumerate(one.mutation_positions(node))]
        if ways and not is_in_an_annotation(node):
            operator, way = random.choice(ways)
            tree = get_ast(path.read_text())
            copy = list(ast_nodes(tree))[number]
            siblings = copy.parent.children
            index = next(n for n, one in enumerate(siblings) if one is copy)
            siblings[index : index + 1] = filter(None, [operator.mutate(copy, way)])
            yield Mutant(path, node.start_pos[0], tree.get_code())


def is_in_an_annotation(node) -> bool:
    while parent := node.parent:
        before = node.get_previous_sibling()
        if before == "->" or (before == ":" and parent.type in ("tfpdef", "annassign")):
            return True
        node = parent
    return False


def tests_for(mutant: Mutant, coverage: CoverageData) -> list[str]:
    """The tests that run its line, and then others that run its file.

    A line that runs once, at import or under a cache, is put down to only one of the tests that
    rely on it. Each test function has one of its cases tried before any has a second.
    """
    by_line = coverage.contexts_by_lineno(str(mutant.path.resolve()))
    of_the_line = tests_in(by_line.get(mutant.line, ()))
    tests = sorted(tests_in(chain(*by_line.values())))
    Random(0).shuffle(tests)
    own, cases = f"tests/{mutant.path.parts[1]}", defaultdict(count)
    turns = {test: next(cases[test.partition("[")[0], test in of_the_line]) for test in tests}
    tests.sort(key=lambda test: (test not in of_the_line, turns[test], not test.startswith(own)))
    return tests[:MOST_TESTS] or [own]


def tests_in(contexts: Iterable[str]) -> set[str]:
    return {context.rpartition("|")[0] for context in contexts if context}


def is_caught(mutant: Mutant, tests: list[str]) -> bool:
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(".", copy, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
        Path(copy, mutant.path).write_text(mutant.source)
        command = [sys.executable, "-m", "pytest", "-x", "-n0", "--tb=no", *tests]
        settings = {"cwd": copy, "env": os.environ | {"PYTHONPATH": copy}, "timeout": SECONDS}
        try:
            return subprocess.run(command, capture_output=True, **settings).returncode != 0
        except subprocess.TimeoutExpired:
            return True


def main(size: int, seed: str) -> None:
    paths = sorted(path for name in PACKAGES for path in Path("srmcalc", name).rglob("*.py"))
    sample = list(islice(mutants(paths, Random(seed)), size))
    coverage = CoverageData()
    coverage.read()
    tests = [tests_for(mutant, coverage) for mutant in sample]
    caught = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for mutant, was_caught in zip(sample, pool.map(is_caught, sample, tests), strict=True):
            caught += was_caught
            if not was_caught:
                print(f"{mutant.path}:{mutant.line}\n{mutant.difference()}", flush=True)
    print(f"{caught} of {len(sample)} were caught.")


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
