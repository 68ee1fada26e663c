"""Random games, refereed by Tengen and by programs that others wrote.

Tengen refuses a move after the end, so agreeing on a game's last position means agreeing on all of them.
"""

import random
from collections import Counter

import pyspiel
import pytest
from renju import BoardStatus, RenjuBoard
from renju.check_forbid import get_foul_type

RESULTS = {BoardStatus.BLACK_WIN: "black", BoardStatus.WHITE_WIN: "white", BoardStatus.DRAW: "draw"}
ENDINGS = {"five_in_a_row": "row", "draw": "full"}
FOULS = {1: "double-three", 2: "double-four", 3: "overline"}


def shuffled_points(rng, size):
    return rng.sample([(column, row) for column in range(size) for row in range(size)], size * size)


@pytest.mark.parametrize(("size", "row"), [(5, 5), (6, 4), (9, 5), (15, 5), (22, 5)])
def test_freestyle_agrees_with_openspiel(show, size, row):
    game = pyspiel.load_game("gomoku", {"size": size, "connect": row})
    rng = random.Random(size)
    for _ in range(60):
        state, moves = game.new_initial_state(), []
        for point in shuffled_points(rng, size):
            state.apply_action(point[1] * size + point[0])
            moves.append(point)
            if state.is_terminal():
                break
        expected = {1: "black", -1: "white", 0: "draw"}[state.returns()[0]]
        assert show("freestyle", size, moves, "--row", str(row))["result"] == expected, moves


@pytest.mark.parametrize("rule", ["standard", "freestyle", "renju"])
def test_results_agree_with_the_renju_package(show, rule):
    rng, endings = random.Random(1), Counter()
    for size in [5, 7, 9, 15, 15, 20] * 25:
        referee, moves = RenjuBoard(board_size=size, rule=rule), []
        for point in shuffled_points(rng, size):
            status, reason = referee.play_move(*point)
            moves.append(point)
            if status != BoardStatus.ONGOING:
                break
        shown = show(rule, size, moves)
        assert shown["result"] == RESULTS[status], moves
        if rule == "renju" and len(moves) % 2 == 1:
            assert shown["ending"] == ENDINGS.get(reason.value, reason.value.replace("_", "-")), moves
        endings[shown["ending"]] += 1
    assert set(endings) >= {"row", "full"} | ({"double-three", "double-four"} if rule == "renju" else set())


def test_every_foul_point_agrees_with_the_renju_package(show):
    rng, kinds = random.Random(2), Counter()
    for _ in range(150):
        # Black crowds the middle, and White mostly keeps away.
        board, moves = [[0] * 15 for _ in range(15)], []
        middle = [(column + 3, row + 3) for column, row in shuffled_points(rng, 9)]
        anywhere = shuffled_points(rng, 15)
        referee = RenjuBoard()
        while len(moves) < 50 and middle:
            point = (anywhere if len(moves) % 2 else middle).pop()
            if board[point[0]][point[1]]:
                continue
            if referee.play_move(*point)[0] != BoardStatus.ONGOING:
                referee.undo()
                continue
            board[point[0]][point[1]] = 1 + len(moves) % 2
            moves.append(point)

        empty = [(column, row) for column in range(15) for row in range(15) if not board[column][row]]
        found = {f"{chr(97 + column)}{row + 1}": get_foul_type(board, column, row) for column, row in empty}
        expected = {point: FOULS[kind] for point, kind in found.items() if kind}
        assert show("renju", 15, moves)["fouls"] == expected, moves
        kinds.update(expected.values())
    assert set(kinds) == set(FOULS.values())
