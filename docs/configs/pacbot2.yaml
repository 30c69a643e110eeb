description: Quick baselines for the game of the PacBot server, at 8 ticks a move
rules: pacbot2
mazes: [pacbot2]
seed: 2
runs: 10
episodes: 10
max_steps: 8192 # the server's clock stops there
agents: [greedy, buzz, rulebased, alphabeta, pretrained]
