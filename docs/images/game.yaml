# The games from which game.gif is drawn; docs/viewing.md has the commands.
name: game
rules: pacbuzz
mazes: [classic]
runs: 1
episodes: 10
agents:
  - {agent: expectimax, belief: true}
