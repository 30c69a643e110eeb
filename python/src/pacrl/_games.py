"""A batch of games on a server: the requests, and the layout of the replies."""

import json
import os
import struct
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypedDict

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from pacrl._server import Server

ACTIONS = 5
OUTCOMES = np.array(["running", "won", "lost", "timeout"], dtype=object)
RUNNING, WON, LOST, TIMEOUT = range(len(OUTCOMES))
RENDER_MODES = ["rgb_array", "ansi"]
RENDER_FPS = 10

_COUNTS = struct.Struct("=II")

Observation = NDArray[np.float32]
Picture = NDArray[np.uint8] | str


class GameOptions(TypedDict, total=False):
    """The keyword arguments that both environments take."""

    maze: str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
    """A built-in name, a file, a maze's text, or a list of them as levels."""
    rules: str | Mapping[str, Any]
    """A rule set's name, or changes to one, such as ``{"base": "berkeley", "lives": 3}``."""
    sight: str | int | None
    """``"full"``, ``"corridor"`` or a radius. ``None`` keeps the rule set's."""
    observation: Literal["vector", "planes"]
    max_steps: int | None
    """The steps after which an episode is truncated. ``None`` or 0 means never."""
    shaping: Mapping[str, float] | None
    """The reward's weights: points, step, pellet, power_pellet, ghost, death and clear."""
    render_view: Literal["board", "pacman"]
    """Whether pictures show the whole board, or what Pac-Man sees."""
    cell_size: int
    """The side of a cell in pictures, in pixels."""
    program: str | os.PathLike[str] | None
    """The ``pacrl`` program. ``None`` means ``$PACRL``, or else the one on ``PATH``."""


_DEFAULTS = GameOptions(
    maze="classic",
    rules="pacbuzz",
    sight=None,
    observation="vector",
    max_steps=5000,
    shaping=None,
    render_view="board",
    cell_size=16,
    program=None,
)


class Results(NamedTuple):
    """The reply to a reset or a step. The final rows are those of games that reset in it."""

    rewards: NDArray[np.float64]
    scores: NDArray[np.int64]
    observations: Observation
    final_observations: Observation
    masks: NDArray[np.int8]
    final_masks: NDArray[np.int8]
    outcomes: NDArray[np.uint8]


class Games:
    """Games that are stepped together."""

    def __init__(
        self, count: int, autoreset: str, workers: int, render_mode: str | None, given: GameOptions
    ) -> None:
        if unknown := sorted(given.keys() - _DEFAULTS.keys()):
            raise TypeError(f"unknown option {unknown[0]!r} (valid: {', '.join(_DEFAULTS)})")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode is {render_mode!r}, but must be one of {RENDER_MODES}")
        options = _DEFAULTS | given
        maze = options["maze"]
        self._request = _to_json(
            mazes=[maze] if isinstance(maze, str | os.PathLike) else maze,
            rules=options["rules"],
            sight=options["sight"],
            observation=options["observation"],
            max_steps=options["max_steps"],
            shaping=options["shaping"],
            games=count,
            autoreset=autoreset,
            workers=workers,
        )
        self._count, self._options, self._render_mode = count, options, render_mode
        facts = self._open()
        self.space = spaces.Box(facts["low"], facts["high"], facts["shape"], np.float32)
        self.labels: list[str] = facts["labels"]
        if render_mode:
            try:
                self.picture(0)  # refuses bad picture options now, not after hours of training
            except ValueError:
                self.close()
                raise

    def _open(self) -> Any:
        self._server, self._started = Server(self._options["program"]), False
        try:
            facts = self._server.ask(b"O", self._request, json.loads)
        except ValueError:
            self.close()
            raise
        # The server sends only the numbers that differ from these.
        self._observations = np.zeros((self._count, *facts["shape"]), np.float32)
        return facts

    def reset(self, seeds: Sequence[int] | None, random: np.random.Generator) -> Results:
        """Start an episode in each game: with no seeds its next one, or at first a random one."""
        if self._server.interrupted:
            self._open()
        if seeds is None:
            seeds = [] if self._started else random.integers(2**53, size=self._count).tolist()
        elif len(seeds) != self._count:
            raise ValueError(f"there are {len(seeds)} seeds for {self._count} games")
        for seed in seeds:
            if not isinstance(seed, int | np.integer) or not 0 <= int(seed) < 2**64:
                raise ValueError(f"a seed must be a whole number from 0 to 2**64 - 1, not {seed!r}")
        results = self._server.ask(b"R", np.array(seeds, np.uint64).tobytes(), self._read)
        self._started = True
        return results

    def step(self, actions: ArrayLike) -> Results:
        """Make a move in each game."""
        if not self._started:
            raise ResetNeeded("call reset before step")
        moves = np.asarray(actions)
        if moves.size != self._count:
            raise ValueError(f"there are {moves.size} actions for {self._count} games")
        if moves.dtype.kind not in "iu" or moves.astype(np.uint64).max() >= ACTIONS:
            raise ValueError(f"an action is a whole number from 0 to {ACTIONS - 1}: {actions!r}")
        return self._server.ask(b"S", moves.astype(np.uint8).tobytes(), self._read)

    def _read(self, reply: bytes) -> Results:
        changes, finals = _COUNTS.unpack_from(reply)
        games, shape, offset = self._count, self.space.shape, _COUNTS.size

        def take(dtype: type[np.generic], *shape: int) -> NDArray[Any]:
            nonlocal offset
            part: NDArray[Any] = np.ndarray(shape, dtype, reply, offset)
            offset += part.nbytes
            return part

        rewards, scores = take(np.float64, games), take(np.int64, games)
        indices = take(np.uint32, changes).astype(np.intp)
        self._observations.reshape(-1)[indices] = take(np.float32, changes)
        return Results(
            rewards=rewards.copy(),
            scores=scores.copy(),
            # On some AMD processors, glibc makes copy() ten times as slow as this.
            observations=self._observations * np.float32(1),
            final_observations=take(np.float32, finals, *shape).copy(),
            masks=take(np.int8, games, ACTIONS).copy(),
            final_masks=take(np.int8, finals, ACTIONS),
            outcomes=take(np.uint8, games),
        )

    def picture(self, game: int) -> Picture:
        """Draw a game as text, or as height by width by RGB."""
        text = self._render_mode == "ansi"
        view, cell_size = self._options["render_view"], self._options["cell_size"]
        request = _to_json(game=game, view=view, text=text, cell_size=cell_size)
        if text:
            return self._server.ask(b"P", request, bytes.decode)
        return self._server.ask(b"P", request, _read_image)

    def close(self) -> None:
        """End the server."""
        self._server.interrupted = False  # so that reset does not start another
        self._server.close()


def _read_image(reply: bytes) -> NDArray[np.uint8]:
    height, width = _COUNTS.unpack_from(reply)
    return np.frombuffer(reply, np.uint8, offset=_COUNTS.size).reshape(height, width, 3).copy()


def _to_json(**request: object) -> bytes:
    return json.dumps(request, default=_plain, allow_nan=False).encode()


def _plain(value: object) -> object:
    """Convert what sweeps and config libraries hand over in place of plain values."""
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence):
        return list(value)
    raise TypeError(f"{value!r} cannot be the value of an option")
