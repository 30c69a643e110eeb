import os
import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def repository(pytestconfig):
    return pytestconfig.rootpath.parent


@pytest.fixture(scope="session", autouse=True)
def program(repository, tmp_path_factory):
    """The program that $PACRL names, or else a fresh build."""
    if "PACRL" not in os.environ:
        path = tmp_path_factory.mktemp("bin") / "pacrl"
        subprocess.run(["go", "build", "-o", path, "./cmd/pacrl"], cwd=repository, check=True)
        os.environ["PACRL"] = str(path)
    return os.environ["PACRL"]


@pytest.fixture
def pacrl(program, tmp_path):
    path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]

    def run(*arguments):
        options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "text": True}
        return subprocess.run([program, *arguments], capture_output=True, **options)

    return run
