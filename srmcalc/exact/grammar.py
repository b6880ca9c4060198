"""Tokens to a value, by recursive descent. Nothing typed is ever evaluated as Python.

    chain    = sum {"=" sum}
    sum      = product {("+" | "-") product}
    product  = signed {("*" | "/") signed | power}        the last is 2ln3 or yF
    signed   = {"+" | "-"} power
    power    = atom ["%"] ["^" signed]
    atom     = number | name | "(" sum ")" | "|" sum "|" | frac atom atom | call
    call     = function ["_" atom] ("(" sum {"," sum} ")" | signed)

Where people read the same text two ways (1/2 ln 3, log 3/2, e^-2ln3), it is refused with both.
"""

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction

import sympy
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.exact.operations import check_digits, too_large
from srmcalc.exact.simplify import simplify
from srmcalc.exact.tokens import BRACKETS, Token

Operations = Mapping[str, Callable[..., Expr]]

_MINUS_ONE = sympy.S.NegativeOne
_STARTS_A_FACTOR = {"number", "vulgar", "name", "function", "frac", *BRACKETS}


class Parser:
    def __init__(
        self, text: str, tokens: list[Token], names: Mapping[str, Expr], operations: Operations
    ):
        self.text, self.tokens, self.operations = text, tokens, operations
        self.names = {"e": sympy.E, **names}
        self.position = self.depth = 0
        self.in_bars = False

    def chain(self) -> Iterator[tuple[Expr, list[Token]]]:
        """Each side of `1/4 = 0.25`, with the tokens that spell it."""
        while True:
            first = self.position
            value = self.sum()
            if self.next.kind not in ("=", "end"):
                raise self.unexpected()
            yield value, self.tokens[first : self.position]
            if self.take().kind == "end":
                return

    def sum(self) -> Expr:
        start, terms = self.next.start, [self.product()]
        while self.next.kind in ("+", "-"):
            negative = self.take().kind == "-"
            terms.append(-self.product() if negative else self.product())
        return self.apply("add", start, *terms) if len(terms) > 1 else terms[0]

    def product(self) -> Expr:
        start, value = self.next.start, self.signed()
        slash = None
        while True:
            if self.next.kind in ("*", "/"):
                operator = self.take()
                slash = operator if operator.kind == "/" else None
                factor = self.signed()
                if slash:
                    factor = self.apply("power", slash.end, factor, _MINUS_ONE)
            elif self.factor_follows():
                self.check_adjacent()
                if slash:
                    top, bottom = self.text[start : slash.start].strip(), self.since(slash.end)
                    rest = self.take_factor()
                    raise self.ambiguous(
                        start, f"({top}/{bottom})*{rest}", f"{top}/({bottom}*{rest})"
                    )
                factor = self.power()
            else:
                return value
            value = self.apply("multiply", start, value, factor)

    def signed(self) -> Expr:
        negative = False
        while self.next.kind in ("+", "-"):
            negative ^= self.take().kind == "-"
        return -self.power() if negative else self.power()

    def power(self) -> Expr:
        start = self.next.start
        with self.nested():
            base = self.atom()
            if self.accept("%"):
                base = self.apply("multiply", start, base, sympy.Rational(1, 100))
            if not (caret := self.accept("^")):
                return base
            exponent = self.signed()
        if self.last.kind in ("number", "name") and self.factor_follows():
            below, above = self.text[start : caret.start].strip(), self.since(caret.end)
            rest = self.take_factor()
            raise self.ambiguous(start, f"{below}^({above}*{rest})", f"{below}^({above})*{rest}")
        return self.apply("power", start, base, exponent)

    def atom(self) -> Expr:
        if self.next.kind not in (*_STARTS_A_FACTOR, "|"):
            raise self.unexpected()
        token = self.take()
        if token.kind == "number":
            number = _exact_numeral(token)
            return number + self.fractional_part() if token.text.isdigit() else number
        if token.kind == "vulgar":
            return sympy.Rational(Fraction(unicodedata.numeric(token.text)).limit_denominator(10))
        if token.kind == "name":
            return self.names[token.text]
        if token.kind == "function":
            return self.call(token)
        if token.kind == "frac":
            return self.quotient(token.start, self.latex_argument(), self.latex_argument())
        (inner,) = self.enclosed(token)
        return self.apply("abs", token.start, inner) if token.kind == "|" else inner

    def fractional_part(self) -> Expr:
        """The rest of a mixed number, 2½ or 2 1/2, if it follows."""
        if self.next.kind == "vulgar":
            return self.atom()
        ahead = self.tokens[self.position : self.position + 4]
        if [token.kind for token in ahead[:3]] != ["number", "/", "number"]:
            return sympy.S.Zero
        top, _, bottom, after = ahead
        is_proper = (top.text + bottom.text).isdigit() and int(top.text) < int(bottom.text)
        before = self.tokens[max(self.position - 2, 0)]
        # Next to a power, a slash or a bare log, people would not agree on what is meant.
        stands_alone = before.kind not in ("^", "/", "_", "function") and after.kind not in (
            "^",
            "/",
        )
        if not is_proper or not stands_alone:
            return sympy.S.Zero
        self.position += 3
        return sympy.Rational(int(top.text), int(bottom.text))

    def enclosed(self, opener: Token, most: int = 1) -> list[Expr]:
        outer, self.in_bars = self.in_bars, opener.kind == "|"
        items = [self.sum()]
        while len(items) < most and (self.accept(",") or self.accept(";")):
            items.append(self.sum())
        self.in_bars, closer = outer, BRACKETS.get(opener.kind, "|")
        if self.next.kind == "end":
            raise InputError(
                f"this {opener.kind} is never closed. Add a {closer} where it ends.",
                span=opener.span,
            )
        if not self.accept(closer):
            raise self.unexpected()
        return items

    def latex_argument(self) -> Expr:
        token = self.next
        if token.kind != "number" or not token.text.isdigit() or len(token.text) == 1:
            with self.nested():
                return self.atom()
        # Without braces LaTeX takes one digit: \frac14 is a quarter.
        self.tokens[self.position] = token._replace(text=token.text[1:], start=token.start + 1)
        return sympy.Integer(token.text[0])

    def call(self, function: Token) -> Expr:
        name, start = {"ln": "log", "√": "sqrt"}.get(function.text, function.text), function.start
        base = self.log_base(function) if function.text == "log" else None
        if name == "sqrt" and self.next.kind == "[" and self.text[start - 1 : start] == "\\":
            order = self.apply("power", start, self.atom(), _MINUS_ONE)
            return self.apply("power", start, self.latex_argument(), order)
        if self.next.kind in BRACKETS:
            most = {"log": 1 + (base is None), "max": 100, "min": 100}.get(function.text, 1)
            arguments = self.enclosed(self.take(), most)
        else:
            arguments = [self.bare_argument(function)]
        if name == "sqrt":
            return self.apply("power", start, arguments[0], sympy.S.Half)
        if name in ("max", "min") and len(arguments) < 2:
            raise self.refusal(start, f"{name} needs two values, as in {name}(0, 1).")
        if name == "log" and (base is not None or len(arguments) == 2):
            return self.log_to_base(start, arguments[0], arguments[-1] if base is None else base)
        if function.text == "log" and self.text.lstrip().startswith("="):
            raise self.refusal(
                start,
                "in a spreadsheet LOG is base 10, but here log is natural. Type LN or LOG10.",
            )
        return self.apply(name, start, *arguments)

    def log_base(self, function: Token) -> Expr | None:
        if self.accept("_"):
            with self.nested():
                return self.atom()
        glued = self.next.text in ("2", "10") and self.next.start == function.end
        return self.atom() if glued and self.tokens[self.position + 1].kind in BRACKETS else None

    def log_to_base(self, start: int, number: Expr, base: Expr) -> Expr:
        value = self.quotient(start, *(self.apply("log", start, part) for part in (number, base)))
        typed = self.since(start)
        whole, _, decimals = typed[4:-1].partition(",")
        if whole.isdigit() and decimals.isdigit() and not (value and simplify(value).is_Rational):
            raise self.ambiguous(start, typed.replace(",", "."), typed.replace(",", ", "))
        return value

    def bare_argument(self, function: Token) -> Expr:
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

    def quotient(self, start: int, top: Expr, bottom: Expr) -> Expr:
        return self.apply("multiply", start, top, self.apply("power", start, bottom, _MINUS_ONE))

    def apply(self, operation: str, start: int, *operands: Expr) -> Expr:
        try:
            return self.operations[operation](*operands)
        except InputError as error:
            raise self.refusal(start, error.message) from None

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
        return InputError(message, span=(start, self.last.end))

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


def _exact_numeral(token: Token) -> Expr:
    try:
        if abs(int(token.text.lower().partition("e")[2] or 0)) > limits.MAGNITUDE:
            raise too_large()
        return check_digits(sympy.Rational(*Fraction(token.text).as_integer_ratio()))
    except InputError as error:
        error.span = token.span
        raise
