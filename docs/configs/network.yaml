name: network
description: One network learns the corridor game from scratch
mazes: [classic]
runs: 1
episodes: 200
agents:
  - {agent: ppo, train: {steps: 1000000}}
