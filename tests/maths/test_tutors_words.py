from xml.etree.ElementTree import fromstring

import pytest

from srmcalc.maths.sentences import pieces_of, plain_text
from srmcalc.maths.tree import Maths
from srmcalc.maths.tutors_words import paragraphs, prose
from srmcalc.maths.typesetting import as_mathml


def mathematics_in(text):
    return [piece for piece, _ in pieces_of(prose(text)) if isinstance(piece, Maths)]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("One line\nwrapped.\n\nTwo.", ["One line wrapped.", "Two."]),
        ("Find\n(a) p\n(b) r", ["Find", "(a) p", "(b) r"]),
        (
            "Do this: (a) Find p. (b) Use (a) again.",
            ["Do this:", "(a) Find p.", "(b) Use (a) again."],
        ),
    ],
)
def test_paragraphs(text, wanted):
    assert list(map(plain_text, paragraphs(text))) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (r"$\frac{a + b}{2}$", "(a + b)/2"),
        (r"\(y \in \{0, 1\}\)", "y ∈ {0, 1}"),
        (r"$ F = 2 $", "F = 2"),
        (r"$\$5 \cdot \mathbbm{1}$ is 5\%", "$5 · 1 is 5%"),
        (r"$$\lambda = 5%$$", "λ = 5%"),
        (r"\$5 if $\hat f \le 2$", "$5 if f\u0302 ≤ 2"),
    ],
)
def test_latex_in_a_terminal(text, wanted):
    assert plain_text(prose(text)) == wanted and len(mathematics_in(text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "from $100 to $250",
        "$100-$250, or ($5) and ($6)",
        "in $ or $ thousands",
        r"$\input{secret}$",
        r"$\href{x}{y}$",
        "$^^5cinput x$",
        "$a} b {$",
        r"$\frac{1}$",
        "$x^2^3$",
        "$a & b$",
    ],
)
def test_money_and_unknown_latex_stay_text(text):
    assert plain_text(prose(text)) == text and not mathematics_in(text)


def test_words_in_latex_are_not_markup():
    (piece,) = mathematics_in(r"$x < \text{<b>y</b>}$")
    assert "".join(fromstring(as_mathml(piece)).itertext()) == "x<<b>y</b>"
