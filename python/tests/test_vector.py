from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics
from numpy.testing import assert_array_equal

from pacrl import PacmanVectorEnv

GAME = {"maze": "%%%%%%%\n%.P. G%\n%% % %%\n%%   %%\n%%%%%%%", "rules": "berkeley", "max_steps": 8}


def make(count, **options):
    return closing(gymnasium.make_vec("pacrl/Pacman-v0", count, **GAME | options))


def assert_same_info(ours, theirs):
    assert ours.keys() == theirs.keys()
    for key in (key for key in theirs if not key.startswith("_")):
        present = theirs["_" + key]
        assert_array_equal(ours["_" + key], present)
        if key == "final_info":
            assert_same_info(ours[key], theirs[key])
        else:
            assert_array_equal(list(ours[key][present]), list(theirs[key][present]))


@pytest.mark.parametrize("observation", ["vector", "planes"])
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_plays_as_gymnasiums_own_vector_of_single_games(mode, observation):
    sync = {"vectorization_mode": "sync", "vector_kwargs": {"autoreset_mode": mode}}
    with (
        make(4, observation=observation, autoreset_mode=mode) as ours,
        make(4, observation=observation, **sync) as theirs,
    ):
        assert isinstance(ours, PacmanVectorEnv)
        assert ours.metadata["autoreset_mode"] == mode
        assert ours.observation_space == theirs.observation_space
        assert ours.action_space == theirs.action_space
        pairs = [(ours.reset(seed=5), theirs.reset(seed=5))]
        for actions in np.random.default_rng(0).integers(5, size=(150, 4)):
            pairs.append((ours.step(actions), theirs.step(actions)))
        pairs.append((ours.reset(), theirs.reset()))
        pairs.append((ours.reset(seed=[3, 0, 9, 3]), theirs.reset(seed=[3, 0, 9, 3])))
        pairs.append((ours.step([4] * 4), theirs.step([4] * 4)))

    outcomes = set()
    for (*our_arrays, our_info), (*their_arrays, their_info) in pairs:
        for our_array, their_array in zip(our_arrays, their_arrays, strict=True):
            assert_array_equal(our_array, their_array, strict=True)
        assert_same_info(our_info, their_info)
        outcomes.update(our_info.get("final_info", our_info)["outcome"])
    assert outcomes == {"running", "won", "lost", "timeout"}


def test_overwriting_the_results_changes_nothing():
    with make(3) as tidy, make(3) as rough:
        tidy.reset(seed=1)
        rough.reset(seed=1)[0].fill(7)
        for actions in np.random.default_rng(0).integers(5, size=(30, 3)):
            *arrays, info = rough.step(actions)
            for array, want in zip(arrays, tidy.step(actions), strict=False):
                assert_array_equal(array, want)
            for array in (*arrays, *info.values()):
                array.fill(7)


def test_rewards_add_up_to_the_score_under_gymnasiums_wrappers():
    with make(8) as envs:
        wrapped = RecordEpisodeStatistics(NormalizeObservation(envs))
        wrapped.reset(seed=0)
        for actions in np.random.default_rng(0).integers(5, size=(50, 8)):
            _, _, terminated, truncated, info = wrapped.step(actions)
            if (ended := terminated | truncated).any():
                assert_array_equal(info["episode"]["r"][ended], info["score"][ended])
        assert wrapped.episode_count > 8


def test_takes_gymnasiums_step_limit_and_draws_every_game():
    with make(2, max_episode_steps=1, render_mode="ansi") as envs:
        envs.reset(seed=0)
        assert envs.step([3, 2])[3].all()
        assert [picture.index("P") for picture in envs.render()] == [9, 18]


def test_bad_calls_are_refused():
    with pytest.raises(ValueError, match="games is 0"):
        PacmanVectorEnv(0)
    with pytest.raises(ValueError, match="use at most"):
        PacmanVectorEnv(100_000, observation="planes")
    with pytest.raises(ValueError, match="sync"):
        PacmanVectorEnv(2, autoreset_mode=AutoresetMode.DISABLED)
    with make(2) as envs:
        with pytest.raises(ValueError, match="3 seeds for 2 games"):
            envs.reset(seed=[1, 2, 3])
        with pytest.raises(ValueError, match="reset_mask"):
            envs.reset(options={"reset_mask": np.array([True, False])})
        envs.reset()
        with pytest.raises(ValueError, match="1 actions for 2 games"):
            envs.step([0])
