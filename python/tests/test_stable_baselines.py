"""What the manual says of Stable-Baselines3. These tests skip unless it is installed."""

import subprocess
import sys
from contextlib import closing

import gymnasium
import pytest

import pacrl  # noqa: F401

pytest.importorskip("stable_baselines3")

from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env

ID = "pacrl/Pacman-v0"


@pytest.mark.parametrize("render_mode", ["rgb_array", "ansi"])
def test_its_checker_passes(render_mode):
    with gymnasium.make(ID, render_mode=render_mode) as env:
        check_env(env, skip_render_check=False)


def test_its_vector_finds_the_action_masks():
    with closing(make_vec_env(ID, 2, env_kwargs={"maze": "%%%%\n%P.%\n%%%%"})) as envs:
        envs.reset()
        assert [mask.tolist() for mask in envs.env_method("action_masks")] == [[0, 1, 0, 0, 1]] * 2


def test_its_own_network_trains_on_pixels():
    options = {"render_mode": "rgb_array", "render_view": "pacman", "cell_size": 8}
    with gymnasium.wrappers.AddRenderObservation(
        gymnasium.make(ID, maze="small", **options)
    ) as env:
        assert PPO("CnnPolicy", env, n_steps=8, batch_size=8).learn(8).num_timesteps == 8


def test_the_planes_example_trains(repository):
    script = repository / "python/examples/ppo_planes.py"
    log = subprocess.check_output([sys.executable, script, "--maze=tiny", "--steps=1"])
    assert b"total_timesteps" in log
