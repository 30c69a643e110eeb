# The games that clone.py learns from.
rules: berkeley
mazes: [small]
max_steps: 300
runs: 10
episodes: 30
agents: [{agent: mcts, params: {simulations: 100}}]
