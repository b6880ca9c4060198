title: More losses
lessons:
  - topic: huber
    summary: Squared error for small misses, and absolute error for large ones.
    explorers: [slope]
    idea: |
      Squared error makes good use of well-behaved data, but an outlier can dominate it. Absolute
      error resists outliers, but treats a tiny miss like a large one. The **Huber loss** takes the
      better half of each.

      Choose a threshold `δ`, which is the largest miss that you would call ordinary. Within `δ` of
      the response, the loss is the bowl of squared error. Beyond it, the loss goes on as a straight
      line, with the slope that the bowl had reached. The two parts join smoothly, so there is no
      corner.

      The pseudo-residual is therefore the ordinary residual, **clipped** to lie between `-δ` and
      `δ`. An ordinary observation pulls in proportion to its miss. An outlier still pulls in the
      right direction, but no harder than an observation at the threshold.

      With a very large `δ` nothing is clipped, and we are back at squared error. With a very small
      one nearly everything is, and the loss behaves like absolute error. To find `r`, work out
      `y - F`, and then compare its size with `δ`.
    picture:
      panels: [loss, residual]
      caption: Near an exact fit, `r` follows `y - F`. Further out it stays level, at `δ` or `-δ`.
    example: {loss: huber, delta: 2, y: 3, F: 8}
    trap:
      mistake: raw-residual
      words: >-
        Do not forget to clip. It is the size of `y - F` that is compared with `δ`, so a large negative
        miss is clipped too, and keeps its sign.

  - topic: quantile
    summary: Charge more for one side, to predict a percentile.
    idea: |
      An insurer that sets its capital needs more than the average outcome. It wants an amount that
      will be enough most of the time. That is a high **quantile** of the cost, and we can aim at it by
      charging more for a prediction that is too low than for one that is too high.

      The **quantile loss** is absolute error with unequal arms. Each unit by which the prediction
      falls short costs `τ`, and each unit by which it overshoots costs `1 - τ`. Here `τ` lies
      between zero and one, and names the quantile that we want.

      Both arms are straight, so the pseudo-residual takes only two values. An observation above the
      prediction pulls it up with strength `τ`. One below pulls it down with strength `1 - τ`. How far
      away they are does not matter.

      When `τ` is large, a few strong pulls upwards can balance many weak pulls downwards. They
      balance exactly when a share `τ` of the responses lie below the prediction, which is what a
      quantile means. When `τ` is a half, the arms are equal, and we get the median.
    picture:
      panels: [loss, residual]
      caption: With a large `τ`, the loss is steep where `F` is too low, and gentle where it is too high.
    example: {loss: quantile, tau: 0.9, y: 12, F: 15}
    trap:
      mistake: tau-swapped
      words: >-
        It is easy to put `τ` on the wrong side. Remember the purpose: to reach a high quantile, the
        strong pull must be the upward one.

  - topic: exponential
    summary: The loss behind AdaBoost, which is hard on wrong answers.
    explorers: [slope, rounds]
    idea: |
      Label the classes `-1` and `1`, and predict the class that has the sign of the score `F`. The
      **margin** `yF` is then positive for a right answer and negative for a wrong one. We would like
      to count the wrong answers, but a count moves in jumps, and has no slope to follow.

      The **exponential loss** is a smooth stand-in for that count. It is close to zero when the
      margin is large, and it climbs ever faster as the margin becomes negative.

      Its pseudo-residual is the loss itself, with the sign of the label. So you can read the size of
      `r` as a weight: the worse an observation is classified, the more the next tree attends to it.
      These are the weights that AdaBoost uses, before they are rescaled.

      The pull has no upper limit, whereas under the logistic loss it never passes one. A mislabelled
      observation, deep among the other class, can come to outweigh all the rest. That makes the
      logistic loss the safer choice for noisy data. Note also that the score here estimates half the
      logit, so it must be doubled before it is turned into a probability.
    picture:
      panels: [loss, residual]
      caption: As the score moves to the wrong side of zero, the loss and the pull both grow without limit.
    example: {loss: exponential, y: -1, F: log 3}
    trap:
      mistake: margin-sign
      words: >-
        The exponent is minus the margin, and with `y = -1` there are two signs to keep track of. Work
        out `yF` first. A misclassified observation must have an `r` that is larger than one in size.

  - topic: adaboost
    summary: Reweight the observations, and let the stumps vote.
    idea: |
      **AdaBoost** builds a classifier from stumps, each of which predicts `-1` or `1`. It does not
      fit residuals. It keeps a weight for each observation, and raises the weights of those that it
      gets wrong.

      The weights start equal, and add up to one. In each round, choose the stump with the least
      **weighted error** `ε`, which is the total weight of the observations that it misclassifies.
      Give that stump a **vote** `α`. A stump whose error is a half is no better than a coin, and gets
      no vote. The vote grows as the error falls.

      Then raise the weight of each misclassified observation, lower the others, and rescale so that
      they add up to one again. After this, the misclassified observations hold exactly half of the
      weight, which is a useful check. The last stump is now no better than chance, so the next one
      must find something new.

      To classify, multiply each stump's prediction by its vote, add them up, and take the sign.

      Some books leave the half out of the vote, and raise only the misclassified weights. Their
      votes are twice as large, but the rescaled weights and the predicted classes are the same.
    formulas:
      The error of a stump `h`, summed over the rows that it misclassifies: ε = Σ w_i
      Its vote: α = (1/2) log((1 - ε)/ε)
      The new weights, before they are rescaled to add up to 1: w_i e^(-α y_i h(x_i))
      The predicted class: sign(Σ α_b h_b(x))
      The vote without the half, where only the misclassified weights are raised, by `e^α`: α = log((1 - ε)/ε)
    picture:
      panels: [boundary]
      caption: >-
        The stumps of two rounds. A heavier observation is drawn larger, and one that a stump gets
        wrong is heavier in the next round.
      problem:
        kind: adaboost
        data: {x: [1, 2, 3, 4, 5, 6], y: [1, 1, 1, -1, -1, 1]}
        rounds: 2
    example:
      kind: adaboost
      data: {x: [1, 2, 3, 4, 5, 6], y: [1, 1, 1, -1, -1, 1]}
      rounds: 1
      ask: next_weights
      row: 6
    trap:
      mistake: not-normalised
      words: >-
        Rescale the weights after each round. If they do not add up to one, the next weighted error is
        not a proportion, and its vote is wrong.

  - topic: multinomial
    summary: A score, a pseudo-residual and a tree for each class.
    idea: |
      Suppose that a customer may buy any one of three covers. One score can no longer say which is
      likeliest, so we keep a score `F_k` for each class `k`. The **softmax** turns them into
      probabilities: raise `e` to the power of each score, and divide by the sum. The results are
      positive and add up to one. Only the differences between scores matter, since adding the same
      number to them all changes nothing.

      The **multinomial loss** is minus the log of the probability that the model gave to the class
      that was observed. To write it as a formula, let `y_k` be one for that class, and zero for the
      others.

      Each score has a slope of its own, and so an observation has one pseudo-residual for each
      class. It is `y_k - p_k`, just as with two classes. The observed class is pulled up, by the
      probability that it still lacks. Every other class is pulled down, by the probability that it
      wrongly holds. So an observation's pseudo-residuals add up to zero.

      A round of boosting grows one regression tree for each class, from that class's
      pseudo-residuals. All the trees of a round use the same probabilities, and the scores move
      only when the last has been grown. The predicted class is the one with the highest score.
    formulas:
      The probability of class `k`, by the softmax: p_k = e^(F_k)/(Σ e^(F_j))
      The loss, where `y_k` is 1 only for the observed class: ℓ = -Σ y_k log(p_k)
      The pseudo-residual for class `k`: r_k = y_k - p_k
    picture:
      panels: [residual]
      caption: >-
        The example below. The observed class falls short of one, and the others stand above zero.
        The gap upwards is as long as the two gaps downwards together.
    example: {loss: multinomial, y: 2, F: [0, log 2, log 5], row: 2}
    trap:
      mistake: separate-logistics
      words: >-
        Do not put each score through the logistic function by itself. The results would not add up
        to one. Every class's probability depends on all of the scores.

  - topic: hinge
    summary: A loss that ignores whatever is safely right.
    explorers: [slope]
    idea: |
      Label the classes `-1` and `1`, and call `yF` the **margin**. It is positive when the score has
      the right sign. The logistic and exponential losses are never quite satisfied: however large
      the margin is, they would like it larger.

      The **hinge loss** can be satisfied. It asks for a margin of at least one. An observation that
      has such a margin costs nothing, and any other costs the amount by which it falls short. The
      graph is a straight slope that meets a flat floor, like a hinge. This is the loss of the support
      vector machine.

      On the floor the slope is zero, so `r = 0`, and the observation asks for no change. On the
      slope, `r` is simply the label. Every observation that falls short pulls towards its own class
      with the same strength, whether it is badly wrong or nearly safe.

      Where the margin is exactly one there is a corner, and the convention is to take `r = 0`. The
      score says which class to predict, but it does not estimate a probability.
    picture:
      panels: [loss, residual]
      caption: The pull is constant until the margin reaches one, and then it stops altogether.
    example: {loss: hinge, y: 1, F: 0.4}
    trap:
      mistake: wrong-side
      words: >-
        Being classified rightly is not enough. An observation whose margin is positive, but less than
        one, is still on the slope, and pulls with full strength.

  - topic: poisson
    summary: Boosting for claim counts.
    explorers: [slope]
    idea: |
      A count of claims cannot be negative, and neither can its mean. A sum of trees can, so we let
      the trees add up to the log of the mean. The score is `F`, and the fitted mean is `mu = e^F`.
      This is the **log link** of a generalised linear model. Adding a tree to the score multiplies
      the mean by a factor, just as a rating factor multiplies a premium.

      The **Poisson loss** is minus the log of the Poisson probability of the observed count, without
      the term that does not depend on `F`. With that term dropped, the loss can be negative.

      Its pseudo-residual is the actual count less the expected one. A policy with no claims always
      has a negative `r`, which is small if few claims were expected. A policy with more claims than
      expected has a positive `r`. The pulls within a leaf balance when its actual and expected
      claims are equal.

      If policies were in force for different lengths of time, multiply each mean by its
      **exposure** before you compare it with the count. The score is then the log of a claim rate.
    picture:
      panels: [loss, residual]
      caption: The loss is least, and `r` is zero, at the score whose mean equals the count.
    example: {loss: poisson, y: 3, F: log 2}
    trap:
      mistake: raw-residual
      words: >-
        The score is the log of a mean, and cannot be subtracted from a count. Turn it into `mu` first.

  - topic: gamma
    summary: Boosting for claim sizes, where misses are relative.
    idea: |
      Claim sizes are positive and skewed, and large claims vary more than small ones. A miss of a
      hundred is serious for a windscreen, and trivial for a house fire. Squared error would treat
      the two alike, and so would spend nearly all its effort on the largest claims.

      The gamma distribution has a standard deviation in proportion to its mean, which suits such
      data. As with counts, the trees add up to the log of the mean, so the fitted mean is
      `mu = e^F`. The **gamma loss** is minus the log of the gamma density, without its constants.

      Its pseudo-residual is the miss as a share of the fitted mean. A claim that is twice its fitted
      mean has `r = 1`, whether it is large or small. Changing the currency changes nothing.

      The pull is lopsided. A claim is always positive, so `r` is always above `-1`. There is no
      limit in the other direction, so a claim that is many times its fitted mean still pulls hard.
    picture:
      panels: [loss, residual]
      caption: The loss is steep where the mean is too low, and gentle where it is too high.
    example: {loss: gamma, y: 6, F: log 4}
    trap:
      mistake: other-loss
      words: >-
        The plain difference `y - mu` belongs to the Poisson loss. Under the gamma loss, divide that
        difference by `mu`.

  - topic: tweedie
    summary: Boosting for total claim cost, which is often zero.
    idea: |
      The total cost of a policy in a year is awkward to model. It is exactly zero for most policies,
      and a positive, skewed amount for the rest. One way is to model the number of claims and their
      size separately. The **Tweedie** distribution does both at once: it is the sum of a Poisson
      number of gamma claims.

      It has a power `ρ`, between one and two, and its variance is in proportion to `mu^ρ`. As with
      counts and sizes, the trees add up to the log of the mean, so `mu = e^F`.

      The formula for the pseudo-residual looks forbidding, but it factorises. It is the miss
      `y - mu`, divided by `mu^(ρ - 1)`. So it has the sign of the miss, and a miss counts for less
      where the mean is large.

      The two ends of the range are a good check. At `ρ = 1` there is no division, and we have the
      Poisson pseudo-residual. At `ρ = 2` we divide by the mean, and have the gamma one. A policy with
      no claims is no trouble: its `r` is negative, and lowers the mean.
    picture:
      panels: [loss, residual]
      caption: Here `r` is positive while the fitted mean is below the cost, and negative beyond it.
    example: {loss: tweedie, power: 1.5, y: 10, F: log 4}
    trap:
      mistake: score-as-mean
      words: >-
        The powers in the formula are powers of the mean `mu`, and not of the score. Find `mu = e^F`
        before you substitute.
