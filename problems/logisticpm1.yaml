title: Logistic loss, labels -1 and +1
problems:
  - id: no-view
    prompt: A policy stays in force (y = -1). The lapse model has no view yet.
    loss: logisticpm1
    y: -1
    F: 0
    answer:
  - id: good-margin
    prompt: A claim is disputed (y = +1), as the model expected.
    loss: logisticpm1
    y: 1
    F: log 4
    answer:
  - id: bad-margin
    prompt: A claim is not disputed, against the model's odds of 4 to 1.
    loss: logisticpm1
    y: -1
    F: log 4
    answer:
  - id: two-negatives
    prompt: A claim-free driver has a negative score.
    loss: logisticpm1
    y: -1
    F: -log 5
    answer:
  - id: missed-lapse
    prompt: A policy lapses despite a low score.
    loss: logisticpm1
    y: 1
    F: -log 7
    ask: [p, pseudo_residual]
    answer:
  - id: margin-past-the-label
    prompt: A healthy life has a score below its own label. Compare the two residuals.
    loss: logisticpm1
    y: -1
    F: -log 9
    ask: [raw_residual, pseudo_residual, direction]
    answer:
  - id: signed-from-probability
    prompt: The model gives a 35% chance of a claim, and none comes.
    loss: logisticpm1
    y: -1
    p: 0.35
    answer:
  - id: confident-pair
    prompt: Two applicants both score 3. The first buys and the second does not.
    loss: logisticpm1
    y: [1, -1]
    F: 3
    answer:
  - id: same-policies-recoded
    prompt: Four policies, with +1 for a renewal.
    loss: logisticpm1
    y: [1, -1, -1, 1]
    F: [log 7, 0, -log 4, -log 2]
    answer:
  - id: signed-loss
    prompt: A claim that the model doubted turns out to be valid.
    loss: logisticpm1
    y: 1
    F: -log 2
    ask: [loss, pseudo_residual]
    answer:
  - id: which-signed-score
    prompt: A policy with y = -1 has a pseudo-residual of -9/10. Find its score.
    loss: logisticpm1
    y: -1
    r: -9/10
    answer:
