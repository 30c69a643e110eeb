name: tournament
description: Three agents against pack and four scripted teams of ghosts, with ratings for both sides
rules: pacbuzz # corridor sight for all
mazes: [classic]
runs: 10
episodes: 20
agents:
  - buzz
  - logic
  - {agent: pomcp, params: {simulations: 100}}
teams:
  # Pac-Man's model knows how these ghosts choose.
  - {name: directional, ghosts: [directional]}
  - {name: wanderer, ghosts: [wanderer]}
  - {name: arcade, ghosts: [blinky, pinky, inky, clyde]}
  - {name: astar, ghosts: [behind, ahead, direct, roamer]}
  # Of these it knows only which moves are legal.
  - {name: driven-directional, ghosts: [directional], driven: true}
  - {name: driven-wanderer, ghosts: [wanderer], driven: true}
  - {name: driven-arcade, ghosts: [blinky, pinky, inky, clyde], driven: true}
  - {name: driven-astar, ghosts: [behind, ahead, direct, roamer], driven: true}
  - {agent: pack, reverses: true}
