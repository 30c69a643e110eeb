name: mcts-large
description: mcts on a maze that is too large for a table of all distances
rules: berkeley
mazes: [{name: large, generate: {width: 101, height: 101}}]
runs: 2
episodes: 1
max_steps: 20000
agents: [mcts]
