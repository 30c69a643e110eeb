"""Train Stable-Baselines3's PPO on a small maze, and compare it with random play."""

import argparse
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

from pacrl import GameOptions, PacmanVectorEnv

# Rewards near 1 suit a value network far better than hundreds of points do.
SHAPING = {"points": 0, "step": -0.01, "pellet": 0.1, "death": -1, "clear": 2}
TEST_SEED = 1_000_000  # far from the seeds that training starts with


class Adapter(VecEnv):
    """Shows the vector environment as Stable-Baselines3's own kind."""

    def __init__(self, count: int, game: GameOptions) -> None:
        self.envs = PacmanVectorEnv(count, autoreset_mode=AutoresetMode.SAME_STEP, **game)
        super().__init__(count, self.envs.single_observation_space, self.envs.single_action_space)

    def reset(self) -> NDArray[Any]:
        observations, _ = self.envs.reset(seed=self._seeds[0])
        self._reset_seeds()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.envs.step(self.actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for i in np.flatnonzero(terminated | truncated):
            infos[i] = {
                "terminal_observation": info["final_obs"][i],
                "TimeLimit.truncated": truncated[i],
                "is_success": info["final_info"]["outcome"][i] == "won",
            }
        return observations, rewards, terminated | truncated, infos

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise NotImplementedError("the games are not Python objects")

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> list[Any]:
        raise NotImplementedError("the games are not Python objects")


def train(game: GameOptions, steps: int, seed: int) -> PPO:
    envs = VecMonitor(Adapter(128, game | GameOptions(shaping=SHAPING)))
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=64,
        batch_size=512,
        n_epochs=3,
        learning_rate=lambda left: 2e-3 * left,
        gamma=0.97,
        gae_lambda=0.9,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=seed,
        device="cpu",
        verbose=1,
    )
    model.learn(steps, log_interval=25)
    envs.close()
    return model


def evaluate(name: str, policy: Callable[..., Any], game: GameOptions, seed: int) -> None:
    """Play one episode in each of 1,000 games. Taking the first to end would favour short ones."""
    envs = PacmanVectorEnv(1000, **game)
    observations, info = envs.reset(seed=seed)
    outcomes, scores = info["outcome"], info["score"]
    while (running := outcomes == "running").any():
        observations, _, _, _, info = envs.step(policy(observations, info["action_mask"]))
        outcomes[running], scores[running] = info["outcome"][running], info["score"][running]
    envs.close()
    print(f"{name}: won {sum(outcomes == 'won')} of {len(scores)}, mean score {scores.mean():.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maze", default="small")
    parser.add_argument("--steps", type=int, default=4_000_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", help="a file for the trained model, such as ppo.zip")
    args = parser.parse_args()
    torch.set_num_threads(1)

    game = GameOptions(maze=args.maze, rules="berkeley", max_steps=300)
    model = train(game, args.steps, args.seed)
    if args.save:
        model.save(args.save)
    random, seed = np.random.default_rng(args.seed), TEST_SEED + 1000 * args.seed
    evaluate("random", lambda _, masks: (random.random(masks.shape) * masks).argmax(1), game, seed)
    evaluate("PPO", lambda observations, _: model.predict(observations)[0], game, seed)


if __name__ == "__main__":
    main()
