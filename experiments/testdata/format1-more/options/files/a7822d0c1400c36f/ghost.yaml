# The monster of the Drools Pac-Man example. It moves exactly like the built-in tracker.
format: 1
name: rule-tracker
plays: ghost
reverses: true
stops: true
ties: ordered

define:
  # How far Pac-Man is along the move's direction; 0 while he is out of sight.
  gap: move.dx * pacman.dx + move.dy * pacman.dy

rules:
  - name: narrow the wider gap
    when: not scared and gap > 0 and move != heading
    salience: gap
  - name: widen the wider gap
    when: scared and gap < 0 and move != heading
    salience: -gap
  - name: carry on
    move: ahead
    salience: 0
  - name: stop at a wall
    move: stop
    salience: -1
