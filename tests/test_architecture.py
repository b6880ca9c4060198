"""What docs/architecture.md says of the source as a whole."""

import re
from graphlib import TopologicalSorter

import grimp
from support import ROOT

SOURCES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "srmcalc").rglob("*.py")}


def test_imports_make_no_circle():
    graph = grimp.build_graph("srmcalc", cache_dir=None)
    modules = graph.modules - {"srmcalc"}  # It holds the version, and loads `api` only on use.
    needs = {one: graph.find_modules_directly_imported_by(one) & modules for one in modules}
    assert set(TopologicalSorter(needs).static_order()) == modules


def test_every_lasting_cache_is_bounded():
    unbounded = re.compile(r"^@cache\b|^\w+ = cache\(|maxsize=None", re.MULTILINE)
    assert [path.name for path, text in SOURCES.items() if unbounded.search(text)] == []
