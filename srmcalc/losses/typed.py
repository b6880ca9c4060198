"""A loss that is typed as a formula, and the derivation of its pseudo-residual."""

from functools import lru_cache

import sympy
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.losses.catalogue import LOG, LOGIT, PARAMETERS
from srmcalc.losses.record import Link, Loss, Teaching, corners_in
from srmcalc.losses.symbolic import Branch, Cosh, F, Log, Power, Sinh, Tanh, Y, symbolic
from srmcalc.maths.parser import maths
from srmcalc.maths.reader import pointing_at, read_formula
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tokens import formulas_in
from srmcalc.maths.tree import (
    Compound,
    Juxtaposition,
    Maths,
    Name,
    Negative,
    Number,
    Product,
    Quotient,
    Relation,
    rewrite,
    substitute,
    subtrees,
)
from srmcalc.maths.writing import exact_form, tree_of

FORMULAS = formulas_in("p", "mu", *(parameter.symbol for parameter in PARAMETERS))


@lru_cache(maxsize=100)
def typed_loss(text: str) -> Loss:
    typed = read_typed_formula(text)
    formula = rewrite(typed, _as_a_textbook_has_it)
    names = {part.name for part in subtrees(formula) if isinstance(part, Name)}
    link = _link_named(names)
    with pointing_at(text):
        residual, derivation = derive(formula, link)
    caution = _caution(text, typed)
    teaching = Teaching(
        title="Your own loss",
        derivation=derivation,
        contrast=_contrast(residual),
        readings=(*_readings(text, typed), caution),
        caution=caution,
    )
    parameters = tuple(parameter for parameter in PARAMETERS if parameter.symbol in names)
    return Loss(text, formula, residual, teaching, link=link, parameters=parameters, is_typed=True)


def read_typed_formula(text: str) -> Maths:
    formula = read_formula(text, FORMULAS)
    # Each corner can double the derivative, so they are counted before anything is built.
    if sum(map(corners_in, subtrees(formula))) > limits.FORMULA_CORNERS:
        raise InputError(
            f"a formula may use abs, sign, max, min and if at most {limits.FORMULA_CORNERS} times."
        )
    return formula


def _as_a_textbook_has_it(part: Maths) -> Maths | None:
    """A part's textbook form, if it has another: p for sigmoid(F), and yF for y*F."""
    if part == maths("sigmoid(F)"):
        return Name("p")
    if type(part) is Product:
        factors = tuple(rewrite(factor, _as_a_textbook_has_it) for factor in part.parts)
        return Juxtaposition(factors).at(part.span)
    return None


def _link_named(names: set[str]) -> Link | None:
    links = [link for link in (LOGIT, LOG) if link.quantity.name in names]
    if len(links) > 1:
        raise InputError("a loss may use p or mu, but not both.")
    return links[0] if links else None


def _readings(text: str, typed: Maths) -> list[Text]:
    """Say how each name was read, where it was not typed as it is shown."""
    shown = {
        text[slice(*part.span)].strip(): part
        for part in subtrees(typed)
        if isinstance(part, Name) and part.span
    }
    readings: list[Text] = [
        say("{typed} is read as {name}.", typed=spelling, name=name)
        for spelling, name in shown.items()
        if spelling != name.name
    ]
    if maths("sigmoid(F)") in subtrees(typed):
        readings.append(say("`sigmoid(F)` is written `p`."))
    return readings


def _caution(text: str, typed: Maths) -> str:
    """A warning for a log loss whose probability has been typed as one of the score's names."""
    if not {maths("log(F)"), maths("log(1 - F)")} <= set(subtrees(typed)):
        return ""
    span = next(part.span for part in subtrees(typed) if part == Name("F"))
    name = text[slice(*span)].strip() if span else "F"
    return f"Here {name} is the score, and not a probability. For log loss, write p in its place."


def _contrast(residual: Maths) -> Text:
    multiple = multiple_of_raw_residual(residual)
    if multiple == maths("1"):
        return say("This loss has the slope of squared error, so `r` always equals `y - F`.")
    if multiple == maths("2"):
        return say(
            "This is squared error without the half. The missing half is why `r` is doubled."
        )
    if multiple:
        return say(
            "This is squared error on another scale, so `r` is {k} times `y - F`.", k=multiple
        )
    return say("`r` follows the slope of the loss, and `y - F` does not.")


_LETTERS = {name: sympy.Symbol(name) for name in ("u", "p", "mu", *(p.symbol for p in PARAMETERS))}
# Multiplying out is quick only for a small formula with small powers.
_MOST_OPERATIONS, _HIGHEST_POWER = 40, 4

_ABOVE, _BELOW = 2, 3  # Where a Branch keeps its two cases.

Derivation = tuple[Maths, tuple[Text, ...]]  # The formula for r, and the lines that lead to it.


def derive(formula: Maths, link: Link | None) -> Derivation:
    loss = symbolic(formula, _LETTERS)
    if link and _LETTERS[link.quantity.name] in loss.free_symbols:
        return _through_the_link(loss, link)
    if F not in loss.free_symbols:
        raise InputError("a loss must depend on the score F, as in (y - F)^4.")
    if inner := _inner_function(formula):
        return _through_an_inner_function(formula, inner)
    slope, residual = _written(_tidied(loss.diff(F))), _written(_tidied(-loss.diff(F)))
    return residual, (say("`∂ℓ/∂F = {slope}`", slope=slope), _conclusion(residual))


def downhill_slope(formula: Maths, link: Link | None) -> Maths:
    """The negative of any formula's derivative in F."""
    moving = {F, *([_LETTERS[link.quantity.name]] if link else [])}
    if moving.isdisjoint(symbolic(formula, _LETTERS).free_symbols):
        return Number("0")
    return derive(formula, link)[0]


def curvature_by_cases(formula: Maths, link: Link | None) -> Maths:
    """∂²ℓ/∂F² for a loss with corners, with one formula for each of its pieces."""

    def slope_of(function: Expr) -> Expr:
        if link is None:
            return function.diff(F)
        inner_slope = symbolic(maths(link.derivative), _LETTERS)
        return function.diff(F) + function.diff(_LETTERS[link.quantity.name]) * inner_slope

    curvature = _by_cases(slope_of(slope_of(symbolic(formula, _LETTERS))))
    return rewrite(_written(curvature), _neater)


def _by_cases(expression: Expr) -> Expr:
    """The same expression with each test made once, on the outside, and each case tidied.

    A corner under a root or a log stays there, since it is what keeps that function defined.
    """
    kept = {node: sympy.Dummy("u") for node in expression.atoms(Power, Log) if node.has(Branch)}
    restored = {stand_in: node for node, stand_in in kept.items()}
    return _split(expression.xreplace(kept)).xreplace(restored)


def _split(expression: Expr) -> Expr:
    tests = {branch.args[:2] for branch in expression.atoms(Branch)}
    if not tests:
        return _tidied(expression)
    test, drift = min((one for one in tests if not one[0].has(Branch)), key=str)

    def case(side: int) -> Expr:
        chosen = expression.replace(
            lambda node: isinstance(node, Branch) and node.args[0] == test,
            lambda node: node.args[side],
        )
        return _split(chosen)

    above, below = case(_ABOVE), case(_BELOW)
    return above if above == below else Branch(test, drift, above, below)


def multiple_of_raw_residual(residual: Maths) -> Maths | None:
    """The k in r = k(y - F), if r is of that form."""
    expression = symbolic(residual, _LETTERS)
    multiple = expression.diff(Y)
    if multiple.is_Rational and multiple > 0 and _is_small(expression):
        return tree_of(multiple) if sympy.expand(expression - multiple * (Y - F)) == 0 else None
    return None


def slope_in_the_mean(formula: Maths, link: Link) -> Maths | None:
    """∂ℓ/∂p or ∂ℓ/∂mu, for a loss that depends on the score through that alone."""
    loss = symbolic(formula, _LETTERS)
    return None if loss.has(F) else _written(_tidied(loss.diff(_LETTERS[link.quantity.name])))


def _through_the_link(loss: Expr, link: Link) -> Derivation:
    """Derive r by the chain rule through p or mu. A term in F itself adds its own derivative."""
    name = link.quantity.name
    by_mean, inner_slope = loss.diff(_LETTERS[name]), maths(link.derivative)
    slope = by_mean * symbolic(inner_slope, _LETTERS) + loss.diff(F)
    residual = _written(_tidied(-slope))
    first = say(
        f"`∂ℓ/∂{name} = {{outer}}` and `d{name}/dF = {{inner}}`.",
        outer=_written(_tidied(by_mean)),
        inner=inner_slope,
    )
    chain = f"By the chain rule, `∂ℓ/∂F = ∂ℓ/∂{name} × d{name}/dF = {{slope}}`."
    if F in loss.free_symbols:
        chain = "By the chain rule, with the terms in `F` itself, `∂ℓ/∂F = {slope}`."
    return residual, (first, say(chain, slope=_written(_tidied(slope))), _conclusion(residual))


def _inner_function(formula: Maths) -> Maths | None:
    """The largest part, linear in F, through which alone the loss depends on F: y - F, say."""
    for part in list(subtrees(formula))[1:]:
        if isinstance(part, Compound) and not isinstance(part, Relation):
            rest = substitute(formula, {part: Name("u")})
            if Name("F") not in subtrees(rest):
                slope = symbolic(part, _LETTERS).diff(F)
                if not slope.has(F, Branch):
                    return part
    return None


def _through_an_inner_function(formula: Maths, inner: Maths) -> Derivation:
    outer = substitute(formula, {inner: Name("u")})
    outer_slope = _tidied(symbolic(outer, _LETTERS).diff(_LETTERS["u"]))
    inner_slope = symbolic(inner, _LETTERS).diff(F)
    in_u = _written(_tidied(-outer_slope * inner_slope))
    residual = rewrite(substitute(in_u, {Name("u"): inner}), _neater)
    return residual, (
        say("Let `u = {inner}`, so that `ℓ = {outer}`.", inner=inner, outer=outer),
        say(
            "Then `∂ℓ/∂u = {outer}` and `du/dF = {inner}`.",
            outer=tree_of(outer_slope),
            inner=tree_of(inner_slope),
        ),
        say("By the chain rule, `r = -∂ℓ/∂u × du/dF = {residual}`.", residual=residual),
    )


def _neater(tree: Maths) -> Maths | None:
    """The same without a double negative, and with a(1/b) as a/b."""
    match tree:
        case Negative((Negative((part,)),)):
            return rewrite(part, _neater)
        case Negative((Product((Negative((first,)), *others)) as product,)):
            return rewrite(product.with_parts((first, *others)), _neater)
        case Product((*factors, Quotient((Number("1"), below)))) if factors:
            above = tree.with_parts(tuple(factors)) if factors[1:] else factors[0]
            return rewrite(Quotient((above, below)), _neater)
    return None


def _conclusion(residual: Maths) -> Text:
    return say("So `r = -∂ℓ/∂F = {residual}`.", residual=residual)


def _written(expression: Expr) -> Maths:
    """The expression as a syntax tree, with 1 - p where SymPy would have p - 1."""
    complement = sympy.Symbol("q")
    tree = tree_of(expression.xreplace({_LETTERS["p"] - 1: -complement}))
    return substitute(tree, {Name(complement.name): maths("1 - p")})


def _tidied(expression: Expr) -> Expr:
    """The shortest of a few rearrangements. SymPy's own `simplify` may never finish."""
    for sinh in expression.atoms(Sinh):
        expression = expression.subs(sinh / Cosh(*sinh.args), Tanh(*sinh.args))
    if expression.has(Branch):
        forms = [expression, _by_cases(expression)]
    elif _is_small(expression):
        rearrangements = (sympy.factor_terms, sympy.factor, sympy.expand)
        forms = [expression, *(rearranged(expression) for rearranged in rearrangements)]
    else:
        return expression
    return min(forms, key=lambda form: len(exact_form(form)))


def _is_small(expression: Expr) -> bool:
    exponents = [power.exp for power in expression.atoms(sympy.Pow)]
    has_small_powers = all(one.is_Rational and abs(one) <= _HIGHEST_POWER for one in exponents)
    has_short_numbers = all(max(abs(x.p), x.q) < 10**6 for x in expression.atoms(sympy.Rational))
    is_short = sympy.count_ops(expression) <= _MOST_OPERATIONS
    return has_small_powers and has_short_numbers and is_short
