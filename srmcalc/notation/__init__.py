"""Mathematics as one syntax tree: parsed, evaluated, and printed as text, LaTeX or MathML."""
