name: mcts
description: mcts under the rules of the PacBot competition
rules: pacbot
mazes: [classic]
runs: 10
episodes: 20
agents: [mcts]
