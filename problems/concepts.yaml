# The quiz draws on these statements. Worksheets refer to them by id, so an id is never removed,
# and never given to a statement of different truth.
title: Concepts
problems:
  - id: number-of-trees
    topic: boosting
    statements:
      - id: many-trees-overfit
        text: Giving a boosted model too many trees can lead to overfitting.
        truth: true
        reason: >-
          Each tree chases what is left of the training residuals, which in the end may be mostly
          noise. Any damage usually comes slowly.
        source: ISLR 8.2.3
        hint: Think about what is left in the residuals after very many rounds.
      - id: b-by-training-error
        text: In boosting, the best number of trees B is the one with the least training error.
        truth: false
        reason: >-
          Training error keeps falling as trees are added, so this rule favours the largest B on
          offer. Use cross-validation.
        source: ISLR 8.2.3
        hint: Sketch the training error and the test error against B.
      - id: b-by-cross-validation
        text: In boosting, cross-validation is a suitable way to choose the number of trees B.
        truth: true
        reason: It estimates the test error at each B, and so shows where more trees stop helping.
        source: ISLR 8.2.3
        hint: What does cross-validation estimate, and what is B meant to achieve?
    answer:
  - id: shrinkage
    topic: boosting
    statements:
      - id: small-rate-more-trees
        text: In boosting, a smaller shrinkage parameter λ usually calls for more trees.
        truth: true
        reason: >-
          Each tree then moves the fit less, so more of them are needed to cover the same ground.
        source: ISLR 8.2.3
        hint: Think about how far one tree moves the fit, and how far the fit has to go.
      - id: rate-speeds-learning
        text: Lowering the shrinkage parameter λ makes a boosted model learn faster.
        truth: false
        reason: λ multiplies every tree's contribution, so lowering it slows the learning.
        source: ISLR 8.2.3
        hint: Where does λ appear in the update of the fit?
      - id: typical-rate
        text: In boosting, 0.01 and 0.001 are both ordinary choices of the shrinkage parameter λ.
        truth: true
        reason: >-
          Both are typical. Small steps tend to predict well, though the best value
          varies with the data.
        source: ISLR 8.2.3
        hint: Is boosting meant to learn in large steps, or in small ones?
    answer:
  - id: what-shrinkage-does
    topic: boosting
    statements:
      - id: rate-is-a-row-share
        text: >-
          In boosting, the shrinkage parameter λ is the share of the training rows that each tree
          sees.
        truth: false
        reason: >-
          λ scales each tree's predictions before they are added. Every tree
          sees every row.
        source: ISLR 8.2.3
        hint: Find each step of the algorithm in which λ appears.
      - id: rate-scales-each-tree
        text: >-
          In boosting, each new tree's predictions are multiplied by the shrinkage parameter λ
          before they join the model.
        truth: true
        reason: >-
          The update adds λ times the tree to the fit, and subtracts the same amount from the
          residuals.
        source: ISLR 8.2.3
        hint: Write down the step that updates the fit.
      - id: rate-changes-first-split
        text: In boosting, changing the shrinkage parameter λ changes where the first tree splits.
        truth: false
        reason: >-
          The first tree is fitted before any shrinkage is applied. λ scales its contribution, and
          so can change only the later trees' splits.
        source: ISLR Algorithm 8.2, a consequence
        hint: List what the first tree is given to work with.
    answer:
  - id: tree-size
    topic: boosting
    statements:
      - id: d-splits-leaves
        text: A tree with d splits has d + 1 terminal nodes.
        truth: true
        reason: The tree starts as one node, and each split turns one terminal node into two.
        source: ISLR 8.2.3
        hint: Draw trees with one, two and three splits, and count.
      - id: stumps-additive
        text: With d = 1 split per tree, a boosted regression model is additive in the predictors.
        truth: true
        reason: >-
          A stump uses one predictor, so the sum of stumps is a sum of one-predictor functions.
        source: ISLR 8.2.3
        hint: Write out a sum of three stumps, and look at what each term depends on.
      - id: stumps-interact
        text: A sum of enough stumps can represent an interaction between two predictors.
        truth: false
        reason: >-
          However many are added, each involves only one predictor. An interaction needs trees
          with at least two splits.
        source: ISLR 8.2.3
        hint: Write out a sum of stumps on two predictors, and recall what an interaction is.
    answer:
  - id: interaction-depth
    topic: boosting
    statements:
      - id: d-bounds-variables
        text: No more than d different predictors can appear in a tree that has d splits.
        truth: true
        reason: Each split tests one predictor, which is why d is called the interaction depth.
        source: ISLR 8.2.3
        hint: How many predictors does a single split test?
      - id: boosting-needs-deep-trees
        text: Boosting works well only if each tree is grown deep.
        truth: false
        reason: Later trees correct earlier ones, so small trees, even stumps, are often enough.
        source: ISLR 8.2.3
        hint: Think about the job that any one tree has in the ensemble.
      - id: stumps-one-predictor-in-all
        text: With d = 1 split per tree, the whole boosted model can use only one predictor.
        truth: false
        reason: Each stump uses one, but different stumps may choose different predictors.
        source: ISLR 8.2.3
        hint: How does each round choose the predictor to split on?
    answer:
  - id: the-algorithm
    topic: boosting
    statements:
      - id: starts-from-zero
        text: >-
          In the boosting algorithm for regression trees, the fit starts at 0 and the residuals start
          at y.
        truth: true
        reason: >-
          With a fit of 0 nothing has been explained, so the first tree is fitted to the
          responses.
        source: ISLR 8.2.3
        hint: Recall step 1 of the algorithm.
      - id: fits-residuals
        text: >-
          In boosting under squared error, each tree after the first is trained on what the model
          so far leaves unexplained.
        truth: true
        reason: >-
          Its targets are the current residuals: the responses less the fit so far.
        source: ISLR 8.2.3
        hint: What serves as the response when the second tree is grown?
      - id: averages-trees
        text: The boosted prediction is the average of its trees' predictions.
        truth: false
        reason: >-
          It is their sum, each multiplied by the shrinkage parameter λ. Averaging belongs to
          bagging and random forests.
        source: ISLR 8.2.3
        hint: Write down the model that the algorithm puts out at the end.
    answer:
  - id: one-after-another
    topic: boosting
    statements:
      - id: trees-in-sequence
        text: Boosted trees must be grown one after another.
        truth: true
        reason: A tree's targets are the residuals left by all the trees before it.
        source: ISLR 8.2.3
        hint: List what is needed in order to grow the tenth tree.
      - id: earlier-trees-refitted
        text: When boosting adds a tree, the earlier trees are refitted.
        truth: false
        reason: Earlier trees stay as they are. The new one only adds a correction.
        source: ISLR 8.2.3
        hint: Go through one round, and note what it changes.
      - id: boosting-bootstraps
        text: In standard boosting, each tree is grown on a bootstrap sample.
        truth: false
        reason: >-
          Every tree uses the same rows, with the residuals as the response. Bootstrap samples
          belong to bagging.
        source: ISLR 8.2.3
        hint: Which rows, and which response, does each round use?
    answer:
  - id: overfitting
    topic: boosting
    statements:
      - id: training-error-never-rises
        text: >-
          In boosting for regression, with the shrinkage parameter λ between 0 and 1, adding a tree
          never raises the training RSS.
        truth: true
        reason: >-
          Each leaf subtracts λ times its mean residual from every residual in it, which cannot
          increase their sum of squares.
        source: ISLR Algorithm 8.2, a consequence
        hint: Work out what one update does to the squared residuals in a single leaf.
      - id: test-error-never-rises
        text: Adding a tree to a boosted model never raises the test error.
        truth: false
        reason: >-
          Once the trees are fitting noise, the test error can rise while the training error
          falls.
        source: ISLR 8.2.3
        hint: Sketch the test error against the number of trees.
      - id: shrinkage-stops-overfitting
        text: >-
          In boosting, a small shrinkage parameter λ makes overfitting impossible, however many
          trees there are.
        truth: false
        reason: It delays overfitting. With enough trees the noise can still be fitted.
        source: ISLR 8.2.3, a consequence
        hint: Think about what is left in the residuals after very many rounds.
    answer:
  - id: flexibility
    topic: boosting
    statements:
      - id: larger-b-more-flexible
        text: >-
          With the shrinkage λ and the tree size fixed, raising the number of trees B makes a
          boosted model more flexible.
        truth: true
        reason: Each extra tree lets the fit follow the training data more closely.
        source: ISLR 8.2.3, a consequence
        hint: Compare the shapes that the fit can take after 10 trees and after 1000.
      - id: larger-d-less-flexible
        text: >-
          With the number of trees and the shrinkage fixed, raising the number of splits d makes a
          boosted model less flexible.
        truth: false
        reason: More splits give each tree more leaves, and allow interactions of higher order.
        source: ISLR 8.2.3
        hint: Compare the shapes that a tree can take with one split and with four.
      - id: three-tuning-parameters
        text: >-
          Boosting for regression trees is tuned through the number of trees, the shrinkage
          parameter and the number of splits in each tree.
        truth: true
        reason: They set how many trees there are, how much each counts and how complex each is.
        source: ISLR 8.2.3
        hint: List what must be chosen before the algorithm can run.
    answer:
  - id: bagging
    topic: bagging
    statements:
      - id: bagging-overfits-in-b
        text: In bagging, adding more and more trees is a cause of overfitting.
        truth: false
        reason: More trees only steady the average, so the test error levels off.
        source: ISLR 8.2.1
        hint: Think about how the bagged prediction at one point behaves as B grows.
      - id: bagging-cuts-variance
        text: Bagging improves on a single tree mainly by reducing variance.
        truth: true
        reason: An average of many noisy, low-bias trees varies less than any one of them.
        source: ISLR 8.2.1
        hint: Consider what averaging does to bias and to variance in turn.
      - id: bagged-trees-pruned
        text: The trees in bagging are usually pruned back hard.
        truth: false
        reason: They are grown deep to keep bias low, and the averaging deals with their variance.
        source: ISLR 8.2.1
        hint: Weigh what pruning does to bias and variance against what averaging does.
    answer:
  - id: out-of-bag
    topic: bagging
    statements:
      - id: oob-one-third
        text: On average, about a third of the observations are left out of each bagged tree.
        truth: true
        reason: The chance that a bootstrap sample misses a given row is close to 1/e, or 0.37.
        source: ISLR 8.2.1
        hint: Find the chance that n draws with replacement all miss one given row.
      - id: oob-estimates-test-error
        text: Out-of-bag error estimates a bagged model's test error without cross-validation.
        truth: true
        reason: Each row is predicted only by the trees that never saw it.
        source: ISLR 8.2.1
        hint: Which trees contribute to a row's out-of-bag prediction?
      - id: oob-for-boosting
        text: Standard boosting gives an out-of-bag error, just as bagging does.
        truth: false
        reason: Every tree is fitted to every row, so no row is out of bag.
        source: ISLR 8.2.1 and 8.2.3, a consequence
        hint: Recall what makes a row out of bag for a tree.
    answer:
  - id: random-forests
    topic: forests
    statements:
      - id: forest-decorrelates
        text: >-
          A random forest limits the predictors at each split in order to make its trees less
          alike.
        truth: true
        reason: Averaging cuts variance more when the trees are less correlated.
        source: ISLR 8.2.2
        hint: Think about what the variance of an average depends on.
      - id: forest-m-equals-p
        text: >-
          A random forest that considers all p predictors at each split is the same as bagging.
        truth: true
        reason: The random subset of predictors is the only difference between the two.
        source: ISLR 8.2.2
        hint: List the steps of each method side by side.
      - id: forest-subset-per-tree
        text: >-
          A random forest draws one subset of predictors for each tree, and uses it at all that
          tree's splits.
        truth: false
        reason: A fresh subset is drawn at every split.
        source: ISLR 8.2.2
        hint: Recall the point in the algorithm at which predictors are sampled.
    answer:
  - id: boosting-and-forests
    topic: forests
    statements:
      - id: forest-trees-sequential
        text: In a random forest, each tree is built to correct the errors of those before it.
        truth: false
        reason: >-
          A forest's trees are grown independently. Correcting earlier trees is what boosting
          does.
        source: ISLR 8.2.2 and 8.2.3
        hint: List what is needed in order to grow a forest's tenth tree.
      - id: boosted-trees-smaller
        text: Boosted trees are typically smaller than the trees of a random forest.
        truth: true
        reason: >-
          A boosted tree need only make a small correction, while a forest's trees are grown deep
          to keep their bias low.
        source: ISLR 8.2.1 to 8.2.3
        hint: Think about the job that one tree has in each method.
      - id: forest-has-shrinkage
        text: Random forests and boosting both have a shrinkage parameter.
        truth: false
        reason: Only boosting has one. A forest gives its trees equal weight in an average.
        source: ISLR 8.2.2 and 8.2.3
        hint: Recall how each method combines its trees.
    answer:
  - id: reading-an-ensemble
    topic: boosting
    statements:
      - id: ensemble-easier-to-read
        text: A boosted model of many trees is easier to interpret than one small tree.
        truth: false
        reason: >-
          One tree can be drawn and read. Hundreds cannot, and that is the price of their
          accuracy.
        source: ISLR chapter 8, introduction
        hint: Imagine explaining one prediction from each model to a client.
      - id: boosting-only-regression
        text: Boosting can be used for regression but not for classification.
        truth: false
        reason: >-
          It serves both. For classes the steps are a little different, but the idea is the same.
        source: ISLR 8.2.3
        hint: Think about what boosting requires of the response and of the loss.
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
        hint: Recall the definition, and try it on half squared error.
      - id: always-raw
        text: Under every loss, the pseudo-residual equals y - F, the response less the score.
        truth: false
        reason: >-
          That holds for half squared error. Absolute error gives the sign of y - F, and logistic
          loss with labels 0 and 1 gives y - p.
        source: ESL 10.10
        hint: Work out the pseudo-residual for two or three losses that you know.
      - id: squared-gives-raw
        text: Pseudo-residuals and ordinary residuals coincide when the loss is (y - F)^2/2.
        truth: true
        reason: >-
          The derivative is -(y - F), so fitting residuals is gradient boosting with this loss.
        source: ESL 10.10
        hint: Differentiate the loss with respect to F.
    answer:
  - id: what-it-is-not
    statements:
      - id: residual-is-the-loss
        text: An observation's pseudo-residual is the loss that it incurs.
        truth: false
        reason: It is the negative slope of the loss, not its height, and so it has a sign.
        source: ESL 10.10
        hint: Pick a loss, a response and a score, and work out both quantities.
      - id: same-sign-as-raw
        text: >-
          Under logistic loss with labels 0 and 1 and log-odds F, the pseudo-residual always has
          the sign of y - F.
        truth: false
        reason: >-
          With y = 1 and F = log 3, p is 3/4. Then y - F is about -0.1, but the pseudo-residual y
          - p is +1/4.
        source: follows from ESL Table 10.2
        hint: Write the pseudo-residual in terms of p, and try several values of F.
      - id: classification-trees-fitted
        text: >-
          Gradient boosting for a yes-or-no response fits classification trees to the
          pseudo-residuals.
        truth: false
        reason: >-
          Pseudo-residuals are numbers, so the trees are regression trees whatever the response.
        source: ESL 10.10
        hint: What values do the pseudo-residuals take?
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
        hint: Sketch the loss against the score, and find its slope at each miss.
      - id: absolute-leaf-mean
        text: >-
          Under absolute error, the best constant to add in a leaf is always the mean of its
          residuals.
        truth: false
        reason: The median minimises absolute error. The mean minimises squared error.
        source: ESL 10.9
        hint: Take a few residuals, and plot their total absolute error against the constant.
      - id: absolute-corner
        text: Absolute error has no derivative where the score equals the response.
        truth: true
        reason: >-
          Its slope jumps from -1 to +1 there, so any value used at that point is a convention.
        source: follows from ESL Table 10.2
        hint: Sketch the loss against the score.
    answer:
  - id: logistic-loss
    statements:
      - id: logistic-bounded
        text: >-
          Under logistic loss with labels 0 and 1, and the log-odds as the score, every
          pseudo-residual lies between -1 and 1.
        truth: true
        reason: It is y - p, and p lies strictly between 0 and 1.
        source: follows from ESL Table 10.2
        hint: Write the pseudo-residual in terms of y and p.
      - id: score-is-probability
        text: Under logistic loss, the sum of the shrunken trees is the predicted probability.
        truth: false
        reason: >-
          The trees add up to a score, which can be any real number. With F as the log-odds, the
          probability is 1/(1 + e^-F). ESL's score is half the log-odds.
        source: ESL 10.5
        hint: Think about the scale on which the trees are added.
      - id: exponential-more-robust
        text: Exponential loss is less sensitive to mislabelled rows than logistic loss.
        truth: false
        reason: >-
          For a badly wrong score it grows exponentially, while logistic loss grows only linearly.
        source: ESL 10.6
        hint: Sketch both losses for a row that the model gets badly wrong.
    answer:
  - id: growing-a-tree
    topic: growing
    statements:
      - id: greedy-finds-best-tree
        text: >-
          For a given number of terminal nodes, recursive binary splitting always finds the
          regression tree with the least possible training RSS.
        truth: false
        reason: >-
          Each split is the best one at that step. A split that looks worse at first might have
          led to a better tree, and the search does not find out.
        source: ISLR 8.1.1
        hint: Think about which trees the search compares on its way.
      - id: splits-never-revised
        text: >-
          While recursive binary splitting grows a tree, it never goes back to move an earlier
          cutpoint.
        truth: true
        reason: >-
          The method is greedy. Once a split is made, later steps only subdivide the regions that
          it created.
        source: ISLR 8.1.1
        hint: Go through one step of the method, and note what it changes.
      - id: grown-by-merging
        text: >-
          Recursive binary splitting starts with one region for each observation, and works
          towards fewer, larger regions.
        truth: false
        reason: >-
          It works from the top down. All the observations start in one region, and each split
          adds one more.
        source: ISLR 8.1.1
        hint: Picture the regions after the first step and after the tenth.
    answer:
  - id: choosing-a-split
    topic: growing
    statements:
      - id: split-least-total-rss
        text: >-
          The first split of a regression tree is the one that makes the sum of the two new
          regions' RSS as small as possible.
        truth: true
        reason: >-
          Every predictor and cutpoint is scored by that sum, with each region's RSS taken about
          its own mean.
        source: ISLR 8.1.1
        hint: Recall how candidate splits are scored.
      - id: split-widest-gap
        text: >-
          To split a node, a regression tree always picks the cutpoint that puts the two new
          regions' mean responses furthest apart.
        truth: false
        reason: >-
          It picks the greatest fall in RSS, which depends on the sizes of the regions as well as
          on the gap between their means.
        source: ISLR 8.1.1
        hint: Recall the criterion for a split, and what it depends on.
      - id: predictor-used-once
        text: >-
          Once a regression tree has split on a continuous predictor, it never splits on that
          predictor again below that node.
        truth: false
        reason: >-
          Every predictor is a candidate at every step, so one predictor can be cut again and
          again.
        source: ISLR 8.1.1
        hint: Which predictors and cutpoints are tried at each step?
    answer:
  - id: regions
    topic: growing
    statements:
      - id: exactly-one-region
        text: Any set of predictor values falls in exactly one terminal node of a regression tree.
        truth: true
        reason: >-
          Each split sends a point one way or the other, so the regions cover the predictor space
          without overlapping.
        source: ISLR 8.1.1
        hint: Follow a new observation down from the root.
      - id: any-rectangles
        text: >-
          With two predictors, every division of the plane into rectangles can be produced by
          recursive binary splitting.
        truth: false
        reason: >-
          The first cut has to run right across the plane. Four rectangles set like a pinwheel
          around a fifth allow no such cut.
        source: ISLR 8.1.1
        hint: Draw a few arrangements, and look for the order of the cuts in each.
    answer:
  - id: what-a-leaf-predicts
    topic: predicting
    statements:
      - id: leaf-fits-a-line
        text: A regression tree predicts from a least-squares line fitted within each terminal node.
        truth: false
        reason: Each terminal node predicts one constant, the mean of its training responses.
        source: ISLR 8.1.1
        hint: Recall what is written at the foot of a drawn tree, and how it is used.
      - id: tree-stays-in-range
        text: >-
          A regression tree never predicts a value above the largest response in its training
          data.
        truth: true
        reason: >-
          Every prediction is a mean of some training responses, and a mean cannot exceed the
          largest of them.
        source: ISLR 8.1.1, a consequence
        hint: How is the prediction in a terminal node calculated?
      - id: split-never-raises-rss
        text: >-
          Splitting a terminal node of a regression tree never increases the training RSS,
          wherever the cutpoint is put.
        truth: true
        reason: >-
          Both new regions could keep the old mean and leave the RSS as it was. Their own means do
          at least as well.
        source: ISLR 8.1.1, a consequence
        hint: Compare each new region's squared errors about the old mean and about its own.
    answer:
  - id: when-to-stop
    topic: growing
    statements:
      - id: stop-by-node-size
        text: >-
          A large regression tree that is to be pruned later may be grown until every terminal
          node holds only a few observations.
        truth: true
        reason: >-
          A rule based on node size is the usual way to stop. The tree is meant to be too large,
          since pruning will settle its final size.
        source: ISLR 8.1.1
        hint: Recall the stages of building a tree, and the job of each.
      - id: threshold-same-as-pruning
        text: >-
          Halting a regression tree as soon as no split lowers the RSS by more than some amount α
          gives the same tree as growing it fully and pruning with that α.
        truth: false
        reason: >-
          A weak split can open the way to a strong one. Pruning sees both and may keep them,
          whereas the halted tree reaches neither.
        source: ISLR 8.1.1
        hint: Think about what each approach knows when it decides on a split.
      - id: large-tree-high-bias
        text: >-
          A very large regression tree tends to do poorly on test data mainly because of its high
          bias.
        truth: false
        reason: >-
          Its trouble is variance. With few observations in each leaf, it follows the noise in the
          training data.
        source: ISLR 8.1.1
        hint: Place a tree with very many leaves on the scale of flexibility.
    answer:
  - id: cost-complexity
    topic: pruning
    statements:
      - id: penalty-counts-leaves
        text: >-
          In cost-complexity pruning, two subtrees with equally many terminal nodes always bear the
          same penalty at a given value of the pruning parameter α.
        truth: true
        reason: >-
          The penalty is α times the number of terminal nodes. The shape of the tree does not
          enter it.
        source: ISLR 8.1.1
        hint: Write down the penalty term.
      - id: criterion-uses-test-rss
        text: >-
          For a fixed pruning parameter α, cost-complexity pruning compares subtrees by their RSS on
          held-out data plus a penalty for size.
        truth: false
        reason: The RSS in the criterion is the training RSS. Held-out data are used to choose α.
        source: ISLR 8.1.1
        hint: Recall the stages of pruning, and which data each one uses.
      - id: alpha-zero-full-tree
        text: >-
          In cost-complexity pruning with `α = 0`, no subtree scores better than the unpruned
          regression tree.
        truth: true
        reason: >-
          With no penalty the score is just the training RSS, which removing splits cannot lower.
        source: ISLR 8.1.1
        hint: Put this value of α into the criterion.
    answer:
  - id: the-pruning-path
    topic: pruning
    statements:
      - id: larger-alpha-more-leaves
        text: >-
          Raising the pruning parameter α in cost-complexity pruning tends to leave a tree with more
          terminal nodes.
        truth: false
        reason: α is the price of each terminal node, so a higher α favours a smaller tree.
        source: ISLR 8.1.1
        hint: Where does α appear in the criterion, and is the criterion made large or small?
      - id: pruned-branch-returns
        text: >-
          In cost-complexity pruning, a branch that is removed at one value of the pruning parameter
          α may come back at a larger value.
        truth: false
        reason: The subtrees are nested. Each is obtained by cutting more from the one before.
        source: ISLR 8.1.1
        hint: Recall how the subtrees for successive values of α are related.
      - id: alpha-raises-training-rss
        text: >-
          As the pruning parameter α rises in cost-complexity pruning, the training RSS of the
          selected subtree rises or stays the same.
        truth: true
        reason: >-
          A higher α can only remove more splits, and removing a split cannot improve the fit to
          the training data.
        source: ISLR 8.1.1, a consequence
        hint: Think about what α does to the tree, and what that does to the fit.
    answer:
  - id: choosing-alpha
    topic: pruning
    statements:
      - id: alpha-by-least-criterion
        text: >-
          A sound way to choose the pruning parameter α is to take the value at which the training
          RSS plus the size penalty is least.
        truth: false
        reason: >-
          That total is least at `α = 0`, so the rule would leave the tree unpruned. α is chosen
          by cross-validation or with a validation set.
        source: ISLR 8.1.1
        hint: Sketch the minimised criterion against α.
      - id: cv-regrows-tree
        text: >-
          When K-fold cross-validation is used to choose the pruning parameter α, a new tree is
          grown and pruned for each fold.
        truth: true
        reason: >-
          Both growing and pruning are repeated without the held-out fold, so that the fold is a
          fair test of the result.
        source: ISLR 8.1.1
        hint: List what happens to each fold in the algorithm for building a tree.
      - id: final-tree-best-fold
        text: >-
          After cross-validation has chosen the pruning parameter α, the final model is the pruned
          tree from the fold that had the least error.
        truth: false
        reason: >-
          The folds serve only to choose α. The final model is the subtree for that α of the tree
          grown on all the training data.
        source: ISLR 8.1.1
        hint: Recall the last step of the algorithm for building a tree.
    answer:
  - id: why-prune
    topic: pruning
    statements:
      - id: pruning-trades-bias
        text: Pruning a large regression tree typically lowers its variance and raises its bias.
        truth: true
        reason: >-
          Fewer, larger regions give steadier means, but follow the true relationship less
          closely.
        source: ISLR 8.1.1
        hint: Think about how many observations stand behind each prediction, before and after.
      - id: cv-on-few-subtrees
        text: >-
          Cost-complexity pruning makes it possible to choose a tree's size without
          cross-validating every one of its subtrees.
        truth: true
        reason: >-
          There are far too many subtrees to try. Varying the penalty for size picks out a short
          sequence of candidates.
        source: ISLR 8.1.1
        hint: Which subtrees are the candidates when α is tuned?
      - id: pruning-like-lasso
        text: The α of cost-complexity pruning plays the same kind of role as the λ of the lasso.
        truth: true
        reason: Each sets the weight of a penalty on complexity that is added to the training RSS.
        source: ISLR 8.1.1
        hint: Write down the two criteria side by side.
    answer:
  - id: classification-trees
    topic: impurity
    statements:
      - id: leaf-needs-majority
        text: >-
          In a classification tree with three classes, the class predicted in a terminal node
          always holds at least half of that node's training observations.
        truth: false
        reason: >-
          It need only be the most common class there. With shares of 40%, 35% and 25%, the first
          class is predicted.
        source: ISLR 8.1.2
        hint: Recall the rule for a node's prediction, and try it on a few sets of class shares.
      - id: same-class-both-sides
        text: >-
          A classification tree grown with the Gini index may contain a split whose two terminal
          nodes both predict the same class.
        truth: true
        reason: >-
          Such a split can make the nodes purer, which lowers the Gini index though it leaves the
          error rate unchanged.
        source: ISLR 8.1.2
        hint: Think about what the Gini index rewards in a split.
      - id: rss-on-class-codes
        text: >-
          For a response with three unordered classes, a classification tree is usually grown by
          coding them 1, 2 and 3 and minimising the RSS.
        truth: false
        reason: >-
          Such codes would invent an order and a spacing. Splits are judged from the class
          proportions, usually by the Gini index or entropy.
        source: ISLR 8.1.2
        hint: Recall what carries over from regression trees, and what is done differently.
    answer:
  - id: node-purity
    topic: impurity
    statements:
      - id: large-gini-pure
        text: >-
          In a classification tree, a large Gini index suggests that one class dominates the node.
        truth: false
        reason: >-
          The index is small when one class dominates, and largest when the classes are evenly
          mixed.
        source: ISLR 8.1.2
        hint: Work out the index for shares of 90% and 10%, and for 50% and 50%.
      - id: zero-only-if-pure
        text: >-
          The entropy of a node in a classification tree is zero only when all its observations
          belong to one class.
        truth: true
        reason: >-
          Any class with a share strictly between 0 and 1 adds a positive amount to the entropy.
        source: ISLR 8.1.2, a consequence
        hint: Look at what one class adds to the entropy as its share runs from 0 to 1.
      - id: entropy-negative
        text: >-
          The entropy of a node in a classification tree can be negative when some class has a
          very small share.
        truth: false
        reason: >-
          The logarithm of a share is at most zero, but the formula has a minus sign in front, so
          no term is negative.
        source: ISLR 8.1.2
        hint: Write the formula in full, and follow the signs.
    answer:
  - id: which-measure
    topic: impurity
    statements:
      - id: error-rate-most-sensitive
        text: >-
          When a classification tree is grown, the error rate responds more finely to changes in
          node purity than entropy does.
        truth: false
        reason: >-
          The error rate can stay the same when a split makes the nodes purer. Entropy and the
          Gini index register the gain, so they are preferred for growing.
        source: ISLR 8.1.2
        hint: Try both measures on a few splits of a node with 15 of one class and 5 of another.
      - id: prune-by-error-rate
        text: >-
          A classification tree that was grown with the Gini index may reasonably be pruned with
          the classification error rate.
        truth: true
        reason: >-
          Any of the three measures can guide pruning, and the error rate is the natural one when
          the aim is to classify accurately.
        source: ISLR 8.1.2
        hint: Think about what is wanted from the measure at each of the two stages.
      - id: error-rate-largest-share
        text: >-
          The classification error rate of a tree's node depends only on the share held by its
          most common class.
        truth: true
        reason: >-
          It is 1 minus that share. How the other observations divide among the other classes makes
          no difference.
        source: ISLR 8.1.2
        hint: Which observations in a node count as errors?
    answer:
  - id: gini-index
    topic: impurity
    statements:
      - id: gini-two-class-maximum
        text: With two classes, the Gini index of a node in a classification tree is at most 0.5.
        truth: true
        reason: >-
          If one class has share p, the index is `2p(1 - p)`, which peaks at 0.5 when the classes
          are equal.
        source: ISLR 8.1.2, a consequence
        hint: Write the index in terms of one class's share, and sketch it.
      - id: gini-grows-with-size
        text: >-
          Of two nodes in a classification tree with the same class proportions, the one with more
          observations has the larger Gini index.
        truth: false
        reason: A node's index is calculated from its class proportions alone, so the two are equal.
        source: ISLR 8.1.2
        hint: Write down the formula for a node's Gini index.
      - id: gini-two-classes-only
        text: >-
          When the response has more than two classes, a node's purity can be measured by entropy
          but not by the Gini index.
        truth: false
        reason: Both are sums with one term for each class, and serve for any number of classes.
        source: ISLR 8.1.2
        hint: Write down both formulas, and look at what each adds up.
    answer:
  - id: reading-the-measures
    topic: impurity
    statements:
      - id: even-mix-most-entropy
        text: >-
          For a given number of classes, the entropy of a node in a classification tree is
          greatest when the classes have equal shares.
        truth: true
        reason: >-
          An even mix is as far from pure as a node can be. With K classes its entropy is the
          logarithm of K.
        source: ISLR 8.1.2, a consequence
        hint: Work out the entropy for several sets of class shares.
      - id: gini-at-least-error
        text: >-
          With two classes, the Gini index of a tree's node is always at least as large as its
          classification error rate.
        truth: true
        reason: >-
          If the smaller class has share p, the error rate is p and the index is `2p(1 - p)`. The
          factor `2(1 - p)` is at least 1.
        source: ISLR 8.1.2, a consequence
        hint: Write both measures in terms of the smaller class's share.
      - id: one-level-against-the-rest
        text: >-
          When recursive binary splitting uses a qualitative predictor with four levels, it
          considers only the splits that set one level against the other three.
        truth: false
        reason: The levels may be divided into any two groups, including two against two.
        source: ISLR 8.1.2
        hint: Recall how a split on a qualitative predictor is described.
    answer:
  - id: trees-and-lines
    topic: predicting
    statements:
      - id: linear-truth-favours-line
        text: >-
          If expected claim cost rises along a straight line with the sum insured, a regression
          tree on that predictor can be expected to have a higher test error than a least-squares
          line.
        truth: true
        reason: >-
          The linear model has the right form, while the tree must imitate a slope with a series
          of steps.
        source: ISLR 8.1.3
        hint: Picture each model's fit to points scattered about a straight line.
      - id: tree-contains-linear
        text: >-
          Given enough terminal nodes, a regression tree can reproduce a sloping line exactly over
          the whole range of a continuous predictor.
        truth: false
        reason: >-
          A tree is constant within each of its finitely many regions, so it can only approximate
          a sloping line.
        source: ISLR 8.1.3
        hint: Sketch a tree's predictions against a single predictor.
      - id: diagonal-boundary-suits-tree
        text: >-
          A straight class boundary that runs diagonally across two predictors is typically easier
          for a classification tree to capture than for a linear classifier.
        truth: false
        reason: >-
          A tree cuts parallel to the axes, so it needs a staircase of splits to approach a
          boundary that a linear classifier can match directly.
        source: ISLR 8.1.3
        hint: Draw the kind of boundary that each method produces.
    answer:
  - id: choosing-a-model
    topic: predicting
    statements:
      - id: tree-as-indicators
        text: >-
          A fitted regression tree can always be written as a weighted sum of indicator variables,
          one for each terminal node.
        truth: true
        reason: >-
          Each indicator is 1 inside its region and 0 elsewhere, and its weight is that region's
          prediction.
        source: ISLR 8.1.3
        hint: Try writing a tree with three terminal nodes as a single formula.
      - id: compare-by-training-rss
        text: >-
          Of a regression tree and a linear regression fitted to the same data, the one with the
          lower training RSS should be chosen for prediction.
        truth: false
        reason: >-
          A tree can lower its training RSS just by growing. Compare estimates of test error, from
          cross-validation or a validation set.
        source: ISLR 8.1.3
        hint: Think about what the training RSS measures, and what matters in prediction.
    answer:
  - id: strengths-and-weaknesses
    topic: predicting
    statements:
      - id: no-dummies-needed
        text: >-
          A decision tree can use a predictor such as vehicle colour as it stands, with no
          numerical coding.
        truth: true
        reason: >-
          A split simply sends some of the levels one way and the rest the other, so dummy
          variables are not needed.
        source: ISLR 8.1.4
        hint: Think about what a split requires of its predictor.
      - id: tree-is-stable
        text: >-
          One strength of a single decision tree is that its structure tends to stay much the same
          when a few training observations change.
        truth: false
        reason: >-
          Trees are unstable. A small change can alter an early split, and with it everything
          below.
        source: ISLR 8.1.4
        hint: Think about how each split depends on the data and on the splits above it.
    answer:
  - id: why-use-one-tree
    topic: predicting
    statements:
      - id: single-tree-for-accuracy
        text: >-
          The usual reason to prefer a single decision tree to other supervised methods is its
          predictive accuracy.
        truth: false
        reason: >-
          A single tree often predicts less well than other methods. Its appeal is that it is easy
          to draw and to explain.
        source: ISLR 8.1.4
        hint: List the strengths and weaknesses of a single tree.
      - id: tree-read-without-formula
        text: >-
          A client can find a small decision tree's prediction from its diagram alone, with no
          equation to evaluate.
        truth: true
        reason: >-
          Answering the question at each node leads to a leaf that shows the prediction. This is
          much of why trees are easy to explain.
        source: ISLR 8.1.4
        hint: Recall what a drawn tree shows at each kind of node.
    answer:
  - id: bootstrap-samples
    topic: bagging
    statements:
      - id: bagging-disjoint-parts
        text: >-
          Bagging divides the training data into B separate parts, and grows one tree on each
          part.
        truth: false
        reason: >-
          Each tree gets a bootstrap sample, drawn with replacement from the whole training set,
          so the samples overlap.
        source: ISLR 8.2.1
        hint: Recall how the data for each tree are obtained.
      - id: bootstrap-repeats-rows
        text: >-
          In bagging, one observation may appear several times in the data used to grow a single
          tree.
        truth: true
        reason: >-
          A bootstrap sample is drawn with replacement, so some observations are repeated and
          others are missed.
        source: ISLR 8.2.1
        hint: Recall how a bootstrap sample is drawn.
      - id: bagging-only-trees
        text: Bagging works only with decision trees as the models being combined.
        truth: false
        reason: >-
          Any method can be fitted to bootstrap samples and its predictions combined. Trees gain a
          great deal because their variance is high.
        source: ISLR 8.2.1
        hint: List the steps of bagging, and what each requires of the model.
    answer:
  - id: combining-bagged-trees
    topic: bagging
    statements:
      - id: bagging-majority-vote
        text: >-
          Bagged classification trees can be combined by giving each tree one vote and predicting
          the class with the most votes.
        truth: true
        reason: This is the majority vote, which does for classes what averaging does for numbers.
        source: ISLR 8.2.1
        hint: Think about what each tree puts out when the response is qualitative.
      - id: bagging-weights-by-accuracy
        text: >-
          In bagging for regression, trees that fit their own samples better receive more weight
          in the final prediction.
        truth: false
        reason: The prediction is a plain average, in which each of the B trees has weight `1/B`.
        source: ISLR 8.2.1
        hint: Write down the formula for the bagged prediction.
      - id: bagging-variance-over-b
        text: >-
          Across training sets, the variance of the average of B bagged trees is the variance of
          one such tree divided by B.
        truth: false
        reason: >-
          That would hold for uncorrelated trees. Bagged trees come from the same training set and
          are positively correlated, so the variance falls by less.
        source: ISLR 8.2.1 and 8.2.2
        hint: Write out the variance of an average of B random variables.
    answer:
  - id: out-of-bag-predictions
    topic: bagging
    statements:
      - id: oob-uses-two-thirds
        text: >-
          With 300 bagged trees, an observation's out-of-bag prediction typically draws on about
          200 of them.
        truth: false
        reason: >-
          It draws on the trees whose samples missed that observation. They are about B/3 of the B
          trees, or 100. The exact share is nearer 37%.
        source: ISLR 8.2.1
        hint: Which trees take part, and how likely is a tree to be one of them?
      - id: oob-like-loocv
        text: >-
          An analyst who has bagged thousands of trees would learn little more from leave-one-out
          cross-validation than from the out-of-bag error.
        truth: true
        reason: >-
          Both predict each observation from trees grown on the other observations alone, and with
          many trees they nearly agree.
        source: ISLR 8.2.1
        hint: For one observation, ask which data lie behind its prediction under each method.
      - id: oob-fixed-holdout
        text: >-
          In bagging, the out-of-bag observations are one group that is set aside at the start and
          never used to grow any tree.
        truth: false
        reason: >-
          Each tree has its own out-of-bag observations: those that its bootstrap sample happened
          to miss.
        source: ISLR 8.2.1
        hint: Recall how an observation comes to be out of bag.
    answer:
  - id: out-of-bag-error
    topic: bagging
    statements:
      - id: oob-no-extra-trees
        text: >-
          Finding a bagged model's out-of-bag error requires no trees beyond those already in the
          model.
        truth: true
        reason: >-
          Each existing tree predicts the observations that were left out of its bootstrap sample.
          This makes it much cheaper than cross-validation.
        source: ISLR 8.2.1
        hint: List the steps in calculating the out-of-bag error.
      - id: oob-averages-tree-errors
        text: >-
          The out-of-bag MSE of a bagged model is found by taking each tree's MSE on its own
          out-of-bag observations, and averaging these over the trees.
        truth: false
        reason: >-
          That would estimate the error of a single tree. The predictions for each observation are
          averaged first, and the errors of those averages are then squared.
        source: ISLR 8.2.1
        hint: Recall what is averaged, and in what order.
    answer:
  - id: variable-importance
    topic: bagging
    statements:
      - id: importance-from-gini
        text: >-
          In bagged classification trees, a predictor is rated important when the splits on it
          bring a large total fall in the Gini index.
        truth: true
        reason: >-
          A fall in the index is a gain in purity. The falls are added up for each predictor and
          averaged over the trees.
        source: ISLR 8.2.1
        hint: What does a change in the Gini index say about a split?
      - id: importance-gives-direction
        text: >-
          The variable importance plot of a bagged model shows whether each predictor tends to
          raise or to lower the response.
        truth: false
        reason: >-
          It shows how much each predictor's splits improve the fit, which says nothing about the
          direction of the effect.
        source: ISLR 8.2.1, a consequence
        hint: Recall how the length of each bar is calculated.
    answer:
  - id: reading-importance
    topic: bagging
    statements:
      - id: unused-predictor-zero
        text: >-
          If importance in bagged regression trees is measured by the fall in RSS, a predictor
          that is never split on scores zero, even when it is correlated with the response.
        truth: true
        reason: >-
          Only a predictor's own splits count towards its score. A useful predictor can be passed
          over for a similar one.
        source: ISLR 8.2.1, a consequence
        hint: Recall what is added up to give a predictor's score.
      - id: importance-relative-to-top
        text: >-
          When a bagged model's variable importances are shown relative to the largest, which is
          set to 100, they can add up to more than 100.
        truth: true
        reason: Each is a percentage of the top predictor's score, not a share of the total.
        source: ISLR 8.2.1
        hint: Make up raw scores for three predictors, and rescale them in this way.
    answer:
  - id: the-predictor-subset
    topic: forests
    statements:
      - id: forest-square-root
        text: >-
          For a random forest that classifies with 100 predictors, about 10 candidates at each
          split is a customary choice.
        truth: true
        reason: >-
          A common choice for the number of candidates m is the square root of the number of
          predictors.
        source: ISLR 8.2.2
        hint: Recall the rule of thumb that links m to p.
      - id: forest-misses-predictor
        text: >-
          In a random forest that draws 4 of 20 predictors at each split, the strongest predictor
          is unavailable at 80% of splits on average.
        truth: true
        reason: Every predictor has the same chance, 4 in 20, of being drawn, however strong it is.
        source: ISLR 8.2.2
        hint: Find the chance that a given predictor is among those drawn.
      - id: forest-picks-split-at-random
        text: >-
          After drawing m candidate predictors for a split, a random forest picks one of them at
          random to split on.
        truth: false
        reason: The candidates are random, but the split is the best that any of them offers.
        source: ISLR 8.2.2
        hint: Go through one split, and note where chance enters.
    answer:
  - id: forests-and-bagging
    topic: forests
    statements:
      - id: forest-no-bootstrap
        text: >-
          A random forest samples only the predictors, and grows each of its trees on the original
          training set.
        truth: false
        reason: >-
          It samples both. Each tree has a bootstrap sample, as in bagging, and each split has a
          random set of candidates.
        source: ISLR 8.2.2
        hint: List the steps of bagging and of a random forest side by side.
      - id: strong-predictor-correlates
        text: >-
          When one predictor is much stronger than the rest, bagged trees tend to begin with a
          split on it, which limits the gain from averaging them.
        truth: true
        reason: >-
          Trees that begin alike make highly correlated predictions, and averaging those removes
          less variance.
        source: ISLR 8.2.2
        hint: Picture the first split in each of several bootstrap samples.
      - id: forest-larger-m-less-alike
        text: >-
          Raising the number of candidate predictors m in a random forest tends to lower the
          correlation between its trees.
        truth: false
        reason: >-
          With more candidates, the same strong predictors win in most trees, so the trees become
          more alike.
        source: ISLR 8.2.2
        hint: Compare the trees grown with `m = 1` and with `m = p`.
    answer:
  - id: tuning-a-forest
    topic: forests
    statements:
      - id: small-m-correlated-predictors
        text: >-
          Given hundreds of rating variables that carry much the same information, it is
          reasonable to offer a random forest only a few of them at each split.
        truth: true
        reason: >-
          A small set of candidates makes different trees rely on different predictors, so their
          average is steadier.
        source: ISLR 8.2.2
        hint: Think about how the number of candidates affects the variety among the trees.
      - id: forest-b-large-enough
        text: >-
          In a random forest, growing more trees than are needed costs computing time rather than
          accuracy.
        truth: true
        reason: >-
          The test error levels off as trees are added, and does not turn upwards. So it is enough
          to add trees until the error settles.
        source: ISLR 8.2.2
        hint: Sketch a forest's test error against the number of trees.
      - id: forest-has-oob
        text: >-
          A random forest's out-of-bag error can be used to compare different numbers m of
          candidate predictors.
        truth: true
        reason: >-
          The trees are grown on bootstrap samples, so the forest for each m comes with its own
          estimate of test error.
        source: ISLR 8.2.1 and 8.2.2, a consequence
        hint: Recall what out-of-bag error requires, and what it measures.
    answer:
  - id: bart
    statements:
      - id: bart-perturbs-trees
        text: >-
          At each iteration, Bayesian additive regression trees (BART) alter each existing tree at
          random instead of growing a new one from scratch.
        truth: true
        reason: >-
          A tree may gain or lose branches, or have its leaf values changed. Changes that fit
          better are more likely to be kept.
        source: ISLR 8.2.4
        hint: Go through what happens to the kth tree in one iteration.
      - id: bart-last-iteration
        text: >-
          Bayesian additive regression trees (BART) usually predict from the final iteration
          alone, treating the earlier ones as burn-in.
        truth: false
        reason: >-
          Only the first iterations are discarded as burn-in. The prediction is the average over
          all the rest.
        source: ISLR 8.2.4
        hint: Recall what the burn-in period is, and what the algorithm puts out.
      - id: bart-partial-residual
        text: >-
          In Bayesian additive regression trees (BART), the target for updating one tree is the
          response less the predictions of all the other trees.
        truth: true
        reason: >-
          This is the partial residual: the part of the response that the other trees leave for
          this one to explain.
        source: ISLR 8.2.4
        hint: Think about how the trees of one iteration combine to give a fit.
    answer:
  - id: ensembles-compared
    statements:
      - id: bart-adds-a-tree
        text: >-
          Like boosting, Bayesian additive regression trees (BART) enlarge the sum by one more
          tree at each iteration.
        truth: false
        reason: The number of trees K is fixed in advance. Each iteration revises those K trees.
        source: ISLR 8.2.4
        hint: Recall what K and B stand for in BART.
      - id: bart-bootstraps
        text: >-
          Bagging, random forests and Bayesian additive regression trees (BART) all fit their
          trees to bootstrap samples.
        truth: false
        reason: >-
          BART, like boosting, works with the original data. Its randomness comes from the changes
          made to its trees.
        source: ISLR 8.2.5
        hint: Ask where chance enters each of the three methods.
      - id: independent-ensembles
        text: >-
          Among bagging, random forests, boosting and Bayesian additive regression trees (BART),
          only the first two grow each tree without regard to the others.
        truth: true
        reason: Boosting and BART both fit a tree to what other trees have left unexplained.
        source: ISLR 8.2.5
        hint: What response is each tree fitted to in each method?
    answer:
  - id: adaboost-row-weights
    statements:
      - id: adaboost-equal-start
        text: >-
          In AdaBoost.M1, the observations of a rare class start with the same weights as those of
          a common class.
        truth: true
        reason: >-
          Each of the N weights starts at `1/N`, so the first classifier is fitted in the ordinary
          way.
        source: ESL 10.1
        hint: Recall step 1 of the algorithm.
      - id: adaboost-downweights-misses
        text: >-
          AdaBoost tends to shift weight away from the observations that it keeps misclassifying,
          which protects it from outliers.
        truth: false
        reason: It shifts weight towards them, so that later classifiers attend to the hard cases.
        source: ESL 10.1
        hint: Write down the update of the observation weights.
      - id: adaboost-same-factor
        text: >-
          Within one round of AdaBoost.M1, all the observations that the new classifier gets wrong
          have their weights multiplied by the same factor.
        truth: true
        reason: >-
          The factor is `(1 - err)/err`, where err is that classifier's weighted error rate. It is
          the same for every miss.
        source: ESL 10.1
        hint: List the quantities that enter the update of one observation's weight.
    answer:
  - id: adaboost-votes
    statements:
      - id: adaboost-later-count-more
        text: >-
          In AdaBoost.M1, a classifier's weight in the final vote is set by its place in the
          sequence, with later ones counting for more.
        truth: false
        reason: >-
          Its weight is set by its weighted error rate: the lower the error, the larger the vote.
        source: ESL 10.1
        hint: Write down the formula for a classifier's weight.
      - id: adaboost-half-error-no-vote
        text: >-
          In AdaBoost.M1, a classifier with a weighted error rate of exactly 0.5 has no influence
          on the final prediction.
        truth: true
        reason: >-
          Its weight is the logarithm of `(1 - err)/err`. At an error rate of 0.5 that ratio is 1,
          so the weight is 0.
        source: ESL 10.1
        hint: Put this error rate into the formula for a classifier's weight.
      - id: adaboost-error-unweighted
        text: >-
          In each round of AdaBoost.M1, the error rate that sets the classifier's vote is the
          number of misclassified observations divided by the number of training observations.
        truth: false
        reason: >-
          It is the misclassified observations' share of the total weight. A plain count can be
          relied on only while the weights are equal.
        source: ESL 10.1
        hint: Go through the second round, and note what each step uses.
    answer:
  - id: adaboost-and-its-loss
    statements:
      - id: adaboost-exponential-loss
        text: >-
          AdaBoost.M1 amounts to building an additive model one term at a time under exponential
          loss.
        truth: true
        reason: >-
          Minimising that loss over the next term, with the earlier terms fixed, gives AdaBoost's
          votes and its weight updates.
        source: ESL 10.4
        hint: Recall the losses used for classification, and the updates that each leads to.
      - id: adaboost-stops-at-zero-error
        text: >-
          Once AdaBoost's combined classifier makes no training errors, further rounds never lower
          its exponential loss on the training data.
        truth: false
        reason: >-
          Exponential loss goes on falling as correct scores move further from zero, and the test
          error may improve too.
        source: ESL 10.4
        hint: Sketch AdaBoost's loss against the product of the label and the score.
      - id: adaboost-fits-residuals
        text: >-
          In AdaBoost.M1, only the first classifier is fitted to the labels, and the later ones
          are fitted to the current residuals.
        truth: false
        reason: >-
          Every classifier is fitted to the original labels. What changes between rounds is the
          weight of each observation.
        source: ESL 10.1
        hint: What is passed from one round to the next?
    answer:
  - id: adaboost-scores
    statements:
      - id: adaboost-half-log-odds
        text: >-
          With labels -1 and 1, the score F that minimises the expected value of AdaBoost's loss
          `exp(-y*F)` is half the log-odds of the label 1.
        truth: true
        reason: >-
          Setting the derivative of the expected loss to zero makes `exp(2F)` equal to the odds.
        source: ESL 10.5
        hint: Write the expected loss in terms of the probability of the label 1, and differentiate.
      - id: adaboost-loss-is-likelihood
        text: >-
          AdaBoost's exponential loss is the negative log-likelihood of a Bernoulli model for the
          label.
        truth: false
        reason: >-
          That is the binomial deviance. The two losses have the same population minimiser, but
          they are different functions.
        source: ESL 10.5
        hint: Write down the Bernoulli log-likelihood in terms of the score.
      - id: adaboost-halved-votes
        text: >-
          Halving every classifier's weight in AdaBoost's final vote leaves the predicted classes
          as they were.
        truth: true
        reason: >-
          The prediction is the sign of the weighted sum, and halving a sum keeps its sign. So
          texts that differ by this factor agree on the class.
        source: ESL 10.1 and 10.4
        hint: Recall how the weighted votes are turned into a class.
    answer:
  - id: drawing-predictors
    topic: forests
    statements:
      - id: forest-draws-with-replacement
        text: >-
          A random forest draws its m candidate predictors with replacement, so one predictor may
          appear twice among the candidates for a split.
        truth: false
        reason: >-
          The m candidates are all different. It is the observations that are drawn with
          replacement.
        source: ISLR 8.2.2
        hint: A forest samples two things. Are they sampled in the same way?
      - id: forest-draws-afresh
        text: >-
          In a random forest, a predictor that was a candidate at one split may be drawn again at
          the next.
        truth: true
        reason: Each split draws a fresh sample from all p predictors, whatever was drawn before.
        source: ISLR 8.2.2
        hint: Does one split's draw use up any predictors?
      - id: forest-m-is-one
        text: >-
          With one candidate predictor at each split, a random forest has no choice of predictor at
          a split, but still chooses the best cutpoint for the one that it draws.
        truth: true
        reason: Only the candidates are random. Among them, the split is chosen as in any tree.
        source: ISLR 8.2.2
        hint: Which part of a split is left to chance?
    answer:
  - id: the-usual-m
    topic: forests
    statements:
      - id: forest-third-for-regression
        text: >-
          For a regression forest with 36 predictors, R's default is to try 12 candidates at each
          split.
        truth: true
        reason: >-
          With p predictors, R's defaults are p/3 for regression and √p for classification. The rule
          √p, which here is 6, is an accepted choice for regression too.
        source: ISLR 8.3.3
        hint: The usual m differs between regression and classification.
      - id: forest-half-for-classification
        text: >-
          For a classification forest with 64 predictors, the usual starting point is 32 candidates
          at each split.
        truth: false
        reason: >-
          For classification the usual choice is about the square root of the number of predictors,
          which here is 8.
        source: ISLR 8.2.2
        hint: How does the usual m grow with p?
      - id: forest-m-from-n
        text: >-
          The usual number m of candidate predictors in a random forest is the square root of the
          number of observations.
        truth: false
        reason: >-
          m is a number of predictors. The usual choice for classification is the square root of the
          total number of predictors.
        source: ISLR 8.2.2
        hint: What does m count?
    answer:
  - id: correlated-trees
    topic: forests
    statements:
      - id: correlation-limits-averaging
        text: >-
          The more highly correlated a set of trees is, the less averaging them reduces the
          variance.
        truth: true
        reason: Averaging cancels only the errors that the trees do not share.
        source: ISLR 8.2.2
        hint: Think of the average of many copies of the same tree.
      - id: variance-to-zero
        text: >-
          With enough trees, the variance of a random forest's prediction comes as near to zero as
          one likes, however correlated the trees are.
        truth: false
        reason: >-
          More trees remove only the part of the variance that the trees do not share. The rest
          remains.
        source: ISLR 8.2.2, a consequence
        hint: What is left if the trees all err in the same direction?
      - id: forest-gains-by-bias
        text: >-
          A random forest usually improves on bagging because each of its trees has less bias than a
          bagged tree.
        truth: false
        reason: >-
          Withholding predictors does not lower a tree's bias. The gain is in variance, as the trees
          are less alike.
        source: ISLR 8.2.2, a consequence
        hint: Is one tree made better by being denied some predictors?
    answer:
  - id: trees-and-glms
    topic: predicting
    statements:
      - id: tree-finds-interactions
        text: >-
          A regression tree can capture an interaction between two predictors without the analyst
          having specified it.
        truth: true
        reason: >-
          After a split on one predictor, each side is split in its own way, so another predictor can
          have a different effect on the two sides. A linear model needs such a term to be put in.
        source: ISLR 8.1.3, a consequence
        hint: Must the two sides of a split go on to be split alike?
      - id: tree-needs-a-link
        text: >-
          Like a generalized linear model, a regression tree requires a link function to be chosen.
        truth: false
        reason: >-
          A tree has no linear predictor to link. Each terminal node predicts the mean of its
          responses.
        source: ISLR 8.1.3, a consequence
        hint: What would the link function be applied to?
      - id: log-predictor-same-tree
        text: >-
          Replacing a positive predictor by its logarithm leaves a regression tree's fitted values
          on the training data unchanged.
        truth: true
        reason: >-
          A split uses only the order of the values, which the logarithm keeps. A linear model's fit
          would change.
        source: ISLR 8.1.1, a consequence
        hint: What does a split use of a predictor's values?
    answer:
  - id: beyond-the-data
    topic: predicting
    statements:
      - id: tree-extrapolates-trend
        text: >-
          If claim costs have risen every year, a regression tree on the year will predict a further
          rise for next year.
        truth: false
        reason: >-
          Every later year falls in the last terminal node, and gets its mean. A linear model would
          carry the trend on.
        source: ISLR 8.1.3, a consequence
        hint: Which terminal node does next year fall in?
      - id: tree-predictions-jump
        text: >-
          A small change in a continuous predictor can cause a jump in a regression tree's
          prediction.
        truth: true
        reason: >-
          A tree's prediction is constant within each region, and jumps at a cutpoint. A linear
          model's changes smoothly.
        source: ISLR 8.1.3
        hint: Picture two observations on either side of a cutpoint.
      - id: tree-always-beats-glm
        text: >-
          Because a tree assumes no linear form, its test error is never higher than that of a
          generalized linear model on the same predictors.
        truth: false
        reason: >-
          Where the GLM's form is nearly right, it has little bias and much less variance, and
          usually wins.
        source: ISLR 8.1.3, a consequence
        hint: Is an assumption a handicap when it is true?
    answer:
  - id: error-against-size
    topic: pruning
    statements:
      - id: cv-error-u-shaped
        text: >-
          As a tree is allowed more terminal nodes, its cross-validation error typically falls at
          first, and then levels off or rises.
        truth: true
        reason: Early splits remove bias. Later ones mostly fit noise, and add variance.
        source: ISLR 8.1.1
        hint: What do the first splits fit, and what do the last?
      - id: training-error-u-shaped
        text: >-
          Along the sequence of pruned subtrees, the training RSS is least for a tree of moderate
          size.
        truth: false
        reason: The training RSS never rises as a tree grows, so the largest tree has the least.
        source: ISLR 8.1.1
        hint: Can a further split make the fit to the training data worse?
      - id: training-below-test
        text: The training MSE of a large unpruned tree is a good estimate of its test MSE.
        truth: false
        reason: >-
          A large tree has fitted the noise in its own data, so its training error is much too low.
        source: ISLR 8.1.1
        hint: What is the training MSE of a tree with one observation in each terminal node?
    answer:
  - id: error-against-b
    topic: bagging
    statements:
      - id: oob-levels-off
        text: >-
          As trees are added to a bagged model, its out-of-bag error typically falls and then levels
          off.
        truth: true
        reason: Averaging more trees lowers the variance by less and less, and does not overfit.
        source: ISLR 8.2.1
        hint: What does the thousandth tree change in an average?
      - id: bagging-b-by-minimum
        text: >-
          The test error of a bagged model is typically U-shaped in the number of trees B, so B must
          be tuned with care.
        truth: false
        reason: The curve flattens out. Any B that is large enough for it to have settled will do.
        source: ISLR 8.2.1
        hint: Does a larger B make an average more flexible?
    answer:
  - id: greedy-growth
    topic: growing
    statements:
      - id: split-looks-ahead
        text: >-
          Recursive binary splitting may pass over the split that most lowers the RSS now, in favour
          of one that leads to a better split later.
        truth: false
        reason: >-
          It is greedy: it takes the best split at each step, and never looks ahead.
        source: ISLR 8.1.1
        hint: Why is the method called greedy?
      - id: cutpoints-to-try
        text: >-
          If a numeric predictor takes 10 distinct values in a node, at most 9 cutpoints on it need
          to be compared.
        truth: true
        reason: >-
          All cutpoints between the same two neighbouring values divide the observations alike, and
          there are 9 such gaps.
        source: ISLR 8.1.1
        hint: When do two cutpoints give the same split?
      - id: split-on-a-sum
        text: >-
          A split in a regression tree may test the sum of two predictors, if that lowers the RSS
          most.
        truth: false
        reason: Each split tests one predictor, which is why every boundary is parallel to an axis.
        source: ISLR 8.1.1
        hint: What shape are a tree's regions?
    answer:
  - id: counting-nodes
    topic: growing
    statements:
      - id: internal-nodes
        text: A tree grown by binary splits that has 8 terminal nodes has 7 internal nodes.
        truth: true
        reason: >-
          Each split turns one terminal node into two, so there is always one more terminal node
          than splits.
        source: ISLR 8.1.1
        hint: Start from one node, and count what each split adds.
      - id: split-halves-the-data
        text: >-
          Each split in a regression tree is placed so that its two sides hold equally many
          observations.
        truth: false
        reason: The split is placed to leave the least RSS, however unequal the sides are.
        source: ISLR 8.1.1
        hint: What does a split try to make small?
      - id: scaling-changes-splits
        text: >-
          Predictors should be standardised before a tree is grown, or those on larger scales will
          be split on more often.
        truth: false
        reason: >-
          A split depends only on the order of a predictor's values, so their scale makes no
          difference.
        source: ISLR 8.1.1, a consequence
        hint: Would changing dollars to cents alter which groups a split can form?
    answer:
  - id: the-criterion
    topic: pruning
    statements:
      - id: penalty-counts-depth
        text: >-
          The penalty in cost-complexity pruning is the pruning parameter α times the depth of the
          tree.
        truth: false
        reason: >-
          It is α times the number of terminal nodes. Two trees of the same depth can bear different
          penalties.
        source: ISLR 8.1.1
        hint: What does |T| stand for?
      - id: cut-when-saving-is-small
        text: >-
          Suppose that both sides of a split are terminal nodes of the unpruned tree, and the split
          lowered the RSS by 20. At `α = 30`, cost-complexity pruning removes it.
        truth: true
        reason: >-
          Removing the split adds 20 to the RSS, and saves one terminal node, which is worth 30.
        source: ISLR 8.1.1, a consequence
        hint: Set what the split saves against what its extra terminal node costs.
      - id: large-alpha-root
        text: >-
          If the pruning parameter α is large enough, cost-complexity pruning leaves a regression
          tree that predicts the mean training response for everyone.
        truth: true
        reason: >-
          Once a terminal node costs more than any split can save, only the root is left, and the
          root predicts the overall mean.
        source: ISLR 8.1.1, a consequence
        hint: What is the smallest subtree?
      - id: alpha-at-most-one
        text: The pruning parameter α must lie between 0 and 1.
        truth: false
        reason: >-
          It can be any number that is not negative. It is on the scale of the RSS, and so is often
          large.
        source: ISLR 8.1.1
        hint: In what units is the penalty?
    answer:
  - id: the-sequence-of-subtrees
    topic: pruning
    statements:
      - id: every-size-appears
        text: >-
          As the pruning parameter α rises, cost-complexity pruning selects a subtree of every size
          in turn, from the full tree down to the root.
        truth: false
        reason: A whole branch can be cut at once, so some sizes may be best at no value of α.
        source: ISLR 8.1.1, a consequence
        hint: Could two splits go at the same value of α?
      - id: one-subtree-many-alphas
        text: >-
          Different values of the pruning parameter α can lead cost-complexity pruning to the same
          subtree.
        truth: true
        reason: >-
          There are only finitely many subtrees, and each one that is selected stays the best over a
          whole interval of α.
        source: ISLR 8.1.1, a consequence
        hint: How many values of α are there, and how many subtrees?
      - id: pruning-moves-cutpoints
        text: When a tree is pruned, the cutpoints of the splits that remain are estimated again.
        truth: false
        reason: Pruning only removes splits. Those that remain are exactly as they were grown.
        source: ISLR 8.1.1
        hint: What is a subtree?
      - id: pruned-node-mean
        text: >-
          When a branch of a regression tree is pruned, the new terminal node predicts the mean
          response of all the training observations that were in that branch.
        truth: true
        reason: >-
          The branch's regions are merged into one, and a region always predicts the mean of its
          responses.
        source: ISLR 8.1.1
        hint: What does any terminal node predict?
    answer:
  - id: what-pruning-removes
    topic: pruning
    statements:
      - id: pruning-drops-rows
        text: Pruning removes from the training data the observations that the tree fits worst.
        truth: false
        reason: It removes splits. Every training observation stays, in a larger region.
        source: ISLR 8.1.1
        hint: What is cut, the tree or the data?
      - id: pruning-drops-predictor
        text: A predictor that appears in a large tree may be absent from the pruned tree.
        truth: true
        reason: If every split on that predictor is cut away, the pruned tree does not use it.
        source: ISLR 8.1.1, a consequence
        hint: Think of a predictor that is used only near the leaves.
      - id: weak-split-may-stay
        text: >-
          Cost-complexity pruning may keep a split that lowered the RSS by less than the pruning
          parameter α, if the splits below it did much better.
        truth: true
        reason: >-
          A branch is judged as a whole, by the RSS that it saves for each terminal node that it
          adds.
        source: ISLR 8.1.1, a consequence
        hint: Can a split be removed while those below it stay?
      - id: pruned-in-reverse-order
        text: >-
          Cost-complexity pruning always removes splits in the reverse of the order in which they
          were made.
        truth: false
        reason: >-
          It removes the branch that saves the least RSS for each terminal node that it adds, no
          matter when it was grown.
        source: ISLR 8.1.1, a consequence
        hint: What makes a link the weakest?
    answer:
  - id: validating-alpha
    topic: pruning
    statements:
      - id: alpha-by-validation-set
        text: >-
          The pruning parameter α can be chosen with a single validation set, in place of
          cross-validation.
        truth: true
        reason: Either method estimates the test error from data that the tree was not grown on.
        source: ISLR 8.1.1
        hint: What is needed in order to compare values of α?
      - id: fold-trees-identical
        text: >-
          In cross-validation for pruning, the trees of all the folds have the same splits at a
          given value of the pruning parameter α.
        truth: false
        reason: Each is grown on different observations, so its splits may differ from the others'.
        source: ISLR 8.1.1, a consequence
        hint: Which observations does each fold's tree see?
      - id: cv-error-has-penalty
        text: >-
          The cross-validation error that is used to choose the pruning parameter α includes the
          penalty for the tree's size.
        truth: false
        reason: >-
          The penalty picks each fold's subtree. That subtree is then scored by its prediction error
          alone, on the held-out fold.
        source: ISLR Algorithm 8.1
        hint: What is the cross-validation error meant to estimate?
      - id: cv-may-keep-whole-tree
        text: Cross-validation can lead to a tree being left unpruned.
        truth: true
        reason: >-
          The whole tree is one of the candidates, at `α = 0`, and it may have the least
          cross-validation error.
        source: ISLR 8.1.1, a consequence
        hint: Which subtrees are in the sequence?
    answer:
  - id: effects-of-pruning
    topic: pruning
    statements:
      - id: pruning-always-helps
        text: Each further cut in the pruning sequence lowers the tree's test error.
        truth: false
        reason: >-
          Cutting too far removes splits that reflect real structure, and the test error then rises
          with the bias.
        source: ISLR 8.1.1
        hint: How well would the root alone predict?
      - id: pruned-easier-to-read
        text: A pruned tree is usually easier to interpret than the tree from which it was cut.
        truth: true
        reason: It has fewer splits, and so fewer rules to read.
        source: ISLR 8.1.1
        hint: What makes a tree hard to explain?
      - id: alpha-free-of-units
        text: >-
          If a tree's response is the claim cost itself, and it is restated in cents rather than
          dollars, the same pruning parameter α selects the same subtree.
        truth: false
        reason: >-
          Every RSS is multiplied by 10,000, so α must be multiplied by as much to have the same
          effect.
        source: ISLR 8.1.1, a consequence
        hint: Which term of the criterion changes with the units?
      - id: pruning-for-classes
        text: >-
          Cost-complexity pruning can be applied to classification trees as well as to regression
          trees.
        truth: true
        reason: >-
          The RSS is replaced by a measure of classification error or impurity, and the penalty is
          the same.
        source: ISLR 8.1.2
        hint: Which part of the criterion depends on the type of response?
    answer:
  - id: what-a-tree-predicts
    topic: predicting
    statements:
      - id: distinct-predictions
        text: A regression tree with 6 terminal nodes can make at most 6 different predictions.
        truth: true
        reason: Every observation that reaches a terminal node gets that node's one value.
        source: ISLR 8.1.1
        hint: What do two observations in the same region have in common?
      - id: leaf-predicts-median
        text: >-
          In a regression tree grown by minimising the RSS, each terminal node predicts the median
          of its training responses.
        truth: false
        reason: It predicts their mean, which is the constant that leaves the least RSS.
        source: ISLR 8.1.1
        hint: Which constant minimises a sum of squares?
      - id: leaf-residuals-sum-to-zero
        text: In each terminal node of a regression tree, the training residuals add up to zero.
        truth: true
        reason: >-
          The node predicts the mean of its responses, and differences from a mean add up to zero.
        source: ISLR 8.1.1, a consequence
        hint: What is subtracted from each response?
      - id: prediction-needs-every-predictor
        text: >-
          To find a tree's prediction for a new observation, the value of every predictor in the
          tree must be known.
        truth: false
        reason: Only the predictors that are tested along that observation's own path are needed.
        source: ISLR 8.1.1, a consequence
        hint: Follow one observation down a large tree.
    answer:
  - id: predicting-classes
    topic: predicting
    statements:
      - id: leaf-gives-probabilities
        text: A classification tree can estimate class probabilities as well as predict a class.
        truth: true
        reason: >-
          The proportions of the classes in a terminal node serve as estimates of their
          probabilities.
        source: ISLR 8.1.2
        hint: What else is known of a node, besides its most common class?
      - id: every-class-predicted
        text: A classification tree must predict each class in at least one of its terminal nodes.
        truth: false
        reason: A rare class may be the most common in no node, and is then never predicted.
        source: ISLR 8.1.2, a consequence
        hint: Think of a class with very few observations.
      - id: new-row-changes-leaf
        text: >-
          Before a tree predicts for a new observation, its terminal nodes are recalculated with
          that observation included.
        truth: false
        reason: >-
          A fitted tree is fixed by its training data. A new observation is only passed down it.
        source: ISLR 8.1.1
        hint: Is the new observation's response known?
      - id: same-leaf-same-prediction
        text: >-
          Two drivers of different ages can get the same prediction from a tree that splits on age.
        truth: true
        reason: They do so whenever they reach the same terminal node.
        source: ISLR 8.1.1
        hint: What does a split on age ask?
    answer:
  - id: trees-and-other-models
    topic: predicting
    statements:
      - id: steps-favour-tree
        text: >-
          If expected claim cost changes abruptly at a few ages, and is level between them, a
          regression tree can be expected to outperform a straight line in age.
        truth: true
        reason: The truth is then a step function, which is the form that a tree fits.
        source: ISLR 8.1.3
        hint: What shape does each model give?
      - id: tree-assumes-normal-errors
        text: Growing a regression tree requires the response to be normally distributed.
        truth: false
        reason: The splits are chosen by the RSS alone, and no distribution is assumed.
        source: ISLR 8.1.3, a consequence
        hint: What does recursive binary splitting calculate?
      - id: tree-gives-slopes
        text: >-
          Like a linear regression, a regression tree estimates one coefficient for each predictor.
        truth: false
        reason: >-
          It estimates splits, and one mean for each region. A predictor may appear in several
          splits, or in none.
        source: ISLR 8.1.3
        hint: What numbers make up a fitted tree?
      - id: trees-combined-for-accuracy
        text: >-
          Combining many trees usually predicts better than a single tree does, but is harder to
          interpret.
        truth: true
        reason: >-
          Bagging, random forests and boosting gain accuracy, but their result is no longer one
          diagram.
        source: ISLR 8.1.4 and 8.2.1
        hint: What can be drawn of 500 trees?
    answer:
  - id: one-round-of-boosting
    topic: boosting
    statements:
      - id: boosted-leaf-negative
        text: >-
          A tree in a boosted model can have negative values in its leaves, even if every response
          is positive.
        truth: true
        reason: >-
          Later trees are fitted to residuals, which are negative wherever the model so far predicts
          too much.
        source: ISLR Algorithm 8.2, a consequence
        hint: What is each tree fitted to?
      - id: residuals-lose-whole-tree
        text: >-
          In boosting, the residuals are updated by subtracting the new tree's whole prediction,
          before any shrinkage.
        truth: false
        reason: >-
          They are reduced by the shrinkage parameter λ times the tree's prediction, which is what
          the model has gained.
        source: ISLR Algorithm 8.2
        hint: A residual is the response minus the model's prediction.
      - id: first-tree-fits-y
        text: >-
          In boosting from a fit of 0, the first tree is the ordinary regression tree of that size
          for the original responses.
        truth: true
        reason: The fit starts at 0, so the first residuals are the responses themselves.
        source: ISLR Algorithm 8.2
        hint: What are the residuals before any tree is added?
      - id: last-tree-is-the-model
        text: Once boosting has finished, predictions are made from the last tree alone.
        truth: false
        reason: >-
          The last tree is only a small correction. The model is the sum of all the trees, each
          multiplied by the shrinkage parameter.
        source: ISLR Algorithm 8.2
        hint: What was the last tree fitted to?
    answer:
  - id: settings-of-boosting
    topic: boosting
    statements:
      - id: rate-falls-each-round
        text: >-
          In standard boosting, the shrinkage parameter λ is made smaller after each tree is added.
        truth: false
        reason: The same λ multiplies every tree.
        source: ISLR Algorithm 8.2
        hint: How many values of λ does the algorithm have?
      - id: boosting-tries-all-predictors
        text: In standard boosting, every predictor is a candidate at every split.
        truth: true
        reason: Drawing a subset of the predictors at each split belongs to random forests.
        source: ISLR 8.2.2 and 8.2.3
        hint: Which method draws predictors at random?
      - id: same-split-twice
        text: In boosting, two successive trees cannot make the same split.
        truth: false
        reason: >-
          With strong shrinkage, one tree removes only a little of the pattern that its split found,
          so the next may well find it again.
        source: ISLR Algorithm 8.2, a consequence
        hint: How much do the residuals change in one round when λ is 0.01?
      - id: first-trees-are-a-model
        text: >-
          The first 100 trees of a boosted model with 500 trees are the model that boosting would
          have given if it had stopped at 100.
        truth: true
        reason: >-
          Later trees never alter earlier ones, so one long run holds the model for every smaller B.
        source: ISLR Algorithm 8.2, a consequence
        hint: Does the 101st tree affect any of those before it?
    answer:
  - id: where-splits-go
    topic: growing
    statements:
      - id: sides-use-different-predictors
        text: The two sides of a tree's first split may go on to be split on different predictors.
        truth: true
        reason: Each region is searched on its own for its best predictor and cutpoint.
        source: ISLR 8.1.1
        hint: Which observations does a later split use?
      - id: first-split-by-correlation
        text: >-
          The first split of a regression tree is always on the predictor that is most highly
          correlated with the response.
        truth: false
        reason: >-
          It is the split that most lowers the RSS. Correlation measures only a straight-line
          relationship.
        source: ISLR 8.1.1, a consequence
        hint: Could a predictor matter a great deal, and yet have no correlation with the response?
      - id: leaves-at-different-depths
        text: The terminal nodes of a tree can lie at different depths.
        truth: true
        reason: >-
          Each step splits only one region, so one branch may be split many times and another not at
          all.
        source: ISLR 8.1.1
        hint: How many regions does one step divide?
      - id: equal-responses-no-gain
        text: >-
          If all the training responses in a node are equal, no split of that node can lower the
          RSS.
        truth: true
        reason: The node's RSS is already zero.
        source: ISLR 8.1.1, a consequence
        hint: What is that node's RSS?
      - id: growing-uses-test-data
        text: Recursive binary splitting chooses each split by its error on held-out data.
        truth: false
        reason: >-
          Splits are chosen by the training RSS. Held-out data are used afterwards, to decide how
          far to prune.
        source: ISLR 8.1.1
        hint: At which stage does cross-validation come in?
    answer:
  - id: comparing-impurities
    topic: impurity
    statements:
      - id: each-child-purer
        text: >-
          After the best split by the Gini index, each of the two new nodes must be at least as pure
          as their parent.
        truth: false
        reason: >-
          Only their weighted average is sure to be no worse. One node may be more mixed than the
          parent was.
        source: ISLR 8.1.2, a consequence
        hint: Split a mostly pure node so that one side holds all of the rarer class.
      - id: pure-node-all-zero
        text: >-
          In a node whose observations all belong to one class, the Gini index, the entropy and the
          classification error rate are all zero.
        truth: true
        reason: >-
          That class has proportion 1 and the others 0, so every term of each measure vanishes.
        source: ISLR 8.1.2
        hint: Put a proportion of 1 into each formula.
      - id: gini-ignores-which-class
        text: >-
          If every policy either lapses or renews, a node with 80% lapses has the same Gini index as
          a node with 20% lapses.
        truth: true
        reason: >-
          With a share p in one of two classes, the index is `2p(1 - p)`, which is 0.32 for both.
        source: ISLR 8.1.2, a consequence
        hint: Does the formula treat the two classes differently?
      - id: log-base-changes-split
        text: Changing the base of the logarithm in the entropy can change which split is best.
        truth: false
        reason: >-
          It multiplies every entropy by the same positive number, so the splits keep their order.
        source: ISLR 8.1.2, a consequence
        hint: How are logarithms in two bases related?
      - id: error-rate-at-most-half
        text: With three classes, the classification error rate of a node cannot exceed 0.5.
        truth: false
        reason: If the three classes have equal shares, the rate is 2/3.
        source: ISLR 8.1.2, a consequence
        hint: How small can the largest share be?
    answer:
  - id: reading-a-tree
    topic: predicting
    statements:
      - id: shifted-responses
        text: >-
          Adding 100 to every training response adds 100 to each of a regression tree's predictions,
          and leaves its splits as they were.
        truth: true
        reason: >-
          Every mean rises by 100, so no difference from a mean changes, and neither does any RSS.
        source: ISLR 8.1.1, a consequence
        hint: What happens to each region's mean, and to its RSS?
      - id: unused-predictor-matters
        text: >-
          If a predictor appears in none of a tree's splits, it must be unrelated to the response.
        truth: false
        reason: >-
          A closely correlated predictor may have split slightly better each time, and taken its
          place.
        source: ISLR 8.1.1, a consequence
        hint: Think of two predictors that carry much the same information.
      - id: average-of-leaves
        text: >-
          The plain average of a regression tree's terminal node predictions always equals the mean
          training response.
        truth: false
        reason: >-
          The nodes may differ in size. It is their average weighted by size that equals the
          overall mean.
        source: ISLR 8.1.1, a consequence
        hint: Try one node of 9 observations and another of 1.
      - id: root-predicts-the-mean
        text: A regression tree with no splits predicts the mean training response for everyone.
        truth: true
        reason: Its one region holds all the training observations, and predicts their mean.
        source: ISLR 8.1.1, a consequence
        hint: Which observations does the root hold?
      - id: near-a-boundary
        text: >-
          For an observation close to a cutpoint, a regression tree averages the predictions of the
          regions on either side.
        truth: false
        reason: >-
          The observation falls in one region and gets that region's mean, however near the boundary
          it lies.
        source: ISLR 8.1.1
        hint: How many terminal nodes can one observation reach?
    answer:
  - id: judging-predictions
    topic: predicting
    statements:
      - id: same-class-other-confidence
        text: >-
          Two terminal nodes of a classification tree can predict the same class while giving it
          different estimated probabilities.
        truth: true
        reason: >-
          A class with 60% of one node and 95% of another is predicted in both, but more surely in
          the second.
        source: ISLR 8.1.2
        hint: What decides a node's class, and what decides its probabilities?
      - id: low-error-rare-class
        text: >-
          A classification tree with a test error rate of 3% must be identifying most members of
          each class.
        truth: false
        reason: >-
          If only 3% of policies lapse, a tree that never predicts a lapse has that error rate.
        source: ISLR 8.1.2, a consequence
        hint: Think of a class that is rare.
      - id: outlying-predictor
        text: >-
          Raising the age of the oldest driver, who is the only one of that age in the training data,
          would not change a tree's fitted values on those data.
        truth: true
        reason: >-
          The ages keep their order, so the same splits of the observations are on offer. A
          least-squares line would move.
        source: ISLR 8.1.3, a consequence
        hint: Does a split depend on how far apart the values are?
      - id: outlying-response
        text: >-
          One extremely large training claim never affects a regression tree's predictions for other
          policies.
        truth: false
        reason: >-
          It can change which splits are made, and it raises the mean of any region that holds it.
        source: ISLR 8.1.1, a consequence
        hint: What does a terminal node predict?
      - id: tree-no-p-values
        text: >-
          Unlike a linear regression, a regression tree has no slope coefficients whose significance
          could be tested.
        truth: true
        reason: >-
          It is made of splits and the means of regions. Its size is chosen by cross-validation, and
          not by tests.
        source: ISLR 8.1.3, a consequence
        hint: What does a tree estimate?
    answer:
  - id: two-codings
    topic: boosting
    statements:
      - id: codings-agree
        text: >-
          Let F be the log-odds and p the fitted probability. With labels -1 and +1, the logistic
          pseudo-residual `y/(1 + e^(yF))` equals the `y - p` that labels 0 and 1 would give.
        truth: true
        reason: >-
          For the positive class both come to `1 - p`, and for the negative class both come to
          `-p`. It is one loss, written in two ways.
        source: follows from ESL 10.5
        hint: Work out both formulas for an observation of the positive class.
      - id: minus-one-in-y-less-p
        text: >-
          Under logistic loss with labels -1 and +1, an observation with `y = -1` and fitted
          probability p has the pseudo-residual `-1 - p`.
        truth: false
        reason: >-
          The formula `y - p` needs labels 0 and 1. Recoded as `y = 0`, it gives `-p`, which is
          also what `y/(1 + e^(yF))` gives with `y = -1`.
        source: follows from ESL 10.5
        hint: How large can a logistic pseudo-residual be?
      - id: binomialboost-starts-at-halves
        text: >-
          If every log-odds score starts at 0, the first pseudo-residuals under logistic loss are
          all +1/2 or -1/2.
        truth: true
        reason: A score of 0 gives `p = 1/2`, which misses each class by the same amount.
        source: follows from ESL Table 10.2
        hint: What probability does a score of 0 give?
    answer:
  - id: an-exact-fit
    topic: boosting
    statements:
      - id: subgradients-at-a-fit
        text: >-
          Under absolute error, where the prediction equals the response, every value from -1 to 1
          is a subgradient of the loss.
        truth: true
        reason: >-
          Any line through the corner with a slope from -1 to 1 stays on or below the loss. Taking
          0 for the pseudo-residual there is a convention.
        source: follows from ESL Table 10.2
        hint: Sketch the loss, and the lines through its lowest point that never cross it.
      - id: exact-fit-stops-boosting
        text: >-
          Boosting under absolute error cannot go on once a prediction equals its response, since
          that observation has no derivative.
        truth: false
        reason: A subgradient stands in for the derivative. The usual choice is 0.
        source: follows from ESL Table 10.2
        hint: Think of the slopes on the two sides of that point.
      - id: logistic-never-zero
        text: >-
          Under logistic loss, an observation that is classified correctly has a pseudo-residual of
          0.
        truth: false
        reason: >-
          Its fitted probability never reaches 0 or 1, so it still pulls a little. The pull fades
          as the model grows more confident.
        source: follows from ESL Table 10.2
        hint: Try an observation of the positive class whose fitted probability is 0.8.
    answer:
  - id: sign-and-size
    topic: boosting
    statements:
      - id: positive-means-raise
        text: >-
          A positive pseudo-residual means that a small rise in that observation's score would
          lower its loss.
        truth: true
        reason: The pseudo-residual is the negative of the loss's slope, so it points downhill.
        source: ESL 10.10
        hint: What is the sign of the loss's slope there?
      - id: confidently-wrong-pulls-most
        text: >-
          Under logistic loss, the observations with the largest pseudo-residuals in size are those
          about which the model is confidently wrong.
        truth: true
        reason: >-
          The size of the pseudo-residual is the probability that the model gives to the class that
          was not observed.
        source: follows from ESL Table 10.2
        hint: Compare fitted probabilities of 0.1, 0.5 and 0.9 for the observed class.
      - id: negative-means-misclassified
        text: >-
          Under logistic loss, a negative pseudo-residual shows that the observation is
          misclassified.
        truth: false
        reason: >-
          Its sign shows only the observed class: every observation of the negative class has a
          negative one. Misclassification shows in a size above 1/2.
        source: follows from ESL Table 10.2
        hint: Try an observation with the label 0 and a fitted probability of 0.2.
    answer:
  - id: neither-probability-nor-update
    topic: boosting
    statements:
      - id: residual-is-a-probability
        text: >-
          Under logistic loss, an observation's pseudo-residual is its fitted probability of being
          in the positive class.
        truth: false
        reason: It is the 0-or-1 label less that probability, and so it can be negative.
        source: follows from ESL Table 10.2
        hint: What range of values can each of the two take?
      - id: residual-is-the-update
        text: Each round of gradient boosting adds each observation's pseudo-residual to its score.
        truth: false
        reason: >-
          The pseudo-residuals are only the targets of the next tree. A score gains the learning
          rate times the value of its leaf, which other observations share.
        source: ESL 10.10 and 10.12
        hint: How would a new observation, which has no response, be updated?
      - id: update-may-oppose-residual
        text: >-
          A round of gradient boosting can move one observation's score in the direction opposite
          to its own pseudo-residual.
        truth: true
        reason: >-
          Every observation in a leaf gets the same change, so one whose pseudo-residual has the
          opposite sign to the leaf's value moves against it.
        source: follows from ESL 10.10
        hint: Picture a leaf that holds residuals of both signs.
    answer:
  - id: descent-by-trees
    topic: boosting
    statements:
      - id: least-squares-whatever-the-loss
        text: >-
          In Friedman's gradient boosting, each tree is fitted to the pseudo-residuals by least
          squares, whatever the loss.
        truth: true
        reason: >-
          The loss decides the pseudo-residuals, and may then decide the values of the leaves. The
          splits are always chosen by least squares.
        source: ESL 10.10
        hint: At which steps of a round does the loss come in?
      - id: descent-in-function-space
        text: >-
          Gradient boosting can be seen as gradient descent in which the quantities that are
          adjusted are the model's predictions.
        truth: true
        reason: >-
          The pseudo-residuals are the negative gradient with respect to the predictions. Each tree
          approximates that direction, and extends it to new observations.
        source: ESL 10.10
        hint: With respect to what is the loss differentiated?
      - id: descent-adjusts-old-trees
        text: >-
          Gradient boosting uses the gradient of the loss to adjust the splits and leaf values of
          the trees that it has already fitted.
        truth: false
        reason: Earlier trees are never changed. Each step of the descent adds one new tree.
        source: ESL 10.9 and 10.10
        hint: What happens to the first tree when the second is fitted?
    answer:
  - id: usual-settings
    topic: boosting
    statements:
      - id: rate-above-one
        text: In boosting, the shrinkage parameter λ is usually chosen between 1 and 10.
        truth: false
        reason: >-
          It is a small positive number, at most 1, so that each tree adds only part of its fit.
          Values such as 0.01 and 0.001 are typical.
        source: ISLR 8.2.3
        hint: What would it do to a tree's predictions to multiply them by 5?
      - id: rate-of-one-is-no-shrinkage
        text: >-
          In boosting, a learning rate of λ = 1 adds each tree's predictions in full, with no
          shrinkage.
        truth: true
        reason: Each tree is multiplied by λ before it is added, so 1 leaves it as it is.
        source: ISLR 8.2.3
        hint: Write down the step that adds a tree to the model.
      - id: four-to-eight-leaves
        text: Boosted trees with about four to eight terminal nodes each usually work well.
        truth: true
        reason: >-
          Such trees allow interactions among a few predictors, and larger ones seldom do better.
          Even stumps are often enough.
        source: ESL 10.11
        hint: How many predictors usually act together in real data?
      - id: boosted-trees-grown-deep
        text: Boosting usually works best when each tree is grown deep, as in a random forest.
        truth: false
        reason: >-
          Each tree need only improve a little on those before it, so small trees do well. A deep
          one would fit the noise in the residuals.
        source: ISLR 8.2.3
        hint: Does one boosted tree have to predict well by itself?
    answer:
  - id: explaining-a-model
    topic: predicting
    statements:
      - id: easier-than-regression
        text: A small decision tree is easier to explain to a non-specialist than a linear regression.
        truth: true
        reason: >-
          A tree is a few questions with yes or no answers, which can be drawn. A regression needs
          its coefficients, and any transformations, to be explained.
        source: ISLR 8.1.4
        hint: Imagine taking a client through one prediction from each.
      - id: flexible-is-readable
        text: The more flexible a method is, the easier its results tend to be to interpret.
        truth: false
        reason: >-
          The two pull against each other. Least squares and a small tree are rigid and easy to
          read, while bagging and boosting are flexible and hard to read.
        source: ISLR 2.1.3
        hint: Compare a straight line with an average of hundreds of trees.
      - id: rigid-for-inference
        text: >-
          When the aim is to understand how each predictor affects the response, a less flexible
          model may be preferred to boosting.
        truth: true
        reason: >-
          A restrictive model shows each predictor's effect plainly. Boosting may predict better,
          but spreads each effect over many trees.
        source: ISLR 2.1.3
        hint: Is the best predictor always the best explanation?
      - id: flexible-always-predicts-better
        text: >-
          If only predictive accuracy matters, the most flexible method available is always the
          best.
        truth: false
        reason: A very flexible method can overfit, and a simpler one then has the lower test error.
        source: ISLR 2.1.3
        hint: What happens to the variance as flexibility rises?
    answer:
  - id: gini-beside-entropy
    topic: impurity
    statements:
      - id: gini-close-to-entropy
        text: The Gini index and the entropy of a node are numerically quite similar.
        truth: true
        reason: >-
          Each is 0 for a pure node and greatest for an even mix, and between those they rise and
          fall together. So they usually prefer the same split.
        source: ISLR 8.1.2
        hint: Sketch each against the proportion of one of two classes.
      - id: gini-and-entropy-usually-disagree
        text: Trees that are grown by the Gini index and by entropy are usually very different.
        truth: false
        reason: The two measures behave much alike, and seldom prefer different splits.
        source: ISLR 8.1.2, a consequence
        hint: Does either measure fall where the other rises?
    answer:
  - id: looking-inside-an-ensemble
    topic: forests
    statements:
      - id: importance-from-rss
        text: >-
          A predictor's importance in bagged regression trees can be measured by how much its
          splits reduce the RSS.
        truth: true
        reason: The reductions are added up within each tree and averaged over the trees.
        source: ISLR 8.2.1
        hint: Recall what the bars of a variable importance plot stand for.
      - id: permutation-importance
        text: >-
          A predictor's importance in a random forest can be measured by how much the out-of-bag
          error rises when its values are shuffled.
        truth: true
        reason: >-
          Shuffling breaks the predictor's link to the response, so a large rise shows that the
          forest relied on it. This is called permutation importance.
        source: ISLR 8.3.3
        hint: What would shuffling do to a predictor that the forest never used?
      - id: permutation-needs-refitting
        text: >-
          To find permutation importance, the forest must be grown again without each predictor in
          turn.
        truth: false
        reason: >-
          The trees stay as they are. Only the predictor's values in the out-of-bag observations are
          shuffled before they are predicted.
        source: ISLR 8.3.3, a consequence
        hint: Is it the model that is changed, or the data that it is given?
    answer:
  - id: partial-dependence
    topic: boosting
    statements:
      - id: partial-dependence-averages
        text: >-
          A partial dependence plot shows how a boosted model's prediction varies with one predictor,
          after averaging over the others.
        truth: true
        reason: >-
          For each value of that predictor, every observation is given the value, and their
          predictions are averaged.
        source: ISLR 8.3.4
        hint: How can a model of many predictors be drawn against just one?
      - id: importance-replaces-dependence
        text: >-
          A variable importance plot shows whether a predictor raises or lowers the prediction, so a
          partial dependence plot adds nothing to it.
        truth: false
        reason: >-
          Importance has a size but no direction. A partial dependence plot shows the direction and
          the shape of the effect.
        source: ISLR 8.3.4, a consequence
        hint: Can an importance be negative because the response falls?
    answer:
  - id: forest-or-glm
    topic: forests
    prompt: A GLM and a random forest are being considered for the data in this plot.
    pattern: arch
    statements:
      - id: curve-suits-both
        text: A GLM with polynomial terms in x and a random forest could each fit these data well.
        truth: true
        reason: >-
          The curve is smooth, so a few powers of x can follow it. A forest can follow it too, by
          averaging many small steps.
        source: ISLR 3.3.2 and 8.1.3, a consequence
        hint: Ask what shapes each model can take.
      - id: curve-defeats-glm
        text: No GLM can follow this curve, because a GLM is linear in x.
        truth: false
        reason: A GLM is linear in its coefficients. Its terms may include powers such as `x^2`.
        source: ISLR 3.3.2 and 8.1.3, a consequence
        hint: In what is a linear model linear?
      - id: curve-defeats-forest
        text: A random forest cannot be used, because the relationship is not linear.
        truth: false
        reason: Trees assume no form for the relationship.
        source: ISLR 3.3.2 and 8.1.3, a consequence
        hint: What does a tree assume about the shape?
      - id: curve-forest-beats-line
        text: >-
          A random forest would probably predict better than a GLM whose only term is linear in x.
        truth: true
        reason: >-
          With the identity link that GLM is a straight line, and with any usual link it only rises
          or only falls. These data do both.
        source: ISLR 3.3.2 and 8.1.3, a consequence
        hint: Sketch the best straight line through the points.
      - id: curve-forest-always-wins
        text: A random forest is sure to predict better than any GLM, because it is more flexible.
        truth: false
        reason: A GLM with a few powers of x has nearly the right form here, and little variance.
        source: ISLR 3.3.2 and 8.1.3, a consequence
        hint: Think of a model that has just the right form.
    answer:
  - id: forest-or-glm-again
    topic: forests
    prompt: A GLM and a random forest are being considered for the data in this plot.
    pattern: wave
    statements:
      - id: curve-forest-as-it-is
        text: A random forest can follow this curve without being given any power of x.
        truth: true
        reason: Its trees split x into intervals, and each interval has its own prediction.
        source: ISLR 3.3.2 and 8.1.3, a consequence
        hint: What can many splits on one predictor do?
      - id: curve-needs-monotonic
        text: Neither model can be used, because y does not always move in one direction with x.
        truth: false
        reason: Neither a polynomial nor a tree has to be monotonic.
        source: ISLR 3.3.2 and 8.1.3, a consequence
        hint: Must a fitted curve keep to one direction?
      - id: curve-glm-is-readable
        text: >-
          A GLM with terms up to `x^3` could follow this curve, and would be easier to interpret
          than a random forest.
        truth: true
        reason: Such a GLM has only a few coefficients, while a forest is an average of many trees.
        source: ISLR 3.3.2 and 8.1.3, a consequence
        hint: Count what you would have to show a client.
      - id: curve-forest-extrapolates
        text: For x beyond the data, a random forest would go on following the curve.
        truth: false
        reason: >-
          Beyond the data every tree stays in its last terminal node, so the prediction is flat.
        source: ISLR 3.3.2 and 8.1.3, a consequence
        hint: Follow a very large x down one tree.
      - id: curve-forest-is-smooth
        text: A random forest's fitted curve would be a polynomial in x.
        truth: false
        reason: >-
          It is an average of step functions, and so is a step function itself, with many small
          steps.
        source: ISLR 3.3.2 and 8.1.3, a consequence
        hint: What does one tree's fit look like?
    answer:
