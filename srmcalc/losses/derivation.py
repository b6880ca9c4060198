"""The pseudo-residual of a typed loss, by the chain rule, tidily written."""

import sympy
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.exact.forms import exact_form, tree_of
from srmcalc.losses.catalogue import PARAMETERS
from srmcalc.losses.record import Link
from srmcalc.losses.symbolic import Branch, Cosh, F, Sinh, Tanh, Y, symbolic
from srmcalc.notation.parser import maths
from srmcalc.notation.sentences import Text, say
from srmcalc.notation.tree import Compound, Maths, Name, Relation, substitute, subtrees

_LETTERS = {name: sympy.Symbol(name) for name in ("u", "p", "mu", *(p.symbol for p in PARAMETERS))}
# Multiplying out is quick only for a small formula with small powers.
_MOST_OPERATIONS, _HIGHEST_POWER = 40, 4

Derivation = tuple[Maths, tuple[Text, ...]]  # The formula for r, and the lines that lead to it.


def derive(formula: Maths, link: Link | None) -> Derivation:
    loss = symbolic(formula, _LETTERS)
    if link and _LETTERS[link.quantity.key] in loss.free_symbols:
        return _through_the_link(loss, link)
    if F not in loss.free_symbols:
        raise InputError("a loss must depend on the score F, as in (y - F)^4.")
    if inner := _inner_function(formula):
        return _through_an_inner_function(formula, inner)
    slope, residual = _written(_tidied(loss.diff(F))), _written(_tidied(-loss.diff(F)))
    return residual, (say("`∂ℓ/∂F = {slope}`", slope=slope), _conclusion(residual))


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
    return None if loss.has(F) else _written(_tidied(loss.diff(_LETTERS[link.quantity.key])))


def _through_the_link(loss: Expr, link: Link) -> Derivation:
    """∂ℓ/∂F = ∂ℓ/∂p × dp/dF, and so for mu. A term in F itself adds its own derivative."""
    name = link.quantity.key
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
    residual = substitute(in_u, {Name("u"): inner})
    return residual, (
        say("Let `u = {inner}`, so that `ℓ = {outer}`.", inner=inner, outer=outer),
        say(
            "Then `∂ℓ/∂u = {outer}` and `du/dF = {inner}`.",
            outer=tree_of(outer_slope),
            inner=tree_of(inner_slope),
        ),
        say("By the chain rule, `r = -∂ℓ/∂u × du/dF = {residual}`.", residual=residual),
    )


def _conclusion(residual: Maths) -> Text:
    return say("So `r = -∂ℓ/∂F = {residual}`.", residual=residual)


def _written(expression: Expr) -> Maths:
    """With 1 - p, where SymPy would have p - 1."""
    complement = sympy.Symbol("q")
    tree = tree_of(expression.xreplace({_LETTERS["p"] - 1: -complement}))
    return substitute(tree, {Name(complement.name): maths("1 - p")})


def _tidied(expression: Expr) -> Expr:
    """The shortest of a few rearrangements. SymPy's own `simplify` may never finish."""
    for sinh in expression.atoms(Sinh):
        expression = expression.subs(sinh / Cosh(*sinh.args), Tanh(*sinh.args))
    if not _is_small(expression) or expression.has(Branch):
        return expression
    forms = (
        expression,
        sympy.factor_terms(expression),
        sympy.factor(expression),
        sympy.expand(expression),
    )
    return min(forms, key=lambda form: len(exact_form(form)))


def _is_small(expression: Expr) -> bool:
    exponents = [power.exp for power in expression.atoms(sympy.Pow)]
    has_small_powers = all(one.is_Rational and abs(one) <= _HIGHEST_POWER for one in exponents)
    has_short_numbers = all(max(abs(x.p), x.q) < 10**6 for x in expression.atoms(sympy.Rational))
    is_short = sympy.count_ops(expression) <= _MOST_OPERATIONS
    return has_small_powers and has_short_numbers and is_short
