# A whole homework, in which every student has other numbers. docs/homework.md sets and marks it.
title: "Homework 3: trees and boosting"
problems:
  - id: q1
    let:
      age: {between: [25, 60]}
      odds: {one_of: [2, 3, 4, 5, 9]}
    prompt: >-
      A boosted model gives a policyholder aged {{age}} odds of {{odds}} to 1 of lapsing.
      In the event, the policy is **renewed**.
    loss: logistic01
    y: 0
    F: log(odds)
    parts:
      - {prompt: Find the probability of a lapse that the model gave., ask: p}
      - {prompt: Find the pseudo-residual., ask: pseudo_residual}

  - id: q2
    let:
      low: {between: [20, 40], step: 2}
      jump: {between: [30, 60], step: 6}
      shrinkage: {one_of: [0.1, 0.2, 0.5]}
    prompt: >-
      An insurer boosts stumps to predict the cost of a repair, y, in hundreds of dollars, from the
      age of the car.
    loss: squared
    data:
      age: [1, 3, 6, 10]
      y: [low + jump + 8, low + jump, low + 4, low]
    rate: shrinkage
    rounds: 1
    parts:
      - {prompt: "At what age does the stump split?", ask: threshold}
      - {prompt: Find the value of each leaf before shrinkage., ask: leaves, points: 2}
      - {prompt: Find each car's residual after this round., ask: pseudo_residual, points: 2}
      - {prompt: "Why is each tree shrunk before it is added?", points: 2}

  - id: q3
    let:
      fraud: {between: [12, 28], step: 4}
      honest: {between: [40, 70], step: 10}
      claims: fraud + honest + 40
    prompt: >-
      A classification tree splits {{claims}} claims by whether the police were called. Node 1
      holds those where they were not.
    classes: [fraud, honest]
    counts: fraud, 10 | 30 - fraud, honest + fraud
    parts:
      - {prompt: Find the Gini index of each node., ask: node_gini, points: 2}
      - {prompt: "By how much does the split reduce the Gini index?", ask: gini_gain, points: 2}

  - id: q4
    let:
      penalty: {one_of: [15, 25, 45, 70]}
      best: {between: [30, 50]}
    prompt: A regression tree for claim counts is cut back to four subtrees.
    leaves: [6, 4, 2, 1]
    rss: [best, best + 40, best + 110, best + 170]
    alpha: penalty
    parts:
      - {prompt: "How many terminal nodes does the selected subtree have?", ask: size, points: 2}

  - id: q5
    statements:
      - {text: Boosting fits each tree to what the earlier trees left unexplained., truth: true}
      - {text: A smaller shrinkage rate usually needs fewer trees., truth: false,
         reason: "Each tree then changes the model less, so more of them are needed."}
