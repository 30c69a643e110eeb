"""A game in which Pac-Man and each ghost are agents. It needs no PettingZoo."""

import functools
import json
import os
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from numpy.typing import NDArray
from typing_extensions import Unpack

from pacrl import _games
from pacrl._games import GameOptions, Games

PACMAN = "pacman"
_NOT_FOR_TURNS = {"sample", "part", "sticky", "random_start"}

Observation = dict[str, NDArray[Any]]


class _TurnGame(Games):
    """A server with a game of turns. It draws that game in place of its batch."""

    def __init__(
        self, request: Mapping[str, Any], render_mode: str | None, options: GameOptions
    ) -> None:
        self._turns = _games._to_json(request)
        super().__init__(1, "never", 1, render_mode, options)

    def _open(self) -> Any:
        reply = super()._open()
        try:
            self.ghosts = self._server.ask(b"T", self._turns, json.loads)
        except BaseException:
            self.close()
            raise
        return reply

    def start(self, seed: int) -> Any:
        self._reopen()
        return self._server.ask(b"U", _games._to_json({"seed": seed}), json.loads)

    def move(self, action: int) -> Any:
        return self._server.ask(b"U", _games._to_json({"action": action}), json.loads)

    def observe(self, actor: int) -> bytes:
        return self._server.ask(b"V", bytes([actor]), bytes)


class Turns:
    """All of PettingZoo's AEC contract that its base class does not supply.

    The agents are ``pacman``, ``ghost_0``, ``ghost_1`` and so on, in the engine's order of turns.
    """

    def __init__(
        self,
        render_mode: str | None = None,
        *,
        reverse: bool = False,
        share: bool = False,
        delay: int = 0,
        ghost_rewards: Mapping[str, float] | None = None,
        pacman: str | Mapping[str, Any] | None = None,
        **options: Unpack[GameOptions],
    ) -> None:
        if refused := sorted(_NOT_FOR_TURNS & options.keys()):
            raise TypeError(f"{refused[0]} is an option of the Gymnasium environments only")
        request: dict[str, Any] = {
            "reverse": reverse,
            "share": share,
            "delay": delay,
            "ghost_rewards": ghost_rewards,
            "pacman": _agent_request(pacman),
        }
        self._arguments: dict[str, Any] = {**request, **options, "render_mode": render_mode}
        request |= {key: self._arguments.get(key) for key in ("observation", "shaping")}
        self._game = _TurnGame(request, render_mode, options)
        self.render_mode = render_mode
        self.metadata = {
            "name": "pacrl_v0",
            "render_modes": _games.RENDER_MODES,
            "render_fps": _games.RENDER_FPS,
            "is_parallelizable": False,
        }
        ghosts = self._game.ghosts
        self._actors = [PACMAN] + [f"ghost_{i}" for i in range(ghosts["ghosts"])]
        self.possible_agents = self._actors[0 if pacman is None else 1 :]
        self.observation_labels: dict[str, list[str]] = {}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        for agent in self.possible_agents:
            board, labels = self._game.space, self._game.labels
            if agent != PACMAN:
                board, labels = spaces.Box(0, 1, ghosts["shape"], np.float32), ghosts["labels"]
            mask = spaces.Box(0, 1, (_games.ACTIONS,), np.int8)
            self.observation_labels[agent] = labels
            self.observation_spaces[agent] = spaces.Dict(observation=board, action_mask=mask)
            self.action_spaces[agent] = spaces.Discrete(_games.ACTIONS)
        self.agents: list[str] = []
        self._seeds: np.random.Generator | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's ``observation`` and ``action_mask``."""
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the actions north, east, south, west and stop."""
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the seed's episode, or with no seed one that follows from the last seed given.

        PettingZoo requires that unknown ``options`` be ignored, and there are no others.
        """
        if seed is not None:
            seed = _games._to_uint64(seed)
        if seed is not None or self._seeds is None:
            self._seeds, _ = seeding.np_random(seed)
        reply = self._game.start(int(self._seeds.integers(2**53)) if seed is None else seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._read(reply)

    def step(self, action: np.integer[Any] | int | None) -> None:
        """Move ``agent_selection``. When the game has ended, each agent steps with ``None``."""
        if not self.agents:
            raise ResetNeeded("call reset before step")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._retire(agent, action)
            return
        move = np.asarray(action)
        if move.size != 1 or move.dtype.kind not in "iu" or not 0 <= move.item() < _games.ACTIONS:
            raise ValueError(f"the action of {agent} is a whole number from 0 to 4, not {action!r}")
        reply = self._game.move(move.item())
        self._cumulative_rewards[agent] = 0.0
        self._read(reply)

    def observe(self, agent: str) -> Observation:
        """Return what an agent sees now, whether or not it is its turn."""
        if self._seeds is None:
            raise ResetNeeded("call reset before observe")
        shape = cast(spaces.Dict, self.observation_space(agent))["observation"].shape
        reply = self._game.observe(self._actors.index(agent))
        numbers, mask = reply[: -_games.ACTIONS], reply[-_games.ACTIONS :]
        return {
            "observation": np.frombuffer(numbers, np.float32).reshape(shape or ()).copy(),
            "action_mask": np.frombuffer(mask, np.int8).copy(),
        }

    def render(self) -> Any:
        """Return the picture that ``render_mode`` asks for."""
        return self._game.picture(0) if self.render_mode else None

    def close(self) -> None:
        """End the server. A later ``reset`` starts another."""
        self._game.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """Make a copy or a pickle a new environment with the same arguments."""
        return functools.partial(type(self), **self._arguments), ()

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise ValueError(f"unknown agent {agent!r} (valid: {', '.join(self.possible_agents)})")
        return agent

    def _read(self, reply: Mapping[str, Any]) -> None:
        outcome, paid = reply["outcome"], dict(zip(self._actors, reply["rewards"], strict=True))
        self.rewards = {agent: float(paid[agent]) for agent in self.agents}
        for agent, reward in self.rewards.items():
            self._cumulative_rewards[agent] += reward
        self.terminations = dict.fromkeys(self.agents, outcome in ("won", "lost"))
        self.truncations = dict.fromkeys(self.agents, outcome == "timeout")
        info = {key: reply[key] for key in ("score", "steps", "outcome")}
        self.infos = {agent: dict(info) for agent in self.agents}
        running = outcome == "running"
        self.agent_selection: str = self._actors[reply["turn"]] if running else self.agents[0]

    def _retire(self, agent: str, action: object) -> None:
        if action is not None:
            raise ValueError(f"the game has ended, so the action of {agent} must be None")
        self.agents.remove(agent)
        for table in (self.terminations, self.truncations, self.infos, self._cumulative_rewards):
            del table[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]


def _agent_request(pacman: str | Mapping[str, Any] | None) -> dict[str, Any] | None:
    if pacman is None:
        return None
    request = {"agent": pacman} if isinstance(pacman, str) else dict(pacman)
    if request.get("load"):
        request["load"] = os.path.abspath(request["load"])
    return request | {"params": request.get("params") or {}}
