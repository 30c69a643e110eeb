"""The PettingZoo environment. It needs the extra ``pacrl[pettingzoo]``."""

try:
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    if error.name != "pettingzoo":
        raise
    raise ModuleNotFoundError(
        "pacrl.aec needs PettingZoo: install it with `pip install 'pacrl[pettingzoo]'`",
        name=error.name,
    ) from None

from pacrl._turns import Turns

__all__ = ["PacmanAECEnv"]


class PacmanAECEnv(Turns, AECEnv):  # type: ignore[misc]
    """One game in which ``pacman``, ``ghost_0``, ``ghost_1`` and so on move in the engine's turns.

    Each observes only what it sees, with an action mask. Ghosts never stand still, and turn back
    only with ``reverse``. With ``share`` they are told what the team saw ``delay`` steps ago.
    ``ghost_rewards`` changes the weights of their rewards, and ``pacman`` leaves him to a built-in
    agent. The other options are those of ``pacrl.GameOptions``, but for the variations.
    """
