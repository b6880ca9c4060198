title: Huber, quantile, exponential and hinge losses
problems:
  - id: huber-inside
    prompt: A small claim is close to its estimate.
    loss: huber
    delta: 5
    y: 23
    F: 20
    answer:
  - id: huber-outside
    prompt: A large claim is far above its estimate.
    loss: huber
    delta: 5
    y: 90
    F: 20
    ask: [loss, pseudo_residual]
    answer:
  - id: huber-three
    prompt: Three claims, one of them exactly at the join.
    loss: huber
    delta: 3
    y: [10, 4, 1]
    F: [8, 7, 9]
    answer:
  - id: prudent-reserve
    prompt: Reserves are set at the 75th percentile. One falls short and one does not.
    loss: quantile
    tau: 0.75
    y: [130, 70]
    F: 100
    answer:
  - id: capital-corner
    prompt: A loss lands exactly on its predicted 95th percentile.
    loss: quantile
    tau: 0.95
    y: 400
    F: 400
    ask: [pseudo_residual, subgradient_low, subgradient_high]
    answer:
  - id: adaboost-pair
    prompt: Two claims have the same fraud score. Only the first is fraud.
    loss: exponential
    y: [1, -1]
    F: log 5
    answer:
  - id: adaboost-probability
    prompt: Under exponential loss the score is half a logit. This policy lapses.
    loss: exponential
    y: 1
    F: log 2
    ask: [p, pseudo_residual]
    answer:
  - id: hinge-three
    prompt: >-
      Three referrals: outside the margin, inside it, and on the wrong side.
    loss: hinge
    y: [1, 1, -1]
    F: [2, 0.4, 0.5]
    answer:
  - id: hinge-corner
    prompt: A declined risk sits exactly on the margin.
    loss: hinge
    y: -1
    F: -1
    ask: [pseudo_residual, direction]
    answer:
