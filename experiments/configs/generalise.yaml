name: generalise
description: How many mazes must a network train on to play those it has never seen? Compares PPO on two inputs.
rules: berkeley
runs: 3
episodes: 200
max_steps: 1000
mazes: # the four sets have the same test mazes
  - {name: train-1, sample: {generate: &maze {width: 21, height: 15}, train: 1}}
  - {name: train-10, sample: {generate: *maze, train: 10}}
  - {name: train-100, sample: {generate: *maze, train: 100}}
  - {name: train-1000, sample: {generate: *maze, train: 1000}}
agents:
  - {agent: ppo, name: moves, params: {input: moves}, train: {steps: 2000000}}
  - {agent: ppo, name: window, params: {input: window}, train: {steps: 4000000}}
