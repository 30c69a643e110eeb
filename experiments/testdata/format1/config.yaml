format: 1
name: format1
rules: {base: pacbuzz, lives: 2, fright: 60}
mazes:
- maze: files/2e75109bb87b0832/ring.lay
seed: 1
runs: 1
episodes: 3
max_steps: 60
move_timeout: 120
agents:
- agent: random
  name: random
  params: {}
- agent: greedy
  name: greedy
  params: {pellet_value: 30, discount: 1, ghost_costs: [10], fallback: random, weigh_ghosts: false, remember_ghosts: false, ghost_memory: 1000, remember_pellets: false, avoid_trail: false, trail_length: 20, trail_cost: 5, hunt_ghosts: false, prey_value: 100, avoid_deaths: false}
  sweep:
    grid: {discount: [0.1, 1]}
    runs: 1
    episodes: 3
    metric: mean_score
- agent: buzz
  name: buzz
  params: {pellet_value: 30, discount: 1, ghost_costs: [300], fallback: random, weigh_ghosts: true, remember_ghosts: true, ghost_memory: 1000, remember_pellets: true, avoid_trail: true, trail_length: 20, trail_cost: 5, hunt_ghosts: true, prey_value: 100, avoid_deaths: true}
- agent: rulebased
  name: rulebased
  params: {file: ""}
- agent: logic
  name: logic
  params: {horizon: 18, nodes: 30, patience: 5, caution: 300, discount: 0.85, trust_ghosts: true}
- agent: route
  name: route
  params: {method: auto, budget: 0, avoid_ghosts: false}
- agent: pomcp
  name: pomcp
  params: {simulations: 10, horizon: 18, exploration: 50, backup: best, discount: 0.985, death_cost: 600, hunt_value: 30, thrift: 0.6, patience: 100, filter: {method: exact, particles: 2000, max_states: 20000, doubt: 0}}
- agent: astar
  name: astar
  params: {ghost_cost: 99, diagonal_cost: 50, pellet_cost: 1, empty_cost: 5, hunt: true}
  belief: {worlds: 16, filter: {method: exact, particles: 2000, max_states: 20000, doubt: 0}}
- agent: minimax
  name: minimax
  sight: full
  params: {depth: 3, nodes: 200000, focus: true, evaluation: heuristic}
- agent: alphabeta
  name: alphabeta
  sight: full
  params: {depth: 3, nodes: 200000, focus: true, evaluation: heuristic}
- agent: expectimax
  name: expectimax
  sight: full
  params: {depth: 3, nodes: 200000, focus: true, evaluation: heuristic}
- agent: deepening
  name: deepening
  sight: full
  params: {depth: 32, nodes: 200, focus: true, evaluation: heuristic}
- agent: mcts
  name: mcts
  sight: full
  params: {simulations: 10, horizon: 18, exploration: 50, backup: best, discount: 0.985, death_cost: 600, hunt_value: 100, thrift: 0.6, patience: 400}
- agent: value-iteration
  name: value-iteration
  sight: full
  params: {objective: score, max_states: 2000000, method: value-iteration, gamma: 1, tolerance: 1e-12, max_sweeps: 1000000}
- agent: qlearning
  name: qlearning
  params: {alpha: 0.2, epsilon: 0.05, gamma: 0.8, max_states: 5000000}
  train: {episodes: 4, eval_every: 2, eval_episodes: 2}
- agent: sarsa
  name: sarsa
  params: {alpha: 0.2, epsilon: 0.05, gamma: 0.8, max_states: 5000000}
  train: {episodes: 4, eval_every: 2, eval_episodes: 2}
- agent: linear-q
  name: linear-q
  params: {features: rich, alpha: {from: 1, to: 0.1, episodes: 1000}, epsilon: 0.05, gamma: 0.95, death_cost: 10}
  train: {episodes: 4, eval_every: 2, eval_episodes: 2}
- agent: adaptive
  name: adaptive
  params: {pellet_value: 30, discount: 1, ghost_costs: [10, 10, 10, 10], fallback: random, weigh_ghosts: true, remember_ghosts: true, ghost_memory: 1000, remember_pellets: true, avoid_trail: false, trail_length: 20, trail_cost: 5, hunt_ghosts: false, prey_value: 100, avoid_deaths: false, learn_costs: true, cost_rate: 0.05, max_cost: 500, learn_discount: true, timer: race, discount_factor: 3, races: 25}
  train: {episodes: 4, eval_every: 2, eval_episodes: 2}
