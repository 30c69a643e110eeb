"""Gymnasium environments for pacrl. Importing this package registers ``pacrl/Pacman-v0``."""

import gymnasium

from pacrl._env import PacmanEnv
from pacrl._games import GameOptions
from pacrl._server import ServerError
from pacrl._vector import PacmanVectorEnv

__all__ = ["GameOptions", "PacmanEnv", "PacmanVectorEnv", "ServerError"]

gymnasium.register(
    "pacrl/Pacman-v0", entry_point="pacrl:PacmanEnv", vector_entry_point="pacrl:PacmanVectorEnv"
)
