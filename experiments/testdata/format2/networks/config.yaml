format: 1
name: networks
rules: {base: pacbuzz}
mazes:
- name: set
  sample:
    generate: {width: 11, height: 9, seed: 0, ghosts: 4, power_pellets: 4, tunnels: 0, style: varied}
    train: 2
    validate: 1
    test: 2
  sticky: 0.1
  random_start: true
seed: 1
runs: 1
episodes: 2
max_steps: 20
move_timeout: 120
agents:
- agent: probe
  name: probe
  params: {fault: error, after: 1, script: "", weight: 7}
  forfeit: true
- agent: ppo
  name: loaded
  params: {input: moves, belief_states: 0, hidden: [2], games: 2, learning_rate: 0.002, max_grad_norm: 3, gamma: 0.9995, death_cost: 700, clear_bonus: 50, step_weight: 4, patience: 150, horizon: 16, epochs: 1, minibatch: 256, lambda: 0.85, clip: 0.2, value_coef: 0.5, entropy_coef: 0.01}
  load_each:
  - files/43b6a07bcf209f2d/ppo_tiny_0.safetensors
- agent: dqn
  name: dqn
  params: {input: moves, belief_states: 0, hidden: [2], games: 2, learning_rate: 0.001, max_grad_norm: 0, gamma: 0.993, death_cost: 600, clear_bonus: 50, step_weight: 4, patience: 150, replay: 16, minibatch: 4, replay_ratio: 2, n_step: 5, target_every: 25, epsilon: 0.005}
  train: [{steps: 32, eval_every: 3, eval_episodes: 1, mazes: [{maze: tiny}], shaping: {points: 1, step: 0, pellet: 0, power_pellet: 0, ghost: 0, death: -5, clear: 0}}, {steps: 32, eval_every: 3, eval_episodes: 1, against: [pack]}]
- agent: alphazero
  name: alphazero
  params: {input: moves, belief_states: 0, hidden: [2], games: 2, learning_rate: 0.0001, max_grad_norm: 3, gamma: 0.9995, death_cost: 700, clear_bonus: 50, step_weight: 4, patience: 150, simulations: 2, train_simulations: 2, exploration: 0.4, prior_floor: 0.1, noise: 0.25, temperature: 0.1, horizon: 16, epochs: 1, minibatch: 256, lambda: 0.9}
  train: {steps: 128, eval_every: 64, eval_episodes: 1}
- agent: ppo
  name: pair
  params: {input: moves, belief_states: 0, hidden: [2], games: 2, learning_rate: 0.002, max_grad_norm: 3, gamma: 0.9995, death_cost: 700, clear_bonus: 50, step_weight: 4, patience: 150, horizon: 16, epochs: 1, minibatch: 256, lambda: 0.85, clip: 0.2, value_coef: 0.5, entropy_coef: 0.01}
  train: {steps: 128, eval_every: 64, eval_episodes: 1, against: [self], turns: 2}
teams:
- agent: pack
  name: pack
  params: {places: 12, room_weight: 1, distance_weight: 0.02, power_pellet_room: 10, noise: 0.05}
  share: true
  delay: 0
  reverses: false
- agent: hunter
  name: hunter
  params: {fault: stop, chase: false}
  sweep:
    grid: {chase: [false, true]}
    runs: 1
    episodes: 2
    metric: catch_rate
  forfeit: true
  share: true
  delay: 2
  reverses: false
- agent: ppo
  name: learnt
  params: {hidden: [2], games: 2, learning_rate: 0.002, max_grad_norm: 3, gamma: 0.99, rewards: {catch: 1, catcher: 0, eaten: -0.1, step: 0, pellet: 0, clear: 0}, horizon: 16, epochs: 1, minibatch: 256, lambda: 0.85, clip: 0.2, value_coef: 0.5, entropy_coef: 0.01}
  load: files/df629e52ed551866/ppo_tiny_0.safetensors
  train: {steps: 128, eval_every: 64, eval_episodes: 1, against: [loaded]}
  share: true
  delay: 0
  reverses: true
- agent: ppo
  name: pair
  params: {hidden: [2], games: 2, learning_rate: 0.002, max_grad_norm: 3, gamma: 0.99, rewards: {catch: 1, catcher: 0, eaten: -0.1, step: 0, pellet: 0, clear: 0}, horizon: 16, epochs: 1, minibatch: 256, lambda: 0.85, clip: 0.2, value_coef: 0.5, entropy_coef: 0.01}
  train: {steps: 128, eval_every: 64, eval_episodes: 1, against: [self], turns: 2}
  share: true
  delay: 0
  reverses: false
