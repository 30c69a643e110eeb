import copy
import shutil

import gymnasium
import numpy as np
import pytest

import pacrl

SAMPLE = {"generate": {"width": 15, "height": 11}, "train": 5, "validate": 1, "test": 2}
VARIED = {"sample": SAMPLE, "sticky": 0.25, "random_start": True, "max_steps": 15}


@pytest.mark.parametrize("observation", ["vector", "planes", "window", "window-2"])
def test_the_native_vector_plays_as_single_ones_and_as_its_copy(observation):
    options = VARIED | {"observation": observation}
    native = pacrl.PacmanVectorEnv(3, **options)
    sync = gymnasium.vector.SyncVectorEnv([lambda: pacrl.PacmanEnv(**options)] * 3)
    assert np.array_equal(native.reset(seed=7)[0], sync.reset(seed=7)[0])
    for step, actions in enumerate(np.random.default_rng(0).integers(5, size=(40, 3))):
        if step % 10 == 5:
            native = copy.deepcopy(native)
        for got, want in zip(native.step(actions)[:4], sync.step(actions)[:4], strict=True):
            assert np.array_equal(got, want)


def test_parts_have_one_shape_and_share_no_walls(tmp_path):
    folder = tmp_path / "set"
    folder.mkdir()
    for width in range(3, 7):
        wall = "%" * (width + 2)
        (folder / f"{width}.lay").write_text(f"{wall}\n%P{'.' * (width - 1)}%\n{wall}\n")
    envs = {
        part: pacrl.PacmanVectorEnv(20, sample={"folder": folder}, part=part, observation="planes")
        for part in ["train", "validate", "test"]
    }
    shutil.rmtree(folder)
    floors = {}
    for part, env in envs.items():
        planes = copy.deepcopy(env).reset(seed=0)[0]
        assert planes.shape == (20, 11, 3, 8)
        floors[part] = set((1 - planes[:, 0]).sum(axis=(1, 2)).tolist())
    assert floors == {"test": {3}, "validate": {4}, "train": {5, 6}}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sticky": 1}, "sticky is 1"),
        ({"part": "test"}, "part needs a sample"),
        ({"sample": SAMPLE, "part": "tset"}, "part"),
        ({"sample": SAMPLE, "maze": "tiny"}, "either maze or sample"),
        ({"sample": SAMPLE | {"tests": 3}}, "unknown key"),
        ({"sample": {}}, "give one of"),
        ({"observation": "window-0"}, "radius"),
    ],
)
def test_bad_variations_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        pacrl.PacmanEnv(**options)
