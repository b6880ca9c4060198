"""Three or more classes: one observation's softmax, and boosting with a tree for each class."""
