name: search
description: A* and the game-tree agents, against three kinds of ghost
mazes:
  - {name: pacbuzz, maze: classic, rules: {base: pacbuzz, sight: full}}
  - {name: random, maze: medium, rules: berkeley}
  - {name: directional, maze: medium, rules: {base: berkeley, ghosts: [directional]}}
runs: 10
episodes: 10
# minimax has no row: it makes the same moves as alphabeta.
agents: [astar, alphabeta, expectimax, deepening]
