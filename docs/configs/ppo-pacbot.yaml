description: PPO learns PacBot's hunts with more exploration, a longer memory of rewards and a wider network
rules: pacbot
mazes: [classic]
runs: 1
episodes: 200
agents:
  - agent: ppo
    params: {hidden: [96, 48], entropy_coef: 0.04, lambda: 0.95, gamma: 0.9999, death_cost: 300, patience: 300, minibatch: 512}
    train: {steps: 45000000}
