description: PPO on raw input in the game of python/examples/ppo.py
seed: 2
rules: berkeley
mazes: [small]
max_steps: 300
runs: 5
episodes: 1000
agents:
  - {agent: ppo, name: window, params: {input: window}, train: {steps: 600000, eval_episodes: 0}}
