"""The kinds of problem, a module or folder each: read, solved, worded, generated, got wrong."""
