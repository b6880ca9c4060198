"""Every limit on input. Each is set well above real use and listed in docs/limits.md."""

NUMBER_LENGTH = 1_000
LINE_LENGTH = 100 * NUMBER_LENGTH
NUMBER_NESTING = 30
MAGNITUDE = 4_000  # Decimal digits; Python will not print an integer of more than 4,300.
FORMULA_LENGTH = 300
FORMULA_CORNERS = 6
LOSSES = 12  # Compared at once.
LIST_ITEMS = 1_000
LIST_LENGTH = 100_000
DISPLAY_DIGITS = 50

YAML_BYTES = 5_000_000
MARKING_BYTES = 100_000_000  # The file that holds every student's version.
YAML_NESTING = 50
YAML_ALIAS_CHARACTERS = 1_000_000  # The text that a file's aliases may add to it.
TABLE_BYTES = 50_000_000
WORKBOOK_BYTES = 200_000_000  # Unpacked.
TABLE_COLUMNS = 5_000

ROUNDS = 10_000
LEAVES = 4_096
DEPTH = 30
RESAMPLES = 1_000  # Folds, or bootstrap samples.
RESAMPLED_ROWS = 10_000_000  # Rows times those.
CLASSES = 100
COUNT = 1e12
COUNTS_LENGTH = 2_000
DATA_SIZE = 1e100  # Sums of squares of larger values would overflow a float.
STEP_CELLS = 100_000  # Rows times rounds, where every round's rows are shown.

QUESTIONS = 500
QUESTIONS_IN_ALL = 50_000  # In every version together.
STEPS_BETWEEN = 1_000_000_000
NAMES = 200
TIES = 40  # Ways of breaking ties that an answer is marked against.
