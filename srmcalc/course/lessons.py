"""The lessons, read from their files in the order in which they are to be taken."""

from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from propcache.api import cached_property

from srmcalc.files.fields import FLAG, Field, Fields, name_list
from srmcalc.files.yaml_reader import parse_yaml
from srmcalc.kinds.registry import topic_name
from srmcalc.losses.catalogue import by_name
from srmcalc.losses.wording import residual_formula
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, joined
from srmcalc.maths.tree import equation
from srmcalc.maths.tutors_words import prose
from srmcalc.working.document import Document, Picture, Section

if TYPE_CHECKING:  # The formula sheet solves nothing, and so does not wait for these.
    from srmcalc.marking.diagnosis import MistakenValue
    from srmcalc.problems.problem import Problem

_FIELDS = (
    *("topic", "summary", "overview", "explorers"),
    *("idea", "formulas", "further", "picture", "example", "trap"),
)
_FOR_ANY_OTHER_LOSS = "derivations"


class Lesson(Struct, frozen=True, eq=False, dict=True):
    topic: str
    fields: Fields

    @property
    def title(self) -> str:
        return topic_name(self.topic)

    @property
    def summary(self) -> str:
        return self.fields.text("summary")

    @property
    def is_an_overview(self) -> bool:
        return self.fields.get(Field("overview", FLAG), False)

    @property
    def explorers(self) -> list[str]:
        return self.fields.get(Field("explorers", name_list()), [])

    @property
    def idea(self) -> list[Text]:
        return [prose(" ".join(one.split())) for one in self.fields.text("idea").split("\n\n")]

    def formulas(self, srm: bool = False) -> list[Text]:
        """Each formula after the words that introduce it. Under `srm`, only the reading's."""
        if loss := by_name().get(self.topic):
            return [equation(maths("ℓ"), loss.formula), residual_formula(loss)]
        fields = ["formulas"] if srm or "further" not in self.fields else ["formulas", "further"]
        return [
            joined([prose(words), maths(formula.text)], ": ")
            for name in fields
            for words, formula in self.fields[name].mapping.items()
        ]

    @cached_property
    def example(self) -> "Problem":
        from srmcalc.problems.problem import read_problem

        return read_problem(self.fields["example"], self.topic)

    @property
    def pictures(self) -> list[Picture]:
        """A drawing of the course's own; or else panels of a problem, by default the example."""
        from srmcalc.course.pictures import DRAWINGS
        from srmcalc.problems.solving import solved

        about = self.fields["picture"].mapping
        if "drawing" in about:
            return [DRAWINGS[about["drawing"].text]()]
        subject = solved(about["problem"]).subject if "problem" in about else self.example.subject
        panels = [panel.text for panel in about["panels"].items]
        return [one for one in subject.pictures() if one.panel in panels]

    @property
    def caption(self) -> Text:
        return prose(self.fields["picture"].mapping["caption"].text)

    @property
    def trap(self) -> Text:
        return prose(self.fields["trap"].mapping["words"].text)

    @property
    def name_of_the_mistake(self) -> Text:
        """What the lesson calls the mistake that its example makes."""
        trap = self.fields["trap"].mapping
        return prose(trap["slip"].text) if "slip" in trap else "this slip"

    @property
    def mistaken(self) -> "MistakenValue":
        """The value that the lesson's mistake gives in its example."""
        from srmcalc.marking.keys import keys_of

        (key,) = keys_of(self.example)
        mistake = self.fields["trap"].mapping["mistake"].text
        return next(mistaken for mistaken in key.mistaken_values if mistaken.mistake == mistake)


class Chapter(NamedTuple):
    title: str
    is_in_srm_reading: bool
    lessons: list[Lesson]


@lru_cache(maxsize=1)
def chapters() -> list[Chapter]:
    folder = Path(str(files("srmcalc.course"))) / "chapters"
    return [_chapter(path) for path in sorted(folder.glob("*.yaml"))]


def _chapter(path: Path) -> Chapter:
    root = parse_yaml(path.read_text(encoding="utf-8"), path)
    chapter = Fields.from_node(root, ("title", "srm", "lessons"))
    each = (Fields.from_node(node, _FIELDS) for node in chapter["lessons"].items)
    lessons = [Lesson(fields.text("topic"), fields) for fields in each]
    return Chapter(chapter.text("title"), chapter.get(Field("srm", FLAG), False), lessons)


def lessons() -> dict[str, Lesson]:
    return {lesson.topic: lesson for chapter in chapters() for lesson in chapter.lessons}


def lesson_on(topic: str) -> Lesson:
    """The lesson on a problem's topic. A typed loss gets the one on deriving pseudo-residuals."""
    return lessons().get(topic) or lessons()[_FOR_ANY_OTHER_LOSS]


def chapters_on(topics: Iterable[str]) -> list[Chapter]:
    """The chapters with only these topics' lessons, and an overview where several are left."""
    wanted = set(map(lesson_on, topics))
    kept = []
    for chapter in chapters():
        has_several = len(wanted.intersection(chapter.lessons)) > 1
        own = [x for x in chapter.lessons if x in wanted or (has_several and x.is_an_overview)]
        kept += [chapter._replace(lessons=own)] if own else []
    return kept


def formula_sheet(srm: bool) -> Document:
    """Every lesson's formulas. Under `srm` it keeps to the reading."""
    return [
        Section(lesson.title, lesson.formulas(srm))
        for chapter in chapters()
        if chapter.is_in_srm_reading or not srm
        for lesson in chapter.lessons
    ]
