"""A batch of games on a server: the requests, and the layout of the replies."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol, TypedDict

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from pacrl import _results
from pacrl._results import ACTIONS as ACTIONS
from pacrl._results import COUNTS
from pacrl._results import Observation as Observation
from pacrl._results import Results as Results
from pacrl._server import Server

OUTCOMES = np.array(["running", "won", "lost", "timeout"], dtype=object)
RUNNING, WON, LOST, TIMEOUT = range(len(OUTCOMES))
RENDER_MODES = ["rgb_array", "ansi"]
RENDER_FPS = 10

_KEEP_PLAYING, _NEXT_EPISODE, _USE_SEED = range(3)

Path = str | os.PathLike[str]
Picture = NDArray[np.uint8] | str


class GameOptions(TypedDict, total=False):
    """The keyword arguments that both environments take."""

    maze: Path | Sequence[Path]
    """A built-in name, a file, a maze's text, or a list of them as levels."""
    rules: str | Mapping[str, Any]
    """A rule set's name, or changes to one, such as ``{"base": "berkeley", "lives": 3}``."""
    sight: str | int | None
    """``"full"``, ``"corridor"`` or a radius. ``None`` keeps the rule set's."""
    observation: str
    """``"vector"``, ``"planes"``, ``"window"``, or a window with its radius, as ``"window-3"``."""
    sample: Mapping[str, Any] | None
    """A set of mazes in place of ``maze``, as in a config. Each episode draws one."""
    part: Literal["train", "validate", "test"] | None
    """The part of the sample to play. ``None`` means ``"train"``."""
    sticky: float
    """The probability that Pac-Man repeats his last move, whatever the action."""
    random_start: bool
    max_steps: int | None
    """The steps after which an episode is truncated. ``None`` or 0 means never."""
    shaping: Mapping[str, float] | None
    """The reward's weights: points, step, pellet, power_pellet, ghost, death and clear."""
    render_view: Literal["board", "pacman"]
    """Whether pictures show the whole board, or what Pac-Man sees."""
    cell_size: int
    """The side of a cell in pictures, in pixels."""
    program: Path | None
    """The ``pacrl`` program. ``None`` means ``$PACRL``, or else the one on ``PATH``."""


_DEFAULTS = GameOptions(
    maze="classic",
    rules="pacbuzz",
    sight=None,
    observation="vector",
    sample=None,
    part=None,
    sticky=0.0,
    random_start=False,
    max_steps=5000,
    shaping=None,
    render_view="board",
    cell_size=16,
    program=None,
)


class Seeded(Protocol):
    """A Gymnasium environment, single or vector, as a source of seeds."""

    @property
    def np_random(self) -> np.random.Generator: ...
    @property
    def np_random_seed(self) -> int | None: ...


class Games:
    """Games that are stepped together. A copy or a pickle has their states and its own server."""

    _copy = True  # for a pickle that is older than the option

    def __init__(
        self,
        count: int,
        autoreset: str,
        workers: int,
        render_mode: str | None,
        given: GameOptions,
        copy: bool = True,
    ) -> None:
        if unknown := sorted(given.keys() - _DEFAULTS.keys()):
            raise TypeError(f"unknown option {unknown[0]!r} (valid: {', '.join(_DEFAULTS)})")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode is {render_mode!r}, but must be one of {RENDER_MODES}")
        if given.get("sample") is not None and "maze" in given:
            raise ValueError("give either maze or sample, not both")
        options = _DEFAULTS | given
        maze = options["maze"]
        self._request = {
            "mazes": [maze] if isinstance(maze, str | os.PathLike) else maze,
            "rules": options["rules"],
            "sight": options["sight"],
            "observation": options["observation"],
            "max_steps": options["max_steps"],
            "shaping": options["shaping"],
            "games": count,
            "autoreset": autoreset,
            "workers": workers,
        }
        # These are left out when unused, so that an older program still serves.
        if options["sample"] is not None or options["part"] is not None:
            self._request |= {"sample": options["sample"], "part": options["part"]}
        if options["sticky"] or options["random_start"]:
            self._request["variation"] = {
                "sticky": options["sticky"],
                "random_start": options["random_start"],
            }
        self._request = json.loads(_to_json(self._request))  # plain values, which can be pickled
        self._picture = {
            "view": options["render_view"],
            "cell_size": options["cell_size"],
            "text": render_mode == "ansi",
        }
        self._count, self._program, self.max_steps = count, options["program"], options["max_steps"]
        self._generator: np.random.Generator | None = None  # the environment's, at the last reset
        self._copy = copy
        reply = self._open()
        self.space = spaces.Box(reply["low"], reply["high"], reply["shape"], np.float32)
        self.labels: list[str] = reply["labels"]
        if render_mode:
            try:
                self.picture(0)  # refuses bad picture options now, not after hours of training
            except ValueError:
                self.close()
                raise

    def _open(self) -> Any:
        self._server, self._started, self._closed = Server(self._program), False, False
        try:
            opening = _to_json(self._request)
            reply = self._server.ask(b"O", opening, json.loads)
            self._server.kinds = reply.get("requests", "ORSP").encode()
            shape = tuple(reply["shape"])
            self._results = _results.choose(self._server, opening, self._count, shape, self._copy)
        except ValueError:
            self.close()
            raise
        self._request["mazes"] = reply.get("mazes", self._request["mazes"])  # files may change
        if "sample" in reply:
            self._request["sample"] = reply["sample"]
        return reply

    def _reopen(self) -> None:
        if self._closed or self._server.interrupted:
            self._open()

    def _check_started(self, call: str) -> None:
        if not self._started:
            raise ResetNeeded(f"call reset before {call}")

    def reset(
        self, seeds: Sequence[int | None], env: Seeded, mask: NDArray[np.bool_] | None = None
    ) -> Results:
        """Start an episode in each game of the mask: that of its seed, or else its next one."""
        if len(seeds) != self._count:
            raise ValueError(f"there are {len(seeds)} seeds for {self._count} games")
        self._reopen()
        kept = [] if mask is None else np.flatnonzero(~mask).tolist()
        if kept:
            self._check_started("resetting only some games")
        if None in seeds and not (self._started and env.np_random is self._generator):
            pairs = zip(seeds, self._fresh_seeds(env), strict=True)
            seeds = [fresh if seed is None else seed for seed, fresh in pairs]
        choices = bytearray(_NEXT_EPISODE if seed is None else _USE_SEED for seed in seeds)
        for game in kept:
            choices[game] = _KEEP_PLAYING
        if choices.count(_NEXT_EPISODE) == self._count:
            return self._start(b"R", b"", env)
        numbers = np.array([0 if s is None else _to_uint64(s) for s in seeds], np.uint64).tobytes()
        if choices.count(_USE_SEED) == self._count:
            return self._start(b"R", numbers, env)
        return self._start(b"M", numbers + choices, env)

    def _fresh_seeds(self, env: Seeded) -> Sequence[int]:
        """Choose seeds so that ``reset(seed=env.np_random_seed)`` repeats a first unseeded run."""
        seed = env.np_random_seed
        if self._generator is None and seed is not None and seed >= 0:
            return range(seed, seed + self._count)
        return [int(seed) for seed in env.np_random.integers(2**53, size=self._count)]

    def _start(self, kind: bytes, request: bytes, env: Seeded) -> Results:
        results = self._server.ask(kind, request, self._results.read)
        self._started, self._generator = True, env.np_random
        return results

    def get_states(self) -> list[str]:
        """Return each game's saved state."""
        self._check_started("get_state")
        return self._server.ask(b"G", b"", bytes.decode).split("\n")[:-1]

    def set_states(self, states: Sequence[str | None], env: Seeded) -> Results:
        """Put each game in its saved state. ``None`` leaves a game alone."""
        if isinstance(states, str) or not all(isinstance(state, str | None) for state in states):
            raise TypeError("each game takes the text that get_state returned for one game")
        self._reopen()
        if None in states:
            self._check_started("setting only some games")
        return self._start(b"L", _json_list(states), env)

    def agent_actions(
        self, agent: str, params: Mapping[str, Any] | None, load: Path | None, belief: bool
    ) -> NDArray[np.int64]:
        """Return the move that a built-in agent would make in each game."""
        self._check_started("agent_action")
        load = load and os.path.abspath(load)
        request = _to_json({"agent": agent, "params": params or {}, "load": load, "belief": belief})
        return np.frombuffer(self._server.ask(b"A", request, bytes), np.uint8).astype(np.int64)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now, in a row for each game."""
        self._check_started("action_masks")
        return self._results.masks.astype(np.bool_)

    def step(self, actions: ArrayLike) -> Results:
        """Make a move in each game."""
        self._check_started("step")
        moves = np.asarray(actions)
        if moves.size != self._count:
            raise ValueError(f"there are {moves.size} actions for {self._count} games")
        if moves.dtype.kind not in "iu" or _greatest(moves.astype(np.uint64)) >= ACTIONS:
            raise ValueError(f"an action is a whole number from 0 to {ACTIONS - 1}: {actions!r}")
        return self._server.ask(b"S", moves.astype(np.uint8).tobytes(), self._results.read_step)

    def picture(self, game: int) -> Picture:
        """Draw a game as text, or as height by width by RGB."""
        request = _to_json(self._picture | {"game": game})
        if self._picture["text"]:
            return self._server.ask(b"P", request, bytes.decode)
        return self._server.ask(b"P", request, _read_image)

    def close(self) -> None:
        """End the server."""
        self._closed = True
        self._server.close()
        if isinstance(getattr(self, "_results", None), _results.SharedResults):
            # The memory is freed with the last array that shows it.
            masks, self._results = self._results.masks, _results.PipedResults(0, (), self._copy)
            self._results.masks = masks.copy()

    def __getstate__(self) -> tuple[dict[str, Any], list[str] | None]:
        fields = {k: v for k, v in vars(self).items() if k not in ("_server", "_results")}
        return fields, self.get_states() if self._started and self._server.usable() else None

    def __setstate__(self, pickled: tuple[dict[str, Any], list[str] | None]) -> None:
        fields, states = pickled
        vars(self).update(fields)
        self._open()
        if states:
            self._server.ask(b"L", _json_list(states), self._results.read)
            self._started = True


def check_reset_options(options: Mapping[str, Any] | None, *known: str) -> None:
    """Refuse what ``reset`` would otherwise ignore."""
    for key in options or ():
        if key not in known:
            advice = ": give it to gymnasium.make or make_vec" if key in _DEFAULTS else ""
            raise ValueError(f"reset has no option {key!r}{advice}")


def _greatest(numbers: NDArray[np.uint64]) -> int:
    return numbers.item(numbers.argmax())  # takes a fifth of the time of max()


def _to_uint64(seed: object) -> int:
    """Hash a seed that Go cannot hold, such as the 128 bits that Gymnasium chooses."""
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"a seed must be a whole number from 0 up, not {seed!r}")
    if int(seed) < 2**64:
        return int(seed)
    digest = hashlib.sha256(hex(seed).encode()).digest()
    return int.from_bytes(digest[:8], "little") % 2**53  # which JSON keeps


def _json_list(states: Sequence[str | None]) -> bytes:
    return f"[{','.join('null' if state is None else state for state in states)}]".encode()


def _read_image(reply: bytes) -> NDArray[np.uint8]:
    height, width = COUNTS.unpack_from(reply)
    return np.frombuffer(reply, np.uint8, offset=COUNTS.size).reshape(height, width, 3).copy()


def _to_json(request: object) -> bytes:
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
