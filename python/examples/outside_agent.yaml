name: outside
rules: berkeley
mazes: [small]
runs: 5
episodes: 20
max_steps: 500
agents:
  - random
  - greedy
  - {agent: external, name: python, params: {command: python3, script: outside_agent.py}}
