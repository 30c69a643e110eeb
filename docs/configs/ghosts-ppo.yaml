name: ghosts-ppo
description: A team that learnt to catch buzz and rulebased meets two agents that it never saw
rules: pacbuzz
mazes: [classic]
seed: 2
runs: 5
episodes: 40
agents:
  - buzz
  - rulebased
  - logic
  - {agent: pomcp, params: {simulations: 100}}
teams:
  # With one opponent and one start, a team can learn a single opening by heart.
  - {agent: ppo, name: learnt, reverses: true, train: {against: [buzz, rulebased], random_start: true, eval_every: 150000}}
