description: AlphaZero learns the tiny maze from random weights
rules: berkeley
mazes: [tiny]
runs: 10
episodes: 100
agents:
  - agent: alphazero
    params: {simulations: 16, train_simulations: 16, learning_rate: 0.002, games: 16}
    train: {steps: 12000, eval_every: 1000, eval_episodes: 30}
