"""The single environment, Gymnasium's vector of it and the native vector play alike."""

from collections import Counter
from contextlib import ExitStack, closing

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import TimeAwareObservation
from numpy.testing import assert_array_equal

from pacrl import PacmanVectorEnv

ID, GAMES, STOP = "pacrl/Pacman-v0", 3, 4
MAZE = "%%%%%%%\n%.P. G%\n%% % %%\n%%   %%\n%%%%%%%"
ENDLESS = {"maze": "%%%%\n%P.%\n%%%%", "rules": "berkeley"}


class Singles:
    """Single environments, reset by hand as Gymnasium's modes say. Each returns its own tuple."""

    def __init__(self, envs, mode):
        self.envs, self.mode, self.ended = envs, mode, np.zeros(GAMES, bool)

    def reset(self, seed, mask):
        seeds = (
            [seed + i for i in range(GAMES)] if isinstance(seed, int) else seed or [None] * GAMES
        )
        self.ended[mask] = False
        return {i: self.envs[i].reset(seed=seeds[i]) for i in np.flatnonzero(mask)}

    def step(self, actions):
        return {i: self.step_one(i, action) for i, action in enumerate(actions)}

    def step_one(self, i, action):
        if self.ended[i]:
            self.ended[i] = False
            observation, info = self.envs[i].reset()
            return observation, 0, False, False, info
        observation, reward, terminated, truncated, info = self.envs[i].step(action)
        if self.mode != AutoresetMode.SAME_STEP:
            self.ended[i] = terminated or truncated
        elif terminated or truncated:
            observation, info = self.envs[i].reset()
        return observation, reward, terminated, truncated, info


def assert_same_info(ours, theirs):
    assert ours.keys() == theirs.keys()
    for key in (key for key in theirs if not key.startswith("_")):
        present = theirs["_" + key]
        assert_array_equal(ours["_" + key], present)
        if key == "final_info":
            assert_same_info(ours[key], theirs[key])
        else:
            assert_array_equal(list(ours[key][present]), list(theirs[key][present]))


def assert_agree(native, sync, singles):
    for ours, theirs in zip(native[:-1], sync[:-1], strict=True):
        assert_array_equal(ours, theirs, strict=True)
    assert_same_info(native[-1], sync[-1])
    for i, (*values, info) in singles.items():
        for array, value in zip(native, values, strict=False):
            assert_array_equal(array[i], value)
        for key, value in info.items():
            assert_array_equal(native[-1][key][i], value)


def random_seed(random, first):
    def one():
        return int(random.integers(100)) << int(random.choice([0, 57, 120]))

    kind = random.integers(2 if first else 4)
    if kind == 0:
        return one()
    if kind == 3:
        return None
    return [None if kind == 2 and random.random() < 0.5 else one() for _ in range(GAMES)]


def compare(random, mode, options, endings):
    with ExitStack() as stack:

        def make_vec(**how):
            return stack.enter_context(closing(gymnasium.make_vec(ID, GAMES, **how, **options)))

        native = make_vec(autoreset_mode=mode)
        sync = make_vec(vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
        envs = [stack.enter_context(gymnasium.make(ID, **options)) for _ in range(GAMES)]
        singles = Singles(envs, mode)
        assert isinstance(native, PacmanVectorEnv)
        assert native.metadata["autoreset_mode"] == mode
        assert native.observation_space == sync.observation_space
        assert native.action_space == sync.action_space

        for step in range(120):
            stuck = singles.ended & (mode == AutoresetMode.DISABLED)
            if step == 0 or stuck.any() or random.random() < 0.06:
                mask = stuck | (random.random(GAMES) < 0.3)
                chosen = {"reset_mask": mask} if step > 0 and mask.any() else {}
                seed = random_seed(random, step == 0)
                assert_agree(
                    native.reset(seed=seed, options=chosen),
                    sync.reset(seed=seed, options=dict(chosen)),
                    singles.reset(seed, chosen.get("reset_mask", np.ones(GAMES, bool))),
                )
            actions = random.integers(5, size=GAMES)
            *_, terminated, truncated, info = result = native.step(actions)
            assert_agree(result, sync.step(actions), singles.step(actions))
            assert_array_equal(native.action_masks(), sync.call("action_masks"))
            outcomes = info.get("final_info", info)["outcome"]
            endings.update(zip(outcomes, terminated, truncated, strict=True))


@pytest.mark.parametrize("number", range(len(AutoresetMode)))
def test_over_limits_seeds_and_resets(number):
    random, endings = np.random.default_rng(number), Counter()
    for limits in (
        {},
        {"max_steps": 4},
        {"max_episode_steps": 1},
        {"max_episode_steps": 5},
        {"max_episode_steps": -1},
        {"max_steps": 3, "max_episode_steps": 6},
        {"max_steps": 6, "max_episode_steps": 3},
        {"max_steps": None, "max_episode_steps": 4},
    ):
        game = {"maze": MAZE, "rules": "berkeley", "sight": random.choice(["full", "corridor"])}
        game["observation"] = random.choice(["vector", "planes"])
        compare(random, list(AutoresetMode)[number], game | limits, endings)
    usual = {("running", 0, 0), ("timeout", 0, 1), ("won", 1, 0), ("lost", 1, 0), ("lost", 1, 1)}
    assert usual <= endings.keys() <= usual | {("won", 1, 1)}


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
@pytest.mark.parametrize(
    ("limits", "want"),
    [
        ({}, 5000),
        ({"max_episode_steps": 5002}, 5002),
        ({"max_episode_steps": 3}, 3),
        ({"max_episode_steps": -1}, None),
        ({"max_steps": 5002}, 5002),
        ({"max_steps": None}, None),
        ({"max_steps": 3, "max_episode_steps": -1}, 3),
        ({"max_steps": 3, "max_episode_steps": 7}, 3),
    ],
)
def test_the_limit_is_the_one_asked_for(limits, want, mode):
    with closing(gymnasium.make_vec(ID, 1, mode, **ENDLESS, **limits)) as envs:
        envs.reset(seed=0)
        for step in range(1, 1 + (want or 5003)):
            *_, truncated, info = envs.step(np.array([STOP]))
            assert truncated[0] == (step == want)
        assert info["outcome"][0] == ("timeout" if want else "running")


@pytest.mark.parametrize("limits", [{}, {"max_steps": 7}, {"max_episode_steps": 6000}])
def test_wrappers_find_the_limit(limits):
    with TimeAwareObservation(gymnasium.make(ID, **ENDLESS, **limits)) as env:
        assert env.max_timesteps == next(iter(limits.values()), 5000)


@pytest.mark.parametrize(("limit", "want"), [(None, 5000), (-1, None), (6000, 6000)])
def test_a_spec_makes_the_same_limit_again(limit, want):
    with gymnasium.make(ID, limit, **ENDLESS) as env, env.spec.make() as again:
        assert again.unwrapped.spec.max_episode_steps == want


def test_a_users_own_registration_sets_the_limit(monkeypatch):
    monkeypatch.setitem(gymnasium.registry, "Long-v0", None)  # so that it is removed afterwards
    del gymnasium.registry["Long-v0"]
    gymnasium.register("Long-v0", "pacrl:PacmanEnv", max_episode_steps=6000)
    with gymnasium.make("Long-v0") as env:
        assert env.unwrapped.spec.max_episode_steps == 6000
