description: PPO and DQN at their defaults, on the medium maze
rules: berkeley
mazes: [medium]
runs: 5
episodes: 1000
agents:
  - ppo
  - dqn
  - {agent: ppo, name: window, params: {input: window}}
