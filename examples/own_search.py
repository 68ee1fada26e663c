"""Your own search over Tengen's net, in 40 lines: negamax on the policy's few best moves."""

import numpy as np

import tengen

net = tengen.Net()


def negamax(board: tengen.Board, depth: int, width: int) -> tuple[float, str]:
    """The value for the side to move, from -1 to 1, and its best move."""
    [policy], _ = net.evaluate([board])
    moves = sorted(board.legal_moves(), key=lambda move: -policy[board.indices(move)])[:width]
    children = [board.copy() for _ in moves]
    for child, move in zip(children, moves):
        child.play(move)

    # One batch judges every child, for the opponent.
    values = -net.evaluate(children)[1]
    for index, child in enumerate(children):
        if child.result == board.to_move:
            return 1.0, moves[index]
        if child.result is not None:
            values[index] = 0 if child.result == "draw" else -1
        elif depth > 1:
            # A win that is further off is worth a little less.
            values[index] = -0.99 * negamax(child, depth - 1, width)[0]
    best = int(np.argmax(values))
    return float(values[best]), moves[best]


def my_search(board: tengen.Board) -> str:
    return negamax(board, depth=3, width=3)[1]


if __name__ == "__main__":
    # Any function from a board to a move is a player.
    result = tengen.match(my_search, "policy", games=20, time=10)
    print(result)
