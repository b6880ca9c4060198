"""The explorer in which a tree is pruned as the price of a leaf rises."""

from srmcalc.course.explorer import Challenge, Explorer, Frame, View
from srmcalc.course.samples import subject_of
from srmcalc.kinds.pruning.rules import COSTS, PENALISED, SIZE, SIZES
from srmcalc.kinds.tree.subject import DecisionTree
from srmcalc.maths.sentences import say
from srmcalc.working.charts import Chart, Scale, Series
from srmcalc.working.document import Block
from srmcalc.working.showing import result_of

_DATA = {"x": list(range(1, 13)), "y": [4, 6, 19, 21, 10, 12, 25, 27, 22, 24, 28, 30]}
_LEAVES = 6
_ALPHAS = [0, 5, 10, 20, 30, 50, 80, 100, 125, 150, 200, 300, 400, 500, 600]


class _Pruned:
    def __init__(self, alpha: int):
        self.alpha = alpha
        self.subject: DecisionTree = subject_of(
            kind="tree", data=_DATA, leaves=_LEAVES, alpha=alpha
        )
        self.working = self.subject.working
        self.size = int(self.working[SIZE].floats[0])
        self.place = list(self.working[SIZES].floats).index(self.size)
        self.rss = self.working[COSTS].floats[self.place]
        self.view = View((), _ALPHAS.index(alpha))

    def frame(self) -> Frame:
        pictures = {one.panel: one.figure for one in self.subject.pictures()}
        figures = {
            "The best subtree": pictures["tree"],
            "Its fit": pictures["fit"],
            "What each subtree costs": self._costs(),
        }
        cost = result_of(self.working[PENALISED], self.place, self.subject.style.in_decimals)
        sentence = "The best subtree has `|T| = {size}`. Its cost is `RSS + α|T|`, which is {cost}."
        words: list[Block] = [say(sentence, size=self.size, cost=cost)]
        if self.size == 1:
            words.append(say("Only the root is left, and it predicts the mean of all the data."))
        return Frame(f"α = {self.alpha}", figures, words)

    def _costs(self) -> Chart:
        """A chart of each subtree's cost. The largest costs may run off its scale."""
        sizes, rss, costs = (self.working[one].floats for one in (SIZES, COSTS, PENALISED))
        best = [self.place]
        series = [
            Series("RSS", sizes, rss, "dashed", "grey"),
            Series("cost", sizes, costs, sets_the_scale=False),
            Series("cost", sizes, costs, "disc", sets_the_scale=False),
            Series("least cost", sizes[best], costs[best], "ring", "orange", sizes=[5]),
        ]
        listed = ", ".join(f"{cost:.0f} at {n:g}" for n, cost in zip(sizes, costs, strict=True))
        description = f"The cost against the number of leaves. It is about {listed}."
        return Chart(Scale("leaves"), Scale("", covers=[0]), series, description)


def explorer() -> Explorer:
    pruned = {alpha: _Pruned(alpha) for alpha in _ALPHAS}
    return Explorer(
        "Prune a tree",
        say(
            "A subtree costs its RSS, plus `α` for each of its `|T|` leaves. Raise `α`, and watch "
            "each branch go when it is no longer worth its price."
        ),
        controls=(),
        slider="Price of a leaf",
        scenes={(): [one.frame() for one in pruned.values()]},
        start=pruned[0].view,
        challenges=[_training_error(pruned[0], pruned[100]), _worth_it(pruned[300], pruned[600])],
    )


def _training_error(before: _Pruned, after: _Pruned) -> Challenge:
    return Challenge(
        before.view,
        say(
            "With `α = 0`, the whole tree is best. Raise `α` to {alpha}. What happens to the "
            "training RSS of the best subtree?",
            alpha=after.alpha,
        ),
        ("It falls", "It rises"),
        right=int(after.rss > before.rss),
        after=after.view,
        explanation=(
            f"It goes from {before.rss:g} to {after.rss:g}. Pruning always gives up some training "
            "fit, in the hope of a better fit to new data."
        ),
    )


def _worth_it(before: _Pruned, after: _Pruned) -> Challenge:
    return Challenge(
        before.view,
        say(
            "One split is left, and it lowers the RSS by {saving}. Raise `α` to {alpha}. Is the "
            "split kept?",
            saving=f"{after.rss - before.rss:g}",
            alpha=after.alpha,
        ),
        ("It is kept", "It is cut"),
        right=int(after.size < before.size),
        after=after.view,
        explanation=say(
            "The split adds one leaf, which now costs more than the split saves. So only the root "
            "remains, and it predicts the mean of all the responses."
        ),
    )
