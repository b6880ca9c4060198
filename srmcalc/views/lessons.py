"""A lesson as a document, and the list of lessons."""

from srmcalc.course.lessons import Lesson, chapters, lesson_on
from srmcalc.kinds.registry import TREES
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.problems.problem import Problem
from srmcalc.views import problems
from srmcalc.working.document import Answer, Document, Heading, Section, Verbatim, illustrated


def lesson_list() -> Document:
    document: Document = [Heading("Lessons"), "Each takes three to five minutes. Start with:"]
    document.append(Verbatim([f"srmcalc learn {TREES}"]))
    for chapter in chapters():
        scope = "" if chapter.is_in_srm_reading else " (beyond the SRM reading)"
        document.append(Heading(chapter.title + scope))
        document += (Section(one.topic, [one.summary]) for one in chapter.lessons)
    return document


def lesson_body(lesson: Lesson) -> Document:
    """All of a lesson but its title and the way to practise it, which a page has as a button."""
    example = lesson.example
    return [
        *(block for paragraph in lesson.idea for block in (paragraph, "")),
        Answer(lesson.formulas(), "Formulas"),
        Heading("In a picture"),
        lesson.caption,
        *illustrated([], lesson.pictures),
        Heading("A worked example"),
        *problems.question(example),
        "",
        *problems.working(example),
        problems.answer(example),
        Heading("The commonest trap"),
        joined([lesson.trap, _in_the_example(lesson)]),
    ]


def _in_the_example(lesson: Lesson) -> Text:
    example, wrong = lesson.example, lesson.mistaken.exact_value
    (right,) = (example.subject.values(one.askable)[one.item] for one in example.asked)
    assert not isinstance(wrong, str) and not isinstance(right, str)
    write = example.subject.style.compact.short
    sentence = "In the example, {mistake} gives {wrong}, where the answer is {right}."
    return say(sentence, mistake=lesson.name_of_the_mistake, wrong=write(wrong), right=write(right))


def lesson_for(problem: Problem) -> Document:
    lesson = lesson_on(problem.subject.topic)
    return [Heading(f"Lesson: {lesson.title}"), *lesson_body(lesson)]


def whole_lesson(lesson: Lesson) -> Document:
    topics = [one.topic for chapter in chapters() for one in chapter.lessons]
    following = topics[topics.index(lesson.topic) + 1 :][:1]
    return [
        Heading(lesson.title),
        *lesson_body(lesson),
        Heading("Practise it"),
        Verbatim([f"srmcalc quiz --topic {lesson.topic}"]),
        *(f"The next lesson is: srmcalc learn {topic}" for topic in following),
    ]
