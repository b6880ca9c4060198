import gc
from random import Random

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

gc.set_threshold(200_000)  # Frequent collections of SymPy's objects would slow every test.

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


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A command with no --seed draws a new one each time, from the same series in every run."""
    seeds = Random(0)
    monkeypatch.setattr("srmcalc.practice.order.Random", lambda: seeds)
