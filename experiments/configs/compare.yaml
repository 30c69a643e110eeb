name: compare
description: Every kind of agent on the classic maze under the default rules
mazes: [classic]
runs: 10
episodes: 10
agents:
  - random
