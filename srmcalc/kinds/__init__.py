"""Kinds of problem. A folder each: how it is read, solved, worded, generated and got wrong."""
