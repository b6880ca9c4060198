"""The practice quiz's side of the conversation, with a student at a keyboard or with a pipe."""

import sys
from collections import Counter

from rich.segment import Segment

from srmcalc.course.lessons import lesson_on
from srmcalc.errors import InputError, Notice, counted
from srmcalc.marking.marks import DECIDED, Verdict
from srmcalc.marking.results import Attempt, common_mistakes
from srmcalc.maths.sentences import Text, Tone, joined, toned
from srmcalc.problems.parts import titles_of
from srmcalc.problems.problem import Problem
from srmcalc.subjects.askables import Askable
from srmcalc.views import problems
from srmcalc.views.lessons import lesson_for
from srmcalc.views.marks import diagnosis, mistakes_table, percent, verdict
from srmcalc.views.printable import printable
from srmcalc.views.prompt import Prompt, is_in_a_terminal, line_from_a_pipe
from srmcalc.views.terminal import Terminal
from srmcalc.working.document import Document, Heading, Options, Section, Verbatim


class Console:
    def __init__(self, terminal: Terminal):
        self.terminal, self.prompt = terminal, Prompt()

    @property
    def is_at_a_keyboard(self) -> bool:
        return sys.stdin.isatty()

    def listen(self, prompt: str = "", allows_empty: bool = False) -> str | None:
        try:
            # At a keyboard an empty line is a slip of the finger. In a pipe it is a blank answer.
            line = self._read_line(f"{prompt}> ").strip()
            while not (line or allows_empty) and self.is_at_a_keyboard:
                line = self._read_line(f"{prompt}> ").strip()
        except EOFError:
            self.terminal.show("")
            return None
        return line

    def ask_again(self, attempt: Attempt) -> None:
        """Say why an answer must be typed again, without showing which values are right."""
        marks = [(key, mark) for key, mark in attempt.results if mark.verdict not in DECIDED]
        blank = [key.box for key, mark in marks if mark.verdict == Verdict.BLANK]
        if fault := next((one.doubt for one in attempt.answers.entries.values() if one.doubt), ""):
            marks, blank = [], []
            self.terminal.show(Section(toned("Unclear", Tone.DOUBTFUL), [fault]))
        notes = {(mark.verdict, mark.note): diagnosis(mark) for _, mark in marks if mark.note}
        for (label, _), note in notes.items():
            self.terminal.show(Section(toned(label.capitalize(), Tone.DOUBTFUL), note))
        if blank:
            advice = f"Give all the values on one line. Still to give: {titles_of(blank)}."
            self.terminal.show(Section(toned("Incomplete", Tone.DOUBTFUL), [advice]))
        self.say("Try again, at no cost.")

    def say(self, sentence: str) -> None:
        self.terminal.show(sentence)

    def _read_line(self, prompt: str) -> str:
        if is_in_a_terminal():
            return self.prompt.read(prompt)
        self.terminal.console.print(prompt, end="")
        line = line_from_a_pipe()
        if not self.is_at_a_keyboard:
            self.terminal.write([[Segment(printable(line.strip()))]])
        return line


def report_not_saving(error: InputError) -> None:
    message = f"{error.message} This quiz is not saving your answers."
    Terminal(stderr=True).warn(Notice(message, error.where))


_MOST_MISTAKES_LISTED, _MOST_LESSONS = 5, 3
_COMMANDS = {
    "hint": "Show the next hint.",
    "guide": "Work through the question a step at a time.",
    "skip": "Give up on this question, and see its answer.",
    "why": "After an answer, show the working.",
    "learn": "Read the lesson on this question's topic.",
    "quit": "End the quiz. Your answers so far are saved.",
}


class TerminalTutor(Console):
    def ask(self, problem: Problem, number: int, total: int, is_guided: bool) -> None:
        if number == 1:
            commands = (
                "hint, skip, quit or help" if is_guided else "hint, guide, skip, quit or help"
            )
            has_options = problem.parts[0].choices and not is_guided
            how = "Answer with an option's letter." if has_options else problems.HOW_TO_ROUND
            self.terminal.show(how, f"You can also type {commands}.")
        shown = problems.question(problem, with_options=not is_guided)
        advice = [] if is_guided else advice_on(problem)
        self.terminal.show("", Heading(f"Question {number} of {total}"), *shown, *advice)

    def help(self) -> None:
        self.terminal.show(problems.HOW_TO_ROUND, Options(_COMMANDS))

    def ask_step(self, problem: Problem, number: int, total: int) -> None:
        request, *rest = problems.request(problem, problem.parts[0])
        assert isinstance(request, Text)
        self.terminal.show(
            joined([toned(f"Step {number} of {total}.", Tone.STRONG), request]),
            *rest,
            *advice_on(problem),
        )

    def hint(self, problem: Problem, number: int) -> None:
        remaining = problems.hints(problem)[number:]
        last = "There are no more hints. Type skip to see the answer."
        self.terminal.show(Section("Hint", remaining[:1] or [last]))

    def lead_on(self, problem: Problem, step: Askable) -> None:
        wanted = " and the ".join(dict.fromkeys(one.askable.noun for one in problem.asked))
        self.terminal.show(f"Your {step.noun} is right. Now find the {wanted}.")

    def give_verdict(self, attempt: Attempt) -> None:
        self.terminal.show(*verdict(attempt))

    def show_working(self, problem: Problem) -> None:
        self.terminal.show("", *problems.working(problem))

    def show_lesson(self, problem: Problem) -> None:
        self.terminal.show("", *lesson_for(problem))

    def ask_once_more(self, problem: Problem) -> None:
        self.terminal.show("", Heading("Back to your question"), *problems.question(problem))

    def sum_up(self, attempts: list[Attempt]) -> None:
        self.terminal.show("", Heading(score_in_words(attempts)))
        if mistakes := common_mistakes(attempts):
            self.terminal.show(mistakes_table(mistakes[:_MOST_MISTAKES_LISTED]))

    def pause(self, is_a_miss: bool, offers_a_guide: bool) -> str | None:
        offer = "why, guide or learn" if offers_a_guide else "why or learn" if is_a_miss else "why"
        return self.listen(f"Enter to go on, or type {offer} ", allows_empty=True)


def advice_on(problem: Problem) -> Document:
    """How to type a problem's answer on one line."""
    by_hand = [part.mark for part in problem.parts if part.is_marked_by_hand]
    notes = (
        [f"Only a person can mark {' or '.join(by_hand)}, so leave that out."] if by_hand else []
    )
    return [*problems.how_to_answer(problem), *notes]


def score_in_words(attempts: list[Attempt]) -> str:
    if not attempts:
        return "No answers given"
    right = sum(attempt.is_right for attempt in attempts)
    share = percent(100 * right / len(attempts))
    return f"{right} of {counted(len(attempts), 'question')} right ({share})"


def what_next(attempts: list[Attempt], replay: str | None) -> Document:
    document: Document = []
    if missed := [one.problem.subject.topic for one in attempts if not one.is_right]:
        topics = Counter(lesson_on(topic).topic for topic in missed).most_common(_MOST_LESSONS)
        document.append("For the ideas behind what you missed:")
        document.append(Verbatim([f"srmcalc learn {topic}" for topic, _ in topics]))
        document.append("For what you missed, with fresh numbers: srmcalc quiz --missed")
    return [*document, "To replay this quiz:", Verbatim([replay])] if replay else document
