"""Whole commands, whose results were worked out apart from srmcalc. Marks are model-labelled.

A case gives `files`, commands to run `before`, and its own `args`. It expects an `exit` status,
words in `stdout` or `stderr`, words that a file `holds` or `lacks`, and values at paths into the
`json`. With `or_refused`, a refusal in those words will do instead.
"""

import json
from pathlib import Path

import pytest
import sympy
from support import ROOT, write
from typer.testing import CliRunner

from srmcalc.cli.app import app

CASES = {
    f"{path.stem}-{case['id']}": case
    for path in sorted((ROOT / "tests/fixtures/cases").glob("*.json"))
    for case in json.loads(path.read_text("utf-8"))
}


def outcome(case):
    for name, content in case.get("files", {}).items():
        write(name, *([content] if isinstance(content, str) else content))
    last = case["args"] + ["--format", "json"] * ("json" in case)
    for args in [*case.get("before", []), last]:
        typed, wide = case.get("stdin", ""), {"COLUMNS": "100"}
        result = CliRunner().invoke(app, args, typed, wide, catch_exceptions=False)
        if result.exit_code:
            break
    return result


def found_at(node, path):
    if not path:
        return node
    if path[0] == "*":
        return [found_at(item, path[1:]) for item in node]
    return found_at(node[int(path[0]) if isinstance(node, list) else path[0]], path[1:])


def check(found, expected, tolerance):
    is_a_value = isinstance(found, dict) and "value" in found
    match expected:
        case list():
            for pair in zip(found, expected, strict=True):
                check(*pair, tolerance)
        case {"any": allowed}:
            assert found in allowed
        case {"has": member}:
            assert member in found
        case str() if is_a_value:
            gap = sympy.sympify(f"({found['exact']}) - ({expected})", rational=True)
            assert abs(gap.evalf(60)) < 1e-45
        case int() | float() if is_a_value or isinstance(found, float):
            number = found["value"] if is_a_value else found
            assert number == pytest.approx(expected, rel=tolerance, abs=tolerance)
        case _:
            assert found == expected


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    case = CASES[name]
    result = outcome(case)
    if result.exit_code == 2 and "or_refused" in case:
        assert all(word in result.stderr.lower() for word in case["or_refused"])
        return
    statuses = case.get("exit", 0)
    assert result.exit_code in (statuses if isinstance(statuses, list) else [statuses])
    for stream in ("stdout", "stderr"):
        for word in case.get(stream, []):
            assert word.lower() in getattr(result, stream).lower()
    for demand in ("holds", "lacks"):
        for file, words in case.get(demand, {}).items():
            text = result.stdout if file == "stdout" else Path(file).read_text("utf-8")
            assert [word for word in words if word in text] == (words if demand == "holds" else [])
    for path, expected in case.get("json", {}).items():
        found = found_at(json.loads(result.stdout), path.split("."))
        check(found, expected, case.get("tolerance", 1e-9))
