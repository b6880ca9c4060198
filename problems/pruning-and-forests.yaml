title: Pruning, bagging and random forests
problems:
  - id: table-of-subtrees
    leaves: [9, 6, 4, 2, 1]
    rss: [118, 139, 171, 260, 410]
    alpha: 12
    ask: [penalised_cost, size]
    answer:
  - id: misclassified-and-size
    prompt: These subtrees are of a classification tree.
    leaves: [7, 5, 3, 1]
    errors: [9, 11, 18, 40]
    alpha: 4
    ask: [size, least_cost]
    answer:
  - id: when-to-prune
    leaves: [8, 5, 3]
    rss: [210, 246, 330]
    ask: first_alpha
    answer:
  - id: by-cross-validation
    leaves: [2, 3, 5, 8, 12]
    rss: [640, 510, 420, 365, 330]
    cv_error: [7.1, 6.0, 5.6, 5.9, 6.4]
    answer:
  - id: three-folds
    leaves: [2, 4, 6]
    folds:
      - [31, 22, 21]
      - [27, 25, 30]
      - [35, 25, 24]
    ask: [cv_error, size]
    answer:
  - id: vote-against-mean
    prompt: Most of the trees lean one way, and the others are sure of the opposite.
    probabilities: [0.55, 0.1, 0.6, 0.55, 0.2, 0.65, 0.15]
    classes: [fraud, honest]
    ask: [by_vote, by_mean]
    answer:
  - id: out-of-bag-error
    predictions: [210, 180, 260, 240, 150, 200]
    in_bag: [1, 3, 4, 6]
    y: 172
    ask: [prediction, squared_error]
    answer:
  - id: predictor-left-out
    p: 16
    m: 4
    ask: unseen
    answer:
  - id: either-strong-predictor
    p: 10
    m: 3
    k: 2
    ask: any_seen
    answer:
  - id: small-sample-out-of-bag
    n: 5
    ask: [out_of_bag, distinct_rows]
    answer:
  - id: trees-out-of-bag
    n: 400
    B: 600
    ask: out_of_bag_trees
    answer:
