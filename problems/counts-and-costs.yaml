title: Poisson, gamma, Tweedie and typed losses
problems:
  - id: fleet-claims
    prompt: A fleet has 5 claims. The score is the log of the expected count.
    loss: poisson
    y: 5
    F: log 3
    ask: [mu, pseudo_residual]
    answer:
  - id: claim-free-year
    prompt: A driver has no claim this year.
    loss: poisson
    y: 0
    F: -log 8
    ask: [raw_residual, pseudo_residual]
    answer:
  - id: count-from-residual
    prompt: A depot with 2 claims has a pseudo-residual of -4. Find its score.
    loss: poisson
    y: 2
    r: -4
    answer:
  - id: severity-pair
    prompt: Two claims, each with an expected cost of 400.
    loss: gamma
    y: [500, 100]
    F: log 400
    answer:
  - id: pure-premium
    prompt: Two policies with a pure premium of 9. The first has no claim.
    loss: tweedie
    power: 1.5
    y: [0, 30]
    F: log 9
    answer:
  - id: no-half
    prompt: A textbook writes squared error without the half. A claim of 17 was predicted at 12.
    loss: (y - F)^2
    y: 17
    F: 12
    answer:
  - id: friedman-logit
    prompt: Here the score is half a logit, and the policy lapses.
    loss: log(1 + exp(-2yF))
    y: 1
    F: log 2
    answer:
  - id: shortfall-costs-triple
    prompt: Under-reserving costs three times as much as over-reserving.
    loss: max(3(y - F), F - y)
    y: [50, 20]
    F: 35
    answer:
