title: Absolute-error loss
problems:
  - id: slow-settlement
    prompt: A claim took 45 days to settle. The model said 30.
    loss: absolute
    y: 45
    F: 30
    answer:
  - id: quick-settlement
    prompt: A claim took 12 days to settle. The model said 20.
    loss: absolute
    y: 12
    F: 20
    answer:
  - id: warehouse-fire
    prompt: A fire cost 9000 against a reserve of 150. How hard does it pull?
    loss: absolute
    y: 9000
    F: 150
    ask: [raw_residual, pseudo_residual]
    answer:
  - id: near-miss
    prompt: A reserve is out by one cent.
    loss: absolute
    y: 500
    F: 500.01
    answer:
  - id: exact-reserve
    prompt: The reserve equals the payment.
    loss: absolute
    y: 75
    F: 75
    ask: [pseudo_residual, direction]
    answer:
  - id: four-repairs
    prompt: Four repair bills and their estimates.
    loss: absolute
    y: [8, 15, 11, 30]
    F: [10, 15, 9, 12]
    answer:
  - id: median-start
    prompt: Five claims, each predicted at their median.
    loss: absolute
    y: [2, 5, 6, 9, 40]
    F: 6
    answer:
  - id: absolute-loss-value
    prompt: A hail claim of 18 was predicted at 25.
    loss: absolute
    y: 18
    F: 25
    ask: [loss, pseudo_residual]
    answer:
  - id: corner-interval
    prompt: A reserve is exactly right. Give both ends of the interval of negative subgradients.
    loss: absolute
    y: 40
    F: 40
    ask: [subgradient_low, subgradient_high]
    answer:
  - id: hidden-fit
    prompt: >-
      Log severity is predicted as a base of log 4 plus a loading of log 3. The claim was 12.
    loss: absolute
    y: log 12
    F: log 4 + log 3
    answer:
