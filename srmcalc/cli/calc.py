"""The calculator that stays open. Each line goes down the same path as a command would.

Nothing on a line needs quotes: a value runs to the next `name=`, or to the next `--option`.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import srmcalc
from srmcalc import limits
from srmcalc.caller import called_by
from srmcalc.cli import output
from srmcalc.cli.app import BY_HEADING, CALCULATORS, KIND_OF, command_of, function_named
from srmcalc.cli.calculators import loss_names
from srmcalc.cli.options import Format
from srmcalc.data.fields import DATA_FIELDS
from srmcalc.errors import InputError
from srmcalc.files.fields import FILE, folded_name
from srmcalc.kinds import registry
from srmcalc.losses.catalogue import PARAMETERS
from srmcalc.maths.reader import read_number
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.writing import NumberStyle, value_json
from srmcalc.problems.solving import COMPARISON_FIELDS
from srmcalc.views.printable import printable
from srmcalc.views.prompt import Prompt, is_in_a_terminal, line_from_a_pipe
from srmcalc.working.document import Table

_HELP = {
    "loss=logistic01 y=1 F=log 3": "work out the problem that has these keys.",
    "y=0": "change a key, and keep the others.",
    "y=": "remove a key.",
    "1/(1 + e^-log 3)": "show a number, exactly and as a decimal.",
    "impurity 30, 10 | 10, 30": f"run a command: {', '.join(CALCULATORS)}.",
    "boost --help": "list a command's options. All but those for output are keys too.",
    "clear": "remove every key.",
    "quit": "leave the calculator.",
}
_WELCOME = "Type keys such as loss=squared y=3 F=1, a number or a command. Type help for more."
_OWN_WORDS = ("help", "clear", "quit")
_FILE_FIELDS = {field.name for field in DATA_FIELDS if field.type is FILE}
# A new key takes the place of these, if the problem cannot be solved with them all.
_DISPLACES = {
    "f": ("p", "r"),
    "p": ("f", "r"),
    "r": ("f", "p"),
    "loss": tuple(parameter.option for parameter in PARAMETERS),
}


def _lines(read: Callable[[], str]) -> Iterator[str]:
    """Each line that has something on it, until `quit` or the end of the input."""
    with suppress(EOFError):
        while (line := read()).strip().lower() not in ("quit", "exit"):
            if len(line) >= limits.LINE_LENGTH:  # A pipe has then given only the first part of it.
                raise InputError("this line is too long. Put its data in a file.")
            if line.strip():
                yield line.strip()


class _ReportedError(InputError):
    """A fault that a command has already described on standard error."""


class _AsKeys(output.CommandLine):
    def spelt(self, name: str, value: str) -> str:
        return f"{name}={value}" if value else name


class Calculator:
    def __init__(self, digits: int, form: Format):
        self.digits, self.form = digits, form
        self.keys: dict[str, str] = {}  # Those in force, as they were typed.

    def run(self) -> bool:
        """Take lines until they end. The result is False if a line from a pipe had an error."""
        if is_in_a_terminal():
            self._converse()
            return True
        were_obeyed = [self.try_to_obey(line) for line in _lines(line_from_a_pipe)]
        return all(were_obeyed)

    def _converse(self) -> None:
        prompt = Prompt(self.choices_after, self.status)
        if self.form is Format.table:
            output.emit(self.form, lambda: [_WELCOME], dict)
        while True:
            with suppress(KeyboardInterrupt):  # It abandons one line, and not the keys in force.
                for line in _lines(lambda: prompt.read("> ")):
                    self.try_to_obey(line)
                return

    def try_to_obey(self, line: str) -> bool:
        """Obey a line, or report what is wrong with it. The result is whether it was obeyed."""
        try:
            with output.faults_as_errors():
                self._obey(line)
        except InputError as error:
            self._report(error)
            return False
        return True

    def _report(self, error: InputError) -> None:
        output.report([] if isinstance(error, _ReportedError) else [error])
        if self.form is Format.json:
            output.emit(self.form, list, lambda: {"error": str(error)})

    def _obey(self, line: str) -> None:
        first, _, rest = line.removeprefix("srmcalc ").strip().partition(" ")
        if keys := fields_in(line):
            self._solve(self.keys, keys)
        elif first.lower() in KIND_OF and (keys := fields_in(rest.strip())):
            self._solve({"kind": KIND_OF[first.lower()]}, keys)
        elif first.lower() in CALCULATORS:
            self._run(first.lower(), arguments_in(rest))
        elif line.lower() in ("help", "?"):
            rows: list[list[Text]] = [[example, effect] for example, effect in _HELP.items()]
            output.emit(self.form, lambda: [Table(["type", "to"], rows)], lambda: {"help": _HELP})
        elif line.lower() == "clear":
            self.keys = {}
            output.emit(self.form, lambda: ["No keys are set."], lambda: {"keys": {}})
        elif first.lower() in chain(*BY_HEADING.values()):
            raise InputError(f"{first} is not a calculator. Type quit, and run: srmcalc {first}")
        else:
            self._evaluate(line)

    def _evaluate(self, line: str) -> None:
        value = read_number(line)
        shown = say("{value}", value=NumberStyle(self.digits).full(value))
        output.emit(self.form, lambda: [shown], lambda: value_json(value))

    def _solve(self, old: dict[str, str], new: dict[str, str]) -> None:
        """Show the problem that these fields make, and then keep them in force."""
        displaced = {other for name in new for other in _DISPLACES.get(folded_name(name), ())}
        kept = {name: text for name, text in old.items() if folded_name(name) not in displaced}
        try:
            self._show(_updated(old, new))
        except InputError:
            if kept == old:
                raise
            self._show(_updated(kept, new))

    def _show(self, keys: dict[str, str]) -> None:
        if not keys:
            self._obey("clear")
            return
        names = set(map(folded_name, keys))
        given = {
            k: Path(text) if folded_name(k) in _FILE_FIELDS else text for k, text in keys.items()
        }
        with called_by(_AsKeys()):
            problem = srmcalc.solve(**given)
            shown = problem.solution if names & {"ask", *COMPARISON_FIELDS} else problem.working
            output.emit(self.form, lambda: shown(self.digits).document, problem.as_json)
        self.keys = keys

    def _run(self, name: str, arguments: list[str]) -> None:
        defaults = {"form": self.form.value, "digits": self.digits}
        try:
            _command(name).main(arguments, name, default_map=defaults, windows_expand_args=False)
        except SystemExit as end:
            if end.code:
                raise _ReportedError(f"the options of {name} could not be read.") from None

    def status(self) -> str:
        in_force = " ".join(f"{name}={text}" for name, text in self.keys.items())
        return printable(in_force) or "No keys are set."

    def choices_after(self, typed: str) -> list[str]:
        """The words that can come next: losses, a command's options, or fields and commands."""
        first = typed.partition(" ")[0].lower()
        if typed.lower().rstrip(" =").endswith("loss"):
            return loss_names()
        kinds = [KIND_OF[first]] if first in KIND_OF else KIND_OF.values()
        fields = [field.name for kind in kinds for field in registry.kind_named(kind).fields]
        names = list(dict.fromkeys([*fields, "ask", "row"]))
        as_fields = [f"{name}=" for name in names]
        if first in KIND_OF:
            return [*map(output.option, names), *as_fields]
        return as_fields if typed.strip() else [*CALCULATORS, *_OWN_WORDS, *as_fields]


def _updated(old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    """Change the fields in force, in any letter case. An empty value removes its field."""
    by_name = {folded_name(name): (name, text) for name, text in [*old.items(), *new.items()]}
    return {name: text for name, text in by_name.values() if text}


@lru_cache(maxsize=100)
def _command(name: str) -> Any:
    return command_of(name, function_named(name))


_QUOTED = r""""[^"]*"|'[^']*'"""
_NAME = r"[A-Za-z][\w-]*"
_QUOTED_OR_NAME = re.compile(rf"(?<![^\s=])(?:{_QUOTED})|(?<!\S)(?P<name>{_NAME})\s*=")
_QUOTED_OR_OPTION = re.compile(
    rf"(?<![^\s=])(?P<quoted>{_QUOTED})(?!\S)|(?<!\S)(?P<option>--{_NAME}|-h(?!\S))=?"
)
_IN_A_CONDITION = re.compile(r"\b(?:if|and|or)\s+$", re.IGNORECASE)


def fields_in(line: str) -> dict[str, str]:
    """The fields on a line such as `y=1 F=log 3`. There are none unless it starts with one."""
    starts: list[re.Match[str]] = []
    for found in (one for one in _QUOTED_OR_NAME.finditer(line) if one["name"]):
        if not starts and found.start():
            return {}
        if not starts or not _goes_on(line[starts[-1].end() : found.start()]):
            starts.append(found)
    ends = [*(one.start() for one in starts[1:]), len(line)]
    return {
        start["name"]: _unquoted(line[start.end() : end].strip().rstrip(",;"))
        for start, end in zip(starts, ends, strict=False)
    }


def _goes_on(value: str) -> bool:
    """Whether a `name=` belongs to the value before it: `if zone = B`, or `age=44, zone=B`."""
    is_a_record = re.match(rf"\s*{_NAME}\s*=", value) and value.rstrip().endswith(",")
    return bool(is_a_record or _IN_A_CONDITION.search(value[-10:]))


def _unquoted(value: str) -> str:
    return value[1:-1] if re.fullmatch(_QUOTED, value) else value


def arguments_in(text: str) -> list[str]:
    """What follows a command's name, split at each option and around anything in quotes."""
    arguments, end = [], 0
    for found in _QUOTED_OR_OPTION.finditer(text):
        between = text[end : found.start()].strip()
        arguments += [between] if between else []
        arguments.append(found["option"] or _unquoted(found["quoted"]))
        end = found.end()
    return [*arguments, rest] if (rest := text[end:].strip()) else arguments
