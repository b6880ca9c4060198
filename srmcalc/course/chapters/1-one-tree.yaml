# docs/architecture.md describes the keys of a lesson. Every worked number comes from its example.
title: One tree
srm: true
lessons:
  - topic: trees
    overview: true
    summary: What a decision tree is, and when it beats a straight line.
    idea: |
      A decision tree predicts by asking questions. Is the driver under thirty? Is the car new? Each
      question is a **split**, and it sends an observation down one of two branches. When the
      questions run out, the observation has reached a **leaf**, or terminal node. Everything that
      reaches the same leaf gets the same prediction.

      That prediction comes from the training observations in the leaf. A **regression tree**
      predicts an amount, and uses their mean. A **classification tree** predicts a class, and uses
      the commonest one among them.

      So a tree cuts the space of the predictors into boxes, and is flat within each box. A linear
      model does better when the truth is close to a straight line, since a tree must imitate the
      line with a staircase. A tree does better when the response jumps, or when the effect of one
      predictor depends on another.

      Trees are easy to draw and to explain, and they take categories without dummy variables. Their
      weakness is variance: change the data a little, and a quite different tree may grow. Pruning,
      bagging, random forests and boosting are all ways of improving on one large tree.
    formulas:
      A regression leaf predicts the mean of its `n` responses: ŷ_R = (1/n) Σ y_i
      A tree `T` with `d` splits has one more leaf than that: "|T| = d + 1"
    picture:
      panels: [tree, fit]
      caption: The same tree twice. Each of its leaves is one flat step of the fit.
      problem:
        kind: tree
        leaves: 3
        data: {x: [1, 2, 3, 4, 5, 6, 7, 8, 9], y: [3, 5, 4, 11, 13, 12, 6, 8, 7]}
    example:
      kind: tree
      prompt: A tree predicts the cost of a claim from the driver's age.
      data: {age: [20, 25, 28, 40, 50, 60], y: [30, 40, 110, 20, 25, 45]}
      trees: [if age < 30 then R1 else R2]
      ask: leaves
      row: 1
    trap:
      mistake: median-leaf
      words: >-
        A regression leaf predicts the mean of its responses, even when one of them is far from the
        others. It is tempting to take the middle value, but the mean is what makes the sum of
        squared errors least.

  - topic: predicting
    summary: Follow an observation to its leaf, and count a classifier's errors.
    idea: |
      To predict with a tree, start at the top, which is called the **root**. Read the test there,
      and ask whether it is true of your observation. If it is, take the branch marked yes, which
      is drawn on the left. Otherwise take the other. Repeat until you reach a leaf, and read off
      its prediction. Predictors that you were not asked about on the way play no part.

      A tree on two predictors can also be drawn as a **partition** of the plane. The first split is
      a line right across it. Every later split crosses only the box that it divides. Each final
      box is a leaf, so you can predict by finding the box that holds your point.

      A classifier is judged by a **confusion matrix**, which counts observations by their actual
      and their predicted class. Call one class positive. A false positive, FP, is a negative that
      was predicted positive, and a false negative, FN, is the reverse. TP and TN count those that
      were predicted rightly.

      Errors that are counted on the training data flatter the tree, because it was fitted to them.
      For a fair figure, count them on test data that it has not seen.
    formulas:
      The error rate on `n` observations: (FP + FN)/n
    further:
      The sensitivity, which is the share of positives that are found: TP/(TP + FN)
      The specificity, which is the share of negatives that are found: TN/(TN + FP)
    picture:
      panels: [tree, partition]
      caption: A tree and its partition. The split at the root is the line that runs right across.
      problem:
        kind: tree
        trees: [if age < 30 then 900 else if miles < 12 then 300 else 500]
    example:
      kind: tree
      prompt: A tree predicts annual claim cost from age, and from the miles driven in thousands.
      trees: [if age < 30 then 900 else if miles < 12 then 300 else 500]
      record: age=30, miles=8
      ask: predictions
    trap:
      mistake: threshold-side
      words: >-
        Watch for an observation that lies exactly on a threshold. A number is not less than itself,
        so a test with `x < t` fails there, while one with `x ≤ t` holds.

  - topic: growing
    summary: How recursive binary splitting chooses each split.
    idea: |
      We would like the tree whose predictions are closest to the training responses. Closeness is
      measured by the **residual sum of squares**, or RSS: take each response's distance from the
      mean of its leaf, square it, and add them all up. There are far too many trees to try every
      one, so a tree is grown one split at a time.

      For the first split, try every predictor and every cutpoint. Each candidate parts the
      observations into two groups. Find each group's own mean and RSS, and add the two. The
      candidate with the least total wins. Only the gaps between neighbouring values need trying,
      since all cutpoints in one gap make the same groups.

      Then do the same again within each group, and make whichever split lowers the total most. This
      is **recursive binary splitting**. It stops when a rule says so, such as a least size for a
      leaf.

      The method is **greedy**: it takes the split that is best now, and never looks ahead or goes
      back. It can therefore miss the best tree of a given size. A split can never raise the
      training RSS, so the training RSS cannot tell you when to stop.
    formulas:
      The RSS of a region `R`, about its own mean: RSS = Σ(y_i - ŷ_R)^2
      Make the split, into left and right, that has the least: RSS_L + RSS_R
    picture:
      panels: [fit]
      caption: >-
        The best single split of the data below. The RSS adds up the squared vertical distances
        from the points to the steps.
    example:
      kind: tree
      leaves: 2
      data: {x: [1, 2, 3, 4, 5], y: [2, 6, 13, 15, 20]}
      ask: rss
    trap:
      mistake: wrong-rss
      slip: averaging the squares
      words: >-
        The RSS is a sum of squares, and each distance is from the mean of the observation's own
        leaf. Do not average the squares, leave the distances unsquared, or use the mean of all the
        data.

  - topic: impurity
    summary: The Gini index, entropy and the error rate of a split.
    idea: |
      A classification tree has no RSS, so it needs another way to judge a split. It looks for nodes
      that are **pure**, which means that nearly all their observations are in one class. Write
      `p_k` for the share of a node's observations that are in class `k`.

      The **error rate** is the share that are not in the commonest class. The **Gini index** is the
      chance that two observations, drawn from the node with replacement, are in different classes.
      The **entropy** measures how uncertain the class of one observation is. All three are zero for
      a pure node, and are greatest when the classes are evenly mixed. Smaller is better.

      To judge a split, find the impurity of each new node, and take their mean, weighted by the
      number of observations in each. The best split has the least weighted impurity.

      Trees are grown with the Gini index or entropy, which behave much alike. The error rate is too
      blunt for growing. If both new nodes still predict the same class, it does not change at all,
      even when one of them has become perfectly pure. It is a good guide for pruning, though, when
      accuracy is the aim.
    formulas:
      The Gini index, where `p_k` is the share of class `k`: G = Σ p_k(1 - p_k)
      The entropy, in natural logs: D = -Σ p_k log(p_k)
      The error rate, from the largest share: E = 1 - p_max
      After a split into nodes of sizes `n_L` and `n_R`: G = (n_L G_L + n_R G_R)/(n_L + n_R)
    further:
      The gain ratio, which is the fall in entropy over the entropy of the nodes' shares `s_j`: (D_before - D_after)/(-Σ s_j log(s_j))
    picture:
      drawing: impurities
      caption: >-
        The three measures for a node with two classes. The error rate is straight on each side,
        which is why it can miss a gain in purity that the curved measures see.
    example:
      counts: 9, 1 | 12, 18
      classes: renew, lapse
      ask: gini
    trap:
      mistake: unweighted-mean
      words: >-
        Weight each node by its size. A plain average lets a small, pure node count for as much as a
        large, mixed one, and makes the split look better than it is.

  - topic: pruning
    summary: Grow a large tree, and then charge it for each leaf.
    explorers: [pruning]
    idea: |
      A large tree fits its training data well, but part of what it fits is noise, so it predicts
      new data badly. A small tree is steadier, but may miss real structure. We could stop growing as
      soon as a split gains little. That is short-sighted, since a weak split can open the way to a
      strong one. It is better to grow a large tree and then cut it back.

      **Cost-complexity pruning** charges a price `α` for each leaf. The cost of a subtree is its
      training RSS plus the price of its leaves, and we keep the subtree that costs least. When `α`
      is zero, leaves are free and the whole tree wins. As `α` rises, branches that save too little
      RSS are no longer worth their price, and are cut off.

      They go in a fixed order. For each branch, find the RSS that it saves for each extra leaf. The
      branch with the least saving is the **weakest link**, and it goes first. Then work out the
      savings again, and repeat. Each subtree in the sequence lies inside the one before.

      The training RSS cannot choose `α`, since it always favours the whole tree. Choose it by
      **cross-validation**. Then grow a tree on all the data, and prune it at that `α`.
    formulas:
      The cost of a subtree `T`, which has `|T|` leaves: RSS + α|T|
      A branch with `k` leaves is cut back to one once `α` reaches: (RSS_cut - RSS_kept)/(k - 1)
      The cross-validation error, from the errors `e_j` on `K` equal folds: CV = (1/K) Σ e_j
    picture:
      drawing: error-by-size
      caption: >-
        Training error falls with every leaf. Test error falls at first, and then rises as the tree
        begins to fit noise.
    example:
      leaves: [5, 3, 2, 1]
      rss: [40, 64, 100, 220]
      alpha: 20
      ask: least_cost
    trap:
      mistake: splits-for-leaves
      slip: counting splits
      words: >-
        The penalty counts leaves. It does not count splits, of which there is one fewer, or all the
        nodes. Even a tree with no splits has one leaf to pay for.
