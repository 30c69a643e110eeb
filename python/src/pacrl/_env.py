"""The single environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from typing_extensions import Unpack

from pacrl import _games
from pacrl._games import GameOptions, Games, Observation, Results


class PacmanEnv(gymnasium.Env[Observation, np.int64 | int], EzPickle):
    """One game of Pac-Man. The actions are north, east, south, west and stop.

    ``info`` has the ``score``, the ``outcome`` and the ``action_mask``. A seed gives the episode
    that it gives in Go. A copy or a pickle is a new environment with the same options.
    """

    metadata = {"render_modes": _games.RENDER_MODES, "render_fps": _games.RENDER_FPS}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **options: Unpack[GameOptions]) -> None:
        EzPickle.__init__(self, render_mode, **options)
        self._games = Games(1, "never", 1, render_mode, options)
        self._mask: NDArray[np.bool_] | None = None
        self.render_mode = render_mode
        self.observation_space = self._games.space
        self.observation_labels = self._games.labels
        self.action_space = gymnasium.spaces.Discrete(_games.ACTIONS)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start the seed's episode, or with no seed the next one that follows from the last."""
        super().reset(seed=seed)
        results = self._games.reset(None if seed is None else [seed], self.np_random)
        return results.observations[0], self._info(results)

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make a move. One into a wall counts as stop, and a finished game stays as it is."""
        results = self._games.step(action)
        outcome = int(results.outcomes[0])
        terminated, truncated = outcome in (_games.WON, _games.LOST), outcome == _games.TIMEOUT
        reward = float(results.rewards[0])
        return results.observations[0], reward, terminated, truncated, self._info(results)

    def _info(self, results: Results) -> dict[str, Any]:
        self._mask = results.masks[0].astype(np.bool_)
        return {
            "score": int(results.scores[0]),
            "outcome": _games.OUTCOMES[results.outcomes[0]],
            "action_mask": results.masks[0],
        }

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now, under the name that maskable learners look for."""
        if self._mask is None:
            raise ResetNeeded("call reset before action_masks")
        return self._mask

    def render(self) -> Any:
        """Return the picture that ``render_mode`` asks for."""
        return self._games.picture(0) if self.render_mode else None

    def close(self) -> None:
        """End the server."""
        self._games.close()
