name: mcts-pacbot2
description: mcts under the rules of the PacBot server, at 8 ticks a move
rules: pacbot2
mazes: [pacbot2]
seed: 2
runs: 10
episodes: 10
max_steps: 8192 # the server's clock stops there
agents: [mcts]
