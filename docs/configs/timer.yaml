name: timer
description: Adaptive's timer from a poor discount. Every game is won, so read mean_steps in summary.csv
rules: {base: pacbuzz, ghosts: []}
mazes: [classic]
runs: 30
episodes: 50
agents:
  - {agent: adaptive, name: untrained, params: {discount: 0.01}, train: {episodes: 0, eval_episodes: 0}}
  - {agent: adaptive, name: race, params: {discount: 0.01}, train: &training {episodes: 1000, eval_episodes: 0}}
  - {agent: adaptive, name: literal, params: {discount: 0.01, timer: literal}, train: *training}
  - {agent: adaptive, name: coin, params: {discount: 0.01, timer: coin}, train: *training}
