"""Play a model saved by ppo.py as an outside agent. It needs `observation: vector`."""

import json
import sys

import numpy as np
import torch
from stable_baselines3 import PPO

torch.set_num_threads(1)
model = PPO.load(sys.argv[1], device="cpu")
for message in map(json.loads, sys.stdin):
    if message["type"] == "start":
        torch.manual_seed(message["seed"])
        print("ready", flush=True)
    else:
        action, _ = model.predict(np.array(message["observation"], np.float32))
        print(action, flush=True)
