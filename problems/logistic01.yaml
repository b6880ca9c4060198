title: Logistic loss, labels 0 and 1
problems:
  - id: even-odds
    prompt: A policy lapses (y = 1). The model has no view yet.
    loss: logistic01
    y: 1
    F: 0
    answer:
  - id: first-lapse
    prompt: A policy with lapse odds of 4 to 1 does lapse.
    loss: logistic01
    y: 1
    F: log 4
    ask: [p, pseudo_residual]
    answer:
  - id: kept-in-force
    prompt: A policy with lapse odds of 2 to 1 stays in force.
    loss: logistic01
    y: 0
    F: log 2
    answer:
  - id: quiet-driver
    prompt: A driver with claim odds of 1 to 9 has no claim.
    loss: logistic01
    y: 0
    F: -log 9
    answer:
  - id: surprise-claim
    prompt: A driver with claim odds of 1 to 9 has a claim.
    loss: logistic01
    y: 1
    F: -log 9
    answer:
  - id: opposite-signs
    prompt: A claim is fraudulent, as the model suspected. Compare the two residuals.
    loss: logistic01
    y: 1
    F: log 5
    ask: [raw_residual, pseudo_residual, direction]
    answer:
  - id: opposite-signs-again
    prompt: An honest claim had a low fraud score. Compare the two residuals.
    loss: logistic01
    y: 0
    F: -log 3
    ask: [raw_residual, pseudo_residual]
    answer:
  - id: given-a-probability
    prompt: The model puts renewal at 80%, and the customer leaves.
    loss: logistic01
    y: 0
    p: 0.8
    answer:
  - id: probability-to-logit
    prompt: A claim has a 10% chance of going to court, and it does.
    loss: logistic01
    y: 1
    p: 10%
    ask: [F, pseudo_residual]
    answer:
  - id: score-that-looks-like-p
    prompt: The lapse score is 0.8 on the logit scale, and the policy lapses.
    loss: logistic01
    y: 1
    F: 0.8
    answer:
  - id: sure-and-right-sure-and-wrong
    prompt: Two claims each have fraud odds of 99 to 1. Only the first is fraud.
    loss: logistic01
    y: [1, 0]
    F: log 99
    answer:
  - id: four-renewals
    prompt: Four policies, with 1 for a renewal.
    loss: logistic01
    y: [1, 0, 0, 1]
    F: [log 7, 0, -log 4, -log 2]
    answer:
  - id: cost-of-a-miss
    prompt: A flood claim arrives on a policy with odds of 1 to 3.
    loss: logistic01
    y: 1
    F: -log 3
    ask: [loss, pseudo_residual]
    answer:
  - id: which-logit
    prompt: A policy that stayed in force has a pseudo-residual of -1/6. Find its score.
    loss: logistic01
    y: 0
    r: -1/6
    answer:
  - id: two-loadings
    prompt: The logit is a base of -log 6 plus a smoker's loading of log 4. There is no claim.
    loss: logistic01
    y: 0
    F: -log 6 + log 4
    answer:
