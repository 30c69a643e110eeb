"""Train Stable-Baselines3's CnnPolicy on planes, with a network that suits a small maze."""

import argparse

import gymnasium
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import Tensor, nn

import pacrl  # noqa: F401


class MazeCNN(BaseFeaturesExtractor):
    """Keeps every cell. The default network is for Atari, and needs at least 36 by 36."""

    def __init__(self, space: gymnasium.spaces.Box, features_dim: int = 128) -> None:
        super().__init__(space, features_dim)
        planes, height, width = space.shape
        self.layers = nn.Sequential(
            nn.Conv2d(planes, 16, kernel_size=3, padding=1),
            nn.ReLU(),
            nn.Conv2d(16, 16, kernel_size=3, padding=1),
            nn.ReLU(),
            nn.Flatten(),
            nn.Linear(16 * height * width, features_dim),
            nn.ReLU(),
        )

    def forward(self, planes: Tensor) -> Tensor:
        return self.layers(planes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maze", default="small")
    parser.add_argument("--steps", type=int, default=100_000)
    args = parser.parse_args()

    game = {"maze": args.maze, "rules": "berkeley", "shaping": {"points": 0.01}}
    with gymnasium.make("pacrl/Pacman-v0", observation="planes", **game) as env:
        network = {"features_extractor_class": MazeCNN}
        PPO("CnnPolicy", env, n_steps=128, policy_kwargs=network, verbose=1).learn(args.steps)


if __name__ == "__main__":
    main()
