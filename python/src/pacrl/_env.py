"""The single environment."""

import copy
import dataclasses
import sys
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray
from typing_extensions import Unpack

from pacrl import _games, _limits
from pacrl._games import GameOptions, Games, Observation, Results


class PacmanEnv(gymnasium.Env[Observation, np.int64 | int]):
    """One game of Pac-Man. The actions are north, east, south, west and stop.

    ``info`` has the ``score``, the ``outcome`` and the ``action_mask``. A seed gives the episode
    that it gives in Go. A copy or a pickle plays on from the same state, in a server of its own.
    """

    metadata = {"render_modes": _games.RENDER_MODES, "render_fps": _games.RENDER_FPS}  # noqa: RUF012
    _spec: EnvSpec | None = None

    def __init__(self, render_mode: str | None = None, **options: Unpack[GameOptions]) -> None:
        options = _limits.with_limit(options, _limits.limit_of_make(sys._getframe(1)))
        self._games = Games(1, "never", 1, render_mode, options)
        self.metadata = dict(self.metadata)  # SyncVectorEnv writes to it
        self.render_mode = render_mode
        self.observation_space = self._games.space
        self.observation_labels = self._games.labels
        self.action_space = gymnasium.spaces.Discrete(_games.ACTIONS)

    @property
    def spec(self) -> EnvSpec | None:
        """How the environment was made, with the step limit that wrappers look for."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        if spec and self._games.max_steps:
            spec = dataclasses.replace(spec, max_episode_steps=int(self._games.max_steps))
        elif spec:
            spec = dataclasses.replace(spec, kwargs=spec.kwargs | {"max_steps": None})
        self._spec = spec

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start the seed's episode, or with no seed the next one that follows from the last."""
        _games.check_reset_options(options)
        super().reset(seed=int(seed) if isinstance(seed, np.integer) else seed)
        results = self._games.reset([seed], self)
        return results.observations[0], _info(results)

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make a move. One into a wall counts as stop, and a finished game stays as it is."""
        results = self._games.step(action)
        outcome = int(results.outcomes[0])
        terminated, truncated = outcome in (_games.WON, _games.LOST), outcome == _games.TIMEOUT
        reward = float(results.rewards[0])
        return results.observations[0], reward, terminated, truncated, _info(results)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now, under the name that maskable learners look for."""
        return self._games.action_masks().reshape(-1)

    def agent_action(
        self,
        agent: str,
        params: Mapping[str, Any] | None = None,
        *,
        load: _games.Path | None = None,
        belief: bool = False,
    ) -> int:
        """Return the move that a built-in agent would make, from what Pac-Man sees.

        The arguments are those of an agent in a config. It remembers the episode for as long as
        it is asked at every step, whether or not its moves are played.
        """
        return int(self._games.agent_actions(agent, params, load, belief)[0])

    def get_state(self) -> str:
        """Return the true state as JSON, with the seed and all that is out of sight."""
        return self._games.get_states()[0]

    def set_state(self, state: str) -> tuple[Observation, dict[str, Any]]:
        """Play on from a state of the same mazes and rules. It returns what ``reset`` does."""
        results = self._games.set_states([state], self)
        return results.observations[0], _info(results)

    def render(self) -> Any:
        """Return the picture that ``render_mode`` asks for."""
        return self._games.picture(0) if self.render_mode else None

    def close(self) -> None:
        """End the server. A later ``reset`` starts another."""
        self._games.close()

    def __copy__(self) -> "PacmanEnv":
        return copy.deepcopy(self)  # a shallow copy would share the game

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_games" not in state:  # the first release pickled only the arguments
            state = vars(type(self)(*state["_ezpickle_args"], **state["_ezpickle_kwargs"]))
        vars(self).update(state)


def _info(results: Results) -> dict[str, Any]:
    return {
        "score": int(results.scores[0]),
        "outcome": _games.OUTCOMES[results.outcomes[0]],
        "action_mask": results.masks[0],
    }
