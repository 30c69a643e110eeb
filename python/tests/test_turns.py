"""PettingZoo's AEC contract, held without PettingZoo. Its own tests run where it is installed."""

import importlib
import pickle
import runpy
import sys

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from pacrl._turns import Turns

NORTH, EAST, SOUTH, WEST, STOP = range(5)
RULES = ["pacbuzz", "berkeley", "pacbot", "pacbot2", "arcade", "drools"]
GAMES = [{"rules": rules, "max_steps": 60} for rules in RULES] + [
    {"maze": "small", "reverse": True, "share": True, "delay": 3, "observation": "planes"},
    {"maze": "small", "pacman": "greedy", "ghost_rewards": {"step": -0.25}, "max_steps": 60},
    {"maze": ["%%%%%%\n%.P G%\n%%%%%%", "small"], "share": True, "max_steps": 60},
]
RING = {
    "maze": "%%%%%%%\n%P...1%\n%.%%%.%\n%...2.%\n%%%%%%%",
    "rules": {"base": "berkeley", "ghost_sight": "corridor"},
}


@pytest.fixture
def make():
    made = []
    yield lambda **options: made.append(Turns(**options)) or made[-1]
    for env in made:
        env.close()


def cells(env, agent, label):
    plane = env.observe(agent)["observation"][env.observation_labels[agent].index(label)]
    return [(x, y) for y, x in np.argwhere(plane).tolist()]


def play(env, *actions):
    for action in actions:
        env.step(action)


def episode(env, seed):
    """Play at random, check the contract at every turn, and return all that happened."""
    env.reset(seed=seed)
    assert env.agents == env.possible_agents
    random, owed, log = np.random.default_rng(0), dict.fromkeys(env.agents, 0.0), []
    while env.agents:
        agent = env.agent_selection
        for table in (env.rewards, env.terminations, env.truncations, env.infos):
            assert list(table) == env.agents
        view = env.observe(agent)
        assert env.observation_space(agent).contains(view)
        assert env._cumulative_rewards[agent] == owed[agent]
        log.append((agent, owed[agent], env.infos[agent], view["observation"].tobytes()))
        owed[agent] = 0.0
        if env.terminations[agent] or env.truncations[agent]:
            assert env.truncations[agent] == (env.infos[agent]["outcome"] == "timeout")
            env.step(None)
            assert agent not in env.agents
        else:
            assert view["action_mask"][STOP] == (agent == "pacman")
            env.step(random.choice(np.flatnonzero(view["action_mask"])))
        for other, reward in env.rewards.items():
            owed[other] += reward
    return log


@pytest.mark.parametrize("options", GAMES)
def test_the_contract_holds_and_a_seed_fixes_the_episodes(make, options):
    env = make(**options)
    first, second = episode(env, 1), episode(env, None)
    twin = pickle.loads(pickle.dumps(env))
    episode(twin, 5)
    assert [episode(twin, 1), episode(twin, None)] == [first, second]
    twin.close()
    if "pacman" in env.possible_agents:
        assert sum(turn[1] for turn in first if turn[0] == "pacman") == first[-1][2]["score"]


def test_the_seed_reaches_a_built_in_pacman(make):
    env = make(maze="small", pacman={"agent": "random"}, max_steps=40)
    assert env.possible_agents == ["ghost_0", "ghost_1"]
    assert episode(env, 1) != episode(env, 2)
    assert episode(env, None) != episode(env, None)


def test_slow_ghosts_get_fewer_turns(make):
    agents = [turn[0] for turn in episode(make(max_steps=10), 1)[:-5]]
    assert [agents.count(agent) for agent in ("pacman", "ghost_0", "ghost_1")] == [10, 10, 5]


def test_a_ghost_sees_only_its_corridors_and_is_told_the_rest_late(make):
    env = make(**RING, share=True, delay=1)
    env.reset(seed=0)
    env.step(EAST)
    assert cells(env, "ghost_0", "pacman") == [(2, 1)]
    assert cells(env, "ghost_0", "behind pacman") == [(1, 1)]
    assert cells(env, "ghost_1", "self") == cells(env, "ghost_1", "dangerous ghosts") == [(4, 3)]
    assert cells(env, "ghost_1", "in sight") == [(x, 3) for x in range(1, 6)]
    assert cells(env, "ghost_1", "pellets") == [(1, 3), (2, 3), (3, 3), (5, 3)]
    assert cells(env, "ghost_1", "pacman") == cells(env, "ghost_1", "shared pacman") == []
    play(env, WEST, WEST, WEST)
    assert cells(env, "ghost_1", "pacman") == []
    assert cells(env, "ghost_1", "shared pacman") == [(2, 1)]
    assert cells(env, "ghost_1", "shared ghosts") == [(5, 1), (4, 3)]
    env.reset(seed=0)
    assert cells(env, "ghost_1", "shared ghosts") == []
    assert "shared pacman" not in make(**RING).observation_labels["ghost_1"]


@pytest.mark.parametrize("reverse", [False, True])
def test_a_ghost_turns_back_only_if_asked(make, reverse):
    env = make(**RING, reverse=reverse)
    env.reset()
    play(env, STOP, WEST, WEST, STOP)
    assert env.observe("ghost_0")["action_mask"].tolist() == [0, reverse, 0, 1, 0]


def test_ghosts_have_rewards_of_their_own(make):
    env = make(**RING, ghost_rewards={"catcher": 5})
    env.reset()
    play(env, EAST, WEST, WEST, EAST, WEST)
    assert env.rewards == {"pacman": -491, "ghost_0": 6, "ghost_1": 1}
    assert all(env.terminations.values())
    with pytest.raises(ValueError, match="must be None"):
        env.step(STOP)


def test_a_bad_action_says_why_and_changes_nothing(make):
    env = make(**RING, render_mode="ansi")
    with pytest.raises(ResetNeeded):
        env.step(STOP)
    with pytest.raises(ResetNeeded):
        env.observe("pacman")
    env.reset()
    env.step(EAST)
    for action in (None, 5, -1, 1.0, True, "N", [1, 2]):
        with pytest.raises(ValueError, match="the action of ghost_0 is a whole number"):
            env.step(action)
    with pytest.raises(ValueError, match=r"ghost_0 at \[5, 1\] cannot take action 4.*\[2 3\]"):
        env.step(STOP)
    with pytest.raises(ValueError, match="unknown agent 'ghost_2'"):
        env.observe("ghost_2")
    env.step(WEST)
    assert env.render().split("\n")[1] == "% P.G %"


def test_it_draws_and_starts_again_after_close(make):
    env = make(**RING, render_mode="rgb_array", render_view="pacman", cell_size=4)
    env.close()
    env.reset()
    assert env.render().shape == (20, 28, 3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"delay": 2}, "delay needs"),
        ({"ghost_rewards": {"cach": 1}}, "cach"),
        ({"maze": "%%%%\n%P.%\n%%%%"}, "no ghosts"),
        ({"pacman": "astar"}, "needs full sight"),
        ({"pacman": "buz"}, "buzz"),
        ({"sticky": 0.25}, "Gymnasium environments only"),
    ],
)
def test_a_bad_option_is_refused_at_once(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Turns(**options)


def test_without_pettingzoo_the_import_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "pacrl.aec", raising=False)
    with pytest.raises(ImportError, match=r"pacrl\[pettingzoo\]"):
        importlib.import_module("pacrl.aec")


@pytest.mark.filterwarnings("ignore::UserWarning")  # advice, such as to number every agent
@pytest.mark.parametrize("options", GAMES)
def test_pettingzoos_own_tests_pass(options):
    checks = pytest.importorskip("pettingzoo.test")
    from pacrl.aec import PacmanAECEnv

    checks.api_test(PacmanAECEnv(**options), num_cycles=200)
    checks.seed_test(lambda: PacmanAECEnv(**options), num_cycles=200)


def test_the_example_runs(repository):
    pytest.importorskip("pettingzoo")
    assert runpy.run_path(str(repository / "python/examples/aec_ghosts.py"))["catches"] > 0
