"""An outside agent: it keeps away from ghosts and makes for the nearest pellet in sight."""

import json
import math
import random
import sys

OFFSETS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0), ".": (0, 0)}
for message in map(json.loads, sys.stdin):
    if message["type"] == "start":
        random.seed(message["seed"])
        print("ready", flush=True)
        continue
    ghosts = [ghost["at"] for ghost in message["ghosts"] if ghost and ghost["dangerous"]]
    values = {}
    for move in message["legal"]:
        to = [at + step for at, step in zip(message["pacman"], OFFSETS[move], strict=True)]
        food = min((math.dist(to, pellet) for pellet in message["pellets"]), default=0)
        values[move] = random.random() - food - 100 * any(math.dist(to, at) < 2 for at in ghosts)
    print(max(values, key=lambda move: values[move]), flush=True)
