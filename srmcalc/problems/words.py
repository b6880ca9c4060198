"""The English that may stand round a value in an answer."""

import re
import unicodedata

from srmcalc.notation.dialects import GREEK
from srmcalc.notation.tokens import plain


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that say nothing of a value's size or sign, or of which value it is.
FILLERS = _set_of(
    """
    a an the of for in on at to from by with its it s this that these those their my our we i
    so then thus hence therefore and get gets got gives give be will would has have think find
    answer answers ans result value values final new updated respectively after if when where
    about approx approximately roughly around exactly rounded side branch group
    which comes come out just again thanks overall
    """
)
UNITS = _set_of(
    """
    claim claims dollar dollars euro euros pound pounds usd day days year years per unit units
    nat nats bit bits point points observation observations row rows tree trees subtree node nodes
    """
)
# Words that could change a value or hedge it, even where the question itself uses them.
QUALIFIERS = _set_of(
    """
    not no never neither nor or either but maybe perhaps possibly probably unless except instead
    more less fewer greater larger smaller bigger higher lower than least most over under above
    below between within beyond up down max min maximum minimum almost nearly
    minus plus negative opposite twice double doubled triple half halved quarter times squared
    square root log ln exp sqrt inverse reciprocal complement percent cent increase decrease
    zero one two three four five six seven eight nine ten hundred hundreds thousand thousands
    million millions
    """
)
ORDINALS = {
    word: number
    for words in ("first second third fourth fifth sixth seventh eighth", "1st 2nd 3rd 4th 5th 6th")
    for number, word in enumerate(words.split(), 1)
}
# The words that come before an item's number, under the units that they can mean.
NUMBERED = {
    "row": _set_of("row obs observation point case record policy claim customer i #"),
    "leaf": _set_of("leaf node region"),
    "subtree": _set_of("subtree tree"),
}
_UNIT_FAMILIES = {"new row": "row", "test row": "row", "node": "leaf"}
_LETTERS = GREEK | {"epsilon": "ε", "eps": "ε", "gamma": "γ", "μ": "mu", "ell": "l"}
_ORNAMENTS = re.compile(
    r"[\u0302\u0304$]|\\(?:hat|bar|text|mathrm)|(?<=\b[a-z])[-_ ]?(?:hat|bar)(?![a-z])|\\|[{}]",
    re.IGNORECASE,
)


def words_for(unit: str) -> frozenset[str]:
    """The words that may come before the number of a row, a leaf or other such item."""
    return NUMBERED.get(_UNIT_FAMILIES.get(unit, unit), frozenset()) | {unit}


def simplified(text: str) -> str:
    """A label without its typography, so that ŷ_{R₁} is `y R1`."""
    text = _ORNAMENTS.sub("", unicodedata.normalize("NFKD", plain(text)))
    text = re.sub(r"_(?=\d)", "", text.replace("∂", "d"))
    text = re.sub(r"_|(?<=[^\W\d]{2})-(?=[^\W\d]{2})|(?<![^\d])-(?=[^\W\d]{3})", " ", text)
    return unicodedata.normalize("NFC", text).strip()


def stem(word: str) -> str:
    """The same for a word's singular and plural, and for a Greek letter and its name."""
    word = word.casefold()
    word = _LETTERS.get(word, word).replace("leaves", "leaf").replace("ies", "y")
    word = "prediction" if word in ("predict", "predicts", "predicted") else word
    return word[:3] + word[3:].rstrip("es")


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", simplified(text).casefold())
