name: ghosts-ppo
description: A team that learnt to catch buzz meets two agents that it never saw
rules: pacbuzz
mazes: [classic]
runs: 5
episodes: 40
agents:
  - buzz
  - logic
  - {agent: pomcp, params: {simulations: 100}}
teams:
  - {agent: ppo, name: learnt, reverses: true, train: {against: [buzz], eval_every: 150000, eval_episodes: 20}}
