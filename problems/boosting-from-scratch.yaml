title: Boosting from scratch
problems:
  - id: best-stump
    prompt: Fit one stump to four claims. Where does it split, and what are its leaves?
    loss: squared
    data: {age: [20, 30, 40, 50], y: [8, 12, 30, 34]}
    rounds: 1
    rate: 0.1
    ask: [threshold, leaves]
    answer:
  - id: one-round
    prompt: Do one round from a start of 0, and give the new predictions.
    loss: squared
    data: {size: [1, 2, 3, 4], y: [10, 40, 50, 60]}
    rounds: 1
    rate: 0.2
    ask: F
    answer:
  - id: one-round-residuals
    prompt: Do one round, and give the new residuals.
    loss: squared
    data: {term: [5, 10, 15], y: [6, 10, 26]}
    rounds: 1
    rate: 0.5
    ask: pseudo_residual
    answer:
  - id: two-rounds
    prompt: Do two rounds. The second stump splits elsewhere.
    loss: squared
    data: {age: [25, 45, 65], y: [4, 16, 32]}
    rounds: 2
    rate: 1
    ask: F
    answer:
  - id: from-the-mean
    prompt: Start from the mean claim and do one round.
    loss: squared
    method: friedman
    data: {value: [10, 20, 30, 40], y: [5, 7, 15, 21]}
    rounds: 1
    rate: 0.5
    ask: [init, leaves, F]
    answer:
  - id: two-features
    prompt: Which feature gives the better stump? Give the new predictions.
    loss: squared
    data:
      age: [25, 35, 45, 55]
      smoker: [yes, no, yes, no]
      y: [30, 10, 34, 14]
    rounds: 1
    rate: 0.5
    ask: F
    answer:
  - id: two-splits
    prompt: With d = 2 the tree has three leaves. Give them from left to right.
    loss: squared
    data: {band: [1, 2, 3, 4, 5], y: [2, 4, 12, 14, 40]}
    splits: 2
    rounds: 1
    rate: 0.1
    ask: leaves
    answer:
  - id: new-customers
    prompt: Fit one stump, then predict for two new customers.
    loss: squared
    data: {age: [20, 30, 50, 60], y: [50, 46, 20, 24]}
    rounds: 1
    rate: 0.5
    predict: {age: [39, 40]}
    ask: predictions
    answer:
  - id: median-leaf
    prompt: Under absolute error the tree is fitted to signs, but each leaf takes a median.
    loss: absolute
    data: {age: [20, 25, 30, 50, 55, 60], y: [1, 6, 8, 12, 15, 45]}
    rounds: 1
    rate: 0.5
    ask: [init, leaves]
    answer:
  - id: median-update
    prompt: One claim is an outlier. Give the predictions after one round.
    loss: absolute
    data: {size: [1, 2, 3, 4, 5, 6], y: [10, 17, 18, 22, 26, 200]}
    rounds: 1
    rate: 0.1
    ask: F
    answer:
  - id: binomialboost-round
    prompt: BinomialBoost starts from 0 and takes each leaf's mean pseudo-residual.
    loss: logisticpm1
    data: {years: [1, 2, 3, 4, 5, 6], y: [1, 1, -1, -1, 1, -1]}
    rounds: 1
    rate: 0.2
    ask: [leaves, F]
    answer:
  - id: binomialboost-zero-one
    prompt: Do one BinomialBoost round on lapses coded 0 and 1.
    loss: logistic01
    data: {premium: [10, 20, 30, 40, 50], y: [0, 0, 1, 1, 1]}
    rounds: 1
    rate: 1
    ask: [F, p]
    row: 5
    answer:
  - id: newton-leaf
    prompt: Start from the log odds of fraud, and take one Newton step in each leaf.
    loss: logistic01
    method: friedman
    data: {delay: [1, 2, 3, 4], y: [0, 0, 0, 1]}
    rounds: 1
    rate: 0.1
    ask: [init, leaves]
    answer:
  - id: poisson-round
    prompt: Start from the log of the mean count, and take one Newton step in each leaf.
    loss: poisson
    data: {vans: [2, 4, 8, 9], y: [0, 1, 3, 4]}
    rounds: 1
    rate: 0.5
    ask: [init, leaves]
    answer:
