title: Impurity
problems:
  - id: one-node-three-measures
    counts: 18, 6
    classes: [renew, lapse]
    ask: [gini, entropy, error]
    answer:
  - id: three-severities
    counts: 12, 6, 2
    classes: [low, medium, high]
    ask: [gini, entropy]
    answer:
  - id: entropy-in-bits
    counts: 8, 4, 4
    base: 2
    ask: entropy
    answer:
  - id: unequal-nodes
    prompt: A split puts most of the policies in one node.
    counts: 63, 7 | 12, 18
    classes: [renew, lapse]
    ask: [node_gini, gini]
    answer:
  - id: entropy-gained
    counts: 24, 6 | 6, 24
    ask: [entropy_before, entropy, entropy_gain]
    answer:
  - id: error-cannot-tell
    prompt: Both splits leave the same class in the majority everywhere.
    counts: ["40, 0 | 40, 20", "45, 10 | 35, 10"]
    ask: [error, gini]
    answer:
  - id: best-of-three-splits
    counts: ["30, 10 | 20, 40", "45, 25 | 5, 25", "20, 0 | 30, 50"]
    criterion: gini
    ask: best_split
    answer:
