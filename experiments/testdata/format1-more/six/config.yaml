format: 1
name: six
rules: {base: berkeley}
mazes:
- maze: tiny
seed: 1
runs: 6
episodes: 3
max_steps: 30
move_timeout: 120
agents:
- agent: greedy
  name: greedy
  params: {pellet_value: 30, discount: 1, ghost_costs: [10], fallback: random, weigh_ghosts: false, remember_ghosts: false, ghost_memory: 1000, remember_pellets: false, avoid_trail: false, trail_length: 20, trail_cost: 5, hunt_ghosts: false, prey_value: 100, avoid_deaths: false}
- agent: linear-q
  name: linear-q
  params: {features: berkeley, alpha: 0.2, epsilon: 0.05, gamma: 0.95, death_cost: 10}
  train: {episodes: 3, eval_every: 1, eval_episodes: 1}
