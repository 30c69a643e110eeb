name: belief
description: Full-sight planners on a belief, and logic, on the classic maze
mazes: [classic]
runs: 10
episodes: 20
agents:
  - logic
  - {agent: astar, name: astar full, sight: full}
  - {agent: astar, name: astar belief, belief: true}
  - {agent: expectimax, name: expectimax full, sight: full}
  - {agent: expectimax, name: expectimax belief, belief: true}
