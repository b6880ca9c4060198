"""One calculation of named steps, which gives the answer, solution, hints and mistakes."""
