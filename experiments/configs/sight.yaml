name: sight
description: What sight is worth to each kind of agent, on the classic maze
mazes: [classic]
# Few games and small search budgets, to finish in about a minute on two cores.
runs: 6
episodes: 10
agents:
  # No memory.
  - {agent: greedy, name: greedy corridor, sight: corridor}
  - {agent: greedy, name: greedy 3, sight: 3}
  - {agent: greedy, name: greedy 8, sight: 8}
  - {agent: greedy, name: greedy full, sight: full}
  # A memory of pellets and ghosts.
  - {agent: buzz, name: buzz corridor, sight: corridor}
  - {agent: buzz, name: buzz 3, sight: 3}
  - {agent: buzz, name: buzz 8, sight: 8}
  - {agent: buzz, name: buzz full, sight: full}
  # Every cell where a ghost could be.
  - {agent: logic, name: logic corridor, sight: corridor}
  - {agent: logic, name: logic 3, sight: 3}
  - {agent: logic, name: logic 8, sight: 8}
  - {agent: logic, name: logic full, sight: full}
  # A learner, trained under the sight that it is tested with.
  - {agent: linear-q, name: linear-q corridor, sight: corridor, train: &training {episodes: 200}}
  - {agent: linear-q, name: linear-q 3, sight: 3, train: *training}
  - {agent: linear-q, name: linear-q 8, sight: 8, train: *training}
  - {agent: linear-q, name: linear-q full, sight: full, train: *training}
  # A full-sight planner, on worlds drawn from a belief.
  - {agent: expectimax, name: expectimax corridor, sight: corridor, belief: &worlds {worlds: 4}}
  - {agent: expectimax, name: expectimax 3, sight: 3, belief: *worlds}
  - {agent: expectimax, name: expectimax 8, sight: 8, belief: *worlds}
  - {agent: expectimax, name: expectimax full, sight: full, belief: *worlds}
  # A search over what it will see.
  - {agent: pomcp, name: pomcp corridor, sight: corridor, params: &budget {simulations: 100}}
  - {agent: pomcp, name: pomcp 3, sight: 3, params: *budget}
  - {agent: pomcp, name: pomcp 8, sight: 8, params: *budget}
  - {agent: pomcp, name: pomcp full, sight: full, params: *budget}
