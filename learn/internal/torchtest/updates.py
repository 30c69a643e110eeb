"""Writes updates.json: a few updates of each algorithm, by PyTorch's autograd and Adam.

Run it here, with PyTorch installed. The Go tests repeat the updates on the same data.
"""

import copy
import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

INPUTS, STEPS, UPDATES = 9, 12, 3
RATE, MAX_NORM, GAMMA, LAMBDA = 0.02, 1.0, 0.9, 0.8
CLIP, VALUE_COEF, ENTROPY_COEF = 0.2, 0.5, 0.1

Step = dict[str, Any]


def new_network() -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(INPUTS, 6), nn.ReLU(), nn.Linear(6, 5), nn.ReLU(), nn.Linear(5, 2)
    )


def flat(net: nn.Sequential) -> list[float]:
    """Lists each layer's weights, as [inputs, outputs], and then its bias."""
    return [round(x, 7) for p in net.parameters() for x in p.t().flatten().tolist()]


def new_step(t: int) -> Step:
    def state(moves: int) -> list[list[float]]:
        return [[random.choice([0, 0, 0.5, 1]) for _ in range(INPUTS)] for _ in range(moves)]

    moves = random.randint(2, 5)
    shares = [random.randint(1, 9) for _ in range(moves)]
    return {
        "state": state(moves),
        "next": state(3),
        "action": random.randrange(moves),
        "reward": round(random.uniform(-2, 2), 2),
        "terminated": t == 3,
        "truncated": t == 7,
        "log_prob": round(random.uniform(-1.7, -0.8), 2),
        "value": round(random.uniform(-1, 1), 2),
        "next_value": 0 if t == 3 else round(random.uniform(-1, 1), 2),
        "policy": [share / sum(shares) for share in shares],
    }


def actor_critic(net: nn.Sequential, step: Step) -> tuple[torch.distributions.Categorical, Tensor]:
    logits, values = net(torch.tensor(step["state"])).unbind(1)
    pi = torch.distributions.Categorical(logits=logits)
    return pi, pi.probs.detach() @ values


def rest_of_episode(t: int) -> list[Step]:
    ends = [k for k in range(t, STEPS) if steps[k]["terminated"] or steps[k]["truncated"]]
    return steps[t : min([*ends, STEPS - 1]) + 1]


def advantage(t: int) -> float:
    deltas = [s["reward"] + GAMMA * s["next_value"] - s["value"] for s in rest_of_episode(t)]
    return sum((GAMMA * LAMBDA) ** k * delta for k, delta in enumerate(deltas))


def ppo(net: nn.Sequential, t: int) -> Tensor:
    step, (pi, v) = steps[t], actor_critic(net, steps[t])
    scale = sorted(abs(advantage(k)) for k in range(STEPS))[STEPS * 9 // 10] + 1e-3
    a = advantage(t) / scale
    ratio = (pi.log_prob(torch.tensor(step["action"])) - step["log_prob"]).exp()
    surrogate = torch.min(ratio * a, ratio.clamp(1 - CLIP, 1 + CLIP) * a)
    return (
        -surrogate
        + VALUE_COEF * (v - advantage(t) - step["value"]) ** 2 / 2
        - ENTROPY_COEF * pi.entropy()
    )


def dqn(net: nn.Sequential, t: int) -> Tensor:
    def q(of: nn.Sequential, state: list[list[float]]) -> Tensor:
        advantages, values = of(torch.tensor(state)).unbind(1)
        return values.mean() + advantages - advantages.mean()

    step = steps[t]
    with torch.no_grad():
        rest = (
            0
            if step["terminated"]
            else GAMMA * q(target, step["next"])[q(net, step["next"]).argmax()]
        )
    return (q(net, step["state"])[step["action"]] - step["reward"] - rest) ** 2 / 2


def alphazero(net: nn.Sequential, t: int) -> Tensor:
    # The λ-return, as the weighted mean of the n-step returns.
    rest, rewards, goal = rest_of_episode(t), 0.0, 0.0
    for k, step in enumerate(rest):
        rewards += GAMMA**k * step["reward"]
        weight = LAMBDA**k * (1 if k == len(rest) - 1 else 1 - LAMBDA)
        goal += weight * (rewards + GAMMA ** (k + 1) * step["next_value"])
    pi, v = actor_critic(net, steps[t])
    return (v - goal) ** 2 / 2 + nn.functional.cross_entropy(
        pi.logits, torch.tensor(steps[t]["policy"])
    )


def train(loss: Callable[[nn.Sequential, int], Tensor]) -> list[float]:
    net = copy.deepcopy(start)
    adam = torch.optim.Adam(net.parameters(), lr=RATE, eps=1e-5)
    for _ in range(UPDATES):
        adam.zero_grad()
        torch.stack([loss(net, t) for t in range(STEPS)]).mean().backward()
        nn.utils.clip_grad_norm_(net.parameters(), MAX_NORM)
        adam.step()
    return flat(net)


random.seed(1)
torch.manual_seed(1)
torch.set_default_dtype(torch.float64)
steps = [new_step(t) for t in range(STEPS)]
start, target = new_network(), new_network()
for parameter in [*start.parameters(), *target.parameters()]:
    parameter.data = (3 * parameter.data).round(decimals=3)
weights = {"start": flat(start), "target": flat(target)} | {
    f.__name__: train(f) for f in (ppo, dqn, alphazero)
}
Path("updates.json").write_text(
    json.dumps({"steps": steps, "weights": weights}, separators=(",", ":")) + "\n"
)
