"""The keys of a problem on decision trees, and its part of the formula sheet."""

from srmcalc.kinds.tree.mistakes import MISTAKES
from srmcalc.kinds.tree.plan import FIELDS
from srmcalc.kinds.tree.subject import DecisionTree
from srmcalc.kinds.tree.templates import CALCULATIONS, QUALITATIVE, WITH_FIGURES
from srmcalc.subjects.subject import Kind

KIND = Kind(
    FIELDS,
    DecisionTree.read,
    examples=[
        '--x "1, 2, 3, 4" --y "5, 6, 9, 10" --leaves 2',
        "data.csv --leaves 8 --prune --plot",
        "data.csv --leaves 8 --folds 5",
        'data.csv --bootstrap "1, 1, 3, 4" --bootstrap "2, 3, 3, 4"',
        'data.csv --tree "if age <= 30 then R1 else R2"',
        '--tree "if age < 40 then 1.25 else 0.8" --record "age=52"',
    ],
    templates=[WITH_FIGURES, CALCULATIONS, QUALITATIVE],
    mistakes=MISTAKES,
    has_pictures=True,
)
