title: Many trees
srm: true
lessons:
  - topic: bagging
    summary: Average many trees, each grown on a resample of the data.
    idea: |
      A deep tree has little bias but high variance: grow it on another sample, and it would predict
      quite differently. Averaging lowers variance. If we had many samples, we could grow a tree on
      each and average their predictions. We have only one, so we imitate the others.

      A **bootstrap sample** draws as many observations as there are in the data, with replacement.
      Some appear several times, and about a third do not appear at all. **Bagging** grows a deep,
      unpruned tree on each of `B` such samples. For an amount it takes the mean of their
      predictions, and for a class it takes a majority vote.

      The observations that a tree never saw are **out of bag** for that tree. Predict each
      observation from only the trees that left it out, and you have an estimate of the test error
      with no need for cross-validation.

      More trees do not cause overfitting. The average simply settles down, so `B` need only be large
      enough. The price of bagging is that there is no longer one tree to read. In its place we rank
      the predictors by **importance**, which is the total fall in RSS or Gini index from the splits
      on each, averaged over the trees.
    formulas:
      The bagged prediction from `B` trees: f̂_bag(x) = (1/B) Σ f̂_b(x)
      The chance that a given observation is left out of one sample of `n`: (1 - 1/n)^n ≈ 1/e ≈ 0.368
    picture:
      panels: [tree]
      caption: >-
        Three bootstrap samples of the same six observations give three different trees, cut short
        here to one split each. Averaging smooths their differences.
      problem:
        kind: tree
        leaves: 2
        data: {x: [1, 2, 3, 4, 5, 6], y: [2, 4, 12, 14, 22, 26]}
        bootstrap: [[1, 1, 2, 3, 4, 4], [2, 3, 3, 5, 6, 6], [1, 3, 4, 4, 5, 5]]
    example:
      predictions: [10, 14, 22, 18, 16]
      in_bag: [1, 2, 5]
      ask: prediction
    trap:
      mistake: in-bag-trees
      words: >-
        An out-of-bag prediction uses only the trees whose samples left the observation out. The
        others were fitted to it, so including them would make the error look too small.

  - topic: forests
    summary: Make bagged trees less alike, so that their average varies less.
    idea: |
      Suppose that one predictor is much stronger than the rest. Nearly every bagged tree will use it
      for its first split, so the trees will look alike and make the same errors. Averaging cannot
      remove an error that they all share.

      A **random forest** adds one thing to bagging. At each split, it draws `m` of the `p`
      predictors at random, and the split must use one of those. A fresh draw is made for every
      split. The strong predictor is often missing from the draw, so the others get their chance,
      and the trees come out different. This is called **decorrelating** the trees.

      Each tree is a little worse for the restriction, but their average varies less, and is usually
      better. A small `m` helps most when there are many correlated predictors. When `m = p`, every
      predictor is always available, and the forest is just bagging.

      In other ways a forest is like bagging. The trees are deep, and each has its own bootstrap
      sample. The out-of-bag error estimates the test error, and can be used to choose `m`. Adding
      more trees does not cause overfitting.
    formulas:
      The chance that a given predictor is among a split's `m` of `p`: m/p
      The usual choice for classes: m ≈ sqrt(p)
      A common choice for amounts: m ≈ p/3
      Bagging: m = p
    further:
      The variance of the mean of `B` trees, each of variance `v`, with correlation `ρ`: ρ v + (1 - ρ) v/B
    picture:
      drawing: correlated-trees
      caption: >-
        More trees lower the variance of their mean, but only down to a floor that is set by the
        correlation `ρ` between them. A forest lowers the floor.
    example:
      p: 9
      m: 3
      ask: unseen
    trap:
      mistake: complement
      words: >-
        Read whether the question wants the chance that a predictor is drawn, or that it is not. The
        first is `m/p`, and the second is what remains.

  - topic: boosting
    summary: Fit small trees in turn, each to what the others have missed.
    explorers: [rounds, slope]
    idea: |
      Bagging grows its trees side by side. Boosting grows them one after another, and each tries to
      put right what the earlier ones got wrong. There is no resampling.

      Start by predicting zero for everything. The **residual** of an observation is its response
      less its current prediction, so it is the part that is still unexplained. A round of boosting
      has three steps. First, find the residuals. Second, fit a small tree with the residuals as its
      response. Third, add a fraction `λ` of that tree's prediction to the model. The residuals' sum
      of squares is now a little smaller, and the next round begins.

      Why add only a fraction? A tree that is added in full commits the model to all its quirks.
      Small steps leave room for later trees of other shapes, and a model that learns slowly tends to
      predict better.

      There are three things to tune. The **shrinkage** `λ` is a small positive number, and a smaller
      one needs more trees. The number of splits `d` in each tree limits how many predictors can
      interact; a tree with one split is a **stump**. The number of trees `B` is chosen by
      cross-validation, because boosting, unlike bagging, can overfit if `B` is too large.
    formulas:
      Starting from `f̂ = 0`, fit tree `b` to the residuals: r = y - f̂(x)
      Add it, shrunk by `λ`: f̂_new(x) = f̂(x) + λ f̂_b(x)
      After `B` trees: f̂(x) = λ Σ f̂_b(x)
    picture:
      panels: [residuals, fit]
      caption: >-
        The two rounds of the example below. Each stump is fitted to the residuals `r`, which shrink
        as the prediction, marked `F`, climbs towards the data.
    example:
      loss: squared
      manner: exam
      data: {x: [1, 2, 3, 4], y: [4, 12, 28, 44]}
      rate: 0.5
      rounds: 2
      ask: F
      row: 4
    trap:
      mistake: no-shrinkage
      words: >-
        Multiply every tree by `λ` before you add it, the first one included. The next residuals come
        from the shrunken model, so a slip here spoils every later round too.

  - topic: concepts
    overview: true
    summary: Bias, variance and overfitting, across all the methods.
    explorers: [rounds, pruning]
    idea: |
      Many exam questions are lists of statements, and most can be settled by one idea. A model can
      be wrong in two ways. It has **bias** if it is too rigid to follow the truth. It has
      **variance** if it follows the accidents of its own sample. As a model becomes more flexible,
      its bias falls and its variance rises.

      The training error keeps falling, because a flexible model fits the noise as well as the truth.
      The test error suffers from both bias and variance, so it falls and then rises.
      A model beyond that lowest point is **overfitted**. This is why
      tuning is done on held-out data, by cross-validation or by the out-of-bag error.

      When you meet a statement, ask which way the change moves flexibility. More leaves make a tree
      more flexible, and a larger pruning penalty makes it less so. In boosting, more trees, deeper
      trees and a larger `λ` all fit the training data more closely.

      Bagging and random forests are different. Their trees are already flexible, and averaging them
      lowers the variance while leaving the bias much as it was. So there, more trees do no harm. All
      three ensembles usually predict better than one tree, and all are harder to interpret.
    formulas:
      The expected squared error on a new observation: bias^2 + variance + noise
    picture:
      drawing: error-by-round
      caption: >-
        Boosting on noisy data. The training error goes on falling, long after the test error has
        begun to rise.
    example:
      against: B
      at: [100, 200, 400, 800, 1600]
      training: [30, 20, 15, 10, 5]
      cv_error: [40, 30, 25, 30, 35]
      ask: best
    trap:
      mistake: no-penalty
      words: >-
        Never tune by the training error. It always points to the most flexible model on offer,
        whether or not that model predicts well.
