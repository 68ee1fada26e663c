"""A board as a picture, for notebooks."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from ._board import Board

PIXELS_PER_LINE = 28


def svg(board: Board) -> str:
    """The lines, their names and the stones, with a ring on the last move. Lines are one unit apart."""
    last, cells = board.size - 1, board.array()
    parts = [f'<rect x="-1.4" y="-1" width="{last + 2.4}" height="{last + 2.4}" rx="0.2" fill="#e3bb72"/>']
    for line in range(board.size):
        parts += [
            f'<path d="M0 {line}H{last}M{line} 0V{last}" stroke="#5b4620" stroke-width="0.04"/>',
            f'<text x="-0.9" y="{line + 0.15}">{board.size - line}</text>',
            f'<text x="{line}" y="{last + 1.05}">{board.point((0, line))[0]}</text>',
        ]
    for row, column in np.argwhere(cells):
        fill = "#161616" if cells[row, column] < 0 else "#fafafa"
        parts.append(
            f'<circle cx="{column}" cy="{row}" r="0.46" fill="{fill}" stroke="#161616" stroke-width="0.03"/>'
        )
    if stone := board._last_stone():
        parts.append(
            f'<circle cx="{stone[1]}" cy="{stone[0]}" r="0.2" fill="none" stroke="#d33" stroke-width="0.09"/>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{PIXELS_PER_LINE * (last + 2.4):.0f}" '
        f'viewBox="-1.4 -1 {last + 2.4} {last + 2.4}" font-size="0.42" font-family="sans-serif" '
        f'text-anchor="middle" fill="#3b2d12"><title>{repr(board)[1:-1]}</title>{"".join(parts)}</svg>'
    )
