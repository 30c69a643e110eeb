import copy
import os
import sys
from contextlib import closing

import gymnasium
import numpy as np
import psutil
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics
from numpy.testing import assert_array_equal

from pacrl import PacmanVectorEnv, _results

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


def play(envs):
    """Return everything that a run shows, with a reset of some games in the middle."""
    shown = [copy.deepcopy(envs.reset(seed=1))]
    for step, actions in enumerate(np.random.default_rng(0).integers(5, size=(40, 3))):
        shown.append(copy.deepcopy((envs.step(actions), envs.action_masks())))
        if step % 9 == 8:
            mask = np.array([True, False, True])
            shown.append(copy.deepcopy(envs.reset(options={"reset_mask": mask})))
    return shown


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shares memory")
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("observation", ["vector", "planes"])
@pytest.mark.parametrize("copies", [True, False])
def test_shared_memory_and_the_pipe_give_the_same(monkeypatch, mode, observation, copies):
    options = {"autoreset_mode": mode, "observation": observation}
    with make(3, copy=copies, **options) as shared:
        monkeypatch.setattr(os, "readlink", lambda path: "another process's file")
        with make(3, copy=not copies, **options) as piped:
            assert isinstance(shared._games._results, _results.SharedResults)
            assert isinstance(piped._games._results, _results.PipedResults)
            assert data_equivalence(tuple(play(shared)), tuple(play(piped)), exact=True)


def test_observations_are_the_callers_unless_copy_is_false():
    with make(2) as keeping, make(2, copy=False) as viewing:
        kept, view = keeping.reset(seed=1)[0], viewing.reset(seed=1)[0]
        first, second = kept.copy(), keeping.step([1, 2])[0]
        assert viewing.step([1, 2])[0] is view
        with pytest.raises(ValueError, match="read-only"):
            view.fill(7)
        masks = viewing.action_masks()
        with closing(copy.deepcopy(viewing)) as twin:
            assert not twin.step([4, 4])[0].flags.writeable
    assert (first != second).any()
    assert_array_equal(kept, first)
    assert_array_equal(view, second)  # though its server has ended
    assert_array_equal(viewing.action_masks(), masks)


def test_closing_leaves_no_file_open():
    before = psutil.Process().num_fds()
    with make(2) as envs:
        kept = envs.reset(seed=1)
    assert psutil.Process().num_fds() <= before, kept
