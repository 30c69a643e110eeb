name: ghosts
description: The ghost teams, ranked by how hard they make the classic maze
# Every team has Pac-Man's speed and full sight, so only the behaviour differs.
rules: berkeley
mazes:
  - {name: random, maze: classic, rules: {ghosts: [random]}}
  - {name: directional, maze: classic, rules: {ghosts: [directional]}}
  - {name: wanderers, maze: classic, rules: {ghosts: [wanderer]}}
  - {name: trackers, maze: classic, rules: {ghosts: [tracker]}}
  - {name: arcade, maze: classic, rules: {ghosts: [blinky, pinky, inky, clyde]}}
  - {name: astar, maze: classic, rules: {ghosts: [behind, ahead, direct, roamer]}}
  - {name: direct, maze: classic, rules: {ghosts: [direct]}}
runs: 10
episodes: 30
max_steps: 2000
agents:
  - rulebased
  - buzz
