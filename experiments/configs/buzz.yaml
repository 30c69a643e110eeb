name: buzz
description: What each of buzz's switches is worth, alone and left out
mazes: [classic]
runs: 20
episodes: 50
agents:
  - greedy
  # One switch on, with buzz's ghost cost.
  - {agent: greedy, name: only weighing, params: {ghost_costs: [300], weigh_ghosts: true}}
  - {agent: greedy, name: only ghost memory, params: {ghost_costs: [300], remember_ghosts: true}}
  - {agent: greedy, name: only pellet map, params: {ghost_costs: [300], remember_pellets: true}}
  - {agent: greedy, name: only trail, params: {ghost_costs: [300], avoid_trail: true}}
  - {agent: greedy, name: only hunting, params: {ghost_costs: [300], hunt_ghosts: true}}
  # All on, then one off. avoid_deaths has no row, since there is one life.
  - buzz
  - {agent: buzz, name: no weighing, params: {weigh_ghosts: false}}
  - {agent: buzz, name: no ghost memory, params: {remember_ghosts: false}}
  - {agent: buzz, name: no pellet map, params: {remember_pellets: false}}
  - {agent: buzz, name: no trail, params: {avoid_trail: false}}
  - {agent: buzz, name: no hunting, params: {hunt_ghosts: false}}
