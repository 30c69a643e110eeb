name: selfplay
description: Whether a Pac-Man from self-play does better against teams that he never met than one who trained against a single team
rules: pacbuzz
mazes: [classic]
runs: 6
episodes: 70
agents: # both learn from as many steps of their own
  - {agent: ppo, name: self-play, params: {belief_states: 24}, train: {steps: 800000, against: self, eval_every: 0, eval_episodes: 10}}
  - {agent: ppo, name: single, params: {belief_states: 24}, train: {steps: 800000, against: [directional], eval_every: 80000, eval_episodes: 10}}
teams:
  # Each of these two has trained one of the agents.
  - {agent: ppo, name: self-play, train: {steps: 400000, against: self, eval_every: 0, eval_episodes: 10}}
  - {name: directional, ghosts: [directional], driven: true}
  # These are held out.
  - {name: wanderer, ghosts: [wanderer], driven: true}
  - {name: arcade, ghosts: [blinky, pinky, inky, clyde], driven: true}
  - {name: astar, ghosts: [behind, ahead, direct, roamer], driven: true}
  - pack
