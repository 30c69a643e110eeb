"""The two ways in which a server hands over the results of a reset or a step."""

import contextlib
import json
import mmap
import os
import struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacrl._server import Server

ACTIONS = 5
COUNTS = struct.Struct("=II")

Observation = NDArray[np.float32]


class Results(NamedTuple):
    """The reply to a reset or a step. The final rows are those of games that reset in it."""

    rewards: NDArray[np.float64]
    scores: NDArray[np.int64]
    observations: Observation
    final_observations: Observation
    masks: NDArray[np.int8]
    final_masks: NDArray[np.int8]
    outcomes: NDArray[np.uint8]


class PipedResults:
    """Results in the replies."""

    def __init__(self, games: int, shape: tuple[int, ...], copy: bool) -> None:
        self._games, self._shape, self._copy = games, shape, copy
        # The server sends only the numbers that differ from these.
        self._known = np.zeros((games, *shape), np.float32)
        self.masks: NDArray[np.int8] = np.zeros((games, ACTIONS), np.int8)
        self.observations = self._known.view()
        self.observations.flags.writeable = False

    def read(self, reply: bytes) -> Results:
        """Read the reply to any request that has results."""
        changes, finals = COUNTS.unpack_from(reply)
        games, offset = self._games, COUNTS.size

        def take(dtype: type[np.generic], *shape: int) -> NDArray[Any]:
            nonlocal offset
            part: NDArray[Any] = np.ndarray(shape, dtype, reply, offset)
            offset += part.nbytes
            return part

        rewards, scores = take(np.float64, games), take(np.int64, games)
        indices = take(np.uint32, changes).astype(np.intp)
        self._known.reshape(-1)[indices] = take(np.float32, changes)
        final_observations = take(np.float32, finals, *self._shape)
        self.masks = take(np.int8, games, ACTIONS)
        return Results(
            rewards=rewards.copy(),
            scores=scores.copy(),
            observations=_copy(self.observations) if self._copy else self.observations,
            final_observations=final_observations.copy(),
            masks=self.masks.copy(),
            final_masks=take(np.int8, finals, ACTIONS),
            outcomes=take(np.uint8, games),
        )

    read_step = read


class SharedResults:
    """Results in memory that the server writes, and that is mapped here for reading only."""

    def __init__(self, offer: Any, games: int, shape: tuple[int, ...], copy: bool) -> None:
        if offer["name"] not in os.readlink(offer["path"]):
            raise FileNotFoundError(f"{offer['path']} is not the server's")
        with open(offer["path"], "rb") as file:
            memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

        def view(name: str, dtype: type[np.generic], *shape: int) -> NDArray[Any]:
            rows = games if name in offer["offsets"] else 0
            return np.ndarray((rows, *shape), dtype, memory, offer["offsets"].get(name, 0))

        self.observations = view("observations", np.float32, *shape)
        self.masks = view("masks", np.int8, ACTIONS)
        self._rewards, self._scores = view("rewards", np.float64), view("scores", np.int64)
        self._outcomes, self._copy = view("outcomes", np.uint8), copy
        self._final_observations = view("final_observations", np.float32, *shape)
        self._final_masks = view("final_masks", np.int8, ACTIONS)
        self._no_finals = self._final_observations[:0], self._final_masks[:0]

    def read(self, reply: bytes) -> Results:
        """Read the results of a request in which no game ends and resets."""
        return self._results(*self._no_finals)

    def read_step(self, reply: bytes) -> Results:
        """Read the results of a step."""
        if not len(self._final_masks):
            return self._results(*self._no_finals)
        ended = self._outcomes.nonzero()[0]
        return self._results(
            self._final_observations.take(ended, 0), self._final_masks.take(ended, 0)
        )

    def _results(self, final_observations: Observation, final_masks: NDArray[np.int8]) -> Results:
        return Results(
            self._rewards.copy(),
            self._scores.copy(),
            _copy(self.observations) if self._copy else self.observations,
            final_observations,
            self.masks.copy(),
            final_masks,
            self._outcomes.copy(),
        )


def choose(
    server: Server, opening: bytes, games: int, shape: tuple[int, ...], copy: bool
) -> PipedResults | SharedResults:
    """Share memory where that works, with a server that has just answered ``opening``."""
    # One game gains little, and hundreds of single environments would run out of open files.
    if games > 1 and b"H" in server.kinds:
        with contextlib.suppress(ValueError, OSError):
            return SharedResults(server.ask(b"H", b"", json.loads), games, shape, copy)
        server.ask(b"O", opening, bytes)  # ends the sharing
    return PipedResults(games, shape, copy)


def _copy(observations: Observation) -> Observation:
    # On some AMD processors, glibc makes copy() ten times as slow as this.
    return observations * _ONE


_ONE = np.ones((), np.float32)
