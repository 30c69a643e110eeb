"""The example that follows docs/networks.md plays a network as Go does."""

import base64
import gzip
import json
import re

import numpy as np
import pytest

# A house, a tunnel, and power pellets that even a poor player eats.
MAZE = """\
%%%%%%%%%%%%%%%%%%%%%
%o.......%%%.......o%
%.%%%.%.......%.%%%.%
%.....%.%%-%%.%.....%
 .%%%...%1 2%...%%%._
%.....%.%%%%%.%.....%
%.%%%.%3.oPo..%.%%%.%
%........%o%........%
%%%%%%%%%%%%%%%%%%%%%
"""
GAME = "rules: {base: %s, sight: full, lives: 3}\nmazes: [own.lay]\nruns: 1\nmax_steps: 120\n"
EPISODES = 3
NETWORK = "net/trained/ppo_own_0.safetensors"


@pytest.fixture
def play(pacrl, repository, tmp_path):
    def play(rules, encoding, steps):
        script = repository / "python/examples/play_network.py"
        trainee = {"agent": "ppo", "train": {"steps": steps, "eval_episodes": 0}}
        trainee["params"] = {"input": encoding, "games": 8, "learning_rate": 0.01}
        outside = {"command": "python3", "script": str(script), "data": NETWORK}
        players = [{"agent": "ppo", "load": NETWORK}, {"agent": "external", "params": outside}]
        (tmp_path / "own.lay").write_text(MAZE)
        for out, agents in {"net": [trainee], "out": players}.items():
            config = GAME % rules + f"episodes: {EPISODES}\nagents: {json.dumps(agents)}"
            (tmp_path / "config.yaml").write_text(config)
            run = pacrl("run", "config.yaml", "--out", out, "--no-report")
        return run

    return play


def frames(pacrl, tmp_path, agent, episode):
    """The boards on which the agent moved. Only a replay's page has its values."""
    row = "--agent", agent, "--episode", str(episode)
    run = pacrl("replay", "out", *row, "--allow-commands", "--html", "game.html")
    assert run.returncode == 0, run.stderr
    packed = re.search('data-game="([^"]+)"', (tmp_path / "game.html").read_text())[1]
    game = json.loads(gzip.decompress(base64.urlsafe_b64decode(packed)))
    return [frame for frame in game["frames"] if "next" in frame]


@pytest.mark.parametrize("rules", ["berkeley", "pacbuzz"])
def test_python_makes_the_moves_of_go(play, pacrl, tmp_path, rules):
    run = play(rules, "window", 8000)
    assert run.returncode == 0, run.stderr
    compared = []
    for episode in range(EPISODES):
        games = (frames(pacrl, tmp_path, agent, episode) for agent in ("ppo", "external"))
        for go, python in zip(*games, strict=True):
            # Go shows the softmax of the logits. A wrong feature alters it sooner than a move.
            policy, logits = (np.array(f["next"]["values"], float) for f in (go, python))
            gaps = logits - np.nanmax(logits)
            np.testing.assert_allclose(gaps, np.log(policy / np.nanmax(policy)), atol=1e-4)
            if go["next"]["move"] != python["next"]["move"]:
                assert (gaps > -1e-4).sum() > 1, "only a near-tie may part the games"
                break
            compared.append(go)
    assert len(compared) > 100
    assert any(ghost.get("state") == "scared" for frame in compared for ghost in frame["ghosts"])
    assert min(frame["lives"] for frame in compared) < 3


def test_another_input_is_refused(play):
    run = play("berkeley", "moves", 8)
    assert run.returncode == 1
    assert "its input is moves, and this script plays only window" in run.stdout + run.stderr
