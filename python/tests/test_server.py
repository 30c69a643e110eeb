import gc
import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import gymnasium
import psutil
import pytest

from pacrl import PacmanEnv, PacmanVectorEnv, ServerError, _server


@pytest.fixture(autouse=True)
def no_process_is_left_behind():
    before = psutil.Process().children()
    yield
    assert psutil.Process().children() == before


def server_of(env):
    return psutil.Process(env._games._server._process.pid)


def script(tmp_path, text):
    path = tmp_path / "impostor"
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_a_missing_program_says_how_to_get_one(monkeypatch, tmp_path):
    monkeypatch.delenv("PACRL")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ServerError, match=r"cannot find the program 'pacrl'.*go install"):
        PacmanEnv()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("echo 'pacrl serve 2'; exec sleep 60", "same release"),
        ("echo 'no such command' >&2; exit 3", r"did not greet \(exit status 3\): no such command"),
        ("echo 'pacrl serve 1'; printf 'O\\377\\0\\0\\0{'", r"died \(exit status 0\)"),
    ],
)
def test_a_wrong_program_is_named(tmp_path, text, words):
    with pytest.raises(ServerError, match=f"impostor.*{words}"):
        PacmanEnv(program=script(tmp_path, text))


def test_a_silent_program_is_given_up_on(monkeypatch, tmp_path):
    monkeypatch.setattr(_server, "_START_SECONDS", 0.05)
    with pytest.raises(ServerError, match="did not greet"):
        PacmanEnv(program=script(tmp_path, "exec sleep 60"))


@pytest.mark.parametrize(
    ("cause", "words"), [(signal.SIGKILL, "signal 9"), (signal.SIGTERM, "stopped by a signal")]
)
def test_a_dead_server_is_a_clear_error(cause, words):
    with PacmanEnv() as env:
        env.reset()
        server = server_of(env)
        server.send_signal(cause)
        os.waitid(os.P_PID, server.pid, os.WEXITED | os.WNOWAIT)
        with pytest.raises(ServerError, match=f"died.*{words}"):
            env.step(0)
        with pytest.raises(ServerError, match="has died"):
            env.reset()


def test_closing_or_dropping_ends_the_server():
    closed, dropped = PacmanEnv(), PacmanEnv()
    servers = [server_of(closed), server_of(dropped)]
    closed.reset()
    closed.close()
    closed.close()
    del dropped
    gc.collect()
    assert not any(server.is_running() for server in servers)
    with pytest.raises(ServerError, match="closed"):
        closed.step(0)


@pytest.mark.parametrize("make", [PacmanEnv, PacmanVectorEnv])
def test_reset_after_close_starts_another_server(make):
    env = make()
    first, _ = env.reset(seed=1)
    env.close()
    assert (env.reset()[0] == first).all()
    env.close()


def test_a_call_that_an_older_program_lacks_is_refused(tmp_path):
    reply = '{"shape": [1], "low": 0, "high": 1, "labels": ["x"]}'
    text = f"echo 'pacrl serve 1'; printf 'O\\{len(reply):o}\\0\\0\\0{reply}'; exec sleep 60"
    env = PacmanEnv(program=script(tmp_path, text))
    with env, pytest.raises(ServerError, match=r"too old.*same release"):
        env.set_state("{}")


def test_a_refused_game_ends_its_server_at_once():
    before = psutil.Process().children()
    with pytest.raises(ValueError, match="nowhere") as refusal:  # holds on to the environment
        PacmanEnv(maze="nowhere")
    assert psutil.Process().children() == before, refusal


@pytest.mark.parametrize("ending", ["sys.exit()", "os.kill(os.getpid(), 9)"])
def test_the_server_ends_with_python(ending):
    code = "import os, sys, pacrl; env = pacrl.PacmanEnv(); print(flush=True); input(); " + ending
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as python:
        python.stdout.readline()
        [server] = psutil.Process(python.pid).children()
        python.communicate(b"\n")
    for _ in range(2000):
        try:
            if server.status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.01)
    pytest.fail("the server is still running")


def test_reset_recovers_from_an_interrupted_step():
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with PacmanEnv() as env:
        first, _ = env.reset(seed=1)
        server_of(env).suspend()
        os.waitpid(server_of(env).pid, os.WUNTRACED)  # until all of its threads have stopped
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        with pytest.raises(KeyboardInterrupt):
            env.step(1)
        signal.signal(signal.SIGALRM, previous)
        with pytest.raises(ServerError, match="call reset"):
            env.step(1)
        assert (env.reset(seed=1)[0] == first).all()


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")  # for NumPy's idle threads
class TestForking:
    def test_a_child_cannot_disturb_its_parents_games(self):
        with PacmanEnv() as env:
            env.reset(seed=0)
            if (child := os.fork()) == 0:
                try:
                    env.step(0)
                except ServerError as error:
                    env.close()
                    os._exit("parent process" not in str(error))
                finally:
                    os._exit(2)
            assert os.waitpid(child, 0)[1] == 0
            assert env.step(0)[4]["outcome"] == "running"

    def test_children_run_games_of_their_own(self):
        options = {"vectorization_mode": "async", "vector_kwargs": {"context": "fork"}}
        with (
            PacmanEnv() as env,
            closing(gymnasium.make_vec("pacrl/Pacman-v0", 2, **options)) as two,
        ):
            env.reset(seed=4)
            two.reset(seed=3)
            assert (two.step([1, 3])[0][1] == env.step(3)[0]).all()
