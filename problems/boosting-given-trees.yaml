title: Boosting with given trees
problems:
  - id: stump-by-age
    prompt: Boosting starts from 0. Find each claim's prediction after this stump.
    loss: squared
    data: {age: [22, 38, 64], y: [90, 50, 130]}
    rate: 0.1
    trees:
      - {if: age < 45, then: 70, else: 130}
    ask: F
    answer:
  - id: stump-residuals
    prompt: Find the residuals that the second tree will be fitted to.
    loss: squared
    data: {rooms: [2, 5, 7], y: [14, 30, 38]}
    rate: 0.2
    trees:
      - {if: rooms < 4, then: 15, else: 35}
    ask: pseudo_residual
    answer:
  - id: on-the-threshold
    prompt: One driver's mileage equals the threshold. Find the new predictions.
    loss: squared
    data: {miles: [8, 12, 20], y: [3, 9, 11]}
    rate: 0.5
    trees:
      - {if: miles < 12, then: 3, else: 10}
    ask: F
    answer:
  - id: greater-or-equal
    prompt: Read the test with care. Find the new residuals.
    loss: squared
    data: {floors: [1, 3, 6], y: [20, 44, 52]}
    rate: 0.25
    trees:
      - {if: floors >= 3, then: 48, else: 20}
    ask: pseudo_residual
    answer:
  - id: start-at-the-mean
    prompt: This model starts from the mean claim. Find the new predictions.
    loss: squared
    method: friedman
    data: {age: [25, 40, 70], y: [60, 90, 150]}
    rate: 0.1
    trees:
      - {if: age < 55, then: -25, else: 50}
    ask: [init, F]
    answer:
  - id: stump-by-region
    prompt: The stump splits on a text feature. Find the new residuals.
    loss: squared
    data: {region: [coast, inland, coast], y: [210, 80, 190]}
    rate: 0.1
    trees:
      - {if: region = coast, then: 200, else: 80}
    ask: pseudo_residual
    answer:
  - id: two-stumps
    prompt: Find each reserve after both stumps.
    loss: squared
    data: {age: [28, 52, 61], y: [40, 100, 120]}
    rate: 0.5
    trees:
      - {if: age < 40, then: 40, else: 110}
      - {if: age < 55, then: 32, else: 66}
    ask: F
    answer:
  - id: one-driver-three-trees
    prompt: Predict this driver's claim cost.
    loss: squared
    data: {age: [34], points: [3]}
    rate: 0.1
    trees:
      - {if: age < 30, then: 500, else: 300}
      - {if: points > 2, then: 420, else: 180}
      - {if: age <= 34, then: 260, else: 140}
    ask: F
    answer:
  - id: one-house-deeper-trees
    prompt: Predict this house's claim cost, starting from 100.
    loss: squared
    data: {built: [1975], roof: [tile]}
    init: 100
    rate: 0.2
    trees:
      - {if: built < 1990, then: {if: roof = thatch, then: 90, else: 25}, else: -30}
      - {if: roof = tile, then: {if: built < 1950, then: 10, else: -15}, else: 20}
    ask: F
    answer:
  - id: one-residual
    prompt: The actual cost was 75. Find the residual after both trees.
    loss: squared
    data: {value: [18], y: [75]}
    rate: 0.3
    trees:
      - {if: value > 15, then: 80, else: 30}
      - {if: value > 25, then: 70, else: 40}
    ask: pseudo_residual
    answer:
  - id: slow-learner
    prompt: The rate is small, as is usual. Find the second policy's residual.
    loss: squared
    data: {term: [5, 10, 30], y: [400, 600, 900]}
    rate: 0.01
    trees:
      - {if: term < 20, then: 500, else: 900}
    ask: pseudo_residual
    row: 2
    answer:
  - id: lapse-probability
    prompt: The trees add up on the logit scale. Find this policy's lapse probability.
    loss: logistic01
    data: {years: [2]}
    rate: 0.5
    trees:
      - {if: years < 3, then: 2 log 2, else: -1}
      - {if: years < 1, then: 1, else: 2 log(3/2)}
    ask: [F, p]
    answer:
  - id: signs-after-a-stump
    prompt: Under absolute error, find the next pseudo-residuals.
    loss: absolute
    data: {age: [20, 35, 60], y: [4, 10, 30]}
    rate: 0.5
    trees:
      - {if: age < 50, then: -3, else: 20}
    ask: [F, pseudo_residual]
    answer:
  - id: expected-claims
    prompt: The trees add up on the log scale. Find each fleet's expected count.
    loss: poisson
    data: {vans: [4, 15]}
    init: log 2
    rate: 0.5
    trees:
      - {if: vans < 10, then: -log 4, else: log 9}
    ask: mu
    answer:
