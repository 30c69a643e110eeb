# The games from which game.gif is drawn:
#   pacrl run docs/images/game.yaml --no-report
#   pacrl replay results/game --episode 9 --gif docs/images/game.gif
name: game
rules: pacbuzz
mazes: [classic]
runs: 1
episodes: 10
agents:
  - {agent: expectimax, belief: true}
