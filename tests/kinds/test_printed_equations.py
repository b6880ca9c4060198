"""Both sides of every printed equation agree, as a reader of the printed text would find.

Each piece of mathematics is printed, read back, and worked out in plain Python.
"""

from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from reference import LINKS, LOSSES, SETTINGS, sigmoid, slopes, value_of
from support import ROOT, loss_fields, observations, problem

from srmcalc.errors import InputError
from srmcalc.losses.catalogue import by_name
from srmcalc.maths.parser import maths, parse
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Sentence, Template, pieces_of
from srmcalc.maths.tokens import PROSE
from srmcalc.maths.tree import Listing, Maths, Name, Relation
from srmcalc.problems.sets import read_problems
from srmcalc.views.problems import hints, solution
from srmcalc.working.document import Diagram, Options, Section, Table

DIGITS = 12


def texts(block):
    if isinstance(block, str | Maths | Sentence | Template):
        yield block
    elif isinstance(block, Options):
        yield from block.items.values()
    elif isinstance(block, Table):
        yield from (cell for row in block.rows for cell in row)
    elif isinstance(block, Section | Diagram | list | tuple):
        for part in block:
            yield from texts(part)


def _is_one_relation(piece):
    return isinstance(piece, Relation) and not isinstance(piece.parts[-1], Listing)


def checked(document, known):
    """How many equations were checked. A sentence's opening condition, if false, excuses it."""
    count = 0
    for text in texts(document):
        pieces = (piece for piece, _ in pieces_of(text) if _is_one_relation(piece))
        for printed in (as_text(piece).removeprefix("≈ ") for piece in pieces):
            relation = parse(printed, PROSE)
            if not isinstance(relation, Relation):
                continue
            if set(relation.signs) - {"=", "≈"}:
                with suppress(KeyError):
                    if not value_of(relation, known):
                        break
                continue
            if relation.parts[0] == Name("u") and known:
                known = known | {Name("u"): value_of(relation.parts[1], known)}
            sides = []
            for part in relation.parts:
                with suppress(KeyError):
                    sides.append(value_of(part, known))
            assert sides == pytest.approx(sides[:1] * len(sides), rel=1e-4, abs=1e-4), printed
            count += len(sides) > 1
    return count


def known_at(name, y, score):
    """Every symbol that a derivation uses, with derivatives taken numerically."""
    r = slopes(name, y, score)[0]
    link = LINKS.get(name, sigmoid if "p)" in name else LINKS["poisson"])
    link_slope = (link(score + 1e-6) - link(score - 1e-6)) / 2e-6
    values = {"y": y, "F": score, "ℓ": LOSSES[name](y, score), "r": r, "∂ℓ/∂F": -r, "-∂ℓ/∂F": r}
    values |= dict(zip("δτρ", SETTINGS.values(), strict=True)) | {"k": 0.7}
    for mean in ("p", "mu"):
        values |= {mean: link(score), f"d{mean}/dF": link_slope}
    values |= {"∂ℓ/∂p": -r / link_slope}
    return {maths(symbol): value for symbol, value in values.items()}


@pytest.mark.parametrize("name", LOSSES)
@given(st.integers(-1, 5), st.sampled_from(["-2.3", "0.8", "5/3", "log 3", "-log 4", "3.4"]))
@settings(max_examples=20)
def test_in_a_residual(name, y, score):
    assume(name not in by_name() or by_name()[name].labels.allows(y))
    subject = observations(name, y, score)
    assume(not subject.corners[0])
    known = known_at(name, y, subject.as_json()["rows"][0]["F"]["value"])
    _, *sections = subject.in_full(subject.style.to(DIGITS))
    for section in sections:
        if isinstance(section, Section) and section.label.endswith("Compare"):
            section = section._replace(body=section.body[:2])  # The rest has the other labels.
        checked([section], known)
    assert checked(sections[1:3], known) >= 2


def test_a_wrong_equation_would_be_caught():
    with pytest.raises(AssertionError):
        checked([maths("5 - 1 + log(2) = 4 - log(2)")], {})


@pytest.mark.parametrize("name", [name for name in by_name() if name != "hinge"])
@pytest.mark.parametrize("method", ["friedman", "xgboost", "lightgbm", "gbm"])
@given(st.lists(st.integers(1, 9), min_size=4, max_size=5))
@settings(max_examples=3)
def test_in_boosting(name, method, numbers):
    classes = by_name()[name].labels.classes
    y = [*classes, *(classes[n % 2] for n in numbers)] if classes else [1, 7, *numbers]
    data = {"x": list(range(len(y))), "y": y}
    try:
        one = problem(**loss_fields(name), method=method, data=data, rate="1/3", rounds=2, leaves=3)
    except InputError as error:
        assert "has no rule" in error.message
        return
    rounds = one.subject.in_full(one.subject.style.to(DIGITS))
    assert checked(rounds, {}) >= 4


@pytest.mark.parametrize("path", sorted((ROOT / "problems").glob("*.yaml")), ids=lambda p: p.name)
def test_in_the_bundled_solutions_and_hints(path):
    problems = read_problems([path]).problems
    counts = [checked([solution(one, DIGITS), hints(one)], {}) for one in problems]
    assert sum(counts) or path.name == "concepts.yaml"
