name: outside-ghost
mazes: [small]
runs: 1
episodes: 20
max_steps: 300
agents: [greedy]
teams:
  - {name: random, ghosts: [random], driven: true}
  - {agent: external, name: python, share: true, delay: 1, params: {command: python3, script: outside_ghost.py}}
