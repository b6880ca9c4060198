# The quiz draws on these statements. Worksheets refer to them by id, so an id is never removed,
# and never given to a statement of different truth.
title: Concepts
problems:
  - id: number-of-trees
    statements:
      - id: many-trees-overfit
        text: Giving a boosted model too many trees can lead to overfitting.
        truth: true
        reason: >-
          Each tree chases what is left of the training residuals, which in the end may be mostly
          noise. Any damage usually comes slowly.
        source: ISLR 8.2.3
      - id: b-by-training-error
        text: In boosting, the best number of trees B is the one with the least training error.
        truth: false
        reason: >-
          Training error keeps falling as trees are added, so this rule favours the largest B on
          offer. Use cross-validation.
        source: ISLR 8.2.3
      - id: b-by-cross-validation
        text: In boosting, cross-validation is a suitable way to choose the number of trees B.
        truth: true
        reason: It estimates the test error at each B, and so shows where more trees stop helping.
        source: ISLR 8.2.3
    answer:
  - id: shrinkage
    statements:
      - id: small-rate-more-trees
        text: In boosting, a smaller shrinkage parameter λ usually calls for more trees.
        truth: true
        reason: >-
          Each tree then moves the fit less, so more of them are needed to cover the same ground.
        source: ISLR 8.2.3
      - id: rate-speeds-learning
        text: Lowering the shrinkage parameter λ makes a boosted model learn faster.
        truth: false
        reason: λ multiplies every tree's contribution, so lowering it slows the learning.
        source: ISLR 8.2.3
      - id: typical-rate
        text: In boosting, 0.01 and 0.001 are both ordinary choices of the shrinkage parameter λ.
        truth: true
        reason: >-
          ISLR offers both as typical. Small steps tend to predict well, though the best value
          varies with the data.
        source: ISLR 8.2.3
    answer:
  - id: what-shrinkage-does
    statements:
      - id: rate-is-a-row-share
        text: In boosting, λ is the share of the training rows that each tree sees.
        truth: false
        reason: >-
          λ scales each tree's predictions before they are added. In ISLR's algorithm every tree
          sees every row.
        source: ISLR 8.2.3
      - id: rate-scales-each-tree
        text: >-
          In boosting, each new tree's predictions are multiplied by λ before they join the model.
        truth: true
        reason: >-
          The update adds λ times the tree to the fit, and takes the same amount from the
          residuals.
        source: ISLR 8.2.3
      - id: rate-changes-first-split
        text: In boosting, changing λ changes where the first tree splits.
        truth: false
        reason: >-
          The first tree is fitted before any shrinkage is applied. λ scales its contribution, and
          so can change only the later trees' splits.
        source: ISLR 8.2.3
    answer:
  - id: tree-size
    statements:
      - id: d-splits-leaves
        text: A tree with d splits has d + 1 terminal nodes.
        truth: true
        reason: The tree starts as one node, and each split turns one terminal node into two.
        source: ISLR 8.2.3
      - id: stumps-additive
        text: With d = 1 split per tree, a boosted regression model is additive in the predictors.
        truth: true
        reason: >-
          A stump uses one predictor, so the sum of stumps is a sum of one-predictor functions.
        source: ISLR 8.2.3
      - id: stumps-interact
        text: A sum of enough stumps can represent an interaction between two predictors.
        truth: false
        reason: >-
          However many are added, each involves only one predictor. An interaction needs trees
          with at least two splits.
        source: ISLR 8.2.3
    answer:
  - id: interaction-depth
    statements:
      - id: d-bounds-variables
        text: No more than d different predictors can appear in a tree that has d splits.
        truth: true
        reason: Each split tests one predictor, which is why d is called the interaction depth.
        source: ISLR 8.2.3
      - id: boosting-needs-deep-trees
        text: Boosting works well only if each tree is grown deep.
        truth: false
        reason: Later trees correct earlier ones, so small trees, even stumps, are often enough.
        source: ISLR 8.2.3
      - id: stumps-one-predictor-in-all
        text: With d = 1 split per tree, the whole boosted model can use only one predictor.
        truth: false
        reason: Each stump uses one, but different stumps may choose different predictors.
        source: ISLR 8.2.3
    answer:
  - id: the-algorithm
    statements:
      - id: starts-from-zero
        text: >-
          In ISLR's boosting algorithm for regression, the fit starts at 0 and the residuals start
          at y.
        truth: true
        reason: >-
          With a fit of 0 nothing has been explained, so the first tree is fitted to the
          responses.
        source: ISLR 8.2.3
      - id: fits-residuals
        text: >-
          In boosting under squared error, each tree after the first is trained on what the model
          so far leaves unexplained.
        truth: true
        reason: >-
          Its targets are the current residuals: the responses less the fit so far.
        source: ISLR 8.2.3
      - id: averages-trees
        text: The boosted prediction is the average of the B trees' predictions.
        truth: false
        reason: >-
          It is their sum, each multiplied by λ. Averaging belongs to bagging and random forests.
        source: ISLR 8.2.3
    answer:
  - id: one-after-another
    statements:
      - id: trees-in-sequence
        text: Boosted trees must be grown one after another.
        truth: true
        reason: A tree's targets are the residuals left by all the trees before it.
        source: ISLR 8.2.3
      - id: earlier-trees-refitted
        text: When boosting adds a tree, the earlier trees are refitted.
        truth: false
        reason: Earlier trees stay as they are. The new one only adds a correction.
        source: ISLR 8.2.3
      - id: boosting-bootstraps
        text: In ISLR's boosting algorithm, each tree is grown on a bootstrap sample.
        truth: false
        reason: >-
          Every tree uses the same rows, with the residuals as the response. Bootstrap samples
          belong to bagging.
        source: ISLR 8.2.3
    answer:
  - id: overfitting
    statements:
      - id: training-error-never-rises
        text: >-
          In ISLR's boosting algorithm, with λ between 0 and 1, adding a tree never raises the
          training RSS.
        truth: true
        reason: >-
          Each leaf takes λ times its mean residual from every residual in it, which cannot
          increase their sum of squares.
        source: ISLR 8.2.3
      - id: test-error-never-rises
        text: Adding a tree to a boosted model never raises the test error.
        truth: false
        reason: >-
          Once the trees are fitting noise, the test error can rise while the training error
          falls.
        source: ISLR 8.2.3
      - id: shrinkage-stops-overfitting
        text: In boosting, a small λ makes overfitting impossible, however many trees there are.
        truth: false
        reason: It delays overfitting. With enough trees the noise can still be fitted.
        source: ISLR 8.2.3
    answer:
  - id: flexibility
    statements:
      - id: larger-b-more-flexible
        text: >-
          With λ and the tree size fixed, raising the number of trees B makes a boosted model more
          flexible.
        truth: true
        reason: Each extra tree lets the fit follow the training data more closely.
        source: ISLR 8.2.3
      - id: larger-d-less-flexible
        text: >-
          With B and λ fixed, raising the number of splits d makes a boosted model less flexible.
        truth: false
        reason: More splits give each tree more leaves, and allow interactions of higher order.
        source: ISLR 8.2.3
      - id: three-tuning-parameters
        text: Boosting for regression trees is tuned through B, λ and d.
        truth: true
        reason: They set how many trees there are, how much each counts and how complex each is.
        source: ISLR 8.2.3
    answer:
  - id: bagging
    statements:
      - id: bagging-overfits-in-b
        text: In bagging, adding more and more trees is a cause of overfitting.
        truth: false
        reason: More trees only steady the average, so the test error levels off.
        source: ISLR 8.2.1
      - id: bagging-cuts-variance
        text: Bagging improves on a single tree mainly by reducing variance.
        truth: true
        reason: An average of many noisy, low-bias trees varies less than any one of them.
        source: ISLR 8.2.1
      - id: bagged-trees-pruned
        text: The trees in bagging are usually pruned back hard.
        truth: false
        reason: They are grown deep to keep bias low, and the averaging deals with their variance.
        source: ISLR 8.2.1
    answer:
  - id: out-of-bag
    statements:
      - id: oob-one-third
        text: On average, about a third of the observations are left out of each bagged tree.
        truth: true
        reason: The chance that a bootstrap sample misses a given row is close to 1/e, or 0.37.
        source: ISLR 8.2.1
      - id: oob-estimates-test-error
        text: Out-of-bag error estimates a bagged model's test error without cross-validation.
        truth: true
        reason: Each row is predicted only by the trees that never saw it.
        source: ISLR 8.2.1
      - id: oob-for-boosting
        text: ISLR's boosting algorithm gives an out-of-bag error, just as bagging does.
        truth: false
        reason: Every tree is fitted to every row, so no row is out of bag.
        source: ISLR 8.2.3
    answer:
  - id: random-forests
    statements:
      - id: forest-decorrelates
        text: >-
          A random forest limits the predictors at each split in order to make its trees less
          alike.
        truth: true
        reason: Averaging cuts variance more when the trees are less correlated.
        source: ISLR 8.2.2
      - id: forest-m-equals-p
        text: >-
          A random forest that considers all p predictors at each split is the same as bagging.
        truth: true
        reason: The random subset of predictors is the only difference between the two.
        source: ISLR 8.2.2
      - id: forest-subset-per-tree
        text: >-
          A random forest draws one subset of predictors for each tree, and uses it at all that
          tree's splits.
        truth: false
        reason: A fresh subset is drawn at every split.
        source: ISLR 8.2.2
    answer:
  - id: boosting-and-forests
    statements:
      - id: forest-trees-sequential
        text: In a random forest, each tree is built to correct the errors of those before it.
        truth: false
        reason: >-
          A forest's trees are grown independently. Correcting earlier trees is what boosting
          does.
        source: ISLR 8.2.2 and 8.2.3
      - id: boosted-trees-smaller
        text: Boosted trees are typically smaller than the trees of a random forest.
        truth: true
        reason: >-
          A boosted tree need only make a small correction, while a forest's trees are grown deep
          to keep their bias low.
        source: ISLR 8.2.1 to 8.2.3
      - id: forest-has-shrinkage
        text: Random forests and boosting both have a shrinkage parameter.
        truth: false
        reason: Only boosting has one. A forest gives its trees equal weight in an average.
        source: ISLR 8.2.3
    answer:
  - id: reading-an-ensemble
    statements:
      - id: ensemble-easier-to-read
        text: A boosted model of many trees is easier to interpret than one small tree.
        truth: false
        reason: >-
          One tree can be drawn and read. Hundreds cannot, and that is the price of their
          accuracy.
        source: ISLR 8.2.1 and ESL 10.13
      - id: importance-from-rss
        text: >-
          A predictor's importance in bagged regression trees can be measured by how much its
          splits reduce the RSS.
        truth: true
        reason: The reductions are added up within each tree and averaged over the trees.
        source: ISLR 8.2.1
      - id: boosting-only-regression
        text: Boosting can be used for regression but not for classification.
        truth: false
        reason: >-
          It serves both. ISLR gives the algorithm only for regression, but also shows a boosted
          classifier.
        source: ISLR 8.2.3
    answer:
  - id: what-a-pseudo-residual-is
    statements:
      - id: negative-gradient
        text: >-
          A pseudo-residual is the negative derivative of the loss with respect to the current
          score.
        truth: true
        reason: It points the way in which a small change of the score lowers that row's loss.
        source: ESL 10.10
      - id: always-raw
        text: Under every loss, the pseudo-residual equals y - F, the response less the score.
        truth: false
        reason: >-
          That holds for half squared error. Absolute error gives the sign of y - F, and logistic
          loss with labels 0 and 1 gives y - p.
        source: ESL 10.10
      - id: squared-gives-raw
        text: Pseudo-residuals and ordinary residuals coincide when the loss is (y - F)^2/2.
        truth: true
        reason: >-
          The derivative is -(y - F), so fitting residuals is gradient boosting with this loss.
        source: ESL 10.10
    answer:
  - id: what-it-is-not
    statements:
      - id: residual-is-the-loss
        text: An observation's pseudo-residual is the loss that it incurs.
        truth: false
        reason: It is the negative slope of the loss, not its height, and so it has a sign.
        source: ESL 10.10
      - id: same-sign-as-raw
        text: >-
          Under logistic loss with labels 0 and 1 and log-odds F, the pseudo-residual always has
          the sign of y - F.
        truth: false
        reason: >-
          With y = 1 and F = log 3, p is 3/4. Then y - F is about -0.1, but the pseudo-residual y
          - p is +1/4.
        source: ESL 10.10
      - id: classification-trees-fitted
        text: >-
          Gradient boosting for a yes-or-no response fits classification trees to the
          pseudo-residuals.
        truth: false
        reason: >-
          Pseudo-residuals are numbers, so the trees are regression trees whatever the response.
        source: ESL 10.10
    answer:
  - id: absolute-error
    statements:
      - id: absolute-ignores-size
        text: >-
          Under absolute error, a miss of 1000 has the same pseudo-residual as a miss of 1 on the
          same side.
        truth: true
        reason: >-
          The pseudo-residual is the sign of y - F, which is what makes this loss resist outliers.
        source: ESL 10.10
      - id: absolute-leaf-mean
        text: >-
          Under absolute error, the best constant to add in a leaf is always the mean of its
          residuals.
        truth: false
        reason: The median minimises absolute error. The mean minimises squared error.
        source: ESL 10.9
      - id: absolute-corner
        text: Absolute error has no derivative where the score equals the response.
        truth: true
        reason: >-
          Its slope jumps from -1 to +1 there, so any value used at that point is a convention.
        source: ESL 10.10
    answer:
  - id: logistic-loss
    statements:
      - id: logistic-bounded
        text: >-
          Under logistic loss with labels 0 and 1, and the log-odds as the score, every
          pseudo-residual lies between -1 and 1.
        truth: true
        reason: It is y - p, and p lies strictly between 0 and 1.
        source: ESL 10.10
      - id: score-is-probability
        text: Under logistic loss, the sum of the shrunken trees is the predicted probability.
        truth: false
        reason: >-
          The trees add up to a score, which can be any real number. With F as the log-odds, the
          probability is 1/(1 + e^-F). ESL's score is half the log-odds.
        source: ESL 10.5
      - id: exponential-more-robust
        text: Exponential loss is less sensitive to mislabelled rows than logistic loss.
        truth: false
        reason: >-
          For a badly wrong score it grows exponentially, while logistic loss grows only linearly.
        source: ESL 10.6
    answer:
