import csv
import subprocess
import sys


def column(tmp_path, agent, name):
    with open(tmp_path / "out/episodes.csv") as file:
        return [row[name] for row in csv.DictReader(file) if row["agent"] == agent]


def test_the_outside_agent_enters_the_table_on_the_same_seeds(pacrl, repository, tmp_path):
    run = pacrl("run", repository / "python/examples/outside_agent.yaml", "--out", "out")
    assert run.returncode == 0, run.stderr
    assert column(tmp_path, "python", "seed") == column(tmp_path, "random", "seed")
    assert column(tmp_path, "python", "outcome").count("won") > 25
    assert "--allow-commands" in pacrl("verify", "out").stderr
    assert pacrl("verify", "out", "--allow-commands").returncode == 0


def test_the_outside_ghosts_catch_more_than_random_ones(pacrl, repository, tmp_path):
    run = pacrl("run", repository / "python/examples/outside_ghost.yaml", "--out", "out")
    assert run.returncode == 0, run.stderr
    teams, outcomes = (column(tmp_path, "greedy", name) for name in ("team", "outcome"))
    games = list(zip(teams, outcomes, strict=True))
    assert games.count(("python", "lost")) > games.count(("random", "lost"))
    replay = pacrl("replay", "out", "--team", "python", "--view", "team", "--allow-commands")
    assert replay.returncode == 0, replay.stderr


def test_a_faulty_outside_agent_fails_only_its_own_trials(pacrl, tmp_path):
    (tmp_path / "faulty.yaml").write_text("""
mazes: [tiny]
runs: 1
episodes: 2
agents:
  - {agent: external, name: hangs, params: {command: sleep 60, timeout: 0.1, start_timeout: 0.1}}
  - {agent: external, name: crashes, params: {command: [python3, -c, 1/0]}}
  - {agent: external, name: babbles, params: {command: cat}}
  - greedy
""")
    run = pacrl("run", "faulty.yaml", "--out", "out")
    assert run.returncode == 1
    for agent, cause in {"hangs": "no reply", "crashes": "ZeroDiv", "babbles": "replied"}.items():
        assert column(tmp_path, agent, "outcome") == ["failed", "failed"]
        assert cause in run.stdout + run.stderr
    assert set(column(tmp_path, "greedy", "outcome")) <= {"won", "lost", "timeout"}


def test_the_speed_example_runs(repository):
    script = repository / "python/examples/speed.py"
    options = ["--envs=2", "--steps=2", "--rules=berkeley"]
    assert subprocess.check_output([sys.executable, script, *options]).count(b"steps/s") == 2
