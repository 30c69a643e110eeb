# The rules that the agent `rulebased` plays unless it is given a file.
format: 1
name: cautious
plays: pacman

define:
  safe: move.safe_steps >= 6
  followed: ghost.unseen_for > 0 and ghost.unseen_for < 10
  food_distance: if pellets_left > 0 { move.pellet_distance } else { move.power_pellet_distance }

rules:
  - name: hunt
    when: move.prey_distance < min(power - 2, 12) and safe
    salience: 5000 - move.prey_distance
  - name: eat
    when: safe and not (move.is_back and followed)
    salience: 3000 + 1000 / (1 + food_distance)
  - name: run for a power pellet
    when: move.refuge_distance < far
    salience: 2000 - move.refuge_distance
  - name: flee
    salience: move.safe_steps + 1 / (2 + food_distance)
