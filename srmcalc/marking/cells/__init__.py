"""From a whole answer, however it is laid out, to a text for each box.

A cell is cut at its part marks (`parts`), each part into labelled values (`pieces`), and each value
goes to the box that its label or else its position shows (`placing`). None of this looks at a key.
"""
