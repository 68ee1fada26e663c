"""`pbrain-tengen` under pygomo, a Gomocup client that others wrote."""

import pytest
from pygomo import BoardPosition, EngineClient, Move
from renju import BoardStatus, RenjuBoard, Rule


def started(client, rule):
    assert client.start(15)
    client.set_rule(rule)
    client.set_time(turn_time_ms=20_000, match_time_ms=600_000)
    client.configure(max_node=3000, max_memory=50_000_000, thread_num=1)
    return client


@pytest.mark.parametrize("rule", [0, 1, 4])
def test_two_brains_play_a_whole_legal_game(pbrain, rule):
    referee = RenjuBoard(rule=Rule(rule))
    with EngineClient(pbrain) as black, EngineClient(pbrain) as white:
        players = [started(black, rule), started(white, rule)]
        move = black.begin().move
        while referee.play_move(move.col, move.row)[0] == BoardStatus.ONGOING:
            move = players[len(referee) % 2].turn(move).move
    assert referee.reason.value in {"five_in_a_row", "draw"} or (
        rule != 4 and referee.reason.value == "overline"
    )


def test_about_board_takeback_best_lines_and_restart(pbrain):
    position = BoardPosition()
    for column in range(3, 7):
        position.add_move(Move((column, 7)), 1)
        position.add_move(Move((2 * column - 4, 7 if column == 3 else 0)), 2)
    with EngineClient(pbrain) as client:
        started(client, 1)
        assert 'name="Tengen"' in client.about()
        result = client.board(position)
        assert result.move == Move((7, 7))
        assert result.search_info.eval.is_winning()
        assert client.takeback(result.move)
        assert client.nbest(2).move == Move((7, 7))
        assert client.restart()
        assert client.begin().move == Move((7, 7))
