"""R's summary of a regression tree, whose residual mean deviance is the RSS over n - |T|."""

from collections.abc import Iterator, Sequence

import sympy
from propcache.api import cached_property
from sympy import Expr

from srmcalc import limits
from srmcalc.files.fields import NOT_NEGATIVE_NUMBER, Field, Fields, whole_number
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import Name
from srmcalc.maths.writing import NumberStyle, brief, setting
from srmcalc.subjects.askables import Askable, Askables, Asked
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.subjects.templates import Dice, Spec, Templates, worded
from srmcalc.working.document import Document, Verbatim
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Formula, Given, copy_of
from srmcalc.working.steps import Quantity, Working, amount

_LEAVES = Field("terminal_nodes", whole_number(1, limits.LEAVES), "The number of leaves.")
_DEVIANCE = Field("deviance", NOT_NEGATIVE_NUMBER, "The RSS.")
_DF = Field("df", whole_number(1, 10**9), "What R divides it by.")


LEAVES, DEVIANCE, DF = (Quantity(name, Name(name)) for name in ("T", "D", "df"))
OBSERVATIONS = amount(
    "observations", "observations", "the number of observations", nouns=("observations", "n")
)
SPLITS = amount("splits", "splits", "the number of splits")
MSE = amount("mse", "MSE", "the training mean squared error")

_RULES = {
    OBSERVATIONS: Formula(
        "{df} + {leaves}",
        method="R divides the deviance by the number of observations minus the number of leaves.",
        df=DF,
        leaves=LEAVES,
    ),
    SPLITS: Formula("{leaves} - 1", method="Each split adds one terminal node.", leaves=LEAVES),
    MSE: Formula(
        "{rss}/{n}",
        method="A regression tree's deviance is its RSS. Divide it by the number of observations.",
        rss=DEVIANCE,
        n=OBSERVATIONS,
    ),
}

MISTAKES = Mistakes[None]()


@MISTAKES.add("degrees-of-freedom", "misread the divisor of R's mean deviance", is_common=True)
def degrees_of_freedom(_: None) -> Iterator[Variant]:
    sentence = "You took R's divisor for the number of observations. Add the terminal nodes to it."
    yield Variant({OBSERVATIONS: copy_of(DF)}, sentence)
    sentence = "You subtracted the terminal nodes from R's divisor. Add them."
    yield Variant({OBSERVATIONS: Formula("{df} - {leaves}", df=DF, leaves=LEAVES)}, sentence)


@MISTAKES.add("other-nodes", "added the splits, or all nodes, to R's divisor")
def other_nodes(_: None) -> Iterator[Variant]:
    for counted, formula in (("the splits", "{leaves} - 1"), ("every node", "2 × {leaves} - 1")):
        rule = Formula(f"{{df}} + {formula}", df=DF, leaves=LEAVES)
        yield Variant({OBSERVATIONS: rule}, f"You added {counted}. Add the terminal nodes.")


class Summary(Subject):
    topic = "predicting"
    title = "R's summary of a tree"
    style = NumberStyle(longest=6)

    def __init__(self, leaves: int, deviance: Expr, df: int):
        self.leaves, self.deviance, self.df = leaves, deviance, df
        given = {LEAVES: sympy.Integer(leaves), DEVIANCE: deviance, DF: sympy.Integer(df)}
        self.working = Working({**_RULES, **{name: Given((x,)) for name, x in given.items()}})

    @classmethod
    def read(cls, fields: Fields) -> "Summary":
        return cls(fields.read(_LEAVES), fields.read(_DEVIANCE), fields.read(_DF))

    @cached_property
    def askables(self) -> Askables:
        observations = Askable.of(OBSERVATIONS, grain=1, why_not=self._divisor_for)
        return Askables([Askable.of(MSE), observations, Askable.of(SPLITS, grain=1)])

    def _divisor_for(self, observations: Value | str) -> Text:
        """Say what R would have divided by, had there been some other number of observations."""
        assert not isinstance(observations, str)
        sentence = "R would then divide by `{n} - {leaves} = {wrong}`, and not by {df}."
        n, wrong = setting(observations), setting(observations - self.leaves)
        return say(sentence, n=n, leaves=self.leaves, wrong=wrong, df=self.df)

    def facts(self, asked: Sequence[Asked]) -> Document:
        mean = f"{float(self.deviance / self.df):.4g} = {brief(self.deviance)} / {self.df}"
        lines = [
            "Regression tree:",
            "tree(formula = y ~ ., data = train)",
            f"Number of terminal nodes:  {self.leaves}",
            f"Residual mean deviance:  {mean}",
        ]
        return ["R gives this summary of a fitted tree.", Verbatim(lines)]

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return MISTAKES.made_in(None)


TEMPLATES = Templates(["predicting"], tests=["degrees-of-freedom"])


_QUESTIONS = {
    "observations": "Calculate the number of observations in the training data.",
    "mse": "Calculate the tree's training mean squared error.",
}


@TEMPLATES.add("rows-from-a-summary", levels=(1, 2), ask="observations")
@TEMPLATES.add("mse-from-a-summary", levels=(3,), ask="mse")
def _asking(dice: Dice, ask: str) -> Spec:
    leaves, rows = dice.between(6, 14), dice.between(70, 160)
    return worded(
        "An actuary fits a regression tree to claim costs in R. Part of its summary follows.",
        _QUESTIONS[ask],
        terminal_nodes=leaves,
        deviance=10 * dice.between(120, 990),
        df=rows - leaves,
        ask=[ask],
    )


KIND = Kind([_LEAVES, _DEVIANCE, _DF], Summary.read, templates=[TEMPLATES], mistakes=MISTAKES)
