"""NumPy reads what `pacrl export` writes, and the Python environment agrees with it."""

import csv
import json
import re
import subprocess
import sys

import numpy as np
import pytest

from pacrl import PacmanEnv

CONFIG = """
rules: {base: berkeley, lives: 2}
mazes: [small]
max_steps: 70
runs: 2
episodes: 4
agents: [random, {agent: greedy, sight: corridor}]
"""


def export(pacrl, tmp_path, config, *flags):
    (tmp_path / "config.yaml").write_text(config)
    for command in ("run", "config.yaml", "--out=out", "--no-report"), ("export", "out", *flags):
        run = pacrl(*command)
        assert run.returncode == 0, run.stderr
    with np.load(tmp_path / "data.npz") as data, open(tmp_path / "out/episodes.csv") as file:
        return dict(data), list(csv.DictReader(file))


def follow(env, data, games):
    """Check that the environment gives each row, and each game's result."""
    row = 0
    for number, game in enumerate(games):
        observation, info = env.reset(seed=int(game["seed"]))
        for _ in range(int(game["steps"])):
            np.testing.assert_array_equal(data["observations"][row], observation)
            np.testing.assert_array_equal(data["masks"][row], info["action_mask"])
            observation, *results, info = env.step(data["actions"][row])
            assert results == [data[x][row] for x in ("rewards", "terminations", "truncations")]
            assert data["episodes"][row] == number
            row += 1
        assert (info["score"], info["outcome"]) == (int(game["score"]), game["outcome"])
    env.close()
    assert {len(array) for array in data.values()} == {row}


@pytest.mark.parametrize(
    ("agent", "sight", "layout", "ending"),
    [("random", "full", "vector", "terminations"), ("greedy", "corridor", "planes", "truncations")],
)
def test_every_row_is_a_step_of_the_environment(pacrl, tmp_path, agent, sight, layout, ending):
    flags = "--agent", agent, "--observation", layout, "--out=data.npz"
    data, games = export(pacrl, tmp_path, CONFIG, *flags)
    assert (data.pop("format"), data.pop("observation_layout")) == (1, layout)
    assert {name: array.dtype.name for name, array in data.items()} == {
        "observations": "float32",
        "actions": "int64",
        "rewards": "float32",
        "terminations": "bool",
        "truncations": "bool",
        "masks": "bool",
        "episodes": "int64",
    }
    rules = {"base": "berkeley", "lives": 2}
    env = PacmanEnv(maze="small", rules=rules, sight=sight, observation=layout, max_steps=70)
    follow(env, data, [game for game in games if game["agent"] == agent])
    assert data[ending].any()


@pytest.mark.parametrize("layout", ["vector", "window"])
def test_a_varied_game_is_exported_as_it_was_played(pacrl, tmp_path, layout):
    sample = {"generate": {"width": 15, "height": 11}, "train": 5, "validate": 1, "test": 3}
    varied = {"sample": sample, "sticky": 0.25, "random_start": True}
    learner = {"agent": "linear-q", "train": [{"steps": 500}, {"steps": 500}]}
    config = {"mazes": [{"name": "set", **varied}], "runs": 2, "episodes": 4, "max_steps": 50}
    text = json.dumps(config | {"agents": [learner]})
    data, games = export(pacrl, tmp_path, text, "--observation", layout, "--out=data.npz")
    del data["format"], data["observation_layout"]
    assert len({game["walls"] for game in games}) > 1
    follow(PacmanEnv(**varied, part="test", observation=layout, max_steps=50), data, games)


def test_a_failed_export_leaves_the_old_file(pacrl, tmp_path):
    export(pacrl, tmp_path, CONFIG, "--agent=random", "--out=data.npz")
    before = {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
    assert "greedy" in pacrl("export", "out", "--agent=gredy", "--out=data.npz").stderr
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}


def test_the_example_clones_mcts(pacrl, repository, tmp_path):
    config = (repository / "python/examples/clone.yaml").read_text()
    flags = "--agent=mcts", "--observation=planes", "--out=data.npz"
    export(pacrl, tmp_path, config.replace("runs: 10", "runs: 1"), *flags)
    script = repository / "python/examples/clone.py"
    command = [sys.executable, script, tmp_path / "data.npz", "--epochs=4", "--games=20"]
    printed = subprocess.check_output(command, text=True)
    figures = re.findall(r"agrees on ([\d.]+)%.*score (-?\d+)", printed)
    (chance, random_score), (agreement, score) = np.array(figures, float)
    assert agreement > chance + 25, printed
    assert score > random_score + 200, printed
