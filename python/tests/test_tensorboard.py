"""TensorBoard reads a training's events, and safetensors its network."""

import csv
import json
import subprocess
import time

import numpy as np
import pytest
from safetensors import safe_open
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

CONFIG = """
rules: berkeley
mazes: [small]
runs: 1
episodes: 1
agents:
  - {agent: linear-q, train: {steps: 20000, eval_episodes: 2}}
  - {agent: ppo, train: {steps: 20000, eval_episodes: 2}}
"""


def scalars(reader):
    reader.Reload()
    tags = reader.Tags()["scalars"]
    return {tag: [(event.step, event.value) for event in reader.Scalars(tag)] for tag in tags}


def read(folder):
    return scalars(EventAccumulator(str(folder)))


@pytest.fixture(scope="module")
def out(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("watch")
    (folder / "config.yaml").write_text(CONFIG)
    subprocess.check_call([program, "run", "config.yaml", "--out=out", "--no-report"], cwd=folder)
    return folder / "out"


@pytest.mark.parametrize("agent", ["linear-q", "ppo"])
def test_the_events_have_the_curve(out, agent):
    events = read(out / f"tensorboard/{agent}_small_0")
    with open(out / "curves.csv") as file:
        rows = [row for row in csv.DictReader(file) if row["agent"] == agent]
    assert len(rows) > 3
    for tag, column in {
        "eval/mean_score": "mean_score",
        "eval/win_rate": "win_rate",
        "train/episodes": "trained_episodes",
    }.items():
        assert events[tag] == [(int(row["trained_steps"]), np.float32(row[column])) for row in rows]


def test_the_events_have_weights_and_a_learners_own_scalars(out):
    linear = read(out / "tensorboard/linear-q_small_0")
    curve = json.loads((out / "trained/linear-q_small_0.json").read_text())["progress"]["curve"]
    assert curve[-1]["weights"]
    for weight in curve[-1]["weights"]:
        assert linear["weights/" + weight["name"]][-1][1] == np.float32(weight["value"])
    ppo = read(out / "tensorboard/ppo_small_0")
    assert {"train/policy_loss", "train/value_loss", "train/approx_kl"} < ppo.keys()
    steps, entropy = np.array(ppo["train/entropy"]).T
    assert (np.diff(steps) > 0).all()
    assert steps[-1] >= 20000
    assert 0 < entropy[-1] < entropy[0] <= np.log(5)


def test_a_reader_follows_a_training_through_a_kill(program, out, tmp_path):
    command = [program, "run", out / "config.yaml", "--out", tmp_path, "--no-report"]
    folder = tmp_path / "tensorboard/ppo_small_0"
    with subprocess.Popen(command) as run:
        while run.poll() is None and not any(f.stat().st_size > 200 for f in folder.glob("*")):
            time.sleep(0.001)
        run.kill()
    reader = EventAccumulator(str(folder))
    assert scalars(reader)
    subprocess.check_call(command)
    assert scalars(reader) == read(folder) == read(out / "tensorboard/ppo_small_0")


def test_safetensors_opens_a_network(out):
    with safe_open(out / "trained/ppo_small_0.safetensors", "np") as file:
        assert "trained_on" in file.metadata()
        tensors = [file.get_tensor(name) for name in file.keys()]  # noqa: SIM118
    assert tensors
    assert all(t.dtype == np.float32 and np.isfinite(t).all() for t in tensors)
