"""Clone an agent from its games (behavioural cloning), with NumPy alone.

pacrl run python/examples/clone.yaml --out results/clone
pacrl export results/clone --agent mcts --observation planes --out mcts.npz
python python/examples/clone.py mcts.npz
"""

import argparse
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacrl import PacmanVectorEnv

Array = NDArray[Any]

RADIUS, HIDDEN, BATCH, LEARNING_RATE = 5, 64, 128, 2e-3
PACMAN_PLANE = 5
SHOWN_PLANES = [0, 2, 3, 6, 7, 8, 10]  # walls, food, ghosts and headings
MOVES = 4  # the clone never stops


def describe_moves(planes: Array) -> Array:
    """Give each move the cells around Pac-Man, turned so that the move points north."""
    count, _, _, width = planes.shape
    y, x = np.divmod(planes[:, PACMAN_PLANE].reshape(count, -1).argmax(1), width)
    padded = np.pad(planes[:, SHOWN_PLANES], [(0, 0), (0, 0), (RADIUS, RADIUS), (RADIUS, RADIUS)])
    windows = np.lib.stride_tricks.sliding_window_view(padded, (2 * RADIUS + 1,) * 2, (2, 3))
    around = windows[np.arange(count), :, y, x]
    turned = [np.rot90(around, move, (2, 3)) for move in range(MOVES)]
    return np.stack(turned, 1).reshape(count * MOVES, -1)


class Policy:
    """One hidden layer scores each move, and a softmax over the legal ones chooses."""

    def __init__(self, random: np.random.Generator) -> None:
        inputs = len(SHOWN_PLANES) * (2 * RADIUS + 1) ** 2
        shapes = [(inputs, HIDDEN), (HIDDEN,), (HIDDEN,)]
        self.weights = [random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
        self.mean_squares = [np.zeros_like(weight) for weight in self.weights]

    def forward(self, planes: Array, masks: Array) -> tuple[Array, Array, Array]:
        first, bias, last = self.weights
        inputs = describe_moves(planes)
        hidden = np.maximum(inputs @ first + bias, 0)
        logits = np.where(masks[:, :MOVES], (hidden @ last).reshape(-1, MOVES), -1e9)
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return inputs, hidden, odds / odds.sum(1, keepdims=True)

    def act(self, planes: Array, masks: Array) -> Array:
        return self.forward(planes, masks)[2].argmax(1)

    def learn(self, planes: Array, masks: Array, actions: Array, rate: float) -> None:
        """Take a step of RMSprop down the cross-entropy."""
        inputs, hidden, error = self.forward(planes, masks)
        error[np.arange(len(actions)), actions] -= 1
        d_logits = error.ravel() / len(actions)
        d_hidden = np.outer(d_logits, self.weights[2]) * (hidden > 0)
        gradients = [inputs.T @ d_hidden, d_hidden.sum(0), hidden.T @ d_logits]
        for weight, square, gradient in zip(
            self.weights, self.mean_squares, gradients, strict=True
        ):
            square += 0.01 * (gradient**2 - square)
            weight -= rate * gradient / (np.sqrt(square) + 1e-4)


def play(policy: Callable[[Array, Array], Array], args: argparse.Namespace) -> str:
    envs = PacmanVectorEnv(
        args.games, maze=args.maze, rules=args.rules, observation="planes", max_steps=300
    )
    planes, info = envs.reset(seed=args.seed)
    outcomes, scores = info["outcome"], info["score"]
    while (running := outcomes == "running").any():
        planes, _, _, _, info = envs.step(policy(planes, info["action_mask"]))
        outcomes[running], scores[running] = info["outcome"][running], info["score"][running]
    envs.close()
    return f"won {sum(outcomes == 'won')} of {args.games}, mean score {scores.mean():.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("dataset", help="an .npz file of planes")
    parser.add_argument("--maze", default="small", help="where the clone plays")
    parser.add_argument("--rules", default="berkeley")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    with np.load(args.dataset) as data:
        if data["observation_layout"] != "planes":
            parser.error("export the dataset with --observation planes")
        names = "observations", "masks", "actions", "rewards", "episodes"
        planes, masks, actions, rewards, episodes = (data[name] for name in names)
    games = len(np.unique(episodes))
    print(f"teacher: {len(actions)} steps of {games} games, mean score {rewards.sum() / games:.0f}")

    # Whole games are held out, since neighbouring steps are much alike.
    held_out = episodes % 10 == episodes[0] % 10
    training = np.flatnonzero(~held_out & (actions < MOVES))
    random = np.random.default_rng(args.seed)
    clone = Policy(random)
    for epoch in range(args.epochs):
        rate = LEARNING_RATE * (1 - epoch / args.epochs)
        for rows in np.array_split(random.permutation(training), 1 + len(training) // BATCH):
            clone.learn(planes[rows], masks[rows], actions[rows], rate)

    def guess(_: Array, masks: Array) -> Array:
        return (random.random((len(masks), MOVES)) * masks[:, :MOVES]).argmax(1)

    for name, policy in {"random": guess, "clone": clone.act}.items():
        agreement = np.mean(policy(planes[held_out], masks[held_out]) == actions[held_out])
        print(f"{name}: agrees on {agreement:.1%} of held-out moves, {play(policy, args)}")


if __name__ == "__main__":
    main()
