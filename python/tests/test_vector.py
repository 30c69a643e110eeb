from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics
from numpy.testing import assert_array_equal

from pacrl import PacmanVectorEnv

GAME = {"maze": "%%%%%%%\n%.P. G%\n%% % %%\n%%   %%\n%%%%%%%", "rules": "berkeley", "max_steps": 8}


def make(count, **options):
    return closing(gymnasium.make_vec("pacrl/Pacman-v0", count, **GAME | options))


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


def test_the_seed_that_gymnasium_chose_repeats_the_run():
    with make(2, maze="medium", max_steps=40) as envs:
        envs.reset(seed=[None, None])
        first = np.array([envs.step([4, 4])[0] for _ in range(100)])
        assert (first[:, 0] != first[:, 1]).any()
        envs.reset(seed=envs.np_random_seed)
        assert_array_equal([envs.step([4, 4])[0] for _ in range(100)], first)


def test_bad_calls_are_refused():
    with pytest.raises(ValueError, match="games is 0"):
        PacmanVectorEnv(0)
    with pytest.raises(ValueError, match="use at most"):
        PacmanVectorEnv(100_000, observation="planes")
    with make(2) as envs:
        with pytest.raises(ValueError, match="3 seeds for 2 games"):
            envs.reset(seed=[1, 2, 3])
        with pytest.raises(ValueError, match="a seed must be"):
            envs.reset(seed=[1, -1])
        with pytest.raises(ValueError, match="no option 'level'"):
            envs.reset(options={"level": 2})
        for mask in ([1, 0], [True], None):
            with pytest.raises(ValueError, match="reset_mask must have 2 bools"):
                envs.reset(options={"reset_mask": mask})
        with pytest.raises(ResetNeeded):
            envs.reset(options={"reset_mask": np.array([True, False])})
        envs.reset()
        with pytest.raises(ValueError, match="1 actions for 2 games"):
            envs.step([0])
