"""Measure the steps a second that reach Python, with random actions on the classic maze."""

import argparse
import statistics
import time

import numpy as np
from gymnasium.vector import AutoresetMode

from pacrl import PacmanVectorEnv


def measure(envs: PacmanVectorEnv, steps: int) -> list[float]:
    """Return the rates of nine rounds."""
    actions = np.random.default_rng(0).integers(4, size=(steps, envs.num_envs))
    envs.reset(seed=0)
    rates = []
    for _ in range(9):
        start = time.perf_counter()
        for row in actions:
            envs.step(row)
        rates.append(actions.size / (time.perf_counter() - start))
    return rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--envs", type=int, default=256)
    parser.add_argument("--steps", type=int, default=500, help="steps of the batch in a round")
    parser.add_argument("--rules", nargs="+", default=["pacbuzz", "berkeley", "pacbot", "arcade"])
    parser.add_argument("--observation", default="vector")
    args = parser.parse_args()
    for rules in args.rules:
        for mode in (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP):
            envs = PacmanVectorEnv(
                args.envs, autoreset_mode=mode, rules=rules, observation=args.observation
            )
            rates = measure(envs, args.steps)
            envs.close()
            median = statistics.median(rates)
            print(
                f"{rules:9} {mode.value:9} median {median:11,.0f} steps/s, best {max(rates):,.0f}"
            )


if __name__ == "__main__":
    main()
