"""AdaBoost as a kind of problem: its question templates and its fields."""

from srmcalc.data.fields import DATA_FIELDS
from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields
from srmcalc.kinds.adaboost.mistakes import IN_A_RUN, IN_THE_VOTE
from srmcalc.kinds.adaboost.one_round import (
    ERROR_FIELD,
    WEIGHTS_FIELD,
    WRONG_FIELD,
    FromItsError,
    FromItsWeights,
)
from srmcalc.kinds.adaboost.run import ALPHAS_FIELD, VOTE_FIELD, read_plan
from srmcalc.kinds.adaboost.subject import AdaBoost
from srmcalc.subjects.rounds import ROUNDS_FIELD, STEPS_FIELD
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.subjects.templates import Dice, Spec, Templates
from srmcalc.trees.reading import TREE_FIELDS

_STORY = "A model predicts whether a policy lapses (y = 1) or renews (y = -1)."


def _data(dice: Dice, rows: int) -> tuple[Spec, str]:
    """Draw classes that one stump gets nearly right, and return them with that stump."""
    name = dice.pick(list(dice.features))
    cut, side = dice.pick(range(2, rows - 1)), dice.pick((-1, 1))
    x = dice.ascending(rows, dice.features[name])
    y = [side if row < cut else -side for row in range(rows)]
    for row in dice.random.sample(range(rows), 1 if rows < 7 else dice.pick((1, 2))):
        y[row] = -y[row]
    spec = {"prompt": _STORY, "kind": "adaboost", "vote": dice.pick(("half", "half", "full"))}
    return spec | {"data": {name: x, "y": y}}, f"if {name} < {x[cut]} then {side} else {-side}"


TEMPLATES = Templates(["adaboost"], in_srm_reading=False)


@TEMPLATES.add("first-vote", levels=(1,), tests=["other-vote"])
def _first_vote(dice: Dice) -> Spec:
    return _given_stump(dice, "alpha")


@TEMPLATES.add("weighted-error", levels=(1,), tests=["unweighted-error"])
def _weighted_error(dice: Dice) -> Spec:
    return _given_stump(dice, "error", is_weighted=True)


@TEMPLATES.add("sum-of-votes", levels=(1, 2), tests=["equal-votes"])
def _given_votes(dice: Dice) -> Spec:
    record = {name: dice.pick(values[2:-2]) for name, values in dice.features.items()}
    trees = []
    for name, values in dice.features.items():
        test = f"{name} {dice.pick(('<', '<='))} {dice.pick(values[2:-2])}"
        side = dice.pick((-1, 1))
        trees.append(f"if {test} then {side} else {-side}")
    alphas = [percent / 100 for percent in dice.random.sample(range(15, 120, 5), len(trees))]
    spec = {"prompt": _STORY, "kind": "adaboost", "trees": trees, "alphas": alphas}
    return spec | {"record": record, "ask": ["predictions"]}


@TEMPLATES.add("later-vote", levels=(2,), tests=["unweighted-error"], ask="alpha", is_weighted=True)
@TEMPLATES.add("first-weights", levels=(2,), tests=["wrong-rows-raised"], ask="next_weights")
@TEMPLATES.add(
    "normaliser", levels=(2, 3), tests=["other-vote"], ask="normaliser", is_weighted=True
)
@TEMPLATES.add(
    "later-weights", levels=(3,), tests=["not-normalised"], ask="next_weights", is_weighted=True
)
def _given_stump(dice: Dice, ask: str, is_weighted: bool = False) -> Spec:
    rows = dice.pick((5, 6) if is_weighted else range(5, 11))
    spec, stump = _data(dice, rows)
    if is_weighted:
        cuts = dice.ascending(rows - 1, range(1, 20))
        weights = [(high - low) / 20 for low, high in zip([0, *cuts], [*cuts, 20], strict=True)]
        spec |= {"data": spec["data"] | {"w": weights}, "weight": "w"}
    row = {"row": dice.pick(range(1, rows + 1))} if ask == "next_weights" else {}
    return spec | {"trees": [stump], "ask": [ask], **row}


@TEMPLATES.add("second-error", levels=(3,), tests=["unweighted-error"], ask="error")
@TEMPLATES.add("second-score", levels=(3,), tests=["other-vote"], ask="F")
def _fitted(dice: Dice, ask: str) -> Spec:
    rows = dice.pick((5, 6, 7))
    row = {"row": dice.pick(range(1, rows + 1))} if ask == "F" else {}
    return _data(dice, rows)[0] | {"rounds": 2, "ask": [ask], **row}


_FIELDS: list[Field] = [
    *DATA_FIELDS,
    ROUNDS_FIELD,
    VOTE_FIELD,
    ERROR_FIELD,
    WEIGHTS_FIELD,
    WRONG_FIELD,
    *TREE_FIELDS,
    ALPHAS_FIELD,
    STEPS_FIELD,
]


def _read(fields: Fields) -> Subject:
    if "error" in fields:
        return FromItsError.read(fields)
    if "weights" in fields or "wrong" in fields:
        return FromItsWeights.read(fields)
    if fields.where and not any(name in fields for name in ("rounds", "trees", "tree")):
        raise InputError("an AdaBoost problem must state its rounds, or give its trees.")
    return AdaBoost(read_plan(fields))


KIND = Kind(
    _FIELDS,
    _read,
    examples=[
        '--x "1, 2, 3, 4, 5" --y "1, 1, -1, 1, -1" --rounds 3',
        '--x "1, 2, 3, 4" --y "1, 1, -1, 1" --tree "if x < 2.5 then 1 else -1"',
        '--weights "0.1, 0.2, 0.3, 0.4" --wrong "1, 2"',
        "data.csv --rounds 50 --test later.csv --plot",
    ],
    templates=[TEMPLATES],
    mistakes=[*IN_THE_VOTE, *IN_A_RUN],
    has_pictures=True,
)
