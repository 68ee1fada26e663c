"""`tengen.env()`, which imports PettingZoo only when it is called."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._board import Board, Color
from ._match import Entrant

if TYPE_CHECKING:
    from ._pettingzoo import Environment


def env(
    *, opponent: Entrant | None = None, color: Color = "black", render_mode: str | None = None, **game: Any
) -> Environment:
    """A PettingZoo environment with action masks, for a game as `Board` takes it: `game="go"` and so on.

    With an `opponent`, which is any player of `match`, its only agent is `color`.
    """
    try:
        from ._pettingzoo import Environment
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'tengen.env() needs {error.name}: pip install ".[env]"', name=error.name
        ) from None
    return Environment(Board(**game), opponent, color, render_mode)
