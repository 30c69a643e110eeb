name: compare
description: Every family of agent on the classic maze under the default rules
mazes: [classic]
runs: 6
episodes: 10
agents:
  # These see only down the corridors, as the rules have it.
  - random
  - greedy
  - buzz
  - rulebased
  - logic
  # These plan on the whole board.
  - {agent: astar, sight: full}
  - {agent: alphabeta, sight: full}
  - {agent: expectimax, sight: full}
  # These train afresh in each run, and see only down the corridors.
  - {agent: qlearning, train: {episodes: 1000, eval_every: 100, eval_episodes: 10}}
  - {agent: linear-q, train: {episodes: 1000, eval_every: 100, eval_episodes: 10}}
  - {agent: adaptive, train: {episodes: 1000, eval_every: 100, eval_episodes: 10}}
