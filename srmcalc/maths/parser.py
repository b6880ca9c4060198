"""Text to a syntax tree, by recursive descent. This is the only parser of mathematics.

    relation = cases {("=" | "<" | ...) cases}
    cases    = sum ["if" sum "<" sum [","] ["else"] cases]
    sum      = product {("+" | "-") product}
    product  = term {"*" term}
    term     = signed {"/" signed | power}                the last is 2ln3 or yF
    signed   = {"+" | "-"} power
    power    = atom ["%"] ["^" signed]
    atom     = number | name | "(" cases ")" | "|" cases "|" | frac atom atom | call
    call     = function ["_" atom] ("(" cases {"," cases} ")" | signed)

Where people read the same text two ways (1/2 ln 3, log 3/2, e^-2ln3), it is refused with both.
"""

import math
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache

from srmcalc import limits
from srmcalc.errors import InputError, Span
from srmcalc.maths.tokens import BRACKETS, OUR_OWN, RELATIONS, Dialect, Token, plain, tokenize
from srmcalc.maths.tree import (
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
)

_STARTS_A_FACTOR = {"number", "vulgar", "name", "slot", "function", "frac", *BRACKETS}
_MOST_ARGUMENTS = 100


def parse(text: str, dialect: Dialect, is_spreadsheet_formula: bool = False) -> Maths:
    source = plain(text)
    parser = _Parser(source, tokenize(source, dialect), dialect.is_prose, is_spreadsheet_formula)
    tree = parser.relation(parser.cases)
    if parser.next.kind != "end":
        raise parser.unexpected()
    return tree


@lru_cache(maxsize=10_000)
def maths(source: str) -> Maths:
    """Parse mathematics that is written in the program itself, with any {slots}."""
    return parse(source, OUR_OWN)


class _Parser:
    def __init__(self, text: str, tokens: list[Token], is_prose: bool, in_spreadsheet: bool):
        self.text, self.tokens = text, tokens
        self.is_prose, self.in_spreadsheet = is_prose, in_spreadsheet
        self.position = self.depth = 0
        self.in_bars = False

    def relation(self, side: Callable[[], Maths]) -> Maths:
        start, sides, signs = self.next.start, [side()], []
        while self.next.kind in RELATIONS:
            signs.append(self.take().kind)
            sides.append(side())
        return Relation(tuple(sides), tuple(signs)).at(self.span(start)) if signs else sides[0]

    def cases(self) -> Maths:
        start, value = self.next.start, self.sum()
        if self.next.kind == "," and self.tokens[self.position + 1].kind == "if":
            self.take()
        if not self.accept("if"):
            return value
        condition = self.relation(self.sum)
        separator = self.accept(",") or self.accept(";")
        otherwise: Maths = Number("0")
        if self.accept("else") or separator:
            with self.nested():
                otherwise = self.cases()
            self.accept("else")  # As in: y if yF < 1, 0 otherwise.
        return Cases((value, condition, otherwise)).at(self.span(start))

    def sum(self) -> Maths:
        start, terms = self.next.start, [self.product()]
        while self.next.kind in ("+", "-"):
            is_subtracted = self.take().kind == "-"
            terms.append(Negative((self.product(),)) if is_subtracted else self.product())
        return Sum(tuple(terms)).at(self.span(start)) if len(terms) > 1 else terms[0]

    def product(self) -> Maths:
        start, factors = self.next.start, [self.term()]
        while self.accept("*"):
            factors.append(self.term())
        return Product(tuple(factors)).at(self.span(start)) if len(factors) > 1 else factors[0]

    def term(self) -> Maths:
        start, factors = self.next.start, [self.signed()]
        while self.factor_follows():
            self.check_adjacent()
            factors.append(self.power())
        value = factors[0]
        if len(factors) > 1:
            value = Juxtaposition(tuple(factors)).at(self.span(start))
        return self.divided(start, value)

    def divided(self, start: int, top: Maths) -> Maths:
        if not (slash := self.accept("/")):
            return top
        quotient = Quotient((top, self.signed())).at(self.span(start))
        if self.factor_follows():
            self.check_adjacent()
            above, below = self.text[start : slash.start].strip(), self.since(slash.end)
            rest = self.take_factor()
            raise self.ambiguous(start, f"({above}/{below})*{rest}", f"{above}/({below}*{rest})")
        if self.next.kind != "/":
            return quotient
        with self.nested():
            return self.divided(start, quotient)

    def signed(self) -> Maths:
        start, is_negative = self.next.start, False
        while self.next.kind in ("+", "-"):
            is_negative ^= self.take().kind == "-"
        value = self.power()
        return Negative((value,)).at(self.span(start)) if is_negative else value

    def power(self) -> Maths:
        start = self.next.start
        with self.nested():
            base = self.atom()
            if self.accept("%"):
                base = Percent((base,)).at(self.span(start))
            if not (caret := self.accept("^")):
                return base
            exponent = self.signed()
        if self.last.kind in ("number", "name") and self.factor_follows():
            below, above = self.text[start : caret.start].strip(), self.since(caret.end)
            rest = self.take_factor()
            raise self.ambiguous(start, f"{below}^({above}*{rest})", f"{below}^({above})*{rest}")
        return Power((base, exponent)).at(self.span(start))

    def atom(self) -> Maths:
        if self.next.kind not in _STARTS_A_FACTOR and self.next.kind != "|":
            raise self.unexpected()
        follows_a_name = self.position > 0 and self.last.kind == "name"
        token = self.take()
        match token.kind:
            case "number":
                number = Number(token.text).at(token.span)
                part = self.fractional_part() if token.text.isdigit() else None
                return Sum((number, part)) if part else number
            case "vulgar":
                share = Fraction(unicodedata.numeric(token.text)).limit_denominator(10)
                return Quotient((Number(str(share.numerator)), Number(str(share.denominator))))
            case "name":
                return Name(token.text).at(token.span)
            case "slot":
                return Slot(token.text)
            case "function":
                return self.call(token)
            case "frac":
                parts = self.latex_argument(), self.latex_argument()
                return Quotient(parts).at(self.span(token.start))
            case "|":
                return Call(self.enclosed(token), "abs").at(self.span(token.start))
        items = self.enclosed(token, _MOST_ARGUMENTS if self.is_prose else 1)
        # In prose, f(x) and the interval [-1, 1] keep their brackets.
        is_argument = self.is_prose and follows_a_name and isinstance(items[0], Name | Number)
        if token.kind != "{" and (len(items) > 1 or is_argument):
            return Listing(items, token.kind + BRACKETS[token.kind])
        if len(items) > 1:
            raise self.refusal(token.start, "one value is expected here, not a list.")
        return items[0]

    def fractional_part(self) -> Maths | None:
        """The rest of a mixed number, 2½ or 2 1/2, if it follows."""
        if self.next.kind == "vulgar":
            return self.atom()
        ahead = self.tokens[self.position : self.position + 4]
        if [token.kind for token in ahead[:3]] != ["number", "/", "number"]:
            return None
        top, _, bottom, after = ahead
        is_proper = (top.text + bottom.text).isdigit() and int(top.text) < int(bottom.text)
        before = self.tokens[max(self.position - 2, 0)]
        # Next to a power, a slash or a bare log, people would not agree on what is meant.
        if not is_proper or before.kind in ("^", "/", "_", "function") or after.kind in ("^", "/"):
            return None
        self.position += 3
        return Quotient((Number(top.text), Number(bottom.text)))

    def enclosed(self, opener: Token, most: int = 1) -> tuple[Maths, ...]:
        outer, self.in_bars = self.in_bars, opener.kind == "|"
        items = [self.cases()]
        while len(items) < most and (self.accept(",") or self.accept(";")):
            items.append(self.cases())
        self.in_bars, closer = outer, BRACKETS.get(opener.kind, "|")
        if self.next.kind == "end":
            raise InputError(
                f"this {opener.kind} is never closed. Add a {closer} where it ends.",
                span=opener.span,
            )
        if not self.accept(closer):
            raise self.unexpected()
        return tuple(items)

    def latex_argument(self) -> Maths:
        token = self.next
        if token.kind != "number" or not token.text.isdigit() or len(token.text) == 1:
            with self.nested():
                return self.atom()
        # Without braces LaTeX takes one digit: \frac14 is a quarter.
        self.tokens[self.position] = token._replace(text=token.text[1:], start=token.start + 1)
        return Number(token.text[0])

    def call(self, function: Token) -> Maths:
        name, start = {"ln": "log", "√": "sqrt"}.get(function.text, function.text), function.start
        base = self.log_base(function) if function.text == "log" else None
        if name == "sqrt" and self.next.kind == "[" and self.text[start - 1 : start] == "\\":
            exponent = Quotient((Number("1"), self.atom()))
            return Power((self.latex_argument(), exponent)).at(self.span(start))
        if self.next.kind in BRACKETS:
            most = _MOST_ARGUMENTS if name in ("max", "min", "median") else 1
            may_name_base = function.text == "log" and base is None
            arguments = self.enclosed(self.take(), 2 if may_name_base else most)
        else:
            arguments = (self.bare_argument(function),)
        if base is not None:
            arguments += (base,)
        if name in ("max", "min") and len(arguments) < 2:
            raise self.refusal(start, f"{name} needs two values, as in {name}(0, 1).")
        if function.text == "log":
            self.check_log(start, has_base=len(arguments) == 2)
        return Call(arguments, name).at(self.span(start))

    def log_base(self, function: Token) -> Maths | None:
        if self.accept("_"):
            with self.nested():
                return self.atom()
        glued = self.next.text in ("2", "10") and self.next.start == function.end
        return self.atom() if glued and self.tokens[self.position + 1].kind in BRACKETS else None

    def check_log(self, start: int, has_base: bool) -> None:
        if self.in_spreadsheet and not has_base:
            raise self.refusal(
                start, "in a spreadsheet LOG is base 10, but here log is natural. Type LN or LOG10."
            )
        typed = self.since(start)
        whole, _, decimals = typed[len("log(") : -1].partition(",")
        # log(8,2) is surely a base. log(1,5) may well hold a decimal comma.
        if (
            whole.isdecimal()
            and decimals.isdecimal()
            and not _is_a_power(int(whole), int(decimals))
        ):
            raise self.ambiguous(start, typed.replace(",", "."), typed.replace(",", ", "))

    def bare_argument(self, function: Token) -> Maths:
        name, first = function.text, self.position
        if self.next.kind == "end":
            raise self.refusal(function.start, f"{name} needs a value, as in {name}(3).")
        start, value = self.next.start, self.signed()
        inner = self.since(start)
        if self.tokens[first].kind == "number" and self.tokens[first + 1].kind == "^":
            number = self.tokens[first].text
            raised = inner.removeprefix(number)
            raise self.ambiguous(function.start, f"{name}({inner})", f"{name}({number}){raised}")
        if name == "√":
            return value
        if self.next.kind == "/" and self.tokens[self.position + 1].kind != "function":
            self.take()
            rest = "/" + self.take_factor()
        elif self.factor_follows() and self.next.kind != "function":
            rest = "*" + self.take_factor()
        else:
            return value
        raise self.ambiguous(function.start, f"{name}({inner}{rest})", f"{name}({inner}){rest}")

    def check_adjacent(self) -> None:
        """Refuse neighbours that look like a product but were seldom meant as one."""
        before, after = self.last, self.next
        if after.kind in ("number", "vulgar"):
            advice = (
                "Type e^2 for a power, or e*2."
                if before.kind == "name"
                else "Put an operator or a comma between them, or close the gap, as in 12500."
            )
            raise InputError(f"two values stand side by side. {advice}", span=after.span)
        ahead = self.tokens[self.position : self.position + 7]
        kinds = [token.kind for token in ahead]
        if before.kind != "number":
            return
        if kinds[0] == "frac" and set(kinds[1:4]) <= {"{", "}", "number", "end"}:
            whole, part = before.text, self.take_factor()
            raise self.ambiguous(before.start, f"{whole} + {part}", f"{whole}*{part}")
        if after.text == "e" and kinds[1:3] in (["+", "number"], ["-", "number"]):
            _, operator, number = ahead[:3]
            if after.end == operator.start or operator.end == number.start:
                self.position += 3
                raise self.ambiguous(
                    before.start,
                    f"{before.text}e{operator.text}{number.text}",
                    f"{before.text}*e {operator.text} {number.text}",
                )

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    @property
    def last(self) -> Token:
        return self.tokens[self.position - 1]

    def take(self) -> Token:
        self.position += 1
        return self.last

    def accept(self, kind: str) -> Token | None:
        return self.take() if self.next.kind == kind else None

    def take_factor(self) -> str:
        start = self.last.end
        self.signed()
        return self.since(start)

    def factor_follows(self) -> bool:
        return self.next.kind in _STARTS_A_FACTOR or (self.next.kind == "|" and not self.in_bars)

    def span(self, start: int) -> Span:
        return start, self.last.end

    def since(self, start: int) -> str:
        return self.text[start : self.last.end].strip()

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self.depth > limits.NUMBER_NESTING:
            raise InputError(
                f"this nests more than {limits.NUMBER_NESTING} deep. Simplify it first.",
                span=self.next.span,
            )
        self.depth += 1
        yield
        self.depth -= 1

    def refusal(self, start: int, message: str) -> InputError:
        return InputError(message, span=self.span(start))

    def ambiguous(self, start: int, one: str, other: str) -> InputError:
        return self.refusal(start, f"this could mean {one} or {other}. Type the one you mean.")

    def unexpected(self) -> InputError:
        token = self.next
        if token.kind == "end":
            message = "a number is missing here."
        elif token.kind in (",", ";"):
            message = "one value is expected here, not a list."
        elif token.kind in BRACKETS.values():
            message = f"this {token.kind} closes nothing that is open."
        else:
            message = f"{token.text} cannot stand here. Remove it, or add the missing number."
        return InputError(message, span=token.span)


def _is_a_power(number: int, base: int) -> bool:
    """Whether the log of the number to this base is a simple fraction."""
    if min(number, base) < 2:
        return False
    exponent = math.log(number) / math.log(base)
    return math.isclose(exponent, Fraction(exponent).limit_denominator(20), rel_tol=1e-12)
