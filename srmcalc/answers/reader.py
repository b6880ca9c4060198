"""Cutting a whole answer into its parts, and then each part into its boxes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from msgspec import Struct

from srmcalc import limits
from srmcalc.answers.entries import Answers, Entry, Typing, how_to_answer
from srmcalc.answers.labels import FILLERS, HEDGES, words_in
from srmcalc.answers.pieces import Cutter, Piece, groups_in
from srmcalc.answers.placing import Placing
from srmcalc.answers.remarks import closing_remark, without_the_console
from srmcalc.answers.scopes import (
    Marked,
    Scope,
    cut_at_marks,
    scope_headed,
    scopes_in_turn,
    whole_of,
)
from srmcalc.answers.vocabulary import vocabulary_of
from srmcalc.errors import InputError
from srmcalc.files.nodes import Node
from srmcalc.maths.reader import SUM_OR_LIST
from srmcalc.maths.sentences import capitalised
from srmcalc.problems.parts import Box
from srmcalc.problems.problem import Problem

_BARE_NUMBER = re.compile(r"-?[0-9]+(?:[./][0-9]+)?")
_NUMERAL = re.compile(r"(?:[-−] ?)?(?<![\w.])(?:\d*\.)?\d+")
_AN_OPTION_ALONE = re.compile(r"\(?[a-h]\)\.?|[a-h]\.", re.IGNORECASE)


class AnswerReader(Struct):
    problem: Problem
    can_read: Callable[[Box, str, Typing], bool]  # Whether a text is a value of a box's type.
    typing: Typing

    def read(self, answer: Node, scope: Scope | None = None) -> Answers:
        scope = scope or whole_of(self.problem)
        try:
            if isinstance(answer.content, dict):
                return self._under_labels(answer, scope)
            if isinstance(answer.content, list):
                return self._listed(answer, scope)
            return self._text(answer.text, scope)
        except InputError as error:
            return _refused(_as_typed(answer), scope, str(capitalised(error.message)))

    def _under_labels(self, answer: Node, scope: Scope) -> Answers:
        """Read a mapping, whose keys are labels or the headings of a problem's columns."""
        answers, strays = Answers(), {}
        for label, value in answer.mapping.items():
            if own := scope_headed(label, self.problem, scope, isinstance(value.content, list)):
                answers.add(self.read(value, own))
            elif _as_typed(value):
                strays[label] = value
        if strays and len(strays) == len(answer.mapping):  # They may be labels such as `the rest`.
            return self._text(_as_typed(answer), scope)
        for label, value in strays.items():
            empty = [box for box in scope.boxes if box not in answers.entries]
            fault = f"The question does not ask for “{label}”. {how_to_answer(scope.boxes)}"
            answers.add(_refused(f"{label}: {_as_typed(value)}", Scope(empty, []), fault))
        return answers

    def _listed(self, answer: Node, scope: Scope) -> Answers:
        """Read a list, with an item for each box or each part unless labels say otherwise."""
        items = answer.expecting(len(scope.boxes)).items
        texts = list(map(_as_typed, items))
        if len(scope.boxes) == 1 and not scope.essays:
            return self._text(", ".join(texts), scope)  # Such as [F, T, T] for one selection.
        scopes = scopes_in_turn(len(items), scope, self.problem)
        if scopes and scope.essays:
            return self._each(zip(items, scopes, strict=True))
        if len(items) <= 1 or cut_at_marks(texts[0], len(scope.boxes)):
            return self._text("\n".join(texts), scope)
        cutter = self._cutter(scope.boxes, self.typing)
        pieces = [piece for text in texts for piece in cutter.pieces(text)]
        answers = self._placed(pieces, _as_typed(answer), scope, self.typing)
        if scopes and len(pieces) != len(scope.boxes) and not _has_labels(pieces):
            return self._each(zip(items, scopes, strict=True))
        return answers

    def _each(self, pairs: Iterable[tuple[Node, Scope]]) -> Answers:
        answers = Answers()
        for node, scope in pairs:
            answers.add(self.read(node, scope))
        return answers

    def _text(self, text: str, scope: Scope) -> Answers:
        if len(text) > limits.LIST_LENGTH:
            raise InputError(f"this is longer than the limit of {limits.LIST_LENGTH:,} characters.")
        if not text:
            return Answers()
        if not scope.boxes and len(scope.parts) == 1:
            return Answers(parts={scope.parts[0]: text})
        if not (answers := self._plain_list(text, scope)):
            is_a_label = partial(self._names_some_of, scope.boxes)
            values = without_the_console(text, len(scope.boxes), is_a_label)
            answers = self._by_marks(values, scope) or self._unmarked(values, scope)
        if len(scope.parts) == 1:
            answers.parts[scope.parts[0]] = text
        return answers

    def _plain_list(self, text: str, scope: Scope) -> Answers | None:
        """Read a bare number for each box. Most answers are so, and need no search for labels."""
        values = text.split(", ")
        if scope.essays or len(values) != len(scope.boxes):
            return None
        if not all(map(_BARE_NUMBER.fullmatch, values)):
            return None
        entries = (Entry(value, value, self.typing) for value in values)
        answers = Answers(dict(zip(scope.boxes, entries, strict=True)))
        return answers if self._are_readable(answers) else None

    def _names_some_of(self, boxes: Sequence[Box], label: str) -> bool:
        """Whether a label picks out some of these boxes from the others."""
        return 0 < len(vocabulary_of(self.problem).boxes_named(label, boxes)) < len(boxes)

    def _by_marks(self, text: str, scope: Scope) -> Answers | None:
        """Read a text by its marks, such as (a). They count parts, or boxes if there are more."""
        parts, has_options = self.problem.parts, any(part.choices for part in scope.parts)
        marked = cut_at_marks(text, max(len(parts), len(scope.boxes)))
        if not marked or (has_options and _is_an_option(text, scope)):
            return None
        if len(scope.parts) == 1 and marked.is_lettered and not marked.before:
            own = marked.pieces.get(parts.index(scope.parts[0]))
            if own is not None and len(marked.pieces) == 1:
                return self._text(own, scope)
        counts_parts = len(scope.parts) > 1 and max(marked.pieces) < len(parts)
        scopes = (
            [Scope.of(part) for part in parts] if counts_parts else scope.each_box(self.problem)
        )
        if max(marked.pieces) >= len(scopes) or len(scopes) == 1:
            return None
        texts = marked.pieces | ({0: marked.before} if marked.before else {})
        answers = self._each(zip(_nodes(texts.values()), (scopes[n] for n in texts), strict=True))
        return answers if answers.are_clear else self._as_one_list(marked, scope) or answers

    def _as_one_list(self, marked: Marked, scope: Scope) -> Answers | None:
        """Read lettered values as one list, if the student has lettered each value in turn."""
        if scope.essays or list(marked.pieces) != list(range(len(marked.pieces))):
            return None
        if len(marked.pieces) in (1, len(scope.parts)) or any(part.prompt for part in scope.parts):
            return None
        answers = self._unmarked("\n".join(marked.pieces.values()), scope)
        return answers if answers.are_clear and len(answers.entries) == len(scope.boxes) else None

    def _unmarked(self, text: str, scope: Scope) -> Answers:
        """Read a text with no part marks. Lines or semicolons may separate its parts."""
        typing = self.typing._replace(decimal_comma=self.typing.decimal_comma or ";" in text)
        pieces = self._cutter(scope.boxes, typing).pieces(text, len(scope.boxes) > 1)
        if len(pieces) > limits.LIST_ITEMS:
            raise InputError(f"a list holds at most {limits.LIST_ITEMS:,} values.")
        groups = groups_in(text)
        is_uneven = scope.essays or (len(pieces) != len(scope.boxes) and not _has_labels(pieces))
        if is_uneven and len(groups) == len(scope.parts) > 1:
            return self._each(zip(_nodes(groups), map(Scope.of, scope.parts), strict=True))
        answers = self._best_reading(pieces, text, scope, typing)
        if not (answers.are_clear and self._are_readable(answers)):
            # A person who reads it must see it all, since it may have been cut in the wrong places.
            answers.parts |= dict.fromkeys((part for part in scope.parts if part.boxes), text)
        if scope.essays and not (scope.boxes and all(piece.is_readable for piece in pieces)):
            answers.parts |= dict.fromkeys(scope.essays, text)
        return answers

    def _best_reading(self, usual: list[Piece], text: str, scope: Scope, typing: Typing) -> Answers:
        """Take the first reading that fills every box, and record what the others would give."""
        cutter, boxes = self._cutter(scope.boxes, typing), scope.boxes
        others = cutter.other_cuttings(text, usual)
        readings = [self._placed(pieces, text, scope, typing) for pieces in (usual, *others)]
        # Semicolons show that commas are decimal, so a reading that cuts at them is never taken.
        candidates = readings[:1] if ";" in text and re.search(r"\d,\d", text) else readings
        shorter = () if scope.essays else cutter.without_a_closing_clause(text)
        without_clauses = (self._placed(pieces, text, scope, typing) for pieces in shorter)
        full = (
            one
            for one in chain(candidates, without_clauses)
            if one.fill(boxes) and self._are_readable(one)
        )
        best = next(full, readings[0])
        for other in (*readings, *_numerals_in_turn(text, scope, typing)):
            best.allow_for(other, text)
        is_sound = best.are_clear and self._are_readable(best)
        if not is_sound and any(one.values != best.values for one in candidates):
            best.put_in_doubt(boxes, text)
        remark = None if is_sound or scope.essays else closing_remark(text)
        if remark and remark.hedges and not set(words_in(remark.words)) <= HEDGES | FILLERS:
            fault = f"The closing remark puts these values in doubt. {how_to_answer(boxes)}"
            return _refused(text, scope, fault) if len(boxes) > 1 else best
        return best

    def _are_readable(self, answers: Answers) -> bool:
        filled = ((box, entry) for box, entry in answers.entries.items() if entry.value)
        return all(self.can_read(box, entry.value, entry.typing) for box, entry in filled)

    def _placed(self, pieces: list[Piece], text: str, scope: Scope, typing: Typing) -> Answers:
        if not scope.boxes:
            return Answers()
        if len(scope.boxes) == 1 and len(pieces) == 1 and not pieces[0].is_readable:
            return Answers({scope.boxes[0]: Entry(text, pieces[0].value or text, typing)})

        def fits(box: Box, value: str) -> bool:
            return self.can_read(box, value, typing)

        entries = Placing(pieces, scope.boxes, self.problem, fits).entries(text)
        typed = {
            id(one): one._replace(typing=typing, read_from=text if one.other_readings else "")
            for one in entries.values()
        }
        return Answers({box: typed[id(entry)] for box, entry in entries.items()})

    def _cutter(self, boxes: Sequence[Box], typing: Typing) -> Cutter:
        one_of_each_type = {(box.asked.askable, box.mark): box for box in boxes}.values()

        def can_read(text: str) -> bool:
            if len(boxes) > 1 and SUM_OR_LIST.fullmatch(text):  # Such as 0.25 -0.8.
                return False
            return any(self.can_read(box, text, typing) for box in one_of_each_type)

        def suits(piece: Piece) -> bool:
            named = vocabulary_of(self.problem).meaning(piece.label, boxes).boxes
            return any(self.can_read(box, piece.value, typing) for box in named)

        return Cutter(vocabulary_of(self.problem), boxes, can_read, suits)


def _numerals_in_turn(text: str, scope: Scope, typing: Typing) -> Iterator[Answers]:
    """Read a text that has one numeral for each box, whatever stands between the numerals.

    The numerals fill the boxes in order, and also row by row if the text has a group for each row.
    """
    numerals, boxes = _NUMERAL.findall(text), scope.boxes
    if len(numerals) != len(boxes) or len(boxes) == 1 or any(map(str.isalpha, text)):
        return
    orders, rows = [boxes], {box.asked.item for box in boxes}
    if len(rows) in (len(groups_in(text)), text.count("(")):
        orders.append(sorted(boxes, key=lambda box: box.asked.item))
    for order in orders:
        # A dash with a space after it may only part two values.
        entries = (Entry(one, one, typing, other_readings=(one.split()[-1],)) for one in numerals)
        yield Answers(dict(zip(order, entries, strict=True)))


def _is_an_option(text: str, scope: Scope) -> bool:
    """Whether a leading (B) or (b) is an option's letter, and not a part's."""
    is_a_capital = text.lstrip("(")[:1].isupper() and not text.lower().startswith("part")
    is_the_only_part = len(scope.parts) == 1 and not scope.parts[0].mark
    return is_a_capital or is_the_only_part or bool(_AN_OPTION_ALONE.fullmatch(text))


def _has_labels(pieces: list[Piece]) -> bool:
    return any(piece.label.text for piece in pieces)


def _nodes(texts: Iterable[str]) -> list[Node]:
    return [Node(text, "") for text in texts]


def _refused(typed: str, scope: Scope, fault: str) -> Answers:
    entries = dict.fromkeys(scope.boxes, Entry(typed, fault=fault))
    return Answers(entries, dict.fromkeys(scope.essays, typed or fault))


def _as_typed(node: Node) -> str:
    if isinstance(node.content, dict):
        return ", ".join(f"{name}: {_as_typed(item)}" for name, item in node.content.items())
    if isinstance(node.content, list):
        return f"[{', '.join(map(_as_typed, node.content))}]"
    return node.content.strip(" \n")
