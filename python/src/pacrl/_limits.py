"""Gymnasium's ``max_episode_steps``, as the game's own step limit."""

from types import FrameType
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from pacrl._games import GameOptions


def limit_of_make(caller: FrameType) -> Any:
    """Return the ``max_episode_steps`` of the caller, if that is ``gymnasium.make``.

    ``make`` tells only its ``TimeLimit`` wrapper, which can neither lift the game's default limit
    nor set the outcome. Registering the default instead would cut short a larger ``max_steps``.
    """
    if caller.f_code is not gymnasium.make.__code__:
        return None
    given = caller.f_locals["max_episode_steps"]
    registered = getattr(caller.f_locals.get("env_spec"), "max_episode_steps", None)
    return registered if given is None else given


def with_limit(options: GameOptions, max_episode_steps: int | None) -> GameOptions:
    """Let ``max_episode_steps`` replace the default. If ``max_steps`` is given, the lower holds."""
    if max_episode_steps is None:
        return options
    limits = [options.get("max_steps"), 0 if max_episode_steps == -1 else max_episode_steps]
    return options | GameOptions(max_steps=min(filter(None, limits), default=None))


class TimeLimit:
    """Gymnasium's wrapper for many games. Unlike the game, it flags a win on the last step too."""

    def __init__(self, limit: int, count: int, mode: AutoresetMode) -> None:
        self._limit, self._mode = limit, mode
        self._steps = np.zeros(count, np.int64)
        self._ended: NDArray[np.bool_] = np.zeros(count, np.bool_)

    def begin(self, mask: NDArray[np.bool_], steps: ArrayLike, ended: NDArray[np.bool_]) -> None:
        """Set the step counts of the games that were reset or given a state."""
        self._steps[mask], self._ended = steps, ended

    def step(self, ended: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Count a step, and return which games ended in it at the limit."""
        self._steps += 1
        if self._mode == AutoresetMode.NEXT_STEP:
            self._steps[self._ended] = 0
        truncated, self._ended = ended & (self._steps >= self._limit), ended.copy()
        if self._mode == AutoresetMode.SAME_STEP:
            self._steps[ended] = 0
        return truncated
