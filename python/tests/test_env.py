import json
import subprocess
from types import MappingProxyType

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from numpy.testing import assert_array_equal

from pacrl import PacmanEnv

RULES = ["pacbuzz", "berkeley", "pacbot", "drools", "arcade", "pacbot2"]
NORTH, EAST, SOUTH, WEST, STOP = range(5)
DUEL = "%%%%%%\n%.P G%\n%%%%%%\n"


def stand_still(env):
    return [env.step(STOP)[0].tolist() for _ in range(40)]


@pytest.mark.parametrize("observation", ["vector", "planes"])
@pytest.mark.parametrize("rules", RULES)
def test_gymnasiums_checker_passes(rules, observation):
    with gymnasium.make("pacrl/Pacman-v0", rules=rules, observation=observation) as env:
        check_env(env.unwrapped)


@pytest.fixture(scope="module")
def go_episodes(repository):
    trace = subprocess.check_output(["go", "run", "./python/tests/testdata/trace"], cwd=repository)
    episodes = {(e["Rules"], e["Outcome"]): e for e in json.loads(trace)}
    assert {rules for rules, _ in episodes} == set(RULES), "RULES must name every rule set"
    return episodes


@pytest.mark.parametrize("observation", ["vector", "planes"])
@pytest.mark.parametrize("outcome", ["won", "lost", "timeout"])
@pytest.mark.parametrize("rules", RULES)
def test_an_episode_equals_gos_step_by_step(go_episodes, rules, outcome, observation):
    go = go_episodes[rules, outcome]
    options = {"maze": go["Maze"], "max_steps": go["MaxSteps"], "observation": observation}
    with gymnasium.make("pacrl/Pacman-v0", rules={"base": rules, "levels": 1}, **options) as env:
        seen, info = env.reset(seed=go["Seed"])
        for step, moment in enumerate(go["Moments"]):
            if step > 0:
                seen, *result, info = env.step(moment["Action"])
                assert result == [moment["Reward"], moment["Terminated"], moment["Truncated"]]
            assert_array_equal(seen.ravel(), np.float32(moment["Tensors"][observation]))
            assert seen in env.observation_space
            assert info["score"] == moment["Score"]
            assert_array_equal(info["action_mask"], moment["Mask"])
            assert_array_equal(env.unwrapped.action_masks(), moment["Mask"])
        assert info["outcome"] == outcome


def test_a_finished_game_stays_as_it_is():
    with PacmanEnv(maze=DUEL, rules="berkeley", max_steps=1) as env:
        env.reset(seed=0)
        last, *result, _ = env.step(WEST)
        assert result == [509, True, False]
        again, *result, info = env.step(EAST)
        assert result == [0, True, False]
        assert info["score"] == 509
        assert_array_equal(last, again)


def test_shaping_leaves_the_score_alone():
    with PacmanEnv(maze=DUEL, rules="berkeley", shaping={"points": 0.01, "clear": 1}) as env:
        env.reset(seed=0)
        _, reward, _, _, info = env.step(WEST)
        assert (reward, info["score"]) == (pytest.approx(6.09), 509)


@pytest.mark.parametrize(("sight", "seen"), [("full", 1), ("corridor", 0), (1, 0), (2, 1)])
def test_sight_hides_a_ghost(sight, seen):
    with PacmanEnv(maze="%%%%%%\n%.P%G%\n%%%%%%", sight=sight) as env:
        observation, _ = env.reset()
        assert observation[env.observation_labels.index("ghost 1 seen")] == seen


def test_unseeded_environments_differ():
    def play():
        with PacmanEnv(maze="medium", rules="berkeley") as env:
            env.reset()
            return stand_still(env)

    first = play()
    assert any(play() != first for _ in range(5))


def test_options_as_people_pass_them(tmp_path):
    file = tmp_path / "my maze é.lay"
    file.write_bytes(b"\xef\xbb\xbf" + DUEL.replace("\n", "\r\n").encode())
    indented = "\n    %%%%%%\n    %.P G%\n    %%%%%%\n    "
    rules = MappingProxyType({"base": "berkeley", "lives": np.int64(2), "ghosts": ()})
    for maze in (file, str(file), indented, [DUEL]):
        with PacmanEnv(maze=maze, rules=rules, max_steps=None, render_mode="ansi") as env:
            env.reset(seed=0)
            env.step(np.array([EAST], np.int32))
            assert env.render() == "%%%%%%\n%. P %\n%%%%%%\n"


def test_pictures_keep_their_size_from_level_to_level():
    options = {"maze": [DUEL, "tiny"], "cell_size": 10, "render_mode": "rgb_array"}
    with PacmanEnv(**options) as env, PacmanEnv(**options, render_view="pacman") as own:
        env.reset(seed=0)
        first = env.render()
        assert (first.shape, first.dtype) == ((50, 70, 3), np.uint8)
        assert (first[10:20, 20:30] == [255, 224, 0]).all(axis=2).any(), "Pac-Man is yellow"
        assert not first[30:].any(), "below the small maze all is black"
        env.step(WEST)
        own.reset(seed=0)
        own.step(WEST)
        assert env.render().shape == own.render().shape == first.shape
        assert not np.array_equal(env.render(), own.render())


def test_the_seed_that_gymnasium_chose_repeats_the_run():
    with PacmanEnv(maze="medium", rules="berkeley") as env:
        env.reset()
        first, seed = stand_still(env), env.np_random_seed
        env.reset(seed=seed)
        assert stand_still(env) == first
        for other in (2**64, 2**65):
            env.reset(seed=other)
            assert stand_still(env) != first


def test_a_generator_that_is_set_decides_the_next_episode():
    with PacmanEnv(maze="medium", rules="berkeley") as env:
        runs = []
        for seed in (1, 2, 1):
            env.np_random = np.random.default_rng(seed)
            env.reset()
            runs.append(stand_still(env))
        assert runs[0] == runs[2] != runs[1]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"maze": "clasic"}, ValueError, "not built in"),
        ({"maze": "%%%%\n%P?%\n%%%%"}, ValueError, "line 2"),
        ({"maze": 3}, ValueError, "mazes must be a list"),
        ({"rules": "berkley"}, ValueError, 'did you mean "berkeley"'),
        ({"rules": {"lives": 0}}, ValueError, "lives is 0"),
        ({"sight": -1}, ValueError, "not a sight"),
        ({"observation": "pixels"}, ValueError, "unknown observation"),
        ({"max_steps": 1.5}, ValueError, "max_steps must be a whole number"),
        ({"shaping": {"deth": 1}}, ValueError, 'unknown key "deth"'),
        ({"render_mode": "human"}, ValueError, "render_mode is 'human'"),
        ({"render_mode": "rgb_array", "cell_size": 0}, ValueError, "cell"),
        ({"render_mode": "ansi", "render_view": "all"}, ValueError, "unknown view"),
        ({"mazes": "tiny"}, TypeError, "unknown option 'mazes'"),
        ({"rules": print}, TypeError, "cannot be the value of an option"),
    ],
)
def test_bad_options_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        PacmanEnv(**options)


def test_bad_calls_are_refused_and_do_no_harm():
    with PacmanEnv(maze=DUEL, rules="berkeley") as env:
        with pytest.raises(ResetNeeded):
            env.step(STOP)
        with pytest.raises(ValueError, match=r"no option 'maze': give it to gymnasium\.make"):
            env.reset(options={"maze": "classic"})
        env.reset(seed=np.uint64(2**64 - 1), options={})
        for action in (5, -1, 256, 1.5, "N", None, [1, 2]):
            with pytest.raises(ValueError, match="action"):
                env.step(action)
        assert env.step(WEST)[1] == 509
