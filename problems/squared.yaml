title: Squared-error loss
problems:
  - id: short-reserve
    prompt: A claim settles for 140. The model had reserved 125.
    loss: squared
    y: 140
    F: 125
    answer:
  - id: long-reserve
    prompt: A claim settles for 80 against a reserve of 95.
    loss: squared
    y: 80
    F: 95
    answer:
  - id: reserve-on-the-nose
    prompt: A windscreen claim costs exactly what was reserved.
    loss: squared
    y: 60
    F: 60
    ask: [pseudo_residual, direction]
    answer:
  - id: three-roofs
    prompt: Three roof claims, in thousands, and their current predictions.
    loss: squared
    y: [12, 7, 20]
    F: [10, 9, 14]
    answer:
  - id: flat-start
    prompt: Every policy starts from the same predicted cost.
    loss: squared
    y: [30, 55, 80]
    F: 55
    answer:
  - id: loss-and-slope
    prompt: A theft claim of 26 was predicted at 20. Keep the loss apart from its slope.
    loss: squared
    y: 26
    F: 20
    ask: [loss, pseudo_residual]
    answer:
  - id: loss-ratios
    prompt: Two regions' loss ratios, and the model's figures for them.
    loss: squared
    y: [0.72, 0.58]
    F: [0.65, 0.61]
    answer:
  - id: salvage
    prompt: Salvage made this claim's net cost negative.
    loss: squared
    y: -4
    F: 3
    ask: [pseudo_residual, direction]
    answer:
  - id: reserve-from-residual
    prompt: A claim of 210 has a pseudo-residual of -35. What was reserved?
    loss: squared
    y: 210
    r: -35
    answer:
  - id: log-severity
    prompt: Severity is modelled on the log scale. A claim of 600 was predicted at 200.
    loss: squared
    y: log 600
    F: log 200
    answer:
