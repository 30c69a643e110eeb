name: adaptive
description: The adaptive learner with both of its halves, each alone, and neither
mazes: [classic]
runs: 8
episodes: 100
agents:
  - agent: adaptive
    name: both
    train: &training {episodes: 1000, eval_every: 100, eval_episodes: 30}
  - {agent: adaptive, name: costs only, params: {learn_discount: false}, train: *training}
  - {agent: adaptive, name: timer only, params: {learn_costs: false}, train: *training}
  - {agent: adaptive, name: neither, params: {learn_costs: false, learn_discount: false}, train: *training}
  - greedy
