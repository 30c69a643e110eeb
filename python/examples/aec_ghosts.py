"""Ghosts that walk towards the team's last sighting, against a built-in Pac-Man, in PettingZoo."""

import numpy as np

from pacrl.aec import PacmanAECEnv

OFFSETS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1), (0, 0)])  # the y and x of each action
GAMES = 20

env = PacmanAECEnv(maze="small", pacman="greedy", share=True, delay=2, max_steps=300)
plane = env.observation_labels["ghost_0"].index
catches = 0
for seed in range(GAMES):
    env.reset(seed=seed)
    random, targets = np.random.default_rng(seed), {}
    for agent in env.agent_iter():
        view, reward, terminated, truncated, info = env.last()
        if terminated or truncated:
            env.step(None)
            continue
        board, costs = view["observation"], random.random(len(OFFSETS))
        for name in ("shared pacman", "pacman"):  # its own sighting is the newer
            for cell in np.argwhere(board[plane(name)]):
                targets[agent] = cell
        if agent in targets:
            here = np.argwhere(board[plane("self")])[0]
            costs += np.abs(here + OFFSETS - targets[agent]).sum(axis=1)
        env.step(np.argmin(np.where(view["action_mask"], costs, np.inf)))
    catches += info["outcome"] == "lost"
env.close()
print(f"The ghosts caught Pac-Man in {catches} of {GAMES} games.")
