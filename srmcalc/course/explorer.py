"""What an explorer is: frames that are all worked out beforehand, for a slider to pick among."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from srmcalc.maths.sentences import Text
from srmcalc.working.document import Document, Figure

Settings = tuple[str, ...]  # What is chosen in each of an explorer's controls.


class Frame(NamedTuple):
    """All that is shown at one stop of the slider. Its words are its figures' text alternative."""

    stop: str
    figures: Mapping[str, Figure]
    words: Document


class View(NamedTuple):
    settings: Settings
    place: int  # Of the slider.


class Challenge(NamedTuple):
    """A prediction, which is asked for at one view and then settled by another."""

    before: View
    question: Text
    options: Sequence[str]
    right: int
    after: View
    explanation: Text


class Explorer(NamedTuple):
    title: str
    introduction: Text
    controls: Sequence[str]
    slider: str
    scenes: Mapping[Settings, Sequence[Frame]]
    start: View
    challenges: Sequence[Challenge]
    starts: Mapping[str, View] = {}  # For the lessons, by topic, that open it somewhere else.
