"""The vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from pacrl import _games
from pacrl._games import GameOptions, Games, Observation, Results

_AUTORESETS = {AutoresetMode.NEXT_STEP: "next-step", AutoresetMode.SAME_STEP: "same-step"}


class PacmanVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games in one server. It plays as a ``SyncVectorEnv`` of ``PacmanEnv`` does.

    ``workers`` is the most cores to use, or 0 for all. ``max_episode_steps`` is Gymnasium's name
    for ``max_steps``.
    """

    metadata = {  # noqa: RUF012
        "render_modes": _games.RENDER_MODES,
        "render_fps": _games.RENDER_FPS,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        workers: int = 0,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **options: Unpack[GameOptions],
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        if mode not in _AUTORESETS:
            raise ValueError(f'for {mode}, use make_vec(..., vectorization_mode="sync")')
        if max_episode_steps is not None:
            options["max_steps"] = max_episode_steps
        self._games = Games(num_envs, _AUTORESETS[mode], workers, render_mode, options)
        self.metadata = self.metadata | {"autoreset_mode": mode}
        self.num_envs, self.render_mode = num_envs, render_mode
        self.observation_labels = self._games.labels
        self.single_observation_space = self._games.space
        self.single_action_space = Discrete(_games.ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode in every game. Game ``i`` gets ``seed + i``, or ``seed[i]``."""
        if options and "reset_mask" in options:
            raise ValueError('for reset_mask, use make_vec(..., vectorization_mode="sync")')
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        results = self._games.reset(seed, self.np_random)
        return results.observations, _info(results.scores, results.outcomes, results.masks)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Make a move in every game. The arrays returned are the caller's to keep or change."""
        results = self._games.step(actions)
        ended, truncated = results.outcomes != _games.RUNNING, results.outcomes == _games.TIMEOUT
        if len(results.final_observations):
            info = _info_after_resets(results, ended)
        else:
            info = _info(results.scores, results.outcomes, results.masks)
        return results.observations, results.rewards, ended ^ truncated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        """Return each game's picture."""
        if not self.render_mode:
            return None
        return tuple(self._games.picture(game) for game in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        """End the server."""
        if hasattr(self, "_games"):  # Gymnasium also closes an environment that failed to start
            self._games.close()


def _info(
    scores: NDArray[np.int64],
    outcomes: NDArray[np.uint8],
    masks: NDArray[np.int8],
    present: NDArray[np.bool_] | None = None,
) -> dict[str, Any]:
    """Follow Gymnasium's form, in which ``_key`` says for which games ``key`` is present."""
    if present is None:
        present = np.ones(len(scores), np.bool_)
    return {
        "score": scores,
        "_score": present,
        "outcome": _games.OUTCOMES.take(outcomes),
        "_outcome": present.copy(),
        "action_mask": masks,
        "_action_mask": present.copy(),
    }


def _info_after_resets(results: Results, ended: NDArray[np.bool_]) -> dict[str, Any]:
    """Tell of the new episodes, and keep the end of the old ones under the ``final`` keys."""
    final_observations = np.empty(len(ended), object)
    games = ended.nonzero()[0]
    for game, observation in zip(games.tolist(), results.final_observations, strict=True):
        final_observations[game] = observation
    final_masks = np.zeros(results.masks.shape, np.int8)
    final_masks[games] = results.final_masks
    scores = results.scores.copy()
    scores[games] = 0
    return _info(scores, np.zeros(len(ended), np.uint8), results.masks) | {
        "final_obs": final_observations,
        "_final_obs": ended,
        "final_info": _info(results.scores, results.outcomes, final_masks, ended.copy()),
        "_final_info": ended.copy(),
    }
