"""The files that `worksheet` writes for one paper."""

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from srmcalc.caller import spelt, watched
from srmcalc.classroom.homework import Version
from srmcalc.classroom.identity import fingerprint_of
from srmcalc.classroom.moodle.export import marks_for_slots, moodle_xml, needs_hand_marking
from srmcalc.classroom.saved_answers import Paper
from srmcalc.classroom.sheet_files import (
    codes_for,
    marking_advice,
    marking_yaml,
    with_its_seed,
    worksheet_yaml,
)
from srmcalc.classroom.versions import Versions, fairness_report
from srmcalc.errors import InputError, Notice, raise_together
from srmcalc.files import saving
from srmcalc.files.nodes import plain_data
from srmcalc.marking.results import Student
from srmcalc.maths.tutors_words import unknown_latex
from srmcalc.practice import deck
from srmcalc.practice.order import Order
from srmcalc.practice.paper import questions
from srmcalc.practice.question import substance_of
from srmcalc.problems.problem import Problem
from srmcalc.problems.quoting import QUOTED
from srmcalc.views.anki import anki_text
from srmcalc.views.html import html_pages
from srmcalc.views.latex import latex_pages
from srmcalc.views.sheet_pages import key_pages, title_for, worksheet_page
from srmcalc.working.document import Document, FillIn, Page, QuestionToFillIn, Verbatim

_KEY_FORMATS = {".yaml": "yaml", ".yml": "yaml", ".html": "html", ".htm": "html", ".tex": "tex"}
_FORMATS = _KEY_FORMATS | {".xml": "xml", ".txt": "txt"}  # By a file's ending.
_PAGES = {"html": html_pages, "tex": latex_pages}


class Destination(NamedTuple):
    out: Path
    form: str  # Empty for a folder, if none was named.
    key: Path | None
    force: bool
    inputs: list[Path]

    @classmethod
    def of(
        cls,
        out: Path,
        form: str,
        key: Path | None,
        force: bool,
        inputs: list[Path],
        for_a_roster: bool,
    ) -> "Destination":
        """Make a destination, checked before any work is done. `form` is empty if not named."""
        by_ending = _FORMATS.get(out.suffix.lower(), "")
        if form and by_ending not in ("", form):
            raise InputError(f"{out} does not end in .{form}. Change one of them.", spelt("format"))
        form = form or by_ending
        if for_a_roster and form == "txt":
            raise InputError(
                "cards hold their answers, and suit everyone. Leave this out.", spelt("students")
            )
        is_a_folder = for_a_roster and form != "xml"
        if is_a_folder and by_ending:
            advice = f"as in --out {out.stem} --format {form}"
            raise InputError(f"with --students this names a folder, {advice}.", spelt("out"))
        if for_a_roster and not by_ending:
            saving.check_folder(out, spelt("out"))
            out = out if is_a_folder else out / "moodle.xml"
        else:
            saving.check_destination(
                out, spelt("out"), [out.suffix] if form else [*_FORMATS], inputs
            )
        if not is_a_folder:
            saving.check_unused([] if force else [out], spelt("out"))
        if key:
            new_folder = out if is_a_folder else None
            saving.check_destination(key, spelt("key"), [*_KEY_FORMATS], inputs, new_folder)
            saving.check_unused([] if force or is_a_folder else [key], spelt("key"))
            if key.resolve() == out.resolve():
                raise InputError("the key needs a file of its own.", spelt("key"))
        return cls(out, form, key, force, inputs)

    @property
    def key_form(self) -> str:
        return _KEY_FORMATS[self.key.suffix.lower()] if self.key else ""


class Written(NamedTuple):
    files: list[Path]
    command: str
    report: Document
    notices: list[Notice]


def write_sheet(order: Order, to: Destination, variants: int | None) -> Written:
    command = order.command("worksheet")
    command += f" --variants {variants}" if variants else ""
    if variants and to.key_form == "yaml":
        raise InputError(
            "Moodle marks the variants itself. Give a .html or .tex key.", spelt("key")
        )
    if to.form != "txt":
        check_the_sources(order)
    versions = Versions(order, variants) if variants else None
    papers = _variants(versions, variants or 0) if versions else _lone_paper(order, to.form)
    problems = next(iter(papers.values()))
    title = title_of(order, problems)
    if to.form != "txt":
        check_nothing_is_given_away(problems)
    if to.form == "xml":
        texts = {to.out: moodle_xml(_category(order, problems), list(papers.values()))}
    elif to.form == "txt":
        source = order.problem_files[0].name if order.sources else ""
        texts = {to.out: anki_text(deck.deck(problems, source))}
    else:
        version = _for_everyone(order, problems, to.out)
        texts = {to.out: sheet_text(to.form, title, version, order.problem_set.title)}
    if to.key:
        is_a_page = to.key_form in _PAGES
        texts[to.key] = (
            key_text(to.key_form, title, papers, command)
            if is_a_page
            else marking_yaml(title, problems)
        )
    forms = {to.out: to.form, to.key: to.key_form}
    save_texts({path: with_its_seed(text, forms[path], order) for path, text in texts.items()})
    report: Document = fairness_report(list(papers.values()), versions.dropped) if versions else []
    report += marks_for_slots(problems) if to.form == "xml" else []
    report.append(f"Wrote {' and '.join(map(str, texts))}. For the same questions:")
    report.append(Verbatim([command]))
    if order.sources and to.key_form != "yaml" and to.form not in ("xml", "txt"):
        report += marking_advice(problems, order.problem_set.problems)
    notices = [
        *order.problem_set.notices,
        *latex_notices(problems),
        *unfilled_notices(problems),
        *_moodle_notices(problems, to.form),
    ]
    return Written(list(texts), command, report, notices)


def title_of(order: Order, problems: list[Problem]) -> str:
    return order.problem_set.title or title_for(problems)


def _category(order: Order, problems: list[Problem]) -> str:
    """Where Moodle files a paper. Two that have no title differ by a digest of their questions."""
    sources = order.problem_set.problems if order.sources else problems
    substance = (
        substance_of(plain_data(one.pattern) if one.pattern else one.tutors_copy) for one in sources
    )
    digest = sha256(" ".join(substance).encode()).hexdigest()[:6]
    name = order.problem_files[0].stem if order.sources else title_for(problems)
    return order.problem_set.title or f"{name} {digest}"


def check_the_sources(order: Order) -> None:
    """Refuse files that have a bad problem, with every fault that a sheet would meet in them."""
    found = order.problem_set
    if found.errors:
        raise_together([*found.errors, *_given_away(found.problems)])


def check_nothing_is_given_away(problems: list[Problem]) -> None:
    raise_together(_given_away(problems))


def _given_away(problems: list[Problem]) -> list[InputError]:
    """An error for each problem whose question would have to state a value that it asks for."""
    errors = []
    for problem in problems:
        stated = (
            box
            for box in problem.boxes
            if box.asked in problem.computed and problem.subject.states(box.asked.askable)
        )
        if box := next(stated, None):
            message = (
                f"{problem.id} asks for the {box.title}, which its own question has to state. Ask "
                f"for something that follows from it, in place of {box.asked.askable.name}."
            )
            errors.append(InputError(message, problem.where))
    return errors


def sheet_text(form: str, title: str, version: Version, own_title: str) -> str:
    """One sheet. `own_title` is the tutor's, where `title` may be one that srmcalc has made up."""
    problems, whose = version.problems, version if version.sheet else None
    if form == "yaml":
        return worksheet_yaml(title, problems, whose)
    questions = [
        QuestionToFillIn(one.id, version.question_versions[one.id], json.dumps(fingerprint_of(one)))
        for one in problems
    ]
    to_fill_in = FillIn(version.sheet, version.student.name, version.homework, own_title, questions)
    return _PAGES[form]([_page(title, problems, whose)._replace(form=to_fill_in)])


def _for_everyone(order: Order, problems: list[Problem], replaced: Path) -> Version:
    found = order.problem_set
    homework, codes = codes_for(Paper(found.title, problems), found.name, replaced)
    return Version(Student(""), "", problems, "", homework, codes)


def all_sheets_text(form: str, title: str, versions: list[Version]) -> str:
    """Every student's sheet in one file to print, each starting on a new page."""
    return _PAGES[form]([_page(title, version.problems, version) for version in versions])


def _page(title: str, problems: list[Problem], version: Version | None) -> Page:
    owner = f"{version.student.name} (sheet {version.sheet})" if version else ""
    return worksheet_page(title, problems, owner)


def key_text(form: str, title: str, papers: dict[str, list[Problem]], command: str) -> str:
    return _PAGES[form](key_pages(title, papers, command))


def save_texts(texts: dict[Path, str]) -> None:
    saving.save({path: text.encode(errors="replace") for path, text in texts.items()})


def _variants(versions: Versions, count: int) -> dict[str, list[Problem]]:
    labels = watched(map(str, range(1, count + 1)), count, "Setting")
    return {label: versions.labelled(label) for label in labels}


def _lone_paper(order: Order, form: str) -> dict[str, list[Problem]]:
    """One paper, which needs no label."""
    stock = deck.by_heart(order) if form == "txt" else []
    if stock:
        return {"": stock}
    total, paper = questions(order)
    return {"": [question.problem for question in watched(paper, total, "Setting")]}


def latex_notices(problems: list[Problem]) -> list[Notice]:
    return [
        Notice(f"srmcalc cannot set {latex}, and shows it as typed.", problem.where)
        for problem in problems
        for prompt in problem.tutors_words
        for latex in unknown_latex(prompt)[:1]
    ]


def unfilled_notices(problems: list[Problem]) -> list[Notice]:
    """A warning for each prompt that quotes a name, where its problem has no `let`."""
    return [
        Notice(f"{{{{{name}}}}} is shown as typed, since the problem has no `let`.", problem.where)
        for problem in problems
        for prompt in problem.tutors_words
        for name in QUOTED.findall(re.sub(r"\$[^$]*\$", "", prompt))[:1]
    ]


def _moodle_notices(problems: list[Problem], form: str) -> list[Notice]:
    names = [problem.id for problem in problems if form == "xml" and needs_hand_marking(problem)]
    message = f"Moodle cannot mark formulas or prose, so mark these by hand: {', '.join(names)}."
    return [Notice(message)] if names else []
