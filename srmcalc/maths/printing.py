"""A syntax tree as text. The LaTeX and MathML printers share its decisions about brackets."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from srmcalc.maths.tree import (
    BLANK,
    Call,
    Cases,
    Juxtaposition,
    Listing,
    Maths,
    Name,
    Negative,
    Number,
    Percent,
    Power,
    Product,
    Quotient,
    Relation,
    Slot,
    Sum,
    Typeset,
    is_rounded,
)

_LOOSER_THAN_A_PRODUCT = Sum | Cases | Relation


@lru_cache(maxsize=10_000)  # A formula is printed to compare it, to measure it and to show it.
def as_text(tree: Maths) -> str:
    """The tree as plain text, which the parser can read back."""
    return _TEXT.print(tree)


class Printer:
    """Prints text. A subclass changes the marks that are made, in the methods at the end."""

    stacks_fractions = False

    def print(self, tree: Maths) -> str:
        match tree:
            case Number(digits):
                return self.number(digits)
            case Name(name) | Slot(name):
                return self.name(name)
            case Negative((part,)):
                return self.row(self.minus(), self._after_a_sign(part))
            case Sum(terms):
                return self.row(*self._terms(terms))
            case Product():
                return self.row(*self._factors(tree))
            case Quotient((top, bottom)):
                return self.fraction(top, bottom)
            case Power((base, exponent)):
                return self.power(self.enclosed(base, unless=self._is_an_atom(base)), exponent)
            case Percent((part,)):
                return self.row(self.enclosed(part, unless=self._is_an_atom(part)), self.name("%"))
            case Call((inside,), "abs"):
                return self.brackets(self.print(inside), "||", inside)
            case Call((inside,), "sqrt"):
                return self.root(inside)
            case Call((inside, base), "log"):
                return self.row(self.logarithm(base), self.enclosed(inside))
            case Call(arguments, function):
                return self.row(self.function(function), self.print(Listing(arguments, "()")))
            case Listing(items, brackets):
                listed = self.row(self.comma().join(map(self.print, items)))
                return self.brackets(listed, brackets, tree) if brackets else listed
            case Cases((value, condition, otherwise)):
                first = self.enclosed(value, unless=not isinstance(value, Cases))
                when = self.word("if"), self.print(condition), self.comma()
                return self.row(first, *when, self.word("else").lstrip(), self.print(otherwise))
            case Relation():
                return self.row(*self._sides(tree)).strip()
            case Typeset():
                return self.typeset(tree)
        raise TypeError(tree)

    def enclosed(self, tree: Maths, unless: bool = False) -> str:
        return self.print(tree) if unless else self.brackets(self.print(tree), "()", tree)

    def _after_a_sign(self, tree: Maths) -> str:
        needs_brackets = isinstance(tree, _LOOSER_THAN_A_PRODUCT) or starts_with_minus(tree)
        return self.enclosed(tree, unless=not needs_brackets)

    def _terms(self, terms: tuple[Maths, ...]) -> Iterator[str]:
        if terms[0] == BLANK:  # A number that is written with its plus sign.
            yield from (self.plus(), self.print(Sum(terms[1:])))
            return
        yield self.enclosed(terms[0], unless=not isinstance(terms[0], Cases | Relation))
        for term in terms[1:]:
            if isinstance(term, Negative):
                yield self.operator("-") + self._after_a_sign(term.parts[0])
            else:
                yield self.operator("+") + self._after_a_sign(term)

    def _factors(self, product: Product) -> Iterator[str]:
        factors = product.parts
        is_implicit = isinstance(product, Juxtaposition)

        def is_bare(factor: Maths, is_first: bool) -> bool:
            if isinstance(factor, _LOOSER_THAN_A_PRODUCT):
                return False
            if isinstance(factor, Quotient) and is_implicit:
                return is_first and self.stacks_fractions  # 1/2y could be read two ways.
            return is_first or not starts_with_minus(factor)

        bare = [is_bare(factor, index == 0) for index, factor in enumerate(factors)]
        yield self.enclosed(factors[0], unless=bare[0])
        for index, (before, factor) in enumerate(pairwise(factors), 1):
            runs_on = bare[index] and _starts_with_a_digit(factor)
            if not is_implicit or runs_on or (bare[index - 1] and self._ends_open(before)):
                yield self.operator("×")
            elif bare[index] and not (bare[index - 1] and _may_touch(before, factor)):
                yield self.gap()
            yield self.enclosed(factor, unless=bare[index])

    def _sides(self, relation: Relation) -> Iterator[str]:
        yield self.print(relation.parts[0])
        for sign, side in zip(signs_of(relation), relation.parts[1:], strict=True):
            yield self.operator(sign) + self.print(side)

    def _is_an_atom(self, tree: Maths) -> bool:
        if isinstance(tree, Number):
            return "e" not in tree.digits.lower()
        return isinstance(tree, Name | Slot | Call | Listing)

    def _ends_open(self, tree: Maths) -> bool:
        """Whether a factor written next might be taken for more of an exponent or divisor."""
        match tree:
            case _ if self.stacks_fractions:
                return False
            case Power((_, exponent)):
                return _is_a_bare_exponent(exponent)
            case Negative((*_, last)) | Product((*_, last)):
                return self._ends_open(last)
        return isinstance(tree, Quotient)

    def typeset(self, tree: Typeset) -> str:
        return tree.text

    def number(self, digits: str) -> str:
        return digits

    def name(self, name: str) -> str:
        return name

    def function(self, name: str) -> str:
        return name

    def word(self, word: str) -> str:
        return f" {word} "

    def operator(self, sign: str) -> str:
        return f" {sign} "

    def minus(self) -> str:
        return "-"

    def plus(self) -> str:
        return "+"

    def comma(self) -> str:
        return ", "

    def gap(self) -> str:
        return " "

    def row(self, *pieces: str) -> str:
        return "".join(pieces)

    def brackets(self, inside: str, pair: str, around: Maths) -> str:
        return pair[0] + inside + pair[1]

    def fraction(self, top: Maths, bottom: Maths) -> str:
        top_is_bare = not isinstance(top, _LOOSER_THAN_A_PRODUCT) and not _ends_in_a_fraction(top)
        bottom_is_bare = isinstance(bottom, Number | Name | Slot | Call | Power)
        return f"{self.enclosed(top, top_is_bare)}/{self.enclosed(bottom, bottom_is_bare)}"

    def power(self, base: str, exponent: Maths) -> str:
        return f"{base}^{self.enclosed(exponent, unless=_is_a_bare_exponent(exponent))}"

    def logarithm(self, base: Maths) -> str:
        return f"log_{self.enclosed(base, unless=isinstance(base, Number))}"

    def root(self, inside: Maths) -> str:
        return f"sqrt({self.print(inside)})"


def signs_of(relation: Relation) -> Iterator[str]:
    """A relation's signs as they are printed. Beside a rounded number, = becomes ≈."""
    for sign, (left, right) in zip(relation.signs, pairwise(relation.parts), strict=True):
        nearest = right.parts[0] if isinstance(right, Relation) else right
        yield "≈" if sign == "=" and (is_rounded(left) or is_rounded(nearest)) else sign


def starts_with_minus(tree: Maths) -> bool:
    if isinstance(tree, Product | Quotient):
        return starts_with_minus(tree.parts[0])
    return isinstance(tree, Negative)


def _starts_with_a_digit(tree: Maths) -> bool:
    if isinstance(tree, Product | Quotient | Power | Percent):
        return _starts_with_a_digit(tree.parts[0])
    return isinstance(tree, Number)


def _ends_in_a_fraction(tree: Maths) -> bool:
    if isinstance(tree, Negative | Product):
        return _ends_in_a_fraction(tree.parts[-1])
    return isinstance(tree, Quotient)


def _is_a_bare_exponent(tree: Maths) -> bool:
    unsigned = tree.parts[0] if isinstance(tree, Negative) else tree
    return isinstance(unsigned, Number | Name | Slot) and unsigned != BLANK


def _may_touch(before: Maths, after: Maths) -> bool:
    """Whether two factors need no space between them, as in 2y and yF, but not y mu or 2 e."""
    while isinstance(before, Negative):
        before = before.parts[0]
    if isinstance(after, Power) and isinstance(after.parts[0], Sum):
        return True
    if isinstance(after, Listing):
        return True
    if isinstance(after, Power):
        after = after.parts[0]
    if not isinstance(after, Name) or after.name == "e":
        return False
    if isinstance(before, Name):
        return before.name + after.name in ("yF", "kF", "yu")
    return isinstance(before, Number)


_TEXT = Printer()
