name: greedy
description: The published pacBuzz with each of its fallbacks, with ghosts and without
mazes:
  - classic
  - {name: no ghosts, maze: classic, rules: {ghosts: []}}
runs: 10
episodes: 50
agents:
  - {agent: greedy, name: random}
  - {agent: greedy, name: bfs, params: {fallback: bfs}}
  - {agent: greedy, name: wall, params: {fallback: wall}}
