"""An outside agent that plays a network trained on the input `window`, as docs/networks.md says.

It needs full sight, and berkeley or pacbuzz rules. In a config:

    {agent: external, params: {command: python3, script: play_network.py, data: NET.safetensors}}
"""

import json
import sys
from bisect import bisect_left
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Cell = tuple[int, int]
Message = dict[str, Any]
Vector = NDArray[np.float32]

DIRECTIONS = "NESW"
OFFSETS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0), ".": (0, 0)}
FLAGS = {"berkeley": [0, 0, 1, 1, 0, 0], "pacbuzz": [0, 0, 0, 0, 0, 1]}
EDGES = [
    [0, 1, 2, 3, 5, 7, 10, 14, 19, 25, 32, 40, 50, 62, 76, 92, 110, 130, 155, 185, 220],
    [0, 1, 2, 3],
    [1, 2],
    [0, 3, 10, 25, 50, 75, 100, 125],
    [0, 1, 2, 3],
    [0, 1, 2, 3, 5, 7, 10, 13, 17, 21, 26, 31, 36, 42, 50],
]


def load(path: str) -> list[tuple[Vector, Vector]]:
    """The weights and biases of each layer."""
    with safe_open(path, "np") as file:
        if (name := (file.metadata() or {}).get("input")) != "window":
            sys.exit(f"{path}: its input is {name}, and this script plays only window")
        return [
            (file.get_tensor(f"layers.{i}.weight"), file.get_tensor(f"layers.{i}.bias"))
            for i in range(len(file.keys()) // 2)
        ]


def floor_of(maze: list[str]) -> set[Cell]:
    """The cells that are neither wall nor ghost house: the doors and what lies behind them."""

    def cells(symbols: str) -> set[Cell]:
        return {(x, y) for y, row in enumerate(maze) for x, c in enumerate(row) if c in symbols}

    def flood(reached: set[Cell], within: set[Cell]) -> set[Cell]:
        for x, y in (queue := list(reached)):
            near = {((x + i) % len(maze[0]), (y + j) % len(maze)) for i, j in OFFSETS.values()}
            queue += (near & within) - reached
            reached |= near & within
        return reached

    passable = cells(" _.oPG1234")
    return passable - flood(cells("-"), passable - flood(cells("P"), passable))


def one_hot(value: int, edges: list[int]) -> list[bool]:
    return [i == bisect_left(edges, value) for i in range(len(edges) + 1)]


def status(rules: str, now: Message, hunger: int, move: str) -> list[int]:
    """The first 70 features."""
    scared = [ghost["scared"] for ghost in now["ghosts"] if ghost and ghost["scared"]]
    fright = max(scared, default=0) if rules == "berkeley" or not scared else now["power"]
    counts = now["pellets_left"], now["power_pellets_left"], now["lives"], hunger, len(scared)
    codes = [bit for code in map(one_hot, [*counts, fright], EDGES) for bit in code]
    ahead = np.dot(OFFSETS[move], OFFSETS[now["heading"]])  # 1 straight on, 0 sideways, -1 back
    kind = 3 if move == "." else 1 - ahead
    return [*codes, *FLAGS[rules], *(kind == i for i in range(4))]


def picture(floor: set[Cell], now: Message, move: str) -> Vector:
    """The window and the coarse grid, turned so that the move points north."""
    turns = max(DIRECTIONS.find(now["heading"] if move == "." else move), 0)
    window, coarse = np.zeros((9, 11, 11), np.float32), np.zeros((4, 7, 7), np.float32)

    def mark(channel: int, x: int, y: int) -> None:
        x, y = x - now["pacman"][0], y - now["pacman"][1]
        for _ in range(turns):
            x, y = y, -x
        if max(abs(x), abs(y)) <= 5:
            window[channel, y + 5, x + 5] += 1
        if channel > 0:
            column, row = (bisect_left([-9, -4, -1, 0, 3, 8], d) for d in (x, y))
            coarse[min(channel - 1, 3), row, column] += 1

    items = {tuple(at): c for c, key in [(1, "pellets"), (2, "power_pellets")] for at in now[key]}
    for x, y in floor:
        mark(items.get((x, y), 0), x, y)
    for ghost in now["ghosts"]:
        if ghost and (ghost["scared"] or ghost["dangerous"]):
            heading = ghost["heading"]
            channel = 8 if heading == "." else 4 + (DIRECTIONS.index(heading) - turns) % 4
            leaving = np.subtract(ghost["at"], np.mod(ghost["at"], 1) * OFFSETS[heading])
            mark(3 if ghost["scared"] else channel, *leaving.astype(int))
    return np.concatenate([window.ravel(), coarse.ravel() ** 0.25])


def logit(layers: list[tuple[Vector, Vector]], x: Vector) -> float:
    for weight, bias in layers[:-1]:
        x = np.maximum(x @ weight + bias, 0)
    weight, bias = layers[-1]
    return float((x @ weight + bias)[0])


def is_fed(before: Message, now: Message) -> bool:
    """Whether Pac-Man has just eaten, or begun a life."""
    counts = "pellets_left", "power_pellets_left", "lives", "level"
    return now["score"] > before["score"] or any(now[key] != before[key] for key in counts)


def main() -> None:
    layers = load(sys.argv[1])
    before: Message = {}
    hunger = 0
    for now in map(json.loads, sys.stdin):
        if now["type"] == "start":
            if now["sight"] != "full" or now["rules"] not in FLAGS:
                sys.exit("this script needs full sight, and berkeley or pacbuzz rules")
            rules, floors = now["rules"], [floor_of(maze) for maze in now["mazes"]]
            print("ready", flush=True)
            continue
        before, hunger = now, 0 if now["step"] == 0 or is_fed(before, now) else hunger + 1
        logits = {}
        for move in now["legal"]:
            x = [*status(rules, now, hunger, move), *picture(floors[now["level"]], now, move)]
            logits[move] = logit(layers, np.array(x, np.float32))
        best = max(logits, key=logits.__getitem__)
        print(json.dumps({"move": best, "values": logits}), flush=True)


if __name__ == "__main__":
    main()
