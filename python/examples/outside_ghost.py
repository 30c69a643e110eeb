"""An outside ghost: it tracks where Pac-Man may be, and heads for the likeliest cell."""

import json
import random
import sys
from collections import defaultdict
from typing import Any

Cell = tuple[int, int]
OFFSETS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0), ".": (0, 0)}


class Ghost:
    """One ghost for one level. It takes Pac-Man to walk at random."""

    def __init__(self, start: dict[str, Any], level: int) -> None:
        self.start, self.level, self.rows = start, level, start["mazes"][level]
        self.random = random.Random(start["seed"])
        cells = [(x, y) for y, row in enumerate(self.rows) for x in range(len(row))]
        self.near = {cell: self.around(cell) for cell in cells if self.is_open(cell)}
        self.belief = dict.fromkeys(self.near, 1.0)

    def is_open(self, cell: Cell) -> bool:
        return bool(self.rows[cell[1]][cell[0]] != "%")

    def step(self, cell: Cell, move: str) -> Cell:
        dx, dy = OFFSETS[move]
        return (cell[0] + dx) % len(self.rows[0]), (cell[1] + dy) % len(self.rows)

    def around(self, cell: Cell) -> list[Cell]:
        return [to for move in OFFSETS if self.is_open(to := self.step(cell, move))]

    def spread(self) -> None:
        after: dict[Cell, float] = defaultdict(float)
        for cell, weight in self.belief.items():
            for to in self.near[cell]:
                after[to] += weight / len(self.near[cell])
        self.belief = after

    def watch(self, view: dict[str, Any]) -> str:
        self.spread()
        for told in view.get("shared", []):
            if told["pacman"] and told["level"] == self.level:
                self.belief = {tuple(told["pacman"]): 1.0}
                for _ in range(view["step"] - told["step"]):
                    self.spread()
        for x, y in view.get("in_sight", []):
            self.belief.pop((x, y), None)
        if view["pacman"]:
            self.belief = {tuple(view["pacman"]): 1.0}
        total = sum(self.belief.values())
        self.belief = {cell: weight / total for cell, weight in self.belief.items() if weight}
        self.belief = self.belief or dict.fromkeys(self.near, 1.0)
        likely = [[*at, round(p, 4)] for at, p in self.belief.items() if p >= 0.0005]
        return json.dumps({"belief": likely})

    def act(self, view: dict[str, Any]) -> str:
        queue = [max(self.belief, key=self.belief.__getitem__)]
        distance = {queue[0]: 0}
        for cell in queue:
            for to in self.near[cell]:
                if to not in distance:
                    distance[to] = distance[cell] + 1
                    queue.append(to)
        me = view["ghosts"][self.start["actor"] - 1]
        here, sign = (int(me["at"][0]), int(me["at"][1])), -1 if me["scared"] else 1

        def cost(move: str) -> float:
            return sign * distance.get(self.step(here, move), 0) + self.random.random()

        return str(min(view["legal"], key=cost))


for message in map(json.loads, sys.stdin):
    if message["type"] == "start":
        ghost, reply = Ghost(message, 0), "watch"
    else:
        if message["level"] != ghost.level:
            ghost = Ghost(ghost.start, message["level"])
        reply = ghost.watch(message) if message["type"] == "watch" else ghost.act(message)
    print(reply, flush=True)
