"""Exact, step-by-step gradient boosting and decision trees, for exam practice.

The Python interface is `solve`, `load`, `generate` and `grade`. It is loaded on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from srmcalc.errors import InputError

if TYPE_CHECKING:
    from srmcalc.api import (
        ClassMarks,
        Marks,
        Printable,
        SolvedProblem,
        generate,
        grade,
        load,
        solve,
    )

__version__ = "0.4.0"
__all__ = [
    "ClassMarks",
    "InputError",
    "Marks",
    "Printable",
    "SolvedProblem",
    "generate",
    "grade",
    "load",
    "solve",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'srmcalc' has no attribute {name!r}")
        return getattr(import_module("srmcalc.api"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
