format: 1
name: options
rules: {base: berkeley, ghosts: [files/a7822d0c1400c36f/ghost.yaml], lives: 2}
mazes:
- name: made
  generate: {width: 7, height: 7, seed: 3, ghosts: 1, power_pellets: 1, tunnels: 0}
- name: tour
  levels:
  - maze: files/2e75109bb87b0832/ring.lay
  - generate: {width: 7, height: 5, seed: 0, ghosts: 1, power_pellets: 0, tunnels: 0}
  rules: {base: arcade, ghosts: [blinky], sight: radius 3, ghost_sight: corridor, sensor: true, lives: 1, levels: 2, pellets_everywhere: true, pacman_period: 20, ghost_periods: [30], hurry: [{pellets_left: 2, period: 25}], fright: 40, level_speed_up: 1, corner_delay: 1, eat_delay: 1}
seed: 1
runs: 1
episodes: 2
max_steps: 30
move_timeout: 120
agents:
- agent: rulebased
  name: rulebased
  params: {file: files/c1b140ba87df6a6f/rules.yaml}
- agent: expectimax
  name: expectimax
  params: {depth: 1, nodes: 200000, focus: true, evaluation: heuristic}
  belief: {worlds: 2, filter: {method: exact, particles: 20, max_states: 20000, doubt: 0}}
- agent: linear-q
  name: loaded
  params: {features: rich, alpha: {from: 1, to: 0.1, episodes: 1000}, epsilon: 0.05, gamma: 0.95, death_cost: 10}
  load: files/d3462342614a8f3f/taught.json
- agent: linear-q
  name: more
  params: {features: rich, alpha: {from: 1, to: 0.1, episodes: 1000}, epsilon: 0.05, gamma: 0.95, death_cost: 10}
  load: files/d3462342614a8f3f/taught.json
  train: {episodes: 2, eval_every: 1, eval_episodes: 1, mazes: [{generate: {width: 7, height: 7, seed: 0, ghosts: 1, power_pellets: 4, tunnels: 0}, count: 2}]}
- agent: pomcp
  name: pomcp
  params: {simulations: 5, horizon: 18, exploration: 50, backup: best, discount: 0.985, death_cost: 600, hunt_value: 30, thrift: 0.6, patience: 100, filter: {method: exact, particles: 2000, max_states: 20000, doubt: 0}}
  sweep:
    random: {filter.doubt: {min: 0.01, max: 0.1}}
    samples: 2
    runs: 1
    episodes: 1
    metric: mean_score
