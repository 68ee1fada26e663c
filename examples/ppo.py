"""Trains an agent in `tengen.env()` with Stable-Baselines3's maskable PPO, and rates it in the arena.

pip install ".[env]" sb3-contrib && python examples/ppo.py [STEPS]
"""

from __future__ import annotations

import sys
from typing import Any

import gymnasium
import numpy as np
from sb3_contrib import MaskablePPO

import tengen

GAME: dict[str, Any] = {"size": 6, "row": 4}


class AgainstRandom(gymnasium.Env[Any, int]):
    """Gymnasium's view of the environment, in which the agent plays each colour in turn."""

    def __init__(self) -> None:
        self.games = [tengen.env(opponent="random", color=color, **GAME) for color in ("black", "white")]
        self.observation_space = self.games[0].observation_spaces["black"]["observation"]
        self.action_space = self.games[0].action_space("black")

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        self.games.reverse()
        self.games[0].reset(seed)
        return self.games[0].last()[0]["observation"], {}

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self.games[0].step(action)
        seen, reward, is_over, is_cut_off, info = self.games[0].last()
        return seen["observation"], reward, is_over, is_cut_off, info

    def action_masks(self) -> Any:
        return self.games[0].last()[0]["action_mask"]


def main(steps: int) -> None:
    model = MaskablePPO(
        "MlpPolicy", AgainstRandom(), n_steps=1024, batch_size=256, learning_rate=1e-3, seed=0
    )
    model.learn(steps)

    def ppo(board: tengen.Board) -> tuple[int, int]:
        planes = np.moveaxis(tengen.encode([board])[0], 0, -1)
        action, _ = model.predict(planes, action_masks=board.array().ravel() == 0, deterministic=True)
        return divmod(int(action), board.size)

    print(tengen.match(ppo, "random", "alphabeta:depth=1", games=100, **GAME))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30_000)
