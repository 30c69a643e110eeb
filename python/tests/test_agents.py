import json
import subprocess
from contextlib import closing

import pytest
from gymnasium.error import ResetNeeded

from pacrl import PacmanEnv, PacmanVectorEnv

STOP = 4
GAME = {"maze": "tiny", "rules": "berkeley", "max_steps": 30}


def test_a_vector_gets_the_moves_of_single_games():
    search = {"agent": "expectimax", "params": {"depth": 2}}
    with PacmanEnv(**GAME) as env, closing(PacmanVectorEnv(3, **GAME)) as envs:
        env.reset(seed=7)
        envs.reset(seed=5)
        info = {"outcome": "running"}
        while info["outcome"] == "running":
            action, actions = env.agent_action(**search), envs.agent_action(**search)
            assert action == actions[2]
            assert actions in envs.action_space
            *_, info = env.step(action)
            envs.step(actions)
        assert env.agent_action(**search) == STOP


@pytest.mark.parametrize(("sight", "hidden"), [("full", False), (1, True)])
def test_an_agent_cannot_use_what_is_out_of_sight(sight, hidden):
    with PacmanEnv(
        maze="%%%%%%%%%\n%.  P.  %\n%%%%%%%G%\n%%%%%%%%%", rules="berkeley", sight=sight
    ) as env:
        env.reset(seed=0)
        env.step(STOP)
        state, answers = json.loads(env.get_state()), []
        for cell in (5, 1):  # two cells to the east of Pac-Man, then two to the west
            state["ghosts"][0]["cell"] = cell
            env.set_state(json.dumps(state))
            answers.append(env.agent_action("minimax", belief=True))
        assert (answers[0] == answers[1]) == hidden


def test_a_trained_agent_is_loaded(program, tmp_path):
    maze = "%%%%%%%\n%  P .%\n%%%%%%%\n"
    (tmp_path / "row.lay").write_text(maze)
    config = {"mazes": ["row.lay"], "rules": "berkeley", "runs": 1, "episodes": 1}
    config["agents"] = [{"agent": "qlearning", "train": {"episodes": 50}}]
    (tmp_path / "train.yaml").write_text(json.dumps(config))
    command = [program, "run", "train.yaml", "--out", "out", "--no-report"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    [file] = (tmp_path / "out/trained").iterdir()
    with PacmanEnv(maze=maze, rules="berkeley") as env:
        env.reset(seed=0)
        for _ in range(2):
            *_, info = env.step(env.agent_action("qlearning", load=file))
        assert info["outcome"] == "won"


@pytest.mark.parametrize(
    ("agent", "options", "words"),
    [
        ("gready", {}, 'did you mean "greedy"'),
        ("minimax", {}, "needs full sight"),
        ("minimax", {"params": {"dept": 1}}, 'did you mean "depth"'),
        ("qlearning", {}, "must be trained first"),
        ("qlearning", {"load": "nowhere.json"}, "nowhere.json"),
        ("external", {}, "runs another program"),
    ],
)
def test_a_bad_agent_is_refused_and_does_no_harm(agent, options, words):
    with PacmanEnv(sight="corridor") as env:
        with pytest.raises(ResetNeeded):
            env.agent_action("random")
        env.reset(seed=0)
        with pytest.raises(ValueError, match=words):
            env.agent_action(agent, **options)
        assert env.action_masks()[env.agent_action("greedy")]


def test_too_many_games_are_refused():
    with closing(PacmanVectorEnv(4097, **GAME)) as envs:
        envs.reset()
        with pytest.raises(ValueError, match="at most 4096"):
            envs.agent_action("random")
