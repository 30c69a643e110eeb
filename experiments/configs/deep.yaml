name: deep
description: PPO, DQN and linear Q-learning learn to play with corridor sight, against the level of POMCP
rules: pacbuzz
mazes: [classic]
runs: 3
episodes: 30
agents: # the networks get about a third of their default budgets
  - {agent: ppo, train: {steps: 2500000, eval_episodes: 30}}
  - {agent: dqn, train: {steps: 1500000, eval_episodes: 30}}
  - {agent: linear-q, train: {steps: 1500000, eval_episodes: 30}}
  - pomcp
