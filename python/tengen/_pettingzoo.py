"""Both games as a PettingZoo environment."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._board import Board, Color
from ._match import Entrant, as_function

COLORS: list[Color] = ["black", "white"]
PLANES = 4
# A game of Go is cut off after this many moves for each point.
MOVES_PER_POINT = 4
Observation = dict[str, NDArray[np.int8]]


class Environment(AECEnv):  # type: ignore[misc]
    """Its agents are "black" and "white", or only `color` if there is an opponent."""

    metadata = {"name": "tengen_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, start: Board, opponent: Entrant | None, color: Color, render_mode: str | None) -> None:
        super().__init__()
        if color not in COLORS:
            raise ValueError(f'color is "black" or "white", not {color!r}')
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode is "ansi" or "human", not {render_mode!r}')
        self.render_mode, self._start, self._opponent = render_mode, start, opponent
        self.possible_agents = list(COLORS) if opponent is None else [color]
        self._shape, self._area = (start.size, start.size, PLANES), start.size**2
        actions = self._area + (start.game == "go")

        def observation() -> spaces.Dict:
            planes, mask = (spaces.Box(0, 1, shape, np.int8) for shape in [self._shape, (actions,)])
            return spaces.Dict({"observation": planes, "action_mask": mask})

        self.observation_spaces = {agent: observation() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self._random = np.random.default_rng()
        self.reset()

    def observation_space(self, agent: Color) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: Color) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. The seed decides the draws of an opponent that was given as a spec."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.board, self.agents, self._moves = self._start.copy(), list(self.possible_agents), 0
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[Color, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._is_over, self.agent_selection = False, self.board.to_move
        if self._opponent is not None:
            self._reply = as_function(self._opponent, int(self._random.integers(2**63)))
            self._let_the_opponent_move()

    def observe(self, agent: Color) -> Observation:
        """The planes of `encode`, with the planes last, and the legal actions."""
        native = self.board._native
        both = np.frombuffer(native.observe(agent == native.to_move()), np.int8)
        end = self._area * PLANES
        return {"observation": both[:end].reshape(self._shape), "action_mask": both[end:]}

    def step(self, action: int | None) -> None:
        """An action is `row * size + column`, or `size * size` to pass. An illegal one is refused."""
        if self._is_over:
            self._was_dead_step(action)
            return
        if action is None or action < 0:
            raise ValueError(f"there is no action {action}")
        self._moved(self.board._native.act(operator.index(action)))
        if self._opponent is not None:
            self._let_the_opponent_move()
        if self.render_mode == "human":
            self.render()

    def _let_the_opponent_move(self) -> None:
        if not self._is_over and self.board.to_move not in self.agents:
            self.board.play(self._reply(self.board))
            self._moved(self.board._native.result(False))
        self.agent_selection = self.agents[0]

    def _moved(self, result: str | None) -> None:
        self._moves += 1
        self.agent_selection = self.board._native.to_move()
        if result:
            self.rewards = {
                agent: 0 if result == "draw" else 1 if agent == result else -1 for agent in self.agents
            }
            self._is_over, self.terminations = True, dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._moves >= MOVES_PER_POINT * self._area:
            self._is_over, self.truncations = True, dict.fromkeys(self.agents, True)

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.board)
            return None
        return str(self.board)

    def close(self) -> None:
        """It holds nothing that needs closing."""
