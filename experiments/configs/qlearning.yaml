name: qlearning
description: Q-learning, SARSA and linear Q-learning on the tiny maze, against the exact optimum
rules: berkeley
mazes: [tiny]
runs: 20
episodes: 200
max_steps: 500
agents:
  - {agent: qlearning, train: {episodes: 2000, eval_every: 50, eval_episodes: 100}}
  - {agent: sarsa, train: {episodes: 2000, eval_every: 50, eval_episodes: 100}}
  - {agent: linear-q, train: {episodes: 300, eval_every: 5, eval_episodes: 100}}
  - random
