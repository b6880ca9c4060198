title: Week 3
problems:
  - id: reserve
    prompt: A claim settles for 48 against a reserve of 40.
    loss: squared
    y: 48
    F: 40
    answer: 8
  - id: delays
    prompt: Two claims' days to settle, and the model's figures.
    loss: absolute
    y: [21, 9]
    F: [20, 14]
    answer: [1, -5]
  - id: lapse
    prompt: A policy with lapse odds of 3 to 1 lapses.
    loss: logistic01
    y: 1
    F: log 3
    answer: -0.0986
  - id: fraud
    prompt: A claim with fraud odds of 2 to 1 is honest.
    loss: logisticpm1
    y: -1
    F: log 2
    ask: [p, pseudo_residual]
    answer: {p: 0.667, pseudo_residual: -5/3}
