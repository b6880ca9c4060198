import json
import shlex
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from srmcalc.cli.app import app

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Every test runs in an empty folder, at 80 columns, away from real saved progress."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SRMCALC_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)


def run(command, typed="", exit_code=0):
    result = CliRunner().invoke(app, shlex.split(command), input=typed, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def run_json(command, typed="", exit_code=0):
    return json.loads(run(command + " --format json", typed, exit_code).stdout)


def unwrapped(text):
    return " ".join(text.split())


def refusal(command):
    return unwrapped(run(command, exit_code=2).stderr)


def exact(values):
    return [value["exact"] for value in values]


def floats(values):
    return [value["value"] for value in values]


def write(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
