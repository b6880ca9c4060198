title: Pseudo-residuals
lessons:
  - topic: squared
    summary: Why the residual is the downhill slope of the loss.
    explorers: [slope, rounds]
    idea: |
      Boosting fits each tree to the residuals. There is a second way to see why, and it is the one
      that carries over to every other kind of problem.

      A **loss** `ℓ` says how bad it is to predict `F` when the response is `y`. Hold `y` fixed, and
      draw the loss against `F`. Under squared error the graph is a bowl, with its bottom at `F = y`.
      The current prediction is a point on the side of the bowl, and we would like to move it
      downhill.

      The slope there tells us how. If the slope is negative, raising `F` lowers the loss. If it is
      positive, `F` should fall. The steeper it is, the more a small step gains. So the negative of the
      slope gives both the direction and the strength of the pull. It is called the
      **pseudo-residual**, `r`.

      For squared error, written with a half in front, the negative of the slope is exactly `y - F`.
      The pseudo-residual is the ordinary residual. Fitting a tree to the residuals was therefore a
      step downhill all along, which is why the method is called **gradient boosting**. Choose
      another loss, and the recipe stays the same. Only the formula for `r` changes.
    picture:
      panels: [loss, residual]
      caption: >-
        The prediction is too low, so the tangent slopes down to the right, and `r` is positive. As
        `F` nears `y`, the bowl flattens and `r` falls to zero.
    example: {loss: squared, y: 10, F: 7}
    trap:
      mistake: sign-flip
      words: >-
        The derivative points uphill, and `r` is its negative. Check the sign every time: a
        prediction that is too low must have a positive `r`.

  - topic: absolute
    summary: A loss under which an outlier has no extra pull.
    explorers: [slope, rounds]
    idea: |
      Under squared error, an observation that is missed by ten times as much pulls ten times as
      hard. One freak claim can then take over a tree, which spends its splits on chasing it.

      **Absolute error** charges only in proportion to the miss. Its graph against `F` is a V, with
      its point at `F = y`. Each arm is a straight line, so the slope is the same however far out you
      go. The pseudo-residual is `1` if the prediction is too low, and `-1` if it is too high. Every
      observation has one vote, for up or for down, and an outlier's vote counts for no more than
      any other.

      The votes balance when as many responses lie above the prediction as below it. So absolute
      error aims at the **median**, where squared error aims at the mean.

      At an exact fit the V has a corner, and there is no one slope. Any slope between those of the
      two arms will do, and each is called a **subgradient**. The usual convention takes `r = 0`
      there, since the prediction needs no change.
    picture:
      panels: [loss, residual]
      caption: The loss has only two slopes, so `r` has only two values away from the corner.
    example: {loss: absolute, y: 4, F: 9}
    trap:
      mistake: raw-residual
      words: >-
        The pseudo-residual keeps only the sign of `y - F`. Giving `y - F` itself brings back the very
        pull of the outlier that this loss was chosen to remove.

  - topic: derivations
    overview: true
    summary: One recipe that finds the pseudo-residual of any loss.
    explorers: [slope]
    idea: |
      You need not learn a table of pseudo-residuals. Each comes from its loss in the same few steps.

      First, find the **score** `F`, which is the quantity that the trees add up to. Sometimes it is
      the prediction itself. Often the loss is written in terms of something else, such as a
      probability or a mean, which is a function of `F`.

      Second, differentiate the loss with respect to `F`, treating `y` as a constant. If the loss is
      written in a probability `p`, use the chain rule: differentiate with respect to `p`, and
      multiply by `dp/dF`. If it is defined in pieces, differentiate each piece by itself.

      Third, change the sign. The derivative points uphill, and we want to go down.

      Last, check the result on an easy case. Imagine a score that is far too low. The formula should
      give a positive `r`, since the score ought to rise.

      The next tree is then fitted to these values by least squares, whatever the loss was. The tree
      is needed because `r` is known only at the training observations. It turns their separate pulls
      into a rule that also applies to new ones.
    formulas:
      The pseudo-residual, at the current score `F`: r = -∂ℓ/∂F
      The chain rule, for a loss that is written in `p`: ∂ℓ/∂F = ∂ℓ/∂p × dp/dF
    picture:
      panels: [loss, residual]
      caption: >-
        The loss of the example below, and its `r`. Where the loss is steep, `r` is large, and where
        the loss is level, `r` is zero.
    example: {loss: (y - F)^4/4, y: 5, F: 3}
    trap:
      mistake: sign-flip
      words: >-
        There are often two minus signs: one from the chain rule on `y - F`, and one from the
        definition of `r`. Lose either, and the trees push every score the wrong way.

  - topic: logistic01
    summary: For two classes, the pseudo-residual is the label less its probability.
    explorers: [slope]
    idea: |
      Suppose that we want the probability that a policy lapses. A sum of trees can be any number,
      but a probability must lie between zero and one. So the trees add up to a **score** `F`, which
      is the log of the odds, or **logit**. The logistic function then turns the score into a
      probability `p`. A score of zero means even odds, and a large positive score makes the event
      nearly certain.

      Label the observation `y = 1` if the event happened, and `y = 0` if it did not. The **logistic
      loss** is minus the log of the probability that the model gave to what really happened. It is
      near zero for a confident, right prediction, and grows without limit for a confident, wrong
      one.

      Differentiate it with respect to `F`, and almost everything cancels, to leave `r = y - p`. This
      is a residual after all, but on the scale of probabilities. It always lies between `-1` and
      `1`. It is close to zero for an observation that the model already gets right with
      confidence, so the next tree attends to the others.

      Notice that an observation with `y = 1` always has a positive `r`. However high its score is, a
      higher one would lower its loss a little more.
    picture:
      panels: [loss, residual]
      caption: >-
        At the score of the example, `y - F` is negative and says that the score should fall. But the
        loss is still sloping down, and `r` rightly says that it should rise.
    example: {loss: logistic01, y: 1, F: log 3}
    trap:
      mistake: raw-residual
      words: >-
        The label and the score are on different scales, so `y - F` means nothing, and can even have
        the wrong sign. Turn `F` into `p` first, and then subtract.

  - topic: logisticpm1
    summary: The same loss, written with the margin.
    explorers: [slope]
    idea: |
      Many books label the two classes `-1` and `1`. The score `F` is still the logit of the
      probability that `y = 1`, and we predict the class that has the sign of `F`.

      These labels make one product very useful. The **margin** `yF` is positive when the score has
      the right sign, and negative when it has the wrong one. Its size says how confident the model
      is. The logistic loss depends only on the margin, so one formula serves both classes.

      The pseudo-residual has the sign of `y`, so each observation pulls the score towards its own
      class. The size of the pull is the probability that the model gives to the wrong class. With a
      large positive margin, there is almost no pull. With a margin of zero, it is a half. With a
      large negative margin it approaches one, but never passes it, so even a mislabelled observation
      has only a limited effect.

      This is not a new loss. Recode `-1` as `0`, and `y - p` gives exactly the same number. The two
      formulas are the same fact, written for different labels.
    picture:
      panels: [loss, residual]
      caption: >-
        For the label `-1`, the loss rises with the score, and `r` is always negative. It fades to
        zero as the score becomes confidently right.
    example: {loss: logisticpm1, y: -1, F: log 4}
    trap:
      mistake: wrong-label-coding
      words: >-
        Each formula belongs to its own labels. Putting `y = -1` into `y - p` gives a value below
        `-1`, which no logistic pseudo-residual can have. Recode the label first.

  - topic: binomialboost
    summary: A whole round of boosting for two classes.
    explorers: [rounds]
    idea: |
      **BinomialBoost** is gradient boosting under the logistic loss, with labels `-1` and `1`. It is
      the boosting that you already know, with pseudo-residuals in place of residuals.

      Start every score at zero, which gives each class an even chance. Then repeat three steps.
      First, work out each observation's pseudo-residual from its label and its current score.
      Second, fit a small regression tree to the pseudo-residuals, so that each leaf holds the mean
      of those in it. Third, multiply the tree by the shrinkage `λ`, and add it to the scores.

      The tree is a regression tree, although the task is to classify. It does not predict a class.
      It predicts how each score should move.

      In the first round every pseudo-residual is a half, with the sign of its label. After that they
      differ. An observation whose score has moved towards its own class pulls less, and one whose
      score has moved the wrong way pulls more. So later trees concentrate on the hard cases.

      At the end, the sign of an observation's score is its predicted class, and the logistic function
      turns the score into a probability.
    formulas:
      Starting from `F = 0`, fit a regression tree `h` to: r = y/(1 + e^(yF))
      Add it, shrunk by `λ`: F_new = F + λ h(x)
      Predict the sign of `F`. The probability that `y = 1` is: p = 1/(1 + e^-F)
    picture:
      panels: [residuals, fit]
      caption: >-
        Two rounds on five observations. In the second, the one that the first stump moved the wrong
        way has the largest pull.
      problem:
        loss: logisticpm1
        data: {x: [1, 2, 3, 4, 5], y: [-1, -1, 1, 1, -1]}
        rate: 1
        rounds: 2
    example:
      loss: logisticpm1
      data: {x: [1, 2, 3, 4, 5], y: [-1, -1, 1, 1, -1]}
      rate: 0.6
      rounds: 1
      ask: F
      row: 1
    trap:
      mistake: fitted-y
      words: >-
        Fit the tree to the pseudo-residuals, and not to the labels. In the first round the two give
        the same split, but the leaves from the labels are twice as large as they should be.
