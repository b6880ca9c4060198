from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from srmcalc.caller import warn
from srmcalc.cli import options, output
from srmcalc.cli.options import WorkingFormat
from srmcalc.errors import InputError, suggestion


def solve(
    path: Annotated[Path, Argument(metavar="FILE", help="A problem file, or a folder of them.")],
    wanted: Annotated[str | None, Option("--id", metavar="ID", help="Only this problem.")] = None,
    encoding: options.Encoding = None,
    digits: options.Digits = 4,
    form: Annotated[WorkingFormat, options.FORMAT] = WorkingFormat.table,
) -> None:
    """Show the working of the problems in a file.

    \b
    Example:
      srmcalc solve problems/logistic01.yaml --id first-lapse
    """
    from srmcalc.problems.sets import read_problems
    from srmcalc.views.problems import problem_json, solution

    found = read_problems([path], encoding=encoding)
    warn(found.notices)
    output.report(found.errors)
    problems = [p for p in found.problems if wanted is None or p.id.casefold() == wanted.casefold()]
    if problems:
        output.emit(
            form,
            lambda: [block for problem in problems for block in solution(problem, digits)],
            lambda: {"problems": list(map(problem_json, problems))},
        )
    if found.errors:
        raise Exit(2)
    if not problems:
        nearest = suggestion(wanted or "", (problem.id for problem in found.problems))
        raise InputError(f"{path} has no problem {wanted}. {nearest}", "--id")
