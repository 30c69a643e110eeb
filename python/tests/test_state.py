import copy
import json
import pickle
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

from pacrl import PacmanEnv, PacmanVectorEnv

GAME = {"maze": "small", "rules": "berkeley"}
COPIERS = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]


def play(env, steps):
    """Return all that some random steps bring, through the ends of episodes."""
    log = []
    for action in np.random.default_rng(0).integers(5, size=(steps, *env.action_space.shape)):
        *result, info = env.step(action)
        log.append((*result, info["score"], info["action_mask"]))
        if isinstance(env, gymnasium.Env) and (result[2] or result[3]):
            log.append(env.reset())
    return log


def assert_same(first, second):
    assert data_equivalence(first, second, exact=True)


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("rules", ["pacbuzz", "berkeley", "pacbot", "drools", "arcade"])
def test_a_copy_plays_on_from_the_same_board(copier, rules):
    with gymnasium.make("pacrl/Pacman-v0", rules=rules, max_episode_steps=30) as env:
        env.reset(seed=3)
        play(env, 50)
        with copier(env) as twin:
            assert_same(twin.unwrapped.action_masks(), env.unwrapped.action_masks())
            assert_same(play(twin, 100), play(env, 100))


@pytest.mark.parametrize("copier", [copy.copy, *COPIERS])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_copy_of_a_vector_plays_on_too(copier, mode):
    with closing(PacmanVectorEnv(4, autoreset_mode=mode, max_episode_steps=20, **GAME)) as envs:
        envs.reset(seed=3)
        play(envs, 41)
        with closing(copier(envs)) as twin:
            assert_same(play(twin, 100), play(envs, 100))


def test_a_copy_needs_neither_the_mazes_file_nor_a_running_original(tmp_path):
    (file := tmp_path / "maze.lay").write_text("%%%%%\n%.P %\n%%%%%\n")
    with PacmanEnv(maze=file) as env:
        first = env.reset(seed=1)
    file.unlink()
    with copy.copy(env) as twin:
        with pytest.raises(ResetNeeded):
            twin.step(0)
        assert_same(twin.reset(seed=1), first)


def test_a_pickle_of_the_first_release_opens():
    stored = (
        b"ccopy_reg\n_reconstructor\n(cpacrl._env\nPacmanEnv\nc__builtin__\nobject\nNtR"
        b"(dV_ezpickle_args\n(NtsV_ezpickle_kwargs\n(dVmaze\nVtiny\nssb."
    )
    with pickle.loads(stored) as old, PacmanEnv(maze="tiny") as new:
        assert_same(old.reset(seed=1), new.reset(seed=1))


def test_a_state_rewinds_a_game_or_moves_it_to_another():
    with PacmanEnv(max_steps=30, **GAME) as env, PacmanEnv(max_steps=30, **GAME) as other:
        env.reset(seed=1)
        observation, *_, info = env.step(1)
        state, future = env.get_state(), play(env, 100)
        for game in (env, other):
            assert_same(game.set_state(state), (observation, info))
            assert_same(play(game, 100), future)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_vector_takes_the_states_of_single_games(mode):
    with (
        PacmanEnv(max_steps=2, **GAME) as env,
        closing(PacmanVectorEnv(3, autoreset_mode=mode, max_episode_steps=2, **GAME)) as envs,
    ):
        env.reset(seed=1)
        running = env.step(1)[0], env.get_state()
        finished = env.step(1)[0], env.get_state()
        untouched = envs.reset(seed=5)[0][1], envs.get_state()[1]
        observations, info = envs.set_state([running[1], None, finished[1]])
        assert_same(observations, np.array([running[0], untouched[0], finished[0]]))
        assert envs.get_state() == [running[1], untouched[1], finished[1]]
        assert info["outcome"].tolist() == ["running", None, "timeout"]
        assert envs.step([1, 1, 1])[3][:2].tolist() == [True, False]


def test_a_bad_state_is_refused_and_does_no_harm():
    with PacmanEnv(**GAME) as env, PacmanEnv(maze="tiny", rules="berkeley") as other:
        with pytest.raises(ResetNeeded):
            env.get_state()
        env.reset(seed=1)
        other.reset(seed=1)
        state = env.get_state()
        for bad, words in {
            other.get_state(): "another maze",
            state[:-9]: "saved state",
            json.dumps(json.loads(state) | {"format": 99}): "format 99",
            json.dumps(json.loads(state) | {"episode": -1}): "episode",
        }.items():
            with pytest.raises(ValueError, match=words):
                env.set_state(bad)
        with pytest.raises(TypeError, match="get_state"):
            env.set_state([state])
        assert env.get_state() == state
        env.set_state(json.dumps(json.loads(state), indent=2) + "\r\n")
        assert env.get_state() == state
