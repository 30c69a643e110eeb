name: pack
description: What pack owes to turning back, to sharing and to cutting off escapes
rules: pacbuzz
mazes: [classic]
runs: 10
episodes: 20
agents:
  - buzz
  - logic
  - {agent: pomcp, params: {simulations: 100}}
teams: # each differs in one way from the pack of the experiment tournament
  - {agent: pack, name: no-reversing}
  - {agent: pack, name: no-sharing, reverses: true, share: false}
  - {agent: pack, name: only-chasing, reverses: true, params: {room_weight: 0}}
