"""The LaTeX commands that srmcalc knows. None of them can do anything but set mathematics."""

_GREEK = (
    "α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ι iota κ kappa "
    "λ lambda μ mu ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon ϕ phi φ varphi χ chi ψ psi "
    "ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega"
)
_SIGNS = (
    "ℓ ell ∂ partial ∇ nabla ∞ infty ∑ sum ∏ prod ∫ int √ surd × times · cdot ÷ div ± pm ∓ mp "
    "≤ le ≤ leq ≥ ge ≥ geq ≠ ne ≠ neq ≈ approx ≡ equiv ∼ sim ∝ propto ∈ in ∉ notin ⊂ subset "
    "⊆ subseteq ∪ cup ∩ cap ∅ emptyset ∀ forall → to → rightarrow ← gets ← leftarrow ↦ mapsto "
    "⇒ Rightarrow ⇔ iff … dots … ldots ⋯ cdots ′ prime ⊤ top ∘ circ ∗ ast | mid | vert | lvert "
    "| rvert ⌊ lfloor ⌋ rfloor ⌈ lceil ⌉ rceil ⟨ langle ⟩ rangle < lt > gt "
    "⟹ implies ≪ ll ≫ gg ⊙ odot ∖ setminus ⩽ leqslant ⩾ geqslant"
)
_WORDS = f"{_GREEK} {_SIGNS}".split()

CHARACTERS = dict(zip(_WORDS[1::2], _WORDS[::2], strict=True))  # By the names of their commands.
COMMANDS = {character: name for name, character in CHARACTERS.items()}
FUNCTIONS = (
    *("log", "ln", "exp", "max", "min", "lim", "sup", "inf", "Pr"),
    *("sin", "cos", "tan", "sinh", "cosh", "tanh"),
)
SPACES = (",", ";", ":", " ", "quad", "qquad")
SIZES = ("!", "left", "right", "big", "Big", "bigl", "bigr", "Bigl", "Bigr", "displaystyle")
ESCAPED = ("{", "}", "%", "|", "_", "$", "&", "#")
LAYOUT = (
    *("frac", "dfrac", "tfrac", "binom", "sqrt", "limits", "underset", "overset", "stackrel"),
    *("hat", "widehat", "bar", "overline", "tilde", "widetilde", "vec"),
    *("text", "operatorname", "mathrm", "mathit", "mathbf", "mathbb", "mathcal", "boldsymbol"),
)
ENVIRONMENTS = ("cases", "aligned", "matrix", "pmatrix", "bmatrix")
# For commands that need another package, or that the MathML converter lacks.
STAND_INS = {
    **dict.fromkeys(["mathbbm", "mathds"], r"\mathbf"),
    **dict.fromkeys(["mbox", "textrm", "textit", "textbf"], r"\text"),
    **{name: rf"\operatorname{{{name}}}" for name in ("arg", "argmin", "argmax", "sign", "sgn")},
    "mathscr": r"\mathcal",
    "coloneqq": ":=",
    "bm": r"\boldsymbol",
}
KNOWN = {*CHARACTERS, *FUNCTIONS, *SPACES, *SIZES, *ESCAPED, *LAYOUT}
