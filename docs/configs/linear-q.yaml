description: Linear Q-learning at its defaults, under four rule sets
mazes:
  - {name: pacbuzz, maze: classic, rules: pacbuzz}
  - {name: berkeley, maze: classic, rules: berkeley}
  - {name: pacbot, maze: classic, rules: pacbot}
  - {name: arcade, maze: classic, rules: arcade}
runs: 5
episodes: 40
agents: [linear-q]
