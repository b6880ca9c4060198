title: Weights and exposure
problems:
  - id: overall-frequency
    prompt: The response is a count of claims, and years is each group's exposure.
    loss: poisson
    data: {age: [20, 35, 50], years: [40, 100, 260], y: [10, 12, 18]}
    exposure: years
    rate: 0.1
    rounds: 1
    ask: init
    answer:
  - id: most-claims-safest-group
    prompt: The oldest drivers have the most claims, and also the most exposure.
    loss: poisson
    data: {age: [20, 30, 45, 60], years: [10, 30, 60, 100], y: [3, 7, 4, 6]}
    exposure: years
    rate: 0.5
    rounds: 1
    ask: [pseudo_residual@1, leaves]
    answer:
  - id: expected-claims
    prompt: The score is the log of the claim frequency.
    loss: poisson
    data: {zone: [city, town], years: [50, 200], y: [9, 14]}
    exposure: years
    init: log 0.1
    rate: 0.5
    trees: [if zone = city then 2 log 2 else 0]
    ask: [expected, deviance]
    answer:
  - id: average-severity
    prompt: Each response is an average cost, over the number of claims n.
    loss: gamma
    data: {size: [1, 2, 3], n: [6, 3, 1], y: [100, 200, 800]}
    weight: n
    rate: 0.1
    rounds: 1
    ask: [init, leaves]
    answer:
  - id: weighted-leaves
    prompt: Each row stands for w policies.
    loss: squared
    data: {age: [25, 35, 45, 55], w: [1, 3, 2, 2], y: [50, 30, 12, 8]}
    weight: w
    rate: 0.5
    rounds: 1
    ask: [threshold, leaves]
    answer:
  - id: weighted-median
    loss: absolute
    data: {x: [1, 2, 3, 4], w: [1, 1, 1, 4], y: [3, 5, 8, 20]}
    weight: w
    rate: 1
    rounds: 1
    ask: init
    answer:
  - id: grouped-lapses
    prompt: Each row stands for w policies, and y = 1 is a lapse.
    loss: logistic01
    method: friedman
    data: {years: [1, 1, 5, 5], w: [4, 6, 1, 9], y: [1, 0, 1, 0]}
    weight: w
    rate: 0.1
    rounds: 1
    ask: [init, leaves]
    answer:
  - id: loss-on-test-rows
    loss: squared
    data: {age: [20, 30, 50, 60], y: [40, 32, 10, 14]}
    test: {age: [25, 55], y: [26, 8]}
    rate: 0.5
    rounds: 1
    ask: test_loss
    answer:
