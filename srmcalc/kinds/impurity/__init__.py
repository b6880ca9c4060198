"""The impurity of nodes and splits, from class counts."""
