name: mcts-fast
description: mcts against random ghosts that are faster than Pac-Man
rules: {base: berkeley, pacman_period: 3, ghost_periods: [2]}
mazes: [medium]
runs: 10
episodes: 10
agents:
  - {agent: mcts, params: {simulations: 100}}
  - {agent: mcts, name: speeds, params: {simulations: 100, speeds: always}}
  - {agent: mcts, name: reuse, params: {simulations: 100, reuse: true}}
