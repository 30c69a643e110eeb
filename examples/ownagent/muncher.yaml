mazes: [small]
agents:
  - random
  - {agent: muncher, sweep: {grid: {hungry: [false, true]}}}
