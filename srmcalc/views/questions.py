"""A problem put as a question, and hints that stop short of its answer."""

from collections.abc import Iterator

from srmcalc.boosting import constants
from srmcalc.errors import counted
from srmcalc.exact.writing import DEFAULT_DIGITS, brief, numeral
from srmcalc.files.nodes import plain_data
from srmcalc.losses.record import Loss
from srmcalc.problems.concepts import NUMERALS, Concept
from srmcalc.problems.observations import Observations
from srmcalc.problems.problem import Problem
from srmcalc.problems.rounds import Rounds
from srmcalc.views.boosting import corner_convention, data_table, tree_conventions
from srmcalc.views.document import Block, Document, Options, Step, literal, maths
from srmcalc.views.problems import reasons
from srmcalc.views.residual import loss_formula, residual_formula, score_formula, step_line
from srmcalc.views.round import compact, drawn_tree

_WANTED = {
    "pseudo_residual": "the pseudo-residual `r`",
    "raw_residual": "the raw residual `y - F`",
    "F": "the score `F`",
    "p": "the probability `p`",
    "mu": "the fitted mean `mu`",
    "loss": "the loss",
    "direction": "the way the score must move to lower the loss (up, down or none)",
    "subgradient_low": "the least negative subgradient",
    "subgradient_high": "the greatest negative subgradient",
    "leaves": "the last tree's leaf value, before shrinkage",
    "threshold": "the threshold of the last tree's first split",
    "init": "the starting score",
    "predictions": "the new row's score",
}


def question(problem: Problem) -> Document:
    subject = problem.subject
    document: Document = [problem.prompt] if problem.prompt else []
    if isinstance(subject, Concept):
        texts = (statement.text for statement in subject.statements)
        document += [request(problem), Options(dict(zip(NUMERALS, texts, strict=False)))]
    else:
        facts = _run_facts(subject) if isinstance(subject, Rounds) else _row_facts(subject, problem)
        document += [
            _loss_line(subject.loss),
            *_corner_rule(subject, problem),
            *facts,
            request(problem),
        ]
    if problem.choices:
        is_word = isinstance(subject, Concept) or problem.ask == ("direction",)
        options = problem.choices.options.items()
        document.append(Options({f"({k})": v if is_word else maths(v) for k, v in options}))
    return document


def hints(problem: Problem) -> list[str]:
    subject = problem.subject
    if isinstance(subject, Concept):
        numbered = list(zip(NUMERALS, subject.statements, strict=False))[:-1]
        return [" ".join([f"{n} is {str(s.truth).lower()}.", *reasons(s)]) for n, s in numbered]
    if isinstance(subject, Rounds):
        return list(_run_hints(subject, problem))
    return list(dict.fromkeys(line for name in problem.ask for line in _row_hints(subject, name)))


def _loss_line(loss: Loss) -> str:
    meaning = f" `F` is {loss.link.meaning.partition(',')[0]}." if loss.link else ""
    return f"{loss.title}: {loss_formula(loss)}.{meaning}"


def _corner_rule(subject: Observations | Rounds, problem: Problem) -> list[str]:
    if isinstance(subject, Rounds):
        return [corner_convention(subject.run.plan.rules.corner)] if subject.loss.corner else []
    may_have_corner = subject.loss.corner or any(row.subgradient for row in subject.rows)
    return (
        [corner_convention("zero")] if may_have_corner and "pseudo_residual" in problem.ask else []
    )


def _row_facts(subject: Observations, problem: Problem) -> list[Block]:
    """As typed, since simplifying log 2 + log 3 would do the student's work."""

    def typed(name: str) -> str:
        value = plain_data(problem.fields[name])
        return maths(f"{name} = {value if isinstance(value, str) else ', '.join(value)}")

    return [f"You are given {typed('y')} and {typed(subject.given)}."]


def _run_facts(subject: Rounds) -> Iterator[Block]:
    plan = subject.run.plan
    start = plan.rules.start.name.format("`y`") if plan.init is None else maths(brief(plan.init))
    yield data_table(plan.data, {}, DEFAULT_DIGITS)
    yield from map(literal, plan.data.recodings)
    yield f"Scores start at {start}, and the shrinkage rate is {numeral(plan.rate)}."
    for number, tree in enumerate(plan.trees, 1):
        yield Step(f"Tree {number}", [drawn_tree(tree, DEFAULT_DIGITS)])
    if not plan.trees:
        leaf = plan.rules.leaf.name.format("`y - F`")
        if plan.rules.leaf is constants.MEDIAN:
            leaf = "the constant of least loss (the midpoint, if that is a range)"
        library = plan.method.library
        rules = f" by the rules of {library.name} {library.version}" if library else ""
        yield f"Do {counted(plan.rounds, 'round')}{rules}. Each fits a tree to `r`."
        yield " ".join([*tree_conventions(plan), f"Each leaf takes {leaf}."])
        if subject.has_tie:
            yield "Of equal gains, take the first column's, and then the lowest threshold."
    if subject.new_rows:
        yield Step("New rows", [data_table(subject.new_rows, {}, DEFAULT_DIGITS)])


def request(problem: Problem) -> str:
    if isinstance(problem.subject, Concept):
        return "Which of these are true?"
    parts, total = [], 0
    for quantity in problem.ask:
        rows, wanted = problem.rows_asked(quantity), _WANTED[quantity]
        total += len(rows)
        unit, order = ("leaf", " from the left") if quantity == "leaves" else ("row", "")
        if isinstance(problem.subject, Rounds) and quantity.endswith(("F", "p", "mu", "residual")):
            wanted += " after the last tree"
        if problem.subject.count(quantity) > 1:
            wanted += f", for each {unit}{order}" if rows[1:] else f", for {unit} {rows[0]}{order}"
        parts.append(wanted)
    return f"Find {'; then '.join(parts)}." + f" Give {total} values, in order." * (total > 1)


def _row_hints(subject: Observations, quantity: str) -> Iterator[str]:
    loss, row = subject.loss, subject.rows[0]
    if quantity == "raw_residual":
        yield "The raw residual is the response less the score, whatever the loss."
    elif quantity == "F":
        yield f"Solve for the score: `F = {score_formula(loss, subject.given)}`."
    elif quantity.startswith("subgradient"):
        yield "Find `r` just below the corner and just above it. Those are the two ends."
    else:
        if quantity == "direction":
            yield "The score should move the way that the pseudo-residual points."
        if quantity in ("pseudo_residual", "direction"):
            yield residual_formula(loss)
        if loss.link and subject.given != "p":
            yield f"`{loss.link.symbol} = {loss.link.formula}`"
        for name, _ in loss.steps if subject.given == "F" and not subject.rows[1:] else ():
            if name in ("r", quantity):
                break
            yield step_line(row, name, DEFAULT_DIGITS)
        if row.subgradient:
            yield "This is the corner of the loss. There, `r` is taken as near to 0 as it can be."


def _run_hints(subject: Rounds, problem: Problem) -> Iterator[str]:
    run, first = subject.run, subject.run.rounds[0]
    if "init" not in problem.ask:
        yield f"Every score starts at `{brief(run.start.value)}`."
    if run.plan.trees:
        yield "Send each row down each tree: a row that passes the test takes the yes side."
    elif first.steps and first.steps.g is not None:
        values = ", ".join(brief(compact(value)) for value in first.steps.g)
        yield f"The first pseudo-residuals are `{values}`."
        yield "Try a split between each pair of neighbours, and keep the least sum of squares."
        if first.tree.split and "threshold" not in problem.ask:
            yield f"The first split is {literal(first.tree.split.text())}."
            yield f"Each leaf takes {run.plan.rules.leaf.name.format('`y - F`')}."
    if not set(problem.ask) <= {"leaves", "threshold", "init"}:
        yield f"Each tree adds `{numeral(run.plan.rate)} ×` its leaf's value to the score."
    if "pseudo_residual" in problem.ask:
        yield f"Then put the new score into {residual_formula(subject.loss)}."
