"""Time rounds of the vector environment for the shares command, one for each line of input."""

import json
import sys
import time

import numpy as np

from pacrl import PacmanVectorEnv

GAMES = 256


def now(envs: PacmanVectorEnv, wall: bool) -> int:
    """Return the wall clock, or on Linux the processor time of Python and its server together."""
    if wall or sys.platform != "linux":
        return time.perf_counter_ns()
    server_clock = ~envs._games._server._process.pid << 3 | 2  # as clock_getcpuclockid makes it
    return time.process_time_ns() + time.clock_gettime_ns(server_clock)


def main() -> None:
    random, envs, opened = np.random.default_rng(0), None, None
    for line in sys.stdin:
        rules, options, steps, wall = json.loads(line)
        if envs is None or opened != (rules, options):
            envs, opened = PacmanVectorEnv(GAMES, rules=rules, **options), (rules, options)
            envs.reset(seed=0)
        actions = random.integers(4, size=(steps // GAMES, GAMES))
        before = now(envs, wall)
        for row in actions:
            envs.step(row)
        print(now(envs, wall) - before, flush=True)


if __name__ == "__main__":
    main()
