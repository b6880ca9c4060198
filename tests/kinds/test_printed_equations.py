"""Every printed equation is true of the numbers beside it, as a reader of the text would find.

Each piece of mathematics is printed, read back, and worked out in plain Python. A letter takes the
value that the screen has last given it.
"""

import re
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from reference import LINKS, LOSSES, SETTINGS, sigmoid, slopes, value_of
from support import ROOT, loss_fields, observations, problem

import srmcalc
from srmcalc.course import pruning, slope
from srmcalc.course.lessons import lessons
from srmcalc.errors import InputError
from srmcalc.losses import catalogue
from srmcalc.losses.catalogue import by_name
from srmcalc.maths.parser import maths, parse
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Sentence, Unparsed, is_maths, pieces_of, plain_text, say
from srmcalc.maths.tokens import PROSE
from srmcalc.maths.tree import Listing, Maths, Name, Number, Relation, Sum, equation, subtrees
from srmcalc.problems.sets import read_problems
from srmcalc.views.formats import rendered
from srmcalc.views.lessons import lesson_body
from srmcalc.views.problems import hints, solution
from srmcalc.working.document import Answer, Diagram, Options, Section, Table

SCORES = ["-2.3", "0.8", "5/3", "log 3", "-log 4", "3.4"]
LONG_FRACTION = re.compile(r"(?<![\d.])(?=[\d/]{6,})\d+/\d+(?![\d.])")
ROUNDED = re.compile(r"\d\.\d{4}")
EXACT_FORM = re.compile(r"\d/\d|log|sqrt|e\^")


def walk(block):
    """Each text and table of a document, in the order in which they are read."""
    if isinstance(block, str | Maths | Sentence | Unparsed | Table):
        yield block
    elif isinstance(block, Options):
        yield from block.items.values()
    elif isinstance(block, Section | Answer | Diagram | list | tuple):
        for part in block:
            yield from walk(part)


def cells_of(table):
    return [cell for row in table.rows for cell in row]


def texts(document):
    for one in walk(document):
        yield from [*one.header, *cells_of(one)] if isinstance(one, Table) else [one]


def as_read(piece):
    return parse(as_text(piece).removeprefix("≈ ").removeprefix("+"), PROSE)


def relations_in(text):
    for piece, _ in pieces_of(text):
        is_one = isinstance(piece, Relation) and not isinstance(piece.parts[-1], Listing)
        if is_one and "→" not in piece.signs and isinstance(read := as_read(piece), Relation):
            yield read


def value_or_none(tree, known):
    with suppress(KeyError):
        return value_of(tree, known)
    return None


def check_sides(relation, known, slack):
    """How many pairs of sides were compared. Across =, numbers must agree to the last digit."""
    values = [value_or_none(part, known) for part in relation.parts]
    pairs = zip(pairwise(relation.parts), pairwise(values), relation.signs, strict=True)
    count = 0
    for sides, (left, right), sign in pairs:
        if None not in (left, right):
            has_letters = any(value_or_none(side, {}) is None for side in sides)
            allowed = 1e-3 if sign == "≈" else slack if has_letters else 1e-11
            assert left == pytest.approx(right, rel=allowed, abs=allowed / 4), as_text(relation)
            count += 1
    return count


def checked(document, known=None, slack=1e-4):
    """How many equations were checked. A sentence's opening condition, if false, excuses it."""
    count = 0
    for text in texts(document):
        for relation in relations_in(text):
            if set(relation.signs) - {"=", "≈"}:
                if value_or_none(relation, known or {}) is False:
                    break
                continue
            if relation.parts[0] == Name("u") and known:
                known = known | {Name("u"): value_of(relation.parts[1], known)}
            count += bool(check_sides(relation, known or {}, slack))
    return count


def checked_on_the_screen(document, known):
    """The same, with each letter standing for the value that was last printed for it."""
    known, count = dict(known), 0
    for one in walk(document):
        if isinstance(one, Table):
            count += sum(checked_in_a_row(one.header, row, known) for row in one.rows)
            continue
        for relation in (x for x in relations_in(one) if set(x.signs) <= {"=", "≈"}):
            first, *others = relation.parts
            value = value_or_none(others[0], known)
            if first == Name("y") or (isinstance(first, Name) and first not in known):
                known |= {} if value is None else {first: value}
            count += check_sides(relation, known, slack=1e-3)
    return count


def checked_in_a_row(header, row, settings):
    """How many of a table's headings, such as r = y - p or e^-F, are borne out by one row."""
    known, count = dict(settings), 0
    for heading, cell in zip(header, row, strict=True):
        if isinstance(heading, Maths) and isinstance(cell, Maths):
            shown = as_read(cell)
            value = value_of(shown.parts[0] if isinstance(shown, Relation) else shown, known)
            name, *formula = heading.parts if isinstance(heading, Relation) else [heading]
            expected = value_or_none([name, *formula][-1], known | settings)
            if expected is not None and (formula or not isinstance(name, Name)):
                assert value == pytest.approx(expected, rel=2e-3, abs=5e-4), as_text(heading)
                count += 1
            known[name] = value
    return count


def check_kinds_of_number(document):
    """No sum or table mixes exact forms with rounded numbers, and no long fraction stands alone."""
    for text in texts(document):
        for piece in (piece for piece, _ in pieces_of(text) if isinstance(piece, Maths)):
            for total in (part for part in subtrees(piece) if isinstance(part, Sum)):
                terms = [as_text(x) for x in total.parts if value_or_none(x, {}) is not None]
                exact = [x for x in terms if re.fullmatch(r"-?\(?\d+/\d+\)?|.*e\^.*", x)]
                assert not (exact and any(map(ROUNDED.search, set(terms) - set(exact)))), terms
            if LONG_FRACTION.search(printed := as_text(piece)):
                assert re.search(r"[=≈] -?\d+\.\d+$", printed), printed
    for table in (one for one in walk(document) if isinstance(one, Table)):
        cells = [plain_text(cell) for cell in cells_of(table) if is_maths(cell)]
        rounded = [x for x in cells_of(table) if isinstance(x, Number) and x.is_rounded]
        assert not (rounded and any(map(EXACT_FORM.search, cells))), cells


def check_every_format(document):
    """Every format has ≈ wherever the text has it, and = nowhere else."""
    signs = {"html": r">([=≈])</mo>", "markdown": r"=|\\approx", "latex": r"(?<!\\)=|\\approx"}
    for text in texts(document):
        for piece in (x for x, _ in pieces_of(text) if isinstance(x, Relation)):
            expected = [sign == "=" for sign in re.findall("[=≈]", as_text(piece))]
            for form, pattern in signs.items():
                shown = rendered([piece], form).rpartition("</style>")[2].split("\\gt{>}")[-1]
                assert [sign == "=" for sign in re.findall(pattern, shown)] == expected, form


def known_at(name, y, score):
    """Every symbol that a derivation uses, with derivatives taken numerically."""
    r = slopes(name, y, score)[0]
    link = LINKS.get(name, sigmoid if "p)" in name else LINKS["poisson"])
    link_slope = (link(score + 1e-6) - link(score - 1e-6)) / 2e-6
    values = {"y": y, "F": score, "ℓ": LOSSES[name](y, score), "r": r, "∂ℓ/∂F": -r, "-∂ℓ/∂F": r}
    values |= {"k": 0.7}
    for mean in ("p", "mu"):
        values |= {mean: link(score), f"d{mean}/dF": link_slope}
    values |= {"∂ℓ/∂p": -r / link_slope}
    return {maths(symbol): value for symbol, value in values.items()} | PARAMETERS


PARAMETERS = {Name(one.symbol): SETTINGS[one.option] for one in catalogue.PARAMETERS}


@pytest.mark.parametrize("name", LOSSES)
@given(st.integers(-1, 5), st.sampled_from(SCORES))
@settings(max_examples=20)
def test_in_a_residual(name, y, score):
    assume(name not in by_name() or by_name()[name].labels.allows(y))
    subject = observations(name, y, score)
    assume(not subject.corners[0])
    _, loss, derivative, *rest = document = subject.in_full(subject.style)
    known = known_at(name, y, subject.as_json()["rows"][0]["F"]["value"])
    assert checked([loss, derivative], known) >= 1
    assert checked_on_the_screen(rest, PARAMETERS) >= 4
    check_kinds_of_number(document)
    check_every_format(document)


@pytest.mark.parametrize("name", by_name())
@pytest.mark.parametrize("scores", [SCORES[:3], SCORES[3:5], ["1", "3", "1"]])
def test_in_several_rows(name, scores):
    ys = (*(by_name()[name].labels.classes or (4, 2)), 1)[: len(scores)]
    subject = problem(**loss_fields(name), y=list(ys), F=scores).subject
    _, _, _, *rest = document = subject.in_full(subject.style)
    assert checked_on_the_screen(rest, PARAMETERS) >= (0 if any(subject.corners) else len(ys))
    check_kinds_of_number(document)


@pytest.mark.parametrize(
    ("check", "document"),
    [
        (checked, [maths("5 - 1 + log(2) = 4 - log(2)")]),
        (checked, [maths("log(4) - 1 = 0.3863")]),
        (lambda one: checked_on_the_screen(one, {}), [say("`y = 0`, `F = 1`, `y/e^F = -1/e`")]),
        (check_kinds_of_number, [maths("1/3 - 0.5208")]),
        (check_kinds_of_number, [maths("37901/75000")]),
    ],
)
def test_a_fault_would_be_caught(check, document):
    with pytest.raises(AssertionError):
        check(document)


def test_a_long_equation_keeps_its_rounding_sign_on_a_page():
    long = equation(maths("y - F"), maths("-1 - (-log(4))"), Number("0.3863", is_rounded=True))
    assert re.findall(r">([=≈])</mo>", rendered([long], "html")) == ["=", "≈"]


@pytest.mark.sweep
@pytest.mark.parametrize("name", by_name())
@pytest.mark.parametrize("method", ["plain", "friedman", "xgboost", "lightgbm", "gbm"])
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
    rounds = one.subject.in_full(one.subject.style)
    assert checked(rounds) >= 4
    checked_on_the_screen([x for x in walk(rounds) if isinstance(x, Table)], PARAMETERS)
    check_kinds_of_number(rounds)


@pytest.mark.parametrize(
    "keys",
    [
        {"kind": "adaboost", "y": "1, 1, -1, 1, -1, -1, 1", "rounds": 5},
        {"kind": "tree", "y": "5, 6, 13, 9, 14, 31, 2", "leaves": 3, "prune": True},
        {"kind": "tree", "y": "0.512347, 0.270191, 0.733502, 3.1, 2.86, 3, 2.9", "leaves": 2},
        {"kind": "tree", "y": "a, a, b, a, b, b, a", "leaves": 3, "criterion": "entropy"},
    ],
)
def test_in_trees_and_adaboost(keys):
    document = srmcalc.solve(x="1, 2, 3, 4, 5, 6, 7", **keys).working().document
    assert checked(document) >= 2
    check_kinds_of_number(document)
    check_every_format(document)


@pytest.mark.parametrize("path", sorted((ROOT / "problems").glob("*.yaml")), ids=lambda p: p.name)
def test_in_the_bundled_solutions_and_hints(path):
    documents = [[solution(one), hints(one)] for one in read_problems([path]).problems]
    assert sum(map(checked, documents)) or path.name == "concepts.yaml"
    check_kinds_of_number(documents)
    check_every_format(documents)


def test_in_the_lessons_and_explorers():
    for lesson in lessons().values():
        assert checked(lesson_body(lesson)) or lesson.topic in ("predicting", "concepts")
    for explorer in (slope.explorer(), pruning.explorer()):
        words = [frame.words for frames in explorer.scenes.values() for frame in frames]
        assert checked(words) >= len(words)
