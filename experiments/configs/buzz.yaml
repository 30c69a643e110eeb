name: buzz
description: What each of buzz's switches is worth, alone and left out
mazes: [classic]
runs: 20
episodes: 50
agents:
  - greedy
  # One switch on, with buzz's ghost cost.
  - {agent: greedy, name: only weigh_ghosts, params: {ghost_costs: [300], weigh_ghosts: true}}
  - {agent: greedy, name: only remember_ghosts, params: {ghost_costs: [300], remember_ghosts: true}}
  - {agent: greedy, name: only remember_pellets, params: {ghost_costs: [300], remember_pellets: true}}
  - {agent: greedy, name: only avoid_trail, params: {ghost_costs: [300], avoid_trail: true}}
  - {agent: greedy, name: only hunt_ghosts, params: {ghost_costs: [300], hunt_ghosts: true}}
  # All on, then one off. avoid_deaths has no row, since there is one life.
  - buzz
  - {agent: buzz, name: no weigh_ghosts, params: {weigh_ghosts: false}}
  - {agent: buzz, name: no remember_ghosts, params: {remember_ghosts: false}}
  - {agent: buzz, name: no remember_pellets, params: {remember_pellets: false}}
  - {agent: buzz, name: no avoid_trail, params: {avoid_trail: false}}
  - {agent: buzz, name: no hunt_ghosts, params: {hunt_ghosts: false}}
