title: Regression and classification trees
problems:
  - id: route-a-driver
    prompt: A regression tree predicts a driver's yearly claim cost.
    kind: tree
    tree: if age < 25 then (if miles > 12 then 940 else 610) else if years >= 5 then 280 else 430
    record: age=25, miles=14, years=4
    answer:
  - id: route-by-zone
    prompt: A tree sorts policies by zone, and then by the age of the building.
    kind: tree
    tree: if zone in {coast, river} then (if age <= 30 then review else decline) else accept
    predict: {zone: [river, hill, coast], age: [30, 70, 31]}
    answer:
  - id: leaf-means
    prompt: These splits are given. The response is a repair bill.
    kind: tree
    data: {age: [2, 4, 5, 7, 9, 12], doors: [2, 4, 4, 2, 4, 2], y: [30, 42, 51, 88, 64, 100]}
    tree: if age <= 5 then R1 else if doors = 2 then R2 else R3
    ask: leaves
    answer:
  - id: leaf-means-and-rss
    prompt: The response is the number of days that a claim took to settle.
    kind: tree
    data: {size: [1, 2, 3, 5, 8, 9, 12], y: [4, 8, 9, 20, 26, 41, 47]}
    tree: if size < 5 then R1 else if size < 9 then R2 else R3
    ask: [leaves, rss]
    answer:
  - id: predict-from-splits
    prompt: The splits are given, and the data fill the leaves.
    kind: tree
    data: {rooms: [2, 3, 3, 5, 6, 8], zone: [A, B, A, B, A, B], y: [11, 19, 15, 24, 33, 40]}
    tree: if zone = A then R1 else if rooms > 5 then R2 else R3
    record: rooms=5, zone=B
    ask: predictions
    answer:
  - id: middle-region
    prompt: Write the region in its simplest form.
    kind: tree
    tree: if x > 3 then (if x > 8 then R1 else (if z < 2 then R2 else R3)) else R4
    ask: regions
    row: 2
    answer:
  - id: match-the-region
    kind: tree
    tree: if age <= 40 then (if age < 25 then R1 else R2) else if years >= 10 then R3 else R4
    ask: regions
    row: 2
    choices:
      - age <= 40
      - 25 < age <= 40
      - 25 <= age <= 40
      - age >= 25
      - 25 <= age < 40
    answer:
  - id: best-stump
    prompt: The response is a claim's cost, in hundreds.
    kind: tree
    data: {age: [20, 30, 40, 50, 60], y: [19, 15, 6, 8, 7]}
    leaves: 2
    ask: [threshold, leaves, gain]
    answer:
  - id: which-feature
    prompt: Compare the best split on each feature.
    kind: tree
    data: {age: [20, 30, 40, 50], miles: [9, 3, 12, 6], y: [14, 4, 20, 6]}
    leaves: 2
    ask: [feature, rss]
    answer:
  - id: second-split
    prompt: After the first split, only one of its two nodes is split again.
    kind: tree
    data: {x: [1, 2, 3, 4, 5, 6], y: [2, 4, 12, 40, 44, 45]}
    leaves: 3
    ask: [leaves, rss]
    answer:
  - id: least-leaf-size
    prompt: The largest claim may not have a leaf to itself.
    kind: tree
    data: {x: [1, 2, 3, 4, 5, 6], y: [3, 5, 4, 8, 10, 60]}
    leaves: 2
    min_leaf: 2
    ask: threshold
    answer:
  - id: group-the-zones
    prompt: A split may part the zones into any two groups.
    kind: tree
    data: {zone: [A, A, B, B, C, C], y: [10, 14, 31, 35, 15, 17]}
    leaves: 2
    ask: [leaves, gain]
    answer:
  - id: classify-by-gini
    prompt: The response is whether a policy lapsed.
    kind: tree
    data: {years: [1, 2, 3, 4, 5, 6, 7], y: [lapse, lapse, renew, lapse, renew, renew, renew]}
    leaves: 2
    ask: [threshold, gini]
    answer:
  - id: leaf-classes
    prompt: The splits are given, and each leaf takes its commonest class.
    kind: tree
    data:
      size: [1, 2, 3, 4, 5, 6, 7, 8, 9]
      y: [honest, honest, fraud, fraud, fraud, honest, honest, fraud, honest]
    tree: if size <= 3 then R1 else if size <= 6 then R2 else R3
    ask: [leaves, error]
    answer:
  - id: entropy-of-a-tree
    kind: tree
    data: {x: [1, 2, 3, 4, 5, 6, 7, 8], y: [A, A, A, B, B, C, C, C]}
    tree: if x < 5 then R1 else R2
    criterion: entropy
    ask: [entropy, gain]
    answer:
  - id: held-out-rows
    prompt: The data fill the leaves, and three further rows test the tree.
    kind: tree
    data: {age: [20, 25, 40, 55], y: [70, 50, 20, 30]}
    tree: if age < 30 then R1 else R2
    test: {age: [22, 30, 60], y: [66, 34, 22]}
    ask: test_error
    answer:
  - id: weakest-link
    kind: tree
    data: {x: [1, 2, 3, 4, 5, 6], y: [2, 4, 10, 12, 30, 36]}
    tree: if x < 4.5 then (if x < 2.5 then R1 else R2) else if x < 5.5 then R3 else R4
    prune: true
    ask: alpha
    answer:
  - id: prune-at-alpha
    kind: tree
    data: {x: [1, 2, 3, 4, 5, 6], y: [5, 7, 15, 17, 20, 26]}
    tree: if x < 2.5 then R1 else if x < 4.5 then R2 else if x < 5.5 then R3 else R4
    alpha: 25
    ask: [size, least_cost]
    answer:
  - id: shares-of-the-gain
    kind: tree
    data: {age: [20, 20, 50, 50], miles: [5, 15, 5, 15], y: [30, 50, 10, 10]}
    leaves: 3
    ask: importance
    answer:
  - id: bag-three-trees
    prompt: Each tree predicts a claim's cost.
    kind: tree
    trees:
      - if age < 30 then 520 else 300
      - if miles >= 10 then (if age < 45 then 480 else 350) else 260
      - if miles > 10 then 500 else 270
    record: age=30, miles=10
    answer:
  - id: vote-of-three-trees
    prompt: Each tree predicts whether a policy lapses.
    kind: tree
    trees:
      - if years < 3 then lapse else renew
      - if rise > 8 then lapse else renew
      - if years <= 3 then (if rise >= 5 then lapse else renew) else renew
    predict: {years: [3, 2], rise: [8, 6]}
    answer:
