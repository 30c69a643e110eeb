"""A ``pacrl serve`` process, and the framing of its messages."""

import contextlib
import io
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable
from typing import IO, TypeVar, cast

_GREETING = b"pacrl serve 1\n"
_HEADER = struct.Struct("=cI")
_MAX_REQUEST = 64 << 20
_START_SECONDS = 60.0
_EXIT_SECONDS = 2.0
_PIPE_BYTES = 1 << 20
_SAME_RELEASE = "install the program and this package from the same release"

_Reply = TypeVar("_Reply")


class ServerError(RuntimeError):
    """The ``pacrl`` program is missing, has died, or speaks another protocol."""


class Server:
    """One server. It ends when it is closed or collected, or when Python ends in any way."""

    def __init__(self, program: str | os.PathLike[str] | None) -> None:
        self._path = _find(program)
        self._owner = os.getpid()
        self.interrupted = False
        self.kinds = b"O"  # the requests that it answers; its reply to this one names the others
        # A file cannot fill up and block the server, as a pipe could.
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._process = subprocess.Popen(
                [self._path, "serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
                start_new_session=True,  # Ctrl-C is for Python to handle
            )
        except OSError as error:
            self._stderr.close()
            raise ServerError(f"cannot run {self._path}: {error}") from error
        self._requests = cast(io.BufferedWriter, self._process.stdin)
        self._replies = cast(io.BufferedReader, self._process.stdout)
        self.close = weakref.finalize(self, _stop, self._process, self._stderr, self._owner)
        _enlarge_pipe(self._replies)
        self._check_greeting()

    def ask(self, kind: bytes, request: bytes, read: Callable[[bytes], _Reply]) -> _Reply:
        """Return what ``read`` makes of the reply. A refusal is a ``ValueError``."""
        self._check_usable()
        if kind not in self.kinds:
            raise ServerError(f"{self._path} is too old for this call: {_SAME_RELEASE}")
        if len(request) > _MAX_REQUEST:
            raise ValueError(f"the request is larger than the limit of {_MAX_REQUEST >> 20} MiB")
        try:
            self._requests.write(_HEADER.pack(kind, len(request)) + request)
            self._requests.flush()
            reply_kind, length = _HEADER.unpack(self._replies.read(_HEADER.size))
            reply = self._replies.read(length)
            if len(reply) < length:
                raise EOFError
            if reply_kind == kind:
                return read(reply)
        except (BrokenPipeError, EOFError, struct.error):
            raise self._died() from None
        except BaseException:  # such as Ctrl-C: with a reply half used, the sides are out of step
            self.interrupted = True
            self.close()
            raise
        raise ValueError(reply.decode(errors="replace"))

    def usable(self) -> bool:
        """Return whether the server is running and belongs to this process."""
        return self.close.alive and os.getpid() == self._owner

    def _check_usable(self) -> None:
        if os.getpid() != self._owner:
            raise ServerError("this environment belongs to the parent process: make one here")
        if self.interrupted:
            raise ServerError("an earlier call was interrupted and its games are lost: call reset")
        if not self.close.alive:
            raise ServerError("this environment is closed, or its server has died")

    def _check_greeting(self) -> None:
        deadline = threading.Timer(_START_SECONDS, self._process.kill)
        deadline.start()
        try:
            greeting = self._replies.readline(100)
        finally:
            deadline.cancel()
            deadline.join()  # a process with threads cannot fork safely
        if not greeting:
            raise self._died("did not greet")
        if greeting != _GREETING:
            self.close()
            raise ServerError(
                f"{self._path} greeted with {greeting!r}, not {_GREETING!r}: {_SAME_RELEASE}"
            )

    def _died(self, what: str = "died") -> ServerError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)
        self._stderr.seek(0)
        words = self._stderr.read(2000).decode(errors="replace").strip()
        self.close()
        status = self._process.returncode
        how = f"signal {-status}" if status < 0 else f"exit status {status}"
        return ServerError(f"`{self._path} serve` {what} ({how})" + (words and f": {words}"))


def _find(program: str | os.PathLike[str] | None) -> str:
    name = os.path.expanduser(program or os.environ.get("PACRL") or "pacrl")
    path = shutil.which(name)
    if path is None:
        raise ServerError(
            f"cannot find the program {name!r}: build it with `go install ./cmd/pacrl`, then put "
            "it on PATH, or give its path in the environment variable PACRL or as program=..."
        )
    return os.path.abspath(path)


def _enlarge_pipe(pipe: IO[bytes]) -> None:
    """Let a whole batch fit in the pipe, which spares most switches between the processes."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):  # a user's pipes have a quota
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def _stop(process: subprocess.Popen[bytes], stderr: IO[bytes], owner: int) -> None:
    if os.getpid() != owner:
        return
    process.kill()  # it has nothing to save, and a forked child may be holding its input open
    process.wait()
    for stream in (process.stdin, process.stdout, stderr):
        with contextlib.suppress(OSError):
            cast(IO[bytes], stream).close()
