"""`tengen.env()`, by PettingZoo's own tests and against `Board`."""

import random
import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import tengen

GAMES = [
    {"size": 7},
    {"rule": "renju", "size": 7},
    {"game": "go", "size": 5},
    {"rule": "japanese", "size": 5},
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", [*GAMES, {"game": "go", "handicap": 2}])
@pytest.mark.parametrize("seating", [{}, {"opponent": "random"}, {"opponent": "random", "color": "white"}])
def test_it_passes_pettingzoos_tests(game, seating):
    api_test(tengen.env(**game, **seating), num_cycles=200)
    seed_test(lambda: tengen.env(**game, **seating), num_cycles=50)


@pytest.mark.parametrize("game", [*GAMES, {"rule": "new-zealand", "size": 5}, {"game": "go", "size": 11}])
def test_its_masks_planes_and_rewards_are_the_boards(game):
    env, draws, endings = tengen.env(**game), random.Random(1), 0
    for _ in range(12 if game["size"] < 9 else 1):
        env.reset()
        board, size = tengen.Board(**game), game["size"]
        while not env.terminations["black"] and not env.truncations["black"]:
            seen, other = env.last()[0], env.observe("black" if board.to_move == "white" else "white")
            names = {
                a: "pass" if a == size**2 else board.point(divmod(a, size))
                for a in np.flatnonzero(seen["action_mask"])
            }
            assert sorted(names.values()) == sorted(board.legal_moves())
            assert (np.moveaxis(seen["observation"], -1, 0) == tengen.encode([board])[0]).all()
            assert (other["observation"][..., 0] == seen["observation"][..., 1]).all()
            assert not other["action_mask"].any()
            env.step(action := draws.choice(list(names)))
            board.play(names[action])
        assert env.board == board
        if board.game == "gomoku":
            assert (
                env.rewards["black"]
                == -env.rewards["white"]
                == {"black": 1, "draw": 0, "white": -1}[board.result]
            )
        endings += env.terminations["black"]
    assert endings or game["size"] > 9


def test_go_is_won_by_the_stones_as_they_stand():
    env = tengen.env(game="go", size=5, komi=0.5)
    for action in [12, 25, 25]:
        env.step(action)
    assert env.rewards == {"black": 1, "white": -1}


def test_an_illegal_action_is_refused_and_changes_nothing():
    env = tengen.env(size=6, row=4)
    env.step(0)
    for action, cause in [(0, "occupied"), (36, "no action 36"), (-1, "no action -1"), (None, "no action")]:
        with pytest.raises(ValueError, match=cause):
            env.step(action)
    assert (env.board.moves, env.agent_selection) == (["a6"], "white")


@pytest.mark.parametrize(
    "opponent", ["engine:nodes=200", tengen.Player("alphabeta:depth=2"), tengen.make_robot("engine:nodes=50")]
)
def test_any_player_can_be_the_opponent(opponent):
    env = tengen.env(opponent=opponent, color="white", size=9)
    for _ in env.agent_iter():
        seen, reward, is_over, _, _ = env.last()
        env.step(None if is_over else np.flatnonzero(seen["action_mask"])[-1])
    assert (reward, env.board.result) == (-1, "black")


@pytest.mark.filterwarnings("ignore:.*repeat an earlier one")
def test_the_example_trains_an_agent_and_rates_it(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "ppo.py"))["main"](1024)
    table = capsys.readouterr().out
    assert re.search(r"(?m)^\d +ppo .* ms$", table), "it has a rating, and no forfeit after its time"
