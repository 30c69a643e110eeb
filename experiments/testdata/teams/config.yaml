format: 1
name: teams
rules: {base: berkeley}
mazes:
- maze: tiny
seed: 1
runs: 2
episodes: 2
max_steps: 30
move_timeout: 120
agents:
- agent: linear-q
  name: linear-q
  params: {features: rich, alpha: {from: 1, to: 0.1, episodes: 1000}, epsilon: 0.05, gamma: 0.95, death_cost: 10}
  train: {episodes: 3, eval_every: 0, eval_episodes: 1}
teams:
- name: directional
  ghosts: [directional]
- name: driven wanderer
  sight: corridor
  ghosts: [wanderer]
  driven: true
  share: true
  delay: 1
- agent: random
  name: random
  params: {}
  share: false
  delay: 0
  reverses: true
