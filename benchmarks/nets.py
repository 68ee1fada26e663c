"""Tengen's net beside PyTorch and AlphaZero_Gomoku, on one thread. Usage: nets.py ALPHAZERO_GOMOKU_FOLDER"""

import importlib
import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import torch

import tengen
from tengen._learn.model import Model
from tengen._learn.settings import Settings

SECONDS = 2


def rate(work: Callable[[], object], amount: int) -> int:
    work()
    started, calls = time.monotonic(), 0
    while time.monotonic() - started < SECONDS:
        work()
        calls += 1
    return round(calls * amount / (time.monotonic() - started))


def pytorch(batch: int) -> dict[str, int]:
    """Evaluations a second of the default net in each mode, all channels-last."""
    speeds = {}
    for kind in [torch.float32, torch.bfloat16]:
        model, planes = (
            Model(Settings()).eval().to(kind),
            torch.from_numpy(tengen.encode([tengen.Board("h8")] * batch)).to(kind),
        )
        with torch.no_grad():
            speeds[f"{kind} eager"] = rate(partial(model, planes), batch)
            if kind == torch.bfloat16:
                compiled = torch.compile(model, dynamic=False, options={"freezing": True})
                speeds[f"{kind} compiled"] = rate(partial(compiled, planes), batch)
    return speeds


def alphazero_gomoku(folder: str) -> int:
    """Its self-play's evaluations a second on 15x15, at its usual 400 playouts a move."""
    sys.path.insert(0, folder)
    game, search, nets = map(importlib.import_module, ["game", "mcts_alphaZero", "policy_value_net_pytorch"])
    board = game.Board(width=15, height=15, n_in_row=5)
    board.init_board()
    player = search.MCTSPlayer(nets.PolicyValueNet(15, 15).policy_value_fn, n_playout=400, is_selfplay=1)
    return rate(lambda: board.do_move(player.get_action(board, temp=1.0)), 400)


if __name__ == "__main__":
    torch.set_num_threads(1)
    bench = [sys.executable, "-m", "tengen", "bench", "net", "--json"]
    print("Tengen", json.loads(subprocess.check_output(bench)))
    print("PyTorch, batch 1", pytorch(1))
    print("PyTorch, batch 32", pytorch(32))
    print("AlphaZero_Gomoku", alphazero_gomoku(sys.argv[1]))
    print("Tengen", json.loads(subprocess.check_output(bench)))
