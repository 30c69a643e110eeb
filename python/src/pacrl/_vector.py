"""The vector environment."""

import copy
import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from pacrl import _games, _limits
from pacrl._games import GameOptions, Games, Observation, Results

_AUTORESETS = {
    AutoresetMode.NEXT_STEP: "next-step",
    AutoresetMode.SAME_STEP: "same-step",
    AutoresetMode.DISABLED: "never",
}
_TIMEOUT = np.array(_games.TIMEOUT, np.uint8)  # quicker to compare with than an int


class PacmanVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games in one server. It plays as a ``SyncVectorEnv`` of ``PacmanEnv`` does.

    ``workers`` is the most cores to use, or 0 for all. ``max_episode_steps`` acts as it does in
    ``gymnasium.make``. A copy or a pickle plays on from the same states, in a server of its own.

    With ``copy=False`` every call returns the same read-only array of observations, which the
    next call overwrites. That is faster, and for planes many times as fast.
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
        copy: bool = True,
        **options: Unpack[GameOptions],
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        options = _limits.with_limit(options, max_episode_steps)
        self._games = Games(num_envs, _AUTORESETS[mode], workers, render_mode, options, copy)
        self._time_limit = None
        if max_episode_steps and max_episode_steps == options["max_steps"]:
            self._time_limit = _limits.TimeLimit(max_episode_steps, num_envs, mode)
        self.metadata = self.metadata | {"autoreset_mode": mode}
        self.num_envs, self.render_mode = num_envs, render_mode
        self.observation_labels = self._games.labels
        self.single_observation_space = self._games.space
        self.single_action_space = Discrete(_games.ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode in every game, or in those of ``options["reset_mask"]``.

        Game ``i`` gets ``seed + i``, or ``seed[i]``. With ``None`` it goes on to its next episode.
        """
        _games.check_reset_options(options, "reset_mask")
        mask = np.array((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have {self.num_envs} bools, not {mask!r}")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        results = self._games.reset([None] * self.num_envs if seed is None else seed, self, mask)
        return self._begin(results, mask, 0)

    def get_state(self) -> list[str]:
        """Return each game's true state as JSON, with the seed and all that is out of sight."""
        return self._games.get_states()

    def set_state(self, states: Sequence[str | None]) -> tuple[Observation, dict[str, Any]]:
        """Play on from a state for each game, or ``None`` to leave it. It returns as ``reset``."""
        results = self._games.set_states(states, self)
        mask = np.array([state is not None for state in states])
        steps = [json.loads(state)["steps"] for state in states if state and self._time_limit]
        return self._begin(results, mask, steps)

    def _begin(
        self, results: Results, mask: NDArray[np.bool_], steps: ArrayLike
    ) -> tuple[Observation, dict[str, Any]]:
        self.closed = False
        if self._time_limit:
            self._time_limit.begin(mask, steps, results.outcomes != _games.RUNNING)
        info = _info(results.scores * mask, results.outcomes, results.masks * mask[:, None], mask)
        info["outcome"][~mask] = None
        return results.observations, info

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Make a move in every game. The arrays are the caller's, but see ``copy``."""
        results = self._games.step(actions)
        ended, truncated = results.outcomes.astype(np.bool_), results.outcomes == _TIMEOUT
        if len(results.final_observations):
            info = _info_after_resets(results, ended)
        else:
            info = _info(results.scores, results.outcomes, results.masks)
        terminated = ended ^ truncated
        if self._time_limit:
            truncated |= self._time_limit.step(ended)
        return results.observations, results.rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now, in a row for each game."""
        return self._games.action_masks()

    def agent_action(
        self,
        agent: str,
        params: Mapping[str, Any] | None = None,
        *,
        load: _games.Path | None = None,
        belief: bool = False,
    ) -> NDArray[np.int64]:
        """Return ``PacmanEnv.agent_action`` for each game."""
        return self._games.agent_actions(agent, params, load, belief)

    def render(self) -> tuple[Any, ...] | None:
        """Return each game's picture."""
        if not self.render_mode:
            return None
        return tuple(self._games.picture(game) for game in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        """End the server. A later ``reset`` starts another."""
        if hasattr(self, "_games"):  # Gymnasium also closes an environment that failed to start
            self._games.close()

    def __copy__(self) -> "PacmanVectorEnv":
        return copy.deepcopy(self)  # a shallow copy would share the games

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, closed=False)  # the copy has a running server


def _info(
    scores: NDArray[np.int64],
    outcomes: NDArray[np.uint8],
    masks: NDArray[np.int8],
    present: NDArray[np.bool_] | None = None,
) -> dict[str, Any]:
    """Follow Gymnasium's form, in which ``_key`` says for which games ``key`` is present."""
    if present is None:
        present = np.empty(len(scores), np.bool_)
        present.fill(True)  # np.ones takes four times as long
    return {
        "score": scores,
        "_score": present,
        "outcome": _games.OUTCOMES.take(outcomes),
        "_outcome": present.copy(),
        "action_mask": masks,
        "_action_mask": present.copy(),
    }


def _info_after_resets(results: Results, ended: NDArray[np.bool_]) -> dict[str, Any]:
    """Describe the new episodes, and keep the end of the old ones under the ``final`` keys."""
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
