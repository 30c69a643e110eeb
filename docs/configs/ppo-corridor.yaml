description: PPO at its defaults, seeing only down the corridors
rules: pacbuzz
mazes: [classic]
runs: 5
episodes: 600
agents: [ppo]
