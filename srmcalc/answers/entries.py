"""What the reading of an answer gives: an entry for each box."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, field

from srmcalc.problems.parts import Box, Part, titles_of


class Typing(NamedTuple):
    """How answers were entered, as far as that changes how they are read."""

    decimal_comma: bool = False  # Then 1,386 is a decimal, and not ambiguous.
    through_a_spreadsheet: bool = False  # Then 1/4 may have become 4-Jan.


AS_TYPED = Typing()


class Entry(NamedTuple):
    """What a student gave for one box."""

    typed: str
    value: str = ""  # The same without its label, or any words round it.
    typing: Typing = AS_TYPED
    fault: str = ""  # Why no value can be told for this box.
    doubt: str = ""  # Why the value may not have been meant for it. A person then judges a miss.
    other_readings: tuple[str, ...] = ()  # If one of these is right, a person judges a miss.
    read_from: str = ""  # The text that has those readings.


NO_ENTRY = Entry("")


def how_to_answer(boxes: Sequence[Box]) -> str:
    if len(boxes) == 1:
        return f"Type one value: the {boxes[0].title}."
    return f"Type {len(boxes)} values with commas between them: {titles_of(boxes)}."


class Answers(Struct):
    """What a student gave for each box, and for each part that they answered as a whole."""

    entries: dict[Box, Entry] = field(default_factory=dict)
    parts: dict[Part, str] = field(default_factory=dict)

    def add(self, other: "Answers") -> None:
        for box, entry in other.entries.items():
            earlier = self.entries.get(box)
            if earlier and earlier.typed and entry.typed and earlier.value != entry.value:
                fault = f"This gives {box.title} twice. Keep one value."
                self.entries[box] = Entry(f"{earlier.typed}, {entry.typed}", fault=fault)
            elif entry.typed or entry.fault or (entry.other_readings and not earlier):
                self.entries[box] = entry
        self.parts |= other.parts

    def typed_for(self, part: Part) -> str:
        if part in self.parts:
            return self.parts[part]
        entries = [self.entries[box] for box in part.boxes if box in self.entries]
        # One text that serves several boxes is given once.
        typed = {id(entry): entry.typed for entry in entries if entry.typed}
        return ", ".join(typed.values())

    @property
    def are_clear(self) -> bool:
        return not any(entry.fault or entry.doubt for entry in self.entries.values())

    @property
    def values(self) -> dict[Box, str]:
        return {box: entry.value for box, entry in self.entries.items() if entry.value}

    def fill(self, boxes: Sequence[Box]) -> bool:
        """Whether each of these boxes has a value, and no value is left over or in doubt."""
        return self.are_clear and self.values.keys() >= set(boxes)

    def allow_for(self, other: "Answers", text: str) -> None:
        """Note what another reading of the same text puts in each box."""
        for box, rival in other.entries.items():
            own = self.entries.get(box) or Entry("", typing=rival.typing)
            values = {*own.other_readings, rival.value, *rival.other_readings} - {own.value, ""}
            if values:
                others = tuple(sorted(values))
                self.entries[box] = own._replace(other_readings=others, read_from=text)

    def put_in_doubt(self, boxes: Sequence[Box], text: str) -> None:
        """Leave to a person each box that is empty or missed, as the text has no sure reading."""
        doubt = f"It is not clear which value this is. {how_to_answer(boxes)}"
        for box in boxes:
            entry = self.entries.get(box, NO_ENTRY)
            if entry.typed:
                self.entries[box] = entry._replace(doubt=entry.doubt or doubt)
            else:
                self.entries[box] = Entry(text, fault=doubt)
