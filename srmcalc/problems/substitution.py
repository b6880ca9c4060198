"""Putting each name's value in its place in a problem, so that nothing else knows of names.

A bare name stands only where a number may, and never for a level, a label or an option's letter.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from srmcalc.errors import InputError, located
from srmcalc.files.fields import folded_name
from srmcalc.files.nodes import Node, plain_data
from srmcalc.maths.reader import split_list
from srmcalc.problems.names import Names, definitions_in
from srmcalc.problems.quoting import quoted_in_a_label, quoted_in_a_prompt, quoted_in_mathematics

_PROSE = ("prompt", "question", "statements", "solution")
_WORDS = ("id", "kind", "ask", "method", "manner", "criterion", "vote", "show", "classes")
_COLUMNS = ("features", "target", "text", "positive", "weight", "exposure")
_TABLES = ("data", "test", "predict", "record")
_TREES = ("tree", "trees")
_IN_A_LOSS = ("y", "F", "f", "p", "mu", "delta", "tau", "rho")

# A calculation in a list, a record or a tree stands between these. A column comes before its sign.
_KEYWORD = r"\b(?:if|then|else)\b"
_COLUMN = rf"[^\W\d](?:(?!{_KEYWORD})[\w ])*?"
_GAP = rf"[,;|]|{_KEYWORD}|{_COLUMN}\s*(?:[<>=≤≥]=?|\bin\b)"
_PART_MARK = r"(?<![^\s,;])(?:\([a-z]\)|[a-z][):])(?=\s+[^\s*/^])"
_TEST_OF_A_LEVEL = re.compile(rf"(?:{_KEYWORD}\W*)?({_COLUMN})\s*(?:==?|\bin\b)")
_EQUATION = re.compile(rf"\b(?!{_KEYWORD})({_COLUMN})\s*(?:==?|\bin\b)\s*([{{(\[][^)\]}}]*|[\w.]+)")
_AN_OPTION = re.compile(r"\(?[A-Ha-h]\)?\.?")
_A_WORD = re.compile(r"[^\W\d][\w ]*")


def with_names_replaced(problem: Node) -> Node:
    """The problem without its `let`, and with each name's value in its place."""
    entries = {name: node for name, node in problem.mapping.items() if folded_name(name) != "let"}
    names = Names(definitions_in(problem))
    names.check_all()
    return _Substitution(names, entries).within(replace(problem, content=entries), "")


def as_0_3_0_read_it(problem: Node) -> Node:
    """A problem from a homework that 0.3.0 handed out, with the numbers that its students saw.

    That release pasted in `{{name}}` as text, and put numbers in place of levels. Where that made
    a difference, the values that it gave are written out.
    """
    if not (definitions := definitions_in(problem)):
        return problem
    shown = {name: node for name, node in problem.mapping.items() if folded_name(name) != "let"}
    pasted = _Pasting(Names(definitions), shown).within(replace(problem, content=shown), "")
    with suppress(InputError):
        if plain_data(pasted) == plain_data(with_names_replaced(problem)):
            return problem
    return pasted


class _Substitution:
    def __init__(self, names: Names, entries: dict[str, Node]):
        self.names = names
        self.entries = {folded_name(name): node for name, node in entries.items()}
        self.has_options = "statements" in self.entries or "choices" in _fields_within(entries)
        self.levels = self._levels_by_column()
        target = self.entries["target"].text if "target" in self.entries else "y"
        self.classes = self.levels.get(folded_name(target), set())

    def within(self, node: Node, field_name: str, column: str = "") -> Node:
        """Replace the names in a node, which stands under the field `name` of a problem or part."""
        content = node.content
        if isinstance(content, dict):
            is_open = field_name in ("", "parts")
            own = {
                name: self.within(
                    one, folded_name(name) if is_open else field_name, folded_name(name)
                )
                for name, one in content.items()
            }
            return replace(node, content=own)
        if isinstance(content, list):
            inner = "list" if field_name in ("weight", "exposure") else field_name
            return replace(node, content=[self.within(item, inner, column) for item in content])
        with located(node.where):
            return replace(node, content=self._in_text(content, field_name, column))

    def _in_text(self, text: str, name: str, column: str) -> str:
        if name in _PROSE:
            return quoted_in_a_prompt(text, self.names)
        if name in (*_WORDS, *_COLUMNS):
            return quoted_in_a_label(text, self.names)
        text = self._quoted(text)
        if name == "key":
            return ", ".join(self.names.value_of(one.strip()) for one in split_list(text)[0])
        if name == "loss":
            return self.names.put_into(text, but_for=_IN_A_LOSS)
        pieces = re.split(f"({_PART_MARK}|{_GAP})" if name == "answer" else f"({_GAP})", text)
        wants_a_level = name in (*_TABLES, "x", "y") and column in self.levels
        for place in range(0, len(pieces), 2):
            gap = pieces[place - 1] if place else ","
            if gap not in ",;|":  # A list of levels goes on until the next test or keyword.
                test = _TEST_OF_A_LEVEL.fullmatch(gap)
                wants_a_level = bool(test and folded_name(test[1]) in self.levels)
            may_be_a_class = name in (*_TREES, "answer", "choices") and not re.search("[<>≤≥]", gap)
            word = pieces[place].strip()
            is_an_option = name == "answer" and self.has_options and _AN_OPTION.fullmatch(word)
            if wants_a_level or (may_be_a_class and word in self.classes):
                pieces[place] = self._as_a_level(pieces[place])
            elif not is_an_option:
                pieces[place] = self.names.worked_out(pieces[place])
        return "".join(pieces)

    def _quoted(self, text: str) -> str:
        return quoted_in_mathematics(text, self.names)

    def _as_a_level(self, text: str) -> str:
        """Leave a level as it is, unless `let` defines it as a word."""
        word = text.strip(" {}()[]")
        is_named = word in self.names and not self.names.is_a_number(word)
        return text.replace(word, self.names[word]) if is_named else text

    def _levels_by_column(self) -> dict[str, set[str]]:
        """The columns that hold levels, going by the data or else by the trees' tests."""
        as_text = set(
            map(folded_name, _cells(self.entries["text"]) if "text" in self.entries else ())
        )
        columns = {name: node for name, node in self.entries.items() if name in ("x", "y")}
        if "data" in self.entries and isinstance(data := self.entries["data"].content, dict):
            columns |= {folded_name(name): column for name, column in data.items()}
        levels = {}
        for name, column in columns.items():
            cells = _cells(column)
            if name in as_text or any(map(self._is_a_level, cells)):
                levels[name] = set(cells)
            elif "data" in self.entries and self._may_hold_levels(name):
                _check_is_clear(name, column, self.names)
        for name, words in self._tested_for_equality().items():
            is_worded = all(len(word) > 1 and word.isalpha() for word in words)
            if name not in columns and (is_worded or any(map(self._is_a_level, words))):
                levels[name] = set()
        return levels

    def _tested_for_equality(self) -> dict[str, list[str]]:
        """The levels that the trees test each column for, and those that the records hold."""
        tested: dict[str, list[str]] = defaultdict(list)
        recorded: dict[str, list[str]] = defaultdict(list)
        for field_name in (one for one in (*_TREES, "record", "predict") if one in self.entries):
            found = tested if field_name in _TREES else recorded
            for text in _equations_in(self.entries[field_name]):
                for column, values in _EQUATION.findall(text):
                    found[folded_name(column)] += re.findall(r"[\w.]+", values)
        return {name: words + recorded[name] for name, words in tested.items()}

    def _is_a_level(self, cell: str) -> bool:
        if cell in self.names:
            return not self.names.is_a_number(cell)
        is_a_calculation = re.match(r"e$|(?:log|ln|exp|sqrt|abs)(?![^\W\d])", cell)
        return bool(_A_WORD.fullmatch(cell)) and not (is_a_calculation or self.names.used_in(cell))

    def _may_hold_levels(self, column: str) -> bool:
        is_an_amount = column == "y" and "loss" in self.entries
        weights = (
            self.entries[name].content for name in ("weight", "exposure") if name in self.entries
        )
        return not is_an_amount and column not in weights


class _Pasting(_Substitution):
    def _quoted(self, text: str) -> str:
        return quoted_in_a_label(text, self.names)

    def _levels_by_column(self) -> dict[str, set[str]]:
        return {}


def _check_is_clear(name: str, column: Node, names: Names) -> None:
    """Refuse a column of repeated words that could be levels or the names of numbers."""
    cells = _cells(column)
    are_words = all(len(cell) > 1 and cell.isalpha() for cell in cells)
    if are_words and len(set(cells)) < len(cells) and all(map(names.is_a_number, cells)):
        raise InputError(
            f"in the column {name}, {cells[0]} could be a level or the number that `let` names. "
            f"Add `text: {name}` for levels, or write '{{{{{cells[0]}}}}}' for the number.",
            column.where,
        )


def _equations_in(node: Node) -> Iterator[str]:
    """Each text in a tree or table. That under a column's name comes as `column = text`."""
    if isinstance(node.content, str):
        yield node.content
    elif isinstance(node.content, list):
        yield from (text for item in node.content for text in _equations_in(item))
    else:
        for name, item in node.content.items():
            is_a_branch = folded_name(name) in ("if", "then", "else")
            yield from (text if is_a_branch else f"{name} = {text}" for text in _equations_in(item))


def _cells(column: Node) -> list[str]:
    items = column.content if isinstance(column.content, list) else [column]
    texts = (item.content for item in items if isinstance(item.content, str))
    return [cell.strip() for text in texts for cell in re.split("[,;]", text)]


def _fields_within(entries: dict[str, Node]) -> Iterator[str]:
    """The keys of a problem and of its parts."""
    for field_name, node in entries.items():
        yield folded_name(field_name)
        if folded_name(field_name) == "parts" and isinstance(node.content, list):
            parts = (part.content for part in node.content if isinstance(part.content, dict))
            yield from (folded_name(name) for part in parts for name in part)
