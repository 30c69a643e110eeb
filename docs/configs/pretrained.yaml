description: The pretrained network under four rule sets
seed: 2
mazes:
  - classic
  - {maze: medium, rules: berkeley}
  - {name: pacbot, maze: classic, rules: pacbot}
  - {name: arcade, maze: classic, rules: arcade}
runs: 10
episodes: 100
agents: [pretrained]
