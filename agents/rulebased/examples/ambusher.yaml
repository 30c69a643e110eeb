# A ghost that aims four cells ahead of Pac-Man until it is close, and then goes for him.
format: 1
name: ambusher
plays: ghost

define:
  target_x: pacman.x + 4 * pacman.heading.dx
  target_y: pacman.y + 4 * pacman.heading.dy

rules:
  - name: run away
    when: scared
    salience: 2000 + move.pacman_distance
  - name: pounce
    when: pacman.distance <= 6
    salience: 1000 - move.pacman_distance
  - name: lie in wait
    when: pacman.seen
    salience: -abs(target_x - move.x) - abs(target_y - move.y)
