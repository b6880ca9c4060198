title: AdaBoost
problems:
  - id: first-vote
    kind: adaboost
    data: {age: [21, 26, 34, 47, 58], y: [1, 1, -1, 1, -1]}
    trees: [if age < 30 then 1 else -1]
    ask: [error, alpha]
    answer:
  - id: first-weights
    kind: adaboost
    data: {miles: [3, 6, 9, 12, 15, 18], y: [-1, -1, 1, -1, 1, 1]}
    trees: [if miles < 8 then -1 else 1]
    ask: next_weights
    answer:
  - id: the-full-vote
    prompt: This is the convention of ESL's Algorithm 10.1.
    kind: adaboost
    vote: full
    data: {years: [1, 2, 4, 6, 7, 9, 10, 12], y: [1, 1, 1, -1, 1, -1, -1, 1]}
    trees: [if years < 5 then 1 else -1]
    ask: [alpha, normaliser]
    answer:
  - id: from-given-weights
    prompt: Earlier rounds have left the weights w.
    kind: adaboost
    data: {size: [2, 4, 6, 8], w: [0.1, 0.5, 0.2, 0.2], y: [1, -1, -1, 1]}
    weight: w
    trees: [if size < 7 then -1 else 1]
    ask: [error, alpha, next_weights]
    answer:
  - id: weights-pick-the-stump
    prompt: Counting the rows alike would choose another stump.
    kind: adaboost
    data: {x: [1, 2, 3, 4, 5, 6], w: [1, 1, 1, 1, 5, 1], y: [1, 1, -1, -1, 1, -1]}
    weight: w
    rounds: 1
    ask: [threshold, error]
    answer:
  - id: the-normaliser
    kind: adaboost
    data: {x: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], y: [1, 1, 1, 1, -1, -1, -1, -1, 1, -1]}
    trees: [if x < 4.5 then 1 else -1]
    ask: normaliser
    answer:
  - id: the-second-round
    kind: adaboost
    data: {x: [1, 2, 3, 4, 5, 6], y: [-1, -1, -1, 1, 1, -1]}
    rounds: 2
    ask: [error@1, error@2, alpha@2]
    answer:
  - id: two-given-stumps
    kind: adaboost
    data: {age: [20, 30, 40, 50, 60], miles: [14, 4, 12, 6, 16], y: [1, 1, 1, -1, -1]}
    trees:
      - if age < 35 then 1 else -1
      - if miles > 10 then 1 else -1
    ask: [error@2, F]
    answer:
  - id: three-stumps-make-a-band
    prompt: No one stump can pick out the rows in the middle.
    kind: adaboost
    data: {x: [1, 2, 3, 4, 5, 6, 7], y: [1, 1, -1, -1, -1, 1, -1]}
    rounds: 3
    ask: training_error
    answer:
  - id: a-weighted-vote
    prompt: Two of the three stumps agree, but the votes decide.
    kind: adaboost
    trees:
      - if age < 30 then 1 else -1
      - if miles >= 12 then 1 else -1
      - if years < 3 then 1 else -1
    alphas: [0.9, 0.35, 0.4]
    record: age=41, miles=12, years=2
    ask: [predictions, predicted_classes]
    answer:
  - id: the-same-stump-again
    prompt: Reweighting always leaves the last stump with the same error.
    kind: adaboost
    data: {x: [1, 2, 3, 4], y: [1, -1, 1, -1]}
    trees: [if x < 1.5 then 1 else -1, if x < 1.5 then 1 else -1]
    ask: error@2
    answer:
  - id: from-the-error-alone
    kind: adaboost
    error: 0.3
    weight: 0.06
    ask: [alpha, weight_if_wrong, weight_if_right]
    answer:
