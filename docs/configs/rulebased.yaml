description: The default rule file under five rule sets
mazes:
  - {name: pacbuzz, maze: classic}
  - {name: berkeley, maze: classic, rules: berkeley}
  - {name: pacbot, maze: classic, rules: pacbot}
  - {name: arcade, maze: arcade, rules: arcade}
  - {name: drools, maze: drools, rules: drools}
agents: [rulebased]
