"""Giving each value its box. Labels decide, and position counts only where there are none."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from srmcalc.answers.entries import Entry, how_to_answer
from srmcalc.answers.labels import Way
from srmcalc.answers.pieces import Piece
from srmcalc.answers.vocabulary import LabelMeaning, vocabulary_of
from srmcalc.errors import counted
from srmcalc.problems.parts import Box
from srmcalc.problems.problem import Problem
from srmcalc.subjects.askables import Numbers, Thresholds

_NUMBERS_A_TREE = re.compile(r"(?:the )?(?:sub)?tree #?\d+\.?", re.IGNORECASE)  # Or is its size.
_DASH_OR_MINUS = re.compile(r"[-–—]\s")


class Claim(Struct, eq=False):
    """One piece of an answer, with what its label says."""

    piece: Piece
    meaning: LabelMeaning
    previous: "Claim | None"
    heads_a_list: bool
    boxes: list[Box] = field(default_factory=list)  # Those that it has been given.
    had_a_choice: bool = False

    @property
    def is_labelled(self) -> bool:
        return self.meaning.names_a_quantity or self.meaning.names_items

    @property
    def is_pinned(self) -> bool:
        """Whether its label says which boxes it is for, so that its position does not matter."""
        boxes = self.meaning.boxes
        is_of_one_step = len({box.asked.step for box in boxes}) == 1
        is_exact = self.meaning.names_items or (self.is_labelled and len(boxes) == 1)
        return is_of_one_step and is_exact and not self.piece.label.means_the_rest


class Placing:
    def __init__(
        self,
        pieces: Sequence[Piece],
        boxes: Sequence[Box],
        problem: Problem,
        fits: Callable[[Box, str], bool],
    ):
        """Give each piece its boxes. `fits` says whether a text is a value of a box's type."""
        self.boxes, self.problem, self.fits = boxes, problem, fits
        self.vocabulary = vocabulary_of(problem)
        self.claims = self._claims(pieces)
        self.held: dict[Box, list[Claim]] = defaultdict(list)
        self._uses = Counter(tuple(one.meaning.boxes) for one in self.claims if one.is_labelled)
        for claim in sorted(self.claims, key=self._urgency):
            self._place(claim)
        self._by_position = [claim for claim in self.claims if claim.had_a_choice]

    def entries(self, whole: str) -> dict[Box, Entry]:
        """The boxes' entries. One whose value is unclear gets the `whole` text, and a reason."""
        unplaced = [one for one in self.claims if not one.boxes]
        empty = [box for box in self.boxes if not self.held[box]]
        is_sure = not empty and not any(map(self._is_a_stray, unplaced))
        if len(self.claims) != len(self.boxes):  # Then a bad piece could stand for any of them.
            is_sure = is_sure and all(claim.piece.is_readable for claim in self.claims)
        entries: dict[Box, Entry] = {}
        shared: dict[tuple[Claim, Entry], Entry] = {}  # A piece for several boxes is one entry.
        for box in filter(self.held.get, self.boxes):
            entry = self._entry(box, is_sure)
            entries[box] = shared.setdefault((self.held[box][0], entry), entry)
        for claim in unplaced:
            refusal = Entry(whole, fault=self._why_unplaced(claim))
            entries |= dict.fromkeys([*empty, *self._spoilt_by(claim)], refusal)
        for box in (box for box in empty if box not in entries and self._may_be_hidden(box)):
            entries[box] = Entry(whole, fault=f"No {box.title} could be read. {self._advice}")
        for rivals in self._rival_labels():
            fault = f"These labels are not the question's. {self._advice}"
            entries |= dict.fromkeys(rivals, Entry(whole, fault=fault))
        return entries

    def _may_be_hidden(self, box: Box) -> bool:
        """Whether an empty box may be answered by text that was not read, or in a label."""
        pieces = [claim.piece for claim in self.claims]
        if any(not piece.is_readable or piece.label.may_name_more for piece in pieces):
            return True
        placed = ((own, one.piece.value) for one in self.claims for own in one.boxes)
        if any(value and not self.fits(own, value) for own, value in placed):
            return True
        has_a_rule = any(way is Way.CONDITION for one in pieces for way, _, _ in one.label.items)
        return has_a_rule and not isinstance(box.asked.askable.answer, Numbers)

    def _claims(self, pieces: Sequence[Piece]) -> list[Claim]:
        claims: list[Claim] = []
        named: set[str] = set()  # The last quantity that was named, as in `r: row 1 …, row 2 …`.
        in_round = 0
        for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
            label, previous = piece.label, claims[-1] if claims else None
            heads_a_list = bool(following and not following.label.text)
            meaning = LabelMeaning(list(self.boxes))
            if label.text:
                meaning = self.vocabulary.meaning(label, self.boxes, heads_a_list)
            named, in_round = label.words or named, label.round or in_round
            if label.items or label.words:
                in_full = replace(label, words=named, round=in_round)
                narrower = self.vocabulary.meaning(in_full, self.boxes, heads_a_list)
                meaning = narrower if narrower.boxes else meaning
            if previous and not label.text and (more := previous.meaning.steps_on_the_way - 1) > 0:
                meaning = LabelMeaning([], steps_on_the_way=more)
            claims.append(Claim(piece, meaning, previous, heads_a_list))
        return claims

    @staticmethod
    def _urgency(claim: Claim) -> tuple[bool, int]:
        """A sort key that puts pinned values first, the most particular before the others."""
        return not claim.is_pinned, len(claim.meaning.boxes) if claim.is_pinned else 0

    def _place(self, claim: Claim) -> None:
        free = self._free_boxes(claim)
        if not free:
            if claim.is_pinned:  # A second value for the same box.
                self._give(claim, claim.meaning.boxes[:1])
            return
        of_one_step = [box for box in free if box.asked.step == free[0].asked.step]
        is_repeated = claim.heads_a_list or self._uses[tuple(claim.meaning.boxes)] > 1
        serves_several = claim.piece.label.means_the_rest or (
            claim.meaning.names_items and not is_repeated
        )
        self._give(claim, of_one_step if serves_several else free[:1])
        claim.had_a_choice = not claim.is_pinned and len(claim.meaning.boxes) > 1

    def _free_boxes(self, claim: Claim) -> list[Box]:
        """The boxes that a value could still have, the likeliest first."""
        free = [box for box in claim.meaning.boxes if not self.held[box]]
        if claim.piece.label.means_the_rest:
            steps = Counter(box.asked.step for box in self.boxes)
            free = [box for box in free if steps[box.asked.step] > 1] or free
        if claim.is_labelled and claim.piece.is_readable:
            return [box for box in free if self.fits(box, claim.piece.value)] or free
        if claim.is_labelled or not (claim.previous and claim.previous.boxes):
            return free
        head = claim.previous
        while head.previous and not head.is_labelled:
            head = head.previous
        under_its_label = [box for box in free if head.is_labelled and box in head.meaning.boxes]
        last = claim.previous.boxes[-1]
        if claim.piece.label.means_the_rest:
            return [box for box in free if box.asked.step == last.asked.step] or free
        later = set(self.boxes[self.boxes.index(last) :])
        return under_its_label or [box for box in free if box in later] or free

    def _give(self, claim: Claim, boxes: list[Box]) -> None:
        claim.boxes = boxes
        for box in boxes:
            self.held[box].append(claim)

    def _entry(self, box: Box, is_sure: bool) -> Entry:
        """A box's entry. Two values for it are read as an equation, and must agree."""
        claims = self.held[box]
        claim, values = claims[0], dict.fromkeys(one.piece.value for one in claims)
        if len(values) > 1:
            typed = ", ".join(one.piece.text for one in claims)
            if not all(one.piece.is_readable for one in claims) or not self._agree(box, values):
                return Entry(typed, fault=f"This gives {box.title} twice. Keep one value.")
        label, value = claim.piece.label, " = ".join(values)
        if label.feature and isinstance(box.asked.askable.answer, Thresholds):
            value = f"{label.feature} = {value}" if value[:1] in "+-.0123456789" else value
        choices = self.problem.part_of(box).choices
        letter = re.search(r"\b[A-H]\b", label.text) if choices and not label.words else None
        if choices and letter and letter[0] in choices.options:  # The key checks that they agree.
            value = f"({letter[0]}) {value}"
        typed, doubt = claim.piece.text if value else "", self._doubt(claim, is_sure)
        return Entry(typed, value, doubt=doubt, other_readings=self._other_readings(claim))

    def _other_readings(self, claim: Claim) -> tuple[str, ...]:
        """The other values that a box could hold, if remarks were meant as labels."""
        if claim.had_a_choice and any(one.piece.has_a_remark for one in self._by_position):
            return (*claim.piece.other_readings, *(one.piece.value for one in self._by_position))
        return claim.piece.other_readings

    def _doubt(self, claim: Claim, is_sure: bool) -> str:
        label = claim.piece.label
        is_beside_others = (label.text or len(self.boxes) > 1) and not label.is_joined
        if is_beside_others and _DASH_OR_MINUS.match(claim.piece.value):
            return "This dash could be a minus sign. Leave it out, or close the gap after it."
        if label.has_unknown_units or _NUMBERS_A_TREE.fullmatch(claim.piece.text):
            return f"It is not clear what “{label.text}” means here. {self._advice}"
        if claim.meaning.is_unclear or (not is_sure and (claim.had_a_choice or label.subscripts)):
            return f"It is not clear which value this is. {self._advice}"
        return ""

    def _agree(self, box: Box, values: dict[str, None]) -> bool:
        is_a_number = isinstance(box.asked.askable.answer, Numbers | Thresholds)
        return is_a_number and self.fits(box, " = ".join(values))

    def _is_a_stray(self, claim: Claim) -> bool:
        """Whether a piece with no box is a value too many, and not a step of the working."""
        if not claim.piece.value or claim.meaning.steps_on_the_way:
            return False
        others_are_named = all(one.meaning.names_a_quantity for one in self.claims if one.is_pinned)
        has_a_label = claim.piece.label.is_joined and not claim.is_labelled
        return not (has_a_label and others_are_named and any(c.is_labelled for c in self.claims))

    def _spoilt_by(self, claim: Claim) -> list[Box]:
        """The boxes that a value too many puts in doubt: those that were filled by position."""
        are_all_filled = all(map(self.held.get, self.boxes))
        is_meant_for_an_empty_box = not claim.meaning.boxes and not are_all_filled
        if not self._is_a_stray(claim) or is_meant_for_an_empty_box:
            return []
        others = (one for one in self.claims if not one.is_pinned or one is claim.previous)
        return [box for one in others for box in one.boxes] or list(self.boxes)

    def _why_unplaced(self, claim: Claim) -> str:
        if not claim.meaning.boxes:
            name = claim.piece.label.text.rstrip(" =:≈") or claim.piece.text
            return f"The question does not ask for “{name}”. {self._advice}"
        found = counted(len(self.claims), "value")
        return f"This has {found}, and the question asks for {len(self.boxes)}. {self._advice}"

    def _rival_labels(self) -> list[list[Box]]:
        """The groups of boxes whose values were labelled with words that name none of them."""
        by_step = defaultdict(list)
        for claim in self.claims:
            if claim.had_a_choice and claim.piece.label.question_words:
                by_step[claim.boxes[0].asked.step].append(claim)
        return [
            [box for claim in claims for box in claim.boxes]
            for claims in by_step.values()
            if len({frozenset(claim.piece.label.question_words) for claim in claims}) > 1
        ]

    @property
    def _advice(self) -> str:
        return how_to_answer(self.boxes)
