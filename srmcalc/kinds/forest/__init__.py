"""The chances in a random forest: which predictors a split sees, and which rows a tree."""
