"""A small Lab 5 agent. It looks one move ahead, and plays where the windows are fullest.

Try it: tengen grade examples/lab5-python
"""

import sys

SIZE = 10
EMPTY, MINE, THEIRS = 0, 1, 2
# What it is worth to add a stone to a window that holds this many of mine, or to spoil one of theirs.
BUILD = [1, 4, 16, 100, 10000]
BLOCK = [0, 2, 12, 80, 2000]

board = {(row, column): EMPTY for row in range(SIZE) for column in range(SIZE)}


def worth(point: tuple[int, int]) -> int:
    total = 0
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        for first in range(-4, 1):
            cells = [board.get((point[0] + n * down, point[1] + n * right)) for n in range(first, first + 5)]
            if None not in cells:
                total += BUILD[cells.count(MINE)] if THEIRS not in cells else 0
                total += BLOCK[cells.count(THEIRS)] if MINE not in cells else 0
    return total


def move() -> None:
    row, column = max((point for point in board if board[point] == EMPTY), key=worth)
    board[row, column] = MINE
    print(row, column, flush=True)


for line in map(str.strip, sys.stdin):
    if line == "you are agent 1":
        move()
    elif line.startswith("win for") or line == "draw":
        break
    elif line != "you are agent 2":
        row, column = map(int, line.split())
        board[row, column] = THEIRS
        move()
